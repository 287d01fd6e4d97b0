#include "frame/draw_order.h"

#include "resident/pieces.h"

void tg_draw_order_clear(tg_draw_order *order) {
    order->ids = NULL;
    order->count = order->total = order->batches.count = order->places.count = order->place_index.count = 0;
    order->last_mask = order->depth_layer = 0;
    order->part_shift = 31;
    order->quads_per_id = 1;
    order->reads_backdrop = order->has_masks = order->has_groups = order->has_depths = false;
}

void tg_draw_order_release(const throng_allocator *allocator, tg_draw_order *order) {
    TG_FREE_ALL(allocator, order->batches.items, order->places.items, order->place_index.items, order->id_storage.items,
                order->item_quads.items, order->mask_items.items);
}

static bool join_batch(tg_batch *batch, const tg_batch *next) {
    return batch->slot == next->slot && batch->piece == next->piece && tg_join_draw(&batch->state, &next->state);
}

bool tg_add_to_batch(const throng_allocator *allocator, tg_draw_order *order, const tg_batch *quads) {
    const uint32_t count = order->batches.count;
    if (count && (!THRONG_WITH_MOVEMENT || order->batches.items[count - 1].depth_layer == order->depth_layer) &&
        join_batch(&order->batches.items[count - 1], quads)) {
        order->batches.items[count - 1].quads += quads->quads;
    } else if (quads->quads && !TG_PUSH(allocator, &order->batches,
                                        ((tg_batch){tg_state_to_draw(quads->state), quads->slot, quads->piece,
                                                    order->total, quads->quads, false, order->depth_layer}))) {
        return false;
    }
    order->total += quads->quads;
    order->reads_backdrop |= tg_reads_backdrop(quads);
    order->has_masks |= quads->state.mask;
    order->last_mask = quads->quads && quads->state.mask ? quads->state.mask : order->last_mask;
    order->has_groups |= quads->state.group.id;
    return true;
}

/* ---- Counting ---- */

static inline uint32_t quads_of(const tg_texel *table, const tg_streamed_items *items, uint32_t index) {
    const uint32_t flags = items->records[index].flags;
    const uint32_t shown = tg_art_shown(table, items->records[index].art);
    if (flags & TG_RECORD_MESH && shown) {
        return tg_item_mesh(items, index)[TG_MESH_QUAD_COUNT];
    }
    /* A shape with no style has no fill, so it is a region, which is one quad. */
    if (~flags & (TG_RECORD_SHAPE | TG_RECORD_STYLE) || !shown || shown & TG_ART_PARTS) {
        return tg_shown_image_count(table, shown);
    }
    const uint32_t *region = tg_extra(flags, items->extras + items->extras_offsets[index], TG_RECORD_SHAPE)[1].words;
    TG_PREFETCH_AT(region, 256 * sizeof(tg_texel));
    return (region[2] | region[3]) << 1 == 0 ? tg_image_cells_in_rows(table, shown) : 1;
}

typedef struct quad_counts {
    const uint32_t *each; /* for each item; NULL where all have `most` */
    uint32_t most, total;
    bool own_textures;
} quad_counts;

static bool count_quads(tg_flush *flush, const tg_streamed_items *items, tg_draw_order *order, quad_counts *counts) {
    const tg_texel *table = tg_art_rows(flush);
    *counts = (quad_counts){.most = 1, .total = items->count};
    if (!items->irregular) {
        return true;
    }
    if (!TG_RESERVE(flush->allocator, &order->item_quads, items->count)) {
        return tg_flush_out_of_memory(flush);
    }
    uint32_t *each = order->item_quads.items;
    uint32_t most = 0;
    uint32_t any_art = 0;
    uint64_t total = 0;
    const tg_streamed_items read = *items; /* which the stores cannot change */
    for (uint32_t i = 0; i < read.count; i++) {
        TG_PREFETCH_AT(read.records + i, 64 * sizeof(tg_record));
        uint32_t quads = each[i] = quads_of(table, &read, i);
        most = TG_MAX(most, quads);
        total += quads;
        any_art |= read.records[i].art;
    }
    /* Where all have as many, nothing need be read in sorted order, which would miss the cache. */
    *counts = (quad_counts){total == (uint64_t)most * items->count ? NULL : each, most, (uint32_t)total,
                            any_art & TG_ART_OWN_TEXTURE};
    return tg_choose_part_shift(flush, items->count, most, &order->part_shift);
}

/* ---- Listing ---- */

typedef struct order_builder {
    tg_flush *flush;
    const tg_visible_set *visible;
    tg_draw_order *order;
    quad_counts counts;
    uint32_t retained_done, run; /* the retained quads that are in batches, and the run that the next is in */
    uint32_t cursor;             /* for quads_behind */
    uint32_t edges;              /* how many starts and ends of depth layers are past */
} order_builder;

static inline bool add_streamed(const order_builder *builder, uint32_t first_id, const tg_batch *quads) {
    const throng_allocator *allocator = builder->flush->allocator;
    tg_draw_order *order = builder->order;
    const size_t room = (size_t)order->count + quads->quads + TG_MAX_LANES;
    if (!TG_RESERVE(allocator, &order->id_storage, room) ||
        (builder->visible->retained && !TG_RESERVE(allocator, &order->places, room))) {
        return false;
    }
    tg_write_quad_ids(order->id_storage.items + order->count, first_id, quads->quads, order->part_shift);
    order->count += quads->quads;
    if (builder->visible->retained) {
        tg_write_quad_ids(order->places.items + order->places.count, order->total, quads->quads, 0);
        order->places.count = order->count;
    }
    return tg_add_to_batch(allocator, order, quads);
}

/* A huge picture is usually seen a corner at a time. */
static bool is_piece_in_view(const order_builder *builder, uint32_t index, uint32_t slot, uint32_t piece) {
    const tg_flush *flush = builder->flush;
    const tg_texel *table = tg_art_rows(flush);
    const tg_streamed_items *items = &builder->visible->streamed;
    const tg_record *record = &items->records[index];
    if (tg_art_shown(table, record->art) & TG_ART_PARTS || record->flags & (TG_RECORD_SHAPE | TG_RECORD_MESH) ||
        tg_item_state(items, index)->material.id || builder->flush->frustum.has_planes) {
        return true;
    }
    tg_area area = tg_piece_of(flush->resident, slot, piece).area;
    area.x += tg_gpu_area(flush->resident, slot).x;
    area.y += tg_gpu_area(flush->resident, slot).y;
    const tg_image *image = tg_slot_image(flush->registry, slot);
    tg_box pivot_box =
        (record->art & TG_ART_KIND) == TG_ART_FRAME ? tg_pivot_box_in_rows(table, record->art) : tg_image_box(image);
    throng_affine to_world =
        tg_affine_multiply(tg_record_matrix(record, tg_item_extras(items, index), pivot_box), tg_image_matrix(image));
    return tg_frustum_distance(&builder->flush->frustum, tg_affine_box(to_world, tg_box_of_area(area)), 0, 0) <= 0;
}

/* Each quad is drawn once for each piece of its image, in its part's blend mode. */
static bool add_by_texture(const order_builder *builder, uint32_t index, uint32_t quads) {
    const tg_flush *flush = builder->flush;
    const tg_texel *table = tg_art_rows(flush);
    const tg_streamed_items *items = &builder->visible->streamed;
    const uint32_t shown = tg_art_shown(table, items->records[index].art);
    tg_draw_state state = *tg_item_state(items, index);
    const bool parts_choose =
        state.blend == THRONG_BLEND_NORMAL && !state.makes_mask && !(items->records[index].flags & TG_RECORD_ADDITIVE);
    for (uint32_t part = 0; part < quads; part++) {
        const throng_blend blend = tg_shown_blend(table, shown, part);
        state.blend = !parts_choose ? state.blend : blend == THRONG_BLEND_ADD ? THRONG_BLEND_NORMAL : (uint8_t)blend;
        uint32_t slot = tg_image_slot_in_rows(table, tg_shown_image(table, shown, part));
        for (uint32_t piece = 0, pieces = tg_piece_count(flush->resident, slot); piece < pieces; piece++) {
            tg_batch quad = {state, tg_has_own_texture(flush->resident, slot) ? slot : 0, piece, .quads = 1};
            if ((pieces == 1 || is_piece_in_view(builder, index, slot, piece)) &&
                !add_streamed(builder, index | part << builder->order->part_shift, &quad)) {
                return false;
            }
        }
    }
    return true;
}

static inline bool add_item(const order_builder *builder, uint32_t index, const tg_draw_state *state) {
    const uint32_t quads = builder->counts.each ? builder->counts.each[index] : builder->counts.most;
    return builder->counts.own_textures && builder->visible->streamed.records[index].art & TG_ART_OWN_TEXTURE
               ? add_by_texture(builder, index, quads)
               : add_streamed(builder, index, &(tg_batch){*state, .quads = quads});
}

static bool find_masks(const throng_allocator *allocator, const tg_streamed_items *items, tg_indices *firsts) {
    firsts->count = items->mask_count ? items->mask_count + 1 : 0;
    if (!TG_RESERVE(allocator, firsts, firsts->count)) {
        return false;
    }
    for (uint32_t mask = 0; mask < firsts->count; mask++) {
        firsts->items[mask] = TG_NONE;
    }
    for (uint32_t i = items->mask_count ? items->count : 0; i-- > 0;) {
        if (tg_item_state(items, i)->makes_mask) {
            firsts->items[tg_item_state(items, i)->mask] = i;
        }
    }
    return true;
}

/* Before quads that a mask clips. */
static bool add_mask(const order_builder *builder, uint32_t mask) {
    const tg_streamed_items *items = &builder->visible->streamed;
    const tg_indices *firsts = &builder->order->mask_items;
    uint32_t index = mask != builder->order->last_mask && mask < firsts->count ? firsts->items[mask] : TG_NONE;
    for (; index < items->count && tg_item_state(items, index) == tg_item_state(items, firsts->items[mask]); index++) {
        if (!add_item(builder, index, tg_item_state(items, index))) {
            return false;
        }
    }
    return true;
}

static bool add_retained(order_builder *builder, uint32_t end) {
    while (builder->retained_done < end) {
        const tg_state_run *run = &builder->visible->retained->runs[builder->run];
        uint32_t quads = TG_MIN(run->end, end) - builder->retained_done;
        if ((run->state.mask && !add_mask(builder, run->state.mask)) ||
            !tg_add_to_batch(builder->flush->allocator, builder->order, &(tg_batch){run->state, .quads = quads})) {
            return false;
        }
        builder->retained_done += quads;
        builder->run += builder->retained_done == run->end;
    }
    return true;
}

/* Adds the retained quads up to each start or end of a depth layer that lies before a key, or at it. */
static bool pass_depth_edges(order_builder *builder, uint64_t key) {
    const tg_depth_order *depth = builder->visible->depth;
    const tg_retained_items *retained = builder->visible->retained;
    for (; THRONG_WITH_MOVEMENT && depth && builder->edges < 2 * depth->layers.count; builder->edges++) {
        const uint64_t edge = tg_packed_key(depth->layers.items[builder->edges / 2] + builder->edges % 2, 0);
        if (edge > key) {
            break;
        }
        if (!add_retained(builder, retained->quads_behind(retained, &builder->cursor, edge, 0))) {
            return false;
        }
        builder->order->depth_layer = builder->edges % 2 ? 0 : builder->edges / 2 + 1;
    }
    return true;
}

/* About as many entries as there are listed quads, so that the shader's search takes a step or two. */
static bool index_places(const throng_allocator *allocator, tg_draw_order *order) {
    order->index_shift = TG_MIN(tg_bit_width(order->total / order->count), 31);
    uint32_t entries = (order->total >> order->index_shift) + 2;
    if (!TG_RESERVE(allocator, &order->place_index, entries + TG_MAX_LANES)) {
        return false;
    }
    for (uint32_t entry = 0, before = 0; entry < entries; entry++) {
        while (before < order->count && order->places.items[before] >> order->index_shift < entry) {
            before++;
        }
        order->place_index.items[entry] = before;
    }
    order->place_index.count = entries;
    return true;
}

static bool list_quads(tg_flush *flush, const tg_visible_set *visible, const quad_counts *counts,
                       tg_draw_order *order) {
    const tg_streamed_items *items = &visible->streamed;
    const tg_retained_items *retained = visible->retained;
    order_builder builder = {flush, visible, order, .counts = *counts};
    order->has_depths = THRONG_WITH_MOVEMENT && visible->depth;
    if (!find_masks(flush->allocator, items, &order->mask_items)) {
        return false;
    }
    for (uint32_t i = 0; i < items->count; i++) {
        const uint32_t index = visible->order ? visible->order[i] : i;
        const tg_draw_state *state = tg_item_state(items, items->one_state ? 0 : index);
        const uint64_t serial = index < items->serial_count ? items->serials[index] : UINT64_MAX;
        if (retained && (!pass_depth_edges(&builder, tg_key_at(items->keys, index)) ||
                         !add_retained(&builder, retained->quads_behind(retained, &builder.cursor,
                                                                        tg_key_at(items->keys, index), serial)))) {
            return false;
        }
        if (!state->makes_mask &&
            ((state->mask && !add_mask(&builder, state->mask)) || !add_item(&builder, index, state))) {
            return false;
        }
    }
    order->ids = order->id_storage.items;
    return !retained || (pass_depth_edges(&builder, UINT64_MAX) && add_retained(&builder, retained->quad_count) &&
                         (!order->count || index_places(flush->allocator, order)));
}

static bool list_one_batch(const throng_allocator *allocator, const tg_visible_set *visible, const uint32_t *quads,
                           tg_draw_order *order) {
    if (!TG_RESERVE(allocator, &order->id_storage, (size_t)order->count + TG_MAX_LANES)) {
        return false;
    }
    const uint32_t *sorted = visible->order;
    const uint32_t part_shift = order->part_shift;
    uint32_t *next = order->id_storage.items;
    order->ids = next;
    for (uint32_t i = 0, count = visible->streamed.count; i < count; i++) {
        const uint32_t index = sorted ? sorted[i] : i;
        next = tg_write_quad_ids(next, index, quads[index], part_shift);
    }
    return true;
}

static bool make_batches(tg_flush *flush, const tg_visible_set *visible, tg_draw_order *order) {
    quad_counts counts;
    tg_draw_order_clear(order);
    if (!count_quads(flush, &visible->streamed, order, &counts)) {
        return false;
    }
    if (!visible->streamed.one_state || counts.own_textures || visible->retained) {
        return list_quads(flush, visible, &counts, order) || tg_flush_out_of_memory(flush);
    }
    /* One batch. Where all items have as many quads, its ids are the sorted order as it is. */
    order->ids = visible->order;
    order->count = counts.total;
    order->quads_per_id = counts.each ? 1 : TG_OR(counts.most, 1);
    if (counts.each && !list_one_batch(flush->allocator, visible, counts.each, order)) {
        return tg_flush_out_of_memory(flush);
    }
    return order->count == 0 ||
           tg_add_to_batch(flush->allocator, order,
                           &(tg_batch){*tg_item_state(&visible->streamed, 0), .quads = order->count}) ||
           tg_flush_out_of_memory(flush);
}

bool tg_build_draw_order(tg_flush *flush, const tg_visible_set *visible, tg_draw_order *order) {
    const tg_streamed_items *items = &visible->streamed;
    const bool made = make_batches(flush, visible, order);
    for (uint32_t i = 0; order->has_groups && i < items->count; i++) {
        items->records[i].flags = tg_name_material(items->records[i].flags, tg_item_state(items, i)->material);
    }
    return made;
}
