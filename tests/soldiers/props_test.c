/* Props: members that are attached to another crowd's markers. */
#include "soldiers/doll.h"

#include "lens.h"

#include <stdio.h>
#include <unistd.h>

#define SECOND THRONG_SECOND

static test_path doll, stick;

static throng_crowd create_sticks(const subject *s) {
    return throng_create_props(s->context, throng_load_model(s->context, stick.text, &exact_bones), s->crowd);
}

TEST(a_prop_is_drawn_asked_and_picked_at_its_carriers_hand) {
    subject *s = subject_open(doll.text, &exact_bones);
    throng_crowd sticks = create_sticks(s);
    throng_individual held = throng_individual_at(0, 0, 0);
    held.tint = RED;
    held.transform.scale = (throng_vec3){2, 1, 1};
    throng_member prop = throng_add_prop(s->context, sticks, s->member, name_of(s, "hand"), &held);
    wave_over_walk(s, "spine");
    s->one.transform.position = (throng_vec3){-0.5F, -1.5F, 0};
    throng_set_member(s->context, s->member, &s->one);
    for (int step = 0; step < 4; step++) {
        float through = (float)step / 4;
        float angle = (40 - 25 + 80) * through * (float)M_PI / 180;
        float scale = 1 + 0.2F * through;
        throng_vec3 hand = tg_add(doll_hand(through, through), s->one.transform.position);
        throng_vec3 middle = {hand.x + scale * (0.1F * cosf(angle) - 0.5F * sinf(angle)),
                              hand.y + scale * (0.1F * sinf(angle) + 0.5F * cosf(angle)), 4};
        picture drawn = DRAW(s, SECOND * step / 4, sticks);
        require(colors_near(seen_at(drawn, middle.x, middle.y), RED, 1));
        assert_near(count_color(drawn, RED), 0.2F * 0.7F * 256 * scale * scale, 9);

        throng_individual placed;
        throng_member_hit hit;
        assert_int_equal(throng_get_member_at(s->context, prop, SECOND * step / 4, &placed), THRONG_OK);
        assert_point(placed.transform.position, hand.x, hand.y, 0, 0.004F);
        assert_point(placed.transform.scale, 2 * scale, scale, scale, 0.004F);
        throng_pick_member(s->context, sticks, (throng_ray){middle, {0, 0, -9}}, SECOND * step / 4, &hit);
        require(hit.member.id == prop.id && hit.bone.id == name_of(s, "stick").id);
        assert_near(hit.distance, 4 - 0.1F * scale, 0.002);
        assert_point(hit.position, middle.x, middle.y, 0.1F * scale, 0.002F);
        assert_point(hit.normal, 0, 0, 1, 0.002F);
    }

    /* Its depth alone, as for a shadow map, hides a sprite behind it. */
    int covered = count_covered(DRAW(s, 0, sticks));
    throng_sprite wall = throng_rect_sprite((throng_rect){-2, 2, 4, 4}, BLUE);
    wall.z = -1;
    s->pass.depth_only = true;
    DRAW(s, 0, sticks);
    assert_int_equal(count_color(scene_draw(s->scene, &wall, 1), CLEAR), covered);
    subject_close(s);
}

/* The hand of the figure is at (1, 1, 0), and that of the doll, a later marker, at (0.6, 1.4, 0). */
TEST(a_prop_finds_its_marker_again_when_its_carriers_model_is_saved) {
    test_path path = save_figure();
    subject *s = subject_open_in(NULL, path.text, NULL);
    throng_crowd sticks = create_sticks(s);
    throng_add_prop(s->context, sticks, s->member, name_of(s, "hand"), NULL);
    require(seen_at(DRAW(s, 0, sticks), 1.04F, 1.3F).a > 0);
    require(rename(save_doll().text, path.text) == 0);
    for (int frame = 0; seen_at(DRAW(s, 0, sticks), 0.65F, 1.9F).a == 0; frame++) {
        require(frame < 1500 && s->drawn == THRONG_OK);
        usleep(10000);
    }
    subject_close(s);
}

TEST(a_model_of_release_0_1_carries_props_and_says_what_it_lacks) {
    subject *s = subject_open(THRONG_SOURCE_DIR "/tests/compat/0.1/files/figure.throng", NULL);
    throng_crowd sticks = create_sticks(s);
    throng_add_prop(s->context, sticks, s->member, name_of(s, "hand"), NULL);
    require(seen_at(DRAW(s, 0, sticks), 0.04F, 1.6F).a > 0 && s->drawn == THRONG_OK);
    assert_int_equal(throng_find_meshes(s->context, s->model, "*", &(uint64_t){0}), THRONG_ERROR_NOT_FOUND);
    assert_contains(scene_take_log(s->scene).text, "bake it again");
    s->one.overlay.bones[0] = name_of(s, "hand");
    s->one.overlay.motion.playbacks[0].clip = throng_find_clip_by_index(s->context, throng_model_sheet(s->model), 0);
    require(count_covered(subject_draw(s, 0)) > 0 && s->drawn == THRONG_ERROR_UNSUPPORTED);
    assert_contains(scene_take_log(s->scene).text, "an overlay needs");
    subject_close(s);
}

typedef struct army {
    throng_crowd sticks;
    throng_member carriers[300], props[300];
} army;

static void enlist(subject *s, army *a, size_t i, uint64_t *seed, float spread) {
    static const char *const clips[] = {"walk", "wave", "both"};
    static const char *const markers[] = {"hand", "leg", "spine"};
    throng_individual one = random_individual(seed, spread);
    one.tint.b = (uint8_t)i;
    one.motion.playbacks[0] = subject_clip(s, clips[i % 3], -random_between(seed, 0, SECOND));
    throng_fade_to(&one.motion, subject_clip(s, clips[random_between(seed, 0, 2)], 0), 2 * SECOND, 0);
    if (i % 2) {
        one.overlay.bones[0] = name_of(s, i % 4 == 1 ? "spine" : "arm");
        throng_fade_to(&one.overlay.motion, subject_clip(s, "wave", 0), SECOND, 0);
    }
    a->carriers[i] = throng_add_member(s->context, s->crowd, &one);
    throng_individual held = random_individual(seed, i % 7 ? 0.1F : 2);
    throng_model model = throng_load_model(s->context, stick.text, &exact_bones);
    held.motion.playbacks[0] = throng_play(throng_find_clip(s->context, throng_model_sheet(model), "thrust"), 0);
    a->props[i] = throng_add_prop(s->context, a->sticks, a->carriers[i], name_of(s, markers[i / 3 % 3]), &held);
    require(a->props[i].id);
}

static subject *open_army(army *a, size_t count, float spread) {
    subject *s = subject_open(doll.text, &exact_bones);
    uint64_t seed = 11;
    throng_remove_member(s->context, s->member);
    a->sticks = create_sticks(s);
    for (size_t i = 0; i < count; i++) {
        enlist(s, a, i, &seed, spread);
    }
    scene_resize(s->scene, 96, 96);
    s->camera = look_at((throng_vec3){1, 2, 9}, (throng_vec3){0}, 0.9F, 1);
    return s;
}

TEST(each_pixel_shows_the_member_that_its_ray_picks) {
    static army a;
    subject *s = open_army(&a, 30, 3);
    s->pass.material = throng_create_material(s->context, "tint", "vec4 pixel(ThrongPixel p) { return p.tint; }");
    const throng_time now = SECOND * 3 / 5;
    throng_hide_member(s->context, a.carriers[4], true);
    picture drawn = DRAW(s, now, s->crowd, a.sticks);
    int wrong = 0;
    int on_props = 0;
    for (int y = 0; y < 96; y += 3) {
        for (int x = 0; x < 96; x += 3) {
            throng_ray ray = throng_screen_to_ray(&s->scene->view, (throng_vec2){(float)x + 0.5F, (float)y + 0.5F});
            throng_member_hit body;
            throng_member_hit prop;
            throng_pick_member(s->context, s->crowd, ray, now, &body);
            throng_pick_member(s->context, a.sticks, ray, now, &prop);
            bool prop_is_nearer = prop.member.id && (!body.member.id || prop.distance < body.distance);
            throng_member picked = prop_is_nearer ? prop.member : body.member;
            throng_individual one = {0};
            require(!picked.id || throng_get_member(s->context, picked, &one) == THRONG_OK);
            wrong += !colors_near(*pixel_at(drawn, x, y), one.tint, 1);
            on_props += prop_is_nearer;
        }
    }
    require_that(count_covered(drawn) > 700 && on_props > 8 && wrong <= 1, "%d wrong, %d on props", wrong, on_props);
    throng_member_hit hit;
    assert_int_equal(throng_pick_member(s->context, s->crowd, (throng_ray){{0, 0, 0}, {0, NAN, 0}}, 0, &hit),
                     THRONG_ERROR_ARGUMENT);
    assert_contains(scene_take_log(s->scene).text, "ray is not finite");
    subject_close(s);
}

TEST(culling_changes_no_pixel_of_props_as_they_and_their_carriers_change) {
    static army a;
    subject *s = open_army(&a, COUNT(a.props), 70);
    uint64_t seed = 3;
    int covered = 0;
    for (int frame = 0; frame < 12; frame++) {
        for (int change = 0; change < (frame % 3 ? 5 : 60); change++) {
            int i = random_between(&seed, 0, COUNT(a.props) - 1);
            throng_individual place = random_individual(&seed, change % 5 == 4 ? 6 : 70);
            if (change % 5 == 0) {
                throng_remove_member(s->context, a.carriers[i]);
                enlist(s, &a, (size_t)i, &seed, 70);
            } else if (change % 5 == 1) {
                throng_hide_member(s->context, frame % 2 ? a.carriers[i] : a.props[i], i % 2);
            } else if (change % 5 == 2) {
                throng_attach_prop(s->context, a.props[i], a.carriers[i], name_of(s, "arm"));
            } else {
                throng_move_member(s->context, change % 5 == 4 ? a.props[i] : a.carriers[i], place.transform.position,
                                   place.transform.rotation);
            }
        }
        /* The view is so narrow that it seldom holds the prop's carrier. */
        throng_individual seen;
        throng_get_member_at(s->context, a.props[(size_t)frame * 7], frame * SECOND / 5, &seen);
        s->camera = look_at(tg_add(seen.transform.position, (throng_vec3){0, 0, 9}), seen.transform.position, 0.2F, 1);
        s->scene->view.no_culling = false;
        picture culled = DRAW(s, frame * SECOND / 5, a.sticks);
        uint32_t drawn = count_drawn(s, a.sticks);
        s->scene->view.no_culling = true;
        assert_picture(culled, DRAW(s, frame * SECOND / 5, a.sticks));
        require(drawn < count_drawn(s, a.sticks) / 2);
        covered += count_covered(culled) > 0;
    }
    require(covered >= 9);
    subject_close(s);
}

TEST(props_send_nothing_when_their_carriers_move_and_survive_a_lost_context) {
    static army a;
    subject *s = open_army(&a, 40, 2);
    s->scene->view.no_culling = true;
    DRAW(s, 0, s->crowd, a.sticks);
    size_t allocations = s->scene->allocations.calls;
    picture before = DRAW(s, SECOND / 2, s->crowd, a.sticks);
    require(throng_get_stats(s->context).bytes_uploaded == 0 && allocations == s->scene->allocations.calls);
    tg_error error;
    require(headless_lose_context(scene_gl(), &error) && throng_restore_gpu(s->context) == THRONG_OK);
    assert_picture(DRAW(s, SECOND / 2, a.sticks, s->crowd), before);
    throng_move_member(s->context, a.carriers[0], (throng_vec3){0, 0, 1}, (throng_quat){0});
    require(count_differences(DRAW(s, SECOND / 2, a.sticks, s->crowd), before) > 0);
    assert_int_equal(throng_get_stats(s->context).bytes_uploaded, 32);
    subject_close(s);
}

TEST(props_go_with_their_carriers_and_misuse_is_an_error) {
    static army a;
    subject *s = open_army(&a, 3, 0.5F);
    throng_context *context = s->context;
    throng_crowd others = create_sticks(s);
    throng_name hand = name_of(s, "hand");
    throng_member spare = throng_add_prop(context, others, a.carriers[0], hand, NULL);
    throng_add_prop(context, others, a.carriers[1], name_of(s, "Hand"), NULL);
    require(count_covered(DRAW(s, 0, others)) > 0 && s->drawn == THRONG_ERROR_NOT_FOUND);
    assert_contains(scene_take_log(s->scene).text, "did you mean 'hand'");

    throng_hide_member(context, a.carriers[1], true);
    DRAW(s, 0, a.sticks);
    assert_int_equal(count_drawn(s, a.sticks), 2);
    assert_int_equal(throng_attach_prop(context, a.props[0], a.carriers[2], hand), THRONG_OK);
    throng_remove_member(context, a.carriers[0]);
    assert_int_equal(throng_hide_member(context, spare, true), THRONG_ERROR_HANDLE);
    assert_int_equal(throng_get_crowd_stats(context, a.sticks).members, 3);
    throng_destroy_crowd(context, others);
    throng_remove_member(context, a.carriers[2]);
    assert_int_equal(throng_get_crowd_stats(context, a.sticks).members, 1);

    require(!throng_create_props(context, s->model, a.sticks).id && !throng_add_member(context, a.sticks, &s->one).id);
    require(!throng_add_prop(context, s->crowd, a.carriers[1], hand, NULL).id);
    assert_int_equal(throng_attach_prop(context, a.props[1], a.props[1], hand), THRONG_ERROR_ARGUMENT);
    assert_contains(scene_take_log(s->scene).text, "props cannot carry props");
    throng_destroy_crowd(context, s->crowd);
    require(count_covered(DRAW(s, 0, a.sticks)) == 0 && s->drawn == THRONG_OK);
    assert_int_equal(throng_get_crowd_stats(context, a.sticks).members, 0);
    subject_close(s);
}

/* On the null backend, once the models have loaded. */
TEST(any_allocation_may_fail_and_the_next_frame_recovers) {
    throng_scene camera = {.view_projection = {0.1F, 0, 0, 0, 0, 0.1F, 0, 0, 0, 0, 0.1F, 0, 0, 0, 0, 1}};
    throng_view view = {.width = 8, .height = 8, .scene = &camera};
    scene *s = scene_open_null(&(throng_desc){.no_hot_reload = true, .jobs.workers = THRONG_NO_THREADS}, 8, 8);
    throng_context *context = s->context;
    throng_model model = throng_load_model(context, doll.text, NULL);
    throng_individual one = throng_individual_at(0, 0, 0);
    throng_name hand = throng_intern(context, "hand");
    one.overlay.bones[0] = throng_intern(context, "spine");
    throng_fade_to(&one.overlay.motion, throng_play(throng_find_clip(context, throng_model_sheet(model), "wave"), 0), 9,
                   0);
    require(throng_get_individual_bounds(context, model, &one, &(throng_box){0}) == THRONG_OK);
    for (size_t nth = 1, refused = 1; refused; nth++) {
        s->allocations.fail_at = s->allocations.calls + nth;
        throng_crowd crowd = throng_create_crowd(context, model);
        throng_crowd props = throng_create_props(context, model, crowd);
        throng_member carrier = throng_add_member(context, crowd, &one);
        throng_member prop = throng_add_prop(context, props, carrier, hand, &one);
        throng_member_hit hit;
#if THRONG_WITH_MOVEMENT
        throng_tween_member(context, carrier, (throng_tween[]){throng_move_to(0, 0, 0, SECOND)});
        throng_expire_member(context, carrier, SECOND);
#endif
        throng_pick_member(context, props, (throng_ray){{0.6F, 2.2F, 5}, {0, 0, -1}}, 0, &hit);
        throng_draw_crowd(context, props, &view, NULL);
        refused = s->allocations.calls >= s->allocations.fail_at;
        require(refused || hit.member.id == prop.id);
        s->allocations.fail_at = 0;
        if (prop.id) {
            assert_int_equal(throng_draw_crowd(context, props, &view, NULL), THRONG_OK);
            assert_int_equal(throng_get_crowd_stats(context, props).drawn[0], 1);
        }
        throng_destroy_crowd(context, crowd);
        throng_destroy_crowd(context, props);
        scene_take_log(s);
    }
    scene_close(s);
}

int main(void) {
    doll = save_doll();
    stick = save_stick();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prop_is_drawn_asked_and_picked_at_its_carriers_hand),
        cmocka_unit_test(a_prop_finds_its_marker_again_when_its_carriers_model_is_saved),
        cmocka_unit_test(a_model_of_release_0_1_carries_props_and_says_what_it_lacks),
        cmocka_unit_test(each_pixel_shows_the_member_that_its_ray_picks),
        cmocka_unit_test(culling_changes_no_pixel_of_props_as_they_and_their_carriers_change),
        cmocka_unit_test(props_send_nothing_when_their_carriers_move_and_survive_a_lost_context),
        cmocka_unit_test(props_go_with_their_carriers_and_misuse_is_an_error),
        cmocka_unit_test(any_allocation_may_fail_and_the_next_frame_recovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
