/* Sprites as they were submitted. Recording reads nothing of the context, and culling then rewrites it in place. */
#ifndef TG_DRAW_RECORDING_H
#define TG_DRAW_RECORDING_H

#include "draw/record.h"
#include "draw/sort.h"

/* A key's tag: its state's number, and whether its handle is a clip's. */
enum { TG_TAG_ANIMATED = 1 << 15, TG_TAG_STATE = TG_TAG_ANIMATED - 1 };

/* What few sprites have, or many have alike. Compared as bytes, so it has no padding. State 0 is all zero. */
typedef struct tg_state {
    throng_rect scissor;
    throng_material material;
    bool has_scissor, by_distance;
    uint8_t blend; /* normal for additive, which is in the record */
    uint8_t pivot;
} tg_state;

typedef struct tg_recording {
    const throng_allocator *allocator;
    throng_time now;
    uint32_t count, capacity;
    tg_record *records;
    tg_key *keys;
    tg_moment *moments; /* NULL until a sprite is animated; set only for those that are */
    TG_ARRAY(tg_texel) side;

    TG_ARRAY(tg_state) states;
    tg_map states_by_hash;
    tg_state scissor;      /* all but its scissor is zero */
    uint16_t plain_state;  /* that of a sprite with nothing but the scissor */
    uint16_t latest_state; /* and that of one with these traits too */
    uint64_t latest_traits;
    throng_result failure; /* why sprites were lost */
} tg_recording;

void tg_recording_clear(tg_recording *recording);
void tg_recording_release(tg_recording *recording);

void tg_record_sprite(tg_recording *recording, const throng_sprite *sprite);
void tg_record_scissor(tg_recording *recording, const throng_rect *rect);
void tg_record_all(tg_recording *recording, const tg_recording *other);

/* Sets `failure` when it fails. */
bool tg_recording_reserve(tg_recording *recording, size_t more, bool animated);

/* The sprite's own part of its state, as one number that is 0 for most. */
static inline uint64_t tg_state_traits(const throng_sprite *sprite) {
    uint32_t blend = sprite->blend > THRONG_BLEND_ADD ? sprite->blend : 0;
    return tg_pair(sprite->material.id,
                   blend << 16 | (uint32_t)sprite->pivot << 8 | (sprite->flags & THRONG_SORT_BY_DISTANCE));
}

/* The number of the sprite's state, under the present scissor. Sets `failure`, and gives TG_NONE, where it fails. */
uint32_t tg_sprite_state(tg_recording *recording, const throng_sprite *sprite);
bool tg_reserve_side(tg_recording *recording, size_t more);

static inline uint32_t tg_sprite_rank(float depth, float y, uint32_t flags) {
    return tg_depth_rank(flags & THRONG_SORT_BY_Y ? depth + y : depth);
}

static inline tg_state tg_state_at(const tg_recording *recording, uint32_t number) {
    return number ? recording->states.items[number] : (tg_state){0};
}

/* Fills in the columns of one of many sprites, over what `sprite` holds. */
void tg_read_columns(const throng_sprites *sprites, size_t index, throng_sprite *sprite);
void tg_record_many(tg_recording *recording, const throng_sprites *sprites);

#endif
