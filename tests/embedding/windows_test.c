/* The examples that open windows of their own, with GLFW. */
#include "examples/shots.h"

enum { SKY = 0x99CCFF, DEEP_WATER = 0x003399, WATERLINE = 336 };

static shot capture(const char *name) {
    if (run_program("sh", "-c", "command -v xvfb-run && command -v xdotool && command -v import").status != 0) {
        skip();
    }
    test_path output = path_of("%s/window.png", scratch_folder().text);
    /* The GLX driver leaks in any program with a window. */
    run_result result =
        run_program("env", "LSAN_OPTIONS=detect_leaks=0", "xvfb-run", "-a", "-s", "-screen 0 1024x768x24", "timeout",
                    "240", path_of("%s/tests/embedding/capture.sh", THRONG_SOURCE_DIR).text, output.text,
                    program_path(name).text, path_of("%s/people/knight.aseprite", ART_DIR).text);
    check_run(result, 0, "", __FILE__, __LINE__);
    return read_shot(output.text);
}

TEST(the_knight_stands_between_the_games_own_sky_and_water) {
    shot picture = capture("example-glfw");
    tg_area above = AREA(0, 0, 640, WATERLINE);
    tg_area below = AREA(0, WATERLINE, 640, 480 - WATERLINE);
    assert_pixel(picture, 10, WATERLINE - 1, SKY);
    assert_pixel(picture, 10, WATERLINE, blend_colors(SKY, DEEP_WATER, 0.5));
    require(count_color(picture, above, RED) > 500);
    require(count_color(picture, below, RED) == 0);
    require(count_color(picture, below, blend_colors(RED, DEEP_WATER, 0.5)) > 60);
}

TEST(the_cpp_game_draws_every_soldier_of_its_vector) {
    shot picture = capture("example-cpp");
    for (int i = 0; i < 32; i++) {
        tg_area place = AREA(i % 8 * 80, i / 8 * 120, 80, 120);
        assert_pixel(picture, place.x, place.y, BACKDROP);
        require_that(count_color(picture, place, STEEL) > 40, "soldier %d is missing", i);
    }
    /* Each file is a frame further on than the last, and the walk has six. */
    require(count_differences(picture, AREA(0, 0, 80, 120), picture, 80, 0) > 0);
    assert_int_equal(count_differences(picture, AREA(0, 0, 80, 120), picture, 6 * 80, 120), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_knight_stands_between_the_games_own_sky_and_water),
        cmocka_unit_test(the_cpp_game_draws_every_soldier_of_its_vector),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
