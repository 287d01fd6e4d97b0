/* Describing a sheet on standard output. */
#ifndef INFO_DESCRIBE_H
#define INFO_DESCRIBE_H

#include "common/json_writer.h"
#include "content/sheet.h"

void describe_as_text(const char *path, const tg_sheet *sheet);

/* The members of its object. */
void describe_as_json(json_writer *json, const char *path, const tg_sheet *sheet);

/* The member "clips" alone. */
void describe_clips_as_json(json_writer *json, const tg_sheet *sheet);

static inline const char *mode_name(throng_mode mode) {
    return tg_mode_names[TG_OR(mode, THRONG_MODE_LOOP) - THRONG_MODE_LOOP];
}

static inline double clip_seconds(const tg_sheet *sheet, const tg_clip *clip) {
    return throng_to_seconds((throng_time)sheet->timings[clip - sheet->clips.items].length.flicks);
}

#endif
