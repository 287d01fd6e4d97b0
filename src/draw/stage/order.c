/* Keeping a view's entries in order as actors change. */
#include "draw/stage/view.h"

static bool goes_before(const tg_cast *cast, const tg_entry_in_view *entry, uint64_t order, uint64_t serial) {
    uint64_t own = tg_key_order(entry->key);
    return own != order ? own < order
                        : serial == UINT64_MAX || tg_actor_serial(&cast->actors.items[entry->actor]) < serial;
}

/* Between two bounds that are known to hold the answer. */
static uint32_t search(const tg_cast *cast, const tg_entry_in_view *entries, uint32_t low, uint32_t high,
                       uint64_t order, uint64_t serial) {
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (goes_before(cast, &entries[middle], order, serial)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

uint32_t tg_entries_before(const tg_cast *cast, const tg_stage_view *view, uint32_t from, tg_key key, uint64_t serial) {
    const tg_entry_in_view *entries = view->entries.items;
    uint64_t order = tg_key_order(key);
    uint32_t stride = 1;
    while (stride <= view->entries.count - from && goes_before(cast, &entries[from + stride - 1], order, serial)) {
        from += stride;
        stride *= 2;
    }
    return search(cast, entries, from, TG_MIN(from + stride - 1, view->entries.count), order, serial);
}

static void take_out_misplaced(tg_stage_view *view) {
    tg_entry_in_view *entries = view->entries.items;
    const tg_bits misplaced = view->misplaced;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = view->entries.count; i < count; i++) {
        tg_entry_in_view entry = entries[i];
        if (tg_bits_has(&misplaced, entry.actor)) {
            view->looks.items[entry.look].actors--;
            view->quads -= entry.key.tag;
        } else {
            entries[kept++] = entry;
        }
    }
    view->version += kept != view->entries.count;
    view->entries.count = kept;
    kept = 0;
    for (uint32_t i = 0; i < view->on_cpu.count; i++) {
        view->on_cpu.items[kept] = view->on_cpu.items[i];
        kept += !tg_bits_has(&misplaced, view->on_cpu.items[i]);
    }
    view->on_cpu.count = kept;
}

/* Sorts by key, keeping the present order in ties. The result may be in the memory of `spare`, which is swapped. */
static bool sort_entries(tg_flush *flush, tg_entries *entries, tg_entries *spare, const tg_key *keys) {
    throng_context *context = flush->context;
    const uint32_t *order;
    if (!tg_sort(&context->allocator, context->jobs, &flush->renderer->sorter, keys, entries->count, &order)) {
        return false;
    }
    if (!order) {
        return true;
    }
    if (!TG_RESERVE(&context->allocator, spare, entries->count)) {
        return false;
    }
    for (uint32_t i = 0; i < entries->count; i++) {
        spare->items[i] = entries->items[order[i]];
    }
    tg_entries sorted = {spare->items, entries->count, spare->capacity};
    *spare = *entries;
    *entries = sorted;
    return true;
}

static bool sort_arrivals(tg_flush *flush, bool by_key) {
    tg_cast *cast = &flush->renderer->cast;
    tg_arrivals *arrivals = &flush->renderer->arrivals;
    if (!TG_RESERVE(&flush->context->allocator, &arrivals->keys, arrivals->entries.count)) {
        return false;
    }
    for (uint32_t i = 0; i < arrivals->entries.count; i++) {
        const tg_entry_in_view *entry = &arrivals->entries.items[i];
        const tg_actor *actor = &cast->actors.items[entry->actor];
        arrivals->keys.items[i] = by_key ? entry->key : (tg_key){actor->serial_low, actor->serial_high, 0};
    }
    return sort_entries(flush, &arrivals->entries, &arrivals->spare, arrivals->keys.items);
}

/* From the back, so that nothing is moved twice and no second array is needed. */
static bool merge_arrivals(tg_flush *flush, tg_stage_view *view) {
    const tg_cast *cast = &flush->renderer->cast;
    const tg_entries *arrivals = &flush->renderer->arrivals.entries;
    if (!TG_RESERVE(&flush->context->allocator, &view->entries, view->entries.count + arrivals->count)) {
        return false;
    }
    tg_entry_in_view *entries = view->entries.items;
    uint32_t end = view->entries.count;
    for (uint32_t left = arrivals->count; left > 0; left--) {
        tg_entry_in_view entry = arrivals->items[left - 1];
        uint64_t order = tg_key_order(entry.key);
        uint32_t place = end;
        while (place > 0 && tg_key_order(entries[place - 1].key) > order) {
            entries[place + left - 1] = entries[place - 1];
            place--;
        }
        end = place;
        if (end > 0 && tg_key_order(entries[end - 1].key) == order) {
            end = search(cast, entries, 0, end, order, tg_actor_serial(&cast->actors.items[entry.actor]));
            memmove(entries + end + left, entries + end, (place - end) * sizeof *entries);
        }
        entries[end + left - 1] = entry;
        view->looks.items[entry.look].actors++;
        view->quads += entry.key.tag;
    }
    view->entries.count += arrivals->count;
    view->version += arrivals->count != 0;
    return true;
}

static bool order_cpu_actors(tg_flush *flush, tg_stage_view *view) {
    tg_entries *entries = &flush->renderer->arrivals.entries;
    if (!TG_RESERVE(&flush->context->allocator, entries, view->on_cpu.count)) {
        return false;
    }
    for (entries->count = 0; entries->count < view->on_cpu.count; entries->count++) {
        entries->items[entries->count].actor = view->on_cpu.items[entries->count];
    }
    if (!sort_arrivals(flush, false)) {
        return false;
    }
    for (uint32_t i = 0; i < entries->count; i++) {
        view->on_cpu.items[i] = entries->items[i].actor;
    }
    return true;
}

static bool collect_arrivals(tg_flush *flush, tg_stage_view *view, bool *by_creation) {
    throng_context *context = flush->context;
    const tg_cast *cast = &flush->renderer->cast;
    tg_entries *arrivals = &flush->renderer->arrivals.entries;
    uint64_t latest = 0;
    arrivals->count = 0;
    TG_EACH_BIT(slot, &view->misplaced) {
        const tg_actor *actor = &cast->actors.items[slot];
        if ((actor->state & (TG_ACTOR_ALIVE | TG_ACTOR_HIDDEN)) != TG_ACTOR_ALIVE ||
            !view->chunks.items[actor->chunk]) {
            continue;
        }
        if (view->all_on_cpu || tg_actor_needs_cpu(context, actor, flush->list->view.now, &view->earliest)) {
            if (!TG_PUSH(&context->allocator, &view->on_cpu, slot)) {
                return false;
            }
            continue;
        }
        tg_entry_in_view entry = {tg_actor_key(actor), slot, actor->look};
        entry.key.tag = (uint16_t)cast->looks.items[actor->look].quads;
        if (!TG_PUSH(&context->allocator, arrivals, entry)) {
            return false;
        }
        tg_bits_add(&view->outdated, slot);
        *by_creation = *by_creation && tg_actor_serial(actor) > latest;
        latest = tg_actor_serial(actor);
    }
    return true;
}

bool tg_reorder(tg_flush *flush, tg_stage_view *view) {
    /* Scratch for more than this many arrivals is given back, as it would outweigh the actors themselves. */
    enum { MOST_KEPT = 1 << 17 };
    if (!view->misplaced.any) {
        return true;
    }
    take_out_misplaced(view);
    uint32_t on_cpu = view->on_cpu.count;
    bool by_creation = true;
    bool done = collect_arrivals(flush, view, &by_creation) && (by_creation || sort_arrivals(flush, false)) &&
                sort_arrivals(flush, true) && merge_arrivals(flush, view) &&
                (view->on_cpu.count == on_cpu || order_cpu_actors(flush, view));
    if (flush->renderer->arrivals.entries.capacity > MOST_KEPT) {
        tg_arrivals_release(&flush->context->allocator, &flush->renderer->arrivals);
        tg_sorter_release(&flush->context->allocator, &flush->renderer->sorter);
    }
    /* After a failure they are all still misplaced, and the next flush tries again. */
    if (done) {
        tg_bits_clear(&view->misplaced);
    }
    return done || tg_flush_out_of_memory(flush);
}

void tg_arrivals_release(const throng_allocator *allocator, tg_arrivals *arrivals) {
    TG_RELEASE(allocator, &arrivals->entries);
    TG_RELEASE(allocator, &arrivals->spare);
    TG_RELEASE(allocator, &arrivals->keys);
}
