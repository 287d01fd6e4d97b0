#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Half the room at most, so that a long path cannot push the cause out. */
enum { LONGEST_PREFIX = TG_MESSAGE_SIZE / 2 - 1 };

static size_t at_most(size_t length, size_t limit) {
    return length < limit ? length : limit;
}

void tg_set_error(tg_error *error, throng_result code, const char *format, ...) {
    /* The old message may be among the arguments. */
    char message[TG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error->code = code;
    error->cause = TG_CAUSE_OTHER;
    error->path_length = error->detail = 0;
    memcpy(error->message, message, strlen(message) + 1);
}

void tg_prefix_error(tg_error *error, const char *format, ...) {
    char prefix[LONGEST_PREFIX + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    tg_cause cause = error->cause;
    size_t detail = error->detail + strlen(prefix) + strlen(": ");
    tg_set_error(error, error->code, "%s: %s", prefix, error->message);
    error->cause = cause;
    error->detail = (uint16_t)at_most(detail, strlen(error->message));
}

void tg_name_file(tg_error *error, const char *path) {
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/') {
        length--;
    }
    length = at_most(length, LONGEST_PREFIX);
    bool named = length > 0 && error->path_length >= length && memcmp(error->message, path, length) == 0 &&
                 (error->path_length == length || error->message[length] == '/');
    if (!named) {
        tg_prefix_error(error, "%s", path);
        error->path_length = (uint16_t)at_most(strlen(path), LONGEST_PREFIX);
    }
}

void tg_name_place(tg_error *error, const char *path, uint32_t line, uint32_t column) {
    if (column) {
        tg_prefix_error(error, "%s:%u:%u", path, (unsigned)line, (unsigned)column);
    } else {
        tg_prefix_error(error, "%s:%u", path, (unsigned)line);
    }
    error->path_length = (uint16_t)at_most(strlen(path), LONGEST_PREFIX);
}

bool tg_is_same_failure(const tg_error *a, const tg_error *b) {
    return a->code == b->code && strcmp(a->message + a->detail, b->message + b->detail) == 0;
}
