/* Materials, and the shaders compiled from them. */
#ifndef TG_MATERIAL_MATERIALS_H
#define TG_MATERIAL_MATERIALS_H

#include "formats/material/material_text.h"
#include "resident/images.h"

enum { TG_FAMILY_FEATURES = 16, TG_FAMILY_PIECES = 17, TG_FAMILY_SAMPLERS = 14, TG_MAX_VARIANTS = 32 };

extern const char tg_companion_stand_ins_glsl[];

/* What is drawn for a file that has never compiled. */
extern const char tg_error_material[];

enum { TG_MAX_GROUPED_INDEX = 8191 };

/* A pair of shaders with places for a material's functions, such as those for sprites. Each list ends at a NULL.
 *
 * A stage is compiled from: what tg_program_source puts first; a #define for each feature of the variant; TG_MATERIAL,
 * TG_GROUP, TG_COMPANIONS, TG_HAS_VERTEX, TG_HAS_PIXEL and TG_OUTPUT0 as they apply; shaders/material.glsl; the
 * family's pieces; and last the material's text. The fragment pieces must define throng_sample, and under TG_COMPANIONS
 * its three kin. All their global names should start with tg_. */
typedef struct tg_shader_family {
    uint8_t audience;                             /* TG_FOR_SPRITES or TG_FOR_CROWDS */
    const char *features[TG_FAMILY_FEATURES + 1]; /* the macro for each bit */
    uint32_t pixel_features;                      /* added to every variant of a material with a pixel function */
    const char *vertex[TG_FAMILY_PIECES + 1], *fragment[TG_FAMILY_PIECES + 1];
    const char *samplers[TG_FAMILY_SAMPLERS + 1]; /* the first of tg_draw.textures; a material's follow */
    const tg_shader_constant *constants;          /* may be NULL */
    tg_uniform_block uniforms;
} tg_shader_family;

typedef struct tg_shader_variant {
    const tg_shader_family *family;
    uint32_t features;
} tg_shader_variant;

/* One material's program for one variant. */
typedef struct tg_shader {
    tg_shader_variant variant;
    tg_program program;
    uint32_t failed_epoch; /* tg_gpu.epoch when it failed to compile, or 0 */
    tg_error failure;      /* THRONG_OK once a draw has taken it */
} tg_shader;

/* A value that is held by name: a shared one, or one that was set while the file did not compile. */
typedef struct tg_named_value {
    struct tg_named_value *next;
    tg_uniform uniform;
    uint32_t words[];
} tg_named_value;

/* A sampler's words among a material's values. It has an image or a texture of the host's, or neither. */
typedef struct tg_sampler_value {
    uint32_t image;
    uint32_t sampling; /* TG_SAMPLE_ flags, and THRONG_TEXTURE_DATA */
    tg_host_binding host;
} tg_sampler_value;

_Static_assert(sizeof(tg_sampler_value) == TG_SAMPLER_WORDS * sizeof(uint32_t), "the reader leaves room for it");

/* What a material and its instances have in common. */
typedef struct tg_material_code {
    tg_asset *source;      /* NULL where no file goes into it */
    tg_material_text text; /* with NULL `glsl` in the plain material, and in a group that does not link */
    TG_ARRAY(tg_shader *) shaders;
    uint32_t users;
} tg_material_code;

/* A group is a material too, whose text is made from its members'. */
typedef struct tg_material {
    uint32_t id;
    tg_material_code *code;
    const char *name;
    tg_material_text text; /* a shallow copy of the code's */
    uint32_t *values;      /* and after them a word for each uniform: whether it has a value of its own */
    tg_named_value *pending;

    struct tg_material *group;
    uint32_t group_offset; /* of its values among the group's */
    bool is_group;
    bool outdated; /* a group that waits to be linked again */
} tg_material;

typedef struct tg_materials {
    tg_core *core;
    const throng_allocator *allocator;
    tg_sheet_registry *registry;
    tg_resident *resident;
    tg_gpu *gpu;

    tg_handles handles;
    TG_ARRAY(tg_material *) slots;
    tg_material plain;
    tg_material_code plain_code;
    tg_named_value *shared;
    bool any_outdated;
    tg_shader_variant variants[TG_MAX_VARIANTS]; /* linked for every material; new text must compile in the first */
    uint32_t variant_count;
} tg_materials;

tg_materials *tg_materials_of(throng_context *context);

/* The plain material for a null handle, and NULL for a stale one. */
static inline tg_material *tg_material_at(tg_materials *materials, throng_material material) {
    return !material.id                                          ? &materials->plain
           : tg_handle_is_live(&materials->handles, material.id) ? materials->slots.items[tg_handle_index(material.id)]
                                                                 : NULL;
}

/* The group that a material is drawn with. NULL if it is in none, or in one that is not linked at present. A member's
 * slot index is from 1 to TG_MAX_GROUPED_INDEX. */
static inline tg_material *tg_material_group(const tg_material *material) {
    return material->group && material->group->text.glsl ? material->group : NULL;
}

/* ---- slots.c ---- */

/* With no values yet. A NULL `code` gives it a new one, with no text. */
tg_material *tg_add_material(tg_materials *materials, const char *name, tg_material_code *code, tg_error *error);

/* It must be in no group. */
void tg_remove_material(tg_materials *materials, tg_material *material);
void tg_materials_release(tg_materials *materials);

/* ---- groups.c ---- */

void tg_leave_group(tg_materials *materials, tg_material *material);

/* Its members are drawn apart until tg_relink_groups, so that a save that changes many of them links it once. */
void tg_outdate_group(tg_materials *materials, tg_material *group);
void tg_relink_groups(tg_materials *materials);

/* ---- uniforms.c ---- */

/* For a public function: reports a null or stale handle, and gives NULL. */
tg_material *tg_material_for(tg_materials *materials, throng_material handle, const char *function);

/* A NULL material sets the shared one. Reports a failure. */
throng_result tg_set_sampler(tg_materials *materials, tg_material *material, const char *name, throng_sampler_type type,
                             const tg_sampler_value *value, const char *function);

/* Zeroed. NULL when out of memory. */
uint32_t *tg_alloc_material_values(const tg_materials *materials, const tg_material_text *text);

/* Gives `to`, whose values are zeroed, those that `from` has of its own, and the shared ones for the rest. */
void tg_material_inherit_values(tg_materials *materials, const tg_material *from, const tg_material *to);

/* False when out of memory. */
bool tg_material_copy_pending(tg_materials *materials, const tg_material *from, tg_material *to);

/* Frees a list of values. With a material, it first sets them, and reports those that do not fit its text. */
void tg_settle_values(tg_materials *materials, tg_named_value **list, const tg_material *material);

/* ---- programs.c ---- */

/* Links these variants (feature masks) for every material, the plain one too, and from now on for each that is created,
 * loaded or reloaded, and after a lost context. Repeating a variant costs nothing, and without caps.shaders it does
 * nothing. It fails only for lack of memory: a variant that does not compile is reported when a draw asks for it. */
bool tg_require_variants(tg_materials *materials, const tg_shader_family *family, const uint32_t *variants,
                         uint32_t count, tg_error *error);

/* Links the required variants that every material lacks. */
bool tg_link_all_materials(tg_materials *materials, tg_error *error);

/* The same for one material. This also fails if the first variant does not compile, or for a group if any. */
bool tg_link_material(tg_materials *materials, tg_material *material, tg_error *error);

/* Finds a variant, and links it if it was never required. The pointer lasts until the material's text is replaced. NULL
 * on failure, where `error` is THRONG_OK if that failure has been given out before. */
const tg_shader *tg_material_compile(tg_materials *materials, tg_material *material, const tg_shader_family *family,
                                     uint32_t features, tg_error *error);

/* The same, but it reports a failure. */
const tg_shader *tg_material_shader(tg_materials *materials, tg_material *material, const tg_shader_family *family,
                                    uint32_t features);

/* Frees the text and its programs. */
void tg_clear_material_code(tg_materials *materials, tg_material_code *code);

/* Leaves a group with no text, so that its members are drawn apart. */
void tg_unlink_group(tg_materials *materials, tg_material *group);

/* ---- packed_shaders.c ---- */

/* A tg_shader_store's `read`, whose user is the tg_core. */
bool tg_read_packed_shader(void *user, const char *name, tg_bytes *bytes, tg_error *error);

/* ---- textures.c ---- */

/* Loads the material's textures and puts them on the GPU, safe until the atlas's pass ends. */
tg_upload_status tg_material_prepare(tg_materials *materials, const tg_material *material, tg_urgency urgency);

/* Whether it waits for a texture's file. Asks for any that it does. */
bool tg_material_is_streaming(tg_materials *materials, const tg_material *material);

/* Whether one of its textures is this image slot. */
bool tg_material_samples(tg_materials *materials, const tg_material *material, uint32_t slot);

/* Gives a draw the shader's program, and the material's values and textures. It calls no backend. */
void tg_material_apply(tg_materials *materials, const tg_material *material, const tg_shader *shader, tg_draw *draw);

#endif
