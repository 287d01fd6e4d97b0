#include "common/slice_edit.h"

#include "common/json_members.h"
#include "common/system.h"
#include "files/path.h"

#include <limits.h>
#include <stdio.h>

enum { ROW_HOLD_MS = TG_DEFAULT_HOLD / THRONG_MILLISECOND };

/* ---- Paths ----
 * They are worked out as text, because that is how the reader follows them. */

static json_t *path_between(const char *file, const char *target) {
    size_t shared = 0;
    for (size_t i = 0; file[i] && file[i] == target[i]; i++) {
        shared = file[i] == '/' ? i + 1 : shared;
    }
    if (shared < tg_path_root_length(file)) {
        return json_string(target); /* on another drive */
    }
    json_t *path = json_string(target + shared);
    for (const char *slash = strchr(file + shared, '/'); path && slash; slash = strchr(slash + 1, '/')) {
        json_t *longer = json_sprintf("../%s", json_string_value(path));
        json_decref(path);
        path = longer;
    }
    return path;
}

/* How the sheet file refers to a path from the command line. */
static json_t *reference_to(const slice_edit *edit, const char *path) {
    char *file = system_absolute_path(edit->allocator, edit->request->output);
    char *target = system_absolute_path(edit->allocator, path);
    json_t *reference = file && target ? path_between(file, target) : NULL;
    tg_free(edit->allocator, file);
    tg_free(edit->allocator, target);
    return reference;
}

static bool refers_to(const slice_edit *edit, const json_t *reference, const char *path) {
    if (!reference) {
        return false;
    }
    char *file = system_absolute_path(edit->allocator, edit->request->output);
    char *target = system_absolute_path(edit->allocator, path);
    char *named = file ? tg_path_beside(edit->allocator, file, json_string_value(reference)) : NULL;
    bool same = named && target && (strcmp(named, target) == 0 || system_is_same_file(named, target));
    tg_free(edit->allocator, file);
    tg_free(edit->allocator, target);
    tg_free(edit->allocator, named);
    return same;
}

/* Keeps the author's spelling of a path that is right already. */
static bool set_reference(const slice_edit *edit, json_t *object, const char *key, const char *path) {
    return !path || refers_to(edit, json_object_get(object, key), path) ||
           set_member(object, key, reference_to(edit, path)) ||
           TG_FAIL(edit->error, THRONG_ERROR_UNSUPPORTED, "%s: a sheet file cannot name it, as its path is not UTF-8",
                   path);
}

/* ---- Settings ---- */

json_t *color_text(throng_color color) {
    return json_sprintf("#%02x%02x%02x", color.r, color.g, color.b);
}

static bool has_color(json_t *colors, const json_t *wanted) {
    for (void *at = json_object_iter(colors); at; at = json_object_iter_next(colors, at)) {
        if (json_equal(json_object_iter_value(at), wanted) || has_color(json_object_iter_value(at), wanted)) {
            return true;
        }
    }
    return false;
}

static bool set_usual_color(json_t *colors, const char *key, uint32_t color) {
    json_t *text = json_sprintf("#%06x", color);
    bool ok = json_object_get(colors, key) || has_color(colors, text) || json_object_set(colors, key, text) == 0;
    json_decref(text);
    return ok;
}

static bool set_marker(json_t *markers, const char *option) {
    const char *equals = strrchr(option, '=');
    throng_color color = {0};
    json_t *name = equals ? json_stringn(option, (size_t)(equals - option)) : NULL;
    bool ok =
        name && cli_read_color(equals + 1, &color) && set_member(markers, json_string_value(name), color_text(color));
    json_decref(name);
    return ok;
}

static bool set_colors(const slice_edit *edit) {
    const slice_request *request = edit->request;
    if (!request->pivot.a && !request->connect.a && !request->nine.a && !request->markers.count) {
        return true;
    }
    json_t *slice = need_member(edit->source, "slice", json_object);
    bool had_usual = !json_object_get(slice, "colors") && json_object_get(edit->source, "keys");
    json_t *colors = need_member(slice, "colors", json_object);
    bool ok = (!request->pivot.a || set_member(colors, "pivot", color_text(request->pivot))) &&
              (!request->connect.a || set_member(colors, "connect", color_text(request->connect))) &&
              (!request->nine.a || set_member(colors, "nine", color_text(request->nine)));
    for (int i = 0; ok && i < request->markers.count; i++) {
        ok = set_marker(need_member(colors, "markers", json_object), request->markers.items[i]);
    }
    return ok && (!had_usual || (set_usual_color(colors, "pivot", TG_DEFAULT_PIVOT_KEY) &&
                                 set_usual_color(colors, "connect", TG_DEFAULT_CONNECT_KEY) &&
                                 set_usual_color(colors, "nine", TG_DEFAULT_NINE_KEY)));
}

/* The "slice" is made only when it is needed, as it hides a template's. */
static bool set_setting(const slice_edit *edit, const char *key, bool given, json_t *value) {
    if (!given) {
        json_decref(value);
        return true;
    }
    return set_member(need_member(edit->source, "slice", json_object), key, value);
}

static bool set_settings(const slice_edit *edit) {
    const slice_request *request = edit->request;
    if (request->grid.width) {
        json_object_del(json_object_get(edit->source, "slice"), "min_pixels");
    }
    return (json_object_get(edit->root, "template") || need_member(edit->source, "slice", json_object)) &&
           set_setting(edit, "grid", request->grid.width,
                       json_pack("[ii]", request->grid.width, request->grid.height)) &&
           set_setting(edit, "margin", request->margin >= 0, json_pack("[ii]", request->margin, request->margin)) &&
           set_setting(edit, "spacing", request->spacing >= 0, json_pack("[ii]", request->spacing, request->spacing)) &&
           set_setting(edit, "keep_empty", request->keep_empty, json_true()) &&
           set_setting(edit, "min_pixels", request->min_pixels, json_integer(request->min_pixels)) &&
           set_colors(edit) && (!request->preset || set_member(edit->source, "pivot", json_string(request->preset)));
}

bool has_edited_sprites(const slice_edit *edit) {
    const json_t *sprites = json_object_get(edit->source, "sprites");
    for (size_t i = 0; i < json_array_size(sprites); i++) {
        const json_t *sprite = json_array_get(sprites, i);
        const char *name = json_string_value(json_object_get(sprite, "name"));
        if (json_object_size(sprite) != 3 || !name || name[strspn(name, "0123456789")]) {
            return true;
        }
    }
    return false;
}

/* Whether the file's sprites and clips are just as this command first wrote them. */
static bool is_unedited(const slice_edit *edit) {
    const json_t *sprites = json_object_get(edit->source, "sprites");
    const json_t *clips = json_object_get(edit->root, "clips");
    bool same = json_object_size(edit->root) == 3 && json_array_size(json_object_get(edit->root, "sources")) == 1;
    size_t shown = 0;
    for (size_t row = 0; same && row < json_object_size(clips); row++) {
        char name[32];
        snprintf(name, sizeof name, "row_%zu", row);
        const json_t *clip = json_object_get(clips, name);
        const json_t *frames = json_object_get(clip, "frames");
        same = json_object_size(clip) == 2 && json_integer_value(json_object_get(clip, "ms")) == ROW_HOLD_MS;
        for (size_t i = 0; same && i < json_array_size(frames); i++) {
            same = json_equal(json_array_get(frames, i), json_object_get(json_array_get(sprites, shown++), "name"));
        }
    }
    return same && shown > 0 && shown == json_array_size(sprites) && !has_edited_sprites(edit);
}

/* Someone who is still trying out cell sizes wants new rows, and no memory of the wrong sprites. */
static void restart_if_unedited(slice_edit *edit) {
    if (is_unedited(edit)) {
        json_object_del(edit->source, "sprites");
        json_object_del(edit->root, "clips");
        edit->wants_rows = true;
    }
}

static bool set_settings_or_restart(slice_edit *edit) {
    json_t *before = json_deep_copy(json_object_get(edit->source, "slice"));
    bool ok = set_settings(edit);
    json_t *after = json_deep_copy(json_object_get(edit->source, "slice"));
    json_object_del(before, "colors");
    json_object_del(after, "colors");
    if (before && after && !json_equal(before, after)) {
        restart_if_unedited(edit);
    }
    json_decref(before);
    json_decref(after);
    return ok;
}

/* ---- The source ---- */

static bool add_source(slice_edit *edit, json_t *sources) {
    edit->source_index = json_array_size(sources);
    edit->wants_rows = !json_object_get(edit->root, "template");
    return json_array_append_new(sources, json_object()) == 0 || TG_FAIL_MEMORY(edit->error);
}

static bool choose_source(slice_edit *edit, json_t *sources) {
    size_t count = json_array_size(sources);
    size_t sliced = 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *source = json_array_get(sources, i);
        if (refers_to(edit, json_object_get(source, "path"), edit->request->art)) {
            edit->source_index = i;
            return true;
        }
        if (json_is_object(json_object_get(source, "slice")) || json_object_get(source, "sprites")) {
            edit->source_index = i;
            sliced++;
        }
    }
    if (count == 0 || edit->request->add) {
        return add_source(edit, sources);
    }
    edit->repointed = true;
    return sliced == 1 ||
           TG_FAIL(edit->error, THRONG_ERROR_ARGUMENT, "%s: %s is none of its sources; give --add to add it",
                   edit->request->output, edit->request->art);
}

/* Every source numbers its sprites from 0, so a further one needs a prefix. */
static bool set_prefix(const slice_edit *edit) {
    char *stem = tg_copy_stem(edit->allocator, edit->request->art);
    bool ok = stem && set_member(edit->source, "prefix", json_sprintf("%s_", stem));
    tg_free(edit->allocator, stem);
    return ok;
}

bool point_at_art(slice_edit *edit) {
    const slice_request *request = edit->request;
    if (!set_reference(edit, edit->root, "template", request->template_path)) {
        return false;
    }
    json_t *sources = need_member(edit->root, "sources", json_array);
    size_t count = json_array_size(sources);
    if (!choose_source(edit, sources)) {
        return false;
    }
    edit->source = json_array_get(sources, edit->source_index);
    bool is_further = count > 0 && edit->source_index == count;
    return set_reference(edit, edit->source, "path", request->art) &&
           set_reference(edit, edit->source, "keys", request->keys) &&
           (((!is_further || set_prefix(edit)) && set_settings_or_restart(edit)) || TG_FAIL_MEMORY(edit->error));
}

/* ---- Sprites and rows ---- */

static bool add_to_row(slice_edit *edit, const tg_sprite_report *sprite) {
    size_t count = json_array_size(edit->rows);
    if ((count == 0 || sprite->row != edit->last_row) && json_array_append_new(edit->rows, json_array()) != 0) {
        return false;
    }
    edit->last_row = sprite->row;
    json_t *row = json_array_get(edit->rows, json_array_size(edit->rows) - 1);
    return json_array_append_new(row, json_string(sprite->image->name)) == 0;
}

bool record_sprite(void *user, const tg_sprite_report *sprite) {
    slice_edit *edit = user;
    if (sprite->source != edit->source_index) {
        return true;
    }
    json_t *item = sprite->listed ? json_copy(sprite->listed) : json_pack("{ss}", "name", sprite->name);
    if (json_array_append_new(edit->sprites, item) != 0) {
        return false;
    }
    /* One that is gone keeps its name and hash, in case it comes back, but gives up its place. */
    if (!sprite->image) {
        edit->gone += json_object_del(item, "rect") == 0;
        return true;
    }
    edit->found++;
    edit->added += !sprite->listed;
    tg_area area = sprite->image->source;
    return set_member(item, "rect", json_pack("[iiii]", area.x, area.y, area.width, area.height)) &&
           set_member(item, "hash", json_sprintf("%08x", sprite->hash)) &&
           (!edit->wants_rows || sprite->image->nine_slice || add_to_row(edit, sprite));
}

static bool add_row_clip(const slice_edit *edit, size_t row) {
    const char *prefix = json_string_value(json_object_get(edit->source, "prefix"));
    json_t *clips = need_member(edit->root, "clips", json_object);
    json_t *name = json_sprintf("%srow_%u", TG_OR(prefix, ""), (unsigned)row);
    bool ok = name && (json_object_get(clips, json_string_value(name)) ||
                       set_member(clips, json_string_value(name),
                                  json_pack("{sisO}", "ms", ROW_HOLD_MS, "frames", json_array_get(edit->rows, row))));
    json_decref(name);
    return ok;
}

bool store_sprites(slice_edit *edit) {
    bool ok = json_object_set(edit->source, "sprites", edit->sprites) == 0;
    for (size_t row = 0; ok && row < json_array_size(edit->rows); row++) {
        ok = add_row_clip(edit, row);
    }
    return ok || TG_FAIL_MEMORY(edit->error);
}

bool try_sheet_file(const tg_json *json, const tg_sprite_listener *listener, tg_error *error) {
    tg_sheet sheet;
    tg_sheet_init(&sheet, json->reader->allocator, &json->reader->limits);
    bool ok = tg_load_sheet_file(json, tg_read_sheet, listener, &sheet, error) && tg_sheet_finish(&sheet, error);
    tg_sheet_release(&sheet);
    return ok;
}
