#include "formats/pack/layout.h"

/* Compiled in from the header, so that a game has no further library to link or ship. */
#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t tg_pack_checksum(const uint8_t *bytes, size_t size) {
    return bytes ? XXH64(bytes, size, 0) : XXH64("", 0, 0);
}
