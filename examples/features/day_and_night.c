/* One uniform darkens the whole scene. Custom data keeps the cook in lamplight. */
#include "host.h"

#include <math.h>

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Day and night");
    throng_material daylight = throng_load_material(app->throng, "materials/daylight.glsl");
    throng_sprite scene[] = {
        throng_rect_sprite((throng_rect){0, 0, EXAMPLE_WIDTH, 80}, throng_rgba(150, 200, 250, 255)),
        throng_rect_sprite((throng_rect){0, 80, EXAMPLE_WIDTH, 56}, throng_rgba(123, 184, 80, 255)),
        host_picture(app, "fair/red_tent.aseprite", 64, 104),
        host_picture(app, "fair/oak.aseprite", 196, 96),
        host_picture(app, "fair/campfire.aseprite", 156, 118),
        host_person(app, "cook", "idle", 128, 116),
    };
    scene[4].custom = scene[5].custom = &(throng_custom){.values = {1}};

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        float night = 0.5F - 0.5F * cosf(app->seconds * 3.1416F / 4);
        throng_set_uniform(app->throng, daylight, "night", THRONG_UNIFORM_FLOAT, &night, 1);
        for (int i = 0; i < HOST_COUNT(scene); i++) {
            scene[i].material = daylight;
            throng_draw(app->list, &scene[i]);
        }
        throng_flush(app->list);
    }
    return host_close(app);
}
