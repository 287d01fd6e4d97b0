/* An isometric island on a stage: thousands of cut-out buildings and workers, from hundreds of sheets that stream in
 * as the camera draws back. Only the walkers cost the CPU anything in a frame. */
#include "island.h"

#include <math.h>

enum { TOUR_SECONDS = 36, CLOSEST_HEIGHT = 180, SOFTWARE_PLOTS = 44 };

static float furthest_zoom(const island *land, const host *app) {
    return fminf(app->width, 1.8F * app->height) / ((float)land->plots * PLOT_WIDTH * 0.7F);
}

/* From the keep in the middle out to the whole island, and back. */
static void tour(const island *land, host *app) {
    float out = 0.5F - 0.5F * cosf(app->seconds * 6.2832F / TOUR_SECONDS);
    float closest = app->height / CLOSEST_HEIGHT;
    float zoom = closest * powf(furthest_zoom(land, app) / closest, out);
    app->view.camera = (throng_camera){0, -36, {0.5F, 0.5F}, .zoom = zoom};
}

static void move_walkers(island *land, const host *app) {
    for (walker *w = land->walkers; w < land->walkers + land->walker_count; w++) {
        float lap = (float)fmod(throng_to_seconds(app->view.now) * 0.3 + (double)w->phase, 4);
        float along = fabsf(lap - 2) - 1;
        w->position = (throng_vec2){w->middle.x + along * w->reach.x, w->middle.y + along * w->reach.y};
        w->scale = (throng_vec2){copysignf(1, (lap - 2) * w->reach.x), 1};
    }
    throng_set_actors(app->throng, (throng_column){&land->walkers[0].actor, sizeof(walker)},
                      &(throng_sprites){.count = (size_t)land->walker_count,
                                        .positions = {&land->walkers[0].position, sizeof(walker)},
                                        .scales = {&land->walkers[0].scale, sizeof(walker)}});
}

static void draw_sea(const host *app) {
    throng_rect seen = host_visible_world(app);
    throng_sprite sea = host_picture(app, "base/sea.aseprite", seen.x, seen.y);
    sea.layer = -2;
    sea.shape = &(throng_shape){.fill = THRONG_FILL_TILE,
                                .size = {seen.width, seen.height},
                                .scroll = {seen.x + 12 * sinf(app->seconds * 0.6F), seen.y}};
    throng_draw(app->list, &sea);
}

int main(int argc, char **argv) {
    host *app =
        host_open(argc, argv,
                  &(host_desc){"Throng base", .backdrop = {67, 147, 217, 255}, .still_time = 7.34, .takes_count = true,
                               .count = {"how many plots the map has along a side", MIN_PLOTS, MAX_PLOTS},
                               .throng = {.streaming = true, .max_reach = 160, .mip_levels = 3}});
    static island land;
    int plots = app->count >= 0 ? app->count : app->software ? SOFTWARE_PLOTS : MAX_PLOTS;
    build_island(&land, app, plots);

    bool touring = true;
    while (host_frame(app)) {
        if (touring || app->pressed['t']) {
            tour(&land, app);
            touring = true;
        }
        touring &= !host_steer_camera(app, furthest_zoom(&land, app), 8);
        move_walkers(&land, app);

        throng_begin(app->list, &app->view);
        draw_sea(app);
        throng_draw_stage(app->list, land.stage);
        throng_flush(app->list);

        host_show_panel(app, "drag: pan  wheel: zoom  t: tour  tab: atlas  space: pause", "%s buildings, %s workers",
                        host_number((uint64_t)land.building_count).text, host_number((uint64_t)land.worker_count).text);
    }
    return host_close(app);
}
