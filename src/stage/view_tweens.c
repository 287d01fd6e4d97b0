/* Keeps the tweens of a view's members in cells of its table. */
#include "stage/view.h"

void tg_view_tweens_release(const throng_allocator *allocator, tg_view_tweens *tweens) {
    for (size_t channel = 0; channel < TG_CHANNELS; channel++) {
        tg_free(allocator, tweens->cells[channel].items);
    }
    TG_FREE_ALL(allocator, tweens->free_cells.items, tweens->pending.items, tweens->keys.items);
    *tweens = (tg_view_tweens){0};
}

uint32_t tg_movement_texels(const tg_stage_view *view, uint32_t members) {
    uint32_t cells = 0;
    for (size_t channel = 0; channel < TG_CHANNELS; channel++) {
        cells += TG_MIN(view->pool->movement.counts[channel], members);
    }
    return cells * TG_TWEEN_ROWS + (view->depth_mask ? members / 4 + 1 : 0);
}

/* Iterates, in groups, over the view's members whose tweens have changed. They are scattered in memory, so a whole
 * group is prefetched before any of it is read. */
enum { GROUP = 64 };

typedef struct member_group {
    uint32_t slots[2 * GROUP], members[2 * GROUP];
    uint32_t count, word;
} member_group;

static bool next_group(const tg_stage_view *view, member_group *group) {
    const tg_bits *changed = &view->changes.retweened;
    uint32_t found = 0;
    uint32_t word = group->word;
    for (; found < GROUP && word < changed->words.count; word++) {
        for (uint64_t bits = changed->words.items[word]; bits; bits &= bits - 1) {
            const uint32_t slot = word * 64 + tg_lowest_bit(bits);
            TG_PREFETCH(&view->index_of.items[slot]);
            TG_PREFETCH_AT(view->pool->movement.links[THRONG_CHANNEL_POSITION].items, slot * sizeof(uint32_t));
            group->slots[found++] = slot;
        }
    }
    group->word = word;
    group->count = 0;
    for (uint32_t i = 0; i < found; i++) {
        const uint32_t slot = group->slots[i];
        group->slots[group->count] = slot;
        group->members[group->count] = view->index_of.items[slot];
        group->count += view->index_of.items[slot] != TG_NONE;
    }
    for (uint32_t i = 0; i < group->count; i++) {
        TG_PREFETCH_AT(view->tweens.cells[THRONG_CHANNEL_POSITION].items, group->members[i] * sizeof(uint32_t));
    }
    return found > 0;
}

void tg_follow_archetypes(tg_stage_view *view) {
    for (member_group group = {.word = 0}; next_group(view, &group);) {
        for (uint32_t i = 0; i < group.count; i++) {
            const uint32_t slot = group.slots[i];
            if (tg_bits_has(&view->changes.outdated, slot) && !tg_bits_has(&view->changes.misplaced, slot)) {
                tg_view_member *member = &view->members.items[group.members[i]];
                view->archetypes.items[member->archetype].members--;
                member->archetype = view->pool->actors.items[slot].archetype;
                view->archetypes.items[member->archetype].members++;
            }
        }
    }
}

/* ---- Cells ---- */

static void free_cell(tg_stage_view *view, uint32_t member, size_t channel) {
    tg_view_tweens *tweens = &view->tweens;
    uint32_t *cell = &tweens->cells[channel].items[member];
    tg_set_moving_key(view, *cell, member, NULL);
    tweens->free_cells.items[tweens->free_cells.count++] = *cell;
    *cell = TG_NONE;
}

void tg_unbind_tweens(tg_stage_view *view, uint32_t member) {
    for (size_t channel = 0; channel < TG_CHANNELS; channel++) {
        if (tg_cell_of(&view->tweens, member, channel) != TG_NONE) {
            free_cell(view, member, channel);
        }
    }
}

static bool take_cell(tg_stage_view *view, uint32_t member, size_t channel) {
    const throng_allocator *allocator = view->pool->allocator;
    tg_view_tweens *tweens = &view->tweens;
    if (!tg_extend_links(allocator, &tweens->cells[channel], view->members.count) ||
        !TG_RESERVE(allocator, &tweens->free_cells, tweens->cell_count + 1)) {
        return false;
    }
    const uint32_t cell =
        tweens->free_cells.count ? tweens->free_cells.items[--tweens->free_cells.count] : tweens->cell_count++;
    tweens->cells[channel].items[member] = cell;
    if (channel == THRONG_CHANNEL_POSITION) {
        /* No real y is infinite, so when the tween ends, the position always compares as changed. */
        view->positions.items[member] = (throng_vec2){(float)cell, INFINITY};
        tg_bits_add(&view->moved_texels, member / 2);
        view->moved_count++;
    }
    return true;
}

static bool bind_member(tg_stage_view *view, uint32_t slot, uint32_t member) {
    const tg_actor_pool *pool = view->pool;
    tg_view_tweens *tweens = &view->tweens;
    for (size_t channel = 0; channel < TG_CHANNELS; channel++) {
        const uint32_t link = tg_actor_link(pool, slot, channel);
        if ((link == TG_NONE) != (tg_cell_of(tweens, member, channel) == TG_NONE)) {
            tg_note_change(&view->changes, slot, TG_OUTDATED);
            if (link == TG_NONE) {
                free_cell(view, member, channel);
            } else if (!take_cell(view, member, channel)) {
                return false;
            }
        }
        if (link != TG_NONE) {
            tweens->pending.items[tweens->pending.count++] = tweens->cells[channel].items[member];
            tweens->pending.items[tweens->pending.count++] = link;
        }
    }
    /* With no moving sort keys in the view, a member needs one only if its rows have changed. */
    const uint32_t cell = tg_cell_of(tweens, member, THRONG_CHANNEL_POSITION);
    if (cell == TG_NONE ||
        (!tweens->key_count && !(view->changes.outdated.any && tg_bits_has(&view->changes.outdated, slot)))) {
        return true;
    }
    const bool sorted =
        (pool->actors.items[slot].status & (TG_ACTOR_SORTS_BY_Y | view->depth_mask)) == TG_ACTOR_SORTS_BY_Y;
    return tg_set_moving_key(view, cell, member, sorted ? tg_actor_tween(pool, slot, THRONG_CHANNEL_POSITION) : NULL);
}

TG_ALWAYS_INLINE void prefetch_keys(const tg_stage_view *view, const member_group *group) {
    for (uint32_t i = 0; i < group->count; i++) {
        const uint32_t cell = tg_cell_of(&view->tweens, group->members[i], THRONG_CHANNEL_POSITION);
        const tg_tween *tween = tg_actor_tween(view->pool, group->slots[i], THRONG_CHANNEL_POSITION);
        if (tween && cell < view->tweens.keys.count) {
            TG_PREFETCH(&view->tweens.keys.items[cell].kind);
            TG_PREFETCH(&view->members.items[group->members[i]]);
            TG_PREFETCH(&view->pool->actors.items[group->slots[i]].status);
            TG_PREFETCH(&tween->start);
            TG_PREFETCH(&tween->bits);
        }
    }
}

bool tg_bind_tweens(tg_stage_view *view) {
    tg_indices *pending = &view->tweens.pending;
    pending->count = 0;
    if (!view->member_count) {
        tg_bits_clear(&view->changes.retweened);
    }
    for (member_group group = {.word = 0}; view->changes.retweened.any && next_group(view, &group);) {
        if (!TG_RESERVE(view->pool->allocator, pending, pending->count + group.count * 2 * TG_CHANNELS)) {
            return false;
        }
        if (view->tweens.key_count) {
            prefetch_keys(view, &group);
        }
        for (uint32_t i = 0; i < group.count; i++) {
            if (!bind_member(view, group.slots[i], group.members[i])) {
                return false;
            }
        }
    }
    view->tweens.bound_serial = view->pool->last_serial;
    return true;
}

/* ---- Uploading ---- */

static void patch_depths(tg_gpu *gpu, tg_stage_view *view, uint32_t texel) {
    tg_texel depths = {0};
    for (uint32_t i = 0; i < 4 && 4 * texel + i < view->members.count; i++) {
        const tg_view_member member = view->members.items[4 * texel + i];
        depths.floats[i] = member.archetype == TG_NONE ? 0 : view->pool->actors.items[member.slot].depth;
    }
    tg_patches_add(gpu, &view->patches, &view->items.rows, view->tweens.first_depth + texel, &depths, 1);
}

void tg_link_rows(tg_gpu *gpu, tg_stage_view *view, uint32_t member, tg_texel rows[TG_ACTOR_ROWS]) {
    tg_texel *transform = &rows[TG_ACTOR_TRANSFORM];
    for (size_t channel = 0; channel < TG_CHANNELS; channel++) {
        const uint32_t cell = tg_cell_of(&view->tweens, member, channel);
        if (cell == TG_NONE) {
            continue;
        }
        rows[TG_ACTOR_ART].words[2] |= 1U << (TG_ACTOR_CHANNELS_SHIFT + channel);
        if (channel == THRONG_CHANNEL_TINT) {
            transform->words[3] = cell;
        } else if (channel != THRONG_CHANNEL_POSITION) {
            transform->floats[channel == THRONG_CHANNEL_ROTATION ? 2 : 0] = (float)cell;
        }
    }
    if (view->depth_mask) {
        patch_depths(gpu, view, member / 4);
    }
}

static void patch_tween(tg_gpu *gpu, tg_stage_view *view, uint32_t cell, const tg_tween *tween) {
    tg_texel rows[TG_TWEEN_ROWS];
    memcpy(rows, tween, sizeof rows);
    tg_patches_add(gpu, &view->patches, &view->items.rows, view->tweens.first_cell + cell * TG_TWEEN_ROWS, rows,
                   TG_TWEEN_ROWS);
}

void tg_patch_tweens(tg_gpu *gpu, tg_stage_view *view, bool all) {
    enum { AHEAD = 32, MAX_IDLE_SCRATCH = 1 << 17 };
    tg_view_tweens *tweens = &view->tweens;
    const tg_tween *stored = view->pool->movement.tweens.items;
    const uint32_t *pending = tweens->pending.items;
    for (uint32_t i = 0; !all && i < tweens->pending.count; i += 2) {
        const tg_tween *soon = &stored[pending[TG_MIN(i + AHEAD + 1, tweens->pending.count - 1)]];
        TG_PREFETCH(&soon->start);
        TG_PREFETCH(&soon->bits);
        patch_tween(gpu, view, pending[i], &stored[pending[i + 1]]);
    }
    for (size_t channel = 0; all && channel < TG_CHANNELS; channel++) {
        for (uint32_t member = 0; member < tweens->cells[channel].count; member++) {
            const uint32_t cell = tweens->cells[channel].items[member];
            if (cell != TG_NONE) {
                patch_tween(gpu, view, cell, tg_actor_tween(view->pool, view->members.items[member].slot, channel));
            }
        }
    }
    if (all && tweens->pending.capacity > MAX_IDLE_SCRATCH) {
        TG_RELEASE(view->pool->allocator, &tweens->pending);
    }
    tg_bits_clear(&view->changes.retweened);
}
