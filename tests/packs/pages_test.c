/* The usage log, and the pages and prefetch lists that are made from it. */
#include "shop.h"

#include <unistd.h>

static shop paged_shop(void) {
    shop made = open_shop();
    log_a_run(&made, 0);
    throng_succeeds("pack", made.art.text, "-o", made.pack.text, "--usage", made.log.text, "--page-size", "128");
    return made;
}

static scene *open_on(const char *path, throng_desc desc) {
    scene *s = scene_open(&desc, TILES_WIDTH, TILES_HEIGHT);
    mount_path(s, path);
    return s;
}

/* Gives the uploads that it took. */
static uint64_t expect_tiles(scene *s, int first, int end) {
    assert_picture(draw_tiles(s, first, end), expected_tiles(first, end));
    return throng_get_stats(s->context).images_uploaded;
}

static void rest(scene *s, int frames) {
    for (int i = 0; i < frames; i++) {
        throng_end_frame(s->context);
    }
}

static void be_patient(int tries) {
    require(tries < 5000);
    usleep(2000);
}

TEST(a_page_is_one_upload_and_comes_back_after_decay_unloading_and_loss) {
    scene *s = open_on(paged_shop().pack.text, (throng_desc){.page_size = 128, .budgets.decay_frames = 5});
    assert_int_equal(expect_tiles(s, 0, 1), 1);
    assert_int_equal(expect_tiles(s, 0, 20), 0);
    assert_int_equal(expect_tiles(s, 0, TILES), TILES - 20);
    rest(s, 10);
    assert_false(throng_is_resident(s->context, tile_image(s, 3)));
    assert_int_equal(expect_tiles(s, 0, 20), 1);

    tg_error error;
    require(headless_lose_context(scene_gl(), &error));
    throng_restore_gpu(s->context);
    assert_int_equal(expect_tiles(s, 0, 20), 1);

    throng_pin_image(s->context, tile_image(s, 3), true);
    rest(s, 10);
    assert_int_equal(expect_tiles(s, 0, 20), 0);
    for (int i = 0; i < 20; i++) {
        throng_unload_sheet(s->context, throng_load_sheet(s->context, path_of("tiles/t%d.png", i).text));
    }
    assert_int_equal(throng_get_stats(s->context).resident_images, 0);
    assert_int_equal(expect_tiles(s, 0, 20), 1);
    scene_close(s);
}

TEST(a_page_that_does_not_suit_leaves_its_images_to_come_one_by_one) {
    shop made = paged_shop();
    const throng_desc descs[] = {{.page_size = 64}, {.mip_levels = 2}, {.budgets.ram_bytes = 2000}};
    for (size_t i = 0; i < COUNT(descs); i++) {
        scene *s = open_on(made.pack.text, descs[i]);
        assert_int_equal(expect_tiles(s, 0, 20), 20);
        scene_close(s);
    }
}

TEST(mips_are_the_same_from_a_page) {
    shop made = open_shop();
    for (int i = 0; i < 10; i++) {
        picture trimmed = solid_picture(16, 16, CLEAR);
        picture_paste(trimmed, i, 9 - i, patterned_picture(5, 6, 1));
        write_png(path_of("%s/tiles/t%d.png", made.art.text, i).text, trimmed);
    }
    log_a_run(&made, 2);
    throng_succeeds("pack", made.art.text, "-o", made.pack.text, "--usage", made.log.text, "--page-size", "128");
    for (uint32_t mips = 0; mips <= 2; mips++) {
        picture drawn[2];
        for (int i = 0; i < 2; i++) {
            scene *s = open_on(i ? made.pack.text : made.art.text, (throng_desc){.page_size = 128, .mip_levels = mips});
            s->view.camera.zoom = 0.3F;
            drawn[i] = draw_tiles(s, 0, 20);
            assert_int_equal(throng_get_stats(s->context).images_uploaded, i ? 1 : 20);
            scene_close(s);
        }
        assert_picture(drawn[1], drawn[0]);
    }
}

/* Each drawn image lies on a page of its own, and the budget holds few pages. */
TEST(pages_give_way_when_a_frame_does_not_fit) {
    enum { BUDGET = 256 << 10 };
    shop made = open_shop();
    scene *s = scene_open_null(&(throng_desc){.page_size = 64}, 64, 64);
    mount_path(s, made.art.text);
    throng_start_usage_log(s->context, made.log.text);
    for (int i = 0; i < TILES; i++) {
        test_path wall = path_of("wall%d.png", i);
        write_png(path_of("%s/%s", made.art.text, wall.text).text, patterned_picture(64, 49, (uint64_t)i + 500));
        throng_begin_section(s->context, wall.text);
        throng_sprite sprites[] = {sprite_of(tile_image(s, i), 0, 0),
                                   sprite_of(throng_load_image(s->context, wall.text), 0, 0)};
        throng_draw(scene_begin(s), &sprites[0]);
        throng_draw(s->list, &sprites[1]);
        throng_flush(s->list);
        throng_end_frame(s->context);
    }
    scene_close(s);
    throng_succeeds("pack", made.art.text, "-o", made.pack.text, "--usage", made.log.text);

    s = open_on(made.pack.text, (throng_desc){.page_size = 64, .budgets.gpu_bytes = BUDGET});
    expect_tiles(s, 0, TILES);
    assert_int_equal(throng_get_stats(s->context).extra_passes, 0);
    assert_int_equal(expect_tiles(s, 0, TILES), 0);
    assert_in_range(throng_get_stats(s->context).peak_gpu_bytes, 1, BUDGET);
    scene_close(s);
}

TEST(streaming_reads_on_workers_and_keeps_to_the_upload_budget) {
    scene *s = open_on(paged_shop().pack.text, (throng_desc){.streaming = true, .budgets.upload_bytes = 4096});
    picture wanted = expected_tiles(0, TILES);
    for (int tries = 0;; be_patient(tries++)) {
        picture drawn = draw_tiles(s, 0, TILES);
        throng_stats stats = throng_get_stats(s->context);
        assert_int_equal(stats.game_thread_reads, 0);
        assert_in_range(stats.pixel_bytes_uploaded, 0, 4096);
        if (memcmp(drawn.pixels, wanted.pixels, sizeof(throng_color) * TILES_WIDTH * TILES_HEIGHT) == 0) {
            break;
        }
    }
    assert_int_equal(throng_get_stats(s->context).resident_images, 1 + TILES - 20);
    scene_close(s);
}

TEST(a_streamed_clip_does_not_blink_at_its_later_frames) {
    scene *s = open_on(paged_shop().pack.text, (throng_desc){.streaming = true, .jobs.workers = THRONG_NO_THREADS});
    throng_sprite sprite = sprite_of((throng_image){0}, 0, 0);
    sprite.playback = throng_play(throng_find_clip_anywhere(s->context, "walk"), 0);
    for (int tries = 0; pixel_at(scene_draw(s, &sprite, 1), 2, 3)->a == 0; be_patient(tries++)) {
    }
    s->view.now = 250 * THRONG_MILLISECOND;
    assert_pixel(scene_draw(s, &sprite, 1), 2, 3, *pixel_at(hero_art(2), 2, 3));
    scene_close(s);
}

static void finish_loading(scene *s) {
    for (int tries = 0; throng_get_progress(s->context).fraction < 1; be_patient(tries++)) {
        rest(s, 1);
    }
}

TEST(a_section_is_prefetched_and_no_more) {
    shop made = paged_shop();
    scene *s = open_on(made.art.text, (throng_desc){.page_size = 64});
    assert_int_equal(throng_prefetch_section(s->context, "cave", 0), THRONG_OK);
    mount_path(s, made.pack.text);
    assert_int_equal(throng_prefetch_section(s->context, "cave", 0), THRONG_OK);
    finish_loading(s);
    assert_int_equal(throng_get_stats(s->context).resident_images, 10);
    assert_int_equal(expect_tiles(s, 10, 20), 0);
    assert_int_equal(throng_prefetch_section(s->context, "cove", 0), THRONG_ERROR_NOT_FOUND);
    assert_contains(scene_take_log(s).text, "did you mean 'cave'");
    scene_close(s);
}

TEST(a_sheet_is_prefetched_in_a_few_frames) {
    scene *s = open_on(paged_shop().pack.text, (throng_desc){.page_size = 64, .jobs.workers = THRONG_NO_THREADS});
    throng_prefetch_sheet(s->context, throng_load_sheet(s->context, "tiles"), 0);
    rest(s, 3);
    assert_int_equal(throng_get_stats(s->context).resident_images, TILES);
    scene_close(s);
}

TEST(a_log_stays_small_and_is_usable_while_the_game_still_runs) {
    enum { TEN_MINUTES = 36000 };
    shop made = open_shop();
    scene *s = scene_open_null(&(throng_desc){.no_hot_reload = true}, 16, 16);
    mount_path(s, made.art.text);
    assert_int_equal(throng_start_usage_log(s->context, made.art.text), THRONG_ERROR_IO);
    assert_contains(scene_take_log(s).text, "cannot be written");
    throng_start_usage_log(s->context, made.log.text);
    throng_sheet tiles = throng_load_sheet(s->context, "tiles");
    for (uint32_t frame = 0; frame < TEN_MINUTES; frame++) {
        throng_sprite sprite = sprite_of(throng_find_image_by_index(s->context, tiles, frame / 6 % 20), 0, 0);
        throng_draw(scene_begin(s), &sprite);
        throng_flush(s->list);
        throng_end_frame(s->context);
    }
    size_t size;
    free(read_file(made.log.text, &size));
    assert_in_range(size, 1, 20000);
    assert_contains(throng_succeeds("pack", made.art.text, "-o", made.pack.text, "--usage", made.log.text).out,
                    "7 images never drawn");
    scene_close(s);
}

/* Mounts, logs, finds and draws, with one allocation refused. Gives whether that one was reached. */
static bool survives_refusal(const shop *made, size_t refused, bool streaming) {
    scene *s = scene_open_null(
        &(throng_desc){.streaming = streaming, .page_size = 128, .jobs.workers = THRONG_NO_THREADS}, 16, 16);
    size_t fail_at = s->allocations.fail_at = s->allocations.calls + refused;
    throng_add_mount(s->context, &(throng_mount_desc){.path = made->pack.text});
    throng_start_usage_log(s->context, made->log.text);
    throng_begin_section(s->context, "cave");
    throng_prefetch_section(s->context, "", 0);
    throng_sprite sprites[] = {sprite_of(tile_image(s, 0), 0, 0), throng_sprite_at(0, 0)};
    sprites[1].playback = throng_play(throng_find_clip_anywhere(s->context, "walk"), 0);
    for (int frame = 0; frame < 3; frame++) {
        throng_draw(scene_begin(s), &sprites[0]);
        throng_draw(s->list, &sprites[1]);
        throng_flush(s->list);
        throng_end_frame(s->context);
    }
    throng_stop_usage_log(s->context);
    bool reached = s->allocations.calls >= fail_at;
    assert_true(reached || throng_is_resident(s->context, sprites[0].image));
    scene_take_log(s);
    scene_close(s);
    return reached;
}

TEST(any_allocation_may_fail) {
    shop made = paged_shop();
    for (int streaming = 0; streaming < 2; streaming++) {
        size_t refused = 1;
        while (survives_refusal(&made, refused, streaming)) {
            refused++;
        }
        assert_true(refused > 50);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_is_one_upload_and_comes_back_after_decay_unloading_and_loss),
        cmocka_unit_test(a_page_that_does_not_suit_leaves_its_images_to_come_one_by_one),
        cmocka_unit_test(mips_are_the_same_from_a_page),
        cmocka_unit_test(pages_give_way_when_a_frame_does_not_fit),
        cmocka_unit_test(streaming_reads_on_workers_and_keeps_to_the_upload_budget),
        cmocka_unit_test(a_streamed_clip_does_not_blink_at_its_later_frames),
        cmocka_unit_test(a_section_is_prefetched_and_no_more),
        cmocka_unit_test(a_sheet_is_prefetched_in_a_few_frames),
        cmocka_unit_test(a_log_stays_small_and_is_usable_while_the_game_still_runs),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
