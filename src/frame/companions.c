#include "frame/companions.h"

#include "frame/slices.h"
#include "resident/companions.h"
#include "visible/emitters.h"

/* Beyond this many quads, it is cheaper to take every visible image than to find those that the materials draw. */
enum { MAX_QUADS_WALKED = 1 << 16 };

/* An image whose companion failed to load is drawn without it, and the flush reports the cause. */
static void report_faults(tg_flush *flush, const tg_sheet_slot *owner, uint32_t kinds) {
    for (uint32_t kind = 0; kind < TG_COMPANION_KINDS; kind++) {
        tg_sheet_slot *sheet = kinds >> kind & 1 ? owner->companions[kind] : NULL;
        if (sheet && sheet->content && sheet->content->sheet.companion_fault) {
            tg_set_error(&flush->error, THRONG_ERROR_FORMAT, "%s", sheet->content->sheet.companion_fault);
            tg_flush_fail(flush);
        } else if (sheet && !sheet->content && sheet->source && sheet->source->failure_code && !flush->result) {
            flush->result = tg_require_sheet(flush->registry, sheet);
        }
    }
}

static bool add_companions(tg_flush *flush, tg_indices *images, uint32_t slot, uint32_t kinds) {
    tg_resident *resident = flush->resident;
    if (slot == TG_NONE || resident->images.items[slot].linked_pass == flush->atlas->pass) {
        return true;
    }
    resident->images.items[slot].linked_pass = flush->atlas->pass;
    const tg_upload_rules rules = tg_rules_for_drawing(resident);
    flush->counts->images_late += tg_link_companions(resident, slot, kinds, &rules) == TG_PENDING;
    report_faults(flush, resident->images.items[slot].sheet, kinds);
    for (uint32_t kind = 0; kind < TG_COMPANION_KINDS; kind++) {
        const uint32_t companion = kinds >> kind & 1 ? tg_linked_companion(resident, slot, kind) : 0;
        if (companion && !TG_PUSH(flush->allocator, images, companion)) {
            return false;
        }
    }
    return true;
}

bool tg_add_visible_companions(tg_flush *flush, tg_visible_set *visible, const tg_draw_order *order,
                               tg_pending_uploads *pending) {
    uint32_t kinds = 0;
    bool all_batches = true;
    for (uint32_t i = 0; i < order->batches.count; i++) {
        const uint32_t own = tg_batch_companions(flush, &order->batches.items[i]);
        kinds |= own;
        all_batches = all_batches && own;
    }
    bool ok = true;
    if (all_batches || tg_emitters_of(flush) || order->total > MAX_QUADS_WALKED) {
        for (uint32_t i = 0, count = kinds ? visible->images.count : 0; ok && i < count; i++) {
            ok = add_companions(flush, &visible->images, visible->images.items[i], kinds);
        }
    } else if (kinds) {
        for (tg_slicer walk = {.visible = visible, .order = order}; ok && tg_has_more_slices(&walk);) {
            const bool wanted = tg_batch_companions(flush, &order->batches.items[walk.batch]);
            const uint32_t slot = tg_step_over_quad(flush, &walk);
            ok = !wanted || add_companions(flush, &visible->images, slot, kinds);
        }
    }
    return (ok && TG_RESERVE(flush->allocator, pending, visible->images.count)) || tg_flush_out_of_memory(flush);
}
