/* Choosing a GIF frame's colours. */
#ifndef RENDER_PALETTE_H
#define RENDER_PALETTE_H

#include "base/memory.h"

enum { PALETTE_SIZE = 256, PALETTE_CLEAR = 0 };

typedef struct palette {
    throng_color colors[PALETTE_SIZE];
    uint32_t count; /* with the clear one */
    bool exact;     /* every colour kept its own place */
} palette;

/* Writes an index for each RGBA pixel. Those of less than half alpha are clear, and the rest solid. False when out of
 * memory. */
bool palette_fit(const uint8_t *pixels, size_t pixel_count, palette *fitted, uint8_t *indices);

#endif
