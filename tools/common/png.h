/* Writing PNG files. Pixels are RGBA with straight alpha, top row first. Link throng_png. */
#ifndef COMMON_PNG_H
#define COMMON_PNG_H

#include "base/error.h"
#include "base/memory.h"

/* Give `png->data` to free. */
bool png_encode(const uint8_t *pixels, int width, int height, tg_bytes *png, tg_error *error);
bool png_encode_16(const uint16_t *pixels, int width, int height, tg_bytes *png, tg_error *error);

/* The file is written whole or not at all. Messages name the path. */
bool png_save(const char *path, const uint8_t *pixels, int width, int height, tg_error *error);

/* The same, with a comment of up to 79 bytes just after the header. */
bool png_save_signed(const char *path, const char *comment, const uint8_t *pixels, int width, int height,
                     tg_error *error);

#endif
