/* GIFs from `throng render`, read back with giflib alone. */
#include "cli/art.h"

#include <gif_lib.h>
#include <stdio.h>
#include <unistd.h>

enum { NO_LOOP_BLOCK = -1 };

static GifFileType *open_gif(const char *path) {
    FILE *file = fopen(path, "rb"); /* giflib's own opening takes no UTF-8 on Windows */
    require(file);
    GifFileType *gif = DGifOpenFileHandle(dup(fileno(file)), NULL);
    fclose(file);
    require(gif && DGifSlurp(gif) == GIF_OK);
    return gif;
}

static GraphicsControlBlock control_of(GifFileType *gif, int frame) {
    GraphicsControlBlock control;
    require(DGifSavedExtensionToGCB(gif, frame, &control) == GIF_OK);
    return control;
}

static throng_color gif_pixel(GifFileType *gif, int frame, int x, int y) {
    const SavedImage *image = &gif->SavedImages[frame];
    int index = image->RasterBits[y * image->ImageDesc.Width + x];
    require(index < image->ImageDesc.ColorMap->ColorCount);
    GifColorType color = image->ImageDesc.ColorMap->Colors[index];
    return throng_rgba(color.Red, color.Green, color.Blue, index == control_of(gif, frame).TransparentColor ? 0 : 255);
}

static int loop_count(const GifFileType *gif) {
    const ExtensionBlock *blocks = gif->SavedImages->ExtensionBlocks;
    bool loops = blocks->Function == APPLICATION_EXT_FUNC_CODE && memcmp(blocks->Bytes, "NETSCAPE2.0", 11) == 0;
    return loops ? blocks[1].Bytes[1] | blocks[1].Bytes[2] << 8 : NO_LOOP_BLOCK;
}

static int cell_shown(GifFileType *gif, int frame) {
    int cell =
        (gif_pixel(gif, frame, 1, 0).r - cell_pixel(0, 1, 0).r) / (cell_pixel(1, 1, 0).r - cell_pixel(0, 1, 0).r);
    for (int i = 0; i < CELL_WIDTH * CELL_HEIGHT; i++) {
        int x = i % CELL_WIDTH;
        int y = i / CELL_WIDTH;
        require(colors_match(gif_pixel(gif, frame, x, y), cell_pixel(cell, x, y), 0));
    }
    return cell;
}

/* `wanted` has "cell:delay" for each frame. */
static void check_animation(const char *clip, const char *wanted, int loops, const char *warning) {
    test_path folder = scratch_folder();
    test_path output = path_of("%s/OUT.GIF", folder.text);
    test_path sheet = write_sheet(folder.text, path_of("'clips': {'a': {%s}}", clip).text);
    const char *messages = throng_succeeds("render", sheet.text, "-o", output.text).err;
    assert_int_equal(strstr(messages, "warning: ") != NULL, *warning != 0);
    assert_contains(messages, warning);
    GifFileType *gif = open_gif(output.text);
    require(gif->SWidth == CELL_WIDTH && gif->SHeight == CELL_HEIGHT);
    test_path found = {""};
    for (int i = 0; i < gif->ImageCount; i++) {
        assert_int_equal(control_of(gif, i).DisposalMode, DISPOSE_BACKGROUND);
        found = path_of("%s%s%d:%d", found.text, i ? " " : "", cell_shown(gif, i), control_of(gif, i).DelayTime);
    }
    assert_string_equal(found.text, wanted);
    assert_int_equal(loop_count(gif), loops);
    DGifCloseFile(gif, NULL);
}

TEST(frames_come_in_the_order_of_play) {
    check_animation("'frames': [0, 1, 2]", "0:10 1:10 2:10", 0, "");
    check_animation("'frames': [0, 1], 'mode': 'once', 'reverse': true", "1:10 0:10", NO_LOOP_BLOCK, "");
    check_animation("'frames': [0, 1], 'repeat': 300", "0:10 1:10", 299, "");
    check_animation("'frames': [0, 1, 2], 'mode': 'pingpong'", "0:10 1:10 2:10 1:10", 0, "");
    check_animation("'frames': [0, 1, 2], 'mode': 'pingpong', 'repeat': 2", "0:10 1:10 2:10 1:10 0:10", NO_LOOP_BLOCK,
                    "");
    check_animation("'frames': [0, 1], 'mode': 'pingpong', 'repeat': 60000", "0:10 1:10", 29999, "whole cycles");
    check_animation("'frames': [2, 3], 'mode': 'manual'", "2:10 3:10", 0, "");
}

TEST(delays_add_up_to_the_clip) {
    check_animation("'frames': [0, 1, 2], 'fps': 30", "0:3 1:4 2:3", 0, "");
    check_animation("'frames': [0, {'image': 1, 'ms': 0}, {'image': 2, 'ms': 700000}]", "0:10 2:65535 2:4465", 0, "");
    check_animation("'frames': [0, 1], 'ms': 5", "0:2 1:2", 0, "at least 20 ms");
}

TEST(frames_stand_on_their_pivots) {
    test_path folder = scratch_folder();
    test_path output = path_of("%s/out.gif", folder.text);
    test_path sheet =
        write_sheet(folder.text, "'images': {'1': {'pivot': [0, 0]}}, 'clips': {'a': {'frames': [0, 1]}}");
    throng_succeeds("render", sheet.text, "--clip", "a", "-o", output.text);
    GifFileType *gif = open_gif(output.text);
    require(gif->SWidth == 2 + CELL_WIDTH && gif->SHeight == 3 + CELL_HEIGHT);
    assert_int_equal(cell_shown(gif, 0), 0);
    assert_true(colors_match(gif_pixel(gif, 1, 2 + 1, 3), cell_pixel(1, 1, 0), 0));
    assert_int_equal(gif_pixel(gif, 1, 1, 0).a, 0);
    DGifCloseFile(gif, NULL);
}

static throng_color close_colors(int x, int y) {
    return throng_rgba((uint8_t)x, (uint8_t)y, 7, x + y ? 255 : 0);
}

static throng_color gradient(int x, int y) {
    return throng_rgba((uint8_t)(x * 2), (uint8_t)(y * 2), (uint8_t)(x + y), 255);
}

static void check_colors(int side, pixel_rule *rule, int levels, const char *warning) {
    test_path folder = scratch_folder();
    test_path input = path_of("%s/in.png", folder.text);
    test_path output = path_of("%s/out.gif", folder.text);
    write_picture(input.text, side, side, rule);
    assert_contains(throng_succeeds("render", input.text, "-o", output.text).err, warning);
    GifFileType *gif = open_gif(output.text);
    for (int i = 0; i < side * side; i++) {
        require_that(colors_match(gif_pixel(gif, 0, i % side, i / side), rule(i % side, i / side), levels),
                     "pixel %d differs", i);
    }
    DGifCloseFile(gif, NULL);
}

TEST(up_to_255_colours_are_exact) {
    check_colors(16, close_colors, 0, "");
}

/* 255 even patches of this gradient would each be 16 levels wide. */
TEST(more_colours_are_merged_with_their_neighbours) {
    check_colors(128, gradient, 16, "similar ones were merged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_come_in_the_order_of_play),
        cmocka_unit_test(delays_add_up_to_the_clip),
        cmocka_unit_test(frames_stand_on_their_pivots),
        cmocka_unit_test(up_to_255_colours_are_exact),
        cmocka_unit_test(more_colours_are_merged_with_their_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
