#include "base/map.h"

static uint64_t mix(uint64_t value) {
    value = (value ^ value >> 32) * UINT64_C(0x9E3779B97F4A7C15);
    value = (value ^ value >> 29) * UINT64_C(0xBF58476D1CE4E5B9);
    return value ^ value >> 32;
}

static uint64_t little_endian_word(const uint8_t *b) {
    return (uint64_t)b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 | (uint64_t)b[4] << 32 |
           (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
}

uint64_t tg_hash(const void *bytes, size_t size, uint64_t seed) {
    const uint8_t *at = bytes;
    uint64_t hash = mix(seed + size + 1);
    for (; size >= 8; at += 8, size -= 8) {
        hash = (hash ^ mix(little_endian_word(at))) * UINT64_C(0x94D049BB133111EB);
        hash = hash << 27 | hash >> 37;
    }
    uint64_t tail = 0;
    for (size_t i = 0; i < size; i++) {
        tail |= (uint64_t)at[i] << (8 * i);
    }
    return mix(hash ^ tail);
}

static uint32_t home_of(const tg_map *map, uint64_t key) {
    return (uint32_t)mix(key) & (map->capacity - 1);
}

/* The key's entry, or the vacant one where it would go. */
static tg_map_entry *probe(const tg_map *map, uint64_t key) {
    uint32_t at = home_of(map, key);
    while (map->entries[at].value != TG_NONE && map->entries[at].key != key) {
        at = (at + 1) & (map->capacity - 1);
    }
    return &map->entries[at];
}

uint32_t tg_map_get(const tg_map *map, uint64_t key) {
    return map->count ? probe(map, key)->value : TG_NONE;
}

static bool grow(const throng_allocator *allocator, tg_map *map) {
    tg_map grown = {.capacity = map->capacity ? map->capacity * 2 : 16};
    grown.entries = grown.capacity ? tg_alloc(allocator, grown.capacity, sizeof *grown.entries) : NULL;
    if (!grown.entries) {
        return false;
    }
    tg_map_clear(&grown);
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].value != TG_NONE) {
            *probe(&grown, map->entries[i].key) = map->entries[i];
        }
    }
    grown.count = map->count;
    tg_free(allocator, map->entries);
    *map = grown;
    return true;
}

bool tg_map_put(const throng_allocator *allocator, tg_map *map, uint64_t key, uint32_t value) {
    if (map->count >= map->capacity / 2 && tg_map_get(map, key) == TG_NONE && !grow(allocator, map)) {
        return false;
    }
    tg_map_entry *entry = probe(map, key);
    map->count += entry->value == TG_NONE;
    *entry = (tg_map_entry){key, value};
    return true;
}

void tg_map_remove(tg_map *map, uint64_t key) {
    if (tg_map_get(map, key) == TG_NONE) {
        return;
    }
    /* Later entries of the run move back, so that no tombstone is left to slow a long game down. */
    uint32_t mask = map->capacity - 1;
    uint32_t hole = (uint32_t)(probe(map, key) - map->entries);
    for (uint32_t at = (hole + 1) & mask; map->entries[at].value != TG_NONE; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].key)) & mask) >= ((at - hole) & mask)) {
            map->entries[hole] = map->entries[at];
            hole = at;
        }
    }
    map->entries[hole].value = TG_NONE;
    map->count--;
}

void tg_map_clear(tg_map *map) {
    for (uint32_t i = 0; i < map->capacity; i++) {
        map->entries[i] = (tg_map_entry){0, TG_NONE};
    }
    map->count = 0;
}

void tg_map_release(const throng_allocator *allocator, tg_map *map) {
    tg_free(allocator, map->entries);
    *map = (tg_map){0};
}
