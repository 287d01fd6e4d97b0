#include "preview_sheet.h"

#include "formats/pack/entries.h"

#include <throng/loading.h>

#include <stdio.h>

#define ENTRY_NAME "preview"

typedef struct pack_in_progress {
    tg_pack_writer writer;
    tg_map written; /* the keys of its pixels */
    tg_error *error;
} pack_in_progress;

/* Uncompressed, since every edit writes a new pack. */
static bool add_entry(pack_in_progress *pack, const char *name, uint32_t kind, uint32_t version, tg_bytes bytes) {
    tg_packed_bytes block = {bytes, bytes.size, tg_pack_checksum(bytes.data, bytes.size), TG_PACK_STORED};
    return tg_pack_add_entry(&pack->writer, name, kind, version, pack->error) &&
           tg_pack_add_stored(&pack->writer, &block, pack->error);
}

static bool add_pixels(pack_in_progress *pack, const tg_image *image, uint64_t *key) {
    *key = tg_key_of_pixels(image);
    return !image->pixels || tg_map_get(&pack->written, *key) != TG_NONE ||
           ((tg_map_put(pack->writer.allocator, &pack->written, *key, 0) || TG_FAIL_MEMORY(pack->error)) &&
            add_entry(pack, tg_name_of_key(*key).text, TG_PACK_PIXELS, TG_PACK_ENTRY_VERSION,
                      (tg_bytes){image->pixels, tg_image_bytes(image)}));
}

static uint64_t hash_appearance(const tg_image *image, uint64_t key, uint64_t hash) {
    const int32_t shape[] = {image->width, image->height, image->stored.x, image->stored.y};
    return tg_hash(&image->density, sizeof image->density, tg_hash(shape, sizeof shape, hash ^ key));
}

bool preview_sheet_write(preview_sheet *preview, const tg_sheet *sheet, tg_error *error) {
    const throng_allocator *allocator = preview->allocator = sheet->allocator;
    tg_flat_sheet flat = {*sheet, .refs = tg_alloc_zeroed(allocator, sheet->images.count, sizeof(tg_pixel_ref))};
    tg_companion *companions = tg_alloc_zeroed(allocator, sheet->companions.count + 1, sizeof *companions);
    pack_in_progress pack = {{.allocator = allocator}, .error = error};
    bool ok = (flat.refs && companions) || TG_FAIL_MEMORY(error);
    for (uint32_t i = 0; ok && i < sheet->images.count; i++) {
        ok = add_pixels(&pack, &sheet->images.items[i], &flat.refs[i].key);
        preview->pixels = hash_appearance(&sheet->images.items[i], flat.refs[i].key, preview->pixels);
    }
    for (uint32_t i = 0; ok && i < sheet->companions.count; i++) {
        tg_image companion = sheet->images.items[i / TG_COMPANION_KINDS];
        companion.pixels = sheet->companions.items[i].pixels;
        ok = add_pixels(&pack, &companion, &companions[i].key);
    }
    flat.sheet.companions.items = companions;
    tg_output tables = {.allocator = allocator};
    uint32_t version = ok ? tg_put_sheet(&tables, &flat) : 0;
    ok = ok && (!tables.failed || TG_FAIL_MEMORY(error)) &&
         add_entry(&pack, ENTRY_NAME, TG_PACK_SHEET, version, (tg_bytes){tables.bytes.items, tables.bytes.count}) &&
         tg_pack_finish(&pack.writer, &preview->pack, error);
    TG_RELEASE(allocator, &tables.bytes);
    tg_map_release(allocator, &pack.written);
    tg_pack_writer_release(&pack.writer);
    tg_free(allocator, companions);
    tg_free(allocator, flat.refs);
    return ok;
}

bool preview_sheet_load(preview_sheet *preview, throng_context *context, const char *name, tg_error *error) {
    /* Each preview has a folder of its own among the mounts. */
    char folder[32];
    snprintf(folder, sizeof folder, "%p", (void *)preview->pack.data);
    snprintf(preview->path, sizeof preview->path, "%s/" ENTRY_NAME, folder);
    throng_mount_desc mount = {.path = name, .bytes = preview->pack.data, .size = preview->pack.size, .at = folder};
    preview->mount = throng_add_mount(context, &mount);
    preview->sheet = preview->mount.id ? throng_load_sheet(context, preview->path) : (throng_sheet){0};
    if (preview->sheet.id && throng_wait_for_sheet(context, preview->sheet) == THRONG_OK) {
        return true;
    }
    throng_error last = throng_last_error(context);
    tg_set_error(error, last.code, "%s", last.message);
    preview_sheet_release(preview, context);
    return false;
}

void preview_sheet_release(preview_sheet *preview, throng_context *context) {
    if (preview->sheet.id) {
        throng_destroy_sheet(context, preview->sheet);
    }
    if (preview->mount.id) {
        throng_remove_mount(context, preview->mount);
    }
    if (preview->pack.data) {
        tg_free(preview->allocator, preview->pack.data);
    }
    *preview = (preview_sheet){0};
}
