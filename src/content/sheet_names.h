#ifndef TG_CONTENT_SHEET_NAMES_H
#define TG_CONTENT_SHEET_NAMES_H

#include "content/sheet.h"

/* Enters `index` in one of the sheet's two maps, under the name or a unique form of it. NULL when out of memory. */
const char *tg_sheet_claim_name(tg_sheet *sheet, tg_map *by_name, const char *name, uint32_t index);

#endif
