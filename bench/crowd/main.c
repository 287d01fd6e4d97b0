#include "lens.h"
#include "million.h"
#include "skinner.h"

#include "bake/bake.h"
#include "common/rig.h"
#include "common/source.h"

#include <stdlib.h>
#include <throng/crowd.h>

enum { LARGE_CROWD = 100000, ARMY = 50000, SMALL_CROWD = 1000 };

/* Individuals on mixed clips, standing in a square. */
typedef struct field {
    rig *ours;
    throng_crowd crowd;
    throng_member *members;
    uint32_t count;
    float side;
    throng_scene scene;
    throng_crowd_pass pass;
    skinner *baseline;
    throng_crowd props[2];
    throng_vec3 *positions;
    throng_quat *rotations;
} field;

static field make_field(rig *ours, throng_model model, uint32_t count) {
    uint32_t columns = (uint32_t)ceil(sqrt(count));
    field f = {ours, throng_create_crowd(ours->context, model), bench_alloc(count, sizeof(throng_member)), count,
               .side = 1.2F * (float)columns};
    throng_vec3 *positions = f.positions = bench_alloc(count, sizeof *positions);
    f.rotations = bench_alloc(count, sizeof *f.rotations);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / columns;
        positions[i] = (throng_vec3){1.2F * (float)(i % columns) - f.side / 2, 0, 1.2F * (float)row - f.side / 2};
    }
    throng_individuals individuals = {.count = count, .positions = {positions, 0}};
    throng_add_members(ours->context, f.crowd, &individuals, f.members, 0);
    throng_vary_crowd(ours->context, f.crowd, &(throng_variation){.seed = 1, .speed = 0.2F, .shade = 0.3F});
    return f;
}

static void free_field(field *f) {
    for (size_t i = 0; i < TG_COUNT(f->props) && f->props[i].id; i++) {
        throng_destroy_crowd(f->ours->context, f->props[i]);
    }
    throng_destroy_crowd(f->ours->context, f->crowd);
    free(f->members);
    free(f->positions);
    free(f->rotations);
}

static void aim(field *f, float angle, float distance, float height) {
    throng_vec3 eye = {distance * f->side * sinf(angle), height * f->side, distance * f->side * cosf(angle)};
    f->scene = look_at(eye, (throng_vec3){0}, 1, (float)SCREEN_WIDTH / SCREEN_HEIGHT);
}

static void draw_ours(void *user) {
    field *f = user;
    throng_view view = f->ours->view;
    view.scene = &f->scene;
    throng_draw_crowd(f->ours->context, f->crowd, &view, &f->pass);
    for (size_t i = 0; i < TG_COUNT(f->props) && f->props[i].id; i++) {
        throng_draw_crowd(f->ours->context, f->props[i], &view, &f->pass);
    }
}

static void draw_baseline(void *user) {
    field *f = user;
    skinner_draw(f->baseline, &(throng_view){.now = f->ours->view.now, .scene = &f->scene});
}

/* Each frame, another 1% start to fade into another clip. */
static void draw_changing(void *user) {
    field *f = user;
    throng_context *context = f->ours->context;
    throng_time now = f->ours->view.now;
    uint64_t seed = (uint64_t)now;
    for (uint32_t i = 0; i < f->count / 100; i++) {
        throng_individual other;
        throng_get_member(context, f->members[i], &other);
        throng_fade_member(context, f->members[bench_random_below(&seed, f->count)],
                           throng_play(other.motion.playbacks[0].clip, now), THRONG_SECOND / 4, now);
    }
    draw_ours(f);
}

/* The game's own work, which is not measured: each member walks and turns on a circle of its own. */
static void step(field *f) {
    float seconds = (float)throng_to_seconds(f->ours->view.now);
    for (uint32_t i = 0; i < f->count; i++) {
        float angle = seconds + (float)(i % 97);
        f->positions[i] = tg_add_times(f->positions[i], (throng_vec3){sinf(angle), 0, cosf(angle)}, 1.0F / 60);
        f->rotations[i] = throng_turn((throng_vec3){0, 1, 0}, angle);
    }
}

static void draw_moving(void *user) {
    field *f = user;
    throng_individuals moved = {.count = f->count, .positions = {f->positions, 0}, .rotations = {f->rotations, 0}};
    throng_set_members(f->ours->context, (throng_column){f->members, 0}, &moved);
    draw_ours(f);
}

static void draw_moving_by_call(void *user) {
    field *f = user;
    for (uint32_t i = 0; i < f->count; i++) {
        throng_move_member(f->ours->context, f->members[i], f->positions[i], f->rotations[i]);
    }
    draw_ours(f);
}

static frame_cost next_frame(field *f, frame_work *work, draw_calls draws) {
    f->ours->view.now += THRONG_SECOND / 60;
    return rig_frame(f->ours, work, f, draws);
}

typedef struct tally {
    double median_seconds;
    uint64_t mean_bytes, most_bytes, most_draws, allocations;
} tally;

static tally play(field *f, frame_work *work, float turn, int frames) {
    double *seconds = bench_alloc((size_t)frames, sizeof *seconds);
    tally sum = {0};
    for (int i = -BENCH_WARM_UP_ROUNDS; i < frames; i++) {
        aim(f, turn * (float)i, 0.55F, 0.012F);
        if (work == draw_moving || work == draw_moving_by_call) {
            step(f);
        }
        frame_cost cost = next_frame(f, work, DRAWS_DROPPED);
        if (i >= 0) {
            seconds[i] = cost.cpu_seconds;
            sum.mean_bytes += cost.stats.bytes_uploaded / (uint64_t)frames;
            sum.most_bytes = TG_MAX(sum.most_bytes, cost.stats.bytes_uploaded);
            sum.most_draws = TG_MAX(sum.most_draws, cost.draws);
            sum.allocations += cost.allocations;
        }
    }
    sum.median_seconds = bench_percentile(seconds, (size_t)frames, 0.5);
    free(seconds);
    return sum;
}

/* Each paces to and fro by a tween, facing its way. */
static void measure_tweens(bench *run, field *f, int frames) {
#if THRONG_WITH_MOVEMENT
    for (uint32_t i = 0; i < f->count; i++) {
        throng_tween pace = throng_move_to(0, 0, f->ours->view.now, 4 * THRONG_SECOND);
        pace.to = tg_add_times(f->positions[i], (throng_vec3){sinf((float)i), 0, cosf((float)i)}, 4);
        pace.mode = THRONG_MODE_PINGPONG;
        pace.faces = true;
        throng_tween_member(f->ours->context, f->members[i], &pace);
    }
    tally pacing = play(f, draw_ours, 0, frames);
    bench_figure(run, "tweened_ns_per_instance", pacing.median_seconds * 1e9 / f->count,
                 "CPU, with all walking by tweens");
#else
    (void)run, (void)f, (void)frames;
#endif
}

static void measure_large(bench *run, rig *ours, throng_model model) {
    throng_model_info info;
    throng_get_model_info(ours->context, model, &info);
    field f = make_field(ours, model, bench_count(run, LARGE_CROWD, LARGE_CROWD / 10));
    int frames = run->quick ? 5 : bench_rounds(run, 200);
    tally idle = play(&f, draw_ours, 0, frames);
    throng_crowd_stats stats = throng_get_crowd_stats(ours->context, f.crowd);
    tally orbit = play(&f, draw_ours, 0.01F, frames);
    tally changing = play(&f, draw_changing, 0, frames);
    bench_figure(run, "instances", f.count, "individuals on mixed clips");
    bench_figure(run, "instances_in_view", stats.drawn[0] + stats.drawn[1] + stats.drawn[2] + stats.drawn[3],
                 "in the chunks that the still camera sees");
    bench_figure(run, "detail_levels", info.level_count, "that the baker made");
    bench_figure(run, "draws_per_material", (double)TG_MAX(idle.most_draws, orbit.most_draws), "most in any frame");
    bench_figure(run, "idle_upload_bytes", (double)idle.most_bytes, "most in a frame, with a still camera");
    bench_figure(run, "idle_allocations", (double)idle.allocations, "over all those frames");
    bench_figure(run, "idle_ns_per_instance", idle.median_seconds * 1e9 / f.count, "CPU, with a still camera");
    bench_figure(run, "orbit_ns_per_instance", orbit.median_seconds * 1e9 / f.count, "CPU, with the camera circling");
    bench_figure(run, "orbit_upload_bytes", (double)orbit.most_bytes, "most in a frame, with the camera circling");
    bench_figure(run, "fading_ns_per_instance", changing.median_seconds * 1e9 / f.count,
                 "CPU, with 1% starting a fade in each frame");
    bench_figure(run, "orbit_ms", orbit.median_seconds * 1e3, "CPU for a frame, with the camera circling");
    bench_figure(run, "fading_ms", changing.median_seconds * 1e3, "CPU for a frame, with fades starting");
    bench_copy_figure(run, "fading", changing.median_seconds, changing.mean_bytes);
    bench_heap_figure(run, &ours->memory);
    bench_figure(run, "gpu_mib", to_mib(throng_get_stats(ours->context).gpu_bytes), "the model and its members");
    rig_report_gpu_time(ours, run, draw_ours, &f);
    tally moving = play(&f, draw_moving, 0, frames);
    tally by_call = play(&f, draw_moving_by_call, 0, frames);
    bench_figure(run, "all_moving_ns_per_instance", moving.median_seconds * 1e9 / f.count,
                 "CPU, with all moved and turned in each frame");
    bench_figure(run, "all_moving_by_call_ns_per_instance", by_call.median_seconds * 1e9 / f.count,
                 "the same, with a call for each");
    measure_tweens(run, &f, frames);
    free_field(&f);
}

static uint64_t meshes_of(throng_context *context, throng_model model, const char *pattern) {
    uint64_t meshes = 0;
    throng_find_meshes(context, model, pattern, &meshes);
    return meshes;
}

/* Each has a helmet, a shield, a cape or none, a skin and a weapon. One in four strikes as it goes. */
static field make_army(rig *ours, uint32_t count) {
    throng_context *context = ours->context;
    throng_model model = throng_load_model(context, BATTLE_PATH "/soldier.glb", NULL);
    field f = make_field(ours, model, count);
    const uint64_t helmets[] = {meshes_of(context, model, "Helmet_Round"), meshes_of(context, model, "Helmet_Cone"),
                                meshes_of(context, model, "Helmet_Plumed")};
    const uint64_t shields[] = {meshes_of(context, model, "Shield_Round"), meshes_of(context, model, "Shield_Kite"), 0};
    const uint64_t capes[] = {meshes_of(context, model, "Cape"), 0};
    const throng_mesh_choice choices[] = {{helmets, 3}, {shields, 3}, {capes, 2}};
    uint32_t skins[3];
    for (size_t i = 0; i < TG_COUNT(skins); i++) {
        throng_find_skin(context, model, (const char *[]){"tan", "brown", "dark"}[i], &skins[i]);
    }
    throng_variation variation = {
        .seed = 2, .speed = 0.2F, .mesh_choices = choices, .mesh_choice_count = 3, .skins = skins, .skin_count = 3};
    throng_vary_crowd(context, f.crowd, &variation);
    f.props[0] = throng_create_props(context, throng_load_model(context, BATTLE_PATH "/sword.glb", NULL), f.crowd);
    f.props[1] = throng_create_props(context, throng_load_model(context, BATTLE_PATH "/spear.glb", NULL), f.crowd);
    throng_overlay strike = {.bones = {throng_intern(context, "chest")}};
    strike.motion.playbacks[0] = throng_play(throng_find_clip(context, throng_model_sheet(model), "strike"), 0);
    for (uint32_t i = 0; i < count; i++) {
        throng_add_prop(context, f.props[i % 2], f.members[i], throng_intern(context, "forearm.R"), NULL);
    }
    for (uint32_t i = 0; i < count; i += 4) {
        throng_set_members(context, (throng_column){&f.members[i], 0},
                           &(throng_individuals){.count = 1, .overlays = {&strike, 0}});
    }
    return f;
}

/* With all of them in view, and at full detail, so that the number of draws depends on nothing else. */
static uint64_t draws_for_all(field *f) {
    f->ours->view.no_culling = true;
    f->pass.detail = 1e-6F;
    uint64_t draws = play(f, draw_ours, 0, 1).most_draws;
    f->ours->view.no_culling = false;
    f->pass.detail = 0;
    return draws;
}

static void measure_army(bench *run, rig *ours) {
    field few = make_army(ours, ARMY / 100);
    uint64_t few_draws = draws_for_all(&few);
    free_field(&few);
    field f = make_army(ours, bench_count(run, ARMY, ARMY / 10));
    int frames = run->quick ? 5 : bench_rounds(run, 200);
    tally idle = play(&f, draw_ours, 0, frames);
    tally moving = play(&f, draw_moving, 0, frames);
    bench_figure(run, "armed_idle_upload_bytes", (double)idle.most_bytes,
                 "most in a frame, for soldiers with mixed equipment and props");
    bench_figure(run, "armed_draws", (double)idle.most_draws, "most in such a frame, with the pre-passes");
    bench_figure(run, "armed_draws_growth", (double)draws_for_all(&f) / (double)few_draws,
                 "draws for all of them, over those for 500");
    bench_figure(run, "armed_idle_ns_per_instance", idle.median_seconds * 1e9 / f.count,
                 "CPU for a soldier and its prop");
    bench_figure(run, "armed_moving_ns_per_instance", moving.median_seconds * 1e9 / f.count,
                 "the same, with all moving");
    free_field(&f);
}

static walker *copy_members(const field *f, throng_model model) {
    throng_context *context = f->ours->context;
    walker *walkers = bench_alloc(f->count, sizeof *walkers);
    for (uint32_t i = 0; i < f->count; i++) {
        throng_individual one;
        throng_get_member(context, f->members[i], &one);
        const throng_playback *playback = &one.motion.playbacks[0];
        walkers[i] = (walker){one.transform.position, 0, throng_to_seconds(playback->position),
                              (double)playback->speed / THRONG_SPEED_ONE};
        while (throng_find_clip_by_index(context, throng_model_sheet(model), walkers[i].clip).id != playback->clip.id) {
            walkers[i].clip++;
        }
    }
    return walkers;
}

/* The two are lit differently, so it is their outlines that must agree. */
static void compare_pictures(field *f) {
    uint8_t *pictures = bench_alloc(2, SCREEN_BYTES);
    for (size_t side = 0; side < 2; side++) {
        rig_picture(f->ours, side ? draw_baseline : draw_ours, f, pictures + side * SCREEN_BYTES);
    }
    throng_color backdrop = SCREEN_COLOR;
    size_t covered = 0;
    size_t different = 0;
    for (size_t at = 0; at < SCREEN_BYTES; at += 4) {
        bool ours = memcmp(pictures + at, &backdrop, 4) != 0;
        covered += ours;
        different += ours != (memcmp(pictures + SCREEN_BYTES + at, &backdrop, 4) != 0);
    }
    bench_require(covered > 0 && different < covered / 25, "the two sides differ on %zu of %zu pixels", different,
                  covered);
    free(pictures);
}

typedef struct contender {
    field *f;
    frame_work *work;
    draw_calls draws;
} contender;

/* A frame of the other side would leave the caches cold, so the one that counts follows one of its own. */
static double run_contender(void *user) {
    const contender *c = user;
    if (c->draws == DRAWS_KEPT) {
        return next_frame(c->f, c->work, DRAWS_KEPT).wall_seconds;
    }
    next_frame(c->f, c->work, DRAWS_DROPPED);
    return next_frame(c->f, c->work, DRAWS_DROPPED).cpu_seconds;
}

static void race(field *f, draw_calls draws, int rounds, double *ours, double *baseline) {
    contender contenders[] = {{f, draw_ours, draws}, {f, draw_baseline, draws}};
    bench_side sides[] = {{run_contender, &contenders[0], 0}, {run_contender, &contenders[1], 0}};
    bench_alternate(sides, TG_COUNT(sides), rounds);
    *ours = sides[0].median;
    *baseline = sides[1].median;
}

/* All are in view and at full detail, so that both sides draw the same triangles. */
static void measure_against_skinning(bench *run, rig *ours, throng_model model) {
    source from;
    tg_rig source_rig;
    tg_error error;
    bench_require(source_open(&from, FAN_PATH, &error) &&
                      tg_read_rig(&(tg_bake_job){.reader = &from.reader}, FAN_PATH, &source_rig, &error),
                  "%s", error.message);
    field f = make_field(ours, model, run->quick ? SMALL_CROWD / 10 : SMALL_CROWD);
    walker *walkers = copy_members(&f, model);
    f.baseline = skinner_create(&source_rig, walkers, f.count);
    f.pass.detail = 1e-6F;
    aim(&f, 0, 0.85F, 0.6F);
    compare_pictures(&f);
    double throng;
    double baseline;
    race(&f, DRAWS_DROPPED, run->quick ? 3 : 41, &throng, &baseline);
    bench_figure(run, "throng_cpu_ms", throng * 1e3, "a frame of the small crowd, at full detail");
    bench_figure(run, "skinning_cpu_ms", baseline * 1e3, "the same, skinned on the CPU");
    bench_figure(run, "speedup", baseline / throng, "in CPU time, over CPU skinning");
    race(&f, DRAWS_KEPT, bench_rounds(run, 5), &throng, &baseline);
    bench_figure(run, "whole_frame_ratio", throng / baseline, "our time over the baseline's, really drawn");
    f.pass.detail = 0;
    race(&f, DRAWS_KEPT, bench_rounds(run, 5), &throng, &baseline);
    bench_figure(run, "whole_frame_ratio_with_levels", throng / baseline, "the same, with our levels of detail on");
    skinner_destroy(f.baseline);
    free(walkers);
    free_field(&f);
    tg_rig_release(&source_rig);
    source_close(&from);
}

int main(int argc, char **argv) {
    bench run =
        bench_begin("crowd",
                    "100,000 individuals on mixed clips, 50,000 armed soldiers, 1,000 against skinning on the CPU, "
                    "and a million with impostors.",
                    argc, argv);
    rig ours;
    rig_open(&ours, &run, (throng_desc){.no_hot_reload = true}, false);
    throng_model model = throng_load_model(ours.context, FAN_PATH, NULL);
    if (bench_wants(&run, "large")) {
        measure_large(&run, &ours, model);
    }
    if (bench_wants(&run, "armed")) {
        measure_army(&run, &ours);
    }
    if (bench_wants(&run, "skinning") && bench_has_peers(&run)) {
        measure_against_skinning(&run, &ours, model);
    }
    rig_close(&ours);
    if (bench_wants(&run, "million") && bench_has_peers(&run)) {
        measure_million(&run, FAN_PATH);
    }
    return bench_end(&run);
}
