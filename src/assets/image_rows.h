/* Writing an image's rows in the art table. */
#ifndef TG_ASSETS_IMAGE_ROWS_H
#define TG_ASSETS_IMAGE_ROWS_H

#include "assets/art.h"
#include "assets/rows.h"
#include "atlas/atlas.h"

/* How many quads it takes to fill a box with the image. */
uint32_t tg_image_cells(const tg_image *image);
uint32_t tg_image_row_count(const tg_image *image);

/* Gives a bound slot its rows, in which it is absent, unless it has them. Returns their offset, or 0. */
uint32_t tg_image_rows_prepare(throng_context *context, uint32_t slot, tg_error *error);

/* Describes the image as present: in a tile on a page, or, with NULL, at the corner of some texture. */
void tg_image_rows_show(throng_context *context, uint32_t slot, const tg_tile *tile);

/* Changes only where the pixels are, and so leaves an old version's outline alone. */
void tg_image_rows_move(throng_context *context, uint32_t slot, const tg_tile *tile);
void tg_image_rows_hide(throng_context *context, uint32_t slot);

#endif
