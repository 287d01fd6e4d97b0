#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void tg_set_error(tg_error *error, throng_result code, const char *format, ...) {
    /* The old message may be among the arguments. */
    char message[TG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error->code = code;
    memcpy(error->message, message, strlen(message) + 1);
}

void tg_prefix_error(tg_error *error, const char *format, ...) {
    /* Half the room at most, so that a long path cannot push the cause out. */
    char prefix[TG_MESSAGE_SIZE / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);
    tg_set_error(error, error->code, "%s: %s", prefix, error->message);
}
