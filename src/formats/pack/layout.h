/* What reading and writing a pack agree on. docs/pack-format.md describes every byte. */
#ifndef TG_FORMATS_PACK_LAYOUT_H
#define TG_FORMATS_PACK_LAYOUT_H

#include "base/memory.h"
#include "formats/cursor.h"

#define TG_PACK_SIGNATURE "\x89THRONG\n"

enum {
    TG_PACK_VERSION = 1,
    TG_PACK_SIGNATURE_SIZE = 8,
    TG_PACK_HEADER_SIZE = 80,
    TG_PACK_ENTRY_SIZE = 24,
    TG_PACK_BLOCK_SIZE = 40
};

typedef enum tg_pack_codec { TG_PACK_STORED, TG_PACK_ZSTD } tg_pack_codec;

/* A kind of entry is four letters, in the order in which they lie in the file. */
#define TG_PACK_KIND(a, b, c, d) ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

enum { TG_ENTRY_UNLISTED = 1 << 0 }; /* another file refers to it, so its folder's listing leaves it out */

/* A name and a kind are unique together. */
typedef struct tg_pack_entry {
    const char *name;
    uint32_t kind;
    uint32_t version; /* of that kind's encoding */
    uint32_t first_block, block_count;
    uint32_t flags;
} tg_pack_entry;

/* A block as it lies in a file, apart from any pack. Its holder frees `stored`. */
typedef struct tg_packed_bytes {
    tg_bytes stored;
    uint64_t size, checksum;
    uint32_t codec;
} tg_packed_bytes;

typedef struct tg_pack_block {
    uint64_t offset, stored_size, size;
    uint64_t checksum; /* of the stored bytes */
    uint32_t codec;
} tg_pack_block;

uint64_t tg_pack_checksum(const uint8_t *bytes, size_t size);

/* The order of the index: by name, bytewise, and then by kind. For qsort and bsearch. */
int tg_compare_pack_entries(const void *left, const void *right);

#endif
