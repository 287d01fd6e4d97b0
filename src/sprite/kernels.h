/* The vector loops over a block of sprites. kernel_code.h has them, and is compiled once for each instruction set. */
#ifndef TG_SPRITE_KERNELS_H
#define TG_SPRITE_KERNELS_H

#include "base/cpu.h"
#include "base/simd.h"
#include "visible/frustum.h"

/* A mask has a bit for each sprite of a block. With longer blocks the memory would rest while one is culled. */
enum { TG_BLOCK_SPRITES = 64 };

/* Of a block's first sprites. */
static inline uint64_t tg_mask_of_first(size_t count) {
    return count ? UINT64_MAX >> (TG_BLOCK_SPRITES - count) : 0;
}

/* Runs the statement for the index of each sprite in a mask. */
#define TG_EACH_PICKED(index, mask, ...) \
    for (uint64_t picked = (mask); picked; picked &= picked - 1) { \
        const size_t index = tg_lowest_bit(picked); \
        __VA_ARGS__; \
    }

/* What culling found of a block. A sprite whose place or scale is not finite stays, for the flush to report. */
typedef struct tg_culled_block {
    uint64_t culled;
    uint64_t undecided; /* outside the view, with a mesh or no radius */
    uint32_t any_flags; /* of all the records, where any was culled */
} tg_culled_block;

/* The fields that culling reads, where they lie in the game's arrays. A stride of 0 repeats one value. */
typedef struct tg_cull_columns {
    throng_column positions, scales, images, clips;
    uint32_t flags; /* a record's: the pivot and the state, which all share */
} tg_cull_columns;

/* The bits that are set in some record's flags, and clear in some. */
typedef struct tg_flags_seen {
    uint32_t any_set, any_clear;
} tg_flags_seen;

/* Each count is at most TG_BLOCK_SPRITES. For culling it is a multiple of TG_MAX_LANES; `make_keys` reads on to one. */
typedef struct tg_sprite_kernels {
    tg_culled_block (*cull_columns)(const tg_frustum *frustum, const tg_cull_radii *radii,
                                    const tg_cull_columns *columns, size_t count);
    tg_culled_block (*cull_records)(const tg_frustum *frustum, const tg_cull_radii *radii,
                                    const throng_private_queue *queue, size_t first, size_t count);

    /* Moves sprites from the block at `first` down to the queue's count, but for their extras and play modes. */
    void (*keep)(throng_private_queue *queue, size_t first, uint64_t kept);

    /* Turns each depth into its rank in the order. Returns the records with a bad pivot or a number that is not finite,
     * not counting their extras. */
    uint64_t (*make_keys)(const tg_record *records, void *depths, size_t count, tg_flags_seen *seen);
} tg_sprite_kernels;

extern const tg_sprite_kernels tg_baseline_sprite_kernels;
extern const tg_sprite_kernels tg_avx2_sprite_kernels;

#endif
