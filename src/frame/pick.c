/* Finding actors by place. */
#include "stage/pool.h"

typedef struct actor_query {
    throng_context *context;
    throng_time now;
    tg_box area;
    void (*visit)(struct actor_query *query, uint32_t slot, const throng_sprite *sprite);

    throng_hit_test test;
    uint32_t front;

    throng_actor *found;
    size_t count, capacity;
} actor_query;

static void visit_nearby(actor_query *query, throng_stage stage) {
    const tg_actor_pool *pool = query->context->actors;
    tg_archetypes_refresh(query->context);
    tg_archetypes_request_sizes(query->context, stage);
    tg_archetypes_refresh(query->context);
    for (uint32_t i = 0; i < pool->chunks.count; i++) {
        const tg_actor_chunk *chunk = &pool->chunks.items[i];
        if (chunk->stage.id != stage.id || !tg_boxes_overlap(tg_box_grown(chunk->box, chunk->radius), query->area)) {
            continue;
        }
        tg_box near = tg_box_grown(query->area, chunk->radius);
        for (uint32_t at = 0; at < chunk->actors.count; at++) {
            uint32_t slot = chunk->actors.items[at];
            const tg_actor *actor = &pool->actors.items[slot];
            if (!(actor->status & TG_ACTOR_HIDDEN) &&
                tg_boxes_overlap(near, (tg_box){actor->x, actor->y, actor->x, actor->y})) {
                throng_sprite sprite = tg_actor_sprite(pool, slot);
                query->visit(query, slot, &sprite);
            }
        }
    }
}

static bool is_behind(const tg_actor *a, const tg_actor *b) {
    uint64_t first = tg_actor_key(a);
    uint64_t second = tg_actor_key(b);
    return first != second ? first < second : tg_actor_serial(a) < tg_actor_serial(b);
}

static void keep_frontmost(actor_query *query, uint32_t slot, const throng_sprite *sprite) {
    const tg_actor *actors = query->context->actors->actors.items;
    if ((query->front == TG_NONE || is_behind(&actors[query->front], &actors[slot])) &&
        throng_hit(query->context, sprite, query->now, (throng_vec2){query->area.left, query->area.top}, query->test)) {
        query->front = slot;
    }
}

throng_actor throng_pick_actor(throng_context *context, throng_stage stage, throng_time now, throng_vec2 point,
                               throng_hit_test test) {
    actor_query query = {context,        now,          {point.x, point.y, point.x, point.y},
                         keep_frontmost, .test = test, .front = TG_NONE};
    if (tg_stage_for(context, stage, __func__)) {
        visit_nearby(&query, stage);
    }
    return query.front == TG_NONE ? (throng_actor){0} : tg_actor_handle(context->actors, query.front);
}

static void keep_overlapping(actor_query *query, uint32_t slot, const throng_sprite *sprite) {
    throng_rect bounds;
    if (throng_get_bounds(query->context, sprite, query->now, &bounds) &&
        tg_boxes_overlap(tg_box_of_rect(bounds), query->area) && query->count++ < query->capacity) {
        query->found[query->count - 1] = tg_actor_handle(query->context->actors, slot);
    }
}

size_t throng_pick_actors(throng_context *context, throng_stage stage, throng_time now, throng_rect area,
                          throng_actor *actors, size_t capacity) {
    /* A box dragged up or left has a negative size. */
    tg_box box = {area.x, area.y, area.x, area.y};
    box = tg_box_with(box, (throng_vec2){area.x + area.width, area.y + area.height});
    actor_query query = {context, now, box, keep_overlapping, .found = actors, .capacity = capacity};
    if (tg_stage_for(context, stage, __func__)) {
        visit_nearby(&query, stage);
    }
    return query.count;
}
