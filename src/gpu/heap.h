/* A table with an allocator of blocks. It is edited in RAM, and only the texels that changed are uploaded. */
#ifndef TG_GPU_HEAP_H
#define TG_GPU_HEAP_H

#include "base/bits.h"
#include "gpu/table.h"

/* Records hold an offset in 24 bits. */
enum { TG_HEAP_LIMIT = 1 << 24, TG_HEAP_CLASSES = 104 };

/* Offset 0 is never given out, so a zeroed block is null. */
typedef struct tg_block {
    uint32_t offset, size;
} tg_block;

/* Empty when zeroed. */
typedef struct tg_heap {
    TG_ARRAY(tg_texel) texels;
    tg_bits changed;
    uint32_t first_free[TG_HEAP_CLASSES];
    uint32_t blocks;
    tg_texture table;
    tg_patches patches;
} tg_heap;

/* The block starts zeroed. */
bool tg_heap_take(const throng_allocator *allocator, tg_heap *heap, uint32_t size, tg_block *block, tg_error *error);
void tg_heap_give_back(tg_heap *heap, tg_block *block);

/* The block's texels, to write to. The pointer lasts until a block is next taken. */
tg_texel *tg_heap_edit(tg_heap *heap, tg_block block);

/* Marks as changed only the texels that differ. */
static inline void tg_heap_write(tg_heap *heap, uint32_t offset, const tg_texel *texels, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (memcmp(heap->texels.items[offset + i].words, texels[i].words, sizeof *texels) != 0) {
            *tg_heap_edit(heap, (tg_block){offset + i, 1}) = texels[i];
        }
    }
}

/* Sizes the table for the blocks taken so far. May evict any image. */
bool tg_heap_reserve(tg_gpu *gpu, tg_heap *heap, tg_error *error);

/* Sends the changes to the reserved table. */
void tg_heap_send(tg_gpu *gpu, tg_heap *heap);

void tg_heap_release(tg_gpu *gpu, tg_heap *heap);

#endif
