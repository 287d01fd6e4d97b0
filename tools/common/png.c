#include "common/png.h"

#include "base/maths.h"
#include "files/save.h"

#include <spng.h>
#include <stdio.h>
#include <stdlib.h>

static bool encode(const char *comment, const void *pixels, uint8_t bit_depth, int width, int height, tg_bytes *png,
                   tg_error *error) {
    if (width < 1 || height < 1) {
        return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "a PNG cannot be %dx%d pixels", width, height);
    }
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    if (!encoder) {
        return TG_FAIL_MEMORY(error);
    }
    struct spng_ihdr header = {.width = (uint32_t)width,
                               .height = (uint32_t)height,
                               .bit_depth = bit_depth,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    size_t size = (size_t)width * (size_t)height * 4 * (bit_depth / 8);
    int code = spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    code = code ? code : spng_set_ihdr(encoder, &header);
    char words[80];
    snprintf(words, sizeof words, "%s", comment ? comment : "");
    struct spng_text text = {.keyword = "Comment", .type = SPNG_TEXT, .length = strlen(words), .text = words};
    code = code || !comment ? code : spng_set_text(encoder, &text, 1);
    code = code ? code : spng_encode_image(encoder, pixels, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    png->data = code ? NULL : spng_get_png_buffer(encoder, &png->size, &code);
    spng_ctx_free(encoder);
    return png->data || TG_FAIL(error, THRONG_ERROR_IO, "cannot encode a PNG: %s", spng_strerror(code));
}

bool png_encode(const uint8_t *pixels, int width, int height, tg_bytes *png, tg_error *error) {
    return encode(NULL, pixels, 8, width, height, png, error);
}

bool png_encode_16(const uint16_t *pixels, int width, int height, tg_bytes *png, tg_error *error) {
    return encode(NULL, pixels, 16, width, height, png, error);
}

bool png_save(const char *path, const uint8_t *pixels, int width, int height, tg_error *error) {
    return png_save_signed(path, NULL, pixels, width, height, error);
}

bool png_save_signed(const char *path, const char *comment, const uint8_t *pixels, int width, int height,
                     tg_error *error) {
    tg_bytes png;
    if (!encode(comment, pixels, 8, width, height, &png, error)) {
        return TG_FAIL_IN(error, "%s", path);
    }
    bool saved = tg_save_file(path, png.data, png.size, error);
    free(png.data);
    return saved;
}
