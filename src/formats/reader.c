#include "formats/reader.h"

#include <stdarg.h>
#include <stdio.h>

void tg_warn(const tg_reader *reader, const char *format, ...) {
    if (!reader->warn) {
        return;
    }
    char message[TG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    reader->warn(reader->user, message);
}
