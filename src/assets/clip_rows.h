/* Writing a clip's rows in the library. Only clips on a stage, and those with frames of parts, need any. */
#ifndef TG_ASSETS_CLIP_ROWS_H
#define TG_ASSETS_CLIP_ROWS_H

#include "assets/art.h"
#include "assets/rows.h"

/* Gives a bound slot its rows, and its images theirs, unless it has them. Returns their offset, or 0. */
uint32_t tg_clip_rows_prepare(throng_context *context, uint32_t slot, tg_error *error);
void tg_clip_rows_release(throng_context *context, uint32_t slot);

#endif
