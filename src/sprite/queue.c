#include "sprite/queue.h"

_Static_assert(offsetof(throng_playback, fresh) == offsetof(throng_playback, repeat) + 5 &&
                   sizeof(throng_playback) == offsetof(throng_playback, repeat) + 8,
               "throng/inline.h reads the last fields as one word");

static tg_sprite_queue *queue_of(throng_private_queue *cursor) {
    return (tg_sprite_queue *)(void *)cursor;
}

void tg_queue_init(tg_sprite_queue *queue, const throng_allocator *allocator, const tg_cull_radii *radii) {
    *queue = (tg_sprite_queue){.allocator = allocator,
                               .kernels = tg_cpu_has_avx2() ? &tg_avx2_sprite_kernels : &tg_baseline_sprite_kernels,
                               .radii_epoch = &radii->epoch};
    tg_queue_clear(queue);
}

void tg_queue_release(tg_sprite_queue *queue) {
    tg_queue_release_arrays(queue);
    TG_RELEASE(queue->allocator, &queue->radii.words);
    TG_RELEASE(queue->allocator, &queue->states);
    tg_map_release(queue->allocator, &queue->states_by_hash);
}

void tg_queue_clear(tg_sprite_queue *queue) {
    throng_private_queue *cursor = &queue->cursor;
    if (queue->states.count) {
        tg_map_clear(&queue->states_by_hash);
    }
    cursor->next = queue->block ? queue->block->entries : NULL;
    cursor->extras_count = cursor->plain_state = 0;
    queue->arrays.count = queue->arrays.extras_count = queue->states.count = 0;
    cursor->latest_traits = queue->culled = queue->invalid = 0;
    queue->unculled.sprite = TG_NONE;
    queue->scissor = (tg_draw_state){0};
    queue->failure = THRONG_OK;
}

void tg_queue_begin(tg_sprite_queue *queue, throng_time now, const tg_frustum *frustum) {
    tg_queue_clear(queue);
    queue->cursor.now = now;
    queue->has_frustum = frustum != NULL;
    if (frustum) {
        queue->frustum = *frustum;
    }
}

/* ---- States ---- */

/* Gives the state's index as a record's flags have it. */
static bool intern_state(tg_sprite_queue *queue, const tg_draw_state *state, uint32_t *flags) {
    static const tg_draw_state plain = {0};
    *flags = 0;
    if (tg_same_state(state, &plain)) {
        return true;
    }
    uint64_t hash = tg_hash(state, sizeof *state, 0);
    uint32_t index = tg_map_get(&queue->states_by_hash, hash);
    if (index == TG_NONE || !tg_same_state(state, &queue->states.items[index])) {
        index = TG_OR(queue->states.count, 1);
        if (index > TG_MAX_STATES || !TG_RESERVE(queue->allocator, &queue->states, index + 1) ||
            !tg_map_put(queue->allocator, &queue->states_by_hash, hash, index)) {
            queue->failure = index > TG_MAX_STATES ? THRONG_ERROR_LIMIT : THRONG_ERROR_MEMORY;
            return false;
        }
        queue->states.items[0] = plain;
        queue->states.items[index] = *state;
        queue->states.count = index + 1;
    }
    *flags = index << TG_RECORD_STATE_SHIFT;
    return true;
}

bool throng_private_set_traits(throng_private_queue *queue, uint64_t traits) {
    tg_draw_state state = queue_of(queue)->scissor;
    state.material.id = (uint32_t)(traits >> 32);
    state.blend = (uint16_t)traits;
    queue_of(queue)->invalid += state.blend > THRONG_BLEND_OPAQUE;
    bool known = state.blend <= THRONG_BLEND_OPAQUE && intern_state(queue_of(queue), &state, &queue->latest_state);
    queue->latest_traits = known ? traits : 0;
    return known;
}

void tg_queue_set_scissor(tg_sprite_queue *queue, const throng_rect *rect) {
    queue->scissor = (tg_draw_state){.has_scissor = rect != NULL};
    if (rect && isfinite(rect->x + rect->y + rect->width + rect->height)) {
        queue->scissor.scissor = *rect;
    }
    intern_state(queue, &queue->scissor, &queue->cursor.plain_state);
    queue->cursor.latest_traits = 0;
}

/* ---- Adding ---- */

void throng_private_set_playback(throng_private_queue *queue, throng_private_entry *entry,
                                 const throng_playback *playback) {
    tg_sprite_block *block = queue_of(queue)->block;
    tg_moment moment = tg_moment_of(playback, queue->now);
    entry->position = moment.position;
    block->play_modes[entry - block->entries] = tg_pack_play_modes(moment);
}

void tg_queue_add(tg_sprite_queue *queue, const throng_sprite *sprite) {
    throng_private_enqueue(&queue->cursor, sprite);
}

/* Gives the records from `first` on, which came from another queue, this one's states. */
static void adopt_states(tg_sprite_queue *queue, const tg_sprite_queue *other, uint32_t first) {
    uint32_t theirs = TG_NONE;
    uint32_t ours = 0;
    for (uint32_t i = first; i < queue->arrays.count; i++) {
        uint32_t *flags = &queue->arrays.records[i].flags;
        if (*flags >> TG_RECORD_STATE_SHIFT != theirs) {
            theirs = *flags >> TG_RECORD_STATE_SHIFT;
            tg_draw_state state = theirs ? other->states.items[theirs] : queue->scissor;
            if (!state.has_scissor) {
                state.has_scissor = queue->scissor.has_scissor;
                state.scissor = queue->scissor.scissor;
            }
            intern_state(queue, &state, &ours);
        }
        *flags = *flags % (1U << TG_RECORD_STATE_SHIFT) | ours;
    }
}

void tg_queue_append(tg_sprite_queue *queue, tg_sprite_queue *other) {
    tg_sprite_arrays *arrays = &queue->arrays;
    tg_queue_close_block(queue);
    tg_queue_close_block(other);
    const uint32_t count = other->arrays.count;
    const uint32_t extras = other->arrays.extras_count;
    queue->failure = TG_OR(other->failure, queue->failure);
    queue->culled += other->culled;
    queue->invalid += other->invalid;
    if (count == 0 || !tg_queue_reserve(queue, count, extras)) {
        return;
    }
    if (other->unculled.sprite != TG_NONE) {
        tg_queue_note_unculled(queue);
    }
#define COPY(array) memcpy(arrays->array + arrays->count, other->arrays.array, count * sizeof *arrays->array);
    COPY(records)
    COPY(depths)
    COPY(layers)
    COPY(positions)
    for (uint32_t i = 0; i < count; i++) {
        uint32_t flags = other->arrays.records[i].flags;
        if (flags & TG_RECORD_PLAY_MODES) {
            arrays->play_modes[arrays->count + i] = other->arrays.play_modes[i];
        }
        if (flags & TG_RECORD_EXTRAS) {
            arrays->extras_offsets[arrays->count + i] = arrays->extras_count + other->arrays.extras_offsets[i];
        }
    }
    if (extras) {
        memcpy(arrays->extras + arrays->extras_count, other->arrays.extras, extras * sizeof(tg_texel));
    }
    arrays->count += count;
    arrays->extras_count += extras;
    if (other->states.count || queue->cursor.plain_state) {
        adopt_states(queue, other, arrays->count - count);
    }
}
