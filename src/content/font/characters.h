/* Code points from UTF-8. */
#ifndef TG_CONTENT_FONT_CHARACTERS_H
#define TG_CONTENT_FONT_CHARACTERS_H

#include "base/utf8.h"

/* Steps over a character. 0 at the end of the text, or of what is well formed. */
static inline uint32_t tg_take_character(const char **text) {
    const uint8_t *bytes = (const uint8_t *)*text;
    const size_t length = *bytes ? tg_utf8_length(bytes) : 0;
    uint32_t character = length == 1 ? bytes[0] : length ? bytes[0] & 0x7fU >> length : 0;
    for (size_t i = 1; i < length; i++) {
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    *text += length;
    return character;
}

#endif
