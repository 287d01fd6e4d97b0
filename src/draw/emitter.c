#include "draw/emitter.h"

static void close_batch(tg_emitter *emit, throng_batch_end end) {
    throng_list *list = emit->flush->list;
    const tg_sheet_registry *art = &emit->flush->context->art;
    tg_batch *batch = &emit->batch;
    batch->quads = emit->count - batch->first;
    if (batch->quads == 0) {
        return;
    }
    throng_batch explained = {batch->quads,
                              batch->style.material,
                              (throng_blend)batch->style.blend,
                              {batch->slot ? tg_handle_at(&art->image_handles, batch->slot) : 0},
                              end};
    if (!TG_RESERVE(list->recording.allocator, &list->explained, list->batches.count + 1) ||
        !TG_PUSH(list->recording.allocator, &list->batches, *batch)) {
        emit->failed = !tg_flush_out_of_memory(emit->flush);
        return;
    }
    list->explained.items[list->explained.count++] = explained;
    batch->first = emit->count;
}

void tg_choose_batch(tg_emitter *emit, const tg_style *style, uint32_t slot, uint32_t piece) {
    tg_batch *batch = &emit->batch;
    if (slot == batch->slot && piece == batch->piece && tg_same_style(style, &batch->style)) {
        return;
    }
    close_batch(emit, style->material.id != batch->style.material.id ? THRONG_BATCH_MATERIAL
                      : style->blend != batch->style.blend           ? THRONG_BATCH_BLEND
                      : !tg_same_style(style, &batch->style)         ? THRONG_BATCH_SCISSOR
                                                                     : THRONG_BATCH_TEXTURE);
    *batch = (tg_batch){*style, slot, piece, emit->count, 0};
}

void tg_draw_slice(tg_emitter *emit, throng_batch_end end, const uint32_t *indices) {
    tg_flush *flush = emit->flush;
    tg_gpu *gpu = &flush->context->gpu;
    close_batch(emit, end);
    if (emit->count && !emit->failed) {
        if (emit->gathered) {
            tg_table_update(gpu, &flush->renderer->records, 0, flush->renderer->gathered.items, emit->gathered);
        }
        if (indices) {
            tg_gpu_write_buffer(gpu, emit->addressing.order, indices, emit->count * sizeof *indices);
        }
        tg_draw_batches(flush, emit->first_batch, &emit->addressing);
        flush->context->counts.extra_passes += end == THRONG_BATCH_BUDGET;
    }
    emit->first_batch = flush->list->batches.count;
    emit->count = emit->batch.first = emit->gathered = 0;
    emit->gathered_from = TG_NONE;
    /* What was supplied for the flush may now be evicted. */
    emit->careful = true;
}
