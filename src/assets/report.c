#include "assets/context.h"

#include <stdarg.h>
#include <stdio.h>

/* After this many different messages, the first may be heard again. */
enum { MOST_REMEMBERED = 4096 };

void tg_log(throng_context *context, throng_severity severity, const char *format, ...) {
    char message[TG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    context->desc.logger.write(context->desc.logger.user, severity, message);
}

throng_result tg_report(throng_context *context, const tg_error *error) {
    uint64_t key = tg_hash(error->message, strlen(error->message), 0);
    context->error = *error;
    if (tg_map_get(&context->logged, key) == TG_NONE) {
        if (context->logged.count == MOST_REMEMBERED) {
            tg_map_clear(&context->logged);
        }
        tg_map_put(&context->allocator, &context->logged, key, 0);
        tg_log(context, THRONG_LOG_ERROR, "%s", error->message);
    }
    return error->code;
}

throng_result tg_report_error(throng_context *context, throng_result code, const char *format, ...) {
    tg_error error = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    return tg_report(context, &error);
}

throng_result tg_report_bad_handle(throng_context *context, const char *function, const char *what, uint64_t id) {
    return tg_report_error(context, THRONG_ERROR_HANDLE, "%s: the %s handle is %s", function, what,
                           id ? "stale" : "null");
}

throng_error throng_last_error(const throng_context *context) {
    return (throng_error){context->error.code, context->error.message};
}
