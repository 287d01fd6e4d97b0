#include "with_throng.h"

static void record_plain(const scene *world) {
    throng_list *list = world->ours->list;
    uint32_t order = world->desc.sorted ? THRONG_SORT_BY_Y : 0;
    float scale = world->scale;
    for (uint32_t i = 0; i < world->count; i++) {
        const entity *each = &world->entities[i];
        throng_sprite sprite = throng_sprite_at(each->x, each->y);
        sprite.image = world->art->images[each->image];
        sprite.rotation = each->rotation;
        sprite.scale_x = sprite.scale_y = scale;
        sprite.flags = order;
        throng_draw(list, &sprite);
    }
}

static void record_game(const scene *world) {
    throng_list *list = world->ours->list;
    uint32_t order = world->desc.sorted ? THRONG_SORT_BY_Y : 0;
    float scale = world->scale;
    uint8_t pivot = world->desc.preset ? THRONG_PIVOT_CENTER : THRONG_PIVOT_ART;
    for (uint32_t i = 0; i < world->count; i++) {
        const entity *each = &world->entities[i];
        throng_sprite sprite = throng_sprite_at(each->x, each->y);
        sprite.playback = world->playbacks[i];
        sprite.rotation = each->rotation;
        sprite.scale_x = sprite.scale_y = each->scale * scale;
        sprite.tint = each->tint;
        sprite.flags = order | (each->left ? THRONG_FLIP_X : 0);
        sprite.pivot = pivot;
        throng_draw(list, &sprite);
    }
}

static void record_in_bulk(const scene *world) {
    const bulk_entity *first = world->bulk_entities;
    throng_draw_many(world->ours->list, &(throng_sprites){.count = world->count,
                                                          .positions = {&first->position, sizeof *first},
                                                          .scales = {&first->scale, sizeof *first},
                                                          .rotations = {&first->rotation, sizeof *first},
                                                          .tints = {&first->tint, sizeof *first},
                                                          .flags = {&first->flags, sizeof *first},
                                                          .playbacks = {world->playbacks, 0}});
}

void record_scene(void *user) {
    const scene *world = user;
    if (world->desc.bulk) {
        record_in_bulk(world);
    } else if (world->desc.game) {
        record_game(world);
    } else {
        record_plain(world);
    }
}
