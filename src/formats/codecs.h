/* The decoders behind tg_decode_picture. Each may leave pixels to release on failure, and names no file in errors. */
#ifndef TG_FORMATS_CODECS_H
#define TG_FORMATS_CODECS_H

#include "formats/cursor.h"
#include "formats/format.h"
#include "formats/picture.h"

/* No deflate stream unpacks to more than this many times its size. */
enum { TG_DEFLATE_RATIO = 1032 };

bool tg_decode_png(const tg_input *input, tg_picture *picture, tg_error *error);
bool tg_decode_jpeg(const tg_input *input, tg_picture *picture, tg_error *error);
bool tg_decode_gif(const tg_input *input, tg_picture *picture, tg_error *error);
bool tg_decode_webp(const tg_input *input, tg_picture *picture, tg_error *error);

/* The first chunk of a type such as "IHDR". */
bool tg_find_png_chunk(const tg_input *input, const char *type, tg_cursor *body);

#endif
