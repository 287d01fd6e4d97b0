/* The examples of materials, by the pixels that they draw. */
#include "shots.h"

TEST(each_knight_flashes_by_its_own_amount) {
    shot picture = shoot_example("hit-flash", "1");
    int tunic = count_color(picture, AREA(20, 40, 40, 44), RED);
    assert_true(tunic > 20);
    for (int i = 1; i < 4; i++) {
        assert_int_equal(count_color(picture, AREA(20 + 40 * i, 40, 40, 44), blend_colors(RED, WHITE, i / 4.0)), tunic);
    }
    assert_true(count_color(picture, AREA(180, 40, 40, 44), WHITE) > 300);
}

TEST(each_knight_wears_its_own_row_of_the_palette) {
    static const uint32_t liveries[] = {RED, BLUE, LEAF, PLUM};
    shot picture = shoot_example("palette-swap", "1");
    int tunic = count_color(picture, all_of(picture), RED);
    assert_true(tunic > 80);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(count_color(picture, AREA(8 + 56 * i, 0, 56, 136), liveries[i]), tunic);
        assert_true(count_color(picture, AREA(8 + 56 * i, 0, 56, 136), STEEL) > 80);
    }
}

TEST(the_outline_rings_the_wizard_beyond_his_trimmed_box) {
    shot picture = shoot_example("outline", "1");
    assert_int_equal(count_color(picture, AREA(0, 0, 120, 136), 0xFFFF00), 0);
    tg_area ring = find_color(picture, all_of(picture), 0xFFFF00);
    /* The plain wizard stands 84 pixels to the left. His first row is one art pixel below the ring's. */
    assert_int_equal(count_color(picture, AREA(0, 0, 120, ring.y + 2), BACKDROP), 120 * (ring.y + 2));
    assert_true(count_color(picture, AREA(0, ring.y + 2, 120, 1), BACKDROP) < 120);
    assert_int_equal(count_differences(picture, AREA(72, 70, 8, 24), picture, 84, 0), 0);
}

TEST(night_darkens_all_but_what_is_lamplit) {
    shot noon = shoot_example("day-and-night", "0");
    assert_pixel(noon, 2, 134, GRASS);
    tg_area cook = AREA(120, 84, 16, 30);
    int whites = count_color(noon, cook, 0xEEF0F6);
    assert_true(whites > 40);

    shot midnight = shoot_example("day-and-night", "4");
    assert_pixel(midnight, 2, 134, 0x20372B);                        /* times (0.26, 0.3, 0.54) */
    assert_int_equal(count_color(midnight, cook, 0xEEE2C5), whites); /* times (1, 0.94, 0.8) */
}

TEST(the_wall_dithers_away_around_the_knight) {
    shot picture = shoot_example("cutaway", "1");
    assert_true(count_color(picture, AREA(108, 52, 24, 32), RED) > 20);
    assert_int_equal(count_color(picture, AREA(8, 12, 50, 112), SAND), 0);
    int in_the_fringe = count_color(picture, AREA(152, 64, 8, 8), SAND);
    assert_in_range(in_the_fringe, 8, 56);

    shot later = shoot_example("cutaway", "5");
    assert_int_equal(count_color(later, AREA(100, 12, 40, 112), SAND), 0);
    assert_true(count_color(later, AREA(188, 52, 24, 32), RED) > 20);
}

TEST(the_wind_leans_the_top_of_a_tree_and_not_its_foot) {
    shot upright = shoot_example("wind", "0");
    shot leaning = shoot_example("wind", "0.7854");
    tg_area top = AREA(16, 46, 64, 4);
    /* A quarter of the 56 pixels that those rows are above the ground. */
    assert_near(find_color(leaning, top, PINE).x - find_color(upright, top, PINE).x, 14, 1);
    assert_int_equal(count_differences(upright, AREA(40, 103, 16, 1), leaning, 0, 0), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_knight_flashes_by_its_own_amount),
        cmocka_unit_test(each_knight_wears_its_own_row_of_the_palette),
        cmocka_unit_test(the_outline_rings_the_wizard_beyond_his_trimmed_box),
        cmocka_unit_test(night_darkens_all_but_what_is_lamplit),
        cmocka_unit_test(the_wall_dithers_away_around_the_knight),
        cmocka_unit_test(the_wind_leans_the_top_of_a_tree_and_not_its_foot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
