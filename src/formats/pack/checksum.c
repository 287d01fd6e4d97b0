/* XXH64 with a seed of 0, written from its specification. zstd has the same function, but does not export it. */
#include "formats/pack/layout.h"

#define PRIME_1 UINT64_C(0x9E3779B185EBCA87)
#define PRIME_2 UINT64_C(0xC2B2AE3D27D4EB4F)
#define PRIME_3 UINT64_C(0x165667B19E3779F9)
#define PRIME_4 UINT64_C(0x85EBCA77C2B2AE63)
#define PRIME_5 UINT64_C(0x27D4EB2F165667C5)

static uint64_t rotate(uint64_t value, int bits) {
    return value << bits | value >> (64 - bits);
}

/* Written out, so that compilers make it one load. */
static uint64_t word_at(const uint8_t *b) {
    return b[0] | (uint64_t)b[1] << 8 | (uint64_t)b[2] << 16 | (uint64_t)b[3] << 24 | (uint64_t)b[4] << 32 |
           (uint64_t)b[5] << 40 | (uint64_t)b[6] << 48 | (uint64_t)b[7] << 56;
}

static uint64_t absorb(uint64_t lane, uint64_t word) {
    return rotate(lane + word * PRIME_2, 31) * PRIME_1;
}

static uint64_t hash_stripes(tg_cursor *input) {
    uint64_t lanes[4] = {PRIME_1 + PRIME_2, PRIME_2, 0, 0 - PRIME_1};
    for (; input->left >= 32; input->at += 32, input->left -= 32) {
        for (size_t i = 0; i < 4; i++) {
            lanes[i] = absorb(lanes[i], word_at(input->at + 8 * i));
        }
    }
    uint64_t hash = rotate(lanes[0], 1) + rotate(lanes[1], 7) + rotate(lanes[2], 12) + rotate(lanes[3], 18);
    for (size_t i = 0; i < 4; i++) {
        hash = (hash ^ absorb(0, lanes[i])) * PRIME_1 + PRIME_4;
    }
    return hash;
}

uint64_t tg_pack_checksum(const uint8_t *bytes, size_t size) {
    tg_cursor input = tg_cursor_over(bytes, size);
    uint64_t hash = (size >= 32 ? hash_stripes(&input) : PRIME_5) + size;
    while (input.left >= 8) {
        hash = rotate(hash ^ absorb(0, tg_take_u64(&input)), 27) * PRIME_1 + PRIME_4;
    }
    if (input.left >= 4) {
        hash = rotate(hash ^ tg_take_u32(&input) * PRIME_1, 23) * PRIME_2 + PRIME_3;
    }
    while (input.left > 0) {
        hash = rotate(hash ^ tg_take_u8(&input) * PRIME_5, 11) * PRIME_1;
    }
    hash = (hash ^ hash >> 33) * PRIME_2;
    hash = (hash ^ hash >> 29) * PRIME_3;
    return hash ^ hash >> 32;
}
