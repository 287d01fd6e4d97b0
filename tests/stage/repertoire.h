/* Random art of every kind, and random sprites that show it. */
#ifndef TEST_REPERTOIRE_H
#define TEST_REPERTOIRE_H

#include "scene/scene.h"

enum { REPERTOIRE_IMAGES = 12, REPERTOIRE_CLIPS = 12 };

/* What random sprites may have. Plain ones are images and clips that the GPU draws alone. */
enum {
    WITH_EXTRAS = 1 << 0,     /* pivots, shapes, transforms and custom data */
    WITH_STYLES = 1 << 1,     /* materials, blends and filters */
    WITH_CPU_ACTORS = 1 << 2, /* targets, large images and chains of clips */
    WITH_HEIGHT = 1 << 3,     /* z, and sorting by distance */
    WITH_EVERYTHING = WITH_EXTRAS | WITH_STYLES | WITH_CPU_ACTORS
};

typedef struct repertoire {
    throng_sheet sheet;
    throng_image images[REPERTOIRE_IMAGES], large, target;
    throng_clip clips[REPERTOIRE_CLIPS];
    throng_material materials[2];
} repertoire;

/* A sprite with what its pointers lead to, so it must not move. */
typedef struct costume {
    throng_sprite sprite;
    throng_shape shape;
    throng_custom custom;
    throng_affine transform;
} costume;

/* The scene's pages must be of 64 pixels, for `large` to be a texture of its own. */
repertoire make_repertoire(scene *s);

/* Gives the sheet other sizes, pivots and frames, and only its first `clips` clips. */
void redraw_repertoire(scene *s, const repertoire *art, uint64_t seed, uint32_t clips);

/* Somewhere within `spread` of the origin, in x and y. */
void random_costume(costume *out, const repertoire *art, uint64_t *seed, unsigned with, float spread);

/* A clip that loops through plain frames of 8 by 8 pixels, each for a second, with its pivot at the top left. */
throng_clip color_clip(scene *s, const throng_color *colors, uint32_t count);

throng_sprite clip_sprite(throng_clip clip, float x, float y);

/* Draws the stage alone through the scene's list. */
picture draw_stage(scene *s, throng_stage stage);

/* Fails where it cannot. */
throng_actor add_actor(scene *s, throng_stage stage, throng_sprite sprite);

#endif
