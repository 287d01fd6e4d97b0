/* Text as people really save it, and numbers in it, whatever the locale. */
#ifndef TG_FORMATS_TEXT_H
#define TG_FORMATS_TEXT_H

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

/* Judges by the first few hundred bytes. */
bool tg_looks_like_text(const uint8_t *bytes, size_t size);

/* The ASCII characters alone, for telling a file's format whatever its encoding. NULL when out of memory. */
char *tg_copy_ascii(const throng_allocator *allocator, const uint8_t *bytes, size_t size);

/* Takes UTF-8, or the encoding that a byte-order mark or an XML declaration gives. Gives a UTF-8 string with no mark
 * and with "\n" ending each line, for the caller to free. NULL on failure, with a message that gives the line but does
 * not name the file. */
char *tg_decode_text(const throng_allocator *allocator, const uint8_t *bytes, size_t size, tg_error *error);

/* Both count from 1, and a column is a character. */
typedef struct tg_text_place {
    uint32_t line, column;
} tg_text_place;

tg_text_place tg_place_in_text(const char *text, const char *at);

static inline bool tg_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* -1 for any other character. */
static inline int tg_hex_digit(char digit) {
    const int lower = digit | 0x20;
    return tg_is_digit(digit) ? digit - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

/* The byte that a %XX at the start of the text stands for, or -1. */
static inline int tg_percent_escape(const char *text) {
    const int high = *text == '%' ? tg_hex_digit(text[1]) : -1;
    const int low = high >= 0 ? tg_hex_digit(text[2]) : -1;
    return low >= 0 ? high * 16 + low : -1;
}

static inline bool tg_is_space(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static inline bool tg_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Whether a file's bytes start with this text. */
static inline bool tg_has_signature(const uint8_t *bytes, size_t size, const char *signature) {
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

const char *tg_skip_space(const char *text);

/* Reads a finite decimal number such as -1.5e3 at `*text`, and steps over it. */
bool tg_scan_number(const char **text, double *number);

/* The same where the whole text, but for white space around it, must be the number. */
bool tg_parse_number(const char *text, double *number);

/* Takes true, false, 1 and 0. */
bool tg_parse_flag(const char *text, bool *flag);

/* Ignores the case of ASCII letters. */
bool tg_is_same_word(const char *a, const char *b);

/* As strcmp, but runs of digits compare as numbers, and the case of ASCII letters only breaks ties. */
int tg_compare_naturally(const char *a, const char *b);

#endif
