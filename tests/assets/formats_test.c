/* Every format streams and reloads, from a folder and from a zip. */
#include "assets/game.h"
#include "assets/samples.h"

#include <stdio.h>
#include <unistd.h>

/* By renaming, so that no reader meets half a file. */
static void replace_file(const char *path, const void *bytes, size_t size) {
    write_file("next", bytes, size);
    require(rename("next", path) == 0);
}

static void save_files(char letter, bool zipped, bool first_time) {
    const zip_entry *entries = make_samples(letter);
    zip_bytes zip = make_zip(entries, letter == 'G');
    if (zipped) {
        replace_file("game", zip.data, zip.size);
    }
    for (size_t i = 0; !zipped && entries[i].name; i++) {
        if (first_time || !strpbrk((char[]){entries[i].text[0], 0}, "{<p")) {
            (first_time ? write_file : replace_file)(path_of("game/%s", entries[i].name).text, entries[i].text,
                                                     entries[i].size);
        }
    }
}

static int count_shown(scene *s, throng_color color) {
    throng_sprite sprites[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        sprites[i] = corner_sprite(throng_load_image(s->context, sample_paths[i]), (int)i, 0);
    }
    int count = count_color(scene_draw(s, sprites, SAMPLES), color);
    require(stats_of(s).game_thread_reads == 0 || stats_of(s).frame == 1);
    return count;
}

static scene *open_game(bool zipped, bool streaming) {
    scene *s = scene_open(&(throng_desc){.streaming = streaming}, SAMPLES, 1);
    require(chdir(scratch_folder().text) == 0);
    save_files('R', zipped, true);
    require(throng_add_mount(s->context, &(throng_mount_desc){.path = "game"}).id);
    return s;
}

TEST(each_format_is_there_on_first_use) {
    for (int zipped = 0; zipped < 2; zipped++) {
        scene *s = open_game(zipped, false);
        require_that(count_shown(s, RED) == SAMPLES, "%s", s->log.text);
        scene_close(s);
    }
}

TEST(each_format_streams_and_reloads) {
    for (int zipped = 0; zipped < 2; zipped++) {
        scene *s = open_game(zipped, true);
        assert_int_equal(count_shown(s, RED), 0);
        assert_int_equal(stats_of(s).game_thread_reads, 0);
        UNTIL(count_shown(s, RED) == SAMPLES, require_that(!s->log.errors, "%s", s->log.text));
        save_files('G', zipped, false);
        UNTIL(count_shown(s, GREEN) == SAMPLES, assert_int_equal(count_shown(s, CLEAR), 0));
        scene_close(s);
    }
}

TEST(an_atlas_and_a_folder_gain_images) {
    scene *s = open_game(false, false);
    count_shown(s, RED);
    throng_sheet_info atlas = {0};
    throng_sheet_info folder = {0};
    static const char more[] = "page.png\nsize:1,1\na\nbounds:0,0,1,1\nb\nbounds:0,0,1,1\n";
    replace_file("game/a.atlas", more, strlen(more));
    write_png("game/frames/b.png", solid_picture(1, 1, BLUE));
    UNTIL(atlas.image_count == 2 && folder.image_count == 2, {
        idle(s, 1);
        throng_get_sheet_info(s->context, throng_load_sheet(s->context, "a.atlas"), &atlas);
        throng_get_sheet_info(s->context, throng_load_sheet(s->context, "frames"), &folder);
    });
    throng_image added = throng_find_image(s->context, throng_load_sheet(s->context, "frames"), "b");
    require(shows(s, corner_sprite(added, 0, 0), solid_picture(1, 1, BLUE)));
    scene_close(s);
}

TEST(a_damaged_zip_is_reported_once_and_its_assets_stay) {
    scene *s = open_game(true, false);
    count_shown(s, RED);
    zip_bytes zip = make_zip(make_samples('G'), false);
    replace_file("game", zip.data, zip.size / 2);
    UNTIL(s->log.errors, assert_int_equal(count_shown(s, RED), SAMPLES));
    replace_file("game", zip.data, zip.size);
    UNTIL(count_shown(s, GREEN) == SAMPLES, assert_int_equal(count_shown(s, CLEAR), 0));
    expect_one_error(s, "game: ");
    scene_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_format_is_there_on_first_use),
                                       cmocka_unit_test(each_format_streams_and_reloads),
                                       cmocka_unit_test(an_atlas_and_a_folder_gain_images),
                                       cmocka_unit_test(a_damaged_zip_is_reported_once_and_its_assets_stay)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
