#ifndef TG_BASE_UTF8_H
#define TG_BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

/* The length of the well-formed UTF-8 character at `text`, or 0. */
static inline size_t tg_utf8_length(const uint8_t *text) {
    uint8_t lead = text[0];
    if (lead < 0x80) {
        return 1;
    }
    size_t length = lead < 0xC2 || lead > 0xF4 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    uint8_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (size_t i = 1; i < length; i++, low = 0x80, high = 0xBF) {
        if (text[i] < low || text[i] > high) {
            return 0;
        }
    }
    return length;
}

/* Writes a character from U+0080 to U+FFFF, and returns how many bytes it took. */
static inline size_t tg_utf8_put(uint8_t *out, uint16_t code) {
    const size_t length = code >= 0x800 ? 3 : 2;
    out[0] = (uint8_t)(0xE0 | code >> 12);
    out[length - 2] = (uint8_t)(length == 3 ? 0x80 | (code >> 6 & 0x3F) : 0xC0 | code >> 6);
    out[length - 1] = (uint8_t)(0x80 | (code & 0x3F));
    return length;
}

/* How many bytes at the start of a string are well-formed UTF-8. All are if a zero follows them. */
static inline size_t tg_utf8_span(const char *text) {
    size_t span = 0;
    for (size_t length = 1; length > 0 && text[span]; span += length) {
        length = tg_utf8_length((const uint8_t *)text + span);
    }
    return span;
}

#endif
