#include "draw/recording.h"

void tg_recording_clear(tg_recording *recording) {
    throng_private_queue *open = &recording->open;
    if (recording->states.count) {
        tg_map_clear(&recording->states_by_hash);
    }
    *open = (throng_private_queue){.now = open->now, .side = open->side, .side_capacity = open->side_capacity};
    recording->bunches.count = recording->spots.count = recording->dresses.count = recording->claims.count = 0;
    recording->states.count = 0;
    recording->scissor = (tg_state){0};
    recording->failure = THRONG_OK;
}

void tg_recording_release(tg_recording *recording) {
    const throng_allocator *allocator = recording->allocator;
    tg_free(allocator, recording->open.side);
    TG_RELEASE(allocator, &recording->bunches);
    TG_RELEASE(allocator, &recording->spots);
    TG_RELEASE(allocator, &recording->dresses);
    TG_RELEASE(allocator, &recording->claims);
    TG_RELEASE(allocator, &recording->positions);
    TG_RELEASE(allocator, &recording->manners);
    TG_RELEASE(allocator, &recording->states);
    tg_map_release(allocator, &recording->states_by_hash);
    *recording = (tg_recording){.allocator = allocator};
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
            return tg_lose_sprites(recording, number > TG_TAG_STATE ? THRONG_ERROR_LIMIT : THRONG_ERROR_MEMORY);
        }
        recording->states.items[number] = *state;
        recording->states.count = number + 1;
    }
    return (uint16_t)number;
}

uint32_t tg_state_for(tg_recording *recording, throng_material material, uint8_t blend, uint8_t pivot) {
    uint64_t traits = throng_private_traits(material, blend, pivot);
    if (traits == 0 || traits == recording->open.latest_traits) {
        return traits ? recording->open.latest_state : recording->open.plain_state;
    }
    tg_state state = recording->scissor;
    state.material = material;
    state.blend = blend == THRONG_BLEND_ADD ? THRONG_BLEND_NORMAL : blend;
    state.pivot = pivot;
    recording->open.latest_state = state_number(recording, &state);
    recording->open.latest_traits = recording->open.latest_state ? traits : 0;
    return TG_OR(recording->open.latest_state, TG_NONE);
}

bool tg_reserve_side(tg_recording *recording, size_t more) {
    throng_private_queue *open = &recording->open;
    more += TG_LOOK_AHEAD;
    if (more > TG_RECORD_OFFSET - open->side_count) {
        return tg_lose_sprites(recording, THRONG_ERROR_LIMIT);
    }
    size_t wanted = open->side_count + more;
    if (wanted > open->side_capacity) {
        open->side = tg_grow(recording->allocator, open->side, &open->side_capacity, wanted, sizeof(tg_texel));
        /* The inlined code looks at the capacity alone. */
        open->side_capacity = TG_MIN(open->side_capacity, TG_RECORD_OFFSET);
    }
    return wanted <= open->side_capacity || tg_lose_sprites(recording, THRONG_ERROR_MEMORY);
}

/* The flush reports it with those whose numbers are not finite. */
static void record_invalid(tg_recording *recording) {
    throng_sprite invalid = throng_sprite_at(NAN, NAN);
    throng_private_put(&recording->open, &invalid, 0, 0);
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
        throng_private_record_sprite(&recording->open, sprite);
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
    uint32_t at = recording->open.side_count;
    uint32_t pieces = tg_write_side(sprite, (tg_texel *)recording->open.side + at);
    recording->open.side_count += tg_side_length(pieces);
    throng_private_put(&recording->open, sprite, state, pieces ? pieces | at : 0);
}

void tg_record_scissor(tg_recording *recording, const throng_rect *rect) {
    recording->scissor = (tg_state){.has_scissor = rect != NULL};
    if (rect && isfinite(rect->x + rect->y + rect->width + rect->height)) {
        recording->scissor.scissor = *rect;
    }
    recording->open.plain_state = state_number(recording, &recording->scissor);
    recording->open.latest_traits = 0;
}

/* Gives the claims from `first` on, which came from another recording, this one's states and scissor. */
static void adopt_states(tg_recording *recording, const tg_recording *other, uint32_t first) {
    for (tg_claim *claim = recording->claims.items + first; claim < recording->claims.items + recording->claims.count;
         claim++) {
        tg_state state = tg_state_at(other, claim->tag & TG_TAG_STATE);
        if (!state.has_scissor) {
            state.has_scissor = recording->scissor.has_scissor;
            state.scissor = recording->scissor.scissor;
        }
        claim->tag = (uint16_t)((claim->tag & ~(uint32_t)TG_TAG_STATE) | state_number(recording, &state));
    }
}

static void adopt_sides(tg_recording *recording, const tg_recording *other, uint32_t first_dress) {
    throng_private_queue *open = &recording->open;
    memcpy((tg_texel *)open->side + open->side_count, other->open.side, other->open.side_count * sizeof(tg_texel));
    for (uint32_t i = first_dress; i < recording->dresses.count; i++) {
        tg_dress *dress = &recording->dresses.items[i];
        dress->extra += dress->extra & TG_RECORD_SIDE ? open->side_count : 0;
    }
    open->side_count += other->open.side_count;
}

void tg_record_all(tg_recording *recording, tg_recording *other) {
    uint32_t sides = other->open.side_count;
    recording->failure = TG_OR(other->failure, recording->failure);
    tg_close_bunch(other, false, false);
    if (other->spots.count == 0 || (sides && !tg_reserve_side(recording, sides)) ||
        !tg_copy_bunches(recording, other)) {
        return;
    }
    if (other->states.count || recording->open.plain_state) {
        adopt_states(recording, other, recording->claims.count - other->claims.count);
    }
    if (sides) {
        adopt_sides(recording, other, recording->dresses.count - other->dresses.count);
    }
}
