/* Tables: arrays of 16-byte texels that shaders index with tg_row from shaders/table.glsl. They are integer textures,
 * which is the only large random-access storage that GL 3.3, GLES 3.0 and WebGL 2 all have. */
#ifndef TG_GPU_TABLE_H
#define TG_GPU_TABLE_H

#include "gpu/gpu.h"

enum { TG_TABLE_WIDTH = 2048 };

extern const char tg_table_glsl[];

/* The shader's half of content/clock.h. */
extern const char tg_clock_glsl[];

typedef union tg_texel {
    uint32_t words[4];
    float floats[4];
} tg_texel;

static inline tg_texel tg_texel_of_longs(uint64_t first, uint64_t second) {
    return (tg_texel){.words = {(uint32_t)first, (uint32_t)(first >> 32), (uint32_t)second, (uint32_t)(second >> 32)}};
}

/* 0 while the table is null or lost. */
uint32_t tg_table_capacity(const tg_gpu *gpu, const tg_texture *table);

/* The most texels that a table can hold on this GPU, and the bytes that one of `count` texels takes at the least. */
uint32_t tg_table_limit(const tg_gpu *gpu);
size_t tg_table_bytes(uint32_t count);

/* Makes the table anew, with room for `count` texels and nothing in them. May evict any image. */
bool tg_table_create(tg_gpu *gpu, tg_texture *table, uint32_t count, tg_error *error);

void tg_table_write(tg_gpu *gpu, const tg_texture *table, uint32_t first, const void *texels, uint32_t count);

/* Changes to a table, gathered to be sent together. Empty when zeroed. */
typedef struct tg_patches {
    TG_ARRAY(tg_texel) texels;
    tg_indices places;
    uint32_t runs;
} tg_patches;

/* Sends early if memory is short or much has gathered, so it cannot fail. Ends any pass. */
void tg_patches_add(tg_gpu *gpu, tg_patches *patches, const tg_texture *table, uint32_t first, const tg_texel *texels,
                    uint32_t count);

/* Never evicts. Ends any pass. */
void tg_patches_send(tg_gpu *gpu, tg_patches *patches, const tg_texture *table);
void tg_patches_release(const throng_allocator *allocator, tg_patches *patches);

#endif
