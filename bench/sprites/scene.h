/* A game's worth of rotated sprites, and the ways of drawing them with Throng and with SDL. */
#ifndef BENCH_SPRITES_SCENE_H
#define BENCH_SPRITES_SCENE_H

#include "common/art.h"
#include "common/peer.h"

typedef struct entity {
    throng_vec2 position;
    float rotation;
    throng_image image;
    uint16_t cell;     /* the same image in SDL's atlas */
    uint16_t phase_ms; /* how far into its clip it is at time 0 */
} entity;

typedef struct scene {
    rig *ours;
    peer *sdl;
    throng_material flash;
    SDL_Rect cells[CAST_IMAGES];

    uint32_t count;
    bool mostly_hidden; /* nine in ten are off screen */
    float scale;
    uint32_t flags; /* THRONG_SORT_BY_Y, or none */
    uint32_t now_ms;
    uint64_t seed;

    entity *entities;
    throng_playback *playbacks;
    throng_custom *customs;
    peer_key *keys;
} scene;

scene make_scene(rig *ours, peer *sdl, const cast *art, uint32_t count, bool mostly_hidden);
void release_scene(scene *world);

/* The game's own update: everything moves and turns, so that no frame repeats the last. */
void step_scene(scene *world);

/* Each takes a scene. */
frame_work ours_one_by_one, ours_in_bulk, ours_with_custom_data, ours_animated, ours_animated_in_bulk;
frame_work theirs_still, theirs_animated;

#endif
