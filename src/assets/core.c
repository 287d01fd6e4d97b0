#include "assets/core.h"

#include <stdarg.h>
#include <stdio.h>

/* After this many different messages, the first may be logged again. */
enum { MAX_LOGGED_HASHES = 4096 };

void tg_log(tg_core *core, throng_severity severity, const char *format, ...) {
    char message[TG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    core->desc.logger.write(core->desc.logger.user, severity, message);
}

throng_result tg_report(tg_core *core, const tg_error *error) {
    uint64_t key = tg_hash(error->message, strlen(error->message), 0);
    core->error = *error;
    if (tg_map_get(&core->logged, key) == TG_NONE) {
        if (core->logged.count == MAX_LOGGED_HASHES) {
            tg_map_clear(&core->logged);
        }
        tg_map_put(&core->allocator, &core->logged, key, 0);
        tg_log(core, THRONG_LOG_ERROR, "%s", error->message);
    }
    return error->code;
}

throng_result tg_report_error(tg_core *core, throng_result code, const char *format, ...) {
    tg_error error = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    return tg_report(core, &error);
}

throng_result tg_report_in(tg_core *core, const char *function, const tg_error *error) {
    return tg_report_error(core, error->code, "%s: %s", function, error->message);
}

throng_result tg_report_memory(tg_core *core, const char *name) {
    return tg_report_error(core, THRONG_ERROR_MEMORY, "%s: out of memory", name);
}

throng_result tg_report_bad_handle(tg_core *core, const char *function, const char *what, uint64_t id) {
    return tg_report_error(core, THRONG_ERROR_HANDLE, "%s: the %s handle is %s", function, what, id ? "stale" : "null");
}

throng_error throng_last_error(const throng_context *context) {
    tg_core *core = tg_core_of(context);
    return (throng_error){core->error.code, core->error.message};
}

static void log_warning(void *user, tg_severity severity, const char *message) {
    (void)severity;
    tg_log(user, THRONG_LOG_WARNING, "%s", message);
}

tg_reader tg_core_reader(tg_core *core) {
    return (tg_reader){.allocator = &core->allocator,
                       .limits = core->desc.limits,
                       .files = core->files,
                       .warn = log_warning,
                       .user = core};
}
