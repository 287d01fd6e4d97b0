/* A table of names like a pack's, for the files of the other mounts. */
#include "assets/packs/state.h"
#include "formats/catalog.h"
#include "formats/pack/writer.h"

typedef struct loose_names {
    tg_output table;
    uint32_t mount_changes; /* when it was made, and 0 before */
} loose_names;

static void release(throng_context *context) {
    loose_names *names = context->extensions[TG_EXTENSION_LOOSE_NAMES].state;
    TG_RELEASE(&context->allocator, &names->table.bytes);
    tg_free(&context->allocator, names);
}

static void put_path(tg_output *table, const tg_catalog *sheets, const char *path, const tg_catalog_entry *listed) {
    tg_put_text(table, path);
    tg_put_u32(table, listed != NULL);
    tg_put_u32(table, listed ? listed->clip_count : 0);
    for (uint32_t i = 0; listed && i < listed->clip_count; i++) {
        tg_put_text(table, sheets->clips.items[listed->first_clip + i]);
    }
}

static bool put_catalog(tg_output *table, const tg_catalog *sheets, tg_error *error) {
    tg_map listed = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < sheets->entries.count; i++) {
        const tg_catalog_entry *entry = &sheets->entries.items[i];
        put_path(table, sheets, entry->path, entry);
        ok = tg_map_put(table->allocator, &listed, tg_names_find(&sheets->texts, entry->path), i);
    }
    for (uint32_t i = 0; ok && i < sheets->paths.count; i++) {
        if (tg_map_get(&listed, tg_names_find(&sheets->texts, sheets->paths.items[i])) == TG_NONE) {
            put_path(table, sheets, sheets->paths.items[i], NULL);
        }
    }
    tg_map_release(table->allocator, &listed);
    return (ok && !table->failed) || TG_FAIL_MEMORY(error);
}

/* Where it succeeds, `error` is left as any read that failed on the way. */
static bool survey(throng_context *context, tg_output *table, tg_error *error) {
    tg_reader reader = tg_context_reader(context);
    tg_catalog sheets;
    bool ok = tg_catalog_list(&reader, ".", &(tg_catalog_desc){.read_root = true}, &sheets, error)
                  ? put_catalog(table, &sheets, error)
                  : error->code == THRONG_ERROR_NOT_FOUND;
    if (ok) {
        *error = sheets.failed_read;
    }
    tg_catalog_release(&reader, &sheets);
    return ok;
}

bool tg_search_loose_names(throng_context *context, const char *name, bool for_clip, tg_name_matches *found,
                           tg_error *error) {
    tg_extension *extension = &context->extensions[TG_EXTENSION_LOOSE_NAMES];
    loose_names *names = TG_OR(extension->state, tg_alloc_zeroed(&context->allocator, 1, sizeof *names));
    if (!names) {
        return TG_FAIL_MEMORY(error);
    }
    *extension = (tg_extension){.state = names, .release = release};

    uint32_t changes = context->mounts_added + context->mounts_removed;
    tg_output *table = &names->table;
    if (names->mount_changes == changes) {
        *found = tg_search_contents((tg_bytes){table->bytes.items, table->bytes.count}, name, for_clip);
        if (found->first && !found->second) {
            return true;
        }
    }
    TG_RELEASE(&context->allocator, &table->bytes);
    *table = (tg_output){.allocator = &context->allocator};
    names->mount_changes = 0;
    if (!survey(context, table, error)) {
        return false;
    }
    names->mount_changes = changes;
    *found = tg_search_contents((tg_bytes){table->bytes.items, table->bytes.count}, name, for_clip);
    return found->first || error->code == THRONG_OK;
}
