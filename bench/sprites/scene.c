#include "scene.h"

#include <math.h>

static const float full_turn = 6.2831853F;

/* No sprite reaches further than this from its centre. */
static const float reach = CAST_SIDE * 0.71F;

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
    each->rotation = bench_random_float(seed, 0, full_turn);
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
    scene world = {.ours = ours, .sdl = sdl, .count = count, .mostly_hidden = mostly_hidden, .scale = 1, .seed = 1};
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

void step_scene(scene *world) {
    world->now_ms += 16;
    world->ours->view.now = world->now_ms * THRONG_MILLISECOND;
    for (entity *each = world->entities; each < world->entities + world->count; each++) {
        float y = each->position.y + bench_random_float(&world->seed, 0, 2);
        each->position.y = y < SCREEN_HEIGHT ? y : y - SCREEN_HEIGHT;
        each->rotation += each->rotation < full_turn ? 0.01F : -full_turn;
    }
}

/* ---- Throng ---- */

static inline throng_sprite sprite_of(const scene *world, const entity *each) {
    throng_sprite sprite = throng_sprite_at(each->position.x, each->position.y);
    sprite.scale_x = sprite.scale_y = world->scale;
    sprite.rotation = each->rotation;
    sprite.flags = world->flags;
    return sprite;
}

void ours_one_by_one(void *user) {
    const scene *world = user;
    throng_list *list = world->ours->list;
    for (const entity *each = world->entities, *end = each + world->count; each < end; each++) {
        throng_sprite sprite = sprite_of(world, each);
        sprite.image = each->image;
        throng_draw(list, &sprite);
    }
}

void ours_with_custom_data(void *user) {
    const scene *world = user;
    throng_list *list = world->ours->list;
    const throng_custom *custom = world->customs;
    for (const entity *each = world->entities, *end = each + world->count; each < end; each++) {
        throng_sprite sprite = sprite_of(world, each);
        sprite.image = each->image;
        sprite.material = world->flash;
        sprite.custom = custom++;
        throng_draw(list, &sprite);
    }
}

void ours_animated(void *user) {
    const scene *world = user;
    throng_list *list = world->ours->list;
    const throng_playback *playback = world->playbacks;
    for (const entity *each = world->entities, *end = each + world->count; each < end; each++) {
        throng_sprite sprite = sprite_of(world, each);
        sprite.playback = *playback++;
        throng_draw(list, &sprite);
    }
}

static void draw_in_bulk(const scene *world, throng_sprites sprites) {
    throng_sprite base = sprite_of(world, &(entity){0});
    sprites.count = world->count;
    sprites.base = &base;
    sprites.positions = (throng_column){&world->entities->position, sizeof(entity)};
    sprites.rotations = (throng_column){&world->entities->rotation, sizeof(entity)};
    throng_draw_many(world->ours->list, &sprites);
}

void ours_in_bulk(void *user) {
    const scene *world = user;
    draw_in_bulk(world, (throng_sprites){.images = {&world->entities->image, sizeof(entity)}});
}

void ours_animated_in_bulk(void *user) {
    const scene *world = user;
    draw_in_bulk(world, (throng_sprites){.playbacks = {world->playbacks, 0}});
}

/* ---- SDL ---- */

static inline void copy_entity(const scene *world, const entity *each, bool animated) {
    uint32_t cell = each->cell;
    if (animated) {
        cell += (world->now_ms + each->phase_ms) / CAST_HOLD_MS % CAST_CLIP_FRAMES - cell % CAST_CLIP_FRAMES;
    }
    float side = CAST_SIDE * world->scale;
    SDL_FRect place = {each->position.x - side / 2, each->position.y - side / 2, side, side};
    SDL_RenderCopyExF(world->sdl->renderer, world->sdl->atlas, &world->cells[cell], &place,
                      (double)(each->rotation * (360 / full_turn)), NULL, SDL_FLIP_NONE);
}

static inline bool is_on_screen(throng_vec2 at) {
    return at.x > -reach && at.x < SCREEN_WIDTH + reach && at.y > -reach && at.y < SCREEN_HEIGHT + reach;
}

/* SDL neither culls nor sorts, so the game does, and only where it must. */
static inline void draw_with_sdl(const scene *world, bool animated) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->count; i++) {
        const entity *each = &world->entities[i];
        if (world->mostly_hidden && !is_on_screen(each->position)) {
            continue;
        }
        if (world->flags & THRONG_SORT_BY_Y) {
            world->keys[kept++] = (peer_key){each->position.y, i};
        } else {
            copy_entity(world, each, animated);
        }
    }
    peer_sort(world->keys, kept);
    for (uint32_t i = 0; i < kept; i++) {
        copy_entity(world, &world->entities[world->keys[i].index], animated);
    }
}

void theirs_still(void *user) {
    draw_with_sdl(user, false);
}

void theirs_animated(void *user) {
    draw_with_sdl(user, true);
}
