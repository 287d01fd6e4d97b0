/* Private: nothing here is for a game to name, and all of it may change with the shared library's soname.
 *
 * throng_draw, compiled into the caller. The compiler then knows which fields were never set, so it drops their tests
 * and never builds the sprite at all, which is most of the cost of a call. Define THRONG_NO_INLINE to always call the
 * library. It does no floating-point arithmetic, so the game's compiler flags change nothing. */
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

/* Inlining lets a game's compiler drop the extras that it never sets. The library knows nothing of its sprites. */
#ifdef THRONG_BUILDING
#define THRONG_PRIVATE_EXTRAS static inline
#else
#define THRONG_PRIVATE_EXTRAS THRONG_PRIVATE_INLINE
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
    THRONG_PRIVATE_STYLE = 1 << 12,    /* the added colour times its alpha, in three bytes; the shape's fill; 0, 0 */
    THRONG_PRIVATE_SHAPE = 1 << 13,    /* size, scroll; then the region */
    THRONG_PRIVATE_MESH = 1 << 14,     /* only the library writes this one, and never with a shape */

    THRONG_PRIVATE_PIVOT_SHIFT = 15, /* 4 bits */
    THRONG_PRIVATE_STATE_SHIFT = 19, /* 13 bits: an index among the list's sets of material, blend mode and scissor */

    THRONG_PRIVATE_BAD_PIVOT = 15, /* marks a sprite with a pivot or fill that does not exist */
    THRONG_PRIVATE_MAX_EXTRAS = 7  /* texels */
};

/* How every list starts. Each sprite is written at `count`, and the library culls them a block at a time. */
typedef struct throng_private_queue {
    throng_private_record *records;
    float *depths;            /* the flush replaces each with its rank */
    uint16_t *layers;         /* biased to unsigned */
    throng_time *positions;   /* in their clips, of those with THRONG_PRIVATE_ANIMATED */
    uint64_t *play_modes;     /* of those with THRONG_PRIVATE_PLAY_MODES */
    uint32_t *extras_offsets; /* of those with extras */
    float *extras;
    size_t count, extras_count; /* sprites and texels */
    size_t limit;               /* up to this count there is room for sprites with the most extras */

    throng_time now;
    uint64_t latest_traits;
    uint32_t plain_state, latest_state; /* as flags: of a sprite with no traits, and of one with the latest */
} throng_private_queue;

/* These take no sprite, since one whose address is passed on has to be built. The first two give false where the sprite
 * is lost, and the last works on the one just added. */
THRONG_API bool throng_private_make_room(throng_private_queue *queue);
THRONG_API bool throng_private_set_traits(throng_private_queue *queue, uint64_t traits);
THRONG_API void throng_private_set_playback(throng_private_queue *queue, throng_time anchor, throng_time position,
                                            int32_t speed, uint64_t modes);

/* Takes a copy of the sprite, made only where there is a mesh. */
THRONG_API void throng_private_add_mesh(throng_private_queue *queue, const throng_sprite *sprite);

/* A sprite's own part of its draw state, as one number that is 0 for most. */
THRONG_PRIVATE_INLINE uint64_t throng_private_traits(const throng_sprite *sprite) {
    return (uint64_t)sprite->material.id << 32 | (sprite->blend == THRONG_BLEND_ADD ? 0U : sprite->blend);
}

/* A playback's fields from `repeat` on, as one word. It need not be aligned. */
THRONG_PRIVATE_INLINE uint64_t throng_private_modes(const void *playback) {
    const unsigned char all_but_fresh[8] = {255, 255, 255, 255, 255, 0, 255, 255};
    uint64_t modes;
    uint64_t mask;
    memcpy(&modes, (const char *)playback + offsetof(throng_playback, repeat), sizeof modes);
    memcpy(&mask, all_but_fresh, sizeof mask);
    return modes & mask;
}

/* Whether a playback has started and is as throng_play made it, so that its position is the time since. */
THRONG_PRIVATE_INLINE bool throng_private_plays_plainly(throng_time anchor, throng_time position, int32_t speed,
                                                        uint64_t modes, throng_time now) {
    return !(THRONG_PRIVATE_RARELY(now < anchor) || THRONG_PRIVATE_RARELY(speed != THRONG_SPEED_ONE) ||
             THRONG_PRIVATE_RARELY((uint64_t)position | modes | ((uint64_t)now - (uint64_t)anchor) >> 62));
}

THRONG_PRIVATE_INLINE uint32_t throng_private_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* True of NaN too. */
THRONG_PRIVATE_INLINE bool throng_private_any_nonzero(float a, float b, float c) {
    return (throng_private_bits(a) | throng_private_bits(b) | throng_private_bits(c)) << 1 != 0;
}

THRONG_PRIVATE_INLINE bool throng_private_is_offset(const throng_sprite *sprite) {
    return throng_private_any_nonzero(sprite->pivot_offset.x, sprite->pivot_offset.y, sprite->z);
}

THRONG_PRIVATE_INLINE bool throng_private_has_extras(const throng_sprite *sprite) {
    return throng_private_is_offset(sprite) || sprite->custom || sprite->transform || sprite->shape || sprite->added.a;
}

THRONG_PRIVATE_INLINE float *throng_private_put_texel(float *texel, float x, float y, float z, float w) {
    texel[0] = x;
    texel[1] = y;
    texel[2] = z;
    texel[3] = w;
    return texel + 4;
}

/* Writes the sprite's extras and adds their bits to `flags`. Returns how many texels they take. */
THRONG_PRIVATE_EXTRAS uint32_t throng_private_write_extras(float *first, const throng_sprite *sprite, uint32_t *flags) {
    const throng_custom *custom = sprite->custom;
    const throng_affine *matrix = sprite->transform;
    const throng_shape *shape = sprite->shape;
    const uint32_t fill = shape ? (uint32_t)shape->fill : 0;
    const throng_color added = sprite->added;
    const uint32_t strength = added.a;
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
    if (fill || added.a) {
        const uint32_t style[4] = {(added.r * strength + 127) / 255 | (added.g * strength + 127) / 255 << 8 |
                                       (added.b * strength + 127) / 255 << 16,
                                   fill, 0, 0};
        memcpy(next, style, sizeof style);
        next += 4;
        *flags |= THRONG_PRIVATE_STYLE |
                  (fill <= THRONG_FILL_TILE ? 0U : (uint32_t)THRONG_PRIVATE_BAD_PIVOT << THRONG_PRIVATE_PIVOT_SHIFT);
    }
    if (shape && (fill || throng_private_any_nonzero(shape->region.width, shape->region.height, 0))) {
        next = throng_private_put_texel(next, shape->size.x, shape->size.y, shape->scroll.x, shape->scroll.y);
        next =
            throng_private_put_texel(next, shape->region.x, shape->region.y, shape->region.width, shape->region.height);
        *flags |= THRONG_PRIVATE_SHAPE;
    }
    return (uint32_t)(next - first) / 4;
}

/* The flags that need neither the queue nor the extras. */
THRONG_PRIVATE_INLINE uint32_t throng_private_flags(const throng_sprite *sprite) {
    uint32_t pivot = sprite->pivot < THRONG_PRIVATE_BAD_PIVOT ? sprite->pivot : (uint32_t)THRONG_PRIVATE_BAD_PIVOT;
    return (sprite->flags & THRONG_PRIVATE_SPRITE_FLAGS) | pivot << THRONG_PRIVATE_PIVOT_SHIFT |
           (sprite->blend == THRONG_BLEND_ADD ? (uint32_t)THRONG_PRIVATE_ADDITIVE : 0U);
}

/* Adds a sprite where there is room. Every load comes first, since a compiler must assume that a store changes the
 * queue. */
THRONG_PRIVATE_INLINE void throng_private_write(throng_private_queue *queue, const throng_sprite *sprite, uint32_t art,
                                                uint32_t flags, bool timed) {
    const throng_private_queue before = *queue;
    const size_t at = before.count;
    if (throng_private_has_extras(sprite)) {
        queue->extras_count += throng_private_write_extras(before.extras + before.extras_count * 4, sprite, &flags);
        before.extras_offsets[at] = (uint32_t)before.extras_count;
    }
    const throng_private_record record = {
        sprite->x, sprite->y, sprite->scale_x, sprite->scale_y, sprite->rotation, sprite->tint, art, flags};
    before.records[at] = record;
    before.depths[at] = sprite->depth;
    before.layers[at] = (uint16_t)(sprite->layer + 32768);
    if (timed) {
        before.positions[at] = (throng_time)((uint64_t)before.now - (uint64_t)sprite->playback.anchor);
    }
    queue->count = at + 1;
}

THRONG_PRIVATE_INLINE void throng_private_enqueue(throng_private_queue *queue, const throng_sprite *sprite) {
    const uint64_t traits = throng_private_traits(sprite);
    if (THRONG_PRIVATE_RARELY(sprite->mesh)) {
        const throng_sprite copy = *sprite;
        throng_private_add_mesh(queue, &copy);
        return;
    }
    if ((traits && traits != queue->latest_traits && !throng_private_set_traits(queue, traits)) ||
        (THRONG_PRIVATE_RARELY(queue->count >= queue->limit) && !throng_private_make_room(queue))) {
        return;
    }
    const uint32_t flags = throng_private_flags(sprite) | (traits ? queue->latest_state : queue->plain_state);
    const throng_playback *playback = &sprite->playback;
    if (!playback->clip.id) {
        throng_private_write(queue, sprite, sprite->image.id, flags, false);
        return;
    }
    const throng_time now = queue->now;
    const uint64_t modes = throng_private_modes(playback);
    throng_private_write(queue, sprite, playback->clip.id, flags | THRONG_PRIVATE_ANIMATED, true);
    if (!throng_private_plays_plainly(playback->anchor, playback->position, playback->speed, modes, now)) {
        throng_private_set_playback(queue, playback->anchor, playback->position, playback->speed, modes);
    }
}

THRONG_PRIVATE_INLINE void throng_private_draw(throng_list *list, const throng_sprite *sprite) {
    throng_private_enqueue((throng_private_queue *)(void *)list, sprite);
}

#if !defined(THRONG_NO_INLINE) && !defined(THRONG_BUILDING)
#define throng_draw(...) throng_private_draw(__VA_ARGS__)
#endif

#endif
