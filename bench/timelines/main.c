#include "base/maths.h"
#include "common/art.h"
#include "common/peer.h"

enum {
    CHARACTERS = 10000,
    COMPARED_CHARACTERS = 150,
    PARTS = 20,
    LOOKS = CAST_IMAGES / PARTS, /* each has images and a clip of its own */
    FRAMES = 25,
    HOLD_MS = 40
};

typedef struct character {
    throng_vec2 position;
    float facing; /* 1 or -1 */
    uint16_t look, phase_ms;
    throng_playback playback;
} character;

/* A part as SDL's user would keep it: its corners already placed in the frame, so that only the character's own
 * transform is left to do. */
typedef struct placed_part {
    SDL_Vertex corners[4];
} placed_part;

typedef struct scene {
    rig ours;
    peer sdl;
    cast *art;
    uint32_t count, now_ms;
    uint64_t seed;
    character *characters;
    frame_cost our_cost, their_cost;

    placed_part *placed; /* by look, frame and part */
    placed_part *vertices;
    int *indices;
    peer_key *keys;
} scene;

/* A limb that swings, squashes and skews about the body, and is partly translucent. */
static throng_part_desc pose_part(uint32_t look, uint32_t frame, uint32_t index) {
    float swing = sinf(6.2831853F * (float)frame / FRAMES + (float)(index + look));
    float angle = (float)index * 0.9F + 0.5F * swing;
    float scale = 0.45F + 0.1F * swing;
    float distance = 2 + (float)index;
    throng_part_desc part = throng_part_of(look * PARTS + index);
    part.transform =
        (throng_affine){scale * cosf(angle),       scale * sinf(angle),           -0.4F * sinf(angle + 0.2F),
                        0.4F * cosf(angle + 0.2F), 0.6F * distance * cosf(angle), distance * sinf(angle) - 20};
    part.multiply[3] = index % 4 ? 1 : 0.6F;
    return part;
}

static placed_part place_part(const throng_part_desc *part) {
    placed_part placed;
    for (int i = 0; i < 4; i++) {
        throng_vec2 corner = {i == 1 || i == 2 ? CAST_SIDE : 0, i >= 2 ? CAST_SIDE : 0};
        throng_vec2 at =
            tg_affine_apply(part->transform, (throng_vec2){corner.x - CAST_SIDE / 2.0F, corner.y - CAST_SIDE / 2.0F});
        placed.corners[i] = (SDL_Vertex){{at.x, at.y},
                                         {255, 255, 255, (Uint8)lroundf(255 * part->multiply[3])},
                                         {((float)cast_x(part->image) + corner.x) / CAST_ATLAS_SIDE,
                                          ((float)cast_y(part->image) + corner.y) / CAST_ATLAS_SIDE}};
    }
    return placed;
}

static throng_sheet make_timelines(scene *world) {
    throng_part_desc *parts = bench_alloc((size_t)LOOKS * FRAMES * PARTS, sizeof *parts);
    throng_frame_desc *frames = bench_alloc((size_t)LOOKS * FRAMES, sizeof *frames);
    throng_clip_desc clips[LOOKS];
    world->placed = bench_alloc((size_t)LOOKS * FRAMES * PARTS, sizeof *world->placed);
    for (uint32_t i = 0; i < LOOKS * FRAMES * PARTS; i++) {
        parts[i] = pose_part(i / PARTS / FRAMES, i / PARTS % FRAMES, i % PARTS);
        world->placed[i] = place_part(&parts[i]);
    }
    for (size_t i = 0; i < (size_t)LOOKS * FRAMES; i++) {
        frames[i] =
            (throng_frame_desc){.hold = HOLD_MS * THRONG_MILLISECOND, .parts = &parts[i * PARTS], .part_count = PARTS};
    }
    for (size_t i = 0; i < LOOKS; i++) {
        clips[i] = (throng_clip_desc){.frames = &frames[i * FRAMES], .frame_count = FRAMES};
    }
    throng_sheet sheet = throng_create_sheet(
        world->ours.context, &(throng_sheet_desc){"timelines", world->art->descs, CAST_IMAGES, clips, LOOKS});
    free(parts);
    free(frames);
    return sheet;
}

static void open_scene(scene *world, const bench *run, bool software) {
    *world = (scene){.count = bench_count(run, CHARACTERS, COMPARED_CHARACTERS), .seed = 1};
    rig_open(&world->ours, run, (throng_desc){.jobs.workers = THRONG_NO_THREADS}, software);
    world->art = make_cast(world->ours.context);
    throng_sheet sheet = make_timelines(world);
    world->characters = bench_alloc(world->count, sizeof *world->characters);
    for (character *each = world->characters; each < world->characters + world->count; each++) {
        each->position.x = bench_random_float(&world->seed, 0, SCREEN_WIDTH);
        each->position.y = bench_random_float(&world->seed, 0, SCREEN_HEIGHT);
        each->facing = bench_random_below(&world->seed, 2) ? 1 : -1;
        each->look = (uint16_t)bench_random_below(&world->seed, LOOKS);
        each->phase_ms = (uint16_t)bench_random_below(&world->seed, FRAMES * HOLD_MS);
        each->playback = throng_play(throng_find_clip_by_index(world->ours.context, sheet, each->look),
                                     -each->phase_ms * THRONG_MILLISECOND);
    }

    size_t quads = (size_t)world->count * PARTS;
    world->keys = bench_alloc(world->count, sizeof *world->keys);
    world->vertices = bench_alloc(quads, sizeof *world->vertices);
    world->indices = bench_alloc(quads * 6, sizeof *world->indices);
    for (size_t i = 0; i < quads * 6; i++) {
        world->indices[i] = (int)(i / 6 * 4) + (const int[]){0, 1, 2, 0, 2, 3}[i % 6];
    }
}

static void close_scene(scene *world) {
    rig_close(&world->ours);
    free(world->art);
    free(world->characters);
    free(world->placed);
    free(world->vertices);
    free(world->indices);
    free(world->keys);
}

static void step(scene *world) {
    world->now_ms += 16;
    world->ours.view.now = world->now_ms * THRONG_MILLISECOND;
    for (character *each = world->characters; each < world->characters + world->count; each++) {
        each->position.y = fmodf(each->position.y + bench_random_float(&world->seed, 0, 2), SCREEN_HEIGHT);
    }
}

static void draw_ours(void *user) {
    const scene *world = user;
    for (const character *each = world->characters; each < world->characters + world->count; each++) {
        throng_sprite sprite = throng_sprite_at(each->position.x, each->position.y);
        sprite.scale_x = each->facing;
        sprite.flags = THRONG_SORT_BY_Y;
        sprite.playback = each->playback;
        throng_draw(world->ours.list, &sprite);
    }
}

static void draw_theirs(void *user) {
    const scene *world = user;
    for (uint32_t i = 0; i < world->count; i++) {
        world->keys[i] = (peer_key){world->characters[i].position.y, i};
    }
    peer_sort(world->keys, world->count);
    placed_part *out = world->vertices;
    for (uint32_t i = 0; i < world->count; i++) {
        character each = world->characters[world->keys[i].index];
        size_t frame = (size_t)each.look * FRAMES + (world->now_ms + each.phase_ms) / HOLD_MS % FRAMES;
        for (const placed_part *part = &world->placed[frame * PARTS], *end = part + PARTS; part < end; part++, out++) {
            for (int corner = 0; corner < 4; corner++) {
                SDL_Vertex vertex = part->corners[corner];
                vertex.position.x = each.position.x + vertex.position.x * each.facing;
                vertex.position.y += each.position.y;
                out->corners[corner] = vertex;
            }
        }
    }
    int quads = (int)world->count * PARTS;
    SDL_RenderGeometry(world->sdl.renderer, world->sdl.atlas, world->vertices->corners, quads * 4, world->indices,
                       quads * 6);
}

static double our_cpu(void *user) {
    scene *world = user;
    step(world);
    world->our_cost = rig_frame(&world->ours, draw_ours, world, DRAWS_DROPPED);
    return world->our_cost.cpu_seconds;
}

static double their_cpu(void *user) {
    scene *world = user;
    step(world);
    world->their_cost = peer_frame(&world->sdl, draw_theirs, world, DRAWS_DROPPED);
    return world->their_cost.cpu_seconds;
}

static double our_whole_frame(void *user) {
    scene *world = user;
    return rig_frame(&world->ours, draw_ours, world, DRAWS_KEPT).wall_seconds;
}

static double their_whole_frame(void *user) {
    scene *world = user;
    return peer_frame(&world->sdl, draw_theirs, world, DRAWS_KEPT).wall_seconds;
}

static void measure_cpu(bench *run, scene *world) {
    bench_side cpu[] = {{.run = our_cpu, .user = world}, {.run = their_cpu, .user = world}};
    bench_alternate(cpu, bench_has_peers(run) ? TG_COUNT(cpu) : 1, bench_rounds(run, 101));
    uint64_t bytes = world->our_cost.stats.bytes_uploaded;
    bench_figure(run, "cpu_ms", cpu[0].median * 1e3, "our CPU time for a frame");
    if (bench_has_peers(run)) {
        bench_figure(run, "sdl_cpu_ms", cpu[1].median * 1e3, "  SDL_RenderGeometry's");
        bench_figure(run, "speedup", cpu[1].median / cpu[0].median, "  SDL's over ours");
        bench_figure(run, "sdl_draws", (double)world->their_cost.draws, "  SDL's draw calls in a frame");
    }
    bench_copy_figure(run, "cpu", cpu[0].median, bytes);
    bench_figure(run, "draws", (double)world->our_cost.draws, "draw calls in a frame");
    bench_figure(run, "bytes_per_character", (double)bytes / world->count, "uploaded in a frame");
    bench_figure(run, "steady_allocations", (double)world->our_cost.allocations, "in the last frame");
    bench_heap_figure(run, &world->ours.memory);
}

static void measure_beside_sdl(bench *run, scene *world) {
    peer_open(&world->sdl, run, &world->ours, world->art->atlas, CAST_ATLAS_SIDE);
    uint32_t count = world->count;
    world->count = COMPARED_CHARACTERS;
    double mismatch = peer_compare(&world->sdl, draw_ours, draw_theirs, world, "timelines");
    world->count = count;
    measure_cpu(run, world);

    bench_side whole[] = {{.run = our_whole_frame, .user = world}, {.run = their_whole_frame, .user = world}};
    bench_alternate(whole, TG_COUNT(whole), bench_rounds(run, 3));
    bench_figure(run, "whole_frame_ratio", whole[0].median / whole[1].median, "our wall time over SDL's, really drawn");
    bench_figure(run, "picture_mismatch", mismatch, "fraction of painted pixels that differ from SDL's");
    peer_close(&world->sdl);
}

int main(int argc, char **argv) {
    bench run =
        bench_begin("timelines", "10,000 y-sorted cut-out characters of 20 parts, beside SDL2's renderer.", argc, argv);
    scene world;
    open_scene(&world, &run, true);
    if (bench_has_peers(&run)) {
        measure_beside_sdl(&run, &world);
    } else {
        measure_cpu(&run, &world);
    }
    close_scene(&world);

    if (rig_could_time_gpu()) {
        open_scene(&world, &run, false);
        rig_report_gpu_time(&world.ours, &run, draw_ours, &world);
        close_scene(&world);
    }
    return bench_end(&run);
}
