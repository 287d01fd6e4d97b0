/* Finding sheets, clips and sections in the mounts by name. */
#include "assets/loose_names.h"
#include "files/path.h"
#include "formats/pack/writer.h"

#include <stdio.h>
#include <throng/pack.h>

/* An entry of one pack, read. */
typedef struct listing {
    tg_bytes bytes; /* empty where the pack has no such entry */
    char at[TG_PATH_SIZE];
} listing;

static bool read_listing(tg_sheet_registry *registry, throng_mount mount, const char *name, uint32_t kind, listing *out,
                         tg_error *error) {
    tg_mount_ref held;
    const tg_pack *pack = tg_acquire_pack(registry->core->files, mount, &held);
    out->bytes = (tg_bytes){0};
    if (!pack) {
        return true;
    }
    const tg_pack_entry *entry = tg_pack_find(pack, name, kind);
    bool read = !entry || tg_pack_read_entry(pack, entry, registry->core->desc.limits.file_bytes, &out->bytes, error) ||
                TG_FAIL_IN(error, "%s", held.name);
    registry->core->counts.files_read += entry != NULL;
    registry->core->counts.game_thread_reads += entry != NULL;
    tg_path_copy(out->at, sizeof out->at, held.at);
    tg_files_release_mount(registry->core->files, &held);
    return read;
}

static throng_sheet load_inside(tg_sheet_registry *registry, const char *at, const char *name) {
    char *path = tg_path_join(registry->allocator, at, name);
    throng_sheet sheet = path ? tg_load_sheet(registry, path) : (throng_sheet){0};
    if (!path) {
        tg_report_memory(registry->core, name);
    }
    tg_free(registry->allocator, path);
    return sheet;
}

#define EACH_PACK(mount, registry) \
    for (throng_mount mount = tg_next_pack((registry)->core->files, (throng_mount){0}); (mount).id; \
         (mount) = tg_next_pack((registry)->core->files, mount))

/* ---- Sheets and clips ---- */

/* Adds to a table of the same form those of a pack's sheets that the name might mean, under the paths that the game
 * knows them by. A clip counts only where no other mount has replaced its sheet. */
static void add_candidates(tg_sheet_registry *registry, throng_mount mount, const listing *contents, const char *name,
                           bool for_clip, tg_output *table) {
    const bool is_only_mount = registry->core->mounts_added - registry->core->mounts_removed == 1;
    for (tg_cursor cursor = tg_cursor_over(contents->bytes.data, contents->bytes.size); cursor.left > 0;) {
        const char *within = tg_take_text(&cursor);
        uint32_t flags = tg_take_u32(&cursor);
        bool has_clip = false;
        for (uint32_t clips = tg_take_u32(&cursor); clips > 0 && !cursor.overrun; clips--) {
            has_clip |= strcmp(tg_take_text(&cursor), name) == 0;
        }
        if (for_clip ? !has_clip : strcmp(contents->at, ".") == 0 && !tg_path_matches_name(within, name)) {
            continue;
        }
        char path[2 * TG_PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", contents->at, within);
        tg_path_normalize_in_place(path);
        if (for_clip ? is_only_mount || tg_files_find_mount(registry->core->files, path).id == mount.id
                     : tg_path_matches_name(path, name)) {
            tg_put_text(table, path);
            tg_put_u32(table, flags);
            tg_put_u32(table, 1);
            tg_put_text(table, name);
        }
    }
}

/* What is found points into `table`, or into that of the loose names. */
static bool search(tg_sheet_registry *registry, const char *name, bool for_clip, tg_output *table,
                   tg_name_matches *found, tg_error *error) {
    uint32_t other_mounts = registry->core->mounts_added - registry->core->mounts_removed;
    EACH_PACK(mount, registry) {
        listing contents;
        if (!read_listing(registry, mount, "", TG_PACK_CONTENTS, &contents, error)) {
            return false;
        }
        add_candidates(registry, mount, &contents, name, for_clip, table);
        tg_free(registry->allocator, contents.bytes.data);
        other_mounts--;
    }
    if (table->failed) {
        return TG_FAIL_MEMORY(error);
    }
    *found = tg_search_contents((tg_bytes){table->bytes.items, table->bytes.count}, name, for_clip);
    return found->first || !other_mounts || tg_search_loose_names(registry, name, for_clip, found, error);
}

static throng_sheet find_sheet(tg_sheet_registry *registry, const char *name, bool for_clip) {
    const char *what = for_clip ? "clip" : "sheet";
    tg_output table = {.allocator = registry->allocator};
    tg_name_matches found = {0};
    throng_sheet sheet = {0};
    tg_error error;
    if (!tg_is_cached_miss(registry, name, for_clip) && !search(registry, name, for_clip, &table, &found, &error)) {
        tg_prefix_error(&error, "looking for the %s '%s'", what, name);
        tg_report(registry->core, &error);
    } else if (!found.first) {
        tg_cache_miss(registry, name, for_clip);
        tg_report_error(registry->core, THRONG_ERROR_NOT_FOUND, "no mount has a %s called '%s'", what, name);
    } else if (found.second) {
        tg_report_error(registry->core, THRONG_ERROR_ARGUMENT, "the %s '%s' could be that of %s or of %s", what, name,
                        found.first, found.second);
    } else {
        sheet = tg_load_sheet(registry, found.first);
    }
    TG_RELEASE(registry->allocator, &table.bytes);
    return sheet;
}

throng_sheet throng_find_sheet(throng_context *context, const char *name) {
    tg_sheet_registry *registry = tg_registry_of(context);
    char path[TG_PATH_SIZE];
    name = TG_OR(name, "");
    return find_sheet(registry, tg_path_copy(path, sizeof path, name) ? path : name, false);
}

throng_clip throng_find_clip_anywhere(throng_context *context, const char *name) {
    tg_sheet_registry *registry = tg_registry_of(context);
    throng_sheet sheet = find_sheet(registry, TG_OR(name, ""), true);
    return sheet.id ? throng_find_clip(context, sheet, name) : (throng_clip){0};
}

/* ---- Sections ---- */

static throng_result prefetch_list(throng_context *context, const listing *from, int priority) {
    tg_sheet_registry *registry = tg_registry_of(context);
    throng_result result = THRONG_OK;
    for (tg_cursor list = tg_cursor_over(from->bytes.data, from->bytes.size); result == THRONG_OK && list.left > 0;) {
        throng_sheet sheet = load_inside(registry, from->at, tg_take_text(&list));
        throng_image image = sheet.id ? throng_find_image(context, sheet, tg_take_text(&list)) : (throng_image){0};
        result = image.id ? throng_prefetch_image(context, image, priority) : registry->core->error.code;
    }
    return result;
}

/* Where no pack has the section. Only this thread unmounts, so the names stay valid after the mount is released. */
static throng_result report_missing_section(tg_sheet_registry *registry, const char *name) {
    tg_suggestion suggestion = {.wanted = name};
    bool any = false;
    EACH_PACK(mount, registry) {
        tg_mount_ref held;
        const tg_pack *pack = tg_acquire_pack(registry->core->files, mount, &held);
        for (uint32_t i = 0; pack && i < pack->entry_count; i++) {
            if (pack->entries[i].kind == TG_PACK_SECTION && *pack->entries[i].name) {
                tg_suggest(&suggestion, pack->entries[i].name);
                any = true;
            }
        }
        if (pack) {
            tg_files_release_mount(registry->core->files, &held);
        }
    }
    return !any ? THRONG_OK
                : tg_report_error(registry->core, THRONG_ERROR_NOT_FOUND,
                                  "no mounted pack has a section '%s'" TG_SUGGESTION_FORMAT, name,
                                  TG_SUGGESTION_ARGUMENTS(suggestion));
}

throng_result throng_prefetch_section(throng_context *context, const char *name, int priority) {
    tg_sheet_registry *registry = tg_registry_of(context);
    bool found = false;
    name = TG_OR(name, "");
    EACH_PACK(mount, registry) {
        listing section;
        tg_error error;
        throng_result result = read_listing(registry, mount, name, TG_PACK_SECTION, &section, &error)
                                   ? prefetch_list(context, &section, priority)
                                   : tg_report(registry->core, &error);
        found = found || section.bytes.data;
        tg_free(registry->allocator, section.bytes.data);
        if (result != THRONG_OK) {
            return result;
        }
    }
    return found ? THRONG_OK : report_missing_section(registry, name);
}
