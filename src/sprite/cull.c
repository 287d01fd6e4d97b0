/* Culling the queue in place, a block at a time. The kernel decides most sprites; the rest are tested one by one. */
#include "sprite/queue.h"

bool tg_sprite_is_in_view(const tg_frustum *frustum, const tg_record *record, const tg_texel *extras,
                          const tg_radii *radii, float margin) {
    const float z = tg_record_z(record, extras);
    const float art =
        radii->of[record->flags & (TG_RECORD_PIVOT | TG_RECORD_SHAPE) ? TG_RADIUS_WHOLE : TG_RADIUS_STORED];
    const float radius =
        tg_extent_radius(tg_record_extent(record, extras), art + (record->flags >> TG_RECORD_STATE_SHIFT ? margin : 0),
                         radii->of[TG_RADIUS_FILL]);
    const bool is_near =
        !(tg_frustum_distance(frustum, (tg_box){record->x, record->y, record->x, record->y}, z, z) > radius);
    const bool faulty = !isfinite(record->x + record->y + record->scale_x + record->scale_y);
    return is_near | faulty;
}

/* Tests one by one what the kernel left, and notes any that had no radius. */
static uint64_t decide_rest(tg_sprite_queue *queue, const tg_frustum *frustum, const tg_cull_radii *table, size_t first,
                            uint64_t undecided) {
    const tg_record *records = queue->front.records + first;
    uint64_t culled = 0;
    TG_EACH_PICKED(i, undecided, {
        const tg_radii *radii = tg_cull_radii_get(table, records[i].art, records[i].flags & TG_RECORD_ANIMATED);
        if (radii) {
            const uint32_t offset = records[i].flags & TG_RECORD_EXTRAS ? queue->front.extras_offsets[first + i] : 0;
            const tg_texel *extras = tg_extras_from(&queue->front, offset);
            culled |= (uint64_t)!tg_sprite_is_in_view(frustum, &records[i], extras, radii, table->margin) << i;
        } else if (!tg_is_deferred(records[i].flags)) {
            tg_queue_note_unculled(queue, queue->front.count);
        }
    })
    return culled;
}

/* Moves what only some sprites have. `extras` is where the next kept ones go, or TG_NONE before any have been met. */
static uint32_t keep_extras(const throng_private_queue *front, size_t first, size_t end, uint64_t kept,
                            uint32_t extras) {
    const throng_private_queue arrays = *front;
    for (size_t i = first; extras == TG_NONE && i < end; i++) {
        extras = arrays.records[i].flags & TG_RECORD_EXTRAS ? arrays.extras_offsets[i] : TG_NONE;
    }
    size_t to = arrays.count;
    uint32_t kinds = 0; /* of the last sprite's extras, which are most often the next one's */
    uint32_t texels = 0;
    TG_EACH_PICKED(i, kept, {
        const uint32_t flags = arrays.records[first + i].flags;
        if (flags & TG_RECORD_PLAY_MODES) {
            arrays.play_modes[to] = arrays.play_modes[first + i];
        }
        if (flags & TG_RECORD_EXTRAS) {
            if ((flags & TG_RECORD_EXTRAS) != kinds) {
                kinds = flags & TG_RECORD_EXTRAS;
                texels = tg_extras_length(kinds);
            }
            const tg_texel *from = tg_extras_from(&arrays, arrays.extras_offsets[first + i]);
            arrays.extras_offsets[to] = extras;
            for (uint32_t texel = 0; texel < texels; texel++) {
                tg_extras_from(&arrays, extras)[texel] = from[texel];
            }
            extras += texels;
        }
        to++;
    })
    return extras;
}

static void cull_from(tg_sprite_queue *queue, size_t first, const tg_frustum *frustum, const tg_cull_radii *table) {
    throng_private_queue *front = &queue->front;
    const size_t end = front->count;
    uint32_t extras = TG_NONE;
    for (front->count = first; first < end; first += TG_BLOCK_SPRITES) {
        const size_t count = TG_MIN(end - first, TG_BLOCK_SPRITES);
        const size_t in_vectors = count - count % TG_MAX_LANES;
        tg_culled_block block = queue->kernels->cull_records(frustum, table, front, first, in_vectors);
        block.undecided |= tg_mask_of_first(count) & ~tg_mask_of_first(in_vectors);
        if (block.undecided) {
            block.culled |= decide_rest(queue, frustum, table, first, block.undecided);
        }
        if (!block.culled && front->count == first) {
            front->count += count;
            continue;
        }
        const uint64_t kept = tg_mask_of_first(count) & ~block.culled;
        if (!block.culled || in_vectors < count || block.any_flags & (TG_RECORD_PLAY_MODES | TG_RECORD_EXTRAS)) {
            extras = keep_extras(front, first, first + count, kept, extras);
        }
        queue->kernels->keep(front, first, kept);
    }
    front->extras_count = extras == TG_NONE ? front->extras_count : extras;
    queue->culled += end - front->count;
    queue->recent = (uint32_t)front->count;
}

void tg_queue_cull_recent(tg_sprite_queue *queue) {
    if (tg_queue_can_cull(queue)) {
        cull_from(queue, queue->recent, &queue->frustum, &queue->radii);
    } else {
        tg_queue_note_unculled(queue, queue->recent);
        queue->recent = (uint32_t)queue->front.count;
    }
}

void tg_queue_cull_again(tg_sprite_queue *queue, const tg_frustum *frustum, const tg_cull_radii *radii) {
    const uint32_t first = TG_MIN(queue->unculled, queue->recent);
    queue->unculled = TG_NONE;
    cull_from(queue, first, frustum, radii);
}

bool throng_private_make_room(throng_private_queue *queue) {
    tg_sprite_queue *whole = tg_queue_of(queue);
    if (queue->count - whole->recent >= TG_BLOCK_SPRITES) {
        tg_queue_cull_recent(whole);
    }
    if (!tg_queue_reserve(whole, TG_BLOCK_SPRITES, (size_t)TG_BLOCK_SPRITES * TG_MAX_EXTRAS)) {
        return false;
    }
    queue->limit = (size_t)whole->recent + TG_BLOCK_SPRITES;
    return true;
}
