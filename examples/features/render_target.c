/* Fading a cut-out character shows its parts through each other. Drawn into a target first, it fades as one, and
 * takes one outline. */
#include "host.h"

#include <math.h>

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Render targets");
    throng_sheet sheet = throng_load_sheet(app->throng, "base/00/worker.sheet.json");
    throng_sprite worker = throng_sprite_at(32, 56);
    worker.playback = throng_play(throng_find_clip(app->throng, sheet, "walk"), 0);

    throng_sprite whole = throng_sprite_at(112, -8);
    whole.image = throng_create_target(app->throng, 64, 64);
    whole.material = throng_load_material(app->throng, "materials/outline.glsl");
    whole.custom = &(throng_custom){.values = {1, 1, 1, 1}};
    throng_sprite parts = worker;
    parts.x = 64;
    parts.y = 104;
    whole.scale_x = whole.scale_y = parts.scale_x = parts.scale_y = 2;

    while (host_frame(app)) {
        throng_begin(app->list, &(throng_view){.now = app->view.now, .target = whole.image, .clear = true});
        throng_draw(app->list, &worker);
        throng_flush(app->list);

        whole.tint.a = parts.tint.a = (uint8_t)(153 + 100 * sinf(2 * (app->seconds - 1)));
        throng_begin(app->list, &app->view);
        throng_draw(app->list, &parts);
        throng_draw(app->list, &whole);
        host_label(app->list, 64, 116, "part by part");
        host_label(app->list, 176, 116, "as one");
        throng_flush(app->list);
    }
    return host_close(app);
}
