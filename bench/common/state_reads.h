/* Counts the GL calls that read state back. Each may wait for the driver's thread. */
#ifndef BENCH_STATE_READS_H
#define BENCH_STATE_READS_H

#include "common/gl_call.h"

#include <stdint.h>

typedef struct state_reads {
    uint64_t all;
    uint64_t integers; /* of those, by glGetIntegerv */
} state_reads;

/* A counting stand-in where `name` reads state, and otherwise `real`. */
gl_function *state_reads_wrap(const char *name, gl_function *real);

/* The reads since it was last asked. */
state_reads state_reads_take(void);

#endif
