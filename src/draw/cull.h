/* Culling has a fast way for plain sprites whose art is known, in cull.c, and a thorough way for any, in admit.c. */
#ifndef TG_DRAW_CULL_H
#define TG_DRAW_CULL_H

#include "draw/renderer.h"

/* Resolves one sprite, loading what it needs, and moves it to `kept` if it is to be drawn. Teaches the fast way what it
 * learns. False only where the flush cannot go on. */
bool tg_admit(tg_flush *flush, uint32_t index);

/* Zero, unless one of the numbers is not finite. */
static inline float tg_record_poison(const tg_record *record) {
    return ((record->x + record->y) + (record->scale_x + record->scale_y) + record->rotation) * 0;
}

static inline float tg_record_scale(const tg_record *record) {
    return TG_MAX(fabsf(record->scale_x), fabsf(record->scale_y));
}

#endif
