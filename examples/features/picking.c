/* The pointer turns the bounds of a sprite blue when it is inside them, and gold when it is on a pixel. */
#include "host.h"

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Picking");
    throng_sprite things[] = {
        host_picture(app, "fair/pine.aseprite", 136, 130),
        host_picture(app, "fair/cherry.aseprite", 104, 100),
        host_person(app, "witch", "wave", 200, 90),
    };

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        throng_vec2 pointer = throng_screen_to_world(&app->view, app->pointer);
        for (int i = 0; i < HOST_COUNT(things); i++) {
            throng_color color = throng_rgba(64, 60, 88, 255);
            if (throng_hit(app->throng, &things[i], app->view.now, pointer, THRONG_HIT_PIXELS)) {
                color = throng_rgba(245, 187, 60, 255);
            } else if (throng_hit(app->throng, &things[i], app->view.now, pointer, THRONG_HIT_BOUNDS)) {
                color = throng_rgba(63, 116, 212, 255);
            }
            throng_rect bounds;
            if (throng_get_bounds(app->throng, &things[i], app->view.now, &bounds)) {
                throng_sprite box = throng_rect_sprite(bounds, color);
                box.layer = -1;
                throng_draw(app->list, &box);
            }
            throng_draw(app->list, &things[i]);
        }
        throng_flush(app->list);
    }
    return host_close(app);
}
