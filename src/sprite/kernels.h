/* The vector loops over a block of sprites. kernel_code.h has them, and is compiled once for each instruction set. */
#ifndef TG_SPRITE_KERNELS_H
#define TG_SPRITE_KERNELS_H

#include "base/cpu.h"
#include "base/simd.h"
#include "visible/frustum.h"

/* A block's entries fit a 32 KiB cache with room for the game's own data. */
enum { TG_BLOCK_SPRITES = 256 };

/* The sprites that have yet to be culled. */
typedef struct tg_sprite_block {
    throng_private_entry entries[TG_BLOCK_SPRITES];
    uint64_t play_modes[TG_BLOCK_SPRITES]; /* of those with TG_RECORD_PLAY_MODES */
    tg_texel extras[TG_BLOCK_SPRITES * TG_MAX_EXTRAS];
} tg_sprite_block;

/* The sprites that culling has kept, an array for each thing. All have room for TG_MAX_LANES more. */
typedef struct tg_sprite_arrays {
    tg_record *records;
    uint32_t *depths; /* a float's bits, until the flush makes it a rank */
    uint16_t *layers;
    throng_time *positions;   /* of those with TG_RECORD_ANIMATED */
    uint64_t *play_modes;     /* of those with TG_RECORD_PLAY_MODES */
    uint32_t *extras_offsets; /* of those with extras */
    tg_texel *extras;
    uint32_t count, extras_count;
} tg_sprite_arrays;

typedef struct tg_cull_params {
    tg_frustum frustum;
    const uint32_t *radii; /* the words of a tg_cull_radii */
    uint32_t slots;        /* at least 1 */
    float margin;
} tg_cull_params;

/* What a kernel found of a block. */
typedef struct tg_block_mask {
    uint8_t bits[TG_BLOCK_SPRITES / 8]; /* one for each sprite that it picks out */
    uint32_t any_flags, any_clear;      /* the bits that are set in some record's flags, and clear in some */
    bool unknown;                       /* it picked out some for want of a radius */
} tg_block_mask;

/* The fields that culling reads, where they lie in the game's arrays. A stride of 0 repeats one value. */
typedef struct tg_cull_columns {
    throng_column positions, scales, images, clips;
    uint32_t flags; /* a record's: the pivot and the state, which all share */
} tg_cull_columns;

/* Each count is a multiple of TG_MAX_LANES, up to TG_BLOCK_SPRITES. */
typedef struct tg_sprite_kernels {
    /* These two pick out the sprites that may be in view, and those whose place or scale is not finite. */
    void (*cull_block)(const tg_cull_params *params, const tg_sprite_block *block, uint32_t count, bool has_extras,
                       tg_block_mask *visible);
    void (*cull_columns)(const tg_cull_params *params, const tg_cull_columns *columns, uint32_t count,
                         tg_block_mask *visible);

    /* Turns each depth into its rank in the order. Picks out the records with a bad pivot or a number that is not
     * finite, not counting their extras. */
    void (*make_keys)(const tg_frustum *frustum, const tg_sprite_arrays *arrays, uint32_t first, uint32_t count,
                      tg_block_mask *invalid);

    /* False where some word, taken as a float, is not finite. */
    bool (*all_finite)(const tg_texel *texels, size_t count);
} tg_sprite_kernels;

extern const tg_sprite_kernels tg_baseline_sprite_kernels;
extern const tg_sprite_kernels tg_avx2_sprite_kernels;

/* A count as the kernels take it. The caller fills the gap with copies of the last sprite. */
static inline uint32_t tg_padded_count(uint32_t count) {
    return (count + TG_MAX_LANES - 1) / TG_MAX_LANES * TG_MAX_LANES;
}

/* The 64 bits from `first` on, which is below `count`, without those from `count` on. */
static inline uint64_t tg_mask_word(const tg_block_mask *mask, uint32_t first, uint32_t count) {
    return tg_load_u64(mask->bits + first / 8) & UINT64_MAX >> (64 - TG_MIN(count - first, 64));
}

/* Runs the statement for the index of each sprite below `count` that is picked out. */
#define TG_EACH_PICKED(index, mask, count, ...) \
    for (uint32_t first_bit = 0; first_bit < (count); first_bit += 64) { \
        for (uint64_t picked = tg_mask_word(mask, first_bit, count); picked; picked &= picked - 1) { \
            const size_t index = first_bit + tg_lowest_bit(picked); \
            __VA_ARGS__; \
        } \
    }

#endif
