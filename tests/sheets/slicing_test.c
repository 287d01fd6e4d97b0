/* The slicer, through sheet files. */
#include "workshop.h"

#include <stdio.h>

#define ALL_COLORS \
    "'colors': {'pivot': '#ff0000', 'connect': '#FFFF00', 'nine': '#0000ff', 'markers': {'hand': '#00ff00'}}"

static const reading *slice(const canvas *art, const canvas *keys, const char *settings) {
    char members[512];
    snprintf(members, sizeof members, "'sources': [{'path': 'art.png', %s 'slice': {%s}}]",
             keys ? "'keys': 'keys.png'," : "", settings);
    save_picture("art.png", art);
    if (keys) {
        save_picture("keys.png", keys);
    }
    save_sheet_file("a.sheet.json", members);
    return read_well("a.sheet.json");
}

static void assert_pivot(const tg_image *image, float x, float y) {
    require_that(image->has_pivot && image->pivot.x == x && image->pivot.y == y, "pivot %g, %g", (double)image->pivot.x,
                 (double)image->pivot.y);
}

TEST(a_sprite_is_ten_pixels_joined_by_sides_or_corners) {
    canvas art = {.width = 40, .height = 12};
    for (int i = 0; i < 10; i++) {
        paint(&art, 9 - i, i, 1, 1, 0x80808001);
    }
    paint(&art, 20, 0, 3, 3, GREY(9));
    paint(&art, 38, 7, 2, 5, GREY(9));
    const reading *result = slice(&art, NULL, "");
    assert_string_equal(list_images(&result->sheet), "0@0,0+10x10 1@38,7+2x5");
    assert_contains(result->warnings, "art.png: pixel 20, 0: a speck");
    assert_int_equal(slice(&art, NULL, "'min_pixels': 9")->sheet.images.count, 3);
}

TEST(uneven_rows_come_in_reading_order) {
    canvas art = {.width = 40, .height = 40};
    paint(&art, 0, 6, 4, 4, GREY(1));
    paint(&art, 10, 0, 4, 9, GREY(2));
    paint(&art, 20, 1, 4, 4, GREY(3));
    paint(&art, 30, 3, 4, 11, GREY(4));
    /* This row's highest point is above the other's lowest. */
    paint(&art, 0, 16, 4, 6, GREY(5));
    paint(&art, 10, 13, 4, 10, GREY(6));
    paint(&art, 20, 15, 4, 6, GREY(7));
    assert_string_equal(list_images(&slice(&art, NULL, "")->sheet),
                        "0@0,6+4x4 1@10,0+4x9 2@20,1+4x4 3@30,3+4x11 4@0,16+4x6 5@10,13+4x10 6@20,15+4x6");
}

TEST(a_tall_sprite_does_not_merge_the_rows_beside_it) {
    canvas art = {.width = 40, .height = 20};
    paint(&art, 0, 0, 4, 20, GREY(1));
    paint(&art, 10, 0, 4, 4, GREY(2));
    paint(&art, 20, 1, 4, 4, GREY(3));
    paint(&art, 10, 11, 4, 4, GREY(4));
    paint(&art, 20, 11, 4, 4, GREY(5));
    paint(&art, 30, 10, 4, 4, GREY(6));
    assert_string_equal(list_images(&slice(&art, NULL, "")->sheet),
                        "0@0,0+4x20 1@10,0+4x4 2@20,1+4x4 3@10,11+4x4 4@20,11+4x4 5@30,10+4x4");
}

static void paint_keyed_art(canvas *art, canvas *keys) {
    paint(art, 2, 2, 6, 8, GREY(50));
    paint(art, 11, 2, 2, 2, GREY(60));
    paint(art, 20, 2, 10, 12, GREY(70));
    paint(keys, 8, 3, 3, 1, YELLOW);
    paint(keys, 4, 9, 1, 1, RED);
    paint(keys, 11, 7, 1, 1, GREEN);
    paint(keys, 3, 8, 1, 1, GREEN);
    paint(keys, 22, 10, 1, 1, BLUE);
    paint(keys, 26, 2, 1, 1, BLUE);
}

static void assert_keyed_art(const reading *result) {
    const tg_sheet *sheet = &result->sheet;
    assert_string_equal(result->warnings, "");
    assert_string_equal(list_images(sheet), "0@2,2+11x8 1@20,2+10x12");
    const tg_image *figure = image_named(sheet, "0");
    assert_pivot(figure, 2, 8);
    assert_string_equal(list_markers(sheet, figure->markers), "hand@7,-2 hand@-1,-1");
    assert_int_equal(pixel_of(figure, 7, 1), 0);
    assert_int_equal(pixel_of(figure, 9, 5), 0);
    assert_int_equal(pixel_of(figure, 9, 0), GREY(60));
    const tg_image *panel = image_named(sheet, "1");
    throng_insets borders = tg_image_borders(sheet, panel);
    require(panel->nine_slice && panel->tiled && !panel->has_pivot);
    require(borders.left == 2 && borders.top == 1 && borders.right == 4 && borders.bottom == 3);
}

TEST(a_second_picture_gives_pivots_markers_cuts_and_connections) {
    canvas art = {.width = 32, .height = 16};
    canvas keys = art;
    paint_keyed_art(&art, &keys);
    const reading *result = slice(&art, &keys, ALL_COLORS);
    assert_keyed_art(result);
    assert_int_equal(pixel_of(image_named(&result->sheet, "0"), 2, 7), GREY(50));
}

TEST(keys_in_the_art_are_hidden) {
    canvas art = {.width = 32, .height = 16};
    paint_keyed_art(&art, &art);
    const reading *result = slice(&art, NULL, ALL_COLORS);
    assert_keyed_art(result);
    assert_int_equal(pixel_of(image_named(&result->sheet, "0"), 2, 7), 0);
    assert_int_equal(pixel_of(image_named(&slice(&art, NULL, "")->sheet, "0"), 2, 7), RED);
}

TEST(doubtful_keys_are_reported_by_position) {
    canvas art = {.width = 32, .height = 16};
    canvas keys = art;
    paint(&art, 0, 0, 8, 8, GREY(1));
    paint(&art, 10, 0, 8, 8, GREY(2));
    paint(&keys, 5, 7, 1, 1, RED);
    paint(&keys, 2, 1, 1, 2, 0xFF000001);
    paint(&keys, 12, 3, 1, 1, BLUE);
    paint(&keys, 25, 9, 1, 1, RED);
    paint(&keys, 8, 4, 2, 1, 0xFFFF00FE);
    const reading *result = slice(&art, &keys, "");
    assert_int_equal(result->sheet.images.count, 2);
    assert_pivot(image_named(&result->sheet, "0"), 2, 3);
    assert_contains(result->warnings, "keys.png: pixel 25, 9: a stray 'pivot' key");
    assert_contains(result->warnings, "keys.png: pixel 12, 3: '1' is not a nine-slice");
    assert_contains(result->warnings, "'0' has 3 pivot key pixels, and the one at 2, 2 is used");
    assert_contains(result->warnings, "keys.png: pixel 8, 4: #ffff00 is no key's colour, or is not opaque");
}

TEST(grids_have_margins_spacing_and_keys) {
    canvas art = {.width = 24, .height = 15};
    canvas keys = art;
    paint(&art, 2, 1, 1, 1, GREY(1));
    paint(&art, 19, 3, 2, 2, GREY(2));
    paint(&art, 10, 9, 2, 2, GREY(3));
    paint(&keys, 13, 13, 1, 1, RED);
    const reading *result = slice(&art, &keys, "'grid': [6, 5], 'margin': [2, 1], 'spacing': [2, 3]");
    assert_string_equal(list_images(&result->sheet), "0@2,1+6x5 2@18,1+6x5 4@10,9+6x5");
    assert_int_equal(pixel_of(image_named(&result->sheet, "2"), 1, 2), GREY(2));
    assert_pivot(image_named(&result->sheet, "4"), 3, 5);
    assert_string_equal(result->warnings, "");
    assert_int_equal(slice(&art, NULL, "'grid': [6, 5], 'keep_empty': true")->sheet.images.count, 12);
    assert_contains(slice(&art, NULL, "'grid': [10, 5]")->warnings, "pixel 20, 3: art lies beyond the last whole cell");
}

/* ---- Against a slow and plain slicer ---- */

enum { SIDE = 48, CELLS = SIDE * SIDE };

typedef struct plain_slicing {
    int group[CELLS]; /* from 1; 0 is clear */
    int size[CELLS];
    tg_box box[CELLS]; /* of pixel positions, both ends included */
    int count;
} plain_slicing;

static void flood(const canvas *art, plain_slicing *plain, int x, int y) {
    int at = y * SIDE + x;
    if (x < 0 || y < 0 || x >= SIDE || y >= SIDE || plain->group[at] || !art->pixels[at * 4 + 3]) {
        return;
    }
    plain->group[at] = plain->count;
    tg_box *box = &plain->box[plain->count];
    *box = tg_box_with(plain->size[plain->count]++ ? *box : tg_empty_box(), (throng_vec2){(float)x, (float)y});
    for (int i = 0; i < 9; i++) {
        flood(art, plain, x + i % 3 - 1, y + i / 3 - 1);
    }
}

static int distance_to(const plain_slicing *plain, int group, int x, int y) {
    int least = INT32_MAX;
    if (plain->size[group] < 10 ||
        !tg_boxes_overlap(plain->box[group], (tg_box){(float)x, (float)y, (float)x, (float)y})) {
        return least;
    }
    for (int at = 0; at < CELLS; at++) {
        int distance = (at % SIDE - x) * (at % SIDE - x) + (at / SIDE - y) * (at / SIDE - y);
        least = plain->group[at] == group && distance < least ? distance : least;
    }
    return least;
}

/* The earliest group wins a tie. 0 is none. */
static int nearest_group(const plain_slicing *plain, int x, int y) {
    int best = 0;
    int least = INT32_MAX;
    for (int group = 1; group <= plain->count; group++) {
        int distance = distance_to(plain, group, x, y);
        best = distance < least ? group : best;
        least = TG_MIN(least, distance);
    }
    return best;
}

static void compare_sprite(const plain_slicing *plain, int group, const canvas *keys, const tg_sheet *sheet) {
    tg_box box = plain->box[group];
    tg_area area = {(int)box.left, (int)box.top, (int)(box.right - box.left) + 1, (int)(box.bottom - box.top) + 1};
    const tg_image *image = sheet->images.items;
    while (memcmp(&image->source, &area, sizeof area) != 0) {
        require(++image < sheet->images.items + sheet->images.count);
    }
    uint32_t markers = 0;
    for (int i = 0; i < area.width * area.height; i++) {
        int x = area.x + i % area.width;
        int y = area.y + i / area.width;
        int at = y * SIDE + x;
        int own = plain->group[at];
        if (own == 0 || plain->size[own] >= 10 || plain->size[own] == 1) {
            own = own && plain->size[own] == 1 ? nearest_group(plain, x, y) : own;
            assert_int_equal(pixel_of(image, x - area.x, y - area.y), own == group ? GREY(99) : 0);
        }
        if (keys->pixels[at * 4 + 3] && nearest_group(plain, x, y) == group) {
            require(markers < image->markers.count);
            throng_rect marker = sheet->markers.items[image->markers.first + markers++].box;
            require(marker.x + image->pivot.x == (float)(x - area.x) &&
                    marker.y + image->pivot.y == (float)(y + 1 - area.y));
        }
    }
    assert_int_equal(markers, image->markers.count);
}

TEST(tangled_sprites_hold_their_own_pixels_and_the_nearest_keys) {
    uint64_t seed = 5;
    for (int round = 0; round < 25; round++) {
        canvas art = {.width = SIDE, .height = SIDE};
        canvas keys = art;
        for (int at = 0; at < CELLS; at++) {
            paint(&art, at % SIDE, at / SIDE, 1, 1, random_between(&seed, 0, 99) < 22 + round ? GREY(99) : 0);
            paint(&keys, at % SIDE, at / SIDE, 1, 1, random_between(&seed, 0, 99) < 8 ? GREEN : 0);
        }
        plain_slicing plain = {.count = 1};
        for (int at = 0; at < CELLS; at++) {
            flood(&art, &plain, at % SIDE, at / SIDE);
            plain.count += plain.size[plain.count] > 0;
        }
        const tg_sheet *sheet = &slice(&art, &keys, ALL_COLORS)->sheet;
        uint32_t sprites = 0;
        for (int group = 1; group < plain.count; group++) {
            if (plain.size[group] >= 10) {
                compare_sprite(&plain, group, &keys, sheet);
                sprites++;
            }
        }
        assert_int_equal(sprites, sheet->images.count);
    }
}

TEST(limits_hold_before_sprites_are_copied) {
    canvas art = {.width = 64, .height = 64};
    for (int i = 0; i < 28; i += 2) {
        paint(&art, i, i, 64 - 2 * i, 64 - 2 * i, GREY(1));
        paint(&art, i + 1, i + 1, 62 - 2 * i, 62 - 2 * i, 0);
    }
    assert_int_equal(slice(&art, NULL, "")->sheet.images.count, 14);
    assert_contains(read_with("a.sheet.json", NULL, &(throng_limits){.decoded_bytes = 40000})->error.message,
                    "art.png: pixel 4, 4: the sprites' boxes need more than 40000 bytes");
    assert_contains(read_with("a.sheet.json", NULL, &(throng_limits){.images = 13})->error.message,
                    "more than 13 sprites");
}

int main(void) {
    start_afresh();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_is_ten_pixels_joined_by_sides_or_corners),
        cmocka_unit_test(uneven_rows_come_in_reading_order),
        cmocka_unit_test(a_tall_sprite_does_not_merge_the_rows_beside_it),
        cmocka_unit_test(a_second_picture_gives_pivots_markers_cuts_and_connections),
        cmocka_unit_test(keys_in_the_art_are_hidden),
        cmocka_unit_test(doubtful_keys_are_reported_by_position),
        cmocka_unit_test(grids_have_margins_spacing_and_keys),
        cmocka_unit_test(tangled_sprites_hold_their_own_pixels_and_the_nearest_keys),
        cmocka_unit_test(limits_hold_before_sprites_are_copied),
    };
    return cmocka_run_group_tests(tests, NULL, close_workshop);
}
