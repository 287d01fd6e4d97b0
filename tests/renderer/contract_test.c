/* What the game's own renderer is promised, what is refused there, and what happens when it fails. */
#include "renderer/stand_in.h"

#include <string.h>

static void *no_gl(const char *name) {
    fail_test(__FILE__, __LINE__, "%s was looked up", name);
}

static void expect_no_context(throng_desc desc, const char *words) {
    test_log log = {0};
    desc.logger = collecting_logger(&log);
    require(throng_create(&desc) == NULL);
    assert_contains(log.text, words);
}

TEST(settings_that_cannot_work_are_refused) {
    stand_in host = {.width = 8, .height = 8};
    throng_renderer whole = stand_in_renderer(&host);
    throng_renderer partial = whole;
    throng_renderer tiny = whole;
    partial.draw = NULL;
    tiny.max_texture_size = 63;
    expect_no_context((throng_desc){.renderer = partial}, "needs all of");
    expect_no_context((throng_desc){.renderer = tiny}, "renderer.max_texture_size");
    expect_no_context((throng_desc){.renderer = whole, .gl_loader = no_gl}, "not both");
    expect_no_context((throng_desc){.renderer = whole, .mip_levels = 1}, "mip_levels needs Throng's shaders");
    expect_no_context((throng_desc){.renderer = whole, .linear_blending = true}, "linear_blending needs");
    assert_int_equal(host.calls, 0);
}

static void expect_unsupported(scene *s, const char *words) {
    assert_int_equal(throng_last_error(s->context).code, THRONG_ERROR_UNSUPPORTED);
    assert_logged_once(s, words);
}

TEST(what_needs_a_shader_is_an_error) {
    stand_in host = {.width = 8, .height = 8};
    scene *s = stand_in_scene(&host, NULL);
    require(!throng_create_material(s->context, "glow", "vec4 pixel(ThrongPixel p) { return p.color; }").id);
    expect_unsupported(s, "glow: a material needs Throng's shaders");
    require(!throng_load_material(s->context, "wind.glsl").id);
    expect_unsupported(s, "wind.glsl: a material needs");

    throng_scene space = {.view_projection = {1, [5] = 1, [10] = 1, [15] = 1}};
    throng_view in_space = {.width = 8, .height = 8, .scene = &space};
    throng_model figure =
        throng_load_model(s->context, THRONG_SOURCE_DIR "/tests/compat/0.1/files/figure.throng", NULL);
    throng_crowd crowd = throng_create_crowd(s->context, figure);
    assert_int_equal(throng_draw_crowd(s->context, crowd, &in_space, NULL), THRONG_ERROR_UNSUPPORTED);
    expect_unsupported(s, "throng_draw_crowd: a crowd needs");
    throng_sheet model = throng_model_sheet(figure);
    assert_int_equal(throng_wait_for_sheet(s->context, model), THRONG_OK);
    throng_pin_sheet(s->context, model, true);
    throng_end_frame(s->context);
    assert_int_equal(throng_get_progress(s->context).images_waiting, 0);

    throng_sprite sprite = throng_rect_sprite((throng_rect){0, 0, 4, 4}, RED);
    throng_begin(s->list, &in_space);
    throng_draw(s->list, &sprite);
    assert_int_equal(throng_flush(s->list), THRONG_ERROR_UNSUPPORTED);
    expect_unsupported(s, "a view's scene needs");
    assert_int_equal(host.quads, 0);

    throng_sprite solid_target = image_sprite(throng_create_target(s->context, 4, 4), 0, 0);
    solid_target.blend = THRONG_BLEND_OPAQUE;
    throng_draw(scene_begin(s), &solid_target);
    throng_draw(s->list, &sprite);
    assert_int_equal(throng_flush(s->list), THRONG_ERROR_UNSUPPORTED);
    expect_unsupported(s, "THRONG_BLEND_OPAQUE");
    assert_int_equal(host.quads, 1);
    scene_close(s);
}

TEST(reading_a_target_needs_its_callback) {
    stand_in host = {.width = 8, .height = 8};
    throng_desc desc = {.renderer = stand_in_renderer(&host)};
    desc.renderer.read_target = NULL;
    scene *s = scene_open_null(&desc, 8, 8);
    throng_color pixel;
    assert_int_equal(throng_read_target(s->context, throng_create_target(s->context, 1, 1), &pixel),
                     THRONG_ERROR_UNSUPPORTED);
    expect_unsupported(s, "no read_target callback");
    scene_close(s);
}

TEST(a_huge_tiled_box_costs_what_is_in_view_up_to_a_limit) {
    stand_in host = {.width = 256, .height = 256};
    scene *s = stand_in_scene(&host, NULL);
    throng_sprite ground = image_sprite(scene_image(s, patterned_picture(2, 2, 1)), -1e6F, -1e6F);
    ground.shape = &(throng_shape){.fill = THRONG_FILL_TILE, .size = {2e6F, 2e6F}};
    throng_draw(scene_begin(s), &ground);
    assert_in_range(stand_in_finish(s).quads, 4, 16);

    s->view.camera.zoom = 1e-4F;
    s->view.camera.origin = (throng_vec2){0.5F, 0.5F};
    throng_draw(scene_begin(s), &ground);
    assert_int_equal(stand_in_finish(s).quads, 0);
    assert_int_equal(s->flushed, THRONG_ERROR_LIMIT);
    assert_logged_once(s, "tiled so finely");
    scene_close(s);
}

TEST(wild_numbers_keep_every_promise) {
    static const float wild[] = {0, 1e-30F, 1e-4F, 0.5F, 1, -1, 3, 17, -40, 1e4F, 1e9F, -1e20F, 1e37F};
    stand_in host = {.width = 16, .height = 16};
    scene *s = stand_in_scene(&host, &(throng_desc){.page_size = 64, .max_texture_size = 64});
    throng_image images[] = {make_nine_slice(s, figure_picture(1), (throng_insets){3, 4, 6, 5}, true).image,
                             scene_image(s, patterned_picture(3, 2, 2)), scene_image(s, patterned_picture(90, 70, 3))};
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        float n[13];
        for (size_t i = 0; i < COUNT(n); i++) {
            n[i] = random_between(&seed, 0, 3) ? random_float(&seed, 0, 8) : wild[random_next(&seed) % COUNT(wild)];
        }
        throng_sprite sprite = image_sprite(images[round % 3], n[0], n[1]);
        sprite.scale_x = n[2];
        sprite.scale_y = n[3];
        sprite.rotation = round % 2 ? n[4] : 0;
        sprite.flags = random_next(&seed) & (THRONG_LINEAR | THRONG_SOFT_EDGES);
        sprite.shape = &(throng_shape){
            (throng_fill)(round % 4), {n[5], n[6]}, {n[7], n[8]}, {n[9], n[10], round % 5 ? 0 : n[11], n[12]}};
        s->view.camera.snap = round % 7 == 0;
        throng_draw(scene_begin(s), &sprite);
        stand_in_finish(s);
    }
    require(host.quads > 3000);
    scene_take_log(s);
    scene_close(s);
}

/* Uses pages, a texture of its own, copies, a target, a stage and regrouping. Returns the first failure. */
static throng_result play_a_frame(scene *s, const throng_image images[3], throng_image target, throng_stage stage) {
    throng_color pixels[16];
    throng_sprite sprite = image_sprite(images[0], 1, 1);
    throng_begin(s->list, &(throng_view){.target = target, .clear = true});
    throng_draw(s->list, &sprite);
    throng_result results[3] = {throng_flush(s->list), throng_read_target(s->context, target, pixels)};

    throng_draw_stage(scene_begin(s), stage);
    for (int i = 0; i < 12; i++) {
        sprite = image_sprite(i % 4 == 3 ? target : images[i % 4], (float)i, 2);
        sprite.shape = i < 3 ? &(throng_shape){.fill = THRONG_FILL_TILE, .size = {20, 20}} : NULL;
        sprite.flags = i == 0 ? THRONG_LINEAR : 0;
        sprite.blend = i == 5 ? THRONG_BLEND_OPAQUE : THRONG_BLEND_NORMAL;
        throng_draw(s->list, &sprite);
    }
    results[2] = throng_flush(s->list);
    throng_end_frame(s->context);
    return results[0] ? results[0] : results[1] ? results[1] : results[2];
}

/* Fails one callback or one allocation of the first frame. Returns how many quads the frame after draws, or 0 once
 * there is no such call. */
static int survive(int callback, size_t allocation) {
    stand_in host = {.width = 32, .height = 32};
    scene *s = stand_in_scene(&host, &(throng_desc){.page_size = 64});
    throng_image images[] = {scene_image(s, patterned_picture(5, 5, 1)), scene_image(s, patterned_picture(60, 60, 2)),
                             scene_image(s, patterned_picture(70, 9, 3))};
    throng_image target = throng_create_target(s->context, 4, 4);
    throng_stage stage = throng_create_stage(s->context, NULL);
    throng_sprite actor = image_sprite(images[0], 3, 3);
    require(throng_add_actor(s->context, stage, &actor).id);

    host.fail_at = callback ? host.calls + callback : 0;
    s->allocations.fail_at = allocation ? s->allocations.calls + allocation : 0;
    throng_result result = play_a_frame(s, images, target, stage);
    bool reached = host.calls >= host.fail_at && s->allocations.calls >= s->allocations.fail_at;
    test_log log = scene_take_log(s);
    if (callback && reached) {
        assert_contains(log.text, "the game's renderer could not");
        assert_contains(log.text, "it is on fire");
        require_that(result == THRONG_ERROR_GPU, "callback %d gave %d: %s", callback, result, log.text);
    }
    host.fail_at = host.quads = 0;
    s->allocations.fail_at = 0;
    assert_int_equal(play_a_frame(s, images, target, stage), THRONG_OK);
    scene_close(s);
    assert_int_equal(host.textures, 0);
    return reached ? host.quads : 0;
}

TEST(any_callback_or_allocation_may_fail_and_the_next_frame_is_whole) {
    int whole = survive(0, 0);
    int callbacks = 1;
    size_t allocations = 1;
    for (int quads; (quads = survive(callbacks, 0)) != 0; callbacks++) {
        assert_int_equal(quads, whole);
    }
    for (int quads; (quads = survive(0, allocations)) != 0; allocations++) {
        assert_int_equal(quads, whole);
    }
    require(callbacks > 10 && allocations > 20);
}

TEST(textures_are_counted_and_given_back) {
    stand_in host = {.width = 32, .height = 32};
    scene *s = stand_in_scene(&host, &(throng_desc){.page_size = 64, .budgets.decay_frames = 3});
    throng_sprite sprites[] = {image_sprite(scene_image(s, patterned_picture(50, 50, 1)), 0, 0),
                               image_sprite(scene_image(s, patterned_picture(50, 50, 2)), 0, 0),
                               image_sprite(scene_image(s, patterned_picture(63, 10, 3)), 0, 0)};
    for (int lost = 0; lost < 2; lost++) {
        assert_int_equal(throng_restore_gpu(s->context), THRONG_OK);
        assert_int_equal(host.textures, 0);
        scene_begin(s);
        for (size_t i = 0; i < COUNT(sprites); i++) {
            throng_draw(s->list, &sprites[i]);
        }
        assert_int_equal(stand_in_finish(s).gpu_bytes, (2 * 64 * 64 + 63 * 10) * 4);
        assert_int_equal(host.texture_bytes, (2 * 64 * 64 + 63 * 10) * 4);
    }
    for (int frame = 0; frame < 10; frame++) {
        throng_draw(scene_begin(s), &sprites[1]);
        stand_in_finish(s);
    }
    assert_int_equal(host.textures, 1);

    sprites[1].blend = THRONG_BLEND_OPAQUE;
    throng_draw(scene_begin(s), &sprites[1]);
    assert_int_equal(stand_in_finish(s).resident_images, 2);
    throng_destroy_image(s->context, sprites[1].image);
    scene_begin(s);
    assert_int_equal(stand_in_finish(s).resident_images, 0);
    scene_close(s);
    assert_int_equal(host.textures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_that_cannot_work_are_refused),
        cmocka_unit_test(what_needs_a_shader_is_an_error),
        cmocka_unit_test(reading_a_target_needs_its_callback),
        cmocka_unit_test(a_huge_tiled_box_costs_what_is_in_view_up_to_a_limit),
        cmocka_unit_test(wild_numbers_keep_every_promise),
        cmocka_unit_test(any_callback_or_allocation_may_fail_and_the_next_frame_is_whole),
        cmocka_unit_test(textures_are_counted_and_given_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
