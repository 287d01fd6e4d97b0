/* What maps cost on GL, and how they work with the rest of what it draws. */
#include "base/thread.h"
#include "tile_drawing/world.h"

#include <math.h>
#include <stdlib.h>

#define PAINTS(color) "vec4 pixel(ThrongPixel p) { return vec4(" color ", p.color.a); }"

enum { WIDTH = 160, HEIGHT = 120 };

static throng_stats show_world(const world *w) {
    draw_world(w, scene_begin(w->s));
    picture_free(scene_finish(w->s));
    assert_int_equal(w->s->flushed, THRONG_OK);
    return throng_get_stats(w->s->context);
}

static throng_stats play_map(scene *s, throng_map map) {
    throng_draw_map(scene_begin(s), map, NULL);
    assert_int_equal(throng_flush(s->list), THRONG_OK);
    throng_end_frame(s->context);
    return throng_get_stats(s->context);
}

/* ---- Costs ---- */

TEST(a_still_map_uploads_and_allocates_nothing_and_an_edit_only_itself) {
    scene *s = scene_open(NULL, WIDTH, HEIGHT);
    world *w = make_world(s, 0, 1);
    play_map(s, w->map);
    const size_t calls = s->allocations.calls;
    for (int frame = 0; frame < 40; frame++) {
        s->view.now += THRONG_SECOND / 10;
        const throng_stats stats = play_map(s, w->map);
        assert_int_equal(stats.bytes_uploaded, 0);
        assert_int_equal(stats.draws, 1);
    }
    assert_int_equal(s->allocations.calls, calls);

    const throng_layer field = make_field(s, 4, 64, scene_image(s, solid_picture(4, 4, RED)));
    throng_set_tile(s->context, field, (throng_cell){0, 0}, 1 | THRONG_TILE_FLIP_X);
    play_map(s, field.map);
    throng_set_tile(s->context, field, (throng_cell){9, 9}, 1 | THRONG_TILE_FLIP_X);
    assert_int_equal(play_map(s, field.map).bytes_uploaded, 16);
    throng_set_tile(s->context, field, (throng_cell){9, 60}, 0);
    assert_int_equal(play_map(s, field.map).bytes_uploaded, 0);
    free(w);
    scene_close(s);
}

TEST(a_thousand_sprites_among_a_sorted_layer_are_one_draw) {
    scene *s = scene_open(NULL, WIDTH, HEIGHT);
    world *w = make_world(s, 4, 1);
    draw_world(w, scene_begin(s));
    for (int i = 0; i < 1000; i++) {
        throng_sprite sprite = w->folk[0];
        sprite.x = random_float(&w->seed, 0, WIDTH);
        sprite.y = random_float(&w->seed, 0, HEIGHT);
        throng_draw(s->list, &sprite);
    }
    scene_finish(s);
    const throng_stats stats = throng_get_stats(s->context);
    assert_int_equal(stats.draws, 1);
    require(stats.tiles > 1000 && stats.quads >= stats.tiles + 1000);
    free(w);
    scene_close(s);
}

TEST(a_frame_does_not_grow_with_the_map_and_memory_follows_the_view) {
    throng_stats first[2];
    for (int large = 0; large < 2; large++) {
        scene *s = scene_open_null(NULL, WIDTH, HEIGHT);
        const int side = large ? 2048 : 64;
        const throng_layer field = make_field(s, 4, side, scene_image(s, solid_picture(4, 4, RED)));
        first[large] = play_map(s, field.map);
        if (large) {
            require(s->allocations.live_bytes <= (size_t)5 * 2048 * 2048);
            s->view.camera.zoom = 0.25F;
            s->view.width = s->view.height = 2048;
            assert_int_equal(play_map(s, field.map).tiles, 2048 * 2048);
            s->view.camera.zoom = 1;
            s->view.width = s->view.height = HEIGHT;
            for (int frame = 0; frame < 200; frame++) {
                play_map(s, field.map);
            }
            assert_in_range(throng_get_stats(s->context).gpu_bytes, 1, first[large].gpu_bytes);
            require(s->allocations.live_bytes <= (size_t)5 * 2048 * 2048);
        }
        scene_close(s);
    }
    assert_int_equal(first[0].tiles, first[1].tiles);
    assert_int_equal(first[0].bytes_uploaded, first[1].bytes_uploaded);
}

/* Each quarter has its own colour, so the picture is known at any zoom. */
TEST(tiles_smaller_than_a_pixel_are_drawn_from_fewer) {
    enum { SIDE = 1024, SEEN = 64 };
    const throng_color colors[] = {RED, GREEN, BLUE, YELLOW};
    scene *s = scene_open(NULL, SEEN, SEEN);
    const throng_map map = throng_create_map(s->context, &(throng_grid){.cell_width = 8, .cell_height = 8});
    const throng_layer layer = throng_add_layer(s->context, map, "all");
    const picture expected = solid_picture(SEEN, SEEN, CLEAR);
    s->view.camera = (throng_camera){.origin = {0.5F, 0.5F}, .zoom = (float)SEEN / SIDE / 8};
    for (int i = 0; i < 4; i++) {
        const throng_tile tile = throng_add_tile(
            s->context, map, &(throng_tile_desc){.image = scene_image(s, solid_picture(8, 8, colors[i]))});
        throng_fill_tiles(s->context, layer,
                          (throng_cell_rect){(i % 2 - 1) * SIDE / 2, (i / 2 - 1) * SIDE / 2, SIDE / 2, SIDE / 2}, tile);
        picture_fill(expected, i % 2 * SEEN / 2, i / 2 * SEEN / 2, SEEN / 2, SEEN / 2, colors[i]);
        throng_draw_map(scene_begin(s), map, NULL);
        assert_picture_near(scene_finish(s), expected, 0, "after quarter %d", i);
    }
    assert_int_equal(throng_get_stats(s->context).tiles, SEEN * SEEN);
    throng_fill_tiles(s->context, layer, (throng_cell_rect){0, 0, 32, 16}, 1);
    picture_fill(expected, SEEN / 2, SEEN / 2, 2, 1, RED);
    throng_draw_map(scene_begin(s), map, NULL);
    assert_picture(scene_finish(s), expected);
    throng_fill_tiles(s->context, layer, (throng_cell_rect){64, 0, 32, 32}, 0);
    picture_fill(expected, SEEN / 2 + 4, SEEN / 2, 2, 2, CLEAR);
    throng_draw_map(scene_begin(s), map, NULL);
    assert_picture(scene_finish(s), expected);

    /* A small map is never thinned, so its few large tiles all show. */
    assert_int_equal(play_map(s, make_field(s, 8, 100, scene_image(s, solid_picture(99, 99, RED))).map).tiles,
                     100 * 100);
    scene_close(s);
}

TEST(thinned_diamonds_and_hexagons_leave_no_holes) {
    for (int kind = THRONG_GRID_ISOMETRIC; kind <= THRONG_GRID_HEXAGONAL; kind++) {
        scene *s = scene_open(NULL, 48, 48);
        const throng_grid grid = {(throng_grid_kind)kind, 16, 16, .hex_side = kind == THRONG_GRID_HEXAGONAL ? 8.0F : 0};
        const picture shape = solid_picture(16, 16, CLEAR);
        for (int y = 0; y < 16; y++) {
            const int from_tip = y < 8 ? y + 1 : 16 - y;
            const int half = grid.hex_side > 0 ? 2 * from_tip : from_tip;
            picture_fill(shape, 8 - half, y, 2 * half, 1, GREEN);
        }
        const throng_map map = throng_create_map(s->context, &grid);
        throng_fill_tiles(s->context, throng_add_layer(s->context, map, "all"),
                          (throng_cell_rect){-512, -512, 1024, 1024},
                          throng_add_tile(s->context, map, &(throng_tile_desc){.image = scene_image(s, shape)}));
        s->view.camera = (throng_camera){.origin = {0.5F, 0.5F}, .zoom = 0.0063F};
        throng_draw_map(scene_begin(s), map, NULL);
        assert_picture_near(scene_finish(s), solid_picture(48, 48, GREEN), 0, "kind %d", kind);
        assert_in_range(throng_get_stats(s->context).tiles, 1, 512 * 512);
        scene_close(s);
    }
}

TEST(far_apart_cells_cost_only_themselves_even_without_culling) {
    scene *s = scene_open(NULL, 8, 8);
    const throng_layer layer = make_field(s, 4, 1, scene_image(s, solid_picture(4, 4, RED)));
    throng_set_tile(s->context, layer, (throng_cell){16000000, -16000000}, 1);
    throng_set_tile(s->context, layer, (throng_cell){-16000000, 16000000}, 1);
    assert_int_equal(play_map(s, layer.map).tiles, 1);
    s->view.camera.zoom = 1e-9F;
    assert_int_equal(play_map(s, layer.map).tiles, 3);
    s->view.camera.zoom = 1;
    s->view.no_culling = true;
    assert_int_equal(play_map(s, layer.map).tiles, 3);
    assert_int_equal(count_color(scene_read(s), RED), 16);
    scene_close(s);
}

TEST(a_view_with_no_bounds_thins_a_huge_layer_and_says_so) {
    enum { SIDE = 96 * 32 };
    scene *s = scene_open_null(NULL, 8, 8);
    const throng_layer layer = make_field(s, 4, SIDE, scene_image(s, solid_picture(4, 4, RED)));
    s->view.no_culling = true;
    for (int frame = 0; frame < 2; frame++) {
        assert_int_equal(play_map(s, layer.map).tiles, SIDE * SIDE / 4);
    }
    assert_logged_once(s, "more than 8192 chunks in view");
    scene_close(s);
}

TEST(no_program_is_linked_in_a_flush) {
    scene_take_links();
    scene *s = scene_open(NULL, WIDTH, HEIGHT);
    const throng_material before = make_material(s, PAINTS("0.0, 1.0, 0.0"));
    world *w = make_world(s, 0, 1);
    w->places[0].material = before;
    w->places[2].material = make_material(s, PAINTS("0.0, 0.0, 1.0"));
    w->places[2].blend = THRONG_BLEND_OPAQUE;
    require(scene_take_links() > 0);
    show_world(w);
    assert_int_equal(scene_take_links(), 0);
    free(w);
    scene_close(s);
}

/* ---- With the rest ---- */

TEST(layers_take_materials_groups_custom_data_and_a_views_material) {
    scene *s = scene_open(NULL, WIDTH, HEIGHT);
    world *w = make_world(s, 9, 1);
    const throng_material materials[] = {
        make_material(s, "vec4 pixel(ThrongPixel p) { return vec4(p.custom.xy, float(p.bits) / 8.0, p.color.a); }"),
        make_material(s, "vec4 pixel(ThrongPixel p) { return vec4(p.color.gb, p.world.z, p.color.a); }")};
    const throng_custom custom = {{0.25F, 0.75F}, 3};
    w->places[1].material = materials[0];
    w->places[1].custom = &custom;
    w->places[1].added = throng_rgba(0, 0, 255, 40);
    w->places[2].material = materials[1];
    w->places[2].z = 1;
    assert_world(w, "apart");
    require(throng_get_stats(s->context).draws > 3);
    assert_int_equal(throng_group_materials(s->context, materials, 2), THRONG_OK);
    assert_world(w, "grouped");
    assert_int_equal(throng_get_stats(s->context).draws, 1);
    s->view.material = make_material(s, "vec4 pixel(ThrongPixel p) { return p.color.brga; }");
    assert_world(w, "under the view's");
    free(w);
    scene_close(s);
}

TEST(materials_see_a_tiles_companions_and_place) {
    scene *s = scene_open(NULL, 16, 16);
    const picture plain = solid_picture(4, 4, RED);
    const picture glow = patterned_picture(4, 4, 3);
    const throng_layer layer = make_field(
        s, 4, 4,
        throng_create_image(s->context, &(throng_image_desc){
                                            .width = 4, .height = 4, .pixels = plain.pixels, .emissive = glow.pixels}));
    throng_sprite place = throng_sprite_at(0, 0);
    const throng_sprite other = throng_rect_sprite((throng_rect){0, 0, 1, 1}, BLUE);
    if (THRONG_WITH_COMPANIONS) {
        place.material = make_material(s, "vec4 pixel(ThrongPixel p) { return throng_sample_emissive(p.uv); }");
        throng_draw_layer(scene_begin(s), layer, &place);
        throng_draw(s->list, &other);
        const picture drawn = scene_finish(s);
        for (int i = 1; i < 256; i++) {
            assert_pixel(drawn, i % 16, i / 16, *pixel_at(glow, i % 4, i / 16 % 4));
        }
    }
    place.material = make_material(s, "vec4 pixel(ThrongPixel p) { return vec4(floor(p.local) / 255.0, 0.0, 1.0); }");
    place.x = -3;
    throng_draw_layer(scene_begin(s), layer, &place);
    assert_pixel(scene_finish(s), 10, 6, throng_rgba(13, 6, 0, 255));
    scene_close(s);
}

TEST(masks_clip_a_map) {
    scene *s = scene_open(NULL, WIDTH, HEIGHT);
    world *w = make_world(s, 1, 1);
    throng_sprite mask = throng_rect_sprite((throng_rect){70, 0, 80, 70}, throng_rgba(255, 255, 255, 200));
    mask.rotation = 0.7F;
    picture drawn[2];
    for (int i = 0; i < 2; i++) {
        throng_set_mask(scene_begin(s), &mask);
        (i ? draw_world : draw_world_as_sprites)(w, s->list);
        drawn[i] = scene_finish(s);
    }
    assert_picture(drawn[1], drawn[0]);
    assert_in_range(count_color(drawn[0], CLEAR), WIDTH * HEIGHT / 2, WIDTH * HEIGHT - 2000);
    free(w);
    scene_close(s);
}

TEST(a_map_lies_along_a_scenes_right_and_down) {
    scene *s = scene_open(NULL, 32, 32);
    const throng_layer layer = make_field(s, 4, 200, scene_image(s, patterned_picture(4, 4, 1)));
    const throng_sprite flat = throng_sprite_at(-300, -200);
    throng_draw_layer(scene_begin(s), layer, &flat);
    const picture expected = scene_finish(s);

    /* Looking down at the ground, where two units are a pixel. */
    const throng_scene ground = {
        {1.0F / 32, 0, 0, 0, 0, 0, 0.01F, 0, 0, -1.0F / 32, 0, 0, -1, 1, 0, 1}, {2, 0, 0}, .down = {0, 0, 2}};
    throng_sprite place = throng_sprite_at(-600, 5);
    place.z = -400;
    s->view.scene = &ground;
    throng_draw_layer(scene_begin(s), layer, &place);
    assert_picture(scene_finish(s), expected);
    assert_in_range(throng_get_stats(s->context).tiles, 64, 4 * 1024);
    scene_close(s);
}

TEST(slices_a_small_budget_and_a_lost_context_give_the_same_picture) {
    static const size_t budgets[] = {0, 300000, 70000};
    picture first = {0};
    for (size_t i = 0; i < COUNT(budgets); i++) {
        scene *s = scene_open(&(throng_desc){.budgets.gpu_bytes = budgets[i], .page_size = 64}, WIDTH, HEIGHT);
        world *w = make_world(s, 0, 1);
        s->view.now = THRONG_SECOND / 4;
        throng_image large[32];
        for (size_t n = 0; n < COUNT(large); n++) {
            large[n] = scene_image(s, patterned_picture(60, 60, n));
        }
        for (int round = 0; round < 2; round++) {
            draw_world(w, scene_begin(s));
            for (size_t n = 0; n < COUNT(large); n++) {
                throng_sprite sprite = image_sprite(large[n], 4 * (float)n, 3 * (float)n);
                sprite.flags = THRONG_SORT_BY_Y;
                sprite.tint.a = 30;
                throng_draw(s->list, &sprite);
            }
            const picture drawn = scene_finish(s);
            const throng_stats stats = throng_get_stats(s->context);
            first = first.pixels ? first : drawn;
            assert_int_equal(s->flushed, THRONG_OK);
            assert_picture_near(drawn, first, 0, "budget %zu, round %d", budgets[i], round);
            assert_int_equal(stats.extra_passes > 0, i > 0);
            assert_int_equal(stats.cpu_tiles > 0, i == 2);
            require(i == 0 || stats.peak_gpu_bytes <= budgets[i]);
            require(headless_lose_context(scene_gl(), &(tg_error){0}));
            assert_int_equal(throng_restore_gpu(s->context), THRONG_OK);
        }
        if (i == 2) {
            assert_logged_once(s, "the CPU draws layer");
        }
        free(w);
        scene_close(s);
    }
}

TEST(a_layer_with_a_texture_of_its_own_keeps_its_place) {
    scene *s = scene_open(&(throng_desc){.page_size = 64}, WIDTH, HEIGHT);
    world *w = make_world(s, 0, 2);
    assert_world(w, "before");
    w->tiles[0].image = scene_image(s, patterned_picture(80, 4, 9));
    w->sizes[0] = (throng_vec2){80, 4};
    const throng_tile wide = throng_add_tile(s->context, w->map, &w->tiles[0]);
    for (int i = 0; i < WORLD_LAYERS * WORLD_SIDE * WORLD_SIDE; i++) {
        const int layer = i / WORLD_SIDE / WORLD_SIDE;
        throng_tile *cell = &w->cells[layer][i / WORLD_SIDE % WORLD_SIDE][i % WORLD_SIDE];
        if ((*cell & THRONG_TILE_NUMBER) == 1) {
            *cell = layer == 1 && i % 5 == 0;
            throng_set_tile(s->context, w->styles[layer].layer,
                            (throng_cell){WORLD_FIRST + i % WORLD_SIDE, WORLD_FIRST + i / WORLD_SIDE % WORLD_SIDE},
                            *cell * wide);
        }
    }
    for (int tied = 0; tied < 2; tied++) {
        for (int layer = 0; tied && layer < WORLD_LAYERS; layer++) {
            w->places[layer].layer = 0;
            w->places[layer].flags = THRONG_SORT_BY_Y;
        }
        assert_world(w, "tied: %d", tied);
        const throng_stats stats = throng_get_stats(s->context);
        assert_in_range(stats.cpu_tiles, 1, stats.tiles - 1);
    }
    assert_logged_once(s, "the CPU draws layer 'layer 1'");
    free(w);
    scene_close(s);
}

typedef struct recording {
    const world *w;
    throng_list *list;
} recording;

static void record(void *user) {
    const recording *job = user;
    draw_world(job->w, job->list);
}

TEST(two_lists_see_one_map_each_in_its_own_way_from_any_thread) {
    scene *s = scene_open(NULL, WIDTH, HEIGHT);
    world *w = make_world(s, 6, 1);
    throng_allocator allocator = counting_allocator(&(allocation_counts){0});
    throng_list *other = throng_create_list(s->context);
    for (int round = 0; round < 3; round++) {
        throng_view views[] = {s->view, s->view};
        views[0].viewport = (throng_rect){0, 0, WIDTH / 2.0F, HEIGHT};
        views[1].viewport = (throng_rect){WIDTH / 2.0F, 0, WIDTH / 2.0F, HEIGHT};
        views[1].camera = (throng_camera){100 + 30 * (float)round, 40, .zoom = 2};
        views[1].now = THRONG_SECOND / 5;
        picture drawn[2];
        for (int as_map = 0; as_map < 2; as_map++) {
            throng_begin(s->list, &views[0]);
            throng_begin(other, &views[1]);
            if (as_map) {
                recording job = {w, other};
                tg_thread *thread = tg_thread_start(&allocator, record, &job);
                require(thread);
                draw_world(w, s->list);
                tg_thread_join(&allocator, thread);
            } else {
                draw_world_as_sprites(w, s->list);
                draw_world_as_sprites(w, other);
            }
            assert_int_equal(throng_flush(other), THRONG_OK);
            drawn[as_map] = scene_finish(s);
        }
        assert_picture_near(drawn[1], drawn[0], 0, "round %d", round);
        edit_world(w);
    }
    throng_destroy_list(other);
    assert_world(w, "with one list left");
    free(w);
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_map_uploads_and_allocates_nothing_and_an_edit_only_itself),
        cmocka_unit_test(a_thousand_sprites_among_a_sorted_layer_are_one_draw),
        cmocka_unit_test(a_frame_does_not_grow_with_the_map_and_memory_follows_the_view),
        cmocka_unit_test(tiles_smaller_than_a_pixel_are_drawn_from_fewer),
        cmocka_unit_test(thinned_diamonds_and_hexagons_leave_no_holes),
        cmocka_unit_test(far_apart_cells_cost_only_themselves_even_without_culling),
        cmocka_unit_test(a_view_with_no_bounds_thins_a_huge_layer_and_says_so),
        cmocka_unit_test(no_program_is_linked_in_a_flush),
        cmocka_unit_test(layers_take_materials_groups_custom_data_and_a_views_material),
        cmocka_unit_test(materials_see_a_tiles_companions_and_place),
        cmocka_unit_test(masks_clip_a_map),
        cmocka_unit_test(a_map_lies_along_a_scenes_right_and_down),
        cmocka_unit_test(slices_a_small_budget_and_a_lost_context_give_the_same_picture),
        cmocka_unit_test(a_layer_with_a_texture_of_its_own_keeps_its_place),
        cmocka_unit_test(two_lists_see_one_map_each_in_its_own_way_from_any_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
