#include "gif.h"

#include "base/maths.h"
#include "common/overwrite.h"
#include "files/save.h"
#include "palette.h"

#include <gif_lib.h>
#include <stdlib.h>

#define DELAY_UNIT (THRONG_SECOND / 100)

/* Viewers take anything shorter for a tenth of a second. */
enum { SHORTEST_DELAY = 2, LONGEST_DELAY = UINT16_MAX };

static int write_bytes(GifFileType *encoder, const GifByteType *bytes, int size) {
    return (int)fwrite(bytes, 1, (size_t)size, encoder->UserData);
}

static bool fail_encoding(const gif_writer *gif, int code, tg_error *error) {
    return TG_FAIL(error, THRONG_ERROR_IO, "%s: cannot encode a GIF: %s", gif->path, GifErrorString(code));
}

/* The block counts the plays after the first, with 0 for endless. */
static bool put_plays(GifFileType *encoder, uint32_t plays) {
    uint32_t again = plays ? plays - 1 : 0;
    const uint8_t block[] = {1, (uint8_t)again, (uint8_t)(again >> 8)};
    return plays == 1 || (EGifPutExtensionLeader(encoder, APPLICATION_EXT_FUNC_CODE) &&
                          EGifPutExtensionBlock(encoder, 11, "NETSCAPE2.0") &&
                          EGifPutExtensionBlock(encoder, sizeof block, block) && EGifPutExtensionTrailer(encoder));
}

bool gif_begin(gif_writer *gif, const char *path, int width, int height, uint32_t plays, tg_error *error) {
    *gif = (gif_writer){.path = path, .width = width, .height = height};
    int code = E_GIF_ERR_NOT_ENOUGH_MEM;
    gif->encoder = memory_stream_open(&gif->stream) ? EGifOpen(gif->stream.file, write_bytes, &code) : NULL;
    if (!gif->encoder) {
        return fail_encoding(gif, code, error);
    }
    EGifSetGifVersion(gif->encoder, true);
    return (EGifPutScreenDesc(gif->encoder, width, height, 8, PALETTE_CLEAR, NULL) && put_plays(gif->encoder, plays) &&
            EGifPutComment(gif->encoder, RENDER_SIGNATURE)) ||
           fail_encoding(gif, gif->encoder->Error, error);
}

static bool put_image(const gif_writer *gif, const palette *fitted, uint8_t *indices, int delay) {
    GifColorType colors[PALETTE_SIZE];
    for (int i = 0; i < PALETTE_SIZE; i++) {
        colors[i] = (GifColorType){fitted->colors[i].r, fitted->colors[i].g, fitted->colors[i].b};
    }
    int bits = GifBitSize((int)fitted->count);
    ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};
    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_BACKGROUND, .DelayTime = delay, .TransparentColor = PALETTE_CLEAR};
    GifByteType block[4];
    EGifGCBToExtension(&control, block);

    /* Some versions of giflib leak the last frame's copy of its colours. */
    GifFreeMapObject(gif->encoder->Image.ColorMap);
    gif->encoder->Image.ColorMap = NULL;
    bool ok = EGifPutExtension(gif->encoder, GRAPHICS_EXT_FUNC_CODE, sizeof block, block) &&
              EGifPutImageDesc(gif->encoder, 0, 0, gif->width, gif->height, false, &map);
    for (int y = 0; ok && y < gif->height; y++) {
        ok = EGifPutLine(gif->encoder, indices + (size_t)y * (size_t)gif->width, gif->width);
    }
    return ok;
}

static int64_t take_delay(gif_writer *gif, throng_time hold) {
    gif->behind += hold;
    int64_t delay = (gif->behind + DELAY_UNIT / 2) / DELAY_UNIT;
    gif->behind -= delay * DELAY_UNIT;
    gif->slowed |= delay < SHORTEST_DELAY;
    return TG_MAX(delay, SHORTEST_DELAY);
}

bool gif_add_frame(gif_writer *gif, const uint8_t *pixels, throng_time hold, tg_error *error) {
    size_t count = (size_t)gif->width * (size_t)gif->height;
    palette fitted;
    uint8_t *indices = malloc(count);
    if (!indices || !palette_fit(pixels, count, &fitted, indices)) {
        free(indices);
        return TG_FAIL_MEMORY(error);
    }
    gif->lost_colors |= !fitted.exact;
    for (size_t i = 0; i < count && !gif->lost_alpha; i++) {
        gif->lost_alpha = pixels[i * 4 + 3] % 255 != 0;
    }
    bool ok = true;
    for (int64_t left = take_delay(gif, hold); ok && left > 0; left -= LONGEST_DELAY) {
        ok = put_image(gif, &fitted, indices, (int)TG_CLAMP(left, SHORTEST_DELAY, LONGEST_DELAY));
    }
    free(indices);
    return ok || fail_encoding(gif, gif->encoder->Error, error);
}

static void warn_if(const gif_writer *gif, bool condition, const char *loss) {
    if (condition) {
        fprintf(stderr, "warning: %s: %s\n", gif->path, loss);
    }
}

bool gif_save(gif_writer *gif, tg_error *error) {
    int code = E_GIF_ERR_WRITE_FAILED;
    int closed = EGifCloseFile(gif->encoder, &code);
    gif->encoder = NULL;
    if (!closed || !memory_stream_close(&gif->stream)) {
        return fail_encoding(gif, code, error);
    }
    warn_if(gif, gif->lost_colors, "a GIF frame holds 255 colours, so similar ones were merged");
    warn_if(gif, gif->lost_alpha, "a GIF has no partial transparency, so each pixel became clear or solid");
    warn_if(gif, gif->slowed, "a GIF frame lasts at least 20 ms, so the animation is slower than the clip");
    return tg_save_file(gif->path, gif->stream.bytes, gif->stream.size, error);
}

void gif_release(gif_writer *gif) {
    if (gif->encoder) {
        EGifCloseFile(gif->encoder, NULL);
    }
    if (gif->stream.file) {
        memory_stream_close(&gif->stream);
    }
    free(gif->stream.bytes);
}
