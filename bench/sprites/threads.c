/* A million animated, sorted sprites on two threads, in wall time. There are two ways to use the second: the game
 * records into two lists at once and joins them, and a context with a worker shares its culling and sorting. */
#include "race.h"

typedef struct halves {
    const scene *whole;
    frame_work *record;
} halves;

static void record_half(void *user, uint32_t second) {
    const halves *job = user;
    scene half = *job->whole;
    uint32_t middle = half.count / 2;
    half.count = second ? half.count - middle : middle;
    if (second) {
        half.entities += middle;
        half.playbacks += middle;
        half.list = half.second_list;
        throng_begin(half.list, &half.ours->view);
    }
    job->record(&half);
}

static void record_on_two_threads(const scene *world, frame_work *record) {
    tg_jobs_share(world->game_jobs, 2, record_half, &(halves){world, record});
    throng_append(world->list, world->second_list);
}

static void in_two_lists(void *user) {
    record_on_two_threads(user, ours_animated);
}

static void in_two_lists_in_bulk(void *user) {
    record_on_two_threads(user, ours_animated_in_bulk);
}

static const bench_case alone = {"million_one_thread", NULL, ours_animated, THRONG_SORT_BY_Y, true};

static const bench_case shared[] = {
    {"million_worker", "one thread's wall time over that with a worker", ours_animated, THRONG_SORT_BY_Y, true},
    {"million_two_threads", "the same, also recording two lists at once", in_two_lists, THRONG_SORT_BY_Y, true},
    {"million_bulk_two_threads", "the same, through the bulk call", in_two_lists_in_bulk, THRONG_SORT_BY_Y, true},
};

static void race_threads(session *all, scene *plain, scene *helped, const bench_case *const *cases, size_t count) {
    contender sides[TG_COUNT(shared) + 2];
    for (size_t i = 0; i < count; i++) {
        compare_pictures(all, thinned_out(helped), cases[i]);
        sides[i] = (contender){all, helped, cases[i], THRONG, DRAWS_DROPPED, .wall_time = true};
    }
    contender *one_thread = &sides[count];
    contender *sdl = &sides[count + 1];
    *one_thread = (contender){all, plain, &alone, THRONG, DRAWS_DROPPED, .wall_time = true};
    *sdl = (contender){all, plain, &alone, SDL, DRAWS_DROPPED, .wall_time = true};
    bool with_sdl = all->renderers > SDL;
    race(sides, count + 1 + with_sdl, 7);

    double to_ns = 1e9 / plain->count;
    bench_figure_of(&all->run, alone.name, "ns", one_thread->seconds * to_ns,
                    "wall time for each sprite, on one thread");
    for (const contender *side = sides; side < one_thread; side++) {
        const char *name = side->what->name;
        bench_figure_of(&all->run, name, "gain", one_thread->seconds / side->seconds, side->what->meaning);
        bench_figure_of(&all->run, name, "ns", side->seconds * to_ns, "  our wall time for each sprite");
        if (with_sdl) {
            bench_figure_of(&all->run, name, "speedup", sdl->seconds / side->seconds, "  SDL's wall time over ours");
        }
        bench_copy_figure(&all->run, name, side->seconds, side->last.stats.bytes_uploaded);
    }
}

void measure_threads(session *all) {
    const bench_case *cases[TG_COUNT(shared)];
    size_t count = choose_cases(&all->run, shared, TG_COUNT(shared), cases);
    if (count == 0) {
        return;
    }
    rig with_worker;
    rig_open(&with_worker, &all->run, rig_desc(&all->run, 1), true);
    cast *art = make_cast(with_worker.context);
    scene helped = make_scene(&with_worker, &all->sdl, art, count_sprites(&all->run, MILLION), false);
    scene plain = make_scene(&all->ours, &all->sdl, all->art, helped.count, false);
    throng_allocator allocator = tg_system_allocator();
    helped.second_list = throng_create_list(with_worker.context);
    helped.game_jobs = tg_jobs_create(&allocator, &(throng_jobs){.workers = 1});
    bench_require(helped.second_list && helped.game_jobs, "out of memory");

    race_threads(all, &plain, &helped, cases, count);

    tg_jobs_destroy(helped.game_jobs);
    release_scene(&plain);
    release_scene(&helped);
    rig_close(&with_worker);
    free(art);
}
