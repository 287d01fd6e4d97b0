/* Finding things in a sheet. Each fails the test where there is none. */
#ifndef TEST_SHEET_LOOKUP_H
#define TEST_SHEET_LOOKUP_H

#include "content/sheet.h"

const tg_image *image_named(const tg_sheet *sheet, const char *name);
const tg_clip *clip_named(const tg_sheet *sheet, const char *name);
const tg_frame *frame_of(const tg_sheet *sheet, const char *clip, uint32_t index);

#endif
