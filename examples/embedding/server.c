/* example-server FILE: a game server, with no GPU and no window, judges a blow by the boxes that the artist drew. Time
 * is whole numbers, so every client that knows when the attack began shows the frame that the server judged. */
#include <stdio.h>
#include <throng/throng.h>

enum { TICKS_A_SECOND = 60, TARGETS = 3 };

static bool overlap(throng_rect a, throng_rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/* Whether the attacker's box "hit" meets the target's box "head". Most frames have no "hit". */
static bool strikes(throng_context *throng, const throng_sprite *attacker, const throng_sprite *target,
                    throng_time now) {
    throng_marker blow;
    throng_marker head;
    return throng_get_markers(throng, attacker, now, throng_intern(throng, "hit"), &blow, 1) &&
           throng_get_markers(throng, target, now, throng_intern(throng, "head"), &head, 1) &&
           overlap(blow.bounds, head.bounds);
}

static void fight(throng_context *throng, throng_sheet sheet) {
    throng_sprite attacker = throng_sprite_at(100, 100);
    throng_clip attack = throng_find_clip(throng, sheet, "attack");

    /* The targets kneel: one just ahead of the attacker, one just behind, and one out of reach. */
    const float places[TARGETS] = {120, 80, 140};
    throng_sprite targets[TARGETS];
    for (int i = 0; i < TARGETS; i++) {
        targets[i] = throng_sprite_at(places[i], 110);
        targets[i].playback = throng_play(throng_find_clip(throng, sheet, "idle"), 0);
    }

    bool struck[TARGETS] = {false};
    for (int tick = 0; tick < 2 * TICKS_A_SECOND; tick++) {
        throng_time now = tick * (THRONG_SECOND / TICKS_A_SECOND);
        /* One blow each second, and the second the other way. */
        if (tick % TICKS_A_SECOND == 0) {
            attacker.playback = throng_play(attack, now);
            attacker.flags = tick ? THRONG_FLIP_X : 0;
        }
        for (int i = 0; i < TARGETS; i++) {
            if (!struck[i] && strikes(throng, &attacker, &targets[i], now)) {
                struck[i] = true;
                printf("tick %d: the target at %.0f is struck\n", tick, (double)targets[i].x);
            }
        }
        throng_end_frame(throng);
    }
}

int main(int argc, char **argv) {
    /* With no gl_loader there is no GPU. A match should not change because a file did. */
    throng_context *throng = throng_create(&(throng_desc){.no_hot_reload = true, .jobs.workers = THRONG_NO_THREADS});
    if (!throng) {
        return 1;
    }
    throng_sheet sheet = throng_load_sheet(throng, argc > 1 ? argv[1] : "knight.aseprite");
    if (throng_wait_for_sheet(throng, sheet) == THRONG_OK) {
        fight(throng, sheet);
    }
    bool failed = throng_last_error(throng).code != THRONG_OK;
    throng_destroy(throng);
    return failed;
}
