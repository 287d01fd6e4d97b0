/* The scene as SDL's users would draw it. */
#include "scene.h"

static inline void copy_entity(const scene *world, const entity *each, bool animated) {
    uint32_t cell = each->cell;
    if (animated) {
        cell += (world->now_ms + each->phase_ms) / CAST_HOLD_MS % CAST_CLIP_FRAMES - cell % CAST_CLIP_FRAMES;
    }
    float side = CAST_SIDE * world->scale;
    SDL_FRect place = {each->position.x - side / 2, each->position.y - side / 2, side, side};
    SDL_RenderCopyExF(world->sdl->renderer, world->sdl->atlas, &world->cells[cell], &place,
                      (double)(each->rotation * (360 / FULL_TURN)), NULL, SDL_FLIP_NONE);
}

static inline bool is_on_screen(throng_vec2 at) {
    return at.x > -SPRITE_REACH && at.x < SCREEN_WIDTH + SPRITE_REACH && at.y > -SPRITE_REACH &&
           at.y < SCREEN_HEIGHT + SPRITE_REACH;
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
