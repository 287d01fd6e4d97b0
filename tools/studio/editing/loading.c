#include "loading.h"

#include "common/json_layout.h"
#include "files/path.h"
#include "formats/sheetfile/sheet_file.h"

#include <stdlib.h>

typedef struct load {
    const throng_allocator *allocator;
    loaded_sheet *loaded;
} load;

bool is_still_picture(const char *path) {
    return !tg_path_ends_with(path, ".9.png") &&
           (tg_path_ends_with(path, ".png") || tg_path_ends_with(path, ".jpg") || tg_path_ends_with(path, ".jpeg"));
}

static void keep_warning(void *user, tg_severity severity, const char *message) {
    (void)severity;
    load *state = user;
    (void)tg_names_add(state->allocator, &state->loaded->warnings, message);
}

static bool on_sprite(void *user, const tg_sprite_report *sprite) {
    load *state = user;
    if (sprite->source > 0 || !sprite->image) {
        return true;
    }
    sliced_sprite found = {tg_sheet_text(&state->loaded->sheet, sprite->name), sprite->row, 0};
    return found.name && TG_PUSH(state->allocator, &state->loaded->sprites, found);
}

typedef struct sprite_place {
    uint32_t row, image;
    int32_t x;
} sprite_place;

static int compare_places(const void *a, const void *b) {
    const sprite_place *p = a, *q = b;
    return TG_OR(TG_COMPARE(p->row, q->row), TG_OR(TG_COMPARE(p->x, q->x), TG_COMPARE(p->image, q->image)));
}

/* The sheet has them in the order of the file's list, which need not be the picture's. */
static bool number_sprites(const load *state, tg_error *error) {
    sliced_sprite *sprites = state->loaded->sprites.items;
    uint32_t count = state->loaded->sprites.count;
    sprite_place *places = tg_alloc(state->allocator, count + 1, sizeof *places);
    if (!places) {
        return TG_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        places[i] = (sprite_place){sprites[i].row, i, state->loaded->sheet.images.items[i].source.x};
    }
    qsort(places, count, sizeof *places, compare_places);
    for (uint32_t i = 0, row = 0, column = 0; i < count; i++, column++) {
        if (i > 0 && places[i].row != places[i - 1].row) {
            row++;
            column = 0;
        }
        sprites[places[i].image].row = row;
        sprites[places[i].image].column = column;
    }
    tg_free(state->allocator, places);
    return true;
}

static bool on_slicing(void *user, size_t source, const char *art, const char *keys, const json_t *slice) {
    load *state = user;
    loaded_sheet *loaded = state->loaded;
    return source > 0 || ((loaded->art = tg_copy_text(state->allocator, art)) &&
                          (!keys || (loaded->keys = tg_copy_text(state->allocator, keys))) &&
                          (loaded->slice = json_deep_copy(slice)));
}

static bool on_missing_frame(void *user, const char *clip, uint32_t frame, const char *image) {
    load *state = user;
    return TG_PUSH(state->allocator, &state->loaded->gaps, ((frame_gap){clip, image, frame}));
}

static bool note_whole_picture(const load *state, const char *file, const char *reference, tg_error *error) {
    if (state->loaded->art || !reference || !is_still_picture(reference)) {
        return true;
    }
    state->loaded->art = tg_path_beside(state->allocator, file, reference);
    return state->loaded->art || TG_FAIL_MEMORY(error);
}

static bool load_sheet_file(load *state, const tg_reader *reader, const char *path, const char *text, tg_error *error) {
    tg_sheet *sheet = &state->loaded->sheet;
    tg_sprite_listener listener = {on_sprite, state, on_slicing, on_missing_frame};
    tg_json json;
    bool ok = tg_json_decode(reader, path, (const uint8_t *)text, strlen(text), &json, error) &&
              tg_load_sheet_file(&json, tg_read_sheet, &listener, sheet, error) && tg_sheet_finish(sheet, error);
    const json_t *first = first_source(json.root);
    ok = ok && note_whole_picture(state, path, json_string_value(json_object_get(first, "path")), error) &&
         number_sprites(state, error);
    state->loaded->tree = json_incref(json.root);
    tg_json_release(&json);
    if (!ok) {
        tg_name_file(error, path);
    }
    return ok;
}

bool load_text(document *doc, const char *text, tg_dep_list *deps, loaded_sheet *loaded, tg_error *error) {
    tg_reader reader = *doc->reader;
    load state = {reader.allocator, loaded};
    reader.deps = deps;
    reader.warn = keep_warning;
    reader.user = &state;
    reader.companions = doc->reads_companions ? TG_ALL_COMPANIONS : 0;
    if (!doc->reads_companions) {
        use_picture_cache(&doc->pictures, &reader);
    }
    *loaded = (loaded_sheet){0};
    tg_sheet_init(&loaded->sheet, reader.allocator, &reader.limits);
    (void)tg_files_kind(reader.files, doc->path, deps);
    bool ok = false;
    if (text) {
        ok = load_sheet_file(&state, &reader, doc->path, text, error);
    } else if (tg_read_sheet(&reader, doc->asset, &loaded->sheet, error)) {
        ok = note_whole_picture(&state, doc->asset, tg_path_name(doc->asset), error);
    } else {
        tg_sheet_init(&loaded->sheet, reader.allocator, &reader.limits);
    }
    if (!ok) {
        release_loaded(reader.allocator, loaded);
    }
    return ok;
}

bool load_tree(document *doc, json_t *root, loaded_sheet *loaded) {
    char *text = root ? json_format(doc->reader->allocator, root, "\n") : NULL;
    bool ok = text && load_text(doc, text, NULL, loaded, &doc->failure);
    tg_free(doc->reader->allocator, text);
    return ok;
}

void release_loaded(const throng_allocator *allocator, loaded_sheet *loaded) {
    if (loaded->sheet.allocator) {
        tg_sheet_release(&loaded->sheet);
    }
    tg_names_release(allocator, &loaded->warnings);
    TG_RELEASE(allocator, &loaded->gaps);
    tg_free(allocator, loaded->art);
    tg_free(allocator, loaded->keys);
    TG_RELEASE(allocator, &loaded->sprites);
    json_decref(loaded->slice);
    json_decref(loaded->tree);
    *loaded = (loaded_sheet){0};
}
