/* DragonBones texture atlases. */
#include "formats/reading.h"

/* The left half of the picture is "RGB/W.K" turned clockwise. */
static test_path write_atlas(const char *text) {
    test_path folder = scratch_folder();
    write_art(path_of("%s/a_tex.png", folder.text).text, "WRh./.G../KB.G");
    test_path path = path_of("%s/a_tex.json", folder.text);
    write_quoted(path.text, text);
    return path;
}

TEST(regions_are_turned_placed_and_scaled) {
    test_path path =
        write_atlas("{'name': 'a', 'imagePath': 'a_tex.png', 'width': 4, 'height': 3, 'scale': 0.5, 'SubTexture': [\n"
                    "{'name': 'fx/2', 'x': 0, 'y': 0, 'width': 2, 'height': 3, 'rotated': true,\n"
                    " 'frameX': -1, 'frameY': -1, 'frameWidth': 4, 'frameHeight': 3},\n"
                    "{'name': 'fx/1', 'width': '2', 'height': 1, 'frameX': -5}]}");
    const tg_sheet *sheet = load(path.text);
    check_art(sheet, "fx/2", "..../.RGB/.W.K");
    check_art(sheet, "fx/1", "WR");
    check_clip(sheet, "fx", "fx/1 fx/2");
    assert_near(sheet->images.items[0].density, 0.5, 0);
    assert_string_equal(warnings.text, "");
    sweep_encodings(path.text);
    sweep_truncation(path.text, false);
    sweep_corruption(path.text, 1000);
    sweep_allocations(path.text);
}

TEST(a_bad_region_costs_only_itself) {
    const tg_sheet *sheet = load(write_atlas("{'SubTexture': [{'name': 'bad', 'width': 1}, "
                                             "{'name': 'edge', 'x': 3, 'y': 2, 'width': 2, 'height': 1}]}")
                                     .text);
    check_art(sheet, "edge", "G");
    assert_int_equal(image_named(sheet, "bad")->width, 0);
    assert_contains(warnings.text, "SubTexture[0].height: expected a number, but it is missing");
    assert_contains(warnings.text, "'edge': its 2 x 1 pixels at 3, 2 lie outside");
}

TEST(faults_are_placed) {
    check_refused(write_atlas("{'SubTexture': []}").text, THRONG_ERROR_FORMAT,
                  ":1:2: SubTexture: expected an array of");
    check_refused(write_atlas("{'scale': 0, 'SubTexture': [{}]}").text, THRONG_ERROR_FORMAT, "scale: expected a scale");
    check_refused(write_atlas("{'frameRate': 24, 'armature': []}").text, THRONG_ERROR_FORMAT, "it is JSON, but not");
}

int main(void) {
    const struct CMUnitTest tests[] = {READING_TEST(regions_are_turned_placed_and_scaled),
                                       READING_TEST(a_bad_region_costs_only_itself), READING_TEST(faults_are_placed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
