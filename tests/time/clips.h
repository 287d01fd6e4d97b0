/* Clips that have timing and nothing to show, in a context with no GPU. */
#ifndef TEST_TIME_CLIPS_H
#define TEST_TIME_CLIPS_H

#include "support/support.h"

#include <throng/throng.h>

enum { MOST_FRAMES = 6, MOST_CLIPS = 4 };

/* Clips are named "0", "1" and so on. */
typedef struct clip_plan {
    uint32_t frame_count;
    throng_time holds[MOST_FRAMES];
    throng_mode mode;
    bool reverse;
    uint32_t repeat;
    const char *next;
    uint32_t named[MOST_FRAMES]; /* how many of the events "a" and "b" each frame has */
} clip_plan;

extern throng_context *context;
extern test_log logged;

/* The set-up and tear-down of a group of tests. */
int open_context(void **state);
int close_context(void **state);

throng_sheet make_clips(const clip_plan *plans, uint32_t count);

/* Makes the clips and starts the first at time 0. */
throng_playback play_clips(const clip_plan *plans, uint32_t count);

#endif
