#include "cli/art.h"

#include <unistd.h>

static const char flip_books[] =
    "'images': {'2': {'pivot': [0.5, 0]}},"
    "'clips': {'bounce': {'mode': 'pingpong', 'reverse': true, 'frames': [1, 2, 3]},"
    " 'hit': {'mode': 'once', 'next': 'rest', 'frames': [0, {'image': 1, 'ms': 0}, {}]}, 'rest': {'frames': [3]}}";

static const char cut_outs[] =
    "'clips': {'wave': {'reverse': true, 'frames': ["
    " {'parts': [{'image': 1}, {'image': 2, 'position': [10, 5], 'scale': [-1, 1]}]},"
    " {'parts': [{'image': 3, 'multiply': [1, 1, 1, 0.5]}]}, {'ms': 0, 'parts': [{'image': 0}, {'image': 1}]}]}}";

static void check_cell_at(const tg_picture *picture, int cell, int left, int top, int step) {
    for (int y = 0; y < CELL_HEIGHT; y++) {
        for (int x = 0; x < CELL_WIDTH; x++) {
            require_that(colors_match(pixel_at(picture, left + x * step, top + y), cell_pixel(cell, x, y), 0),
                         "cell %d differs at %d, %d", cell, x, y);
        }
    }
}

static void check_cell(const tg_picture *picture, int cell) {
    assert_int_equal(picture->width, CELL_WIDTH);
    assert_int_equal(picture->height, CELL_HEIGHT);
    check_cell_at(picture, cell, 0, 0, 1);
}

TEST(images_and_stored_frames_are_drawn_on_their_own_canvas) {
    test_path sheet = write_sheet(scratch_folder().text, flip_books);
    check_cell(render(sheet.text), 0);
    check_cell(render(sheet.text, "--image", "2"), 2);
    check_cell(render(sheet.text, "--frame", "3"), 3);
    check_cell(render(sheet.text, "--clip", "bounce"), 1);
    check_cell(render(sheet.text, "--clip", "bounce", "--frame", "1"), 2);
    check_cell(render(sheet.text, "--clip", "hit", "--frame", "1"), 1);
    assert_int_equal(pixel_at(render(sheet.text, "--clip", "hit", "--frame", "2"), 3, 2).a, 0);
}

TEST(time_follows_the_play_mode) {
    test_path sheet = write_sheet(scratch_folder().text, flip_books);
    check_cell(render(sheet.text, "--time", "0"), 3);
    check_cell(render(sheet.text, "--time", "0.2"), 1);
    check_cell(render(sheet.text, "--time", "0.399"), 2);
    check_cell(render(sheet.text, "--time", "86400"), 3);
    check_cell(render(sheet.text, "--clip", "hit", "--time", "0.2"), 3);
}

TEST(cut_outs_are_drawn_in_the_bounds_of_their_clip) {
    test_path sheet = write_sheet(scratch_folder().text, cut_outs);
    const tg_picture *picture = render(sheet.text);
    assert_int_equal(picture->width, 14);
    assert_int_equal(picture->height, 9);
    check_cell_at(picture, 1, 0, 0, 1);
    check_cell_at(picture, 2, 13, 5, -1);

    picture = render(sheet.text, "--clip", "wave", "--frame", "1");
    throng_color faded = cell_pixel(3, 4, 2);
    faded.a = 128;
    assert_int_equal(picture->width, 14);
    assert_true(colors_match(pixel_at(picture, 4, 2), faded, 1));
    assert_int_equal(pixel_at(picture, 10, 6).a, 0);
    throng_fails(1, "held for no time", "render", sheet.text, "--clip", "wave", "--frame", "2", "-o", render_output());
}

TEST(dense_art_keeps_its_own_pixels) {
    test_path folder = scratch_folder();
    write_sheet(folder.text, flip_books);
    test_path dense = path_of("%s/dense.sheet.json", folder.text);
    write_text(dense.text, "{\"throng_sheet\": 1, \"sources\": [{\"path\": \"hero.sheet.json\", \"density\": 3}]}");
    check_cell(render(dense.text, "--image", "1"), 1);
    check_cell(render(dense.text, "--clip", "bounce", "--frame", "1"), 2);
}

static throng_color pattern(int x, int y) {
    return throng_rgba((uint8_t)x, (uint8_t)y, (uint8_t)((x >> 8) + (y >> 8) * 3), (uint8_t)(255 - (x + y) % 3 * 90));
}

TEST(a_canvas_may_be_larger_than_any_texture) {
    static const int sizes[][2] = {{20001, 3}, {2, 17000}};
    test_path path = path_of("%s/large.png", scratch_folder().text);
    for (size_t i = 0; i < COUNT(sizes); i++) {
        write_picture(path.text, sizes[i][0], sizes[i][1], pattern);
        const tg_picture *picture = render(path.text);
        require(picture->width == sizes[i][0] && picture->height == sizes[i][1]);
        for (int y = 0; y < picture->height; y++) {
            for (int x = 0; x < picture->width; x++) {
                require_that(colors_match(pixel_at(picture, x, y), pattern(x, y), 1), "it differs at %d, %d", x, y);
            }
        }
    }
}

TEST(sheets_are_drawn_from_a_zip) {
    require(chdir(scratch_folder().text) == 0);
    write_sheet("art/people", flip_books);
    write_sheet("art/ghosts", cut_outs);
    zip_folder("art", "art.zip");
    check_cell(render("art.zip", "--sheet", "people/hero", "--frame", "2"), 2);
    check_cell(render("art.zip/art/people", "--frame", "1"), 1);
    throng_fails(1, "holds 2 sheets, so pick one with --sheet", "render", "art.zip", "-o", render_output());
}

/* The box around all pixels of one colour. */
static tg_box find_color(const tg_picture *picture, throng_color color) {
    tg_box box = tg_empty_box();
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            if (colors_match(pixel_at(picture, x, y), color, 0)) {
                box = tg_box_with(box, (throng_vec2){(float)x, (float)y});
            }
        }
    }
    require_that(!tg_box_is_empty(box), "no pixel is %d, %d, %d", color.r, color.g, color.b);
    return box;
}

TEST(a_contact_sheet_marks_pivots_markers_and_cuts_where_they_are) {
    enum { ZOOM = 8 };
    test_path sheet =
        write_sheet(scratch_folder().text, "'images': {'1': {'borders': [3, 1, 1, 1], 'markers': {'m': [1, 2, 4, 2]}}},"
                                           "'clips': {'one': {'frames': [1]}}");
    const tg_picture *picture = render(sheet.text, "--contact", "--clip", "one");
    tg_box corner = find_color(picture, cell_pixel(1, 5, 0));
    float left = corner.right + 1 - CELL_WIDTH * ZOOM;
    float top = corner.top;
    tg_box pivot = find_color(picture, throng_rgba(255, 0, 255, 255));
    assert_near((pivot.left + pivot.right) / 2, left + 2 * ZOOM, 0);
    assert_near((pivot.top + pivot.bottom) / 2, top + 3 * ZOOM, 0);
    tg_box marker = find_color(picture, throng_rgba(0, 255, 255, 255));
    assert_near(marker.left, left + 1 * ZOOM, 0);
    assert_near(marker.right, left + 5 * ZOOM - 1, 0);
    assert_true(marker.top < top + 2 * ZOOM); /* its name */
    assert_true(colors_match(pixel_at(picture, (int)left + 3 * ZOOM, (int)top + 2), throng_rgba(255, 255, 0, 255), 0));
    assert_true(find_color(picture, throng_rgba(230, 230, 230, 255)).top >= top + CELL_HEIGHT * ZOOM);

    picture = render(sheet.text, "--contact");
    for (int cell = 1; cell < CELLS; cell++) {
        assert_true(find_color(picture, cell_pixel(cell, 5, 0)).left >
                    find_color(picture, cell_pixel(cell - 1, 5, 0)).right);
    }
}

TEST(bad_input_is_named_and_the_old_output_stays) {
    require(chdir(scratch_folder().text) == 0);
    write_sheet(".", flip_books);
    write_sheet("far", "'clips': {'a': {'frames': [{'parts': [{'image': 0}, {'image': 0, 'position': [1e6, 1e6]}]}]}}");
    write_text("out.png", "old");
    write_text("junk.ase", "\1\2\3");
    throng_fails(1, "junk.ase: ", "render", "junk.ase", "-o", "out.png");
    throng_fails(1, "gone.ase", "render", "gone.ase", "-o", "out.png");
    throng_fails(1, "did you mean \"bounce\"?", "render", "hero.sheet.json", "--clip", "bonce", "-o", "out.png");
    throng_fails(1, "no image \"tree\"; it has 0, 1, 2, 3", "render", "hero.sheet.json", "--image", "tree", "-o",
                 "out.png");
    throng_fails(1, "no frame 4; it has 4", "render", "hero.sheet.json", "--frame", "4", "-o", "out.png");
    throng_fails(1, "clip \"rest\" has no frame 1", "render", "hero.sheet.json", "--clip=rest", "--frame=1", "-o",
                 "out.png");
    throng_fails(1, "no clip for --time", "render", "strip.png", "--time", "1", "-o", "out.png");
    throng_fails(1, "far/hero.sheet.json: the picture to draw", "render", "far/hero.sheet.json", "-o", "out.png");
    throng_fails(1, "nowhere/out.png", "render", "strip.png", "-o", "nowhere/out.png");
    throng_fails(1, "part of the art", "render", "hero.sheet.json", "-o", "./strip.png");
    size_t size;
    uint8_t *kept = read_file("out.png", &size);
    assert_string_equal((const char *)kept, "old");
    free(kept);
    assert_int_equal(count_entries("."), 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_and_stored_frames_are_drawn_on_their_own_canvas),
        cmocka_unit_test(time_follows_the_play_mode),
        cmocka_unit_test(cut_outs_are_drawn_in_the_bounds_of_their_clip),
        cmocka_unit_test(dense_art_keeps_its_own_pixels),
        cmocka_unit_test(a_canvas_may_be_larger_than_any_texture),
        cmocka_unit_test(sheets_are_drawn_from_a_zip),
        cmocka_unit_test(a_contact_sheet_marks_pivots_markers_and_cuts_where_they_are),
        cmocka_unit_test(bad_input_is_named_and_the_old_output_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
