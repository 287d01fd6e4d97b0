/* Inside a crowd. Changing a member only marks it dirty; the next draw updates the chunks and uploads its rows. */
#ifndef TG_CROWD_CROWD_H
#define TG_CROWD_CROWD_H

#include "context/context.h"
#include "crowd/pose.h"
#include "gpu/heap.h"
#include "movement/lifetimes.h"
#include "resident/models/models.h"

/* A member has rows at its slot in two tables, so that moving it does not upload its motion again. What few members
 * have is in a block of the crowd's heap, its extras, which holds the parts that it needs in this order.
 *
 *     member:   POSITION  and the tint
 *               ROTATION  a quaternion of any length
 *     motion:   SCALE     and where its extras start, under a TG_HAS_* for each part
 *               OUTFIT    the hidden meshes (two words); the skin; the custom bits
 *               LAYER     the latest playback
 *     extras:   CUSTOM    the four custom values
 *               FADE      the fade, and the two older playbacks
 *               OVERLAY   the nodes of its mask; their anchors; its latest playback; its fade and older playbacks
 *               ATTACHMENT  a prop's carrier's slot; the marker
 *               TWEENS    the model's up, and a bit for each channel that has a tween; those tweens
 *
 *     a playback:  the anchor and position (two words each)
 *                  the speed; the clip's row with TG_LAYER_* flags; the duration (two words, 0 for endless)
 *     a fade:      its start time (two words); the first two weights at its start and its end, in 65,535ths
 *                  1 over its length */
typedef enum tg_crowd_table { TG_MEMBER_TABLE, TG_MOTION_TABLE, TG_CROWD_TABLES } tg_crowd_table;

enum { TG_MEMBER_POSITION, TG_MEMBER_ROTATION, TG_MEMBER_ROWS };
enum { TG_LAYER_ROWS = 2, TG_FADE_ROWS = TG_LAYER_ROWS * THRONG_MOTION_LAYERS };
enum { TG_MOTION_SCALE, TG_MOTION_OUTFIT, TG_MOTION_LAYER, TG_MOTION_ROWS = TG_MOTION_LAYER + TG_LAYER_ROWS };
enum { TG_OVERLAY_NODES, TG_OVERLAY_ANCHORS, TG_OVERLAY_LAYER, TG_OVERLAY_FADE = TG_OVERLAY_LAYER + TG_LAYER_ROWS };
enum { TG_OVERLAY_ROWS = TG_OVERLAY_FADE + TG_FADE_ROWS };
enum {
    TG_EXTRAS_MASK = TG_HEAP_LIMIT - 1,
    TG_HAS_CUSTOM = TG_HEAP_LIMIT,
    TG_HAS_FADE = TG_HEAP_LIMIT << 1,
    TG_HAS_OVERLAY = TG_HEAP_LIMIT << 2,
    TG_HAS_ATTACHMENT = TG_HEAP_LIMIT << 3,
    TG_HAS_TWEENS = TG_HEAP_LIMIT << 4
};
enum {
    TG_LAYER_CLIP_MASK = (1 << 28) - 1,
    TG_LAYER_BOUNCES = 1 << 28,
    TG_LAYER_REVERSE = 1 << 29,
    TG_LAYER_ENDS_AT_START = 1 << 30
};

extern const char tg_member_glsl[];

/* What that needs. */
#define TG_MEMBER_CONSTANTS \
    TG_SHADER_CONSTANT(TG_MEMBER_POSITION), TG_SHADER_CONSTANT(TG_MEMBER_ROTATION), \
        TG_SHADER_CONSTANT(TG_MEMBER_ROWS), TG_SHADER_CONSTANT(TG_MOTION_SCALE), TG_SHADER_CONSTANT(TG_MOTION_OUTFIT), \
        TG_SHADER_CONSTANT(TG_MOTION_LAYER), TG_SHADER_CONSTANT(TG_MOTION_ROWS), TG_SHADER_CONSTANT(TG_FADE_ROWS), \
        TG_SHADER_CONSTANT(TG_OVERLAY_ROWS), TG_SHADER_CONSTANT(TG_EXTRAS_MASK), TG_SHADER_CONSTANT(TG_HAS_CUSTOM), \
        TG_SHADER_CONSTANT(TG_HAS_FADE), TG_SHADER_CONSTANT(TG_HAS_OVERLAY), TG_SHADER_CONSTANT(TG_HAS_ATTACHMENT), \
        TG_SHADER_CONSTANT(TG_HAS_TWEENS), TG_SHADER_CONSTANT(TG_LAYER_ROWS), TG_SHADER_CONSTANT(TG_LAYER_CLIP_MASK), \
        TG_SHADER_CONSTANT(TG_LAYER_BOUNCES), TG_SHADER_CONSTANT(TG_LAYER_REVERSE), \
        TG_SHADER_CONSTANT(TG_LAYER_ENDS_AT_START), TG_SHADER_CONSTANT(TG_BAKED_CLIP_LENGTH), \
        TG_SHADER_CONSTANT(TG_BAKED_CLIP_BOUNCE), TG_SHADER_CONSTANT(TG_BAKED_CLIP_FRAMES)

/* The pre-pass writes a record for each member that is drawn, which is all that the vertex shader reads of it.
 *
 *     MATRIX  three rows, from the model to the world
 *     STYLE   the tint; the hidden meshes (two words); the skin, under TG_POSED_MIRRORED
 *     CUSTOM  the four custom values
 *     BITS    the custom bits
 *     BONES   for each bone a rotation, and a translation with a scale; or for a complex skin three rows of a matrix.
 *             With the vertex encoding, for each playback: the rows of two frames, the fraction between, the weight */
enum { TG_POSED_MATRIX, TG_POSED_STYLE = 3, TG_POSED_CUSTOM, TG_POSED_BITS, TG_POSED_BONES };
enum { TG_POSED_MIRRORED = 1 << 30 };

/* What shaders/records.glsl and its users need. */
#define TG_POSED_CONSTANTS \
    TG_SHADER_CONSTANT(TG_POSED_MATRIX), TG_SHADER_CONSTANT(TG_POSED_STYLE), TG_SHADER_CONSTANT(TG_POSED_CUSTOM), \
        TG_SHADER_CONSTANT(TG_POSED_BITS), TG_SHADER_CONSTANT(TG_POSED_BONES), TG_SHADER_CONSTANT(TG_POSED_MIRRORED)

/* Bones that stretch, or more than four on a vertex. Few models have either. */
static inline bool tg_has_complex_skin(const tg_model *model) {
    return model->stretchy || model->influences.count > 0;
}

/* A member's dirty bits are 1 << table for each table whose rows are out of date, and these. */
enum {
    TG_MEMBER_DIRTY_BOUNDS = 1 << TG_CROWD_TABLES,
    TG_MEMBER_DIRTY_SHAPE = TG_MEMBER_DIRTY_BOUNDS << 1, /* and its clips and markers must be found again */
    TG_MEMBER_LISTED = TG_MEMBER_DIRTY_SHAPE << 1,       /* it is in `dirty_slots` */
    TG_MEMBER_DIRTY_ALL = TG_MEMBER_LISTED - 1,
    TG_MEMBER_DIRTY_PLACE = 1 << TG_MEMBER_TABLE | TG_MEMBER_DIRTY_BOUNDS,
    TG_MEMBER_DIRTY_MOTION = TG_MEMBER_DIRTY_ALL & ~(1 << TG_MEMBER_TABLE)
};

/* Draw flags. A member with either needs the shader variant that can discard. */
enum { TG_CROWD_MIRRORED = 1 << 0, TG_CROWD_TRANSLUCENT = 1 << 1 };

/* What culling needs of a member or a chunk. */
typedef struct tg_crowd_bounds {
    throng_box box;
    float scale; /* the largest along any axis */
    uint32_t draw_flags;
} tg_crowd_bounds;

static inline tg_crowd_bounds tg_crowd_bounds_union(const tg_crowd_bounds *a, const tg_crowd_bounds *b) {
    return (tg_crowd_bounds){tg_volume_union(a->box, b->box), TG_MAX(a->scale, b->scale),
                             a->draw_flags | b->draw_flags};
}

enum { TG_CHUNK_CULLED = THRONG_MAX_DETAIL_LEVELS };

/* 0 for a point inside the box. */
static inline float tg_distance_outside(throng_box box, throng_vec3 point) {
    throng_box both = tg_volume_with(box, point);
    return tg_length(tg_add(tg_subtract(box.min, both.min), tg_subtract(both.max, box.max)));
}

/* For a prop: `padding` is what it adds to each side of a carrier whose scale is 1. */
static inline tg_crowd_bounds tg_padded_bounds(const tg_crowd_bounds *carrier, const tg_crowd_bounds *padding) {
    return (tg_crowd_bounds){tg_volume_grown(carrier->box, padding->box.max.x * carrier->scale),
                             carrier->scale * padding->scale,
                             padding->draw_flags | (carrier->draw_flags & TG_CROWD_MIRRORED)};
}

/* The times, both included, for which a box holds. */
typedef struct tg_window {
    throng_time from, until;
} tg_window;

#define TG_ALWAYS ((tg_window){INT64_MIN, INT64_MAX})
#define TG_NO_TIME ((tg_window){INT64_MAX, INT64_MIN})

static inline bool tg_window_has(tg_window window, throng_time time) {
    return time >= window.from && time <= window.until;
}

/* The bounds of a member that is scaled, but not yet turned or moved. */
typedef struct tg_member_shape {
    throng_vec3 center, half;
    float scale;
    uint32_t draw_flags;
} tg_member_shape;

/* What changes when a member moves. It goes to the member table as it is. */
typedef struct tg_member_place {
    throng_vec3 position;
    throng_color tint;
    throng_quat rotation;
} tg_member_place;

/* The rest of its individual. */
typedef struct tg_member {
    throng_motion motion;
    throng_outfit outfit;
    throng_vec3 scale;
    throng_custom custom;
    tg_overlay *overlay; /* or NULL */
    throng_member first_prop;
    tg_block extras;
    uint32_t parts; /* TG_HAS_* of its extras */
} tg_member;

typedef struct tg_mover_slot {
    struct tg_member_tweens *mover; /* or NULL */
    tg_window window;               /* of its bounds */
} tg_mover_slot;

typedef struct tg_member_state {
    uint32_t chunk;                       /* TG_NONE while it is hidden, removed or new */
    uint32_t chunk_slot;                  /* its index in `order` */
    uint32_t clips[THRONG_MOTION_LAYERS]; /* indices in the model, resolved by tg_update_crowd */
    uint8_t dirty;
    bool hidden;
} tg_member_state;

/* Where a prop rides. */
typedef struct tg_attachment {
    uint32_t carrier; /* a slot of the carriers' crowd */
    throng_name name;
    uint32_t marker;              /* the name's index in the carriers' model, or TG_NONE */
    throng_member previous, next; /* among that carrier's props, of any crowd */
} tg_attachment;

/* How far a marker goes in any clip. */
typedef struct tg_marker_reach {
    float outside; /* of the clip's bounds */
    float scale;   /* the largest */
    bool mirrors, known;
} tg_marker_reach;

/* Members that are near each other, which are culled together and share a level of detail. */
typedef struct tg_crowd_chunk {
    tg_crowd_bounds bounds;
    tg_span members; /* in `order` */
    bool needs_refit;
    tg_window window; /* of `bounds` */
    throng_box route; /* holds `bounds`, and its members for longer */
    tg_window route_window;
} tg_crowd_chunk;

/* The member slots that one view draws, grouped by level of detail. It is uploaded again only when `hash` changes. */
typedef struct tg_instance_buffer {
    tg_buffer buffer;
    uint64_t hash; /* of the chunks' levels and order_version */
} tg_instance_buffer;

/* Enough for a camera and its shadow cascades. With more draws in a frame, the buffers are shared and uploaded each
 * time. */
enum { TG_INSTANCE_BUFFERS = 8 };

enum { TG_PLAIN_PREPASS, TG_FULL_PREPASS, TG_PROP_PREPASS, TG_PREPASS_PROGRAMS };

/* All of a context's crowds share it. */
typedef struct tg_prepass {
    tg_program programs[TG_PREPASS_PROGRAMS];
    tg_texture records;
    uint32_t last_drawn;
    uint64_t visit; /* the GPU's, at the last draw: the records are of no use after it */
    bool warned;    /* of many batches */
} tg_prepass;

typedef struct tg_crowd {
    uint32_t id;
    throng_context *context;
    throng_model model;
    tg_prepass *prepass;
    tg_loaded_model *resolved_model; /* the model that `clips` index; it may have been freed, until tg_update_crowd */
    uint32_t resolved_revision;
    uint32_t resolutions; /* counts the changes of those */

    /* By slot. */
    tg_handles handles;
    TG_ARRAY(tg_member_place) places;
    TG_ARRAY(tg_member) members;
    TG_ARRAY(tg_member_state) states;
    TG_ARRAY(tg_member_shape) shapes;
    TG_ARRAY(tg_crowd_bounds) bounds; /* a prop's are relative to its marker */
    tg_indices dirty_slots;           /* has room for every slot */
    bool changed;                     /* since tg_update_crowd */
    uint32_t overlay_count;

    throng_time now;                /* of the latest draw or pick */
    TG_ARRAY(tg_mover_slot) movers; /* by slot, up to the last that has had a tween */
    uint32_t mover_count;           /* of those that have one */
    tg_lifetimes lifetimes;
    tg_indices lifetime_indices; /* by slot */

    /* For a crowd of props. Its chunks match its carriers', one for one. */
    uint32_t carriers;                           /* that crowd's id, or 0 */
    TG_ARRAY(tg_attachment) attachments;         /* by slot */
    TG_ARRAY(tg_crowd_bounds) paddings;          /* by chunk: what its props add to each side of the carriers' */
    uint32_t carrier_resolutions, carrier_order; /* as last seen */
    TG_ARRAY(tg_marker_reach) marker_reaches;    /* for a crowd of carriers, by marker */

    tg_indices order; /* member slots, chunk by chunk */
    TG_ARRAY(tg_crowd_chunk) chunks;
    uint32_t chunked_count;                       /* members that are in a chunk */
    uint32_t churn;                               /* members that joined or left since the chunks were built */
    double diagonal_sum, diagonal_sum_when_built; /* of the chunks' boxes */
    uint32_t order_version;                       /* changes whenever `order` does */

    tg_texture tables[TG_CROWD_TABLES];
    tg_heap extras;
    tg_texture skeleton;           /* see tg_upload_skeleton */
    uint32_t skeleton_resolutions; /* when it was made */
    tg_patches patches;
    TG_ARRAY(tg_texel) scratch; /* for sending whole tables */
    tg_instance_buffer instance_buffers[TG_INSTANCE_BUFFERS];
    uint32_t draws_this_frame, last_drawn;
    TG_ARRAY(uint8_t) levels; /* each chunk's level of detail in the current draw, or TG_CHUNK_CULLED */
    tg_indices instances;     /* scratch for filling an instance buffer */

    struct tg_impostors *impostors; /* or NULL */
    throng_crowd_stats stats;
} tg_crowd;

/* A context's crowds. */
typedef struct tg_crowds {
    tg_handles handles;
    TG_ARRAY(tg_crowd *) slots;
    tg_prepass prepass;
} tg_crowds;

/* NULL for a null or stale handle. */
static inline tg_crowd *tg_crowd_at(const throng_context *context, uint32_t id) {
    const tg_crowds *all = context->extensions[TG_EXTENSION_CROWDS].state;
    return all && tg_handle_is_live(&all->handles, id) ? all->slots.items[tg_handle_index(id)] : NULL;
}

/* These also report it, naming the public function. */
static inline tg_crowd *tg_crowd_for(throng_context *context, throng_crowd crowd, const char *function) {
    tg_crowd *found = tg_crowd_at(context, crowd.id);
    if (!found) {
        tg_report_bad_handle(&context->core, function, "crowd", crowd.id);
    }
    return found;
}

static inline tg_crowd *tg_member_for(throng_context *context, throng_member member, const char *function,
                                      uint32_t *slot) {
    tg_crowd *crowd = tg_crowd_at(context, (uint32_t)(member.id >> 32));
    *slot = tg_handle_index((uint32_t)member.id);
    if (!crowd || !tg_handle_is_live(&crowd->handles, (uint32_t)member.id)) {
        tg_report_bad_handle(&context->core, function, "member", member.id);
        return NULL;
    }
    return crowd;
}

static inline throng_member tg_member_handle(const tg_crowd *crowd, uint32_t slot) {
    return (throng_member){tg_pair(crowd->id, tg_handle_at(&crowd->handles, slot))};
}

static inline void tg_mark_member_dirty(tg_crowd *crowd, uint32_t slot, uint8_t dirty) {
    tg_member_state *state = &crowd->states.items[slot];
    if (!state->dirty) {
        crowd->dirty_slots.items[crowd->dirty_slots.count++] = slot;
    }
    state->dirty |= dirty | TG_MEMBER_LISTED;
    crowd->changed = true;
}

/* ---- prepare.c ---- */

/* Brings the model, the chunks and the tables up to date on the GPU. Where it gives NULL there is nothing to draw.
 * Either way `*result` is the first problem, which has been reported. */
tg_loaded_model *tg_crowd_prepare(throng_context *context, tg_crowd *crowd, throng_time now, const char *function,
                                  throng_result *result);

/* ---- update.c ---- */

/* The same for what is on the CPU: the members' clips and bounds, and the chunks. A prop's carriers come first. */
tg_loaded_model *tg_update_crowd(throng_context *context, tg_crowd *crowd, throng_time now, const char *function,
                                 throng_result *result);

/* ---- members.c ---- */

throng_individual tg_member_individual(const tg_crowd *crowd, uint32_t slot);

/* Removes a live member, and its props. */
void tg_remove_member(throng_context *context, tg_crowd *crowd, uint32_t slot);

/* Sets the member's transform and tint, which have been checked. */
void tg_place_member(tg_crowd *crowd, uint32_t slot, const tg_member_place *place, throng_vec3 scale);

/* ---- query.c ---- */

/* Sets the clip of each layer that has any weight, and TG_NONE for the rest. */
void tg_find_clips(throng_context *context, const tg_model_slot *slot, const throng_motion *motion,
                   uint32_t clips[THRONG_MOTION_LAYERS], throng_result *problem);

/* A marker's index, or TG_NONE. Unless the model failed to load, that is reported and put in `*problem`. */
uint32_t tg_find_marker(throng_context *context, const tg_model_slot *slot, throng_name name, throng_result *problem);

/* Fills in all but `given`. What cannot be found is reported in the same way, and left out. */
void tg_resolve_overlay(throng_context *context, const tg_model_slot *slot, tg_overlay *overlay,
                        throng_result *problem);

tg_member_shape tg_shape_of_box(throng_box box, throng_vec3 scale);

/* Most members stand upright on y, which takes a third of the sums. */
static inline tg_crowd_bounds tg_place_shape(const tg_member_shape *shape, const tg_member_place *place) {
    throng_quat q = place->rotation;
    throng_vec3 center = shape->center;
    throng_vec3 half = shape->half;
    float squared = q.y * q.y + q.w * q.w;
    if (((tg_float_bits(q.x) | tg_float_bits(q.z)) << 1) == 0 && squared > 1e-36F) {
        float twice = 2 * q.y / squared;
        float cosine = 1 - twice * q.y;
        float sine = twice * q.w;
        center = (throng_vec3){cosine * center.x + sine * center.z, center.y, cosine * center.z - sine * center.x};
        half = (throng_vec3){fabsf(cosine) * half.x + fabsf(sine) * half.z, half.y,
                             fabsf(cosine) * half.z + fabsf(sine) * half.x};
    } else {
        tg_matrix turn = tg_turning_matrix(q);
        center = tg_transform_vector(&turn, center);
        half = tg_transform_extent(&turn, half);
    }
    center = tg_add(place->position, center);
    return (tg_crowd_bounds){{tg_subtract(center, half), tg_add(center, half)},
                             shape->scale,
                             shape->draw_flags | (place->tint.a < 255 ? TG_CROWD_TRANSLUCENT : 0U)};
}

/* These two need the crowd to be up to date. The second is from the model to the world. */
tg_crowd_pose tg_member_pose(const tg_crowd *crowd, uint32_t slot, throng_time now);
tg_matrix tg_member_matrix(const throng_context *context, const tg_crowd *crowd, uint32_t slot, throng_time now);

/* ---- chunks.c ---- */

/* Takes a member out of its chunk, if it is in one. */
void tg_remove_from_crowd_chunk(tg_crowd *crowd, uint32_t slot);

/* Sets a chunk's bounds from its members'. */
void tg_fit_crowd_chunk(tg_crowd *crowd, tg_crowd_chunk *chunk);

/* Call once the dirty members have their bounds, and their chunks are marked. `joining` of them are shown and have no
 * chunk. False when out of memory. */
bool tg_update_crowd_chunks(const throng_allocator *allocator, tg_crowd *crowd, uint32_t joining);

/* ---- props.c ---- */

/* Puts a prop on a carrier's list, and takes it off. */
void tg_link_prop(throng_context *context, tg_crowd *props, uint32_t slot, uint32_t carrier, throng_name marker);
void tg_unlink_prop(throng_context *context, tg_crowd *props, uint32_t slot);

/* Call once the carriers are up to date, and the dirty props have their bounds. False when out of memory. */
bool tg_update_prop_chunks(const throng_allocator *allocator, tg_crowd *props, tg_crowd *carriers, uint32_t joining);

/* A box round a prop in any pose of its own and of its carrier, once its crowd is up to date. */
throng_box tg_prop_box(const tg_crowd *props, tg_crowd *carriers, uint32_t slot);

/* ---- tables.c ---- */

/* Uploads the dirty members' rows, and on success clears their dirty bits. */
bool tg_upload_members(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, tg_error *error);

/* Makes the table that overlays and props need of the model, unless it is there:
 *
 *     each marker:  its offset; its node
 *     each bone:    its node
 *     each node:    its parent
 *     the markers' poses, as in content/model */
bool tg_upload_skeleton(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, tg_error *error);

/* ---- prepass.c ---- */

/* Links the programs that it lacks: with `props`, that for props too. */
bool tg_link_prepass(tg_gpu *gpu, tg_prepass *prepass, bool props, tg_error *error);

/* Makes room for the records of `count` members, or of a batch of them where memory is short. May evict any image. */
bool tg_reserve_records(throng_context *context, tg_crowd *crowd, uint32_t count, tg_error *error);

/* Outside a pass: moves `batch`, which starts zeroed, on through `count` instances, and writes those members' records.
 * False when there are no more. */
bool tg_pose_next_batch(throng_context *context, tg_crowd *crowd, const tg_buffer *instances, uint32_t count,
                        throng_time now, tg_span *batch);

/* How the crowd's records lie in their table, for shaders/records.glsl. */
void tg_describe_records(const tg_crowd *crowd, uint32_t records[4]);

/* ---- cull.c ---- */

typedef struct tg_crowd_cull_params {
    const float *view_projection; /* NULL where nothing is culled */
    bool zero_to_one;             /* its clip range for z */
    float margin;
    const float *detail_projection;
    float detail_height; /* the viewport's height, over the error allowed in pixels */
    struct tg_far_job *distant;
} tg_crowd_cull_params;

/* Culls, counts the members at each level into the stats, and returns their instance buffer. Adds their flags to
 * `*draw_flags`. NULL on failure. */
const tg_buffer *tg_cull_crowd(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, const tg_crowd_cull_params *params,
                               uint32_t *draw_flags, tg_error *error);

/* How many instances that gave, and how many of a level's are in a batch, with the index there of the first. */
uint32_t tg_crowd_instances(const tg_crowd *crowd);
tg_span tg_level_in_batch(const tg_crowd *crowd, uint32_t level, tg_span batch);

/* ---- shader.c ---- */

/* The features that a draw chooses. The model and the context decide the rest. */
enum { TG_CROWD_DISCARDS = 1 << 0, TG_CROWD_READ_BACK = 1 << 1, TG_CROWD_MAPS = 1 << 2 };

extern const tg_shader_family tg_crowd_family, tg_impostor_family;

/* As tg_is_sprite_variant. */
bool tg_is_crowd_variant(uint32_t features, bool is_plain);

/* What the fragment shader does with a triangle that is seen from behind. */
enum { TG_BACKS_CULLED, TG_BACKS_LIT, TG_BACKS_DISCARDED };

#define TG_CROWD_UNIFORMS(X) \
    X(mat4, view_projection) \
    X(vec4, to_sun) \
    X(vec4, up) \
    X(vec4, to_camera) \
    X(vec4, eye) /* with a w of 0 where there is no perspective */ \
    X(vec4, sun) \
    X(vec4, sky) \
    X(vec4, ground) \
    X(vec4, screen)    /* the viewport's top left in gl_FragCoord; points for each step in that */ \
    X(vec4, texturing) /* the step in uv of a texel, or 0 with no texture; the alpha cutoff */ \
    X(uvec4, wrap)     /* a tg_model_wrap for u and for v */ \
    X(uvec4, surface)  /* TG_BACKS_*; whether front and back are swapped; whether lit; whether uv is flat */ \
    X(uvec4, skins)    /* the rows of its first look and of any second uvs; its index; a bit a map */ \
    X(vec4, detail_w)  /* the row of the detail view's matrix that gives w */ \
    X(vec4, fades) /* the w at which the change to an impostor starts, and 1 over its length; the same for the end */ \
    X(vec4, least_scale) /* that the change allows for */ \
    X(uvec4, time)       /* two words, the low first */ \
    X(uvec4, records)    /* from tg_describe_records */ \
    X(uvec4, pose_data)  /* the row of the model's first further influence; the first instance's record */

typedef TG_UNIFORM_STRUCT(TG_CROWD_UNIFORMS) tg_crowd_uniforms;

/* Has every material keep the programs that any crowd may need: those for maps only once a model has them. False when
 * out of memory. */
bool tg_require_crowd_programs(throng_context *context, tg_error *error);

/* Fills in all that posing needs, and points the draw at `uniforms`. False after a failure, which has been reported. */
bool tg_init_crowd_draw(throng_context *context, const tg_crowd *crowd, const tg_loaded_model *loaded,
                        tg_material *material, uint32_t features, throng_time now, tg_crowd_uniforms *uniforms,
                        tg_draw *draw);

/* With a w of 1. Where there is no perspective, `eye` is left as it is. */
void tg_find_eye(const float *m, float eye[4]);

/* Gives the draw a surface's textures and looks. Set the uniforms' view_projection first. */
void tg_bind_surface(const tg_loaded_model *loaded, uint32_t surface, tg_crowd_uniforms *uniforms, tg_draw *draw);

#endif
