#include "cli/run.h"

/* The blow's frame begins 320 ms into the attack, which is tick 19.2, and its box lies 12 to 24 pixels ahead. */
TEST(the_server_judges_each_blow_on_its_tick_and_its_side) {
    run_result result = check_run(run_program(SERVER, ART_DIR "/people/knight.aseprite"), 0, "", __FILE__, __LINE__);
    assert_string_equal(result.out, "tick 20: the target at 120 is struck\ntick 80: the target at 80 is struck\n");
}

TEST(the_server_names_a_missing_file) {
    check_run(run_program(SERVER, "nobody.aseprite"), 1, "nobody.aseprite", __FILE__, __LINE__);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_server_judges_each_blow_on_its_tick_and_its_side),
        cmocka_unit_test(the_server_names_a_missing_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
