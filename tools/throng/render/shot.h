/* What to draw, and how much room it takes. */
#ifndef RENDER_SHOT_H
#define RENDER_SHOT_H

#include "command.h"

/* One image, or one stored frame of a clip. */
typedef struct shot {
    uint32_t image;       /* where it is an image or a flip-book frame; otherwise TG_NONE */
    uint32_t clip, frame; /* TG_NONE for an image by itself */
} shot;

shot shot_of_image(uint32_t image);
shot shot_of_frame(const tg_sheet *sheet, uint32_t clip, uint32_t frame);

/* What the request picks. With neither --frame nor --time, that is a clip's first stored frame. */
bool shot_choose(const tg_sheet *sheet, const char *path, const render_request *request, shot *chosen, tg_error *error);

/* A canvas, in pixels around the pivot. Its size is whole, and at least 1 each way. */
typedef struct framing {
    double left, top, width, height;
    float scale; /* pixels for each world unit */
} framing;

/* The untrimmed canvas of a flip-book's image, or else the bounds of its clip. */
framing frame_shot(const tg_sheet *sheet, shot what);
framing frame_clip(const tg_sheet *sheet, uint32_t clip);

#endif
