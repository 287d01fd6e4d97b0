#include "fuzz/seal.h"

#include "formats/pack/pack.h"

#include <zlib.h>

typedef struct file {
    uint8_t *bytes;
    size_t size;
} file;

typedef enum byte_order { LITTLE, BIG } byte_order;

static bool holds(file in, uint64_t at, uint64_t size) {
    return at <= in.size && size <= in.size - at;
}

static bool matches(file in, uint64_t at, const char *text) {
    return holds(in, at, strlen(text)) && in.bytes[at] == (uint8_t)text[0] &&
           memcmp(in.bytes + at, text, strlen(text)) == 0;
}

/* Zero beyond the end. */
static uint64_t number_at(file in, uint64_t at, size_t size, byte_order order) {
    if (!holds(in, at, size)) {
        return 0;
    }
    tg_cursor cursor = tg_cursor_over(in.bytes + at, size);
    return order == BIG ? tg_take_big_endian(&cursor, size) : tg_take_unsigned(&cursor, size);
}

static uint64_t crc(const uint8_t *bytes, size_t size) {
    return crc32_z(0, bytes, size);
}

static uint64_t adler(const uint8_t *bytes, size_t size) {
    return adler32_z(1, bytes, size);
}

typedef struct checksum {
    uint64_t (*of)(const uint8_t *bytes, size_t size);
    size_t size;
    byte_order order;
} checksum;

/* Writes at `at` the checksum of `size` bytes from `from`. */
static void put(file in, uint64_t at, checksum kind, uint64_t from, uint64_t size) {
    if (holds(in, from, size) && number_at(in, at, kind.size, kind.order) != 0) {
        uint64_t sum = kind.of(in.bytes + from, (size_t)size);
        for (size_t i = 0; i < kind.size; i++) {
            in.bytes[at + (kind.order == BIG ? kind.size - 1 - i : i)] = (uint8_t)(sum >> (8 * i));
        }
    }
}

static void seal_zlib_streams(file in) {
    for (size_t at = 0; holds(in, at, 7); at++) {
        const uint8_t *start = in.bytes + at;
        if ((start[0] & 0x8F) == Z_DEFLATED && (start[0] << 8 | start[1]) % 31 == 0 && start[2] == 1) {
            uint64_t size = number_at(in, at + 3, 2, LITTLE);
            if ((size ^ number_at(in, at + 5, 2, LITTLE)) == 0xFFFF) {
                put(in, at + 7 + size, (checksum){adler, 4, BIG}, at + 7, size);
            }
        }
    }
}

static void seal_png(file in) {
    for (uint64_t at = 8; holds(in, at, 12);) {
        uint64_t size = number_at(in, at, 4, BIG);
        put(in, at + 8 + size, (checksum){crc, 4, BIG}, at + 4, size + 4);
        at += size + 12;
    }
}

/* Stored entries only. */
static void seal_zip(file in) {
    for (size_t at = 0; at < in.size; at++) {
        if (matches(in, at, "PK\1\2") && number_at(in, at + 10, 2, LITTLE) == 0) {
            uint64_t header = number_at(in, at + 42, 4, LITTLE);
            uint64_t data = header + 30 + number_at(in, header + 26, 2, LITTLE) + number_at(in, header + 28, 2, LITTLE);
            put(in, at + 16, (checksum){crc, 4, LITTLE}, data, number_at(in, at + 24, 4, LITTLE));
        }
    }
}

static void seal_pack(file in) {
    checksum kind = {tg_pack_checksum, 8, LITTLE};
    uint64_t index = number_at(in, 16, 8, LITTLE);
    uint64_t block = index + number_at(in, 40, 4, LITTLE) * number_at(in, 44, 4, LITTLE);
    uint64_t block_size = TG_MAX(number_at(in, 52, 4, LITTLE), TG_PACK_BLOCK_SIZE);
    for (uint64_t left = number_at(in, 48, 4, LITTLE); left > 0 && holds(in, block, block_size); left--) {
        put(in, block + 24, kind, number_at(in, block, 8, LITTLE), number_at(in, block + 8, 8, LITTLE));
        block += block_size;
    }
    put(in, 32, kind, index, number_at(in, 24, 8, LITTLE));
    put(in, 72, kind, 0, 72);
}

static uint64_t take_varint(file in, uint64_t *at) {
    uint64_t value = 0, byte = 0x80;
    for (int shift = 0; shift < 32 && byte >= 0x80; shift += 7) {
        byte = number_at(in, (*at)++, 1, LITTLE);
        value |= (byte & 0x7F) << shift;
    }
    return value;
}

static void seal_usage_log(file in) {
    for (uint64_t at = 16; at < in.size; at += 4) {
        uint64_t start = at;
        take_varint(in, &at);
        uint64_t size = take_varint(in, &at);
        at += size;
        put(in, at, (checksum){tg_pack_checksum, 4, LITTLE}, start, at - start);
    }
}

void seal(uint8_t *bytes, size_t size) {
    file in = {bytes, size};
    seal_zlib_streams(in);
    if (matches(in, 0, "\x89PNG")) {
        seal_png(in);
    } else if (matches(in, 0, "PK")) {
        seal_zip(in);
    } else if (matches(in, 0, TG_PACK_SIGNATURE)) {
        seal_pack(in);
    } else if (matches(in, 0, "\x89TGUSAGE")) {
        seal_usage_log(in);
    }
}
