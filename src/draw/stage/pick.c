/* Finding actors by place. */
#include "draw/stage/view.h"

typedef struct search {
    throng_context *context;
    throng_time now;
    tg_box area;
    void (*visit)(struct search *hunt, uint32_t slot, const throng_sprite *sprite);

    throng_hit_test test;
    uint32_t front;

    throng_actor *found;
    size_t count, capacity;
} search;

static void visit_nearby(search *hunt, throng_stage stage) {
    const tg_cast *cast = &hunt->context->renderer->cast;
    tg_looks_learn_sizes(hunt->context, stage);
    tg_looks_refresh(hunt->context);
    for (uint32_t i = 0; i < cast->chunks.count; i++) {
        const tg_chunk *chunk = &cast->chunks.items[i];
        if (chunk->stage.id != stage.id || !tg_boxes_overlap(tg_box_grown(chunk->box, chunk->reach), hunt->area)) {
            continue;
        }
        tg_box near = tg_box_grown(hunt->area, chunk->reach);
        for (uint32_t seat = 0; seat < chunk->actors.count; seat++) {
            uint32_t slot = chunk->actors.items[seat];
            const tg_actor *actor = &cast->actors.items[slot];
            if (!(actor->state & TG_ACTOR_HIDDEN) &&
                tg_boxes_overlap(near, (tg_box){actor->x, actor->y, actor->x, actor->y})) {
                throng_sprite sprite = tg_actor_sprite(cast, actor);
                hunt->visit(hunt, slot, &sprite);
            }
        }
    }
}

static bool is_behind(const tg_actor *a, const tg_actor *b) {
    uint64_t first = tg_key_order(tg_actor_key(a));
    uint64_t second = tg_key_order(tg_actor_key(b));
    return first != second ? first < second : tg_actor_serial(a) < tg_actor_serial(b);
}

static void keep_frontmost(search *hunt, uint32_t slot, const throng_sprite *sprite) {
    const tg_actor *actors = hunt->context->renderer->cast.actors.items;
    if ((hunt->front == TG_NONE || is_behind(&actors[hunt->front], &actors[slot])) &&
        throng_hit(hunt->context, sprite, hunt->now, (throng_vec2){hunt->area.left, hunt->area.top}, hunt->test)) {
        hunt->front = slot;
    }
}

throng_actor throng_pick_actor(throng_context *context, throng_stage stage, throng_time now, throng_vec2 point,
                               throng_hit_test test) {
    search hunt = {context, now, {point.x, point.y, point.x, point.y}, keep_frontmost, .test = test, .front = TG_NONE};
    if (tg_stage_for(context, stage, __func__)) {
        visit_nearby(&hunt, stage);
    }
    return hunt.front == TG_NONE ? (throng_actor){0} : tg_actor_handle(&context->renderer->cast, hunt.front);
}

static void keep_overlapping(search *hunt, uint32_t slot, const throng_sprite *sprite) {
    throng_rect bounds;
    if (throng_get_bounds(hunt->context, sprite, hunt->now, &bounds) &&
        tg_boxes_overlap(tg_box_of_rect(bounds), hunt->area) && hunt->count++ < hunt->capacity) {
        hunt->found[hunt->count - 1] = tg_actor_handle(&hunt->context->renderer->cast, slot);
    }
}

size_t throng_pick_actors(throng_context *context, throng_stage stage, throng_time now, throng_rect area,
                          throng_actor *actors, size_t capacity) {
    /* A box dragged up or left has a negative size. */
    tg_box box = {area.x, area.y, area.x, area.y};
    box = tg_box_with(box, (throng_vec2){area.x + area.width, area.y + area.height});
    search hunt = {context, now, box, keep_overlapping, .found = actors, .capacity = capacity};
    if (tg_stage_for(context, stage, __func__)) {
        visit_nearby(&hunt, stage);
    }
    return hunt.count;
}
