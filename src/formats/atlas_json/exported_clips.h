/* The clips in `meta.clips` of an atlas that `throng export` wrote. They hold the timing, modes, parts, markers and
 * events that TexturePacker's format has no room for. */
#ifndef TG_FORMATS_ATLAS_JSON_EXPORTED_CLIPS_H
#define TG_FORMATS_ATLAS_JSON_EXPORTED_CLIPS_H

#include "formats/json.h"

bool tg_has_exported_clips(const tg_json *json);

/* The sheet has its images already. */
bool tg_read_exported_clips(const tg_json *json, tg_sheet *sheet, tg_error *error);

#endif
