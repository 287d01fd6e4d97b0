/* The playback functions that need the clip's timing. */
#include "content/playback.h"
#include "assets/registry.h"

/* `timings` is NULL where the clip is missing or not loaded yet. */
typedef struct resolved_clip {
    throng_result result;
    const tg_bound_sheet *content;
    const tg_timing *timings;
    uint32_t index;
} resolved_clip;

static resolved_clip resolve_clip(tg_sheet_registry *registry, throng_clip clip, const char *function) {
    uint32_t slot = 0;
    throng_result result = tg_require_art(registry, TG_CLIP, clip.id, function, &slot);
    if (result != THRONG_OK) {
        return (resolved_clip){.result = result};
    }
    const tg_named_slot *named = &registry->clips.items[slot];
    return (resolved_clip){THRONG_OK, named->sheet->content, named->sheet->content->sheet.timings, named->index};
}

/* A playback with no clip is a sprite that does not animate, which is no mistake. */
static resolved_clip resolve_optional_clip(tg_sheet_registry *registry, throng_clip clip, const char *function) {
    return clip.id ? resolve_clip(registry, clip, function) : (resolved_clip){.result = THRONG_ERROR_HANDLE};
}

/* For a change whose result depends on the clip's timing. A playback is a plain value, so the change cannot be put off
 * until the sheet has streamed in, and this waits for it. */
static resolved_clip wait_for_clip(tg_sheet_registry *registry, throng_clip clip, const char *function) {
    resolved_clip known = resolve_clip(registry, clip, function);
    if (known.result != THRONG_ERROR_PENDING) {
        return known;
    }
    tg_sheet_wait(registry, registry->clips.items[tg_handle_index(clip.id)].sheet);
    return resolve_clip(registry, clip, function);
}

/* Whether a new speed would turn the playback round, at a position that may lie past an end of its clip. */
static bool may_turn_at_an_end(const throng_playback *playback, double speed, throng_time now) {
    throng_time position = tg_moment_of(playback, now).position;
    return speed < 0 ? playback->speed >= 0 && position > 0 : speed > 0 && playback->speed <= 0 && position < 0;
}

/* For the playback's own clip, returns the handle that the game passed, which may be an alias. */
static throng_clip handle_of(tg_sheet_registry *registry, const resolved_clip *known, throng_clip own, uint32_t index) {
    return index == known->index ? own
                                 : (throng_clip){tg_slot_expose(registry, TG_CLIP, known->content->clip_slots[index])};
}

void throng_set_speed(throng_context *context, throng_playback *playback, double speed, throng_time now) {
    tg_sheet_registry *registry = tg_registry_of(context);
    resolved_clip known = resolve_optional_clip(registry, playback->clip, __func__);
    if (known.result == THRONG_ERROR_PENDING && may_turn_at_an_end(playback, speed, now)) {
        known = wait_for_clip(registry, playback->clip, __func__);
    }
    tg_playback_set_speed(known.timings, known.index, playback, speed, now);
}

void throng_set_paused(throng_context *context, throng_playback *playback, bool paused, throng_time now) {
    tg_sheet_registry *registry = tg_registry_of(context);
    if (playback->paused != paused) {
        resolved_clip known = resolve_optional_clip(registry, playback->clip, __func__);
        tg_reanchor(known.timings, known.index, playback, now);
        playback->paused = paused;
    }
}

throng_result throng_set_progress(throng_context *context, throng_playback *playback, double progress,
                                  throng_time now) {
    tg_sheet_registry *registry = tg_registry_of(context);
    resolved_clip known = wait_for_clip(registry, playback->clip, __func__);
    if (known.timings) {
        tg_playback_set_progress(known.timings, known.index, playback, progress, now);
    }
    return known.result;
}

/* `swapped` has the current clip for its own. Where the other sheet leads there from the clip that `before` has, that
 * one stays its own, so that throng_switch_clip does not start it again. */
static void keep_own_clip(tg_sheet_registry *registry, const throng_playback *before, throng_sheet sheet,
                          const resolved_clip *shown, throng_playback *swapped) {
    const tg_sheet *clips = &shown->content->sheet;
    throng_name name = registry->clips.items[tg_handle_index(before->clip.id)].name;
    uint32_t own = name.id ? tg_sheet_find_clip(clips, tg_name_text(registry, name)) : 0;
    throng_time start;
    if (own == TG_NONE || !tg_start_in_chain(shown->timings, clips->clips.count, own, before, shown->index, &start)) {
        return;
    }
    throng_clip clip = {tg_slot_id(registry, TG_CLIP, tg_sheet_at(registry, sheet), name)};
    if (clip.id) {
        swapped->clip = clip;
        swapped->position = tg_clamp_position(swapped->position + start);
        swapped->mode = before->mode;
        swapped->reverse = before->reverse;
    }
}

throng_result throng_swap_sheet(throng_context *context, throng_playback *playback, throng_sheet sheet,
                                throng_time now) {
    tg_sheet_registry *registry = tg_registry_of(context);
    resolved_clip old = wait_for_clip(registry, playback->clip, __func__);
    if (old.result == THRONG_ERROR_HANDLE || !tg_sheet_for(registry, sheet, __func__)) {
        return THRONG_ERROR_HANDLE;
    }
    throng_playback swapped = *playback;
    const uint32_t own = old.index;
    if (old.timings) {
        uint32_t reached = tg_playback_catch_up(old.timings, old.index, &swapped, now);
        swapped.clip = handle_of(registry, &old, playback->clip, reached);
        old.index = reached;
    }
    swapped.clip =
        throng_find_clip_interned(context, sheet, registry->clips.items[tg_handle_index(swapped.clip.id)].name);
    if (!swapped.clip.id) {
        return registry->core->error.code;
    }
    resolved_clip other = wait_for_clip(registry, swapped.clip, __func__);
    if (old.timings && other.timings) {
        tg_playback_rescale(&old.timings[old.index], &other.timings[other.index], &swapped);
        if (old.index != own) {
            keep_own_clip(registry, playback, sheet, &other, &swapped);
        }
    }
    *playback = swapped;
    return other.result;
}

throng_playback_state throng_get_playback_state(throng_context *context, const throng_playback *playback,
                                                throng_time now) {
    tg_sheet_registry *registry = tg_registry_of(context);
    resolved_clip known = resolve_optional_clip(registry, playback->clip, __func__);
    if (!known.timings) {
        return (throng_playback_state){0};
    }
    uint32_t shown;
    throng_playback_state state = tg_playback_state(known.timings, known.index, playback, now, &shown);
    state.clip = handle_of(registry, &known, playback->clip, shown);
    return state;
}

static tg_span events_of(const tg_sheet *sheet, uint32_t clip, uint32_t frame) {
    return sheet->frames.items[sheet->clips.items[clip].frames.first + frame].events;
}

static uint32_t count_events(const void *sheet, uint32_t clip, uint32_t frame) {
    return events_of(sheet, clip, frame).count;
}

bool throng_next_event(throng_context *context, throng_events *events, throng_event *event) {
    tg_sheet_registry *registry = tg_registry_of(context);
    resolved_clip known = resolve_optional_clip(registry, events->playback.clip, __func__);
    if (!known.timings) {
        return false;
    }
    const tg_sheet *sheet = &known.content->sheet;
    tg_event found;
    if (!tg_next_event(known.timings, sheet->clips.count, known.index, events, count_events, sheet, &found)) {
        return false;
    }
    *event = (throng_event){
        found.kind, handle_of(registry, &known, events->playback.clip, found.clip), found.frame, {0}, found.time};
    if (found.kind == THRONG_EVENT_NAMED) {
        uint32_t index = events_of(sheet, found.clip, found.frame).first + found.ordinal;
        event->name = tg_name_pin(&registry->names, known.content->event_names[index]);
    }
    return true;
}
