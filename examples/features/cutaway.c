/* A wall dithers away where a mask, which follows the knight, lies over the world. */
#include "host.h"

#include <math.h>

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Cut-away");
    throng_sprite wall = host_picture(app, "props/wall.png", 120, 68);
    wall.shape = &(throng_shape){.fill = THRONG_FILL_TILE, .size = {224, 112}};
    wall.material = throng_load_material(app->throng, "materials/cutaway.glsl");
    throng_image mask = throng_load_image(app->throng, "props/glow.png");
    throng_set_texture(app->throng, wall.material, "mask", mask, THRONG_LINEAR);
    throng_sprite room = throng_rect_sprite((throng_rect){8, 12, 224, 112}, throng_rgba(221, 182, 124, 255));
    throng_sprite knight = host_person(app, "knight", "walk", 0, 84);

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        knight.x = fmodf(100 + 20 * app->seconds, EXAMPLE_WIDTH);
        const float area[4] = {knight.x - 56, knight.y - 16 - 56, 112, 112};
        throng_set_uniform(app->throng, wall.material, "area", THRONG_UNIFORM_VEC4, area, 1);
        throng_draw(app->list, &room);
        throng_draw(app->list, &knight);
        throng_draw(app->list, &wall);
        throng_flush(app->list);
    }
    return host_close(app);
}
