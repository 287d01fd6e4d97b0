/* Materials, and the shaders compiled from them. */
#ifndef TG_ASSETS_MATERIALS_H
#define TG_ASSETS_MATERIALS_H

#include "assets/residence.h"
#include "formats/material/material_text.h"

enum { TG_FAMILY_NAMES = 16, TG_FAMILY_PIECES = 6 };

/* A pair of shaders with places for a material's functions, such as those for sprites. Each list ends at a NULL.
 *
 * A stage is compiled from: a #define for each feature asked for; TG_MATERIAL, TG_HAS_VERTEX and TG_HAS_PIXEL as they
 * apply; gpu/shaders/table.glsl; shaders/material.glsl; the family's pieces; and last the material's text. The fragment
 * pieces must define throng_sample. All their global names should start with tg_. */
typedef struct tg_shader_family {
    uint8_t audience;                          /* TG_FOR_SPRITES or TG_FOR_CROWDS */
    const char *features[TG_FAMILY_NAMES + 1]; /* the macro for each bit */
    const char *vertex[TG_FAMILY_PIECES + 1], *fragment[TG_FAMILY_PIECES + 1];
    const char *samplers[TG_FAMILY_NAMES + 1]; /* take the first texture units; up to 8 */
    const char *uniforms[TG_FAMILY_NAMES + 1];
} tg_shader_family;

typedef struct tg_shader {
    const tg_shader_family *family;
    uint32_t features;
    tg_program program;
    bool failed;
    int32_t locations[TG_FAMILY_NAMES]; /* of the family's uniforms */
    int32_t *own_locations;             /* of the material's */
} tg_shader;

typedef struct tg_material {
    uint32_t id;
    tg_asset *source; /* NULL where code gave the text */
    const char *name;
    tg_material_text text; /* with NULL `glsl` in the plain material */
    uint32_t *values;
    TG_ARRAY(tg_shader) shaders;
} tg_material;

typedef struct tg_materials {
    tg_handles handles;
    TG_ARRAY(tg_material *) slots;
    tg_material plain;
    const tg_shader_family *trial_family; /* new text must compile in this one before it is used */
    uint32_t trial_features;
} tg_materials;

/* The plain material for a null handle, and NULL for a stale one. */
tg_material *tg_material_at(throng_context *context, throng_material material);
void tg_materials_release(throng_context *context);

/* Compiles on first use, and after a reload or a lost context. NULL after a failure, which is reported. The pointer
 * lasts until the next call. */
const tg_shader *tg_material_shader(throng_context *context, tg_material *material, const tg_shader_family *family,
                                    uint32_t features);

/* The same with no report. */
const tg_shader *tg_material_compile(throng_context *context, tg_material *material, const tg_shader_family *family,
                                     uint32_t features, tg_error *error);
void tg_material_drop_shaders(throng_context *context, tg_material *material);

/* Loads the material's textures and puts them on the GPU, safe until the atlas's pass ends. */
tg_presence tg_material_prepare(throng_context *context, const tg_material *material, tg_urgency urgency);

/* Whether one of its textures is this image slot. */
bool tg_material_samples(throng_context *context, const tg_material *material, uint32_t slot);

/* Sets the material's uniforms, and adds its textures after the `*count` bindings, which are the family's. */
void tg_material_apply(throng_context *context, const tg_material *material, const tg_shader *shader,
                       tg_binding bindings[TG_MOST_TEXTURES], uint32_t *count);

#endif
