/* One sheet in four liveries. A small picture holds the palettes, and the custom bits of each sprite choose a row. */
#include "host.h"

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Palette swap");
    throng_material swap = throng_load_material(app->throng, "materials/palette_swap.glsl");
    throng_set_texture(app->throng, swap, "palettes", throng_load_image(app->throng, "props/palettes.png"), 0);
    throng_sprite knight = host_person(app, "knight", "walk", 0, 98);
    knight.material = swap;
    knight.scale_x = knight.scale_y = 2;

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        for (uint32_t team = 0; team < 4; team++) {
            knight.x = 36 + 56 * (float)team;
            knight.custom = &(throng_custom){.bits = team};
            throng_draw(app->list, &knight);
        }
        throng_flush(app->list);
    }
    return host_close(app);
}
