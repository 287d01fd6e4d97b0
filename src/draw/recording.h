/* Sprites as they were submitted. Recording reads nothing of the context, and culling then rewrites it in place. */
#ifndef TG_DRAW_RECORDING_H
#define TG_DRAW_RECORDING_H

#include "draw/record.h"
#include "draw/sort.h"

/* A key's tag: its state's number, under these. */
enum { TG_TAG_ANIMATED = 1 << 15, TG_TAG_BY_DISTANCE = 1 << 14, TG_TAG_STATE = TG_TAG_BY_DISTANCE - 1 };

_Static_assert(THRONG_SORT_BY_DISTANCE << 11 == TG_TAG_BY_DISTANCE, "throng_private_tag copies it by a shift");

/* A frame's records are rarely still in the cache from the last, so the loops over them prefetch this far ahead. The
 * arrays are that much longer than their capacity. */
enum { TG_LOOK_AHEAD = THRONG_PRIVATE_LOOK_AHEAD };

/* What few sprites have, or many have alike. Compared as bytes, so it has no padding. State 0 is all zero. */
typedef struct tg_state {
    throng_rect scissor;
    throng_material material;
    uint16_t has_scissor;
    uint8_t blend; /* normal for additive, which is in the record */
    uint8_t pivot;
} tg_state;

typedef struct tg_recording {
    /* First, as it is in the list, for throng/inline.h. */
    union {
        throng_private_queue queue;
        struct {
            tg_record *records;
            tg_key *keys;
            uint32_t count, capacity;
            uint16_t plain_state;  /* that of a sprite with nothing but the scissor */
            uint16_t latest_state; /* and that of one with these traits too */
            uint64_t latest_traits;
            TG_ARRAY(tg_texel) side;
        };
    };
    const throng_allocator *allocator;
    throng_time now;
    tg_moment *moments; /* NULL until a sprite is animated; set only for those that are */

    TG_ARRAY(tg_state) states;
    tg_map states_by_hash;
    tg_state scissor;      /* all but its scissor is zero */
    throng_result failure; /* why sprites were lost */
} tg_recording;

_Static_assert(offsetof(tg_recording, side.capacity) == offsetof(throng_private_queue, side_capacity),
               "the two must lie alike");

void tg_recording_clear(tg_recording *recording);
void tg_recording_release(tg_recording *recording);

void tg_record_sprite(tg_recording *recording, const throng_sprite *sprite);
void tg_record_scissor(tg_recording *recording, const throng_rect *rect);
void tg_record_all(tg_recording *recording, const tg_recording *other);

/* Sets `failure` when it fails. */
bool tg_recording_reserve(tg_recording *recording, size_t more, bool animated);

/* The number of a state under the present scissor. Sets `failure`, and gives TG_NONE, where it fails. */
uint32_t tg_state_for(tg_recording *recording, throng_material material, uint8_t blend, uint8_t pivot);
bool tg_reserve_side(tg_recording *recording, size_t more);

static inline uint32_t tg_sprite_rank(float depth, float y, uint32_t flags) {
    return tg_depth_rank(flags & THRONG_SORT_BY_Y ? depth + y : depth);
}

static inline tg_state tg_state_at(const tg_recording *recording, uint32_t number) {
    return number ? recording->states.items[number] : (tg_state){0};
}

/* Fills in the columns of one of many sprites, over what `sprite` holds. It may come to point at `custom`. */
void tg_read_columns(const throng_sprites *sprites, size_t index, throng_sprite *sprite, throng_custom *custom);
void tg_record_many(tg_recording *recording, const throng_sprites *sprites);

#endif
