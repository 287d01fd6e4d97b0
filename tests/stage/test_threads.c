/* The picture does not depend on how many threads record, cull or sort. */
#include "repertoire.h"

#include <pthread.h>

enum { SIDE = 64, RECORDERS = 4, MOST_HOST_JOBS = 512 };

typedef struct recorder {
    throng_list *list;
    const throng_view *view;
    const repertoire *art;
    throng_stage stage;
    uint64_t seed;
} recorder;

static void record(const recorder *job, throng_list *list) {
    uint64_t seed = job->seed;
    for (int i = 0; i < 200; i++) {
        costume worn;
        random_costume(&worn, job->art, &seed, WITH_EVERYTHING, 90);
        throng_set_scissor(list, i % 50 < 40 ? NULL : &(throng_rect){(float)job->seed * 5, 8, 30, 30});
        throng_draw(list, &worn.sprite);
    }
    throng_set_scissor(list, NULL);
    if (job->stage.id) {
        throng_draw_stage(list, job->stage);
    }
}

static void *record_alone(void *argument) {
    const recorder *job = argument;
    throng_begin(job->list, job->view);
    record(job, job->list);
    return NULL;
}

TEST(lists_recorded_on_threads_merge_in_a_fixed_order) {
    scene *s = scene_open(&(throng_desc){.page_size = 64}, SIDE, SIDE);
    repertoire art = make_repertoire(s);
    recorder jobs[RECORDERS];
    pthread_t threads[RECORDERS];
    s->view.now = THRONG_SECOND / 3;
    for (int i = 0; i < RECORDERS; i++) {
        jobs[i] = (recorder){throng_create_list(s->context), &s->view, &art, {0}, (uint64_t)i + 1};
    }
    jobs[2].stage = throng_create_stage(s->context, NULL);
    add_actor(s, jobs[2].stage, clip_sprite(art.clips[1], 30, 30));
    for (int i = 0; i < RECORDERS; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, record_alone, &jobs[i]), 0);
    }
    /* The context's thread flushes while the others record. */
    scene_begin(s);
    for (int i = 0; i < RECORDERS; i++) {
        record(&jobs[i], s->list);
    }
    picture wanted = scene_finish(s);
    scene_begin(s);
    for (int i = 0; i < RECORDERS; i++) {
        pthread_join(threads[i], NULL);
        throng_append(s->list, jobs[i].list);
    }
    assert_picture(scene_finish(s), wanted);
    scene_close(s);
}

/* A host's job system: a thread for each job. */
typedef struct host_jobs {
    struct host_job {
        pthread_t thread;
        void (*run)(void *argument);
        void *argument;
    } jobs[MOST_HOST_JOBS];
    int count;
} host_jobs;

static void *run_host_job(void *argument) {
    const struct host_job *job = argument;
    job->run(job->argument);
    return NULL;
}

static void submit(void *user, void (*run)(void *argument), void *argument) {
    host_jobs *host = user;
    require(host->count < MOST_HOST_JOBS);
    struct host_job *job = &host->jobs[host->count++];
    job->run = run;
    job->argument = argument;
    assert_int_equal(pthread_create(&job->thread, NULL, run_host_job, job), 0);
}

enum { DOTS = 560000, STAGED_DOTS = 270000 };

/* A pixel of a colour of its own. Each is in view but for a few, and there are many ties. */
static throng_sprite random_dot(uint64_t *seed) {
    uint32_t place = random_next(seed);
    uint32_t look = random_next(seed);
    throng_sprite dot =
        throng_rect_sprite((throng_rect){(float)(place % (SIDE + 2)), (float)(place >> 26), 1, 1},
                           throng_rgba((uint8_t)look, (uint8_t)(look >> 8), (uint8_t)(place >> 8), 255));
    dot.depth = (float)(look >> 16 & 127) * 0.37F - 20;
    dot.layer = (int16_t)(look >> 31);
    return dot;
}

static picture frontmost_dots(void) {
    static float ranks[SIDE][SIDE];
    picture wanted = solid_picture(SIDE, SIDE, CLEAR);
    uint64_t seed = 1;
    for (int i = 0; i < DOTS; i++) {
        throng_sprite dot = random_dot(&seed);
        float rank = dot.depth + 100 * (float)(dot.layer + 1);
        if (dot.x < SIDE && rank >= ranks[(int)dot.y][(int)dot.x]) {
            ranks[(int)dot.y][(int)dot.x] = rank;
            *pixel_at(wanted, (int)dot.x, (int)dot.y) = dot.tint;
        }
    }
    return wanted;
}

static picture draw_dots(throng_jobs jobs, int staged) {
    scene *s = scene_open(&(throng_desc){.jobs = jobs}, SIDE, SIDE);
    throng_stage stage = throng_create_stage(s->context, NULL);
    uint64_t seed = 1;
    /* Once its image is known, the workers can settle every dot. */
    scene_draw(s, (throng_sprite[]){throng_rect_sprite((throng_rect){0, 0, 1, 1}, RED)}, 1);
    throng_draw_stage(scene_begin(s), stage);
    for (int i = 0; i < DOTS; i++) {
        throng_sprite dot = random_dot(&seed);
        if (i < staged) {
            add_actor(s, stage, dot);
        } else {
            throng_draw(s->list, &dot);
        }
    }
    picture drawn = scene_finish(s);
    scene_close(s);
    return drawn;
}

TEST(large_culls_and_sorts_give_one_picture_for_any_number_of_workers) {
    static host_jobs host;
    picture wanted = frontmost_dots();
    assert_picture(draw_dots((throng_jobs){.workers = THRONG_NO_THREADS}, 0), wanted);
    assert_picture(draw_dots((throng_jobs){.workers = 1}, STAGED_DOTS), wanted);
    assert_picture(draw_dots((throng_jobs){submit, &host, 3}, 0), wanted);
    assert_picture(draw_dots((throng_jobs){.workers = 8}, 0), wanted);
    require(host.count >= 3);
    for (int i = 0; i < host.count; i++) {
        pthread_join(host.jobs[i].thread, NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_recorded_on_threads_merge_in_a_fixed_order),
        cmocka_unit_test(large_culls_and_sorts_give_one_picture_for_any_number_of_workers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
