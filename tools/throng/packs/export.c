/* throng export: finds what PATH holds, and writes the files that are made of it. */
#include "export.h"
#include "command.h"

#include "bake/bake.h"
#include "common/catalog.h"
#include "common/png.h"
#include "files/os.h"
#include "files/path.h"
#include "files/save.h"
#include "formats/assimp/assimp.h"
#include "formats/pack/mount.h"
#include "formats/strangers.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

bool export_file(exporter *to, const char *ending, void *bytes, size_t size) {
    char path[sizeof to->stem + 64];
    snprintf(path, sizeof path, "%s%s", to->stem, ending);
    exported_file file = {tg_copy_text(to->allocator, path), bytes, size};
    if (!file.path || !bytes || !TG_PUSH(to->allocator, &to->files, file)) {
        tg_free(to->allocator, file.path);
        free(bytes);
        return TG_FAIL_MEMORY(&to->error);
    }
    return true;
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

/* Whether a file so far is the stem's, or could be one of its pages. */
static bool is_taken(const exporter *to) {
    size_t length = strlen(to->stem);
    for (uint32_t i = 0; i < to->files.count; i++) {
        if (strncmp(to->files.items[i].path, to->stem, length) == 0 && to->files.items[i].path[length] == '.') {
            return true;
        }
    }
    return false;
}

/* The name without its extensions, and with a number where another has it already. */
static void choose_stem(exporter *to, const char *name) {
    const char *dot = strchr(tg_path_name(name), '.');
    int length = (int)TG_MIN(dot ? (size_t)(dot - name) : strlen(name), sizeof to->stem - 16);
    if (dot == tg_path_name(name)) {
        name = "sheet";
        length = (int)strlen(name);
    }
    snprintf(to->stem, sizeof to->stem, "%.*s", length, name);
    for (int number = 2; is_taken(to); number++) {
        snprintf(to->stem, sizeof to->stem, "%.*s_%d", length, name, number);
    }
}

static bool add_sheets(exporter *to, source *from, const char *wanted) {
    tg_catalog sheets;
    if (wanted && !source_pick_from_pack(from, wanted) && !catalog_choose(from, wanted, &to->error)) {
        return false;
    }
    bool ok = tg_catalog_list(&from->reader, from->path, TG_CATALOG_READ_PARTS, &sheets, &to->error) ||
              (to->files.count && to->error.code == THRONG_ERROR_NOT_FOUND);
    for (uint32_t i = 0; ok && i < sheets.entries.count; i++) {
        tg_sheet sheet;
        ok = tg_read_sheet(&from->reader, sheets.entries.items[i].path, &sheet, &to->error);
        if (ok) {
            choose_stem(to, sheets.entries.items[i].name);
            ok = export_sheet(to, &sheet) || TG_FAIL_IN(&to->error, "%s", sheets.entries.items[i].path);
            tg_sheet_release(&sheet);
        }
    }
    tg_catalog_release(&from->reader, &sheets);
    return ok;
}

static bool holds_model(const source *from, const char *path) {
    tg_bytes file = {0};
    tg_error ignored;
    bool model = tg_files_read(from->reader.files, path, NULL, &file, &ignored) &&
                 tg_model_file_of(&from->allocator, file.data, file.size) != TG_NOT_A_MODEL;
    tg_free(&from->allocator, file.data);
    return model;
}

static bool add_models(exporter *to, const source *from, const char *path, uint32_t depth) {
    if (tg_files_kind(from->reader.files, path, NULL) != THRONG_FILE_FOLDER) {
        tg_bake_job job = {.reader = &from->reader, .foreign = TG_ASSIMP_DECODER};
        tg_model model;
        if (!holds_model(from, path)) {
            return true;
        }
        if (!tg_load_model(&job, path, &model, &to->error)) {
            return false;
        }
        choose_stem(to, depth ? tg_path_within(from->path, path) : tg_path_name(path));
        bool exported = export_model(to, &model);
        tg_model_release(&model);
        return exported;
    }
    tg_listing listing = {0};
    bool ok =
        depth > from->reader.limits.nesting || tg_files_list(from->reader.files, path, NULL, &listing, &to->error);
    for (uint32_t i = 0; ok && i < listing.count; i++) {
        char *inner = tg_path_join(to->allocator, path, listing.items[i].name);
        ok = inner ? tg_is_clutter(listing.items[i].name) || add_models(to, from, inner, depth + 1)
                   : TG_FAIL_MEMORY(&to->error);
        tg_free(to->allocator, inner);
    }
    tg_listing_release(to->allocator, &listing);
    return ok;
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

/* The files would replace the art, or be taken for art next time. */
static bool spares_the_art(const source *from, const char *folder, tg_error *error) {
    char art[TG_PATH_SIZE];
    if (from->archive || !tg_os_resolve(from->path, art) || tg_is_pack_file(art)) {
        return true;
    }
    if (tg_os_status(art).kind != THRONG_FILE_FOLDER) {
        art[tg_path_folder_length(art)] = 0;
    }
    return !system_is_same_file(art, folder) ||
           TG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s: the art itself is here, so choose another folder", folder);
}

static bool save_all(exporter *to, const char *folder) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < to->files.count; i++) {
        const exported_file *file = &to->files.items[i];
        char *path = tg_path_join(to->allocator, folder, file->path);
        ok = (path || TG_FAIL_MEMORY(&to->error)) && make_folders(path, &to->error) &&
             tg_save_file(path, file->bytes, file->size, &to->error);
        if (ok) {
            puts(path);
        }
        tg_free(to->allocator, path);
    }
    return ok;
}

COMMAND(export) {
    const char *folder = NULL;
    const char *wanted = NULL;
    int page_size = 2048;
    int gutter = 2;
    const cli_option options[] = {
        {"output", "FOLDER", "where to write; it is made if need be", .letter = 'o', .text = &folder, .required = true},
        {"sheet", "NAME", "export only this sheet", .text = &wanted},
        {"page-size", "N", "the largest side of a page (2048)", .integer = &page_size, .least = 16, .most = 16384},
        {"gutter", "N", "pixels between images, filled with their edges (2)", .integer = &gutter, .most = 32},
    };
    cli line = {.program = "throng export",
                .usage = "PATH -o FOLDER [OPTION]...",
                .about =
                    "Writes each sheet as PNG pages with TexturePacker JSON, and each model as glTF with its baked "
                    "frames\nin 16-bit PNG files and a JSON description.",
                .options = options,
                .option_count = TG_COUNT(options),
                .argument = "PATH"};
    if (!cli_parse(&line, argc, argv)) {
        return line.status;
    }
    source from;
    exporter to = {.allocator = &from.allocator, .page_size = page_size, .gutter = gutter};
    if (!source_open(&from, line.arguments[0], &to.error)) {
        return cli_bad_input(&to.error);
    }
    bool ok = spares_the_art(&from, folder, &to.error) && (wanted || add_models(&to, &from, from.path, 0));
    bool one_model = to.files.count && tg_files_kind(from.reader.files, from.path, NULL) != THRONG_FILE_FOLDER;
    ok = ok && (one_model || add_sheets(&to, &from, wanted)) && save_all(&to, folder);
    for (uint32_t i = 0; i < to.files.count; i++) {
        tg_free(to.allocator, to.files.items[i].path);
        free(to.files.items[i].bytes);
    }
    TG_RELEASE(to.allocator, &to.files);
    source_close(&from);
    return ok ? CLI_SUCCESS : cli_bad_input(&to.error);
}
