/* Changes how the first source is sliced, and then brings its list of sprites up to date as `throng slice` does. */
#include "clip_entries.h"
#include "common/slice_edit.h"
#include "formats/sheetfile/schema.h"
#include "formats/slice/slice.h"
#include "side_pictures.h"

#include <stdio.h>

static const struct {
    const char *name;
    uint32_t color;
} usual_keys[] = {{"pivot", TG_DEFAULT_PIVOT_KEY}, {"connect", TG_DEFAULT_CONNECT_KEY}, {"nine", TG_DEFAULT_NINE_KEY}};

static void read_pair(const json_t *slice, const char *key, int pair[2]) {
    for (size_t i = 0; i < 2; i++) {
        pair[i] = (int)json_number_value(json_array_get(json_object_get(slice, key), i));
    }
}

slicing slicing_of(const document *doc) {
    const json_t *slice = doc->now.slice;
    slicing settings = {.kind = json_object_get(slice, "grid") ? SLICING_GRID : slice ? SLICING_GROUPS : SLICING_NONE};
    read_pair(slice, "grid", settings.grid);
    read_pair(slice, "margin", settings.margin);
    read_pair(slice, "spacing", settings.spacing);
    settings.keep_empty = json_is_true(json_object_get(slice, "keep_empty"));
    settings.min_pixels = TG_OR((int)json_number_value(json_object_get(slice, "min_pixels")), TG_MIN_SPRITE_PIXELS);
    return settings;
}

static throng_color color_of(uint32_t rgb) {
    return throng_rgba((uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255);
}

bool key_color_at(const document *doc, uint32_t index, key_color *key) {
    json_t *colors = json_object_get(doc->now.slice, "colors");
    if (index < TG_COUNT(usual_keys)) {
        const json_t *given = json_object_get(colors, usual_keys[index].name);
        *key = (key_color){.name = usual_keys[index].name};
        if (given || (!colors && doc->now.keys)) {
            key->color = color_of(given ? tg_hex_value(given) : usual_keys[index].color);
        }
        return true;
    }
    json_t *markers = json_object_get(colors, "markers");
    void *at = json_object_iter(markers);
    for (uint32_t i = TG_COUNT(usual_keys); at && i < index; i++) {
        at = json_object_iter_next(markers, at);
    }
    if (at) {
        *key = (key_color){json_object_iter_key(at), true, color_of(tg_hex_value(json_object_iter_value(at)))};
    }
    return at != NULL;
}

/* ---- A clip for each row ---- */

/* For each row, the names of its sprites from the left, less the nine-slices. */
static json_t *list_rows(const loaded_sheet *loaded) {
    json_t *rows = json_array();
    bool ok = rows != NULL;
    for (uint32_t i = 0; ok && i < loaded->sprites.count; i++) {
        const sliced_sprite *sprite = &loaded->sprites.items[i];
        const tg_image *image = &loaded->sheet.images.items[i];
        while (ok && json_array_size(rows) <= sprite->row) {
            ok = json_array_append_new(rows, json_array()) == 0;
        }
        json_t *row = json_array_get(rows, sprite->row);
        while (ok && json_array_size(row) <= sprite->column) {
            ok = json_array_append_new(row, json_null()) == 0;
        }
        ok = ok && (image->nine_slice || json_array_set_new(row, sprite->column, json_string(image->name)) == 0);
    }
    for (size_t i = json_array_size(rows); i-- > 0;) {
        json_t *row = json_array_get(rows, i);
        for (size_t column = json_array_size(row); column-- > 0;) {
            (void)(json_is_null(json_array_get(row, column)) && json_array_remove(row, column));
        }
        (void)(!json_array_size(row) && json_array_remove(rows, i));
    }
    if (!ok) {
        json_decref(rows);
    }
    return ok ? rows : NULL;
}

static json_t *row_clip(json_t *row) {
    return json_pack("{sisO}", "ms", (int)(TG_DEFAULT_HOLD / THRONG_MILLISECOND), "frames", row);
}

static bool is_followed(const document *doc, json_t *root, const char *name) {
    bool followed = find_clip_like(root, name, NULL) || effects_use_clip(root, name, NULL);
    for (uint32_t i = 0; i < doc->now.sheet.clips.count; i++) {
        followed = followed || is_same_name(doc->now.sheet.clips.items[i].next_name, name);
    }
    return followed;
}

/* Those that nobody has changed or built on are made again for the new sprites. */
static bool remove_plain_rows(const document *doc, json_t *root, bool *found) {
    json_t *rows = list_rows(&doc->now), *clips = json_object_get(root, "clips");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        char name[32];
        snprintf(name, sizeof name, "row_%zu", i);
        json_t *plain = row_clip(json_array_get(rows, i));
        if (json_equal(plain, json_object_get(clips, name)) && !is_followed(doc, root, name)) {
            *found = json_object_del(clips, name) == 0;
        }
        json_decref(plain);
    }
    drop_if_empty(root, "clips");
    json_decref(rows);
    return rows != NULL;
}

static json_t *note_use(void *used, const char *name) {
    (void)json_object_set_new(used, name, json_true());
    return NULL;
}

/* Not for a row that the user's own clips have taken over. */
static bool add_rows(document *doc, json_t *root) {
    loaded_sheet sliced = {0};
    json_t *rows = load_tree(doc, root, &sliced) ? list_rows(&sliced) : NULL, *used = json_object();
    bool ok = rows && used && visit_image_references(root, note_use, used);
    for (size_t i = 0; ok && i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        bool is_taken = true;
        for (size_t column = 0; column < json_array_size(row); column++) {
            is_taken = is_taken && json_object_get(used, json_string_value(json_array_get(row, column)));
        }
        char name[32];
        snprintf(name, sizeof name, "row_%zu", i);
        ok = is_taken || json_object_get(json_object_get(root, "clips"), name) ||
             set_member(need_member(root, "clips", json_object), name, row_clip(row));
    }
    json_decref(used);
    json_decref(rows);
    release_loaded(doc->reader->allocator, &sliced);
    return ok;
}

/* ---- The list of sprites ---- */

static bool list_sprites(document *doc, json_t *root, json_t *source) {
    tg_reader quiet = *doc->reader;
    quiet.warn = NULL;
    tg_json edited = {&quiet, doc->path, "", root, .repeats_keys = true};
    slice_edit edit = {doc->reader->allocator, .root = root, .error = &doc->failure, .source = source,
                       .sprites = json_array()};
    bool ok =
        edit.sprites &&
        try_sheet_file(&edited, &(tg_sprite_listener){.on_sprite = record_sprite, .user = &edit}, &doc->failure) &&
        store_sprites(&edit);
    json_decref(edit.sprites);
    return ok;
}

/* Those that were in the picture, and that the list no longer places. One that the artist has erased keeps its entry.
 */
static bool forget_lost_sprites(document *doc, json_t *root, json_t *source) {
    json_t *listed = json_object_get(source, "sprites"), *gone = json_object();
    bool ok = gone != NULL;
    for (uint32_t i = 0; ok && i < doc->now.sprites.count; i++) {
        ok = set_member(gone, doc->now.sprites.items[i].name, json_true());
    }
    for (size_t i = json_array_size(listed); i-- > 0;) {
        const json_t *sprite = json_array_get(listed, i);
        const char *name = json_string_value(json_object_get(sprite, "name"));
        if (json_object_get(sprite, "rect")) {
            json_object_del(gone, name);
        } else if (json_object_get(gone, name) && !json_object_get(root, "template")) {
            json_array_remove(listed, i);
        }
    }
    ok = ok && forget_sprites(doc, root, gone);
    json_decref(gone);
    return ok;
}

/* Where nothing depends on the sprites' names, they are numbered afresh in reading order. */
static bool may_renumber(json_t *root, json_t *source) {
    json_t *used = json_object();
    bool is_free = used && visit_image_references(root, note_use, used) && !json_object_size(used) &&
                   !json_object_get(root, "images") && !json_object_get(root, "template") &&
                   !has_edited_sprites(&(slice_edit){.source = source});
    json_decref(used);
    return is_free;
}

/* What the file says of a picture as one image does not outlast its slicing. */
static void forget_whole_picture(const document *doc, json_t *root) {
    if (!doc->now.slice && doc->now.sheet.images.count) {
        json_t *images = json_object_get(root, "images");
        const char *name = doc->now.sheet.images.items[0].name;
        if (!json_object_get(json_object_get(images, name), "name")) {
            json_object_del(images, name);
        }
        drop_if_empty(root, "images");
    }
}

bool apply_slice(document *doc, json_t *root, json_t *slice, bool may_add_rows) {
    json_t *source = need_first_source(root);
    bool templated = json_object_get(root, "template") != NULL, had_rows = false;
    bool ok = source && (!may_add_rows || remove_plain_rows(doc, root, &had_rows));
    if (!slice) {
        json_object_del(source, "slice");
        json_object_del(source, "sprites");
        json_object_del(source, "keys");
        json_object_del(json_array_size(json_object_get(root, "sources")) == 1 ? root : NULL, "font");
        return ok && forget_lost_sprites(doc, root, source) && (!templated || set_member(source, "slice", json_null()));
    }
    forget_whole_picture(doc, root);
    bool wants_rows = may_add_rows && !templated &&
                      (had_rows || (!json_object_get(root, "clips") && !json_object_get(root, "font") &&
                                    !has_edited_sprites(&(slice_edit){.source = source})));
    if (may_renumber(root, source)) {
        json_object_del(source, "sprites");
    }
    return set_member(source, "slice", slice) && ok && list_sprites(doc, root, source) &&
           forget_lost_sprites(doc, root, source) && (!wants_rows || add_rows(doc, root));
}

/* ---- Edits ---- */

static json_t *begin_slicing(document *doc) {
    if (!doc->now.art) {
        tg_set_error(&doc->failure, THRONG_ERROR_ARGUMENT, "only a plain picture can be sliced");
        return NULL;
    }
    return document_begin(doc);
}

static json_t *copy_slice(const document *doc) {
    return doc->now.slice ? json_deep_copy(doc->now.slice) : json_object();
}

/* Takes `slice` over. */
static bool commit_slice(document *doc, json_t *root, json_t *slice, bool ok, const char *label) {
    ok = ok && root && slice && apply_slice(doc, root, json_incref(slice), true) &&
         (*doc->notice || keep_markers_on_art(doc, root));
    json_decref(slice);
    return document_commit(doc, root, ok, label);
}

/* Takes `value` over. */
static bool set_if(json_t *slice, const char *key, bool wanted, json_t *value) {
    if (wanted) {
        return set_member(slice, key, value);
    }
    json_decref(value);
    json_object_del(slice, key);
    return true;
}

static bool set_pair(json_t *slice, const char *key, bool wanted, const int pair[2]) {
    return set_if(slice, key, wanted, json_pack("[ii]", pair[0], pair[1]));
}

bool edit_set_slicing(document *doc, const slicing *settings) {
    json_t *root = begin_slicing(doc);
    if (settings->kind == SLICING_NONE) {
        return document_commit(doc, root, root && apply_slice(doc, root, NULL, false), "Change slicing");
    }
    bool grid = settings->kind == SLICING_GRID;
    json_t *slice = copy_slice(doc);
    bool ok = set_pair(slice, "grid", grid, settings->grid) &&
              set_pair(slice, "margin", grid && (settings->margin[0] || settings->margin[1]), settings->margin) &&
              set_pair(slice, "spacing", grid && (settings->spacing[0] || settings->spacing[1]), settings->spacing) &&
              set_if(slice, "keep_empty", grid && settings->keep_empty, json_true()) &&
              set_if(slice, "min_pixels", !grid && settings->min_pixels != TG_MIN_SPRITE_PIXELS,
                     json_integer(settings->min_pixels));
    char *keys = ok && root && !doc->now.slice ? find_key_picture(doc, NULL) : NULL;
    if (keys) {
        ok = set_member(need_first_source(root), "keys", json_string(keys));
        snprintf(doc->notice, sizeof doc->notice, "The key pixels are read from %s.", keys);
    }
    tg_free(doc->reader->allocator, keys);
    return commit_slice(doc, root, slice, ok, "Change slicing");
}

static void release_color(json_t *colors, throng_color color) {
    for (void *at = json_object_iter(colors); at;) {
        void *next = json_object_iter_next(colors, at);
        const json_t *value = json_object_iter_value(at);
        if (json_is_string(value) && tg_hex_value(value) == (uint32_t)(color.r << 16 | color.g << 8 | color.b)) {
            json_object_del(colors, json_object_iter_key(at));
        }
        at = next;
    }
}

static bool set_key_color(document *doc, key_color key, bool takes) {
    json_t *root = check_name(doc, key.name) ? begin_slicing(doc) : NULL;
    json_t *slice = copy_slice(doc);
    bool had_usual = doc->now.keys && !json_object_get(slice, "colors");
    json_t *colors = need_member(slice, "colors", json_object);
    bool ok = true;
    for (size_t i = 0; ok && had_usual && i < TG_COUNT(usual_keys); i++) {
        ok = set_member(colors, usual_keys[i].name, color_text(color_of(usual_keys[i].color)));
    }
    if (takes) {
        release_color(colors, key.color);
        release_color(json_object_get(colors, "markers"), key.color);
    }
    ok = ok && set_if(key.is_marker ? need_member(colors, "markers", json_object) : colors, key.name, key.color.a,
                      color_text(key.color));
    drop_if_empty(colors, "markers");
    if (!doc->now.keys) {
        drop_if_empty(slice, "colors");
    }
    return commit_slice(doc, root, slice, ok, "Change key colour");
}

bool edit_set_key_color(document *doc, key_color key) {
    return set_key_color(doc, key, false);
}

bool edit_take_key_color(document *doc, key_color key) {
    return set_key_color(doc, key, true);
}

bool edit_set_key_picture(document *doc, const char *name) {
    json_t *root = begin_slicing(doc);
    bool ok = set_if(need_first_source(root), "keys", name != NULL, json_string(name));
    return commit_slice(doc, root, copy_slice(doc), ok, "Change key picture");
}
