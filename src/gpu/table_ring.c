#include "gpu/table_ring.h"

enum {
    FRAMES_IN_FLIGHT = 3, /* the one being recorded, and the two that drivers queue */
    MAX_IDLE_FRAMES = 16,
    FLUSHES_IN_FLIGHT = 1024, /* no driver queues more, however long the frame */
    MAX_SPARES = 2 * FLUSHES_IN_FLIGHT,
    SMALLEST_TABLE = 16
};

static tg_texture take_spare(tg_table_ring *ring, uint32_t index) {
    tg_spare_table *spare = &ring->spares.items[index];
    tg_texture table = spare->table;
    memmove(spare, spare + 1, (--ring->spares.count - index) * sizeof *spare);
    return table;
}

static void destroy_oldest(tg_gpu *gpu, tg_table_ring *ring) {
    tg_texture table = take_spare(ring, 0);
    tg_gpu_destroy_texture(gpu, &table);
}

void tg_ring_retire(tg_gpu *gpu, tg_table_ring *ring, tg_texture *table) {
    size_t bytes = tg_gpu_bytes_of(gpu, &table->object);
    if (ring->spares.count == MAX_SPARES) {
        destroy_oldest(gpu, ring);
    }
    if (bytes && bytes <= tg_gpu_room(gpu) / 4 &&
        TG_PUSH(gpu->allocator, &ring->spares, ((tg_spare_table){*table, ring->frame}))) {
        *table = (tg_texture){0};
    }
    tg_gpu_destroy_texture(gpu, table);
}

static bool has_rested(const tg_table_ring *ring, uint32_t index) {
    return ring->frame - ring->spares.items[index].retired >= FRAMES_IN_FLIGHT ||
           ring->spares.count - index > FLUSHES_IN_FLIGHT;
}

bool tg_ring_renew(tg_gpu *gpu, tg_table_ring *ring, tg_texture *table, uint32_t count, tg_error *error) {
    tg_ring_retire(gpu, ring, table);
    for (uint32_t i = 0; i < ring->spares.count && has_rested(ring, i); i++) {
        uint32_t capacity = tg_table_capacity(gpu, &ring->spares.items[i].table);
        if (capacity >= count && capacity / 2 <= count + SMALLEST_TABLE) {
            *table = take_spare(ring, i);
            return true;
        }
    }
    /* Some slack, so that it fits a later frame with a few more. */
    uint32_t roomy = TG_MIN(tg_table_with_slack(count, count / 8 + SMALLEST_TABLE), tg_table_limit(gpu));
    return tg_table_create(gpu, table, tg_table_bytes(roomy) <= tg_gpu_room(gpu) / 4 ? roomy : count, error);
}

void tg_ring_end_frame(tg_gpu *gpu, tg_table_ring *ring) {
    ring->frame++;
    while (ring->spares.count && ring->frame - ring->spares.items[0].retired > MAX_IDLE_FRAMES) {
        destroy_oldest(gpu, ring);
    }
}

size_t tg_ring_bytes(const tg_gpu *gpu, const tg_table_ring *ring) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < ring->spares.count; i++) {
        bytes += tg_gpu_bytes_of(gpu, &ring->spares.items[i].table.object);
    }
    return bytes;
}

void tg_ring_shed(tg_gpu *gpu, tg_table_ring *ring) {
    while (ring->spares.count) {
        destroy_oldest(gpu, ring);
    }
}
