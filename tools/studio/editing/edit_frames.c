/* The file numbers frames with its ranges spelt out and its gaps counted; the sheet leaves the gaps out. */
#include "common/json_layout.h"
#include "formats/format.h"
#include "formats/text.h"
#include "tree.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct numeral {
    char text[NUMERAL_SIZE];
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
    numeral digits;
    const char *last = image_name_of(json_object_get(item, "to"), digits.text);
    uint32_t count = 1;
    for (const char *name; last && (name = image_in_file(doc, clip, first + count - 1)) && strcmp(name, last) != 0;) {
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

/* The one that the file's own entry gives, or 0. */
static throng_time stated_tick(const json_t *entry) {
    double rate = json_number_value(json_object_get(entry, "fps"));
    return llround(rate > 0 ? (double)THRONG_SECOND / rate
                            : json_number_value(json_object_get(entry, "ms")) * (double)THRONG_MILLISECOND);
}

static const tg_frame *frames_of(const document *doc, uint32_t clip) {
    tg_span frames = doc->now.sheet.clips.items[clip].frames;
    return frames.count ? &doc->now.sheet.frames.items[frames.first] : NULL;
}

static throng_time commonest_hold(const tg_frame *frames, uint32_t count) {
    enum { MOST_CANDIDATES = 64 };
    throng_time commonest = TG_DEFAULT_HOLD;
    for (uint32_t i = 0, most = 0; i < TG_MIN(count, MOST_CANDIDATES); i++) {
        uint32_t equal = 0;
        for (uint32_t other = 0; frames[i].hold && other < count; other++) {
            equal += frames[other].hold == frames[i].hold;
        }
        commonest = equal > most ? frames[i].hold : commonest;
        most = TG_MAX(most, equal);
    }
    return commonest;
}

throng_time tick_of(const document *doc, uint32_t clip) {
    const tg_clip *shown = &doc->now.sheet.clips.items[clip];
    const tg_frame *frames = frames_of(doc, clip);
    throng_time stated = stated_tick(json_object_get(json_object_get(doc->now.tree, "clips"), shown->name));
    throng_time divisor = 0, shortest = INT64_MAX;
    for (uint32_t i = 0; !stated && i < shown->frames.count; i++) {
        divisor = common_divisor(divisor, frames[i].hold);
        shortest = frames[i].hold ? TG_MIN(shortest, frames[i].hold) : shortest;
    }
    /* A few milliseconds divide most things, and are no beat. */
    bool is_beat = divisor >= THRONG_SECOND / 60 && 3 * divisor >= shortest;
    return stated ? stated : is_beat ? divisor : commonest_hold(frames, shown->frames.count);
}

static bool check_hold(document *doc, double milliseconds) {
    return (milliseconds >= 0.01 && milliseconds <= 3600000) ||
           TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "a hold is from 0.01 ms to an hour");
}

bool edit_set_hold(document *doc, frame_set set, double milliseconds) {
    if (!check_frames(doc, set) || !check_hold(doc, milliseconds)) {
        return false;
    }
    throng_time hold = llround(milliseconds * 100) * HUNDREDTH;
    json_t *root = document_begin(doc);
    bool ok = true;
    for (uint32_t i = 0; ok && i < set.count; i++) {
        ok = frames_of(doc, set.clip)[set.frames[i]].hold == hold ||
             serialize_hold(need_frame_entry(doc, root, set.clip, set.frames[i], "ms"), hold, 0);
    }
    return document_commit(doc, root, ok, "Change hold");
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
    bool ok = serialize_frames(entry, &doc->now.sheet, clip,
                               tick_of(doc, (uint32_t)(clip - doc->now.sheet.clips.items)), NULL);
    for (uint32_t i = 0; ok && i < doc->now.gaps.count; i++) {
        const frame_gap *gap = &doc->now.gaps.items[i];
        ok = strcmp(gap->clip, clip->name) != 0 ||
             json_array_insert_new(json_object_get(entry, "frames"), gap->frame, json_string(gap->image)) == 0;
    }
    return ok;
}

/* Gives the clip this tick, and the frames of the set this count of holds. The others keep their counts. */
static bool retime(document *doc, frame_set set, double count, throng_time tick, bool as_rate, const char *label) {
    const tg_clip *shown = &doc->now.sheet.clips.items[set.clip];
    const throng_time old = tick_of(doc, set.clip);
    json_t *root = document_begin(doc);
    json_t *entry = need_clip_entry(root, shown->name);
    /* An imported frame takes any tick, but one from another clip or a template may have a hold of its own. */
    bool follows_tick = !json_object_get(root, "template") && !json_object_get(entry, "like");
    bool ok = follows_tick || own_frames(doc, entry, shown);
    strip_holds(entry);
    ok = ok && (!as_rate || set_member(entry, "fps", json_integer(1))) && serialize_tick(entry, tick);
    for (uint32_t i = 0, next = 0; ok && i < shown->frames.count; i++) {
        bool is_set = next < set.count && set.frames[next] == i;
        double holds = is_set ? count : (double)frames_of(doc, set.clip)[i].hold / (double)old;
        throng_time hold = llround(holds * (double)tick);
        next += is_set;
        ok = hold == tick || serialize_hold(need_frame_entry(doc, root, set.clip, i, "ms"), hold, tick);
    }
    return document_commit(doc, root, ok, label);
}

bool edit_set_hold_count(document *doc, frame_set set, double count) {
    return check_frames(doc, set) && check_hold(doc, count * 1000 * throng_to_seconds(tick_of(doc, set.clip))) &&
           retime(doc, set, count, tick_of(doc, set.clip), false, "Change hold");
}

bool edit_set_rate(document *doc, uint32_t clip, double frames_per_second) {
    if (!check_clip(doc, clip)) {
        return false;
    }
    if (!(frames_per_second >= 0.01 && frames_per_second <= 1000)) {
        return TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "a rate is from 0.01 to 1000 frames a second");
    }
    throng_time whole = (throng_time)frames_per_second;
    bool exact = (double)whole == frames_per_second && THRONG_SECOND % whole == 0;
    throng_time tick = exact ? THRONG_SECOND / whole : llround(100000 / frames_per_second) * HUNDREDTH;
    return retime(doc, (frame_set){.clip = clip}, 0, tick, exact, "Change rate");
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

bool list_pairs(const document *doc, json_t *entry, const tg_clip *clip, json_t *pairs) {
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

bool store_pairs(json_t *entry, const json_t *pairs) {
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

static bool insert_pairs(json_t *pairs, size_t at, const json_t *more) {
    bool ok = more != NULL;
    for (size_t i = 0; ok && i < json_array_size(more); i++) {
        ok = json_array_insert(pairs, TG_MIN(at + i, json_array_size(pairs)), json_array_get(more, i)) == 0;
    }
    return ok;
}

/* Takes the frames out unless `keep`, and then puts them in at `to` unless that is TG_NONE. */
static bool rearrange(document *doc, frame_set set, bool keep, uint32_t to, const char *label) {
    const tg_clip *shown = &doc->now.sheet.clips.items[set.clip];
    json_t *root = document_begin(doc);
    json_t *entry = need_clip_entry(root, shown->name);
    json_t *pairs = json_array(), *taken = json_array();
    bool ok = entry && list_pairs(doc, entry, shown, pairs);
    for (uint32_t i = set.count; ok && i-- > 0;) {
        uint32_t number = number_in_file(doc, shown, set.frames[i]);
        ok = json_array_insert(taken, 0, json_array_get(pairs, number)) == 0 &&
             (keep || json_array_remove(pairs, number) == 0);
    }
    /* They go before the frame that has that number among those that stayed. */
    uint32_t before = to, passed = 0;
    for (; to != TG_NONE && !keep && passed < set.count && set.frames[passed] <= before; passed++) {
        before++;
    }
    ok = ok && (to == TG_NONE || insert_pairs(pairs, number_in_file(doc, shown, before) - passed, taken)) &&
         store_pairs(entry, pairs);
    json_decref(taken);
    json_decref(pairs);
    return document_commit(doc, root, ok, label);
}

bool edit_move_frames(document *doc, frame_set set, uint32_t to) {
    return check_frames(doc, set) && check_frame(doc, set.clip, to) && check_frame(doc, set.clip, to + set.count - 1) &&
           ((set.frames[0] == to && set.frames[set.count - 1] == to + set.count - 1) ||
            rearrange(doc, set, false, to, set.count > 1 ? "Move frames" : "Move frame"));
}

bool edit_repeat_frames(document *doc, frame_set set) {
    return check_frames(doc, set) && rearrange(doc, set, true, set.frames[set.count - 1] + 1,
                                               set.count > 1 ? "Duplicate frames" : "Duplicate frame");
}

bool edit_remove_frames(document *doc, frame_set set) {
    return check_frames(doc, set) &&
           (set.count < doc->now.sheet.clips.items[set.clip].frames.count ||
            TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "that would leave no frame; delete the clip instead")) &&
           rearrange(doc, set, false, TG_NONE, set.count > 1 ? "Delete frames" : "Delete frame");
}

/* ---- The clipboard ---- */

/* Tells one sheet's frames from another's. */
static json_int_t sheet_number(const document *doc) {
    return (json_int_t)(tg_hash(doc->path, strlen(doc->path), 0) >> 16);
}

char *copy_frames(document *doc, frame_set set) {
    if (!check_frames(doc, set)) {
        return NULL;
    }
    json_t *copied = json_pack("{sIs[]}", "throng_frames", sheet_number(doc), "frames");
    bool ok = true;
    for (uint32_t i = 0; ok && i < set.count; i++) {
        json_t *item = serialize_frame(&doc->now.sheet, &frames_of(doc, set.clip)[set.frames[i]], 0, NULL);
        ok = json_array_append_new(json_object_get(copied, "frames"), item) == 0;
    }
    char *text = ok ? json_format(doc->reader->allocator, copied, "\n") : NULL;
    json_decref(copied);
    (void)TG_FAIL_MEMORY(&doc->failure);
    return text;
}

static json_t *note_automatic_name(void *found, const char *name) {
    *(bool *)found |= is_automatic_name(name);
    return NULL;
}

static bool check_pasted(document *doc, json_t *pasted) {
    if (!json_is_integer(json_object_get(pasted, "throng_frames")) ||
        !json_array_size(json_object_get(pasted, "frames"))) {
        return TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "the clipboard holds no frames");
    }
    bool numbered = false;
    json_t *tree = json_pack("{s{sO}}", "clips", "pasted", pasted);
    bool ok = tree && visit_image_references(tree, note_automatic_name, &numbered);
    json_decref(tree);
    return ok && (!numbered || json_integer_value(json_object_get(pasted, "throng_frames")) == sheet_number(doc) ||
                  TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT,
                          "those frames are another sheet's, and its sprites have only numbers; name them in both, or "
                          "use Apply clips"));
}

/* A hold that was rounded for the clipboard becomes a whole number of ticks again. */
static json_t *pasted_pair(json_t *item, throng_time tick) {
    throng_time hold = llround(json_number_value(json_object_get(item, "ms")) * (double)THRONG_MILLISECOND);
    throng_time whole = tick ? (hold + tick / 2) / tick * tick : 0;
    if (whole && llabs(whole - hold) <= HUNDREDTH / 2 && !serialize_hold(item, whole, tick)) {
        return NULL;
    }
    return json_pack("[On]", json_object_size(item) == 1 ? TG_OR(json_object_get(item, "image"), item) : item);
}

bool edit_paste_frames(document *doc, uint32_t clip, uint32_t to, const char *text) {
    if (!check_clip(doc, clip)) {
        return false;
    }
    const tg_clip *shown = &doc->now.sheet.clips.items[clip];
    json_t *root = document_begin(doc), *pasted = json_loads(text, 0, NULL);
    json_t *entry = need_clip_entry(root, shown->name);
    json_t *pairs = json_array(), *more = json_array(), *items = json_object_get(pasted, "frames");
    bool ok = entry && check_pasted(doc, pasted) && list_pairs(doc, entry, shown, pairs);
    for (size_t i = 0; ok && i < json_array_size(items); i++) {
        ok = json_array_append_new(more, pasted_pair(json_array_get(items, i), stated_tick(entry))) == 0;
    }
    ok = ok && insert_pairs(pairs, number_in_file(doc, shown, to), more) && store_pairs(entry, pairs);
    json_decref(more);
    json_decref(pairs);
    json_decref(pasted);
    return document_commit(doc, root, ok, "Paste frames");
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
