#include "common/source.h"

#include "base/limits.h"
#include "common/disk_file.h"
#include "common/terminal.h"
#include "files/path.h"

#include <stdio.h>

static void print_warning(void *user, tg_severity severity, const char *message) {
    (void)severity;
    (void)user;
    print_sanitized(stderr, "warning: %s\n", message);
}

/* What `throng bake` writes is a model, and no archive. One that does not open counts, so that mounting says why. */
bool source_is_pack(const char *path) {
    throng_allocator allocator = tg_system_allocator();
    tg_pack_file opened;
    tg_error ignored;
    if (!tg_is_pack_file(path) || !tg_pack_file_open(&opened, &allocator, path, &ignored)) {
        return tg_is_pack_file(path);
    }
    bool has_contents = tg_pack_find(&opened.pack, "", TG_PACK_CONTENTS) != NULL;
    tg_pack_file_close(&opened);
    return has_contents;
}

static bool is_archive(const char *path) {
    if (tg_os_status(path).kind != THRONG_FILE_REGULAR) {
        return false;
    }
    char start[4];
    const size_t size = read_file_start(path, start, sizeof start);
    return source_is_pack(path) || tg_path_ends_with(path, ".zip") ||
           (size == sizeof start && (memcmp(start, "PK\3\4", 4) == 0 || memcmp(start, "PK\5\6", 4) == 0));
}

/* Cuts the path short after the first of its parts that is an archive. */
static bool cut_after_archive(char *path) {
    for (char *end = path + 1; end[-1]; end++) {
        char kept = *end;
        if (kept == '/' || kept == 0) {
            *end = 0;
            if (is_archive(path)) {
                return true;
            }
            *end = kept;
        }
    }
    return false;
}

bool source_mount(const source *from, throng_mount_desc *desc) {
    if (!from->archive) {
        return false;
    }
    /* Under its own name, so that messages name it. */
    *desc = (throng_mount_desc){.path = from->archive, .at = tg_path_name(from->archive)};
    return true;
}

static bool step_into(source *from, const char *name) {
    char *path = tg_path_join(&from->allocator, from->path, name);
    if (path) {
        tg_free(&from->allocator, from->path);
        from->path = path;
    }
    return path != NULL;
}

/* NULL unless the source is a whole pack. Otherwise end with tg_files_release_mount. */
static const tg_pack *hold_pack(const source *from, tg_mount_ref *held) {
    throng_mount mount = tg_next_pack(from->reader.files, (throng_mount){0});
    return mount.id && strcmp(from->path, tg_path_name(from->archive)) == 0
               ? tg_acquire_pack(from->reader.files, mount, held)
               : NULL;
}

bool source_pick_from_pack(source *from, const char *name) {
    tg_mount_ref held;
    const tg_pack *pack = name ? hold_pack(from, &held) : NULL;
    if (!pack) {
        return false;
    }
    tg_error ignored;
    tg_bytes contents = {0};
    const tg_pack_entry *entry = tg_pack_find(pack, "", TG_PACK_CONTENTS);
    bool read = entry && tg_pack_read_entry(pack, entry, from->reader.limits.file_bytes, &contents, &ignored);
    tg_name_matches found = tg_search_contents(contents, name, false);
    found = found.first ? found : tg_search_models(pack, name);
    bool picked = read && found.first && !found.second && step_into(from, found.first);
    tg_files_release_mount(from->reader.files, &held);
    tg_free(&from->allocator, contents.data);
    return picked;
}

/* A pack that was made from one file stands for that file. */
static bool step_into_only_file(source *from, tg_error *error) {
    tg_mount_ref held;
    if (!hold_pack(from, &held)) {
        return true;
    }
    tg_files_release_mount(from->reader.files, &held);
    tg_listing listing;
    bool ok = tg_files_list(from->reader.files, from->path, NULL, &listing, error) &&
              (listing.count != 1 || listing.items->kind != THRONG_FILE_REGULAR ||
               step_into(from, listing.items->name) || TG_FAIL_MEMORY(error));
    tg_listing_release(&from->allocator, &listing);
    return ok;
}

static bool locate(source *from, const char *path, tg_error *error) {
    from->reader.files = tg_files_create(&from->allocator, &from->reader.limits);
    from->path = tg_path_normalize(&from->allocator, path);
    from->archive = tg_path_normalize(&from->allocator, path);
    if (!from->reader.files || !from->path || !from->archive) {
        return TG_FAIL_MEMORY(error);
    }
    if (!cut_after_archive(from->archive)) {
        tg_free(&from->allocator, from->archive);
        from->archive = NULL;
        return true;
    }
    const char *inside = from->path + (tg_path_name(from->archive) - from->archive);
    memmove(from->path, inside, strlen(inside) + 1);
    throng_mount_desc desc;
    throng_mount mount;
    return source_mount(from, &desc) && tg_mount_any(from->reader.files, &desc, &mount, error) &&
           step_into_only_file(from, error);
}

bool source_open(source *from, const char *path, tg_error *error) {
    *from = (source){.allocator = tg_system_allocator()};
    from->reader = (tg_reader){.allocator = &from->allocator, .limits = tg_resolve_limits(NULL), .warn = print_warning};
    if (!locate(from, path, error)) {
        source_close(from);
        return false;
    }
    return true;
}

void source_close(source *from) {
    if (from->reader.files) {
        tg_files_destroy(from->reader.files);
    }
    tg_free(&from->allocator, from->path);
    tg_free(&from->allocator, from->archive);
    *from = (source){0};
}
