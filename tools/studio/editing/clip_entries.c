#include "clip_entries.h"

#include "content/sheet.h"

clip_playing playing_of(const tg_clip *clip) {
    return (clip_playing){clip->mode, clip->reverse, clip->repeat, clip->next_name};
}

bool is_same_name(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool change_playing(json_t *entry, clip_playing from, clip_playing to) {
    bool new_mode = from.mode != to.mode;
    bool new_repeat = from.repeat != to.repeat || (new_mode && to.repeat);
    return (!new_mode || set_member(entry, "mode", json_string(tg_mode_names[to.mode - THRONG_MODE_LOOP]))) &&
           (!new_repeat || set_member(entry, "repeat", json_integer(to.repeat))) &&
           (from.reverse == to.reverse || set_member(entry, "reverse", json_boolean(to.reverse))) &&
           (is_same_name(from.next, to.next) ||
            set_member(entry, "next", to.next ? json_string(to.next) : json_null()));
}

bool load_inherited(document *doc, json_t *root, loaded_sheet *inherited) {
    json_t *bare = json_copy(root);
    json_object_del(bare, "clips");
    json_object_del(bare, "effects");
    bool ok = load_tree(doc, bare, inherited);
    json_decref(bare);
    return ok;
}

clip_playing inherited_playing(const tg_sheet *inherited, const char *name) {
    uint32_t clip = tg_sheet_find_clip(inherited, name);
    return clip == TG_NONE ? (clip_playing){.mode = THRONG_MODE_LOOP} : playing_of(&inherited->clips.items[clip]);
}

const char *find_clip_like(json_t *root, const char *name, const char *except) {
    json_t *clips = json_object_get(root, "clips");
    for (void *at = json_object_iter(clips); at; at = json_object_iter_next(clips, at)) {
        const char *key = json_object_iter_key(at);
        if (is_same_name(json_string_value(json_object_get(json_object_iter_value(at), "like")), name) &&
            !is_same_name(key, except)) {
            return key;
        }
    }
    return NULL;
}
