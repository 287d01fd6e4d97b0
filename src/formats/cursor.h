/* Reads little-endian values from bytes. A read past the end gives zeros and sets `overrun`, which stays set, so one
 * check can follow many reads. */
#ifndef TG_FORMATS_CURSOR_H
#define TG_FORMATS_CURSOR_H

#include "base/maths.h"

typedef struct tg_cursor {
    const uint8_t *at;
    size_t left;
    bool overrun;
} tg_cursor;

static inline tg_cursor tg_cursor_over(const uint8_t *bytes, size_t size) {
    return (tg_cursor){bytes, size, false};
}

/* Steps over `size` bytes and returns the first; NULL where there are fewer. */
static inline const uint8_t *tg_take(tg_cursor *cursor, size_t size) {
    if (cursor->overrun || size > cursor->left) {
        cursor->overrun = true;
        cursor->left = 0;
        return NULL;
    }
    const uint8_t *first = cursor->at;
    cursor->at += size;
    cursor->left -= size;
    return first;
}

/* Steps over `size` bytes and returns a cursor over just those. */
static inline tg_cursor tg_take_cursor(tg_cursor *cursor, size_t size) {
    const uint8_t *first = tg_take(cursor, size);
    return (tg_cursor){first, first ? size : 0, !first};
}

static inline uint64_t tg_take_unsigned(tg_cursor *cursor, size_t size) {
    const uint8_t *bytes = tg_take(cursor, size);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < size; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
    return value;
}

static inline uint32_t tg_take_big_endian(tg_cursor *cursor, size_t size) {
    const uint8_t *bytes = tg_take(cursor, size);
    uint32_t value = 0;
    for (size_t i = 0; bytes && i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static inline uint8_t tg_take_u8(tg_cursor *cursor) {
    return (uint8_t)tg_take_unsigned(cursor, 1);
}

static inline uint16_t tg_take_u16(tg_cursor *cursor) {
    return (uint16_t)tg_take_unsigned(cursor, 2);
}

static inline uint32_t tg_take_u32(tg_cursor *cursor) {
    return (uint32_t)tg_take_unsigned(cursor, 4);
}

static inline uint64_t tg_take_u64(tg_cursor *cursor) {
    return tg_take_unsigned(cursor, 8);
}

static inline int16_t tg_take_i16(tg_cursor *cursor) {
    return (int16_t)tg_take_u16(cursor);
}

static inline int32_t tg_take_i32(tg_cursor *cursor) {
    return (int32_t)tg_take_u32(cursor);
}

static inline float tg_take_f32(tg_cursor *cursor) {
    uint32_t bits = tg_take_u32(cursor);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* In place, for data made of 32-bit integers and floats. On most machines there is nothing to do. */
static inline void tg_words_from_little_endian(void *words, size_t size) {
    const uint32_t one = 1;
    for (tg_cursor cursor = tg_cursor_over((const uint8_t *)words, size); *(const uint8_t *)&one != 1 && cursor.left;) {
        uint32_t word = tg_take_u32(&cursor);
        memcpy((uint8_t *)words + size - cursor.left - sizeof word, &word, sizeof word);
    }
}

static inline void tg_take_words(tg_cursor *cursor, void *words, size_t size) {
    const uint8_t *bytes = tg_take(cursor, size);
    tg_words_from_little_endian(bytes ? memcpy(words, bytes, size) : memset(words, 0, size), size);
}

static inline tg_area tg_take_area(tg_cursor *cursor) {
    tg_area area;
    area.x = tg_take_i32(cursor);
    area.y = tg_take_i32(cursor);
    area.width = tg_take_i32(cursor);
    area.height = tg_take_i32(cursor);
    return area;
}

/* A string that ends with a zero; "" once the cursor has overrun. */
static inline const char *tg_take_text(tg_cursor *cursor) {
    const uint8_t *end = cursor->left ? memchr(cursor->at, 0, cursor->left) : NULL;
    const uint8_t *text = tg_take(cursor, end ? (size_t)(end - cursor->at) + 1 : cursor->left + 1);
    return text ? (const char *)text : "";
}

#endif
