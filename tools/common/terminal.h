/* Printing text that came from a file. */
#ifndef COMMON_TERMINAL_H
#define COMMON_TERMINAL_H

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* As fprintf, but a control character other than a tab or a line feed becomes '?', so that a name in a file cannot
 * send escape sequences to the terminal. */
TG_PRINTF(2) static inline int print_sanitized(FILE *out, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    const int length = vsnprintf(NULL, 0, format, arguments);
    char *text = length < 0 ? NULL : malloc((size_t)length + 1);
    if (text) {
        vsnprintf(text, (size_t)length + 1, format, again);
        for (char *at = text; *at; at++) {
            *at = (char)((unsigned char)*at < ' ' && *at != '\t' && *at != '\n' ? '?' : *at);
        }
    }
    fputs(text ? text : "(out of memory)\n", out);
    free(text);
    va_end(again);
    va_end(arguments);
    return length;
}

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

#endif
