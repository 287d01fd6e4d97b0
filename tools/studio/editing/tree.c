#include "tree.h"

#include <stdio.h>
#include <stdlib.h>

enum { HUNDREDTH = THRONG_MILLISECOND / 100 };

json_t *float_json(float value) {
    if (value == floorf(value) && fabsf(value) < 1e9F) {
        return json_integer((json_int_t)value);
    }
    char text[32];
    int digits = 1;
    do {
        snprintf(text, sizeof text, "%.*g", digits++, (double)value);
    } while (digits <= 9 && strtof(text, NULL) != value);
    return json_real(strtod(text, NULL));
}

json_t *floats_json(const float *values, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(list, float_json(values[i])) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

json_t *milliseconds_json(throng_time hold) {
    return hold % THRONG_MILLISECOND ? json_real((double)hold / (double)THRONG_MILLISECOND)
                                     : json_integer(hold / THRONG_MILLISECOND);
}

json_t *need_clip_entry(json_t *root, const char *name) {
    return need_member(need_member(root, "clips", json_object), name, json_object);
}

/* A renamed image may have an entry under either name, and that under its new name has the last word. */
json_t *index_renamed_images(json_t *root) {
    json_t *images = json_object_get(root, "images");
    json_t *renamed = json_object();
    for (void *at = json_object_iter(images); at; at = json_object_iter_next(images, at)) {
        json_t *entry = json_object_iter_value(at);
        const char *given = json_string_value(json_object_get(entry, "name"));
        if (given && !json_object_get(renamed, given) && json_object_set(renamed, given, entry) != 0) {
            json_decref(renamed);
            return NULL;
        }
    }
    return renamed;
}

json_t *need_indexed_image_entry(json_t *root, const json_t *renamed, const char *name) {
    json_t *images = renamed ? need_member(root, "images", json_object) : NULL;
    json_t *direct = json_object_get(images, name);
    if (direct && !json_object_get(direct, "name")) {
        return direct;
    }
    json_t *entry = json_object_get(renamed, name);
    return entry ? entry : need_member(images, name, json_object);
}

json_t *need_image_entry(json_t *root, const char *name) {
    json_t *renamed = index_renamed_images(root);
    json_t *entry = need_indexed_image_entry(root, renamed, name);
    json_decref(renamed);
    return entry;
}

void drop_if_empty(json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (json_is_object(value) && !json_object_size(value)) {
        json_object_del(object, key);
    }
}

bool add_place(json_t *markers, const char *name, throng_rect box) {
    json_t *place =
        floats_json((float[]){box.x, box.y, box.width, box.height}, box.width > 0 || box.height > 0 ? 4 : 2);
    json_t *held = json_object_get(markers, name);
    if (!json_is_array(held) || !place) {
        return set_member(markers, name, place);
    }
    return json_is_array(json_array_get(held, 0)) ? json_array_append_new(held, place) == 0
                                                  : set_member(markers, name, json_pack("[Oo]", held, place));
}

static const throng_rect *take_marker(const tg_sheet *sheet, tg_span *markers, const char *name) {
    while (markers->count) {
        const tg_marker *marker = &sheet->markers.items[markers->first++];
        markers->count--;
        if (strcmp(marker->name, name) == 0) {
            return &marker->box;
        }
    }
    return NULL;
}

bool have_same_markers(const tg_sheet *sheet, tg_span a, tg_span b, const char *name) {
    for (;;) {
        const throng_rect *p = take_marker(sheet, &a, name);
        const throng_rect *q = take_marker(sheet, &b, name);
        if (!p || !q) {
            return p == q;
        }
        if (p->x != q->x || p->y != q->y || p->width != q->width || p->height != q->height) {
            return false;
        }
    }
}

const char *counterpart(const tg_sheet *from, uint32_t image, const tg_sheet *to) {
    const char *name = from->images.items[image].name;
    if (tg_sheet_find_image(to, name) != TG_NONE) {
        return name;
    }
    return from->images.count == to->images.count ? to->images.items[image].name : NULL;
}

/* ---- Spelling frames out ---- */

static bool set_color(json_t *item, const char *key, const float *color, float usual) {
    return (color[0] == usual && color[1] == usual && color[2] == usual && color[3] == usual) ||
           set_member(item, key, floats_json(color, 4));
}

static bool spell_parts(json_t *item, const tg_sheet *from, tg_span parts, const tg_sheet *to) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < parts.count; i++) {
        const tg_part *part = &from->parts.items[parts.first + i];
        const tg_image *image = &from->images.items[part->image];
        /* The file's matrix starts from the image on its pivot. */
        throng_affine m = tg_affine_multiply(
            part->matrix, (throng_affine){image->density, 0, 0, image->density, image->pivot.x, image->pivot.y});
        json_t *spelt = json_pack("{ssso}", "image", counterpart(from, part->image, to), "matrix",
                                  floats_json((float[]){m.a, m.b, m.c, m.d, m.tx, m.ty}, 6));
        ok = json_array_append_new(need_member(item, "parts", json_array), spelt) == 0 &&
             set_color(spelt, "multiply", part->multiply, 1) && set_color(spelt, "add", part->add, 0);
    }
    return ok;
}

/* Only those that the frame would not get from its image. */
static bool spell_markers(json_t *item, const tg_sheet *sheet, tg_span markers, tg_span of_image) {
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

static json_t *spell_frame(const tg_sheet *from, const tg_frame *frame, throng_time tick, const tg_sheet *to) {
    json_t *item = json_object();
    uint32_t image = tg_frame_image(from, frame);
    bool ok = image == TG_NONE ? spell_parts(item, from, frame->parts, to)
                               : set_member(item, "image", json_string(counterpart(from, image, to)));
    if (ok && frame->hold != tick) {
        ok = frame->hold % HUNDREDTH && tick ? set_member(item, "ticks", json_integer(frame->hold / tick))
                                             : set_member(item, "ms", milliseconds_json(frame->hold));
    }
    for (uint32_t i = 0; ok && i < frame->events.count; i++) {
        json_t *name = json_string(from->events.items[frame->events.first + i]);
        ok = json_array_append_new(need_member(item, "events", json_array), name) == 0;
    }
    ok = ok &&
         spell_markers(item, from, frame->markers, image == TG_NONE ? (tg_span){0} : from->images.items[image].markers);
    json_t *spelt =
        json_incref(image != TG_NONE && json_object_size(item) == 1 ? json_object_get(item, "image") : item);
    json_decref(item);
    if (!ok) {
        json_decref(spelt);
    }
    return ok ? spelt : NULL;
}

/* What divides every hold that milliseconds cannot spell, or else the first hold. */
static throng_time choose_tick(const tg_frame *frames, uint32_t count) {
    throng_time tick = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (throng_time hold = frames[i].hold % HUNDREDTH ? frames[i].hold : 0; hold;) {
            throng_time rest = tick % hold;
            tick = hold;
            hold = rest;
        }
    }
    return tick ? tick : frames[0].hold;
}

bool spell_frames(json_t *entry, const tg_sheet *from, const tg_clip *clip, const tg_sheet *to) {
    if (!clip->frames.count) {
        return set_member(entry, "frames", json_array());
    }
    const tg_frame *frames = &from->frames.items[clip->frames.first];
    throng_time tick = choose_tick(frames, clip->frames.count);
    json_object_del(entry, tick % HUNDREDTH ? "ms" : "fps");
    bool ok = tick % HUNDREDTH == 0 ? set_member(entry, "ms", milliseconds_json(tick))
                                    : set_member(entry, "fps",
                                                 THRONG_SECOND % tick ? json_real((double)THRONG_SECOND / (double)tick)
                                                                      : json_integer(THRONG_SECOND / tick));
    ok = ok && set_member(entry, "frames", json_array());
    for (uint32_t i = 0; ok && i < clip->frames.count; i++) {
        ok = json_array_append_new(json_object_get(entry, "frames"), spell_frame(from, &frames[i], tick, to)) == 0;
    }
    return ok;
}

/* ---- Checks ---- */

bool check_clip(document *doc, uint32_t clip) {
    return clip < doc->now.sheet.clips.count || TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "no clip is selected");
}

bool check_frame(document *doc, uint32_t clip, uint32_t frame) {
    return check_clip(doc, clip) && (frame < doc->now.sheet.clips.items[clip].frames.count ||
                                     TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "there is no frame %u", frame));
}

bool check_images(document *doc, const uint32_t *images, uint32_t count) {
    bool ok = count > 0;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = images[i] < doc->now.sheet.images.count;
    }
    return ok || TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "select some sprites first");
}

bool check_name(document *doc, const char *name) {
    return *name || TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "a name cannot be empty");
}
