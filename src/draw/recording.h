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
    tg_state scissor;     /* all but its scissor is zero */
    uint16_t plain_state; /* that of a sprite with nothing but the scissor */
    uint16_t latest_state;
    throng_result failure; /* why sprites were lost */
} tg_recording;

void tg_recording_clear(tg_recording *recording);
void tg_recording_release(tg_recording *recording);

void tg_record_sprite(tg_recording *recording, const throng_sprite *sprite);
void tg_record_scissor(tg_recording *recording, const throng_rect *rect);
void tg_record_all(tg_recording *recording, const tg_recording *other);

/* These set `failure` when they fail. */
bool tg_recording_reserve(tg_recording *recording, size_t more, bool animated);
uint16_t tg_state_number(tg_recording *recording, const tg_state *state);

/* For what has a side or a state, once the rest of the sprite is at `count`. False if it is lost. */
bool tg_record_rarities(tg_recording *recording, const throng_sprite *sprite);

static inline bool tg_has_rarities(const throng_sprite *sprite) {
    return tg_has_side(sprite) |
           ((sprite->material.id | (sprite->flags & THRONG_SORT_BY_DISTANCE) | sprite->blend >> 1) != 0);
}

static inline uint32_t tg_sprite_rank(float depth, float y, uint32_t flags) {
    return tg_depth_rank(depth + (flags & THRONG_SORT_BY_Y ? y : 0));
}

static inline tg_state tg_state_at(const tg_recording *recording, uint32_t number) {
    return number ? recording->states.items[number] : (tg_state){0};
}

/* Fills in the columns of one of many sprites, over what `sprite` holds. */
void tg_read_columns(const throng_sprites *sprites, size_t index, throng_sprite *sprite);
void tg_record_many(tg_recording *recording, const throng_sprites *sprites);

#endif
