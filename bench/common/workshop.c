#include "common/workshop.h"

#include "common/png.h"
#include "files/os.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char workshop[TG_PATH_SIZE];

static void remove_entry(void *user, const char *name, throng_file_kind kind) {
    char path[TG_PATH_SIZE];
    tg_error ignored;
    snprintf(path, sizeof path, "%s/%s", (const char *)user, name);
    if (kind == THRONG_FILE_FOLDER) {
        tg_os_list(path, remove_entry, path, &ignored);
    }
    remove(path);
}

static void leave_workshop(void) {
    tg_error ignored;
    tg_os_list(workshop, remove_entry, workshop, &ignored);
    remove(workshop);
}

void enter_workshop(void) {
    const char *temporary = getenv("TMPDIR");
    snprintf(workshop, sizeof workshop, "%s/throng-bench-XXXXXX", temporary && *temporary == '/' ? temporary : "/tmp");
    bench_require(mkdtemp(workshop) && chdir(workshop) == 0 && atexit(leave_workshop) == 0, "cannot make %s", workshop);
}

FILE *begin_file(const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[TG_PATH_SIZE];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0777);
    }
    FILE *file = fopen(path, "wb");
    bench_require(file, "cannot write %s/%s", workshop, path);
    return file;
}

void end_file(FILE *file) {
    bench_require(!ferror(file) && fclose(file) == 0, "cannot write a file in %s", workshop);
}

void save_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = begin_file(path);
    fwrite(bytes, 1, size, file);
    end_file(file);
}

void save_png(const char *path, const uint8_t *pixels, int width, int height) {
    tg_bytes png;
    tg_error error;
    bench_require(png_encode(pixels, width, height, &png, &error), "%s", error.message);
    save_bytes(path, png.data, png.size);
    free(png.data);
}
