/* The shell's patterns, the same on every platform and in every locale. Link throng_options. */
#ifndef COMMON_PATTERN_H
#define COMMON_PATTERN_H

#include <stdbool.h>

/* `*` stands for any characters, slashes too, `?` for one, and `[a-f]` or `[!a-f]` for one in or out of a set. A
 * backslash makes the next character stand for itself. */
bool pattern_matches(const char *pattern, const char *text);

#endif
