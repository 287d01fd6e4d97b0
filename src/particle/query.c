/* An emitter's particles, on request. */
#include "particle/streams.h"

typedef struct particle_query {
    tg_emission emission;
    tg_streams streams;
    throng_sprite *sprites;
    size_t capacity, count;
} particle_query;

static void list_particles(particle_query *query, const tg_bound_layer *layer) {
    const throng_sprite base = tg_particle_base(&query->emission);
    for (uint32_t i = 0; i < query->streams.all.count; i++) {
        const tg_stream *stream = &query->streams.all.items[i];
        for (uint32_t number = 0; number < stream->groups * stream->group_size; number++) {
            throng_sprite sprite = base;
            if (tg_make_particle(layer, stream, query->streams.knots.items, number, (throng_vec3){1, 0, 0},
                                 (throng_vec3){0, 1, 0}, &sprite) &&
                query->count++ < query->capacity) {
                query->sprites[query->count - 1] = sprite;
            }
        }
    }
}

static bool add_layer(particle_query *query, tg_found_effect found, uint32_t index, tg_error *error) {
    tg_sheet_registry *registry = &query->emission.context->registry;
    tg_bound_layer layer;
    query->streams.all.count = query->streams.knots.count = 0;
    if (!tg_bind_layer(registry, found, index, true, &layer)) {
        return TG_FAIL_MEMORY(error);
    }
    if (tg_require_art(registry, layer.kind, layer.art, "throng_get_particles", &layer.slot) != THRONG_OK ||
        tg_resolve_layer_art(registry, &layer) != TG_READY) {
        return true;
    }
    if (!tg_add_streams(&query->emission, &layer, index, &query->streams, error)) {
        return false;
    }
    list_particles(query, &layer);
    return true;
}

size_t throng_get_particles(throng_context *context, const throng_emitter *emitter, const throng_sprite *place,
                            throng_time now, throng_sprite *sprites, size_t capacity) {
    const throng_trail *trail = emitter->trail;
    particle_query query = {
        {context, emitter, place, trail ? trail->points : NULL, trail ? trail->count : 0, .now = now},
        .sprites = sprites,
        .capacity = sprites ? capacity : 0};
    tg_found_effect found = {0};
    tg_error error;
    tg_require_effect(&context->registry, emitter->effect, __func__, &found);
    if (!found.effect) {
        return 0;
    }
    bool ok = tg_begin_emission(&query.emission, &error);
    for (uint32_t i = 0; ok && i < found.effect->layers.count; i++) {
        ok = add_layer(&query, found, i, &error);
    }
    TG_FREE_ALL(&context->core.allocator, query.streams.all.items, query.streams.knots.items);
    if (!ok) {
        tg_report_in(&context->core, __func__, &error);
    }
    return ok ? query.count : 0;
}
