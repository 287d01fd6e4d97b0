/* Stages whose actors move, beside drawing the same scene with no stage. */
#include "cases.h"

#include "base/maths.h"

static void take_step(scene *world, throng_vec2 *position) {
    float x = position->x + bench_random_float(&world->seed, -4, 4);
    float y = position->y + bench_random_float(&world->seed, -4, 4);
    *position = (throng_vec2){TG_CLAMP(x, 0, MAP_WIDTH), TG_CLAMP(y, 0, MAP_HEIGHT)};
}

/* Each frame another random 1% take a step. */
static void step_a_few(scene *world) {
    for (uint32_t i = 0; i < world->move_count; i++) {
        uint32_t *other = &world->shuffled[i + bench_random_below(&world->seed, world->count - i)];
        uint32_t chosen = *other;
        *other = world->shuffled[i];
        world->shuffled[i] = chosen;

        take_step(world, &world->entities[chosen].position);
        world->moves[i] = (move){world->actors[chosen], world->entities[chosen].position};
    }
}

static void step_all(scene *world) {
    for (uint32_t i = 0; i < world->count; i++) {
        take_step(world, &world->entities[i].position);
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

static void draw_in_bulk(void *user) {
    const scene *world = user;
    throng_sprites sprites = sprites_of(world);
    throng_draw_many(world->ours.list, &sprites);
}

static void move_a_few(void *user) {
    const scene *world = user;
    for (const move *each = world->moves; each < world->moves + world->move_count; each++) {
        throng_move_actor(world->ours.context, each->actor, each->to.x, each->to.y);
    }
    draw_stage(user);
}

static void move_all_in_bulk(void *user) {
    const scene *world = user;
    throng_sprites places = {.count = world->count, .positions = {&world->entities->position, sizeof(entity)}};
    throng_set_actors(world->ours.context, (throng_column){world->actors, 0}, &places);
    draw_stage(user);
}

static void move_all_one_by_one(void *user) {
    const scene *world = user;
    for (uint32_t i = 0; i < world->count; i++) {
        throng_vec2 to = world->entities[i].position;
        throng_move_actor(world->ours.context, world->actors[i], to.x, to.y);
    }
    draw_stage(user);
}

void measure_few_moving(bench *run, scene *world) {
    way idle = {.world = world, .list = world->ours.list, .submit = draw_stage};
    way moving = {.world = world, .list = world->ours.list, .update = step_a_few, .submit = move_a_few};
    for (int i = 0; i < 5; i++) {
        play_frame(&moving);
    }
    size_t stage_bytes = world->ours.memory.live_bytes - world->bytes_without_stage;

    way plain = {.world = world, .list = throng_create_list(world->ours.context), .submit = draw_one_by_one};
    bench_side sides[] = {
        {.run = time_way, .user = &plain}, {.run = time_way, .user = &idle}, {.run = time_way, .user = &moving}};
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
    rig_report_gpu_time(&world->ours, run, draw_stage, world);
    throng_destroy_list(plain.list);
}

void measure_all_moving(bench *run, scene *world) {
    way plain = {world, throng_create_list(world->ours.context), step_all, .submit = draw_in_bulk};
    way in_bulk = {world, world->ours.list, step_all, .submit = move_all_in_bulk};
    way by_call = {world, world->ours.list, step_all, .submit = move_all_one_by_one};
    bench_side sides[] = {
        {.run = time_way, .user = &plain}, {.run = time_way, .user = &in_bulk}, {.run = time_way, .user = &by_call}};
    bench_alternate(sides, TG_COUNT(sides), bench_rounds(run, 9));
    bench_figure(run, "draw_many_ms", sides[0].median * 1e3, "CPU time for a frame by throng_draw_many, all moving");
    bench_figure(run, "all_moving_ratio", sides[1].median / sides[0].median, "over that, by throng_set_actors");
    bench_figure(run, "all_moving_ms", sides[1].median * 1e3, "  its CPU time");
    bench_figure(run, "all_moving_upload_mib", to_mib(in_bulk.most_bytes), "  uploaded in the worst frame");
    bench_figure(run, "all_moving_by_call_ratio", sides[2].median / sides[0].median,
                 "over that, by a throng_move_actor each");
    bench_figure(run, "all_moving_by_call_ms", sides[2].median * 1e3, "  its CPU time");
    throng_destroy_list(plain.list);
}
