/* One sprite repeats an image over any area, from inside the atlas, and scrolls it. */
#include "host.h"

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Tiling and scroll");
    throng_sprite wall = host_picture(app, "props/wall.png", 16, 16);
    wall.pivot = THRONG_PIVOT_TOP_LEFT;
    throng_shape shape = {.fill = THRONG_FILL_TILE, .size = {208, 104}};
    wall.shape = &shape;
    throng_sprite ranger = host_person(app, "ranger", "walk", 120, 118);

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        shape.scroll.x = 20 * app->seconds;
        throng_draw(app->list, &wall);
        throng_draw(app->list, &ranger);
        throng_flush(app->list);
    }
    return host_close(app);
}
