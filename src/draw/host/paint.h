/* The last step of a flush on the game's own renderer: doing on the CPU what the sprite shaders do. */
#ifndef TG_DRAW_HOST_PAINT_H
#define TG_DRAW_HOST_PAINT_H

#include "draw/renderer.h"

/* Draws the sorted records, whose images have been supplied. Stages come as records too. */
bool tg_paint_for_host(tg_flush *flush);

/* Takes NULL. */
void tg_easel_destroy(const throng_allocator *allocator, struct tg_easel *easel);

#endif
