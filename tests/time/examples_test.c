/* Playback, on cases worked out by hand. */
#include "time/clips.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define DAY (86400 * THRONG_SECOND)

static throng_playback_state state_at(const throng_playback *playback, throng_time now) {
    return throng_get_playback_state(context, playback, now);
}

/* A digit for the frame at each flick. */
static test_path frames_from(const throng_playback *playback, throng_time from, size_t count) {
    test_path digits = {{0}};
    for (size_t i = 0; i < count; i++) {
        digits.text[i] = (char)('0' + state_at(playback, from + (throng_time)i).frame);
    }
    return digits;
}

#define assert_frames(playback, from, wanted) \
    assert_string_equal(frames_from(playback, from, strlen(wanted)).text, wanted)

/* A digit for a frame, the letter of a named event, L for a loop and F for a finish. */
static test_path events_in(const throng_playback *playback, throng_time from, throng_time to) {
    test_path letters = {{0}};
    throng_events events = throng_events_between(playback, from, to);
    throng_event event;
    for (size_t i = 0; throng_next_event(context, &events, &event); i++) {
        require(i + 1 < sizeof letters.text);
        letters.text[i] = (char)(event.kind == THRONG_EVENT_FRAME   ? '0' + (int)event.frame
                                 : event.kind == THRONG_EVENT_NAMED ? throng_name_text(context, event.name)[0]
                                 : event.kind == THRONG_EVENT_LOOP  ? 'L'
                                                                    : 'F');
    }
    return letters;
}

#define assert_events(playback, from, to, wanted) assert_string_equal(events_in(playback, from, to).text, wanted)

static throng_playback play_three(throng_time hold, throng_mode mode) {
    return play_clips(&(clip_plan){.frame_count = 3, .holds = {hold, hold, hold}, .mode = mode}, 1);
}

TEST(thirty_frames_a_second_are_1800_a_minute_at_any_refresh_rate) {
    static const int rates[] = {20, 50, 75, 144};
    throng_playback playback = play_three(THRONG_SECOND / 30, THRONG_MODE_LOOP);
    for (size_t r = 0; r < COUNT(rates); r++) {
        throng_time step = throng_seconds(1.0 / rates[r]);
        int frames = 0;
        for (int tick = 0; tick < 60 * rates[r]; tick++) {
            /* The minute's last flick belongs to the next. */
            throng_events events = throng_events_between(&playback, tick * step - 1, (tick + 1) * step - 1);
            for (throng_event event; throng_next_event(context, &events, &event);) {
                require(event.kind != THRONG_EVENT_FRAME || event.time == frames++ * (THRONG_SECOND / 30));
            }
        }
        assert_int_equal(frames, 1800);
    }
}

TEST(boundaries_are_exact_after_thirty_days) {
    throng_time hold = THRONG_SECOND / 24;
    throng_playback loop = play_three(hold, THRONG_MODE_LOOP);
    throng_playback bounce = play_three(hold, THRONG_MODE_PINGPONG);
    throng_playback slow = loop;
    throng_set_speed(context, &slow, 0.5, 0);
    assert_frames(&loop, 30 * DAY - 2, "2200");
    assert_frames(&loop, 30 * DAY + hold - 2, "0011");
    assert_frames(&bounce, 30 * DAY + 3 * hold - 2, "2211");
    assert_frames(&slow, 30 * DAY + 2 * hold - 2, "0011");
    assert_int_equal(state_at(&loop, 30 * DAY).loops, 30 * 86400 * 8);
    assert_events(&loop, 30 * DAY - 1, 30 * DAY, "L0");
    assert_events(&loop, 30 * DAY, 30 * DAY + hold - 1, "");
}

TEST(a_ring_of_clips_is_exact_after_thirty_days) {
    const clip_plan plans[] = {{.frame_count = 1, .holds = {6}, .mode = THRONG_MODE_ONCE, .next = "1"},
                               {.frame_count = 2, .holds = {1, 2}, .repeat = 2, .next = "2"},
                               {.frame_count = 3, .holds = {1, 1, 2}, .mode = THRONG_MODE_ONCE, .next = "1"}};
    throng_playback playback = play_clips(plans, 3);
    assert_frames(&playback, 30 * DAY + 6, "01101101220");
    assert_events(&playback, 30 * DAY + 5, 30 * DAY + 15, "F01L01F012");
}

TEST(a_long_step_reports_every_loop_and_no_step_reports_none) {
    throng_playback playback = play_clips(&(clip_plan){.frame_count = 2, .holds = {3, 4}, .named = {1, 2}}, 1);
    assert_events(&playback, 0, 21, "0a1abL0a1abL0a1abL0a");
    assert_events(&playback, 0, 0, "");
    assert_events(&playback, 7, 7, "");
    assert_events(&playback, 21, 3, "");
    assert_events(&playback, -9, 0, "");
    throng_set_speed(context, &playback, -1, 1);
    assert_events(&playback, 1, 10, "L1ab0aL1ab");
}

TEST(aseprites_directions_and_repeats) {
    static const struct {
        throng_mode mode;
        bool reverse;
        uint32_t repeat;
        const char *frames, *events;
    } cases[] = {{THRONG_MODE_LOOP, false, 0, "0120120120", "012L012L012L0"},
                 {THRONG_MODE_LOOP, true, 2, "2102100000", "210L210F"},
                 {THRONG_MODE_PINGPONG, false, 0, "0121012101", "0121L0121L01"},
                 {THRONG_MODE_PINGPONG, true, 0, "2101210121", "2101L2101L21"},
                 {THRONG_MODE_PINGPONG, false, 1, "0122222222", "012F"},
                 {THRONG_MODE_PINGPONG, false, 2, "0121000000", "01210F"},
                 {THRONG_MODE_PINGPONG, true, 3, "2101210000", "2101L210F"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        clip_plan plan = {3, {1, 1, 1}, cases[i].mode, cases[i].reverse, .repeat = cases[i].repeat};
        throng_playback playback = play_clips(&plan, 1);
        assert_frames(&playback, 0, cases[i].frames);
        assert_events(&playback, 0, 9, cases[i].events);
    }
}

TEST(once_backwards_shows_every_hold_and_finishes_once) {
    throng_playback playback =
        play_clips(&(clip_plan){.frame_count = 3, .holds = {1, 2, 3}, .mode = THRONG_MODE_ONCE}, 1);
    throng_playback reversed = playback;
    reversed.reverse = true;
    assert_frames(&reversed, 0, "22211000");
    assert_events(&reversed, 0, 99, "210F");

    throng_set_speed(context, &playback, -1, 1000);
    assert_frames(&playback, 1000, "22211000");
    assert_events(&playback, 1000, 1005, "10");
    assert_events(&playback, 1005, 1006, "F");
    assert_events(&playback, 1006, 1999, "");
    require(!state_at(&playback, 1005).finished && state_at(&playback, 1006).finished);

    throng_set_speed(context, &playback, 1, 2000);
    assert_frames(&playback, 2000, "01122222");
    assert_events(&playback, 2000, 2099, "12F");
}

TEST(a_finished_clip_does_not_finish_again) {
    throng_playback playback = play_three(2, THRONG_MODE_ONCE);
    throng_set_speed(context, &playback, 2, 50);
    assert_events(&playback, 50, 60, "");
    throng_set_paused(context, &playback, true, 60);
    throng_set_paused(context, &playback, false, 70);
    assert_events(&playback, 70, 80, "");
    require(state_at(&playback, 80).finished && state_at(&playback, 80).loops == 1);
}

TEST(degenerate_clips_and_speeds_stay_inside_the_clip) {
    const double wild[] = {(double)NAN, HUGE_VAL, -HUGE_VAL, 1e300, -1e-300, 1};
    static const throng_time times[] = {INT64_MIN, -1, 0, 1, 30 * DAY, INT64_MAX};
    for (uint32_t i = 0; i < COUNT(wild) * 3 * 2 * 4 * 2; i++) {
        throng_time hold = i / 3 % 2;
        clip_plan plan = {i % 3, {hold, hold}, (throng_mode)(i / 6 % 4 + 1), .next = i / 24 % 2 ? "0" : NULL};
        throng_playback playback = play_clips(&plan, 1);
        throng_set_speed(context, &playback, wild[i / 48], 0);
        require(playback.speed >= -THRONG_SPEED_MAX * THRONG_SPEED_ONE &&
                playback.speed <= THRONG_SPEED_MAX * THRONG_SPEED_ONE);
        for (size_t t = 0; t < COUNT(times) * COUNT(times); t++) {
            throng_time now = times[t % COUNT(times)];
            throng_seek(&playback, times[t / COUNT(times)], times[(t + i) % COUNT(times)]);
            throng_playback_state state = state_at(&playback, now);
            require(state.frame < (plan.frame_count ? plan.frame_count : 1) && state.progress >= 0 &&
                    state.progress <= 1);
            throng_events events = throng_events_between(&playback, INT64_MIN, now);
            throng_event event;
            int heard = 0;
            for (; heard < 50 && throng_next_event(context, &events, &event); heard++) {
                require_that(event.frame <= 1 && event.time >= playback.anchor && event.time <= now, "case %u, %zu", i,
                             t);
            }
            require_that(heard < 50 || (hold && plan.frame_count), "case %u has no length and no end of events", i);
        }
    }
}

TEST(a_clip_of_no_length_fires_its_events_and_hands_over) {
    const clip_plan plans[] = {{.frame_count = 2, .mode = THRONG_MODE_ONCE, .next = "1", .named = {1, 0}},
                               {.mode = THRONG_MODE_ONCE, .next = "2"},
                               {.frame_count = 2, .holds = {2, 1}}};
    throng_playback playback = play_clips(plans, 3);
    assert_frames(&playback, 0, "001001");
    assert_events(&playback, 0, 2, "0a1FF01");
}

TEST(switching_restarts_only_for_another_clip) {
    const clip_plan plans[] = {{.frame_count = 3, .holds = {2, 2, 2}}, {.frame_count = 2, .holds = {4, 4}}};
    throng_sheet sheet = make_clips(plans, 2);
    throng_playback playback = {0};
    require(throng_switch_clip(&playback, throng_find_clip_by_index(context, sheet, 0), 10));
    require(!throng_switch_clip(&playback, throng_find_clip(context, sheet, "0"), 13));
    assert_frames(&playback, 13, "12200");
    throng_restart(&playback, 15);
    assert_frames(&playback, 15, "00112");
    assert_events(&playback, 15, 17, "01");
    playback.reverse = true;
    throng_set_speed(context, &playback, 2, 16);
    require(throng_switch_clip(&playback, throng_find_clip_by_index(context, sheet, 1), 21));
    assert_frames(&playback, 21, "00110");
}

TEST(a_manual_clip_follows_its_progress_and_not_the_clock) {
    static const double progress[] = {-3, 0, 0.33, 1.0 / 3, 0.66, 2.0 / 3, 1, 7, (double)NAN};
    throng_playback playback = play_three(THRONG_SECOND, THRONG_MODE_MANUAL);
    throng_playback overridden = play_three(THRONG_SECOND, THRONG_MODE_LOOP);
    overridden.mode = THRONG_MODE_MANUAL;
    overridden.reverse = true;
    for (size_t i = 0; i < COUNT(progress); i++) {
        int frame = "000112220"[i] - '0';
        assert_int_equal(throng_set_progress(context, &playback, progress[i], 0), THRONG_OK);
        assert_int_equal(throng_set_progress(context, &overridden, progress[i], 0), THRONG_OK);
        throng_set_speed(context, &playback, (double)i + 2, DAY);
        assert_int_equal(state_at(&playback, 2 * DAY).frame, frame);
        assert_int_equal(state_at(&overridden, 2 * DAY).frame, 2 - frame);
        assert_near(state_at(&playback, 2 * DAY).progress, fmin(fmax(progress[i], 0), 1), 1e-4);
        assert_events(&playback, 0, 2 * DAY, "");
    }
}

TEST(progress_can_be_set_on_a_running_clip) {
    throng_playback loop = play_three(100, THRONG_MODE_LOOP);
    throng_playback once = play_three(100, THRONG_MODE_ONCE);
    throng_set_progress(context, &loop, 0.66, 7);
    assert_frames(&loop, 7, "1122");
    throng_set_progress(context, &loop, 1, 9);
    assert_frames(&loop, 9, "200");
    throng_set_progress(context, &once, 1, 9);
    require(state_at(&once, 9).finished && state_at(&once, 9).frame == 2);
}

TEST(swapping_sheets_keeps_the_phase) {
    clip_plan longer[] = {{.frame_count = 4, .holds = {20, 20, 20, 20}}, {.frame_count = 2, .holds = {30, 30}}};
    throng_playback playback = play_clips(&(clip_plan){.frame_count = 2, .holds = {4, 4}}, 1);
    throng_sheet other = make_clips(longer, 2);
    assert_int_equal(throng_swap_sheet(context, &playback, other, 22), THRONG_OK);
    assert_int_equal(playback.clip.id, throng_find_clip_by_index(context, other, 0).id);
    assert_near(state_at(&playback, 22).progress, 0.75, 0);
    assert_int_equal(state_at(&playback, 22).loops, 2);
    assert_events(&playback, 22, 42, "L0");

    const clip_plan chain[] = {{.frame_count = 1, .holds = {5}, .mode = THRONG_MODE_ONCE, .next = "1"},
                               {.frame_count = 1, .holds = {6}}};
    playback = play_clips(chain, 2);
    assert_int_equal(throng_swap_sheet(context, &playback, other, 8), THRONG_OK);
    assert_int_equal(state_at(&playback, 8).clip.id, throng_find_clip_by_index(context, other, 1).id);
    assert_near(state_at(&playback, 8).progress, 0.5, 0);
}

TEST(swapping_sheets_leaves_a_finished_clip_finished) {
    throng_sheet other = make_clips(&(clip_plan){.frame_count = 2, .holds = {9, 9}, .mode = THRONG_MODE_ONCE}, 1);
    for (int speed = -1; speed <= 1; speed += 2) {
        throng_playback playback = play_three(2, THRONG_MODE_ONCE);
        throng_set_speed(context, &playback, speed, 3);
        throng_swap_sheet(context, &playback, other, 50);
        require(state_at(&playback, 50).finished);
        assert_events(&playback, 50, 99, "");
    }
}

TEST(a_stale_clip_is_reported_once_and_has_no_state_or_events) {
    throng_sheet sheet = make_clips(&(clip_plan){.frame_count = 2, .holds = {1, 1}}, 1);
    throng_playback playback = throng_play(throng_find_clip_by_index(context, sheet, 0), 0);
    throng_destroy_sheet(context, sheet);
    logged = (test_log){0};
    assert_frames(&playback, 0, "0000");
    assert_int_equal(logged.errors, 1);
    assert_contains(logged.text, "stale");
    assert_events(&playback, 0, 9, "");
    assert_int_equal(throng_set_progress(context, &playback, 0.5, 0), THRONG_ERROR_HANDLE);
}

/* Short equal holds are divided by a multiplication, which stops being exact at about 2,479,700,525. */
TEST(equal_holds_change_frame_on_the_very_flick) {
    static const throng_time holds[] = {1, 2, 3, 70560000, 2479700524, 2479700525, INT64_C(1000000000007)};
    for (size_t i = 0; i < COUNT(holds); i++) {
        throng_playback playback = play_three(holds[i], THRONG_MODE_LOOP);
        for (throng_time turn = 1; turn <= 4; turn++) {
            assert_int_equal(state_at(&playback, turn * holds[i] - 1).frame, (turn - 1) % 3);
            assert_int_equal(state_at(&playback, turn * holds[i]).frame, turn % 3);
        }
    }
}

TEST(seconds_become_whole_flicks) {
    assert_int_equal(throng_seconds(0.1), 100 * THRONG_MILLISECOND);
    assert_int_equal(throng_seconds(-1.0 / 144) * -144, THRONG_SECOND);
    assert_int_equal(throng_seconds((double)NAN), 0);
    assert_near(throng_to_seconds(throng_seconds(HUGE_VAL)) / (365 * 86400), 200, 10);
}

TEST(swapping_sheets_after_a_clip_has_led_on_does_not_play_it_again) {
    const clip_plan quick[] = {{.frame_count = 1, .holds = {5}, .mode = THRONG_MODE_ONCE, .next = "1"},
                               {.frame_count = 2, .holds = {3, 3}}};
    const clip_plan slow[] = {{.frame_count = 1, .holds = {50}, .mode = THRONG_MODE_ONCE, .next = "1"},
                              {.frame_count = 2, .holds = {30, 30}}};
    throng_playback playback = play_clips(quick, 2);
    throng_sheet other = make_clips(slow, 2);
    assert_int_equal(throng_swap_sheet(context, &playback, other, 8), THRONG_OK);
    require(!throng_switch_clip(&playback, throng_find_clip_by_index(context, other, 0), 8));
    assert_int_equal(state_at(&playback, 8).clip.id, throng_find_clip_by_index(context, other, 1).id);
    assert_near(state_at(&playback, 8).progress, 0.5, 0);
    assert_events(&playback, 8, 38, "L0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thirty_frames_a_second_are_1800_a_minute_at_any_refresh_rate),
        cmocka_unit_test(boundaries_are_exact_after_thirty_days),
        cmocka_unit_test(a_ring_of_clips_is_exact_after_thirty_days),
        cmocka_unit_test(a_long_step_reports_every_loop_and_no_step_reports_none),
        cmocka_unit_test(aseprites_directions_and_repeats),
        cmocka_unit_test(once_backwards_shows_every_hold_and_finishes_once),
        cmocka_unit_test(a_finished_clip_does_not_finish_again),
        cmocka_unit_test(degenerate_clips_and_speeds_stay_inside_the_clip),
        cmocka_unit_test(a_clip_of_no_length_fires_its_events_and_hands_over),
        cmocka_unit_test(switching_restarts_only_for_another_clip),
        cmocka_unit_test(a_manual_clip_follows_its_progress_and_not_the_clock),
        cmocka_unit_test(progress_can_be_set_on_a_running_clip),
        cmocka_unit_test(swapping_sheets_keeps_the_phase),
        cmocka_unit_test(swapping_sheets_leaves_a_finished_clip_finished),
        cmocka_unit_test(a_stale_clip_is_reported_once_and_has_no_state_or_events),
        cmocka_unit_test(equal_holds_change_frame_on_the_very_flick),
        cmocka_unit_test(seconds_become_whole_flicks),
        cmocka_unit_test(swapping_sheets_after_a_clip_has_led_on_does_not_play_it_again),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
