/* Packed atlases written here: each feature, each way of saving, and each fault. */
#include "formats/reading.h"

#include <unistd.h>

/* The left half is the picture "RGB/W.K" turned clockwise. */
#define PAGE "WRh./.G../KB.G"
#define ACCENTED "h\xC3\xA9ro"

static test_path folder;

/* Beside page.png, with each single quote made double. */
static test_path write_atlas(const char *name, const char *text) {
    test_path path = path_of("%s/%s", folder.text, name);
    write_quoted(path.text, text);
    return path;
}

static test_path start_atlas(const char *name, const char *text) {
    folder = scratch_folder();
    write_art(path_of("%s/page.png", folder.text).text, PAGE);
    return write_atlas(name, text);
}

static void sweep(const char *path, bool cuts_may_load) {
    sweep_encodings(path);
    sweep_truncation(path, cuts_may_load);
    sweep_corruption(path, 1000);
    sweep_allocations(path);
}

typedef struct fault {
    const char *text, *wanted;
    throng_result code;
} fault;

static void check_faults(const char *name, const fault *faults, size_t count) {
    for (size_t i = 0; i < count; i++) {
        check_refused(start_atlas(name, faults[i].text).text, TG_OR(faults[i].code, THRONG_ERROR_FORMAT),
                      faults[i].wanted);
    }
}

/* ---- JSON ---- */

#define DOT "{'frame': {'x': 1, 'y': 0, 'w': 1, 'h': 1}}"

TEST(texturepacker_frames_are_turned_placed_and_pivoted) {
    test_path path = start_atlas(
        "a.JSON",
        "{'meta': {'scale': '2.5', 'image': 'page.png'}, 'frames': {\n"
        "'" ACCENTED " 10.png': {'sourceSize': {'h': 3, 'w': 4}, 'rotated': true, 'pivot': {'x': 0.25, 'y': 1},\n"
        "  'frame': {'x': 0, 'y': 0, 'w': 3, 'h': 2}, 'spriteSourceSize': {'x': 1, 'y': 1, 'w': 3, 'h': 2}},\n"
        "'" ACCENTED " 9.png': {'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 3}, 'anchor': {'x': 0.5, 'y': 0.5},\n"
        "  'borders': {'left': 1, 'top': 0, 'right': 2, 'bottom': 1}},\n"
        "'panel': {'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 3}, 'scale9Borders': {'x': 2, 'y': 1, 'w': 1, 'h': 2}}}}");
    const tg_sheet *sheet = load(path.text);
    check_art(sheet, ACCENTED " 10.png", "..../.RGB/.W.K");
    check_area(sheet->images.items[0].source, 0, 0, 2, 3);
    check_pivot(&sheet->images.items[0], 1, 3);
    check_pivot(&sheet->images.items[1], 2, 1.5);
    assert_near(sheet->images.items[2].density, 2.5, 0);
    check_insets(tg_image_borders(sheet, &sheet->images.items[1]), 1, 0, 2, 1);
    check_insets(tg_image_borders(sheet, image_named(sheet, "panel")), 2, 1, 1, 0);
    assert_int_equal(sheet->clips.count, 1);
    check_clip(sheet, ACCENTED, ACCENTED " 9.png " ACCENTED " 10.png");
    assert_int_equal(sheet->frames.items[0].hold, THRONG_SECOND / 10);
    sweep(path.text, false);
}

TEST(both_kinds_of_multipack_load) {
    test_path phaser =
        start_atlas("phaser.json", "{'textures': [{'image': 'page.png', 'frames': [{'filename': 'a2', 'frame': {'x': "
                                   "1, 'y': 0, 'w': 1, 'h': 1}}]},"
                                   "{'image': 'more\\\\two.png', 'scale': 2, 'frames': {'a1': " DOT "}}]}");
    write_art(path_of("%s/more/two.png", folder.text).text, "KB");
    const tg_sheet *sheet = load(phaser.text);
    check_clip(sheet, "a", "a1 a2");
    check_art(sheet, "a1", "B");
    check_art(sheet, "a2", "R");

    write_atlas("more/two.json", "{'frames': {'b': " DOT "}, 'animations': {'blink': ['b', 'r', 'b'], 'rest': ['r']},"
                                 "'meta': {'related_multi_packs': ['../one.json']}}");
    test_path pixi =
        write_atlas("one.json", "{'frames': {'r': " DOT "}, 'animations': {'blink': ['b', 'r', 'b']}, 'meta':"
                                "{'image': 'page.png', 'related_multi_packs': ['more/two.json', 'one.json']}}");
    sheet = load(pixi.text);
    require(sheet->images.count == 2 && sheet->clips.count == 2);
    check_art(sheet, "b", "B");
    check_clip(sheet, "blink", "b r b");
    sweep_allocations(pixi.text);
}

TEST(a_stale_picture_reference_is_followed_where_it_can_be) {
    static const char *const references[][2] = {
        {"'C:\\\\Users\\\\art\\\\page.png'", "R"}, {"'PAGE.PNG'", "R"}, {"'renamed.png'", "G"}, {"null", "G"}};
    for (size_t i = 0; i < COUNT(references); i++) {
        test_path path = start_atlas(
            "own.json", path_of("{'frames': {'a': " DOT "}, 'meta': {'image': %s}}", references[i][0]).text);
        write_art(path_of("%s/own.PNG", folder.text).text, "KG");
        check_art(load(path.text), "a", references[i][1]);
        sweep_allocations(path.text);
        /* Where the disk ignores case, PAGE.PNG is not stale, and so rivals own.PNG. */
        if (strstr(references[i][0], "PAGE") && access(path_of("%s/PAGE.PNG", folder.text).text, F_OK) == 0) {
            assert_contains(warnings.text, "has the atlas's name and fits too");
            warnings = (test_log){0};
        }
        assert_string_equal(warnings.text, "");
    }
    reader.pedantic = true;
    load(write_atlas("own.json", "{'frames': {'a': " DOT "}, 'meta': {'image': 'gone.png', 'size': {'w': 9, 'h': 9}}}")
             .text);
    assert_contains(warnings.text, "its picture 'gone.png' does not exist, so");
    assert_contains(warnings.text, "packed for a picture of 9 x 9, but this one is 2 x 1");
}

TEST(a_page_padded_to_a_power_of_two_gives_no_warning) {
    test_path path = start_atlas("a.atlas", "page.png\nsize: 3, 2\na\nbounds: 0, 0, 1, 1\n");
    test_path page = path_of("%s/page.png", folder.text);
    write_art(page.text, "R.../....");
    check_art(load(path.text), "a", "R");
    assert_string_equal(warnings.text, "");
    write_art(page.text, "RR../RR../..../....");
    load(path.text);
    assert_contains(warnings.text, "packed for a picture of 3 x 2, but this one is 4 x 4");
}

static bool was_looked_at(const tg_dep_list *deps, const char *path) {
    for (uint32_t i = 0; i < deps->entries.count; i++) {
        if (strcmp(deps->entries.items[i].path, path) == 0) {
            return true;
        }
    }
    return false;
}

TEST(a_mounted_atlas_leaves_what_it_needs_in_the_trail) {
    start_atlas("page.json", "{'frames': {'a': " DOT "}, 'meta': {'image': 'wanted.png'}}");
    throng_mount mount;
    tg_error error;
    require(tg_files_mount(reader.files, &(throng_mount_desc){.path = folder.text, .at = "art"}, &mount, &error));
    tg_dep_list deps = {0};
    reader.deps = &deps;
    check_art(load("art/page.json"), "a", "R");
    require(was_looked_at(&deps, "art/page.json") && was_looked_at(&deps, "art/page.png"));
    require(was_looked_at(&deps, "art/wanted.png") && !was_looked_at(&deps, "art"));
    tg_dep_list_release(reader.allocator, &deps);
}

TEST(an_aseprite_export_keeps_its_order_tags_slices_and_events) {
    test_path path = start_atlas(
        "page.json",
        "{'frames': {'z': {'frame': {'x': 0, 'y': 0, 'w': 3, 'h': 3}, 'duration': 40,\n"
        "  'spriteSourceSize': {'x': 1, 'y': 0, 'w': 1, 'h': 1}, 'sourceSize': {'w': 2, 'h': 1}},\n"
        "'a': {'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 1}, 'duration': 60}}, 'meta': {\n"
        "'frameTags': [{'name': '" ACCENTED "', 'from': 0, 'to': 1, 'direction': 'pingpong_reverse', 'repeat': '3'}],\n"
        "'layers': [{'name': 'body', 'cels': [{'frame': 1, 'data': 'step'}, {'frame': 0, 'opacity': 9}]}],\n"
        "'slices': [{'name': 'feet', 'keys': [{'frame': 1, 'bounds': {'x': 0, 'y': 0, 'w': 2, 'h': 1},\n"
        "  'pivot': {'x': 2, 'y': 1}, 'center': {'x': 1, 'y': 0, 'w': 1, 'h': 1}}]}]}}");
    const tg_sheet *sheet = load(path.text);
    check_art(sheet, "z", ".G");
    check_clip(sheet, ACCENTED, "z a");
    check_play(clip_named(sheet, ACCENTED), THRONG_MODE_PINGPONG, true, 3);
    const tg_frame *second = frame_of(sheet, ACCENTED, 1);
    assert_int_equal(second->hold, 60 * THRONG_MILLISECOND);
    require(second->events.count == 1 && second->markers.count == 1 && !image_named(sheet, "z")->has_pivot);
    assert_string_equal(sheet->events.items[second->events.first], "step");
    check_pivot(image_named(sheet, "a"), 2, 1);
    check_insets(tg_image_borders(sheet, image_named(sheet, "a")), 1, 0, 0, 0);
    sweep(path.text, false);
}

TEST(an_export_whose_tags_may_not_line_up_is_warned_of) {
    load(start_atlas("page.json", "{'frames': {'x 0.ase': " DOT ", 'x 2.ase': " DOT "},"
                                  "'meta': {'frameTags': [{'name': 'a', 'from': 0, 'to': 1}]}}")
             .text);
    assert_contains(warnings.text, "its tags and slices may fall on the wrong ones");
    load(write_atlas("page.json", "{'frames': {'x 10.ase': " DOT ", 'x 2.ase': " DOT "}, 'meta': {'frameTags': []}}")
             .text);
    assert_contains(warnings.text, "a tool has reordered the keys");
}

TEST(reordered_keys_are_noticed_under_any_naming_pattern) {
    static const char *const as_written = "'frame': {'x': 1, 'y': 0, 'w': 1, 'h': 1}, 'duration': 9";
    static const char *const sorted = "'duration': 9, 'frame': {'x': 1, 'y': 0, 'w': 1, 'h': 1}";
    const struct {
        const char *first, *second, *fields;
        bool warns;
    } cases[] = {{"11", "2", as_written, true},           {"walk_10.png", "walk_9.png", as_written, true},
                 {"v2 (1)", "v2 (0)", as_written, true},  {"idle_1", "walk_0", sorted, true},
                 {"idle_1", "walk_0", as_written, false}, {"walk_1", "idle_0", sorted, false},
                 {"walk_1", "walk_2", sorted, false},     {"walk_9", "walk_10", as_written, false},
                 {"hit2_3", "hit1_0", as_written, false}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        int before = (int)warnings.warnings;
        load(start_atlas("page.json", path_of("{'frames': {'%s': {%s}, '%s': {%s}}}", cases[i].first, cases[i].fields,
                                              cases[i].second, cases[i].fields)
                                          .text)
                 .text);
        assert_int_equal((int)warnings.warnings - before, cases[i].warns);
    }
}

TEST(an_untrimmed_frame_has_no_offset) {
    test_path path = start_atlas(
        "page.json", "{'frames': {'flat': {'frame': {'x': 1, 'y': 2, 'w': 3, 'h': 1}, 'trimmed': false,\n"
                     "  'spriteSourceSize': {'x': 1, 'y': 2, 'w': 3, 'h': 1}, 'sourceSize': {'w': 3, 'h': 1}},\n"
                     "'turned': {'frame': {'x': 0, 'y': 0, 'w': 3, 'h': 2}, 'trimmed': false, 'rotated': true,\n"
                     "  'spriteSourceSize': {'x': 5, 'y': 5, 'w': 3, 'h': 2}, 'sourceSize': {'w': 3, 'h': 2}}}}");
    const tg_sheet *sheet = load(path.text);
    check_art(sheet, "flat", "B.G");
    check_art(sheet, "turned", "RGB/W.K");
    assert_string_equal(warnings.text, "");
}

TEST(faults_in_json_atlases_are_placed) {
    static const fault faults[] = {
        {"{'frames': {'a': " DOT ",\n}}", "page.json:2:1: JSON does not allow a comma after the last item", 0},
        {"{'frames': [1, ]}", "page.json:1:16: JSON does not allow a comma after the last item", 0},
        {"{'frames': [1}", "page.json:1:14: bad JSON", 0},
        {"// art\n{}", "page.json:1:1: JSON does not allow comments", 0},
        {"{'frames': [", "page.json:1:12: the JSON is cut short", 0},
        {"{'frames': []}", "page.json:1:2: frames: expected an array or an object of at least one frame", 0},
        {"{'frames': [\n  {'frame': {'x': 0, 'y': 0, 'w': true}}]}",
         ":2:30: frames[0].frame.w: expected a number, but it is true", 0},
        {"{'frames': {\n 'a': {}}}", ":2:2: frames.a.frame: expected an object, but it is missing", 0},
        {"{'frames': {'a': {'frame': {'x': 4, 'y': 0, 'w': 2, 'h': 1}}}}",
         "its 2 x 1 pixels at 4, 0 lie outside the 4 x 3 picture", 0},
        {"{'frames': {'a': {'frame': {'x': 1e99, 'y': 0, 'w': 2, 'h': 1}}}}", "frame.x: the number is too large", 0},
        {"{'frames': {'a': {'vertices': [[0, 0]]}}}", "frames.a: polygon packing is not supported",
         THRONG_ERROR_UNSUPPORTED},
        {"{'frames': {'a': " DOT ", 'a': " DOT "}}", "a key is repeated", 0},
        {"{'frames': {'a': " DOT "}, 'meta': {'scale': '0,5'}}", "meta.scale: '0,5' is not a number", 0},
        {"{'frames': {'walk': " DOT "}, 'animations': {'w': ['wakl']}}",
         "animations.w[0]: there is no frame 'wakl'; did you mean 'walk'?", 0},
        {"{'frames': [" DOT "], 'meta': {'frameTags': [{'from': 0, 'to': 0, 'direction': 'ping-pong'}]}}",
         "did you mean 'pingpong'?", 0},
        {"{'frames': [" DOT "], 'meta': {'related_multi_packs': ['gone.json']}}", "gone.json", THRONG_ERROR_NOT_FOUND},
        {"{'textures': [{'image': 'gone.png', 'frames': [" DOT "]}, {}]}", "its picture 'gone.png' does not exist",
         THRONG_ERROR_NOT_FOUND}};
    check_faults("page.json", faults, COUNT(faults));
}

/* ---- XML ---- */

TEST(sparrow_regions_are_turned_flipped_and_pivoted) {
    test_path path = start_atlas(
        "a.XML",
        "\n<?xml version='1.0' encoding='UTF-16'?>\n<!-- a comment -->\n<TextureAtlas imagePath='page.png'>\n"
        "<SubTexture name='hit20001' x='0' y='0' width='0' height='0' frameWidth='2' frameHeight='1'/>\n"
        "<SubTexture rotated='true' name='hit20000' x='0' y='0' width='2.0' height='3' frameX='-1' frameY='0'\n"
        "  frameWidth='4' frameHeight='3' pivotX='1.5' pivotY='-2'/>\n"
        "<SubTexture name='" ACCENTED " &amp; co' x='0' y='0' width='2' height='2' frameWidth='3' frameHeight='2'\n"
        "  flipX='true' flipY='True'></SubTexture>\n</TextureAtlas>");
    const tg_sheet *sheet = load(path.text);
    check_art(sheet, "hit20000", ".RGB/.W.K/....");
    check_art(sheet, "hit20001", "..");
    check_art(sheet, ACCENTED " & co", ".G./.RW");
    check_clip(sheet, "hit2", "hit20000 hit20001");
    check_pivot(image_named(sheet, "hit20001"), 1.5, -2);
    require(!image_named(sheet, ACCENTED " & co")->has_pivot);
    sweep(path.text, false);
}

TEST(a_packed_files_number_may_be_of_any_length) {
    test_path path =
        start_atlas("page.xml", "<TextureAtlas><SubTexture name='run_10000.png' x='0' y='0' width='1' height='1'/>\n"
                                "<SubTexture name='run_09999.PNG' x='0' y='0' width='1' height='1'/>\n"
                                "<SubTexture name='fx_10000' x='0' y='0' width='1' height='1'/></TextureAtlas>");
    const tg_sheet *sheet = load(path.text);
    check_clip(sheet, "run", "run_09999.PNG run_10000.png");
    check_clip(sheet, "fx_1", "fx_10000");
}

TEST(faults_in_sparrow_atlases_are_placed) {
    static const fault faults[] = {
        {"<TextureAtlas>\n  <SubTexture x='0' y='0' width='1'/></TextureAtlas>",
         "page.xml:2:3: the SubTexture has no height", 0},
        {"<TextureAtlas>\n<SubTexture x='0,5'/></TextureAtlas>", ":2:1: x=\"0,5\" is not a number of pixels", 0},
        {"<TextureAtlas>\n</Texture>", ":2:3: bad XML: mismatched tag", 0},
        {"<TextureAtlas>", "bad XML: it is cut short", 0},
        {"<TextureAtlas><sprite n='a'/></TextureAtlas>", "it has no SubTexture", 0},
        {"<TextureAtlas><vertices/></TextureAtlas>", "polygon packing", THRONG_ERROR_UNSUPPORTED}};
    check_faults("page.xml", faults, COUNT(faults));
}

/* ---- libGDX ---- */

TEST(libgdx_regions_in_both_syntaxes) {
    test_path path = start_atlas(
        "a.txt", "\npage.png\nsize: 4, 3\nfilter: Linear,Linear\n" ACCENTED
                 "\n  rotate: true\n  xy: 0, 0\n  size: 3, 2\n  orig: 4, 3\n  offset: 1, 1\n  index: 10\n" ACCENTED
                 "\nindex:2\nbounds:0,0,3,2\nrotate:270\nunknown: 1\n"
                 "panel\nbounds:0,0,4,3\nsplit:1,2,0,3\npad:-1,-1,1,0\n"
                 " \t\npage.png\npma:true\nscale:0.5\nglow\nbounds:1,0,2,1\nrotate:180\n");
    const tg_sheet *sheet = load(path.text);
    check_art(sheet, ACCENTED "_10", ".K.W/.BGR/....");
    check_art(sheet, ACCENTED "_2", "RGB/W.K");
    check_area(sheet->images.items[0].source, 0, 0, 2, 3);
    check_clip(sheet, ACCENTED, ACCENTED "_2 " ACCENTED "_10");
    check_insets(tg_image_borders(sheet, image_named(sheet, "panel")), 1, 0, 2, 0);
    check_insets(image_named(sheet, "panel")->padding, 1, 1, 2, 0);
    require(same_color(pixel_of(image_named(sheet, "glow"), 0, 0), throng_rgba(255, 128, 0, 128)));
    assert_near(image_named(sheet, "glow")->density, 0.5, 0);
    sweep(path.text, true);
}

TEST(faults_in_libgdx_atlases_are_placed) {
    static const fault faults[] = {
        {"page.png\nsize:4,3\na\n  bounds: 0, 0, 1\n", "a.atlas:4:3: bounds: expected 4 numbers", 0},
        {"page.png\nsize:4,3\na\nxy: 0, 0\n", "a.atlas:3:1: the region 'a' needs bounds", 0},
        {"page.png\nsize:4,3\na\nbounds:4,0,9,1\n", "a.atlas: 'a': its 9 x 1 pixels at 4, 0 lie outside", 0},
        {"page.png\nsize:4,3\na\nbounds:0,0,1,1\nrotate:45\n", "45 degrees is not a quarter turn",
         THRONG_ERROR_UNSUPPORTED},
        {"page.png\nsize:4,3\n", "it has no regions", 0},
        {"gone.png\nsize:4,3\n", "a.atlas:1:1: its picture 'gone.png' does not exist", THRONG_ERROR_NOT_FOUND}};
    check_faults("a.atlas", faults, COUNT(faults));
}

TEST(the_same_pixels_cannot_be_cut_out_without_end) {
    test_path text = {"page.png\nsize:4,3\n"};
    for (int i = 0; i < 50; i++) {
        text = path_of("%sa\nbounds:2,1,1,2\n", text.text);
    }
    reader.limits.decoded_bytes = 48;
    check_refused(start_atlas("a.atlas", text.text).text, THRONG_ERROR_LIMIT, "more than 8 times 48 bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {READING_TEST(texturepacker_frames_are_turned_placed_and_pivoted),
                                       READING_TEST(both_kinds_of_multipack_load),
                                       READING_TEST(a_stale_picture_reference_is_followed_where_it_can_be),
                                       READING_TEST(a_page_padded_to_a_power_of_two_gives_no_warning),
                                       READING_TEST(a_mounted_atlas_leaves_what_it_needs_in_the_trail),
                                       READING_TEST(an_aseprite_export_keeps_its_order_tags_slices_and_events),
                                       READING_TEST(an_export_whose_tags_may_not_line_up_is_warned_of),
                                       READING_TEST(reordered_keys_are_noticed_under_any_naming_pattern),
                                       READING_TEST(an_untrimmed_frame_has_no_offset),
                                       READING_TEST(faults_in_json_atlases_are_placed),
                                       READING_TEST(sparrow_regions_are_turned_flipped_and_pivoted),
                                       READING_TEST(a_packed_files_number_may_be_of_any_length),
                                       READING_TEST(faults_in_sparrow_atlases_are_placed),
                                       READING_TEST(libgdx_regions_in_both_syntaxes),
                                       READING_TEST(faults_in_libgdx_atlases_are_placed),
                                       READING_TEST(the_same_pixels_cannot_be_cut_out_without_end)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
