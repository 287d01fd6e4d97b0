/* Recording many sprites from the game's own arrays. */
#include "draw/recording.h"

/* A column that is left out reads the base sprite's field again and again, so that the loop has no branch for it. */
typedef struct cursor {
    const char *at;
    size_t stride;
} cursor;

static cursor cursor_of(throng_column column, size_t size, const void *otherwise) {
    return column.data ? (cursor){column.data, TG_OR(column.stride, size)} : (cursor){otherwise, 0};
}

#define READ(cursor, value) (memcpy(&(value), (cursor).at, sizeof(value)), (cursor).at += (cursor).stride)

static const void *cell_of(throng_column column, size_t size, size_t index) {
    return (const char *)column.data + index * TG_OR(column.stride, size);
}

static void read_cell(throng_column column, size_t index, void *field, size_t size) {
    if (column.data) {
        memcpy(field, cell_of(column, size, index), size);
    }
}

void tg_read_columns(const throng_sprites *sprites, size_t index, throng_sprite *sprite) {
    throng_vec2 position = {sprite->x, sprite->y};
    throng_vec2 scale = {sprite->scale_x, sprite->scale_y};
    read_cell(sprites->positions, index, &position, sizeof position);
    read_cell(sprites->scales, index, &scale, sizeof scale);
    read_cell(sprites->rotations, index, &sprite->rotation, sizeof sprite->rotation);
    read_cell(sprites->tints, index, &sprite->tint, sizeof sprite->tint);
    read_cell(sprites->images, index, &sprite->image, sizeof sprite->image);
    read_cell(sprites->playbacks, index, &sprite->playback, sizeof sprite->playback);
    read_cell(sprites->flags, index, &sprite->flags, sizeof sprite->flags);
    read_cell(sprites->depths, index, &sprite->depth, sizeof sprite->depth);
    read_cell(sprites->layers, index, &sprite->layer, sizeof sprite->layer);
    sprite->x = position.x;
    sprite->y = position.y;
    sprite->scale_x = scale.x;
    sprite->scale_y = scale.y;
    if (sprites->customs.data) {
        sprite->custom = cell_of(sprites->customs, sizeof(throng_custom), index);
    }
}

static void record_playbacks(tg_recording *recording, const throng_sprites *sprites, const throng_sprite *base,
                             uint32_t first, uint32_t count) {
    cursor playbacks = cursor_of(sprites->playbacks, sizeof(throng_playback), &base->playback);
    for (uint32_t at = first; at < first + count; at++) {
        throng_playback playback;
        READ(playbacks, playback);
        if (playback.clip.id) {
            recording->records[at].what = playback.clip.id;
            recording->keys[at].tag |= TG_TAG_ANIMATED;
            recording->moments[at] = tg_moment_of(&playback, recording->now);
        }
    }
}

/* Returns the flags of all the sprites, or-ed. */
static uint32_t record_plain(const tg_recording *recording, const throng_sprites *sprites, const throng_sprite *base) {
    const throng_vec2 base_position = {base->x, base->y};
    const throng_vec2 base_scale = {base->scale_x, base->scale_y};
    cursor positions = cursor_of(sprites->positions, sizeof(throng_vec2), &base_position);
    cursor scales = cursor_of(sprites->scales, sizeof(throng_vec2), &base_scale);
    cursor rotations = cursor_of(sprites->rotations, sizeof(float), &base->rotation);
    cursor tints = cursor_of(sprites->tints, sizeof(throng_color), &base->tint);
    cursor images = cursor_of(sprites->images, sizeof(throng_image), &base->image);
    cursor flags = cursor_of(sprites->flags, sizeof(uint32_t), &base->flags);
    cursor depths = cursor_of(sprites->depths, sizeof(float), &base->depth);
    cursor layers = cursor_of(sprites->layers, sizeof(int16_t), &base->layer);
    tg_record *record = recording->records + recording->count;
    tg_key *key = recording->keys + recording->count;
    uint16_t tag = recording->plain_state;
    uint32_t additive = tg_record_flags(0, base->blend);
    uint32_t all_flags = 0;
    for (const tg_key *end = key + sprites->count; key < end; key++, record++) {
        throng_vec2 position;
        throng_vec2 scale;
        throng_color tint;
        uint32_t own_flags;
        float depth;
        int16_t layer;
        READ(positions, position);
        READ(scales, scale);
        READ(tints, tint);
        READ(flags, own_flags);
        READ(depths, depth);
        READ(layers, layer);
        READ(rotations, record->rotation);
        READ(images, record->what);
        record->x = position.x;
        record->y = position.y;
        record->scale_x = tg_flipped(scale.x, own_flags);
        record->scale_y = tg_flipped(scale.y, own_flags >> 1);
        record->tint = tg_pack_color(tint);
        record->extra = tg_record_flags(own_flags, THRONG_BLEND_NORMAL) | additive;
        *key = (tg_key){tg_sprite_rank(depth, position.y, own_flags), tg_layer_rank(layer), tag};
        all_flags |= own_flags;
    }
    return all_flags;
}

void tg_record_many(tg_recording *recording, const throng_sprites *sprites) {
    throng_sprite sprite = sprites->base ? *sprites->base : throng_sprite_at(0, 0);
    bool animated = sprites->playbacks.data || sprite.playback.clip.id;
    if (sprites->count == 0 || !tg_recording_reserve(recording, sprites->count, animated)) {
        return;
    }
    if (!tg_has_rarities(&sprite) && !sprites->customs.data &&
        !(record_plain(recording, sprites, &sprite) & THRONG_SORT_BY_DISTANCE)) {
        if (animated) {
            record_playbacks(recording, sprites, &sprite, recording->count, (uint32_t)sprites->count);
        }
        recording->count += (uint32_t)sprites->count;
        return;
    }
    for (size_t i = 0; i < sprites->count; i++) {
        tg_read_columns(sprites, i, &sprite);
        tg_record_sprite(recording, &sprite);
    }
}
