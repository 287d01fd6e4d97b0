/* Draws what a usage log drew, frame by frame, through the public API. Link throng_replayer. */
#ifndef PACKS_REPLAYER_H
#define PACKS_REPLAYER_H

#include "formats/pack/usage.h"

typedef struct replay_totals {
    uint64_t frames;
    uint64_t draws, most_draws; /* the second in one frame */
    uint64_t reads, uploads, uploaded_bytes, evictions;
    uint64_t peak_gpu_bytes, peak_ram_bytes;
} replay_totals;

/* The art is already mounted. Fails on the first image that it lacks; whatever else goes wrong reaches the log. */
bool replay_usage(throng_context *context, const tg_usage *usage, replay_totals *totals, tg_error *error);

#endif
