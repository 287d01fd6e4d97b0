/* What a game does with its assets, frame after frame. */
#ifndef TEST_ASSETS_GAME_H
#define TEST_ASSETS_GAME_H

#include "base/memory.h"
#include "scene/scene.h"

#include <string.h>

#define KIB ((size_t)1024)

/* Free its data. */
tg_bytes encode_png(picture art);
test_path with_double_quotes(const char *text);

/* Makes a new folder the current one, and mounts it. */
void mount_scratch_folder(scene *s);

static inline throng_stats stats_of(const scene *s) {
    return throng_get_stats(s->context);
}

/* With the top left of the art at the point, wherever its pivot is. */
throng_sprite corner_sprite(throng_image image, int x, int y);
throng_sprite clip_sprite(throng_clip clip, int x, int y);

/* A frame that is not read back. */
void play(scene *s, const throng_sprite *sprites, size_t count);
void idle(scene *s, int frames);

/* Whether a frame of one sprite is `art` at the top left, and clear elsewhere. */
bool shows(scene *s, throng_sprite sprite, picture art);

/* Sleeps a little, and fails after so many tries that what is awaited cannot be coming. */
void be_patient(int tries, const char *what, const char *file, int line);

/* Does `step` until the condition holds. */
#define UNTIL(condition, step) \
    for (int tries_ = 0; !(condition); tries_++, be_patient(tries_, #condition, __FILE__, __LINE__)) { \
        step; \
    }

/* Exactly one error has been logged, and it holds these words. */
void expect_one_error(scene *s, const char *words);

/* Opaque images of one size, each with its own pattern, and the sprites that lay them out in rows. */
typedef struct tiles {
    scene *s;
    int side;
    picture art[256];
    throng_image images[256];
} tiles;

void make_tiles(tiles *set, scene *s, int count, int side);

/* Draws every `step`th from `first` up to `end`, checks the picture, and returns the frame's statistics. */
throng_stats show_tiles(const tiles *set, int first, int end, int step);

#endif
