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

enum { TG_LAST_CHARACTER = 0x10ffff };

/* Writes up to 4 bytes, and returns how many: 0 for what is no character. */
static inline size_t tg_put_character(uint32_t character, char *text) {
    const int valid = character <= TG_LAST_CHARACTER && (character < 0xd800 || character > 0xdfff);
    const size_t length = !valid ? 0 : character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    const uint32_t lead = length > 1 ? 0xff00U >> length & 0xff : 0;
    for (size_t i = length; i-- > 0; character >>= 6) {
        text[i] = (char)(i ? 0x80 | (character & 0x3f) : lead | character);
    }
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
