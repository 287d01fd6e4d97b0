/* The baseline: a crowd skinned on the CPU, as a game without Throng would do it well. Keys are evenly spaced, so there
 * is no search; bones with no weight are skipped; the sums are four floats wide; and all goes up in one buffer, for one
 * draw. */
#ifndef BENCH_CROWD_SKINNER_H
#define BENCH_CROWD_SKINNER_H

#include "content/model/rig.h"

#include <throng/view.h>

typedef struct skinner skinner;

typedef struct walker {
    throng_vec3 position;
    uint32_t clip;
    double seconds, speed; /* into the clip at time 0 */
} walker;

/* For a rig of one skin, whose clips have evenly spaced keys. `rig` and `walkers` must outlive it. */
skinner *skinner_create(const tg_rig *rig, const walker *walkers, uint32_t count);
void skinner_destroy(skinner *s);

void skinner_draw(skinner *s, const throng_view *view);

#endif
