/* What `throng render` draws, against the pictures that Aseprite made of the same files. */
#include "cli/art.h"

#include "common/source.h"

static test_path aseprite_path(const char *name, const char *ending) {
    return corpus_path(path_of("2d/aseprite/%s%s", name, ending).text);
}

static bool has_equal_channels(throng_color color) {
    return color.r == color.g || color.g == color.b || color.b == color.r;
}

/* The reference may be cut short below. Where there is a `layer`, its pixels with two equal channels are left out. */
static void check_reference(const tg_picture *drawn, const char *path, int levels, const tg_picture *layer) {
    tg_picture wanted = read_picture(path);
    assert_int_equal(drawn->width, wanted.width);
    assert_int_equal(strstr(path, ".top64.") ? 64 : drawn->height, wanted.height);
    for (int y = 0; y < wanted.height; y++) {
        for (int x = 0; x < wanted.width; x++) {
            require_that((layer && has_equal_channels(pixel_at(layer, x, y))) ||
                             colors_match(pixel_at(drawn, x, y), pixel_at(&wanted, x, y), levels),
                         "%s differs at %d, %d", path, x, y);
        }
    }
    free(wanted.pixels);
}

TEST(single_frames) {
    static const char *const names[] = {"asefile/256_color_old_palette_chunk",
                                        "asefile/background",
                                        "asefile/basic-16x16",
                                        "asefile/big",
                                        "asefile/grayscale",
                                        "asefile/tilemap",
                                        "asefile/tilemap_grayscale",
                                        "asefile/tilemap_indexed",
                                        "asefile/tilemap_multi",
                                        "blend/blend_multiply",
                                        "blend/blend_normal"};
    for (size_t i = 0; i < COUNT(names); i++) {
        check_reference(render(aseprite_path(names[i], ".aseprite").text), aseprite_path(names[i], ".png").text, 1,
                        NULL);
    }
}

static void check_frames(const char *name, int count) {
    for (int frame = 0; frame < count; frame++) {
        check_reference(render(aseprite_path(name, ".aseprite").text, "--frame", path_of("%d", frame).text),
                        aseprite_path(name, path_of("_%02d.png", frame + 1).text).text, 1, NULL);
    }
}

TEST(numbered_frames) {
    check_frames("asefile/indexed", 1);
    check_frames("asefile/layers_and_tags", 4);
    check_frames("asefile/linked_cels", 3);
    check_frames("asefile/transparency", 2);
}

/* The two-layer blending sample, with one byte changed. */
static test_path patched_sample(size_t offset, uint8_t value) {
    size_t size;
    uint8_t *bytes = read_file(aseprite_path("blend/blend_normal", ".aseprite").text, &size);
    test_path path = path_of("%s/blend.aseprite", scratch_folder().text);
    bytes[offset] = value;
    write_file(path.text, bytes, size);
    free(bytes);
    return path;
}

/* As decoded, which is exact, where a rendered picture would round the faint pixels. */
static tg_picture visible_layer(const char *path) {
    source from;
    tg_sheet sheet;
    tg_error error;
    require_that(source_open(&from, path, &error) && tg_read_sheet(&from.reader, from.path, &sheet, &error), "%s",
                 error.message);
    tg_picture layer;
    require(tg_picture_create(&from.reader, sheet.images.items->width, sheet.images.items->height, &layer, &error));
    tg_image_untrim(sheet.images.items, layer.pixels);
    tg_sheet_release(&sheet);
    source_close(&from);
    return layer;
}

TEST(blend_modes) {
    enum { BOTTOM_LAYER_FLAGS = 784, TOP_LAYER_FLAGS = 815, TOP_LAYER_MODE = 825, FIRST_MODE = 2 };
    test_path modes = path_of("screen overlay darken lighten colordodge colorburn hardlight softlight difference "
                              "exclusion hue saturation color luminosity addition subtract divide");
    uint8_t number = FIRST_MODE;
    for (char *rest, *mode = strtok_r(modes.text, " ", &rest); mode; mode = strtok_r(NULL, " ", &rest)) {
        /* Two of the references are from before Aseprite mended equal channels, and are a level out elsewhere. */
        size_t hidden = strcmp(mode, "hue") == 0          ? BOTTOM_LAYER_FLAGS
                        : strcmp(mode, "saturation") == 0 ? TOP_LAYER_FLAGS
                                                          : 0;
        tg_picture layer = hidden ? visible_layer(patched_sample(hidden, 0).text) : (tg_picture){0};
        check_reference(render(patched_sample(TOP_LAYER_MODE, number++).text),
                        aseprite_path(path_of("blend/other-modes/blend_%s", mode).text, ".top64.png").text,
                        hidden ? 2 : 1, hidden ? &layer : NULL);
        free(layer.pixels);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(single_frames),
        cmocka_unit_test(numbered_frames),
        cmocka_unit_test(blend_modes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
