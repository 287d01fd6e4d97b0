#include "samples.h"

#include "common/art.h"

#include <gif_lib.h>
#include <jpeglib.h>
#include <math.h>
#include <stdlib.h>

enum { BLOB_SIDE = 64, FRAME_SIDE = 32 };

static int side_of(uint32_t thousands) {
    return (int)sqrt(thousands * 1000.0);
}

/* `count` blobs, a `pitch` apart, and none within `margin` of the edge. */
static uint8_t *paint_grid(int side, int margin, int pitch, int blob_side, uint32_t count) {
    uint8_t *pixels = bench_alloc((size_t)side * (size_t)side, 4);
    size_t columns = (size_t)((side - 2 * margin) / pitch);
    for (size_t i = 0; i < count && i < columns * columns; i++) {
        size_t x = (size_t)margin + i % columns * (size_t)pitch;
        size_t y = (size_t)margin + i / columns * (size_t)pitch;
        paint_blob(pixels + (y * (size_t)side + x) * 4, (size_t)side * 4, blob_side, blob_side, (uint32_t)i);
    }
    return pixels;
}

static uint8_t *paint_picture(int side) {
    return paint_grid(side, 1, BLOB_SIDE, BLOB_SIDE, UINT32_MAX);
}

page write_page(uint32_t frames) {
    int columns = (int)ceil(sqrt(frames));
    page made = {columns, columns * CELL_SIDE};
    uint8_t *pixels = paint_grid(made.side, 0, CELL_SIDE, CELL_SIDE - 2, frames);
    save_png("page.png", pixels, made.side, made.side);
    free(pixels);
    return made;
}

uint32_t write_png(const char *path, uint32_t amount) {
    int side = side_of(amount);
    uint8_t *pixels = paint_picture(side);
    save_png(path, pixels, side, side);
    free(pixels);
    return 1;
}

uint32_t write_ninepatch(const char *path, uint32_t amount) {
    int side = side_of(amount);
    uint8_t *pixels = paint_picture(side);
    for (size_t i = (size_t)side / 3; i < (size_t)side * 2 / 3; i++) {
        pixels[i * 4 + 3] = pixels[i * (size_t)side * 4 + 3] = 255;
    }
    save_png(path, pixels, side, side);
    free(pixels);
    return 1;
}

/* libjpeg's default is to exit on failure. */
uint32_t write_jpeg(const char *path, uint32_t amount) {
    int side = side_of(amount);
    uint8_t *pixels = paint_picture(side);
    FILE *file = begin_file(path);
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = jpeg.image_height = (JDIMENSION)side;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    while (jpeg.next_scanline < jpeg.image_height) {
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){pixels + (size_t)jpeg.next_scanline * (size_t)side * 4}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    end_file(file);
    free(pixels);
    return 1;
}

uint32_t write_gif(const char *path, uint32_t amount) {
    GifColorType colors[256];
    for (int i = 0; i < 256; i++) {
        colors[i] = (GifColorType){(GifByteType)i, (GifByteType)(255 - i), 128};
    }
    ColorMapObject palette = {.ColorCount = 256, .BitsPerPixel = 8, .Colors = colors};
    GifFileType *gif = EGifOpenFileName(path, false, NULL);
    bool written = gif && EGifPutScreenDesc(gif, BLOB_SIDE, BLOB_SIDE, 8, 0, &palette);
    for (uint32_t frame = 0; written && frame < amount; frame++) {
        uint8_t pixels[BLOB_SIDE * BLOB_SIDE * 4];
        paint_blob(pixels, (size_t)BLOB_SIDE * 4, BLOB_SIDE, BLOB_SIDE, frame);
        for (size_t i = 0; i < (size_t)BLOB_SIDE * BLOB_SIDE; i++) {
            pixels[i] = pixels[i * 4];
        }
        written = EGifPutImageDesc(gif, 0, 0, BLOB_SIDE, BLOB_SIDE, false, NULL) &&
                  EGifPutLine(gif, pixels, BLOB_SIDE * BLOB_SIDE);
    }
    bench_require(written && EGifCloseFile(gif, NULL), "cannot write %s", path);
    return amount;
}

frame_path path_of_frame(const char *folder, uint32_t frame) {
    frame_path path;
    snprintf(path.text, sizeof path.text, "%s/clip%ua_%u.png", folder, frame / FRAMES_IN_A_CLIP,
             frame % FRAMES_IN_A_CLIP);
    return path;
}

uint32_t write_folder(const char *path, uint32_t amount) {
    for (uint32_t frame = 0; frame < amount; frame++) {
        uint8_t pixels[FRAME_SIDE * FRAME_SIDE * 4];
        paint_blob(pixels, (size_t)FRAME_SIDE * 4, FRAME_SIDE, FRAME_SIDE, frame);
        save_png(path_of_frame(path, frame).text, pixels, FRAME_SIDE, FRAME_SIDE);
    }
    return amount;
}
