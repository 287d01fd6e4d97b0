/* A game's worth of rotated sprites, and the ways of drawing them with Throng and with SDL. */
#ifndef BENCH_SPRITES_SCENE_H
#define BENCH_SPRITES_SCENE_H

#include "base/jobs.h"
#include "common/art.h"
#include "common/peer.h"

#define FULL_TURN 6.2831853F

/* No sprite reaches further than this from its centre. */
#define SPRITE_REACH (CAST_SIDE * 0.71F)

/* game.lua declares this too. */
typedef struct entity {
    throng_vec2 position;
    float rotation;
    throng_image image;
    uint16_t cell;     /* the same image in SDL's atlas */
    uint16_t phase_ms; /* how far into its clip it is at time 0 */
} entity;

typedef struct scene {
    rig *ours;
    throng_list *list; /* what is drawn into */
    throng_list *second_list;
    tg_jobs *game_jobs; /* stands for the game's own job system, where it records on two threads */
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

/* So few that mistakes cannot hide behind other sprites, for comparing pictures. It shares the scene's arrays. */
scene thinned_out(const scene *world);

/* Each takes a scene. */
frame_work ours_one_by_one, ours_in_bulk, ours_with_custom_data, ours_animated, ours_animated_in_bulk;
frame_work theirs_still, theirs_animated;

#endif
