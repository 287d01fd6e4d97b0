/* A scissor keeps a parade inside its panel. It is in screen coordinates, so the corners are converted. */
#include "host.h"

#include <math.h>

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Scissors");
    throng_sprite panel = host_picture(app, "props/panel.aseprite", 56, 32);
    panel.shape = &(throng_shape){.fill = THRONG_FILL_ART, .size = {128, 72}};
    throng_sprite guard = host_person(app, "guard", "walk", 0, 84);

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        throng_draw(app->list, &panel);
        throng_vec2 low = throng_world_to_screen(&app->view, (throng_vec2){60, 36});
        throng_vec2 high = throng_world_to_screen(&app->view, (throng_vec2){180, 100});
        throng_set_scissor(app->list, &(throng_rect){low.x, low.y, high.x - low.x, high.y - low.y});
        for (int i = 0; i < 12; i++) {
            guard.x = fmodf(20 * ((float)i + app->seconds), EXAMPLE_WIDTH);
            throng_draw(app->list, &guard);
        }
        throng_set_scissor(app->list, NULL);
        host_label(app->list, 120, 110, "the parade is twice as long");
        throng_flush(app->list);
    }
    return host_close(app);
}
