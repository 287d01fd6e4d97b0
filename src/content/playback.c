#include "content/playback.h"

#include "base/maths.h"

bool throng_switch_clip(throng_playback *playback, throng_clip clip, throng_time now) {
    if (playback->clip.id == clip.id) {
        return false;
    }
    throng_playback started = throng_play(clip, now);
    if (playback->clip.id) {
        started.speed = playback->speed;
        started.paused = playback->paused;
    }
    *playback = started;
    return true;
}

void throng_seek(throng_playback *playback, throng_time position, throng_time now) {
    playback->anchor = now;
    playback->position = tg_clamp_position(position);
    playback->fresh = true;
    tg_set_progress_aside(playback, 0);
}

void throng_restart(throng_playback *playback, throng_time now) {
    throng_seek(playback, 0, now);
}

static double progress_of(const tg_run *run, const tg_moment *moment) {
    throng_time position = moment->position - run->start;
    if (run->mode == THRONG_MODE_MANUAL) {
        return run->first ? (double)moment->fraction / THRONG_SPEED_ONE : 0;
    }
    if (run->total == TG_ENDLESS) {
        uint64_t period = tg_run_period(run)->flicks;
        return period ? (double)tg_run_step(run, moment).within / (double)period : 0;
    }
    return position >= run->total ? 1 : position < 0 ? 0 : (double)position / (double)run->total;
}

static int64_t cycles_completed(const tg_run *run, const tg_moment *moment) {
    const tg_period *period = tg_run_period(run);
    throng_time position = moment->position - run->start;
    if (period->flicks == 0 || run->mode == THRONG_MODE_MANUAL) {
        return 0;
    }
    return tg_divide(run->total == TG_ENDLESS ? position : TG_CLAMP(position, 0, run->total), period).cycle;
}

throng_playback_state tg_playback_state(const tg_timing *timings, uint32_t clip, const throng_playback *playback,
                                        throng_time now, uint32_t *shown) {
    tg_moment moment = tg_moment_of(playback, now);
    tg_run run = tg_run_at(timings, clip, &moment);
    throng_playback_state state = {.frame = tg_run_frame(&run, &moment), .loops = cycles_completed(&run, &moment)};
    state.progress = progress_of(&run, &moment);
    state.finished = run.total != TG_ENDLESS &&
                     (moment.position - run.start >= run.total || (moment.position < 0 && playback->speed < 0));
    *shown = run.clip;
    return state;
}

static uint16_t aside_of(int32_t fraction) {
    return fraction == THRONG_SPEED_ONE ? UINT16_MAX : (uint16_t)TG_MIN(fraction + 1, UINT16_MAX - 1);
}

void tg_reanchor(const tg_timing *timings, uint32_t clip, throng_playback *playback, throng_time now) {
    if (now <= playback->anchor) {
        return;
    }
    tg_moment moment = tg_moment_of(playback, now);
    tg_run run = timings ? tg_run_at(timings, clip, &moment) : (tg_run){.total = TG_ENDLESS, .mode = playback->mode};
    if (run.total != TG_ENDLESS) {
        /* Time spent past either end does not have to be played back. */
        moment.position = TG_CLAMP(moment.position, -1, run.start + run.total);
    }
    if (run.mode != THRONG_MODE_MANUAL || (timings && !run.first)) {
        playback->position = moment.position;
    } else if (tg_progress_aside(playback)) {
        playback->position = moment.fraction;
    }
    tg_set_progress_aside(playback, run.mode == THRONG_MODE_DEFAULT ? aside_of(moment.fraction) : 0);
    playback->anchor = now;
    playback->fresh = false;
}

/* A finished playback that turns round steps onto its outermost flick, so that the frame there gets its exact hold. */
static void step_inside(const tg_timing *timings, uint32_t clip, throng_playback *playback) {
    tg_moment moment = tg_moment_of(playback, playback->anchor);
    tg_run run = tg_run_at(timings, clip, &moment);
    if (run.total == TG_ENDLESS) {
        return;
    }
    if (playback->speed < 0 && moment.position - run.start >= run.total) {
        playback->position = run.start + run.total - 1;
    } else if (playback->speed > 0 && moment.position < 0) {
        playback->position = 0;
    }
}

void tg_playback_set_speed(const tg_timing *timings, uint32_t clip, throng_playback *playback, double speed,
                           throng_time now) {
    speed = isnan(speed) ? 0 : TG_CLAMP(speed, -THRONG_SPEED_MAX, THRONG_SPEED_MAX);
    int32_t fixed = (int32_t)lround(speed * THRONG_SPEED_ONE);
    bool changes = fixed != playback->speed;
    if (changes) {
        tg_reanchor(timings, clip, playback, now);
        playback->speed = fixed;
    }
    /* The last change may have been made before the clip's end was known. One that has just been sought is meant. */
    if (timings && (changes || !playback->fresh)) {
        step_inside(timings, clip, playback);
    }
}

void tg_playback_set_progress(const tg_timing *timings, uint32_t clip, throng_playback *playback, double progress,
                              throng_time now) {
    progress = isnan(progress) ? 0 : TG_CLAMP(progress, 0, 1);
    tg_moment moment = tg_moment_of(playback, now);
    tg_run run = tg_first_run(timings, clip, &moment);
    if (run.mode == THRONG_MODE_MANUAL) {
        /* Rounded up, so that a third of three frames is the second frame. */
        throng_seek(playback, (throng_time)ceil(progress * THRONG_SPEED_ONE), now);
        playback->fresh = false;
        return;
    }
    throng_time span = run.total == TG_ENDLESS ? (throng_time)tg_run_period(&run)->flicks : run.total;
    throng_time position = llround(progress * (double)span);
    /* The end of a cycle is the start of the next, and would show the first frame. */
    throng_seek(playback, run.total == TG_ENDLESS && position == span && span > 0 ? span - 1 : position, now);
    step_inside(timings, clip, playback);
}

uint32_t tg_playback_catch_up(const tg_timing *timings, uint32_t clip, throng_playback *playback, throng_time now) {
    tg_reanchor(timings, clip, playback, now);
    tg_moment moment = tg_moment_of(playback, now);
    tg_run run = tg_run_at(timings, clip, &moment);
    if (!run.first) {
        playback->position = run.mode == THRONG_MODE_MANUAL ? 0 : playback->position - run.start;
        playback->mode = THRONG_MODE_DEFAULT;
        playback->reverse = false;
        tg_set_progress_aside(playback, 0);
    }
    return run.clip;
}

bool tg_start_in_chain(const tg_timing *timings, uint32_t clip_count, uint32_t own, const throng_playback *playback,
                       uint32_t wanted, throng_time *start) {
    tg_moment moment = tg_moment_of(playback, playback->anchor);
    tg_run run = tg_first_run(timings, own, &moment);
    for (uint32_t links = 0; links < clip_count && tg_next_run(timings, &run); links++) {
        if (run.clip == wanted) {
            *start = run.start;
            return true;
        }
    }
    return false;
}

void tg_playback_rescale(const tg_timing *from, const tg_timing *to, throng_playback *playback) {
    tg_moment moment = tg_moment_of(playback, playback->anchor);
    tg_run old_run = tg_first_run(from, 0, &moment);
    tg_run new_run = tg_first_run(to, 0, &moment);
    if (old_run.mode == new_run.mode && tg_run_period(&old_run)->flicks == tg_run_period(&new_run)->flicks) {
        return;
    }
    if (moment.position < 0 && old_run.total != TG_ENDLESS && new_run.total != TG_ENDLESS) {
        return; /* it has finished backwards, and must not do so again */
    }
    bool fresh = playback->fresh;
    tg_playback_set_progress(to, 0, playback, progress_of(&old_run, &moment), playback->anchor);
    playback->fresh = fresh;
    throng_time period = (throng_time)tg_run_period(&new_run)->flicks;
    int64_t cycles = cycles_completed(&old_run, &moment);
    if (old_run.total == TG_ENDLESS && new_run.total == TG_ENDLESS && new_run.mode != THRONG_MODE_MANUAL &&
        period > 0 && TG_MAX(cycles, -cycles) < TG_POSITION_LIMIT / period) {
        playback->position += cycles * period;
    }
}
