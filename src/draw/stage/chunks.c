/* Chunks: the actors of one stage whose positions lie in one square. Bounds only grow, until a chunk empties. */
#include "draw/renderer.h"

static uint32_t cell_along(float position, float cells_per_unit) {
    float place = TG_CLAMP(position * cells_per_unit, -2e9F, 2e9F);
    int32_t cell = (int32_t)place;
    return (uint32_t)(cell - (place < (float)cell));
}

static uint64_t cell_of(const tg_cast *cast, throng_stage stage, float x, float y) {
    float cells_per_unit = cast->stages.items[tg_handle_index(stage.id)].cells_per_unit;
    return tg_pair(cell_along(x, cells_per_unit), cell_along(y, cells_per_unit));
}

static float reach_of(const tg_cast *cast, const tg_chunk_look *held) {
    const tg_look *look = &cast->looks.items[held->look];
    return held->scale * look->reach + held->box * look->box_reach + held->offset;
}

static void cover_point(tg_cast *cast, tg_chunk *chunk, float x, float y) {
    if (!tg_boxes_overlap(chunk->box, (tg_box){x, y, x, y})) {
        chunk->box = tg_box_with(chunk->box, (throng_vec2){x, y});
        cast->chunk_revision++;
    }
}

bool tg_chunk_keeps(tg_cast *cast, const tg_actor *actor, float x, float y) {
    tg_chunk *chunk = &cast->chunks.items[actor->chunk];
    bool keeps = cell_of(cast, chunk->stage, x, y) == chunk->cell;
    if (keeps) {
        cover_point(cast, chunk, x, y);
    }
    return keeps;
}

static uint32_t open_chunk(throng_context *context, throng_stage stage, uint64_t cell) {
    tg_cast *cast = &context->renderer->cast;
    const throng_allocator *allocator = &context->allocator;
    if (!cast->free_chunk) {
        if (!TG_PUSH(allocator, &cast->chunks, (tg_chunk){0})) {
            return TG_NONE;
        }
        cast->free_chunk = cast->chunks.count;
    }
    uint32_t number = cast->free_chunk - 1;
    tg_chunk *chunk = &cast->chunks.items[number];
    if (!TG_RESERVE(allocator, &chunk->looks, 1) || !TG_RESERVE(allocator, &chunk->actors, 1) ||
        !tg_map_put(allocator, &cast->stages.items[tg_handle_index(stage.id)].chunks, cell, number)) {
        return TG_NONE;
    }
    cast->free_chunk = chunk->next_free;
    *chunk = (tg_chunk){stage, cell, 0, chunk->actors, tg_empty_box(), INFINITY, -INFINITY, 0, chunk->looks};
    chunk->looks.count = 0;
    return number;
}

static tg_chunk_look measure(uint32_t look, const throng_sprite *sprite) {
    float scale = TG_MAX(fabsf(sprite->scale_x), fabsf(sprite->scale_y));
    tg_chunk_look size = {look, scale, 0, 0};
    if (sprite->transform) {
        size.scale *= tg_affine_stretch(*sprite->transform);
        size.offset = scale * (fabsf(sprite->transform->tx) + fabsf(sprite->transform->ty));
    }
    size.offset += size.scale * (fabsf(sprite->pivot_offset.x) + fabsf(sprite->pivot_offset.y));
    size.box = sprite->shape ? size.scale * hypotf(sprite->shape->size.x, sprite->shape->size.y) : 0;
    return size;
}

/* Starts it at no size if it is new. NULL when out of memory. */
static tg_chunk_look *find_look(const throng_allocator *allocator, tg_chunk *chunk, uint32_t look) {
    uint32_t at = 0;
    for (uint32_t left = chunk->looks.count; left > 0; left /= 2) {
        at += chunk->looks.items[at + left / 2].look < look ? left - left / 2 : 0;
    }
    if (at == chunk->looks.count || chunk->looks.items[at].look != look) {
        if (!TG_RESERVE(allocator, &chunk->looks, chunk->looks.count + 1)) {
            return NULL;
        }
        memmove(chunk->looks.items + at + 1, chunk->looks.items + at,
                (chunk->looks.count++ - at) * sizeof(tg_chunk_look));
        chunk->looks.items[at] = (tg_chunk_look){.look = look};
    }
    return &chunk->looks.items[at];
}

uint32_t tg_chunk_cover(throng_context *context, uint32_t present, uint32_t look, const throng_sprite *sprite) {
    tg_cast *cast = &context->renderer->cast;
    throng_stage stage = cast->looks.items[look].key.stage;
    uint64_t cell = cell_of(cast, stage, sprite->x, sprite->y);
    uint32_t number = present != TG_NONE && cast->chunks.items[present].cell == cell
                          ? present
                          : tg_map_get(&cast->stages.items[tg_handle_index(stage.id)].chunks, cell);
    if (number == TG_NONE && (number = open_chunk(context, stage, cell)) == TG_NONE) {
        return TG_NONE;
    }
    tg_chunk *chunk = &cast->chunks.items[number];
    tg_chunk_look size = measure(look, sprite);
    tg_chunk_look *held = find_look(&context->allocator, chunk, look);
    if (!held || !TG_RESERVE(&context->allocator, &chunk->actors, chunk->actors.count + (number != present))) {
        return TG_NONE;
    }
    *held = (tg_chunk_look){look, TG_MAX(held->scale, size.scale), TG_MAX(held->box, size.box),
                            TG_MAX(held->offset, size.offset)};
    float reach = reach_of(cast, held);
    cast->chunk_revision += reach > chunk->reach || sprite->z < chunk->low_z || sprite->z > chunk->high_z;
    chunk->reach = TG_MAX(reach, chunk->reach);
    chunk->low_z = TG_MIN(chunk->low_z, sprite->z);
    chunk->high_z = TG_MAX(chunk->high_z, sprite->z);
    cover_point(cast, chunk, sprite->x, sprite->y);
    return number;
}

void tg_chunk_join(tg_cast *cast, uint32_t actor, uint32_t chunk) {
    tg_indices *fellows = &cast->chunks.items[chunk].actors;
    cast->actors.items[actor].chunk = chunk;
    cast->actors.items[actor].seat = fellows->count;
    fellows->items[fellows->count++] = actor;
}

void tg_chunk_leave(tg_cast *cast, uint32_t actor) {
    const tg_actor *leaving = &cast->actors.items[actor];
    tg_chunk *chunk = &cast->chunks.items[leaving->chunk];
    uint32_t last = chunk->actors.items[--chunk->actors.count];
    chunk->actors.items[leaving->seat] = last;
    cast->actors.items[last].seat = leaving->seat;
    if (chunk->actors.count == 0) {
        tg_map_remove(&cast->stages.items[tg_handle_index(chunk->stage.id)].chunks, chunk->cell);
        chunk->stage.id = 0;
        chunk->next_free = cast->free_chunk;
        cast->free_chunk = leaving->chunk + 1;
    }
}

void tg_chunks_remeasure(tg_cast *cast) {
    for (uint32_t i = 0; i < cast->chunks.count; i++) {
        tg_chunk *chunk = &cast->chunks.items[i];
        chunk->reach = 0;
        for (uint32_t at = 0; chunk->stage.id && at < chunk->looks.count; at++) {
            float reach = reach_of(cast, &chunk->looks.items[at]);
            chunk->reach = TG_MAX(reach, chunk->reach);
        }
    }
    cast->chunk_revision++;
}
