/* Loops that store to addresses which they have just loaded, as counting and scattering do. A load behind such a store
 * may have to wait until its address is known. Doing a group's loads before any of its stores makes that one wait for
 * the group, and takes a third off a sort. */
#ifndef TG_BASE_GROUPS_H
#define TG_BASE_GROUPS_H

#include <stddef.h>

enum { TG_AT_ONCE = 4 };

/* Runs the statement for each of a group, unrolled so that the group stays in registers. */
#ifdef __GNUC__
#define TG_UNROLLED _Pragma("GCC unroll 8")
#else
#define TG_UNROLLED
#endif
#define TG_EACH_AT_ONCE(i, items, ...) \
    TG_UNROLLED for (size_t i = 0; (i) < (items); (i)++) { \
        __VA_ARGS__; \
    }

/* Moves `at` up to `end`, running the statement with the constant `items` for each whole group and each one left. */
#define TG_IN_GROUPS(at, end, items, statement) \
    do { \
        for (const size_t items = TG_AT_ONCE; (at) + (items) <= (end); (at) += (items)) { \
            statement; \
        } \
        for (const size_t items = 1; (at) < (end); (at)++) { \
            statement; \
        } \
    } while (0)

#endif
