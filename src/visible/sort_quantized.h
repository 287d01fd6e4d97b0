/* A quicker way to the same exact order, for depths that are spread out, as y is. The bits of a float take three passes
 * over 8-byte items, where a scaled depth takes two over 4-byte ones. */
#ifndef TG_VISIBLE_SORT_QUANTIZED_H
#define TG_VISIBLE_SORT_QUANTIZED_H

#include "visible/sort.h"

/* The least and the greatest of each rank among the keys. */
typedef struct tg_key_range {
    uint32_t low_depth, high_depth;
    uint16_t low_layer, high_layer;
} tg_key_range;

typedef struct tg_quantized_sort {
    tg_sort_keys keys;
    tg_key_range range;
    uint32_t *order, *scratch; /* each with room for twice as many as the keys */
    tg_jobs *jobs;
    uint32_t pieces; /* how many threads may share the work, up to TG_MOST_SORT_PIECES */
} tg_quantized_sort;

/* Fills the start of `order`. False where the keys are too few, too many or too bunched for this way. */
bool tg_sort_quantized(const tg_quantized_sort *task);

#endif
