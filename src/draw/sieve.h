/* A block of sprites on the fast way through culling: sift.c judges it, and sift_keep.c moves what is kept. */
#ifndef TG_DRAW_SIEVE_H
#define TG_DRAW_SIEVE_H

#include "base/simd.h"
#include "draw/cull.h"

enum { TG_SIFT_BLOCK = TG_BUNCH_SPRITES };

typedef struct tg_sieve {
    const tg_flush *flush;
    const tg_sheet_registry *art;
    tg_sifting *work;
    throng_vec2 centre, half;
    float margin;

    const tg_spot *spots;
    const tg_dress *dresses;
    const tg_claim *claims;
    size_t dress_mask, claim_mask; /* for an index: 0 where the block has just one */
    bool animated, has_parts;

    float scales[TG_SIFT_BLOCK];    /* the larger of each dress's two; with one dress, four times over */
    uint32_t images[TG_SIFT_BLOCK]; /* handles, where some are animated */
    uint32_t rows[TG_SIFT_BLOCK];   /* 0 for what is out of view */
    uint32_t slots[TG_SIFT_BLOCK];
    uint32_t quads[TG_SIFT_BLOCK]; /* of frames of parts only */
} tg_sieve;

/* Keeps those of the first `count` that have been given a row. */
void tg_keep_survivors(const tg_sieve *sift, size_t count);

/* For single images that are all in view, and so need no verdicts. Gives how many it kept before one whose art is not
 * known. */
size_t tg_keep_block(const tg_sieve *sift, size_t count);

#if TG_SIMD
static inline tg_lane_square tg_four_turned(const void *first, size_t stride) {
    const char *bytes = first;
    return tg_lanes_transposed(tg_lanes_load(bytes), tg_lanes_load(bytes + stride), tg_lanes_load(bytes + 2 * stride),
                               tg_lanes_load(bytes + 3 * stride));
}
#endif

#endif
