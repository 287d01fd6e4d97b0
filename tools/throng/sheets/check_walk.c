/* Works out which of the files under a path are sheets of their own, and which are parts of others or not art at all.
 * Documents go first, then folders of pictures, and last the pictures that nothing has used. */
#include "check.h"

#include "common/system.h"
#include "files/path.h"
#include "formats/picture.h"
#include "formats/unsupported.h"

#include <stdio.h>

typedef struct walk {
    checker *check;
    source from;
    TG_ARRAY(candidate) items; /* a folder comes before what it holds */
    tg_names used;
    tg_map folders_seen;
} walk;

/* Other programs use these too, so one that is in no known format is not a fault. */
static const char *const shared_endings[] = {".json", ".xml", ".txt", NULL};

static const char *const document_endings[] = {".ase", ".aseprite", ".atlas", NULL};

static bool has_ending(const candidate *item, const char *const *endings) {
    while (*endings && !tg_path_ends_with(item->path, *endings)) {
        endings++;
    }
    return *endings && !item->is_folder;
}

static bool is_pack(const walk *state, const candidate *item) {
    return !state->from.archive && tg_path_ends_with(item->path, ".throng") && source_is_pack(item->path);
}

static bool is_used(const walk *state, const candidate *item) {
    return tg_names_find(&state->used, item->path) != TG_NONE;
}

/* Links can lead round in circles. */
static bool is_new_folder(walk *state, const char *path) {
    system_identity identity;
    if (state->from.archive || !system_identify(path, &identity)) {
        return true;
    }
    uint64_t key = tg_hash(&identity, sizeof identity, 0);
    bool is_new = tg_map_get(&state->folders_seen, key) == TG_NONE;
    need(tg_map_put(&state->check->allocator, &state->folders_seen, key, 0));
    return is_new;
}

static void hear_warning(void *check, tg_severity severity, const char *message) {
    (void)severity;
    report_warning(check, message);
}

/* Takes `path` over. */
static void gather(walk *state, char *path, bool is_folder, uint32_t depth) {
    const throng_allocator *allocator = &state->check->allocator;
    uint32_t index = state->items.count;
    need(path && TG_PUSH(allocator, &state->items, ((candidate){.path = path, .is_folder = is_folder})));
    tg_reader reader = state->from.reader;
    reader.warn = hear_warning;
    reader.user = state->check;
    tg_listing listing = {0};
    tg_error error;
    if (depth > state->from.reader.limits.nesting) {
        tg_set_error(&error, THRONG_ERROR_LIMIT, "%s: folders are more than %u deep", path, depth - 1);
        report_error(state->check, error.message);
    } else if (is_folder && is_new_folder(state, path) && !tg_list_all(&reader, path, NULL, &listing, &error)) {
        report_error(state->check, error.message);
    }
    for (uint32_t i = 0; i < listing.count; i++) {
        const tg_entry *entry = &listing.items[i];
        if (!tg_is_clutter(entry->name)) {
            gather(state, tg_path_join(allocator, path, entry->name), entry->kind == THRONG_FILE_FOLDER, depth + 1);
        }
    }
    tg_listing_release(state->from.reader.allocator, &listing);
    state->items.items[index].end = state->items.count;
}

/* How much of a picture's name comes before its frame number. */
static size_t stem_length(const char *name) {
    size_t length = (size_t)(tg_path_extension(name) - name);
    while (length > 0 && strchr("0123456789 _-.()", name[length - 1])) {
        length--;
    }
    return length;
}

/* Whether a folder holds the frames of one clip and nothing deeper. */
static bool is_one_clip(const walk *state, const candidate *folder) {
    const char *first = NULL;
    for (const candidate *item = folder + 1; item < state->items.items + folder->end; item++) {
        if (item->is_folder) {
            return false;
        }
        const char *name = tg_path_name(item->path);
        if (has_ending(item, tg_picture_extensions)) {
            first = TG_OR(first, name);
            if (stem_length(name) != stem_length(first) || strncmp(name, first, stem_length(name)) != 0) {
                return false;
            }
        }
    }
    return true;
}

/* Whether a folder is one sheet of loose pictures, as opposed to a collection of sheets. */
static bool is_picture_sheet(const walk *state, const candidate *folder) {
    bool any = false;
    for (const candidate *item = folder + 1; item < state->items.items + folder->end; item++) {
        if (item->result == SOUND || item->result == FAULTY || is_used(state, item) ||
            (item->is_folder && !is_one_clip(state, item))) {
            return false;
        }
        any = any || has_ending(item, tg_picture_extensions);
    }
    return any;
}

/* A folder of pictures passes over one whose start is damaged. */
static bool starts_as_picture(const walk *state, const candidate *item) {
    tg_bytes file = {0};
    tg_error ignored;
    bool sound = tg_files_read(state->from.reader.files, item->path, NULL, &file, &ignored) &&
                 tg_picture_kind_of(file.data, file.size) != TG_PICTURE_NONE;
    tg_free(state->from.reader.allocator, file.data);
    return sound;
}

static void examine_contents(walk *state) {
    candidate *end = state->items.items + state->items.count;
    for (candidate *item = state->items.items; item < end; item++) {
        if (has_ending(item, document_endings) || has_ending(item, shared_endings) ||
            (!item->is_folder && is_named_as_model(item->path) && !is_pack(state, item))) {
            examine(state->check, &state->from, item, &state->used);
        }
    }
    for (candidate *item = state->items.items; item < end; item++) {
        if (item->is_folder && is_picture_sheet(state, item)) {
            examine(state->check, &state->from, item, &state->used);
        }
    }
    for (candidate *item = state->items.items; item < end; item++) {
        if (has_ending(item, tg_picture_extensions) && !(is_used(state, item) && starts_as_picture(state, item))) {
            examine(state->check, &state->from, item, &state->used);
        }
    }
}

static uint64_t district_of(const char *path) {
    const char *end = path + strlen(path);
    for (int slashes = 0; end > path && slashes < 2;) {
        slashes += *--end == '/';
    }
    return tg_hash(path, (size_t)(end - path), 0);
}

static void enlist(checker *check, candidate *item, bool named) {
    if (!item->cast.clips.count || tg_names_find(&check->paths, item->path) != TG_NONE) {
        return;
    }
    uint32_t number = tg_names_add(&check->allocator, &check->paths, item->path);
    need(number != TG_NONE);
    item->cast.district = district_of(item->path);
    item->cast.named = named;
    item->cast.path = check->paths.texts.items[number];
    need(TG_PUSH(&check->allocator, &check->characters, item->cast));
    item->cast = (character){0};
}

static bool has_faulty_picture(const walk *state, const candidate *folder) {
    for (const candidate *item = folder + 1; item < state->items.items + folder->end; item++) {
        if (item->fault && has_ending(item, tg_picture_extensions)) {
            return true;
        }
    }
    return false;
}

/* What was only come across in a folder need not be meant for Throng. */
static bool is_passed_over(const walk *state, const candidate *item) {
    if (item->result == SOUND) {
        return false;
    }
    if (item->is_folder) {
        /* Its pictures have been read one by one instead. */
        return item != state->items.items || item->result != FAULTY || has_faulty_picture(state, item);
    }
    if (item == state->items.items) {
        return false;
    }
    /* A text file that starts with a bracket, or is empty, is not a damaged atlas. */
    bool is_prose = tg_path_ends_with(item->path, ".txt") && !tg_path_ends_with(item->path, ".atlas.txt");
    return item->result == UNREAD || is_prose || (item->result == FOREIGN && has_ending(item, shared_endings));
}

/* Returns whether it counts as checked. */
static bool conclude(walk *state, candidate *item) {
    bool is_bad_picture = item->fault && has_ending(item, tg_picture_extensions);
    if (is_passed_over(state, item) || (is_used(state, item) && !is_bad_picture)) {
        return item->result == SOUND;
    }
    if (item->fault) {
        report_error(state->check, item->fault);
    }
    for (uint32_t i = 0; i < item->doubts.texts.count; i++) {
        report_warning(state->check, item->doubts.texts.items[i]);
    }
    enlist(state->check, item, item == state->items.items);
    return true;
}

static void release_walk(walk *state) {
    const throng_allocator *allocator = &state->check->allocator;
    for (uint32_t i = 0; i < state->items.count; i++) {
        candidate *item = &state->items.items[i];
        tg_free(allocator, item->path);
        tg_free(allocator, item->fault);
        tg_names_release(allocator, &item->doubts);
        TG_RELEASE(allocator, &item->cast.clips);
        TG_RELEASE(allocator, &item->cast.waived);
    }
    TG_RELEASE(allocator, &state->items);
    tg_names_release(allocator, &state->used);
    tg_map_release(allocator, &state->folders_seen);
    source_close(&state->from);
}

void check_path(checker *check, const char *path) {
    walk state = {.check = check};
    tg_error error;
    if (!source_open(&state.from, path, &error)) {
        report_error(check, error.message);
        return;
    }
    check_blocks(check, &state.from);
    uint32_t before = check->checked + check->errors;
    bool is_folder = tg_files_kind(state.from.reader.files, state.from.path, NULL) == THRONG_FILE_FOLDER;
    gather(&state, tg_copy_text(&check->allocator, state.from.path), is_folder, 0);
    if (is_folder) {
        examine_contents(&state);
    } else {
        examine(check, &state.from, state.items.items, &state.used);
    }
    for (uint32_t i = 0; i < state.items.count; i++) {
        candidate *item = &state.items.items[i];
        check->checked += conclude(&state, item);
        if (i > 0 && !state.from.archive && !item->is_folder &&
            (tg_path_ends_with(item->path, ".zip") || is_pack(&state, item))) {
            check_path(check, item->path);
        }
    }
    if (is_folder && check->checked + check->errors == before) {
        tg_set_error(&error, THRONG_ERROR_FORMAT, "%s: it holds nothing that Throng reads", path);
        report_error(check, error.message);
    }
    release_walk(&state);
}
