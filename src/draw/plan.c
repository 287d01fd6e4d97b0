/* Sizing the tables of a flush, and deciding whether its records must go to the GPU in slices. */
#include "draw/renderer.h"
#include "draw/stage/view.h"

/* The least room that a slice can work in. Spare indices are for the pieces of huge images. */
enum { FEWEST_INDICES = 16, FEWEST_TEXELS = 16, SPARE_INDICES = 256 };

uint64_t tg_all_quads(const tg_flush *flush) {
    return flush->quads + (flush->actors ? flush->actors->quads : 0);
}

tg_buffer *tg_order_buffer(const tg_flush *flush) {
    return flush->actors ? &flush->actors->order : &flush->renderer->order;
}

tg_addressing tg_table_layout(const tg_flush *flush) {
    tg_addressing layout = {.order = tg_order_buffer(flush), .dress_start = flush->kept.count};
    layout.base_start = layout.dress_start + flush->kept.dress_count;
    layout.side_start = layout.base_start + (tg_dress_groups(&flush->kept) + 3) / 4;
    layout.end = layout.side_start + flush->side_kept;
    return layout;
}

/* Records and indices may have half of what the things that cannot be evicted leave. */
static size_t room_for_streams(const tg_flush *flush) {
    const tg_gpu *gpu = &flush->context->gpu;
    size_t movable = tg_atlas_bytes(&flush->context->atlas) + tg_gpu_bytes_of(gpu, &flush->renderer->records.object) +
                     tg_gpu_bytes_of(gpu, &tg_order_buffer(flush)->object);
    return (tg_gpu_room(gpu) + movable) / 2;
}

static bool reserve_records(tg_flush *flush, uint32_t texels, size_t room, tg_error *error) {
    tg_gpu *gpu = &flush->context->gpu;
    tg_renderer *renderer = flush->renderer;
    renderer->most_records = TG_MAX(renderer->most_records, texels);
    if (texels <= tg_table_capacity(gpu, &renderer->records) &&
        tg_gpu_bytes_of(gpu, &renderer->records.object) <= room) {
        return true;
    }
    uint32_t roomy = TG_MIN(texels + texels / 4 + FEWEST_TEXELS, tg_table_limit(gpu));
    return tg_table_create(gpu, &renderer->records, tg_table_bytes(roomy) <= room ? roomy : texels, error);
}

static bool reserve_order(tg_flush *flush, uint32_t count, size_t room, tg_error *error) {
    tg_gpu *gpu = &flush->context->gpu;
    tg_buffer *buffer = tg_order_buffer(flush);
    size_t bytes = count * sizeof(uint32_t);
    size_t held = tg_gpu_bytes_of(gpu, &buffer->object);
    flush->renderer->most_order = TG_MAX(flush->renderer->most_order, flush->actors ? 0 : count);
    if (bytes <= held && held <= TG_MAX(room, bytes) && (!flush->actors || held / 8 <= bytes)) {
        return true;
    }
    tg_gpu_destroy_buffer(gpu, buffer);
    if (flush->actors) {
        flush->actors->drawn_signature = 0;
    }
    return tg_gpu_create_buffer(gpu, buffer, TG_MAX(bytes, TG_MIN(bytes + bytes / 4, room)), error);
}

bool tg_plan_emit(tg_flush *flush, tg_emit_plan *plan) {
    tg_gpu *gpu = &flush->context->gpu;
    tg_error error;
    *plan = (tg_emit_plan){0};
    if (tg_all_quads(flush) == 0) {
        return true;
    }
    if (!tg_heap_reserve(gpu, &flush->context->art_table, &error)) {
        return tg_flush_fail(flush, &error);
    }
    size_t room = room_for_streams(flush);
    uint64_t texels = tg_table_layout(flush).end;
    if (texels * sizeof(tg_texel) + tg_all_quads(flush) * sizeof(uint32_t) > room && tg_gpu_shed(gpu, TG_NEEDED)) {
        room = room_for_streams(flush);
    }
    size_t record_room = room - (size_t)TG_MIN(tg_all_quads(flush) * sizeof(uint32_t), room / 4);
    if (texels > tg_table_limit(gpu) || (texels && tg_table_bytes((uint32_t)texels) > record_room)) {
        texels = TG_CLAMP(record_room / sizeof(tg_texel), FEWEST_TEXELS, TG_MIN(tg_table_limit(gpu), TG_RECORD_OFFSET));
        texels -= texels > TG_TABLE_WIDTH ? texels % TG_TABLE_WIDTH : 0;
        plan->gather_room = (uint32_t)texels;
    }
    if (texels && !reserve_records(flush, (uint32_t)texels, record_room, &error)) {
        return tg_flush_fail(flush, &error);
    }
    size_t order_room = room - TG_MIN(room, tg_gpu_bytes_of(gpu, &flush->renderer->records.object));
    uint64_t indices = TG_MIN(tg_all_quads(flush) + SPARE_INDICES, TG_MIN(order_room / sizeof(uint32_t), INT32_MAX));
    plan->order_room = (uint32_t)TG_MAX(indices, FEWEST_INDICES);
    return reserve_order(flush, plan->order_room, order_room, &error) || tg_flush_fail(flush, &error);
}
