/* Recording many sprites from the game's own arrays. */
#include "draw/recording.h"

/* So that a block is still in the nearest cache when its next column comes. */
enum { BLOCK = TG_LOOK_AHEAD };

static const void *cell_of(throng_column column, size_t size, size_t index) {
    return (const char *)column.data + index * TG_OR(column.stride, size);
}

static void read_cell(throng_column column, size_t index, void *field, size_t size) {
    if (column.data) {
        memcpy(field, cell_of(column, size, index), size);
    }
}

void tg_read_columns(const throng_sprites *sprites, size_t index, throng_sprite *sprite, throng_custom *custom) {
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
    read_cell(sprites->customs, index, custom, sizeof *custom);
    sprite->custom = sprites->customs.data ? custom : sprite->custom;
}

/* A run of sprites that start as copies of the base, and then take one column after another. */
typedef struct block {
    const throng_sprites *sprites;
    size_t first, count;
    tg_record *records;
    tg_key *keys;
} block;

/* Runs a statement with `value` read from the column, for each sprite `i` of the block. */
#define EACH_CELL(run, column, type, statement) \
    if ((run)->sprites->column.data) { \
        const char *cell = cell_of((run)->sprites->column, sizeof(type), (run)->first); \
        size_t stride = TG_OR((run)->sprites->column.stride, sizeof(type)); \
        for (size_t i = 0, count = (run)->count; i < count; i++, cell += stride) { \
            type value; \
            memcpy(&value, cell, sizeof value); \
            statement; \
        } \
    }

static void copy_columns(const block *run) {
    tg_record *records = run->records;
    tg_key *keys = run->keys;
    EACH_CELL(run, positions, throng_vec2,
              (THRONG_PRIVATE_PREFETCH(records + i + TG_LOOK_AHEAD), memcpy(&records[i], &value, sizeof value)))
    EACH_CELL(run, scales, throng_vec2, (records[i].scale_x = value.x, records[i].scale_y = value.y))
    EACH_CELL(run, rotations, float, records[i].rotation = value)
    EACH_CELL(run, tints, throng_color, records[i].tint = value)
    EACH_CELL(run, images, throng_image, records[i].what = value.id)
    EACH_CELL(run, layers, int16_t, keys[i].layer = tg_layer_rank(value))
}

static inline void apply_flags(tg_record *record, tg_key *key, uint32_t flags, float depth) {
    record->scale_x = throng_private_flip(record->scale_x, flags);
    record->scale_y = throng_private_flip(record->scale_y, flags >> 1);
    record->extra |= throng_private_flags(flags, THRONG_BLEND_NORMAL);
    key->depth = tg_sprite_rank(depth, record->y, flags);
    key->tag |= (uint16_t)throng_private_tag(flags);
}

static void work_out_order(const block *run, const throng_sprite *base) {
    tg_record *records = run->records;
    tg_key *keys = run->keys;
    if (!run->sprites->flags.data && !run->sprites->depths.data && !(base->flags & ~(uint32_t)THRONG_SORT_BY_Y)) {
        float depth = base->depth;
        for (size_t i = 0, count = base->flags ? run->count : 0; i < count; i++) {
            keys[i].depth = tg_depth_rank(depth + records[i].y);
        }
        return;
    }
    float depths[BLOCK];
    for (size_t i = 0; i < BLOCK; i++) {
        depths[i] = base->depth;
    }
    EACH_CELL(run, depths, float, depths[i] = value)
    EACH_CELL(run, flags, uint32_t, apply_flags(&records[i], &keys[i], value, depths[i]))
    for (size_t i = 0; !run->sprites->flags.data && i < run->count; i++) {
        apply_flags(&records[i], &keys[i], base->flags, depths[i]);
    }
}

static inline void animate(const block *run, size_t i, const throng_playback *playback, tg_moment *moments,
                           throng_time now) {
    if (moments && playback->clip.id) {
        run->records[i].what = playback->clip.id;
        run->keys[i].tag |= TG_TAG_ANIMATED;
        moments[i] = tg_moment_of(playback, now);
    }
}

static void add_playbacks_and_customs(tg_recording *recording, const block *run, const throng_sprite *base) {
    tg_moment *moments = recording->moments ? recording->moments + recording->count : NULL;
    throng_private_queue queue = recording->queue;
    EACH_CELL(run, playbacks, throng_playback, animate(run, i, &value, moments, recording->now))
    for (size_t i = 0; !run->sprites->playbacks.data && base->playback.clip.id && i < run->count; i++) {
        animate(run, i, &base->playback, moments, recording->now);
    }
    EACH_CELL(run, customs, throng_custom, run->records[i].extra |= throng_private_put_custom(&queue, &value))
    for (size_t i = 0; !run->sprites->customs.data && base->custom && i < run->count; i++) {
        run->records[i].extra |= throng_private_put_custom(&queue, base->custom);
    }
    recording->side.count = queue.side_count;
}

/* False where the block must be recorded one by one after all. */
static bool record_block(tg_recording *recording, const block *run, const throng_sprite *base, uint32_t state) {
    throng_sprite unflagged = *base;
    unflagged.flags = 0;
    tg_record record = tg_record_of(&unflagged);
    tg_key key = {tg_depth_rank(base->depth), tg_layer_rank(base->layer), (uint16_t)state};
    record.what = base->image.id;
    for (size_t i = 0; i < run->count; i++) {
        run->records[i] = record;
        run->keys[i] = key;
    }
    copy_columns(run);
    work_out_order(run, base);
    if ((run->sprites->customs.data || base->custom) && !tg_reserve_side(recording, 2 * run->count)) {
        return false;
    }
    add_playbacks_and_customs(recording, run, base);
    recording->count += (uint32_t)run->count;
    return true;
}

void tg_record_many(tg_recording *recording, const throng_sprites *sprites) {
    const throng_sprite base = sprites->base ? *sprites->base : throng_sprite_at(0, 0);
    bool animated = sprites->playbacks.data || base.playback.clip.id;
    if (sprites->count == 0 || !tg_recording_reserve(recording, sprites->count, animated)) {
        return;
    }
    uint32_t state = throng_private_has_geometry(&base) || !tg_side_is_valid(&base)
                         ? TG_NONE
                         : tg_state_for(recording, base.material, base.blend, 0);
    throng_sprite sprite = base;
    throng_custom custom;
    for (size_t first = 0; first < sprites->count; first += BLOCK) {
        block run = {sprites, first, TG_MIN(sprites->count - first, BLOCK), recording->records + recording->count,
                     recording->keys + recording->count};
        if (state != TG_NONE && record_block(recording, &run, &base, state)) {
            continue;
        }
        for (size_t i = first; i < first + run.count; i++) {
            tg_read_columns(sprites, i, &sprite, &custom);
            tg_record_sprite(recording, &sprite);
        }
    }
}
