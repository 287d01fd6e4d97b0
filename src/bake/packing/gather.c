/* Finding the files and folders to pack, and how they stand to each other. */
#include "bake/packing/packing.h"

#include "files/path.h"
#include "formats/sequences.h"
#include "formats/unsupported.h"

#include <stdlib.h>

enum { MOST_FOLDERS = 1 << 18 };

const char *tg_name_in_pack(const tg_packing *packing, const char *path) {
    const char *name = tg_path_within(packing->job->root, path);
    return name && !tg_path_escapes(name) ? name : NULL;
}

tg_treatment tg_treatment_of(const tg_packing *packing, const char *path) {
    const char *name = tg_name_in_pack(packing, path);
    const tg_pack_job *job = packing->job;
    return name && job->treat && strcmp(name, ".") != 0 ? job->treat(job->user, path, name) : TG_CONVERT;
}

tg_unit *tg_unit_named(const tg_packing *packing, const char *name) {
    uint32_t number = name ? tg_names_find(&packing->names, name) : TG_NONE;
    return number == TG_NONE ? NULL : &packing->units.items[number];
}

void tg_unit_empty(const tg_packing *packing, tg_unit *unit) {
    const throng_allocator *allocator = packing->allocator;
    for (uint32_t i = 0; i < unit->blocks.count; i++) {
        tg_free(allocator, unit->blocks.items[i].stored.data);
    }
    for (uint32_t i = 0; i < unit->pixels.count; i++) {
        tg_free(allocator, unit->pixels.items[i].block.stored.data);
    }
    for (uint32_t i = 0; i < unit->ingredients.count; i++) {
        tg_free(allocator, unit->ingredients.items[i].name);
    }
    TG_RELEASE(allocator, &unit->blocks);
    TG_RELEASE(allocator, &unit->pixels);
    TG_RELEASE(allocator, &unit->ingredients);
    tg_flat_sheet_release(&unit->flat);
    unit->kind = 0;
}

static bool gather(tg_packing *packing, const char *path, bool is_folder, uint32_t depth, uint32_t *folders);

static bool gather_contents(tg_packing *packing, const char *folder, uint32_t depth, uint32_t *folders) {
    const tg_reader *reader = packing->job->reader;
    if (depth > reader->limits.nesting || ++*folders > MOST_FOLDERS) {
        return TG_FAIL(packing->error, THRONG_ERROR_LIMIT,
                       "%s: folders nest more than %u deep or number more than %d, perhaps through a circle of links",
                       packing->job->root, reader->limits.nesting, MOST_FOLDERS);
    }
    tg_listing listing;
    bool ok = tg_list_all(reader, folder, NULL, &listing, packing->error);
    for (uint32_t i = 0; ok && i < listing.count; i++) {
        const tg_entry *entry = &listing.items[i];
        if (!tg_is_clutter(entry->name)) {
            char *path = tg_path_join(packing->allocator, folder, entry->name);
            ok = path ? gather(packing, path, entry->kind == THRONG_FILE_FOLDER, depth + 1, folders)
                      : TG_FAIL_MEMORY(packing->error);
            tg_free(packing->allocator, path);
        }
    }
    tg_listing_release(reader->allocator, &listing);
    return ok;
}

static bool gather(tg_packing *packing, const char *path, bool is_folder, uint32_t depth, uint32_t *folders) {
    if (!tg_name_in_pack(packing, path)) {
        return TG_FAIL(packing->error, THRONG_ERROR_ARGUMENT, "%s: it lies outside the pack's root, %s", path,
                       packing->job->root);
    }
    if (packing->job->met) {
        packing->job->met(packing->job->user, tg_name_in_pack(packing, path));
    }
    tg_unit unit = {.is_folder = is_folder, .treatment = tg_treatment_of(packing, path)};
    if (unit.treatment == TG_EXCLUDE || tg_names_find(&packing->names, tg_name_in_pack(packing, path)) != TG_NONE) {
        return true;
    }
    uint32_t index = packing->units.count;
    unit.path = tg_copy_text(packing->allocator, path);
    if (!unit.path || !TG_PUSH(packing->allocator, &packing->units, unit)) {
        tg_free(packing->allocator, unit.path);
        return TG_FAIL_MEMORY(packing->error);
    }
    const char *name = packing->units.items[index].name = tg_name_in_pack(packing, unit.path);
    bool ok = (tg_names_add(packing->allocator, &packing->names, name) != TG_NONE || TG_FAIL_MEMORY(packing->error)) &&
              (!is_folder || gather_contents(packing, path, depth, folders));
    packing->units.items[index].end = packing->units.count;
    return ok;
}

/* So that the order of the arguments does not matter, and a folder comes before what it holds. */
static int by_path(const void *left, const void *right) {
    const char *a = *(const char *const *)left;
    const char *b = *(const char *const *)right;
    return strcmp(strcmp(a, ".") == 0 ? "" : a, strcmp(b, ".") == 0 ? "" : b);
}

bool tg_gather_units(tg_packing *packing) {
    const tg_pack_job *job = packing->job;
    const char **paths = (const char **)tg_alloc(packing->allocator, job->path_count, sizeof *paths);
    if (!paths) {
        return TG_FAIL_MEMORY(packing->error);
    }
    memcpy((void *)paths, (const void *)job->paths, job->path_count * sizeof *paths);
    qsort((void *)paths, job->path_count, sizeof *paths, by_path);
    uint32_t folders = 0;
    bool ok = true;
    for (uint32_t i = 0; ok && i < job->path_count; i++) {
        tg_trail trail = {0};
        throng_file_kind kind = tg_files_kind(job->reader->files, paths[i], &trail);
        if (kind == THRONG_FILE_MISSING) {
            tg_files_explain_missing(job->reader->files, paths[i], packing->error);
            tg_blame_obstacle(&trail, packing->error);
        }
        tg_trail_release(job->reader->allocator, &trail);
        ok = kind != THRONG_FILE_MISSING && gather(packing, paths[i], kind == THRONG_FILE_FOLDER, 0, &folders);
    }
    tg_free(packing->allocator, (void *)paths);
    return ok;
}

static bool refers_to(const tg_unit *user, const tg_unit *used) {
    for (uint32_t i = 0; i < user->ingredients.count; i++) {
        if (strcmp(user->ingredients.items[i].name, used->name) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_only_pictures(const tg_packing *packing, const tg_unit *folder) {
    for (const tg_unit *unit = folder + 1; unit < packing->units.items + folder->end; unit++) {
        if (!unit->is_folder && unit->kind == TG_PACK_SHEET &&
            (unit->is_part || !tg_has_picture_extension(unit->name))) {
            return false;
        }
    }
    return true;
}

void tg_relate_units(tg_packing *packing) {
    tg_unit *units = packing->units.items;
    for (uint32_t i = 0; i < packing->units.count; i++) {
        for (uint32_t j = 0; !units[i].is_folder && j < units[i].ingredients.count; j++) {
            tg_unit *used = tg_unit_named(packing, units[i].ingredients.items[j].name);
            /* The pages of a multipack refer to each other, and the first stands for all. */
            if (used && used != &units[i] && !used->is_folder && !(used < &units[i] && refers_to(used, &units[i]))) {
                used->is_part = true;
            }
        }
    }
    for (uint32_t i = 0; i < packing->units.count;) {
        tg_unit *unit = &units[i];
        unit->is_listed =
            unit->kind == TG_PACK_SHEET && (unit->is_folder ? is_only_pictures(packing, unit) : !unit->is_part);
        i = unit->is_listed ? unit->end : i + 1;
    }
}
