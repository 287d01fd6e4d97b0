#include "base/maths.h"
#include "common/art.h"
#include "common/rig.h"

#include <stdlib.h>

/* The map is ten screens each way, so a camera that is not zoomed out sees 1% of it. */
enum {
    ACTORS = 1000000,
    MAP_SCREENS = 10,
    MAP_WIDTH = MAP_SCREENS * SCREEN_WIDTH,
    MAP_HEIGHT = MAP_SCREENS * SCREEN_HEIGHT
};

typedef struct entity {
    throng_vec2 position;
    throng_playback playback;
} entity;

typedef struct move {
    throng_actor actor;
    throng_vec2 to;
} move;

typedef struct scene {
    rig ours;
    throng_stage stage;
    uint32_t count, move_count;
    uint64_t seed;
    entity *entities;
    throng_actor *actors;
    uint32_t *shuffled; /* the first `move_count` are those that move next */
    move *moves;
} scene;

/* One way of drawing the scene, with the list that it keeps from frame to frame. */
typedef struct way {
    scene *world;
    throng_list *list;
    frame_work *submit;
    uint64_t last_bytes, most_bytes, most_draws, most_upload_draws;
} way;

static void populate(scene *world, const cast *art) {
    world->entities = bench_alloc(world->count, sizeof *world->entities);
    world->actors = bench_alloc(world->count, sizeof *world->actors);
    world->shuffled = bench_alloc(world->count, sizeof *world->shuffled);
    world->moves = bench_alloc(world->move_count, sizeof *world->moves);
    for (uint32_t i = 0; i < world->count; i++) {
        entity *each = &world->entities[i];
        each->position.x = bench_random_float(&world->seed, 0, MAP_WIDTH);
        each->position.y = bench_random_float(&world->seed, 0, MAP_HEIGHT);
        throng_clip clip = art->clips[bench_random_below(&world->seed, CAST_CLIPS)];
        each->playback = throng_play(clip, -THRONG_MILLISECOND * bench_random_below(&world->seed, 1000));
        world->shuffled[i] = i;
    }
    throng_sprite base = throng_sprite_at(0, 0);
    base.flags = THRONG_SORT_BY_Y;
    throng_sprites sprites = {.count = world->count,
                              .base = &base,
                              .positions = {&world->entities->position, sizeof(entity)},
                              .playbacks = {&world->entities->playback, sizeof(entity)}};
    world->stage = throng_create_stage(world->ours.context, NULL);
    throng_add_actors(world->ours.context, world->stage, &sprites, world->actors, sizeof *world->actors);
}

/* Each frame another random 1% take a step. */
static void plan_moves(scene *world) {
    for (uint32_t i = 0; i < world->move_count; i++) {
        uint32_t *other = &world->shuffled[i + bench_random_below(&world->seed, world->count - i)];
        uint32_t chosen = *other;
        *other = world->shuffled[i];
        world->shuffled[i] = chosen;

        throng_vec2 *position = &world->entities[chosen].position;
        float x = position->x + bench_random_float(&world->seed, -4, 4);
        float y = position->y + bench_random_float(&world->seed, -4, 4);
        *position = (throng_vec2){TG_CLAMP(x, 0, MAP_WIDTH), TG_CLAMP(y, 0, MAP_HEIGHT)};
        world->moves[i] = (move){world->actors[chosen], *position};
    }
}

static void draw_one_by_one(void *user) {
    const scene *world = user;
    throng_list *list = world->ours.list;
    for (const entity *each = world->entities, *end = each + world->count; each < end; each++) {
        throng_sprite sprite = throng_sprite_at(each->position.x, each->position.y);
        sprite.flags = THRONG_SORT_BY_Y;
        sprite.playback = each->playback;
        throng_draw(list, &sprite);
    }
}

static void draw_idle(void *user) {
    const scene *world = user;
    throng_draw_stage(world->ours.list, world->stage);
}

static void draw_moving(void *user) {
    const scene *world = user;
    for (const move *each = world->moves; each < world->moves + world->move_count; each++) {
        throng_move_actor(world->ours.context, each->actor, each->to.x, each->to.y);
    }
    draw_idle(user);
}

static frame_cost play_frame(const way *how) {
    scene *world = how->world;
    if (how->submit == draw_moving) {
        plan_moves(world);
    }
    world->ours.list = how->list;
    world->ours.view.now += THRONG_SECOND / 60;
    return rig_frame(&world->ours, how->submit, world, DRAWS_DROPPED);
}

/* The frame that counts follows one of its own kind, as it would in a game. */
static double run_way(void *user) {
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

static uint64_t count_visible(const scene *world) {
    const throng_camera *camera = &world->ours.view.camera;
    tg_box screen = tg_box_of_rect((throng_rect){camera->x, camera->y, SCREEN_WIDTH, SCREEN_HEIGHT});
    uint64_t visible = 0;
    for (const entity *each = world->entities; each < world->entities + world->count; each++) {
        visible +=
            tg_boxes_overlap(tg_box_grown(tg_box_with(tg_empty_box(), each->position), CAST_SIDE / 2.0F), screen);
    }
    return visible;
}

static void measure_panning(bench *run, const way *idle) {
    enum { FRAMES = 200 };
    scene *world = idle->world;
    size_t frames = run->quick ? 5 : (size_t)bench_rounds(run, FRAMES);
    double seconds[FRAMES];
    uint64_t sent = 0;
    uint64_t visible = 0;
    for (size_t i = 0; i < frames; i++) {
        world->ours.view.camera = (throng_camera){.x = 1000 + 13 * (float)i, .y = 1000 + 7 * (float)i};
        frame_cost cost = play_frame(idle);
        seconds[i] = cost.cpu_seconds;
        sent += TG_MAX(cost.stats.actors, cost.stats.quads);
        visible += count_visible(world);
    }
    bench_figure(run, "overdraw", (double)sent / (double)visible, "actors sent over actors visible, panning over 1%");
    bench_figure(run, "panning_ms", bench_percentile(seconds, frames, 0.5) * 1e3, "  the median CPU time for a frame");
    bench_figure(run, "panning_p99_ms", bench_percentile(seconds, frames, 0.99) * 1e3, "  the 99th percentile");
}

static void measure(bench *run, scene *world, const cast *art) {
    way idle = {.world = world, .list = world->ours.list, .submit = draw_idle};
    way moving = {.world = world, .list = world->ours.list, .submit = draw_moving};
    size_t bytes_before = world->ours.memory.live_bytes;
    populate(world, art);
    world->ours.view.camera.zoom = 1.0F / MAP_SCREENS;
    for (int i = 0; i < 5; i++) {
        play_frame(&moving);
    }
    size_t stage_bytes = world->ours.memory.live_bytes - bytes_before;

    way plain = {.world = world, .list = throng_create_list(world->ours.context), .submit = draw_one_by_one};
    bench_side sides[] = {
        {.run = run_way, .user = &plain}, {.run = run_way, .user = &idle}, {.run = run_way, .user = &moving}};
    bench_alternate(sides, TG_COUNT(sides), bench_rounds(run, 15));
    bench_figure(run, "one_by_one_ms", sides[0].median * 1e3, "CPU time for a frame with no stage");
    bench_copy_figure(run, "one_by_one", sides[0].median, plain.last_bytes);
    bench_figure(run, "idle_fraction", sides[1].median / sides[0].median, "of that, on a stage where nothing changes");
    bench_figure(run, "idle_ms", sides[1].median * 1e3, "  its CPU time");
    bench_figure(run, "idle_upload_bytes", (double)idle.most_bytes, "  uploaded in the worst frame");
    bench_figure(run, "moving_fraction", sides[2].median / sides[0].median, "of that, with 1% moving each frame");
    bench_figure(run, "moving_ms", sides[2].median * 1e3, "  its CPU time");
    bench_copy_figure(run, "moving", sides[2].median, moving.last_bytes);
    bench_figure(run, "moving_upload_mib", to_mib(moving.most_bytes), "  uploaded in the worst frame");
    bench_figure(run, "moving_upload_draws", (double)moving.most_upload_draws,
                 "  draw calls that only write to a table");
    bench_figure(run, "draws", (double)TG_MAX(idle.most_draws, moving.most_draws),
                 "draw calls to the screen in the worst frame");
    bench_figure(run, "bytes_per_actor", (double)stage_bytes / world->count, "in RAM, with the list that draws them");
    rig_report_gpu_time(&world->ours, run, draw_idle, world);
    measure_panning(run, &idle);
    bench_heap_figure(run, &world->ours.memory);
}

int main(int argc, char **argv) {
    bench run =
        bench_begin("stage", "1,000,000 animated, y-sorted actors, beside drawing them one by one.", argc, argv);
    scene world = {.count = bench_count(&run, ACTORS, ACTORS / 50), .seed = 1};
    world.move_count = world.count / 100;
    rig_open(&world.ours, &run, rig_desc(&run, THRONG_NO_THREADS), false);
    cast *art = make_cast(world.ours.context);
    measure(&run, &world, art);
    rig_close(&world.ours);
    free(art);
    free(world.entities);
    free(world.actors);
    free(world.shuffled);
    free(world.moves);
    return bench_end(&run);
}
