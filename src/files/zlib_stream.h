/* A zlib stream that takes its memory from the game's allocator. */
#ifndef TG_FILES_ZLIB_STREAM_H
#define TG_FILES_ZLIB_STREAM_H

#include "base/memory.h"

#define ZLIB_CONST
#include <zlib.h>

static inline void *tg_allocate_for_zlib(void *allocator, unsigned count, unsigned size) {
    return tg_alloc(allocator, count, size);
}

static inline void tg_free_for_zlib(void *allocator, void *block) {
    tg_free(allocator, block);
}

/* Ready for inflateInit. zlib's pointer is not const, so give it a copy of the allocator that lasts as long. */
static inline z_stream tg_zlib_stream(throng_allocator *allocator) {
    return (z_stream){.zalloc = tg_allocate_for_zlib, .zfree = tg_free_for_zlib, .opaque = allocator};
}

#endif
