/* A crowd that walks through a tile map, and behind whatever stands in it.
 *
 * demo-map PATH opens your own Tiled map or LDtk project, and follows it as you save. */
#include "terrain.h"

#include <math.h>
#include <stdlib.h>

enum { TRIES = 40, CELLS_A_PERSON = 14, MOST_UNASKED = 5000 };

typedef struct walker {
    throng_sprite sprite;
    throng_vec2 velocity;
    throng_time next_turn;
    uint32_t seed;
    bool astray; /* it stands where nobody can, so nothing stops it */
} walker;

typedef struct outing {
    host *app;
    throng_map map;
    terrain terrain;
    walker *walkers;
    int count;
} outing;

static throng_vec2 position_of(const walker *w) {
    return (throng_vec2){w->sprite.x, w->sprite.y};
}

/* People are two cells tall. One who has a good place keeps it. */
static void settle(const outing *o, walker *w, bool is_placed) {
    const throng_map_info *info = &o->terrain.info;
    const float cell = fminf(info->grid.cell_width / (info->grid.kind == THRONG_GRID_ORTHOGONAL ? 1.0F : 2.0F),
                             info->grid.cell_height);
    w->sprite.scale_x = w->sprite.scale_y = exp2f(roundf(log2f(cell / 16)));
    w->astray = !is_placed || !is_open(&o->terrain, position_of(w));
    for (int i = 0; i < TRIES && w->astray; i++) {
        w->sprite.x = info->bounds.x + host_random(&w->seed, 0, info->bounds.width);
        w->sprite.y = info->bounds.y + host_random(&w->seed, 0, info->bounds.height);
        w->astray = !is_open(&o->terrain, position_of(w));
    }
}

static bool gather(outing *o) {
    static const char *const cast[] = {"knight", "wizard", "ranger", "farmer", "cook",  "queen",
                                       "dancer", "sailor", "smith",  "witch",  "guard", "courier"};
    const throng_cell_rect cells = o->terrain.info.cells;
    const double fitting = fmin((double)cells.width * cells.height / CELLS_A_PERSON + 1, MOST_UNASKED);
    o->count = o->app->count >= 0 ? o->app->count : (int)fitting;
    o->walkers = calloc((size_t)o->count + 1, sizeof *o->walkers);
    for (int i = 0; o->walkers && i < o->count; i++) {
        walker *w = &o->walkers[i];
        w->seed = (uint32_t)i * 2654435761U;
        w->sprite = i < HOST_COUNT(cast) ? host_person(o->app, cast[i], "walk", 0, 0) : w[-HOST_COUNT(cast)].sprite;
        w->sprite.flags = THRONG_SORT_BY_Y;
        throng_seek(&w->sprite.playback, throng_seconds((double)host_random(&w->seed, 0, 1)), 0);
        settle(o, w, false);
    }
    return o->walkers != NULL;
}

static void walk(const outing *o, walker *w) {
    const host *app = o->app;
    if (app->view.now >= w->next_turn) {
        const float angle = host_random(&w->seed, 0, 6.283F);
        const float pace = host_random(&w->seed, 16, 28) * w->sprite.scale_y;
        w->velocity = (throng_vec2){pace * cosf(angle), 0.7F * pace * sinf(angle)};
        w->sprite.scale_x = copysignf(w->sprite.scale_x, w->velocity.x);
        w->next_turn = app->view.now + throng_seconds((double)host_random(&w->seed, 1.5F, 5));
    }
    const throng_vec2 next = {w->sprite.x + w->velocity.x * app->step, w->sprite.y + w->velocity.y * app->step};
    const bool open = is_open(&o->terrain, next);
    if (open || w->astray) {
        w->sprite.x = next.x;
        w->sprite.y = next.y;
        w->astray = !open;
    } else {
        w->next_turn = app->view.now;
    }
}

/* A save that does not load is reported, and the last good map stays. */
static void follow_saves(outing *o) {
    throng_map_info info;
    if (throng_get_map_info(o->app->throng, o->map, &info) == THRONG_OK && info.loads != o->terrain.info.loads &&
        survey_terrain(&o->terrain, o->app->throng, o->map)) {
        for (int i = 0; i < o->count; i++) {
            settle(o, &o->walkers[i], true);
        }
    }
}

static void run_frame(outing *o) {
    host *app = o->app;
    follow_saves(o);
    host_steer_camera(app, 0.03125F, 16);
    throng_view view = app->view;
    view.clear = o->terrain.info.background.a == 255;
    view.clear_color = o->terrain.info.background;
    throng_begin(app->list, &view);
    throng_draw_map(app->list, o->map,
                    &(throng_map_style){.layers = o->terrain.layers, .layer_count = o->terrain.layer_count});
    for (walker *w = o->walkers; w < o->walkers + o->count; w++) {
        walk(o, w);
        throng_draw(app->list, &w->sprite);
    }
    throng_flush(app->list);
    host_show_panel(app, "drag: pan  wheel: zoom  tab: atlas  space: pause", "%s walking in %d by %d cells",
                    host_number((uint64_t)o->count).text, o->terrain.info.cells.width, o->terrain.info.cells.height);
}

int main(int argc, char **argv) {
    host *app =
        host_open(argc, argv, &(host_desc){"Throng map", .still_time = 3, .argument = "MAP", .takes_count = true});
    outing o = {.app = app, .map = throng_load_map(app->throng, app->path ? app->user_path : "game/clearing.tmx")};
    if (throng_wait_for_map(app->throng, o.map) == THRONG_OK && survey_terrain(&o.terrain, app->throng, o.map) &&
        gather(&o)) {
        const throng_rect bounds = o.terrain.info.bounds;
        const float fit = fminf(app->width / fmaxf(bounds.width, 1), app->height / fmaxf(bounds.height, 1));
        app->view.camera = (throng_camera){.x = bounds.x + bounds.width / 2,
                                           .y = bounds.y + bounds.height / 2,
                                           .origin = {0.5F, 0.5F},
                                           .zoom = fminf(fmaxf(roundf(fit), 1), 4)};
    } else {
        host_fail(app, "%s: there is nothing to show", app->path ? app->path : "the art");
    }
    while (host_frame(app)) {
        run_frame(&o);
    }
    free(o.walkers);
    free(o.terrain.layers);
    return host_close(app);
}
