#include "draw/recording.h"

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
    uint32_t old = recording->capacity ? recording->capacity + TG_LOOK_AHEAD : 0;
    if (wanted > recording->capacity) {
        uint32_t records = old;
        uint32_t keys = old;
        uint32_t moments = old;
        wanted += TG_LOOK_AHEAD;
        recording->records = tg_grow(allocator, recording->records, &records, wanted, sizeof(tg_record));
        recording->keys = tg_grow(allocator, recording->keys, &keys, wanted, sizeof(tg_key));
        if (recording->moments) {
            recording->moments = tg_grow(allocator, recording->moments, &moments, wanted, sizeof(tg_moment));
        }
        if (records == old || keys == old || (recording->moments && moments == old)) {
            return lose(recording, THRONG_ERROR_MEMORY);
        }
        recording->capacity = records - TG_LOOK_AHEAD;
    }
    if (animated && !recording->moments) {
        recording->moments = tg_alloc(allocator, recording->capacity + TG_LOOK_AHEAD, sizeof(tg_moment));
    }
    return !animated || recording->moments || lose(recording, THRONG_ERROR_MEMORY);
}

bool throng_private_grow(throng_private_queue *queue) {
    return tg_recording_reserve((tg_recording *)(void *)queue, 1, false);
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

uint32_t tg_state_for(tg_recording *recording, throng_material material, uint8_t blend, uint8_t pivot) {
    uint64_t traits = throng_private_traits(material, blend, pivot);
    if (traits == 0 || traits == recording->latest_traits) {
        return traits ? recording->latest_state : recording->plain_state;
    }
    tg_state state = recording->scissor;
    state.material = material;
    state.blend = blend == THRONG_BLEND_ADD ? THRONG_BLEND_NORMAL : blend;
    state.pivot = pivot;
    recording->latest_state = state_number(recording, &state);
    recording->latest_traits = recording->latest_state ? traits : 0;
    return TG_OR(recording->latest_state, TG_NONE);
}

bool tg_reserve_side(tg_recording *recording, size_t more) {
    more += TG_LOOK_AHEAD;
    if (more > TG_RECORD_OFFSET - recording->side.count) {
        return lose(recording, THRONG_ERROR_LIMIT);
    }
    if (!TG_RESERVE(recording->allocator, &recording->side, recording->side.count + more)) {
        return lose(recording, THRONG_ERROR_MEMORY);
    }
    /* The inlined code looks at the capacity alone. */
    recording->side.capacity = TG_MIN(recording->side.capacity, TG_RECORD_OFFSET);
    return true;
}

bool throng_private_animate(throng_private_queue *queue, const throng_playback *playback) {
    tg_recording *recording = (tg_recording *)(void *)queue;
    uint32_t at = recording->count - 1;
    if (!recording->moments && !tg_recording_reserve(recording, 0, true)) {
        recording->count = at;
        return false;
    }
    THRONG_PRIVATE_PREFETCH(recording->moments + at + TG_LOOK_AHEAD);
    recording->moments[at] = tg_moment_of(playback, recording->now);
    recording->records[at].what = playback->clip.id;
    recording->keys[at].tag |= TG_TAG_ANIMATED;
    return true;
}

/* The flush reports it with those whose numbers are not finite. */
static void record_invalid(tg_recording *recording) {
    throng_sprite invalid = throng_sprite_at(NAN, NAN);
    throng_private_put(&recording->queue, &invalid, 0, 0);
}

bool throng_private_prepare(throng_private_queue *queue, throng_material material, uint8_t blend, bool custom) {
    tg_recording *recording = (tg_recording *)(void *)queue;
    if (blend > THRONG_BLEND_OPAQUE) {
        record_invalid(recording);
        return false;
    }
    return tg_state_for(recording, material, blend, 0) != TG_NONE &&
           (!custom || tg_reserve_side(recording, TG_LONGEST_SIDE));
}

void tg_record_sprite(tg_recording *recording, const throng_sprite *sprite) {
    if (!throng_private_has_geometry(sprite)) {
        throng_private_record_sprite(&recording->queue, sprite);
        return;
    }
    if (!tg_side_is_valid(sprite)) {
        record_invalid(recording);
        return;
    }
    uint32_t state = tg_state_for(recording, sprite->material, sprite->blend, sprite->pivot);
    if (state == TG_NONE || !tg_reserve_side(recording, TG_LONGEST_SIDE)) {
        return;
    }
    uint32_t at = recording->side.count;
    uint32_t pieces = tg_write_side(sprite, recording->side.items + at);
    recording->side.count += tg_side_length(pieces);
    throng_private_put(&recording->queue, sprite, state, pieces ? pieces | at : 0);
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
        (other->side.count && !tg_reserve_side(recording, other->side.count))) {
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
        keys[i].tag = (uint16_t)((keys[i].tag & ~(uint32_t)TG_TAG_STATE) | state_number(recording, &state));
        records[i].extra += records[i].extra & TG_RECORD_SIDE ? recording->side.count : 0;
    }
    recording->side.count += other->side.count;
    recording->count += other->count;
}
