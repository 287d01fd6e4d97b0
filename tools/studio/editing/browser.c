#include "browser.h"

#include "files/path.h"
#include "formats/sequences.h"
#include "formats/text.h"
#include "formats/unsupported.h"
#include "loading.h"
#include "model_bake.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct walk {
    const source *folder;
    asset_list *list;
} walk;

static bool add(const walk *w, const char *path, asset_kind kind, const char *problem) {
    const throng_allocator *allocator = &w->folder->allocator;
    tg_names *paths = &w->list->paths;
    uint32_t number = tg_names_add(allocator, paths, path);
    if (number == TG_NONE) {
        return TG_FAIL_MEMORY(&w->list->problem);
    }
    path = paths->texts.items[number];
    const char *name = tg_path_within(w->folder->path, path);
    asset_entry entry = {path, name && strcmp(name, ".") != 0 ? name : tg_path_name(path), problem, kind};
    return TG_PUSH(allocator, &w->list->entries, entry) || TG_FAIL_MEMORY(&w->list->problem);
}

/* Adds the models under a folder, or with `pictures` its own pictures. */
static bool add_files(const walk *w, const char *folder, bool pictures, uint32_t depth) {
    const tg_reader *reader = &w->folder->reader;
    tg_listing listing = {0};
    bool ok = tg_files_list(reader->files, folder, pictures ? NULL : &w->list->trail, &listing, &w->list->problem);
    for (uint32_t i = 0; ok && i < listing.count; i++) {
        const tg_entry *each = &listing.items[i];
        char *path = tg_is_clutter(each->name) ? NULL : tg_path_join(reader->allocator, folder, each->name);
        if (path && each->kind == THRONG_FILE_FOLDER) {
            ok = depth >= reader->limits.nesting || add_files(w, path, pictures, depth + 1);
        } else if (path && pictures) {
            ok = !tg_has_picture_extension(path) || add(w, path, ASSET_SHEET, NULL);
        } else if (path && is_model_file(reader, path)) {
            ok = add(w, path, ASSET_MODEL, NULL);
        }
        tg_free(reader->allocator, path);
    }
    tg_listing_release(reader->allocator, &listing);
    return ok;
}

static int compare_assets(const void *a, const void *b) {
    return tg_compare_naturally(((const asset_entry *)a)->path, ((const asset_entry *)b)->path);
}

/* A broken sheet may only be half written, so it is read once more, to leave a trail to what would mend it. */
static const char *follow_problem(const walk *w, const tg_catalog_entry *entry) {
    tg_reader reader = w->folder->reader;
    reader.trail = &w->list->trail;
    tg_sheet sheet;
    tg_error ignored;
    if (!entry->problem || !tg_read_sheet(&reader, entry->path, &sheet, &ignored)) {
        return entry->problem;
    }
    tg_sheet_release(&sheet);
    return NULL;
}

static void add_sheets(const walk *w) {
    const tg_reader *reader = &w->folder->reader;
    tg_catalog *sheets = &w->list->sheets;
    tg_error error;
    if (!tg_catalog_list(reader, w->folder->path, TG_CATALOG_READ_PARTS, sheets, &error) &&
        error.code != THRONG_ERROR_NOT_FOUND) { /* it may hold models alone */
        w->list->problem = error;
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < sheets->entries.count; i++) {
        const tg_catalog_entry *sheet = &sheets->entries.items[i];
        bool is_folder = tg_files_kind(reader->files, sheet->path, NULL) == THRONG_FILE_FOLDER;
        ok = is_model_file(reader, sheet->path) ||
             (add(w, sheet->path, is_folder ? ASSET_PICTURES : ASSET_SHEET, follow_problem(w, sheet)) &&
              (!is_folder || add_files(w, sheet->path, true, 0)));
    }
}

void list_assets(const source *folder, asset_list *list) {
    *list = (asset_list){0};
    walk w = {folder, list};
    /* The walk that leaves the trail comes first, so that a file which arrives during the rest counts as a change. */
    (void)add_files(&w, folder->path, false, 0);
    add_sheets(&w);
    if (list->entries.count) {
        qsort(list->entries.items, list->entries.count, sizeof(asset_entry), compare_assets);
    }
}

void release_assets(const source *folder, asset_list *list) {
    TG_RELEASE(&folder->allocator, &list->entries);
    tg_names_release(&folder->allocator, &list->paths);
    tg_catalog_release(&folder->reader, &list->sheets);
    tg_trail_release(&folder->allocator, &list->trail);
}

static bool holds_word(const char *name, const char *word, size_t length) {
    for (; *name; name++) {
        size_t same = 0;
        while (same < length && tolower((unsigned char)name[same]) == tolower((unsigned char)word[same])) {
            same++;
        }
        if (same == length) {
            return true;
        }
    }
    return false;
}

bool matches_search(const char *name, const char *search) {
    while (*(search = tg_skip_space(search))) {
        size_t length = strcspn(search, " ");
        if (!holds_word(name, search, length)) {
            return false;
        }
        search += length;
    }
    return true;
}
