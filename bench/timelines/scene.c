#include "scene.h"

#include "base/maths.h"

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

void open_scene(scene *world, const bench *run, bool software) {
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

void close_scene(scene *world) {
    rig_close(&world->ours);
    free(world->art);
    free(world->characters);
    free(world->placed);
    free(world->vertices);
    free(world->indices);
    free(world->keys);
}

void step(scene *world) {
    world->now_ms += 16;
    world->ours.view.now = world->now_ms * THRONG_MILLISECOND;
    for (character *each = world->characters; each < world->characters + world->count; each++) {
        each->position.y = fmodf(each->position.y + bench_random_float(&world->seed, 0, 2), SCREEN_HEIGHT);
    }
}

void draw_ours(void *user) {
    const scene *world = user;
    for (const character *each = world->characters; each < world->characters + world->count; each++) {
        throng_sprite sprite = throng_sprite_at(each->position.x, each->position.y);
        sprite.scale_x = each->facing;
        sprite.flags = THRONG_SORT_BY_Y;
        sprite.playback = each->playback;
        throng_draw(world->ours.list, &sprite);
    }
}

void draw_theirs(void *user) {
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
