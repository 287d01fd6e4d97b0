/* The queue of a list's sprites, which throng/inline.h writes. Recording reads nothing of the context but one counter.
 * It culls by a copy of the radii, and keeps what that copy cannot decide for the flush to cull. */
#ifndef TG_SPRITE_QUEUE_H
#define TG_SPRITE_QUEUE_H

#include "content/clock.h"
#include "sprite/kernels.h"
#include "visible/flush_state.h"

typedef struct tg_sprite_queue {
    throng_private_queue front; /* first, as the queue is in the list; its arrays have TG_MAX_LANES to spare */
    uint32_t capacity, extras_capacity;
    const throng_allocator *allocator;
    const tg_sprite_kernels *kernels;

    tg_frustum frustum;
    bool has_frustum;
    tg_cull_radii radii;
    const uint32_t *radii_epoch; /* the context's */
    uint32_t recent;             /* the sprites from here on have yet to be culled */
    uint32_t unculled;           /* those from here on are left for the flush to cull; TG_NONE where none are */

    tg_indices mesh_words; /* as visible/mesh.h describes */

    uint64_t ticket_shift; /* for the deferred sprites of the queue that is appended next */

    TG_ARRAY(tg_draw_state) states; /* empty while every sprite has state 0, which is all zero */
    tg_map states_by_hash;
    tg_draw_state clip;       /* all but its scissor and mask is zero */
    throng_material material; /* the view's */
    uint32_t mask_count;
    TG_ARRAY(tg_callback) callbacks;

    uint64_t culled;          /* sprites that are out of view, and not in the arrays */
    uint64_t invalid;         /* sprites that could not be recorded */
    const char *fault;        /* of the first of these */
    throng_result fault_code; /* of that fault, where it is not THRONG_ERROR_ARGUMENT */
    throng_result failure;    /* why sprites were lost */
} tg_sprite_queue;

#define TG_INVALID_SPRITE \
    "a sprite has a number that is not finite (NaN or infinity), or a blend, pivot or fill that does not exist"

enum { TG_MAX_STATES = (1 << (32 - TG_RECORD_STATE_SHIFT)) - 1 };

static inline tg_sprite_queue *tg_queue_of(throng_private_queue *front) {
    return (tg_sprite_queue *)(void *)front;
}

/* Writes a sprite at `to`'s count. Its extras are not copied, and are taken to lie `extras_shift` texels further on. */
static inline void tg_copy_sprite(const throng_private_queue *to, const throng_private_queue *from, size_t index,
                                  size_t extras_shift) {
    const uint32_t flags = from->records[index].flags;
    to->records[to->count] = from->records[index];
    to->depths[to->count] = from->depths[index];
    to->layers[to->count] = from->layers[index];
    to->positions[to->count] = flags & TG_RECORD_ANIMATED ? from->positions[index] : 0;
    if (flags & (TG_RECORD_PLAY_MODES | TG_RECORD_EXTRAS)) {
        to->play_modes[to->count] = from->play_modes[index];
        to->extras_offsets[to->count] = from->extras_offsets[index] + (uint32_t)extras_shift;
    }
}

/* ---- queue.c ---- */

void tg_queue_init(tg_sprite_queue *queue, const throng_allocator *allocator, const tg_cull_radii *radii);
void tg_queue_release(tg_sprite_queue *queue);

/* Keeps the time, the frustum and the material. */
void tg_queue_clear(tg_sprite_queue *queue);

/* Clear the queue next. With a NULL frustum, nothing is culled until the flush. */
void tg_queue_begin(tg_sprite_queue *queue, throng_time now, const tg_frustum *frustum, throng_material material);

/* Makes room in the arrays for so many more sprites and texels of extras. Sets `failure` when it fails. */
bool tg_queue_reserve(tg_sprite_queue *queue, size_t sprites, size_t extras);

/* The same for so many more words of meshes. */
bool tg_queue_reserve_mesh(tg_sprite_queue *queue, size_t words);

/* Counts a sprite that cannot be recorded. The flush reports why, which is a string literal. */
static inline void tg_queue_reject(tg_sprite_queue *queue, const char *fault) {
    queue->invalid++;
    queue->fault = TG_OR(queue->fault, fault);
}

/* Adds a sprite where there is room. Its record has its state, and no art yet. */
void tg_queue_push(tg_sprite_queue *queue, const throng_sprite *sprite, tg_record record, const tg_texel *extras);

static inline uint64_t tg_queue_submitted(const tg_sprite_queue *queue) {
    return queue->front.count + queue->culled + queue->invalid;
}

static inline bool tg_queue_can_cull(const tg_sprite_queue *queue) {
    return queue->has_frustum && queue->radii.entries.count &&
           tg_load_relaxed(queue->radii_epoch) == queue->radii.epoch;
}

/* Copies the sprites of `other` to the end, each in the state that tg_appended_state gives. Its recent sprites
 * become the queue's, so cull the queue's own first. */
void tg_queue_append(tg_sprite_queue *queue, const tg_sprite_queue *other);

/* ---- states.c ---- */

/* Gives the state's index as a record's flags have it. Sets `failure` when it fails. */
bool tg_queue_intern_state(tg_sprite_queue *queue, tg_draw_state state, uint32_t *flags);

/* The same for a sprite's material and blend mode, under the present scissor and mask. False where it is lost. */
static inline bool tg_queue_sprite_state(tg_sprite_queue *queue, const throng_sprite *sprite, uint32_t *flags) {
    throng_private_queue *front = &queue->front;
    const uint64_t traits = throng_private_traits(sprite);
    const bool known = !traits || traits == front->latest_traits || throng_private_set_traits(front, traits);
    *flags = traits ? front->latest_state : front->plain_state;
    return known;
}

/* Sets the scissor and mask of what is added next. */
bool tg_queue_set_clip(tg_sprite_queue *queue, tg_draw_state clip);

/* What a state of another queue becomes when that is appended next. It takes the present scissor and mask where it has
 * none. */
tg_draw_state tg_appended_state(const tg_sprite_queue *queue, tg_draw_state state);

/* For masks and callbacks. One past the limit, where interning fails, stands for any number beyond it. */
static inline uint16_t tg_number_after(uint32_t count, uint32_t more) {
    return (uint16_t)TG_MIN(count + more, TG_MAX_STATES + 1);
}

/* ---- add.c ---- */

/* throng/inline.h's recording, compiled once for the library. */
void tg_queue_add(tg_sprite_queue *queue, const throng_sprite *sprite);

void tg_queue_set_mask(tg_sprite_queue *queue, const throng_sprite *mask);
void tg_queue_add_callback(tg_sprite_queue *queue, const throng_sprite *place, tg_callback callback);

/* ---- deferred.c ---- */

/* A deferred sprite gets its art from the flush's tg_art_maker, for a ticket that stands in place of its play modes.
 * Nothing else culls it. */
static inline bool tg_is_deferred(uint32_t flags) {
    return (flags & (TG_RECORD_ANIMATED | TG_RECORD_PLAY_MODES)) == TG_RECORD_PLAY_MODES;
}

/* Of a sprite with no mesh, whose art is not read. False where it is lost. */
bool tg_queue_add_deferred(tg_sprite_queue *queue, const throng_sprite *sprite, uint64_t ticket);

/* ---- cull.c ---- */

/* Whether a sprite may be in view, given its art's radii and the materials' margin. True of one that is not finite. */
bool tg_sprite_is_in_view(const tg_frustum *frustum, const tg_record *record, const tg_texel *extras,
                          const tg_radii *radii, float margin);

/* Culls the recent sprites by the queue's own radii. All before the count then stay in place until the flush. */
void tg_queue_cull_recent(tg_sprite_queue *queue);

/* Culls all that recording left, and moves `unculled` to the first block that had art with no radius. */
void tg_queue_cull_again(tg_sprite_queue *queue, const tg_frustum *frustum, const tg_cull_radii *radii);

/* Leaves the sprites from `first` on for the flush to cull. */
static inline void tg_queue_note_unculled(tg_sprite_queue *queue, size_t first) {
    queue->unculled = (uint32_t)TG_MIN(queue->unculled, first);
}

/* ---- bulk.c ---- */

/* Fills in the columns of one of many sprites, over what `sprite` holds. It may come to point at `custom`. */
void tg_read_columns(const throng_sprites *sprites, size_t index, throng_sprite *sprite, throng_custom *custom);
void tg_queue_add_many(tg_sprite_queue *queue, const throng_sprites *sprites);

static inline tg_texel *tg_extras_from(const throng_private_queue *front, size_t offset) {
    return (tg_texel *)(void *)front->extras + offset;
}

static inline tg_texel *tg_queue_extras(const tg_sprite_queue *queue, uint32_t index) {
    const throng_private_queue *front = &queue->front;
    return front->records[index].flags & TG_RECORD_EXTRAS ? tg_extras_from(front, front->extras_offsets[index]) : NULL;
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
    return queue->front.records[index].flags & TG_RECORD_PLAY_MODES ? queue->front.play_modes[index] : 0;
}

#endif
