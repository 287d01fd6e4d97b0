/* What the readers of packed atlases share: cutting regions out of one page after another. */
#ifndef TG_FORMATS_PACKED_H
#define TG_FORMATS_PACKED_H

#include "formats/budget.h"
#include "formats/picture.h"
#include "formats/sequences.h"

/* No coordinate in an atlas is further from zero, so that sums of them cannot overflow. */
enum { TG_FARTHEST_PIXEL = 1 << 24 };

typedef struct tg_packed_region {
    const char *name;
    tg_area source; /* as it lies on the page */
    tg_turn turn;
    tg_area canvas; /* where the upright pixels start on the untrimmed canvas, and its size; with none, it is theirs */
    bool flip_x, flip_y;
} tg_packed_region;

/* Zero it, and set the first two. */
typedef struct tg_unpacker {
    const tg_input *input;
    tg_sheet *sheet;
    tg_picture page;
    tg_sequences sequences;
    tg_budget budget;
} tg_unpacker;

typedef struct tg_page_desc {
    const char *file, *reference; /* as for tg_read_page */
    bool one_of_several;
    int32_t width, height; /* what the atlas expects, or 0 */
} tg_page_desc;

bool tg_unpacker_open_page(tg_unpacker *unpacker, tg_page_desc desc, tg_error *error);

/* NULL on failure, with a message that names the region. */
tg_image *tg_unpacker_add(tg_unpacker *unpacker, tg_packed_region region, tg_error *error);

void tg_unpacker_release(tg_unpacker *unpacker);

/* To the nearest whole pixel. False where it is beyond TG_FARTHEST_PIXEL. */
bool tg_round_to_pixel(double number, int32_t *pixel);

#endif
