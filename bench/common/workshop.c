#include "common/workshop.h"

#include "common/png.h"
#include "files/os.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char workshop[TG_PATH_SIZE];

typedef struct visit {
    const char *folder;
    void (*each)(const char *path, void *user);
    void *user;
} visit;

static void visit_whole(const char *path, void (*each)(const char *path, void *user), void *user);

static void visit_entry(void *user, const char *name, throng_file_kind kind) {
    const visit *from = user;
    char path[TG_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", from->folder, name);
    if (kind == THRONG_FILE_FOLDER) {
        visit_whole(path, from->each, from->user);
    } else {
        from->each(path, from->user);
    }
}

/* What is in a folder comes before the folder. */
static void visit_whole(const char *path, void (*each)(const char *path, void *user), void *user) {
    tg_error no_folder;
    tg_os_list(path, visit_entry, &(visit){path, each, user}, &no_folder);
    each(path, user);
}

static void remove_one(const char *path, void *user) {
    (void)user;
    remove(path);
}

void remove_whole(const char *path) {
    visit_whole(path, remove_one, NULL);
}

static void add_size(const char *path, void *total) {
    struct stat status;
    bench_require(stat(path, &status) == 0, "there is no %s", path);
    *(uint64_t *)total += S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

uint64_t size_of_whole(const char *path) {
    uint64_t total = 0;
    visit_whole(path, add_size, &total);
    return total;
}

static void leave_workshop(void) {
    remove_whole(workshop);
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

void put_numbers(FILE *file, const char *layout, const uint32_t *numbers) {
    for (; *layout; layout++) {
        uint32_t number = *layout == '.' ? 0 : *numbers++;
        for (int left = *layout == '.' ? 1 : *layout - '0'; left > 0; left--, number >>= 8) {
            fputc((int)(number & 0xFF), file);
        }
    }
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
