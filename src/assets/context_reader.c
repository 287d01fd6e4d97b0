/* The reader for work on the context's own thread. */
#include "assets/context.h"

static void log_warning(void *user, tg_severity severity, const char *message) {
    (void)severity;
    tg_log(user, THRONG_LOG_WARNING, "%s", message);
}

tg_reader tg_context_reader(throng_context *context) {
    return (tg_reader){.allocator = &context->allocator,
                       .limits = context->desc.limits,
                       .files = context->files,
                       .warn = log_warning,
                       .user = context};
}
