/* Hints to the compiler and the processor, for the few loops that run for every sprite. None changes a result. */
#ifndef TG_BASE_HINTS_H
#define TG_BASE_HINTS_H

#if defined(__GNUC__)
/* Keeps a rare path from costing the common one its registers. */
#define TG_NO_INLINE __attribute__((noinline))
#define TG_PREFETCH(address) __builtin_prefetch(address)
#else
#define TG_NO_INLINE
#define TG_PREFETCH(address) ((void)(address))
#endif

#endif
