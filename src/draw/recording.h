/* Sprites as they were submitted. Recording reads nothing of the context, and culling then rewrites it in place.
 *
 * The cost of a sprite is the bytes that it moves, so sprites are kept in bunches, and a bunch whose dresses or claims
 * turn out to be all alike keeps only the first. The next bunch writes over the rest, which so never leave the cache.
 */
#ifndef TG_DRAW_RECORDING_H
#define TG_DRAW_RECORDING_H

#include "content/clock.h"
#include "draw/record.h"
#include "draw/sort.h"

/* A sprite's claim to a place in the order. `layer` is a rank, and `tag` is its state's number, under these. */
typedef throng_private_claim tg_claim;

enum { TG_TAG_ANIMATED = 1 << 15, TG_TAG_BY_DISTANCE = 1 << 14, TG_TAG_BY_Y = 1 << 13, TG_TAG_STATE = TG_TAG_BY_Y - 1 };

_Static_assert(THRONG_SORT_BY_DISTANCE << 11 == TG_TAG_BY_DISTANCE && THRONG_SORT_BY_Y << 11 == TG_TAG_BY_Y,
               "throng/inline.h copies these by a shift");

_Static_assert(offsetof(throng_playback, fresh) == offsetof(throng_playback, repeat) + 5 &&
                   sizeof(throng_playback) == offsetof(throng_playback, repeat) + 8,
               "throng/inline.h reads the last fields as one word");

/* A frame's sprites are rarely still in the cache from the last, so the loops over them prefetch this far ahead. */
enum { TG_LOOK_AHEAD = THRONG_PRIVATE_LOOK_AHEAD };

enum { TG_BUNCH_SPRITES = 256 };

typedef struct tg_bunch {
    uint32_t first_spot, first_dress, first_claim;
    uint16_t count;
    bool one_dress, one_claim;
} tg_bunch;

/* What few sprites have, or many have alike. Compared as bytes, so it has no padding. State 0 is all zero. */
typedef struct tg_state {
    throng_rect scissor;
    throng_material material;
    uint16_t has_scissor;
    uint8_t blend; /* normal for additive, which is in the dress */
    uint8_t pivot;
} tg_state;

typedef struct tg_recording {
    /* First, as it is in the list, for throng/inline.h. `plain_state` is that of a sprite with nothing but the scissor,
     * and `latest_state` that of one with `latest_traits` too. */
    throng_private_queue open;
    const throng_allocator *allocator;

    /* The counts leave out the open bunch. */
    TG_ARRAY(tg_bunch) bunches;
    TG_ARRAY(tg_spot) spots;
    TG_ARRAY(tg_dress) dresses;
    TG_ARRAY(tg_claim) claims;

    /* A tg_moment, for those that are animated: its position beside the spot, and the rest beside the claim. */
    TG_ARRAY(throng_time) positions;
    TG_ARRAY(uint64_t) manners;

    TG_ARRAY(tg_state) states;
    tg_map states_by_hash;
    tg_state scissor;      /* all but its scissor is zero */
    throng_result failure; /* why sprites were lost */
} tg_recording;

/* ---- bunches.c ---- */

/* Closes any open bunch, and opens another with room in the arrays for `expected` sprites. Sets `failure` when it
 * fails. */
bool tg_open_bunch(tg_recording *recording, size_t expected, bool animated);

/* With `one_dress` or `one_claim`, only the first was written. Otherwise they are compared. */
void tg_close_bunch(tg_recording *recording, bool one_dress, bool one_claim);

/* Adds the closed bunches of another, as they are. */
bool tg_copy_bunches(tg_recording *recording, const tg_recording *other);

/* ---- recording.c ---- */

void tg_recording_clear(tg_recording *recording);
void tg_recording_release(tg_recording *recording);

void tg_record_sprite(tg_recording *recording, const throng_sprite *sprite);
void tg_record_scissor(tg_recording *recording, const throng_rect *rect);
void tg_record_all(tg_recording *recording, tg_recording *other);

/* The number of a state under the present scissor. Sets `failure`, and gives TG_NONE, where it fails. */
uint32_t tg_state_for(tg_recording *recording, throng_material material, uint8_t blend, uint8_t pivot);
bool tg_reserve_side(tg_recording *recording, size_t more);

/* ---- bulk.c ---- */

/* Fills in the columns of one of many sprites, over what `sprite` holds. It may come to point at `custom`. */
void tg_read_columns(const throng_sprites *sprites, size_t index, throng_sprite *sprite, throng_custom *custom);
void tg_record_many(tg_recording *recording, const throng_sprites *sprites);

static inline bool tg_lose_sprites(tg_recording *recording, throng_result why) {
    recording->failure = why;
    return false;
}

static inline uint32_t tg_recorded(const tg_recording *recording) {
    return recording->spots.count + (uint32_t)recording->open.used;
}

static inline tg_texel *tg_side_at(const tg_recording *recording, uint32_t extra) {
    return extra & TG_RECORD_SIDE ? (tg_texel *)recording->open.side + (extra & TG_RECORD_OFFSET) : NULL;
}

static inline tg_state tg_state_at(const tg_recording *recording, uint32_t number) {
    return number ? recording->states.items[number] : (tg_state){0};
}

/* Of the sprite at a place in a bunch. */
static inline uint32_t tg_dress_index(const tg_bunch *bunch, uint32_t at) {
    return bunch->first_dress + (bunch->one_dress ? 0 : at);
}

static inline uint32_t tg_claim_index(const tg_bunch *bunch, uint32_t at) {
    return bunch->first_claim + (bunch->one_claim ? 0 : at);
}

static inline uint32_t tg_claim_rank(tg_claim claim, float y) {
    return tg_sprite_rank(claim.depth, y, claim.tag & TG_TAG_BY_Y);
}

/* 0 for a playback as throng_play makes it. */
static inline uint64_t tg_manner_of(tg_moment moment) {
    return tg_pair((uint32_t)moment.fraction,
                   moment.repeat | (uint32_t)moment.mode << 16 | (uint32_t)moment.reverse << 24);
}

/* Whether it leaves the clip's own mode and direction alone. */
static inline bool tg_is_as_stored(uint64_t manner) {
    return (uint32_t)manner >> 16 == 0;
}

static inline tg_moment tg_moment_from(throng_time position, uint64_t manner) {
    return (tg_moment){position, (uint16_t)manner, (uint8_t)(manner >> 16), manner >> 24 & 1, (int32_t)(manner >> 32)};
}

#endif
