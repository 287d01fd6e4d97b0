/* Writes the pictures, the sheet file and the depfile, and overwrites only its own unedited output. */
#include "sprites.h"

#include "common/disk_file.h"
#include "common/overwrite.h"
#include "common/png.h"
#include "files/path.h"
#include "files/save.h"
#include "formats/picture.h"
#include "packs/depfile.h"

#include <stdlib.h>

typedef struct signature {
    char text[48];
} signature;

/* It holds a hash of the pixels, since a paint program may keep a comment. */
static signature sign_pixels(const uint8_t *pixels, int32_t width, int32_t height) {
    signature made;
    snprintf(made.text, sizeof made.text, "Made by throng sprites %016llx",
             (unsigned long long)tg_hash(pixels, (size_t)width * (size_t)height * 4, (uint64_t)width));
    return made;
}

static bool is_unedited_page(const sprite_job *job, const char *path) {
    const tg_bytes file = read_from_disk(path);
    tg_picture picture;
    tg_error ignored;
    bool found = false;
    if (file.data && tg_decode_picture(&job->from->reader, path, file.data, file.size, &picture, &ignored)) {
        found = has_signature(path, sign_pixels(picture.pixels, picture.width, picture.height).text);
        tg_picture_release(job->allocator, &picture);
    }
    free(file.data);
    return found;
}

static bool is_own_sheet(const char *path) {
    const tg_bytes file = read_from_disk(path);
    bool own = file.data && is_unedited_sheet((const char *)file.data, file.size);
    free(file.data);
    return own;
}

static bool check_page(const sprite_job *job, const tg_dep_list *deps, const char *path, tg_error *error) {
    tg_status status = tg_os_status(path);
    return status.kind != THRONG_FILE_REGULAR ||
           (check_not_input(job->from, deps, path, error) &&
            (status.size == 0 || is_unedited_page(job, path) ||
             TG_FAIL_FILE(error, THRONG_ERROR_ARGUMENT, path,
                          "it exists and is not as `throng sprites` wrote it, so it is left alone")));
}

static bool check_folder_of(const char *path, tg_error *error) {
    char folder[TG_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)tg_path_folder_length(path), path);
    return !folder[0] || tg_os_status(folder).kind == THRONG_FILE_FOLDER ||
           TG_FAIL_FILE(error, THRONG_ERROR_IO, path, "cannot be written: its folder does not exist");
}

bool check_outputs(const sprite_job *job, const tg_dep_list *deps, uint32_t pages, tg_error *error) {
    const sprite_request *asked = job->asked;
    bool safe = check_folder_of(asked->output, error) && (!asked->depfile || check_folder_of(asked->depfile, error)) &&
                check_output_kind(asked->output, is_own_sheet, "as `throng sprites` wrote it", error) &&
                (!asked->depfile || check_output_kind(asked->depfile, is_depfile, "a depfile", error));
    for (uint32_t i = 0; safe && i < pages * LAYERS; i++) {
        int layer = (int)(i % LAYERS);
        safe = !has_layer(job, layer) || check_page(job, deps, name_page(asked->output, i / LAYERS, layer).text, error);
    }
    return safe;
}

static bool save_page(const sprite_job *job, uint32_t page, int layer, tg_error *error) {
    const tg_area area = job->cell_area;
    uint32_t first = page * cells_per_page(job);
    uint32_t count = TG_MIN(job->cells.count - first, cells_per_page(job));
    uint32_t columns = (uint32_t)ceil(sqrt((double)count * area.height / area.width));
    columns = TG_MIN(columns, count);
    int32_t width = (int32_t)columns * area.width;
    int32_t height = (int32_t)((count + columns - 1) / columns) * area.height;
    uint8_t *pixels = tg_alloc_zeroed(job->allocator, (size_t)width * (size_t)height, 4);
    if (!pixels) {
        return TG_FAIL_MEMORY(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        const cell *one = &job->cells.items[first + i];
        size_t row = (size_t)one->area.width * 4;
        size_t left = (size_t)(i % columns) * (size_t)area.width + (size_t)(one->area.x - area.x);
        size_t top = (size_t)(i / columns) * (size_t)area.height + (size_t)(one->area.y - area.y);
        for (size_t y = 0; y < (size_t)one->area.height; y++) {
            memcpy(pixels + ((top + y) * (size_t)width + left) * 4,
                   one->pixels + (size_t)layer * layer_bytes(one) + y * row, row);
        }
    }
    bool saved = png_save_signed(name_page(job->asked->output, page, layer).text,
                                 sign_pixels(pixels, width, height).text, pixels, width, height, error);
    tg_free(job->allocator, pixels);
    return saved;
}

/* An earlier run's further pictures would be packed as art of their own. */
static void remove_unused_pages(const sprite_job *job, const tg_dep_list *deps) {
    tg_error ignored;
    bool more = true;
    for (uint32_t page = 0; more; page++) {
        more = page < count_pages(job);
        for (int layer = 0; layer < LAYERS; layer++) {
            page_name name = name_page(job->asked->output, page, layer);
            if ((page >= count_pages(job) || !has_layer(job, layer)) && is_unedited_page(job, name.text) &&
                check_not_input(job->from, deps, name.text, &ignored)) {
                more |= remove(name.text) == 0;
            }
        }
    }
}

static bool save_inputs(const sprite_job *job, const tg_dep_list *deps, tg_error *error) {
    tg_names inputs = {0};
    bool listed = !deps->incomplete;
    for (uint32_t i = 0; listed && i < deps->entries.count; i++) {
        const char *path = TG_OR(job->from->archive, deps->entries.items[i].path);
        listed =
            tg_os_status(path).kind == THRONG_FILE_MISSING || tg_names_add(job->allocator, &inputs, path) != TG_NONE;
    }
    bool saved = listed ? save_depfile(job->allocator, job->asked->depfile, job->asked->output, &inputs, error)
                        : TG_FAIL_MEMORY(error);
    tg_names_release(job->allocator, &inputs);
    return saved;
}

/* The sheet file goes last, so that a build which fails is run again. */
bool save_outputs(sprite_job *job, const tg_dep_list *deps, tg_error *error) {
    uint32_t pages = count_pages(job);
    memory_stream text;
    bool saved = (write_sheet_text(job, &text) || TG_FAIL_MEMORY(error)) && check_outputs(job, deps, pages, error);
    for (uint32_t i = 0; saved && i < pages * LAYERS; i++) {
        show_progress(&job->bar, "writing", "the pictures", (double)i / (pages * LAYERS));
        saved = !has_layer(job, (int)(i % LAYERS)) || save_page(job, i / LAYERS, (int)(i % LAYERS), error);
    }
    saved = saved && (!job->asked->depfile || save_inputs(job, deps, error)) &&
            tg_save_file(job->asked->output, text.bytes, text.size, error);
    free(text.bytes);
    if (saved) {
        remove_unused_pages(job, deps);
    }
    return saved;
}
