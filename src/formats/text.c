/* From the bytes of a text file to UTF-8. */
#include "formats/text.h"

#include "base/maths.h"
#include "base/utf8.h"
#include "formats/encoding.h"

#include <stdio.h>

#define UTF8_MARK "\xEF\xBB\xBF"
#define SAVE_AS_UTF8 "save the file as UTF-8"

enum { DOS_END_OF_FILE = 0x1A, ENCODING_NAME_SIZE = 41, DECLARATION_SIZE = 256, SNIFFED_BYTES = 256 };

/* By a byte-order mark or, as XML has it, by how the "<?" of a declaration is stored. NULL where there is neither. */
static const char *marked_encoding(const uint8_t *bytes, size_t size) {
    static const struct {
        const char *start;
        size_t size;
        const char *encoding;
    } marks[] = {{UTF8_MARK, 3, "UTF-8"},     {"\xFF\xFE\0\0", 4, "UTF-32LE"}, {"\0\0\xFE\xFF", 4, "UTF-32BE"},
                 {"\xFF\xFE", 2, "UTF-16LE"}, {"\xFE\xFF", 2, "UTF-16BE"},     {"<\0?\0", 4, "UTF-16LE"},
                 {"\0<\0?", 4, "UTF-16BE"}};
    for (size_t i = 0; i < TG_COUNT(marks); i++) {
        if (size >= marks[i].size && memcmp(bytes, marks[i].start, marks[i].size) == 0) {
            return marks[i].encoding;
        }
    }
    return NULL;
}

/* What an XML declaration in single bytes says, or else UTF-8. Such a declaration cannot be right to say UTF-16, as
 * those from .NET do. */
static const char *declared_encoding(const uint8_t *bytes, size_t size, char name[ENCODING_NAME_SIZE]) {
    char start[DECLARATION_SIZE] = "";
    memcpy(start, bytes, TG_MIN(size, sizeof start - 1));
    start[strcspn(start, ">")] = 0;
    const char *key = strncmp(tg_skip_space(start), "<?xml", 5) == 0 ? strstr(start, "encoding") : NULL;
    if (!key) {
        return "UTF-8";
    }
    const char *value = key + strlen("encoding");
    value += strspn(value, " \t\r\n=\"'");
    size_t length = strspn(value, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-");
    snprintf(name, ENCODING_NAME_SIZE, "%.*s", (int)length, value);
    char family[4] = "";
    memcpy(family, name, TG_MIN(length, 3));
    return length == 0 || tg_is_same_word(family, "UTF") ? "UTF-8" : name;
}

static bool is_padding(uint8_t byte) {
    return byte == 0 || byte == DOS_END_OF_FILE;
}

/* Some tools pad a file with zeros or an end-of-file mark. */
static size_t size_without_padding(const uint8_t *bytes, size_t size) {
    while (size > 0 && is_padding(bytes[size - 1])) {
        size--;
    }
    return size;
}

bool tg_looks_like_text(const uint8_t *bytes, size_t size) {
    if (marked_encoding(bytes, size)) {
        return true;
    }
    size = size_without_padding(bytes, size);
    /* UTF-16 with no mark is not read, but counts as text so that its message says what to do. */
    bool has_wide_start = size >= 2 && !bytes[0] != !bytes[1];
    for (size_t i = 0; i < size && i < SNIFFED_BYTES; i++) {
        if (bytes[i] < ' ' && !tg_is_space((char)bytes[i]) && !(has_wide_start && bytes[i] == 0)) {
            return false;
        }
    }
    return size > 0;
}

char *tg_copy_ascii(const throng_allocator *allocator, const uint8_t *bytes, size_t size) {
    char *text = tg_alloc(allocator, size + 1, 1);
    if (!text) {
        return NULL;
    }
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        text[length] = (char)bytes[i];
        length += bytes[i] != 0 && bytes[i] < 0x80;
    }
    text[length] = 0;
    return text;
}

/* Drops byte-order marks and padding, ends each line with "\n", and puts a zero after the end. */
static void normalize(tg_bytes *text) {
    uint8_t *data = text->data;
    size_t end = size_without_padding(data, text->size);
    size_t at = 0;
    while (end - at >= 3 && memcmp(data + at, UTF8_MARK, 3) == 0) {
        at += 3;
    }
    for (text->size = 0; at < end; at++) {
        uint8_t byte = data[at];
        at += byte == '\r' && at + 1 < end && data[at + 1] == '\n';
        data[text->size++] = byte == '\r' ? '\n' : byte;
    }
    data[text->size] = 0;
}

static bool check_text(tg_bytes text, const char *encoding, tg_conversion conversion, tg_error *error) {
    if (conversion == TG_CONVERSION_NO_MEMORY) {
        return TG_FAIL_MEMORY(error);
    }
    if (conversion == TG_CONVERSION_UNKNOWN) {
        return TG_FAIL(error, THRONG_ERROR_UNSUPPORTED,
                       "line 1: this system does not know the encoding %s: " SAVE_AS_UTF8, encoding);
    }
    const char *start = (const char *)text.data;
    size_t valid = tg_utf8_span(start);
    if (valid == text.size && conversion == TG_CONVERTED) {
        return true;
    }
    tg_text_place place = tg_place_in_text(start, start + valid);
    if (valid < text.size && start[valid] == 0) {
        tg_set_error(error, THRONG_ERROR_FORMAT, "a zero byte, which text cannot hold: " SAVE_AS_UTF8);
    } else {
        tg_set_error(error, THRONG_ERROR_FORMAT, "the text is not valid %s: " SAVE_AS_UTF8, encoding);
    }
    return TG_FAIL_IN(error, "line %u, column %u", place.line, place.column);
}

char *tg_decode_text(const throng_allocator *allocator, const uint8_t *bytes, size_t size, tg_error *error) {
    char name[ENCODING_NAME_SIZE];
    bytes = size ? bytes : (const uint8_t *)""; /* an empty file may have no address */
    const char *encoding = marked_encoding(bytes, size);
    encoding = encoding ? encoding : declared_encoding(bytes, size, name);
    bool is_utf8 = strcmp(encoding, "UTF-8") == 0;
    tg_bytes text = {tg_alloc(allocator, size + 1, is_utf8 ? 1 : TG_UTF8_GROWTH), size};
    if (!text.data) {
        (void)TG_FAIL_MEMORY(error);
        return NULL;
    }
    tg_conversion conversion = TG_CONVERTED;
    if (is_utf8) {
        memcpy(text.data, bytes, size);
    } else {
        conversion = tg_convert_to_utf8(allocator, encoding, bytes, size, &text);
    }
    normalize(&text);
    if (!check_text(text, encoding, conversion, error)) {
        tg_free(allocator, text.data);
        return NULL;
    }
    return (char *)text.data;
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
