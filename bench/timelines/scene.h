/* A crowd of cut-out characters, and the drawing of it with Throng and with SDL. */
#ifndef BENCH_TIMELINES_SCENE_H
#define BENCH_TIMELINES_SCENE_H

#include "common/art.h"
#include "common/peer.h"

enum {
    CHARACTERS = 10000,
    COMPARED_CHARACTERS = 150,
    PARTS = 20,
    LOOKS = CAST_IMAGES / PARTS, /* each has images and a clip of its own */
    FRAMES = 25,
    HOLD_MS = 40
};

typedef struct character {
    throng_vec2 position;
    float facing; /* 1 or -1 */
    uint16_t look, phase_ms;
    throng_playback playback;
} character;

/* A part as SDL's user would keep it: its corners already placed in the frame, so that only the character's own
 * transform is left to do. */
typedef struct placed_part {
    SDL_Vertex corners[4];
} placed_part;

typedef struct scene {
    rig ours;
    peer sdl;
    cast *art;
    uint32_t count, now_ms;
    uint64_t seed;
    character *characters;
    frame_cost our_cost, their_cost;

    placed_part *placed; /* by look, frame and part */
    placed_part *vertices;
    int *indices;
    peer_key *keys;
} scene;

void open_scene(scene *world, const bench *run, bool software);
void close_scene(scene *world);

/* The game's own update. */
void step(scene *world);

/* Each takes a scene. */
frame_work draw_ours, draw_theirs;

#endif
