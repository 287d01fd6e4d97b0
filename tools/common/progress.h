/* Progress on stderr. Quick work shows nothing. A log gets a line now and then, and a terminal a bar. Link
 * throng_system. */
#ifndef COMMON_PROGRESS_H
#define COMMON_PROGRESS_H

#include "base/maths.h"
#include "base/thread.h"
#include "common/system.h"
#include "common/terminal.h"

typedef struct progress_bar {
    uint64_t last_shown;
    bool terminal, shown;
} progress_bar;

static inline progress_bar start_progress(void) {
    return (progress_bar){tg_milliseconds(), system_stderr_is_terminal(), false};
}

/* `work` is as "baking", and `item` is what it has come to. */
static inline void show_progress(progress_bar *bar, const char *work, const char *item, double fraction) {
    enum { WIDTH = 24 };
    uint64_t now = tg_milliseconds();
    if (now - bar->last_shown < (bar->terminal ? 200U : bar->shown ? 2000U : 500U)) {
        return;
    }
    bar->last_shown = now;
    bar->shown = true;
    if (bar->terminal) {
        fprintf(stderr, "\r[%-*.*s] %3.0f%% ", WIDTH, (int)(fraction * WIDTH), "########################",
                fraction * 100);
        print_sanitized(stderr, "%s %.36s", work, item);
        fputs("\033[K", stderr);
    } else {
        print_sanitized(stderr, "%s: %.0f%%, at %s\n", work, fraction * 100, item);
    }
}

/* Call it before printing anything else, and at the end. */
static inline void clear_progress(const progress_bar *bar) {
    if (bar->terminal && bar->shown) {
        fputs("\r\033[K", stderr);
    }
}

#endif
