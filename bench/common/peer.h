/* SDL2's OpenGL renderer, with batching on, under an Xvfb of its own. That always renders in software, so the rig that
 * it is compared with must too. Link bench_peer. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include "common/rig.h"

#include <SDL.h>
#include <sys/types.h>

typedef struct peer {
    rig *rival; /* a thread has one current context, so the two take turns */
    pid_t server;
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *target;
    SDL_Texture *atlas; /* blended, with the nearest filter */
} peer;

/* `atlas` is a square of RGBA. */
void peer_open(peer *sdl, const bench *run, rig *rival, const uint8_t *atlas, int side);
void peer_close(peer *sdl);

/* Calls `submit` and flushes. Fills in the times and the draws. */
frame_cost peer_frame(peer *sdl, frame_work *submit, void *user, draw_calls draws);

/* rig_compare, with what SDL really draws. */
double peer_compare(peer *sdl, frame_work *ours, frame_work *theirs, void *user, const char *scene);

/* For y-sorting as SDL's users do, with qsort. */
typedef struct peer_key {
    float y;
    uint32_t index;
} peer_key;

void peer_sort(peer_key *keys, size_t count);

#endif
