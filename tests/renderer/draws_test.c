/* How many draws and quads the game's own renderer is given. */
#include "renderer/stand_in.h"

/* With their gutters, 16 of them fill a page. */
enum { PAGE = 128, SIDE = 30, IMAGES = 64 };

static scene *open_with_images(stand_in *host, throng_desc desc, throng_image images[IMAGES]) {
    desc.page_size = PAGE;
    scene *s = stand_in_scene(host, &desc);
    for (int i = 0; i < IMAGES; i++) {
        images[i] = scene_image(s, patterned_picture(SIDE, SIDE, (uint64_t)i));
    }
    return s;
}

/* Every `step`th image, over and over in one place, so that no quad can pass another. */
static throng_stats draw_a_pile(scene *s, const throng_image images[IMAGES], int step) {
    scene_begin(s);
    for (int i = 0; i < 5 * IMAGES; i += step) {
        throng_sprite sprite = image_sprite(images[i % IMAGES], 0, 0);
        throng_draw(s->list, &sprite);
    }
    return stand_in_finish(s);
}

TEST(images_that_are_drawn_together_come_onto_one_page) {
    const size_t upload_bytes = (size_t)2 * 32 * 32 * 4;
    stand_in host = {.width = 64, .height = 64};
    throng_image images[IMAGES];
    scene *s = open_with_images(&host, (throng_desc){.budgets.upload_bytes = upload_bytes}, images);
    assert_int_equal(draw_a_pile(s, images, 1).pages, 4);
    assert_int_equal(draw_a_pile(s, images, 8).draws, 20);

    throng_stats stats = {0};
    for (int frame = 0; frame < 90; frame++) {
        stats = draw_a_pile(s, images, 8);
        assert_in_range(stats.pixel_bytes_uploaded, 0, upload_bytes);
        assert_int_equal(stats.pixel_bytes_uploaded, stats.images_moved * 32 * 32 * 4);
        assert_int_equal(stats.quads, 40);
    }
    assert_int_equal(stats.draws, 1);
    assert_int_equal(stats.resident_images, IMAGES);
    for (int frame = 0; frame < 200; frame++) {
        assert_int_equal(draw_a_pile(s, images, 8).images_moved, 0);
    }
    scene_close(s);
}

TEST(more_than_a_page_of_them_come_onto_as_few_as_hold_them) {
    stand_in host = {.width = 64, .height = 64};
    throng_image images[IMAGES];
    throng_image some[IMAGES];
    scene *s = open_with_images(&host, (throng_desc){0}, images);
    draw_a_pile(s, images, 1);
    for (int i = 0; i < IMAGES; i++) {
        some[i] = images[i - i % 3];
    }
    uint64_t moves = 0;
    for (int frame = 0; frame < 300; frame++) {
        moves += draw_a_pile(s, some, 1).images_moved;
    }
    assert_int_equal(throng_get_stats(s->context).pages_drawn, 2);
    assert_in_range(moves, 1, 22);
    scene_close(s);
}

TEST(gathering_keeps_to_the_gpu_budget) {
    const size_t budget = (size_t)PAGE * PAGE * 4 * 9 / 2;
    stand_in host = {.width = 64, .height = 64};
    throng_image images[IMAGES];
    scene *s = open_with_images(&host, (throng_desc){.budgets = {.gpu_bytes = budget, .decay_frames = 100}}, images);
    draw_a_pile(s, images, 1);
    for (int frame = 0; frame < 400; frame++) {
        assert_in_range(draw_a_pile(s, images, 8).peak_gpu_bytes, 0, budget);
    }
    assert_int_equal(throng_get_stats(s->context).draws, 1);
    assert_int_equal(host.textures, 1);
    scene_close(s);
}

TEST(quads_that_do_not_overlap_share_a_draw_whatever_lies_between) {
    stand_in host = {.width = 512, .height = 512};
    throng_image images[IMAGES];
    scene *s = open_with_images(&host, (throng_desc){0}, images);
    scene_begin(s);
    for (int i = 0; i < 256; i++) {
        int row = i / 16;
        throng_sprite tile = image_sprite(images[i * 21 % IMAGES], (float)(i % 16 * 32), (float)(row * 32));
        tile.scale_x = tile.scale_y = 32.0F / SIDE;
        throng_draw(s->list, &tile);
    }
    assert_int_equal(stand_in_finish(s).draws, 4);
    assert_int_equal(host.draws, 4);
    scene_close(s);
}

TEST(each_draw_is_explained) {
    stand_in host = {.width = 64, .height = 64};
    scene *s = stand_in_scene(&host, NULL);
    throng_image target = throng_create_target(s->context, 8, 8);
    throng_sprite sprite = image_sprite(scene_image(s, figure_picture(1)), 4, 4);
    throng_draw(scene_begin(s), &sprite);
    sprite.blend = THRONG_BLEND_ADD;
    sprite.pivot = THRONG_PIVOT_CENTER;
    sprite.tint = RED;
    throng_draw(s->list, &sprite);
    sprite.blend = THRONG_BLEND_SCREEN;
    throng_draw(s->list, &sprite);
    throng_set_scissor(s->list, &(throng_rect){-5, 1, 200, 20});
    throng_draw(s->list, &sprite);
    sprite.flags = THRONG_LINEAR;
    throng_draw(s->list, &sprite);
    sprite.image = target;
    throng_draw(s->list, &sprite);
    throng_set_scissor(s->list, &(throng_rect){70, 0, 5, 5});
    throng_draw(s->list, &sprite);
    stand_in_finish(s);

    const throng_batch_end ends[] = {THRONG_BATCH_BLEND, THRONG_BATCH_SCISSOR, THRONG_BATCH_TEXTURE,
                                     THRONG_BATCH_TEXTURE, THRONG_BATCH_END_OF_LIST};
    uint32_t count = 0;
    const throng_batch *batches = throng_get_batches(s->list, &count);
    assert_int_equal(count, COUNT(ends));
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(batches[i].end, ends[i]);
        assert_int_equal(batches[i].quads, i ? 1 : 2);
        assert_int_equal(batches[i].texture.id, i == 4 ? target.id : 0);
    }
    scene_close(s);
}

TEST(a_long_list_goes_in_passes_and_a_steady_frame_allocates_nothing) {
    stand_in host = {.width = 64, .height = 64};
    scene *s = stand_in_scene(&host, NULL);
    throng_sprite sprite = image_sprite(scene_image(s, patterned_picture(4, 4, 1)), 4, 4);
    sprite.flags = THRONG_LINEAR;
    size_t allocations = 0;
    for (int frame = 0; frame < 2; frame++) {
        allocations = s->allocations.calls;
        throng_draw_many(scene_begin(s), &(throng_sprites){.count = 2 * 16384 + 1, .base = &sprite});
        throng_stats stats = stand_in_finish(s);
        assert_int_equal(stats.draws, 3);
        assert_int_equal(stats.quads, 2 * 16384 + 1);
    }
    assert_int_equal(s->allocations.calls, allocations);
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_that_are_drawn_together_come_onto_one_page),
        cmocka_unit_test(more_than_a_page_of_them_come_onto_as_few_as_hold_them),
        cmocka_unit_test(gathering_keeps_to_the_gpu_budget),
        cmocka_unit_test(quads_that_do_not_overlap_share_a_draw_whatever_lies_between),
        cmocka_unit_test(each_draw_is_explained),
        cmocka_unit_test(a_long_list_goes_in_passes_and_a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
