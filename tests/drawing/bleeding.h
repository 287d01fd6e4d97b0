/* The sweep that looks for a green image's magenta neighbours. */
#ifndef TEST_DRAWING_BLEEDING_H
#define TEST_DRAWING_BLEEDING_H

#include "drawing/reference.h"

/* Draws the sprite, which is at most 12 pixels a side, at every 256th of a pixel, with each filter and many zooms and
 * rotations. Every pixel must be clear or solid green. */
void sweep_for_bleeding(scene *s, throng_sprite green, const char *what);

#endif
