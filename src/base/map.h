/* Hashing, and a hash map from 64-bit keys to indices. */
#ifndef TG_BASE_MAP_H
#define TG_BASE_MAP_H

#include "base/memory.h"

/* Quick, and the same on every machine, but no defence against a chosen collision. */
uint64_t tg_hash(const void *bytes, size_t size, uint64_t seed);

typedef struct tg_map_entry {
    uint64_t key;
    uint32_t value; /* TG_NONE in a vacant entry */
} tg_map_entry;

/* Empty when zeroed. */
typedef struct tg_map {
    tg_map_entry *entries;
    uint32_t count, capacity;
} tg_map;

/* TG_NONE where the key is absent. */
uint32_t tg_map_get(const tg_map *map, uint64_t key);
bool tg_map_put(const throng_allocator *allocator, tg_map *map, uint64_t key, uint32_t value);
void tg_map_remove(tg_map *map, uint64_t key);
void tg_map_clear(tg_map *map);
void tg_map_release(const throng_allocator *allocator, tg_map *map);

static inline uint64_t tg_pair(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

#endif
