/* What a model handle stands for. The handle is that of the sheet which holds the model's clips. */
#ifndef TG_RESIDENT_MODELS_MODELS_H
#define TG_RESIDENT_MODELS_MODELS_H

#include "bake/bake.h"
#include "resident/resident.h"

/* How a model lies in its table. crowd/shaders/pose.glsl reads the same layout.
 *
 *     the rest pose, then each clip:  0  its length, as a tg_period
 *                                     1  its length there and back
 *                                     2  the row of its first time; how many frames it has; the row of its first pose
 *     each frame's time:              flicks into its clip (two words); 1 over the flicks to the next frame
 *     the bones, the further influences and the poses, as in content/model */
enum { TG_BAKED_CLIP_LENGTH, TG_BAKED_CLIP_BOUNCE, TG_BAKED_CLIP_FRAMES, TG_BAKED_CLIP_ROWS };

static inline uint32_t tg_first_time_row(const tg_model *model) {
    return (model->clips.count + 1) * TG_BAKED_CLIP_ROWS;
}

/* How a look lies in the table of looks. crowd/shaders/maps.glsl reads the same layout.
 *
 *     COLOR, EMISSIVE, FACTORS  as in tg_look
 *     LAYERS                    16 bits for each map: its layer (8), its wrap of u and of v (2 each), and these flags
 *     TRANSFORMS                two rows for each map
 *
 * The vertices' second uvs follow the last look, two to a row. */
enum { TG_LOOK_COLOR, TG_LOOK_EMISSIVE, TG_LOOK_FACTORS, TG_LOOK_LAYERS, TG_LOOK_TRANSFORMS };
enum { TG_LOOK_ROWS = TG_LOOK_TRANSFORMS + 2 * TG_MAP_KINDS };
enum { TG_LOOK_HAS_MAP = 1 << 12, TG_LOOK_MOVES_UV = 1 << 13, TG_LOOK_SECOND_UV = 1 << 14 };

typedef struct tg_model_layout {
    uint32_t bones, influences, pose_stride;
} tg_model_layout;

typedef struct tg_loaded_model {
    tg_model model; /* its timeline is a copy of the sheet's, which owns it */
    tg_map markers; /* by throng_name */

    tg_texture table;
    tg_model_layout layout;
    tg_buffer vertices, indices;
    tg_texture *textures; /* one for each stack */
    tg_texture looks;     /* only where a surface is mapped */
    uint32_t last_drawn;  /* a frame */
} tg_loaded_model;

typedef struct tg_model_slot {
    tg_asset asset;
    tg_sheet_slot *sheet;
    tg_loaded_model *loaded; /* or NULL */
} tg_model_slot;

/* How to bake, kept for as long as the context because a worker may be reading it. */
typedef struct tg_bake_options {
    throng_bake_desc desc;
    uint64_t hash;
} tg_bake_options;

typedef struct tg_models {
    TG_ARRAY(tg_model_slot *) slots;
    TG_ARRAY(tg_bake_options *) bake_options;
    tg_loaded_model *placeholder;
    bool any_mapped; /* a model with a mapped surface has been loaded */
} tg_models;

/* ---- models.c ---- */

/* NULL for a null or stale handle, which it reports under the public function's name. */
tg_model_slot *tg_model_for(tg_resident *resident, throng_model model, const char *function);

/* For a public function that cannot go on without the model: loads it, and turns anything else into its result. */
throng_result tg_require_model(tg_resident *resident, throng_model model, const char *function,
                               const tg_model_slot **slot);

/* A clip's index in a loaded model. Anything but one of its clips gives TG_NONE, the rest pose; and unless the handle
 * is null, that is reported and put in `*problem`. */
uint32_t tg_model_clip(tg_resident *resident, const tg_model_slot *slot, throng_clip clip, throng_result *problem);

/* What a model that failed is drawn as. NULL when out of memory. */
tg_loaded_model *tg_placeholder_model(tg_resident *resident);

/* Puts the model on the GPU unless it is there, taking off others that have not been drawn in this frame if need be. */
bool tg_model_prepare(tg_resident *resident, tg_loaded_model *loaded, tg_error *error);

/* ---- bake_options.c ---- */

/* The context's one copy of a description. NULL when out of memory. */
const tg_bake_options *tg_intern_bake_options(const throng_allocator *allocator, tg_models *models,
                                              const throng_bake_desc *desc);

/* ---- placeholder.c ---- */

/* Fills an empty model with a magenta box, one unit each way, that stands on the origin. */
bool tg_build_placeholder(tg_model *model, tg_error *error);

/* ---- textures.c ---- */

uint64_t tg_model_textures_bytes(const tg_model *model);

/* Evict them after a failure too. */
bool tg_upload_model_textures(tg_gpu *gpu, tg_loaded_model *loaded, tg_error *error);
void tg_evict_model_textures(tg_gpu *gpu, tg_loaded_model *loaded);

/* ---- upload.c ---- */

/* Close to what uploading it takes. */
uint64_t tg_model_gpu_bytes(const tg_model *model);
bool tg_model_upload(tg_gpu *gpu, tg_loaded_model *loaded, tg_error *error);
void tg_model_evict(tg_gpu *gpu, tg_loaded_model *loaded);

#endif
