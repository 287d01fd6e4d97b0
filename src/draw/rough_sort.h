/* A quicker way to the same exact order, for depths that are spread out, as y is. */
#ifndef TG_DRAW_ROUGH_SORT_H
#define TG_DRAW_ROUGH_SORT_H

#include "draw/sort.h"

enum { TG_ROUGH_BUCKETS = 1 << 12 };

/* The least and the greatest of each rank among the keys. */
typedef struct tg_key_range {
    uint32_t low_depth, high_depth;
    uint16_t low_layer, high_layer;
} tg_key_range;

/* Fills `order`, using `scratch`; each has a place for every key. `counts` holds 2 * TG_ROUGH_BUCKETS. False where the
 * keys are too many, or too bunched, for this way. */
bool tg_rough_sort(tg_ranks keys, tg_key_range range, uint32_t *order, uint32_t *scratch, uint32_t *counts);

#endif
