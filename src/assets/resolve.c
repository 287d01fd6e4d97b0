/* From a handle to the art that it stands for, loading it and reporting what is missing. */
#include "assets/context.h"

static void describe_lack(const throng_context *context, const tg_named_slot *named, bool clip, tg_error *error) {
    const tg_sheet *sheet = &named->sheet->content->sheet;
    const char *kind = clip ? "clip" : "image";
    if (!named->name.id) {
        tg_set_error(error, THRONG_ERROR_NOT_FOUND, "%s: it has no %ss", named->sheet->path, kind);
        return;
    }
    tg_suggestion suggestion = {.wanted = throng_name_text(context, named->name)};
    for (uint32_t i = 0; i < (clip ? sheet->clips.count : sheet->images.count); i++) {
        tg_suggest(&suggestion, clip ? sheet->clips.items[i].name : sheet->images.items[i].name);
    }
    tg_set_error(error, THRONG_ERROR_NOT_FOUND, "%s: it has no %s '%s'%s%s%s", named->sheet->path, kind,
                 suggestion.wanted, suggestion.best ? " (did you mean '" : "", TG_OR(suggestion.best, ""),
                 suggestion.best ? "'?)" : "");
}

static tg_availability settle(throng_context *context, tg_named_slot *named, uint32_t slot, bool clip, int32_t priority,
                              uint32_t *real) {
    *real = named->real;
    bool stands_in = named->real != slot && named->name.id;
    if ((stands_in || named->real == TG_NONE) && !named->reported && priority != TG_PRIORITY_NEVER) {
        tg_error error;
        describe_lack(context, named, clip, &error);
        named->reported = true;
        if (named->real == TG_NONE) {
            context->error = error;
            tg_log(context, THRONG_LOG_ERROR, "%s", error.message);
        } else {
            tg_log(context, THRONG_LOG_WARNING, "%s; playing '%s' instead", error.message,
                   tg_slot_clip(&context->art, slot)->name);
        }
    }
    return named->real == TG_NONE ? TG_MISSING : TG_READY;
}

tg_availability tg_resolve_image(throng_context *context, throng_image image, int32_t priority, uint32_t *real) {
    tg_sheet_registry *art = &context->art;
    uint32_t slot = tg_handle_index(image.id);
    if (!tg_handle_is_live(&art->image_handles, image.id) || slot == TG_SLOT_UNUSED) {
        return TG_STALE;
    }
    tg_availability sheet = tg_resolve_sheet(context, art->images.items[slot].named.sheet, priority);
    return sheet == TG_READY ? settle(context, &art->images.items[slot].named, slot, false, priority, real) : sheet;
}

tg_availability tg_resolve_clip(throng_context *context, throng_clip clip, int32_t priority, uint32_t *real) {
    tg_sheet_registry *art = &context->art;
    uint32_t slot = tg_handle_index(clip.id);
    if (!tg_handle_is_live(&art->clip_handles, clip.id)) {
        return TG_STALE;
    }
    tg_availability sheet = tg_resolve_sheet(context, art->clips.items[slot].named.sheet, priority);
    return sheet == TG_READY ? settle(context, &art->clips.items[slot].named, slot, true, priority, real) : sheet;
}

throng_result tg_require_sheet(throng_context *context, tg_sheet_slot *slot) {
    tg_availability availability = tg_resolve_sheet(context, slot, TG_PRIORITY_DRAWN);
    if (availability == TG_READY) {
        return THRONG_OK;
    }
    if (availability == TG_PENDING || !slot->source) {
        tg_set_error(&context->error, THRONG_ERROR_PENDING, "%s: it is still loading", slot->path);
    } else {
        tg_set_error(&context->error, slot->source->failure_code, "%s", TG_OR(slot->source->failure, "out of memory"));
    }
    return context->error.code;
}

static throng_result explain(throng_context *context, const tg_named_slot *named, bool clip) {
    if (!named->sheet->content) {
        return tg_require_sheet(context, named->sheet);
    }
    describe_lack(context, named, clip, &context->error);
    return context->error.code;
}

throng_result tg_require_image(throng_context *context, throng_image image, const char *function, uint32_t *real) {
    tg_availability availability = tg_resolve_image(context, image, TG_PRIORITY_DRAWN, real);
    return availability == TG_READY ? THRONG_OK
           : availability == TG_STALE
               ? tg_report_bad_handle(context, function, "image", image.id)
               : explain(context, &context->art.images.items[tg_handle_index(image.id)].named, false);
}

throng_result tg_require_clip(throng_context *context, throng_clip clip, const char *function, uint32_t *real) {
    tg_availability availability = tg_resolve_clip(context, clip, TG_PRIORITY_DRAWN, real);
    return availability == TG_READY ? THRONG_OK
           : availability == TG_STALE
               ? tg_report_bad_handle(context, function, "clip", clip.id)
               : explain(context, &context->art.clips.items[tg_handle_index(clip.id)].named, true);
}

tg_shown tg_frame_shown(const tg_sheet_registry *art, uint32_t clip_slot, const tg_moment *moment) {
    const tg_named_slot *named = &art->clips.items[clip_slot].named;
    const tg_bound_sheet *content = named->sheet->content;
    tg_run run = tg_run_at(content->sheet.timings, named->index, moment);
    tg_span frames = content->sheet.clips.items[run.clip].frames;
    uint32_t frame = tg_run_frame(&run, moment);
    return (tg_shown){content, content->clip_slots[run.clip], frame, frames.count ? frames.first + frame : TG_NONE};
}
