#include "clip_entries.h"
#include "formats/format.h"

#include <stdio.h>

bool edit_set_playing(document *doc, uint32_t clip, clip_playing playing) {
    if (!check_clip(doc, clip)) {
        return false;
    }
    const tg_clip *shown = &doc->now.sheet.clips.items[clip];
    playing.mode = TG_OR(playing.mode, THRONG_MODE_LOOP);
    json_t *root = document_begin(doc);
    bool ok = change_playing(need_clip_entry(root, shown->name), playing_of(shown), playing);
    drop_if_empty(json_object_get(root, "clips"), shown->name);
    drop_if_empty(root, "clips");
    return document_commit(doc, root, ok, "Change play mode");
}

/* ---- Names ----
 * A clip that comes from a source or a template cannot lose its name, only be hidden by a null. */

static bool check_free(document *doc, json_t *root, const char *name, const char *taker) {
    const char *copy = find_clip_like(root, name, taker);
    return check_name(doc, name) &&
           (tg_sheet_find_clip(&doc->now.sheet, name) == TG_NONE ||
            TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "there is already a clip called '%s'", name)) &&
           (!copy || TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "'%s' is the source's name for '%s'", name, copy));
}

void suggest_clip_name(const document *doc, char *name, size_t size) {
    uint32_t number = 1;
    do {
        snprintf(name, size, "clip_%u", number++);
    } while (doc->revision && tg_sheet_find_clip(&doc->now.sheet, name) != TG_NONE);
}

bool edit_add_clip(document *doc, const char *name, const uint32_t *images, uint32_t count) {
    json_t *root = document_begin(doc);
    loaded_sheet inherited = {0};
    bool was_hidden = json_object_get(json_object_get(root, "clips"), name) != NULL;
    bool ok = root && check_images(doc, images, count) && check_free(doc, root, name, NULL) &&
              (!was_hidden || load_inherited(doc, root, &inherited));
    json_t *entry = ok ? need_clip_entry(root, name) : NULL;
    ok = ok && set_member(entry, "ms", milliseconds_json(TG_DEFAULT_HOLD)) &&
         (!was_hidden ||
          change_playing(entry, inherited_playing(&inherited.sheet, name), (clip_playing){.mode = THRONG_MODE_LOOP}));
    for (uint32_t i = 0; ok && i < count; i++) {
        json_t *frame = json_string(doc->now.sheet.images.items[images[i]].name);
        ok = json_array_append_new(need_member(entry, "frames", json_array), frame) == 0;
    }
    release_loaded(doc->reader->allocator, &inherited);
    return document_commit(doc, root, ok, "Make clip");
}

/* `name` may be NULL, for none. */
static bool redirect_next(const document *doc, json_t *root, const char *old, const char *name) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < doc->now.sheet.clips.count; i++) {
        const tg_clip *clip = &doc->now.sheet.clips.items[i];
        ok = !is_same_name(clip->next_name, old) ||
             set_member(need_clip_entry(root, clip->name), "next", name ? json_string(name) : json_null());
    }
    return ok;
}

/* Keeps the entry's place among the others. */
static bool rename_entry(json_t *root, const char *old, const char *name) {
    json_t *clips = json_object_get(root, "clips");
    json_t *renamed = json_object();
    bool ok = true;
    json_object_del(clips, name);
    for (void *at = json_object_iter(clips); ok && at; at = json_object_iter_next(clips, at)) {
        const char *key = json_object_iter_key(at);
        json_t *entry = json_object_iter_value(at);
        ok = json_object_set(renamed, strcmp(key, old) == 0 ? name : key, entry) == 0 &&
             (!is_same_name(json_string_value(json_object_get(entry, "like")), old) ||
              set_member(entry, "like", json_string(name)));
    }
    return set_member(root, "clips", renamed) && ok;
}

static bool rename_clip(const document *doc, json_t *root, const tg_sheet *inherited, const tg_clip *clip,
                        const char *name) {
    json_t *entry = need_clip_entry(root, clip->name);
    if (!entry || !redirect_next(doc, root, clip->name, name) || !rename_entry(root, clip->name, name)) {
        return false;
    }
    json_t *clips = json_object_get(root, "clips");
    const char *like = json_string_value(json_object_get(entry, "like"));
    bool hides = tg_sheet_find_clip(inherited, clip->name) != TG_NONE;
    bool ok = true;
    if (is_same_name(like, name)) {
        json_object_del(entry, "like");
        drop_if_empty(clips, name);
    } else if (hides && !like) {
        ok = set_member(entry, "like", json_string(clip->name));
    } else if (!like && tg_sheet_find_clip(inherited, name) != TG_NONE) {
        clip_playing playing = playing_of(clip);
        playing.next = is_same_name(playing.next, clip->name) ? name : playing.next;
        ok = change_playing(entry, inherited_playing(inherited, name), playing) &&
             (json_object_get(entry, "ms") || json_object_get(entry, "fps") ||
              set_member(entry, "ms", milliseconds_json(TG_DEFAULT_HOLD)));
    }
    return ok && (!hides || set_member(clips, clip->name, json_null()));
}

bool edit_rename_clip(document *doc, uint32_t clip, const char *name) {
    if (!check_clip(doc, clip)) {
        return false;
    }
    const tg_clip *shown = &doc->now.sheet.clips.items[clip];
    if (strcmp(shown->name, name) == 0) {
        return true;
    }
    json_t *root = document_begin(doc);
    loaded_sheet inherited = {0};
    bool ok = root && check_free(doc, root, name, shown->name) && load_inherited(doc, root, &inherited) &&
              rename_clip(doc, root, &inherited.sheet, shown, name);
    (void)effects_use_clip(root, shown->name, name);
    drop_if_empty(root, "clips");
    release_loaded(doc->reader->allocator, &inherited);
    return document_commit(doc, root, ok, "Rename clip");
}

bool edit_remove_clip(document *doc, uint32_t clip) {
    if (!check_clip(doc, clip)) {
        return false;
    }
    const char *name = doc->now.sheet.clips.items[clip].name;
    json_t *root = document_begin(doc);
    const char *copy = find_clip_like(root, name, NULL);
    loaded_sheet inherited = {0};
    bool ok = root &&
              (!copy || TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "'%s' is made from '%s', so delete that first",
                                copy, name)) &&
              (!effects_use_clip(root, name, NULL) ||
               TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "an effect plays '%s', so change that first", name)) &&
              load_inherited(doc, root, &inherited) && redirect_next(doc, root, name, NULL);
    if (ok && tg_sheet_find_clip(&inherited.sheet, name) != TG_NONE) {
        ok = set_member(need_member(root, "clips", json_object), name, json_null());
    } else {
        json_object_del(json_object_get(root, "clips"), name);
        drop_if_empty(root, "clips");
    }
    release_loaded(doc->reader->allocator, &inherited);
    return document_commit(doc, root, ok, "Delete clip");
}
