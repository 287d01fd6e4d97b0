/* A game's entities, and its own update. */
#ifndef BENCH_RACE_SCENE_H
#define BENCH_RACE_SCENE_H

#include "common/art.h"
#include "common/rig.h"

enum { USUAL_SPRITES = 100000, MILLION = 1000000 };

/* 32 bytes. The batcher needs nothing else; Throng also reads a playback for each. */
typedef struct entity {
    float x, y, rotation, scale;
    throng_color tint;
    uint32_t start_ms;
    uint16_t image, clip;
    bool left;
} entity;

/* The same entity, at the same size, in a game that keeps the types which throng_draw_many reads. */
typedef struct bulk_entity {
    throng_vec2 position, scale;
    float rotation;
    throng_color tint;
    uint32_t flags;
    uint32_t start_ms;
} bulk_entity;

typedef struct scene_desc {
    const char *name, *meaning; /* its figures start with the name */
    uint32_t count;
    int rounds;
    bool game; /* animated, flipped, tinted and scaled each its own way, with half off screen */
    bool sorted;
    bool preset; /* a preset pivot, as for art that has none */
    bool bulk;
    bool drawn; /* rasterised, at a quarter of the size */
} scene_desc;

typedef struct scene {
    scene_desc desc;
    rig *ours;
    const cast *art;
    uint32_t count;
    float scale; /* of every sprite */
    uint32_t now_ms;
    uint64_t seed;
    entity *entities;
    bulk_entity *bulk_entities; /* in a bulk scene */
    throng_playback *playbacks;
} scene;

extern const scene_desc plain_scene, plain_sorted_scene, game_scene, game_drawn_scene;

uint32_t count_sprites(const bench *run, uint32_t usual);

scene make_scene(const bench *run, rig *ours, const cast *art, const scene_desc *desc);
void release_scene(scene *world);

/* Moves the clock on by a frame, and every entity by up to half a pixel. */
void step_scene(scene *world);

/* The same for `bulk_entities`, so that each side finds its own array as the game's update leaves it in the cache. */
void step_bulk_scene(scene *world);

/* So few that mistakes cannot hide behind other sprites, for comparing pictures. It shares the scene's arrays. */
scene thinned_out(const scene *world);

#endif
