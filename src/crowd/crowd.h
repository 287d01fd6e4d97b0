/* Inside a crowd. Changing a member only marks it; the next draw settles the chunks and sends the records. */
#ifndef TG_CROWD_CROWD_H
#define TG_CROWD_CROWD_H

#include "assets/models/models.h"
#include "gpu/table.h"

#include <throng/crowd.h>

/* A member's records lie at its slot in two tables, so that moving it does not send its motion again. shaders/pose.glsl
 * reads the same layouts.
 *
 *     place:   0  position; tint
 *              1  rotation
 *              2  scale; custom bits
 *              3  custom values
 *     motion:  0  when the fade starts (two words); the first two weights at its start and end, in 65,535ths
 *              then for each layer: its anchor and position; then its speed, its clip's row under TG_LAYER_* flags, and
 *              how long it lasts (two words, or 0 for ever). Last comes 1 over the fade's length. */
typedef enum tg_record { TG_RECORD_PLACE, TG_RECORD_MOTION, TG_RECORD_COUNT } tg_record;

enum { TG_PLACE_POSITION, TG_PLACE_ROTATION, TG_PLACE_SCALE, TG_PLACE_CUSTOM, TG_PLACE_ROWS };
enum { TG_MOTION_FADE, TG_MOTION_FIRST_LAYER, TG_LAYER_ROWS = 2 };
enum { TG_MOTION_FADE_RATE = TG_MOTION_FIRST_LAYER + TG_LAYER_ROWS * THRONG_MOTION_LAYERS, TG_MOTION_ROWS };
enum {
    TG_LAYER_CLIP_MASK = (1 << 28) - 1,
    TG_LAYER_BOUNCES = 1 << 28,
    TG_LAYER_REVERSE = 1 << 29,
    TG_LAYER_ENDS_AT_START = 1 << 30
};

/* Marks on a member: a bit for each record that is out of date, and this. */
enum { TG_MARK_RECORDS = (1 << TG_RECORD_COUNT) - 1, TG_MARK_BOX = 1 << TG_RECORD_COUNT, TG_MARK_ALL = 7 };

/* What members need of a draw beyond the quickest one. */
enum { TG_LOOK_MIRRORED = 1 << 0, TG_LOOK_SEE_THROUGH = 1 << 1 };

/* Where a member is, for culling. */
typedef struct tg_extent {
    throng_box box;
    float scale; /* its largest */
    uint32_t looks;
} tg_extent;

typedef struct tg_seat {
    uint32_t chunk;                       /* TG_NONE while it is hidden, removed or new */
    uint32_t place;                       /* in `order` */
    uint32_t clips[THRONG_MOTION_LAYERS]; /* in the model, once settled */
    uint8_t marks;
    bool hidden;
} tg_seat;

/* Members that are near each other, culled and given a level as one. */
typedef struct tg_chunk {
    tg_extent extent;
    tg_span members; /* in `order` */
    bool stale;
} tg_chunk;

/* The slots that one view draws, level after level. It is sent again only when that choice changes. */
typedef struct tg_roster {
    tg_buffer buffer;
    uint64_t hash;
} tg_roster;

/* Enough for a camera and its shadow cascades. More draws in a frame than this still work, and send their rosters. */
enum { TG_ROSTERS = 8 };

typedef struct tg_crowd {
    uint32_t id;
    throng_model model;
    const tg_loaded_model *settled_for; /* only ever compared */
    uint32_t settled_revision;

    /* By slot. */
    tg_handles handles;
    TG_ARRAY(throng_individual) individuals;
    TG_ARRAY(tg_seat) seats;
    TG_ARRAY(tg_extent) extents;
    tg_indices marked; /* has room for every slot */

    tg_indices order;
    TG_ARRAY(tg_chunk) chunks;
    uint32_t shown, newcomers; /* in chunks; and joined or left since those were made */
    double spread, spread_when_made;
    uint32_t membership; /* changes whenever `order` does */

    tg_texture tables[TG_RECORD_COUNT];
    tg_patches patches;
    TG_ARRAY(tg_texel) scratch; /* for sending whole tables */
    tg_roster rosters[TG_ROSTERS];
    uint32_t draws_this_frame, last_drawn;
    TG_ARRAY(uint8_t) levels; /* for each chunk, in the draw in hand */
    tg_indices roster;

    throng_crowd_stats stats;
} tg_crowd;

/* ---- crowd.c ---- */

/* NULL for a null or stale handle. The second also complains, naming the public function. */
tg_crowd *tg_crowd_at(const throng_context *context, uint32_t id);
tg_crowd *tg_crowd_for(throng_context *context, throng_crowd crowd, const char *function);

/* Brings the model, the chunks and the records up to date on the GPU. Where it gives NULL there is nothing to draw.
 * Either way `*result` is the first problem, which has been reported. */
tg_loaded_model *tg_crowd_prepare(throng_context *context, tg_crowd *crowd, const char *function,
                                  throng_result *result);

/* ---- members.c ---- */

/* NULL, after a complaint, for a null or stale handle. */
tg_crowd *tg_member_for(throng_context *context, throng_member member, const char *function, uint32_t *slot);

static inline void tg_mark_member(tg_crowd *crowd, uint32_t slot, uint8_t marks) {
    tg_seat *seat = &crowd->seats.items[slot];
    if (!seat->marks) {
        crowd->marked.items[crowd->marked.count++] = slot;
    }
    seat->marks |= marks;
}

/* ---- query.c ---- */

/* Sets the clip of each layer that has any weight, and TG_NONE for the rest. */
void tg_find_clips(throng_context *context, const tg_model_slot *slot, const throng_motion *motion,
                   uint32_t clips[THRONG_MOTION_LAYERS], throng_result *problem);

tg_extent tg_extent_of(const tg_model *model, const throng_individual *individual,
                       const uint32_t clips[THRONG_MOTION_LAYERS]);

/* ---- chunks.c ---- */

/* Takes a member out of its chunk, if it is in one. */
void tg_leave_chunk(tg_crowd *crowd, uint32_t slot);

/* Once the marked members have their extents. False when out of memory. */
bool tg_settle_chunks(const throng_allocator *allocator, tg_crowd *crowd);

/* ---- records.c ---- */

/* Clears the marks when it succeeds. */
bool tg_send_records(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, tg_error *error);

/* ---- cull.c ---- */

typedef struct tg_sight {
    const float *view_projection; /* NULL where nothing is culled */
    float margin;
    const float *detail_projection;
    float detail_height; /* of the viewport, in the pixels by which a level may be off */
} tg_sight;

/* Culls, counts the members at each level into the stats, and makes the roster hold them. Adds what they need to
 * `*looks`. NULL on failure. */
const tg_buffer *tg_call_roster(tg_gpu *gpu, tg_crowd *crowd, const tg_model *model, const tg_sight *sight,
                                uint32_t *looks, tg_error *error);

/* ---- shader.c ---- */

/* The features that a draw chooses. The model and the context decide the rest. */
enum { TG_CROWD_DISCARDS = 1 << 0, TG_CROWD_READ_BACK = 1 << 1 };

/* What the fragment shader does with a triangle that is seen from behind. */
enum { TG_BACKS_CULLED, TG_BACKS_LIT, TG_BACKS_DISCARDED };

/* The indices in tg_draw.textures and tg_draw.vertices that a caller sets. */
enum { TG_CROWD_SURFACE_TEXTURE = 3, TG_CROWD_INSTANCES = 1 };

#define TG_CROWD_UNIFORMS(X) \
    X(mat4, view_projection) \
    X(vec4, to_sun) \
    X(vec4, up) \
    X(vec4, to_camera) \
    X(vec4, sun) \
    X(vec4, sky) \
    X(vec4, ground) \
    X(vec4, screen)     /* the viewport's top left in gl_FragCoord; points for each step in that */ \
    X(vec4, texturing)  /* the step in uv of a texel, or 0 with no texture; the alpha cutoff */ \
    X(uvec4, wrap)      /* a tg_model_wrap for u and for v */ \
    X(uvec4, surface)   /* TG_BACKS_*; whether front and back are swapped; whether lit; whether uv is flat */ \
    X(uvec4, time)      /* two words, the low first */ \
    X(uvec4, pose_data) /* tg_model_layout; whether bones stretch */

typedef TG_UNIFORM_STRUCT(TG_CROWD_UNIFORMS) tg_crowd_uniforms;

/* Has every material keep the programs that any crowd may need. False when out of memory. */
bool tg_require_crowd_programs(throng_context *context, tg_error *error);

/* Fills in all that posing needs, and points the draw at `uniforms`. False after a failure, which has been reported. */
bool tg_init_crowd_draw(throng_context *context, const tg_crowd *crowd, const tg_loaded_model *loaded,
                        tg_material *material, uint32_t features, throng_time now, tg_crowd_uniforms *uniforms,
                        tg_draw *draw);

#endif
