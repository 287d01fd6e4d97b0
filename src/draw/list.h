#ifndef TG_DRAW_LIST_H
#define TG_DRAW_LIST_H

#include "draw/recording.h"

#include <throng/debug.h>
#include <throng/stage.h>

/* What the quads of one draw have in common, beside their texture. Compared as bytes, so it has no padding. */
typedef struct tg_style {
    tg_area scissor; /* in the target's own rows */
    throng_material material;
    uint16_t has_scissor, blend;
} tg_style;

typedef struct tg_batch {
    tg_style style;
    uint32_t slot, piece; /* of the image whose own texture it draws from; slot 0 is the atlas */
    uint32_t first, quads;
} tg_batch;

typedef struct tg_stage_draw {
    throng_stage stage;
    tg_state scissor;
} tg_stage_draw;

struct throng_list {
    tg_recording recording; /* first, for throng/inline.h */
    throng_context *context;
    throng_view view;
    throng_scene scene;
    bool begun;
    TG_ARRAY(tg_stage_draw) stages;

    /* The rest is for the context's thread. */
    TG_ARRAY(tg_batch) batches;
    TG_ARRAY(throng_batch) explained; /* the same batches, as the game sees them */
    struct tg_stage_view *stage_view;
};

#endif
