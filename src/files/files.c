/* Looking at paths, and the trail that it leaves. */
#include "files/files.h"

#include "base/map.h"
#include "base/maths.h"
#include "files/mounts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { READ_ATTEMPTS = 3 };

void tg_trail_release(const throng_allocator *allocator, tg_trail *trail) {
    if (!trail) {
        return;
    }
    for (uint32_t i = 0; i < trail->footprints.count; i++) {
        tg_free(allocator, trail->footprints.items[i].path);
    }
    tg_free(allocator, trail->footprints.items);
    *trail = (tg_trail){0};
}

void tg_blame_obstacle(const tg_trail *trail, tg_error *error) {
    for (uint32_t i = 0; i < trail->footprints.count && error->code != THRONG_ERROR_MEMORY; i++) {
        const tg_footprint *footprint = &trail->footprints.items[i];
        if (footprint->obstacle && !strstr(error->message, footprint->obstacle)) {
            tg_set_error(error, THRONG_ERROR_IO, "%s (%s: %s)", error->message, footprint->path, footprint->obstacle);
        }
    }
}

/* Call before looking, so that a mount made during the look counts as a change. */
static void start_trail(tg_files *files, tg_trail *trail) {
    if (trail && trail->footprints.count == 0) {
        trail->mount_changes = tg_files_mount_changes(files);
    }
}

static bool leave_footprint(tg_files *files, tg_trail *trail, const char *path, tg_footprint footprint) {
    if (!trail) {
        return true;
    }
    /* Readers often ask what a file is and then read it. */
    if (trail->footprints.count > 0) {
        tg_footprint *last = &trail->footprints.items[trail->footprints.count - 1];
        if (last->stamp == footprint.stamp && last->obstacle == footprint.obstacle && !last->digest &&
            strcmp(last->path, path) == 0) {
            last->digest = footprint.digest;
            return true;
        }
    }
    footprint.path = tg_copy_text(files->allocator, path);
    if (!footprint.path || !TG_PUSH(files->allocator, &trail->footprints, footprint)) {
        tg_free(files->allocator, footprint.path);
        trail->incomplete = true;
        return false;
    }
    return true;
}

/* A file that could not be read is worth another try when its archive changes, even if its own entry does not. */
static tg_footprint footprint_of(const tg_walk *walk, const tg_status *status, bool unreadable) {
    tg_footprint footprint = {.stamp = status->kind, .fresh = status->fresh, .unreadable = unreadable};
    footprint.obstacle = tg_is_obstructed(status) ? status->obstacle : NULL;
    if (status->kind == THRONG_FILE_REGULAR) {
        const uint64_t marks[] = {walk->mount->id, status->size, status->version,
                                  unreadable ? status->archive_version : 0, unreadable};
        footprint.stamp = tg_hash(marks, sizeof marks, 0);
    }
    return footprint;
}

throng_file_kind tg_files_kind(tg_files *files, const char *path, tg_trail *trail) {
    start_trail(files, trail);
    tg_walk walk;
    tg_walk_begin(&walk, files, path);
    tg_status status = tg_walk_find(&walk);
    leave_footprint(files, trail, path, footprint_of(&walk, &status, false));
    tg_walk_end(&walk);
    return status.kind;
}

static bool read_found(const tg_walk *walk, const tg_status *status, tg_bytes *bytes, tg_error *error) {
    const tg_files *files = walk->files;
    if (status->kind == THRONG_FILE_FOLDER) {
        return TG_FAIL(error, THRONG_ERROR_IO, "is a folder, not a file");
    }
    if (status->obstacle) {
        return TG_FAIL(error, status->obstacle_code, "%s", status->obstacle);
    }
    if (status->size > TG_MIN(files->file_bytes, SIZE_MAX - 1)) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "has %" PRIu64 " bytes, over the limit of %zu (limits.file_bytes)",
                       status->size, files->file_bytes);
    }
    size_t size = (size_t)status->size;
    uint8_t *data = tg_alloc(files->allocator, size + 1, 1);
    if (!data) {
        return TG_FAIL_MEMORY(error);
    }
    if (!walk->mount->source->kind->read(walk->mount->source, walk->inner, data, size, error)) {
        tg_free(files->allocator, data);
        return false;
    }
    data[size] = 0;
    *bytes = (tg_bytes){data, size};
    return true;
}

/* Leaves `bytes` empty on failure. Gives whether to try again, because the file changed under the read. */
static bool attempt_read(tg_files *files, const char *path, tg_bytes *bytes, tg_footprint *footprint, tg_error *error) {
    tg_walk walk;
    tg_walk_begin(&walk, files, path);
    tg_status status = tg_walk_find(&walk);
    bool missing = status.kind == THRONG_FILE_MISSING;
    bool ok = !missing && read_found(&walk, &status, bytes, error);
    *footprint = footprint_of(&walk, &status, !ok);
    if (ok && status.fresh && walk.mount->source->kind->digest) {
        footprint->digest = tg_digest(bytes->data, bytes->size);
    }
    bool changed = false;
    if (footprint->obstacle) {
        tg_set_error(error, THRONG_ERROR_IO, "%s: %s", path, footprint->obstacle);
    } else if (missing) {
        tg_files_explain_missing(files, path, error);
    } else if (!ok) {
        tg_status after = tg_walk_status(&walk);
        changed = footprint_of(&walk, &after, true).stamp != footprint->stamp;
        const char *mount = walk.mount->name;
        tg_prefix_error(error, "%s%s%s%s", path, mount ? " (in " : "", TG_OR(mount, ""), mount ? ")" : "");
    }
    tg_walk_end(&walk);
    return changed;
}

bool tg_files_read(tg_files *files, const char *path, tg_trail *trail, tg_bytes *bytes, tg_error *error) {
    start_trail(files, trail);
    *bytes = (tg_bytes){0};
    tg_footprint footprint;
    for (int attempt = 1; attempt_read(files, path, bytes, &footprint, error) && attempt < READ_ATTEMPTS; attempt++) {
    }
    if (!leave_footprint(files, trail, path, footprint)) {
        tg_free(files->allocator, bytes->data);
        *bytes = (tg_bytes){0};
        return TG_FAIL(error, THRONG_ERROR_MEMORY, "%s: out of memory", path);
    }
    if (trail && bytes->data) {
        trail->reads++;
    }
    return bytes->data != NULL;
}

/* One pass over a folder in every mount. */
typedef struct survey {
    const throng_allocator *allocator;
    tg_listing *listing; /* NULL where only the footprint is wanted */
    tg_map listed;       /* hashes of the names so far */
    tg_footprint footprint;
    bool out_of_memory;
} survey;

static void survey_entry(void *user, const char *name, throng_file_kind kind) {
    survey *pass = user;
    uint64_t hash = tg_hash(name, strlen(name), 0);
    pass->footprint.stamp += hash * (2 * (uint64_t)kind + 1); /* a sum, as entries come in no order */
    if (!pass->listing || pass->out_of_memory) {
        return;
    }
    if (strchr(name, '\\')) {
        char *first = pass->listing->unreachable;
        if (!*first || strcmp(name, first) < 0) {
            snprintf(first, sizeof pass->listing->unreachable, "%s", name);
        }
        return;
    }
    for (uint32_t index; (index = tg_map_get(&pass->listed, hash)) != TG_NONE; hash++) {
        if (strcmp(pass->listing->items[index].name, name) == 0) {
            return;
        }
    }
    tg_entry entry = {tg_copy_text(pass->allocator, name), kind};
    if (!entry.name || !tg_map_put(pass->allocator, &pass->listed, hash, pass->listing->count) ||
        !TG_PUSH(pass->allocator, pass->listing, entry)) {
        tg_free(pass->allocator, entry.name);
        pass->out_of_memory = true;
    }
}

static bool survey_mount(const tg_walk *walk, survey *pass, tg_error *error) {
    if (walk->inner) {
        return walk->mount->source->kind->list(walk->mount->source, walk->inner, survey_entry, pass, error);
    }
    char name[TG_PATH_SIZE];
    size_t length = TG_MIN(strcspn(walk->below, "/"), sizeof name - 1);
    memcpy(name, walk->below, length);
    name[length] = 0;
    survey_entry(pass, name, THRONG_FILE_FOLDER);
    return true;
}

/* Gives what the path is, and in `ok` whether it was listed. A mount that cannot list at all is passed over, provided
 * that another can. */
static throng_file_kind survey_folder(tg_files *files, const char *folder, survey *pass, bool *ok, tg_error *error) {
    tg_walk walk;
    tg_walk_begin(&walk, files, folder);
    tg_status status = tg_walk_find(&walk);
    throng_file_kind kind = status.kind;
    pass->footprint = (tg_footprint){.stamp = kind, .listed = true, .fresh = status.fresh};
    *ok = false;
    while (kind == THRONG_FILE_FOLDER && !tg_is_obstructed(&status)) {
        if (status.kind == THRONG_FILE_FOLDER && survey_mount(&walk, pass, error)) {
            *ok = true;
        } else if (status.kind == THRONG_FILE_FOLDER && error->code != THRONG_ERROR_UNSUPPORTED) {
            *ok = false;
            break;
        }
        if (!tg_walk_step(&walk)) {
            break;
        }
        status = tg_walk_status(&walk);
        pass->footprint.fresh |= status.fresh;
    }
    tg_walk_end(&walk);
    if (tg_is_obstructed(&status)) {
        pass->footprint.obstacle = status.obstacle;
        *ok = TG_FAIL(error, THRONG_ERROR_IO, "%s", status.obstacle);
    }
    pass->footprint.stamp += *ok ? 4 : 0;
    return kind;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const tg_entry *)a)->name, ((const tg_entry *)b)->name);
}

bool tg_files_list(tg_files *files, const char *folder, tg_trail *trail, tg_listing *listing, tg_error *error) {
    start_trail(files, trail);
    *listing = (tg_listing){0};
    survey pass = {.allocator = files->allocator, .listing = listing};
    bool ok;
    throng_file_kind kind = survey_folder(files, folder, &pass, &ok, error);
    tg_map_release(files->allocator, &pass.listed);
    if (!leave_footprint(files, trail, folder, pass.footprint) || pass.out_of_memory) {
        ok = TG_FAIL(error, THRONG_ERROR_MEMORY, "%s: out of memory", folder);
    } else if (kind == THRONG_FILE_MISSING && !pass.footprint.obstacle) {
        tg_files_explain_missing(files, folder, error);
    } else if (kind == THRONG_FILE_REGULAR) {
        tg_set_error(error, THRONG_ERROR_IO, "%s: is a file, not a folder", folder);
    } else if (!ok) {
        tg_prefix_error(error, "%s: cannot be listed", folder);
    }
    if (!ok) {
        tg_listing_release(files->allocator, listing);
    } else if (listing->count) {
        qsort(listing->items, listing->count, sizeof *listing->items, compare_entries);
    }
    return ok;
}

void tg_listing_release(const throng_allocator *allocator, tg_listing *listing) {
    for (uint32_t i = 0; i < listing->count; i++) {
        tg_free(allocator, listing->items[i].name);
    }
    TG_RELEASE(allocator, listing);
}

tg_footprint tg_files_retrace(tg_files *files, const tg_footprint *footprint) {
    if (footprint->listed) {
        survey pass = {0};
        bool ok;
        tg_error ignored;
        survey_folder(files, footprint->path, &pass, &ok, &ignored);
        return pass.footprint;
    }
    tg_walk walk;
    tg_walk_begin(&walk, files, footprint->path);
    tg_status status = tg_walk_find(&walk);
    tg_footprint now = footprint_of(&walk, &status, footprint->unreadable);
    if (footprint->digest && now.stamp == footprint->stamp) {
        now.digest = walk.mount->source->kind->digest(walk.mount->source, walk.inner);
    }
    tg_walk_end(&walk);
    return now;
}
