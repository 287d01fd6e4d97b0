/* Real Aseprite files, against the pictures that Aseprite made of them. */
#include "formats/reading.h"

#include "content/playback.h"
#include "files/path.h"

static int load_all_in(const char *folder) {
    tg_listing listing = {0};
    tg_error error;
    int count = 0;
    require(tg_files_list(reader.files, folder, NULL, &listing, &error));
    for (uint32_t i = 0; i < listing.count; i++) {
        test_path path = path_of("%s/%s", folder, listing.items[i].name);
        if (listing.items[i].kind == THRONG_FILE_FOLDER) {
            count += load_all_in(path.text);
        } else if (tg_path_ends_with(path.text, ".ase") || tg_path_ends_with(path.text, ".aseprite")) {
            require(load(path.text)->clips.count > 0);
            count++;
        }
    }
    tg_listing_release(reader.allocator, &listing);
    return count;
}

TEST(every_file_loads) {
    assert_int_equal(load_all_in(corpus_path("2d").text), 59);
    assert_string_equal(warnings.text, "");
}

TEST(frames_match_their_references) {
    static const struct {
        const char *name;
        uint32_t numbered;
    } files[] = {{"asefile/256_color_old_palette_chunk", 0},
                 {"asefile/background", 0},
                 {"asefile/basic-16x16", 0},
                 {"asefile/big", 0},
                 {"asefile/grayscale", 0},
                 {"asefile/indexed", 1},
                 {"asefile/layers_and_tags", 4},
                 {"asefile/linked_cels", 3},
                 {"asefile/tilemap", 0},
                 {"asefile/tilemap_grayscale", 0},
                 {"asefile/tilemap_indexed", 0},
                 {"asefile/tilemap_multi", 0},
                 {"asefile/transparency", 2},
                 {"blend/blend_multiply", 0},
                 {"blend/blend_normal", 0}};
    for (size_t i = 0; i < COUNT(files); i++) {
        const tg_sheet *sheet = load_corpus(path_of("aseprite/%s.aseprite", files[i].name).text);
        for (uint32_t frame = 0; frame < TG_MAX(files[i].numbered, 1); frame++) {
            test_path picture = files[i].numbered ? path_of("aseprite/%s_%02u.png", files[i].name, frame + 1)
                                                  : path_of("aseprite/%s.png", files[i].name);
            check_matches_picture(&sheet->images.items[frame], load_corpus_picture(picture.text), 0);
        }
    }
}

static const tg_sheet *load_patched(const char *relative, size_t offset, uint8_t value) {
    size_t size;
    uint8_t *bytes = read_file(corpus_path(relative).text, &size);
    bytes[offset] = value;
    test_path path = path_of("%s/patched.aseprite", scratch_folder().text);
    write_file(path.text, bytes, size);
    free(bytes);
    return load(path.text);
}

static bool has_tie(throng_color color) {
    return color.r == color.g || color.g == color.b || color.r == color.b;
}

static bool within_a_level(throng_color a, throng_color b) {
    return a.a == b.a && (a.a == 0 || (abs(a.r - b.r) <= 1 && abs(a.g - b.g) <= 1 && abs(a.b - b.b) <= 1));
}

TEST(every_blend_mode_matches_its_reference) {
    enum { BOTTOM_FLAGS = 784, TOP_FLAGS = 815, TOP_MODE = 825, HUE = 12, SATURATION = 13 };
    static const char *const modes[] = {"screen",    "overlay",    "darken",    "lighten",    "colordodge",
                                        "colorburn", "hardlight",  "softlight", "difference", "exclusion",
                                        "hue",       "saturation", "color",     "luminosity", "addition",
                                        "subtract",  "divide"};
    const char *source = "2d/aseprite/blend/blend_normal.aseprite";
    const tg_image *top = load_patched(source, BOTTOM_FLAGS, 0)->images.items;
    const tg_image *bottom = load_patched(source, TOP_FLAGS, 0)->images.items;
    for (size_t mode = 2; mode < 2 + COUNT(modes); mode++) {
        const tg_image *image = load_patched(source, TOP_MODE, (uint8_t)mode)->images.items;
        const tg_picture *wanted =
            load_corpus_picture(path_of("aseprite/blend/other-modes/blend_%s.top64.png", modes[mode - 2]).text);
        for (int i = 0; i < 256 * 64; i++) {
            int x = i % 256;
            int y = i / 256;
            throng_color found = pixel_of(image, x, y);
            /* These two references are from before Aseprite mended its handling of equal channels. */
            bool matches = mode == HUE || mode == SATURATION ? has_tie(pixel_of(mode == HUE ? top : bottom, x, y)) ||
                                                                   within_a_level(found, picture_pixel(wanted, x, y))
                                                             : same_color(found, picture_pixel(wanted, x, y));
            require_that(matches, "%s differs at %d, %d", modes[mode - 2], x, y);
        }
    }
}

static void check_same_when_cropped(const tg_image *a, const tg_image *b) {
    require(a->opaque.width == b->opaque.width && a->opaque.height == b->opaque.height);
    for (int i = 0; i < a->opaque.width * a->opaque.height; i++) {
        int x = i % a->opaque.width;
        int y = i / a->opaque.width;
        require(
            same_color(pixel_of(a, a->opaque.x + x, a->opaque.y + y), pixel_of(b, b->opaque.x + x, b->opaque.y + y)));
    }
}

TEST(the_mimic_matches_its_gifs) {
    enum { BOTTOM_FLAGS = 258 };
    static const char *const tags[][2] = {
        {"Idle", "idle"}, {"attack", "attack"}, {"Attack2", "attack2"}, {"Hit", "hit"}};
    const tg_sheet *source = load_patched("2d/aseprite/mimic/animation.aseprite", BOTTOM_FLAGS, 0);
    for (size_t i = 0; i < COUNT(tags); i++) {
        const tg_sheet *gif = load_corpus(path_of("aseprite/mimic/%s.gif", tags[i][1]).text);
        assert_int_equal(gif->images.count, clip_named(source, tags[i][0])->frames.count);
        for (uint32_t frame = 0; frame < gif->images.count; frame++) {
            uint32_t image = tg_frame_image(source, frame_of(source, tags[i][0], frame));
            check_same_when_cropped(&source->images.items[image], &gif->images.items[frame]);
        }
    }
}

TEST(tags_play_as_in_aseprite) {
    const tg_sheet *sheet = load_corpus("aseprite/official-tests/tags3x123reps.aseprite");
    test_path shown = {""};
    for (uint32_t clip = 0; clip < sheet->clips.count; clip++) {
        for (throng_time now = 0;;) {
            uint32_t showing;
            throng_playback playback = {.speed = THRONG_SPEED_ONE};
            throng_playback_state state = tg_playback_state(sheet->timings, clip, &playback, now, &showing);
            if (state.finished) {
                break;
            }
            const tg_frame *frame = frame_of(sheet, sheet->clips.items[clip].name, state.frame);
            shown = path_of("%s%u", shown.text, tg_frame_image(sheet, frame) + 1);
            now += frame->hold;
        }
    }
    assert_string_equal(shown.text, "12365478987");
}

TEST(slices_give_pivots_and_borders) {
    const tg_sheet *pivots = load_corpus("aseprite/cute-framework/pivot.ase");
    check_pivot(image_named(pivots, "0"), 8, 8);
    check_pivot(image_named(pivots, "2"), 16, 0);
    check_pivot(image_named(pivots, "3"), 16, 16);
    check_pivot(image_named(load_corpus("aseprite/tiny-link/player.ase"), "9"), 20, 28);
    const tg_sheet *panel = load_corpus("aseprite/cute-framework/9_slice.ase");
    assert_int_equal(panel->images.count, 3);
    check_insets(tg_image_borders(panel, image_named(panel, "2")), 16, 16, 16, 16);
}

TEST(bad_copies_are_refused_cleanly) {
    static const char *const names[] = {"asefile/slice_advanced", "asefile/user_data", "official-tests/groups3abc",
                                        "official-tests/2x3tilemap-indexed"};
    for (size_t i = 0; i < COUNT(names); i++) {
        test_path path = corpus_path(path_of("2d/aseprite/%s.aseprite", names[i]).text);
        sweep_truncation(path.text, false);
        sweep_corruption(path.text, 1000);
        sweep_allocations(path.text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {READING_TEST(every_file_loads),
                                       READING_TEST(frames_match_their_references),
                                       READING_TEST(every_blend_mode_matches_its_reference),
                                       READING_TEST(the_mimic_matches_its_gifs),
                                       READING_TEST(tags_play_as_in_aseprite),
                                       READING_TEST(slices_give_pivots_and_borders),
                                       READING_TEST(bad_copies_are_refused_cleanly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
