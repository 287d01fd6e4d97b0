/* An outline reaches beyond the art, so its material declares a margin. */
#include "host.h"

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Outline");
    throng_sprite plain = host_person(app, "wizard", "wave", 76, 104);
    plain.scale_x = plain.scale_y = 2;
    throng_sprite ringed = plain;
    ringed.x = 160;
    ringed.material = throng_load_material(app->throng, "materials/outline.glsl");
    ringed.custom = &(throng_custom){.values = {1, 1, 0, 1}};

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        throng_draw(app->list, &plain);
        throng_draw(app->list, &ringed);
        throng_flush(app->list);
    }
    return host_close(app);
}
