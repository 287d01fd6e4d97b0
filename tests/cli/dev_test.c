/* The parts of ./dev whose failure would make a broken tree look sound. */
#include "cli/run.h"

#include <unistd.h>

#define PROGRAM "1/1 Test: some\n"
#define CASE(verdict) "[ RUN      ] one\n[" verdict "] one\n"
#define PASSES CASE("       OK ")

static void check_count(const char *log, const char *ctest_status, const char *wanted, int status) {
    test_path path = path_of("%s/log", scratch_folder().text);
    write_text(path.text, log);
    test_path script = path_of("%s/scripts/count_tests.awk", THRONG_SOURCE_DIR);
    run_result result = run_program("awk", "-v", ctest_status, "-f", script.text, path.text);
    assert_string_equal(result.out, wanted);
    assert_int_equal(result.status, status);
}

TEST(cases_are_counted_once) {
    check_count(PROGRAM PASSES PASSES CASE("  SKIPPED ") "[  SKIPPED ] one\nTest Passed.\n", "status=0",
                "2 passed, 0 failed, 1 skipped\n", 0);
    check_count(PROGRAM PASSES CASE("  FAILED  ") "[  FAILED  ] 1 test(s)\n[  FAILED  ] one\nTest Failed.\n",
                "status=8", "1 passed, 1 failed, 0 skipped\n", 1);
}

TEST(a_crash_a_leak_or_an_early_exit_is_a_failure) {
    const char *wanted = "1 passed, 1 failed, 0 skipped\n";
    check_count(PROGRAM PASSES "[ RUN      ] two\nTest Failed.\n", "status=8", wanted, 1);
    check_count(PROGRAM PASSES "Test Failed.\n", "status=8", wanted, 1);
    check_count(PROGRAM PASSES "[ RUN      ] two\nTest Passed.\n", "status=0", wanted, 1);
    check_count("", "status=8", "0 passed, 1 failed, 0 skipped\n", 1);
}

static int check_include(const char *file, const char *header) {
    require(chdir(scratch_folder().text) == 0);
    write_text("src/draw/beside.h", "");
    write_text("src/top.h", "");
    write_text(file, path_of("#include \"%s\"\n", header).text);
    return run_program("awk", "-f", path_of("%s/scripts/check_ranks.awk", THRONG_SOURCE_DIR).text, file).status;
}

TEST(includes_must_lead_to_earlier_ranks) {
    assert_int_equal(check_include("src/draw/a.c", "assets/b.h"), 0);
    assert_int_equal(check_include("src/draw/a.c", "beside.h"), 0);
    assert_int_equal(check_include("src/gpu/gl/a.c", "gpu/b.h"), 0);
    assert_int_equal(check_include("src/context.c", "draw/beside.h"), 0);
    assert_int_equal(check_include("src/assets/a.c", "draw/beside.h"), 1);
    assert_int_equal(check_include("src/assets/a.c", "../draw/beside.h"), 1);
    assert_int_equal(check_include("src/files/a.c", "content/b.h"), 1);
    assert_int_equal(check_include("src/draw/a.c", "top.h"), 1);
    assert_int_equal(check_include("src/unranked/a.c", "base/b.h"), 1);
}

TEST(bad_usage_is_refused_before_any_work) {
    const char *dev = THRONG_SOURCE_DIR "/dev";
    check_run(run_program(dev), 2, "a command is missing", __FILE__, __LINE__);
    check_run(run_program(dev, "demo", "trian"), 2, "no demo, file or folder called \"trian\"", __FILE__, __LINE__);
    check_run(run_program(dev, "bench", "common"), 2, "sprites", __FILE__, __LINE__);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cases_are_counted_once),
        cmocka_unit_test(a_crash_a_leak_or_an_early_exit_is_a_failure),
        cmocka_unit_test(includes_must_lead_to_earlier_ranks),
        cmocka_unit_test(bad_usage_is_refused_before_any_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
