/* Particles with no state. Each is a function of its emitter, its index, a seed and the time, which the vertex shader
 * works out, so the CPU's cost does not grow with their number. The build needs THRONG_WITH_PARTICLES. */
#ifndef THRONG_PARTICLES_H
#define THRONG_PARTICLES_H

#include "draw.h"
#include "movement.h"

/* The most particles that a layer may emit a second, by its rate or by repeated bursts, and have alive at once. */
#define THRONG_MAX_PARTICLE_RATE 1000000
#define THRONG_MAX_PARTICLES 16777216

/* The most layers in an effect, keys in a curve, and points in a trail. */
#define THRONG_MAX_EFFECT_LAYERS 64
#define THRONG_MAX_CURVE_KEYS 8
#define THRONG_MAX_TRAIL_POINTS 64

/* A name in a sheet, so it stays valid through reloading and unloading. Zero is null. */
typedef struct throng_effect {
    uint64_t id;
} throng_effect;

/* ---- Describing an effect ---- */

/* Each particle takes a random value between the two. */
typedef struct throng_range {
    float min, max;
} throng_range;

/* Where in its area a particle is born. */
typedef enum throng_spawn {
    THRONG_SPAWN_BOX,  /* anywhere: with no height it is a line, and with no size a point */
    THRONG_SPAWN_DISC, /* inside the ellipse that fits it */
    THRONG_SPAWN_RING  /* on that ellipse */
} throng_spawn;

/* How a particle plays its clip. */
typedef enum throng_particle_play {
    THRONG_PLAY_FROM_BIRTH,  /* at the clip's own speed and in its own mode; a manual clip goes over life */
    THRONG_PLAY_OVER_LIFE,   /* once through, stretched to the particle's life */
    THRONG_PLAY_RANDOM_FRAME /* it holds one frame, chosen by the length of the holds */
} throng_particle_play;

/* Keys of a curve over life. `at` runs from 0 at birth to 1 at death, and may not fall from one key to the next. */
typedef struct throng_size_key {
    float at, size;
} throng_size_key;

typedef struct throng_color_key {
    float at;
    throng_color color;
} throng_color_key;

/* One kind of particle in an effect. Lengths are in world units, angles in radians clockwise from the right, and speeds
 * are for each second. No time may be negative, or more than 13 hours. */
typedef struct throng_effect_layer {
    throng_image image; /* what to draw, unless there is a clip */
    throng_clip clip;
    throng_particle_play play;
    bool additive; /* where the place's blend mode is normal */
    bool smooth;   /* as THRONG_LINEAR */

    /* When particles are born. It needs a rate, a burst or both. */
    float rate;           /* so many a second, evenly spaced by a whole number of flicks */
    uint32_t burst;       /* so many at once */
    throng_time every;    /* from one burst to the next; 0 gives just one */
    throng_time delay;    /* from the start to the first birth */
    throng_time duration; /* from then until births end; 0 is endless */
    bool prewarm;         /* it starts as though it had always been running */
    const char *event;    /* it starts at each such event of the place's playback, and so must not be endless */

    /* Where. */
    const char *marker; /* of the place's art; none are born in a frame that lacks it */
    bool attached;      /* they move with the emitter, in place of being left behind */
    throng_spawn spawn;
    throng_vec2 offset, area; /* the centre and the size of the spawn shape */

    /* What becomes of them. */
    throng_time min_life, max_life; /* a `max_life` of 0 is `min_life`; if that is 0 too, a second */
    throng_range speed;
    float direction, spread; /* they leave within half the spread of the direction */
    bool outward;            /* the direction is measured from the way out of the spawn shape's centre */
    throng_vec2 gravity;     /* in the world's axes, however the emitter is turned */
    float drag;              /* speed falls by a factor of e in 1 / drag seconds */
    throng_range rotation, spin;
    bool face_motion; /* the rotation is measured from the way that it is moving */

    /* How they look. Each curve multiplies the value that a particle was born with. */
    throng_range size;      /* a scale; {0, 0} is 1 */
    throng_color colors[2]; /* a random mix of the two; all zero is white */
    uint32_t size_key_count, color_key_count;
    throng_size_key size_keys[THRONG_MAX_CURVE_KEYS];
    throng_color_key color_keys[THRONG_MAX_CURVE_KEYS];
} throng_effect_layer;

typedef struct throng_effect_desc {
    const char *name;                  /* for messages */
    const throng_effect_layer *layers; /* in painting order */
    uint32_t layer_count;
} throng_effect_desc;

/* An effect of a sheet file by name, where NULL means the first. It reads nothing, so a name that the sheet turns out
 * to lack is reported when it is used. A context's first effect links shader programs, so find it while loading. */
THRONG_API throng_effect throng_find_effect(throng_context *context, throng_sheet sheet, const char *name);

/* By position in the file, as throng_find_image_by_index. */
THRONG_API throng_effect throng_find_effect_by_index(throng_context *context, throng_sheet sheet, uint32_t index);

/* Makes an effect, whose art may come from any sheets and need not have loaded. A description that is inconsistent
 * gives THRONG_ERROR_ARGUMENT, and one with too many particles THRONG_ERROR_LIMIT. */
THRONG_API throng_effect throng_create_effect(throng_context *context, const throng_effect_desc *desc);

/* Replaces the layers of an effect from throng_create_effect, which keeps its name. On failure it stays as it was. */
THRONG_API throng_result throng_update_effect(throng_context *context, throng_effect effect,
                                              const throng_effect_desc *desc);

/* Frees an effect from throng_create_effect, and makes its handle stale. */
THRONG_API throng_result throng_destroy_effect(throng_context *context, throng_effect effect);

typedef struct throng_effect_info {
    const char *name; /* lasts as long as the context */
    uint32_t layer_count;
    uint32_t max_particles; /* alive at once, from one start */
    throng_time length;     /* from the start until the last particle has gone; 0 is endless */
    throng_time max_life;
} throng_effect_info;

/* Loads the sheet if need be; when streaming, it starts the load and returns THRONG_ERROR_PENDING. */
THRONG_API throng_result throng_get_effect_info(throng_context *context, throng_effect effect,
                                                throng_effect_info *info);

/* The same for one layer, with its defaults filled in. Its strings last as long as the context. */
THRONG_API throng_result throng_get_effect_layer(throng_context *context, throng_effect effect, uint32_t index,
                                                 throng_effect_layer *layer);

/* ---- Emitters ---- */

typedef struct throng_trail_point {
    throng_time time;
    float x, y, rotation;
    uint32_t flags; /* THRONG_FLIP_X and THRONG_FLIP_Y */
} throng_trail_point;

/* Where an emitter has been, for one that the game moves itself. Empty when zeroed. */
typedef struct throng_trail {
    uint32_t count;
    throng_trail_point points[THRONG_MAX_TRAIL_POINTS]; /* oldest first */
} throng_trail;

/* Notes where the place is now. Call it every frame: it keeps enough points to cover `span`, which should be the
 * particles' longest life. Points later than `now` are forgotten. */
THRONG_API void throng_extend_trail(throng_trail *trail, const throng_sprite *place, throng_time now, throng_time span);

/* A plain value, like a playback. Start from throng_emit. What its pointers lead to is copied by the call that takes
 * it. */
typedef struct throng_emitter {
    throng_effect effect;
    throng_time start; /* nothing shows before it; move it to scrub, or put it in the past to start already running */
    throng_time stop;  /* none are born from then on, and the rest live out their lives */
    uint32_t seed;
    throng_name marker, event; /* if not null, each overrides that of every layer */

    /* Where it was when each particle was born: by the trail up to its last point, and from then on by the tweens, of
     * which there may be one on each channel. They start from the place. Scale, tint and z are taken as they are now.
     */
    const throng_trail *trail;
    const throng_tween *tweens;
    uint32_t tween_count;
} throng_emitter;

/* An emitter that never stops. */
THRONG_INLINE throng_emitter throng_emit(throng_effect effect, throng_time start) {
    throng_emitter emitter;
    memset(&emitter, 0, sizeof emitter);
    emitter.effect = effect;
    emitter.start = start;
    emitter.stop = THRONG_NEVER;
    return emitter;
}

/* Records the particles that are alive at the view's time. They sort as one, where `place` would, with the newest in
 * front. `place` moves, turns, scales and flips the effect, and gives each particle its tint, added colour, filter,
 * blend mode, material and custom data. Its own art is not drawn, and serves only for markers and events. */
THRONG_API void throng_draw_emitter(throng_list *list, const throng_emitter *emitter, const throng_sprite *place);

/* The particles that are alive at a time, in painting order, as sprites that draw as the emitter does in a 2D view.
 * Fills up to `capacity`, and returns how many there are, which may be more. It needs no GPU. There are none while the
 * effect or its art is missing or still streaming. */
THRONG_API size_t throng_get_particles(throng_context *context, const throng_emitter *emitter,
                                       const throng_sprite *place, throng_time now, throng_sprite *sprites,
                                       size_t capacity);

#endif
