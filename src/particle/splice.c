/* Changing the queue around the emitters that the shader does not draw. */
#include "particle/source.h"

/* Copies a sprite to the end of a queue. */
static void move_sprite(tg_sprite_queue *to, const tg_sprite_queue *from, uint32_t index) {
    throng_private_queue *front = &to->front;
    const uint32_t texels = tg_extras_length(from->front.records[index].flags);
    tg_copy_sprite(front, &from->front, index, 0);
    if (texels) {
        memcpy(tg_extras_from(front, front->extras_count), tg_queue_extras(from, index), texels * sizeof(tg_texel));
    }
    front->extras_offsets[front->count++] = (uint32_t)front->extras_count;
    front->extras_count += texels;
}

/* `state` is that of the emitter's sprite, as its flags have it. */
static void add_particles(tg_flush *flush, const tg_particle_source *source, const tg_camera *camera,
                          const tg_seen_emitter *seen, uint32_t state, tg_sprite_queue *queue) {
    for (uint32_t i = seen->streams.first; i < seen->streams.first + seen->streams.count; i++) {
        const tg_stream *stream = &source->streams.all.items[i];
        const tg_bound_layer *layer = &source->layers.items[stream->layer].bound;
        const tg_radii *radii = tg_cull_radii_get(&flush->registry->radii, layer->art, layer->kind == TG_CLIP);
        for (uint32_t number = 0; number < stream->groups * stream->group_size; number++) {
            throng_sprite sprite = seen->base;
            if (!tg_make_particle(layer, stream, source->streams.knots.items, number, camera->right, camera->down,
                                  &sprite)) {
                continue;
            }
            tg_texel extras[TG_MAX_EXTRAS];
            tg_record record = tg_record_of(&sprite, extras);
            record.flags |= state;
            if (radii &&
                !tg_sprite_is_in_view(&flush->frustum, &record, extras, radii, flush->registry->radii.margin)) {
                continue;
            }
            if (!tg_queue_reserve(queue, 1, TG_MAX_EXTRAS)) {
                return;
            }
            tg_queue_push(queue, &sprite, record, extras);
        }
    }
}

static bool is_idle(const tg_sprite_queue *queue, uint32_t index) {
    return tg_is_deferred(queue->front.records[index].flags) && queue->front.play_modes[index] == TG_EMITTER_TICKET;
}

/* Rewrites the queue from one of its emitters on. */
static void rewrite(tg_flush *flush, tg_particle_source *source, const tg_camera *camera, tg_sprite_queue *queue,
                    uint32_t first) {
    tg_sprite_queue *spare = &source->spare;
    const tg_seen_emitter *seen = source->seen.items;
    const uint32_t count = (uint32_t)queue->front.count - first;
    tg_queue_clear(spare);
    if (!tg_queue_reserve(spare, count, queue->front.extras_count)) {
        tg_flush_out_of_memory(flush);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        move_sprite(spare, queue, first + i);
    }
    queue->front.count = first;
    queue->front.extras_count -= spare->front.extras_count;
    queue->recent = TG_MIN(queue->recent, first);
    queue->unculled = queue->unculled == TG_NONE ? TG_NONE : TG_MIN(queue->unculled, first);
    for (uint32_t i = 0, next = 0; i < count; i++) {
        if (!is_idle(spare, i)) {
            if (tg_queue_reserve(queue, 1, TG_MAX_EXTRAS)) {
                move_sprite(queue, spare, i);
            }
            continue;
        }
        while (next < source->seen.count && source->draws.items[seen[next].draw].index < first + i) {
            next++;
        }
        if (next < source->seen.count && source->draws.items[seen[next].draw].index == first + i) {
            const uint32_t state = spare->front.records[i].flags >> TG_RECORD_STATE_SHIFT << TG_RECORD_STATE_SHIFT;
            add_particles(flush, source, camera, &seen[next], state, queue);
        } else {
            queue->culled++;
        }
    }
}

void tg_splice_particles(tg_flush *flush, tg_particle_source *source, const tg_camera *camera, tg_sprite_queue *queue) {
    uint32_t first = TG_NONE;
    uint32_t idle = 0;
    bool any_on_cpu = false;
    for (uint32_t i = 0; i < source->draws.count; i++) {
        if (is_idle(queue, source->draws.items[i].index)) {
            first = TG_MIN(first, source->draws.items[i].index);
            idle++;
        }
    }
    for (uint32_t i = 0; i < source->seen.count; i++) {
        any_on_cpu |= source->seen.items[i].on_cpu;
    }
    /* A sprite with no art draws nothing, and a few cost less to leave than the others would to move. */
    if (any_on_cpu || (idle && idle >= (queue->front.count - first) / 8)) {
        rewrite(flush, source, camera, queue, first);
    } else {
        flush->counts->culled += idle;
    }
}
