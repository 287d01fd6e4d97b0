/* What comes onto the GPU, where it lies and when it leaves. Pages of 64 pixels hold 4 tiles of 32, or 16 of 16. */
#include "assets/disk.h"
#include "assets/game.h"

static tiles set;

static scene *open_tiles(throng_budgets budgets, int count, int side) {
    scene *s = scene_open(&(throng_desc){.page_size = 64, .budgets = budgets}, 256, 256);
    make_tiles(&set, s, count, side);
    return s;
}

static bool is_resident(int tile) {
    return throng_is_resident(set.s->context, set.images[tile]);
}

TEST(a_handle_costs_nothing_and_an_image_comes_alone) {
    disk *d = disk_open();
    scene *s = scene_open(NULL, 16, 16);
    picture art = patterned_picture(128, 128, 1);
    disk_write_png(d, "art.png", art);
    disk_write_text(d, "art.sheet.json", "{'throng_sheet':1,'sources':[{'path':'art.png','slice':{'grid':[16,16]}}]}");
    disk_mount(d, s->context);
    throng_image image = throng_find_image(s->context, throng_load_sheet(s->context, "art.sheet.json"), "0");
    idle(s, 3);
    assert_int_equal(d->reads, 0);
    assert_int_equal(stats_of(s).peak_gpu_bytes, 0);

    require(shows(s, corner_sprite(image, 0, 0), art));
    assert_int_equal(stats_of(s).pixel_bytes_uploaded, 16 * 16 * 4);
    assert_int_equal(stats_of(s).resident_images, 1);
    scene_close(s);
    disk_close(d);
}

TEST(the_least_recently_used_image_goes_first) {
    /* Three pages, which hold twelve. */
    scene *s = open_tiles((throng_budgets){.gpu_bytes = 64 * KIB}, 16, 32);
    assert_int_equal(show_tiles(&set, 0, 12, 1).draws, 1);
    static const int order[] = {7, 2, 9, 4, 0, 11, 5, 1, 10, 3, 8, 6};
    for (size_t i = 0; i < COUNT(order); i++) {
        assert_int_equal(show_tiles(&set, order[i], order[i] + 1, 1).images_uploaded, 0);
    }
    for (int newcomer = 0; newcomer < 4; newcomer++) {
        assert_int_equal(show_tiles(&set, 12 + newcomer, 13 + newcomer, 1).images_evicted, 1);
        for (int i = 0; i < 12; i++) {
            assert_int_equal(is_resident(order[i]), i > newcomer);
        }
    }
    scene_close(s);
}

TEST(the_budget_holds_under_churn_in_one_draw) {
    scene *s = open_tiles((throng_budgets){.gpu_bytes = 104 * KIB}, 256, 16);
    uint64_t uploads = 0;
    for (int first = 0; first + 48 <= 256; first += 4) {
        throng_stats stats = show_tiles(&set, first, first + 48, 1);
        assert_int_equal(stats.draws, 1);
        uploads += stats.images_uploaded;
    }
    assert_int_equal(uploads, 256);
    require(stats_of(s).peak_gpu_bytes <= 104 * KIB);
    scene_close(s);
}

TEST(undrawn_images_decay_and_their_pages_are_given_back) {
    scene *s = open_tiles((throng_budgets){.decay_frames = 10}, 32, 32);
    throng_stats full = show_tiles(&set, 0, 32, 1);
    require(full.pages >= 8);
    for (int frame = 1; frame < 30; frame++) {
        assert_int_equal(show_tiles(&set, 31, 32, 1).images_uploaded, 0);
        assert_int_equal(is_resident(0), frame < 10);
    }
    assert_int_equal(stats_of(s).pages, 1);
    require(stats_of(s).gpu_bytes <= full.gpu_bytes - 7 * (16 * KIB));
    idle(s, 30);
    assert_int_equal(stats_of(s).pages + stats_of(s).resident_images, 0);
    show_tiles(&set, 0, 32, 1);
    scene_close(s);
}

TEST(fragmentation_is_repaired_by_a_few_copies_a_frame) {
    for (uint32_t mips = 0; mips <= 2; mips += 2) {
        scene *s = scene_open(&(throng_desc){.page_size = 64, .mip_levels = mips, .budgets.decay_frames = 5}, 256, 128);
        make_tiles(&set, s, 128, 16);
        assert_int_equal(show_tiles(&set, 0, 128, 1).pages_drawn, 8);
        throng_sprite small[16];
        for (int i = 0; i < 16; i++) {
            small[i] = image_sprite(set.images[(size_t)i * 8], (float)i * 8, 0);
            small[i].scale_x = small[i].scale_y = 0.25F;
            small[i].flags = THRONG_LINEAR;
        }
        picture before = scene_draw(s, small, 16);
        for (int frame = 0; frame < 60; frame++) {
            throng_stats stats = show_tiles(&set, 0, 128, 8);
            require(stats.images_moved <= 8 && stats.pixel_bytes_uploaded == 0);
        }
        require(stats_of(s).pages <= 3);
        assert_picture(scene_draw(s, small, 16), before);
        scene_close(s);
    }
}

TEST(images_used_together_end_up_together) {
    scene *s = open_tiles((throng_budgets){0}, 128, 16);
    show_tiles(&set, 0, 128, 1);
    assert_int_equal(show_tiles(&set, 0, 128, 16).pages_drawn, 8);
    for (int frame = 0; frame < 120; frame++) {
        assert_int_equal(show_tiles(&set, 0, 128, 16).pixel_bytes_uploaded, 0);
    }
    require(stats_of(s).pages_drawn <= 2);
    assert_int_equal(show_tiles(&set, 0, 128, 1).pixel_bytes_uploaded, 0);
    scene_close(s);
}

/* Whatever share of the budget it takes, and though the array cannot be copied to a smaller one. */
TEST(a_steady_scene_settles) {
    for (int count = 4; count <= 96; count += 7) {
        scene *s = scene_open_null(&(throng_desc){.page_size = 64, .budgets.gpu_bytes = 128 * KIB}, 64, 64);
        throng_sprite sprites[96];
        for (int i = 0; i < count; i++) {
            sprites[i] = image_sprite(scene_image(s, solid_picture(16, 16, RED)), 0, 0);
        }
        for (int frame = 0; frame < 700; frame++) {
            play(s, sprites, (size_t)count);
            require_that(frame < 300 || stats_of(s).images_uploaded + stats_of(s).images_moved == 0,
                         "%d images are still being shuffled in frame %d", count, frame);
        }
        scene_close(s);
    }
}

TEST(what_is_pinned_arrives_and_stays) {
    scene *s = open_tiles((throng_budgets){.gpu_bytes = 64 * KIB, .decay_frames = 5}, 40, 32);
    assert_int_equal(throng_pin_image(s->context, set.images[0], true), THRONG_OK);
    for (int frame = 0; frame < 20; frame++) {
        idle(s, 1);
        require(is_resident(0));
        assert_int_equal(stats_of(s).images_uploaded, frame == 0);
    }
    show_tiles(&set, 1, 9, 1);
    for (int first = 9; first < 32; first += 8) {
        assert_int_equal(show_tiles(&set, first, first + 8, 1).images_uploaded, 8);
        require(is_resident(0));
    }
    show_tiles(&set, 1, 40, 1);
    UNTIL(is_resident(0), idle(s, 1));
    throng_pin_image(s->context, set.images[0], false);
    idle(s, 7);
    require(!is_resident(0));
    scene_close(s);
}

TEST(prefetches_go_by_priority_within_the_upload_budget) {
    scene *s = open_tiles((throng_budgets){.upload_bytes = 4 * KIB}, 4, 32);
    static const int priorities[] = {1, 3, -5, 2};
    static const int order[] = {2, 1, 3, 0};
    for (int i = 0; i < 4; i++) {
        throng_prefetch_image(s->context, set.images[i], priorities[i]);
    }
    throng_prefetch_image(s->context, set.images[2], 9);
    for (int i = 0; i < 4; i++) {
        assert_near(throng_get_progress(s->context).fraction, i / 4.0, 1e-9);
        assert_int_equal(throng_get_progress(s->context).images_waiting, 4 - i);
        idle(s, 1);
        require(is_resident(order[i]));
        assert_int_equal(stats_of(s).pixel_bytes_uploaded, 4 * KIB);
    }
    assert_near(throng_get_progress(s->context).fraction, 1, 0);
    assert_int_equal(show_tiles(&set, 0, 4, 1).images_uploaded, 0);
    scene_close(s);
}

TEST(a_prefetch_is_not_starved_by_drawing) {
    scene *s = open_tiles((throng_budgets){.upload_bytes = 4 * KIB}, 21, 32);
    throng_prefetch_image(s->context, set.images[20], 0);
    for (int first = 0; first < 20; first += 2) {
        show_tiles(&set, first, first + 2, 1);
    }
    require(is_resident(20));
    scene_close(s);
}

TEST(a_prefetch_evicts_nothing_that_is_on_show) {
    scene *s = open_tiles((throng_budgets){.gpu_bytes = 64 * KIB}, 13, 32);
    show_tiles(&set, 0, 12, 1);
    throng_prefetch_image(s->context, set.images[12], 0);
    for (int frame = 0; frame < 70; frame++) {
        assert_int_equal(show_tiles(&set, 0, 12, 1).images_evicted, 0);
    }
    assert_near(throng_get_progress(s->context).fraction, 1, 0);
    scene_close(s);
}

/* Opaque green among magenta, at sizes that fill no whole texel of a mip. */
TEST(no_mip_level_bleeds) {
    for (uint32_t mips = 1; mips <= 4; mips += 3) {
        scene *s = scene_open(&(throng_desc){.page_size = 128, .mip_levels = mips}, 256, 256);
        throng_sprite sprites[256];
        for (int i = 0; i < 24; i++) {
            sprites[i] = image_sprite(scene_image(s, solid_picture(21, 19, i == 7 ? GREEN : MAGENTA)), 0, 0);
        }
        play(s, sprites, 24);
        throng_sprite green = sprites[7];
        for (int round = 0; round < 12; round++) {
            int shrink = 1 + round / 4 * round;
            for (int i = 0; i < 256; i++) {
                int row = i / 16;
                sprites[i] = green;
                sprites[i].x = (float)(i % 16 * 16) + (float)i / 256;
                sprites[i].y = (float)(row * 16) + (float)i / 256;
                sprites[i].scale_x = sprites[i].scale_y = 0.7F / (float)shrink;
                sprites[i].rotation = round % 2 ? (float)i : 0;
                sprites[i].flags = round & 2 ? THRONG_LINEAR : 0;
            }
            picture drawn = scene_draw(s, sprites, 256);
            require(count_color(drawn, GREEN) > 0);
            assert_int_equal(count_color(drawn, GREEN) + count_color(drawn, CLEAR), 256 * 256);
            picture_free(drawn);
        }
        scene_close(s);
    }
}

TEST(mips_average_what_is_zoomed_out) {
    scene *s = scene_open(&(throng_desc){.mip_levels = 3}, 4, 4);
    picture stripes = solid_picture(32, 32, BLACK);
    for (int x = 0; x < 32; x += 8) {
        picture_fill(stripes, x, 0, 2, 32, WHITE);
    }
    throng_sprite sprite = image_sprite(scene_image(s, stripes), 0, 0);
    sprite.scale_x = sprite.scale_y = 0.125F;
    sprite.flags = THRONG_LINEAR;
    assert_picture_near(scene_draw(s, &sprite, 1), solid_picture(4, 4, throng_rgba(64, 64, 64, 255)), 1, "an eighth");
    scene_close(s);
}

/* Six pages are three quarters full of what each frame draws, and a few images change every frame. Repacking them all
 * whenever the gaps do not suit would upload several times what is new. */
TEST(a_crowded_atlas_uploads_little_more_than_what_is_new) {
    enum { IMAGES = 2000, SHOWN = 910, SLIDE = 4 };
    scene *s = scene_open_null(&(throng_desc){.page_size = 256, .budgets.gpu_bytes = 1800 * KIB}, 64, 64);
    static throng_sprite sprites[IMAGES];
    picture art = solid_picture(32, 32, RED);
    uint64_t seed = 1, new_bytes = 0, uploaded = 0;
    for (int i = 0; i < IMAGES; i++) {
        picture cut = {random_between(&seed, 4, 32), random_between(&seed, 4, 32), art.pixels};
        sprites[i] = image_sprite(scene_image(s, cut), 0, 0);
        new_bytes += i < SHOWN + 50 * SLIDE ? 0 : (uint64_t)(cut.width * cut.height * 4);
    }
    for (int first = 0; first + SHOWN <= IMAGES; first += SLIDE) {
        play(s, sprites + first, SHOWN);
        assert_int_equal(stats_of(s).draws, 1);
        uploaded += first > 50 * SLIDE ? stats_of(s).pixel_bytes_uploaded : 0;
    }
    print_message("%.2f times what was new\n", (double)uploaded / (double)new_bytes);
    assert_int_equal(stats_of(s).pages, 6);
    require(uploaded < new_bytes * 3 / 2);
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_handle_costs_nothing_and_an_image_comes_alone),
                                       cmocka_unit_test(the_least_recently_used_image_goes_first),
                                       cmocka_unit_test(the_budget_holds_under_churn_in_one_draw),
                                       cmocka_unit_test(undrawn_images_decay_and_their_pages_are_given_back),
                                       cmocka_unit_test(fragmentation_is_repaired_by_a_few_copies_a_frame),
                                       cmocka_unit_test(images_used_together_end_up_together),
                                       cmocka_unit_test(a_steady_scene_settles),
                                       cmocka_unit_test(a_crowded_atlas_uploads_little_more_than_what_is_new),
                                       cmocka_unit_test(what_is_pinned_arrives_and_stays),
                                       cmocka_unit_test(prefetches_go_by_priority_within_the_upload_budget),
                                       cmocka_unit_test(a_prefetch_is_not_starved_by_drawing),
                                       cmocka_unit_test(a_prefetch_evicts_nothing_that_is_on_show),
                                       cmocka_unit_test(no_mip_level_bleeds),
                                       cmocka_unit_test(mips_average_what_is_zoomed_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
