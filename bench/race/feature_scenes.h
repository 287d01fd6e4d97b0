/* The game scene with one feature on every sprite. */
#ifndef BENCH_RACE_FEATURE_SCENES_H
#define BENCH_RACE_FEATURE_SCENES_H

#include "scene.h"

/* What a feature adds to the game scene. Those that it does not need stay zero. */
typedef struct feature_scene {
    scene *world;
    void *values;               /* one for each entity, of the feature's own type */
    throng_playback *playbacks; /* in place of the scene's */
    cast *art;
    throng_material material;
    const throng_scene *camera;
} feature_scene;

typedef struct feature {
    const char *name, *meaning;
    void (*prepare)(feature_scene *with);
    frame_work *record; /* takes a feature_scene */
} feature;

enum { FEATURE_COUNT = 12 };

extern const feature features[FEATURE_COUNT];

/* The yardstick: it sets no optional field. */
frame_work record_without_feature;

void release_feature_scene(feature_scene *with);

#endif
