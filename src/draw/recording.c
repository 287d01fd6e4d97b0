#include "draw/recording.h"

#include "draw/list.h"

/* Keeps a rare path from costing the common one its registers. */
#if defined(__GNUC__)
#define TG_NO_INLINE __attribute__((noinline))
#else
#define TG_NO_INLINE
#endif

/* An instance's index has 31 bits, and leaves at least one for its part. */
enum { MOST_SPRITES = 1 << 30 };

void tg_recording_clear(tg_recording *recording) {
    if (recording->states.count) {
        tg_map_clear(&recording->states_by_hash);
    }
    recording->count = recording->side.count = recording->states.count = 0;
    recording->scissor = (tg_state){0};
    recording->plain_state = recording->latest_state = 0;
    recording->latest_traits = 0;
    recording->failure = THRONG_OK;
}

void tg_recording_release(tg_recording *recording) {
    const throng_allocator *allocator = recording->allocator;
    tg_free(allocator, recording->records);
    tg_free(allocator, recording->keys);
    tg_free(allocator, recording->moments);
    TG_RELEASE(allocator, &recording->side);
    TG_RELEASE(allocator, &recording->states);
    tg_map_release(allocator, &recording->states_by_hash);
    *recording = (tg_recording){.allocator = allocator};
}

static bool lose(tg_recording *recording, throng_result why) {
    recording->failure = why;
    return false;
}

bool tg_recording_reserve(tg_recording *recording, size_t more, bool animated) {
    if (more > MOST_SPRITES - recording->count) {
        return lose(recording, THRONG_ERROR_LIMIT);
    }
    const throng_allocator *allocator = recording->allocator;
    size_t wanted = recording->count + more;
    uint32_t old = recording->capacity;
    if (wanted > old) {
        uint32_t records = old;
        uint32_t keys = old;
        uint32_t moments = old;
        recording->records = tg_grow(allocator, recording->records, &records, wanted, sizeof(tg_record));
        recording->keys = tg_grow(allocator, recording->keys, &keys, wanted, sizeof(tg_key));
        if (recording->moments) {
            recording->moments = tg_grow(allocator, recording->moments, &moments, wanted, sizeof(tg_moment));
        }
        if (records == old || keys == old || (recording->moments && moments == old)) {
            return lose(recording, THRONG_ERROR_MEMORY);
        }
        recording->capacity = records;
    }
    if (animated && !recording->moments) {
        recording->moments = tg_alloc(allocator, recording->capacity, sizeof(tg_moment));
    }
    return !animated || recording->moments || lose(recording, THRONG_ERROR_MEMORY);
}

static bool same_state(const tg_state *a, const tg_state *b) {
    return memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}

/* 0 after a failure, as for no state. */
static uint16_t state_number(tg_recording *recording, const tg_state *state) {
    static const tg_state none = {0};
    if (same_state(state, &none)) {
        return 0;
    }
    uint64_t hash = tg_hash(state, sizeof *state, 0);
    uint32_t number = tg_map_get(&recording->states_by_hash, hash);
    if (number == TG_NONE || !same_state(state, &recording->states.items[number])) {
        number = TG_OR(recording->states.count, 1);
        if (number > TG_TAG_STATE || !TG_RESERVE(recording->allocator, &recording->states, number + 1) ||
            !tg_map_put(recording->allocator, &recording->states_by_hash, hash, number)) {
            return lose(recording, number > TG_TAG_STATE ? THRONG_ERROR_LIMIT : THRONG_ERROR_MEMORY);
        }
        recording->states.items[number] = *state;
        recording->states.count = number + 1;
    }
    return (uint16_t)number;
}

uint32_t tg_sprite_state(tg_recording *recording, const throng_sprite *sprite) {
    uint64_t traits = tg_state_traits(sprite);
    if (traits == 0 || traits == recording->latest_traits) {
        return traits ? recording->latest_state : recording->plain_state;
    }
    tg_state state = recording->scissor;
    state.material = sprite->material;
    state.by_distance = sprite->flags & THRONG_SORT_BY_DISTANCE;
    state.blend = sprite->blend == THRONG_BLEND_ADD ? THRONG_BLEND_NORMAL : sprite->blend;
    state.pivot = sprite->pivot;
    recording->latest_state = state_number(recording, &state);
    recording->latest_traits = recording->latest_state ? traits : 0;
    return TG_OR(recording->latest_state, TG_NONE);
}

bool tg_reserve_side(tg_recording *recording, size_t more) {
    if (more > TG_RECORD_OFFSET - recording->side.count) {
        return lose(recording, THRONG_ERROR_LIMIT);
    }
    return TG_RESERVE(recording->allocator, &recording->side, recording->side.count + more) ||
           lose(recording, THRONG_ERROR_MEMORY);
}

static inline void put_still(tg_recording *recording, const throng_sprite *sprite, uint32_t tag, uint32_t extra) {
    /* The game has just stored these one by one. A load that spans two such stores stalls for longer than all the rest
     * of this takes, and volatile keeps the compiler from merging them. */
    const volatile throng_sprite *fresh = sprite;
    uint32_t flags = fresh->flags;
    float y = fresh->y;
    uint32_t at = recording->count++;
    tg_record *record = &recording->records[at];
    recording->keys[at] = (tg_key){tg_sprite_rank(fresh->depth, y, flags), tg_layer_rank(fresh->layer), (uint16_t)tag};
    record->x = fresh->x;
    record->y = y;
    record->scale_x = tg_flipped(fresh->scale_x, flags);
    record->scale_y = tg_flipped(fresh->scale_y, flags >> 1);
    record->rotation = fresh->rotation;
    record->tint = tg_pack_color(sprite->tint);
    record->what = fresh->image.id;
    record->extra = tg_record_flags(flags, THRONG_BLEND_NORMAL) | extra;
}

static void put(tg_recording *recording, const throng_sprite *sprite, uint32_t tag, uint32_t side) {
    uint32_t at = recording->count;
    uint32_t clip = sprite->playback.clip.id;
    put_still(recording, sprite, tag | (clip ? TG_TAG_ANIMATED : 0), side | tg_record_flags(0, sprite->blend));
    if (clip) {
        recording->records[at].what = clip;
        recording->moments[at] = tg_moment_of(&sprite->playback, recording->now);
    }
}

static inline bool has_room(const tg_recording *recording, const throng_sprite *sprite) {
    return recording->count < recording->capacity && (!sprite->playback.clip.id || recording->moments);
}

void tg_record_sprite(tg_recording *recording, const throng_sprite *sprite) {
    if (!has_room(recording, sprite) && !tg_recording_reserve(recording, 1, sprite->playback.clip.id != 0)) {
        return;
    }
    if (!tg_side_is_valid(sprite)) {
        /* The flush reports it with the others that are not finite. */
        put(recording, sprite, 0, 0);
        recording->records[recording->count - 1].x = NAN;
        return;
    }
    uint32_t state = tg_sprite_state(recording, sprite);
    if (state == TG_NONE || (tg_has_side(sprite) && !tg_reserve_side(recording, TG_LONGEST_SIDE))) {
        return;
    }
    uint32_t pieces = tg_has_side(sprite) ? tg_write_side(sprite, recording->side.items + recording->side.count) : 0;
    put(recording, sprite, state, pieces ? pieces | recording->side.count : 0);
    recording->side.count += tg_side_length(pieces);
}

/* For what has no geometry on the side, and the traits of the last that had any, or none. */
TG_NO_INLINE static void record_familiar(tg_recording *recording, const throng_sprite *sprite) {
    uint64_t traits = tg_state_traits(sprite);
    uint32_t used = recording->side.count;
    if (tg_has_geometry(sprite) || !has_room(recording, sprite) || (traits && traits != recording->latest_traits) ||
        (sprite->custom && used + 2 > TG_MIN(recording->side.capacity, TG_RECORD_OFFSET))) {
        tg_record_sprite(recording, sprite);
        return;
    }
    uint32_t side = 0;
    if (sprite->custom) {
        side = tg_write_custom_side(sprite->custom, recording->side.items + used);
        recording->side.count = used + tg_side_length(side);
        side |= used;
    }
    put(recording, sprite, traits ? recording->latest_state : recording->plain_state, side);
}

void throng_draw(throng_list *list, const throng_sprite *sprite) {
    tg_recording *recording = &list->recording;
    uint64_t pointers = (uintptr_t)sprite->shape | (uintptr_t)sprite->custom | (uintptr_t)sprite->transform;
    uint32_t traits = sprite->blend | sprite->pivot | sprite->material.id | (sprite->flags & THRONG_SORT_BY_DISTANCE);
    uint64_t rare = pointers | traits | tg_float_bits(sprite->pivot_offset.x) | tg_float_bits(sprite->pivot_offset.y) |
                    tg_float_bits(sprite->z);
    if (rare || !has_room(recording, sprite)) {
        record_familiar(recording, sprite);
    } else if (sprite->playback.clip.id) {
        put(recording, sprite, recording->plain_state, 0);
    } else {
        put_still(recording, sprite, recording->plain_state, 0);
    }
}

void tg_record_scissor(tg_recording *recording, const throng_rect *rect) {
    recording->scissor = (tg_state){.has_scissor = rect != NULL};
    if (rect && isfinite(rect->x + rect->y + rect->width + rect->height)) {
        recording->scissor.scissor = *rect;
    }
    recording->plain_state = state_number(recording, &recording->scissor);
    recording->latest_traits = 0;
}

void tg_record_all(tg_recording *recording, const tg_recording *other) {
    recording->failure = TG_OR(other->failure, recording->failure);
    if (other->count == 0 || !tg_recording_reserve(recording, other->count, other->moments != NULL) ||
        !tg_reserve_side(recording, other->side.count)) {
        return;
    }
    tg_record *records = memcpy(recording->records + recording->count, other->records, other->count * sizeof *records);
    tg_key *keys = memcpy(recording->keys + recording->count, other->keys, other->count * sizeof *keys);
    if (other->moments) {
        memcpy(recording->moments + recording->count, other->moments, other->count * sizeof(tg_moment));
    }
    if (other->side.count) {
        memcpy(recording->side.items + recording->side.count, other->side.items, other->side.count * sizeof(tg_texel));
    }
    bool renumbers = other->side.count || other->states.count || recording->plain_state;
    for (uint32_t i = 0; renumbers && i < other->count; i++) {
        tg_state state = tg_state_at(other, keys[i].tag & TG_TAG_STATE);
        if (!state.has_scissor) {
            state.has_scissor = recording->scissor.has_scissor;
            state.scissor = recording->scissor.scissor;
        }
        keys[i].tag = (keys[i].tag & TG_TAG_ANIMATED) | state_number(recording, &state);
        records[i].extra += records[i].extra & TG_RECORD_SIDE ? recording->side.count : 0;
    }
    recording->side.count += other->side.count;
    recording->count += other->count;
}
