/* An X server with no screen, for the peers, which need a window. */
#ifndef BENCH_XVFB_H
#define BENCH_XVFB_H

#include <sys/types.h>

/* Sets DISPLAY. The server ends with this process, if it is not stopped first. */
pid_t xvfb_start(void);
void xvfb_stop(pid_t server);

#endif
