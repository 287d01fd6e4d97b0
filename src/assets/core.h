/* What every subsystem of a context shares: settings, jobs, files, the frame counter, statistics and the log. */
#ifndef TG_ASSETS_CORE_H
#define TG_ASSETS_CORE_H

#include "base/jobs.h"
#include "base/map.h"
#include "formats/reader.h"

#include <throng/debug.h>

typedef struct tg_core {
    throng_desc desc; /* with every default filled in */
    throng_allocator allocator;
    tg_jobs *jobs;
    tg_files *files;
    uint32_t mounts_added, mounts_removed;

    uint32_t frame;
    throng_stats counts, last_counts; /* of this frame, and of the last */

    tg_error error;               /* the last, for throng_last_error */
    throng_result upload_failure; /* the latest, for a flush to return */
    tg_map logged;                /* hashes of the messages that are not to be repeated */
} tg_core;

static inline uint32_t tg_mount_changes(const tg_core *core) {
    return core->mounts_added + core->mounts_removed;
}

/* A public function gets its subsystem from an accessor such as this. They are defined in context/subsystems.c. */
tg_core *tg_core_of(const throng_context *context);

void tg_log(tg_core *core, throng_severity severity, const char *format, ...) TG_PRINTF(3);

/* Makes a failure the last error, logs it unless the same message was logged before, and returns its code. */
throng_result tg_report(tg_core *core, const tg_error *error);
throng_result tg_report_error(tg_core *core, throng_result code, const char *format, ...) TG_PRINTF(3);

/* Reports the failure with "<function>: " before its message. */
throng_result tg_report_in(tg_core *core, const char *function, const tg_error *error);

/* `name` is a function's or a file's. */
throng_result tg_report_memory(tg_core *core, const char *name);

/* `what` is the kind of handle, such as "sheet". */
throng_result tg_report_bad_handle(tg_core *core, const char *function, const char *what, uint64_t id);

/* For reading on the context's thread. Warnings go to the log. */
tg_reader tg_core_reader(tg_core *core);

#endif
