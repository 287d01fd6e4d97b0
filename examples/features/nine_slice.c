/* A nine-slice keeps its corners at any size. Its borders come from a slice in the Aseprite file. */
#include "host.h"

#include <math.h>

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Nine-slices");
    throng_sprite stretched = host_picture(app, "props/bricks.aseprite", 10, 10);
    throng_sprite tiled = host_picture(app, "props/bricks.aseprite", 126, 10);

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        float growth = roundf(20 * sinf((app->seconds - 1) * 2));
        throng_vec2 size = {84 + growth, 80 + growth};
        stretched.shape = &(throng_shape){.fill = THRONG_FILL_STRETCH, .size = size};
        tiled.shape = &(throng_shape){.fill = THRONG_FILL_TILE, .size = size};
        throng_draw(app->list, &stretched);
        throng_draw(app->list, &tiled);
        host_label(app->list, 52, 118, "stretched");
        host_label(app->list, 168, 118, "tiled");
        throng_flush(app->list);
    }
    return host_close(app);
}
