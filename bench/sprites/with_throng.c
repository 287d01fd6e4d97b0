/* The ways of drawing the scene with Throng. */
#include "scene.h"

static inline throng_sprite sprite_of(const scene *world, const entity *each) {
    throng_sprite sprite = throng_sprite_at(each->position.x, each->position.y);
    sprite.scale_x = sprite.scale_y = world->scale;
    sprite.rotation = each->rotation;
    sprite.flags = world->flags;
    return sprite;
}

void ours_one_by_one(void *user) {
    const scene *world = user;
    throng_list *list = world->list;
    for (const entity *each = world->entities, *end = each + world->count; each < end; each++) {
        throng_sprite sprite = sprite_of(world, each);
        sprite.image = each->image;
        throng_draw(list, &sprite);
    }
}

void ours_with_custom_data(void *user) {
    const scene *world = user;
    throng_list *list = world->list;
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
    throng_list *list = world->list;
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
    throng_draw_many(world->list, &sprites);
}

void ours_in_bulk(void *user) {
    const scene *world = user;
    draw_in_bulk(world, (throng_sprites){.images = {&world->entities->image, sizeof(entity)}});
}

void ours_animated_in_bulk(void *user) {
    const scene *world = user;
    draw_in_bulk(world, (throng_sprites){.playbacks = {world->playbacks, 0}});
}
