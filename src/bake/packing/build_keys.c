/* Build keys: the inputs of each entry and the hashes of their contents, so that the next run can reuse what has not
 * changed. Every input is read and hashed in every run. Timestamps are never trusted, so a pack is the same wherever it
 * is made, however quickly a file is saved twice. */
#include "bake/packing/packing.h"

#include "files/path.h"
#include "files/tree.h"
#include "formats/maps/map_file.h"
#include "formats/pack/overrides.h"

#include <zstd.h>

enum { FOLDER_DIGEST = 1 };

/* Raise this when the same files come to give other bytes without a new release number. */
enum { PACKER_REVISION = 5 };

/* A unit's role shares a word with its action. */
enum { ROLE_SHIFT = 16 };

/* The flags of an input. */
enum { LISTED = 1 << 0, GUESSED = 1 << 1, EXACT = 1 << 2 };

/* Another release might read or compress the same files differently. */
static uint64_t packer_version(void) {
    return tg_pair(PACKER_REVISION << 24 | THRONG_VERSION_MAJOR << 16 | THRONG_VERSION_MINOR << 8 |
                       THRONG_VERSION_PATCH,
                   ZSTD_versionNumber());
}

static uint64_t digest_of_bytes(tg_bytes file) {
    return tg_pack_checksum(file.data, file.size) | 2;
}

/* 0 when out of memory. */
static uint64_t digest_of_listing(const tg_packing *packing, const char *folder, const tg_listing *listing) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < listing->count; i++) {
        const char *name = listing->items[i].name;
        char *path = tg_path_join(packing->allocator, folder, name);
        if (!path) {
            return 0;
        }
        if (!tg_is_ignored_file(name) && tg_pack_action_for(packing, path) != TG_EXCLUDE) {
            digest = tg_hash(name, strlen(name), digest);
        }
        tg_free(packing->allocator, path);
    }
    return digest | 2;
}

/* The digest is 0 for what is missing. Fails only with a transient error. */
static bool digest_path(const tg_packing *packing, const char *path, bool listed, tg_dep_list *deps, uint64_t *digest,
                        tg_error *error) {
    const tg_reader *reader = packing->job->reader;
    throng_file_kind kind = tg_files_kind(reader->files, path, deps);
    *digest = kind == THRONG_FILE_FOLDER ? FOLDER_DIGEST : 0;
    tg_listing listing;
    tg_bytes file;
    if (kind == THRONG_FILE_FOLDER && listed) {
        if (!tg_files_list(reader->files, path, deps, &listing, error)) {
            return !tg_is_transient(error->code);
        }
        *digest = digest_of_listing(packing, path, &listing);
        tg_listing_release(reader->allocator, &listing);
        return *digest || TG_FAIL_MEMORY(error);
    }
    if (kind == THRONG_FILE_REGULAR) {
        if (!tg_files_read(reader->files, path, deps, &file, error)) {
            return !tg_is_transient(error->code);
        }
        *digest = digest_of_bytes(file);
        tg_free(reader->allocator, file.data);
    }
    return true;
}

static uint32_t flags_of(bool listed, bool guessed, bool exact) {
    return (listed ? LISTED : 0U) | (guessed ? GUESSED : 0U) | (exact ? EXACT : 0U);
}

static bool add_input(tg_packing *packing, tg_unit *unit, const char *name, uint32_t flags, uint64_t digest) {
    tg_build_input input = {tg_copy_text(packing->allocator, name), flags & LISTED, flags & GUESSED, flags & EXACT,
                            digest};
    if (!input.name || !TG_PUSH(packing->allocator, &unit->inputs, input)) {
        tg_free(packing->allocator, input.name);
        return false;
    }
    return true;
}

static bool report_input(tg_packing *packing, const char *path) {
    tg_lock(packing->monitor);
    bool noted = tg_names_add(packing->allocator, &packing->job->report.inputs, path) != TG_NONE;
    tg_unlock(packing->monitor);
    return noted;
}

static bool is_recorded(const tg_unit *unit, const char *name, const tg_dep *dep) {
    /* Readers look again at what they have just looked at, so the last few are enough. */
    for (uint32_t i = unit->inputs.count, left = 16; i-- > 0 && left-- > 0;) {
        const tg_build_input *input = &unit->inputs.items[i];
        if (input->listed == dep->listed && input->guessed <= dep->guessed && input->exact >= dep->exact &&
            strcmp(input->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool record_input(tg_packing *packing, tg_unit *unit, const tg_dep *then, const char *name, tg_error *error) {
    tg_dep_list again = {0};
    uint64_t digest;
    bool ok = digest_path(packing, then->path, then->listed, &again, &digest, error) &&
              (!again.incomplete || TG_FAIL_MEMORY(error));
    tg_dep now = ok ? again.entries.items[again.entries.count - 1] : *then;
    tg_dep_list_release(packing->allocator, &again);
    /* A file that was saved meanwhile is not the one that was read. */
    unit->cacheable &= name && now.stamp == then->stamp;
    if (ok && now.stat_error != then->stat_error) {
        return TG_FAIL(error, THRONG_ERROR_IO, "%s: %s", then->path, TG_OR(now.stat_error, then->stat_error));
    }
    return ok &&
           (((!digest || report_input(packing, then->path)) &&
             (!name || add_input(packing, unit, name, flags_of(then->listed, then->guessed, then->exact), digest))) ||
            TG_FAIL_MEMORY(error));
}

bool tg_record_inputs(tg_packing *packing, tg_unit *unit, const tg_dep_list *deps, tg_bytes own, tg_error *error) {
    unit->cacheable = true;
    bool ok = (!deps->incomplete && (!own.data || add_input(packing, unit, unit->name, 0, digest_of_bytes(own)))) ||
              TG_FAIL_MEMORY(error);
    for (uint32_t i = 0; ok && i < deps->entries.count; i++) {
        const tg_dep *then = &deps->entries.items[i];
        const char *name = tg_name_in_pack(packing, then->path);
        ok = (name && is_recorded(unit, name, then) && !then->stat_error) ||
             record_input(packing, unit, then, name, error);
    }
    return ok;
}

void tg_put_build_keys(const tg_packing *packing, tg_output *output) {
    tg_put_u64(output, packer_version());
    for (uint32_t i = 0; i < packing->units.count; i++) {
        const tg_unit *unit = &packing->units.items[i];
        if (!unit->cacheable) {
            continue;
        }
        tg_put_text(output, unit->name);
        tg_put_u32(output, unit->kind);
        tg_put_u32(output, (uint32_t)unit->action | (uint32_t)unit->role << ROLE_SHIFT);
        tg_put_u32(output, unit->inputs.count);
        for (uint32_t j = 0; j < unit->inputs.count; j++) {
            tg_put_text(output, unit->inputs.items[j].name);
            tg_put_u32(output, flags_of(unit->inputs.items[j].listed, unit->inputs.items[j].guessed,
                                        unit->inputs.items[j].exact));
            tg_put_u64(output, unit->inputs.items[j].digest);
        }
    }
}

/* One read of the whole pack is far quicker than one for each block, and reused blocks then need no copies. */
static bool load_earlier_pack(tg_packing *packing) {
    const tg_pack_input *input = &packing->job->earlier->input;
    size_t size = (size_t)input->size;
    uint8_t *bytes = packing->earlier_bytes = size == input->size ? tg_alloc(packing->allocator, size, 1) : NULL;
    packing->earlier = *packing->job->earlier;
    packing->earlier.input = (tg_pack_input){.user = bytes, .size = size};
    if (bytes && !input->read) {
        memcpy(bytes, input->user, size);
    }
    tg_error ignored;
    return bytes && (!input->read || input->read(input->user, 0, bytes, size, &ignored));
}

/* False where the block is damaged. */
static bool borrow_block(const tg_packing *packing, uint32_t index, tg_packed_bytes *borrowed) {
    const tg_pack_block *block = &packing->earlier.blocks[index];
    uint64_t size = packing->earlier.input.size;
    if (block->offset > size || block->stored_size > size - block->offset) {
        return false;
    }
    tg_bytes stored = {packing->earlier_bytes + block->offset, (size_t)block->stored_size};
    *borrowed = (tg_packed_bytes){stored, block->size, block->checksum, block->codec};
    return tg_pack_checksum(stored.data, stored.size) == block->checksum;
}

void tg_read_earlier_pack(tg_packing *packing) {
    const tg_pack *earlier = packing->job->earlier;
    const tg_pack_entry *entry = earlier ? tg_pack_find(earlier, "", TG_PACK_BUILD_KEYS) : NULL;
    tg_error ignored;
    if (!entry || !tg_pack_read_entry(earlier, entry, 1024 * TG_MIB, &packing->build_keys, &ignored)) {
        return;
    }
    tg_cursor cursor = tg_cursor_over(packing->build_keys.data, packing->build_keys.size);
    if (tg_take_u64(&cursor) != packer_version() || !load_earlier_pack(packing)) {
        packing->build_keys.size = 0;
    }
}

void tg_index_build_keys(tg_packing *packing) {
    tg_cursor cursor = tg_cursor_over(packing->build_keys.data, packing->build_keys.size);
    for (bool ok = tg_take(&cursor, sizeof(uint64_t)) != NULL; ok && cursor.left > 0;) {
        uint32_t unit = tg_names_find(&packing->names, tg_take_text(&cursor));
        uint32_t offset = (uint32_t)(packing->build_keys.size - cursor.left);
        tg_take(&cursor, 2 * sizeof(uint32_t));
        for (uint32_t left = tg_take_u32(&cursor); left > 0 && !cursor.overrun; left--) {
            tg_take_text(&cursor);
            tg_take(&cursor, sizeof(uint32_t) + sizeof(uint64_t));
        }
        ok = !cursor.overrun && tg_map_put(packing->allocator, &packing->build_keys_by_unit, unit, offset);
    }
}

/* Hashes a file on disk in four system calls, which are most of the time that packing again takes. 0 on failure. */
static uint64_t digest_disk_file(const tg_packing *packing, const char *path) {
    tg_error ignored;
    tg_os_file file;
    if (!tg_os_open(path, &file, &ignored)) {
        return 0;
    }
    tg_bytes bytes = {NULL, (size_t)file.size};
    bytes.data =
        file.size <= packing->job->reader->limits.file_bytes ? tg_alloc(packing->allocator, bytes.size, 1) : NULL;
    size_t got;
    bool read = bytes.data && tg_os_read(file, 0, bytes.data, bytes.size, &got, &ignored) && got == bytes.size;
    uint64_t digest = read ? digest_of_bytes(bytes) : 0;
    tg_free(packing->allocator, bytes.data);
    tg_os_close(file);
    return digest;
}

static bool has_digest(const tg_packing *packing, const char *path, bool listed, uint64_t digest) {
    /* Every picture has four such inputs, which are the companions that it lacks. */
    if (digest == 0 && tg_is_known_missing(packing, path)) {
        return true;
    }
    if (!listed && digest > FOLDER_DIGEST && !tg_files_has_mounts(packing->job->reader->files)) {
        return digest_disk_file(packing, path) == digest;
    }
    tg_error ignored;
    uint64_t now;
    return digest_path(packing, path, listed, NULL, &now, &ignored) && now == digest;
}

static bool is_unchanged(tg_packing *packing, tg_unit *unit, tg_cursor *build_key) {
    bool same = true;
    for (uint32_t left = tg_take_u32(build_key); same && left > 0; left--) {
        const char *name = tg_take_text(build_key);
        uint32_t flags = tg_take_u32(build_key);
        uint64_t digest = tg_take_u64(build_key);
        char *path = tg_path_join(packing->allocator, packing->job->root, name);
        same = path && tg_name_in_pack(packing, path) && has_digest(packing, path, flags & LISTED, digest) &&
               add_input(packing, unit, name, flags, digest) && (!digest || report_input(packing, path));
        tg_free(packing->allocator, path);
    }
    return same;
}

static bool reuse_pixels(const tg_packing *packing, tg_unit *unit, tg_map *known, uint64_t key) {
    if (tg_map_get(known, key) != TG_NONE) {
        return true;
    }
    const tg_pack_entry *pixels = tg_pack_find(&packing->earlier, tg_name_of_key(key).text, TG_PACK_PIXELS);
    return pixels && pixels->block_count == 1 && tg_map_put(packing->allocator, known, key, 0) &&
           TG_PUSH(packing->allocator, &unit->pixels, (tg_keyed_pixels){.key = key}) &&
           borrow_block(packing, pixels->first_block, &unit->pixels.items[unit->pixels.count - 1].block);
}

static bool reuse_sheet(const tg_packing *packing, tg_unit *unit, const tg_pack_entry *entry) {
    const tg_pack *earlier = &packing->earlier;
    tg_error ignored;
    tg_pack_entry unplaced = *entry;
    unplaced.block_count = 1;
    tg_sheet_init(&unit->flat.sheet, packing->allocator, &packing->job->reader->limits);
    tg_map known = {0};
    bool ok = tg_pack_read_sheet(earlier, &unplaced, &unit->flat, &ignored);
    const tg_sheet *sheet = &unit->flat.sheet;
    for (uint32_t i = 0; ok && i < sheet->images.count; i++) {
        ok = !sheet->images.items[i].stored.width || reuse_pixels(packing, unit, &known, unit->flat.refs[i].key);
    }
    for (uint32_t i = 0; ok && i < sheet->companions.count; i++) {
        ok = !sheet->companions.items[i].key || reuse_pixels(packing, unit, &known, sheet->companions.items[i].key);
    }
    tg_map_release(packing->allocator, &known);
    return ok;
}

/* A lean pack has none, so its sheet is made again. */
static bool reuse_source(const tg_packing *packing, tg_unit *unit, const tg_pack_entry *sheet) {
    if (!tg_keeps_source(packing, unit)) {
        return true;
    }
    if (unit->role != TG_ROLE_OTHER) {
        const tg_pack_entry *file = tg_pack_find(&packing->earlier, sheet->name, TG_PACK_FILE);
        return file && file->block_count && borrow_block(packing, file->first_block, &unit->source);
    }
    const tg_pack_entry *deps = tg_pack_find_source(&packing->earlier, sheet);
    return deps && borrow_block(packing, deps->first_block + TG_DEPS_SOURCE, &unit->source);
}

static bool reuse_map(const tg_packing *packing, tg_unit *unit) {
    const tg_pack_entry *entry = tg_pack_find(&packing->earlier, unit->name, TG_PACK_MAP);
    bool ok = entry != NULL;
    for (uint32_t i = 0; ok && i < entry->block_count; i++) {
        ok = TG_PUSH(packing->allocator, &unit->map_blocks, (tg_packed_bytes){0}) &&
             borrow_block(packing, entry->first_block + i, &unit->map_blocks.items[i]);
    }
    return ok;
}

bool tg_reuse_unit(tg_packing *packing, tg_unit *unit) {
    const tg_pack *earlier = &packing->earlier;
    uint32_t offset = tg_map_get(&packing->build_keys_by_unit, (uint64_t)(unit - packing->units.items));
    if (offset == TG_NONE) {
        return false;
    }
    tg_cursor build_key = tg_cursor_over(packing->build_keys.data + offset, packing->build_keys.size - offset);
    unit->kind = tg_take_u32(&build_key);
    const uint32_t role_and_action = tg_take_u32(&build_key);
    unit->role = (tg_file_role)(role_and_action >> ROLE_SHIFT);
    unit->borrows_blocks = true;
    char name[TG_ENTRY_NAME_SIZE];
    const tg_pack_entry *entry = tg_pack_find(earlier, tg_entry_name(unit, name), unit->kind);
    bool ok =
        entry && entry->block_count > 0 && role_and_action % (1 << ROLE_SHIFT) == (uint32_t)unit->action &&
        !(unit->role == TG_ROLE_FONT && packing->job->baking) && is_unchanged(packing, unit, &build_key) &&
        (unit->role != TG_ROLE_MAP || reuse_map(packing, unit)) &&
        (unit->kind != TG_PACK_SHEET || (reuse_sheet(packing, unit, entry) && reuse_source(packing, unit, entry)));
    for (uint32_t i = 0; ok && i < (unit->kind == TG_PACK_SHEET ? 1 : entry->block_count); i++) {
        ok = TG_PUSH(packing->allocator, &unit->blocks, (tg_packed_bytes){0}) &&
             borrow_block(packing, entry->first_block + i, &unit->blocks.items[i]);
    }
    unit->version = ok ? entry->version : 0;
    unit->cacheable = ok;
    return ok;
}
