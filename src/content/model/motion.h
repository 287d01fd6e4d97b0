/* A playback's place in a model's clip. Poses are blended, so unlike a sprite's it runs smoothly to the very end of
 * the clip. crowd/shaders/pose.glsl does the same sums. */
#ifndef TG_CONTENT_MODEL_MOTION_H
#define TG_CONTENT_MODEL_MOTION_H

#include "content/model/model.h"

typedef struct tg_clip_place {
    throng_time time; /* from 0 to the clip's length, both included */
    int64_t laps;     /* times that it has jumped from the end to the start, less those the other way */
} tg_clip_place;

tg_clip_place tg_place_in_clip(const tg_model *model, uint32_t clip, const throng_playback *playback, throng_time now);

/* What the stored weights stand for: none negative, and summing to 1. */
void tg_settle_weights(const float stored[THRONG_MOTION_LAYERS], float weights[THRONG_MOTION_LAYERS]);

#endif
