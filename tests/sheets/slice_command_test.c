/* throng slice, and how sprites keep their names when the picture changes. */
#include "cli/run.h"
#include "workshop.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define SLICE(...) throng_succeeds("slice", here("art.png").text, "-o", here("a.sheet.json").text, __VA_ARGS__)
#define SLICE_FAILS(status, cause, ...) \
    throng_fails(status, cause, "slice", here("art.png").text, "-o", here("a.sheet.json").text, __VA_ARGS__)

/* Lasts until the next call. */
static const char *text_of(const char *name) {
    static char text[16384];
    size_t size;
    uint8_t *bytes = read_file(here(name).text, &size);
    require(size < sizeof text);
    memcpy(text, bytes, size + 1);
    free(bytes);
    return text;
}

static void edit_file(const char *old, const char *replacement) {
    char edited[16384];
    const char *text = text_of("a.sheet.json");
    const char *at = strstr(text, old);
    require_that(at, "no %s in %s", old, text);
    snprintf(edited, sizeof edited, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old));
    save_json("a.sheet.json", edited);
}

typedef struct block {
    int x, y, width, height, grey;
} block;

static void save_blocks(const char *name, const block *blocks, size_t count) {
    canvas art = {.width = CANVAS_SIDE, .height = CANVAS_SIDE};
    for (size_t i = 0; i < count; i++) {
        paint(&art, blocks[i].x, blocks[i].y, blocks[i].width, blocks[i].height, GREY(blocks[i].grey));
    }
    save_picture(name, &art);
}

#define SAVE_ART(...) save_blocks("art.png", (const block[]){__VA_ARGS__}, COUNT(((const block[]){__VA_ARGS__})))

static void start_with_two_rows(void) {
    start_afresh();
    SAVE_ART({0, 1, 6, 6, 1}, {10, 0, 6, 6, 2}, {20, 2, 6, 6, 3}, {0, 20, 6, 6, 4});
    assert_contains(SLICE(NULL).out, "4 sprites in 2 rows");
}

/* The hashes were worked out apart from Throng. Files hold them, so they must never change. */
TEST(a_new_file_is_tidy_and_has_a_clip_for_each_row) {
    start_afresh();
    const block blocks[] = {{0, 1, 4, 3, 1}, {10, 0, 4, 4, 2}, {0, 20, 5, 2, 3}};
    save_blocks("raw art/a.png", blocks, COUNT(blocks));
    write_text(here("raw/x/keep").text, "");
    throng_succeeds("slice", here("raw art/a.png").text, "-o", here("raw/x/a.sheet.json").text);
    save_json("wanted", "{\n"
                        "  'throng_sheet': 1,\n"
                        "  'sources': [\n"
                        "    {\n"
                        "      'path': '../../raw art/a.png',\n"
                        "      'slice': {},\n"
                        "      'sprites': [\n"
                        "        {'name': '0', 'rect': [0, 1, 4, 3], 'hash': '495d3ee3'},\n"
                        "        {'name': '1', 'rect': [10, 0, 4, 4], 'hash': '91835395'},\n"
                        "        {'name': '2', 'rect': [0, 20, 5, 2], 'hash': '9861b3f1'}\n"
                        "      ]\n"
                        "    }\n"
                        "  ],\n"
                        "  'clips': {\n"
                        "    'row_0': {'ms': 100, 'frames': ['0', '1']},\n"
                        "    'row_1': {'ms': 100, 'frames': ['2']}\n"
                        "  }\n"
                        "}\n");
    test_path wanted = path_of("%s", text_of("wanted"));
    assert_string_equal(text_of("raw/x/a.sheet.json"), wanted.text);
    assert_string_equal(list_frames(&read_well("raw/x/a.sheet.json")->sheet, "row_0"), "0:100 1:100");
}

TEST(edits_survive_a_changed_picture_at_load_and_on_a_new_slice) {
    start_with_two_rows();
    edit_file("\"name\": \"1\"", "'name': 'jump', 'x-by': 'me'");
    edit_file("\"row_0\": {\"ms\": 100, \"frames\": [\"0\", \"1\", \"2\"]}",
              "'run': {'notes': 0.1, 'frames': [{'from': 0, 'to': 2}], 'at': {'1': {'ms': 62.5}}}");
    /* The first is gone, the second has moved far, the third has grown, and a new one comes before the last. */
    SAVE_ART({90, 90, 6, 6, 2}, {19, 0, 9, 9, 3}, {40, 20, 6, 6, 4}, {30, 20, 6, 6, 5});
    for (int round = 0; round < 2; round++) {
        const reading *result = read_well("a.sheet.json");
        assert_string_equal(list_images(&result->sheet), "jump@90,90+6x6 2@19,0+9x9 3@40,20+6x6 4@30,20+6x6");
        assert_string_equal(list_frames(&result->sheet, "run"), "jump:62.5 2:100");
        assert_contains(result->warnings, "the sprite '0' is no longer in its picture");
        assert_contains(SLICE(NULL).out, round ? "4 sprites, 0 new, 0 gone" : "4 sprites, 1 new, 1 gone");
    }
    assert_contains(text_of("a.sheet.json"), "{\"name\": \"jump\", \"x-by\": \"me\", \"rect\": [90, 90, 6, 6]");
    assert_contains(
        text_of("a.sheet.json"),
        "\"run\": {\"notes\": 0.1, \"frames\": [{\"from\": 0, \"to\": 2}], \"at\": {\"1\": {\"ms\": 62.5}}}");
    require(!strstr(text_of("a.sheet.json"), "row_0"));

    /* The lost one comes back elsewhere, and a stranger takes its old place. */
    SAVE_ART({90, 90, 6, 6, 2}, {0, 1, 6, 6, 9}, {60, 60, 6, 6, 1});
    assert_string_equal(list_images(&read_well("a.sheet.json")->sheet), "0@60,60+6x6 jump@90,90+6x6 5@0,1+6x6");
}

TEST(retouched_and_identical_sprites_move_with_their_neighbours) {
    start_afresh();
    SAVE_ART({0, 0, 6, 6, 1}, {10, 0, 6, 6, 2}, {20, 0, 6, 6, 7}, {30, 0, 6, 6, 7}, {40, 0, 6, 6, 3});
    SLICE(NULL);
    SAVE_ART({0, 0, 6, 6, 9}, {10, 0, 6, 6, 1}, {20, 0, 6, 7, 22}, {30, 0, 6, 6, 7}, {40, 0, 6, 6, 7},
             {50, 0, 6, 6, 3});
    assert_string_equal(list_images(&read_well("a.sheet.json")->sheet),
                        "0@10,0+6x6 1@20,0+6x7 2@30,0+6x6 3@40,0+6x6 4@50,0+6x6 5@0,0+6x6");
    SAVE_ART({0, 0, 6, 6, 1}, {10, 0, 6, 6, 2}, {20, 50, 6, 6, 7}, {30, 50, 6, 6, 7}, {40, 0, 6, 6, 3});
    assert_string_equal(list_images(&read_well("a.sheet.json")->sheet),
                        "0@0,0+6x6 1@10,0+6x6 2@20,50+6x6 3@30,50+6x6 4@40,0+6x6");
}

TEST(names_follow_sprites_through_any_shuffle) {
    start_afresh();
    uint64_t seed = 11;
    block blocks[100];
    for (int i = 0; i < 100; i++) {
        blocks[i] = (block){i % 10 * 12, i / 10 * 12, random_between(&seed, 4, 11), random_between(&seed, 4, 11), i};
    }
    save_blocks("art.png", blocks, COUNT(blocks));
    SLICE(NULL);
    for (int i = 0; i < 100; i++) {
        block *other = &blocks[random_between(&seed, 0, 99)];
        block kept = blocks[i];
        blocks[i] = (block){other->x, other->y, kept.width, kept.height, i};
        other->x = kept.x;
        other->y = kept.y;
    }
    save_blocks("art.png", blocks, COUNT(blocks));
    const tg_sheet *sheet = &read_well("a.sheet.json")->sheet;
    for (int i = 0; i < 100; i++) {
        assert_int_equal(pixel_of(image_named(sheet, path_of("%d", i).text), 0, 0), GREY(i));
    }
}

TEST(a_key_picture_has_the_usual_keys_and_settings_are_remembered) {
    start_afresh();
    SAVE_ART({0, 0, 6, 6, 1}, {10, 0, 6, 6, 2});
    canvas keys = {.width = CANVAS_SIDE, .height = CANVAS_SIDE};
    paint(&keys, 1, 5, 1, 1, RED);
    paint(&keys, 4, 2, 1, 1, GREEN);
    paint(&keys, 11, 4, 1, 1, BLUE);
    paint(&keys, 14, 1, 1, 1, BLUE);
    save_picture("keys.png", &keys);
    assert_contains(SLICE("--markers", here("keys.png").text).err, "pixel 4, 2: #00ff00 is no key's colour");
    SLICE("--marker", "left hand=00FF00");
    assert_string_equal(SLICE(NULL).err, "");
    const tg_sheet *sheet = &read_well("a.sheet.json")->sheet;
    assert_string_equal(list_markers(sheet, image_named(sheet, "0")->markers), "left hand@3,-3");
    require(image_named(sheet, "1")->nine_slice);
    assert_string_equal(list_frames(sheet, "row_0"), "0:100");
}

TEST(grids_further_pictures_and_templates) {
    start_afresh();
    SAVE_ART({1, 1, 2, 2, 1}, {11, 1, 2, 2, 2}, {1, 11, 2, 2, 3});
    SLICE("--grid", "8x8", "--margin", "1", "--spacing", "2", "--default-pivot", "bottom-right");
    save_strip("fx.png", 2);
    throng_succeeds("slice", here("fx.png").text, "-o", here("a.sheet.json").text, "--grid=4x4", "--add");
    const tg_sheet *sheet = &read_well("a.sheet.json")->sheet;
    assert_string_equal(list_images(sheet), "0@1,1+8x8 1@11,1+8x8 12@1,11+8x8 fx_0@0,0+4x4 fx_1@4,0+4x4");
    assert_string_equal(list_frames(sheet, "fx_row_0"), "fx_0:100 fx_1:100");
    require(image_named(sheet, "12")->pivot.x == 8 && image_named(sheet, "12")->pivot.y == 8);
    throng_fails(1, "give --add", "slice", here("other.png").text, "-o", here("a.sheet.json").text);

    save_blocks("orc.png", (const block[]){{2, 2, 3, 3, 7}, {12, 2, 3, 3, 8}, {2, 12, 3, 3, 9}}, 3);
    throng_succeeds("slice", here("orc.png").text, "-o", here("orc.sheet.json").text, "--template",
                    here("a.sheet.json").text);
    sheet = &read_well("orc.sheet.json")->sheet;
    assert_string_equal(list_frames(sheet, "row_1"), "12:100");
    assert_int_equal(pixel_of(image_named(sheet, "12"), 1, 1), GREY(9));
}

TEST(a_new_grid_starts_afresh_unless_there_are_edits) {
    start_with_two_rows();
    assert_contains(SLICE("--grid", "16x16").out, "3 sprites in 2 rows");
    assert_string_equal(list_frames(&read_well("a.sheet.json")->sheet, "row_1"), "8:100");
    edit_file("\"ms\": 100", "'ms': 80");
    SLICE("--grid", "16x17");
    assert_string_equal(list_frames(&read_well("a.sheet.json")->sheet, "row_0"), "0:80 1:80");
}

TEST(a_file_keeps_its_layout_whether_it_changes_or_not) {
    start_with_two_rows();
    edit_file("{\n  \"throng_sheet\": 1,", "{\r\n\t'throng_sheet':1,");
    SLICE(NULL);
    assert_contains(text_of("a.sheet.json"), "\t\"throng_sheet\":1,");
    save_blocks("renamed.png", (const block[]){{50, 1, 6, 6, 2}}, 1);
    throng_succeeds("slice", here("renamed.png").text, "-o", here("a.sheet.json").text);
    assert_contains(text_of("a.sheet.json"), "\"path\": \"renamed.png\",");
    assert_contains(text_of("a.sheet.json"), "{\r\n\t\"throng_sheet\":1,");
    assert_string_equal(list_images(&read_well("a.sheet.json")->sheet), "1@50,1+6x6");
}

TEST(nothing_is_overwritten_that_cannot_be_read) {
    static const char *const cases[][2] = {
        {"my notes", "left alone"},
        {"{\"frames\": []}", "some other JSON"},
        {"{\"throng_sheet\": 2}", "newer version"},
        {"{\"throng_sheet\": 1, \"clps\": {}}", "did you mean 'clips'?"},
        {"{\"throng_sheet\": 1, \"notes\": 1, \"notes\": 2}", "a key is repeated"},
        {"{\"throng_sheet\": 1, \"sources\": [{\"path\": \"art.png\", \"slice\": {}}],\n\"clips\": {\"a\": "
         "{\"frames\": [77]}}}",
         "a.sheet.json:2:28: clips.a.frames[0]: there is no image '77'"},
    };
    start_with_two_rows();
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_text(here("a.sheet.json").text, cases[i][0]);
        SLICE_FAILS(1, cases[i][1], NULL);
        assert_string_equal(text_of("a.sheet.json"), cases[i][0]);
    }
    throng_fails(1, "left alone", "slice", here("art.png").text, "-o", here("art.png").text);
    read_well("art.png");
}

TEST(a_failure_writes_nothing) {
    start_afresh();
    SLICE_FAILS(1, "art.png", NULL);
    SAVE_ART({0, 0, 1, 1, 1});
    SLICE_FAILS(1, "no sprites were found", NULL);
    SLICE_FAILS(1, "no cell of 200 x 8 fits", "--grid", "200x8");
    SLICE_FAILS(1, "also the colour of 'pivot'", "--pivot", "ff0000", "--nine", "FF0000");
    SLICE_FAILS(2, "NAME=RRGGBB", "--marker", "hand");
    SLICE_FAILS(2, "NAME=RRGGBB", "--marker", "a=000001=000002");
    SLICE_FAILS(2, "given twice", "--marker", "a=000001", "--marker", "a=000002");
    SLICE_FAILS(2, "bottom-right", "--default-pivot", "feet");
    SLICE_FAILS(2, "grid", "--grid", "0x8");
    require(!file_exists(here("a.sheet.json").text));
}

TEST(settings_that_do_not_suit_the_picture_are_pointed_out) {
    static const char *const keys[][2] = {{"--pivot", "00ff01"}, {"--nine", "00ff01"}, {"--marker", "hand=00ff01"}};
    for (size_t i = 0; i < COUNT(keys); i++) {
        start_afresh();
        SAVE_ART({0, 0, 6, 6, 1});
        assert_contains(SLICE(keys[i][0], keys[i][1]).err, "no pixel is exactly #00ff01");
    }
    start_afresh();
    SAVE_ART({0, 0, 6, 6, 1}, {2, 2, 1, 1, 9});
    assert_string_equal(SLICE("--pivot", "090909").err, "");

    start_afresh();
    SAVE_ART({0, 0, CANVAS_SIDE, CANVAS_SIDE, 1}, {4, 4, 6, 6, 2});
    assert_contains(SLICE(NULL).err, "it has no clear pixel, so it is one sprite");
    assert_string_equal(SLICE("--grid", "16x16").err, "");
}

TEST(an_output_behind_a_link_keeps_paths_that_suit_the_real_file) {
    if (!has_links()) {
        skip();
    }
    start_with_two_rows();
    write_text(here("far/away/notes.txt").text, "");
    require(symlink("../../a.sheet.json", here("far/away/link.sheet.json").text) == 0);
    require(symlink("../..", here("far/away/folder").text) == 0);
    static const char *const outputs[] = {"far/away/link.sheet.json", "far/away/folder/a.sheet.json"};
    for (size_t i = 0; i < COUNT(outputs); i++) {
        const char *pivot = i ? "top" : "bottom";
        throng_succeeds("slice", here("art.png").text, "-o", here(outputs[i]).text, "--default-pivot", pivot);
        assert_contains(text_of("a.sheet.json"), pivot);
        assert_contains(text_of("a.sheet.json"), "\"path\": \"art.png\"");
        assert_int_equal(read_well("a.sheet.json")->sheet.images.count, 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_file_is_tidy_and_has_a_clip_for_each_row),
        cmocka_unit_test(edits_survive_a_changed_picture_at_load_and_on_a_new_slice),
        cmocka_unit_test(retouched_and_identical_sprites_move_with_their_neighbours),
        cmocka_unit_test(names_follow_sprites_through_any_shuffle),
        cmocka_unit_test(a_key_picture_has_the_usual_keys_and_settings_are_remembered),
        cmocka_unit_test(grids_further_pictures_and_templates),
        cmocka_unit_test(a_new_grid_starts_afresh_unless_there_are_edits),
        cmocka_unit_test(a_file_keeps_its_layout_whether_it_changes_or_not),
        cmocka_unit_test(nothing_is_overwritten_that_cannot_be_read),
        cmocka_unit_test(settings_that_do_not_suit_the_picture_are_pointed_out),
        cmocka_unit_test(a_failure_writes_nothing),
        cmocka_unit_test(an_output_behind_a_link_keeps_paths_that_suit_the_real_file),
    };
    return cmocka_run_group_tests(tests, NULL, close_workshop);
}
