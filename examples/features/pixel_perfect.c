/* A game of 96 by 54 pixels, at the largest whole multiple that fits the window at any display scale. The camera
 * snaps, so the sprite that it follows does not shake. */
#include "host.h"

#include <math.h>

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Pixel-perfect camera");
    throng_sprite ground = host_picture(app, "fair/ground.aseprite", 0, 0);
    throng_sprite queen = host_person(app, "queen", "walk", 0, 260);

    while (host_frame(app)) {
        throng_view view = app->view;
        throng_fit_pixels(&view, 96, 54);
        queen.x = 60 + fmodf(17.3F * app->seconds, 640);
        view.camera.x = queen.x - 48;
        view.camera.y = queen.y - 42;

        throng_begin(app->list, &view);
        throng_draw(app->list, &ground);
        throng_draw(app->list, &queen);
        throng_flush(app->list);
    }
    return host_close(app);
}
