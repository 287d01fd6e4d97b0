#include "fair.h"

#include <math.h>

enum { PROP_REACH = 100 };

static void block(fair *f, throng_rect area) {
    for (int y = 0; y < PATCH_HEIGHT; y += FAIR_CELL) {
        for (int x = 0; x < PATCH_WIDTH; x += FAIR_CELL) {
            float u = ((float)x + FAIR_CELL / 2.0F - area.x - area.width / 2) / (area.width / 2 + 6);
            float v = ((float)y + FAIR_CELL / 2.0F - area.y - area.height / 2) / (area.height / 2 + 6);
            f->blocked[y / FAIR_CELL][x / FAIR_CELL] |= u * u + v * v < 1.2F;
        }
    }
}

void load_fair(fair *f, const host *app) {
    static const char *const names[] = {"fountain", "red_tent", "blue_tent", "stall", "fruit_stall", "campfire",
                                        "banner",   "oak",      "cherry",    "maple", "pine"};
    throng_context *throng = app->throng;
    f->ground = host_picture(app, "fair/ground.aseprite", 0, 0);
    throng_sprite plan = throng_sprite_at(0, 0);
    plan.playback = throng_play(throng_find_clip(throng, host_load(app, "fair/ground.aseprite"), NULL), 0);

    for (int kind = 0; kind < HOST_COUNT(names); kind++) {
        throng_clip clip = throng_find_clip(throng, host_load(app, "fair/%s.aseprite", names[kind]), "idle");
        throng_marker places[MAX_PROPS];
        uint32_t count = throng_get_markers(throng, &plan, 0, throng_intern(throng, names[kind]), places, MAX_PROPS);
        for (uint32_t i = 0; i < count && f->prop_count < MAX_PROPS; i++) {
            throng_rect area = places[i].bounds;
            throng_sprite *prop = &f->props[f->prop_count++];
            *prop = throng_sprite_at(area.x + area.width / 2, area.y + area.height / 2);
            prop->playback = throng_play(clip, -370 * THRONG_MILLISECOND * f->prop_count);
            block(f, area);
        }
    }
}

static int cell_of(float position, int patch_size) {
    int cells = patch_size / FAIR_CELL;
    return ((int)floorf(position / FAIR_CELL) % cells + cells) % cells;
}

bool is_blocked(const fair *f, float x, float y) {
    return f->blocked[cell_of(y, PATCH_HEIGHT)][cell_of(x, PATCH_WIDTH)];
}

void draw_fair(const fair *f, const host *app, uint32_t flags) {
    throng_rect seen = host_visible_world(app);
    int left = (int)floorf((seen.x - PROP_REACH) / PATCH_WIDTH);
    int top = (int)floorf((seen.y - PROP_REACH) / PATCH_HEIGHT);
    int right = (int)floorf((seen.x + seen.width + PROP_REACH) / PATCH_WIDTH);
    int bottom = (int)floorf((seen.y + seen.height + PROP_REACH) / PATCH_HEIGHT);

    throng_sprite ground = f->ground;
    ground.x = (float)(left * PATCH_WIDTH);
    ground.y = (float)(top * PATCH_HEIGHT);
    ground.layer = -1;
    ground.flags = flags;
    ground.shape = &(throng_shape){
        .fill = THRONG_FILL_TILE,
        .size = {(float)((right - left + 1) * PATCH_WIDTH), (float)((bottom - top + 1) * PATCH_HEIGHT)}};
    throng_draw(app->list, &ground);

    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            for (int i = 0; i < f->prop_count; i++) {
                throng_sprite prop = f->props[i];
                prop.x += (float)(column * PATCH_WIDTH);
                prop.y += (float)(row * PATCH_HEIGHT);
                prop.flags = THRONG_SORT_BY_Y | flags;
                throng_draw(app->list, &prop);
            }
        }
    }
}
