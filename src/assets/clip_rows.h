/* Writing a clip's rows in the art table. */
#ifndef TG_ASSETS_CLIP_ROWS_H
#define TG_ASSETS_CLIP_ROWS_H

#include "assets/art.h"
#include "assets/rows.h"

/* Gives rows to a bound slot that owns its art, to the clips that follow it, and to all their images, unless it has
 * them. Returns their offset, or 0. */
uint32_t tg_clip_rows_prepare(throng_context *context, uint32_t slot, tg_error *error);

/* Clips refer to one another's rows, so release those of a whole sheet together. */
void tg_clip_rows_release(throng_context *context, uint32_t slot);

tg_texel tg_run_row(const tg_run *run, uint32_t clip_offset);

#endif
