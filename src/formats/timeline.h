/* Aseprite's frames, tags and slices, which mean the same in its own files and in its JSON. */
#ifndef TG_FORMATS_TIMELINE_H
#define TG_FORMATS_TIMELINE_H

#include "formats/format.h"

typedef struct tg_timeline_frame {
    throng_time hold;
    tg_span events;    /* in the sheet */
    int32_t left, top; /* where the canvas, on which slices are measured, starts in the frame's image */
} tg_timeline_frame;

typedef struct tg_tag {
    const char *name;
    uint32_t from, to; /* both included */
    uint32_t repeat;
    bool reverse, pingpong;
} tg_tag;

/* How a slice stands from one frame until its next key. With no width or height it is absent. */
typedef struct tg_slice_keyframe {
    uint32_t frame;
    tg_area bounds;
    tg_area center; /* this and the pivot are relative to the corner of `bounds` */
    throng_vec2 pivot;
    bool has_center, has_pivot;
} tg_slice_keyframe;

typedef struct tg_timeline_slice {
    const char *name;
    tg_span keys;
} tg_timeline_slice;

/* Empty when zeroed. It does not own the names. */
typedef struct tg_timeline {
    TG_ARRAY(tg_timeline_frame) frames;
    TG_ARRAY(tg_tag) tags;
    TG_ARRAY(tg_timeline_slice) slices;
    TG_ARRAY(tg_slice_keyframe) keys;
} tg_timeline;

/* To a sheet that holds one image for each frame, adds what the slices say and a clip for each tag. */
bool tg_timeline_apply(const tg_input *input, tg_timeline *timeline, tg_sheet *sheet, tg_error *error);

void tg_timeline_release(const throng_allocator *allocator, tg_timeline *timeline);

#endif
