/* Private: nothing here is for a game to name, and all of it may change with the shared library's soname.
 *
 * throng_draw's common case, compiled into the caller. The compiler then knows which fields were never set, so it drops
 * their tests and never builds the sprite at all, which is most of the cost of a call. Define THRONG_NO_INLINE to
 * always call the library. */
#include "draw.h"

#ifndef THRONG_INLINE_H
#define THRONG_INLINE_H

#include <string.h>

#ifdef __GNUC__
#define THRONG_PRIVATE_INLINE static inline __attribute__((always_inline))
#define THRONG_PRIVATE_PREFETCH(address) __builtin_prefetch(address)
#else
#define THRONG_PRIVATE_INLINE static inline
#define THRONG_PRIVATE_PREFETCH(address) ((void)(address))
#endif

typedef struct throng_private_record {
    float x, y, scale_x, scale_y;
    float rotation;
    throng_color tint;
    uint32_t what, extra;
} throng_private_record;

typedef struct throng_private_key {
    uint32_t depth;
    uint16_t layer, tag;
} throng_private_key;

/* How every list starts. There is room for this many records beyond `capacity`, to prefetch. */
enum { THRONG_PRIVATE_LOOK_AHEAD = 128 };

typedef struct throng_private_queue {
    throng_private_record *records;
    throng_private_key *keys;
    uint32_t count, capacity;
    uint16_t plain_state, latest_state;
    uint64_t latest_traits;
    void *side;
    uint32_t side_count, side_capacity;
} throng_private_queue;

/* These take no sprite, since one whose address is passed on has to be built. Each gives false where the sprite is
 * lost. Preparing makes the traits the latest, and room for custom data. Animating adds to the latest record. */
THRONG_API bool throng_private_grow(throng_private_queue *queue);
THRONG_API bool throng_private_prepare(throng_private_queue *queue, throng_material material, uint8_t blend,
                                       bool custom);
THRONG_API bool throng_private_animate(throng_private_queue *queue, const throng_playback *playback);

/* A number that orders as the float does, with the two zeros equal. In integers, so that no compiler flag alters it. */
static inline uint32_t throng_private_rank(float depth) {
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    uint32_t negative = 0 - (bits >> 31);
    return 0x80000000U + (((bits & 0x7FFFFFFFU) ^ negative) - negative);
}

static inline float throng_private_flip(float scale, uint32_t flip) {
    uint32_t bits;
    memcpy(&bits, &scale, sizeof bits);
    bits ^= flip << 31;
    memcpy(&scale, &bits, sizeof scale);
    return scale;
}

static inline uint32_t throng_private_flags(uint32_t flags, uint8_t blend) {
    return (flags & (THRONG_LINEAR | THRONG_SOFT_EDGES)) << 20 | (blend == THRONG_BLEND_ADD ? 1U << 26 : 0U);
}

static inline uint32_t throng_private_tag(uint32_t flags) {
    return (flags & THRONG_SORT_BY_DISTANCE) << 11;
}

/* A sprite's own part of its state, as one number that is 0 for most. */
static inline uint64_t throng_private_traits(throng_material material, uint8_t blend, uint8_t pivot) {
    return (uint64_t)material.id << 32 | (uint32_t)pivot << 8 | (blend == THRONG_BLEND_ADD ? 0U : blend);
}

/* Writes custom data on the side, and returns the record's flags and offset for it. */
static inline uint32_t throng_private_put_custom(throng_private_queue *queue, const throng_custom *custom) {
    const size_t texel = 16;
    uint32_t bits = custom->bits;
    uint32_t at = queue->side_count;
    unsigned char *side = (unsigned char *)queue->side + at * texel;
    THRONG_PRIVATE_PREFETCH(side + THRONG_PRIVATE_LOOK_AHEAD * texel);
    queue->side_count = at + 1 + (bits != 0);
    memset(side, 0, texel);
    memcpy(side + texel - sizeof bits, &bits, sizeof bits);
    memcpy(side + (bits ? texel : 0), custom->values, sizeof custom->values);
    return at | 1U << 28 | (bits ? 1U << 27 : 0U);
}

static inline bool throng_private_has_geometry(const throng_sprite *sprite) {
    return sprite->shape || sprite->transform || sprite->pivot || sprite->pivot_offset.x != 0 ||
           sprite->pivot_offset.y != 0 || sprite->z != 0;
}

/* False where the sprite is lost. */
THRONG_PRIVATE_INLINE bool throng_private_put(throng_private_queue *queue, const throng_sprite *sprite, uint32_t state,
                                              uint32_t side) {
    if (queue->count == queue->capacity && !throng_private_grow(queue)) {
        return false;
    }
    throng_private_record *record = queue->records + queue->count;
    throng_private_key *key = queue->keys + queue->count++;
    THRONG_PRIVATE_PREFETCH(record + THRONG_PRIVATE_LOOK_AHEAD);
    key->tag = (uint16_t)(state | throng_private_tag(sprite->flags));
    key->layer = (uint16_t)(sprite->layer + 32768);
    key->depth = throng_private_rank(sprite->flags & THRONG_SORT_BY_Y ? sprite->depth + sprite->y : sprite->depth);
    record->x = sprite->x;
    record->y = sprite->y;
    record->scale_x = throng_private_flip(sprite->scale_x, sprite->flags);
    record->scale_y = throng_private_flip(sprite->scale_y, sprite->flags >> 1);
    record->rotation = sprite->rotation;
    record->tint = sprite->tint;
    record->what = sprite->image.id;
    record->extra = throng_private_flags(sprite->flags, sprite->blend) | side;
    if (sprite->playback.clip.id) {
        throng_playback playback = sprite->playback;
        return throng_private_animate(queue, &playback);
    }
    return true;
}

/* For a sprite with no geometry on the side. */
THRONG_PRIVATE_INLINE void throng_private_record_sprite(throng_private_queue *queue, const throng_sprite *sprite) {
    uint64_t traits = throng_private_traits(sprite->material, sprite->blend, 0);
    bool prepared = (!traits || traits == queue->latest_traits) &&
                    (!sprite->custom || queue->side_count + THRONG_PRIVATE_LOOK_AHEAD < queue->side_capacity);
    if (prepared || throng_private_prepare(queue, sprite->material, sprite->blend, sprite->custom != NULL)) {
        throng_private_put(queue, sprite, traits ? queue->latest_state : queue->plain_state,
                           sprite->custom ? throng_private_put_custom(queue, sprite->custom) : 0);
    }
}

THRONG_PRIVATE_INLINE void throng_private_draw(throng_list *list, const throng_sprite *sprite) {
    if (throng_private_has_geometry(sprite)) {
        throng_draw(list, sprite);
    } else {
        throng_private_record_sprite((throng_private_queue *)(void *)list, sprite);
    }
}

#if !defined(THRONG_NO_INLINE) && !defined(THRONG_BUILDING)
#define throng_draw(...) throng_private_draw(__VA_ARGS__)
#endif

#endif
