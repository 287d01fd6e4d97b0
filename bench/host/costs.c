/* CPU time for bench/race's scenes: through the adapter, by SDL_RenderCopyExF, and to a renderer that does nothing. */
#include "host.h"

#include "base/maths.h"
#include "race/batcher_sdl.h"
#include "race/with_throng.h"

#include <stdlib.h>
#include <throng/sdl.h>

/* A context with the cast in it, and the scene in its handles. */
typedef struct backend {
    rig ours;
    cast *art;
    scene world;
} backend;

typedef struct match {
    backend gl, adapted, idle;
    peer sdl;
    batcher *batcher;
    throng_stage stage;
} match;

static void on_gl(void *user) {
    record_scene(&((match *)user)->gl.world);
}

static void through_the_adapter(void *user) {
    backend *side = &((match *)user)->adapted;
    rig_play(&side->ours, record_scene, &side->world);
}

static void with_sdl_alone(void *user) {
    match *game = user;
    draw_batch_with_sdl(&game->sdl, batch_scene(game->batcher, &game->gl.world));
}

static double time_adapter(void *user) {
    match *game = user;
    step_scene(&game->adapted.world);
    return peer_frame(&game->sdl, through_the_adapter, game, DRAWS_DROPPED).cpu_seconds;
}

static double time_sdl(void *user) {
    match *game = user;
    step_scene(&game->gl.world);
    return peer_frame(&game->sdl, with_sdl_alone, game, DRAWS_DROPPED).cpu_seconds;
}

static double time_idle_renderer(match *game, frame_work *submit, void *user) {
    step_scene(&game->idle.world);
    double start = bench_cpu_seconds();
    rig_play(&game->idle.ours, submit, user);
    return bench_cpu_seconds() - start;
}

static double time_own_share(void *user) {
    match *game = user;
    return time_idle_renderer(game, record_scene, &game->idle.world);
}

static void compare_pictures(match *game, const char *name) {
    uint32_t count = game->gl.world.count;
    game->gl.world.count = game->adapted.world.count = thinned_out(&game->gl.world).count;
    peer_compare(&game->sdl, on_gl, through_the_adapter, game, name);
    peer_compare(&game->sdl, on_gl, with_sdl_alone, game, name);
    game->gl.world.count = game->adapted.world.count = count;
}

static void report_scene(bench *run, match *game, const char *name) {
    bench_side sides[] = {
        {.run = time_own_share, .user = game}, {.run = time_adapter, .user = game}, {.run = time_sdl, .user = game}};
    if (bench_has_peers(run)) {
        compare_pictures(game, name);
    }
    bench_alternate(sides, bench_has_peers(run) ? TG_COUNT(sides) : 1, bench_rounds(run, 15));
    double to_ns = 1e9 / game->gl.world.count;
    if (bench_has_peers(run)) {
        bench_figure_of(run, name, "speedup", sides[2].median / sides[1].median,
                        "CPU time: SDL_RenderCopyExF over the adapter");
        bench_figure_of(run, name, "sdl_ns", sides[2].median * to_ns, "  a sprite, by SDL_RenderCopyExF");
        bench_figure_of(run, name, "ns", sides[1].median * to_ns, "  through the adapter, with SDL's share");
    }
    bench_figure_of(run, name, "own_ns", sides[0].median * to_ns, "  Throng's share, to a renderer that does nothing");
    uint64_t quads = throng_get_stats(game->idle.ours.context).quads;
    bench_copy_figure(run, name, sides[0].median, quads * 4 * sizeof(throng_vertex));
}

static void measure_scene(bench *run, match *game, const scene_desc *desc, const char *name) {
    backend *backends[] = {&game->gl, &game->adapted, &game->idle};
    for (size_t i = 0; i < TG_COUNT(backends); i++) {
        backends[i]->world = make_scene(run, &backends[i]->ours, backends[i]->art, desc);
    }
    report_scene(run, game, name);
    for (size_t i = 0; i < TG_COUNT(backends); i++) {
        release_scene(&backends[i]->world);
    }
}

static void draw_stage(void *user) {
    const match *game = user;
    throng_draw_stage(game->idle.ours.list, game->stage);
}

static double time_stage(void *user) {
    return time_idle_renderer(user, draw_stage, user);
}

static void measure_stage(bench *run, match *game) {
    backend *side = &game->idle;
    side->world = make_scene(run, &side->ours, side->art, &plain_sorted_scene);
    game->stage = throng_create_stage(side->ours.context, NULL);
    for (uint32_t i = 0; i < side->world.count; i++) {
        const entity *each = &side->world.entities[i];
        throng_sprite sprite = throng_sprite_at(each->x, each->y);
        sprite.rotation = each->rotation;
        sprite.flags = THRONG_SORT_BY_Y;
        sprite.playback = side->world.playbacks[i];
        throng_add_actor(side->ours.context, game->stage, &sprite);
    }
    bench_side alone = {.run = time_stage, .user = game};
    bench_alternate(&alone, 1, bench_rounds(run, 15));
    bench_figure(run, "stage_own_ns", alone.median * 1e9 / side->world.count,
                 "Throng's share for an animated, sorted actor");
    release_scene(&side->world);
}

static void open_backend(backend *side, throng_renderer renderer) {
    side->ours.context = open_hosted(renderer);
    side->ours.list = throng_create_list(side->ours.context);
    side->ours.view = (throng_view){.width = SCREEN_WIDTH, .height = SCREEN_HEIGHT};
    side->art = make_cast(side->ours.context);
}

static void close_backend(backend *side) {
    throng_destroy(side->ours.context);
    free(side->art);
}

void measure_costs(bench *run) {
    match game = {.batcher = create_batcher(count_sprites(run, USUAL_SPRITES))};
    rig_open(&game.gl.ours, run, rig_desc(run, THRONG_NO_THREADS), true);
    game.gl.art = make_cast(game.gl.ours.context);
    peer_open(&game.sdl, run, &game.gl.ours, game.gl.art->atlas, CAST_ATLAS_SIDE);
    open_backend(&game.adapted, throng_sdl_renderer(game.sdl.renderer));
    open_backend(&game.idle, idle_renderer());

    measure_scene(run, &game, &game_scene, "game");
    measure_scene(run, &game, &plain_scene, "unsorted");
    measure_scene(run, &game, &plain_sorted_scene, "sorted");
    measure_stage(run, &game);

    headless_let_go(game.gl.ours.gl);
    close_backend(&game.adapted);
    close_backend(&game.idle);
    peer_close(&game.sdl);
    rig_close(&game.gl.ours);
    free(game.gl.art);
    destroy_batcher(game.batcher);
}
