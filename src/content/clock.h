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

tg_period tg_period_of(throng_time flicks);

/* How a clip's frames lie in time, whatever they show. */
typedef struct tg_timing {
    const throng_time *ends; /* when each frame ends */
    uint32_t frame_count;
    uint32_t next;     /* the clip that follows, among its siblings, or TG_NONE */
    tg_period length;  /* one way */
    tg_period bounce;  /* there and back, with each turning frame once */
    uint64_t per_hold; /* 2^64 over the hold, where all frames have the same and multiplying by this is exact; or 0 */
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

/* Changing a playback moves its position on, and before its sheet has arrived nobody knows whether that position is a
 * manual clip's progress. So the progress is then set aside: as 1 more than itself, with the top value for the end. */
static inline uint16_t tg_progress_aside(const throng_playback *playback) {
    uint16_t aside;
    memcpy(&aside, playback->reserved, sizeof aside);
    return aside;
}

static inline void tg_set_progress_aside(throng_playback *playback, uint16_t aside) {
    memcpy(playback->reserved, &aside, sizeof aside);
}

static inline tg_moment tg_moment_of(const throng_playback *playback, throng_time now) {
    throng_time position = tg_clamp_position(playback->position);
    uint16_t aside = tg_progress_aside(playback);
    int32_t fraction = position < 0 ? 0 : position > THRONG_SPEED_ONE ? THRONG_SPEED_ONE : (int32_t)position;
    fraction = !aside ? fraction : aside == UINT16_MAX ? THRONG_SPEED_ONE : aside - 1;
    if (now > playback->anchor && !playback->paused) {
        uint64_t elapsed = (uint64_t)now - (uint64_t)playback->anchor;
        uint32_t speed = (uint32_t)playback->speed;
        position = playback->speed < 0 ? position - (throng_time)tg_scale_time(elapsed, 0 - speed)
                                       : position + (throng_time)tg_scale_time(elapsed, speed);
        position = tg_clamp_position(position);
    }
    return (tg_moment){position, playback->repeat, playback->mode, playback->reverse, fraction};
}

/* The first time at which a moving playback has come as far as `position`. */
throng_time tg_time_of_arrival(const throng_playback *playback, throng_time position);

/* The run through the playback's own clip. `timings` holds it and its siblings. */
tg_run tg_first_run(const tg_timing *timings, uint32_t clip, const tg_moment *moment);

/* Steps to the clip that follows. False where there is none, or the run never ends. */
bool tg_next_run(const tg_timing *timings, tg_run *run);

/* The run that holds the moment, following clip after clip. */
tg_run tg_run_at(const tg_timing *timings, uint32_t clip, const tg_moment *moment);

/* How many different clips there are from this one on, following each to its next. */
uint32_t tg_chain_length(const tg_timing *timings, uint32_t clip);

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

/* How far into its cycle a step begins. One past the last step gives the cycle's length. */
throng_time tg_step_start(const tg_run *run, uint32_t step);

/* The stored frame that is shown; 0 in an empty clip. */
uint32_t tg_run_frame(const tg_run *run, const tg_moment *moment);

static inline uint64_t tg_multiply_high(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    return (uint64_t)(__extension__((unsigned __int128)a * b) >> 64);
#else
    uint64_t cross = (a >> 32) * (b & UINT32_MAX) + ((a & UINT32_MAX) * (b & UINT32_MAX) >> 32);
    uint64_t other = (a & UINT32_MAX) * (b >> 32) + (cross & UINT32_MAX);
    return (a >> 32) * (b >> 32) + (cross >> 32) + (other >> 32);
#endif
}

/* 2^128 over a period, rounded down. */
typedef struct tg_fine_reciprocal {
    uint64_t low, high;
} tg_fine_reciprocal;

tg_fine_reciprocal tg_fine_reciprocal_of(const tg_period *period);

/* Which of so many equal steps of its period a position that is not negative is in. The product's fraction falls short
 * by less than the 2 that is added, which is far less than a flick. */
static inline uint32_t tg_step_of_period(throng_time position, const tg_fine_reciprocal *per_period, uint64_t steps) {
    const uint64_t time = (uint64_t)position;
    return (uint32_t)tg_multiply_high(tg_multiply_high(time, per_period->low) + time * per_period->high + 2, steps);
}

/* Rounds towards minus infinity. The period is not 0. */
static inline tg_step tg_divide(throng_time position, const tg_period *period) {
    uint64_t magnitude = position < 0 ? ~(uint64_t)position : (uint64_t)position;
    uint64_t quotient = tg_multiply_high(magnitude, period->reciprocal);
    uint64_t remainder = magnitude - quotient * period->flicks;
    /* The reciprocal was rounded down, so the quotient can be one short. */
    bool short_by_one = remainder >= period->flicks;
    quotient += short_by_one;
    remainder -= short_by_one ? period->flicks : 0;
    if (position < 0) {
        return (tg_step){.cycle = -1 - (int64_t)quotient, .within = (throng_time)(period->flicks - 1 - remainder)};
    }
    return (tg_step){.cycle = (int64_t)quotient, .within = (throng_time)remainder};
}

/* The frame that holds a time below the clip's length. Branchless, as the answer is a coin toss for each sprite. */
static inline uint32_t tg_frame_holding(const tg_timing *timing, throng_time time) {
    if (timing->per_hold) {
        return (uint32_t)tg_multiply_high((uint64_t)time, timing->per_hold);
    }
    uint32_t low = 0;
    for (uint32_t count = timing->frame_count; count > 1;) {
        uint32_t half = count / 2;
        low += half & (0 - (uint32_t)(timing->ends[low + half - 1] <= time));
        count -= half;
    }
    return low;
}

#endif
