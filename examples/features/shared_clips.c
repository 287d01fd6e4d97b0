/* One order, "attack", for three sheets. The knight holds his last frame; the duellist's sheet file has "cheer"
 * follow; and the slime, which has no such clip, falls back to "idle", with one warning. */
#include "host.h"

int main(int argc, char **argv) {
    host *app = host_open_example(argc, argv, "Shared clips");
    static const char *const files[] = {"people/knight.aseprite", "people/duellist.sheet.json",
                                        "animals/slime.aseprite"};
    throng_name attack = throng_intern(app->throng, "attack");
    throng_set_fallback(app->throng, attack, throng_intern(app->throng, "idle"));
    throng_sheet sheets[HOST_COUNT(files)];
    for (int i = 0; i < HOST_COUNT(files); i++) {
        sheets[i] = throng_load_sheet(app->throng, files[i]);
    }

    while (host_frame(app)) {
        throng_begin(app->list, &app->view);
        throng_time order_given = app->view.now - app->view.now % (3 * THRONG_SECOND);
        for (int i = 0; i < HOST_COUNT(files); i++) {
            throng_sprite sprite = throng_sprite_at(48 + 72 * (float)i, 100);
            sprite.scale_x = sprite.scale_y = 2;
            sprite.playback = throng_play(throng_find_clip_interned(app->throng, sheets[i], attack), order_given);
            throng_draw(app->list, &sprite);

            throng_clip on_show = throng_get_playback_state(app->throng, &sprite.playback, app->view.now).clip;
            throng_clip_info info;
            if (throng_get_clip_info(app->throng, on_show, &info) == THRONG_OK) {
                host_label(app->list, sprite.x, 112, "%s", info.name);
            }
        }
        throng_flush(app->list);
    }
    return host_close(app);
}
