/* The cases of the stage benchmark. */
#ifndef BENCH_STAGE_CASES_H
#define BENCH_STAGE_CASES_H

#include "scene.h"

/* On the scene of a million. */
void measure_few_moving(bench *run, scene *world);
void measure_all_moving(bench *run, scene *world);
void measure_walker(bench *run, scene *world);
void measure_panning(bench *run, scene *world);

/* Each opens a scene of its own, so call it with none open. */
void measure_linked_clips(bench *run, cast_style style, const char *name);
void measure_quarter_in_view(bench *run);

#endif
