/* Folders of pictures, and files of no known format. */
#include "formats/reading.h"

#include <unistd.h>

/* The names end in NULL. */
static test_path folder_of(const char *const *names) {
    test_path folder = path_of("%s/hero.v2", scratch_folder().text);
    for (; *names; names++) {
        write_art(path_of("%s/%s", folder.text, *names).text, "RG");
    }
    return folder;
}

#define FOLDER_OF(...) folder_of((const char *const[]){__VA_ARGS__, NULL})

TEST(clips_come_from_names_in_natural_order) {
    test_path folder =
        FOLDER_OF("walk_10.png", "walk_09.PNG", "walk_1.png", "run (10).png", "run (2).png", "run.png", "jump/10.png",
                  "jump/2.png", "jump.png", "boss/h\xC3\xA9ros-1@2x.png", "idle0.png", "portrait.png");
    const tg_sheet *sheet = load(folder.text);
    assert_int_equal(sheet->images.count, 12);
    assert_int_equal(sheet->clips.count, 5);
    check_clip(sheet, "walk", "walk_1 walk_09 walk_10");
    check_clip(sheet, "run", "run run (2) run (10)");
    check_clip(sheet, "jump", "jump/2 jump/10");
    check_clip(sheet, "idle", "idle0");
    check_clip(sheet, "boss/h\xC3\xA9ros", "boss/h\xC3\xA9ros-1@2x");
    check_art(sheet, "portrait", "RG");
    check_area(image_named(sheet, "portrait")->source, 0, 0, 2, 1);
    assert_int_equal(frame_of(sheet, "walk", 2)->hold, THRONG_SECOND / 10);
    sweep_allocations(folder.text);
}

TEST(bare_numbers_take_the_folders_name) {
    test_path folder = FOLDER_OF("2.png", "1.png");
    check_clip(load(folder.text), "hero.v2", "1 2");
    check_clip(load(path_of("%s/", folder.text).text), "hero.v2", "1 2");
}

TEST(clutter_is_ignored_and_slips_are_pointed_out) {
    test_path folder = FOLDER_OF("a1.png", "a3.png", ".hidden/a2.png", "__MACOSX/a2.png");
    static const char *const clutter[] = {"._a1.png", "Thumbs.db", ".DS_Store", "notes.txt"};
    for (size_t i = 0; i < COUNT(clutter); i++) {
        write_text(path_of("%s/%s", folder.text, clutter[i]).text, "not a picture");
    }
    write_art(path_of("%s/a4.png", folder.text).text, "R");
    assert_int_equal(load(folder.text)->images.count, 3);
    assert_int_equal(warnings.warnings, 0);
    reader.pedantic = true;
    load(folder.text);
    assert_int_equal(warnings.warnings, 2);
    assert_contains(warnings.text, "'a1' and 'a3' are not numbered one after the other");
    assert_contains(warnings.text, "'a3' and 'a4' differ in size");
}

TEST(a_frame_in_a_format_that_is_not_read_is_named) {
    static const char *const frames[] = {"a2.qoi", "a2.TGA", "deep/a2.bmp"};
    for (size_t i = 0; i < COUNT(frames); i++) {
        test_path folder = FOLDER_OF("a1.png", "a1.bmp", "a1.png.meta", "a1.webp", "a3.png", "a4.psd");
        load(folder.text);
        assert_int_equal(warnings.warnings, i);
        write_art(path_of("%s/%s", folder.text, frames[i]).text, "R");
        check_clip(load(folder.text), "a", "a1 a3");
        assert_contains(warnings.text, path_of("pictures such as '%s' are left out", frames[i]).text);
    }
}

TEST(a_name_with_a_backslash_is_left_out_by_name) {
#ifdef _WIN32
    skip();
#endif
    test_path folder = FOLDER_OF("a1.png", "a2.png", "walk\\1.png", "x\\y/a3.png", "z\\..\\a1.png");
    assert_int_equal(load(folder.text)->images.count, 2);
    assert_int_equal(warnings.warnings, 1);
    assert_contains(warnings.text, "hero.v2: names with a backslash, such as 'walk\\1.png', are left out");
}

TEST(frames_of_the_same_number_are_named) {
    static const char *const twins[] = {"a1@2x.png", "a1.PNG", "a_01.png"};
    int pairs = 0;
    for (size_t i = 0; i < COUNT(twins); i++) {
        test_path folder = FOLDER_OF("a1.png", twins[i], "a5.png");
        pairs += count_entries(folder.text) == 3; /* Windows and macOS ignore letter case */
        load(folder.text);
        assert_int_equal(warnings.warnings, pairs);
    }
    assert_contains(warnings.text, "'a1' and 'a1@2x' have the same number");
}

TEST(each_animated_gif_is_a_clip) {
    const tg_sheet *sheet = load_corpus("gif/superpowers/monster");
    const tg_sheet *alone = load_corpus("gif/superpowers/monster/bat/idle.gif");
    assert_int_equal(clip_named(sheet, "bat/idle")->frames.count, alone->frames.count);
    assert_int_equal(frame_of(sheet, "bat/idle", 1)->hold, alone->frames.items[1].hold);
    check_same_pixels(image_named(sheet, "bat/idle/1"), image_named(alone, "1"));
}

TEST(bad_folders_are_refused) {
    check_refused(scratch_folder().text, THRONG_ERROR_FORMAT, "the folder holds no PNG, JPEG, GIF or WebP picture");
    test_path folder = FOLDER_OF("a1.png");
    write_text(path_of("%s/a2.png", folder.text).text, "");
    check_refused(folder.text, THRONG_ERROR_FORMAT, "a2.png: the file is empty");
    folder = FOLDER_OF("a/b/c/d.png");
    reader.limits.nesting = 2;
    check_refused(folder.text, THRONG_ERROR_LIMIT, "throng_limits.nesting");
    if (has_links()) {
        folder = FOLDER_OF("a.png");
        require(symlink(".", path_of("%s/again", folder.text).text) == 0);
        assert_int_equal(load(folder.text)->images.count, 1);
    }
}

TEST(unknown_files_are_refused) {
    static const char *const cases[][2] = {{"", "the file is empty"},
                                           {" \r\n", "the file is empty but for white space"},
                                           {"Dear diary", "it is text, but not in a format that Throng knows"},
                                           {"\x01\x02\x03", "it is not in a format that Throng knows"},
                                           {"{\"name\": 1}", "it is JSON, but not"},
                                           {"qoif\x01", "it is a QOI picture"},
                                           {"BMX bikes for sale", "it is text"},
                                           {"8BPS\x01", "it is a Photoshop document"},
                                           {"bplist00\x01", "it is a binary property list"},
                                           {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"}};
    test_path path = path_of("%s/art.png", scratch_folder().text);
    check_refused(path.text, THRONG_ERROR_NOT_FOUND, "art.png");
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_text(path.text, cases[i][0]);
        tg_sheet sheet;
        tg_error error;
        require(!tg_read_sheet(&reader, path.text, &sheet, &error));
        assert_contains(error.message, path_of("%s: ", path.text).text);
        assert_contains(error.message, cases[i][1]);
    }
    static const uint8_t bitmap[] = {'B', 'M', 58, 0, 0, 0, 0, 0, 0, 0, 54, 0, 0, 0};
    write_file(path.text, bitmap, sizeof bitmap);
    check_refused(path.text, THRONG_ERROR_UNSUPPORTED, "it is a BMP picture");
}

TEST(references_cannot_nest_without_end) {
    test_path path = path_of("%s/a.png", FOLDER_OF("a.png").text);
    reader.depth = reader.limits.nesting;
    load(path.text);
    reader.depth++;
    check_refused(path.text, THRONG_ERROR_LIMIT, "throng_limits.nesting");
}

int main(void) {
    const struct CMUnitTest tests[] = {READING_TEST(clips_come_from_names_in_natural_order),
                                       READING_TEST(bare_numbers_take_the_folders_name),
                                       READING_TEST(clutter_is_ignored_and_slips_are_pointed_out),
                                       READING_TEST(a_frame_in_a_format_that_is_not_read_is_named),
                                       READING_TEST(a_name_with_a_backslash_is_left_out_by_name),
                                       READING_TEST(frames_of_the_same_number_are_named),
                                       READING_TEST(each_animated_gif_is_a_clip),
                                       READING_TEST(bad_folders_are_refused),
                                       READING_TEST(unknown_files_are_refused),
                                       READING_TEST(references_cannot_nest_without_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
