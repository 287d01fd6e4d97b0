/* Quads on their way to the game's renderer, and their grouping into draw calls. */
#ifndef TG_FRAME_HOST_CALLS_H
#define TG_FRAME_HOST_CALLS_H

#include "frame/pipeline.h"

/* The most that 16-bit indices can address. */
enum { TG_MAX_HOST_QUADS = 1 << 14 };

typedef struct tg_host_quad {
    throng_vertex corners[4];
} tg_host_quad;

/* What the quads of one call have in common. */
typedef struct tg_quad_kind {
    throng_draw_call call; /* without vertices */
    throng_image image;    /* whose own texture it is, or null for a page */
    uint32_t latest_run;
} tg_quad_kind;

/* The quads of one call. */
typedef struct tg_quad_run {
    uint32_t kind, quads;
    uint32_t earlier; /* of the same kind, or TG_NONE */
    uint32_t next_place;
} tg_quad_run;

/* Empty when zeroed. */
typedef struct tg_calls {
    const tg_camera *camera; /* these two are the present flush's */
    tg_draw_log *log;

    TG_ARRAY(tg_host_quad) quads;
    TG_ARRAY(uint16_t) labels; /* for each quad: its kind, and once they are grouped its run */
    TG_ARRAY(tg_quad_kind) kinds;
    tg_map kinds_by_key;
    uint32_t changes; /* of kind, from one quad to the next */

    TG_ARRAY(tg_quad_run) runs;
    TG_ARRAY(uint16_t) grid;
    TG_ARRAY(tg_host_quad) regrouped;
    TG_ARRAY(uint16_t) indices;
    TG_ARRAY(throng_draw_call) calls;
} tg_calls;

/* ---- calls.c ---- */

/* Draws the quads so far, and forgets them and their kinds. `end` is why the last batch ends. */
bool tg_calls_draw(tg_flush *flush, tg_calls *calls, throng_batch_end end);

/* ---- runs.c ---- */

/* Groups the quads into as few runs as leave the picture the same, and returns them run by run. NULL when out of
 * memory. */
const tg_host_quad *tg_group_quads(const throng_allocator *allocator, tg_calls *calls, tg_area viewport);

#endif
