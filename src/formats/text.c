/* From the bytes of a text file to UTF-8. */
#include "formats/text.h"

#include "base/maths.h"

typedef struct encoding {
    size_t unit; /* bytes */
    bool big_endian;
} encoding;

typedef struct text_decoder {
    const uint8_t *at, *end;
    encoding encoding;
} text_decoder;

enum { BYTE_ORDER_MARK = 0xFEFF, REPLACEMENT = 0xFFFD, DOS_END_OF_FILE = 0x1A };

/* Without a mark, the zeros around the first character tell, as it is nearly always ASCII. */
static encoding find_encoding(const uint8_t *bytes, size_t size) {
    if (size >= 4 && (memcmp(bytes, "\xFF\xFE\0\0", 4) == 0 || (bytes[0] && memcmp(bytes + 1, "\0\0\0", 3) == 0))) {
        return (encoding){4, false};
    }
    if (size >= 4 && (memcmp(bytes, "\0\0\xFE\xFF", 4) == 0 || (bytes[3] && memcmp(bytes, "\0\0\0", 3) == 0))) {
        return (encoding){4, true};
    }
    if (size >= 2 && bytes[0] + bytes[1] == 0xFE + 0xFF) {
        return (encoding){2, bytes[0] == 0xFE};
    }
    if (size >= 2 && !bytes[0] != !bytes[1]) {
        return (encoding){2, !bytes[0]};
    }
    return (encoding){1, false};
}

static uint32_t peek_unit(const text_decoder *from) {
    uint32_t value = 0;
    for (size_t i = 0; i < from->encoding.unit; i++) {
        value = value << 8 | from->at[from->encoding.big_endian ? i : from->encoding.unit - 1 - i];
    }
    return value;
}

static bool has_more(const text_decoder *from) {
    return (size_t)(from->end - from->at) >= from->encoding.unit;
}

static bool is_character(uint32_t code) {
    return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

static uint32_t next_wide(text_decoder *from) {
    uint32_t code = peek_unit(from);
    from->at += from->encoding.unit;
    if (code >> 10 == 0xD800 >> 10 && has_more(from) && peek_unit(from) >> 10 == 0xDC00 >> 10) {
        code = 0x10000 + ((code & 0x3FF) << 10 | (peek_unit(from) & 0x3FF));
        from->at += from->encoding.unit;
    }
    return is_character(code) ? code : REPLACEMENT;
}

static uint32_t from_windows_1252(uint8_t byte) {
    static const uint16_t unlike_latin_1[32] = {0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                                0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,   0x17D,  0x8F,
                                                0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    return byte >= 0x80 && byte < 0xA0 ? unlike_latin_1[byte - 0x80] : byte;
}

static uint32_t next_narrow(text_decoder *from) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint8_t lead = *from->at++;
    if (lead < 0xC0 || lead >= 0xF8) {
        return from_windows_1252(lead);
    }
    size_t following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    uint32_t code = lead & (0x3FU >> following);
    size_t found = 0;
    for (; found < following && from->at + found < from->end && (from->at[found] & 0xC0) == 0x80; found++) {
        code = code << 6 | (from->at[found] & 0x3FU);
    }
    if (found < following || code < smallest[following] || !is_character(code)) {
        return lead;
    }
    from->at += following;
    return code;
}

static uint32_t next_character(text_decoder *from) {
    return from->encoding.unit == 1 ? next_narrow(from) : next_wide(from);
}

/* Leaves out the zeros or the end-of-file mark with which some tools pad a file. */
static text_decoder start_decoding(const uint8_t *bytes, size_t size) {
    text_decoder from = {bytes, bytes + size, find_encoding(bytes, size)};
    while (has_more(&from) && size % from.encoding.unit == 0) {
        text_decoder last = {from.end - from.encoding.unit, from.end, from.encoding};
        if (peek_unit(&last) != 0 && peek_unit(&last) != DOS_END_OF_FILE) {
            break;
        }
        from.end = last.at;
    }
    return from;
}

bool tg_looks_like_text(const uint8_t *bytes, size_t size) {
    text_decoder from = start_decoding(bytes, size);
    int count = 0;
    for (; count < 256 && has_more(&from); count++) {
        uint32_t code = next_character(&from);
        if (code < ' ' && !tg_is_space((char)code)) {
            return false;
        }
    }
    return count > 0;
}

static size_t put_utf8(uint8_t *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    size_t following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    for (size_t i = following; out && i > 0; i--, code >>= 6) {
        out[i] = (uint8_t)(0x80 | (code & 0x3F));
    }
    if (out) {
        out[0] = (uint8_t)(leads[following] | code);
    }
    return following + 1;
}

/* Returns the length. With no `out` it only measures. */
static size_t transcode(text_decoder from, uint8_t *out) {
    size_t length = 0;
    for (uint32_t previous = 0; has_more(&from);) {
        uint32_t code = next_character(&from);
        if (!(code == BYTE_ORDER_MARK && length == 0) && !(code == '\n' && previous == '\r')) {
            length += put_utf8(out ? out + length : NULL, code == '\r' ? '\n' : code);
        }
        previous = code;
    }
    return length;
}

char *tg_decode_text(const throng_allocator *allocator, const uint8_t *bytes, size_t size, tg_error *error) {
    text_decoder from = start_decoding(bytes, size);
    if (size % from.encoding.unit != 0) {
        tg_set_error(error, THRONG_ERROR_FORMAT, "its UTF-%zu text is cut short in the middle of a character",
                     from.encoding.unit * 8);
        return NULL;
    }
    size_t length = transcode(from, NULL);
    char *text = tg_alloc_zeroed(allocator, length + 1, 1);
    if (!text) {
        (void)TG_FAIL_MEMORY(error);
        return NULL;
    }
    transcode(from, (uint8_t *)text);
    if (strlen(text) < length) {
        tg_text_place place = tg_place_in_text(text, text + strlen(text));
        tg_set_error(error, THRONG_ERROR_FORMAT, "line %u, column %u: a zero byte, which text cannot hold", place.line,
                     place.column);
        tg_free(allocator, text);
        return NULL;
    }
    return text;
}

tg_text_place tg_place_in_text(const char *text, const char *at) {
    tg_text_place place = {1, 1};
    for (; text < at; text++) {
        if (*text == '\n') {
            place = (tg_text_place){place.line + 1, 1};
        } else if ((*text & 0xC0) != 0x80) {
            place.column++;
        }
    }
    return place;
}
