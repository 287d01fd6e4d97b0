/* Each sprite hands the material a value of its own, and they still share one draw. */
#include "host.h"

#include <math.h>

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Hit flash");
    throng_sprite knight = host_person(app, "knight", "idle", 0, 80);
    knight.material = throng_load_material(app->throng, "materials/hit_flash.glsl");

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        for (int i = 0; i < 5; i++) {
            float strength = (float)i / 4;
            knight.x = 40 + 40 * (float)i;
            knight.custom = &(throng_custom){.values = {strength * (1 - fmodf(app->seconds, 1))}};
            throng_draw(app->list, &knight);
            host_label(app->list, knight.x, 90, "%d%%", 25 * i);
        }
        throng_flush(app->list);
    }
    return host_close(app);
}
