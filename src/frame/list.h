#ifndef TG_FRAME_LIST_H
#define TG_FRAME_LIST_H

#include "frame/submit.h"
#include "stage/source.h"

struct throng_list {
    tg_sprite_queue sprites; /* first, for throng/inline.h */
    tg_stage_source stages;
    throng_context *context;
    throng_view view;
    throng_scene scene;
    bool begun;

    /* The target that it was last flushed to. Recording cannot ask the context for its size. */
    throng_image known_target;
    int32_t target_width, target_height;

    tg_draw_log draws;
};

#endif
