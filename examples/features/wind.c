/* A vertex function bends still pictures. Custom data puts each tree at its own place in the gust. */
#include "host.h"

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Wind");
    throng_sprite tree = host_picture(app, "fair/pine.aseprite", 0, 104);
    tree.material = throng_load_material(app->throng, "materials/wind.glsl");

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        throng_set_uniform(app->throng, tree.material, "seconds", THRONG_UNIFORM_FLOAT, &app->seconds, 1);
        for (int i = 0; i < 3; i++) {
            tree.x = 48 + 72 * (float)i;
            tree.custom = &(throng_custom){.values = {-0.5F * (float)i}};
            throng_draw(app->list, &tree);
        }
        throng_flush(app->list);
    }
    return host_close(app);
}
