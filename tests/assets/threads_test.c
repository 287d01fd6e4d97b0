/* The game's thread against real workers, on the null backend, for ThreadSanitizer. */
#include "assets/disk.h"
#include "assets/game.h"

enum { FILES = 16 };

static void save(disk *d, int file, int width) {
    picture art = solid_picture(width, 8, RED);
    disk_write_png(d, path_of("%d.png", file).text, art);
    picture_free(art);
}

static throng_sheet sheet_of(scene *s, int file) {
    return throng_load_sheet(s->context, path_of("%d.png", file).text);
}

static int width_of(scene *s, int file) {
    throng_image_info info;
    throng_get_image_info(s->context, throng_find_image(s->context, sheet_of(s, file), NULL), &info);
    return info.width;
}

static void meddle(scene *s, int file, int how) {
    throng_sheet sheet = sheet_of(s, file);
    throng_result (*const calls[])(throng_context *, throng_sheet) = {throng_cancel_load, throng_unload_sheet,
                                                                      throng_destroy_sheet, throng_wait_for_sheet};
    if (how < (int)COUNT(calls)) {
        calls[how](s->context, sheet);
    } else if (how == 4) {
        throng_prefetch_sheet(s->context, sheet, file);
    } else {
        throng_sprite sprite = image_sprite(throng_find_image(s->context, sheet, NULL), 0, 0);
        play(s, &sprite, 1);
    }
}

TEST(every_save_takes_effect_whatever_the_game_does) {
    for (int streaming = 0; streaming < 2; streaming++) {
        disk *d = disk_open();
        throng_budgets budgets = {64 * KIB, 2 * KIB, KIB, 3, 40};
        scene *s = scene_open_null(&(throng_desc){.streaming = streaming, .budgets = budgets, .jobs.workers = 3}, 8, 8);
        throng_mount mount = disk_mount(d, s->context);
        int widths[FILES];
        uint64_t seed = 1;
        for (int file = 0; file < FILES; file++) {
            save(d, file, widths[file] = 8);
        }
        for (int turn = 0; turn < 3000; turn++) {
            int file = random_between(&seed, 0, FILES - 1);
            meddle(s, file, random_between(&seed, 0, 11));
            if (turn % 20 == 0) {
                save(d, file, ++widths[file]);
            }
            if (turn % 150 == 0) {
                throng_mount old = mount;
                mount = disk_mount(d, s->context);
                throng_remove_mount(s->context, old);
            }
        }
        for (int file = 0; file < FILES; file++) {
            UNTIL(width_of(s, file) == widths[file], idle(s, 1));
        }
        /* A read may have met a save half way. */
        scene_take_log(s);
        scene_close(s);
        disk_close(d);
    }
}

TEST(frames_go_on_while_a_read_hangs) {
    disk *d = disk_open();
    scene *s = scene_open_null(&(throng_desc){.streaming = true, .jobs.workers = 2}, 8, 8);
    save(d, 0, 8);
    save(d, 1, 8);
    disk_mount(d, s->context);
    d->stalled = true;
    throng_sprite sprites[] = {image_sprite(throng_load_image(s->context, "0.png"), 0, 0),
                               image_sprite(throng_load_image(s->context, "1.png"), 0, 0)};
    UNTIL(d->stalled_reads == 2, play(s, sprites, 2));
    throng_destroy_sheet(s->context, sheet_of(s, 1));
    for (int frame = 0; frame < 10; frame++) {
        play(s, sprites, 1);
        assert_int_equal(stats_of(s).images_late, 1);
    }
    d->stalled = false;
    UNTIL(stats_of(s).quads == 1, play(s, sprites, 1));
    assert_int_equal(d->game_thread_reads, 0);
    scene_close(s);
    disk_close(d);
}

TEST(watching_costs_the_game_thread_nothing) {
    disk *d = disk_open();
    scene *s = scene_open_null(NULL, 8, 8);
    disk_mount(d, s->context);
    for (int file = 0; file < FILES; file++) {
        save(d, file, 8);
        assert_int_equal(width_of(s, file), 8);
    }
    int looks = d->game_thread_looks;
    UNTIL(stats_of(s).frame == 100, idle(s, 1));
    assert_int_equal(d->game_thread_looks, looks);
    assert_int_equal(d->reads, FILES);
    scene_close(s);
    disk_close(d);
}

TEST(a_context_can_be_destroyed_in_mid_load) {
    disk *d = disk_open();
    for (int file = 0; file < FILES; file++) {
        save(d, file, 64);
    }
    for (int frames = 0; frames < 20; frames++) {
        scene *s = scene_open_null(&(throng_desc){.jobs.workers = 3}, 8, 8);
        disk_mount(d, s->context);
        for (int file = 0; file < FILES; file++) {
            assert_int_equal(throng_prefetch_sheet(s->context, sheet_of(s, file), 0), THRONG_OK);
        }
        idle(s, frames);
        scene_close(s);
    }
    disk_close(d);
}

TEST(endless_loading_does_not_hide_a_save) {
    disk *d = disk_open();
    scene *s = scene_open_null(&(throng_desc){.streaming = true, .jobs.workers = 1}, 8, 8);
    for (int file = 0; file < FILES; file++) {
        save(d, file, 8);
    }
    disk_mount(d, s->context);
    throng_wait_for_sheet(s->context, sheet_of(s, 0));
    d->microseconds = 20000;
    UNTIL(width_of(s, 0) == 9, {
        for (int file = 1; file < FILES; file++) {
            if (throng_get_load_state(s->context, sheet_of(s, file)) != THRONG_LOADING) {
                throng_unload_sheet(s->context, sheet_of(s, file));
                throng_prefetch_sheet(s->context, sheet_of(s, file), 0);
            }
        }
        if (stats_of(s).frame == 5) {
            save(d, 0, 9);
        }
        idle(s, 1);
    });
    scene_close(s);
    disk_close(d);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_save_takes_effect_whatever_the_game_does),
                                       cmocka_unit_test(frames_go_on_while_a_read_hangs),
                                       cmocka_unit_test(watching_costs_the_game_thread_nothing),
                                       cmocka_unit_test(a_context_can_be_destroyed_in_mid_load),
                                       cmocka_unit_test(endless_loading_does_not_hide_a_save)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
