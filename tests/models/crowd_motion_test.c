/* Play modes, fades, mixes, markers and root motion, on the figure. */
#include "models/subject.h"

#define TENTH (THRONG_SECOND / 10)

static test_path figure;

static void check_arm(subject *s, throng_time now, float degrees) {
    float angle = degrees * (float)M_PI / 180;
    throng_transform hand;
    assert_point(subject_tip(s, now), cosf(angle), 1 + sinf(angle), 0, FIGURE_ERROR);
    require(throng_get_individual_marker(s->context, s->model, &s->one, now, throng_intern(s->context, "hand"),
                                         &hand) == THRONG_OK);
    assert_point(hand.position, cosf(angle), 1 + sinf(angle), 0, FIGURE_ERROR);
    assert_near(fabsf(tg_quat_dot(hand.rotation, throng_turn((throng_vec3){0, 0, 1}, angle))), 1, 1e-3);
}

TEST(the_shader_and_the_markers_follow_every_play_mode) {
    static const struct {
        throng_mode mode;
        uint16_t repeat;
        bool reverse;
        double speed;
        float degrees[4]; /* at 0.2, 1.2, 2.5 and 99.9 s */
    } cases[] = {
        {THRONG_MODE_LOOP, 0, false, 1, {18, 18, 45, 81}},   {THRONG_MODE_LOOP, 0, true, 1, {72, 72, 45, 9}},
        {THRONG_MODE_LOOP, 0, false, -1, {72, 72, 45, 9}},   {THRONG_MODE_LOOP, 2, false, 1, {18, 18, 90, 90}},
        {THRONG_MODE_ONCE, 0, false, 0.5, {9, 54, 90, 90}},  {THRONG_MODE_ONCE, 0, true, 1, {72, 0, 0, 0}},
        {THRONG_MODE_ONCE, 0, false, -1, {0, 0, 0, 0}},      {THRONG_MODE_PINGPONG, 0, false, 1, {18, 72, 45, 9}},
        {THRONG_MODE_PINGPONG, 2, false, 1, {18, 72, 0, 0}}, {THRONG_MODE_PINGPONG, 3, true, 1, {72, 18, 45, 0}},
        {THRONG_MODE_MANUAL, 0, false, 1, {27, 27, 27, 27}},
    };
    static const throng_time tenths[] = {2, 12, 25, 999};
    EACH_ENCODING(bake) {
        subject *s = subject_open(figure.text, &bake);
        for (size_t i = 0; i < COUNT(cases); i++) {
            throng_playback *playback = subject_play(s, "swing", cases[i].mode);
            playback->repeat = cases[i].repeat;
            playback->reverse = cases[i].reverse;
            playback->speed = (int32_t)(cases[i].speed * THRONG_SPEED_ONE);
            if (cases[i].mode == THRONG_MODE_MANUAL) {
                throng_set_progress(s->context, playback, 0.3, 0);
            }
            for (size_t t = 0; t < COUNT(tenths); t++) {
                check_arm(s, tenths[t] * TENTH, cases[i].degrees[t]);
            }
        }
        throng_set_paused(s->context, subject_play(s, "swing", THRONG_MODE_LOOP), true, 4 * TENTH);
        check_arm(s, 77 * TENTH, 36);
        subject_close(s);
    }
}

TEST(a_model_clip_has_the_events_of_any_other) {
    subject *s = subject_open(figure.text, NULL);
    throng_events events = throng_events_between(subject_play(s, "swing", THRONG_MODE_LOOP), 0, 35 * TENTH);
    int loops = 0;
    for (throng_event event; throng_next_event(s->context, &events, &event);) {
        loops += event.kind == THRONG_EVENT_LOOP;
    }
    assert_int_equal(loops, 3);
    require(throng_get_playback_state(s->context, subject_play(s, "swing", THRONG_MODE_ONCE), 10 * TENTH).finished);
    subject_close(s);
}

TEST(c4_half_way_through_a_fade_the_pose_lies_between) {
    EACH_ENCODING(bake) {
        subject *s = subject_open(figure.text, &bake);
        subject_play(s, "level", THRONG_MODE_LOOP);
        throng_fade_to(&s->one.motion, subject_clip(s, "up", 10 * TENTH), 4 * TENTH, 10 * TENTH);
        float half = bake.encoding == THRONG_ENCODING_BONE ? sqrtf(0.5F) : 0.5F;
        check_arm(s, 0, 0);
        check_arm(s, 10 * TENTH, 0);
        assert_point(subject_tip(s, 12 * TENTH), half, 1 + half, 0, 1e-3F);
        check_arm(s, 14 * TENTH, 90);
        check_arm(s, 25920000 * TENTH, 90);
        subject_close(s);
    }
}

/* Blending the two matrices would leave 9% of the arm half way. The bounds must hold its arc, which leaves both
 * clips' boxes. */
TEST(c4_rigid_parts_keep_their_size_through_a_fade_and_stay_in_bounds) {
    subject *s = subject_open(figure.text, &(throng_bake_desc){.encoding = THRONG_ENCODING_BONE});
    subject_play(s, "level", THRONG_MODE_LOOP);
    throng_fade_to(&s->one.motion, subject_clip(s, "back", 0), THRONG_SECOND, 0);
    throng_box bounds;
    throng_get_individual_bounds(s->context, s->model, &s->one, &bounds);
    for (throng_time step = 0; step <= 20; step++) {
        throng_vec3 tip = subject_tip(s, step * THRONG_SECOND / 20);
        assert_near(tg_length(tg_subtract(tip, (throng_vec3){0, 1, 0})), 1, 0.001);
        throng_transform hand;
        throng_get_individual_marker(s->context, s->model, &s->one, step * THRONG_SECOND / 20,
                                     throng_intern(s->context, "hand"), &hand);
        assert_point(hand.position, tip.x, tip.y, tip.z, 1e-3F);
        throng_box both = tg_volume_union(bounds, box_of(subject_pose(s, step * THRONG_SECOND / 20)));
        assert_memory_equal(&both, &bounds, sizeof bounds);
    }
    subject_close(s);
}

TEST(c4_a_fade_that_interrupts_a_fade_does_not_pop) {
    EACH_ENCODING(bake) {
        subject *s = subject_open(figure.text, &bake);
        subject_play(s, "level", THRONG_MODE_LOOP);
        throng_fade_to(&s->one.motion, subject_clip(s, "back", 0), THRONG_SECOND, 0);
        throng_vec3 before = subject_tip(s, 7 * TENTH);
        throng_fade_to(&s->one.motion, subject_clip(s, "step", 7 * TENTH), THRONG_SECOND, 7 * TENTH);
        assert_point(subject_tip(s, 7 * TENTH), before.x, before.y, before.z, 1e-3F);

        float weights[THRONG_MOTION_LAYERS];
        throng_get_weights(&s->one.motion, 12 * TENTH, weights);
        assert_point(tg_vec3(weights), 0.5F, 0.35F, 0.15F, 1e-5F);
        if (bake.encoding == THRONG_ENCODING_VERTEX) {
            assert_point(subject_tip(s, 12 * TENTH), 0.65F - 0.35F * 0.9848F, 1.5F + 0.35F * 0.1736F, 0, 1e-3F);
        } else {
            assert_near(tg_length(tg_subtract(subject_tip(s, 12 * TENTH), (throng_vec3){0, 1.5F, 0})), 1, 0.001);
        }

        throng_fade_to(&s->one.motion, subject_clip(s, "up", 12 * TENTH), THRONG_SECOND, 12 * TENTH);
        throng_get_weights(&s->one.motion, 12 * TENTH, weights);
        assert_point(tg_vec3(weights), 0, 0.5F / 0.85F, 0.35F / 0.85F, 1e-5F);
        assert_int_equal(s->one.motion.playbacks[2].clip.id, subject_clip(s, "back", 0).clip.id);
        subject_close(s);
    }
}

TEST(asking_again_for_a_clip_does_not_restart_it) {
    subject *s = subject_open(figure.text, NULL);
    subject_play(s, "up", THRONG_MODE_LOOP);
    for (throng_time now = 0; now <= 6 * TENTH; now += TENTH) {
        throng_fade_to(&s->one.motion, subject_clip(s, "swing", now), 2 * TENTH, now);
    }
    check_arm(s, 6 * TENTH, 54);
    subject_close(s);
}

TEST(a_mix_lasts_with_each_clip_at_its_own_speed) {
    subject *s = subject_open(figure.text, &(throng_bake_desc){.encoding = THRONG_ENCODING_VERTEX});
    throng_playback slow = subject_clip(s, "walk", 0);
    throng_set_speed(s->context, &slow, 0.25, 0);
    throng_fade_to_mix(&s->one.motion, subject_clip(s, "leap", 0), slow, 0.75F, 0, 0);
    /* At 401.2 s the leap is 0.2 s in, at x = 8, and the walk is 0.3 s in. */
    assert_point(subject_tip(s, 4012 * TENTH), 1 + 0.25F * 8, 1 + 0.75F * 0.3F, 0.75F * 0.3F, FIGURE_ERROR);
    throng_fade_to_mix(&s->one.motion, subject_clip(s, "leap", 4012 * TENTH), subject_clip(s, "walk", 4012 * TENTH),
                       0.5F, 0, 4012 * TENTH);
    assert_point(subject_tip(s, 4012 * TENTH), 1 + 0.5F * 8, 1 + 0.5F * 0.3F, 0.5F * 0.3F, FIGURE_ERROR);
    subject_close(s);
}

TEST(c5_bounds_cover_the_playing_clip_and_culling_goes_by_them) {
    EACH_ENCODING(bake) {
        subject *s = subject_open(figure.text, &bake);
        s->one.transform.position.x = -20;
        subject_play(s, "level", THRONG_MODE_LOOP);
        subject_draw(s, 5 * TENTH);
        assert_int_equal(throng_get_crowd_stats(s->context, s->crowd).draws, 0);

        subject_play(s, "leap", THRONG_MODE_LOOP);
        require(colors_near(seen_at(subject_draw(s, 5 * TENTH), 0, 0.5F), WHITE, 1));
        throng_box bounds;
        subject_play(s, "spin", THRONG_MODE_LOOP);
        throng_get_individual_bounds(s->context, s->model, &s->one, &bounds);
        /* The arm's corners sweep a circle of radius 1.005. */
        assert_point(bounds.min, -21.02F, -0.02F, -0.265F, 0.012F);
        assert_point(bounds.max, -18.98F, 2.02F, 0.265F, 0.012F);
        subject_close(s);
    }
}

TEST(root_motion_is_kept_or_taken_out_and_offered) {
    static const char *const roots[] = {NULL, "root", "*"};
    for (size_t i = 0; i < COUNT(roots); i++) {
        subject *s = subject_open(figure.text, &(throng_bake_desc){.root_motion = roots[i]});
        float taken = roots[i] ? 1 : 0;
        throng_vec3 travel;
        subject_play(s, "walk", THRONG_MODE_LOOP);
        assert_point(subject_tip(s, 5 * TENTH), 1, 1.5F, 0.5F * (1 - taken), FIGURE_ERROR);
        throng_get_root_motion(s->context, s->model, &s->one.motion, 2 * TENTH, 35 * TENTH, &travel);
        assert_point(travel, 0, 0, (6.5F - 0.2F) * taken, FIGURE_ERROR);
        subject_play(s, "walk", THRONG_MODE_LOOP)->reverse = true;
        throng_get_root_motion(s->context, s->model, &s->one.motion, 0, 15 * TENTH, &travel);
        assert_point(travel, 0, 0, -3.5F * taken, FIGURE_ERROR);
        subject_play(s, "walk", THRONG_MODE_ONCE);
        throng_get_root_motion(s->context, s->model, &s->one.motion, 0, 99 * TENTH, &travel);
        assert_point(travel, 0, 0, 2 * taken, FIGURE_ERROR);
        subject_close(s);
    }
}

TEST(a_marker_is_in_the_world_and_a_wrong_name_is_explained) {
    subject *s = subject_open(figure.text, &(throng_bake_desc){.markers = (const char *const[]){"hand", NULL}});
    throng_transform hand;
    subject_play(s, "up", THRONG_MODE_LOOP);
    s->one.transform = (throng_transform){{5, 0, 0}, throng_turn((throng_vec3){1, 0, 0}, (float)M_PI / 2), {3, 3, 3}};
    throng_get_individual_marker(s->context, s->model, &s->one, 0, throng_intern(s->context, "hand"), &hand);
    assert_point(hand.position, 5, 0, 6, 1e-3F);
    assert_point(hand.scale, 3, 3, 3, 1e-3F);
    assert_int_equal(s->info.marker_count, 1);
    assert_int_equal(
        throng_get_individual_marker(s->context, s->model, &s->one, 0, throng_intern(s->context, "Hand"), &hand),
        THRONG_ERROR_NOT_FOUND);
    assert_contains(scene_take_log(s->scene).text, "did you mean 'hand'");
    subject_close(s);
}

/* The walk goes 1 a second and then, from half way, 3. Fading out evenly, that comes to 3/8 and 3/8. */
TEST(root_motion_through_a_fade_is_the_same_in_steps_of_any_length) {
    subject *s = subject_open(figure.text, &(throng_bake_desc){.root_motion = "root"});
    subject_play(s, "walk", THRONG_MODE_LOOP);
    throng_fade_to(&s->one.motion, subject_clip(s, "up", 0), THRONG_SECOND, 0);
    throng_vec3 travel;
    for (throng_time step = TENTH / 3; step <= 27 * TENTH; step *= 3) {
        float sum = 0;
        for (throng_time from = 0; from < 2 * THRONG_SECOND; from += step) {
            throng_get_root_motion(s->context, s->model, &s->one.motion, from, from + step, &travel);
            sum += travel.z;
        }
        assert_near(sum, 0.75, 0.005);
    }
    throng_get_root_motion(s->context, s->model, &s->one.motion, 2 * THRONG_SECOND, 0, &travel);
    assert_near(travel.z, -0.75, 0.005);
    subject_close(s);
}

int main(void) {
    figure = save_figure();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shader_and_the_markers_follow_every_play_mode),
        cmocka_unit_test(a_model_clip_has_the_events_of_any_other),
        cmocka_unit_test(c4_half_way_through_a_fade_the_pose_lies_between),
        cmocka_unit_test(c4_rigid_parts_keep_their_size_through_a_fade_and_stay_in_bounds),
        cmocka_unit_test(c4_a_fade_that_interrupts_a_fade_does_not_pop),
        cmocka_unit_test(asking_again_for_a_clip_does_not_restart_it),
        cmocka_unit_test(a_mix_lasts_with_each_clip_at_its_own_speed),
        cmocka_unit_test(c5_bounds_cover_the_playing_clip_and_culling_goes_by_them),
        cmocka_unit_test(root_motion_is_kept_or_taken_out_and_offered),
        cmocka_unit_test(a_marker_is_in_the_world_and_a_wrong_name_is_explained),
        cmocka_unit_test(root_motion_through_a_fade_is_the_same_in_steps_of_any_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
