/* Private: nothing here is for a game to name, and all of it may change with the shared library's soname.
 *
 * throng_draw, compiled into the caller. The compiler then knows which fields were never set, so it drops their tests
 * and never builds the sprite at all, which is most of the cost of a call. Define THRONG_NO_INLINE to always call the
 * library. Nothing here does floating-point arithmetic, so the game's compiler flags cannot change a result. */
#include "draw.h"

#ifndef THRONG_INLINE_H
#define THRONG_INLINE_H

#include <string.h>

#ifdef __GNUC__
#define THRONG_PRIVATE_INLINE static inline __attribute__((always_inline))
#define THRONG_PRIVATE_RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define THRONG_PRIVATE_INLINE static inline
#define THRONG_PRIVATE_RARELY(condition) (condition)
#endif

/* A sprite as the vertex shader reads it. */
typedef struct throng_private_record {
    float x, y, scale_x, scale_y;
    float rotation;
    throng_color tint;
    uint32_t art; /* an image or clip handle, until the flush replaces it with an offset in the art table */
    uint32_t flags;
} throng_private_record;

/* The bits of a record's flags. */
enum {
    THRONG_PRIVATE_SPRITE_FLAGS = (1 << 6) - 1, /* those of throng_sprite.flags */
    THRONG_PRIVATE_ADDITIVE = 1 << 6,
    THRONG_PRIVATE_ANIMATED = 1 << 7,   /* `art` is a clip */
    THRONG_PRIVATE_PLAY_MODES = 1 << 8, /* its playback is not as throng_play made it */

    /* Its extras, which follow one another in this order, in texels of four words. */
    THRONG_PRIVATE_PLACEMENT = 1 << 9, /* pivot offset x, y; z; custom bits */
    THRONG_PRIVATE_CUSTOM = 1 << 10,   /* the four custom values */
    THRONG_PRIVATE_MATRIX = 1 << 11,   /* a, b, c, d; then tx, ty, 0, 0 */
    THRONG_PRIVATE_SHAPE = 1 << 12,    /* size, scroll; then the region */

    THRONG_PRIVATE_FILL_SHIFT = 13,  /* 2 bits */
    THRONG_PRIVATE_PIVOT_SHIFT = 15, /* 4 bits */
    THRONG_PRIVATE_STATE_SHIFT = 19, /* 13 bits: an index among the list's sets of material, blend mode and scissor */

    THRONG_PRIVATE_BAD_PIVOT = 15, /* marks a sprite with a pivot or fill that does not exist */
    THRONG_PRIVATE_MAX_EXTRAS = 6  /* texels */
};

/* A sprite that has yet to be culled. */
typedef struct throng_private_entry {
    throng_private_record record;
    throng_time position; /* in its clip */
    float depth;
    uint16_t layer;  /* biased to unsigned */
    uint16_t extras; /* the texel at which they start */
} throng_private_entry;

/* How every list starts: the block of sprites that is being filled. It has room for the most extras of each. */
typedef struct throng_private_queue {
    throng_private_entry *next, *end;
    throng_time now;
    float *extras;
    size_t extras_count; /* texels */
    uint64_t latest_traits;
    uint32_t plain_state, latest_state; /* as flags: of a sprite with no traits, and of one with the latest */
} throng_private_queue;

/* These take no sprite, since one whose address is passed on has to be built. The first two give false where the sprite
 * is lost. */
THRONG_API bool throng_private_next_block(throng_private_queue *queue);
THRONG_API bool throng_private_set_traits(throng_private_queue *queue, uint64_t traits);
THRONG_API void throng_private_set_playback(throng_private_queue *queue, throng_private_entry *entry,
                                            const throng_playback *playback);

/* A sprite's own part of its draw state, as one number that is 0 for most. */
THRONG_PRIVATE_INLINE uint64_t throng_private_traits(const throng_sprite *sprite) {
    return (uint64_t)sprite->material.id << 32 | (sprite->blend == THRONG_BLEND_ADD ? 0U : sprite->blend);
}

/* Whether a playback has started and is as throng_play made it, so that its position is the time since. It need not be
 * aligned. */
THRONG_PRIVATE_INLINE bool throng_private_plays_plainly(const void *playback, throng_time now) {
    const unsigned char all_but_fresh[8] = {255, 255, 255, 255, 255, 0, 255, 255};
    const char *bytes = (const char *)playback;
    throng_time anchor;
    uint64_t position;
    uint32_t speed;
    uint64_t from_repeat_on;
    uint64_t mask;
    memcpy(&anchor, bytes + offsetof(throng_playback, anchor), sizeof anchor);
    memcpy(&position, bytes + offsetof(throng_playback, position), sizeof position);
    memcpy(&speed, bytes + offsetof(throng_playback, speed), sizeof speed);
    memcpy(&from_repeat_on, bytes + offsetof(throng_playback, repeat), sizeof from_repeat_on);
    memcpy(&mask, all_but_fresh, sizeof mask);
    uint64_t elapsed = (uint64_t)now - (uint64_t)anchor;
    return now >= anchor && (position | (speed ^ THRONG_SPEED_ONE) | (from_repeat_on & mask) | elapsed >> 62) == 0;
}

/* True of NaN too. */
THRONG_PRIVATE_INLINE bool throng_private_any_nonzero(float a, float b, float c) {
    uint32_t bits[3];
    memcpy(&bits[0], &a, sizeof a);
    memcpy(&bits[1], &b, sizeof b);
    memcpy(&bits[2], &c, sizeof c);
    return (bits[0] | bits[1] | bits[2]) << 1 != 0;
}

THRONG_PRIVATE_INLINE bool throng_private_is_offset(const throng_sprite *sprite) {
    return throng_private_any_nonzero(sprite->pivot_offset.x, sprite->pivot_offset.y, sprite->z);
}

THRONG_PRIVATE_INLINE bool throng_private_has_extras(const throng_sprite *sprite) {
    return throng_private_is_offset(sprite) || sprite->custom || sprite->transform || sprite->shape;
}

THRONG_PRIVATE_INLINE float *throng_private_put_texel(float *texel, float x, float y, float z, float w) {
    texel[0] = x;
    texel[1] = y;
    texel[2] = z;
    texel[3] = w;
    return texel + 4;
}

/* Writes the sprite's extras and adds their bits to `flags`. Returns how many texels they take. */
THRONG_PRIVATE_INLINE uint32_t throng_private_write_extras(float *first, const throng_sprite *sprite, uint32_t *flags) {
    const throng_custom *custom = sprite->custom;
    const throng_affine *matrix = sprite->transform;
    const throng_shape *shape = sprite->shape;
    float *next = first;
    if (throng_private_is_offset(sprite) || (custom && custom->bits)) {
        uint32_t bits = custom ? custom->bits : 0;
        next = throng_private_put_texel(next, sprite->pivot_offset.x, sprite->pivot_offset.y, sprite->z, 0);
        memcpy(next - 1, &bits, sizeof bits);
        *flags |= THRONG_PRIVATE_PLACEMENT;
    }
    if (custom) {
        next =
            throng_private_put_texel(next, custom->values[0], custom->values[1], custom->values[2], custom->values[3]);
        *flags |= THRONG_PRIVATE_CUSTOM;
    }
    if (matrix) {
        next = throng_private_put_texel(next, matrix->a, matrix->b, matrix->c, matrix->d);
        next = throng_private_put_texel(next, matrix->tx, matrix->ty, 0, 0);
        *flags |= THRONG_PRIVATE_MATRIX;
    }
    if (shape && (shape->fill || throng_private_any_nonzero(shape->region.width, shape->region.height, 0))) {
        uint32_t fill = (uint32_t)shape->fill;
        next = throng_private_put_texel(next, shape->size.x, shape->size.y, shape->scroll.x, shape->scroll.y);
        next =
            throng_private_put_texel(next, shape->region.x, shape->region.y, shape->region.width, shape->region.height);
        *flags |=
            THRONG_PRIVATE_SHAPE | (fill <= THRONG_FILL_TILE ? fill << THRONG_PRIVATE_FILL_SHIFT
                                                             : THRONG_PRIVATE_BAD_PIVOT << THRONG_PRIVATE_PIVOT_SHIFT);
    }
    return (uint32_t)(next - first) / 4;
}

/* The flags that need neither the queue nor the extras. */
THRONG_PRIVATE_INLINE uint32_t throng_private_flags(const throng_sprite *sprite) {
    uint32_t pivot = sprite->pivot < THRONG_PRIVATE_BAD_PIVOT ? sprite->pivot : (uint32_t)THRONG_PRIVATE_BAD_PIVOT;
    return (sprite->flags & THRONG_PRIVATE_SPRITE_FLAGS) | pivot << THRONG_PRIVATE_PIVOT_SHIFT |
           (sprite->blend == THRONG_BLEND_ADD ? (uint32_t)THRONG_PRIVATE_ADDITIVE : 0U);
}

THRONG_PRIVATE_INLINE void throng_private_enqueue(throng_private_queue *queue, const throng_sprite *sprite) {
    const uint64_t traits = throng_private_traits(sprite);
    if ((THRONG_PRIVATE_RARELY(queue->next == queue->end) && !throng_private_next_block(queue)) ||
        (traits && traits != queue->latest_traits && !throng_private_set_traits(queue, traits))) {
        return;
    }
    throng_private_entry *entry = queue->next++;
    const throng_time now = queue->now;
    uint32_t flags = throng_private_flags(sprite) | (traits ? queue->latest_state : queue->plain_state);
    size_t extras = 0;
    if (throng_private_has_extras(sprite)) {
        extras = queue->extras_count;
        queue->extras_count = extras + throng_private_write_extras(queue->extras + extras * 4, sprite, &flags);
    }
    entry->record.x = sprite->x;
    entry->record.y = sprite->y;
    entry->record.scale_x = sprite->scale_x;
    entry->record.scale_y = sprite->scale_y;
    entry->record.rotation = sprite->rotation;
    entry->record.tint = sprite->tint;
    entry->depth = sprite->depth;
    entry->layer = (uint16_t)(sprite->layer + 32768);
    entry->extras = (uint16_t)extras;
    if (!sprite->playback.clip.id) {
        entry->record.art = sprite->image.id;
        entry->record.flags = flags;
    } else if (throng_private_plays_plainly(&sprite->playback, now)) {
        entry->record.art = sprite->playback.clip.id;
        entry->record.flags = flags | THRONG_PRIVATE_ANIMATED;
        entry->position = now - sprite->playback.anchor;
    } else {
        const throng_playback playback = sprite->playback;
        entry->record.art = playback.clip.id;
        entry->record.flags = flags | THRONG_PRIVATE_ANIMATED | THRONG_PRIVATE_PLAY_MODES;
        throng_private_set_playback(queue, entry, &playback);
    }
}

THRONG_PRIVATE_INLINE void throng_private_draw(throng_list *list, const throng_sprite *sprite) {
    throng_private_enqueue((throng_private_queue *)(void *)list, sprite);
}

#if !defined(THRONG_NO_INLINE) && !defined(THRONG_BUILDING)
#define throng_draw(...) throng_private_draw(__VA_ARGS__)
#endif

#endif
