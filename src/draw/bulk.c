/* Recording many sprites from the game's own arrays. */
#include "draw/recording.h"

/* Fewer than this are not worth a bunch of their own. */
enum { FEWEST_IN_BULK = 16 };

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

/* Steps down a column. One that was left out stays on the base's value, so that no loop has to ask. */
typedef struct cursor {
    const char *cell;
    size_t stride;
} cursor;

typedef struct bulk {
    const throng_sprites *sprites;
    throng_sprite base;
    uint32_t state;
    size_t first, count; /* of the bunch in hand */
} bulk;

static cursor cursor_of(const bulk *job, throng_column column, const void *base, size_t size) {
    return column.data ? (cursor){cell_of(column, size, job->first), TG_OR(column.stride, size)} : (cursor){base, 0};
}

#define CURSOR(job, column, base_value) cursor_of(job, (job)->sprites->column, &(base_value), sizeof(base_value))

static inline void take(cursor *from, void *field, size_t size) {
    memcpy(field, from->cell, size);
    from->cell += from->stride;
}

/* Columns are read in turns of one bunch, too short for the hardware to see where each is going. */
static inline void take_from_afar(cursor *from, void *field, size_t size) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a number, since it may be past the end of the game's array */
    THRONG_PRIVATE_PREFETCH((const void *)((uintptr_t)from->cell + from->stride * TG_LOOK_AHEAD));
    take(from, field, size);
}

static void write_spots(const bulk *job, tg_spot *spot) {
    const throng_vec2 position = {job->base.x, job->base.y};
    cursor positions = CURSOR(job, positions, position);
    cursor rotations = CURSOR(job, rotations, job->base.rotation);
    cursor images = CURSOR(job, images, job->base.image);
    for (const tg_spot *end = spot + job->count; spot < end; spot++) {
        THRONG_PRIVATE_PREFETCH(spot + TG_LOOK_AHEAD);
        take_from_afar(&positions, spot, sizeof position);
        take(&rotations, &spot->rotation, sizeof spot->rotation);
        take(&images, &spot->what, sizeof spot->what);
    }
}

static void write_dresses(const bulk *job, tg_dress *dress, size_t count) {
    const throng_vec2 base_scale = {job->base.scale_x, job->base.scale_y};
    cursor scales = CURSOR(job, scales, base_scale);
    cursor tints = CURSOR(job, tints, job->base.tint);
    cursor flags = CURSOR(job, flags, job->base.flags);
    throng_sprite sprite = job->base;
    for (const tg_dress *end = dress + count; dress < end; dress++) {
        throng_vec2 scale;
        take(&scales, &scale, sizeof scale);
        take(&tints, &sprite.tint, sizeof sprite.tint);
        take(&flags, &sprite.flags, sizeof sprite.flags);
        sprite.scale_x = scale.x;
        sprite.scale_y = scale.y;
        THRONG_PRIVATE_PREFETCH(dress + TG_LOOK_AHEAD);
        throng_private_set_dress(dress, &sprite, 0);
    }
}

static void write_customs(const bulk *job, throng_private_queue *open) {
    cursor customs = cursor_of(job, job->sprites->customs, job->base.custom, sizeof(throng_custom));
    throng_private_queue local = *open;
    for (size_t i = 0; i < job->count; i++) {
        throng_custom custom;
        take(&customs, &custom, sizeof custom);
        local.dresses[i].extra |= throng_private_put_custom(&local, &custom);
    }
    open->side_count = local.side_count;
}

/* Returns how many have a clip. */
static size_t write_moments(const bulk *job, const throng_private_queue *open) {
    const throng_private_queue local = *open;
    cursor playbacks = CURSOR(job, playbacks, job->base.playback);
    size_t animated = 0;
    for (size_t i = 0, count = job->count; i < count; i++) {
        throng_playback playback;
        take_from_afar(&playbacks, &playback, sizeof playback);
        if (!playback.clip.id) {
            continue;
        }
        tg_moment moment = throng_private_plays_plainly(playback, local.now)
                               ? (tg_moment){.position = local.now - playback.anchor}
                               : tg_moment_of(&playback, local.now);
        THRONG_PRIVATE_PREFETCH(local.positions + i + TG_LOOK_AHEAD);
        local.spots[i].what = playback.clip.id;
        local.positions[i] = moment.position;
        local.manners[i] = tg_manner_of(moment);
        animated++;
    }
    return animated;
}

static void write_claims(const bulk *job, tg_claim *claim, size_t count) {
    cursor depths = CURSOR(job, depths, job->base.depth);
    cursor layers = CURSOR(job, layers, job->base.layer);
    cursor flags = CURSOR(job, flags, job->base.flags);
    cursor clips = CURSOR(job, playbacks, job->base.playback);
    clips.cell += offsetof(throng_playback, clip);
    throng_sprite sprite = job->base;
    for (const tg_claim *end = claim + count; claim < end; claim++) {
        take(&depths, &sprite.depth, sizeof sprite.depth);
        take(&layers, &sprite.layer, sizeof sprite.layer);
        take(&flags, &sprite.flags, sizeof sprite.flags);
        take(&clips, &sprite.playback.clip, sizeof sprite.playback.clip);
        throng_private_set_claim(claim, &sprite, job->state);
    }
}

static bool record_bunch(tg_recording *recording, const bulk *job) {
    const throng_sprites *sprites = job->sprites;
    throng_private_queue *open = &recording->open;
    bool plays = sprites->playbacks.data || job->base.playback.clip.id;
    bool custom = sprites->customs.data || job->base.custom;
    if (!tg_open_bunch(recording, sprites->count - job->first, plays) ||
        (custom && !tg_reserve_side(recording, 2 * job->count))) {
        return false;
    }
    write_spots(job, open->spots);
    size_t animated = plays ? write_moments(job, open) : 0;
    bool one_dress = !custom && !sprites->scales.data && !sprites->tints.data && !sprites->flags.data;
    bool one_claim =
        animated % job->count == 0 && !sprites->depths.data && !sprites->layers.data && !sprites->flags.data;
    write_dresses(job, open->dresses, one_dress ? 1 : job->count);
    write_claims(job, open->claims, one_claim ? 1 : job->count);
    if (custom) {
        write_customs(job, open);
    }
    open->used = job->count;
    tg_close_bunch(recording, one_dress, one_claim);
    return true;
}

static void record_one_by_one(tg_recording *recording, const throng_sprites *sprites, throng_sprite sprite) {
    throng_custom custom;
    for (size_t i = 0; i < sprites->count; i++) {
        tg_read_columns(sprites, i, &sprite, &custom);
        tg_record_sprite(recording, &sprite);
    }
}

void tg_record_many(tg_recording *recording, const throng_sprites *sprites) {
    bulk job = {.sprites = sprites, .base = sprites->base ? *sprites->base : throng_sprite_at(0, 0)};
    if (sprites->count < FEWEST_IN_BULK) {
        record_one_by_one(recording, sprites, job.base);
    } else if (throng_private_has_geometry(&job.base) || !tg_side_is_valid(&job.base)) {
        if (tg_open_bunch(recording, sprites->count, false)) {
            record_one_by_one(recording, sprites, job.base);
        }
    } else {
        job.state = tg_state_for(recording, job.base.material, job.base.blend, 0);
        for (bool going = job.state != TG_NONE; going && job.first < sprites->count; job.first += job.count) {
            job.count = TG_MIN(sprites->count - job.first, TG_BUNCH_SPRITES);
            going = record_bunch(recording, &job);
        }
    }
}
