#include "cli/art.h"

#include <jansson.h>
#include <unistd.h>

static const char clips[] =
    "'images': {'3': {'name': 'p\xC3\xA4nel', 'borders': [1, 1, 2, 1]}, '0': {'markers': {'hand': [5, 1]}}},"
    "'clips': {'walk': {'mode': 'pingpong', 'reverse': true, 'repeat': 3, 'next': 'wave', 'frames': ["
    "  {'image': 0, 'ms': 125}, {'image': 1, 'ms': 250, 'events': ['step'], 'markers': {'hit': [1, 2, 3, 4]}}]},"
    " 'wave': {'frames': [{'parts': [{'image': 1}, {'image': 2, 'scale': [-2, 1], 'multiply': [1, 1, 1, 0.5]}]}]}}";

/* `pointer` is keys and indices with a slash between them, and `wanted` is compact JSON with single quotes. */
static void check_member(const char *text, const char *pointer, const char *wanted) {
    json_error_t error;
    json_t *root = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    require_that(root, "%s in %s", error.text, text);
    json_t *value = root;
    test_path steps = path_of("%s", pointer);
    for (char *step = strtok(steps.text, "/"); step; step = strtok(NULL, "/")) {
        value = json_is_array(value) ? json_array_get(value, strtoul(step, NULL, 10)) : json_object_get(value, step);
    }
    char found[1024] = "";
    json_dumpb(value, found, sizeof found - 1, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    json_decref(root);
    for (char *quote = strchr(found, '"'); quote; quote = strchr(quote, '"')) {
        *quote = '\'';
    }
    require_that(strcmp(found, wanted) == 0, "%s is %s, not %s", pointer, found, wanted);
}

TEST(json_holds_what_the_file_says) {
    static const char *const members[][2] = {
        {"images/1/size", "[6,4]"},
        {"images/1/rect", "[6,0,6,4]"},
        {"images/1/pivot", "[2,3]"},
        {"images/1/opaque", "[1,0,5,4]"},
        {"images/1/borders", "null"},
        {"images/3/name", "'p\xC3\xA4nel'"},
        {"images/3/borders", "[1,1,2,1]"},
        {"images/4", ""},
        {"clips/0/mode", "'pingpong'"},
        {"clips/0/reverse", "true"},
        {"clips/0/repeat", "3"},
        {"clips/0/seconds", "0.375"},
        {"clips/0/next", "'wave'"},
        {"clips/0/frames/0", "{'seconds':0.125,'parts':[{'image':'0','matrix':[1,0,0,1,-2,-3]}],"
                             "'markers':[{'name':'hand','x':3,'y':-2}],'events':[]}"},
        {"clips/0/frames/1/markers", "[{'name':'hit','x':1,'y':2,'width':3,'height':4}]"},
        {"clips/0/frames/1/events", "['step']"},
        {"clips/1/next", "null"},
        {"clips/1/bounds", "[-8,-3,12,4]"},
        {"clips/1/frames/0/parts/1", "{'image':'2','matrix':[-2,0,0,1,4,-3],'multiply':[1,1,1,0.5]}"},
    };
    run_result result = throng_succeeds("info", "--json", write_sheet(scratch_folder().text, clips).text);
    for (size_t i = 0; i < COUNT(members); i++) {
        check_member(result.out, members[i][0], members[i][1]);
    }
}

TEST(text_sums_it_up) {
    const char *text = throng_succeeds("info", write_sheet(scratch_folder().text, clips).text).out;
    assert_contains(text, "hero.sheet.json: 4 images, 2 clips\n");
    assert_contains(text,
                    "2 frames    0.375 s  pingpong, reversed, 3 times, then wave  markers: hand, hit  events: step\n");
    assert_contains(text, "up to 2 parts");
    assert_contains(text, "p\xC3\xA4nel     6x4     pivot 2, 3  borders 1, 1, 2, 1\n");
}

static throng_color red(int x, int y) {
    return throng_rgba(255, (uint8_t)x, (uint8_t)y, 255);
}

/* Leaves the folder "art" and the zip "my art.zip" in the current folder. */
static void write_collection(void) {
    require(chdir(scratch_folder().text) == 0);
    write_sheet("art/people", clips);
    write_sheet("art/ghosts", "");
    write_picture("art/logo 10.png", 3, 2, red);
    write_picture("art/logo 9.PNG", 5, 7, red);
    write_text("art/readme.txt", "Not art.\n");
    write_text("art/level.json", "{\"enemies\": 3}");
    write_text("art/.hidden.ase", "junk");
    zip_folder("art", "my art.zip");
}

TEST(a_folder_or_zip_lists_its_sheets_without_their_pictures) {
    write_collection();
    const char *const paths[] = {"art", "./art/", "my art.zip/art"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        const char *json = throng_succeeds("info", paths[i], "--json").out;
        check_member(json, "sheets/0/name", "'ghosts/hero.sheet.json'");
        check_member(json, "sheets/1/name", "'logo 9.PNG'");
        check_member(json, "sheets/2/name", "'logo 10.png'");
        check_member(json, "sheets/3", "{'name':'people/hero.sheet.json','image_count':4,'clip_count':2,'error':null}");
        check_member(json, "sheets/4", "");
    }
    assert_contains(throng_succeeds("info", "my art.zip").out, "4      2  art/people/hero.sheet.json\n");
    require(chdir("art") == 0);
    assert_contains(throng_succeeds("info", ".").out, "  logo 9.PNG\n");
}

TEST(a_sheet_is_picked_by_as_much_of_its_name_as_is_needed) {
    write_collection();
    const char *const names[] = {"people/hero.sheet.json", "people/hero", "people"};
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_contains(throng_succeeds("info", "art", "--sheet", names[i]).out, "4 images, 2 clips");
    }
    check_member(throng_succeeds("info", "my art.zip", "--sheet", "logo 9", "--json").out, "images/0/size", "[5,7]");
    assert_contains(throng_succeeds("info", "my art.zip/art/people/hero.sheet.json").out, "4 images, 2 clips");
    assert_contains(throng_succeeds("info", "art/people").out, "4 images, 2 clips");
    throng_fails(1, "holds 2 such sheets", "info", "art", "--sheet", "hero");
    throng_fails(1, "there is no sheet \"tree\"; it has ghosts/hero.sheet.json, logo 9.PNG", "info", "art", "--sheet",
                 "tree");
    throng_fails(1, "there is no sheet \"tree\"", "info", "art/logo 9.PNG", "--sheet", "tree");
}

TEST(bad_input_is_named) {
    write_collection();
    write_text("art/broken.aseprite", "junk");
    write_text("cut.zip", "PK\3\4 and no more");
    write_text("empty/notes.txt", "Nothing.");
    assert_string_equal(throng_fails(1, "art/broken.aseprite: ", "info", "art/broken.aseprite", "--json").out, "");
    assert_contains(throng_fails(1, "art/broken.aseprite: ", "info", "art").out, "does not load  broken.aseprite");
    throng_fails(1, "gone.png", "info", "gone.png");
    throng_fails(1, "my art.zip/gone.png", "info", "my art.zip/gone.png");
    throng_fails(1, "cut.zip", "info", "cut.zip");
    throng_fails(1, "empty: it holds no pictures and no sheets", "info", "empty");
}

TEST(folders_that_link_to_themselves_are_listed_once) {
    write_collection();
    require(symlink(".", "art/again") == 0 && symlink(".", "art/and again") == 0);
    assert_null(strstr(throng_succeeds("info", "art").out, "again"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_holds_what_the_file_says),
        cmocka_unit_test(text_sums_it_up),
        cmocka_unit_test(a_folder_or_zip_lists_its_sheets_without_their_pictures),
        cmocka_unit_test(a_sheet_is_picked_by_as_much_of_its_name_as_is_needed),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(folders_that_link_to_themselves_are_listed_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
