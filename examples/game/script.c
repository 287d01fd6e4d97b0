#include "script.h"

#include <errno.h>
#include <spng.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool press_keys(game *g, const char *script) {
    static const char letters[] = "lrudsfe"; /* in the order of the KEY_ bits */
    for (const char *word = script + strspn(script, " "); *word; word += strspn(word, " ")) {
        char *letter;
        long steps = strtol(word, &letter, 10);
        unsigned keys = 0;
        for (; *letter && strchr(letters, *letter); letter++) {
            keys |= 1U << (strchr(letters, *letter) - letters);
        }
        if (steps <= 0 || (*letter && *letter != ' ')) {
            fprintf(stderr, "the script needs a count of steps and letters from \"%s\" at: %s\n", letters, word);
            return false;
        }
        while (steps--) {
            step_game(g, keys);
        }
        word = letter;
    }
    return true;
}

static bool write_png(const char *path, const void *pixels, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    struct spng_ihdr header = {SCREEN_WIDTH, SCREEN_HEIGHT, 8, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA, 0, 0, 0};
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    bool failed = !encoder || spng_set_png_file(encoder, file) || spng_set_ihdr(encoder, &header) ||
                  spng_encode_image(encoder, pixels, size, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    spng_ctx_free(encoder);
    return fclose(file) == 0 && !failed;
}

bool play_script(game *g, const char *script, const char *picture_path) {
    if (!press_keys(g, script)) {
        return false;
    }
    static throng_color pixels[SCREEN_HEIGHT][SCREEN_WIDTH];
    throng_view view = {.now = g->now, .target = throng_create_target(g->throng, SCREEN_WIDTH, SCREEN_HEIGHT)};
    view.camera.snap = true;
    draw_world(g, view);
    draw_hud(g, view);
    throng_end_frame(g->throng);
    throng_read_target(g->throng, view.target, pixels);
    if (throng_last_error(g->throng).code != THRONG_OK) {
        return false;
    }
    if (!write_png(picture_path, pixels, sizeof pixels)) {
        fprintf(stderr, "%s: %s\n", picture_path, strerror(errno));
        return false;
    }
    static const char *const phases[] = {[TITLE] = "title", [PLAYING] = "playing", [FALLEN] = "fallen"};
    printf("%s: score %d, best %d, hearts %d, monsters %d, draws %d\nwrote %s\n", phases[g->phase], g->score, g->best,
           g->hero.hearts, g->monster_count, (int)throng_get_stats(g->throng).draws, picture_path);
    return true;
}
