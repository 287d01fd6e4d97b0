/* An island of square plots, in 5 by 5 districts that each have their own sheets. */
#ifndef BASE_ISLAND_H
#define BASE_ISLAND_H

#include "host.h"

enum { MIN_PLOTS = 32, MAX_PLOTS = 104, PLOT_WIDTH = 128, MAX_WALKERS = 2 * MAX_PLOTS * MAX_PLOTS };

/* Paces to and fro along a stretch of road. */
typedef struct walker {
    throng_actor actor;
    throng_vec2 middle, reach;
    float phase;
    throng_vec2 position, scale;
} walker;

typedef struct island {
    throng_stage stage;
    int plots; /* along a side of the map */
    walker walkers[MAX_WALKERS];
    int walker_count, building_count, worker_count;
} island;

/* Puts it all on a stage, which reads no file. The world's origin is the middle plot. */
void build_island(island *land, const host *app, int plots);

#endif
