/* Residency for a flush that is over the GPU budget. It takes the quads in order, one at a time, until the next one's
 * image or record does not fit. That slice is drawn as a command list of its own, which frees the room for the next. */
#ifndef TG_FRAME_SLICES_H
#define TG_FRAME_SLICES_H

#include "frame/draw_order.h"

/* The smallest streamed table, in texels, that can hold any one quad. */
enum { TG_MIN_SLICE_TEXELS = 24 };

/* Copies of the streamed items that a slice draws, and its quads, of both kinds. Empty when zeroed. */
typedef struct tg_flush_slice {
    tg_streamed_items items;
    tg_draw_order order;
    TG_ARRAY(tg_record) records;
    TG_ARRAY(tg_texel) extras;
    tg_indices extras_offsets, mesh_words, depths;
} tg_flush_slice;

/* A cursor over a flush's quads. Set the first four fields, and zero the rest. */
typedef struct tg_slicer {
    const tg_visible_set *visible;
    const tg_draw_order *order;
    uint32_t texels; /* that a slice may stream */
    tg_upload_rules rules;
    uint32_t batch, quad, listed; /* the next quad: its batch, its place, and how many listed ones come before it */
} tg_slicer;

static inline bool tg_has_more_slices(const tg_slicer *slicer) {
    return slicer->quad < slicer->order->total;
}

/* Moves on by one quad, and returns the slot of the image that it shows, or TG_NONE. */
uint32_t tg_step_over_quad(const tg_flush *flush, tg_slicer *slicer);

/* Makes the next slice resident, evicting what will be used last. False when out of memory. */
bool tg_next_slice(tg_flush *flush, tg_slicer *slicer, tg_flush_slice *slice);

#endif
