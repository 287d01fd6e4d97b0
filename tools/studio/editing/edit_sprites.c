/* Renaming and forgetting sprites, with all that refers to them. */
#include "clip_entries.h"

#include <stdio.h>

/* ---- Renaming ---- */

static json_t *new_name_for(void *renames, const char *name) {
    return json_incref(json_object_get(renames, name));
}

/* An image is renamed under the name that its source gives it, and may have a second entry under its new name. */
static bool rename_entry(json_t *images, const json_t *renamed, const char *old, json_t *name) {
    json_t *entry = json_object_get(renamed, old), *second = json_object_get(images, old);
    if (!entry) {
        return json_object_set(need_member(images, old, json_object), "name", name) == 0;
    }
    bool ok = !second || json_object_get(second, "name") ||
              (json_object_update_recursive(entry, second) == 0 && json_object_del(images, old) == 0);
    if (json_object_get(images, json_string_value(name)) != entry) {
        return ok && json_object_set(entry, "name", name) == 0;
    }
    json_object_del(entry, "name");
    drop_if_empty(images, json_string_value(name));
    return ok;
}

static bool check_clips_survive(document *doc, json_t *root) {
    loaded_sheet after = {0};
    bool ok = !json_object_get(root, "template") ||
              (load_tree(doc, root, &after) &&
               (after.sheet.frames.count == doc->now.sheet.frames.count ||
                TG_FAIL(&doc->failure, THRONG_ERROR_ARGUMENT, "the template's clips use that name; rename it there")));
    release_loaded(doc->reader->allocator, &after);
    return ok;
}

bool edit_rename_images(document *doc, const uint32_t *images, uint32_t count, const char *name) {
    json_t *root = check_images(doc, images, count) && check_name(doc, name) ? document_begin(doc) : NULL;
    json_t *renames = json_object(), *renamed = index_renamed_images(root);
    bool ok = root && renames && renamed;
    for (uint32_t i = 0; ok && i < count; i++) {
        const char *old = doc->now.sheet.images.items[images[i]].name;
        json_t *given = count > 1 ? json_sprintf("%s_%u", name, i) : json_string(name);
        ok = set_member(renames, old, given) &&
             (strcmp(old, json_string_value(given)) == 0 ||
              rename_entry(need_member(root, "images", json_object), renamed, old, given));
    }
    drop_if_empty(root, "images");
    ok = ok && visit_image_references(root, new_name_for, renames) && check_clips_survive(doc, root);
    json_decref(renames);
    json_decref(renamed);
    return document_commit(doc, root, ok, count > 1 ? "Rename sprites" : "Rename sprite");
}

/* ---- Forgetting ---- */

static bool names_one_of(const json_t *value, const json_t *gone) {
    char numeral[NUMERAL_SIZE];
    const char *name = image_name_of(value, numeral);
    return name && json_object_get(gone, name);
}

static bool shows_one_of(const json_t *item, const json_t *gone) {
    return names_one_of(json_is_object(item) ? json_object_get(item, "image") : item, gone);
}

static void forget_parts(json_t *parts, const json_t *gone) {
    for (size_t i = json_array_size(parts); i-- > 0;) {
        (void)(shows_one_of(json_array_get(parts, i), gone) && json_array_remove(parts, i));
    }
}

static bool clip_shows_one_of(const tg_sheet *sheet, const tg_clip *clip, const json_t *gone) {
    for (uint32_t i = 0; i < clip->frames.count; i++) {
        tg_span parts = sheet->frames.items[clip->frames.first + i].parts;
        for (uint32_t part = 0; part < parts.count; part++) {
            if (json_object_get(gone, sheet->images.items[sheet->parts.items[parts.first + part].image].name)) {
                return true;
            }
        }
    }
    return false;
}

/* A clip that is left with no frame joins `emptied`. */
static bool forget_frames(const document *doc, json_t *entry, const tg_clip *clip, const json_t *gone,
                          json_t *emptied) {
    json_t *pairs = json_array();
    bool ok = list_pairs(doc, entry, clip, pairs);
    for (size_t i = json_array_size(pairs); i-- > 0;) {
        json_t *item = json_array_get(json_array_get(pairs, i), 0);
        forget_parts(json_object_get(item, "parts"), gone);
        (void)(shows_one_of(item, gone) && json_array_remove(pairs, i));
    }
    ok = ok && store_pairs(entry, pairs) && (json_array_size(pairs) || set_member(emptied, clip->name, json_true()));
    json_decref(pairs);
    return ok;
}

static bool remove_clips(const document *doc, json_t *root, const json_t *emptied) {
    json_t *clips = json_object_get(root, "clips");
    bool ok = true;
    for (uint32_t i = 0; ok && i < doc->now.sheet.clips.count; i++) {
        const tg_clip *clip = &doc->now.sheet.clips.items[i];
        json_t *entry = json_object_get(clips, clip->name);
        if (json_object_get(emptied, clip->name)) {
            json_object_del(clips, clip->name);
            continue;
        }
        if (names_one_of(json_object_get(entry, "like"), emptied)) {
            json_object_del(entry, "like");
            ok = change_playing(entry, (clip_playing){.mode = THRONG_MODE_LOOP}, playing_of(clip));
        }
        if (names_one_of(json_object_get(entry, "next"), emptied)) {
            json_object_del(entry, "next");
        }
    }
    drop_if_empty(root, "clips");
    return ok;
}

static void forget_entries(json_t *root, const json_t *gone) {
    json_t *images = json_object_get(root, "images"), *poses = json_object_get(root, "poses");
    for (void *at = json_object_iter(images); at;) {
        void *next = json_object_iter_next(images, at);
        const char *given = json_string_value(json_object_get(json_object_iter_value(at), "name"));
        if (json_object_get(gone, TG_OR(given, json_object_iter_key(at)))) {
            json_object_del(images, json_object_iter_key(at));
        }
        at = next;
    }
    drop_if_empty(root, "images");
    for (void *at = json_object_iter(poses); at; at = json_object_iter_next(poses, at)) {
        forget_parts(json_object_iter_value(at), gone);
    }
}

static void forget_glyphs(json_t *font, const json_t *gone) {
    json_t *glyphs = json_object_get(font, "glyphs");
    for (void *at = json_object_iter(glyphs); at;) {
        void *next = json_object_iter_next(glyphs, at);
        (void)(shows_one_of(json_object_iter_value(at), gone) && json_object_del(glyphs, json_object_iter_key(at)));
        at = next;
    }
}

/* `gone` is a pair: the sprites, and the clips. */
static bool has_its_art(void *gone, json_t *layer) {
    json_t **sets = gone;
    return !shows_one_of(layer, sets[0]) && !names_one_of(json_object_get(layer, "clip"), sets[1]);
}

bool forget_sprites(document *doc, json_t *root, const json_t *gone) {
    const tg_sheet *sheet = &doc->now.sheet;
    json_t *names = json_object(), *emptied = json_object();
    bool ok = names && emptied;
    for (uint32_t i = 0; ok && i < doc->now.sprites.count; i++) {
        ok = !json_object_get(gone, doc->now.sprites.items[i].name) ||
             set_member(names, sheet->images.items[i].name, json_true());
    }
    size_t touched = 0;
    for (uint32_t i = 0; ok && i < sheet->clips.count; i++) {
        json_t *entry = json_object_get(json_object_get(root, "clips"), sheet->clips.items[i].name);
        if (entry && clip_shows_one_of(sheet, &sheet->clips.items[i], names)) {
            ok = forget_frames(doc, entry, &sheet->clips.items[i], names, emptied);
            touched++;
        }
    }
    forget_entries(root, names);
    forget_glyphs(json_object_get(root, "font"), names);
    bool kept_effects = visit_effect_layers(root, has_its_art, (void *)(json_t *[]){names, emptied});
    ok = ok && remove_clips(doc, root, emptied);
    if (touched || !kept_effects) {
        snprintf(doc->notice, sizeof doc->notice,
                 "Some sprites are gone. Clips that lost frames: %zu. Clips removed: %zu.%s Undo brings them back.",
                 touched - json_object_size(emptied), json_object_size(emptied),
                 kept_effects ? "" : " Effects lost layers.");
    }
    json_decref(names);
    json_decref(emptied);
    return ok;
}
