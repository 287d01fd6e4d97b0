/* Stands between a renderer and GL, counting its draw calls and, on request, dropping them. A software rasteriser
 * would otherwise hide the CPU cost that limits a game on a real GPU. */
#ifndef BENCH_DRAW_FILTER_H
#define BENCH_DRAW_FILTER_H

#include <stdbool.h>
#include <stdint.h>

typedef void draw_filter_function(void);

/* Our stand-in where `name` is a draw call, and otherwise `real`. */
draw_filter_function *draw_filter_wrap(const char *name, draw_filter_function *real);

void draw_filter_drop(bool drop);

/* Throng patches a table by drawing points into it. The second says whether any were dropped since it was last asked.
 */
void draw_filter_keep_points(bool keep);
bool draw_filter_take_lost_points(void);

/* The draw calls since it was last asked, dropped or not. */
uint64_t draw_filter_take_count(void);

#endif
