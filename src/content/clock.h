/* The clock: from a playback and a time to a frame. It is all integers, and gpu/shaders/clock.glsl does the same sums,
 * so that the CPU and the GPU always agree. */
#ifndef TG_CONTENT_CLOCK_H
#define TG_CONTENT_CLOCK_H

#include "base/memory.h"

#include <throng/playback.h>

/* Positions stop here, and holds are kept short enough that no sum of them can overflow. */
#define TG_POSITION_LIMIT (INT64_C(1) << 62)
#define TG_LONGEST_CLIP (INT64_C(1) << 45)
#define TG_ENDLESS INT64_MAX

/* A length with its reciprocal, because dividing costs ten times as much as multiplying. */
typedef struct tg_period {
    uint64_t flicks, reciprocal;
} tg_period;

/* How a clip's frames lie in time, whatever they show. */
typedef struct tg_timing {
    const throng_time *ends; /* when each frame ends */
    uint32_t frame_count;
    uint32_t next;    /* the clip that follows, among its siblings, or TG_NONE */
    tg_period length; /* one way */
    tg_period bounce; /* there and back, with each turning frame once */
    uint16_t repeat;
    uint8_t mode;
    bool reverse;
} tg_timing;

/* An endless forward loop over `ends`, which must outlive it. */
tg_timing tg_make_timing(const throng_time *ends, uint32_t frame_count);

/* How a playback runs through one clip. */
typedef struct tg_run {
    const tg_timing *timing;
    uint32_t clip;
    throng_time start; /* the playback position at which it begins */
    throng_time total; /* how long it lasts, or TG_ENDLESS */
    uint16_t repeat;
    uint8_t mode;
    bool reverse;
    bool first; /* the playback's own clip, not one that follows */
} tg_run;

/* A playback at one time: all that picking its frame needs. */
typedef struct tg_moment {
    throng_time position;
    uint16_t repeat;
    uint8_t mode;
    bool reverse;
    int32_t fraction; /* stands in for `position` if the clip turns out to be manual */
} tg_moment;

/* elapsed * speed / 65,536, rounded down and held at TG_POSITION_LIMIT. */
static inline uint64_t tg_scale_time(uint64_t elapsed, uint32_t speed) {
    uint64_t high = (elapsed >> 32) * speed;
    if (high >= (uint64_t)TG_POSITION_LIMIT >> 16) {
        return TG_POSITION_LIMIT;
    }
    uint64_t scaled = (high << 16) + ((elapsed & UINT32_MAX) * speed >> 16);
    return scaled < (uint64_t)TG_POSITION_LIMIT ? scaled : (uint64_t)TG_POSITION_LIMIT;
}

static inline throng_time tg_clamp_position(throng_time position) {
    return position >= TG_POSITION_LIMIT    ? TG_POSITION_LIMIT - 1
           : position <= -TG_POSITION_LIMIT ? 1 - TG_POSITION_LIMIT
                                            : position;
}

static inline tg_moment tg_moment_of(const throng_playback *playback, throng_time now) {
    throng_time position = tg_clamp_position(playback->position);
    int32_t fraction = position < 0 ? 0 : position > THRONG_SPEED_ONE ? THRONG_SPEED_ONE : (int32_t)position;
    if (now > playback->anchor && !playback->paused) {
        uint64_t elapsed = (uint64_t)now - (uint64_t)playback->anchor;
        uint32_t speed = (uint32_t)playback->speed;
        position = playback->speed < 0 ? position - (throng_time)tg_scale_time(elapsed, 0 - speed)
                                       : position + (throng_time)tg_scale_time(elapsed, speed);
        position = tg_clamp_position(position);
    }
    return (tg_moment){position, playback->repeat, playback->mode, playback->reverse, fraction};
}

/* The run through the playback's own clip. `timings` holds it and its siblings. */
tg_run tg_first_run(const tg_timing *timings, uint32_t clip, const tg_moment *moment);

/* Steps to the clip that follows. False where there is none, or the run never ends. */
bool tg_next_run(const tg_timing *timings, tg_run *run);

/* The run that holds the moment, following clip after clip. */
tg_run tg_run_at(const tg_timing *timings, uint32_t clip, const tg_moment *moment);

/* A place in a run. A cycle has a step for each frame shown: n in a loop, 2n - 2 in a ping-pong. */
typedef struct tg_step {
    int64_t cycle;
    uint32_t index;
    throng_time within; /* time into the cycle */
} tg_step;

uint32_t tg_run_steps(const tg_run *run);
const tg_period *tg_run_period(const tg_run *run);
tg_step tg_run_step(const tg_run *run, const tg_moment *moment);
tg_step tg_run_last_step(const tg_run *run);
uint32_t tg_step_frame(const tg_run *run, uint32_t step);

/* The stored frame on show; 0 in an empty clip. */
uint32_t tg_run_frame(const tg_run *run, const tg_moment *moment);

#endif
