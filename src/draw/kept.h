/* The sprites that culling has kept, packed to the front of the recording's own arrays.
 *
 * Each has the dress of the one before it, or the next. A spot holds the low bits of its dress's number, over its
 * "what" word. With more dresses than those bits can count, `dress_bases` has the whole number for the first sprite of
 * each group. shaders/sprite.vert.glsl finds a dress in the same way. */
#ifndef TG_DRAW_KEPT_H
#define TG_DRAW_KEPT_H

#include "draw/recording.h"

enum { TG_DRESS_SHIFT = 25, TG_NEAR_DRESSES = 1 << (32 - TG_DRESS_SHIFT), TG_DRESS_GROUP = TG_NEAR_DRESSES / 2 };

typedef struct tg_kept {
    tg_spot *spots;
    tg_dress *dresses;
    uint32_t count, dress_count;
    const uint32_t *dress_bases;

    /* For each sprite; or NULL, where all have what `common` has. */
    uint32_t *depths;
    uint16_t *layers, *states;
    tg_key common;
} tg_kept;

/* Memory for the arrays that are not the recording's. Empty when zeroed. */
typedef struct tg_kept_storage {
    tg_indices depths, dress_bases;
    TG_ARRAY(uint16_t) layers, states;
} tg_kept_storage;

/* These two are false when out of memory. The recording has no open bunch. */
bool tg_kept_begin(tg_kept *kept, tg_kept_storage *storage, const tg_recording *recording);
bool tg_kept_finish(tg_kept *kept, tg_kept_storage *storage, const throng_allocator *allocator);
void tg_kept_storage_release(const throng_allocator *allocator, tg_kept_storage *storage);

/* The key's tag is its state. */
void tg_keep(tg_kept *kept, const tg_record *record, tg_key key);

/* An empty stretch of the same arrays, from where a bunch lies in them, for another thread to fill. */
tg_kept tg_kept_apart(const tg_kept *kept, const tg_bunch *bunch);
void tg_kept_join(tg_kept *kept, const tg_kept *apart);

/* The number that a dress would get: the last one's, where it is the same. NULL stands for one that is not compared. */
static inline uint32_t tg_next_dress(const tg_kept *kept, const void *dress) {
    uint32_t count = kept->dress_count;
    return count - (dress && count && memcmp(dress, (const void *)&kept->dresses[count - 1], sizeof(tg_dress)) == 0);
}

/* Returns what goes over the "what" word of a sprite that has it. */
static inline uint32_t tg_keep_dress(tg_kept *kept, const tg_dress *dress) {
    uint32_t number = tg_next_dress(kept, dress);
    kept->dresses[number] = *dress;
    kept->dress_count = number + 1;
    return number << TG_DRESS_SHIFT;
}

static inline uint32_t tg_dress_groups(const tg_kept *kept) {
    return kept->dress_count > TG_NEAR_DRESSES ? (kept->count + TG_DRESS_GROUP - 1) / TG_DRESS_GROUP : 0;
}

static inline uint32_t tg_dress_number(const tg_spot *spot, uint32_t base) {
    return base + ((spot->what >> TG_DRESS_SHIFT) - base) % TG_NEAR_DRESSES;
}

static inline uint32_t tg_kept_what(const tg_kept *kept, uint32_t index) {
    return kept->spots[index].what % (1U << TG_DRESS_SHIFT);
}

static inline tg_record tg_kept_record(const tg_kept *kept, uint32_t index) {
    uint32_t base = kept->dress_bases ? kept->dress_bases[index / TG_DRESS_GROUP] : 0;
    tg_record record = tg_join(kept->spots[index], kept->dresses[tg_dress_number(&kept->spots[index], base)]);
    record.what = tg_kept_what(kept, index);
    return record;
}

static inline uint32_t tg_kept_state(const tg_kept *kept, uint32_t index) {
    return kept->states ? kept->states[index] : kept->common.tag;
}

static inline tg_key tg_kept_key(const tg_kept *kept, uint32_t index) {
    return (tg_key){kept->depths ? kept->depths[index] : kept->common.depth,
                    kept->layers ? kept->layers[index] : kept->common.layer, 0};
}

#endif
