#include "cli/run.h"

#include <string.h>

TEST(help_and_version_go_to_standard_output) {
    assert_contains(throng_succeeds("--help").out, "  render ");
    assert_contains(throng_succeeds("render", "--nonsense", "--help").out, "-o, --output OUT.png");
    assert_contains(throng_succeeds("help", "info").out, "Usage: throng info PATH");
    assert_string_equal(
        throng_succeeds("--version").out,
        path_of("throng %d.%d.%d\n", THRONG_VERSION_MAJOR, THRONG_VERSION_MINOR, THRONG_VERSION_PATCH).text);
}

TEST(every_command_has_help) {
    test_path listing = path_of("%s", strstr(throng_succeeds("-h").out, "Commands:\n"));
    *strstr(listing.text, "\n\n") = 0;
    int count = 0;
    for (char *line = strchr(listing.text, '\n'); line; line = strchr(line + 1, '\n'), count++) {
        test_path name = path_of("%.*s", (int)strcspn(line + 3, " "), line + 3);
        assert_contains(throng_succeeds(name.text, "--help").out, path_of("Usage: throng %s ", name.text).text);
    }
    assert_true(count >= 2);
}

TEST(misspellings_get_suggestions) {
    throng_fails(2, "did you mean render?", "rendr");
    throng_fails(2, "did you mean --json?", "info", "a.png", "--jsno");
    throng_fails(2, "did you mean --json?", "info", "a.png", "-json");
}

TEST(bad_usage_is_judged_before_the_input) {
    check_run(run_program(THRONG_COMMAND), 2, "Usage: throng COMMAND", __FILE__, __LINE__);
    throng_fails(2, "PATH is missing", "info");
    throng_fails(2, "PATH is empty", "info", "");
    throng_fails(2, "\"b\" is one argument too many", "info", "a", "b");
    throng_fails(2, "-o OUT.png is missing", "render", "a");
    throng_fails(2, "must end in .png or .gif", "render", "a", "-o", "b.jpg");
    throng_fails(2, "--image and --clip cannot go together", "render", "a", "-o", "b.png", "--clip=c", "--image=i");
    throng_fails(2, "--frame and --time cannot go together", "render", "a", "-o", "b.png", "--frame=1", "--time=1");
    throng_fails(2, "--frame takes a whole number of at least 0", "render", "a", "-o", "b.png", "--frame", "-1");
    assert_string_equal(throng_fails(2, "with a decimal point", "render", "a", "-o", "b.png", "--time", "0,5").out, "");
}

TEST(a_full_disk_is_a_failure) {
    run_result result = run_program("sh", "-c", "exec \"$0\" --help >/dev/full", THRONG_COMMAND);
    check_run(result, 1, "cannot write to standard output", __FILE__, __LINE__);
}

TEST(the_manual_and_the_completions_come_from_the_option_tables) {
    static const char *const formats[][2] = {
        {"man", "\\fB\\-o\\fR, \\fB\\-\\-\\&output\\fR \\fI\\&OUT.png\\fR\n\\&the file to write"},
        {"bash", "--output | -o) offer=(-d) ;;"},
        {"zsh", "'*--clip=[draw from this clip]:NAME: '"},
        {"fish", "-n '__throng_is check' -l no-compare -d 'do not compare the characters\\' clips'"}};
    for (size_t i = 0; i < COUNT(formats); i++) {
        assert_contains(throng_succeeds("--manual", formats[i][0]).out, formats[i][1]);
    }
    throng_fails(2, "man, bash, zsh or fish", "--manual");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(every_command_has_help),
        cmocka_unit_test(misspellings_get_suggestions),
        cmocka_unit_test(bad_usage_is_judged_before_the_input),
        cmocka_unit_test(a_full_disk_is_a_failure),
        cmocka_unit_test(the_manual_and_the_completions_come_from_the_option_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
