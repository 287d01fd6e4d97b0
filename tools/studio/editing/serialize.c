/* A clip's frames as the JSON of a sheet file. */
#include "tree.h"

enum { MOST_TICKS = 65535 };

static bool set_color(json_t *item, const char *key, const float *color, float usual) {
    return (color[0] == usual && color[1] == usual && color[2] == usual && color[3] == usual) ||
           set_member(item, key, floats_json(color, 4));
}

static const char *name_of(const tg_sheet *from, uint32_t image, const char *const *names) {
    return names ? names[image] : from->images.items[image].name;
}

static bool serialize_parts(json_t *item, const tg_sheet *from, tg_span parts, const char *const *names) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < parts.count; i++) {
        const tg_part *part = &from->parts.items[parts.first + i];
        const tg_image *image = &from->images.items[part->image];
        /* The file's matrix starts from the image on its pivot. */
        throng_affine m = tg_affine_multiply(
            part->matrix, (throng_affine){image->density, 0, 0, image->density, image->pivot.x, image->pivot.y});
        json_t *written = json_pack("{ssso}", "image", name_of(from, part->image, names), "matrix",
                                    floats_json((float[]){m.a, m.b, m.c, m.d, m.tx, m.ty}, 6));
        ok = json_array_append_new(need_member(item, "parts", json_array), written) == 0 &&
             set_color(written, "multiply", part->multiply, 1) && set_color(written, "add", part->add, 0) &&
             (part->blend == THRONG_BLEND_NORMAL ||
              set_member(written, "blend", json_string(tg_blend_names[part->blend])));
    }
    return ok;
}

/* Only those that the frame would not get from its image. */
static bool serialize_markers(json_t *item, const tg_sheet *sheet, tg_span markers, tg_span of_image) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < of_image.count; i++) {
        const char *name = sheet->markers.items[of_image.first + i].name;
        ok = have_same_markers(sheet, markers, of_image, name) ||
             set_member(need_member(item, "markers", json_object), name, json_null());
    }
    for (uint32_t i = 0; ok && i < markers.count; i++) {
        const tg_marker *marker = &sheet->markers.items[markers.first + i];
        ok = have_same_markers(sheet, markers, of_image, marker->name) ||
             add_place(need_member(item, "markers", json_object), marker->name, marker->box);
    }
    return ok;
}

bool serialize_hold(json_t *item, throng_time hold, throng_time tick) {
    json_object_del(item, "ms");
    json_object_del(item, "ticks");
    if (tick && hold && hold % tick == 0 && hold / tick <= MOST_TICKS) {
        return hold == tick || set_member(item, "ticks", json_integer(hold / tick));
    }
    return set_member(item, "ms", milliseconds_json((hold + HUNDREDTH / 2) / HUNDREDTH * HUNDREDTH));
}

json_t *serialize_frame(const tg_sheet *from, const tg_frame *frame, throng_time tick, const char *const *names) {
    json_t *item = json_object();
    uint32_t image = tg_frame_image(from, frame);
    bool ok = image == TG_NONE ? serialize_parts(item, from, frame->parts, names)
                               : set_member(item, "image", json_string(name_of(from, image, names)));
    ok = ok && serialize_hold(item, frame->hold, tick);
    for (uint32_t i = 0; ok && i < frame->events.count; i++) {
        json_t *name = json_string(from->events.items[frame->events.first + i]);
        ok = json_array_append_new(need_member(item, "events", json_array), name) == 0;
    }
    ok = ok && serialize_markers(item, from, frame->markers,
                                 image == TG_NONE ? (tg_span){0} : from->images.items[image].markers);
    json_t *written =
        json_incref(image != TG_NONE && json_object_size(item) == 1 ? json_object_get(item, "image") : item);
    json_decref(item);
    if (!ok) {
        json_decref(written);
    }
    return ok ? written : NULL;
}

/* The wanted one, unless it and milliseconds together cannot express every hold. */
static throng_time choose_tick(const tg_frame *frames, uint32_t count, throng_time wanted) {
    throng_time tick = 0;
    for (uint32_t i = 0; i < count; i++) {
        tick = frames[i].hold % HUNDREDTH ? common_divisor(tick, frames[i].hold) : tick;
    }
    return tick % wanted ? tick : wanted;
}

bool serialize_tick(json_t *entry, throng_time tick) {
    bool is_rate = tick % HUNDREDTH || (THRONG_SECOND % tick == 0 && json_object_get(entry, "fps"));
    json_object_del(entry, is_rate ? "ms" : "fps");
    return !is_rate ? set_member(entry, "ms", milliseconds_json(tick))
                    : set_member(entry, "fps",
                                 THRONG_SECOND % tick ? json_real((double)THRONG_SECOND / (double)tick)
                                                      : json_integer(THRONG_SECOND / tick));
}

bool serialize_frames(json_t *entry, const tg_sheet *from, const tg_clip *clip, throng_time tick,
                      const char *const *names) {
    if (!clip->frames.count) {
        return set_member(entry, "frames", json_array());
    }
    const tg_frame *frames = &from->frames.items[clip->frames.first];
    tick = choose_tick(frames, clip->frames.count, tick);
    bool ok = serialize_tick(entry, tick) && set_member(entry, "frames", json_array());
    for (uint32_t i = 0; ok && i < clip->frames.count; i++) {
        ok = json_array_append_new(json_object_get(entry, "frames"), serialize_frame(from, &frames[i], tick, names)) ==
             0;
    }
    return ok;
}
