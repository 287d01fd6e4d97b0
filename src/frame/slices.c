#include "frame/slices.h"

#include "frame/residency.h"
#include "resident/companions.h"
#include "visible/emitters.h"

/* One quad of a mesh with its own four vertices, in whole texels. */
enum { QUAD_MESH_TEXELS = (4 * TG_VERTEX_WORDS + TG_QUAD_WORDS + 3) / 4 };

static bool is_listed(const tg_slicer *slicer) {
    const tg_draw_order *order = slicer->order;
    return slicer->listed < order->count &&
           (!order->places.count || order->places.items[slicer->listed] == slicer->quad);
}

static uint32_t next_id(const tg_slicer *slicer) {
    return is_listed(slicer) ? tg_listed_id(slicer->order, slicer->listed)
                             : TG_QUAD_RETAINED | (slicer->quad - slicer->listed);
}

/* The slot of the image that a quad shows, or TG_NONE where it shows nothing in this frame. */
static uint32_t image_of_quad(const tg_flush *flush, const tg_slicer *slicer, uint32_t id) {
    const tg_texel *table = tg_art_rows(flush);
    const tg_retained_items *retained = slicer->visible->retained;
    uint32_t index = tg_quad_item(id, slicer->order->part_shift);
    uint32_t part = tg_quad_part(id, slicer->order->part_shift);
    uint32_t shown =
        tg_art_shown(table, id & TG_QUAD_RETAINED ? retained->art_of(retained, flush, id & ~TG_QUAD_RETAINED, &part)
                                                  : slicer->visible->streamed.records[index].art);
    return !shown || (shown & TG_ART_PARTS && part >= tg_shown_image_count(table, shown))
               ? TG_NONE
               : tg_image_slot_in_rows(table, tg_shown_image(table, shown, part));
}

/* An emitter's quad stands for particles that may show any of its images. Gives the nth, or TG_NONE. */
static uint32_t nth_image_of_quad(const tg_flush *flush, const tg_slicer *slicer, uint32_t id, uint32_t nth) {
    const tg_record *records = slicer->visible->streamed.records;
    const uint32_t *row =
        id & TG_QUAD_RETAINED ? NULL : tg_emitter_row(flush, records[tg_quad_item(id, slicer->order->part_shift)].art);
    return nth == 0                                   ? image_of_quad(flush, slicer, id)
           : row && nth < row[TG_EMITTER_IMAGE_COUNT] ? flush->emitters->images.items[row[TG_EMITTER_IMAGES] + nth]
                                                      : TG_NONE;
}

static void advance(tg_slicer *slicer) {
    const tg_batch *batch = &slicer->order->batches.items[slicer->batch];
    slicer->listed += is_listed(slicer);
    slicer->batch += ++slicer->quad == batch->first + batch->quads;
}

uint32_t tg_step_over_quad(const tg_flush *flush, tg_slicer *slicer) {
    const uint32_t slot = image_of_quad(flush, slicer, next_id(slicer));
    advance(slicer);
    return slot;
}

/* Tells the atlas when each image will be used. */
static bool schedule_quads(tg_flush *flush, tg_slicer slicer) {
    for (uint32_t nth = 0; tg_has_more_slices(&slicer);) {
        const uint32_t slot = nth_image_of_quad(flush, &slicer, next_id(&slicer), nth++);
        if (slot == TG_NONE) {
            advance(&slicer);
            nth = 0;
            continue;
        }
        if (!tg_schedule_add(flush->allocator, &flush->atlas->schedule, slot, slicer.quad)) {
            return false;
        }
        const uint32_t kinds = tg_batch_companions(flush, &slicer.order->batches.items[slicer.batch]);
        for (uint32_t kind = 0; kinds >> kind; kind++) {
            const uint32_t companion = kinds >> kind & 1 ? tg_linked_companion(flush->resident, slot, kind) : 0;
            if (companion && !tg_schedule_add(flush->allocator, &flush->atlas->schedule, companion, slicer.quad)) {
                return false;
            }
        }
    }
    return true;
}

static tg_upload_status try_quad(tg_flush *flush, tg_slicer *slicer, uint32_t slot, tg_urgency urgency) {
    const tg_batch *batch = &slicer->order->batches.items[slicer->batch];
    flush->atlas->schedule.position = slicer->quad;
    tg_upload_status textures = tg_prepare_batch_material(flush, batch, urgency);
    slicer->rules.urgency = urgency;
    const tg_upload_status image =
        textures == TG_PRESENT ? tg_make_resident(flush->resident, slot, batch->piece, &slicer->rules) : textures;
    if (!THRONG_WITH_COMPANIONS || image != TG_PRESENT) {
        return image;
    }
    const tg_upload_status companions = tg_make_companions_resident(flush->resident, slot, batch->piece,
                                                                    tg_batch_companions(flush, batch), &slicer->rules);
    flush->counts->images_late += companions == TG_LATE;
    if (companions == TG_NO_ROOM && urgency == TG_DESPERATE) {
        tg_flush_out_of_gpu_room(flush, slot); /* for its companions, so it is drawn without some */
    }
    return companions == TG_NO_ROOM && urgency != TG_DESPERATE ? TG_NO_ROOM : TG_PRESENT;
}

/* TG_NO_ROOM ends the slice. For the first quad of one it gives TG_LATE instead, after a report. */
static tg_upload_status make_quad_resident(tg_flush *flush, tg_slicer *slicer, uint32_t slot, bool is_first) {
    tg_upload_status status = try_quad(flush, slicer, slot, TG_NEEDED);
    flush->counts->images_late += status == TG_LATE;
    if (status == TG_NO_ROOM) {
        slicer->rules.allowance = SIZE_MAX;
    }
    if (status == TG_NO_ROOM && is_first) {
        tg_atlas_end_pass(flush->atlas);
        status = try_quad(flush, slicer, slot, TG_DESPERATE);
        if (status == TG_NO_ROOM) {
            tg_flush_out_of_gpu_room(flush, slot);
            return TG_LATE;
        }
    }
    return status;
}

/* Whether any one more quad would fit. */
static bool has_room(const tg_flush_slice *slice, uint32_t texels, bool has_depths) {
    uint32_t records = slice->records.count + 1;
    return records * TG_RECORD_TEXELS + slice->extras.count + TG_MAX_EXTRAS + (records + 3) / 4 * (1U + has_depths) +
               (slice->order.count + 4) / 4 + slice->mesh_words.count / 4 + QUAD_MESH_TEXELS <=
           texels;
}

/* A mesh may be larger than a slice, so each of its quads becomes a mesh of its own. `mesh` is the copied extra. */
static void copy_mesh_quad(const uint32_t *words, uint32_t quad, uint32_t *mesh, tg_indices *to) {
    static const uint16_t corners[4] = {0, 1, 2, 3};
    throng_vertex vertices[4];
    tg_mesh_quad(words, mesh, quad, vertices);
    mesh[TG_MESH_VERTICES] = to->count;
    mesh[TG_MESH_QUADS] = to->count + 4 * TG_VERTEX_WORDS;
    memcpy(to->items + mesh[TG_MESH_VERTICES], vertices, sizeof vertices);
    memcpy(to->items + mesh[TG_MESH_QUADS], corners, sizeof corners);
    to->count += 4 * QUAD_MESH_TEXELS;
}

/* `copied` is the item that was copied last. */
static bool add_quad(tg_flush *flush, const tg_slicer *slicer, uint32_t id, uint32_t *copied, tg_flush_slice *slice) {
    const throng_allocator *allocator = flush->allocator;
    tg_draw_order *order = &slice->order;
    if (!TG_RESERVE(allocator, &slice->records, slice->records.count + 1) ||
        !TG_RESERVE(allocator, &slice->extras_offsets, slice->records.count + TG_MAX_LANES) ||
        (THRONG_WITH_MOVEMENT && order->has_depths &&
         !TG_RESERVE(allocator, &slice->depths, slice->records.count + TG_MAX_LANES)) ||
        !TG_RESERVE(allocator, &slice->extras, slice->extras.count + TG_MAX_EXTRAS) ||
        !TG_RESERVE(allocator, &slice->mesh_words, slice->mesh_words.count + 4 * QUAD_MESH_TEXELS) ||
        !TG_RESERVE(allocator, &order->id_storage, order->count + TG_MAX_LANES)) {
        return false;
    }
    if (!(id & TG_QUAD_RETAINED)) {
        const tg_streamed_items *items = &slicer->visible->streamed;
        const uint32_t index = tg_quad_item(id, order->part_shift);
        if (index != *copied) {
            *copied = index;
            if (THRONG_WITH_MOVEMENT && order->has_depths) {
                slice->depths.items[slice->records.count] = items->keys.depths[index];
            }
            slice->extras_offsets.items[slice->records.count] = slice->extras.count;
            slice->records.items[slice->records.count++] = items->records[index];
            for (uint32_t i = 0; i < tg_extras_length(items->records[index].flags); i++) {
                slice->extras.items[slice->extras.count++] = tg_item_extras(items, index)[i];
            }
        }
        if (items->records[index].flags & TG_RECORD_MESH) {
            copy_mesh_quad(items->mesh_words, tg_quad_part(id, order->part_shift),
                           slice->extras.items[slice->extras.count - 1].words, &slice->mesh_words);
            *copied = TG_NONE;
            id = index;
        }
        id += slice->records.count - 1 - index;
    }
    tg_batch quad = slicer->order->batches.items[slicer->batch];
    quad.quads = 1;
    order->depth_layer = quad.depth_layer;
    order->id_storage.items[order->count++] = id;
    return tg_add_to_batch(allocator, order, &quad);
}

bool tg_next_slice(tg_flush *flush, tg_slicer *slicer, tg_flush_slice *slice) {
    uint32_t copied = TG_NONE;
    if (slicer->quad == 0 && !schedule_quads(flush, *slicer)) {
        return tg_flush_out_of_memory(flush);
    }
    tg_atlas_end_pass(flush->atlas);
    tg_draw_order_clear(&slice->order);
    slice->order.part_shift = slicer->order->part_shift;
    slice->order.has_depths = THRONG_WITH_MOVEMENT && slicer->order->has_depths;
    slice->records.count = slice->extras.count = slice->mesh_words.count = 0;
    while (tg_has_more_slices(slicer) && has_room(slice, slicer->texels, slice->order.has_depths)) {
        uint32_t id = next_id(slicer);
        uint32_t slot = image_of_quad(flush, slicer, id);
        tg_upload_status status = slicer->order->batches.items[slicer->batch].state.callback ? TG_PRESENT
                                  : slot == TG_NONE                                          ? TG_LATE
                                                    : make_quad_resident(flush, slicer, slot, slice->order.count == 0);
        for (uint32_t nth = 1; status != TG_NO_ROOM && (slot = nth_image_of_quad(flush, slicer, id, nth)) != TG_NONE;
             nth++) {
            const tg_upload_status next = make_quad_resident(flush, slicer, slot, slice->order.count == 0);
            status = next == TG_LATE ? status : next;
        }
        if (status == TG_NO_ROOM) {
            break;
        }
        if (status == TG_PRESENT && !add_quad(flush, slicer, id, &copied, slice)) {
            return tg_flush_out_of_memory(flush);
        }
        advance(slicer);
    }
    slice->order.ids = slice->order.id_storage.items;
    slice->items = (tg_streamed_items){.records = slice->records.items,
                                       .extras_offsets = slice->extras_offsets.items,
                                       .extras = slice->extras.items,
                                       .mesh_words = slice->mesh_words.items,
                                       .mesh_word_count = slice->mesh_words.count,
                                       .keys.depths = slice->depths.items,
                                       .count = slice->records.count,
                                       .extras_count = slice->extras.count};
    return true;
}
