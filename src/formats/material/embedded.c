#include "formats/material/embedded.h"

#include <stdlib.h>
#include <zstd.h>

/* Then come the size of the text and that of its zstd frame, in decimal and each with a space, and then the frame. */
enum { COMPRESSED = 1 };

const char *tg_embedded_text(const throng_allocator *allocator, const char *embedded, tg_unpacked_texts *held) {
    if (*embedded != COMPRESSED) {
        return embedded;
    }
    char *rest = NULL;
    size_t size = strtoul(embedded + 1, &rest, 10);
    size_t frame_size = strtoul(rest, &rest, 10);
    char *text = tg_alloc_zeroed(allocator, size + 1, 1);
    if (text && ZSTD_decompress(text, size, rest + 1, frame_size) == size && TG_PUSH(allocator, held, text)) {
        return text;
    }
    tg_free(allocator, text);
    return NULL;
}

void tg_free_unpacked_texts(const throng_allocator *allocator, tg_unpacked_texts *held) {
    for (uint32_t i = 0; i < held->count; i++) {
        tg_free(allocator, held->items[i]);
    }
    tg_free(allocator, (void *)held->items);
}
