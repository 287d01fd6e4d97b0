/* Animals, which have only the clips "idle" and "walk". They face right. */
#include "art.h"
#include "aseprite.h"

enum { GROUND = 22, FRAMES = 4 };

typedef void animal_painter(canvas *c, int frame, bool walking);

static const int swing[FRAMES] = {2, 0, -2, 0};

static void paint_legs(canvas *c, int back_x, int front_x, int stride, ink color) {
    for (int leg = 0; leg < 4; leg++) {
        int x = (leg % 2 ? front_x : back_x) + (leg < 2 ? 2 : 0);
        int reach = leg == 0 || leg == 3 ? stride : -stride;
        stroke(c, x, GROUND - 5, x + reach, GROUND - 1, 2, shade(color, leg < 2 ? -1 : 0));
    }
}

static void paint_sheep(canvas *c, int frame, bool walking) {
    int y = GROUND - 9 - (walking ? frame % 2 : 0);
    paint_legs(c, 9, 16, walking ? swing[frame] : 0, SLATE);
    for (int tuft = 0; tuft < 8; tuft++) {
        ball(c, 13 + 5.5 * cos(tuft * TAU / 8), y + 2.6 * sin(tuft * TAU / 8), 3, 3, SNOW);
    }
    disc(c, 12.5, y - 1, 6, 3.5, SNOW);
    int head = walking ? y - 3 : y + 2 + frame / 2;
    stamp(c, 17, head - 2, "..wwww.|.wwwwww|ddcccc.|d.cecec|..ccccc|..dcccc|...ddd.|", "wcde",
          (ink[]){SNOW, SLATE, shade(SLATE, -1), CREAM});
}

static void paint_fox(canvas *c, int frame, bool walking) {
    int y = GROUND - 7 - (walking ? frame % 2 : 0);
    paint_legs(c, 10, 16, walking ? swing[frame] : 0, BARK);
    ball(c, 6, y - 3 + swing[frame] * 0.4, 4, 2.8, ORANGE);
    disc(c, 3, y - 4 + swing[frame] * 0.6, 2, 2, CREAM);
    ball(c, 14, y, 6, 3.4, ORANGE);
    stamp(c, 16, y - 9, "d....d...|od..od...|ooOOoo...|oOOoooo..|ooeooeo..|wooooowwe|wwwwwwww.|.wwww....|.www.....|",
          "oOdwe", (ink[]){ORANGE, shade(ORANGE, 1), BARK, CREAM, NIGHT});
}

static void paint_hen(canvas *c, int frame, bool walking) {
    int stride = walking ? swing[frame] : 1;
    stroke(c, 13, GROUND - 4, 13 + stride, GROUND - 1, 1, GOLD);
    stroke(c, 14, GROUND - 4, 14 - stride, GROUND - 1, 1, GOLD);
    int y = GROUND - 6 - (walking ? frame % 2 : 0);
    ball(c, 10, y - 2, 2, 3, CREAM);
    ball(c, 14, y, 4.6, 3.4, CREAM);
    box(c, 12, y, 3, 1, shade(CREAM, -2));
    int peck = !walking && frame % 2 ? 5 : 0;
    stamp(c, 15 + peck / 2, y - 8 + peck, ".r.r..|.rrr..|wwww..|wwewy.|wwwwyy|wwwr..|", "rwey",
          (ink[]){RED, CREAM, NIGHT, GOLD});
}

static void paint_slime(canvas *c, int frame, bool walking) {
    double squash = swing[frame] * (walking ? 0.55 : 0.3);
    double y = GROUND - 5.5 + squash - (walking && frame == 2 ? 4 : 0);
    ball(c, 14, y, 7 + squash, 5.5 - squash, WATER);
    stamp(c, 10, whole(y) - 3, "ww......|w.......|....e..e|....e..e|", "we", (ink[]){SNOW, NIGHT});
}

static void make_animal(const char *name, animal_painter *paint) {
    sprite *s = new_sprite(28, 26, 14, GROUND);
    for (int walking = 0; walking < 2; walking++) {
        add_tag(s, walking ? "walk" : "idle", 0);
        for (int frame = 0; frame < FRAMES; frame++) {
            canvas *c = add_frame(s, walking ? 120 : 280);
            paint(c, frame, walking);
            outline(c);
            drop_shadow(c, 14, GROUND + 0.5, 8, 2.5);
        }
    }
    save_sprite(s, "animals", name);
}

void make_animals(void) {
    make_animal("sheep", paint_sheep);
    make_animal("fox", paint_fox);
    make_animal("hen", paint_hen);
    make_animal("slime", paint_slime);
}
