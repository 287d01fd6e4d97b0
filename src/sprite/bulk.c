/* Recording many sprites from the game's own arrays. They are culled there, and only those in view are read whole. */
#include "sprite/queue.h"
#include "visible/sort.h"

/* The columns, where one that was left out repeats the base's value with a stride of 0, so that no loop has to ask. */
typedef struct bulk_columns {
    throng_column positions, scales, rotations, tints, images, playbacks, flags, depths, layers, added;
    throng_column customs; /* NULL where no sprite has custom data */
} bulk_columns;

static throng_column column_or(throng_column column, size_t first, const void *base, size_t size) {
    size_t stride = TG_OR(column.stride, size);
    return column.data ? (throng_column){(const char *)column.data + first * stride, stride} : (throng_column){base, 0};
}

_Static_assert(offsetof(throng_sprite, y) == offsetof(throng_sprite, x) + sizeof(float) &&
                   offsetof(throng_sprite, scale_y) == offsetof(throng_sprite, scale_x) + sizeof(float),
               "the base's position and scale are read as pairs");

static bulk_columns columns_from(const throng_sprites *sprites, const throng_sprite *base, size_t first) {
#define COLUMN(column, field, type) \
    column_or(sprites->column, first, (const char *)base + offsetof(throng_sprite, field), sizeof(type))
    return (bulk_columns){COLUMN(positions, x, throng_vec2),
                          COLUMN(scales, scale_x, throng_vec2),
                          COLUMN(rotations, rotation, float),
                          COLUMN(tints, tint, throng_color),
                          COLUMN(images, image, throng_image),
                          COLUMN(playbacks, playback, throng_playback),
                          COLUMN(flags, flags, uint32_t),
                          COLUMN(depths, depth, float),
                          COLUMN(layers, layer, int16_t),
                          COLUMN(added, added, throng_color),
                          column_or(sprites->customs, first, base->custom, sizeof(throng_custom))};
}

#define READ(column, index, field) \
    memcpy(&(field), (const char *)(column).data + (index) * (column).stride, sizeof(field))

TG_ALWAYS_INLINE void read_sprite(const bulk_columns *columns, size_t index, throng_sprite *sprite,
                                  throng_custom *custom) {
    throng_vec2 position;
    throng_vec2 scale;
    READ(columns->positions, index, position);
    READ(columns->scales, index, scale);
    READ(columns->rotations, index, sprite->rotation);
    READ(columns->tints, index, sprite->tint);
    READ(columns->images, index, sprite->image);
    READ(columns->playbacks, index, sprite->playback);
    READ(columns->flags, index, sprite->flags);
    READ(columns->depths, index, sprite->depth);
    READ(columns->layers, index, sprite->layer);
    READ(columns->added, index, sprite->added);
    sprite->x = position.x;
    sprite->y = position.y;
    sprite->scale_x = scale.x;
    sprite->scale_y = scale.y;
    if (columns->customs.data) {
        READ(columns->customs, index, *custom);
        sprite->custom = custom;
    }
}

void tg_read_columns(const throng_sprites *sprites, size_t index, throng_sprite *sprite, throng_custom *custom) {
    const throng_sprite base = *sprite;
    bulk_columns columns = columns_from(sprites, &base, index);
    columns.customs.data = sprites->customs.data ? columns.customs.data : NULL;
    read_sprite(&columns, 0, sprite, custom);
}

/* ---- Culled first ---- */

/* All its loads come before its stores, as in base/groups.h. */
TG_ALWAYS_INLINE void write_record(const bulk_columns *columns, size_t index, uint32_t flags, throng_time now,
                                   tg_record *record, throng_time *position, throng_private_queue *front) {
    const char *cell = (const char *)columns->playbacks.data + index * columns->playbacks.stride;
    const uint32_t clip = tg_load_u32(cell + offsetof(throng_playback, clip));
    const throng_time anchor = (throng_time)tg_load_u64(cell + offsetof(throng_playback, anchor));
    const throng_time start = (throng_time)tg_load_u64(cell + offsetof(throng_playback, position));
    const int32_t speed = (int32_t)tg_load_u32(cell + offsetof(throng_playback, speed));
    const uint64_t modes = throng_private_modes(cell);
    uint64_t place[2];
    uint32_t rest[4] = {0, 0, clip};
    READ(columns->positions, index, place[0]);
    READ(columns->scales, index, place[1]);
    READ(columns->rotations, index, rest[0]);
    READ(columns->tints, index, rest[1]);
    READ(columns->flags, index, rest[3]);
    rest[3] = flags | (rest[3] & THRONG_PRIVATE_SPRITE_FLAGS) | (clip ? TG_RECORD_ANIMATED : 0U);
    if (!clip) {
        READ(columns->images, index, rest[2]);
    }
    memcpy(record, place, sizeof place);
    memcpy((char *)record + sizeof place, rest, sizeof rest);
    if (clip && throng_private_plays_plainly(anchor, start, speed, modes, now)) {
        *position = now - anchor;
    } else if (clip) {
        front->count = (size_t)(record - front->records) + 1;
        throng_private_set_playback(front, anchor, start, speed, modes);
    }
}

/* `flags` are those that all share. */
static TG_NO_INLINE void write_kept(throng_private_queue *front, const bulk_columns columns, uint64_t kept,
                                    uint32_t flags) {
    enum { AHEAD = 4 * TG_BLOCK_SPRITES };
    const throng_private_queue to = *front;
    size_t at = to.count;
    TG_EACH_PICKED(i, kept, {
        /* Culling the next block would otherwise do little but wait for memory. */
        TG_PREFETCH_AT(columns.positions.data, (AHEAD + 2 * (at - to.count)) * columns.positions.stride);
        TG_PREFETCH_AT(columns.playbacks.data, (AHEAD + 2 * (at - to.count)) * columns.playbacks.stride);
        TG_PREFETCH_AT(to.records + at, AHEAD / 4 * sizeof(tg_record));
        write_record(&columns, i, flags, to.now, to.records + at, to.positions + at, front);
        at++;
    })
    front->count = at;
    int16_t layer;
    at = to.count;
    if (columns.depths.stride || columns.layers.stride) {
        TG_EACH_PICKED(i, kept, {
            READ(columns.depths, i, to.depths[at]);
            READ(columns.layers, i, layer);
            to.layers[at++] = tg_layer_rank(layer);
        })
    }
    READ(columns.layers, 0, layer);
    for (const size_t end = front->count; at < end; at += TG_LANES) {
        tg_u32xn_store(to.depths + at, tg_u32xn_splat(tg_load_u32(columns.depths.data)));
        tg_u32xn_store(to.layers + at, tg_u32xn_splat(tg_layer_rank(layer) * 0x10001U));
    }
}

/* The count is a multiple of TG_MAX_LANES. */
static bool add_block(tg_sprite_queue *queue, const bulk_columns *columns, uint32_t count, uint32_t flags) {
    tg_queue_cull_recent(queue);
    if (!tg_queue_reserve(queue, count + TG_MAX_LANES, 0)) {
        return false;
    }
    tg_culled_block block = {.undecided = 1};
    if (tg_queue_can_cull(queue)) {
        throng_column clips = {(const char *)columns->playbacks.data + offsetof(throng_playback, clip),
                               columns->playbacks.stride};
        tg_cull_columns read = {columns->positions, columns->scales, columns->images, clips, flags};
        block = queue->kernels->cull_columns(&queue->frustum, &queue->radii, &read, count);
    }
    if (block.undecided) {
        tg_queue_note_unculled(queue, queue->recent);
    }
    write_kept(&queue->front, *columns, tg_mask_of_first(count) & ~block.culled, flags);
    queue->culled += count - (queue->front.count - queue->recent);
    queue->recent = (uint32_t)queue->front.count;
    return true;
}

void tg_queue_add_many(tg_sprite_queue *queue, const throng_sprites *sprites) {
    const throng_sprite base = sprites->base ? *sprites->base : throng_sprite_at(0, 0);
    size_t first = 0;
    if (!throng_private_has_extras(&base) && !base.mesh && !sprites->customs.data && !sprites->added.data &&
        base.blend <= TG_LAST_BLEND) {
        uint32_t state;
        if (!tg_queue_sprite_state(queue, &base, &state)) {
            return;
        }
        uint32_t flags = (throng_private_flags(&base) & ~(uint32_t)THRONG_PRIVATE_SPRITE_FLAGS) | state;
        while (sprites->count - first >= TG_MAX_LANES) {
            uint32_t count = (uint32_t)TG_MIN(sprites->count - first, TG_BLOCK_SPRITES) / TG_MAX_LANES * TG_MAX_LANES;
            bulk_columns block = columns_from(sprites, &base, first);
            if (!add_block(queue, &block, count, flags)) {
                return;
            }
            first += count;
        }
    }
    /* The rest go one by one: those left over from whole vectors, or all where they have extras. */
    const bulk_columns columns = columns_from(sprites, &base, 0);
    throng_sprite sprite = base;
    throng_custom custom;
    for (size_t i = first; i < sprites->count; i++) {
        read_sprite(&columns, i, &sprite, &custom);
        tg_queue_add(queue, &sprite);
    }
}
