/* CPU time for rotated sprites: through the adapter, by SDL_RenderCopyExF, and to a renderer that does nothing. */
#include "host.h"

#include "base/maths.h"
#include "common/art.h"
#include "common/peer.h"

#include <stdlib.h>
#include <throng/sdl.h>

enum { COMPARED_SPRITES = 2000 };

typedef struct entity {
    float x, y, rotation;
    uint32_t image;
} entity;

/* A context, with the cast in it. */
typedef struct user {
    throng_context *context;
    throng_list *list;
    cast *art;
    throng_stage stage;
} user;

typedef struct scene {
    entity *entities;
    peer_key *keys;
    uint32_t count;
    bool sorted, staged;
    peer *sdl;
    user gl, adapted, idle;
} scene;

static void record(const scene *world, const user *side) {
    uint32_t flags = world->sorted ? THRONG_SORT_BY_Y : 0;
    for (const entity *each = world->entities; each < world->entities + world->count; each++) {
        throng_sprite sprite = throng_sprite_at(each->x, each->y);
        sprite.rotation = each->rotation;
        sprite.image = side->art->images[each->image];
        sprite.flags = flags;
        throng_draw(side->list, &sprite);
    }
}

static void play(const scene *world, const user *side) {
    throng_begin(side->list, &(throng_view){.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT});
    if (world->staged) {
        throng_draw_stage(side->list, side->stage);
    } else {
        record(world, side);
    }
    throng_flush(side->list);
    throng_end_frame(side->context);
}

static void on_gl(void *world) {
    record(world, &((const scene *)world)->gl);
}

static void through_the_adapter(void *world) {
    play(world, &((const scene *)world)->adapted);
}

static void with_sdl_alone(void *argument) {
    const scene *world = argument;
    for (uint32_t i = 0; world->sorted && i < world->count; i++) {
        world->keys[i] = (peer_key){world->entities[i].y, i};
    }
    peer_sort(world->keys, world->sorted ? world->count : 0);
    for (uint32_t i = 0; i < world->count; i++) {
        const entity *each = &world->entities[world->sorted ? world->keys[i].index : i];
        SDL_Rect cell = {cast_x(each->image), cast_y(each->image), CAST_SIDE, CAST_SIDE};
        SDL_FRect place = {each->x - CAST_SIDE / 2.0F, each->y - CAST_SIDE / 2.0F, CAST_SIDE, CAST_SIDE};
        SDL_RenderCopyExF(world->sdl->renderer, world->sdl->atlas, &cell, &place, (double)each->rotation * 180 / M_PI,
                          NULL, SDL_FLIP_NONE);
    }
}

static double time_adapter(void *world) {
    return peer_frame(((scene *)world)->sdl, through_the_adapter, world, DRAWS_DROPPED).cpu_seconds;
}

static double time_sdl(void *world) {
    return peer_frame(((scene *)world)->sdl, with_sdl_alone, world, DRAWS_DROPPED).cpu_seconds;
}

static double time_own_share(void *world) {
    double start = bench_cpu_seconds();
    play(world, &((const scene *)world)->idle);
    return bench_cpu_seconds() - start;
}

static void race(bench *run, scene *world, const char *name) {
    bench_side sides[] = {
        {.run = time_own_share, .user = world}, {.run = time_adapter, .user = world}, {.run = time_sdl, .user = world}};
    bench_alternate(sides, bench_has_peers(run) ? TG_COUNT(sides) : 1, bench_rounds(run, 15));
    double to_ns = 1e9 / world->count;
    if (bench_has_peers(run)) {
        scene few = *world;
        few.count = TG_MIN(few.count, COMPARED_SPRITES);
        peer_compare(world->sdl, on_gl, through_the_adapter, &few, name);
        peer_compare(world->sdl, on_gl, with_sdl_alone, &few, name);
        bench_figure_of(run, name, "speedup", sides[2].median / sides[1].median,
                        "CPU time for rotated sprites: SDL_RenderCopyExF over the adapter");
        bench_figure_of(run, name, "sdl_ns", sides[2].median * to_ns, "  a sprite, by SDL_RenderCopyExF");
        bench_figure_of(run, name, "ns", sides[1].median * to_ns, "  through the adapter, with SDL's share");
    }
    bench_figure_of(run, name, "own_ns", sides[0].median * to_ns, "  Throng's share, to a renderer that does nothing");
    bench_copy_figure(run, name, sides[0].median, (uint64_t)world->count * 4 * sizeof(throng_vertex));
}

static void measure_stage(bench *run, scene *world) {
    user *side = &world->idle;
    side->stage = throng_create_stage(side->context, NULL);
    for (uint32_t i = 0; i < world->count; i++) {
        throng_sprite sprite = throng_sprite_at(world->entities[i].x, world->entities[i].y);
        sprite.rotation = world->entities[i].rotation;
        sprite.flags = THRONG_SORT_BY_Y;
        sprite.playback = throng_play(side->art->clips[i % CAST_CLIPS], 0);
        throng_add_actor(side->context, side->stage, &sprite);
    }
    world->staged = true;
    bench_side alone = {.run = time_own_share, .user = world};
    bench_alternate(&alone, 1, bench_rounds(run, 15));
    bench_figure(run, "stage_own_ns", alone.median * 1e9 / world->count,
                 "Throng's share for an animated, sorted actor");
}

static user user_of(throng_context *context) {
    return (user){.context = context, .list = throng_create_list(context), .art = make_cast(context)};
}

void measure_costs(bench *run) {
    rig gl;
    peer sdl;
    rig_open(&gl, run, rig_desc(run, THRONG_NO_THREADS), true);
    scene world = {.count = bench_count(run, 100000, 3000),
                   .sdl = &sdl,
                   .gl = {.context = gl.context, .list = gl.list, .art = make_cast(gl.context)},
                   .idle = user_of(open_hosted(idle_renderer()))};
    peer_open(&sdl, run, &gl, world.gl.art->atlas, CAST_ATLAS_SIDE);
    world.adapted = user_of(open_hosted(throng_sdl_renderer(sdl.renderer)));
    world.entities = bench_alloc(world.count, sizeof *world.entities);
    world.keys = bench_alloc(world.count, sizeof *world.keys);
    uint64_t seed = 1;
    for (entity *each = world.entities; each < world.entities + world.count; each++) {
        each->x = bench_random_float(&seed, 0, SCREEN_WIDTH);
        each->y = bench_random_float(&seed, 0, SCREEN_HEIGHT);
        each->rotation = bench_random_float(&seed, 0, 6.28F);
        each->image = bench_random_below(&seed, CAST_IMAGES);
    }
    race(run, &world, "unsorted");
    world.sorted = true;
    race(run, &world, "sorted");
    measure_stage(run, &world);

    headless_let_go(gl.gl);
    throng_destroy(world.adapted.context);
    throng_destroy(world.idle.context);
    peer_close(&sdl);
    rig_close(&gl);
    void *blocks[] = {world.entities, world.keys, world.gl.art, world.adapted.art, world.idle.art};
    for (size_t i = 0; i < TG_COUNT(blocks); i++) {
        free(blocks[i]);
    }
}
