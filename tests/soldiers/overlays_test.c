/* Overlays: a second motion on some of a member's bones. */
#include "soldiers/doll.h"

#include <stdlib.h>

#define SECOND THRONG_SECOND

static test_path doll;

static throng_vec3 marker_of(const subject *s, const throng_individual *one, const char *name, throng_time now) {
    throng_transform placed;
    require(throng_get_individual_marker(s->context, s->model, one, now, name_of(s, name), &placed) == THRONG_OK);
    return placed.position;
}

/* How far the vertex shader's pose of the subject is from that of a clip alone. */
static float distance_from_clip(subject *s, const char *clip, throng_time now) {
    throng_individual own = s->one;
    s->one.overlay = (throng_overlay){0};
    subject_play(s, clip, THRONG_MODE_ONCE);
    posed pose = subject_pose(s, now);
    tg_point *expected = s->points;
    s->points = NULL;
    s->one = own;
    pose = subject_pose(s, now);
    throng_box bounds;
    require(throng_get_individual_bounds(s->context, s->model, &s->one, &bounds) == THRONG_OK);
    float worst = 0;
    for (size_t i = 0; i < pose.count; i++) {
        worst = fmaxf(worst, tg_length(tg_subtract(pose.points[i].position, expected[i].position)));
        worst = fmaxf(worst, tg_length(tg_subtract(pose.points[i].normal, expected[i].normal)) / 4);
        require(tg_volume_diagonal(tg_volume_with(bounds, pose.points[i].position)) == tg_volume_diagonal(bounds));
    }
    free(expected);
    return worst;
}

TEST(an_overlay_rides_on_the_hips_as_local_blending_would) {
    subject *s = subject_open(doll.text, &exact_bones);
    wave_over_walk(s, "spine");
    for (int step = 0; step < 8; step++) {
        require(distance_from_clip(s, "both", SECOND * step / 8) < 0.005F);
    }
    require(distance_from_clip(s, "walk", SECOND / 2) > 0.3F);

    /* A branch inside another changes nothing, and the topmost node has nothing to ride on. */
    s->one.overlay.bones[3] = name_of(s, "arm");
    require(distance_from_clip(s, "both", SECOND / 2) < 0.005F);
    s->one.overlay.bones[1] = name_of(s, "hips");
    require(distance_from_clip(s, "wave", SECOND / 2) < 0.005F);

    wave_over_walk(s, "spine");
    s->one.overlay.motion.playbacks[0].anchor = SECOND / 2;
    throng_vec3 hand = doll_hand(0.75F, 0.25F);
    assert_point(marker_of(s, &s->one, "hand", SECOND * 3 / 4), hand.x, hand.y, hand.z, 0.004F);
    subject_close(s);
}

TEST(an_overlay_fades_in_and_out_of_the_bodys_own_motion) {
    subject *s = subject_open(doll.text, &exact_bones);
    subject_play(s, "walk", THRONG_MODE_ONCE);
    s->one.overlay.bones[0] = name_of(s, "spine");
    throng_fade_to(&s->one.overlay.motion, subject_clip(s, "wave", 0), SECOND / 5, SECOND / 5);
    require(distance_from_clip(s, "walk", SECOND / 5) < 0.001F);
    float halfway = distance_from_clip(s, "both", SECOND * 3 / 10);
    require(halfway > 0.05F && fabsf(distance_from_clip(s, "walk", SECOND * 3 / 10) - halfway) < 0.01F);
    require(distance_from_clip(s, "both", SECOND / 2) < 0.005F);
    throng_fade_to(&s->one.overlay.motion, (throng_playback){0}, SECOND / 5, SECOND / 2);
    require(distance_from_clip(s, "both", SECOND / 2) < 0.005F);
    require(distance_from_clip(s, "walk", SECOND * 7 / 10) < 0.001F);
    subject_close(s);
}

TEST(an_overlay_that_cannot_play_is_reported_and_the_body_draws) {
    static const char *const some[] = {"spine", "hand", NULL};
    static const struct {
        throng_bake_desc bake;
        const char *bone, *message;
    } cases[] = {{{.encoding = THRONG_ENCODING_VERTEX}, "spine", "needs the bone encoding"},
                 {{.markers = some}, "spine", "rides on 'hips'"},
                 {{0}, "Spine", "did you mean 'spine'"},
                 {{0}, NULL, "no bones"}};
    subject *s = subject_open(doll.text, NULL);
    for (size_t i = 0; i < COUNT(cases); i++) {
        subject_load(s, doll.text, &cases[i].bake);
        subject_play(s, "walk", THRONG_MODE_ONCE);
        picture walking = subject_draw(s, SECOND / 2);
        wave_over_walk(s, TG_OR(cases[i].bone, "spine"));
        s->one.overlay.bones[0].id *= cases[i].bone != NULL;
        assert_picture(subject_draw(s, SECOND / 2), walking);
        require(s->drawn != THRONG_OK);
        assert_contains(scene_take_log(s->scene).text, cases[i].message);
    }
    subject_close(s);
}

/* The hand must be where the attack has it relative to its own hips, but on those of the run. */
TEST(the_knight_attacks_above_the_hips_of_a_run) {
    test_path path = corpus_path("models/gltf/Knight.glb");
    const char *const clips[] = {"Running_A", "2H_Melee_Attack_Spin", NULL};
    subject *s = subject_open(path.text, &(throng_bake_desc){.clips = clips, .detail_levels = 1, .max_error = 0.001F});
    const throng_individual running = (subject_play(s, clips[0], THRONG_MODE_LOOP), s->one);
    const throng_individual attacking = (subject_play(s, clips[1], THRONG_MODE_LOOP), s->one);
    s->one = running;
    s->one.overlay = (throng_overlay){{name_of(s, "spine")}, attacking.motion};
    for (throng_time now = SECOND / 7; now < 2 * SECOND; now += SECOND / 3) {
        throng_transform hips[2];
        throng_get_individual_marker(s->context, s->model, &running, now, name_of(s, "hips"), &hips[0]);
        throng_get_individual_marker(s->context, s->model, &attacking, now, name_of(s, "hips"), &hips[1]);
        tg_matrix to = tg_matrix_of(hips[0].position, hips[0].rotation, hips[0].scale);
        tg_matrix from = tg_matrix_of(hips[1].position, hips[1].rotation, hips[1].scale);
        tg_matrix back;
        require(tg_matrix_invert(&from, &back));
        throng_vec3 hand = tg_transform_point(&to, tg_transform_point(&back, marker_of(s, &attacking, "hand.r", now)));
        throng_vec3 foot = marker_of(s, &running, "foot.l", now);
        assert_point(marker_of(s, &s->one, "hand.r", now), hand.x, hand.y, hand.z, 1e-4F);
        assert_point(marker_of(s, &s->one, "foot.l", now), foot.x, foot.y, foot.z, 1e-5F);
        posed pose = subject_pose(s, now);
        float nearest = INFINITY;
        for (size_t i = 0; i < pose.count; i++) {
            nearest = fminf(nearest, tg_distance_squared(pose.points[i].position, hand));
        }
        require(nearest < 0.1F * 0.1F);
    }
    subject_close(s);
}

int main(void) {
    doll = save_doll();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overlay_rides_on_the_hips_as_local_blending_would),
        cmocka_unit_test(an_overlay_fades_in_and_out_of_the_bodys_own_motion),
        cmocka_unit_test(an_overlay_that_cannot_play_is_reported_and_the_body_draws),
        cmocka_unit_test(the_knight_attacks_above_the_hips_of_a_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
