#include "drawing/bleeding.h"

enum { CELL = 20, CELLS = 16 };

static void draw_at_every_offset(scene *s, throng_sprite green, const char *what) {
    scene_begin(s);
    for (int step = 0; step < CELLS * CELLS; step++) {
        int row = step / CELLS;
        green.x = ((float)(step % CELLS) + 0.5F) * CELL + (float)step / 256;
        green.y = ((float)row + 0.5F) * CELL + (float)(step * 129 % 256) / 256;
        throng_draw(s->list, &green);
    }
    picture drawn = scene_finish(s);
    int solid = 0;
    for (int i = 0; i < drawn.width * drawn.height; i++) {
        throng_color c = drawn.pixels[i];
        solid += c.a == 255;
        require_that(c.r == 0 && c.b == 0 && c.g == c.a && (c.a == 0 || c.a == 255 || green.flags & THRONG_SOFT_EDGES),
                     "%s, flags %u, scale %g, rotation %g: (%d, %d) is %d %d %d %d", what, green.flags,
                     (double)green.scale_x, (double)green.rotation, i % drawn.width, i / drawn.width, c.r, c.g, c.b,
                     c.a);
    }
    require_that(solid > 0 || green.scale_x < 0.5F, "%s: nothing was drawn", what);
    picture_free(drawn);
}

void sweep_for_bleeding(scene *s, throng_sprite green, const char *what) {
    static const float scales[] = {0.07F, 0.2F, 0.37F, 0.5F, 1, 1.3F};
    static const uint32_t flags[] = {0, THRONG_LINEAR, THRONG_LINEAR | THRONG_SOFT_EDGES | THRONG_FLIP_X};
    scene_resize(s, CELL * CELLS, CELL * CELLS);
    green.pivot = THRONG_PIVOT_CENTER;
    for (size_t i = 0; i < COUNT(scales) * COUNT(flags) * 2; i++) {
        green.scale_x = green.scale_y = scales[i % COUNT(scales)];
        green.rotation = i / COUNT(scales) % 2 ? (float)i * 0.4F : 0;
        green.flags = flags[i / COUNT(scales) / 2];
        draw_at_every_offset(s, green, what);
    }
}
