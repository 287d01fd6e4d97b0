/* What a sound sheet file means. */
#include "workshop.h"

#define STRIP "'sources': [{'path': 'strip.png', 'slice': {'grid': [4, 4]}}],"

static const tg_sheet *load(const char *members) {
    save_sheet_file("a.sheet.json", members);
    const reading *result = read_well("a.sheet.json");
    assert_string_equal(result->warnings, "");
    return &result->sheet;
}

static void assert_matrix(const tg_sheet *sheet, const tg_frame *frame, uint32_t part, throng_affine wanted) {
    require(part < frame->parts.count);
    throng_affine m = sheet->parts.items[frame->parts.first + part].matrix;
    float slip = fabsf(m.a - wanted.a) + fabsf(m.b - wanted.b) + fabsf(m.c - wanted.c) + fabsf(m.d - wanted.d) +
                 fabsf(m.tx - wanted.tx) + fabsf(m.ty - wanted.ty);
    assert_near(slip, 0, 1e-4);
}

TEST(clips_take_any_frames_in_any_order) {
    const tg_sheet *sheet =
        load(STRIP "'notes': ['free'], 'x-studio': {'zoom': 2}, 'clips': {"
                   "'a': {'frames': [3, '1', {'from': 5, 'to': 4, 'ms': 62.5}, {}, {'image': 3, 'ticks': 3, 'events': "
                   "['x', 'y']}],"
                   "      'ms': 20, 'mode': 'pingpong', 'reverse': true, 'repeat': 3, 'next': 'b', 'x-colour': 1},"
                   "'b': {'frames': [{'from': 0, 'to': 2}], 'at': {'1': {'ms': 7, 'events': ['step']}}}}");
    assert_string_equal(list_frames(sheet, "a"), "3:20 1:20 5:62.5 4:62.5 :20 3:60!x!y");
    assert_string_equal(list_frames(sheet, "b"), "0:100 1:7!step 2:100");
    const tg_clip *clip = clip_named(sheet, "a");
    require(clip->mode == THRONG_MODE_PINGPONG && clip->reverse && clip->repeat == 3);
    assert_string_equal(clip->next_name, "b");
    clip = clip_named(sheet, "b");
    require(clip->mode == THRONG_MODE_LOOP && !clip->reverse && clip->repeat == 0 && !clip->next_name);
}

TEST(times_are_exact) {
    const tg_sheet *sheet = load(
        STRIP "'clips': {'a': {'fps': 30, 'frames': [{'ticks': 7}, {'ms': 16.67}]}, 'b': {'fps': 7.5, 'frames': [0]}}");
    assert_int_equal(frame_of(sheet, "a", 0)->hold, 7 * 23520000);
    assert_int_equal(frame_of(sheet, "a", 1)->hold, 1667 * 7056);
    assert_int_equal(frame_of(sheet, "b", 0)->hold, 94080000);
}

TEST(images_take_names_pivots_borders_and_markers) {
    const tg_sheet *sheet =
        load("'sources': [{'path': 'strip.png', 'slice': {'grid': [3, 4]}, 'pivot': 'bottom', 'x-a': 0}],"
             "'images': {'0': {'name': '1', 'markers': {'hit': [1, 1, 2, 2], 'eye': [[1, 0], [3, 0]]}}, '1': {'name': "
             "'0', 'pivot': 'right'},"
             "           '2': {'name': 'panel', 'borders': [1, 0, 2, 3]}, 'panel': {'tiled': true, 'padding': [1, 1, "
             "1, 1], 'pivot': [0.5, -2]}},"
             "'clips': {'a': {'frames': [1, {'image': 1, 'markers': {'eye': null, 'gun': [9, 9]}}]}}");
    assert_int_equal(image_named(sheet, "1")->source.x, 0);
    require(image_named(sheet, "1")->pivot.x == 1 && image_named(sheet, "1")->pivot.y == 4);
    require(image_named(sheet, "0")->pivot.x == 3 && image_named(sheet, "0")->pivot.y == 2);
    const tg_image *panel = image_named(sheet, "panel");
    throng_insets borders = tg_image_borders(sheet, panel);
    require(borders.left == 1 && borders.top == 0 && borders.right == 2 && borders.bottom == 3);
    require(panel->tiled && panel->has_padding && panel->pivot.x == 0.5F && panel->pivot.y == -2);
    assert_string_equal(list_markers(sheet, frame_of(sheet, "a", 0)->markers), "hit@0,-3+2x2 eye@0,-4 eye@2,-4");
    assert_string_equal(list_markers(sheet, frame_of(sheet, "a", 1)->markers), "hit@0,-3+2x2 gun@9,9");
}

#define BASE \
    STRIP "'images': {'0': {'markers': {'hand': [3, 1], 'foot': [2, 4]}}, '5': {'borders': [1, 1, 1, 1], 'tiled': " \
          "true}}," \
          "'clips': {'walk': {'frames': [{'image': 0, 'ms': 30, 'markers': {'own': [0, 0]}}, {'image': 1, 'ms': 40, " \
          "'events': ['e']}], 'repeat': 2, 'next': 'cut'}," \
          "          'cut': {'frames': [{'parts': [{'image': 0, 'position': [10, 0]}, {'image': 1}]}]}}"

TEST(an_imported_sheet_is_changed_only_where_asked) {
    save_sheet_file("base.sheet.json", BASE);
    const tg_sheet *sheet =
        load("'sources': [{'path': 'base.sheet.json'}],"
             "'images': {'0': {'name': 'stand', 'pivot': [0, 0], 'markers': {'foot': [1, 1]}}},"
             "'clips': {'back': {'like': 'walk', 'reverse': true, 'mode': 'loop', 'fps': 50, 'next': null},"
             "          'walk': {'at': {'0': {'ticks': 2, 'events': ['go']}}}}");
    assert_string_equal(list_frames(sheet, "walk"), "stand:60!go 1:40!e");
    assert_string_equal(list_frames(sheet, "back"), "stand:40!go 1:20!e");
    require(clip_named(sheet, "walk")->repeat == 2 && clip_named(sheet, "back")->repeat == 0);
    require(clip_named(sheet, "walk")->next_name && !clip_named(sheet, "back")->next_name);
    assert_matrix(sheet, frame_of(sheet, "walk", 0), 0, tg_translation(0, 0));
    assert_string_equal(list_markers(sheet, frame_of(sheet, "walk", 0)->markers), "hand@3,1 own@2,2 foot@1,1");
    assert_matrix(sheet, frame_of(sheet, "cut", 0), 0, tg_translation(8, -2));
    const tg_image *panel = image_named(sheet, "5");
    require(panel->tiled && tg_image_borders(sheet, panel).right == 1 && panel->source.x == 20);
    assert_int_equal(pixel_of(panel, 3, 3), GREY(15));
}

TEST(sources_take_prefixes_and_densities_and_clips_can_go) {
    save_sheet_file("base.sheet.json", BASE);
    const tg_sheet *sheet = load(
        "'sources': [{'path': 'base.sheet.json'}, {'path': '.\\\\base.sheet.json', 'prefix': 'hd/', 'density': 2}],"
        "'images': {'5': {'borders': null}}, 'clips': {'cut': null, 'renamed': {'like': 'cut'}}");
    assert_int_equal(tg_sheet_find_clip(sheet, "cut"), TG_NONE);
    require(!clip_named(sheet, "walk")->next_name && !image_named(sheet, "5")->nine_slice);
    assert_string_equal(list_frames(sheet, "renamed"), "0+1:100");
    assert_string_equal(clip_named(sheet, "hd/walk")->next_name, "hd/cut");
    assert_string_equal(list_markers(sheet, image_named(sheet, "hd/0")->markers), "hand@0.5,-0.5 foot@0,1");
    assert_matrix(sheet, frame_of(sheet, "hd/cut", 0), 0, (throng_affine){0.5F, 0, 0, 0.5F, 4, -1});
}

#define TIMELINE \
    "'sources': [{'path': 'strip.png', 'slice': {'grid': [4, 4]}}, {'path': 'dot.png', 'pivot': 'top-left'}]," \
    "'images': {'dot': {'markers': {'tip': [4, 0]}}}," \
    "'poses': {'body': [{'image': 0, 'rotation': 30}, {'pose': 'arm', 'rotation': 90, 'position': [5, 6], " \
    "'multiply': [0.5, 1, 1, 0.5], 'add': [0.25, 0, 0, 0]}]," \
    "          'arm': [{'image': 'dot', 'scale': [2, -1], 'position': [1, 0], 'add': [0.5, 0, 0, 0]}]}," \
    "'clips': {'a': {'frames': [{'pose': 'body'}, {'parts': []}, {'pose': 'body'}, {'parts': [{'image': 1, 'matrix': " \
    "[1, 2, 3, 4, 5, 6]}]}]}}"

TEST(timelines_place_and_colour_parts_from_several_pictures) {
    const tg_sheet *sheet = load(TIMELINE);
    assert_string_equal(list_frames(sheet, "a"), "0+dot:100 :100 0+dot:100 1:100");
    const tg_frame *frame = frame_of(sheet, "a", 0);
    assert_int_equal(frame->parts.first, frame_of(sheet, "a", 2)->parts.first);
    assert_matrix(sheet, frame, 0, (throng_affine){0.866025F, 0.5F, -0.5F, 0.866025F, -0.732051F, -2.732051F});
    assert_matrix(sheet, frame, 1, (throng_affine){0, 2, 1, 0, 5, 7});
    assert_matrix(sheet, frame_of(sheet, "a", 3), 0, (throng_affine){1, 2, 3, 4, -3, -6});
    const tg_part *arm = &sheet->parts.items[frame->parts.first + 1];
    require(arm->multiply[0] == 0.5F && arm->multiply[1] == 1 && arm->multiply[3] == 0.5F && arm->add[0] == 0.5F);
    assert_string_equal(list_markers(sheet, frame->markers), "tip@5,15");
}

static void save_template(void) {
    save_strip("shared/shadow.png", 1);
    save_sheet_file("shared/people.sheet.json",
                    "'sources': [{'slice': {'grid': [4, 4]}, 'pivot': 'bottom'}, {'path': 'shadow.png'}],"
                    "'images': {'0': {'name': 'stand'}}, 'poses': {'rest': [{'image': 'shadow'}, {'image': 'stand'}]},"
                    "'clips': {'idle': {'frames': [{'pose': 'rest'}]}, 'walk': {'fps': 10, 'frames': [1, {'image': 2, "
                    "'ticks': 2}, {'image': 1, 'ms': 5}], 'next': 'fly'},"
                    "          'fly': {'frames': [{'from': 3, 'to': 5}]}}");
}

TEST(one_template_serves_many_characters) {
    save_template();
    const tg_sheet *sheet = load("'template': 'shared/people.sheet.json', 'sources': [{'path': 'strip.png'}]");
    assert_string_equal(list_frames(sheet, "idle"), "shadow+stand:100");
    assert_string_equal(list_frames(sheet, "fly"), "3:100 4:100 5:100");
    require(image_named(sheet, "stand")->pivot.y == 4);

    save_strip("short.png", 4);
    save_sheet_file("b.sheet.json", "'template': 'a.sheet.json', 'sources': [{'path': 'short.png'}]");
    const reading *result = read_well("b.sheet.json");
    assert_int_equal(tg_sheet_find_clip(&result->sheet, "fly"), TG_NONE);
    assert_contains(result->warnings, "b.sheet.json: it lacks a clip of its template");
    assert_contains(result->warnings, "clips.fly.frames[0].to: there is no image '5'");

    sheet = load(
        "'template': 'shared/people.sheet.json', 'sources': [{'path': 'short.png'}], 'poses': {'rest': [{'image': 3}]},"
        "'images': {'stand': {'pivot': 'top'}}, 'clips': {'walk': {'fps': 20}, 'fly': null}");
    assert_string_equal(list_frames(sheet, "walk"), "1:50 2:100 1:5");
    assert_string_equal(list_frames(sheet, "idle"), "3:100");
    require(image_named(sheet, "stand")->pivot.y == 0);
    assert_int_equal(read_well("shared/people.sheet.json")->sheet.clips.count, 0);
}

TEST(utf16_with_accents_and_crlf_reads_alike) {
    static const char latin1[] =
        "{\r\n\"clips\": {\"\xE9t\xE9\": {\"frames\": [\"h\xE9ros 1\"], \"ms\": 1.5}},\r\n"
        "\"sources\": [{\"path\": \"Mes images\\\\h\xE9ros 1.PNG\"}], \"throng_sheet\": 1.0}\r\n";
    uint8_t bytes[sizeof latin1 * 2] = {0xFF, 0xFE};
    for (size_t i = 0; latin1[i]; i++) {
        bytes[2 + 2 * i] = (uint8_t)latin1[i];
    }
    save_strip("Mes images/h\xC3\xA9ros 1.PNG", 1);
    write_file(here("A.JSON").text, bytes, sizeof bytes);
    assert_string_equal(list_frames(&read_well("A.JSON")->sheet, "\xC3\xA9t\xC3\xA9"), "h\xC3\xA9ros 1:1.5");
}

TEST(any_allocation_may_fail) {
    save_template();
    canvas art = {.width = 16, .height = 16};
    paint(&art, 0, 0, 16, 16, GREY(1));
    paint(&art, 1, 1, 14, 14, 0);
    paint(&art, 4, 4, 5, 5, GREY(2));
    paint(&art, 5, 5, 1, 1, RED);
    save_picture("ring.png", &art);
    save_sheet_file("base.sheet.json", BASE);
    save_sheet_file("a.sheet.json", "'template': 'shared/people.sheet.json', 'sources': [{'path': 'strip.png'}, {}, "
                                    "{'path': 'base.sheet.json', 'prefix': 'b'},"
                                    "{'path': 'ring.png', 'slice': {'colors': {'pivot': '#ff0000'}}, 'prefix': 'r', "
                                    "'sprites': [{'name': 'ing', 'rect': [0, 0, 15, 15]}]}],"
                                    "'clips': {'run': {'like': 'walk'}}");
    for (size_t fail_at = 1;; fail_at++) {
        allocation_counts counts = {.fail_at = fail_at};
        throng_allocator allocator = counting_allocator(&counts);
        const reading *result = read_with("a.sheet.json", &allocator, NULL);
        bool finished = counts.calls < fail_at;
        require_that(result->ok || (!finished && result->error.code == THRONG_ERROR_MEMORY), "%s",
                     result->error.message);
        require(!result->ok || result->sheet.clips.count == 6);
        close_workshop(NULL);
        assert_int_equal(counts.live_bytes, 0);
        if (finished) {
            break;
        }
    }
}

int main(void) {
    start_afresh();
    save_strip("strip.png", 6);
    save_strip("dot.png", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_take_any_frames_in_any_order),
        cmocka_unit_test(times_are_exact),
        cmocka_unit_test(images_take_names_pivots_borders_and_markers),
        cmocka_unit_test(an_imported_sheet_is_changed_only_where_asked),
        cmocka_unit_test(sources_take_prefixes_and_densities_and_clips_can_go),
        cmocka_unit_test(timelines_place_and_colour_parts_from_several_pictures),
        cmocka_unit_test(one_template_serves_many_characters),
        cmocka_unit_test(utf16_with_accents_and_crlf_reads_alike),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, close_workshop);
}
