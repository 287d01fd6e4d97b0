/* Picks the direction for a heading, and turns a playback to it without losing its phase. */
#include "base/column.h"
#include "content/playback.h"
#include "direction/direction.h"

#define DEGREE 0.017453292F

/* How much nearer, in degrees, another direction must be to replace the one on show. */
#define HYSTERESIS 2.0F

static float bearing_of(float heading) {
    float bearing = fmodf(heading / DEGREE + 90, 360);
    return bearing < 0 ? bearing + 360 : bearing;
}

/* `shown` may be NULL. */
static tg_directed_clip nearest(const tg_direction_set *set, float bearing, const tg_directed_clip *shown) {
    const tg_directed_clip *best = set->clips.items;
    float least = INFINITY;
    for (const tg_directed_clip *one = best; one < set->clips.items + set->clips.count; one++) {
        float apart = fabsf(one->bearing - bearing);
        apart = TG_MIN(apart, 360 - apart) - (one == shown ? HYSTERESIS : 0);
        if (apart < least) {
            least = apart;
            best = one;
        }
    }
    return *best;
}

static throng_result look_up(throng_context *context, throng_clip clip, float heading, const char *function,
                             const tg_direction_set **set) {
    if (!isfinite(heading / DEGREE)) {
        tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: the heading is not finite", function);
        return THRONG_ERROR_ARGUMENT;
    }
    throng_result result = tg_find_direction_set(context, clip, function, set);
    uint32_t slot;
    return result == THRONG_OK && (*set)->clips.count == 0
               ? tg_require_art(&context->registry, TG_CLIP, clip.id, function, &slot)
               : result;
}

throng_result throng_get_direction(throng_context *context, throng_clip clip, float heading,
                                   throng_directed_clip *direction) {
    const tg_direction_set *set = NULL;
    throng_result result = look_up(context, clip, heading, __func__, &set);
    *direction = (throng_directed_clip){.clip = {result == THRONG_OK ? clip.id : 0}};
    if (result == THRONG_OK && set->clips.count > 0) {
        tg_directed_clip found = nearest(set, bearing_of(heading), NULL);
        float degrees = found.bearing - (found.bearing > 270 ? 450.0F : 90.0F);
        *direction = (throng_directed_clip){found.clip, found.mirrored, degrees * DEGREE};
    }
    return result;
}

/* The sprite's own among the set, or NULL. */
static const tg_directed_clip *find_shown(const tg_direction_set *set, const throng_sprite *sprite) {
    const tg_directed_clip *shown = NULL;
    for (uint32_t i = 0; i < set->clips.count; i++) {
        const tg_directed_clip *one = &set->clips.items[i];
        if (one->clip.id == sprite->playback.clip.id &&
            (!shown || one->mirrored == ((sprite->flags & THRONG_FLIP_X) != 0))) {
            shown = one;
        }
    }
    return shown;
}

/* Where a clip that follows `from` is on show, the same direction of that one goes on. `to` stays the playback's own if
 * it leads there too, so that it is not started again. */
static void turn_playback(throng_context *context, const tg_bound_sheet *content, uint32_t from, tg_directed_clip *to,
                          throng_playback *playback, throng_time now) {
    const tg_sheet *sheet = &content->sheet;
    const throng_playback before = *playback;
    uint32_t reached = tg_playback_catch_up(sheet->timings, from, playback, now);
    playback->clip = to->clip;
    if (reached == from) {
        tg_playback_rescale(&sheet->timings[from], &sheet->timings[to->index], playback);
        return;
    }
    const tg_direction_set *set = NULL;
    tg_directed_clip next = {
        {tg_slot_expose(&context->registry, TG_CLIP, content->clip_slots[reached])}, reached, 0, to->mirrored};
    if (tg_find_direction_set(context, next.clip, "throng_face", &set) == THRONG_OK && set->clips.count > 0) {
        next = nearest(set, to->bearing, NULL);
    }
    tg_playback_rescale(&sheet->timings[reached], &sheet->timings[next.index], playback);
    throng_time start;
    if (tg_start_in_chain(sheet->timings, sheet->clips.count, to->index, &before, next.index, &start)) {
        playback->position = tg_clamp_position(playback->position + start);
        playback->mode = before.mode;
        playback->repeat = before.repeat;
        playback->reverse = before.reverse;
    } else {
        playback->clip = next.clip;
        to->mirrored = next.mirrored;
    }
}

static throng_result face(throng_context *context, throng_sprite *sprite, throng_clip clip, float heading,
                          throng_time now, const char *function) {
    throng_playback *playback = &sprite->playback;
    const tg_direction_set *set = NULL;
    clip = clip.id ? clip : playback->clip;
    throng_result result = look_up(context, clip, heading, function, &set);
    if (result != THRONG_OK) {
        return result;
    }
    if (set->clips.count == 0) {
        throng_switch_clip(playback, clip, now);
        return THRONG_OK;
    }
    const tg_directed_clip *shown = find_shown(set, sprite);
    tg_directed_clip to = nearest(set, bearing_of(heading), shown);
    if (shown && shown->index != to.index) {
        const tg_bound_sheet *content = context->registry.clips.items[tg_handle_index(clip.id)].sheet->content;
        turn_playback(context, content, shown->index, &to, playback, now);
    } else if (playback->clip.id == clip.id) {
        /* It was started by the shared name, and keeps its position. */
        playback->clip = to.clip;
    } else {
        throng_switch_clip(playback, to.clip, now);
    }
    sprite->flags = (sprite->flags & ~THRONG_FLIP_X) | (to.mirrored ? THRONG_FLIP_X : 0);
    return THRONG_OK;
}

throng_result throng_face(throng_context *context, throng_sprite *sprite, throng_clip clip, float heading,
                          throng_time now) {
    return face(context, sprite, clip, heading, now, __func__);
}

static throng_result face_actor(throng_context *context, throng_actor actor, const throng_facings *facings,
                                size_t index, throng_time now) {
    throng_sprite sprite;
    throng_result result = throng_get_actor(context, actor, &sprite);
    if (result != THRONG_OK) {
        return result;
    }
    throng_clip clip = {0};
    float heading = 0;
    TG_READ_COLUMN(facings->clips, index, clip);
    TG_READ_COLUMN(facings->headings, index, heading);
    if (!facings->headings.data) {
        throng_vec3 facing = {0};
        TG_READ_COLUMN(facings->facings, index, facing);
        throng_sprite drawn = sprite;
#if THRONG_WITH_MOVEMENT
        throng_get_actor_at(context, actor, now, &drawn);
#endif
        heading =
            throng_heading_in_scene(facings->scene, facings->up, (throng_vec3){drawn.x, drawn.y, drawn.z}, facing);
    }
    uint32_t old_clip = sprite.playback.clip.id;
    uint32_t old_flags = sprite.flags;
    result = face(context, &sprite, clip, heading, now, "throng_face_actors");
    return result == THRONG_OK && (sprite.playback.clip.id != old_clip || sprite.flags != old_flags)
               ? throng_set_actor(context, actor, &sprite)
               : result;
}

throng_result throng_face_actors(throng_context *context, throng_column actors, const throng_facings *facings,
                                 throng_time now) {
    if (facings->count > 0 && !facings->headings.data && !(facings->facings.data && facings->scene)) {
        return tg_report_error(&context->core, THRONG_ERROR_ARGUMENT, "%s: give headings, or facings with a scene",
                               __func__);
    }
    throng_result first = THRONG_OK;
    for (size_t i = 0; i < facings->count; i++) {
        throng_actor actor = {0};
        TG_READ_COLUMN(actors, i, actor);
        throng_result result = face_actor(context, actor, facings, i, now);
        first = TG_OR(first, result);
    }
    return first;
}
