/* The stadium demo, run headless. */
#include "models/figure.h"

#include "cli/run.h"

#include <stdlib.h>

#define stadium(status, cause, output, ...) \
    check_run(run_program(STADIUM, "--size", "320x180", "--frames", "1", "--count", "300", "-o", (output).text, \
                          __VA_ARGS__), \
              status, cause, __FILE__, __LINE__)

static bool files_differ(const char *a, const char *b) {
    size_t sizes[2];
    uint8_t *first = read_file(a, &sizes[0]);
    uint8_t *second = read_file(b, &sizes[1]);
    bool differ = sizes[0] != sizes[1] || memcmp(first, second, sizes[0]) != 0;
    free(first);
    free(second);
    return differ;
}

TEST(it_fills_with_its_own_fans_or_the_users_model) {
    test_path folder = scratch_folder();
    test_path own = path_of("%s/own.png", folder.text);
    test_path users = path_of("%s/users.png", folder.text);
    test_path pack = path_of("%s/figure.throng", folder.text);
    test_path figure = save_figure();
    throng_succeeds("bake", figure.text, "-o", pack.text);
    assert_contains(stadium(0, "", own, "--time", "20").out, "322 individuals");
    assert_contains(stadium(0, "", users, figure.text).out, "322 individuals");
    require(files_differ(own.text, users.text));
    assert_contains(stadium(0, "", users, pack.text).out, "322 individuals");
    stadium(1, "missing.glb", users, path_of("%s/missing.glb", folder.text).text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_fills_with_its_own_fans_or_the_users_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
