/* The cels on which a foot lands have the user data "step". Each leaves a mark, however slow the frame. */
#include "host.h"

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Events");
    throng_name step = throng_intern(app->throng, "step");
    throng_sprite farmer = host_person(app, "farmer", "walk", 120, 90);
    farmer.scale_x = farmer.scale_y = 2;
    int steps = 0;
    int loops = 0;

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        throng_events events = throng_events_between(&farmer.playback, app->previous, app->view.now);
        for (throng_event event; throng_next_event(app->throng, &events, &event);) {
            steps += event.kind == THRONG_EVENT_NAMED && event.name.id == step.id;
            loops += event.kind == THRONG_EVENT_LOOP;
        }
        for (int i = 0; i < steps % 22; i++) {
            throng_rect print = {12 + 10 * (float)i, i % 2 ? 106 : 100, 6, 3};
            throng_sprite mark = throng_rect_sprite(print, throng_rgba(221, 182, 124, 255));
            throng_draw(app->list, &mark);
        }
        throng_draw(app->list, &farmer);
        host_label(app->list, 120, 118, "steps: %d  loops: %d", steps, loops);
        throng_flush(app->list);
    }
    return host_close(app);
}
