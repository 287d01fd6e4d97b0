#include "common/source.h"

#include "base/limits.h"
#include "files/path.h"

#include <stdio.h>
#include <sys/stat.h>

static void print_warning(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "warning: %s\n", message);
}

static bool is_archive(const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    char start[4] = {0};
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return tg_path_ends_with(path, ".zip") ||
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
    return source_mount(from, &desc) && tg_files_mount(from->reader.files, &desc, &mount, error);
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
