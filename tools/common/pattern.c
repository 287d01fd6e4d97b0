#include "common/pattern.h"

#include "base/utf8.h"

/* Its bytes as one number, which sorts as the characters do. */
static uint32_t take_character(const char **text) {
    size_t length = tg_utf8_length((const uint8_t *)*text);
    uint32_t bytes = 0;
    for (size_t i = 0; i < length || i == 0; i++) {
        bytes = bytes << 8 | (uint8_t) * (*text)++;
    }
    return bytes;
}

static uint32_t take_literal(const char **pattern) {
    *pattern += (*pattern)[0] == '\\' && (*pattern)[1];
    return take_character(pattern);
}

/* Gives what follows the set, or NULL where it is never closed. */
static const char *match_set(const char *set, uint32_t character, bool *matches) {
    bool negated = *set == '!' || *set == '^';
    bool found = false;
    set += negated;
    for (const char *first = set; *set && (*set != ']' || set == first);) {
        uint32_t low = take_literal(&set);
        uint32_t high = low;
        if (set[0] == '-' && set[1] && set[1] != ']') {
            set++;
            high = take_literal(&set);
        }
        found |= low <= character && character <= high;
    }
    *matches = found != negated;
    return *set ? set + 1 : NULL;
}

/* Moves both on by one character's worth. */
static bool match_one(const char **pattern, const char **text) {
    uint32_t character = take_character(text);
    bool matches = true;
    const char *rest = **pattern == '?'   ? *pattern + 1
                       : **pattern == '[' ? match_set(*pattern + 1, character, &matches)
                                          : NULL;
    if (!rest) {
        return take_literal(pattern) == character;
    }
    *pattern = rest;
    return matches;
}

bool pattern_matches(const char *pattern, const char *text) {
    const char *after_star = NULL; /* only the latest star ever needs to take more */
    const char *star_end = text;
    while (*pattern || *text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (!*pattern || !*text || !match_one(&pattern, &text)) {
            if (!after_star || !*star_end) {
                return false;
            }
            take_character(&star_end);
            pattern = after_star;
            text = star_end;
        }
    }
    return true;
}
