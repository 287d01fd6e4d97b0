/* Five of the blend modes: a soft orange light, and a solid swatch, over blue-grey. */
#include "host.h"

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Blend modes");
    static const char *const names[] = {"normal", "add", "multiply", "screen", "opaque"};
    throng_sprite backing = throng_rect_sprite((throng_rect){0, 24, EXAMPLE_WIDTH, 76}, throng_rgba(80, 120, 160, 255));
    throng_sprite light = host_picture(app, "props/glow.png", 0, 52);
    light.tint = throng_rgba(240, 120, 40, 255);

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        throng_draw(app->list, &backing);
        for (int blend = THRONG_BLEND_NORMAL; blend <= THRONG_BLEND_OPAQUE; blend++) {
            light.x = 24 + 48 * (float)blend;
            throng_sprite swatch = throng_rect_sprite((throng_rect){light.x - 16, 80, 32, 14}, light.tint);
            light.blend = swatch.blend = (uint8_t)blend;
            throng_draw(app->list, &light);
            throng_draw(app->list, &swatch);
            host_label(app->list, light.x, 104, "%s", names[blend]);
        }
        throng_flush(app->list);
    }
    return host_close(app);
}
