#include "common/catalog.h"

#include "common/name_list.h"
#include "files/path.h"
#include "formats/text.h"

#include <stdlib.h>

typedef struct candidate {
    catalog_entry entry;
    const char *picture; /* itself, or the first of a folder of pictures; NULL for any other file */
} candidate;

typedef struct survey {
    const source *from;
    catalog *sheets;
    TG_ARRAY(candidate) candidates;
    tg_map users; /* from a path's number in the texts to the first candidate that refers to it */
    tg_error *error;
} survey;

static bool ends_with_any(const char *path, const char *const *endings) {
    while (*endings && !tg_path_ends_with(path, *endings)) {
        endings++;
    }
    return *endings != NULL;
}

/* Formats are told by content, but only the name tells a damaged sheet from a game's other files. */
static bool was_meant_as_sheet(const char *path, const tg_error *failure) {
    return ends_with_any(path, (const char *const[]){".ase", ".aseprite", ".atlas", ".sheet.json", NULL}) ||
           (ends_with_any(path, (const char *const[]){".json", ".xml", NULL}) &&
            !strstr(failure->message, "that Throng knows"));
}

/* NULL when out of memory, with the error set. */
static const char *keep(survey *s, const char *text) {
    uint32_t number = text ? tg_names_add(&s->from->allocator, &s->sheets->texts, text) : TG_NONE;
    if (number == TG_NONE) {
        (void)TG_FAIL_MEMORY(s->error);
        return NULL;
    }
    return s->sheets->texts.texts.items[number];
}

static bool add_candidate(survey *s, catalog_entry entry, const char *picture) {
    return TG_PUSH(&s->from->allocator, &s->candidates, ((candidate){entry, picture})) || TG_FAIL_MEMORY(s->error);
}

/* Quietly, since only the sheet that is chosen should warn. */
static bool count_contents(const survey *s, catalog_entry *entry, tg_trail *trail, tg_error *failure) {
    tg_reader reader = s->from->reader;
    reader.warn = NULL;
    reader.trail = trail;
    tg_sheet sheet;
    if (!tg_read_sheet(&reader, entry->path, &sheet, failure)) {
        return false;
    }
    entry->image_count = sheet.images.count;
    entry->clip_count = sheet.clips.count;
    tg_sheet_release(&sheet);
    return true;
}

static uint32_t user_of(const survey *s, const char *path) {
    return tg_map_get(&s->users, tg_names_find(&s->sheets->texts, path));
}

static bool note_references(survey *s, const char *user, const tg_trail *trail) {
    for (uint32_t i = 0; i < trail->footprints.count; i++) {
        const char *path = keep(s, trail->footprints.items[i].path);
        if (!path || (path != user && user_of(s, path) == TG_NONE &&
                      !tg_map_put(&s->from->allocator, &s->users, tg_names_find(&s->sheets->texts, path),
                                  s->candidates.count))) {
            return TG_FAIL_MEMORY(s->error);
        }
    }
    return true;
}

static bool survey_file(survey *s, const char *path) {
    catalog_entry entry = {.path = path};
    if (ends_with_any(path, (const char *const[]){".png", ".jpg", ".jpeg", ".gif", NULL})) {
        return add_candidate(s, entry, path);
    }
    tg_trail trail = {0};
    tg_error failure;
    bool read = count_contents(s, &entry, &trail, &failure);
    bool ok = true;
    if (read || was_meant_as_sheet(path, &failure)) {
        entry.problem = read ? NULL : keep(s, failure.message);
        ok = (read || entry.problem) && note_references(s, path, &trail) && add_candidate(s, entry, NULL);
    }
    tg_trail_release(&s->from->allocator, &trail);
    return ok;
}

static bool survey_folder(survey *s, const char *folder, uint32_t depth) {
    const throng_allocator *allocator = &s->from->allocator;
    if (depth > s->from->reader.limits.nesting) {
        return TG_FAIL(s->error, THRONG_ERROR_LIMIT, "%s: folders nest more than %u deep, perhaps in a circle",
                       s->from->path, s->from->reader.limits.nesting);
    }
    uint32_t first = s->candidates.count;
    tg_listing listing = {0};
    bool ok = tg_files_list(s->from->reader.files, folder, NULL, &listing, s->error);
    for (uint32_t i = 0; ok && i < listing.count; i++) {
        const tg_entry *each = &listing.items[i];
        if (each->name[0] != '.' && strcmp(each->name, "__MACOSX") != 0) {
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
    if (only_pictures) {
        s->candidates.items[first].entry.path = folder;
        s->candidates.count = first + 1;
    }
    return ok;
}

static bool is_part_of_another(const survey *s, uint32_t index) {
    const candidate *each = &s->candidates.items[index];
    uint32_t user = user_of(s, TG_OR(each->picture, each->entry.path));
    /* The pages of a multipack refer to each other, and the first stands for all. */
    return user != TG_NONE && !(index < user && user_of(s, s->candidates.items[user].entry.path) == index);
}

static int compare_entries(const void *a, const void *b) {
    return tg_compare_naturally(((const catalog_entry *)a)->name, ((const catalog_entry *)b)->name);
}

static bool gather(survey *s, const char *root) {
    size_t root_length = strcmp(root, ".") == 0 ? 0 : strlen(root);
    for (uint32_t i = 0; i < s->candidates.count; i++) {
        catalog_entry entry = s->candidates.items[i].entry;
        if (is_part_of_another(s, i)) {
            continue;
        }
        entry.name = entry.path == root ? tg_path_name(root) : entry.path + root_length;
        entry.name += *entry.name == '/';
        tg_error failure;
        if (s->candidates.items[i].picture && entry.path != root && !count_contents(s, &entry, NULL, &failure)) {
            entry.problem = keep(s, failure.message);
        }
        if (!TG_PUSH(&s->from->allocator, &s->sheets->entries, entry)) {
            return TG_FAIL_MEMORY(s->error);
        }
    }
    if (s->sheets->entries.count == 0) {
        return TG_FAIL(s->error, THRONG_ERROR_NOT_FOUND, "%s: it holds no pictures and no sheets", root);
    }
    qsort(s->sheets->entries.items, s->sheets->entries.count, sizeof(catalog_entry), compare_entries);
    return true;
}

bool catalog_list(const source *from, catalog *sheets, tg_error *error) {
    *sheets = (catalog){0};
    survey s = {.from = from, .sheets = sheets, .error = error};
    const char *root = keep(&s, from->path);
    bool ok = root &&
              (tg_files_kind(from->reader.files, root, NULL) == THRONG_FILE_FOLDER
                   ? survey_folder(&s, root, 0)
                   : add_candidate(&s, (catalog_entry){.path = root}, NULL)) &&
              gather(&s, root);
    TG_RELEASE(&from->allocator, &s.candidates);
    tg_map_release(&from->allocator, &s.users);
    return ok;
}

void catalog_release(const source *from, catalog *sheets) {
    TG_RELEASE(&from->allocator, &sheets->entries);
    tg_names_release(&from->allocator, &sheets->texts);
}

/* "hero", "hero.ase" and "people/hero" all answer to "people/hero.ase". */
static bool answers_to(const char *full, const char *name) {
    size_t length = strlen(name);
    for (const char *part = full; part; part = strchr(part, '/') ? strchr(part, '/') + 1 : NULL) {
        if (strncmp(part, name, length) == 0 &&
            (!part[length] || (part[length] == '.' && !strchr(part + length, '/')))) {
            return true;
        }
    }
    return false;
}

static bool narrow(source *from, char *path, tg_error *error) {
    if (!path) {
        return TG_FAIL_MEMORY(error);
    }
    tg_free(&from->allocator, from->path);
    from->path = path;
    return true;
}

bool catalog_choose_among(source *from, const catalog *sheets, const char *name, tg_error *error) {
    name_list all = {0};
    name_list matches = {0};
    const char *path = NULL;
    tg_suggestion suggestion = {.wanted = TG_OR(name, "")};
    for (const catalog_entry *each = sheets->entries.items; all.count < sheets->entries.count; each++) {
        name_list_add(&all, each->name);
        tg_suggest(&suggestion, each->name);
        if (!name || answers_to(each->name, name)) {
            name_list_add(&matches, each->name);
            path = each->path;
        }
    }
    if (!path) {
        return fail_no_such(from->path, "sheet", &suggestion, &all, error);
    }
    if (matches.count > 1) {
        return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s: it holds %u %ssheets, so pick one with --sheet: %s",
                       from->path, matches.count, name ? "such " : "", matches.text);
    }
    return narrow(from, tg_copy_text(&from->allocator, path), error);
}

bool catalog_choose(source *from, const char *name, tg_error *error) {
    /* A full name spares reading everything else. */
    char *path = name ? tg_path_join(&from->allocator, from->path, name) : NULL;
    if (path && tg_files_kind(from->reader.files, path, NULL) != THRONG_FILE_MISSING) {
        bool is_file = tg_files_kind(from->reader.files, path, NULL) == THRONG_FILE_REGULAR;
        return narrow(from, path, error) && (is_file || strcmp(name, ".") == 0 || catalog_choose(from, NULL, error));
    }
    tg_free(&from->allocator, path);
    if (tg_files_kind(from->reader.files, from->path, NULL) == THRONG_FILE_MISSING) {
        return true; /* reading it gives the better message */
    }
    catalog sheets;
    bool chosen = catalog_list(from, &sheets, error) && catalog_choose_among(from, &sheets, name, error);
    catalog_release(from, &sheets);
    return chosen;
}
