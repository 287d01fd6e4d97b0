/* A map of animated, y-sorted actors, and the timing of frames that draw it. */
#ifndef BENCH_STAGE_SCENE_H
#define BENCH_STAGE_SCENE_H

#include "common/art.h"
#include "common/rig.h"

/* The map is ten screens each way, so a camera that is not zoomed out sees 1% of it. */
enum { MAP_SCREENS = 10, MAP_WIDTH = MAP_SCREENS * SCREEN_WIDTH, MAP_HEIGHT = MAP_SCREENS * SCREEN_HEIGHT };

typedef struct entity {
    throng_vec2 position;
    throng_playback playback;
} entity;

typedef struct move {
    throng_actor actor;
    throng_vec2 to;
} move;

/* It must stay where it was opened. */
typedef struct scene {
    rig ours;
    cast *art;
    throng_sprite base; /* what the entities share */
    throng_stage stage;
    size_t bytes_without_stage; /* that Throng held before the stage was made */
    uint32_t count;
    uint64_t seed;
    entity *entities;
    throng_actor *actors;

    uint32_t move_count; /* 1% of `count` */
    uint32_t *shuffled;  /* entities' indices; the first `move_count` move next */
    move *moves;
    throng_vec2 walker;
} scene;

/* Opens a context of its own, with the whole map in view. */
void open_scene(scene *world, const bench *run, uint32_t count, cast_style style);
void close_scene(scene *world);

/* Every entity, in place. */
throng_sprites sprites_of(const scene *world);

/* Takes a scene, and only draws its stage. */
frame_work draw_stage;

/* One way of drawing the scene, with the list that it keeps from frame to frame. */
typedef struct way {
    scene *world;
    throng_list *list;
    void (*update)(scene *world); /* the game's own, which is not timed; may be NULL */
    frame_work *submit;           /* takes the scene */
    uint64_t last_bytes, most_bytes, most_draws, most_upload_draws;
} way;

frame_cost play_frame(const way *how);

/* For bench_side.run, with a way that draws every entity. Also sets the way's counts. */
double time_way(void *user);

#endif
