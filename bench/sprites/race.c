#include "race.h"

#include <math.h>

uint32_t count_sprites(const bench *run, uint32_t usual) {
    return bench_count(run, usual, usual / 50);
}

size_t choose_cases(bench *run, const bench_case *cases, size_t count, const bench_case **chosen) {
    size_t found = 0;
    for (size_t i = 0; i < count && cases[i].name; i++) {
        if (bench_wants(run, cases[i].name)) {
            chosen[found++] = &cases[i];
        }
    }
    return found;
}

static frame_work *sdl_work(const bench_case *what) {
    return what->animated ? theirs_animated : theirs_still;
}

/* SDL, set to take the thread over from whichever context the scene is in. */
static peer sdl_beside(const scene *world) {
    peer sdl = *world->sdl;
    sdl.rival = world->ours;
    rig_make_current(world->ours);
    return sdl;
}

void compare_pictures(session *all, scene world, const bench_case *what) {
    world.flags = what->flags;
    if (all->renderers > SDL) {
        peer sdl = sdl_beside(&world);
        all->mismatch = fmax(all->mismatch, peer_compare(&sdl, what->ours, sdl_work(what), &world, what->name));
    }
    if (all->renderers > LOVE) {
        all->mismatch = fmax(all->mismatch, love_compare(&all->love, &world, what->ours, what->animated, what->name));
    }
}

static frame_cost draw_ours(contender *side) {
    frame_cost cost = rig_frame(side->world->ours, side->what->ours, side->world, side->draws);
    bench_require(cost.stats.sprites == side->world->count && cost.stats.skipped == 0, "%s: not every sprite was taken",
                  side->what->name);
    side->steady_allocations += ++side->frames > BENCH_WARM_UP_ROUNDS ? cost.allocations : 0;
    return cost;
}

static frame_cost draw_with_sdl(const contender *side) {
    peer sdl = sdl_beside(side->world);
    return peer_frame(&sdl, sdl_work(side->what), side->world, side->draws);
}

static double take_turn(void *user) {
    contender *side = user;
    scene *world = side->world;
    world->flags = side->what->flags;
    step_scene(world);
    side->last = side->who == THRONG ? draw_ours(side)
                 : side->who == SDL  ? draw_with_sdl(side)
                                     : love_frame(&side->all->love, world, side->what->animated, side->draws);
    return side->wall_time ? side->last.wall_seconds : side->last.cpu_seconds;
}

/* Last to first, so that Throng follows SDL, and finds the caches as a frame of other work leaves them. */
void race(contender *contenders, size_t count, int rounds) {
    bench_side *sides = bench_alloc(count, sizeof *sides);
    for (size_t i = 0; i < count; i++) {
        sides[i] = (bench_side){.run = take_turn, .user = &contenders[count - 1 - i]};
    }
    bench_alternate(sides, count, bench_rounds(&contenders->all->run, rounds));
    for (size_t i = 0; i < count; i++) {
        contenders[count - 1 - i].seconds = sides[i].median;
    }
    free(sides);
}
