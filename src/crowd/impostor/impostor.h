/* What happens to distant members: impostors, and the far cut-off.
 *
 * A sequence is one outfit playing one clip. A strip is its pictures from one ring of directions at one height. Only
 * the strips that a draw needs are baked. They lie in one table, which shaders/impostor.*.glsl read:
 *
 *     directory:  for each outfit, the rest pose and each clip, TG_RING_ROWS rows with a word for each ring: the row
 *                 of its strip, or of the nearest that there is
 *     a strip:    its frames; its directions; its ring's pitch; frames for each flick
 *                 for each frame, how far the model as a whole moves in it
 *                 for each frame and direction, a picture: its pixels' row, counted from the strip's start; its left
 *                 and top in half pixels; its width and height; its plane
 *                 the pixels
 *     a plane:    its slopes across and down, in signed bytes; the top half of a float, for its depth at the centre
 *     a pixel:    the base colour in sRGB, and the depth from the plane
 *                 the normal's x and y on an octahedron; a bit for each quarter that is covered; the tint's share in
 *                 15ths; the surface, under TG_PIXEL_UNLIT
 *                 and for a model with maps, the emissive colour in sRGB; occlusion, metalness and roughness */
#ifndef TG_CROWD_IMPOSTOR_IMPOSTOR_H
#define TG_CROWD_IMPOSTOR_IMPOSTOR_H

#include "bake/pictures/pictures.h"
#include "crowd/crowd.h"

#include <throng/impostor.h>

/* Rings lie 15 degrees apart, from straight below to straight above. */
enum { TG_RINGS = 13, TG_RING_ROWS = 4, TG_PIXEL_UNLIT = 128, TG_MIDDLE_DEPTH = 128, TG_SLOPE_STEPS = 32 };
#define TG_RING_ANGLE 0.26179939F

/* The nearest to an angle above the ground, which is from -pi/2 to pi/2. */
static inline uint32_t tg_ring_at(float pitch) {
    return (uint32_t)(pitch / TG_RING_ANGLE + TG_RINGS / 2.0F);
}

/* An instance is a run of up to this many members of the crowd's order. */
enum { TG_IMPOSTOR_RUN = 64 };

typedef struct tg_strip {
    TG_ARRAY(tg_texel) rows;
    uint32_t frames, directions; /* 0 until it is started; the directions are as for the level ring */
    uint32_t frames_baked;
    bool whole;
    uint32_t first_row;   /* in the table; 0 until it is there */
    size_t least_bytes;   /* the most that it has been seen to take, which is all once it is whole */
    uint32_t last_needed; /* a frame */
} tg_strip;

/* One outfit playing one clip. */
typedef struct tg_impostor_sequence {
    uint32_t members;
    uint32_t kept_rings; /* bits, for those that the game has asked for ahead */
    bool shown;          /* some strip of it is in the table */
    tg_strip *strips;    /* for each ring, or NULL */
} tg_impostor_sequence;

typedef struct tg_impostor_outfit {
    throng_outfit outfit;
    uint32_t members;
} tg_impostor_outfit;

/* What a member is counted under. */
typedef struct tg_impostor_member {
    uint32_t sequences[THRONG_MOTION_LAYERS]; /* TG_NONE for a layer that is unused; all are while it is hidden */
} tg_impostor_member;

typedef struct tg_impostors {
    throng_impostor_desc desc; /* with its defaults filled in */

    /* From the crowd's model. */
    uint32_t resolutions; /* the crowd's, when these were found */
    uint32_t clip_count;  /* with the rest pose */
    uint32_t level;       /* the mesh that is drawn into the pictures */
    float pixel_size;     /* in the model's units */
    float origin_gap;     /* how far the model's origin may lie outside a clip's bounds */
    bool follows_model, mapped;

    TG_ARRAY(tg_impostor_member) members; /* by slot */
    TG_ARRAY(tg_impostor_outfit) outfits;
    TG_ARRAY(tg_impostor_sequence) sequences; /* by outfit, then by clip */
    float least_scale;                        /* of any member so far */

    tg_texture table;
    uint32_t table_rows;     /* that are taken, by strips that are gone too */
    uint32_t directory_rows; /* that are set aside */
    size_t strip_bytes;      /* of those that are whole */
    uint64_t visit;          /* 1 more than tg_gpu.visit in the last draw that needed the table */
    uint32_t last_baked;     /* 1 more than a frame */
    bool any_shrunk;         /* a whole strip was dropped, to be baked again smaller */
    bool directory_changed, warned;

    tg_texture order;       /* the crowd's, with each member's outfit above its slot */
    uint32_t order_version; /* the crowd's, as uploaded */
    bool outfits_changed;
    tg_buffer indices;
    tg_instance_buffer run_buffers[TG_INSTANCE_BUFFERS];
    TG_ARRAY(tg_span) runs;
    TG_ARRAY(uint8_t) zones; /* scratch, by chunk */
} tg_impostors;

/* The pixels in a step of a stored depth, whose range is three times the model's size. */
static inline float tg_impostor_depth_step(const tg_impostors *impostors) {
    return 3 * (float)impostors->desc.size / 256;
}

/* One draw's distant members. */
typedef struct tg_far_job {
    throng_context *context;
    tg_crowd *crowd;
    const throng_scene *scene;
    const throng_crowd_pass *pass;
    throng_vec3 to_camera;

    /* Set by tg_cull_far. */
    float eye[4];
    float detail_w[4], fades[4]; /* as in tg_crowd_uniforms */
    float least_scale;
    uint32_t first_dithered; /* the finest level at which a mesh may be fading */
    const tg_buffer *runs;   /* NULL where no impostor is drawn */
} tg_far_job;

/* ---- impostors.c ---- */

/* Each does nothing for a crowd with no impostors. */
void tg_free_impostors(throng_context *context, tg_crowd *crowd);
void tg_evict_impostors(tg_gpu *gpu, tg_crowd *crowd);

/* ---- counts.c ---- */

/* Counts who plays what. Call it while the dirty members are still marked. */
bool tg_count_impostors(tg_gpu *gpu, tg_crowd *crowd, tg_error *error);

/* Has the rings kept for each sequence that has members. */
void tg_keep_played_sequences(tg_impostors *impostors, uint32_t rings);

/* The same for a clip in each outfit that is worn, or else in the plain one. False when out of memory. */
bool tg_keep_clip_sequences(const throng_allocator *allocator, tg_impostors *impostors, uint32_t clip, uint32_t rings);

/* Whether the table has pictures of every member of a chunk. */
bool tg_chunk_has_pictures(const tg_crowd *crowd, const tg_crowd_chunk *chunk);

/* ---- bake.c ---- */

/* At the full rate, and roughly what each takes. */
uint32_t tg_strip_frames(const tg_crowd *crowd, uint32_t sequence);
double tg_frame_bytes(const tg_crowd *crowd);

/* Bakes some more frames of a strip, one for each thread. False when out of memory. */
bool tg_bake_strip(tg_core *core, const tg_crowd *crowd, uint32_t sequence, uint32_t ring);

/* ---- strips.c ---- */

/* Bakes and uploads what it can of the rings, which are bits, for every sequence that has members. `best` comes first.
 * Sets whether each of those sequences now has some strip. May evict any image. */
bool tg_require_strips(throng_context *context, tg_crowd *crowd, uint32_t rings, uint32_t best, bool *complete,
                       tg_error *error);

/* Bakes and uploads every strip that is to be kept. THRONG_ERROR_LIMIT where some do not fit. */
bool tg_bake_kept_strips(throng_context *context, tg_crowd *crowd, tg_error *error);

/* Frees the strips that no draw has needed for more than so many frames, and the table if that frees much of it. */
void tg_drop_idle_strips(throng_context *context, tg_crowd *crowd, uint32_t frames);

/* The same after the budgets' decay_frames, for all but those that are kept. */
void tg_decay_strips(throng_context *context, tg_crowd *crowd);

/* Frees all strips, sequences and outfits. */
void tg_forget_strips(tg_gpu *gpu, tg_impostors *impostors);

/* ---- far.c ---- */

/* Takes the chunks that need no mesh out of `crowd->levels`, and readies their impostors. `depth` is the detail view's
 * w, and a member of scale 1 is drawn at `pixels_per_unit` where that is 1. */
bool tg_cull_far(tg_far_job *job, const float depth[4], float pixels_per_unit, tg_error *error);

/* ---- draw.c ---- */

bool tg_require_impostor_programs(throng_context *context, tg_error *error);

/* Inside the pass. `view` has what does not depend on a surface. False after a failure, which has been reported. */
bool tg_draw_impostors(const tg_far_job *job, tg_material *material, const tg_crowd_uniforms *view, throng_time now);

#endif
