/* The arrays of a recording, a bunch at a time. */
#include "draw/recording.h"

/* An instance's index has 31 bits, and leaves at least one for its part. */
enum { MOST_SPRITES = 1 << 30 };

static bool reserve(tg_recording *recording, size_t bunches, size_t spots, size_t dresses, size_t claims,
                    bool animated) {
    const throng_allocator *allocator = recording->allocator;
    if (spots > MOST_SPRITES - recording->spots.count) {
        return tg_lose_sprites(recording, THRONG_ERROR_LIMIT);
    }
    spots += recording->spots.count + TG_LOOK_AHEAD;
    claims += recording->claims.count;
    animated |= recording->positions.items != NULL;
    return (TG_RESERVE(allocator, &recording->bunches, recording->bunches.count + bunches) &&
            TG_RESERVE(allocator, &recording->spots, spots) &&
            TG_RESERVE(allocator, &recording->dresses, recording->dresses.count + dresses + TG_LOOK_AHEAD) &&
            TG_RESERVE(allocator, &recording->claims, claims) &&
            (!animated || (TG_RESERVE(allocator, &recording->manners, claims) &&
                           TG_RESERVE(allocator, &recording->positions, spots)))) ||
           tg_lose_sprites(recording, THRONG_ERROR_MEMORY);
}

/* Leaves the open bunch as it was, unless the arrays have to move. */
static bool make_room(tg_recording *recording, size_t expected, bool animated) {
    throng_private_queue *open = &recording->open;
    if (!reserve(recording, 1, TG_MAX(expected, TG_BUNCH_SPRITES), TG_BUNCH_SPRITES, TG_BUNCH_SPRITES, animated)) {
        return false;
    }
    open->spots = recording->spots.items + recording->spots.count;
    open->dresses = recording->dresses.items + recording->dresses.count;
    open->claims = recording->claims.items + recording->claims.count;
    if (recording->positions.items) {
        open->positions = recording->positions.items + recording->spots.count;
        open->manners = recording->manners.items + recording->claims.count;
    }
    open->room = TG_BUNCH_SPRITES;
    return true;
}

bool tg_open_bunch(tg_recording *recording, size_t expected, bool animated) {
    tg_close_bunch(recording, false, false);
    return make_room(recording, expected, animated);
}

bool throng_private_next_bunch(throng_private_queue *queue) {
    return tg_open_bunch((tg_recording *)(void *)queue, 0, false);
}

void throng_private_animate(throng_private_queue *queue, const throng_playback *playback) {
    size_t at = queue->used - 1;
    if (!queue->positions && !make_room((tg_recording *)(void *)queue, 0, true)) {
        queue->used = at;
        return;
    }
    tg_moment moment = tg_moment_of(playback, queue->now);
    THRONG_PRIVATE_PREFETCH(queue->positions + at + TG_LOOK_AHEAD);
    queue->positions[at] = moment.position;
    queue->manners[at] = tg_manner_of(moment);
}

static bool all_alike(const void *items, size_t count, size_t size) {
    return memcmp(items, (const char *)items + size, (count - 1) * size) == 0;
}

void tg_close_bunch(tg_recording *recording, bool one_dress, bool one_claim) {
    throng_private_queue *open = &recording->open;
    uint32_t count = (uint32_t)open->used;
    open->used = open->room = 0;
    if (count == 0) {
        return;
    }
    one_dress = one_dress || all_alike(open->dresses, count, sizeof *open->dresses);
    one_claim = one_claim || all_alike(open->claims, count, sizeof *open->claims);
    if (one_claim && open->claims->tag & TG_TAG_ANIMATED && !all_alike(open->manners, count, sizeof *open->manners)) {
        for (uint32_t i = 1; i < count; i++) {
            open->claims[i] = open->claims[0];
        }
        one_claim = false;
    }
    recording->bunches.items[recording->bunches.count++] = (tg_bunch){recording->spots.count,
                                                                      recording->dresses.count,
                                                                      recording->claims.count,
                                                                      (uint16_t)count,
                                                                      one_dress,
                                                                      one_claim};
    recording->spots.count += count;
    recording->dresses.count += one_dress ? 1 : count;
    recording->claims.count += one_claim ? 1 : count;
}

#define COPY_AFTER(array, counted) \
    memcpy(recording->array.items + recording->counted.count, other->array.items, \
           other->counted.count * sizeof *other->array.items)

bool tg_copy_bunches(tg_recording *recording, const tg_recording *other) {
    tg_close_bunch(recording, false, false);
    if (!reserve(recording, other->bunches.count, other->spots.count, other->dresses.count, other->claims.count,
                 other->positions.items != NULL)) {
        return false;
    }
    for (uint32_t i = 0; i < other->bunches.count; i++) {
        tg_bunch bunch = other->bunches.items[i];
        bunch.first_spot += recording->spots.count;
        bunch.first_dress += recording->dresses.count;
        bunch.first_claim += recording->claims.count;
        recording->bunches.items[recording->bunches.count++] = bunch;
    }
    COPY_AFTER(spots, spots);
    COPY_AFTER(dresses, dresses);
    COPY_AFTER(claims, claims);
    if (other->positions.items) {
        COPY_AFTER(positions, spots);
        COPY_AFTER(manners, claims);
    }
    recording->spots.count += other->spots.count;
    recording->dresses.count += other->dresses.count;
    recording->claims.count += other->claims.count;
    return true;
}
