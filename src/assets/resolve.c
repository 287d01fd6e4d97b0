/* From a handle to the art that it stands for, loading it and reporting what is missing. */
#include "assets/registry.h"

static void describe_missing(const tg_sheet_registry *registry, const tg_named_slot *named, tg_art_kind kind,
                             tg_error *error) {
    const tg_sheet *sheet = &named->sheet->content->sheet;
    const bool clip = kind == TG_CLIP;
    if (!named->name.id) {
        tg_set_error(error, THRONG_ERROR_NOT_FOUND, "%s: it has no %ss", named->sheet->path, tg_art_kind_name(kind));
        return;
    }
    tg_suggestion suggestion = {.wanted = tg_name_text(registry, named->name)};
    for (uint32_t i = 0; i < (clip ? sheet->clips.count : sheet->images.count); i++) {
        tg_suggest(&suggestion, clip ? sheet->clips.items[i].name : sheet->images.items[i].name);
    }
    tg_set_error(error, THRONG_ERROR_NOT_FOUND, "%s: it has no %s '%s'" TG_SUGGESTION_FORMAT, named->sheet->path,
                 tg_art_kind_name(kind), suggestion.wanted, TG_SUGGESTION_ARGUMENTS(suggestion));
}

/* Logs, once, that a name is missing or has fallen back. */
static void report_missing(tg_sheet_registry *registry, tg_art_kind kind, uint32_t slot) {
    tg_named_slot *named = &tg_slots_of(registry, kind)->items[slot];
    tg_error error;
    describe_missing(registry, named, kind, &error);
    named->reported = true;
    if (named->resolved == TG_NONE) {
        registry->core->error = error;
        tg_log(registry->core, THRONG_LOG_ERROR, "%s", error.message);
    } else {
        tg_log(registry->core, THRONG_LOG_WARNING, "%s; playing '%s' instead", error.message,
               tg_slot_clip(registry, slot)->name);
    }
}

/* When streaming: whether a change of the mounts may yet bring a name that the sheet lacks. Starts to find out. */
static bool may_gain_names(tg_sheet_registry *registry, tg_sheet_slot *sheet, int32_t priority) {
    if (!registry->core->desc.streaming || sheet->role != TG_SHEET_FILE) {
        return false;
    }
    bool behind = sheet->source->mount_changes != tg_mount_changes(registry->core);
    if (behind && priority != TG_PRIORITY_NEVER) {
        sheet->rechecking = true;
        tg_asset_request(registry->loader, sheet->source, priority);
    }
    return behind || sheet->replacement;
}

/* Without streaming, an answer comes from the files that the mounts serve now. A flush checks every asset at its start.
 */
static void follow_mounts(tg_sheet_registry *registry, tg_sheet_slot *sheet) {
    if (!registry->core->desc.streaming && registry->mount_changes != tg_mount_changes(registry->core)) {
        tg_sheet_follow_mounts(registry, sheet);
    }
}

tg_availability tg_resolve_art(tg_sheet_registry *registry, tg_art_kind kind, uint32_t id, int32_t priority,
                               uint32_t *resolved) {
    const tg_slot_table *table = tg_slots_of(registry, kind);
    uint32_t slot = tg_handle_index(id);
    if (!tg_handle_is_live(&table->handles, id) || (kind == TG_IMAGE && slot == TG_SLOT_UNUSED)) {
        return TG_STALE;
    }
    tg_availability sheet = tg_resolve_sheet(registry, table->items[slot].sheet, priority);
    if (sheet != TG_READY) {
        return sheet;
    }
    const tg_named_slot *named = &table->items[slot];
    if (named->dormant) {
        tg_slot_activate(registry, kind, slot);
    }
    *resolved = named->resolved;
    bool fell_back = kind == TG_CLIP && named->resolved != slot && named->name.id;
    if (named->resolved == TG_NONE && may_gain_names(registry, named->sheet, priority)) {
        return TG_PENDING;
    }
    if ((fell_back || named->resolved == TG_NONE) && !named->reported && priority != TG_PRIORITY_NEVER) {
        report_missing(registry, kind, slot);
    }
    return *resolved == TG_NONE ? TG_MISSING : TG_READY;
}

static throng_result explain_not_loaded(tg_sheet_registry *registry, const tg_sheet_slot *slot,
                                        tg_availability availability) {
    tg_error *error = &registry->core->error;
    if (availability == TG_PENDING || !slot->source) {
        tg_set_error(error, THRONG_ERROR_PENDING, "%s: it is still loading", slot->path);
    } else {
        tg_set_error(error, slot->source->failure_code, "%s", TG_OR(slot->source->failure, "out of memory"));
    }
    return error->code;
}

throng_result tg_require_sheet(tg_sheet_registry *registry, tg_sheet_slot *slot) {
    follow_mounts(registry, slot);
    tg_availability availability = tg_resolve_sheet(registry, slot, TG_PRIORITY_DRAWN);
    return availability == TG_READY ? THRONG_OK : explain_not_loaded(registry, slot, availability);
}

throng_result tg_require_art(tg_sheet_registry *registry, tg_art_kind kind, uint32_t id, const char *function,
                             uint32_t *resolved) {
    const tg_slot_table *table = tg_slots_of(registry, kind);
    if (tg_handle_is_live(&table->handles, id)) {
        follow_mounts(registry, table->items[tg_handle_index(id)].sheet);
    }
    tg_availability availability = tg_resolve_art(registry, kind, id, TG_PRIORITY_DRAWN, resolved);
    if (availability == TG_READY) {
        return THRONG_OK;
    }
    if (availability == TG_STALE) {
        return tg_report_bad_handle(registry->core, function, tg_art_kind_name(kind), id);
    }
    const tg_named_slot *named = &table->items[tg_handle_index(id)];
    if (availability == TG_PENDING || !named->sheet->content) {
        return explain_not_loaded(registry, named->sheet, availability);
    }
    describe_missing(registry, named, kind, &registry->core->error);
    return registry->core->error.code;
}

tg_shown tg_frame_shown(const tg_sheet_registry *registry, uint32_t clip_slot, const tg_moment *moment) {
    const tg_named_slot *named = &registry->clips.items[clip_slot];
    const tg_bound_sheet *content = named->sheet->content;
    tg_run run = tg_run_at(content->sheet.timings, named->index, moment);
    tg_span frames = content->sheet.clips.items[run.clip].frames;
    uint32_t frame = tg_run_frame(&run, moment);
    return (tg_shown){content, content->clip_slots[run.clip], frame, frames.count ? frames.first + frame : TG_NONE};
}
