/* LÖVE's SpriteBatch as a second peer. The game in love/ runs in a process of its own, and draws a frame when asked, so
 * that it takes turns with the others. */
#ifndef BENCH_SPRITES_LOVE_H
#define BENCH_SPRITES_LOVE_H

#include "scene.h"

typedef struct love_peer {
    pid_t process;
    int socket;
} love_peer;

/* Call it after peer_open, whose display and GL wrapper it uses. False, with a note, where LÖVE is not installed. */
bool love_open(love_peer *love, const bench *run, const cast *art);
void love_close(const love_peer *love);

/* Fills in the times and the draws, as LÖVE's own thread measured them. */
frame_cost love_frame(const love_peer *love, const scene *world, bool animated, draw_calls draws);

/* rig_compare, with what LÖVE really draws. */
double love_compare(const love_peer *love, scene *world, frame_work *ours, bool animated, const char *name);

#endif
