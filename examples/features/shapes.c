/* Part of an image, a shadow skewed by an affine transform, and a health bar of plain rectangles. */
#include "host.h"

#include <math.h>

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Regions, transforms and rectangles");
    throng_sprite portrait = host_picture(app, "people/knight.aseprite", 16, 28);
    portrait.shape = &(throng_shape){.region = {12, 10, 16, 18}};
    portrait.pivot = THRONG_PIVOT_TOP_LEFT;
    portrait.scale_x = portrait.scale_y = 4;

    throng_sprite knight = host_person(app, "knight", "idle", 136, 100);
    knight.scale_x = knight.scale_y = 2;
    throng_sprite shadow = knight;
    shadow.transform = &(throng_affine){1, 0, -1, 0.5F, 0, 0};
    shadow.tint = throng_rgba(0, 0, 0, 128);

    throng_sprite trough = throng_rect_sprite((throng_rect){16, 106, 64, 8}, throng_rgba(36, 26, 58, 255));

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        float health = 0.5F + 0.5F * sinf(app->seconds - 1);
        throng_sprite bar = throng_rect_sprite((throng_rect){18, 108, 60 * health, 4}, throng_rgba(72, 160, 71, 255));
        throng_draw(app->list, &portrait);
        throng_draw(app->list, &shadow);
        throng_draw(app->list, &knight);
        throng_draw(app->list, &trough);
        throng_draw(app->list, &bar);
        throng_flush(app->list);
    }
    return host_close(app);
}
