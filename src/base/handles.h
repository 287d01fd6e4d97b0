/* Hands out 32-bit ids: a slot's index, which leads into the owner's dense arrays, under a generation. */
#ifndef TG_BASE_HANDLES_H
#define TG_BASE_HANDLES_H

#include "base/memory.h"

enum { TG_HANDLE_INDEX_BITS = 22, TG_HANDLE_INDEX_MASK = (1 << TG_HANDLE_INDEX_BITS) - 1 };

typedef struct tg_handle_slot {
    uint32_t id;
    uint32_t next_free;
    bool live;
} tg_handle_slot;

/* Empty when zeroed. */
typedef struct tg_handles {
    TG_ARRAY(tg_handle_slot) slots;
    uint32_t first_free, last_free, free_count;
} tg_handles;

static inline uint32_t tg_handle_index(uint32_t id) {
    return id & TG_HANDLE_INDEX_MASK;
}

static inline bool tg_handle_is_live(const tg_handles *handles, uint32_t id) {
    uint32_t index = tg_handle_index(id);
    return index < handles->slots.count && handles->slots.items[index].id == id && handles->slots.items[index].live;
}

/* The live id at an index, or 0. */
static inline uint32_t tg_handle_at(const tg_handles *handles, uint32_t index) {
    return handles->slots.items[index].live ? handles->slots.items[index].id : 0;
}

/* Never 0, except when memory or the 4,194,304 slots run out. The index is at most the old `slots.count`. */
uint32_t tg_handle_take(const throng_allocator *allocator, tg_handles *handles);
void tg_handle_give_back(tg_handles *handles, uint32_t id);
void tg_handles_release(const throng_allocator *allocator, tg_handles *handles);

#endif
