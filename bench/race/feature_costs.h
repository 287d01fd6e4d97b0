/* What each of a sprite's optional fields costs: the game scene with it on every sprite, over the scene without. */
#ifndef BENCH_RACE_FEATURE_COSTS_H
#define BENCH_RACE_FEATURE_COSTS_H

#include "scene.h"

/* Each feature is a case, and "features" is all of them. */
void measure_features(bench *run, rig *ours, const cast *art);

#endif
