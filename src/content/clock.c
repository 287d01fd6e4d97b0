#include "content/clock.h"

#include "base/maths.h"

throng_time throng_seconds(double seconds) {
    double flicks = seconds * (double)THRONG_SECOND;
    if (isnan(flicks)) {
        return 0;
    }
    return llround(TG_CLAMP(flicks, -(double)TG_POSITION_LIMIT, (double)TG_POSITION_LIMIT));
}

throng_time tg_time_of_arrival(const throng_playback *playback, throng_time position) {
    throng_time from = tg_clamp_position(playback->position);
    bool backwards = playback->speed < 0;
    if (playback->speed == 0 || (backwards ? position >= from : position <= from)) {
        return playback->anchor;
    }
    uint64_t distance = backwards ? (uint64_t)from - (uint64_t)position : (uint64_t)position - (uint64_t)from;
    uint64_t speed = backwards ? 0 - (uint32_t)playback->speed : (uint32_t)playback->speed;
    uint64_t elapsed = distance / speed * THRONG_SPEED_ONE + (distance % speed * THRONG_SPEED_ONE + speed - 1) / speed;
    return (throng_time)((uint64_t)playback->anchor + elapsed);
}

tg_period tg_period_of(throng_time flicks) {
    return (tg_period){(uint64_t)flicks, flicks ? UINT64_MAX / (uint64_t)flicks : 0};
}

/* Long division, 16 bits at a time, which no clip is too long for. */
tg_fine_reciprocal tg_fine_reciprocal_of(const tg_period *period) {
    tg_fine_reciprocal fine = {0, period->reciprocal};
    uint64_t rest = UINT64_MAX - period->reciprocal * period->flicks;
    for (int digit = 0; period->flicks && digit < 4; digit++) {
        rest = rest << 16 | UINT16_MAX;
        fine.low = fine.low << 16 | rest / period->flicks;
        rest %= period->flicks;
    }
    return fine;
}

/* Of the first frame played, or with `reverse` the last. */
static throng_time outer_hold(const tg_timing *timing, bool reverse) {
    if (timing->frame_count < 2) {
        return (throng_time)timing->length.flicks;
    }
    return reverse ? (throng_time)timing->length.flicks - timing->ends[timing->frame_count - 2] : timing->ends[0];
}

/* Rounded up, it errs by less than a hold in 2^64, which no time below the length can raise to a whole frame. */
static uint64_t per_hold_of(const throng_time *ends, uint32_t frame_count) {
    if (frame_count == 0 || ends[0] < 2 || (uint64_t)ends[frame_count - 1] > UINT64_MAX / (uint64_t)ends[0]) {
        return 0;
    }
    for (uint32_t i = 1; i < frame_count; i++) {
        if (ends[i] - ends[i - 1] != ends[0]) {
            return 0;
        }
    }
    return UINT64_MAX / (uint64_t)ends[0] + 1;
}

tg_timing tg_make_timing(const throng_time *ends, uint32_t frame_count) {
    throng_time length = frame_count ? ends[frame_count - 1] : 0;
    tg_timing timing = {.ends = ends, .frame_count = frame_count, .next = TG_NONE, .mode = THRONG_MODE_LOOP};
    timing.length = tg_period_of(length);
    timing.per_hold = per_hold_of(ends, frame_count);
    timing.bounce = frame_count < 2 ? timing.length
                                    : tg_period_of(2 * length - outer_hold(&timing, false) - outer_hold(&timing, true));
    return timing;
}

static bool bounces(const tg_run *run) {
    return run->mode == THRONG_MODE_PINGPONG && run->timing->frame_count >= 2;
}

static throng_time total_of(const tg_run *run) {
    throng_time length = (throng_time)run->timing->length.flicks;
    if (run->repeat == 0) {
        return TG_ENDLESS;
    }
    if (!bounces(run)) {
        return length * run->repeat;
    }
    throng_time last_pass = run->repeat % 2 ? length : outer_hold(run->timing, run->reverse);
    return (throng_time)run->timing->bounce.flicks * (run->repeat / 2) + last_pass;
}

tg_run tg_first_run(const tg_timing *timings, uint32_t clip, const tg_moment *moment) {
    const tg_timing *timing = &timings[clip];
    bool overridden = moment->mode != THRONG_MODE_DEFAULT && moment->mode <= THRONG_MODE_MANUAL;
    tg_run run = {.timing = timing,
                  .clip = clip,
                  .repeat = overridden ? moment->repeat : timing->repeat,
                  .mode = overridden ? moment->mode : timing->mode,
                  .reverse = timing->reverse != moment->reverse,
                  .first = true};
    if (run.mode == THRONG_MODE_ONCE || run.mode == THRONG_MODE_MANUAL) {
        run.repeat = run.mode == THRONG_MODE_ONCE;
    }
    run.total = total_of(&run);
    return run;
}

bool tg_next_run(const tg_timing *timings, tg_run *run) {
    if (run->timing->next == TG_NONE || run->total == TG_ENDLESS || run->start >= TG_POSITION_LIMIT) {
        return false;
    }
    throng_time start = run->start + run->total;
    *run = tg_first_run(timings, run->timing->next, &(tg_moment){0});
    run->start = start;
    run->first = false;
    return true;
}

tg_run tg_run_at(const tg_timing *timings, uint32_t clip, const tg_moment *moment) {
    tg_run run = tg_first_run(timings, clip, moment);
    /* Clips may follow one another in a cycle. Brent's algorithm finds it, so that whole laps can be skipped. */
    uint32_t checkpoint = TG_NONE;
    throng_time checkpoint_start = 0;
    for (uint64_t links = 1; moment->position >= run.start && moment->position - run.start >= run.total; links++) {
        if (!tg_next_run(timings, &run)) {
            break;
        }
        if (run.clip == checkpoint) {
            throng_time lap = run.start - checkpoint_start;
            if (lap == 0) {
                break;
            }
            run.start += (moment->position - run.start) / lap * lap;
            checkpoint = TG_NONE;
        } else if ((links & (links - 1)) == 0) {
            checkpoint = run.clip;
            checkpoint_start = run.start;
        }
    }
    return run;
}

uint32_t tg_chain_length(const tg_timing *timings, uint32_t clip) {
    /* Brent's algorithm finds the length of any ring, and two cursors that far apart then meet where it starts. */
    uint32_t ring = 1;
    uint32_t steps = 1;
    for (uint32_t checkpoint = clip, at = timings[clip].next, stride = 1; at != checkpoint;
         at = timings[at].next, ring++, steps++) {
        if (at == TG_NONE) {
            return steps;
        }
        if (ring == stride) {
            checkpoint = at;
            stride *= 2;
            ring = 0;
        }
    }
    uint32_t ahead = clip;
    for (uint32_t i = 0; i < ring; i++) {
        ahead = timings[ahead].next;
    }
    for (; clip != ahead; clip = timings[clip].next, ahead = timings[ahead].next) {
        ring++;
    }
    return ring;
}

uint32_t tg_run_steps(const tg_run *run) {
    return bounces(run) ? 2 * run->timing->frame_count - 2 : run->timing->frame_count;
}

const tg_period *tg_run_period(const tg_run *run) {
    return bounces(run) ? &run->timing->bounce : &run->timing->length;
}

uint32_t tg_step_frame(const tg_run *run, uint32_t step) {
    uint32_t count = run->timing->frame_count;
    if (count == 0) {
        return 0;
    }
    uint32_t played = step < count ? step : 2 * count - 2 - step;
    return run->reverse ? count - 1 - played : played;
}

/* The holds of the first `count` frames, in the order that they are played. */
static throng_time holds_before(const tg_run *run, uint32_t count) {
    const tg_timing *timing = run->timing;
    uint32_t stored = run->reverse ? timing->frame_count - count : count;
    throng_time before = stored ? timing->ends[stored - 1] : 0;
    return run->reverse ? (throng_time)timing->length.flicks - before : before;
}

throng_time tg_step_start(const tg_run *run, uint32_t step) {
    uint32_t count = run->timing->frame_count;
    if (step <= count) {
        return holds_before(run, step);
    }
    return holds_before(run, count) + holds_before(run, count - 1) - holds_before(run, 2 * count - 1 - step);
}

tg_step tg_run_last_step(const tg_run *run) {
    uint32_t last = TG_OR(run->timing->frame_count, 1) - 1;
    if (bounces(run)) {
        return (tg_step){.cycle = run->repeat / 2, .index = run->repeat % 2 ? last : 0};
    }
    return (tg_step){.cycle = run->repeat - 1, .index = last};
}

tg_step tg_run_step(const tg_run *run, const tg_moment *moment) {
    const tg_timing *timing = run->timing;
    throng_time length = (throng_time)timing->length.flicks;
    throng_time position = moment->position - run->start;
    if (run->total != TG_ENDLESS && position >= run->total) {
        return tg_run_last_step(run);
    }
    if (length == 0) {
        return (tg_step){0};
    }
    if (run->mode == THRONG_MODE_MANUAL) {
        position = (throng_time)tg_scale_time((uint64_t)length, run->first ? (uint32_t)moment->fraction : 0);
        position = TG_MIN(position, length - 1);
    } else if (run->total != TG_ENDLESS && position < 0) {
        position = 0;
    }
    tg_step step = tg_divide(position, tg_run_period(run));
    bool returning = step.within >= length;
    throng_time played = returning ? 2 * length - outer_hold(timing, !run->reverse) - 1 - step.within : step.within;
    uint32_t frame = tg_frame_holding(timing, run->reverse ? length - 1 - played : played);
    step.index = run->reverse ? timing->frame_count - 1 - frame : frame;
    if (returning) {
        step.index = 2 * timing->frame_count - 2 - step.index;
    }
    return step;
}

uint32_t tg_run_frame(const tg_run *run, const tg_moment *moment) {
    return tg_step_frame(run, tg_run_step(run, moment).index);
}
