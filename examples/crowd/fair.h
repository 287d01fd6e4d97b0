/* The fairground: one patch that repeats for ever, with its props placed by the markers in the ground's file. */
#ifndef CROWD_FAIR_H
#define CROWD_FAIR_H

#include "host.h"

enum { PATCH_WIDTH = 768, PATCH_HEIGHT = 512, FAIR_CELL = 4, MAX_PROPS = 96 };

typedef struct fair {
    throng_sprite ground;
    throng_sprite props[MAX_PROPS];
    int prop_count;
    bool blocked[PATCH_HEIGHT / FAIR_CELL][PATCH_WIDTH / FAIR_CELL];
} fair;

void load_fair(fair *f, const host *app);
bool is_blocked(const fair *f, float x, float y);
void draw_fair(const fair *f, const host *app, uint32_t flags);

#endif
