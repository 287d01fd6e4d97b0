/* The queue of a list's sprites. throng/inline.h writes each one into a small block. When that is full it is culled,
 * while it is in the nearest cache, and only what is kept goes on to the arrays. So what is off screen costs no memory
 * traffic.
 *
 * Recording reads nothing of the context but one counter. It culls by a copy of the radii, and keeps what that copy
 * cannot decide for the flush to cull. */
#ifndef TG_SPRITE_QUEUE_H
#define TG_SPRITE_QUEUE_H

#include "content/clock.h"
#include "sprite/kernels.h"
#include "visible/flush_state.h"

/* A place in the arrays. */
typedef struct tg_queue_mark {
    uint32_t sprite, extras;
} tg_queue_mark;

typedef struct tg_sprite_queue {
    throng_private_queue cursor; /* first, as the queue is in the list */
    tg_sprite_block *block;      /* NULL until it is first needed */
    tg_sprite_arrays arrays;
    uint32_t capacity, extras_capacity;
    const throng_allocator *allocator;
    const tg_sprite_kernels *kernels;

    tg_frustum frustum;
    bool has_frustum;
    tg_cull_radii radii;
    const uint32_t *radii_epoch; /* the context's */
    tg_queue_mark unculled;      /* some sprites from here on may be out of view; TG_NONE where none are */

    TG_ARRAY(tg_draw_state) states; /* empty while every sprite has state 0, which is all zero */
    tg_map states_by_hash;
    tg_draw_state scissor; /* all but its scissor is zero */

    uint64_t culled, invalid; /* sprites that are in neither the block nor the arrays */
    throng_result failure;    /* why sprites were lost */
} tg_sprite_queue;

/* How far ahead of itself a loop that fills the arrays prefetches. */
enum { TG_PREFETCH_BYTES = 2048 };

enum { TG_MAX_STATES = (1 << (32 - TG_RECORD_STATE_SHIFT)) - 1 };

/* ---- queue.c ---- */

void tg_queue_init(tg_sprite_queue *queue, const throng_allocator *allocator, const tg_cull_radii *radii);
void tg_queue_release(tg_sprite_queue *queue);

/* Keeps the time and the frustum. */
void tg_queue_clear(tg_sprite_queue *queue);

/* With a NULL frustum, nothing is culled until the flush. */
void tg_queue_begin(tg_sprite_queue *queue, throng_time now, const tg_frustum *frustum);

void tg_queue_add(tg_sprite_queue *queue, const throng_sprite *sprite);
void tg_queue_set_scissor(tg_sprite_queue *queue, const throng_rect *rect);

/* Copies the sprites of `other` to the end, under the present scissor where they have none. */
void tg_queue_append(tg_sprite_queue *queue, tg_sprite_queue *other);

/* ---- block.c ---- */

/* Makes room in the arrays for so many more sprites and texels of extras. Sets `failure` when it fails. */
bool tg_queue_reserve(tg_sprite_queue *queue, size_t sprites, size_t extras);
void tg_queue_release_arrays(tg_sprite_queue *queue);

/* Gives `params`, or NULL where recording cannot cull: it has no frustum, or its radii are missing or out of date. */
const tg_cull_params *tg_queue_cull_params(const tg_sprite_queue *queue, tg_cull_params *params);
tg_cull_params tg_cull_params_of(const tg_frustum *frustum, const tg_cull_radii *radii);

/* Empties the block into the arrays, culling it unless `params` is NULL. The second culls as recording can. */
void tg_queue_drain_block(tg_sprite_queue *queue, const tg_cull_params *params);
void tg_queue_close_block(tg_sprite_queue *queue);

/* Culls the sprites from `unculled` on, and moves that to the first that it had no radius for. The block is empty. */
void tg_queue_cull_again(tg_sprite_queue *queue, const tg_cull_params *params);

/* Before adding sprites to the arrays that the flush must cull. */
static inline void tg_queue_note_unculled(tg_sprite_queue *queue) {
    if (queue->unculled.sprite == TG_NONE) {
        queue->unculled = (tg_queue_mark){queue->arrays.count, queue->arrays.extras_count};
    }
}

static inline uint32_t tg_queue_block_count(const tg_sprite_queue *queue) {
    return queue->cursor.next ? (uint32_t)(queue->cursor.next - queue->block->entries) : 0;
}

static inline uint64_t tg_queue_submitted(const tg_sprite_queue *queue) {
    return queue->culled + queue->invalid + queue->arrays.count + tg_queue_block_count(queue);
}

/* ---- bulk.c ---- */

/* Fills in the columns of one of many sprites, over what `sprite` holds. It may come to point at `custom`. */
void tg_read_columns(const throng_sprites *sprites, size_t index, throng_sprite *sprite, throng_custom *custom);
void tg_queue_add_many(tg_sprite_queue *queue, const throng_sprites *sprites);

static inline tg_texel *tg_queue_extras(const tg_sprite_queue *queue, uint32_t index) {
    const tg_sprite_arrays *arrays = &queue->arrays;
    return arrays->records[index].flags & TG_RECORD_EXTRAS ? arrays->extras + arrays->extras_offsets[index] : NULL;
}

/* A tg_moment but for its position. 0 for a playback as throng_play makes it. */
static inline uint64_t tg_pack_play_modes(tg_moment moment) {
    return tg_pair((uint32_t)moment.fraction,
                   moment.repeat | (uint32_t)moment.mode << 16 | (uint32_t)moment.reverse << 24);
}

/* Whether they override the clip's own mode or direction. */
static inline bool tg_play_modes_override(uint64_t modes) {
    return (uint32_t)modes >> 16 != 0;
}

static inline tg_moment tg_unpack_moment(throng_time position, uint64_t modes) {
    return (tg_moment){position, (uint16_t)modes, (uint8_t)(modes >> 16), modes >> 24 & 1, (int32_t)(modes >> 32)};
}

static inline uint64_t tg_queue_play_modes(const tg_sprite_queue *queue, uint32_t index) {
    return queue->arrays.records[index].flags & TG_RECORD_PLAY_MODES ? queue->arrays.play_modes[index] : 0;
}

#endif
