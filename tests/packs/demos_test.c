/* Each demo draws the same from a pack as from the painted art. */
#include "examples/shots.h"

static test_path pack;

#define SMALL "--size", "480x270", "--frames", "2"

static void expect_same(shot loose, shot packed) {
    assert_true(count_color(loose, all_of(loose), color_at(loose, 240, 135)) < 480 * 270 * 9 / 10);
    /* All but the panel, whose memory figure depends on the order in which streaming delivers. */
    assert_int_equal(count_differences(loose, AREA(0, 64, 480, 206), packed, 0, 0), 0);
    assert_int_equal(count_differences(loose, AREA(200, 0, 280, 64), packed, 0, 0), 0);
}

TEST(the_demos_draw_the_same_from_a_pack) {
    pack = path_of("%s/art.throng", scratch_folder().text);
    /* The stadium bakes its fan with settings of its own. */
    throng_succeeds("pack", ART_DIR, "-o", pack.text, "--copy", "fan.glb");
    static const char *const counted[] = {"demo-crowd", "demo-stadium"};
    for (size_t i = 0; i < COUNT(counted); i++) {
        shot loose = shoot(counted[i], SMALL, "--count", "200");
        expect_same(loose, shoot(counted[i], SMALL, "--count", "200", "--art", pack.text));
    }
    static const char *const others[] = {"demo-train", "demo-base"};
    for (size_t i = 0; i < COUNT(others); i++) {
        shot loose = shoot(others[i], SMALL);
        expect_same(loose, shoot(others[i], SMALL, "--art", pack.text));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_demos_draw_the_same_from_a_pack)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
