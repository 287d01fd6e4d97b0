#include "support/sheet_lookup.h"

#include "support/support.h"

const tg_image *image_named(const tg_sheet *sheet, const char *name) {
    uint32_t index = tg_sheet_find_image(sheet, name);
    require_that(index != TG_NONE, "there is no image '%s'", name);
    return &sheet->images.items[index];
}

const tg_clip *clip_named(const tg_sheet *sheet, const char *name) {
    uint32_t index = tg_sheet_find_clip(sheet, name);
    require_that(index != TG_NONE, "there is no clip '%s'", name);
    return &sheet->clips.items[index];
}

const tg_frame *frame_of(const tg_sheet *sheet, const char *clip, uint32_t index) {
    tg_span frames = clip_named(sheet, clip)->frames;
    require(index < frames.count);
    return &sheet->frames.items[frames.first + index];
}
