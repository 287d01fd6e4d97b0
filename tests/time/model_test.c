/* Random clips against a model that writes out every frame that will be shown, one after another. */
#include "time/clips.h"

#include <math.h>
#include <string.h>

enum { HORIZON = 400, ROUNDS = 1500, MOST_SHOWINGS = 8192 };

/* One frame's turn on show. */
typedef struct showing {
    uint32_t clip, frame;
    throng_time start, hold;
    throng_time clip_start, clip_length, cycle_length; /* the clip's length is -1 where it is endless */
    bool loops_here, ends_clip;
} showing;

typedef struct model {
    clip_plan plans[MOST_CLIPS];
    throng_sheet sheet;
    throng_playback playback;
    showing showings[MOST_SHOWINGS];
    int count;
    bool finite; /* ends before the horizon, with nothing to follow */
    throng_time end;
} model;

static model m;

static void show(const clip_plan *plan, showing turn, uint32_t step) {
    require(m.count < MOST_SHOWINGS);
    turn.frame = plan->reverse ? plan->frame_count - 1 - step : step;
    turn.start = m.end;
    turn.hold = plan->holds[turn.frame];
    m.showings[m.count++] = turn;
    m.end += turn.hold;
}

static void write_out_clip(const clip_plan *plan, uint32_t clip) {
    uint32_t count = plan->frame_count;
    uint32_t passes = plan->mode == THRONG_MODE_ONCE ? 1 : plan->repeat;
    bool bounces = plan->mode == THRONG_MODE_PINGPONG && count > 1;
    showing turn = {.clip = clip, .clip_start = m.end};
    for (uint32_t f = 0; f < count; f++) {
        turn.cycle_length += plan->holds[f] * (bounces && f > 0 && f < count - 1 ? 2 : 1);
    }
    int first = m.count;
    for (uint32_t pass = 0; passes ? pass < passes : m.end <= HORIZON; pass++) {
        bool returning = bounces && pass % 2;
        for (uint32_t i = bounces && pass > 0; i < count; i++) {
            turn.loops_here = bounces ? returning && i == count - 1 && pass + 1 != passes : pass > 0 && i == 0;
            show(plan, turn, returning ? count - 1 - i : i);
        }
    }
    for (int i = first; i < m.count; i++) {
        m.showings[i].clip_length = passes ? m.end - turn.clip_start : -1;
    }
    m.showings[m.count - 1].ends_clip = passes > 0;
}

static clip_plan random_plan(uint64_t *seed) {
    static const char *const names[] = {"0", "1", "2", "3", NULL, NULL};
    clip_plan plan = {.frame_count = (uint32_t)random_between(seed, 1, MOST_FRAMES),
                      .mode = (throng_mode)random_between(seed, THRONG_MODE_LOOP, THRONG_MODE_PINGPONG)};
    plan.reverse = random_between(seed, 0, 1);
    plan.repeat = plan.mode == THRONG_MODE_ONCE ? 0 : (uint32_t)random_between(seed, 0, 4);
    plan.next = names[random_between(seed, 0, 5)];
    for (uint32_t f = 0; f < plan.frame_count; f++) {
        plan.holds[f] = random_between(seed, 0, 4) ? random_between(seed, 1, 9) : 0;
        plan.named[f] = (uint32_t)random_between(seed, 0, 2);
    }
    plan.holds[random_between(seed, 0, (int)plan.frame_count - 1)]++;
    return plan;
}

static void make_model(uint64_t *seed) {
    if (m.sheet.id) {
        throng_destroy_sheet(context, m.sheet);
    }
    for (int c = 0; c < MOST_CLIPS; c++) {
        m.plans[c] = random_plan(seed);
    }
    m.sheet = make_clips(m.plans, MOST_CLIPS);
    m.playback = throng_play(throng_find_clip_by_index(context, m.sheet, 0), random_between(seed, -50, 50));
    clip_plan plan = m.plans[0];
    if (random_between(seed, 0, 2) == 0) {
        clip_plan other = random_plan(seed);
        m.playback.mode = (uint8_t)(plan.mode = other.mode);
        m.playback.repeat = (uint16_t)(plan.repeat = other.repeat);
    }
    m.playback.reverse = random_between(seed, 0, 2) == 0;
    plan.reverse = plan.reverse != m.playback.reverse;
    m.count = 0;
    m.end = 0;
    write_out_clip(&plan, 0);
    while (m.end <= HORIZON && plan.next) {
        uint32_t next = (uint32_t)(plan.next[0] - '0');
        plan = m.plans[next];
        write_out_clip(&plan, next);
    }
    m.finite = m.end <= HORIZON;
}

static void check_state(const throng_playback *playback, throng_time now, throng_time position, int round) {
    const showing *shown = m.showings;
    while (shown < m.showings + m.count - 1 && position >= shown->start + shown->hold) {
        shown++;
    }
    throng_time into = (position < m.end ? position : m.end) - shown->clip_start;
    double progress = shown->clip_length < 0 ? (double)(into % shown->cycle_length) / (double)shown->cycle_length
                                             : (double)into / (double)shown->clip_length;
    throng_playback_state state = throng_get_playback_state(context, playback, now);
    require_that(state.clip.id == throng_find_clip_by_index(context, m.sheet, shown->clip).id &&
                     state.frame == shown->frame && state.finished == (position >= m.end) &&
                     state.loops == into / shown->cycle_length && fabs(state.progress - progress) < 1e-9,
                 "round %d at %d: frame %u, %d loops, progress %g; expected frame %u of clip %u, progress %g", round,
                 (int)position, state.frame, (int)state.loops, state.progress, shown->frame, shown->clip, progress);
}

TEST(the_state_is_the_models_at_every_flick) {
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        make_model(&seed);
        check_state(&m.playback, m.playback.anchor - 7, 0, round);
        for (throng_time position = 0; position <= HORIZON; position++) {
            check_state(&m.playback, m.playback.anchor + position, position, round);
        }
    }
}

TEST(changes_of_speed_pauses_and_seeks_move_it_as_the_model_says) {
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS; round++) {
        make_model(&seed);
        throng_playback playback = m.playback;
        throng_time now = playback.anchor;
        throng_time position = 0;
        int speed = 1;
        for (int change = 0; change < 30; change++) {
            int step = random_between(&seed, 0, 12);
            position += playback.paused ? 0 : step * speed;
            now += step;
            int choice = position < 0 || position >= (m.finite ? m.end : HORIZON) ? 0 : random_between(&seed, 0, 5);
            if (choice == 0) {
                position = random_between(&seed, 0, (int)(m.finite ? m.end - 1 : HORIZON));
                throng_seek(&playback, position, now);
            } else if (choice == 1) {
                throng_set_paused(context, &playback, !playback.paused, now);
            } else if (choice < 4) {
                speed = random_between(&seed, -3, 3);
                throng_set_speed(context, &playback, speed, now);
            }
            check_state(&playback, now, position, round);
        }
    }
}

/* Reads a playback's events in random steps, and holds each against what is expected. */
typedef struct listener {
    throng_playback playback;
    throng_events events;
    throng_time now, last;
    throng_time origin; /* the position at the anchor */
    double speed;
    int longest_step, round;
    uint64_t seed;
} listener;

static bool hear(listener *ear, throng_event *event) {
    while (!throng_next_event(context, &ear->events, event)) {
        if (ear->now == ear->last) {
            return false;
        }
        throng_time to = ear->now + random_between(&ear->seed, 0, ear->longest_step);
        to = to < ear->last ? to : ear->last;
        ear->events = throng_events_between(&ear->playback, ear->now, to);
        ear->now = to;
    }
    return true;
}

static listener listen_from(throng_time origin, double speed, int round) {
    listener ear = {.playback = m.playback, .origin = origin, .speed = speed, .round = round, .seed = (uint64_t)round};
    throng_seek(&ear.playback, origin, m.playback.anchor);
    throng_set_speed(context, &ear.playback, speed, m.playback.anchor);
    ear.now = m.playback.anchor - round % 2;
    ear.last = m.playback.anchor + (throng_time)(HORIZON / fabs(speed));
    ear.longest_step = (int[]){2, 11, 5000}[round % 3];
    return ear;
}

static void expect(listener *ear, throng_event_kind kind, const showing *at, throng_time position, const char *name) {
    throng_event event = {0};
    throng_time time = m.playback.anchor + (throng_time)fmax(ceil((double)(position - ear->origin) / ear->speed), 0);
    if (time > ear->last) {
        return;
    }
    bool heard = hear(ear, &event);
    require_that(heard && event.kind == kind &&
                     event.clip.id == throng_find_clip_by_index(context, m.sheet, at->clip).id &&
                     event.frame == at->frame && event.time == time &&
                     event.name.id == (name ? throng_intern(context, name).id : 0),
                 "round %d: expected kind %d, clip %u, frame %u at %d; heard %d: kind %d, frame %u at %d", ear->round,
                 kind, at->clip, at->frame, (int)time, heard, event.kind, event.frame, (int)event.time);
}

static void expect_frame(listener *ear, const showing *at, throng_time position) {
    expect(ear, THRONG_EVENT_FRAME, at, position, NULL);
    for (uint32_t i = 0; i < m.plans[at->clip].named[at->frame]; i++) {
        expect(ear, THRONG_EVENT_NAMED, at, position, i ? "b" : "a");
    }
}

static void expect_silence(listener *ear) {
    throng_event event = {0};
    require_that(!hear(ear, &event), "round %d: an extra event of kind %d, frame %u, at %d", ear->round, event.kind,
                 event.frame, (int)event.time);
}

static const double speeds[] = {1, 1, 0.25, 1.5, 4};

TEST(any_split_of_the_time_gives_every_event_once_in_order_and_on_time) {
    uint64_t seed = 3;
    for (int round = 0; round < ROUNDS; round++) {
        make_model(&seed);
        listener ear = listen_from(0, speeds[round % 5], round);
        for (const showing *at = m.showings; at < m.showings + m.count; at++) {
            if (at->loops_here) {
                expect(&ear, THRONG_EVENT_LOOP, at, at->start, NULL);
            }
            expect_frame(&ear, at, at->start);
            if (at->ends_clip) {
                expect(&ear, THRONG_EVENT_FINISH, at, at->start + at->hold, NULL);
            }
        }
        expect_silence(&ear);
    }
}

TEST(played_backwards_the_events_come_in_reverse) {
    uint64_t seed = 4;
    for (int round = 0; round < ROUNDS; round++) {
        make_model(&seed);
        int index = random_between(&seed, 0, m.count - 1);
        if (m.showings[0].clip_length < 0 || m.showings[index].hold == 0) {
            continue;
        }
        listener ear = listen_from(m.showings[index].start, -speeds[round % 5], round);
        expect_frame(&ear, &m.showings[index], ear.origin);
        for (; index > 0; index--) {
            const showing *left = &m.showings[index];
            if (left->loops_here) {
                expect(&ear, THRONG_EVENT_LOOP, left - 1, left->start - 1, NULL);
            }
            expect_frame(&ear, left - 1, left->start - 1);
        }
        expect(&ear, THRONG_EVENT_FINISH, m.showings, -1, NULL);
        expect_silence(&ear);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_state_is_the_models_at_every_flick),
        cmocka_unit_test(changes_of_speed_pauses_and_seeks_move_it_as_the_model_says),
        cmocka_unit_test(any_split_of_the_time_gives_every_event_once_in_order_and_on_time),
        cmocka_unit_test(played_backwards_the_events_come_in_reverse),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
