/* Keeping a view's entries in order as actors change. */
#include "draw/stage/view.h"

static uint32_t slot_at(const tg_line_up *line, uint32_t at) {
    return line->words[at] & ~TG_ACTOR_BIT;
}

/* The end of the entries from `from` on whose order is below a bound. It is usually near, so this gallops. */
static uint32_t end_of_those_below(const tg_line_up *line, uint32_t from, uint64_t bound) {
    uint32_t stride = 1;
    while (stride <= line->count - from && tg_key_order(line->entries[from + stride - 1].key) < bound) {
        from += stride;
        stride *= 2;
    }
    for (uint32_t left = TG_MIN(stride - 1, line->count - from); left > 0; left /= 2) {
        from += tg_key_order(line->entries[from + left / 2].key) < bound ? left - left / 2 : 0;
    }
    return from;
}

/* The end of those from `from` on that have this order and are older. A misplaced entry's slot may belong to another
 * actor by now, so those are passed over, and may fall on either side. */
static uint32_t end_of_elders(const tg_cast *cast, const tg_stage_view *view, uint32_t from, uint64_t order,
                              uint64_t serial) {
    const tg_line_up *line = &view->line;
    uint32_t end = line->count;
    for (uint32_t stride = 1; from < end; stride = TG_MIN(2 * stride, line->count)) {
        uint32_t middle = from + TG_MIN(stride - 1, (end - from) / 2);
        uint32_t at = middle;
        while (at < end && tg_key_order(line->entries[at].key) == order &&
               tg_bits_has(&view->misplaced, slot_at(line, at))) {
            at++;
        }
        if (at < end && tg_key_order(line->entries[at].key) == order &&
            tg_actor_serial(&cast->actors.items[slot_at(line, at)]) < serial) {
            from = at + 1;
        } else {
            /* Going on past misplaced entries at the very start saves the next search from reading them again. */
            from = middle == from ? at : from;
            end = middle;
        }
    }
    return from;
}

uint32_t tg_entries_before(const tg_cast *cast, const tg_stage_view *view, uint32_t from, tg_key key, uint64_t serial) {
    uint64_t order = tg_key_order(key);
    return serial == UINT64_MAX
               ? end_of_those_below(&view->line, from, order + 1)
               : end_of_elders(cast, view, end_of_those_below(&view->line, from, order), order, serial);
}

/* ---- Merging ---- */

static bool make_headroom(const throng_allocator *allocator, tg_line_up *line, uint32_t wanted) {
    if (wanted <= line->headroom) {
        return true;
    }
    /* Enough for several merges, where it is not the first. */
    uint32_t size = line->count + TG_MAX(wanted, line->count / 16);
    bool grown = TG_RESERVE(allocator, &line->entry_storage, size) && TG_RESERVE(allocator, &line->word_storage, size);
    if (!line->entry_storage.items || !line->word_storage.items) {
        return false;
    }
    line->entries = line->entry_storage.items + line->headroom;
    line->words = line->word_storage.items + line->headroom;
    if (grown) {
        line->headroom = TG_MIN(line->entry_storage.capacity, line->word_storage.capacity) - line->count;
        line->entries =
            memmove(line->entry_storage.items + line->headroom, line->entries, line->count * sizeof *line->entries);
        line->words =
            memmove(line->word_storage.items + line->headroom, line->words, line->count * sizeof *line->words);
    }
    return grown;
}

typedef struct merge {
    tg_entry_in_view *entries;
    uint32_t *words;
    uint32_t written, read;
} merge;

/* Copies the entries that are in place, up to `end` or to the first whose order is not below `bound`. */
static void pass_entries(tg_stage_view *view, merge *out, uint32_t end, uint64_t bound) {
    const tg_line_up line = view->line;
    const tg_bits misplaced = view->misplaced;
    merge local = *out;
    size_t read = local.read;
    size_t written = local.written;
    for (; read < end && tg_key_order(line.entries[read].key) < bound; read++) {
        uint32_t word = line.words[read];
        if (tg_bits_has(&misplaced, word & ~TG_ACTOR_BIT)) {
            view->looks.items[line.entries[read].look].actors--;
        } else {
            local.entries[written] = line.entries[read];
            local.words[written++] = word;
        }
    }
    out->read = (uint32_t)read;
    out->written = (uint32_t)written;
}

/* `order` is that of the arrivals, or NULL where they are in order. */
static void merge_arrivals(tg_flush *flush, tg_stage_view *view, const uint32_t *order) {
    const tg_cast *cast = &flush->renderer->cast;
    const tg_arrivals *arrivals = &flush->renderer->arrivals;
    tg_line_up *line = &view->line;
    uint32_t count = arrivals->actors.count;
    if (line->count + count == 0) {
        return;
    }
    merge out = {line->entries - count, line->words - count, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t arrival = order ? order[i] : i;
        uint32_t slot = arrivals->actors.items[arrival];
        tg_entry_in_view entry = {{arrivals->depths.items[arrival], arrivals->layers.items[arrival], 0},
                                  arrivals->looks.items[arrival]};
        uint64_t own = tg_key_order(entry.key);
        pass_entries(view, &out, line->count, own);
        if (out.read < line->count && tg_key_order(line->entries[out.read].key) == own) {
            uint64_t serial = tg_actor_serial(&cast->actors.items[slot]);
            pass_entries(view, &out, end_of_elders(cast, view, out.read, own, serial), UINT64_MAX);
        }
        out.entries[out.written] = entry;
        out.words[out.written++] = TG_ACTOR_BIT | slot;
        view->looks.items[entry.look].actors++;
    }
    pass_entries(view, &out, line->count, UINT64_MAX);
    view->version += count != 0 || out.written != line->count;
    line->entries = out.entries;
    line->words = out.words;
    line->count = out.written;
    line->headroom -= count;
}

/* ---- Arrivals ---- */

static bool sort_keys(tg_flush *flush, uint32_t count, const uint32_t **order) {
    throng_context *context = flush->context;
    const tg_arrivals *arrivals = &flush->renderer->arrivals;
    return tg_sort(&context->allocator, context->jobs, &flush->renderer->sorter,
                   (tg_ranks){arrivals->depths.items, arrivals->layers.items, count}, order);
}

static bool sort_by_creation(tg_flush *flush, tg_indices *actors) {
    const throng_allocator *allocator = &flush->context->allocator;
    tg_arrivals *scratch = &flush->renderer->arrivals;
    const uint32_t *order = NULL;
    if (!TG_RESERVE(allocator, &scratch->depths, actors->count) ||
        !TG_RESERVE(allocator, &scratch->layers, actors->count)) {
        return false;
    }
    for (uint32_t i = 0; i < actors->count; i++) {
        const tg_actor *actor = &flush->renderer->cast.actors.items[actors->items[i]];
        scratch->depths.items[i] = actor->serial_low;
        scratch->layers.items[i] = actor->serial_high;
    }
    if (!sort_keys(flush, actors->count, &order) || (order && !TG_RESERVE(allocator, &scratch->spare, actors->count))) {
        return false;
    }
    for (uint32_t i = 0; order && i < actors->count; i++) {
        scratch->spare.items[i] = actors->items[order[i]];
    }
    if (order) {
        memcpy(actors->items, scratch->spare.items, actors->count * sizeof *actors->items);
    }
    return true;
}

/* Shares the misplaced actors that are in view between the arrivals and the CPU, each by creation. */
static bool collect_arrivals(tg_flush *flush, tg_stage_view *view) {
    const throng_allocator *allocator = &flush->context->allocator;
    const tg_cast *cast = &flush->renderer->cast;
    tg_indices *arrivals = &flush->renderer->arrivals.actors;
    uint32_t staying = 0;
    for (uint32_t i = 0; i < view->on_cpu.count; i++) {
        view->on_cpu.items[staying] = view->on_cpu.items[i];
        staying += !tg_bits_has(&view->misplaced, view->on_cpu.items[i]);
    }
    view->on_cpu.count = staying;
    arrivals->count = 0;
    TG_EACH_BIT(slot, &view->misplaced) {
        if (!TG_PUSH(allocator, arrivals, slot)) {
            return false;
        }
    }
    /* In a loop of its own, so that many actors are fetched from memory at once. */
    uint32_t kept = 0;
    for (uint32_t i = 0; i < arrivals->count; i++) {
        uint32_t slot = arrivals->items[i];
        const tg_actor *actor = &cast->actors.items[slot];
        if (!tg_view_shows(view, actor)) {
            continue;
        }
        if (!tg_actor_needs_cpu(flush, view, actor)) {
            arrivals->items[kept++] = slot;
        } else if (!TG_PUSH(allocator, &view->on_cpu, slot)) {
            return false;
        }
    }
    arrivals->count = kept;
    return (view->on_cpu.count == staying || sort_by_creation(flush, &view->on_cpu)) &&
           sort_by_creation(flush, arrivals);
}

static bool sort_arrivals(tg_flush *flush, const uint32_t **order) {
    tg_arrivals *arrivals = &flush->renderer->arrivals;
    if (!TG_RESERVE(&flush->context->allocator, &arrivals->looks, arrivals->actors.count)) {
        return false;
    }
    for (uint32_t i = 0; i < arrivals->actors.count; i++) {
        const tg_actor *actor = &flush->renderer->cast.actors.items[arrivals->actors.items[i]];
        tg_key key = tg_actor_key(actor);
        arrivals->depths.items[i] = key.depth;
        arrivals->layers.items[i] = key.layer;
        arrivals->looks.items[i] = actor->look;
    }
    return sort_keys(flush, arrivals->actors.count, order);
}

bool tg_reorder(tg_flush *flush, tg_stage_view *view) {
    /* Scratch for more than this many arrivals is given back, as it would outweigh the actors themselves. */
    enum { MOST_KEPT = 1 << 17 };
    const throng_allocator *allocator = &flush->context->allocator;
    tg_arrivals *arrivals = &flush->renderer->arrivals;
    const uint32_t *order = NULL;
    if (!view->misplaced.any) {
        return true;
    }
    bool ready = collect_arrivals(flush, view) && sort_arrivals(flush, &order) &&
                 make_headroom(allocator, &view->line, arrivals->actors.count);
    /* After a failure they are all still misplaced, and the next flush tries again. */
    if (ready) {
        merge_arrivals(flush, view, order);
        tg_bits_clear(&view->misplaced);
    }
    if (arrivals->actors.capacity > MOST_KEPT) {
        tg_arrivals_release(allocator, arrivals);
        tg_sorter_release(allocator, &flush->renderer->sorter);
    }
    return ready || tg_flush_out_of_memory(flush);
}

void tg_arrivals_release(const throng_allocator *allocator, tg_arrivals *arrivals) {
    TG_RELEASE(allocator, &arrivals->actors);
    TG_RELEASE(allocator, &arrivals->looks);
    TG_RELEASE(allocator, &arrivals->spare);
    TG_RELEASE(allocator, &arrivals->depths);
    TG_RELEASE(allocator, &arrivals->layers);
}
