#include "common/overwrite.h"

#include "common/disk_file.h"
#include "common/maps_and_fonts.h"
#include "common/system.h"

static bool key_of(const char *path, uint64_t *key) {
    system_identity identity = {0};
    bool exists = system_identify(path, &identity);
    *key = tg_hash(&identity, sizeof identity, 0);
    return exists;
}

bool files_read_add(files_read *read, const source *from, const tg_dep_list *deps, tg_error *error) {
    bool whole = !deps->incomplete;
    for (uint32_t i = 0; whole && i < deps->entries.count; i++) {
        uint64_t key;
        whole = !key_of(TG_OR(from->archive, deps->entries.items[i].path), &key) ||
                tg_map_put(&from->allocator, &read->identities, key, 0);
    }
    return whole || TG_FAIL_MEMORY(error);
}

typedef struct folder_scan {
    files_read *read;
    const source *from;
    tg_rig_decoder *foreign;
    bool out_of_memory;
} folder_scan;

static void add_deps(folder_scan *scan, const tg_dep_list *deps) {
    tg_error ignored;
    scan->out_of_memory |= !files_read_add(scan->read, scan->from, deps, &ignored);
}

static bool scan_sheet(void *scan, const tg_reader *reader, const char *path, tg_sheet *sheet, tg_error *error) {
    bool read = tg_read_sheet(reader, path, sheet, error);
    add_deps(scan, reader->deps);
    return read;
}

static void scan_other(void *user, const tg_reader *reader, const char *path) {
    folder_scan *scan = user;
    tg_rig rig;
    tg_error ignored;
    if (is_model_within(scan->from, path) &&
        tg_read_rig_with_settings(&(tg_bake_job){.reader = reader, .foreign = scan->foreign}, path, &rig, &ignored)) {
        tg_rig_release(&rig);
    }
    (void)read_whole(reader, path, role_of(reader, path), &ignored);
    add_deps(scan, reader->deps);
}

bool files_read_add_folder(files_read *read, const source *from, tg_rig_decoder *foreign, tg_error *error) {
    if (from->archive || tg_os_status(from->path).kind != THRONG_FILE_FOLDER) {
        return true;
    }
    folder_scan scan = {read, from, foreign, false};
    const tg_catalog_desc desc = {
        .skip_pictures = true, .read_sheet = scan_sheet, .read_other = scan_other, .user = &scan};
    tg_catalog sheets;
    bool ok = tg_catalog_list(&from->reader, from->path, &desc, &sheets, error) ||
              (error->code == THRONG_ERROR_NOT_FOUND && sheets.items);
    for (uint32_t i = 0; ok && i < sheets.tree.count; i++) {
        const char *path = sheets.tree.items[i].path;
        uint64_t key;
        if (sheets.items[i].is_picture && !has_signature(path, RENDER_SIGNATURE) && key_of(path, &key)) {
            scan.out_of_memory |= !tg_map_put(&from->allocator, &read->identities, key, 0);
        }
    }
    tg_catalog_release(&from->reader, &sheets);
    return ok && (!scan.out_of_memory || TG_FAIL_MEMORY(error));
}

bool files_read_has(const files_read *read, const char *path) {
    uint64_t key;
    return key_of(path, &key) && tg_map_get(&read->identities, key) != TG_NONE;
}

void files_read_release(files_read *read, const source *from) {
    tg_map_release(&from->allocator, &read->identities);
}

static bool check_not_among(const files_read *read, const char *output, tg_error *error) {
    return !files_read_has(read, output) ||
           TG_FAIL_FILE(error, THRONG_ERROR_ARGUMENT, output, "this is part of the art, so choose another output");
}

bool check_not_input(const source *from, const tg_dep_list *deps, const char *output, tg_error *error) {
    files_read read = {0};
    bool ok = files_read_add(&read, from, deps, error) && check_not_among(&read, output, error);
    files_read_release(&read, from);
    return ok;
}

bool check_not_art(const source *from, tg_rig_decoder *foreign, const char *output, tg_error *error) {
    files_read read = {0};
    bool ok = tg_os_status(output).kind != THRONG_FILE_REGULAR ||
              (files_read_add_folder(&read, from, foreign, error) && check_not_among(&read, output, error));
    files_read_release(&read, from);
    return ok;
}

bool check_output_kind(const char *output, bool (*is_of_kind)(const char *path), const char *kind, tg_error *error) {
    tg_status status = tg_os_status(output);
    return status.kind != THRONG_FILE_REGULAR || status.size == 0 || is_of_kind(output) ||
           TG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s: it exists and is not %s, so it is left alone", output, kind);
}
