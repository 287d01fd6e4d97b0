/* The order of sprites, their batches, culling, and what a frame costs. */
#include "drawing/reference.h"

#include <math.h>
#include <stdlib.h>

static throng_color color_of_number(size_t number) {
    return throng_rgba((uint8_t)number, (uint8_t)(number >> 8), (uint8_t)(number >> 16), 255);
}

static float random_depth(int kind, int pixel, uint64_t *seed) {
    static const float extremes[] = {0.0F, -0.0F, 1e-45F, -1e-45F,     1,          1.0000001F,
                                     -1,   3e38F, -3e38F, 16777216.0F, 16777218.0F};
    switch (kind) {
    case 0:
        return 5;
    case 1:
        return extremes[random_between(seed, 0, COUNT(extremes) - 1)];
    case 2:
        return (float)random_between(seed, -3, 3);
    case 3:
        return 1000 + (float)random_between(seed, 0, 40) / 16384;
    case 4: /* spread out, but all but equal on one pixel */
        return (float)(pixel - 700) * 1.37F * (1 + (float)random_between(seed, 0, 3) / 8388608);
    case 5: /* bunched, beside one that is far off */
        return pixel == 7 ? 1e9F : random_float(seed, -1, 1);
    default:
        return ldexpf(random_float(seed, -1, 1), random_between(seed, -60, 60));
    }
}

static int16_t random_layer(int kind, uint64_t *seed) {
    return (int16_t)(kind == 0   ? -7
                     : kind == 1 ? random_between(seed, -1, 1)
                                 : random_between(seed, -1, 1) * 32767 - random_between(seed, 0, 1));
}

static bool is_behind(const throng_sprite *a, const throng_sprite *b) {
    float depth_a = a->depth + (a->flags & THRONG_SORT_BY_Y ? a->y : 0);
    float depth_b = b->depth + (b->flags & THRONG_SORT_BY_Y ? b->y : 0);
    return a->layer != b->layer ? a->layer < b->layer : depth_a < depth_b;
}

/* A few dots land on each pixel. The one that shows must be the last of those that none is in front of. */
static void check_order(scene *s, size_t count, int depths, int layers, uint64_t seed) {
    int width = s->view.width;
    int area = width * s->view.height;
    throng_image dot = scene_image(s, solid_picture(1, 1, WHITE));
    throng_sprite *front = calloc((size_t)area, sizeof *front);
    require(front);
    picture expected = solid_picture(width, s->view.height, CLEAR);
    scene_begin(s);
    for (size_t i = 0; i < count; i++) {
        int at = random_between(&seed, 0, area - 1);
        int row = at / width;
        throng_sprite sprite = image_sprite(dot, (float)(at % width), (float)row);
        sprite.tint = color_of_number(i);
        sprite.depth = random_depth(depths, at, &seed);
        sprite.layer = random_layer(layers, &seed);
        sprite.flags = depths == 2 && i % 2 ? THRONG_SORT_BY_Y : 0;
        sprite.depth += depths == 2 && i % 2 == 0 ? sprite.y : -0.0F;
        throng_draw(s->list, &sprite);
        if (!front[at].image.id || !is_behind(&sprite, &front[at])) {
            front[at] = sprite;
            expected.pixels[at] = sprite.tint;
        }
    }
    free(front);
    assert_picture_near(scene_finish(s), expected, 0, "%zu sprites, depths %d, layers %d", count, depths, layers);
}

TEST(the_order_is_layer_then_depth_then_submission) {
    static const int sides[] = {1, 2, 4, 9, 40};
    scene *s = scene_open(NULL, 1, 1);
    for (size_t i = 0; i < COUNT(sides); i++) {
        scene_resize(s, sides[i], sides[i]);
        for (int kind = 0; kind < 21; kind++) {
            check_order(s, (size_t)sides[i] * (size_t)sides[i] * 3, kind % 7, kind / 7, (uint64_t)kind);
        }
    }
    scene_close(s);
}

TEST(workers_sort_a_long_list_the_same_way) {
    scene *s = scene_open(&(throng_desc){.jobs.workers = 3}, 320, 320);
    check_order(s, 270001, 6, 2, 1);
    check_order(s, 262145, 2, 0, 2);
    scene_close(s);
}

TEST(ties_keep_submission_order_whatever_the_atlas_does) {
    scene *s = scene_open(&(throng_desc){.page_size = 64, .budgets.decay_frames = 2}, 24, 1);
    throng_image images[24];
    for (size_t i = 0; i < COUNT(images); i++) {
        int side = i % 6 == 5 ? 70 : 40;
        images[i] = scene_image(s, solid_picture(side, side, color_of_number(i + 1)));
    }
    uint64_t seed = 3;
    for (int frame = 0; frame < 40; frame++) {
        throng_sprite sprites[8];
        picture expected = solid_picture(24, 1, CLEAR);
        for (int i = 0; i < 8; i++) {
            size_t choice = (size_t)random_between(&seed, 0, 23);
            sprites[i] = image_sprite(images[choice], (float)(3 * i), 0);
            picture_fill(expected, 3 * i, 0, 3, 1, color_of_number(choice + 1));
        }
        assert_picture_near(scene_draw(s, sprites, 8), expected, 0, "frame %d", frame);
    }
    require(throng_get_stats(s->context).pages > 1);
    scene_close(s);
}

static throng_sprite three_part_sprite(scene *s) {
    picture pictures[] = {solid_picture(1, 1, RED), solid_picture(1, 1, GREEN), solid_picture(1, 1, BLUE)};
    throng_part_desc parts[] = {throng_part_of(0), throng_part_of(1), throng_part_of(2)};
    parts[1].transform.tx = 1;
    parts[2].transform.tx = 2;
    throng_frame_desc frame = {.hold = 1, .parts = parts, .part_count = 3};
    throng_sheet sheet = make_sheet(s, pictures, 3, &(throng_clip_desc){.frames = &frame, .frame_count = 1}, 1);
    return clip_sprite(throng_find_clip_by_index(s->context, sheet, 0), 0, 0);
}

TEST(every_quad_draws_past_the_usual_limits) {
    static const int totals[] = {16383, 16384, 65536, 1000000};
    scene *s = scene_open(NULL, 1, 1);
    throng_sprite dot = image_sprite(scene_image(s, solid_picture(1, 1, WHITE)), 0, 0);
    throng_sprite cut_out = three_part_sprite(s);
    art panel = make_nine_slice(s, patterned_picture(3, 3, 1), (throng_insets){1, 1, 1, 1}, false);
    for (size_t i = 0; i < COUNT(totals); i++) {
        int dots = totals[i] - 2;
        scene_resize(s, 1000, dots / 1000 + 4);
        picture expected = solid_picture(1000, s->view.height, CLEAR);
        scene_begin(s);
        for (int n = 0; n < dots; n++) {
            int row = n / 1000 + 3;
            dot.x = (float)(n % 1000);
            dot.y = (float)row;
            dot.tint = expected.pixels[3000 + n] = color_of_number((size_t)n);
            throng_draw(s->list, &dot);
        }
        throng_sprite sliced = image_sprite(panel.image, 3, 0);
        sliced.shape = &(throng_shape){.fill = THRONG_FILL_ART, .size = {3, 3}};
        throng_draw(s->list, i % 2 ? &sliced : &cut_out);
        throng_draw(s->list, i % 2 ? &cut_out : &sliced);
        memcpy(expected.pixels, (throng_color[]){RED, GREEN, BLUE}, 3 * sizeof(throng_color));
        picture_paste(expected, 3, 0, panel.pixels);
        assert_picture_near(scene_finish(s), expected, 0, "%d quads", totals[i]);
        assert_int_equal(throng_get_stats(s->context).quads, dots + 12);
    }
    scene_close(s);
}

TEST(a_cut_out_sorts_as_one) {
    scene *s = scene_open(NULL, 4, 1);
    throng_sprite cut_out = three_part_sprite(s);
    throng_sprite sprites[] = {cut_out, cut_out, throng_rect_sprite((throng_rect){2, 0, 2, 1}, WHITE)};
    sprites[0].depth = 2;
    sprites[1].x = 1;
    sprites[2].depth = 1;
    picture drawn = scene_draw(s, sprites, 3);
    assert_memory_equal(drawn.pixels, ((throng_color[]){RED, GREEN, BLUE, WHITE}), 4 * sizeof(throng_color));
    scene_close(s);
}

TEST(images_tints_filters_and_custom_data_split_no_batch) {
    scene *s = scene_open(&(throng_desc){.page_size = 64}, 100, 100);
    throng_material material =
        make_material(s, "vec4 pixel(ThrongPixel p) {"
                         "  return vec4(p.color.r, p.custom.w, float(p.bits >> 24) / 255.0, p.color.g);"
                         "}");
    throng_image images[200];
    for (size_t i = 0; i < COUNT(images); i++) {
        images[i] = scene_image(s, solid_picture(8, 8, throng_rgba((uint8_t)i, 255, 0, 255)));
    }
    picture expected = solid_picture(100, 100, BLACK);
    s->view.clear_color = BLACK;
    scene_begin(s);
    for (uint32_t i = 0; i < 10000; i++) {
        uint32_t row = i / 100;
        throng_sprite sprite = image_sprite(images[i * 7 % 200], (float)(i % 100), (float)row);
        sprite.scale_x = sprite.scale_y = 0.125F;
        sprite.tint.b = (uint8_t)i;
        sprite.flags = i % 3 ? THRONG_LINEAR : 0;
        sprite.blend = i % 5 ? THRONG_BLEND_NORMAL : THRONG_BLEND_ADD;
        sprite.depth = (float)(i % 17);
        sprite.material = material;
        sprite.custom = &(throng_custom){{0, 0, 0, (float)(i % 251) / 255}, i << 24};
        throng_draw(s->list, &sprite);
        expected.pixels[i] = throng_rgba((uint8_t)(i * 7 % 200), (uint8_t)(i % 251), (uint8_t)i, 255);
    }
    assert_picture(scene_finish(s), expected);
    assert_int_equal(throng_get_stats(s->context).draws, 1);
    require(throng_get_stats(s->context).pages > 1);
    scene_close(s);
}

TEST(each_batch_says_why_it_ended) {
    static const throng_batch_end ends[] = {THRONG_BATCH_MATERIAL, THRONG_BATCH_MATERIAL, THRONG_BATCH_BLEND,
                                            THRONG_BATCH_TEXTURE,  THRONG_BATCH_SCISSOR,  THRONG_BATCH_END_OF_LIST};
    scene *s = scene_open_null(NULL, 8, 8);
    throng_sprite sprite = throng_rect_sprite((throng_rect){0, 0, 4, 4}, RED);
    throng_sprite sprites[] = {sprite, sprite, sprite,
                               sprite, sprite, image_sprite(throng_create_target(s->context, 4, 4), 0, 0)};
    sprites[2].material = make_material(s, "vec4 pixel(ThrongPixel p) { return p.color; }");
    sprites[4].blend = sprites[5].blend = THRONG_BLEND_SCREEN;
    scene_begin(s);
    for (size_t i = 0; i < COUNT(sprites); i++) {
        throng_draw(s->list, &sprites[i]);
    }
    for (int again = 0; again < 2; again++) {
        throng_set_scissor(s->list, &(throng_rect){1, 1, 2, 2});
        throng_draw(s->list, &sprites[5]);
    }
    assert_int_equal(throng_flush(s->list), THRONG_OK);
    uint32_t count = 0;
    const throng_batch *batches = throng_get_batches(s->list, &count);
    assert_int_equal(count, COUNT(ends));
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(batches[i].end, ends[i]);
        assert_int_equal(batches[i].quads, i == 0 || i == 5 ? 2 : 1);
        assert_int_equal(batches[i].material.id, i == 1 ? sprites[2].material.id : 0);
        assert_int_equal(batches[i].blend, i >= 3 ? THRONG_BLEND_SCREEN : THRONG_BLEND_NORMAL);
        assert_int_equal(batches[i].texture.id, i >= 4 ? sprites[5].image.id : 0);
    }
    assert_contains(throng_batch_end_text(THRONG_BATCH_MATERIAL), "material");
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_is_layer_then_depth_then_submission),
        cmocka_unit_test(workers_sort_a_long_list_the_same_way),
        cmocka_unit_test(ties_keep_submission_order_whatever_the_atlas_does),
        cmocka_unit_test(every_quad_draws_past_the_usual_limits),
        cmocka_unit_test(a_cut_out_sorts_as_one),
        cmocka_unit_test(images_tints_filters_and_custom_data_split_no_batch),
        cmocka_unit_test(each_batch_says_why_it_ended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
