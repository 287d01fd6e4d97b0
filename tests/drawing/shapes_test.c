/* Nine-slices, tiling, regions and rectangles. */
#include "drawing/reference.h"

#include <math.h>

static const throng_insets uneven = {2, 3, 4, 5};

TEST(a_nine_slice_keeps_its_borders_and_fills_its_centre) {
    scene *s = scene_open(NULL, 48, 48);
    picture holed = patterned_picture(11, 12, 2);
    picture_fill(holed, 0, 0, 11, 2, CLEAR);
    picture_fill(holed, 5, 0, 6, 12, CLEAR);
    art arts[] = {make_nine_slice(s, patterned_picture(11, 12, 1), uneven, false),
                  make_nine_slice(s, patterned_picture(11, 12, 1), uneven, true),
                  make_nine_slice(s, holed, uneven, true),
                  make_nine_slice(s, patterned_picture(9, 5, 3), (throng_insets){3, 0, 0, 0}, false),
                  make_nine_slice(s, patterned_picture(6, 8, 4), uneven, false)};
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        const art *source = &arts[round % 5];
        throng_shape shape = {.fill = (throng_fill)(round % 3 + 1),
                              .size = {random_float(&seed, 0, 30), random_float(&seed, 0, 30)}};
        throng_sprite sprite = image_sprite(source->image, 24.25F, 24);
        sprite.shape = &shape;
        sprite.pivot = (uint8_t)random_between(&seed, 0, THRONG_PIVOT_BOTTOM_RIGHT);
        if (round % 4 == 0) {
            pose_at_random(&sprite, &seed);
        }
        assert_draws(s, &sprite, source, "round %d: art %d, fill %d, %g by %g", round, round % 5, shape.fill,
                     (double)shape.size.x, (double)shape.size.y);
    }
    scene_close(s);
}

TEST(a_nine_slice_covers_its_box_exactly_once_at_any_size) {
    scene *s = scene_open(NULL, 24, 24);
    throng_color veil = throng_rgba(255, 255, 255, 128);
    throng_color once = throng_rgba(128, 128, 128, 128);
    throng_sprite sprite = image_sprite(make_nine_slice(s, solid_picture(9, 10, veil), uneven, false).image, 0, 0);
    for (int step = 0; step < 640; step++) {
        throng_shape shape = {.fill = step & 1 ? THRONG_FILL_TILE : THRONG_FILL_STRETCH,
                              .size = {(float)(step >> 2) / 8, (float)(step * 37 % 160) / 8}};
        sprite.shape = &shape;
        sprite.flags = step & 2 ? THRONG_LINEAR : 0;
        sprite.x = 2 + (float)(step % 7 % 4) / 4;
        sprite.y = 1 + (float)(step % 3) / 2;
        picture drawn = scene_draw(s, &sprite, 1);
        for (int y = 0; y < 24; y++) {
            for (int x = 0; x < 24; x++) {
                float inside = fminf(fminf((float)x + 0.5F - sprite.x, sprite.x + shape.size.x - (float)x - 0.5F),
                                     fminf((float)y + 0.5F - sprite.y, sprite.y + shape.size.y - (float)y - 0.5F));
                throng_color found = *pixel_at(drawn, x, y);
                require_that((inside >= 0 && colors_near(found, once, 1)) || (inside <= 0 && found.a == 0),
                             "step %d, %g by %g: (%d, %d) has an alpha of %d", step, (double)shape.size.x,
                             (double)shape.size.y, x, y, found.a);
            }
        }
        picture_free(drawn);
    }
    scene_close(s);
}

TEST(a_nine_slice_with_no_shape_is_the_plain_image) {
    scene *s = scene_open(NULL, 11, 12);
    art panel = make_nine_slice(s, patterned_picture(11, 12, 5), uneven, true);
    throng_sprite sprite = image_sprite(panel.image, 0, 0);
    assert_picture(scene_draw(s, &sprite, 1), panel.pixels);
    sprite.shape = &(throng_shape){.fill = THRONG_FILL_ART, .size = {11, 12}};
    assert_picture(scene_draw(s, &sprite, 1), panel.pixels);
    scene_close(s);
}

TEST(regions_stretch_tile_and_scroll) {
    scene *s = scene_open(NULL, 48, 48);
    art arts[] = {make_art(s, patterned_picture(14, 11, 6), (throng_vec2){7, 3}),
                  make_art(s, figure_picture(7), (throng_vec2){2, 10}),
                  make_nine_slice(s, patterned_picture(14, 11, 8), uneven, false)};
    uint64_t seed = 2;
    for (int round = 0; round < 240; round++) {
        const art *source = &arts[round % 3];
        throng_shape shape = {.fill = (throng_fill)(round % 4),
                              {random_float(&seed, 1, 36), random_float(&seed, 1, 36)},
                              {random_float(&seed, -500, 500), random_float(&seed, -20, 20)}};
        if (round % 3 == 2 || random_between(&seed, 0, 1)) {
            shape.region = (throng_rect){(float)random_between(&seed, 0, 6), (float)random_between(&seed, 0, 5),
                                         (float)random_between(&seed, 1, 8), (float)random_between(&seed, 1, 6)};
        }
        throng_sprite sprite = image_sprite(source->image, 23.6F, 24);
        sprite.shape = &shape;
        sprite.flags = random_between(&seed, 0, 1) ? THRONG_LINEAR : 0;
        sprite.pivot = (uint8_t)(round % 5 ? 0 : random_between(&seed, 1, THRONG_PIVOT_BOTTOM_RIGHT));
        pose_at_random(&sprite, &seed);
        assert_draws(s, &sprite, source, "round %d: art %d, fill %d, flags %u, region %g wide", round, round % 3,
                     shape.fill, sprite.flags, (double)shape.region.width);
    }
    scene_close(s);
}

TEST(whole_scrolls_and_huge_sizes_stay_exact) {
    scene *s = scene_open(NULL, 32, 8);
    picture pattern = patterned_picture(7, 5, 9);
    throng_sprite sprite = image_sprite(scene_image(s, pattern), -7000, 0);
    for (int scroll = -700003; scroll < 1000000; scroll += 350002) {
        sprite.shape = &(throng_shape){THRONG_FILL_TILE, {20000, 8}, {(float)scroll, 1}, {0, 0, 0, 0}};
        picture expected = solid_picture(32, 8, CLEAR);
        for (int i = 0; i < 32 * 8; i++) {
            expected.pixels[i] = *pixel_at(pattern, (i % 32 + scroll % 7 + 7) % 7, (i / 32 + 1) % 5);
        }
        assert_picture_near(scene_draw(s, &sprite, 1), expected, 0, "a scroll of %d", scroll);
    }
    scene_close(s);
}

TEST(a_shape_applies_to_each_frame_of_a_flip_book) {
    scene *s = scene_open(NULL, 24, 24);
    picture pictures[] = {patterned_picture(5, 4, 1), figure_picture(2)};
    throng_frame_desc frames[] = {{.hold = 1, .image = 0}, {.hold = 1, .image = 1}};
    throng_sheet sheet = make_sheet(s, pictures, 2, &(throng_clip_desc){.frames = frames, .frame_count = 2}, 1);
    throng_sprite sprite = clip_sprite(throng_find_clip_by_index(s->context, sheet, 0), 1, 2);
    sprite.shape = &(throng_shape){.fill = THRONG_FILL_TILE, .size = {21, 19}};
    for (s->view.now = 0; s->view.now < 2; s->view.now++) {
        assert_draws(s, &sprite, &(art){.pixels = pictures[s->view.now]}, "frame %d", (int)s->view.now);
    }
    scene_close(s);
}

TEST(rectangles_share_a_draw_with_images) {
    scene *s = scene_open(NULL, 24, 16);
    throng_sprite sprites[] = {throng_rect_sprite((throng_rect){2, 3, 10, 4}, RED),
                               image_sprite(scene_image(s, solid_picture(3, 3, GREEN)), 10, 5),
                               throng_rect_sprite((throng_rect){20, 2, 8, 3}, BLUE),
                               throng_rect_sprite((throng_rect){1, 9, 0, 5}, BLUE),
                               throng_rect_sprite((throng_rect){6, 12, 4, 2}, YELLOW)};
    sprites[2].rotation = QUARTER_TURN;
    sprites[4].pivot = THRONG_PIVOT_CENTER;
    picture expected = solid_picture(24, 16, CLEAR);
    picture_fill(expected, 2, 3, 10, 4, RED);
    picture_fill(expected, 10, 5, 3, 3, GREEN);
    picture_fill(expected, 17, 2, 3, 8, BLUE);
    picture_fill(expected, 4, 11, 4, 2, YELLOW);
    assert_picture(scene_draw(s, sprites, COUNT(sprites)), expected);
    assert_int_equal(throng_get_stats(s->context).draws, 1);
    scene_close(s);
}

TEST(a_shape_of_nothing_draws_nothing) {
    scene *s = scene_open(NULL, 16, 16);
    static const throng_shape shapes[] = {{.fill = THRONG_FILL_STRETCH, .size = {-4, 5}},
                                          {.fill = THRONG_FILL_TILE, .size = {5, 0}},
                                          {.region = {20, 0, 4, 4}},
                                          {.fill = THRONG_FILL_TILE, .size = {8, 8}, .region = {1, 1, 3, 0}},
                                          {.fill = THRONG_FILL_STRETCH, .size = {8, 8}, .region = {3, 3, -2, 2}}};
    throng_sprite sprite = image_sprite(scene_image(s, solid_picture(6, 6, RED)), 8, 8);
    for (size_t i = 0; i < COUNT(shapes); i++) {
        sprite.shape = &shapes[i];
        assert_picture_near(scene_draw(s, &sprite, 1), solid_picture(16, 16, CLEAR), 0, "shape %zu", i);
        require_that(!throng_hit(s->context, &sprite, 0, (throng_vec2){9, 9}, THRONG_HIT_PIXELS), "shape %zu is hit",
                     i);
    }
    scene_close(s);
}

TEST(the_edge_of_a_tiled_box_never_wraps) {
    scene *s = scene_open(NULL, 256, 256);
    picture tile = solid_picture(8, 8, MAGENTA);
    picture_fill(tile, 0, 0, 4, 4, GREEN);
    throng_sprite sprite = image_sprite(scene_image(s, tile), 0, 0);
    sprite.shape = &(throng_shape){.fill = THRONG_FILL_TILE, .size = {4, 4}};
    for (uint32_t flips = 0; flips < 4; flips++) {
        scene_begin(s);
        for (int step = 0; step < 1024; step++) {
            int row = step / 32;
            sprite.flags = flips;
            sprite.x = (float)(step % 32 * 8) + (float)step / 1024;
            sprite.y = (float)(row * 8) + (float)step / 1024;
            throng_draw(s->list, &sprite);
        }
        picture drawn = scene_finish(s);
        assert_int_equal(count_color(drawn, MAGENTA), 0);
        require(count_color(drawn, GREEN) > 15000);
    }
    scene_close(s);
}

TEST(soft_edges_smooth_a_nine_slices_outline_and_not_its_seams) {
    scene *s = scene_open(NULL, 40, 40);
    throng_sprite sprite = image_sprite(make_nine_slice(s, solid_picture(9, 10, WHITE), uneven, false).image, 20, 20);
    sprite.pivot = THRONG_PIVOT_CENTER;
    sprite.flags = THRONG_SOFT_EDGES;
    sprite.rotation = 0.4F;
    static const throng_vec2 sizes[] = {{24, 20}, {6, 8}, {3.5F, 30}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        sprite.shape = &(throng_shape){.fill = THRONG_FILL_ART, .size = sizes[i]};
        picture drawn = scene_draw(s, &sprite, 1);
        double area = 0;
        for (int p = 0; p < 40 * 40; p++) {
            area += drawn.pixels[p].a / 255.0;
        }
        assert_near(area, sizes[i].x * sizes[i].y, 0.5);
    }
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_nine_slice_keeps_its_borders_and_fills_its_centre),
        cmocka_unit_test(a_nine_slice_covers_its_box_exactly_once_at_any_size),
        cmocka_unit_test(a_nine_slice_with_no_shape_is_the_plain_image),
        cmocka_unit_test(regions_stretch_tile_and_scroll),
        cmocka_unit_test(whole_scrolls_and_huge_sizes_stay_exact),
        cmocka_unit_test(a_shape_applies_to_each_frame_of_a_flip_book),
        cmocka_unit_test(rectangles_share_a_draw_with_images),
        cmocka_unit_test(a_shape_of_nothing_draws_nothing),
        cmocka_unit_test(the_edge_of_a_tiled_box_never_wraps),
        cmocka_unit_test(soft_edges_smooth_a_nine_slices_outline_and_not_its_seams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
