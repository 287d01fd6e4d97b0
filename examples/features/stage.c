/* The guards are added once and never touched again: the GPU picks their frames. The knight is an ordinary sprite,
 * and sorts among them. A click removes a guard. */
#include "host.h"

#include <math.h>

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "A stage");
    throng_stage stage = throng_create_stage(app->throng, NULL);
    throng_sprite guard = host_person(app, "guard", "cheer", 0, 0);
    guard.flags = THRONG_SORT_BY_Y;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 9; column++) {
            guard.x = 24 + 24 * (float)column;
            guard.y = 40 + 28 * (float)row;
            guard.playback = throng_play(guard.playback.clip, -70 * THRONG_MILLISECOND * (row + column));
            throng_add_actor(app->throng, stage, &guard);
        }
    }
    throng_sprite knight = host_person(app, "knight", "walk", 0, 80);
    knight.flags = THRONG_SORT_BY_Y;

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        throng_vec2 pointer = throng_screen_to_world(&app->view, app->pointer);
        throng_actor picked = throng_pick_actor(app->throng, stage, app->view.now, pointer, THRONG_HIT_PIXELS);
        if (app->clicked && picked.id) {
            throng_remove_actor(app->throng, picked);
        }
        knight.x = fmodf(108 + 24 * app->seconds, EXAMPLE_WIDTH);
        throng_draw_stage(app->list, stage);
        throng_draw(app->list, &knight);
        throng_flush(app->list);
    }
    return host_close(app);
}
