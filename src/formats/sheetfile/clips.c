/* Applies each layer's "clips" over the sources' own, from the furthest template to the file itself. */
#include "formats/sheetfile/loader.h"

tg_draft *tg_add_draft(tg_sheet_loader *loader, const char *name) {
    uint32_t index = loader->drafts.count;
    if (index >= loader->reader->limits.frames) {
        tg_set_error(loader->error, THRONG_ERROR_LIMIT, "more than %u clips (the limit is throng_limits.frames)",
                     index);
        return NULL;
    }
    tg_draft draft = {.name = tg_register_name(loader, &loader->drafts_by_name, name, index),
                      .unit = -1,
                      .mode = THRONG_MODE_LOOP,
                      .absent = true};
    if (!draft.name || !TG_PUSH(loader->reader->allocator, &loader->drafts, draft)) {
        (void)tg_out_of_memory(loader);
        return NULL;
    }
    return &loader->drafts.items[index];
}

static tg_draft *find_draft(const tg_sheet_loader *loader, const char *name) {
    uint32_t index = tg_look_up(loader, &loader->drafts_by_name, name);
    return index < loader->drafts.count ? &loader->drafts.items[index] : NULL;
}

static tg_suggestion suggest_clip(const tg_sheet_loader *loader, const char *name) {
    tg_suggestion suggestion = {.wanted = name};
    for (uint32_t i = 0; i < loader->drafts.count; i++) {
        const tg_draft *draft = &loader->drafts.items[i];
        if (!draft->absent) {
            tg_suggest(&suggestion, draft->name);
        }
    }
    return suggestion;
}

static bool fail_unknown_clip(const tg_sheet_loader *loader, tg_node node, const char *what, const char *name) {
    tg_suggestion suggestion = suggest_clip(loader, name);
    tg_report_unknown(loader, node, what, &suggestion);
    return false;
}

static bool define(tg_sheet_loader *loader, uint32_t layer, tg_node clip, uint32_t depth);

static bool copy_base_clip(tg_sheet_loader *loader, uint32_t layer, tg_draft *draft, tg_node like, uint32_t depth) {
    const char *name = json_string_value(like.value);
    const tg_draft *model = find_draft(loader, name);
    if (model && model->in_progress) {
        return TG_JSON_FAIL(like, loader->error, THRONG_ERROR_FORMAT, "the clips form a cycle, back to '%.80s'", name);
    }
    if (depth >= loader->reader->limits.nesting) {
        return TG_JSON_FAIL(like, loader->error, THRONG_ERROR_LIMIT,
                            "clips are like other clips more than %u deep (the limit is throng_limits.nesting)", depth);
    }
    if (!define(loader, layer, tg_json_get(tg_section(loader, layer, "clips"), name), depth + 1)) {
        return false;
    }
    if (!model || model->absent) {
        return fail_unknown_clip(loader, like, "clip", name);
    }
    tg_clear_frames(loader, draft);
    draft->unit = model->unit;
    draft->mode = model->mode;
    draft->reverse = model->reverse;
    draft->repeat = model->repeat;
    draft->next = model->next;
    draft->next_at = model->next_at;
    for (uint32_t i = 0; i < model->frames.count; i++) {
        if (!tg_push_frame(loader, draft, model->frames.items[i])) {
            return TG_JSON_FAIL_AT(like, loader->error);
        }
    }
    return true;
}

static bool set_play_mode(const tg_sheet_loader *loader, tg_draft *draft, tg_node clip) {
    tg_node mode = tg_json_get(clip, "mode");
    tg_node repeat = tg_json_get(clip, "repeat");
    tg_node next = tg_json_get(clip, "next");
    int choice = 0;
    if (mode.value && tg_json_choice(mode, tg_mode_names, &choice, loader->error)) {
        draft->mode = (throng_mode)(THRONG_MODE_LOOP + choice);
    }
    if (mode.value || repeat.value) {
        draft->repeat = (uint32_t)json_number_value(repeat.value);
    }
    if (next.value) {
        draft->next = json_string_value(next.value);
        draft->next_at = next;
    }
    return tg_json_bool(tg_json_optional(clip, "reverse"), &draft->reverse, loader->error);
}

/* Whether a nearer layer removes the clip or gives it new frames, so that errors in this layer do not matter. */
static bool is_superseded(const tg_sheet_loader *loader, uint32_t layer, const char *name) {
    while (layer-- > 0) {
        const json_t *clip = tg_json_get(tg_section(loader, layer, "clips"), name).value;
        if (json_is_null(clip) || json_object_get(clip, "frames") || json_object_get(clip, "like")) {
            return true;
        }
    }
    return false;
}

static bool define(tg_sheet_loader *loader, uint32_t layer, tg_node clip, uint32_t depth) {
    tg_draft *draft = json_is_object(clip.value) ? find_draft(loader, clip.key) : NULL;
    if (!draft || draft->applied == clip.value) {
        return true;
    }
    draft->applied = clip.value;
    draft->in_progress = true;
    tg_node like = tg_json_get(clip, "like");
    bool has_frames = json_object_get(clip.value, "frames") != NULL;
    bool ok = like.value
                  ? copy_base_clip(loader, layer, draft, like, depth)
                  : has_frames || !draft->absent ||
                        fail_unknown_clip(loader, clip, "'frames' key here, and no clip to change called", clip.key);
    ok = ok && set_play_mode(loader, draft, clip) && tg_edit_frames(loader, draft, clip);
    draft->in_progress = false;
    draft->absent = !ok;
    bool warn = (has_frames || loader->reader->pedantic) && !is_superseded(loader, layer, clip.key);
    return ok || tg_tolerate_in_template(loader, clip, "it lacks a clip of its template", warn);
}

/* Removing a clip that is not there is harmless, and says that its absence is meant. */
static void warn_if_misspelt(tg_sheet_loader *loader, tg_node clip) {
    const char *meant =
        loader->template_mismatches++ < TG_MAX_TEMPLATE_MISMATCHES ? suggest_clip(loader, clip.key).best : NULL;
    if (meant) {
        tg_json_warn(clip, "there is no such clip to remove; did you mean '%.80s'?", meant);
    }
}

static bool apply_layer(tg_sheet_loader *loader, uint32_t layer) {
    tg_node first = tg_json_first(tg_section(loader, layer, "clips"));
    /* Every draft is made first, so that none moves while it is being defined. */
    for (tg_node clip = first; clip.value; clip = tg_json_next(clip)) {
        if (tg_look_up(loader, &loader->drafts_by_name, clip.key) != TG_NONE) {
            continue;
        }
        if (json_is_null(clip.value) && layer == 0) {
            warn_if_misspelt(loader, clip);
        }
        if (!tg_add_draft(loader, clip.key)) {
            return false;
        }
    }
    for (tg_node clip = first; clip.value; clip = tg_json_next(clip)) {
        if (!define(loader, layer, clip, 0)) {
            return false;
        }
    }
    /* Last, so that a clip's "like" can name one that is removed. */
    for (tg_node clip = first; clip.value; clip = tg_json_next(clip)) {
        tg_draft *draft = find_draft(loader, clip.key);
        if (draft && json_is_null(clip.value)) {
            draft->absent = true;
        }
    }
    return true;
}

static bool set_next(tg_sheet_loader *loader, const tg_draft *draft, tg_clip *clip) {
    const tg_draft *next = draft->next ? find_draft(loader, draft->next) : NULL;
    clip->next_name = next && !next->absent ? next->name : NULL;
    if (clip->next_name || !draft->next || !draft->next_at.value) {
        return true;
    }
    return fail_unknown_clip(loader, draft->next_at, "clip", draft->next) ||
           tg_tolerate_in_template(loader, draft->next_at, "a clip has none to follow it", !next);
}

static bool add_clip(tg_sheet_loader *loader, const tg_draft *draft) {
    tg_clip *clip = tg_sheet_add_clip(loader->sheet, draft->name, loader->error);
    if (!clip || !set_next(loader, draft, clip)) {
        return false;
    }
    clip->mode = draft->mode;
    clip->reverse = draft->reverse;
    clip->repeat = draft->repeat;
    for (uint32_t i = 0; i < draft->frames.count; i++) {
        const tg_draft_frame *source = &draft->frames.items[i];
        if (source->missing != TG_NONE) {
            tg_image_entry *entry = &loader->entries.items[source->missing];
            const tg_sprite_listener *listener = loader->listener;
            tg_warn_of_missing(loader, entry);
            if (listener && listener->on_missing_frame &&
                !listener->on_missing_frame(listener->user, draft->name, i, entry->name)) {
                return tg_out_of_memory(loader);
            }
            continue;
        }
        tg_frame *frame = tg_sheet_add_frame(loader->sheet, 0, loader->error);
        if (!frame) {
            return false;
        }
        *frame = source->frame;
        if (source->ticks != TG_NONE) {
            frame->hold = (draft->unit < 0 ? frame->hold : draft->unit) * source->ticks;
        }
    }
    return true;
}

bool tg_make_clips(tg_sheet_loader *loader) {
    for (uint32_t layer = loader->layers.count; layer-- > 0;) {
        if (!apply_layer(loader, layer)) {
            return false;
        }
    }
    /* Poses that no frame uses are built too, so that their errors are reported. */
    for (tg_node pose = tg_json_first(tg_section(loader, 0, "poses")); pose.value; pose = tg_json_next(pose)) {
        tg_pose built;
        if (!tg_find_pose(loader, pose, pose.key, 0, &built)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < loader->drafts.count; i++) {
        if (!loader->drafts.items[i].absent && !add_clip(loader, &loader->drafts.items[i])) {
            return false;
        }
    }
    return true;
}
