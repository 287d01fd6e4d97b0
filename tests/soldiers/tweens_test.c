/* Members that the GPU moves: tweens, facing and lifetimes. */
#include "soldiers/doll.h"

#include "lens.h"

#include <stdlib.h>

#define SECOND THRONG_SECOND
#define MONTH (SECOND * 3600 * 24 * 30)

static test_path doll, stick;

static void order(const subject *s, throng_member member, throng_tween tween) {
    require_that(throng_tween_member(s->context, member, &tween) == THRONG_OK, "%s", s->scene->log.text);
}

static throng_tween walk_to(throng_vec3 to, throng_time start, throng_time duration) {
    throng_tween tween = throng_move_to(0, 0, start, duration);
    tween.to = to;
    tween.faces = true;
    return tween;
}

/* The tip of the figure's arm, at rest (1, 1, 0), by the vertex shader and by the CPU. */
static void check_tip(subject *s, throng_time now, float x, float y, float z) {
    throng_individual placed;
    throng_transform hand;
    assert_int_equal(throng_get_member_at(s->context, s->member, now, &placed), THRONG_OK);
    throng_get_individual_marker(s->context, s->model, &placed, now, name_of(s, "hand"), &hand);
    assert_point(hand.position, x, y, z, 0.001F);
    posed pose = subject_pose(s, now);
    float nearest = INFINITY;
    for (size_t i = 0; i < pose.count; i++) {
        nearest = fminf(nearest, tg_length(tg_subtract(pose.points[i].position, (throng_vec3){x, y, z})));
    }
    assert_near(nearest, sqrtf(0.02F) * placed.transform.scale.x, 0.001);
}

TEST(a_member_walks_faces_turns_and_stops_as_exactly_after_a_month) {
    subject *s = subject_open(save_figure().text, NULL);
    for (throng_time start = 0; start <= MONTH; start += MONTH) {
        s->one.transform.rotation = throng_turn((throng_vec3){0, 1, 0}, 1);
        throng_move_member(s->context, s->member, s->one.transform.position, s->one.transform.rotation);

        /* Facing +x, its arm points along -z. */
        order(s, s->member, walk_to((throng_vec3){8, 0, 0}, start, 4 * SECOND));
        check_tip(s, start + SECOND, 2, 1, -1);
        require(!throng_member_has_arrived(s->context, s->member, start + 4 * SECOND - 1));
        require(throng_member_has_arrived(s->context, s->member, start + 4 * SECOND));

        /* A new order starts from where it is. */
        order(s, s->member, walk_to((throng_vec3){4, 0, -6}, start + 2 * SECOND, 2 * SECOND));
        check_tip(s, start + 3 * SECOND, 3, 1, -3);
        check_tip(s, start + 9 * SECOND, 3, 1, -6);
        throng_tween read;
        require(throng_get_member_tween(s->context, s->member, THRONG_CHANNEL_POSITION, &read));
        assert_point(read.from, 4, 0, 0, 1e-5F);

        /* One that does not face keeps the last heading. */
        throng_tween rise = walk_to((throng_vec3){4, 2, -3}, start + 3 * SECOND, SECOND);
        rise.faces = false;
        order(s, s->member, rise);
        throng_get_member(s->context, s->member, &s->one);
        check_tip(s, start + 4 * SECOND, 3, 3, -3);

        throng_tween turn = throng_rotate_to((float)M_PI / 2, start, SECOND);
        throng_tween grow = throng_scale_to(3, 3, start, 2 * SECOND);
        grow.to.z = 3;
        order(s, s->member, turn);
        order(s, s->member, grow);
        assert_int_equal(throng_stop_member(s->context, s->member, start + SECOND), THRONG_OK);
        require(!throng_get_member_tween(s->context, s->member, THRONG_CHANNEL_SCALE, &read));
        throng_get_member(s->context, s->member, &s->one);
        check_tip(s, start + 50 * SECOND, 4, 2, -5);
        s->one = throng_individual_at(0, 0, 0);
        throng_set_member(s->context, s->member, &s->one);
    }
    subject_close(s);
}

TEST(a_stop_holds_a_member_in_place_until_a_later_tween_starts) {
    subject *s = subject_open(save_figure().text, NULL);
    order(s, s->member, throng_move_to(8, 0, 0, 8 * SECOND));
    assert_int_equal(throng_stop_member(s->context, s->member, SECOND), THRONG_OK);
    order(s, s->member, throng_move_to(1, 2, 3 * SECOND, 2 * SECOND));
    for (throng_time now = SECOND; now <= 3 * SECOND; now += SECOND) {
        check_tip(s, now, 2, 1, 0);
    }
    check_tip(s, 4 * SECOND, 2, 2, 0);
    subject_close(s);
}

/* Its front, which was +z, is then -y, and its arm is at (1, 0, 1). */
TEST(where_z_is_up_a_member_turns_about_z) {
    subject *s = subject_open(save_figure().text, &(throng_bake_desc){.up = THRONG_AXIS_Z});
    order(s, s->member, walk_to((throng_vec3){8, 0, 0}, 0, 4 * SECOND));
    check_tip(s, SECOND, 2, 1, 1);
    subject_close(s);
}

static void order_at_random(const subject *s, throng_member member, throng_path path, uint64_t *seed, float spread,
                            throng_time now) {
    throng_individual goal = random_individual(seed, spread);
    throng_tween tween = walk_to(goal.transform.position, now, SECOND / 2 * random_between(seed, 1, 9));
    tween.ease = (uint8_t)random_between(seed, 0, THRONG_EASE_IN_OUT_BOUNCE);
    tween.mode = (uint8_t)random_between(seed, 0, THRONG_MODE_PINGPONG);
    tween.faces = random_between(seed, 0, 1);
    tween.to_tint = goal.tint;
    int kind = random_between(seed, 0, 6);
    if (kind == 1) {
        tween.kind = THRONG_TWEEN_BALLISTIC;
        tween.velocity = tg_times(goal.transform.position, 0.3F);
        tween.acceleration.y = -1;
        tween.drag = 0.5F;
    } else if (kind == 2) {
        tween.kind = THRONG_TWEEN_PATH;
        tween.path = path;
        tween.phase = random_float(seed, 0, 1);
    } else if (kind == 3) {
        tween = throng_spin(goal.transform.scale.x, now);
    } else if (kind > 3) {
        tween.channel = (uint8_t)(kind - 3);
        tween.to = goal.transform.scale;
    }
    order(s, member, tween);
}

static throng_path create_loop(const subject *s, float size) {
    const throng_vec3 points[] = {{0, 0, 0}, {size, 0, 0}, {size, size / 3, size}, {-size, 0, size}};
    return throng_create_path(s->context, &(throng_path_desc){points, COUNT(points), THRONG_PATH_SMOOTH, true});
}

TEST(movers_and_their_props_draw_as_members_placed_by_the_cpus_answer) {
    enum { MEMBERS = 24 };
    subject *s = subject_open(doll.text, NULL);
    throng_context *context = s->context;
    throng_model model = throng_load_model(context, stick.text, NULL);
    throng_crowd twins = throng_create_crowd(context, s->model);
    throng_crowd props[] = {throng_create_props(context, model, s->crowd), throng_create_props(context, model, twins)};
    throng_member members[MEMBERS][4];
    throng_path path = create_loop(s, 2);
    uint64_t seed = 7;
    throng_remove_member(context, s->member);
    scene_resize(s->scene, 128, 128);
    s->camera = look_at((throng_vec3){1, 2, 10}, (throng_vec3){0}, 0.9F, 1);
    s->pass.light = NULL;
    for (size_t i = 0; i < MEMBERS; i++) {
        throng_individual one = random_individual(&seed, 3);
        for (size_t side = 0; side < 2; side++) {
            members[i][side] = throng_add_member(context, side ? twins : s->crowd, &one);
            members[i][2 + side] = throng_add_prop(context, props[side], members[i][side], name_of(s, "hand"), NULL);
        }
    }
    for (int frame = 0; frame < 10; frame++) {
        throng_time now = MONTH + frame * SECOND * 5 / 7;
        for (size_t i = 0; i < MEMBERS; i++) {
            throng_individual placed;
            order_at_random(s, members[i][0], path, &seed, 3, now - SECOND / 3);
            throng_get_member_at(context, members[i][0], now, &placed);
            throng_set_member(context, members[i][1], &placed);
            order(s, members[i][2], throng_move_to(0, (float)(frame + 1), MONTH, (frame + 1) * SECOND * 10));
            throng_move_member(context, members[i][3], (throng_vec3){0, (float)frame / 14, 0}, (throng_quat){0});
        }
        picture moved = DRAW(s, now, s->crowd, props[0]);
        int different = count_differences(moved, DRAW(s, now, twins, props[1]));
        require_that(count_covered(moved) > 300 && different <= 6, "%d pixels in frame %d", different, frame);
    }
    throng_destroy_path(context, path);
    DRAW(s, MONTH + 7 * SECOND, s->crowd);
    subject_close(s);
}

TEST(culling_and_picking_follow_movers_through_any_times) {
    enum { MEMBERS = 500 };
    static throng_member members[MEMBERS];
    subject *s = subject_open(doll.text, &(throng_bake_desc){.detail_levels = 1});
    throng_crowd sticks = throng_create_props(s->context, throng_load_model(s->context, stick.text, NULL), s->crowd);
    throng_path path = create_loop(s, 20);
    uint64_t seed = 9;
    uint32_t drawn = 0;
    int picks = 0;
    for (size_t i = 0; i < MEMBERS; i++) {
        throng_individual one = random_individual(&seed, 25);
        members[i] = throng_add_member(s->context, s->crowd, &one);
        throng_add_prop(s->context, sticks, members[i], name_of(s, "hand"), NULL);
        order_at_random(s, members[i], path, &seed, 25, 0);
    }
    for (int frame = 0; frame < 16; frame++) {
        throng_time now = frame % 5 == 4 ? SECOND * random_between(&seed, -2, 60) : frame * SECOND * 2 / 5;
        for (int change = 0; change < frame % 3 * 10; change++) {
            order_at_random(s, members[random_between(&seed, 0, MEMBERS - 1)], path, &seed, 25, now);
        }
        throng_individual placed;
        throng_transform hips;
        throng_member_hit hit;
        throng_get_member_at(s->context, members[frame], now, &placed);
        throng_get_individual_marker(s->context, s->model, &placed, now, name_of(s, "hips"), &hips);
        throng_ray ray = {tg_add(hips.position, (throng_vec3){0, 0, 1.5F}), {0, 0, -1}};
        throng_pick_member(s->context, s->crowd, ray, now, &hit);
        picks += hit.member.id == members[frame].id;

        s->camera = look_at((throng_vec3){0, 0, 26}, random_individual(&seed, 15).transform.position, 0.5F, 1);
        s->scene->view.no_culling = false;
        picture culled = frame % 2 ? DRAW(s, now, s->crowd, sticks) : DRAW(s, now, sticks, s->crowd);
        drawn += count_drawn(s, s->crowd);
        s->scene->view.no_culling = true;
        assert_picture(culled, frame % 2 ? DRAW(s, now, s->crowd, sticks) : DRAW(s, now, sticks, s->crowd));
        require(count_covered(culled) > 0);
    }
    require_that(picks >= 15 && drawn < 16 * MEMBERS * 3 / 4, "%d picks, %u drawn", picks, drawn);
    subject_close(s);
}

TEST(a_mover_sends_nothing_and_is_drawn_only_while_it_is_near) {
    subject *s = subject_open(doll.text, NULL);
    s->one.transform.position.x = -400;
    throng_set_member(s->context, s->member, &s->one);
    order(s, s->member, throng_launch(4, 0, 0));
    DRAW(s, 0, s->crowd);
    for (int second = 1; second < 200; second++) {
        picture drawn = DRAW(s, second * SECOND, s->crowd);
        assert_int_equal(count_covered(drawn) > 0, second == 100);
        require(abs(second - 100) <= 1 || count_drawn(s, s->crowd) == 0);
        require(throng_get_stats(s->context).bytes_uploaded <= (abs(second - 100) <= 1 ? 4U : 0));
    }
    subject_close(s);
}

TEST(members_go_at_the_end_of_their_lifetimes_with_their_props) {
    enum { MEMBERS = 200 };
    throng_member members[MEMBERS];
    throng_time ends[MEMBERS];
    subject *s = subject_open(doll.text, NULL);
    throng_context *context = s->context;
    throng_crowd props = throng_create_props(context, s->model, s->crowd);
    throng_member prop = throng_add_prop(context, props, s->member, name_of(s, "hand"), NULL);
    throng_member_hit hit;
    const throng_ray ray = {{0, 0.8F, 5}, {0, 0, -1}};
    throng_expire_member(context, s->member, 50);
    require(count_covered(DRAW(s, 49, props)) > 0 && throng_member_exists(context, prop, 49));
    require(throng_pick_member(context, s->crowd, ray, 49, &hit) == THRONG_OK && hit.member.id);
    require(throng_pick_member(context, s->crowd, ray, 50, &hit) == THRONG_OK && !hit.member.id);

    /* Only a draw removes it, whatever time was asked about before. */
    throng_enable_impostors(context, s->crowd, &(throng_impostor_desc){.size = 8, .directions = 4, .fps = 1});
    assert_int_equal(throng_bake_impostors(context, s->crowd, NULL, 0, 0, 0), THRONG_OK);
    require(throng_member_exists(context, s->member, 49));
    require(!throng_member_exists(context, prop, 50) && count_covered(DRAW(s, 50, props, s->crowd)) == 0);
    require(!throng_member_exists(context, s->member, 0) && !throng_member_has_arrived(context, s->member, 50));
    assert_contains(scene_take_log(s->scene).text, "throng_member_has_arrived");

    uint64_t seed = 4;
    throng_add_members(context, s->crowd, &(throng_individuals){.count = MEMBERS}, members, 0);
    for (size_t i = 0; i < 2 * (size_t)MEMBERS; i++) {
        ends[i % MEMBERS] = i % 9 ? random_between(&seed, 0, 100) : THRONG_NEVER;
        throng_expire_member(context, members[i % MEMBERS], ends[i % MEMBERS]);
    }
    for (throng_time now = 0; now < 110; now += 10) {
        uint32_t alive = 0;
        DRAW(s, now, s->crowd);
        for (size_t i = 0; i < MEMBERS; i++) {
            assert_int_equal(throng_member_exists(context, members[i], -1), ends[i] > now);
            alive += ends[i] > now;
        }
        assert_int_equal(count_drawn(s, s->crowd), alive);
    }
    subject_close(s);
}

TEST(a_bad_tween_is_an_error_that_changes_nothing) {
    subject *s = subject_open(doll.text, NULL);
    throng_tween fade = throng_tint_to(throng_rgba(255, 0, 0, 0), 0, SECOND);
    int whole = count_covered(DRAW(s, 0, s->crowd));
    order(s, s->member, throng_move_to(1, 0, 0, SECOND / 2));
    order(s, s->member, fade);
    picture before = DRAW(s, SECOND / 2, s->crowd);
    assert_near(count_covered(before), whole / 2.0, 10);
    const throng_tween bad[] = {throng_move_to(NAN, 0, 0, 1), throng_move_to(0, 0, 0, -1),
                                throng_follow((throng_path){0}, 0, 1)};
    assert_int_equal(throng_tween_members(s->context,
                                          (throng_column){(throng_member[]){s->member, s->member, s->member}, 0},
                                          (throng_column){bad, 0}, COUNT(bad)),
                     THRONG_ERROR_ARGUMENT);
    assert_contains(scene_take_log(s->scene).text, "negative duration");
    assert_picture(DRAW(s, SECOND / 2, s->crowd), before);
    subject_close(s);
}

int main(void) {
    doll = save_doll();
    stick = save_stick();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_member_walks_faces_turns_and_stops_as_exactly_after_a_month),
        cmocka_unit_test(a_stop_holds_a_member_in_place_until_a_later_tween_starts),
        cmocka_unit_test(where_z_is_up_a_member_turns_about_z),
        cmocka_unit_test(movers_and_their_props_draw_as_members_placed_by_the_cpus_answer),
        cmocka_unit_test(culling_and_picking_follow_movers_through_any_times),
        cmocka_unit_test(a_mover_sends_nothing_and_is_drawn_only_while_it_is_near),
        cmocka_unit_test(members_go_at_the_end_of_their_lifetimes_with_their_props),
        cmocka_unit_test(a_bad_tween_is_an_error_that_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
