/* The files of an export: naming them, holding them until all are made, and saving them. */
#include "export.h"

#include "common/disk_file.h"
#include "common/png.h"
#include "common/terminal.h"
#include "files/os.h"
#include "files/path.h"
#include "files/save.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

bool export_file(exporter *to, const char *ending, void *bytes, size_t size) {
    char path[sizeof to->stem + 64];
    snprintf(path, sizeof path, "%s%s", to->stem, ending);
    exported_file file = {tg_copy_text(to->allocator, path), strlen(to->stem), bytes, size};
    if (!file.path || !bytes || !TG_PUSH(to->allocator, &to->files, file)) {
        tg_free(to->allocator, file.path);
        free(bytes);
        return TG_FAIL_MEMORY(&to->error);
    }
    return true;
}

bool export_output(exporter *to, const char *ending, tg_output *output) {
    size_t size = output->bytes.count;
    void *copy = output->failed || size == 0 ? NULL : malloc(size);
    if (copy) {
        memcpy(copy, output->bytes.items, size);
    }
    TG_RELEASE(output->allocator, &output->bytes);
    return export_file(to, ending, copy, size);
}

bool export_picture(exporter *to, const char *ending, const uint8_t *pixels, int width, int height) {
    tg_bytes png;
    return png_encode(pixels, width, height, &png, &to->error) && export_file(to, ending, png.data, png.size);
}

bool export_begin_json(exporter *to, json_writer *json) {
    *json = (json_writer){.out = memory_stream_open(&to->text) ? to->text.file : NULL};
    if (json->out) {
        json_begin_object(json, NULL, JSON_LINES);
    }
    return json->out || TG_FAIL_MEMORY(&to->error);
}

bool export_end_json(exporter *to, json_writer *json, const char *ending) {
    json_end_object(json);
    bool whole = memory_stream_close(&to->text);
    return export_file(to, ending, to->text.bytes, to->text.size) && (whole || TG_FAIL_MEMORY(&to->error));
}

void export_put_name(const exporter *to, json_writer *json, const char *key, const char *ending, bool as_uri) {
    char name[3 * sizeof to->stem + 64];
    size_t length = 0;
    for (const char *at = tg_path_name(to->stem); *at; at++) {
        unsigned char letter = (unsigned char)*at;
        bool plain = !as_uri || isalnum(letter) || strchr("-._~", letter);
        length +=
            (size_t)(plain ? snprintf(name + length, 2, "%c", letter) : snprintf(name + length, 4, "%%%02X", letter));
    }
    snprintf(name + length, sizeof name - length, "%s", ending);
    json_put_text(json, key, name);
}

void export_drop_files(exporter *to, uint32_t kept) {
    while (to->files.count > kept) {
        exported_file *file = &to->files.items[--to->files.count];
        tg_free(to->allocator, file->path);
        free(file->bytes);
    }
}

static bool make_folders(char *path, tg_error *error) {
    for (char *slash = strchr(path + tg_path_root_length(path), '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        if (!system_make_folder(path)) {
            return TG_FAIL(error, THRONG_ERROR_IO, "%s: cannot be made: %s", path, strerror(errno));
        }
        *slash = '/';
    }
    return true;
}

/* Every sheet and model has a JSON file, which tells whose the files of that stem are. */
static bool was_exported(const char *path, size_t ending_length) {
    char description[TG_PATH_SIZE];
    snprintf(description, sizeof description, "%.*s.json", (int)(strlen(path) - ending_length), path);
    char *text = (char *)read_from_disk(description).data;
    bool ours = text && (strstr(text, "\"app\": \"Throng\"") || strstr(text, "\"texels_per_frame\""));
    free(text);
    return ours;
}

static bool is_unchanged(const exported_file *file, const char *path) {
    tg_bytes old = read_from_disk(path);
    bool same = old.data && old.size == file->size && memcmp(old.data, file->bytes, old.size) == 0;
    free(old.data);
    return same;
}

static bool is_free(exporter *to, const exported_file *file, const char *path) {
    if (files_read_has(&to->art, path)) {
        return TG_FAIL(&to->error, THRONG_ERROR_ARGUMENT, "%s: this is part of the art, so choose another folder",
                       path);
    }
    throng_file_kind kind = tg_os_status(path).kind;
    if (kind == THRONG_FILE_FOLDER) {
        return TG_FAIL(&to->error, THRONG_ERROR_IO, "%s: cannot be written: is a folder, not a file", path);
    }
    return kind == THRONG_FILE_MISSING || was_exported(path, strlen(file->path) - file->stem_length) ||
           is_unchanged(file, path) ||
           TG_FAIL(&to->error, THRONG_ERROR_ARGUMENT, "%s: it exists and is not from an export, so it is left alone",
                   path);
}

static bool is_description(const exported_file *file) {
    return strcmp(file->path + file->stem_length, ".json") == 0;
}

/* The descriptions are saved first, since they mark the other files as an export's. One that fails part way then leaves
 * nothing that the next would refuse to replace. */
typedef enum save_step { CHECK, SAVE_DESCRIPTIONS, SAVE_THE_REST, SAVE_STEPS } save_step;

static bool take_step(exporter *to, save_step step, const exported_file *file, char *path) {
    if (step == CHECK) {
        return is_free(to, file, path);
    }
    bool saved = is_description(file) != (step == SAVE_DESCRIPTIONS) ||
                 (make_folders(path, &to->error) && tg_save_file(path, file->bytes, file->size, &to->error));
    if (saved && step == SAVE_THE_REST) {
        print_sanitized(stdout, "%s\n", path);
    }
    return saved;
}

bool export_save_all(exporter *to, const char *folder) {
    bool ok = true;
    for (int step = CHECK; step < SAVE_STEPS; step++) {
        for (uint32_t i = 0; ok && i < to->files.count; i++) {
            const exported_file *file = &to->files.items[i];
            char *path = tg_path_join(to->allocator, folder, file->path);
            ok = path ? take_step(to, (save_step)step, file, path) : TG_FAIL_MEMORY(&to->error);
            tg_free(to->allocator, path);
        }
    }
    return ok;
}
