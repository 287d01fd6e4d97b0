#include "island.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK = 4, KEEP_SPACING = 3 * BLOCK, GROUND = -1 };

typedef struct builder {
    island *land;
    const host *app;
    uint32_t seed;
} builder;

static throng_vec2 to_world(float u, float v) {
    return (throng_vec2){(u - v) * PLOT_WIDTH / 2, (u + v) * PLOT_WIDTH / 4};
}

/* In plots; less than 0 at sea. The shape is that of the largest island, scaled. */
static float distance_inland(const island *land, int column, int row) {
    float scale = (float)land->plots / MAX_PLOTS;
    float u = (float)column / scale;
    float v = (float)row / scale;
    float angle = atan2f(v, u);
    float coast = 44 + 3 * sinf(3 * angle + 1) + 2.4F * sinf(5 * angle) + 1.2F * sinf(11 * angle);
    float lake = fminf(hypotf(u - 15, (v + 10) * 0.7F), hypotf((u + 9) * 0.8F, v - 18)) - 3.5F;
    return scale * fminf(coast - hypotf(u, v), lake * 1.6F);
}

/* In plots. A keep has a block to itself. */
static int distance_to_keep(int column, int row) {
    int across = abs((abs(column) + KEEP_SPACING / 2) % KEEP_SPACING - KEEP_SPACING / 2);
    int down = abs((abs(row) + KEEP_SPACING / 2) % KEEP_SPACING - KEEP_SPACING / 2);
    return across > down ? across : down;
}

/* Mostly the plot's own district, and now and then the one next door. */
static int choose_district(builder *b, int column, int row) {
    int side = b->land->plots / 5;
    int stray = (column || row) && host_random_below(&b->seed, 3) == 0 ? side : 0;
    int across = column + side * 5 / 2 + stray * (host_random_below(&b->seed, 3) - 1);
    int down = row + side * 5 / 2 + stray * (host_random_below(&b->seed, 3) - 1);
    return abs(down) / side % 5 * 5 + abs(across) / side % 5;
}

static throng_actor add(builder *b, throng_sheet sheet, const char *clip, throng_vec2 at, int16_t layer) {
    throng_sprite sprite = throng_sprite_at(at.x, at.y);
    sprite.layer = layer;
    sprite.flags = THRONG_SORT_BY_Y;
    throng_time start = throng_seconds((double)host_random(&b->seed, -9, 0));
    sprite.playback = throng_play(throng_find_clip(b->app->throng, sheet, clip), start);
    return throng_add_actor(b->app->throng, b->land->stage, &sprite);
}

static void add_tree(builder *b, float u, float v) {
    static const char *const trees[] = {"pine", "pine", "pine", "oak", "oak", "oak", "maple", "cherry"};
    throng_sheet sheet = host_load(b->app, "fair/%s.aseprite", trees[host_random_below(&b->seed, HOST_COUNT(trees))]);
    throng_vec2 at = to_world(u + host_random(&b->seed, -0.1F, 0.1F), v + host_random(&b->seed, -0.1F, 0.1F));
    add(b, sheet, "idle", (throng_vec2){roundf(at.x), roundf(at.y)}, 0);
}

static void add_building(builder *b, int column, int row) {
    static const char *const kinds[] = {"cottage", "cottage",  "cottage", "cottage", "inn",   "inn",  "farm",
                                        "farm",    "windmill", "forge",   "market",  "tower", "mine", "shrine"};
    const char *kind =
        distance_to_keep(column, row) == 0 ? "keep" : kinds[host_random_below(&b->seed, HOST_COUNT(kinds))];
    int district = choose_district(b, column, row);
    add(b, host_load(b->app, "base/%02d/%s.sheet.json", district, kind), "idle", to_world((float)column, (float)row),
        0);
    b->land->building_count++;
    if (host_random_below(&b->seed, 3) == 0) {
        throng_sheet worker = host_load(b->app, "base/%02d/worker.sheet.json", district);
        add(b, worker, "work", to_world((float)column + 0.125F, (float)row + 0.5F), 0);
        b->land->worker_count++;
    }
}

static void add_walker(builder *b, int column, int row, bool along_u) {
    float lane = host_random(&b->seed, -0.2F, 0.2F);
    walker *w = &b->land->walkers[b->land->walker_count++];
    w->middle = to_world((float)column + (along_u ? 0 : lane), (float)row + (along_u ? lane : 0));
    w->reach = along_u ? to_world(1.2F, 0) : to_world(0, 1.2F);
    w->phase = host_random(&b->seed, 0, 4);
    w->actor =
        add(b, host_load(b->app, "base/%02d/worker.sheet.json", choose_district(b, column, row)), "walk", w->middle, 0);
    b->land->worker_count++;
}

static void fill_plot(builder *b, throng_sheet ground, int column, int row) {
    float inland = distance_inland(b->land, column, row);
    bool in_town = inland > 3.2F;
    bool road_along_u = in_town && (row + 2) % BLOCK == 0;
    bool road_along_v = in_town && (column + 2) % BLOCK == 0;
    const char *surface = road_along_u ? (road_along_v ? "crossing" : "road_x") : road_along_v ? "road_y" : "lawn";
    if (inland < 0) {
        return;
    }
    add(b, ground, inland < 1.2F ? "beach" : surface, to_world((float)column, (float)row), GROUND);

    if (road_along_u || road_along_v) {
        for (int i = 0; i < 2 && inland > 4; i++) {
            add_walker(b, column, row, road_along_u);
        }
    } else if (in_town && distance_to_keep(column, row) == 1) {
        if (column % 2 && (column + row) % BLOCK == 0) {
            add_tree(b, (float)column + 0.2F, (float)row + 0.2F);
        }
    } else if (in_town && (host_random_below(&b->seed, 10) > 0 || distance_to_keep(column, row) == 0)) {
        add_building(b, column, row);
    } else if (inland >= 1.2F) {
        add_tree(b, (float)column - 0.2F, (float)row + 0.15F);
        add_tree(b, (float)column + 0.15F, (float)row - 0.2F);
    }
}

void build_island(island *land, const host *app, int plots) {
    land->plots = plots;
    land->stage = throng_create_stage(app->throng, NULL);
    builder b = {land, app, 7};
    throng_sheet ground = host_load(app, "base/ground.aseprite");
    for (int row = -plots / 2; row < plots / 2; row++) {
        for (int column = -plots / 2; column < plots / 2; column++) {
            fill_plot(&b, ground, column, row);
        }
    }
}
