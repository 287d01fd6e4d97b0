/* Walks a playback from one time to another, a step at a time, so that a long step needs no memory. */
#include "content/playback.h"

#include <string.h>

typedef enum phase {
    PHASE_START,
    PHASE_MOVE,  /* go to the next step */
    PHASE_FRAME, /* report the step's frame */
    PHASE_NAMED, /* report its named events */
    PHASE_LEAVE, /* the run has finished: go to its neighbour */
    PHASE_DONE
} phase;

/* Lives in throng_events.cursor. It holds no pointer, so a reload between two calls is harmless. */
typedef struct event_cursor {
    throng_time target, run_start;
    int64_t cycle;
    uint32_t step, clip, ordinal, idle_runs;
    uint8_t phase;
    bool first_run, backwards;
    bool moved; /* from the step that it started on */
} event_cursor;

_Static_assert(sizeof(event_cursor) <= sizeof((throng_events *)0)->cursor, "the cursor must fit the public struct");

typedef struct event_walk {
    const tg_timing *timings;
    uint32_t clip_count, first_clip;
    tg_moment moment; /* at the target */
    tg_run run;
    event_cursor at;
} event_walk;

throng_events throng_events_between(const throng_playback *playback, throng_time from, throng_time to) {
    return (throng_events){.playback = *playback, .from = from, .to = to};
}

static tg_moment moment_at(const event_walk *walk, throng_time position) {
    tg_moment moment = walk->moment;
    moment.position = position;
    return moment;
}

static void enter_run(event_walk *walk, tg_run run, tg_step step, bool entering) {
    walk->run = run;
    walk->at.clip = run.clip;
    walk->at.run_start = run.start;
    walk->at.first_run = run.first;
    walk->at.cycle = step.cycle;
    walk->at.step = step.index;
    walk->at.phase = entering && run.timing->frame_count ? PHASE_FRAME : PHASE_MOVE;
}

static void start(event_walk *walk, const throng_events *events) {
    const throng_playback *playback = &events->playback;
    throng_time from = tg_moment_of(playback, events->from).position;
    bool fresh = playback->fresh && events->from <= playback->anchor && events->to > playback->anchor;
    walk->at.target = walk->moment.position;
    walk->at.backwards = playback->speed < 0;
    walk->at.phase = PHASE_DONE;
    if (events->to <= events->from || (from == walk->at.target && !fresh)) {
        return;
    }
    tg_moment moment = moment_at(walk, from);
    if (fresh && from == 0 && !walk->at.backwards) {
        enter_run(walk, tg_first_run(walk->timings, walk->first_clip, &moment), (tg_step){0}, true);
        return;
    }
    tg_run run = tg_run_at(walk->timings, walk->first_clip, &moment);
    bool past_the_end = walk->at.backwards ? from < 0 : from - run.start >= run.total;
    if (run.total == TG_ENDLESS || !past_the_end) {
        enter_run(walk, run, tg_run_step(&run, &moment), fresh);
    }
}

static bool run_is_over(const event_walk *walk) {
    throng_time position = walk->at.target - walk->run.start;
    if (walk->at.backwards) {
        return position < 0 && (walk->run.total != TG_ENDLESS || !walk->run.first);
    }
    return walk->run.total != TG_ENDLESS && position >= walk->run.total;
}

static bool has_step_left(const event_walk *walk) {
    const event_cursor *at = &walk->at;
    tg_step goal = tg_run_step(&walk->run, &walk->moment);
    if (at->backwards) {
        if (run_is_over(walk)) {
            goal = (tg_step){0};
        }
        return at->cycle > goal.cycle || (at->cycle == goal.cycle && at->step > goal.index);
    }
    return at->cycle < goal.cycle || (at->cycle == goal.cycle && at->step < goal.index);
}

/* Returns whether a new cycle began. */
static bool take_step(event_walk *walk) {
    event_cursor *at = &walk->at;
    uint32_t steps = tg_run_steps(&walk->run);
    bool wraps = at->step == (at->backwards ? 0 : steps - 1);
    if (at->backwards) {
        at->step = wraps ? steps - 1 : at->step - 1;
        at->cycle -= wraps;
    } else {
        at->step = wraps ? 0 : at->step + 1;
        at->cycle += wraps;
    }
    /* A ping-pong that ends back on its first frame has finished, not looped. */
    bool closing = walk->run.total != TG_ENDLESS && steps > 1 && tg_run_last_step(&walk->run).index == 0 &&
                   at->cycle + at->backwards == tg_run_last_step(&walk->run).cycle;
    return wraps && !closing;
}

static void leave_run(event_walk *walk) {
    tg_run run = walk->run;
    /* A ring of clips with no length would otherwise go round for ever. */
    walk->at.idle_runs = run.total == 0 ? walk->at.idle_runs + 1 : 0;
    walk->at.phase = PHASE_DONE;
    if (walk->at.backwards && run.start > 0) {
        tg_moment before = moment_at(walk, run.start - 1);
        run = tg_run_at(walk->timings, walk->first_clip, &before);
        enter_run(walk, run, tg_run_last_step(&run), true);
    } else if (!walk->at.backwards && walk->at.idle_runs < walk->clip_count && tg_next_run(walk->timings, &run)) {
        enter_run(walk, run, (tg_step){0}, true);
    }
}

/* Returns whether the move is itself an event. */
static bool move(event_walk *walk, throng_event_kind *kind) {
    walk->at.moved = true;
    if (walk->run.timing->frame_count && has_step_left(walk)) {
        walk->at.phase = PHASE_FRAME;
        *kind = THRONG_EVENT_LOOP;
        return take_step(walk);
    }
    bool over = run_is_over(walk);
    walk->at.phase = over ? PHASE_LEAVE : PHASE_DONE;
    *kind = THRONG_EVENT_FINISH;
    return over && (!walk->at.backwards || walk->run.start == 0);
}

/* Played backwards, a step is entered at its last flick. */
static throng_time position_of_event(const event_walk *walk, throng_event_kind kind) {
    const tg_run *run = &walk->run;
    const event_cursor *at = &walk->at;
    if (kind == THRONG_EVENT_FINISH) {
        return at->backwards ? -1 : run->start + run->total;
    }
    throng_time cycle_start = run->start + at->cycle * (throng_time)tg_run_period(run)->flicks;
    return cycle_start + tg_step_start(run, at->step + at->backwards) - at->backwards;
}

static bool advance(event_walk *walk, tg_event_counter *counter, const void *user, tg_event *event) {
    event_cursor *at = &walk->at;
    while (at->phase != PHASE_DONE && walk->run.mode != THRONG_MODE_MANUAL) {
        bool found = false;
        if (at->phase == PHASE_MOVE) {
            found = move(walk, &event->kind);
        } else if (at->phase == PHASE_FRAME) {
            at->phase = PHASE_NAMED;
            at->ordinal = 0;
            event->kind = THRONG_EVENT_FRAME;
            found = true;
        } else if (at->phase == PHASE_NAMED) {
            found = counter && at->ordinal < counter(user, at->clip, tg_step_frame(&walk->run, at->step));
            at->phase = found ? PHASE_NAMED : PHASE_MOVE;
            event->kind = THRONG_EVENT_NAMED;
            event->ordinal = at->ordinal++;
        } else {
            leave_run(walk);
        }
        if (found) {
            event->clip = at->clip;
            event->frame = tg_step_frame(&walk->run, at->step);
            return true;
        }
    }
    at->phase = PHASE_DONE;
    return false;
}

/* Rebuilds the run that the cursor stands in. False where the clips have changed under it. */
static bool resume(event_walk *walk) {
    const event_cursor *at = &walk->at;
    if (at->phase == PHASE_DONE || at->clip >= walk->clip_count) {
        return false;
    }
    tg_moment own_mode = {0};
    walk->run = tg_first_run(walk->timings, at->clip, at->first_run ? &walk->moment : &own_mode);
    walk->run.start = at->run_start;
    walk->run.first = at->first_run;
    return at->step < tg_run_steps(&walk->run) || (at->step == 0 && at->phase == PHASE_LEAVE);
}

bool tg_next_event(const tg_timing *timings, uint32_t clip_count, uint32_t clip, throng_events *events,
                   tg_event_counter *counter, const void *user, tg_event *event) {
    event_walk walk = {.timings = timings,
                       .clip_count = clip_count,
                       .first_clip = clip,
                       .moment = tg_moment_of(&events->playback, events->to)};
    memcpy(&walk.at, events->cursor, sizeof walk.at);
    if (walk.at.phase == PHASE_START) {
        start(&walk, events);
    } else if (!resume(&walk)) {
        return false;
    }
    bool found = advance(&walk, counter, user, event);
    if (found) {
        event->time = walk.at.moved ? tg_time_of_arrival(&events->playback, position_of_event(&walk, event->kind))
                                    : events->playback.anchor;
    }
    memcpy(events->cursor, &walk.at, sizeof walk.at);
    return found;
}
