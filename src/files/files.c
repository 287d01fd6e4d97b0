/* Looking at paths, and the trail that it leaves. */
#include "files/files.h"

#include "base/map.h"
#include "base/maths.h"
#include "files/mounts.h"

#include <inttypes.h>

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
    bool explained = error->code == THRONG_ERROR_MEMORY || error->cause == TG_CAUSE_STAT_FAILED;
    for (uint32_t i = 0; !explained && i < trail->footprints.count; i++) {
        const tg_footprint *footprint = &trail->footprints.items[i];
        if (footprint->obstacle) {
            size_t length = strlen(error->message);
            snprintf(error->message + length, sizeof error->message - length, " (%s: %s)", footprint->path,
                     footprint->obstacle);
            error->code = THRONG_ERROR_IO;
            error->cause = TG_CAUSE_STAT_FAILED;
            explained = true;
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
        tg_set_stat_error(error, &status);
        tg_name_file(error, path);
    } else if (missing) {
        tg_files_explain_missing(files, path, error);
    } else if (!ok) {
        tg_status after = tg_walk_status(&walk);
        changed = footprint_of(&walk, &after, true).stamp != footprint->stamp;
        if (walk.mount->name) {
            tg_prefix_error(error, "%s (in %s)", path, walk.mount->name);
        } else {
            tg_name_file(error, path);
        }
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
        return TG_FAIL_FILE(error, THRONG_ERROR_MEMORY, path, "out of memory");
    }
    if (trail && bytes->data) {
        trail->reads++;
    }
    return bytes->data != NULL;
}

bool tg_files_list(tg_files *files, const char *folder, tg_trail *trail, tg_listing *listing, tg_error *error) {
    start_trail(files, trail);
    *listing = (tg_listing){0};
    tg_folder_scan scan = tg_scan_folder(files, folder, listing, error);
    bool ok = scan.listed;
    if (!leave_footprint(files, trail, folder, scan.footprint) || scan.out_of_memory) {
        ok = TG_FAIL_FILE(error, THRONG_ERROR_MEMORY, folder, "out of memory");
    } else if (scan.kind == THRONG_FILE_MISSING && !scan.footprint.obstacle) {
        tg_files_explain_missing(files, folder, error);
    } else if (scan.kind == THRONG_FILE_REGULAR) {
        ok = TG_FAIL_FILE(error, THRONG_ERROR_IO, folder, "is a file, not a folder");
    } else if (!ok) {
        tg_prefix_error(error, "cannot be listed");
        tg_name_file(error, folder);
    }
    if (!ok) {
        tg_listing_release(files->allocator, listing);
    }
    return ok;
}

tg_footprint tg_files_retrace(tg_files *files, const tg_footprint *footprint) {
    if (footprint->listed) {
        tg_error ignored;
        return tg_scan_folder(files, footprint->path, NULL, &ignored).footprint;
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
