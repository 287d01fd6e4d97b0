#include "scene.h"

#include "base/maths.h"

#include <stdlib.h>

throng_sprites sprites_of(const scene *world) {
    return (throng_sprites){.count = world->count,
                            .base = &world->base,
                            .positions = {&world->entities->position, sizeof(entity)},
                            .playbacks = {&world->entities->playback, sizeof(entity)}};
}

static void populate(scene *world, uint32_t oldest_ms) {
    world->entities = bench_alloc(world->count, sizeof *world->entities);
    world->actors = bench_alloc(world->count, sizeof *world->actors);
    world->shuffled = bench_alloc(world->count, sizeof *world->shuffled);
    world->moves = bench_alloc(world->move_count, sizeof *world->moves);
    for (uint32_t i = 0; i < world->count; i++) {
        entity *each = &world->entities[i];
        each->position.x = bench_random_float(&world->seed, 0, MAP_WIDTH);
        each->position.y = bench_random_float(&world->seed, 0, MAP_HEIGHT);
        throng_clip clip = world->art->clips[bench_random_below(&world->seed, CAST_CLIPS)];
        each->playback = throng_play(clip, -THRONG_MILLISECOND * bench_random_below(&world->seed, oldest_ms));
        world->shuffled[i] = i;
    }
}

void open_scene(scene *world, const bench *run, uint32_t count, cast_style style) {
    *world = (scene){.base = throng_sprite_at(0, 0), .count = count, .seed = 1, .move_count = count / 100};
    world->base.flags = THRONG_SORT_BY_Y;
    rig_open(&world->ours, run, rig_desc(run, THRONG_NO_THREADS), false);
    world->ours.view.camera.zoom = 1.0F / MAP_SCREENS;
    world->art = make_styled_cast(world->ours.context, paint_blob, style);
    /* Where clips are linked, half of the actors are past the first link, and some reach one in every frame. */
    populate(world, style == CAST_LOOPS ? 1000 : 2 * CAST_LINK_MS);

    world->bytes_without_stage = world->ours.memory.live_bytes;
    throng_sprites sprites = sprites_of(world);
    world->stage = throng_create_stage(world->ours.context, NULL);
    throng_add_actors(world->ours.context, world->stage, &sprites, world->actors, sizeof *world->actors);
}

void close_scene(scene *world) {
    rig_close(&world->ours);
    free(world->art);
    free(world->entities);
    free(world->actors);
    free(world->shuffled);
    free(world->moves);
}

void draw_stage(void *user) {
    const scene *world = user;
    throng_draw_stage(world->ours.list, world->stage);
}

frame_cost play_frame(const way *how) {
    scene *world = how->world;
    if (how->update) {
        how->update(world);
    }
    throng_list *usual = world->ours.list;
    world->ours.list = how->list;
    world->ours.view.now += THRONG_SECOND / 60;
    frame_cost cost = rig_frame(&world->ours, how->submit, world, DRAWS_DROPPED);
    world->ours.list = usual;
    return cost;
}

/* The frame that counts follows one of its own kind, as it would in a game. */
double time_way(void *user) {
    way *how = user;
    play_frame(how);
    frame_cost cost = play_frame(how);
    bench_require(cost.stats.quads >= how->world->count, "not every actor was drawn");
    how->last_bytes = cost.stats.bytes_uploaded;
    how->most_bytes = TG_MAX(how->most_bytes, cost.stats.bytes_uploaded);
    how->most_draws = TG_MAX(how->most_draws, cost.stats.draws);
    how->most_upload_draws = TG_MAX(how->most_upload_draws, cost.draws - cost.stats.draws);
    return cost.cpu_seconds;
}
