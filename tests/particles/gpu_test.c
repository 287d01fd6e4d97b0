/* Emitters in the one sorted stream: with the other sources, draw states and budgets. */
#include "particles/kit.h"

#include <math.h>

enum { WIDTH = 160, HEIGHT = 120 };

static throng_effect_layer spray(throng_clip clip) {
    return (throng_effect_layer){
        .clip = clip, .rate = 60, .prewarm = true, .speed = {20, 70}, .spread = 7, .spin = {-3, 3}, .size = {1, 2}};
}

typedef void scene_work(scene *s, const void *user, bool as_sprites);

static void put(scene *s, const throng_emitter *emitter, const throng_sprite *place, bool as_sprites) {
    if (as_sprites) {
        draw_as_sprites(s, emitter, place);
    } else {
        throng_draw_emitter(s->list, emitter, place);
    }
}

/* Returns the statistics of drawing the emitters. */
static throng_stats compare(scene *s, scene_work *work, const void *user, const char *what) {
    picture pictures[2];
    for (int way = 0; way < 2; way++) {
        scene_begin(s);
        work(s, user, way == 0);
        pictures[way] = scene_finish(s);
        assert_int_equal(s->flushed, THRONG_OK);
    }
    require(assert_alike(pictures[1], pictures[0], "%s", what) > 300);
    return throng_get_stats(s->context);
}

typedef struct setting {
    throng_emitter emitter;
    throng_sprite place;
    throng_stage stage;
    throng_map map;
    const throng_sprite *mask;
} setting;

static setting plain_setting(scene *s, throng_effect_layer layer) {
    s->view.now = 1234 * MS;
    setting made = {throng_emit(make_effect(s, layer), 0), throng_sprite_at(50, 40), .mask = NULL};
    made.place.flags = THRONG_SORT_BY_Y;
    return made;
}

/* Three emitters, from front to back, and one that is far away. */
static void draw_setting(scene *s, const void *user, bool as_sprites) {
    const setting *with = user;
    throng_emitter emitter = with->emitter;
    if (with->stage.id) {
        throng_draw_stage(s->list, with->stage);
    }
#if THRONG_WITH_MAPS
    if (with->map.id) {
        throng_draw_map(s->list, with->map, NULL);
    }
#endif
    for (int i = 0; i < 4; i++) {
        throng_sprite place = with->place;
        place.x += i == 1 ? 5000 : (float)i * 20;
        place.y += (float)(3 - i) * 15;
        emitter.seed++;
        throng_set_mask(s->list, i == 2 ? with->mask : NULL);
        throng_set_scissor(s->list, with->mask && i == 3 ? &(throng_rect){90, 20, 30, 40} : NULL);
        put(s, &emitter, &place, as_sprites);
    }
}

TEST(emitters_share_a_draw_with_actors_and_tiles) {
    scene *s = scene_open(NULL, WIDTH, HEIGHT);
    const kit things = make_kit(s);
    setting with = plain_setting(s, spray(things.cut_out));
    with.stage = throng_create_stage(s->context, NULL);
    for (int i = 0; i < 12; i++) {
        throng_sprite actor =
            image_sprite(scene_image(s, patterned_picture(14, 14, (uint64_t)i)), (float)i * 11, (float)i * 9);
        actor.flags = THRONG_SORT_BY_Y;
        throng_add_actor(s->context, with.stage, &actor);
    }
    throng_stats stats = compare(s, draw_setting, &with, "among actors");
    assert_int_equal(stats.draws, 1);
    assert_int_equal(stats.particles, 3 * 60);
#if THRONG_WITH_MAPS
    const throng_map map = throng_create_map(s->context, &(throng_grid){.cell_width = 9, .cell_height = 9});
    const throng_layer ground = throng_add_layer(s->context, map, "ground");
    const throng_tile tile = throng_add_tile(s->context, map, &(throng_tile_desc){.image = things.dot});
    for (int i = 0; i < 13; i++) {
        throng_set_tile(s->context, ground, (throng_cell){i, 12 - i}, tile);
    }
    compare(s, draw_setting, &with, "with a map that is not drawn");
    with.map = map;
    assert_int_equal(compare(s, draw_setting, &with, "among actors and tiles").draws, 1);
#endif
    scene_close(s);
}

TEST(emitters_pass_among_walkers_that_the_depth_buffer_sorts) {
    scene *s = scene_open(NULL, WIDTH, HEIGHT);
    setting with = plain_setting(s, spray(make_kit(s).flicker));
    with.stage = throng_create_stage(s->context, &(throng_stage_desc){.tweened = true, .depth_sorted = true});
    s->view.depth_bits = 24;
    for (int i = 0; i < 12; i++) {
        throng_sprite walker = image_sprite(scene_image(s, patterned_picture(14, 14, (uint64_t)i)), (float)i * 11, 0);
        const throng_tween walk = throng_move_to(walker.x, (float)(i * 37 % 100), 0, THRONG_SECOND * 5 / 4);
        walker.flags = THRONG_SORT_BY_Y;
        walker.blend = THRONG_BLEND_OPAQUE;
        throng_tween_actor(s->context, throng_add_actor(s->context, with.stage, &walker), &walk);
    }
    assert_int_equal(compare(s, draw_setting, &with, "among walkers").sorted_actors, 0);
    scene_close(s);
}

TEST(emitters_take_materials_masks_scissors_and_blend_modes) {
    scene *s = scene_open(NULL, WIDTH, HEIGHT);
    const kit things = make_kit(s);
    throng_effect_layer layer = spray(things.flicker);
    layer.additive = true;
    setting with = plain_setting(s, layer);
    const throng_sprite mask = throng_rect_sprite((throng_rect){70, 30, 25, 50}, WHITE);
    with.mask = &mask;
    compare(s, draw_setting, &with, "clipped");
    with.place.blend = THRONG_BLEND_SCREEN;
    compare(s, draw_setting, &with, "screened");
    with.place.blend = THRONG_BLEND_NORMAL;
    with.place.custom = &(throng_custom){{0.5F, 1, 0.25F, 1}, 0};
    with.place.material = make_material(s, "vec4 pixel(ThrongPixel p) { return p.color.bgra * p.custom; }");
    compare(s, draw_setting, &with, "with a material");
    scene_close(s);
}

TEST(an_appended_lists_emitters_keep_their_places_in_the_order) {
    scene *s = scene_open(NULL, WIDTH, HEIGHT);
    const kit things = make_kit(s);
    setting with = plain_setting(s, spray(things.flicker));
    const throng_sprite cover = throng_rect_sprite((throng_rect){40, 0, 20, 120}, BLUE);
    const throng_sprite other_cover = throng_rect_sprite((throng_rect){0, 50, 160, 10}, RED);
    throng_list *other = throng_create_list(s->context);
    with.place.flags = 0;
    throng_draw(scene_begin(s), &cover);
    draw_as_sprites(s, &with.emitter, &with.place);
    throng_draw(s->list, &other_cover);
    const picture expected = scene_finish(s);
    throng_draw(scene_begin(s), &cover);
    throng_begin(other, &s->view);
    throng_draw_emitter(other, &with.emitter, &with.place);
    throng_append(s->list, other);
    throng_draw(s->list, &other_cover);
    assert_alike(scene_finish(s), expected, "appended");
    scene_close(s);
}

/* A list culls as it records from its second frame on, which moves what it has recorded. */
static void draw_among_culled_sprites(scene *s, const void *user, bool as_sprites) {
    const setting *with = user;
    for (int i = 0; i < 300; i++) {
        const throng_sprite bar = throng_rect_sprite((throng_rect){i % 3 ? 9000 : (float)i / 2, 0, 1, HEIGHT}, BLUE);
        throng_draw(s->list, &bar);
        if (i % 110 == 40) {
            throng_sprite place = throng_sprite_at((float)i / 2, 60);
            put(s, &with->emitter, &place, as_sprites);
        }
    }
}

TEST(emitters_keep_their_places_among_sprites_that_are_culled) {
    scene *s = scene_open(NULL, WIDTH, HEIGHT);
    const setting with = plain_setting(s, spray(make_kit(s).flicker));
    for (int frame = 0; frame < 2; frame++) {
        const throng_stats stats = compare(s, draw_among_culled_sprites, &with, "among culled sprites");
        assert_int_equal(stats.sprites, 303);
        assert_int_equal(stats.culled, 200);
    }
    scene_close(s);
}

TEST(in_a_3d_scene_an_effect_lies_along_the_scenes_axes) {
    scene *s = scene_open(NULL, WIDTH, HEIGHT);
    const kit things = make_kit(s);
    const setting with = plain_setting(s, spray(things.flicker));
    draw_as_sprites((scene_begin(s), s), &with.emitter, &with.place);
    const picture expected = scene_finish(s);
    /* The screen's y is the world's z. */
    const throng_scene side_on = {{2.0F / WIDTH, 0, 0, 0, 0, 0, 0.001F, 0, 0, -2.0F / HEIGHT, 0, 0, -1, 1, 0, 1},
                                  .right = {1, 0, 0},
                                  .down = {0, 0, 1}};
    for (int lifted = 0; lifted < 2; lifted++) {
        throng_scene moved = side_on;
        throng_sprite place = throng_sprite_at(with.place.x, 7);
        place.z = lifted ? with.place.y : 0;
        moved.view_projection[13] -= lifted ? 0 : with.place.y * 2 / HEIGHT;
        s->view.scene = &moved;
        throng_draw_emitter(scene_begin(s), &with.emitter, &place);
        const picture copy = solid_picture(WIDTH, HEIGHT, CLEAR);
        picture_paste(copy, 0, 0, expected);
        assert_alike(scene_finish(s), copy, "side on, %d", lifted);
    }
    scene_close(s);
}

TEST(the_upload_does_not_grow_with_the_particles_and_far_emitters_cost_none) {
    scene *s = scene_open_null(NULL, WIDTH, HEIGHT);
    const kit things = make_kit(s);
    throng_effect_layer layer = spray(things.flicker);
    layer.rate = 882000;
    const setting with = plain_setting(s, layer);
    throng_stats stats = {0};
    for (int frame = 0; frame < 6; frame++) {
        const throng_sprite place = throng_sprite_at(frame < 3 ? 50 : 500, 50);
        s->view.now += 16 * MS;
        throng_draw_emitter(scene_begin(s), &with.emitter, &place);
        assert_int_equal(throng_flush(s->list), THRONG_OK);
        throng_end_frame(s->context);
        stats = throng_get_stats(s->context);
        assert_int_equal(stats.quads, frame < 3 ? 882000 : 0);
        assert_int_equal(stats.culled, frame >= 3);
        require(frame == 0 || stats.bytes_uploaded <= (frame < 3 ? 1024 : 0));
    }
    scene_close(s);
}

typedef struct crowded {
    setting settings[2];
    throng_image walls[24];
} crowded;

static void draw_crowded(scene *s, const void *user, bool as_sprites) {
    const crowded *all = user;
    for (size_t i = 0; i < COUNT(all->walls); i++) {
        const throng_sprite wall = image_sprite(all->walls[i], (float)i * 6 - 100, (float)(i % 5) * 25 - 100);
        throng_sprite place = throng_sprite_at((float)i * 6, 60);
        throng_draw(s->list, &wall);
        put(s, &all->settings[i % 2].emitter, &place, as_sprites);
    }
}

TEST(a_frame_over_the_gpu_budget_draws_them_all) {
    scene *s = scene_open(&(throng_desc){.budgets.gpu_bytes = 768 << 10, .page_size = 256}, WIDTH, HEIGHT);
    const kit things = make_kit(s);
    crowded all = {{plain_setting(s, spray(things.flicker)), plain_setting(s, spray(things.cut_out))}, {{0}}};
    for (size_t i = 0; i < COUNT(all.walls); i++) {
        all.walls[i] = scene_image(s, patterned_picture(120, 120, i));
    }
    const throng_stats stats = compare(s, draw_crowded, &all, "in slices");
    require(stats.extra_passes > 0);
    assert_int_equal(stats.cpu_particles, 0);
    scene_take_log(s);
    scene_close(s);
}

TEST(emitters_come_back_after_a_lost_context) {
    scene *s = scene_open(NULL, WIDTH, HEIGHT);
    const setting with = plain_setting(s, spray(make_kit(s).cut_out));
    compare(s, draw_setting, &with, "before");
    tg_error error;
    require(headless_lose_context(scene_gl(), &error));
    assert_int_equal(throng_restore_gpu(s->context), THRONG_OK);
    assert_int_equal(compare(s, draw_setting, &with, "after").cpu_particles, 0);
    scene_close(s);
}

TEST(art_with_a_texture_of_its_own_is_drawn_by_the_cpu_which_says_so) {
    scene *s = scene_open(NULL, WIDTH, HEIGHT);
    throng_effect_layer layer = spray((throng_clip){0});
    layer.image = throng_create_target(s->context, 4, 4);
    throng_begin(s->list, &(throng_view){.target = layer.image, .clear = true, .clear_color = GREEN});
    throng_flush(s->list);
    const setting with = plain_setting(s, layer);
    assert_int_equal(compare(s, draw_setting, &with, "a target").cpu_particles, 3 * 60);
    assert_logged_once(s, "the CPU draws effect 'test'");
    scene_close(s);
}

TEST(a_bad_emitter_is_reported_and_the_rest_is_drawn) {
    scene *s = scene_open(NULL, 32, 32);
    const kit things = make_kit(s);
    const throng_effect effect = make_effect(s, spray(things.flicker));
    const throng_effect gone = make_effect(s, spray(things.flicker));
    const throng_sprite rest = throng_rect_sprite((throng_rect){0, 0, 2, 2}, RED);
    const throng_tween backwards = throng_move_to(1, 1, 0, -1);
    const throng_trail trail = {1, {{0, NAN, 0, 0, 0}}};
    const char *const causes[] = {"not finite", "stops before", "stale", "negative", "trail", "never ends"};
    throng_destroy_effect(s->context, gone);
    for (size_t i = 0; i < COUNT(causes); i++) {
        throng_emitter emitter = throng_emit(i == 2 ? gone : effect, 0);
        throng_sprite place = clip_sprite(things.gunner, i == 0 ? NAN : 16, 16);
        emitter.stop = i == 1 ? -1 : emitter.stop;
        emitter.tweens = &backwards;
        emitter.tween_count = i == 3;
        emitter.trail = i == 4 ? &trail : NULL;
        emitter.event = throng_intern(s->context, i == 5 ? "fire" : NULL);
        throng_draw_emitter(scene_begin(s), &emitter, &place);
        throng_draw(s->list, &rest);
        const picture drawn = scene_finish(s);
        assert_int_equal(count_color(drawn, RED), 4);
        assert_int_equal(count_color(drawn, CLEAR), 32 * 32 - 4);
        assert_int_equal(s->flushed, i == 2 ? THRONG_ERROR_HANDLE : THRONG_ERROR_ARGUMENT);
        assert_logged_once(s, causes[i]);
    }
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(emitters_share_a_draw_with_actors_and_tiles),
        cmocka_unit_test(emitters_pass_among_walkers_that_the_depth_buffer_sorts),
        cmocka_unit_test(emitters_take_materials_masks_scissors_and_blend_modes),
        cmocka_unit_test(an_appended_lists_emitters_keep_their_places_in_the_order),
        cmocka_unit_test(emitters_keep_their_places_among_sprites_that_are_culled),
        cmocka_unit_test(in_a_3d_scene_an_effect_lies_along_the_scenes_axes),
        cmocka_unit_test(the_upload_does_not_grow_with_the_particles_and_far_emitters_cost_none),
        cmocka_unit_test(a_frame_over_the_gpu_budget_draws_them_all),
        cmocka_unit_test(emitters_come_back_after_a_lost_context),
        cmocka_unit_test(art_with_a_texture_of_its_own_is_drawn_by_the_cpu_which_says_so),
        cmocka_unit_test(a_bad_emitter_is_reported_and_the_rest_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
