#include "sprite/queue.h"

#include "visible/sort.h"

_Static_assert(offsetof(throng_playback, fresh) == offsetof(throng_playback, repeat) + 5 &&
                   sizeof(throng_playback) == offsetof(throng_playback, repeat) + 8,
               "throng/inline.h reads the last fields as one word");

/* A quad's id has 31 bits, and leaves at least one for its part. */
enum { MAX_SPRITES = 1 << 30, MAX_EXTRAS = 1 << 24, MAX_MESH_WORDS = 1 << 26 };

#define EACH_ARRAY(X) X(records) X(depths) X(layers) X(positions) X(play_modes) X(extras_offsets)

void tg_queue_init(tg_sprite_queue *queue, const throng_allocator *allocator, const tg_cull_radii *radii) {
    *queue = (tg_sprite_queue){.radii_epoch = &radii->epoch,
                               .allocator = allocator,
                               .kernels = tg_cpu_has_avx2() ? &tg_avx2_sprite_kernels : &tg_baseline_sprite_kernels,
                               .unculled = TG_NONE};
}

void tg_queue_release(tg_sprite_queue *queue) {
#define FREE(array) tg_free(queue->allocator, queue->front.array);
    EACH_ARRAY(FREE)
    FREE(extras)
    TG_RELEASE(queue->allocator, &queue->mesh_words);
    TG_RELEASE(queue->allocator, &queue->radii.entries);
    TG_RELEASE(queue->allocator, &queue->states);
    TG_RELEASE(queue->allocator, &queue->callbacks);
    tg_map_release(queue->allocator, &queue->states_by_hash);
}

void tg_queue_clear(tg_sprite_queue *queue) {
    throng_private_queue *front = &queue->front;
    if (queue->states.count) {
        tg_map_clear(&queue->states_by_hash);
    }
    front->count = front->extras_count = front->limit = queue->recent = 0;
    queue->states.count = queue->mesh_words.count = queue->callbacks.count = queue->mask_count = 0;
    queue->fault = NULL;
    queue->culled = queue->invalid = 0;
    queue->unculled = TG_NONE;
    queue->failure = queue->fault_code = THRONG_OK;
    tg_queue_set_clip(queue, (tg_draw_state){0});
}

void tg_queue_begin(tg_sprite_queue *queue, throng_time now, const tg_frustum *frustum, throng_material material) {
    queue->material = material;
    queue->front.now = now;
    queue->has_frustum = frustum != NULL;
    queue->frustum = frustum ? *frustum : (tg_frustum){0};
}

bool tg_queue_reserve(tg_sprite_queue *queue, size_t sprites, size_t extras) {
    throng_private_queue *front = &queue->front;
    front->limit = 0;
    if (sprites > MAX_SPRITES - front->count || extras > MAX_EXTRAS - front->extras_count) {
        queue->failure = THRONG_ERROR_LIMIT;
        return false;
    }
    sprites += front->count + TG_MAX_LANES;
    extras += front->extras_count + 1; /* so that the array is never NULL */
    if (sprites > queue->capacity) {
        uint32_t reached = UINT32_MAX;
#define GROW(array) \
    { \
        uint32_t capacity = queue->capacity; \
        front->array = tg_grow(queue->allocator, front->array, &capacity, sprites, sizeof *front->array); \
        reached = TG_MIN(reached, capacity); \
    }
        EACH_ARRAY(GROW)
        queue->capacity = reached;
    }
    if (extras > queue->extras_capacity) {
        front->extras = tg_grow(queue->allocator, front->extras, &queue->extras_capacity, extras, sizeof(tg_texel));
    }
    const bool reserved = sprites <= queue->capacity && extras <= queue->extras_capacity;
    queue->failure = reserved ? queue->failure : THRONG_ERROR_MEMORY;
    return reserved;
}

bool tg_queue_reserve_mesh(tg_sprite_queue *queue, size_t words) {
    const bool allowed = words <= MAX_MESH_WORDS - queue->mesh_words.count;
    const bool reserved = allowed && TG_RESERVE(queue->allocator, &queue->mesh_words, queue->mesh_words.count + words);
    queue->failure = reserved ? queue->failure : allowed ? THRONG_ERROR_MEMORY : THRONG_ERROR_LIMIT;
    return reserved;
}

/* ---- Adding ---- */

void throng_private_set_playback(throng_private_queue *queue, throng_time anchor, throng_time position, int32_t speed,
                                 uint64_t modes) {
    throng_playback playback = {.anchor = anchor, .position = position, .speed = speed};
    memcpy((char *)&playback + offsetof(throng_playback, repeat), &modes, sizeof modes);
    const tg_moment moment = tg_moment_of(&playback, queue->now);
    const size_t at = queue->count - 1;
    queue->positions[at] = moment.position;
    queue->play_modes[at] = tg_pack_play_modes(moment);
    queue->records[at].flags |= TG_RECORD_PLAY_MODES;
}

void tg_queue_push(tg_sprite_queue *queue, const throng_sprite *sprite, tg_record record, const tg_texel *extras) {
    throng_private_queue *front = &queue->front;
    const uint32_t texels = tg_extras_length(record.flags);
    const throng_playback *playback = &sprite->playback;
    record.art = TG_OR(playback->clip.id, sprite->image.id);
    record.flags |= playback->clip.id ? TG_RECORD_ANIMATED : 0U;
    memcpy(tg_extras_from(front, front->extras_count), extras, texels * sizeof *extras);
    front->extras_offsets[front->count] = (uint32_t)front->extras_count;
    front->depths[front->count] = sprite->depth;
    front->layers[front->count] = tg_layer_rank(sprite->layer);
    front->records[front->count++] = record;
    front->extras_count += texels;
    if (playback->clip.id) {
        throng_private_set_playback(front, playback->anchor, playback->position, playback->speed,
                                    throng_private_modes(playback));
    }
}

/* Of the sprite at the count, whose mesh has been copied to so many words further on. */
static void move_mesh(const throng_private_queue *front, uint32_t words) {
    const uint32_t before = tg_extras_length(front->records[front->count].flags) - 1;
    uint32_t *mesh = tg_extras_from(front, front->extras_offsets[front->count] + before)->words;
    mesh[TG_MESH_VERTICES] += words;
    mesh[TG_MESH_QUADS] += words;
}

void tg_queue_append(tg_sprite_queue *queue, const tg_sprite_queue *other) {
    throng_private_queue *to = &queue->front;
    const throng_private_queue *from = &other->front;
    const uint64_t ticket_shift = queue->ticket_shift;
    queue->ticket_shift = 0;
    queue->failure = TG_OR(other->failure, queue->failure);
    queue->culled += other->culled;
    queue->invalid += other->invalid;
    queue->fault_code = queue->fault ? queue->fault_code : other->fault_code;
    queue->fault = TG_OR(queue->fault, other->fault);
    if (!tg_queue_reserve(queue, from->count, from->extras_count) ||
        !tg_queue_reserve_mesh(queue, other->mesh_words.count)) {
        return;
    }
    if (!TG_RESERVE(queue->allocator, &queue->callbacks, queue->callbacks.count + other->callbacks.count)) {
        queue->failure = THRONG_ERROR_MEMORY;
        return;
    }
    if (other->unculled != TG_NONE) {
        tg_queue_note_unculled(queue, to->count + other->unculled);
    }
    const size_t recent = to->count + other->recent;
    if (from->extras_count) {
        memcpy(tg_extras_from(to, to->extras_count), from->extras, from->extras_count * sizeof(tg_texel));
    }
    uint32_t theirs = 0;
    uint32_t ours = to->plain_state;
    bool has_state = true;
    for (size_t i = 0; i < from->count; i++) {
        const uint32_t flags = from->records[i].flags;
        if (flags >> TG_RECORD_STATE_SHIFT != theirs) {
            theirs = flags >> TG_RECORD_STATE_SHIFT;
            has_state = tg_queue_intern_state(queue, tg_appended_state(queue, other->states.items[theirs]), &ours);
        }
        tg_copy_sprite(to, from, i, to->extras_count);
        if (tg_is_deferred(flags)) {
            to->play_modes[to->count] += ticket_shift;
        }
        if (flags & TG_RECORD_MESH) {
            move_mesh(to, queue->mesh_words.count);
        }
        to->records[to->count].flags = flags % (1U << TG_RECORD_STATE_SHIFT) | ours;
        to->count += has_state;
    }
    to->extras_count += from->extras_count;
    queue->recent = (uint32_t)TG_MIN(recent, to->count);
    queue->mask_count = TG_MIN(queue->mask_count + other->mask_count, TG_MAX_STATES);
    for (uint32_t i = 0; i < other->callbacks.count; i++) {
        queue->callbacks.items[queue->callbacks.count++] = other->callbacks.items[i];
    }
    if (other->mesh_words.count) {
        memcpy(queue->mesh_words.items + queue->mesh_words.count, other->mesh_words.items,
               other->mesh_words.count * sizeof(uint32_t));
        queue->mesh_words.count += other->mesh_words.count;
    }
}
