/* Tweens: position, rotation, scale and colour as functions of time, as a playback makes the frame one. The GPU
 * evaluates them for actors and crowd members, which then cost the CPU nothing between orders. The build needs
 * THRONG_WITH_MOVEMENT. */
#ifndef THRONG_MOVEMENT_H
#define THRONG_MOVEMENT_H

#include "sheet.h"

#include <string.h>

/* The end of a lifetime that has none. */
#define THRONG_NEVER INT64_MAX

/* Easing curves: Penner's, each slow at its start (in), at its end (out), or at both. */
typedef enum throng_ease {
    THRONG_EASE_LINEAR,
    THRONG_EASE_IN_QUAD,
    THRONG_EASE_OUT_QUAD,
    THRONG_EASE_IN_OUT_QUAD,
    THRONG_EASE_IN_CUBIC,
    THRONG_EASE_OUT_CUBIC,
    THRONG_EASE_IN_OUT_CUBIC,
    THRONG_EASE_IN_QUART,
    THRONG_EASE_OUT_QUART,
    THRONG_EASE_IN_OUT_QUART,
    THRONG_EASE_IN_QUINT,
    THRONG_EASE_OUT_QUINT,
    THRONG_EASE_IN_OUT_QUINT,
    THRONG_EASE_IN_SINE,
    THRONG_EASE_OUT_SINE,
    THRONG_EASE_IN_OUT_SINE,
    THRONG_EASE_IN_EXPO,
    THRONG_EASE_OUT_EXPO,
    THRONG_EASE_IN_OUT_EXPO,
    THRONG_EASE_IN_CIRC,
    THRONG_EASE_OUT_CIRC,
    THRONG_EASE_IN_OUT_CIRC,
    THRONG_EASE_IN_BACK, /* the back and elastic curves overshoot */
    THRONG_EASE_OUT_BACK,
    THRONG_EASE_IN_OUT_BACK,
    THRONG_EASE_IN_ELASTIC,
    THRONG_EASE_OUT_ELASTIC,
    THRONG_EASE_IN_OUT_ELASTIC,
    THRONG_EASE_IN_BOUNCE,
    THRONG_EASE_OUT_BOUNCE,
    THRONG_EASE_IN_OUT_BOUNCE,
    THRONG_EASE_STEP /* jumps half way through: with a loop, a blink */
} throng_ease;

/* The curve at `progress`, which is clamped from 0 to 1. An easing that does not exist is taken as linear. */
THRONG_API float throng_ease_at(throng_ease ease, float progress);

/* ---- Paths ---- */

typedef struct throng_path {
    uint32_t id;
} throng_path;

typedef enum throng_path_kind {
    THRONG_PATH_LINES,  /* straight from waypoint to waypoint */
    THRONG_PATH_SMOOTH, /* a centripetal Catmull-Rom spline through the points */
    THRONG_PATH_BEZIER  /* cubic curves: a point, then two controls and a point for each; a closed one omits the last */
} throng_path_kind;

typedef struct throng_path_desc {
    const throng_vec3 *points;
    size_t count; /* from 1 to 65,536 */
    throng_path_kind kind;
    bool closed; /* goes back to the first point */
} throng_path_desc;

/* Makes a path for any number of followers, which go along it at an even speed. */
THRONG_API throng_path throng_create_path(throng_context *context, const throng_path_desc *desc);

/* Makes the handle stale. Actors and members that are following the path keep to it. */
THRONG_API throng_result throng_destroy_path(throng_context *context, throng_path path);

/* In world units: divide by a speed for a tween's duration. */
THRONG_API float throng_path_length(throng_context *context, throng_path path);

/* ---- Tweens ---- */

/* What a tween drives. A thing has at most one tween on each. */
typedef enum throng_channel {
    THRONG_CHANNEL_POSITION, /* x, y and z */
    THRONG_CHANNEL_ROTATION, /* radians, in x */
    THRONG_CHANNEL_SCALE,    /* x and y for a sprite */
    THRONG_CHANNEL_TINT
} throng_channel;

typedef enum throng_tween_kind {
    THRONG_TWEEN_EASED,     /* from `from` to `to` */
    THRONG_TWEEN_BALLISTIC, /* from `from`, by `velocity`, `acceleration` and `drag`; not for a tint */
    THRONG_TWEEN_PATH       /* along `path`, with `from` as an offset; only for a position */
} throng_tween_kind;

/* A plain value. It stands still before `start`, and after its end. Its numbers may be up to 1e15. */
typedef struct throng_tween {
    throng_time start;
    throng_time duration; /* of one pass; 0 is a jump at `start`, or for a ballistic tween, no end */
    throng_vec3 from, to;
    throng_vec3 velocity, acceleration; /* a second, and a second squared */
    float drag;                         /* velocity decays as exp(-drag * seconds) */
    throng_color from_tint, to_tint;
    throng_path path;
    float phase;     /* as if it had started so many durations earlier: spreads followers along a path */
    uint8_t channel; /* a throng_channel */
    uint8_t kind;    /* a throng_tween_kind */
    uint8_t ease;    /* a throng_ease; a ballistic tween has none */
    uint8_t mode;    /* a throng_mode: once, which is the default, loop or ping-pong */
    bool has_from;   /* otherwise an actor or member starts from where it is at `start` */
    bool faces;      /* for a position: the heading of travel is added to the rotation */
} throng_tween;

/* A linear tween to a position, from wherever the thing is at `start`. */
THRONG_INLINE throng_tween throng_move_to(float x, float y, throng_time start, throng_time duration) {
    throng_tween tween;
    memset(&tween, 0, sizeof tween);
    tween.start = start;
    tween.duration = duration;
    tween.to.x = x;
    tween.to.y = y;
    return tween;
}

/* The same for a rotation. It may go round many times. */
THRONG_INLINE throng_tween throng_rotate_to(float radians, throng_time start, throng_time duration) {
    throng_tween tween = throng_move_to(radians, 0, start, duration);
    tween.channel = THRONG_CHANNEL_ROTATION;
    return tween;
}

/* The same for a scale. */
THRONG_INLINE throng_tween throng_scale_to(float x, float y, throng_time start, throng_time duration) {
    throng_tween tween = throng_move_to(x, y, start, duration);
    tween.channel = THRONG_CHANNEL_SCALE;
    return tween;
}

/* The same for a tint, whose four channels are mixed as they are stored. */
THRONG_INLINE throng_tween throng_tint_to(throng_color tint, throng_time start, throng_time duration) {
    throng_tween tween = throng_move_to(0, 0, start, duration);
    tween.channel = THRONG_CHANNEL_TINT;
    tween.to_tint = tint;
    return tween;
}

/* Flies off with no end, at a velocity in world units a second. */
THRONG_INLINE throng_tween throng_launch(float velocity_x, float velocity_y, throng_time start) {
    throng_tween tween = throng_move_to(0, 0, start, 0);
    tween.kind = THRONG_TWEEN_BALLISTIC;
    tween.velocity.x = velocity_x;
    tween.velocity.y = velocity_y;
    return tween;
}

/* Turns with no end. Whole turns are left out of its value, which so stays precise. */
THRONG_INLINE throng_tween throng_spin(float radians_a_second, throng_time start) {
    throng_tween tween = throng_launch(radians_a_second, 0, start);
    tween.channel = THRONG_CHANNEL_ROTATION;
    return tween;
}

/* Goes along a path once, with no offset. Clear `has_from` for the offset that starts it from where the thing is. */
THRONG_INLINE throng_tween throng_follow(throng_path path, throng_time start, throng_time duration) {
    throng_tween tween = throng_move_to(0, 0, start, duration);
    tween.kind = THRONG_TWEEN_PATH;
    tween.path = path;
    tween.has_from = true;
    return tween;
}

typedef struct throng_tween_state {
    throng_vec3 value;
    throng_color tint;     /* the value of a tint's tween */
    throng_vec3 direction; /* of travel, of length 1, and kept at rest; zero for a tween that goes nowhere */
    float progress;        /* 0 to 1 through a pass, before easing; a ping-pong's comes back down; 0 with no end */
    bool finished;         /* it has arrived */
} throng_tween_state;

/* Evaluates a tween on the CPU, as the GPU does. It starts from `from`, whatever `has_from` says. */
THRONG_API throng_tween_state throng_get_tween_state(throng_context *context, const throng_tween *tween,
                                                     throng_time now);

#endif
