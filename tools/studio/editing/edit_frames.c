/* The file numbers frames with its ranges spelt out and its gaps counted; the sheet leaves the gaps out. */
#include "formats/text.h"
#include "tree.h"

#include <stdio.h>

typedef struct numeral {
    char text[24];
} numeral;

static numeral numeral_of(size_t number) {
    numeral result;
    snprintf(result.text, sizeof result.text, "%zu", number);
    return result;
}

static uint32_t number_in_file(const document *doc, const tg_clip *clip, uint32_t frame) {
    for (uint32_t i = 0; i < doc->now.gaps.count; i++) {
        const frame_gap *gap = &doc->now.gaps.items[i];
        frame += strcmp(gap->clip, clip->name) == 0 && gap->frame <= frame;
    }
    return frame;
}

/* What a frame of a range shows, by its number in the file. NULL past the end. */
static const char *image_in_file(const document *doc, const tg_clip *clip, uint32_t number) {
    uint32_t frame = number;
    for (uint32_t i = 0; i < doc->now.gaps.count; i++) {
        const frame_gap *gap = &doc->now.gaps.items[i];
        if (strcmp(gap->clip, clip->name) == 0 && gap->frame == number) {
            return gap->image;
        }
        frame -= strcmp(gap->clip, clip->name) == 0 && gap->frame < number;
    }
    const tg_sheet *sheet = &doc->now.sheet;
    if (frame >= clip->frames.count) {
        return NULL;
    }
    tg_span parts = sheet->frames.items[clip->frames.first + frame].parts;
    return parts.count ? sheet->images.items[sheet->parts.items[parts.first].image].name : NULL;
}

/* How many frames an item of "frames" stands for, given the number of its first. */
static uint32_t frames_in_item(const document *doc, const tg_clip *clip, const json_t *item, uint32_t first) {
    const json_t *to = json_object_get(item, "to");
    numeral spelt = numeral_of((size_t)json_number_value(to));
    const char *last = json_is_string(to) ? json_string_value(to) : spelt.text;
    uint32_t count = 1;
    for (const char *name; to && (name = image_in_file(doc, clip, first + count - 1)) && strcmp(name, last) != 0;) {
        count++;
    }
    return count;
}

static bool has_key(const json_t *change, const char *key) {
    return json_object_get(change, key) || (strcmp(key, "ms") == 0 && json_object_get(change, "ticks"));
}

json_t *need_frame_entry(const document *doc, json_t *root, uint32_t clip, uint32_t frame, const char *key) {
    const tg_clip *shown = &doc->now.sheet.clips.items[clip];
    uint32_t number = number_in_file(doc, shown, frame);
    json_t *entry = need_clip_entry(root, shown->name);
    json_t *frames = json_object_get(entry, "frames");
    bool in_changes = has_key(json_object_get(json_object_get(entry, "at"), numeral_of(number).text), key);
    uint32_t first = 0;
    for (size_t i = 0; !in_changes && i < json_array_size(frames) && first <= number; i++) {
        json_t *item = json_array_get(frames, i);
        if (first == number && !json_object_get(item, "to")) {
            bool ok = json_is_object(item) || json_array_set_new(frames, i, json_pack("{sO}", "image", item)) == 0;
            return ok ? json_array_get(frames, i) : NULL;
        }
        first += frames_in_item(doc, shown, item, first);
    }
    return need_member(need_member(entry, "at", json_object), numeral_of(number).text, json_object);
}

/* ---- Holds and events ---- */

bool edit_set_hold(document *doc, uint32_t clip, uint32_t frame, double milliseconds) {
    if (!check_frame(doc, clip, frame)) {
        return false;
    }
    if (!(milliseconds >= 0.01 && milliseconds <= 3600000)) {
        return TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "a hold is from 0.01 ms to an hour");
    }
    throng_time hold = llround(milliseconds * 100) * (THRONG_MILLISECOND / 100);
    const tg_sheet *sheet = &doc->now.sheet;
    if (sheet->frames.items[sheet->clips.items[clip].frames.first + frame].hold == hold) {
        return true;
    }
    json_t *root = document_begin(doc);
    json_t *change = need_frame_entry(doc, root, clip, frame, "ms");
    json_object_del(change, "ticks");
    return document_commit(doc, root, set_member(change, "ms", milliseconds_json(hold)), "Change hold");
}

static void strip_changes(json_t *entry, const char *const *keys) {
    json_t *changes = json_object_get(entry, "at");
    for (void *at = json_object_iter(changes); at;) {
        void *next = json_object_iter_next(changes, at);
        for (const char *const *key = keys; *key; key++) {
            json_object_del(json_object_iter_value(at), *key);
        }
        drop_if_empty(changes, json_object_iter_key(at));
        at = next;
    }
    drop_if_empty(entry, "at");
}

static void strip_holds(json_t *entry) {
    strip_changes(entry, (const char *const[]){"ms", "ticks", NULL});
    json_t *frames = json_object_get(entry, "frames");
    for (size_t i = 0; i < json_array_size(frames); i++) {
        json_t *item = json_array_get(frames, i);
        bool had = json_object_del(item, "ms") == 0;
        had = json_object_del(item, "ticks") == 0 || had;
        if (had && json_object_size(item) == 1 && json_object_get(item, "image")) {
            json_array_set(frames, i, json_object_get(item, "image"));
        }
    }
}

/* Gives a clip that has its frames from elsewhere a list of its own, which says all that "at" did. */
static bool own_frames(const document *doc, json_t *entry, const tg_clip *clip) {
    if (json_object_get(entry, "frames")) {
        return true;
    }
    strip_changes(entry, (const char *const[]){"ms", "ticks", "events", "markers", NULL});
    bool ok = spell_frames(entry, &doc->now.sheet, clip, &doc->now.sheet);
    for (uint32_t i = 0; ok && i < doc->now.gaps.count; i++) {
        const frame_gap *gap = &doc->now.gaps.items[i];
        ok = strcmp(gap->clip, clip->name) != 0 ||
             json_array_insert_new(json_object_get(entry, "frames"), gap->frame, json_string(gap->image)) == 0;
    }
    return ok;
}

bool edit_set_rate(document *doc, uint32_t clip, double frames_per_second) {
    if (!check_clip(doc, clip)) {
        return false;
    }
    if (!(frames_per_second >= 0.01 && frames_per_second <= 1000)) {
        return TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "a rate is from 0.01 to 1000 frames a second");
    }
    const tg_clip *shown = &doc->now.sheet.clips.items[clip];
    json_t *root = document_begin(doc);
    json_t *entry = need_clip_entry(root, shown->name);
    /* An imported frame takes any tick, but one from another sheet file may have a hold of its own. */
    bool follows_tick = !json_object_get(root, "template") && !json_object_get(entry, "like");
    bool ok = follows_tick || own_frames(doc, entry, shown);
    strip_holds(entry);
    json_int_t whole = (json_int_t)frames_per_second;
    bool exact = (double)whole == frames_per_second && THRONG_SECOND % whole == 0;
    json_object_del(entry, exact ? "ms" : "fps");
    throng_time hold = llround(100000 / frames_per_second) * (THRONG_MILLISECOND / 100);
    ok = ok && set_member(entry, exact ? "fps" : "ms", exact ? json_integer(whole) : milliseconds_json(hold));
    return document_commit(doc, root, ok, "Change rate");
}

bool edit_set_events(document *doc, uint32_t clip, uint32_t frame, const char *names) {
    if (!check_frame(doc, clip, frame)) {
        return false;
    }
    json_t *root = document_begin(doc);
    json_t *events = json_array();
    bool ok = set_member(need_frame_entry(doc, root, clip, frame, "events"), "events", events);
    while (ok && *(names += strspn(names, ", \t"))) {
        size_t whole = strcspn(names, ",");
        size_t length = whole;
        while (length > 1 && tg_is_space(names[length - 1])) {
            length--;
        }
        ok = json_array_append_new(events, json_stringn(names, length)) == 0;
        names += whole;
    }
    return document_commit(doc, root, ok, "Change events");
}

/* ---- Order ---- */

static json_t *frame_of_range(json_t *range, const char *image) {
    if (json_object_size(range) == 2) {
        return json_string(image);
    }
    json_t *item = json_pack("{ss}", "image", image);
    json_t *rest = json_deep_copy(range);
    json_object_del(rest, "from");
    json_object_del(rest, "to");
    if (json_object_update_new(item, rest) != 0) {
        json_decref(item);
        return NULL;
    }
    return item;
}

/* Each frame of the file as a pair: its item of "frames", and its entry of "at" or null. */
static bool list_pairs(const document *doc, json_t *entry, const tg_clip *clip, json_t *pairs) {
    bool ok = own_frames(doc, entry, clip);
    const json_t *frames = json_object_get(entry, "frames");
    for (size_t i = 0; ok && i < json_array_size(frames); i++) {
        json_t *item = json_array_get(frames, i);
        uint32_t number = (uint32_t)json_array_size(pairs);
        for (uint32_t end = number + frames_in_item(doc, clip, item, number); ok && number < end; number++) {
            json_t *change = json_object_get(json_object_get(entry, "at"), numeral_of(number).text);
            json_t *single = json_object_get(item, "to") ? frame_of_range(item, image_in_file(doc, clip, number))
                                                         : json_incref(item);
            ok = json_array_append_new(pairs, json_pack("[oO?]", single, change)) == 0;
        }
    }
    return ok;
}

static bool store_pairs(json_t *entry, const json_t *pairs) {
    json_t *frames = json_object_get(entry, "frames");
    json_array_clear(frames);
    json_object_clear(json_object_get(entry, "at"));
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(pairs); i++) {
        json_t *change = json_array_get(json_array_get(pairs, i), 1);
        ok = json_array_append(frames, json_array_get(json_array_get(pairs, i), 0)) == 0 &&
             (json_is_null(change) || json_object_set(json_object_get(entry, "at"), numeral_of(i).text, change) == 0);
    }
    drop_if_empty(entry, "at");
    return ok;
}

/* Takes a frame out unless `keep`, and puts it in at `to` unless that is TG_NONE. */
static bool rearrange(document *doc, uint32_t clip, uint32_t from, bool keep, uint32_t to, const char *label) {
    if (!check_frame(doc, clip, from) || (to != TG_NONE && !check_frame(doc, clip, to))) {
        return false;
    }
    const tg_clip *shown = &doc->now.sheet.clips.items[clip];
    json_t *root = document_begin(doc);
    json_t *entry = need_clip_entry(root, shown->name);
    json_t *pairs = json_array();
    bool ok = entry && list_pairs(doc, entry, shown, pairs);
    uint32_t number = number_in_file(doc, shown, from);
    json_t *pair = json_incref(json_array_get(pairs, number));
    ok = ok && (keep || json_array_remove(pairs, number) == 0) &&
         (to == TG_NONE || json_array_insert(pairs, number_in_file(doc, shown, to), pair) == 0) &&
         store_pairs(entry, pairs);
    json_decref(pair);
    json_decref(pairs);
    return document_commit(doc, root, ok, label);
}

bool edit_move_frame(document *doc, uint32_t clip, uint32_t from, uint32_t to) {
    return from == to || rearrange(doc, clip, from, false, to, "Move frame");
}

bool edit_repeat_frame(document *doc, uint32_t clip, uint32_t frame) {
    return rearrange(doc, clip, frame, true, frame, "Duplicate frame");
}

bool edit_remove_frame(document *doc, uint32_t clip, uint32_t frame) {
    if (check_clip(doc, clip) && doc->now.sheet.clips.items[clip].frames.count == 1) {
        return TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "that is the clip's only frame; delete the clip instead");
    }
    return rearrange(doc, clip, frame, false, TG_NONE, "Delete frame");
}

bool edit_append_frames(document *doc, uint32_t clip, const uint32_t *images, uint32_t count) {
    if (!check_clip(doc, clip) || !check_images(doc, images, count)) {
        return false;
    }
    const tg_sheet *sheet = &doc->now.sheet;
    json_t *root = document_begin(doc);
    json_t *entry = need_clip_entry(root, sheet->clips.items[clip].name);
    bool ok = entry && own_frames(doc, entry, &sheet->clips.items[clip]);
    for (uint32_t i = 0; ok && i < count; i++) {
        json_t *name = json_string(sheet->images.items[images[i]].name);
        ok = json_array_append_new(json_object_get(entry, "frames"), name) == 0;
    }
    return document_commit(doc, root, ok, "Add frames");
}
