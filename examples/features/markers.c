/* Slices in the Aseprite file put a sword in the hand and give the blow its hit box, flipped or not. */
#include "host.h"

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Markers and boxes");
    throng_name hand = throng_intern(app->throng, "hand");
    throng_name hit = throng_intern(app->throng, "hit");
    throng_sprite knight = host_person(app, "knight", "attack", 0, 100);
    knight.playback.mode = THRONG_MODE_LOOP;
    throng_sprite sword = host_picture(app, "props/sword.aseprite", 0, 0);
    knight.scale_x = knight.scale_y = sword.scale_x = sword.scale_y = 2;

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        for (int flipped = 0; flipped < 2; flipped++) {
            knight.x = flipped ? 190 : 50;
            knight.flags = flipped ? THRONG_FLIP_X : 0;
            throng_marker marker;
            if (throng_get_markers(app->throng, &knight, app->view.now, hit, &marker, 1)) {
                throng_sprite box = throng_rect_sprite(marker.bounds, throng_rgba(236, 127, 53, 255));
                throng_draw(app->list, &box);
            }
            if (throng_get_markers(app->throng, &knight, app->view.now, hand, &marker, 1)) {
                sword.x = marker.position.x;
                sword.y = marker.position.y;
                sword.rotation = marker.rotation;
                sword.flags = marker.mirrored ? THRONG_FLIP_Y : 0;
                throng_draw(app->list, &sword);
            }
            throng_draw(app->list, &knight);
        }
        throng_flush(app->list);
    }
    return host_close(app);
}
