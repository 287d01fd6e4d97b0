#include "with_sdl.h"

#include "batcher_sdl.h"
#include "with_throng.h"

typedef struct match {
    scene world;
    peer *sdl;
    batcher *batcher;
} match;

static void draw_with_sdl(void *user) {
    const match *game = user;
    draw_batch_with_sdl(game->sdl, batch_scene(game->batcher, &game->world));
}

static void record_with_throng(void *user) {
    record_scene(&((match *)user)->world);
}

static draw_calls draws_of(const match *game) {
    return game->world.desc.drawn ? DRAWS_KEPT : DRAWS_DROPPED;
}

static double seconds_of(const match *game, frame_cost cost) {
    return game->world.desc.drawn ? cost.wall_seconds : cost.cpu_seconds;
}

static double time_throng(void *user) {
    match *game = user;
    step_scene(&game->world);
    return seconds_of(game, rig_frame(game->world.ours, record_with_throng, game, draws_of(game)));
}

static double time_sdl(void *user) {
    match *game = user;
    step_scene(&game->world);
    return seconds_of(game, peer_frame(game->sdl, draw_with_sdl, game, draws_of(game)));
}

static void play(bench *run, peer *sdl, const cast *art, const scene_desc *desc, const char *stem) {
    match game = {.world = make_scene(run, sdl->rival, art, desc), .sdl = sdl};
    game.batcher = create_batcher(game.world.count);
    match few = {thinned_out(&game.world), sdl, game.batcher};
    peer_compare(sdl, record_with_throng, draw_with_sdl, &few, desc->name);

    bench_side sides[] = {{.run = time_throng, .user = &game}, {.run = time_sdl, .user = &game}};
    bench_alternate(sides, 2, bench_rounds(run, desc->rounds));
    double ours = sides[0].median;
    double theirs = sides[1].median;
    bench_figure_of(run, stem, "sdl_ms", theirs * 1e3,
                    desc->drawn ? "SDL's wall time for that frame really drawn"
                                : "SDL's CPU time for the game's frame");
    bench_figure_of(run, stem, "sdl_ns", theirs * 1e9 / game.world.count, "  for a sprite");
    bench_figure_of(run, stem, "beside_sdl_ms", ours * 1e3, "  ours for a frame, taking turns with SDL");
    bench_figure_of(run, stem, "sdl_speedup", theirs / ours, "  SDL's over ours");
    destroy_batcher(game.batcher);
    release_scene(&game.world);
}

void race_sdl(bench *run) {
    if (!bench_wants(run, "sdl") || !bench_has_peers(run)) {
        return;
    }
    rig ours;
    peer sdl;
    rig_open(&ours, run, rig_desc(run, THRONG_NO_THREADS), true);
    cast *art = make_styled_cast(ours.context, paint_tile, CAST_LOOPS);
    peer_open(&sdl, run, &ours, art->atlas, CAST_ATLAS_SIDE);
    play(run, &sdl, art, &game_scene, "game");
    play(run, &sdl, art, &game_drawn_scene, "whole_frame");
    peer_close(&sdl);
    rig_close(&ours);
    free(art);
}
