/* Finding sheets, clips and sections in the mounts by name. */
#include "assets/packs/state.h"
#include "files/path.h"

#include <throng/pack.h>

/* An entry of one pack, read. */
typedef struct listing {
    tg_bytes bytes; /* empty where the pack has no such entry */
    char at[TG_PATH_SIZE];
} listing;

static bool read_listing(throng_context *context, throng_mount mount, const char *name, uint32_t kind, listing *out,
                         tg_error *error) {
    tg_held_mount held;
    const tg_pack *pack = tg_hold_pack(context->files, mount, &held);
    out->bytes = (tg_bytes){0};
    if (!pack) {
        return true;
    }
    const tg_pack_entry *entry = tg_pack_find(pack, name, kind);
    bool read = !entry || tg_pack_read_entry(pack, entry, context->desc.limits.file_bytes, &out->bytes, error) ||
                TG_FAIL_IN(error, "%s", held.name);
    context->counts.files_read += entry != NULL;
    context->counts.game_thread_reads += entry != NULL;
    tg_path_copy(out->at, sizeof out->at, held.at);
    tg_files_let_go(context->files, &held);
    return read;
}

static throng_sheet load_inside(throng_context *context, const char *at, const char *name) {
    char *path = tg_path_join(&context->allocator, at, name);
    throng_sheet sheet = path ? throng_load_sheet(context, path) : (throng_sheet){0};
    if (!path) {
        tg_complain(context, THRONG_ERROR_MEMORY, "%s: out of memory", name);
    }
    tg_free(&context->allocator, path);
    return sheet;
}

#define EACH_PACK(mount, context) \
    for (throng_mount mount = tg_next_pack((context)->files, (throng_mount){0}); (mount).id; \
         (mount) = tg_next_pack((context)->files, mount))

/* ---- Sheets and clips ---- */

static throng_sheet load_match(throng_context *context, const char *at, tg_name_matches found, const char *what,
                               const char *name) {
    if (found.second) {
        tg_complain(context, THRONG_ERROR_ARGUMENT, "the %s '%s' could be that of %s or of %s", what, name, found.first,
                    found.second);
    }
    return found.first && !found.second ? load_inside(context, at, found.first) : (throng_sheet){0};
}

static throng_sheet find_sheet(throng_context *context, const char *name, bool for_clip) {
    const char *what = for_clip ? "clip" : "sheet";
    uint32_t other_mounts = context->mounts_added - context->mounts_removed;
    tg_error error;
    EACH_PACK(mount, context) {
        listing contents;
        if (!read_listing(context, mount, "", TG_PACK_CONTENTS, &contents, &error)) {
            tg_report(context, &error);
            return (throng_sheet){0};
        }
        tg_name_matches found = tg_search_contents(contents.bytes, name, for_clip);
        throng_sheet sheet = load_match(context, contents.at, found, what, name);
        tg_free(&context->allocator, contents.bytes.data);
        if (found.first) {
            return sheet;
        }
        other_mounts--;
    }
    tg_name_matches found = {0};
    if (other_mounts && !tg_search_loose_names(context, name, for_clip, &found, &error)) {
        tg_prefix_error(&error, "looking for the %s '%s'", what, name);
        tg_report(context, &error);
    } else if (!found.first) {
        tg_complain(context, THRONG_ERROR_NOT_FOUND, "no mount has a %s called '%s'", what, name);
    }
    return load_match(context, ".", found, what, name);
}

throng_sheet throng_find_sheet(throng_context *context, const char *name) {
    return find_sheet(context, TG_OR(name, ""), false);
}

throng_clip throng_find_clip_anywhere(throng_context *context, const char *name) {
    throng_sheet sheet = find_sheet(context, TG_OR(name, ""), true);
    return sheet.id ? throng_find_clip(context, sheet, name) : (throng_clip){0};
}

/* ---- Sections ---- */

static throng_result prefetch_list(throng_context *context, const listing *from, int priority) {
    throng_result result = THRONG_OK;
    for (tg_cursor list = tg_cursor_over(from->bytes.data, from->bytes.size); result == THRONG_OK && list.left > 0;) {
        throng_sheet sheet = load_inside(context, from->at, tg_take_text(&list));
        throng_image image = sheet.id ? throng_find_image(context, sheet, tg_take_text(&list)) : (throng_image){0};
        result = image.id ? throng_prefetch_image(context, image, priority) : context->error.code;
    }
    return result;
}

/* Where no pack has the section. Only this thread unmounts, so the names outlast the holding. */
static throng_result explain_lack(throng_context *context, const char *name) {
    tg_suggestion suggestion = {.wanted = name};
    bool any = false;
    EACH_PACK(mount, context) {
        tg_held_mount held;
        const tg_pack *pack = tg_hold_pack(context->files, mount, &held);
        for (uint32_t i = 0; pack && i < pack->entry_count; i++) {
            if (pack->entries[i].kind == TG_PACK_SECTION && *pack->entries[i].name) {
                tg_suggest(&suggestion, pack->entries[i].name);
                any = true;
            }
        }
        if (pack) {
            tg_files_let_go(context->files, &held);
        }
    }
    return !any ? THRONG_OK
                : tg_complain(context, THRONG_ERROR_NOT_FOUND, "no mounted pack has a section '%s'%s%s%s", name,
                              suggestion.best ? " (did you mean '" : "", TG_OR(suggestion.best, ""),
                              suggestion.best ? "'?)" : "");
}

throng_result throng_prefetch_section(throng_context *context, const char *name, int priority) {
    bool found = false;
    name = TG_OR(name, "");
    EACH_PACK(mount, context) {
        listing section;
        tg_error error;
        throng_result result = read_listing(context, mount, name, TG_PACK_SECTION, &section, &error)
                                   ? prefetch_list(context, &section, priority)
                                   : tg_report(context, &error);
        found = found || section.bytes.data;
        tg_free(&context->allocator, section.bytes.data);
        if (result != THRONG_OK) {
            return result;
        }
    }
    return found ? THRONG_OK : explain_lack(context, name);
}
