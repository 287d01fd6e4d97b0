/* What is said of a sheet file that is wrong. */
#include "workshop.h"

#include <stdio.h>

#define STRIP "'sources': [{'path': 'strip.png', 'slice': {'grid': [4, 4]}}], 'images': {'0': {'name': 'stand'}},\n"
#define CLIP(members) STRIP "'clips': {'a': {" members "}}"
#define FRAME(frame) CLIP("'frames': [" frame "]")
#define SOURCE(members) "'sources': [{'path': 'strip.png', " members "}]"

TEST(each_mistake_has_its_place_and_cause) {
    static const char *const cases[][2] = {
        {CLIP("'frmes': []"), "a.sheet.json:3:17: clips.a.frmes: unknown key 'frmes'; did you mean 'frames'?"},
        {CLIP("'duration': 1"), "the keys here are like, frames, ms, fps"},
        {FRAME("1, 'stnad'"), "a.sheet.json:3:31: clips.a.frames[1]: there is no image 'stnad'; did you mean 'stand'?"},
        {FRAME("0"), "there is no image '0'; did you mean 'stand'?"},
        {FRAME("null"), "expected an image's name or an object, but it is null"},
        {FRAME("{'ms': '100'}"), "ms: expected a number, but it is a string"},
        {FRAME("{'from': 1}"), "'from' needs 'to'"},
        {FRAME("{'image': 1, 'parts': []}"), "give 'image' or 'parts', not both"},
        {FRAME("{'ms': -1}"), "expected a number from 0 to"},
        {FRAME("{'ms': 33.3333}"), "no exact time"},
        {FRAME("{'ticks': 1.5}"), "expected a whole number"},
        {FRAME("{'markers': {'m': [1, 2, 3]}}"), "markers.m: expected [x, y], or"},
        {FRAME("{'markers': {'m': [[1, 2, -3, 4]]}}"), "no negative size"},
        {FRAME("{'parts': [{}]}"), "a part needs an 'image' or a 'pose'"},
        {FRAME("{'parts': [{'image': 1, 'scale': 2}]}"), "scale: expected [x, y]"},
        {FRAME("{'pose': 'wavv'}") ", 'poses': {'wave': []}", "there is no pose 'wavv'; did you mean 'wave'?"},
        {CLIP("'frames': [], 'fps': 29.97"), "use 28 or 30"},
        {CLIP("'frames': [], 'fps': 0"), "expected a number from 1/1000 to 100000"},
        {CLIP("'frames': [], 'mode': 'ping-pong'"), "did you mean 'pingpong'?"},
        {CLIP("'frames': [], 'next': 'gone'"), "clips.a.next: there is no clip 'gone'"},
        {CLIP("'frames': [1], 'at': {'1': {}}"), "there is no frame 1: the clip has 1"},
        {CLIP("'frames': [1], 'at': {'-1': {}}"), "expected a frame's number"},
        {CLIP("'frames': [{'ms': 46800000, 'from': 1, 'to': 2}]"), "more than 13 hours"},
        {CLIP("'fps': 10"), "no clip to change called 'a'"},
        {STRIP "'clips': {'a': {'like': 'b'}, 'b': {'like': 'a'}}", "the clips form a cycle"},
        {STRIP "'poses': {'a': [{'pose': 'b'}], 'b': [{'pose': 'a'}]}", "the poses form a cycle"},
        {SOURCE("'slice': {'grid': [0, 4]}"), "grid[0]: expected a whole number from 1 to 32768"},
        {SOURCE("'slice': {'grid': [4, 5]}"), "strip.png: no cell of 4 x 5 fits its 24 x 4 pixels"},
        {SOURCE("'slice': {'colors': {'pivot': 'red'}}"), "expected a colour such as"},
        {SOURCE("'slice': {'colors': {'pivot': '#ff0000', 'nine': '#FF0000'}}"), "also the colour of 'pivot'"},
        {SOURCE("'slice': {}, 'keys': 'dot.png'"), "dot.png is 4 x 4 pixels, but must be the same size"},
        {SOURCE("'keys': 'strip.png'"), "'keys' needs 'slice'"},
        {SOURCE("'pivot': 'centre'"), "did you mean 'center'?"},
        {SOURCE("'notes': 0") ", 'images': {'strpi': {}}", "did you mean 'strip'?"},
        {SOURCE("'notes': 0") ", 'images': {'strip': {'borders': [20, 0, 5, 0]}}", "do not fit its 24 x 4 pixels"},
        {"'sources': [{'path': 'dot.png'}, {'path': 'dot.png'}]", "two images are called 'dot'"},
        {"'sources': [{'path': 'dot.png'}, {}]", "source 1 has no 'path'"},
        {"'sources': [{'path': 'gone.png'}]", "a.sheet.json:2:14: sources[0].path: "},
        {"'sources': [{'path': 'a.sheet.json'}]", "the sources form a cycle"},
        {"'template': 'x/../a.sheet.json'", "the templates form a cycle"},
        {"'template': 'gone.sheet.json'", "gone.sheet.json"},
        {"'clips': {,}", "a.sheet.json:2:11: bad JSON"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        save_sheet_file("a.sheet.json", cases[i][0]);
        assert_contains(read_badly("a.sheet.json"), cases[i][1]);
    }
}

TEST(the_version_is_judged_before_anything_else) {
    save_json("a.sheet.json", "{'holograms': [], 'throng_sheet': 2}");
    assert_contains(read_badly("a.sheet.json"), "newer version, 2, and this Throng reads up to version 1");
    save_json("a.sheet.json", "{'sources': []}");
    assert_contains(read_badly("a.sheet.json"), "the key 'throng_sheet' is missing");
    save_json("a.sheet.json", "{'throng-sheet': 1}");
    assert_contains(read_badly("a.sheet.json"), "did you mean 'throng_sheet'?");
}

TEST(a_leading_comment_is_named) {
    save_json("a.sheet.json", "\n// The hero\n{'throng_sheet': 1}");
    assert_contains(read_badly("a.sheet.json"), "a.sheet.json:2:1: a sheet file starts with");
}

TEST(cycles_through_other_files_are_refused) {
    save_sheet_file("a.sheet.json", "'sources': [{'path': 'b.sheet.json'}]");
    save_sheet_file("b.sheet.json", "'template': 'c.sheet.json'");
    save_sheet_file("c.sheet.json", "'sources': [{'path': 'a.sheet.json'}]");
    assert_contains(read_badly("a.sheet.json"), "the sources form a cycle");
    save_sheet_file("c.sheet.json", "'template': 'b.sheet.json'");
    assert_contains(read_badly("a.sheet.json"), "the templates form a cycle");
}

TEST(things_that_double_at_each_step_are_refused_early) {
    char members[4096] = STRIP "'poses': {'p40': [{'image': 1}]";
    for (int i = 0; i < 40; i++) {
        size_t used = strlen(members);
        snprintf(members + used, sizeof members - used, ", 'p%d': [{'pose': 'p%d'}, {'pose': 'p%d'}]%s", i, i + 1,
                 i + 1, i == 39 ? "}" : "");
        save_sheet_file(path_of("%d.json", i).text,
                        path_of("'sources': [{'path': '%d.json'}, {'path': '%d.json'}]", i + 1, i + 1).text);
    }
    save_sheet_file("40.json", "'clips': {}");
    save_sheet_file("a.sheet.json", members);
    assert_contains(read_badly("a.sheet.json"), "more than 2048 parts in a frame");
    assert_contains(read_with("a.sheet.json", NULL, &(throng_limits){.nesting = 8})->error.message,
                    "poses are more than 8 deep");
    assert_contains(read_badly("0.json"), "more than 4096 sheet files");

    save_sheet_file("a.sheet.json", FRAME("{'from': 1, 'to': 5}, {'from': 1, 'to': 5}"));
    assert_contains(read_with("a.sheet.json", NULL, &(throng_limits){.frames = 9})->error.message,
                    "frames[1]: more than 9 frames");
}

int main(void) {
    start_afresh();
    save_strip("strip.png", 6);
    save_strip("dot.png", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_has_its_place_and_cause),
        cmocka_unit_test(the_version_is_judged_before_anything_else),
        cmocka_unit_test(a_leading_comment_is_named),
        cmocka_unit_test(cycles_through_other_files_are_refused),
        cmocka_unit_test(things_that_double_at_each_step_are_refused_early),
    };
    return cmocka_run_group_tests(tests, NULL, close_workshop);
}
