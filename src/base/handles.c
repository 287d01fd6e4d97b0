#include "base/handles.h"

enum {
    FIRST_GENERATION = 1 << TG_HANDLE_INDEX_BITS,
    /* Freed slots queue up behind this many others, so an id comes round again only after a million frees. */
    RESTING_SLOTS = 1024
};

uint32_t tg_handle_take(const throng_allocator *allocator, tg_handles *handles) {
    bool full = handles->slots.count > TG_HANDLE_INDEX_MASK;
    if (handles->free_count > (full ? 0 : RESTING_SLOTS)) {
        tg_handle_slot *slot = &handles->slots.items[handles->first_free];
        handles->first_free = slot->next_free;
        handles->free_count--;
        slot->id += FIRST_GENERATION;
        if (slot->id < FIRST_GENERATION) {
            slot->id += FIRST_GENERATION;
        }
        slot->live = true;
        return slot->id;
    }
    tg_handle_slot slot = {.id = FIRST_GENERATION | handles->slots.count, .live = true};
    return !full && TG_PUSH(allocator, &handles->slots, slot) ? slot.id : 0;
}

void tg_handle_give_back(tg_handles *handles, uint32_t id) {
    uint32_t index = tg_handle_index(id);
    handles->slots.items[index].live = false;
    if (handles->free_count++ == 0) {
        handles->first_free = index;
    } else {
        handles->slots.items[handles->last_free].next_free = index;
    }
    handles->last_free = index;
}

void tg_handles_release(const throng_allocator *allocator, tg_handles *handles) {
    TG_RELEASE(allocator, &handles->slots);
    *handles = (tg_handles){0};
}
