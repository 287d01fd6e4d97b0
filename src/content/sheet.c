/* A sheet's clips and frames. */
#include "content/sheet.h"

#include "content/sheet_names.h"

const char *const tg_blend_names[] = {"normal",    "add",     "multiply", "screen",  "opaque",     "subtract",
                                      "exclusion", "lighten", "darken",   "overlay", "difference", NULL};

const char *const tg_mode_names[] = {"loop", "once", "pingpong", "manual", NULL};

void tg_sheet_init(tg_sheet *sheet, const throng_allocator *allocator, const throng_limits *limits) {
    *sheet = (tg_sheet){.allocator = allocator, .limits = *limits};
}

void tg_sheet_release(tg_sheet *sheet) {
    const throng_allocator *allocator = sheet->allocator;
    tg_sheet_drop_pixels(sheet);
    TG_RELEASE(allocator, &sheet->images);
    TG_RELEASE(allocator, &sheet->clips);
    TG_RELEASE(allocator, &sheet->frames);
    TG_RELEASE(allocator, &sheet->parts);
    TG_RELEASE(allocator, &sheet->markers);
    TG_RELEASE(allocator, &sheet->events);
    TG_RELEASE(allocator, &sheet->stretches);
    TG_RELEASE(allocator, &sheet->companions);
    TG_RELEASE(allocator, &sheet->font);
#if THRONG_WITH_PARTICLES
    TG_RELEASE(allocator, &sheet->effects);
    TG_RELEASE(allocator, &sheet->effect_layers);
    tg_map_release(allocator, &sheet->effects_by_name);
#endif
    tg_names_release(allocator, &sheet->texts);
    tg_map_release(allocator, &sheet->images_by_name);
    tg_map_release(allocator, &sheet->clips_by_name);
    tg_map_release(allocator, &sheet->repeats);
    tg_free(allocator, sheet->ends);
    tg_free(allocator, sheet->timings);
    sheet->ends = NULL;
    sheet->timings = NULL;
}

static bool within_limit(uint64_t count, uint32_t limit, const char *what, const char *field, tg_error *error) {
    return count <= limit ||
           TG_FAIL(error, THRONG_ERROR_LIMIT, "more than %u %s (the limit is throng_limits.%s)", limit, what, field);
}

tg_clip *tg_sheet_add_clip(tg_sheet *sheet, const char *name, tg_error *error) {
    if (!within_limit(sheet->clips.count + 1, sheet->limits.frames, "clips", "frames", error)) {
        return NULL;
    }
    tg_clip clip = {.frames = {sheet->frames.count, 0}, .mode = THRONG_MODE_LOOP};
    if (TG_RESERVE(sheet->allocator, &sheet->clips, sheet->clips.count + 1)) {
        clip.name = tg_sheet_claim_name(sheet, &sheet->clips_by_name, name, sheet->clips.count);
    }
    if (!clip.name) {
        (void)TG_FAIL_MEMORY(error);
        return NULL;
    }
    sheet->clips.items[sheet->clips.count] = clip;
    return &sheet->clips.items[sheet->clips.count++];
}

tg_frame *tg_sheet_add_frame(tg_sheet *sheet, throng_time hold, tg_error *error) {
    if (!within_limit(sheet->frames.count + 1, sheet->limits.frames, "frames", "frames", error)) {
        return NULL;
    }
    if (!TG_PUSH(sheet->allocator, &sheet->frames, (tg_frame){.hold = hold})) {
        (void)TG_FAIL_MEMORY(error);
        return NULL;
    }
    sheet->clips.items[sheet->clips.count - 1].frames.count++;
    return &sheet->frames.items[sheet->frames.count - 1];
}

tg_frame *tg_sheet_add_image_frame(tg_sheet *sheet, uint32_t image, throng_time hold, tg_error *error) {
    if (image >= sheet->images.count) {
        tg_set_error(error, THRONG_ERROR_FORMAT, "a frame shows image %u, but there are only %u", image,
                     sheet->images.count);
        return NULL;
    }
    tg_frame *frame = tg_sheet_add_frame(sheet, hold, error);
    tg_part part = tg_plain_part(sheet, image);
    if (!frame || !tg_sheet_add_part(sheet, &frame->parts, &part, error)) {
        return NULL;
    }
    frame->markers = sheet->images.items[image].markers;
    return frame;
}

/* How long the array becomes when one item joins the span, which must first be copied unless it ends the array. */
static size_t count_after_append(const tg_span *span, uint32_t count) {
    return (size_t)count + 1 + (span->first + span->count == count ? 0 : span->count);
}

static void append(void *items, uint32_t *count, size_t size, tg_span *span, const void *item) {
    uint8_t *bytes = items;
    if (span->first + span->count != *count) {
        memcpy(bytes + *count * size, bytes + span->first * size, span->count * size);
        span->first = *count;
        *count += span->count;
    }
    memcpy(bytes + *count * size, item, size);
    ++*count;
    span->count++;
}

bool tg_sheet_add_part(tg_sheet *sheet, tg_span *parts, const tg_part *part, tg_error *error) {
    tg_part copy = *part;
    size_t count = count_after_append(parts, sheet->parts.count);
    if (!within_limit(parts->count + 1, sheet->limits.parts_per_frame, "parts in a frame", "parts_per_frame", error) ||
        !within_limit(count, sheet->limits.parts, "parts", "parts", error)) {
        return false;
    }
    if (!TG_RESERVE(sheet->allocator, &sheet->parts, count)) {
        return TG_FAIL_MEMORY(error);
    }
    append(sheet->parts.items, &sheet->parts.count, sizeof copy, parts, &copy);
    return true;
}

bool tg_sheet_add_marker(tg_sheet *sheet, tg_span *markers, const char *name, throng_rect box, tg_error *error) {
    size_t count = count_after_append(markers, sheet->markers.count);
    if (!within_limit(count, sheet->limits.parts, "markers", "parts", error)) {
        return false;
    }
    tg_marker marker = {tg_sheet_text(sheet, name), box};
    if (!marker.name || !TG_RESERVE(sheet->allocator, &sheet->markers, count)) {
        return TG_FAIL_MEMORY(error);
    }
    append(sheet->markers.items, &sheet->markers.count, sizeof marker, markers, &marker);
    return true;
}

bool tg_sheet_add_event(tg_sheet *sheet, tg_span *events, const char *name, tg_error *error) {
    size_t count = count_after_append(events, sheet->events.count);
    if (!within_limit(count, sheet->limits.parts, "events", "parts", error)) {
        return false;
    }
    const char *text = tg_sheet_text(sheet, name);
    if (!text || !TG_RESERVE(sheet->allocator, &sheet->events, count)) {
        return TG_FAIL_MEMORY(error);
    }
    append((void *)sheet->events.items, &sheet->events.count, sizeof text, events, (const void *)&text);
    return true;
}

tg_part tg_plain_part(const tg_sheet *sheet, uint32_t image) {
    return (tg_part){.image = image, .matrix = tg_image_matrix(&sheet->images.items[image]), .multiply = {1, 1, 1, 1}};
}

uint32_t tg_frame_image(const tg_sheet *sheet, const tg_frame *frame) {
    if (frame->parts.count != 1) {
        return TG_NONE;
    }
    const tg_part *part = &sheet->parts.items[frame->parts.first];
    throng_affine a = part->matrix;
    throng_affine b = tg_image_matrix(&sheet->images.items[part->image]);
    bool plain = a.a == b.a && a.b == b.b && a.c == b.c && a.d == b.d && a.tx == b.tx && a.ty == b.ty;
    for (int channel = 0; channel < 4; channel++) {
        plain = plain && part->multiply[channel] == 1 && part->add[channel] == 0;
    }
    return plain && part->blend == THRONG_BLEND_NORMAL ? part->image : TG_NONE;
}
