/* Which pixels of an image land where: placement, filtering, neighbours in the atlas, and seams between tiles. */
#include "drawing/bleeding.h"

#include <math.h>

TEST(the_pivot_lands_on_the_position_pixel_for_pixel) {
    scene *s = scene_open(NULL, 24, 16);
    picture pattern = patterned_picture(7, 5, 1);
    throng_image_desc centred = {.width = 7, .height = 5, .pixels = pattern.pixels};
    throng_sprite sprites[] = {image_sprite(make_art(s, pattern, (throng_vec2){2, 4}).image, 3, 6),
                               image_sprite(throng_create_image(s->context, &centred), 15, 10)};
    picture expected = solid_picture(24, 16, CLEAR);
    picture_paste(expected, 1, 2, pattern);
    picture_paste(expected, 12, 8, pattern);
    assert_picture(scene_draw(s, sprites, 2), expected);
    sprites[0].flags = sprites[1].flags = THRONG_LINEAR;
    assert_picture(scene_draw(s, sprites, 2), expected);
    scene_close(s);
}

TEST(any_pose_matches_the_software_renderer) {
    scene *s = scene_open(NULL, 48, 48);
    art arts[] = {make_art(s, figure_picture(1), (throng_vec2){5, 9}),
                  make_art(s, patterned_picture(9, 6, 2), (throng_vec2){-1.5F, 2.25F}),
                  make_art(s, solid_picture(1, 1, RED), (throng_vec2){0, 0})};
    uint64_t seed = 1;
    for (int round = 0; round < 240; round++) {
        const art *source = &arts[round % 3];
        throng_sprite sprite = image_sprite(source->image, random_float(&seed, 16, 32), random_float(&seed, 16, 32));
        throng_affine skew = {1, random_float(&seed, -0.5F, 0.5F), random_float(&seed, -0.8F, 0.8F), 0.9F, 2, -3};
        pose_at_random(&sprite, &seed);
        sprite.flags |= round % 2 ? THRONG_LINEAR : 0;
        sprite.pivot = (uint8_t)(round % 4 < 2 ? 0 : random_between(&seed, 1, THRONG_PIVOT_BOTTOM_RIGHT));
        sprite.transform = round % 5 == 0 ? &skew : NULL;
        sprite.tint = round % 7 == 0 ? throng_rgba(200, 90, 255, 170) : WHITE;
        assert_draws(s, &sprite, source, "round %d", round);
    }
    scene_close(s);
}

TEST(at_half_a_pixel_no_row_or_column_is_lost_or_doubled) {
    scene *s = scene_open(NULL, 24, 24);
    picture pattern = patterned_picture(7, 5, 3);
    throng_sprite sprite = image_sprite(scene_image(s, pattern), 11.5F, 12.5F);
    throng_image target = throng_create_target(s->context, 24, 24);
    for (uint32_t i = 0; i < 16; i++) {
        sprite.flags = i & 3;
        sprite.rotation = (float)(i >> 2) * QUARTER_TURN;
        s->view.target = (throng_image){0};
        picture drawn = scene_draw(s, &sprite, 1);
        for (int p = 0; p < 35; p++) {
            require_that(count_color(drawn, pattern.pixels[p]) == 1, "pose %u, pixel %d", i, p);
        }
        s->view.target = target;
        assert_picture_near(scene_draw(s, &sprite, 1), drawn, 0, "pose %u in a target", i);
    }
    scene_close(s);
}

TEST(a_flip_equals_a_scale_of_minus_one) {
    scene *s = scene_open(NULL, 40, 40);
    art figure = make_art(s, figure_picture(4), (throng_vec2){3, 8});
    for (uint32_t i = 0; i < 48; i++) {
        throng_sprite flipped = image_sprite(figure.image, 20 + (float)(i % 3) / 4, 19.5F);
        flipped.rotation = (float)(i >> 3) * QUARTER_TURN / 2;
        flipped.flags = i & 4 ? THRONG_LINEAR : 0;
        throng_sprite scaled = flipped;
        flipped.flags |= i & 3;
        scaled.scale_x = i & THRONG_FLIP_X ? -1 : 1;
        scaled.scale_y = i & THRONG_FLIP_Y ? -1 : 1;
        assert_picture_near(scene_draw(s, &flipped, 1), scene_draw(s, &scaled, 1), 0, "pose %u", i);
    }
    scene_close(s);
}

static throng_sprite green_among_magenta(scene *s) {
    throng_sprite green = {0};
    for (int i = 0; i < 61; i++) {
        throng_sprite sprite = image_sprite(scene_image(s, solid_picture(11, 9, i == 30 ? GREEN : MAGENTA)), 0, 0);
        green = i == 30 ? sprite : green;
        scene_draw(s, &sprite, 1);
    }
    return green;
}

TEST(neighbours_in_the_atlas_never_show) {
    for (uint32_t mips = 0; mips <= 4; mips += 2) {
        scene *s = scene_open(&(throng_desc){.page_size = 128, .mip_levels = mips}, 8, 8);
        sweep_for_bleeding(s, green_among_magenta(s), path_of("%u mips", mips).text);
        scene_close(s);
    }
}

TEST(what_lies_around_a_region_never_shows) {
    picture sheet = solid_picture(32, 32, MAGENTA);
    picture_fill(sheet, 5, 11, 11, 9, GREEN);
    for (uint32_t mips = 0; mips <= 3; mips += 3) {
        scene *s = scene_open(&(throng_desc){.mip_levels = mips}, 8, 8);
        throng_sprite sprite = image_sprite(scene_image(s, sheet), 0, 0);
        throng_shape shape = {.size = {12, 12}, .scroll = {7.3F, 4}, .region = {5, 11, 11, 9}};
        sprite.shape = &shape;
        sweep_for_bleeding(s, sprite, path_of("a region, %u mips", mips).text);
        shape.fill = THRONG_FILL_TILE;
        sweep_for_bleeding(s, sprite, path_of("a tiled region, %u mips", mips).text);
        scene_close(s);
    }
}

TEST(mips_average_what_is_zoomed_out) {
    scene *s = scene_open(&(throng_desc){.mip_levels = 2}, 8, 8);
    picture stripes = solid_picture(32, 32, BLACK);
    for (int x = 0; x < 32; x += 4) {
        picture_fill(stripes, x, 0, 1, 32, WHITE);
    }
    throng_sprite sprite = image_sprite(scene_image(s, stripes), 0, 0);
    sprite.flags = THRONG_LINEAR;
    assert_pixel(scene_draw(s, &sprite, 1), 4, 3, WHITE);
    s->view.camera.zoom = 0.25F;
    assert_picture_near(scene_draw(s, &sprite, 1), solid_picture(8, 8, throng_rgba(64, 64, 64, 255)), 1, "zoomed out");
    scene_close(s);
}

static void draw_tiles_around_the_camera(scene *s, const throng_image tiles[2], uint32_t flags, uint64_t *seed) {
    const throng_camera *camera = &s->view.camera;
    int reach = (int)(60 / camera->zoom / 16) + 2;
    scene_begin(s);
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach; column++) {
            throng_sprite tile = image_sprite(tiles[(row + column) & 1], (floorf(camera->x / 16) + (float)column) * 16,
                                              (floorf(camera->y / 16) + (float)row) * 16);
            tile.flags = flags | (uint32_t)random_between(seed, 0, 3);
            tile.rotation = (float)random_between(seed, 0, 3) * QUARTER_TURN;
            throng_draw(s->list, &tile);
        }
    }
}

TEST(tiles_leave_no_seam_at_any_offset_zoom_or_distance) {
    uint64_t seed = 2;
    for (uint32_t mips = 0; mips <= 2; mips += 2) {
        scene *s = scene_open(&(throng_desc){.mip_levels = mips}, 83, 64);
        throng_image tiles[] = {make_art(s, solid_picture(16, 16, GREEN), (throng_vec2){8, 8}).image,
                                make_art(s, solid_picture(16, 16, BLACK), (throng_vec2){8, 8}).image};
        s->view.clear_color = MAGENTA;
        for (int round = 0; round < 320; round++) {
            float far = round & 1 ? 20000 * 16 : 0;
            bool halves = round % 5 == 0;
            s->view.camera = (throng_camera){.x = far + (halves ? 0.5F : random_float(&seed, -40, 40)),
                                             .y = (halves ? 7.5F : random_float(&seed, -40, 40)) - far,
                                             .origin = {0.5F, 0.5F},
                                             .zoom = halves ? (float)(round % 3 + 1) : random_float(&seed, 0.3F, 4),
                                             .rotation = round & 8 ? random_float(&seed, 0, 6) : 0,
                                             .snap = round & 4};
            draw_tiles_around_the_camera(s, tiles, round & 2 ? THRONG_LINEAR : 0, &seed);
            picture drawn = scene_finish(s);
            int gaps = 83 * 64 - count_color(drawn, GREEN) - count_color(drawn, BLACK);
            require_that(gaps == 0, "%d gaps in round %d: %u mips, zoom %g, rotation %g, snap %d", gaps, round, mips,
                         (double)s->view.camera.zoom, (double)s->view.camera.rotation, s->view.camera.snap);
        }
        scene_close(s);
    }
}

TEST(soft_edges_are_chosen_for_each_sprite_in_one_draw) {
    scene *s = scene_open(NULL, 64, 32);
    throng_image square = make_art(s, solid_picture(16, 16, WHITE), (throng_vec2){8, 8}).image;
    throng_sprite sprites[] = {image_sprite(square, 16, 16), image_sprite(square, 48, 16)};
    sprites[0].rotation = sprites[1].rotation = 0.3F;
    sprites[1].flags = THRONG_SOFT_EDGES;
    picture drawn = scene_draw(s, sprites, 2);
    int partial[2] = {0};
    double area[2] = {0};
    for (int i = 0; i < 64 * 32; i++) {
        partial[i % 64 / 32] += drawn.pixels[i].a % 255 != 0;
        area[i % 64 / 32] += drawn.pixels[i].a / 255.0;
    }
    assert_int_equal(partial[0], 0);
    assert_in_range(partial[1], 50, 80);
    assert_near(area[1], 256, 1);
    assert_int_equal(throng_get_stats(s->context).draws, 1);
    scene_close(s);
}

TEST(an_image_too_large_for_a_page_or_a_texture_draws_the_same) {
    scene *s = scene_open(&(throng_desc){.page_size = 64, .max_texture_size = 128}, 64, 48);
    art arts[] = {make_art(s, patterned_picture(100, 70, 5), (throng_vec2){50, 30}),
                  make_art(s, patterned_picture(300, 140, 6), (throng_vec2){126, 120})};
    uint64_t seed = 3;
    for (int round = 0; round < 24; round++) {
        throng_sprite sprite = image_sprite(arts[round % 2].image, random_float(&seed, 20, 40), 24);
        pose_at_random(&sprite, &seed);
        sprite.flags |= round & 2 ? THRONG_LINEAR : 0;
        sprite.tint.a = 200;
        assert_draws(s, &sprite, &arts[round % 2], "round %d", round);
    }
    scene_close(s);
}

TEST(far_from_the_origin_and_after_many_turns_it_is_still_right) {
    scene *s = scene_open(NULL, 40, 40);
    art figure = make_art(s, figure_picture(7), (throng_vec2){5, 5});
    uint64_t seed = 4;
    for (int round = 0; round < 24; round++) {
        float far = ldexpf(round % 2 ? -1 : 1, round);
        throng_sprite sprite = image_sprite(figure.image, far + 1.25F, 2.5F - far);
        pose_at_random(&sprite, &seed);
        sprite.rotation += (float)round * 100;
        s->view.camera = (throng_camera){far + 0.3F, -far, {0.5F, 0.5F}, 1.3F, (float)(round % 3), false};
        assert_draws(s, &sprite, &figure, "round %d", round);
    }
    scene_close(s);
}

TEST(trimming_does_not_change_a_zoomed_out_picture) {
    scene *s = scene_open(&(throng_desc){.mip_levels = 3}, 24, 24);
    picture trimmed = solid_picture(64, 64, CLEAR);
    picture_paste(trimmed, 19, 13, patterned_picture(22, 27, 8));
    picture whole = solid_picture(64, 64, throng_rgba(0, 0, 0, 1));
    picture_paste(whole, 19, 13, patterned_picture(22, 27, 8));
    throng_sprite sprites[] = {image_sprite(scene_image(s, trimmed), 2.3F, 1),
                               image_sprite(scene_image(s, whole), 2.3F, 1)};
    sprites[0].flags = sprites[1].flags = THRONG_LINEAR;
    for (int eighths = 1; eighths <= 4; eighths++) {
        s->view.camera.zoom = (float)eighths / 8;
        assert_picture_near(scene_draw(s, &sprites[0], 1), scene_draw(s, &sprites[1], 1), 3, "%d eighths", eighths);
    }
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pivot_lands_on_the_position_pixel_for_pixel),
        cmocka_unit_test(any_pose_matches_the_software_renderer),
        cmocka_unit_test(at_half_a_pixel_no_row_or_column_is_lost_or_doubled),
        cmocka_unit_test(a_flip_equals_a_scale_of_minus_one),
        cmocka_unit_test(neighbours_in_the_atlas_never_show),
        cmocka_unit_test(what_lies_around_a_region_never_shows),
        cmocka_unit_test(mips_average_what_is_zoomed_out),
        cmocka_unit_test(tiles_leave_no_seam_at_any_offset_zoom_or_distance),
        cmocka_unit_test(soft_edges_are_chosen_for_each_sprite_in_one_draw),
        cmocka_unit_test(an_image_too_large_for_a_page_or_a_texture_draws_the_same),
        cmocka_unit_test(far_from_the_origin_and_after_many_turns_it_is_still_right),
        cmocka_unit_test(trimming_does_not_change_a_zoomed_out_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
