/* Reading a pack: an index of named entries, each a few blocks that are compressed and checksummed separately. The
 * container knows nothing of what its entries hold. Messages give the cause but not the file. */
#ifndef TG_FORMATS_PACK_PACK_H
#define TG_FORMATS_PACK_PACK_H

#include "base/error.h"
#include "formats/pack/layout.h"

/* Where a pack's bytes come from. */
typedef struct tg_pack_input {
    /* Gives exactly `size` bytes, which lie within the input. NULL where `user` points at the whole pack. */
    bool (*read)(const void *user, uint64_t offset, uint8_t *bytes, size_t size, tg_error *error);
    const void *user;
    uint64_t size;
} tg_pack_input;

/* It never changes once open, so threads may share it if they may share its input. */
typedef struct tg_pack {
    const throng_allocator *allocator;
    tg_pack_input input;
    tg_pack_entry *entries; /* sorted */
    tg_pack_block *blocks;
    uint32_t entry_count, block_count;
    uint8_t *index; /* what the names point into */
} tg_pack;

bool tg_is_pack(const uint8_t *bytes, size_t size);

/* Reads the header and the index, and nothing else. A pack that is cut short opens if its index is whole. On failure
 * there is nothing to close. */
bool tg_pack_open(tg_pack *pack, const throng_allocator *allocator, const tg_pack_input *input, tg_error *error);
void tg_pack_close(tg_pack *pack);

/* By name and kind, where a NULL name means the first of that kind. NULL where there is none. */
const tg_pack_entry *tg_pack_find(const tg_pack *pack, const char *name, uint32_t kind);

/* Reads, checks and unpacks one of an entry's blocks, for the caller to free. Its size is taken from `*allowance`, and
 * a block larger than that is refused before anything is allocated. */
bool tg_pack_read(const tg_pack *pack, const tg_pack_entry *entry, uint32_t block, size_t *allowance, tg_bytes *bytes,
                  tg_error *error);

/* Reads and checks a block that the entry has, and leaves it compressed. */
bool tg_pack_read_stored(const tg_pack *pack, const tg_pack_entry *entry, uint32_t block, tg_packed_bytes *bytes,
                         tg_error *error);

bool tg_pack_check_version(const tg_pack_entry *entry, uint32_t newest, tg_error *error);

#endif
