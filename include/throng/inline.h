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

/* A sprite in three pieces: what is nearly always its own, how it looks, and where it goes in the order. */
typedef struct throng_private_spot {
    float x, y, rotation;
    uint32_t what;
} throng_private_spot;

typedef struct throng_private_dress {
    float scale_x, scale_y;
    throng_color tint;
    uint32_t extra;
} throng_private_dress;

typedef struct throng_private_claim {
    float depth;
    uint16_t layer, tag;
} throng_private_claim;

/* Each array has room for this many beyond what is written, to prefetch. */
enum { THRONG_PRIVATE_LOOK_AHEAD = 256 };

/* How every list starts: the bunch of sprites that is being filled. */
typedef struct throng_private_queue {
    throng_private_spot *spots;
    throng_private_dress *dresses;
    throng_private_claim *claims;
    throng_time *positions; /* these two are NULL until a sprite is animated */
    uint64_t *manners;
    size_t used, room;
    throng_time now;
    uint64_t latest_traits;
    uint16_t plain_state, latest_state;
    void *side;
    uint32_t side_count, side_capacity;
} throng_private_queue;

/* These take no sprite, since one whose address is passed on has to be built. The first two give false where the sprite
 * is lost. Preparing makes the traits the latest, and room for custom data. Animating adds to the latest sprite. */
THRONG_API bool throng_private_next_bunch(throng_private_queue *queue);
THRONG_API bool throng_private_prepare(throng_private_queue *queue, throng_material material, uint8_t blend,
                                       bool custom);
THRONG_API void throng_private_animate(throng_private_queue *queue, const throng_playback *playback);

/* In integers, so that no compiler flag alters it. */
static inline float throng_private_flip(float scale, uint32_t flip) {
    uint32_t bits;
    memcpy(&bits, &scale, sizeof bits);
    bits ^= flip << 31;
    memcpy(&scale, &bits, sizeof scale);
    return scale;
}

THRONG_PRIVATE_INLINE void throng_private_set_spot(throng_private_spot *spot, const throng_sprite *sprite) {
    spot->x = sprite->x;
    spot->y = sprite->y;
    spot->rotation = sprite->rotation;
    spot->what = sprite->playback.clip.id ? sprite->playback.clip.id : sprite->image.id;
}

THRONG_PRIVATE_INLINE void throng_private_set_dress(throng_private_dress *dress, const throng_sprite *sprite,
                                                    uint32_t side) {
    dress->scale_x = throng_private_flip(sprite->scale_x, sprite->flags);
    dress->scale_y = throng_private_flip(sprite->scale_y, sprite->flags >> 1);
    dress->tint = sprite->tint;
    dress->extra = (sprite->flags & (THRONG_LINEAR | THRONG_SOFT_EDGES)) << 20 |
                   (sprite->blend == THRONG_BLEND_ADD ? 1U << 26 : 0U) | side;
}

THRONG_PRIVATE_INLINE void throng_private_set_claim(throng_private_claim *claim, const throng_sprite *sprite,
                                                    uint32_t state) {
    claim->depth = sprite->depth;
    claim->layer = (uint16_t)(sprite->layer + 32768);
    claim->tag = (uint16_t)(state | (sprite->flags & (THRONG_SORT_BY_Y | THRONG_SORT_BY_DISTANCE)) << 11 |
                            (sprite->playback.clip.id ? 1U << 15 : 0U));
}

/* Whether a playback has started and is as throng_play made it, so that its position is the time since. */
THRONG_PRIVATE_INLINE bool throng_private_plays_plainly(throng_playback playback, throng_time now) {
    const unsigned char all_but_fresh[8] = {255, 255, 255, 255, 255, 0, 255, 255};
    uint64_t from_repeat_on;
    uint64_t mask;
    memcpy(&from_repeat_on, (const char *)&playback + offsetof(throng_playback, repeat), sizeof from_repeat_on);
    memcpy(&mask, all_but_fresh, sizeof mask);
    uint64_t elapsed = (uint64_t)now - (uint64_t)playback.anchor;
    uint64_t changes =
        (uint64_t)playback.position | (uint32_t)(playback.speed ^ THRONG_SPEED_ONE) | (from_repeat_on & mask);
    return now >= playback.anchor && (changes | elapsed >> 62) == 0;
}

/* A sprite's own part of its state, as one number that is 0 for most. */
static inline uint64_t throng_private_traits(throng_material material, uint8_t blend, uint8_t pivot) {
    return (uint64_t)material.id << 32 | (uint32_t)pivot << 8 | (blend == THRONG_BLEND_ADD ? 0U : blend);
}

/* Writes custom data on the side, and returns the dress's flags and offset for it. */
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

THRONG_PRIVATE_INLINE void throng_private_put(throng_private_queue *queue, const throng_sprite *sprite, uint32_t state,
                                              uint32_t side) {
    if (queue->used == queue->room && !throng_private_next_bunch(queue)) {
        return;
    }
    size_t at = queue->used++;
    /* Not the dresses too: where they are shared, the page ahead was never touched, and each prefetch of it is slow. */
    THRONG_PRIVATE_PREFETCH(queue->spots + at + THRONG_PRIVATE_LOOK_AHEAD);
    throng_private_set_spot(queue->spots + at, sprite);
    throng_private_set_dress(queue->dresses + at, sprite, side);
    throng_private_set_claim(queue->claims + at, sprite, state);
    if (!sprite->playback.clip.id) {
        return;
    }
    if (queue->positions && throng_private_plays_plainly(sprite->playback, queue->now)) {
        THRONG_PRIVATE_PREFETCH(queue->positions + at + THRONG_PRIVATE_LOOK_AHEAD);
        queue->positions[at] = queue->now - sprite->playback.anchor;
        queue->manners[at] = 0;
    } else {
        throng_playback playback = sprite->playback;
        throng_private_animate(queue, &playback);
    }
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
