#include "formats/catalog.h"

#include "files/path.h"
#include "formats/sequences.h"
#include "formats/text.h"
#include "formats/unsupported.h"

#include <stdlib.h>

typedef struct sheet_candidate {
    tg_catalog_entry entry;
    const char *picture; /* itself, or the first of a folder of pictures; NULL for any other file */
} sheet_candidate;

typedef struct catalog_scan {
    const tg_reader *reader;
    const char *root;
    tg_catalog *sheets;
    TG_ARRAY(sheet_candidate) candidates;
    tg_map users; /* from a path's number in the texts to the first candidate that refers to it */
    tg_error *error;
} catalog_scan;

/* NULL when out of memory, with the error set. */
static const char *keep(catalog_scan *s, const char *text) {
    uint32_t number = text ? tg_names_add(s->reader->allocator, &s->sheets->texts, text) : TG_NONE;
    if (number == TG_NONE) {
        (void)TG_FAIL_MEMORY(s->error);
        return NULL;
    }
    return s->sheets->texts.texts.items[number];
}

static bool add_path(catalog_scan *s, const char *path) {
    return TG_PUSH(s->reader->allocator, &s->sheets->paths, path) || TG_FAIL_MEMORY(s->error);
}

static bool add_candidate(catalog_scan *s, tg_catalog_entry entry, const char *picture) {
    return add_path(s, entry.path) &&
           (TG_PUSH(s->reader->allocator, &s->candidates, ((sheet_candidate){entry, picture})) ||
            TG_FAIL_MEMORY(s->error));
}

static void note_failure(catalog_scan *s, const tg_trail *trail, tg_error *failure) {
    if (trail) {
        tg_blame_obstacle(trail, failure);
    }
    if (failure->code == THRONG_ERROR_IO) {
        s->sheets->failed_read = *failure;
    }
}

static bool is_folder(catalog_scan *s, const char *path) {
    tg_trail trail = {0};
    bool found = tg_files_kind(s->reader->files, path, &trail) == THRONG_FILE_FOLDER;
    tg_error failure;
    tg_set_error(&failure, THRONG_ERROR_NOT_FOUND, "%s: it cannot be searched", path);
    note_failure(s, &trail, &failure);
    tg_trail_release(s->reader->allocator, &trail);
    return found;
}

/* Quietly, since only the sheet that is chosen should warn. */
static bool count_contents(catalog_scan *s, tg_catalog_entry *entry, tg_trail *trail, tg_error *failure) {
    tg_reader reader = *s->reader;
    reader.warn = NULL;
    reader.trail = trail;
    tg_sheet sheet;
    if (!tg_read_sheet(&reader, entry->path, &sheet, failure)) {
        note_failure(s, trail, failure);
        return false;
    }
    entry->image_count = sheet.images.count;
    entry->first_clip = s->sheets->clips.count;
    bool kept = true;
    for (uint32_t i = 0; kept && i < sheet.clips.count; i++) {
        const char *name = keep(s, sheet.clips.items[i].name);
        kept = (name && TG_PUSH(s->reader->allocator, &s->sheets->clips, name)) || TG_FAIL_MEMORY(failure);
        entry->clip_count += kept;
    }
    tg_sheet_release(&sheet);
    return kept;
}

static uint32_t user_of(const catalog_scan *s, const char *path) {
    return tg_map_get(&s->users, tg_names_find(&s->sheets->texts, path));
}

static bool note_references(catalog_scan *s, const char *user, const tg_trail *trail) {
    for (uint32_t i = 0; i < trail->footprints.count; i++) {
        const char *path = keep(s, trail->footprints.items[i].path);
        if (!path || (path != user && user_of(s, path) == TG_NONE &&
                      !tg_map_put(s->reader->allocator, &s->users, tg_names_find(&s->sheets->texts, path),
                                  s->candidates.count))) {
            return TG_FAIL_MEMORY(s->error);
        }
    }
    return true;
}

static bool survey_file(catalog_scan *s, const char *path) {
    tg_catalog_entry entry = {.path = path};
    if (tg_has_picture_extension(path)) {
        return add_candidate(s, entry, path);
    }
    tg_trail trail = {0};
    tg_error failure;
    bool read = count_contents(s, &entry, &trail, &failure);
    bool ok = read || failure.code != THRONG_ERROR_MEMORY || TG_FAIL_MEMORY(s->error);
    if (ok && (read || tg_was_meant_as_sheet(path, &failure))) {
        entry.problem = read ? NULL : keep(s, failure.message);
        ok = (read || entry.problem) && note_references(s, path, &trail) && add_candidate(s, entry, NULL);
    }
    tg_trail_release(s->reader->allocator, &trail);
    return ok;
}

static bool survey_folder(catalog_scan *s, const char *folder, uint32_t depth) {
    const throng_allocator *allocator = s->reader->allocator;
    if (depth > s->reader->limits.nesting) {
        return TG_FAIL(s->error, THRONG_ERROR_LIMIT, "%s: folders nest more than %u deep, perhaps in a circle", s->root,
                       s->reader->limits.nesting);
    }
    uint32_t first = s->candidates.count;
    tg_listing listing = {0};
    bool ok = tg_files_list(s->reader->files, folder, NULL, &listing, s->error);
    for (uint32_t i = 0; ok && i < listing.count; i++) {
        const tg_entry *each = &listing.items[i];
        if (!tg_is_clutter(each->name)) {
            char *joined = tg_path_join(allocator, folder, each->name);
            const char *path = keep(s, joined);
            tg_free(allocator, joined);
            ok = path && (each->kind == THRONG_FILE_FOLDER ? survey_folder(s, path, depth + 1) : survey_file(s, path));
        }
    }
    tg_listing_release(allocator, &listing);

    bool only_pictures = ok && s->candidates.count > first;
    for (uint32_t i = first; only_pictures && i < s->candidates.count; i++) {
        only_pictures = s->candidates.items[i].picture != NULL;
    }
    bool has_pictures = false;
    for (uint32_t i = first; ok && !has_pictures && i < s->candidates.count; i++) {
        has_pictures = s->candidates.items[i].picture != NULL;
    }
    if (only_pictures) {
        s->candidates.items[first].entry.path = folder;
        s->candidates.count = first + 1;
    }
    return ok && (!has_pictures || add_path(s, folder));
}

static bool is_part_of_another(const catalog_scan *s, uint32_t index) {
    const sheet_candidate *each = &s->candidates.items[index];
    uint32_t user = user_of(s, TG_OR(each->picture, each->entry.path));
    /* The pages of a multipack refer to each other, and the first stands for all. */
    return user != TG_NONE && !(index < user && user_of(s, s->candidates.items[user].entry.path) == index);
}

static int compare_entries(const void *a, const void *b) {
    return tg_compare_naturally(((const tg_catalog_entry *)a)->name, ((const tg_catalog_entry *)b)->name);
}

static bool gather(catalog_scan *s, const char *root, tg_catalog_effort effort) {
    size_t root_length = strcmp(root, ".") == 0 ? 0 : strlen(root);
    for (uint32_t i = 0; i < s->candidates.count; i++) {
        tg_catalog_entry entry = s->candidates.items[i].entry;
        if (is_part_of_another(s, i)) {
            continue;
        }
        entry.name = entry.path == root ? tg_path_name(root) : entry.path + root_length;
        entry.name += *entry.name == '/';
        tg_error failure;
        bool to_read = s->candidates.items[i].picture && (entry.path != root || effort == TG_CATALOG_READ_ALL);
        if (to_read && !count_contents(s, &entry, NULL, &failure)) {
            entry.problem = keep(s, failure.message);
            if (!entry.problem || failure.code == THRONG_ERROR_MEMORY) {
                return TG_FAIL_MEMORY(s->error);
            }
        }
        if (!TG_PUSH(s->reader->allocator, &s->sheets->entries, entry)) {
            return TG_FAIL_MEMORY(s->error);
        }
    }
    if (s->sheets->entries.count == 0) {
        return TG_FAIL(s->error, THRONG_ERROR_NOT_FOUND, "%s: it holds no pictures and no sheets", root);
    }
    qsort(s->sheets->entries.items, s->sheets->entries.count, sizeof(tg_catalog_entry), compare_entries);
    return true;
}

bool tg_catalog_list(const tg_reader *reader, const char *path, tg_catalog_effort effort, tg_catalog *sheets,
                     tg_error *error) {
    *sheets = (tg_catalog){0};
    catalog_scan s = {.reader = reader, .root = path, .sheets = sheets, .error = error};
    const char *root = keep(&s, path);
    bool ok = root &&
              (is_folder(&s, root) ? survey_folder(&s, root, 0)
                                   : add_candidate(&s, (tg_catalog_entry){.path = root}, NULL)) &&
              gather(&s, root, effort);
    TG_RELEASE(reader->allocator, &s.candidates);
    tg_map_release(reader->allocator, &s.users);
    return ok;
}

void tg_catalog_release(const tg_reader *reader, tg_catalog *sheets) {
    TG_RELEASE(reader->allocator, &sheets->paths);
    TG_RELEASE(reader->allocator, &sheets->clips);
    TG_RELEASE(reader->allocator, &sheets->entries);
    tg_names_release(reader->allocator, &sheets->texts);
}
