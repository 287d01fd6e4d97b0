/* Recording emitters into a list, on any thread. */
#include "particle/source.h"

static tg_particle_source *own_of(tg_list_source *base) {
    return (tg_particle_source *)(void *)base;
}

static void destroy(throng_context *context, tg_list_source *base) {
    tg_particle_source *source = own_of(base);
    tg_heap_give_back(&context->resident.art_table, &source->emitters.block);
    tg_map_release(&context->core.allocator, &source->effects_by_id);
    tg_queue_release(&source->spare);
    TG_FREE_ALL(&context->core.allocator, source->draws.items, source->trails.items, source->tweens.items,
                source->emitters.images.items, source->effects.items, source->layers.items, source->seen.items,
                source->streams.all.items, source->streams.knots.items, source);
}

static void clear(tg_list_source *base) {
    own_of(base)->draws.count = own_of(base)->trails.count = own_of(base)->tweens.count = 0;
}

static void append(throng_list *list, const tg_list_source *base);

/* Makes room for one more draw. NULL when out of memory. */
static tg_particle_source *reserve(throng_list *list, uint32_t points, uint32_t tweens) {
    const throng_allocator *allocator = list->sprites.allocator;
    tg_particle_source *source = own_of(list->sources[TG_SOURCE_PARTICLES]);
    if (!source && (source = tg_alloc_zeroed(allocator, 1, sizeof *source)) != NULL) {
        source->base =
            (tg_list_source){.destroy = destroy, .clear = clear, .append = append, .collect = tg_collect_emitters};
        tg_queue_init(&source->spare, allocator, &list->context->registry.radii);
        list->sources[TG_SOURCE_PARTICLES] = &source->base;
    }
    /* One to spare, so that neither array is NULL. */
    if (source && TG_RESERVE(allocator, &source->draws, source->draws.count + 1) &&
        TG_RESERVE(allocator, &source->trails, (size_t)source->trails.count + points + 1) &&
        TG_RESERVE(allocator, &source->tweens, (size_t)source->tweens.count + tweens + 1)) {
        return source;
    }
    list->sprites.failure = THRONG_ERROR_MEMORY;
    return NULL;
}

/* Takes the next draw, which has been filled in. */
static void keep_draw(tg_particle_source *source, const throng_trail_point *trail, const throng_tween *tweens) {
    tg_emitter_draw *draw = &source->draws.items[source->draws.count++];
    draw->trail.first = source->trails.count;
    draw->first_tween = source->tweens.count;
    for (uint32_t i = 0; i < draw->trail.count; i++) {
        source->trails.items[source->trails.count++] = trail[i];
    }
    for (uint32_t i = 0; i < draw->emitter.tween_count; i++) {
        source->tweens.items[source->tweens.count++] = tweens[i];
    }
}

static void append(throng_list *list, const tg_list_source *base) {
    const tg_particle_source *other = (const tg_particle_source *)(const void *)base;
    for (uint32_t i = 0; i < other->draws.count; i++) {
        const tg_emitter_draw *draw = &other->draws.items[i];
        tg_particle_source *source = reserve(list, draw->trail.count, draw->emitter.tween_count);
        if (source) {
            source->draws.items[source->draws.count] = *draw;
            source->draws.items[source->draws.count].index += (uint32_t)list->sprites.front.count;
            keep_draw(source, other->trails.items + draw->trail.first, other->tweens.items + draw->first_tween);
        }
    }
}

/* It has all that the particles share. The flush gives it its position, tint and depth. */
static bool add_sprite(tg_sprite_queue *queue, const throng_sprite *place, bool is_tweened) {
    throng_sprite sprite = throng_sprite_at(0, 0);
    sprite.flags = place->flags & (THRONG_LINEAR | THRONG_SOFT_EDGES);
    sprite.layer = place->layer;
    sprite.blend = place->blend;
    sprite.z = is_tweened || place->z != 0 ? 1 : 0;
    sprite.material = place->material;
    sprite.custom = place->custom;
    sprite.added = place->added;
    return tg_queue_add_deferred(queue, &sprite, TG_EMITTER_TICKET);
}

void throng_draw_emitter(throng_list *list, const throng_emitter *emitter, const throng_sprite *place) {
    const uint32_t points = emitter->trail ? emitter->trail->count : 0;
    if (points > THRONG_MAX_TRAIL_POINTS || emitter->tween_count > TG_CHANNELS ||
        (emitter->tween_count && !emitter->tweens)) {
        tg_queue_reject(&list->sprites,
                        "an emitter has more than 64 points in its trail, more than 4 tweens, or NULL tweens");
        return;
    }
    tg_particle_source *source = reserve(list, points, emitter->tween_count);
    if (!source || !add_sprite(&list->sprites, place, emitter->tween_count)) {
        return;
    }
    tg_emitter_draw *draw = &source->draws.items[source->draws.count];
    draw->emitter = *emitter;
    draw->place = *place;
    draw->place.mesh = NULL;
    if (place->mesh) {
        draw->place.shape = NULL;
        draw->place.pivot = THRONG_PIVOT_ART;
    }
    if (place->custom) {
        draw->custom = *place->custom;
    }
    if (place->shape) {
        draw->shape = *place->shape;
    }
    if (place->transform) {
        draw->transform = *place->transform;
    }
    draw->trail.count = points;
    tg_queue_cull_recent(&list->sprites);
    draw->index = (uint32_t)list->sprites.front.count - 1;
    keep_draw(source, points ? emitter->trail->points : NULL, emitter->tweens);
}
