#include "common/spare.h"

#include "common/system.h"

static bool key_of(const char *path, uint64_t *key) {
    system_identity identity = {0};
    bool exists = system_identify(path, &identity);
    *key = tg_hash(&identity, sizeof identity, 0);
    return exists;
}

bool files_read_add(files_read *read, const source *from, const tg_trail *trail, tg_error *error) {
    bool whole = !trail->incomplete;
    for (uint32_t i = 0; whole && i < trail->footprints.count; i++) {
        uint64_t key;
        whole = !key_of(TG_OR(from->archive, trail->footprints.items[i].path), &key) ||
                tg_map_put(&from->allocator, &read->identities, key, 0);
    }
    return whole || TG_FAIL_MEMORY(error);
}

bool files_read_has(const files_read *read, const char *path) {
    uint64_t key;
    return key_of(path, &key) && tg_map_get(&read->identities, key) != TG_NONE;
}

void files_read_release(files_read *read, const source *from) {
    tg_map_release(&from->allocator, &read->identities);
}

bool spare_inputs(const source *from, const tg_trail *trail, const char *output, tg_error *error) {
    files_read read = {0};
    bool spared =
        files_read_add(&read, from, trail, error) &&
        (!files_read_has(&read, output) ||
         TG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s: this is part of the art, so choose another output", output));
    files_read_release(&read, from);
    return spared;
}

bool spare_other_kinds(const char *output, bool (*is_of_kind)(const char *path), const char *kind, tg_error *error) {
    tg_status status = tg_os_status(output);
    return status.kind != THRONG_FILE_REGULAR || status.size == 0 || is_of_kind(output) ||
           TG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s: it exists and is not %s, so it is left alone", output, kind);
}
