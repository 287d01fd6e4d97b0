#include "scene.h"

#include "base/maths.h"

enum { COMPARED_SPRITES = 2000 };

static const char flash_source[] = "vec4 pixel(ThrongPixel p) {\n"
                                   "    return vec4(mix(p.color.rgb, p.custom.rgb, p.custom.a), p.color.a);\n"
                                   "}\n";

static void add_entity(scene *world, const cast *art, uint32_t index) {
    uint64_t *seed = &world->seed;
    entity *each = &world->entities[index];
    bool hidden = world->mostly_hidden && bench_random_below(seed, 10) != 0;
    float side = bench_random_below(seed, 2) ? 1.5F : -1.5F;
    each->position.x = bench_random_float(seed, 0, SCREEN_WIDTH) + (hidden ? side * SCREEN_WIDTH : 0);
    each->position.y = bench_random_float(seed, 0, SCREEN_HEIGHT);
    each->rotation = bench_random_float(seed, 0, FULL_TURN);
    each->cell = (uint16_t)bench_random_below(seed, CAST_IMAGES);
    each->image = art->images[each->cell];
    each->phase_ms = (uint16_t)bench_random_below(seed, CAST_CLIP_FRAMES * CAST_HOLD_MS);
    world->playbacks[index] =
        throng_play(art->clips[each->cell / CAST_CLIP_FRAMES], -each->phase_ms * THRONG_MILLISECOND);

    /* Different for each sprite, but too faint to spoil the comparison with SDL, which has no such thing. */
    throng_custom *custom = &world->customs[index];
    for (int i = 0; i < 4; i++) {
        custom->values[i] = bench_random_float(seed, 0, i < 3 ? 1 : 0.01F);
    }
    custom->bits = index;
}

scene make_scene(rig *ours, peer *sdl, const cast *art, uint32_t count, bool mostly_hidden) {
    scene world = {.ours = ours,
                   .list = ours->list,
                   .sdl = sdl,
                   .count = count,
                   .mostly_hidden = mostly_hidden,
                   .scale = 1,
                   .seed = 1};
    rig_make_current(ours);
    world.flash = throng_create_material(ours->context, "flash", flash_source);
    world.entities = bench_alloc(count, sizeof *world.entities);
    world.playbacks = bench_alloc(count, sizeof *world.playbacks);
    world.customs = bench_alloc(count, sizeof *world.customs);
    world.keys = bench_alloc(count, sizeof *world.keys);
    for (uint32_t i = 0; i < CAST_IMAGES; i++) {
        world.cells[i] = (SDL_Rect){cast_x(i), cast_y(i), CAST_SIDE, CAST_SIDE};
    }
    for (uint32_t i = 0; i < count; i++) {
        add_entity(&world, art, i);
    }
    step_scene(&world);
    return world;
}

void release_scene(scene *world) {
    free(world->entities);
    free(world->playbacks);
    free(world->customs);
    free(world->keys);
}

scene thinned_out(const scene *world) {
    scene few = *world;
    few.count = TG_MIN(few.count, COMPARED_SPRITES);
    return few;
}

void step_scene(scene *world) {
    world->now_ms += 16;
    world->ours->view.now = world->now_ms * THRONG_MILLISECOND;
    for (entity *each = world->entities; each < world->entities + world->count; each++) {
        float y = each->position.y + bench_random_float(&world->seed, 0, 2);
        each->position.y = y < SCREEN_HEIGHT ? y : y - SCREEN_HEIGHT;
        each->rotation += each->rotation < FULL_TURN ? 0.01F : -FULL_TURN;
    }
}
