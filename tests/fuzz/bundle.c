#include "fuzz/bundle.h"

#include "common/png.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>

#define OPENING "==> "
#define CLOSING " <==\n"

/* The length of the heading at `at`, whose name is copied; or 0 where there is none. */
static size_t take_heading(const uint8_t *at, size_t left, char name[BUNDLE_NAME_SIZE]) {
    size_t opening = strlen(OPENING), closing = strlen(CLOSING);
    if (left < opening || at[0] != OPENING[0] || memcmp(at, OPENING, opening) != 0) {
        return 0;
    }
    for (size_t length = 1; length < BUNDLE_NAME_SIZE && opening + length + closing <= left; length++) {
        if (memcmp(at + opening + length, CLOSING, closing) == 0) {
            snprintf(name, BUNDLE_NAME_SIZE, "%.*s", (int)length, (const char *)at + opening);
            return opening + length + closing;
        }
    }
    return 0;
}

bundle split_bundle(uint8_t *bytes, size_t size, const char *first_name) {
    bundle split = {.count = 1};
    bundle_file *file = split.files;
    uint8_t *end = bytes + size;
    snprintf(file->name, sizeof file->name, "%s", first_name);
    file->bytes = bytes + take_heading(bytes, size, file->name);
    uint8_t *at = file->bytes;
    while (split.count < BUNDLE_FILES && (at = memchr(at, '\n', (size_t)(end - at)))) {
        at++;
        size_t heading = take_heading(at, (size_t)(end - at), file[1].name);
        if (heading) {
            file->size = (size_t)(at - 1 - file->bytes);
            at += heading;
            file = &split.files[split.count++];
            file->bytes = at;
        }
    }
    file->size = (size_t)(end - file->bytes);
    return split;
}

/* Boxes of several sizes on a clear ground, so that there is something to trim and to slice. */
static const bundle_file *stock_picture(void) {
    enum { SIDE = 64, CELL = 16 };
    static bundle_file picture;
    if (!picture.bytes) {
        static throng_color pixels[SIDE][SIDE];
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                if (x % CELL < 14 - y / CELL && y % CELL < 14 - x / CELL) {
                    pixels[y][x] = throng_rgba((uint8_t)(x / CELL * 80), (uint8_t)(y / CELL * 80), 200, 255);
                }
            }
        }
        tg_bytes png;
        tg_error error;
        require(png_encode((const uint8_t *)pixels, SIDE, SIDE, &png, &error));
        picture = (bundle_file){.bytes = png.data, .size = png.size};
    }
    return &picture;
}

/* The rest of the file's name, where it lies in that folder or below; otherwise NULL. */
static const char *name_within(const bundle_file *file, const char *folder) {
    size_t length = strlen(folder);
    if (length == 0) {
        return file->name;
    }
    return strncmp(file->name, folder, length) == 0 && file->name[length] == '/' ? file->name + length + 1 : NULL;
}

static const bundle_file *find_file(const bundle *files, const char *path) {
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->files[i].name, path) == 0) {
            return &files->files[i];
        }
    }
    const char *extension = strrchr(path, '.');
    return extension && strcmp(extension, ".png") == 0 && !strstr(path, "missing") ? stock_picture() : NULL;
}

static throng_file_status give_status(void *user, const char *path) {
    const bundle *files = user;
    for (size_t i = 0; i < files->count; i++) {
        if (name_within(&files->files[i], path)) {
            return (throng_file_status){.kind = THRONG_FILE_FOLDER};
        }
    }
    const bundle_file *file = find_file(files, path);
    return (throng_file_status){.kind = file ? THRONG_FILE_REGULAR : THRONG_FILE_MISSING,
                                .size = file ? file->size : 0};
}

static bool give_bytes(void *user, const char *path, void *bytes, size_t size) {
    const bundle_file *file = find_file(user, path);
    require(file && file->size == size);
    memcpy(bytes, file->bytes, size);
    return true;
}

static bool give_listing(void *user, const char *path, void (*found)(void *listing, const char *name), void *listing) {
    const bundle *files = user;
    for (size_t i = 0; i < files->count; i++) {
        const char *rest = name_within(&files->files[i], path);
        if (rest) {
            found(listing, path_of("%.*s", (int)strcspn(rest, "/"), rest).text);
        }
    }
    return true;
}

throng_file_hooks bundle_hooks(bundle *files) {
    return (throng_file_hooks){give_status, give_bytes, give_listing, files};
}
