/* Plain pictures: PNG, JPEG, and the first frame of a GIF or a WebP, told by content. */
#ifndef TG_FORMATS_PICTURE_H
#define TG_FORMATS_PICTURE_H

#include "formats/reader.h"

typedef struct tg_picture {
    int32_t width, height;
    uint8_t *pixels; /* RGBA with straight alpha, tightly packed from the top */
} tg_picture;

typedef enum tg_picture_kind {
    TG_PICTURE_NONE,
    TG_PICTURE_PNG,
    TG_PICTURE_JPEG,
    TG_PICTURE_GIF,
    TG_PICTURE_WEBP
} tg_picture_kind;

/* In lower case, with their dots, and ending in NULL. */
extern const char *const tg_picture_extensions[];

tg_picture_kind tg_picture_kind_of(const uint8_t *bytes, size_t size);

/* Where the bytes are of no kind, the message says what they seem to be. */
bool tg_check_is_picture(const uint8_t *bytes, size_t size, tg_error *error);

/* On failure the picture is zeroed, and the message names `path`. */
bool tg_decode_picture(const tg_reader *reader, const char *path, const uint8_t *bytes, size_t size,
                       tg_picture *picture, tg_error *error);
bool tg_read_picture(const tg_reader *reader, const char *path, tg_picture *picture, tg_error *error);

/* Checks the size against the limits, and leaves the pixels unset. */
bool tg_picture_create(const tg_reader *reader, int64_t width, int64_t height, tg_picture *picture, tg_error *error);
void tg_picture_release(const throng_allocator *allocator, tg_picture *picture);

static inline uint8_t *tg_picture_at(const tg_picture *picture, int32_t x, int32_t y) {
    return picture->pixels + ((size_t)y * (size_t)picture->width + (size_t)x) * 4;
}

/* Adds an area that lies inside the picture to a sheet, with its source rectangle. It is named after the file, less
 * the extension and the `ending_length` characters before that. NULL on failure. */
tg_image *tg_add_picture_image(tg_sheet *sheet, const char *path, size_t ending_length, const tg_picture *picture,
                               tg_area area, tg_error *error);

/* How a packer turned a region to store it. */
typedef enum tg_turn { TG_TURN_NONE, TG_TURN_CLOCKWISE, TG_TURN_HALF, TG_TURN_ANTICLOCKWISE } tg_turn;

/* Views a region, given as it lies in the picture, upright and at (0, 0). One that leaves the picture is an error. */
bool tg_view_of_region(const tg_picture *picture, tg_area region, tg_turn turn, tg_pixel_view *view, tg_error *error);

#endif
