/* The scene as a game would draw it with Throng. */
#ifndef BENCH_RACE_WITH_THRONG_H
#define BENCH_RACE_WITH_THRONG_H

#include "scene.h"

/* Takes a scene, and records it into the rig's list. */
frame_work record_scene;

#endif
