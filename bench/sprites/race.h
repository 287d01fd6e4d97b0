/* Throng and its peers, taking turns at drawing one scene. */
#ifndef BENCH_SPRITES_RACE_H
#define BENCH_SPRITES_RACE_H

#include "love.h"

enum { USUAL_SPRITES = 100000, MILLION = 1000000 };

typedef enum renderer { THRONG, SDL, LOVE, RENDERERS } renderer;

typedef struct session {
    bench run;
    rig ours;
    cast *art;
    peer sdl;
    love_peer love;
    size_t renderers; /* how many take part, from the first */
    double mismatch;  /* the worst so far */
} session;

/* One way of drawing a scene. Its figures start with its name. */
typedef struct bench_case {
    const char *name, *meaning;
    frame_work *ours;
    uint32_t flags;
    bool animated;
} bench_case;

/* One renderer at one case. */
typedef struct contender {
    session *all;
    scene *world;
    const bench_case *what;
    renderer who;
    draw_calls draws;
    bool wall_time;

    int frames;
    frame_cost last;
    uint64_t steady_allocations;
    double seconds; /* the median */
} contender;

uint32_t count_sprites(const bench *run, uint32_t usual);

/* Lists those that are named and wanted, and returns how many they are. */
size_t choose_cases(bench *run, const bench_case *cases, size_t count, const bench_case **chosen);

/* Ends the benchmark unless each peer draws what Throng does. */
void compare_pictures(session *all, scene world, const bench_case *what);

/* Sets each one's `seconds`. */
void race(contender *contenders, size_t count, int rounds);

/* The cases of a million animated sprites on two threads. */
void measure_threads(session *all);

#endif
