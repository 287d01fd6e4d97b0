/* Writing an animated GIF, a frame at a time. */
#ifndef RENDER_GIF_H
#define RENDER_GIF_H

#include "base/error.h"
#include "common/system.h"

/* It must stay where it was begun. */
typedef struct gif_writer {
    const char *path;
    struct GifFileType *encoder;
    memory_stream stream;
    int width, height;
    throng_time behind; /* how far the delays so far fall short of the holds */
    bool lost_colors, lost_alpha, slowed;
} gif_writer;

/* `plays` of 0 is endless. Call gif_release whether it succeeds or not. */
bool gif_begin(gif_writer *gif, const char *path, int width, int height, uint32_t plays, tg_error *error);

/* Takes RGBA with straight alpha. Delays are rounded so that the error never adds up. */
bool gif_add_frame(gif_writer *gif, const uint8_t *pixels, throng_time hold, tg_error *error);

/* Writes the file whole or not at all, and warns on stderr of what a GIF could not hold. */
bool gif_save(gif_writer *gif, tg_error *error);

void gif_release(gif_writer *gif);

#endif
