#include "scene.h"

#include "base/maths.h"

#include <stdlib.h>

enum { COMPARED_SPRITES = 1500, QUICK_SPRITES = 2000, LATEST_START_MS = 4000, FIRST_FRAME_MS = 5000, FRAME_MS = 16 };

const scene_desc plain_scene = {"plain", "100,000 still images in view, with one tint and scale", USUAL_SPRITES,
                                .rounds = 101};

const scene_desc plain_sorted_scene = {"plain_sorted", "the same, sorted by y", USUAL_SPRITES, .rounds = 101,
                                       .sorted = true};

const scene_desc game_scene = {.name = "game",
                               .meaning = "100,000 animated and y-sorted, tinted, scaled and flipped; half off screen",
                               .count = USUAL_SPRITES,
                               .rounds = 101,
                               .game = true,
                               .sorted = true};

const scene_desc game_drawn_scene = {.name = "game_drawn",
                                     .meaning = "the game really drawn, at 8 px: CPU time of all threads",
                                     .count = USUAL_SPRITES,
                                     .rounds = 9,
                                     .game = true,
                                     .sorted = true,
                                     .drawn = true};

uint32_t count_sprites(const bench *run, uint32_t usual) {
    return bench_count(run, usual, TG_MAX(usual / 50, QUICK_SPRITES));
}

static entity random_entity(uint64_t *seed, float map_width) {
    entity each = {0};
    uint8_t shade = (uint8_t)(200 + bench_random_below(seed, 55));
    each.x = bench_random_float(seed, 0, map_width);
    each.y = bench_random_float(seed, 0, SCREEN_HEIGHT);
    each.rotation = bench_random_float(seed, 0, 6);
    each.scale = bench_random_float(seed, 0.8F, 1.2F);
    each.tint = throng_rgba(255, shade, shade, 255);
    each.start_ms = bench_random_below(seed, LATEST_START_MS);
    each.image = (uint16_t)bench_random_below(seed, CAST_IMAGES);
    each.clip = (uint16_t)bench_random_below(seed, CAST_CLIPS);
    each.left = bench_random_below(seed, 2);
    return each;
}

static bulk_entity to_bulk(const entity *each) {
    return (bulk_entity){.position = {each->x, each->y},
                         .scale = {each->scale, each->scale},
                         .rotation = each->rotation,
                         .tint = each->tint,
                         .flags = THRONG_SORT_BY_Y | (each->left ? THRONG_FLIP_X : 0),
                         .start_ms = each->start_ms};
}

scene make_scene(const bench *run, rig *ours, const cast *art, const scene_desc *desc) {
    scene world = {.desc = *desc,
                   .ours = ours,
                   .art = art,
                   .count = count_sprites(run, desc->count),
                   .scale = desc->drawn ? 0.25F : 1,
                   .now_ms = FIRST_FRAME_MS,
                   .seed = 1};
    world.entities = bench_alloc(world.count, sizeof *world.entities);
    world.playbacks = bench_alloc(world.count, sizeof *world.playbacks);
    world.bulk_entities = desc->bulk ? bench_alloc(world.count, sizeof *world.bulk_entities) : NULL;
    for (uint32_t i = 0; i < world.count; i++) {
        entity *each = &world.entities[i];
        *each = random_entity(&world.seed, desc->game ? 2 * SCREEN_WIDTH : SCREEN_WIDTH);
        world.playbacks[i] = throng_play(art->clips[each->clip], each->start_ms * THRONG_MILLISECOND);
        if (desc->bulk) {
            world.bulk_entities[i] = to_bulk(each);
        }
    }
    ours->view.now = world.now_ms * THRONG_MILLISECOND;
    return world;
}

void release_scene(scene *world) {
    free(world->entities);
    free(world->bulk_entities);
    free(world->playbacks);
}

static void step_clock(scene *world) {
    world->now_ms += FRAME_MS;
    world->ours->view.now = world->now_ms * THRONG_MILLISECOND;
}

void step_scene(scene *world) {
    step_clock(world);
    for (entity *each = world->entities; each < world->entities + world->count; each++) {
        each->x += bench_random_float(&world->seed, -0.5F, 0.5F);
        each->y += bench_random_float(&world->seed, -0.5F, 0.5F);
    }
}

void step_bulk_scene(scene *world) {
    step_clock(world);
    for (bulk_entity *each = world->bulk_entities; each < world->bulk_entities + world->count; each++) {
        each->position.x += bench_random_float(&world->seed, -0.5F, 0.5F);
        each->position.y += bench_random_float(&world->seed, -0.5F, 0.5F);
    }
}

scene thinned_out(const scene *world) {
    scene few = *world;
    few.count = TG_MIN(few.count, COMPARED_SPRITES);
    return few;
}
