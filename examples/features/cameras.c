/* A split screen: one world through two cameras, each with a viewport and a list of its own. */
#include "host.h"

#include <math.h>

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Several cameras");
    throng_list *lists[] = {app->list, throng_create_list(app->throng)};
    throng_sprite world[] = {
        host_picture(app, "fair/ground.aseprite", -384, -256),
        host_picture(app, "fair/fountain.aseprite", 0, 0),
        host_person(app, "knight", "cheer", -44, 24),
        host_person(app, "guard", "wave", 44, 24),
    };

    while (host_frame(app)) {
        for (int side = 0; side < 2; side++) {
            throng_view view = app->view;
            view.viewport = (throng_rect){(float)side * (app->width / 2 + 2), 0, app->width / 2 - 2, app->height};
            view.camera = (throng_camera){world[2 + side].x,
                                          8,
                                          {0.5F, 0.5F},
                                          .zoom = view.camera.zoom * (side ? 1.0F : 2.0F),
                                          .rotation = side ? 0.3F * sinf(app->seconds) : 0};
            throng_begin(lists[side], &view);
            for (int i = 0; i < HOST_COUNT(world); i++) {
                throng_draw(lists[side], &world[i]);
            }
            throng_flush(lists[side]);
        }
    }
    return host_close(app);
}
