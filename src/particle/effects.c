/* Finding, making and asking about effects. A handle is that of a sheet over a name in it. */
#include "particle/effects.h"

#include "frame/sprite_programs.h"

static throng_sheet sheet_of(throng_effect effect) {
    return (throng_sheet){(uint32_t)(effect.id >> 32)};
}

static void describe_missing(const tg_sheet_slot *slot, const char *name, tg_error *error) {
    const tg_sheet *sheet = &slot->content->sheet;
    tg_suggestion suggestion = {.wanted = name};
    if (!*name) {
        tg_set_error(error, THRONG_ERROR_NOT_FOUND, "%s: it has no effects", slot->path);
        return;
    }
    for (uint32_t i = 0; i < sheet->effects.count; i++) {
        tg_suggest(&suggestion, sheet->effects.items[i].name);
    }
    tg_set_error(error, THRONG_ERROR_NOT_FOUND, "%s: it has no effect '%s'" TG_SUGGESTION_FORMAT, slot->path, name,
                 TG_SUGGESTION_ARGUMENTS(suggestion));
}

tg_availability tg_resolve_effect(tg_sheet_registry *registry, throng_effect handle, tg_found_effect *found,
                                  tg_error *error) {
    tg_sheet_slot *slot = tg_sheet_at(registry, sheet_of(handle));
    if (!slot) {
        tg_set_error(error, THRONG_ERROR_HANDLE, "an effect handle is %s", handle.id ? "stale" : "null");
        return TG_STALE;
    }
    const tg_availability availability = tg_resolve_sheet(registry, slot, TG_PRIORITY_DRAWN);
    if (availability != TG_READY) {
        tg_require_sheet(registry, slot);
        *error = registry->core->error;
        return availability;
    }
    const tg_sheet *sheet = &slot->content->sheet;
    const char *name = tg_name_text(registry, (throng_name){(uint32_t)handle.id});
    const uint32_t index = *name ? tg_sheet_find_effect(sheet, name) : 0;
    if (index >= sheet->effects.count) {
        describe_missing(slot, name, error);
        return TG_MISSING;
    }
    *found = (tg_found_effect){slot, &sheet->effects.items[index]};
    return TG_READY;
}

throng_result tg_require_effect(tg_sheet_registry *registry, throng_effect handle, const char *function,
                                tg_found_effect *found) {
    tg_sheet_slot *slot = tg_sheet_at(registry, sheet_of(handle));
    if (!slot) {
        tg_report_bad_handle(registry->core, function, "effect", handle.id);
        return THRONG_ERROR_HANDLE;
    }
    const throng_result loaded = tg_require_sheet(registry, slot);
    tg_error error;
    return loaded != THRONG_OK                                              ? loaded
           : tg_resolve_effect(registry, handle, found, &error) == TG_READY ? THRONG_OK
                                                                            : tg_report(registry->core, &error);
}

bool tg_bind_layer(tg_sheet_registry *registry, tg_found_effect found, uint32_t index, bool for_game,
                   tg_bound_layer *layer) {
    const tg_bound_sheet *content = found.sheet->content;
    const tg_effect_layer *stored = &content->sheet.effect_layers.items[found.effect->layers.first + index];
    const throng_effect_layer *desc = &stored->desc;
    const tg_art_kind kind = stored->clip != TG_NONE || desc->clip.id ? TG_CLIP : TG_IMAGE;
    *layer = (tg_bound_layer){desc, index, kind, TG_OR(desc->clip.id, desc->image.id), .play = desc->play};
    if (!layer->art) {
        const uint32_t slot = kind == TG_CLIP ? content->clip_slots[stored->clip] : content->image_slots[stored->image];
        layer->art =
            for_game ? tg_slot_expose(registry, kind, slot) : tg_handle_at(&tg_slots_of(registry, kind)->handles, slot);
    }
    return (!desc->marker || (layer->marker = tg_intern(registry, desc->marker)).id) &&
           (!desc->event || (layer->event = tg_intern(registry, desc->event)).id);
}

tg_availability tg_resolve_layer_art(tg_sheet_registry *registry, tg_bound_layer *layer) {
    const tg_availability availability =
        tg_resolve_art(registry, layer->kind, layer->art, TG_PRIORITY_DRAWN, &layer->slot);
    if (availability == TG_READY && layer->kind == TG_CLIP) {
        const tg_named_slot *named = &registry->clips.items[layer->slot];
        const tg_timing *timing = &named->sheet->content->sheet.timings[named->index];
        layer->clip_length = (throng_time)timing->length.flicks;
        if (timing->mode == THRONG_MODE_MANUAL && layer->play == THRONG_PLAY_FROM_BIRTH) {
            layer->play = THRONG_PLAY_OVER_LIFE;
        }
    }
    return availability;
}

/* ---- Finding ---- */

static bool link_programs(throng_context *context, const char *function) {
    tg_error error;
    const bool linked = tg_require_sprite_programs(context, TG_WITH_PARTICLES, &error);
    tg_gpu_leave(&context->gpu);
    if (!linked) {
        tg_report_in(&context->core, function, &error);
    }
    return linked;
}

static throng_effect find_effect(throng_context *context, throng_sheet sheet, const char *name, const char *function) {
    if (!tg_sheet_for(&context->registry, sheet, function) || !link_programs(context, function)) {
        return (throng_effect){0};
    }
    const throng_name interned = throng_intern(context, name);
    return (throng_effect){name && !interned.id ? 0 : tg_pair(sheet.id, interned.id)};
}

throng_effect throng_find_effect(throng_context *context, throng_sheet sheet, const char *name) {
    return find_effect(context, sheet, name, __func__);
}

throng_effect throng_find_effect_by_index(throng_context *context, throng_sheet sheet, uint32_t index) {
    tg_sheet_slot *slot = tg_sheet_for(&context->registry, sheet, __func__);
    return slot && tg_require_sheet(&context->registry, slot) == THRONG_OK && index < slot->content->sheet.effects.count
               ? find_effect(context, sheet, slot->content->sheet.effects.items[index].name, __func__)
               : (throng_effect){0};
}

/* ---- Made by code: each is a sheet with nothing else in it ---- */

static bool build(const tg_sheet_registry *registry, const throng_effect_desc *desc, tg_sheet *sheet, tg_error *error) {
    if (!desc->layers || !desc->layer_count) {
        return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "it has no layers");
    }
    for (uint32_t i = 0; i < desc->layer_count; i++) {
        const throng_effect_layer *layer = &desc->layers[i];
        const uint32_t art = TG_OR(layer->clip.id, layer->image.id);
        if (!tg_sheet_add_effect_layer(sheet, (tg_effect_layer){TG_NONE, TG_NONE, *layer}, error)) {
            error->code = error->code == THRONG_ERROR_FORMAT ? THRONG_ERROR_ARGUMENT : error->code;
            return TG_FAIL_IN(error, "layer %u", i);
        }
        if (!tg_handle_is_live(layer->clip.id ? &registry->clips.handles : &registry->images.handles, art)) {
            return TG_FAIL(error, THRONG_ERROR_HANDLE, "layer %u: its image or clip handle is stale", i);
        }
    }
    return tg_sheet_finish(sheet, error);
}

static bool fill(tg_sheet_registry *registry, tg_sheet_slot *slot, const throng_effect_desc *desc) {
    tg_error error;
    tg_sheet sheet;
    tg_sheet_init(&sheet, registry->allocator, &registry->core->desc.limits);
    bool filled = tg_sheet_add_effect(&sheet, slot->path, &error) && build(registry, desc, &sheet, &error);
    if (!filled) {
        tg_sheet_release(&sheet);
        tg_name_file(&error, slot->path);
    }
    filled = filled && tg_sheet_install(registry, slot, &sheet, &error);
    registry->listener->returning(registry->listener_user);
    if (!filled) {
        tg_report(registry->core, &error);
    }
    return filled;
}

throng_effect throng_create_effect(throng_context *context, const throng_effect_desc *desc) {
    tg_sheet_registry *registry = &context->registry;
    tg_error error;
    tg_sheet_slot *slot = tg_sheet_add(registry, TG_SHEET_CODE, TG_OR(desc->name, "an effect made by code"), &error);
    if (!slot) {
        tg_report(&context->core, &error);
    } else if (fill(registry, slot, desc) && link_programs(context, __func__)) {
        return (throng_effect){tg_pair(slot->id, 0)};
    } else {
        tg_sheet_remove(registry, slot);
    }
    return (throng_effect){0};
}

/* NULL after a report. */
static tg_sheet_slot *made_by_code(tg_sheet_registry *registry, throng_effect effect, const char *function) {
    tg_sheet_slot *slot = tg_sheet_at(registry, sheet_of(effect));
    const tg_sheet *sheet = slot && slot->content ? &slot->content->sheet : NULL;
    if (!slot) {
        tg_report_bad_handle(registry->core, function, "effect", effect.id);
    } else if (slot->role != TG_SHEET_CODE || !sheet || sheet->images.count || sheet->effects.count != 1) {
        tg_report_error(registry->core, THRONG_ERROR_ARGUMENT, "%s: %s: the effect belongs to that sheet", function,
                        slot->path);
        return NULL;
    }
    return slot;
}

throng_result throng_update_effect(throng_context *context, throng_effect effect, const throng_effect_desc *desc) {
    tg_sheet_slot *slot = made_by_code(&context->registry, effect, __func__);
    return slot && fill(&context->registry, slot, desc) ? THRONG_OK : context->core.error.code;
}

throng_result throng_destroy_effect(throng_context *context, throng_effect effect) {
    return made_by_code(&context->registry, effect, __func__) ? throng_destroy_sheet(context, sheet_of(effect))
                                                              : context->core.error.code;
}

/* ---- Asking ---- */

throng_result throng_get_effect_info(throng_context *context, throng_effect effect, throng_effect_info *info) {
    tg_found_effect found = {0};
    const throng_result result = tg_require_effect(&context->registry, effect, __func__, &found);
    *info = (throng_effect_info){.name = ""};
    if (!found.effect) {
        return result;
    }
    *info = tg_measure_effect(&found.sheet->content->sheet, found.effect);
    const throng_name name = throng_intern(context, found.effect->name);
    info->name = tg_name_text(&context->registry, name);
    return name.id ? THRONG_OK : THRONG_ERROR_MEMORY;
}

throng_result throng_get_effect_layer(throng_context *context, throng_effect effect, uint32_t index,
                                      throng_effect_layer *layer) {
    tg_sheet_registry *registry = &context->registry;
    tg_found_effect found = {0};
    tg_bound_layer bound;
    const throng_result result = tg_require_effect(registry, effect, __func__, &found);
    *layer = (throng_effect_layer){0};
    if (!found.effect) {
        return result;
    }
    if (index >= found.effect->layers.count) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: effect '%s' has no layer %u", __func__,
                               found.effect->name, index);
    }
    if (!tg_bind_layer(registry, found, index, true, &bound)) {
        return tg_report_memory(&context->core, __func__);
    }
    *layer = *bound.desc;
    *(bound.kind == TG_CLIP ? &layer->clip.id : &layer->image.id) = bound.art;
    layer->marker = layer->marker ? tg_name_text(registry, bound.marker) : NULL;
    layer->event = layer->event ? tg_name_text(registry, bound.event) : NULL;
    return THRONG_OK;
}
