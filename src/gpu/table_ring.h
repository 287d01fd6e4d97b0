/* Tables whose whole contents are replaced. Each replacement goes into a table that no draw in flight reads, and the
 * old one rests for a few frames before it is used again. */
#ifndef TG_GPU_TABLE_RING_H
#define TG_GPU_TABLE_RING_H

#include "gpu/table.h"

typedef struct tg_spare_table {
    tg_texture table;
    uint32_t retired; /* the frame */
} tg_spare_table;

/* Empty when zeroed. */
typedef struct tg_table_ring {
    TG_ARRAY(tg_spare_table) spares; /* oldest first */
    uint32_t frame;
} tg_table_ring;

/* Retires `table`, which may be null, and replaces it with one for tg_table_fill, of at least `count` texels and not
 * many more. May evict any image, unless the old table was as large. */
bool tg_ring_renew(tg_gpu *gpu, tg_table_ring *ring, tg_texture *table, uint32_t count, tg_error *error);

/* Leaves `table` null. Where the budget is tight it is destroyed, which leaves the driver to orphan it. */
void tg_ring_retire(tg_gpu *gpu, tg_table_ring *ring, tg_texture *table);

/* Frees the spares that have gone unused. */
void tg_ring_end_frame(tg_gpu *gpu, tg_table_ring *ring);

/* Of the spares, which tg_ring_shed frees. */
size_t tg_ring_bytes(const tg_gpu *gpu, const tg_table_ring *ring);
void tg_ring_shed(tg_gpu *gpu, tg_table_ring *ring);

#endif
