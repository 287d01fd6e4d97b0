/* Validates a sheet, so that nothing after the readers has to doubt it, and works out what follows from it. */
#include "content/sheet.h"

static bool runs_fit(const tg_sheet *sheet, tg_span runs, int32_t size) {
    int64_t end = 0;
    for (uint32_t i = 0; i < runs.count; i++) {
        tg_stretch run = sheet->stretches.items[runs.first + i];
        if (run.start < end || run.length < 0) {
            return false;
        }
        end = (int64_t)run.start + run.length;
    }
    return end <= size;
}

static bool check_image(const tg_sheet *sheet, const tg_image *image, tg_error *error) {
    if (!(image->density >= 1.0F / 1024 && image->density <= 1024)) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "its scale is not between 1/1024 and 1024");
    }
    if (!tg_affine_is_finite(tg_image_matrix(image))) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "its pivot is not a finite number");
    }
    if (!tg_span_fits(image->markers, sheet->markers.count) ||
        !tg_span_fits(image->stretch_x, sheet->stretches.count) ||
        !tg_span_fits(image->stretch_y, sheet->stretches.count)) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "it refers to markers or cuts that do not exist");
    }
    if (!runs_fit(sheet, image->stretch_x, image->width) || !runs_fit(sheet, image->stretch_y, image->height)) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "its nine-slice cuts overlap or lie outside it");
    }
    return true;
}

static bool check_part(const tg_sheet *sheet, const tg_part *part, tg_error *error) {
    if (part->image >= sheet->images.count) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "a part shows image %u, but there are only %u", part->image,
                       sheet->images.count);
    }
    if (part->blend > TG_LAST_BLEND) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "%u is not a blend mode", part->blend);
    }
    bool finite = tg_affine_is_finite(part->matrix);
    for (int channel = 0; channel < 4; channel++) {
        finite = finite && isfinite(part->multiply[channel]) && isfinite(part->add[channel]);
    }
    return finite || TG_FAIL(error, THRONG_ERROR_FORMAT, "a part showing '%s' has a number that is not finite",
                             sheet->images.items[part->image].name);
}

static bool check_pieces(const tg_sheet *sheet, tg_error *error) {
    for (uint32_t i = 0; i < sheet->images.count; i++) {
        if (!check_image(sheet, &sheet->images.items[i], error)) {
            return TG_FAIL_IN(error, "image '%s'", sheet->images.items[i].name);
        }
    }
    for (uint32_t i = 0; i < sheet->parts.count; i++) {
        if (!check_part(sheet, &sheet->parts.items[i], error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < sheet->markers.count; i++) {
        throng_rect box = sheet->markers.items[i].box;
        if (!isfinite(box.x + box.y + box.width + box.height) || box.width < 0 || box.height < 0) {
            return TG_FAIL(error, THRONG_ERROR_FORMAT, "marker '%s' has a negative size or a number that is not finite",
                           sheet->markers.items[i].name);
        }
    }
    return true;
}

static void add_frame_bounds(const tg_sheet *sheet, const tg_frame *frame, tg_clip *clip) {
    for (uint32_t i = 0; i < frame->parts.count; i++) {
        const tg_part *part = &sheet->parts.items[frame->parts.first + i];
        const tg_image *image = &sheet->images.items[part->image];
        tg_box canvas = {0, 0, (float)image->width, (float)image->height};
        clip->bounds = tg_box_union(clip->bounds, tg_affine_box(part->matrix, canvas));
        if (image->stored.width) {
            clip->opaque = tg_box_union(clip->opaque, tg_affine_box(part->matrix, tg_box_of_area(image->stored)));
        }
    }
    clip->max_parts = TG_MAX(clip->max_parts, frame->parts.count);
}

static bool measure_frames(tg_sheet *sheet, tg_clip *clip, tg_error *error) {
    clip->bounds = clip->opaque = tg_empty_box();
    clip->max_parts = 0;
    throng_time end = 0;
    for (uint32_t i = 0; i < clip->frames.count; i++) {
        const tg_frame *frame = &sheet->frames.items[clip->frames.first + i];
        if (!tg_span_fits(frame->parts, sheet->parts.count) || !tg_span_fits(frame->markers, sheet->markers.count) ||
            !tg_span_fits(frame->events, sheet->events.count) || frame->parts.count > sheet->limits.parts_per_frame) {
            return TG_FAIL(error, THRONG_ERROR_FORMAT, "frame %u refers to data that does not exist", i);
        }
        if (frame->hold < 0) {
            return TG_FAIL(error, THRONG_ERROR_FORMAT, "frame %u has a negative hold", i);
        }
        if (frame->hold > TG_LONGEST_CLIP - end) {
            return TG_FAIL(error, THRONG_ERROR_LIMIT, "it lasts more than 13 hours");
        }
        end += frame->hold;
        sheet->ends[clip->frames.first + i] = end;
        if (i == 0 || memcmp(&frame->parts, &frame[-1].parts, sizeof frame->parts) != 0) {
            add_frame_bounds(sheet, frame, clip);
        }
    }
    return true;
}

static bool finish_clip(tg_sheet *sheet, tg_clip *clip, tg_timing *timing, tg_error *error) {
    if (clip->mode < THRONG_MODE_LOOP || clip->mode > THRONG_MODE_MANUAL) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "%d is not a play mode", (int)clip->mode);
    }
    if (clip->repeat > UINT16_MAX) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "it repeats %u times, and the most is 65535", clip->repeat);
    }
    if (!measure_frames(sheet, clip, error)) {
        return false;
    }
    *timing = tg_make_timing(sheet->ends + clip->frames.first, clip->frames.count);
    timing->mode = (uint8_t)clip->mode;
    timing->reverse = clip->reverse;
    timing->repeat = (uint16_t)clip->repeat;
    timing->next = clip->next_name ? tg_sheet_find_clip(sheet, clip->next_name) : TG_NONE;
    return !clip->next_name || timing->next != TG_NONE ||
           TG_FAIL(error, THRONG_ERROR_FORMAT, "the clip that follows it, '%s', does not exist", clip->next_name);
}

void tg_sheet_measure_clips(tg_sheet *sheet) {
    tg_error never_set;
    for (uint32_t i = 0; i < sheet->clips.count; i++) {
        measure_frames(sheet, &sheet->clips.items[i], &never_set);
    }
}

bool tg_sheet_finish(tg_sheet *sheet, tg_error *error) {
    tg_free(sheet->allocator, sheet->ends);
    tg_free(sheet->allocator, sheet->timings);
    sheet->ends = tg_alloc_zeroed(sheet->allocator, sheet->frames.count, sizeof *sheet->ends);
    sheet->timings = tg_alloc_zeroed(sheet->allocator, sheet->clips.count, sizeof *sheet->timings);
    if (!sheet->ends || !sheet->timings) {
        return TG_FAIL_MEMORY(error);
    }
    if (!check_pieces(sheet, error)) {
        return false;
    }
    uint32_t frames_used = 0;
    for (uint32_t i = 0; i < sheet->clips.count; i++) {
        tg_clip *clip = &sheet->clips.items[i];
        if (clip->frames.first < frames_used || !tg_span_fits(clip->frames, sheet->frames.count)) {
            return TG_FAIL(error, THRONG_ERROR_FORMAT, "clip '%s': its frames overlap another's or do not exist",
                           clip->name);
        }
        frames_used = clip->frames.first + clip->frames.count;
        if (!finish_clip(sheet, clip, &sheet->timings[i], error)) {
            return TG_FAIL_IN(error, "clip '%s'", clip->name);
        }
    }
    return true;
}
