/* From a queue's block to its arrays: a kernel tests the block, and what it keeps is copied. */
#include "sprite/queue.h"

/* A quad's id has 31 bits, and leaves at least one for its part. */
enum { MAX_SPRITES = 1 << 30, MAX_EXTRAS = 1 << 24 };

#define EACH_ARRAY(X) X(records) X(depths) X(layers) X(positions) X(play_modes) X(extras_offsets)

static bool lose_sprites(tg_sprite_queue *queue, throng_result why) {
    queue->failure = why;
    return false;
}

bool tg_queue_reserve(tg_sprite_queue *queue, size_t sprites, size_t extras) {
    tg_sprite_arrays *arrays = &queue->arrays;
    if (sprites > MAX_SPRITES - arrays->count || extras > MAX_EXTRAS - arrays->extras_count) {
        return lose_sprites(queue, THRONG_ERROR_LIMIT);
    }
    sprites += arrays->count + TG_MAX_LANES;
    extras += arrays->extras_count;
    if (sprites > queue->capacity) {
        uint32_t reached = UINT32_MAX;
#define GROW(array) \
    { \
        uint32_t capacity = queue->capacity; \
        arrays->array = tg_grow(queue->allocator, arrays->array, &capacity, sprites, sizeof *arrays->array); \
        reached = TG_MIN(reached, capacity); \
    }
        EACH_ARRAY(GROW)
        queue->capacity = reached;
    }
    if (extras > queue->extras_capacity) {
        arrays->extras = tg_grow(queue->allocator, arrays->extras, &queue->extras_capacity, extras, sizeof(tg_texel));
    }
    return (sprites <= queue->capacity && extras <= queue->extras_capacity) || lose_sprites(queue, THRONG_ERROR_MEMORY);
}

void tg_queue_release_arrays(tg_sprite_queue *queue) {
#define FREE(array) tg_free(queue->allocator, queue->arrays.array);
    EACH_ARRAY(FREE)
    FREE(extras)
    tg_free(queue->allocator, queue->block);
}

tg_cull_params tg_cull_params_of(const tg_frustum *frustum, const tg_cull_radii *radii) {
    return (tg_cull_params){*frustum, radii->words.items, radii->words.count / TG_RADII_PER_SLOT, radii->margin};
}

const tg_cull_params *tg_queue_cull_params(const tg_sprite_queue *queue, tg_cull_params *params) {
    *params = tg_cull_params_of(&queue->frustum, &queue->radii);
    return queue->has_frustum && params->slots && tg_load_relaxed(queue->radii_epoch) == queue->radii.epoch ? params
                                                                                                            : NULL;
}

/* ---- Draining ---- */

/* Returns where the sprites end. */
TG_ALWAYS_INLINE size_t copy_entries(const tg_sprite_block *block, const tg_block_mask *kept, uint32_t count,
                                     bool animated, const tg_sprite_arrays *given) {
    const tg_sprite_arrays arrays = *given;
    size_t at = arrays.count;
    TG_EACH_PICKED(i, kept, count, {
        const throng_private_entry *entry = &block->entries[i];
        const uint32_t depth = tg_load_u32(&entry->depth);
        const uint16_t layer = entry->layer;
        const uint64_t position = animated ? tg_load_u64(&entry->position) : 0;
        memcpy(&arrays.records[at], &entry->record, sizeof entry->record);
        arrays.depths[at] = depth;
        arrays.layers[at] = layer;
        if (animated) {
            arrays.positions[at] = (throng_time)position;
        }
        TG_PREFETCH_AT(&arrays.records[at], TG_PREFETCH_BYTES);
        at++;
    })
    return at;
}

static void copy_play_modes(const tg_sprite_block *block, const tg_block_mask *kept, uint32_t count, uint64_t *to) {
    TG_EACH_PICKED(i, kept, count, memcpy(to++, &block->play_modes[i], sizeof *to))
}

static void copy_extras(const tg_sprite_block *block, const tg_block_mask *kept, uint32_t count,
                        tg_sprite_arrays *arrays) {
    tg_texel *extras = arrays->extras;
    uint32_t *offsets = arrays->extras_offsets + arrays->count;
    uint32_t used = arrays->extras_count;
    TG_EACH_PICKED(i, kept, count, {
        const tg_texel *from = block->extras + block->entries[i].extras;
        *offsets++ = used;
        for (const tg_texel *end = from + tg_extras_length(block->entries[i].record.flags); from < end; from++) {
            extras[used++] = *from;
        }
    })
    arrays->extras_count = used;
}

static void keep(tg_sprite_queue *queue, const tg_block_mask *kept, uint32_t count) {
    tg_sprite_arrays *arrays = &queue->arrays;
    const size_t end = kept->any_flags & TG_RECORD_ANIMATED ? copy_entries(queue->block, kept, count, true, arrays)
                                                            : copy_entries(queue->block, kept, count, false, arrays);
    if (kept->any_flags & TG_RECORD_PLAY_MODES) {
        copy_play_modes(queue->block, kept, count, arrays->play_modes + arrays->count);
    }
    if (kept->any_flags & TG_RECORD_EXTRAS) {
        copy_extras(queue->block, kept, count, arrays);
    }
    queue->culled += count - (end - arrays->count);
    arrays->count = (uint32_t)end;
}

void tg_queue_drain_block(tg_sprite_queue *queue, const tg_cull_params *params) {
    const uint32_t count = tg_queue_block_count(queue);
    const size_t extras = queue->cursor.extras_count;
    if (count == 0) {
        return;
    }
    throng_private_entry *entries = queue->block->entries;
    queue->cursor.next = entries;
    queue->cursor.extras_count = 0;
    if (!tg_queue_reserve(queue, count, extras)) {
        return;
    }
    tg_block_mask visible = {.any_flags = UINT32_MAX & ~(extras ? 0U : TG_RECORD_EXTRAS), .unknown = true};
    if (params) {
        for (uint32_t i = count; i < tg_padded_count(count); i++) {
            entries[i] = entries[count - 1];
        }
        queue->kernels->cull_block(params, queue->block, tg_padded_count(count), extras != 0, &visible);
    } else {
        memset(visible.bits, UINT8_MAX, sizeof visible.bits);
    }
    if (visible.unknown) {
        tg_queue_note_unculled(queue);
    }
    keep(queue, &visible, count);
}

void tg_queue_close_block(tg_sprite_queue *queue) {
    tg_cull_params params;
    tg_queue_drain_block(queue, tg_queue_cull_params(queue, &params));
}

static bool open_block(tg_sprite_queue *queue) {
    if (!queue->block && (queue->block = tg_alloc(queue->allocator, 1, sizeof *queue->block)) != NULL) {
        queue->cursor.next = queue->block->entries;
        queue->cursor.end = queue->block->entries + TG_BLOCK_SPRITES;
        queue->cursor.extras = (float *)(void *)queue->block->extras;
    }
    return queue->block || lose_sprites(queue, THRONG_ERROR_MEMORY);
}

bool throng_private_next_block(throng_private_queue *queue) {
    tg_queue_close_block((tg_sprite_queue *)(void *)queue);
    return open_block((tg_sprite_queue *)(void *)queue);
}

/* ---- Culling again ---- */

static void put_back_in_block(tg_sprite_queue *queue, uint32_t index) {
    const tg_sprite_arrays *arrays = &queue->arrays;
    const tg_record *record = &arrays->records[index];
    throng_private_queue *cursor = &queue->cursor;
    queue->block->play_modes[cursor->next - queue->block->entries] = tg_queue_play_modes(queue, index);
    *cursor->next++ = (throng_private_entry){*record, record->flags & TG_RECORD_ANIMATED ? arrays->positions[index] : 0,
                                             tg_float_from_bits(arrays->depths[index]), arrays->layers[index],
                                             (uint16_t)cursor->extras_count};
    for (uint32_t i = 0; i < tg_extras_length(record->flags); i++) {
        queue->block->extras[cursor->extras_count++] = arrays->extras[arrays->extras_offsets[index] + i];
    }
}

void tg_queue_cull_again(tg_sprite_queue *queue, const tg_cull_params *params) {
    const tg_queue_mark from = queue->unculled;
    const uint32_t end = queue->arrays.count;
    if (from.sprite == TG_NONE) {
        return;
    }
    /* A block's worth is read before any is written, and writing never passes reading, so the arrays do not grow. */
    queue->unculled.sprite = TG_NONE;
    queue->arrays.count = from.sprite;
    queue->arrays.extras_count = from.extras;
    for (uint32_t index = from.sprite; index < end && open_block(queue);) {
        for (const uint32_t last = TG_MIN(index + TG_BLOCK_SPRITES, end); index < last; index++) {
            put_back_in_block(queue, index);
        }
        tg_queue_drain_block(queue, params);
    }
}
