/* A failure on its way to the caller. Internal functions return false and fill one of these. */
#ifndef TG_BASE_ERROR_H
#define TG_BASE_ERROR_H

#include <throng/base.h>

#if defined(__GNUC__) && !defined(__MINGW32__)
#define TG_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define TG_PRINTF(format_index)
#endif

enum { TG_MESSAGE_SIZE = 1024 };

typedef struct tg_error {
    throng_result code;
    char message[TG_MESSAGE_SIZE];
} tg_error;

/* Messages read "file: place: cause", in lower case with no full stop. */
void tg_set_error(tg_error *error, throng_result code, const char *format, ...) TG_PRINTF(3);

/* Puts "<text>: " before the message. */
void tg_prefix_error(tg_error *error, const char *format, ...) TG_PRINTF(2);

/* For `return TG_FAIL(...)`. They are macros so that the compiler and the analyser see the false. */
#define TG_FAIL(error, ...) (tg_set_error(error, __VA_ARGS__), false)
#define TG_FAIL_IN(error, ...) (tg_prefix_error(error, __VA_ARGS__), false)
#define TG_FAIL_MEMORY(error) TG_FAIL(error, THRONG_ERROR_MEMORY, "out of memory")

#endif
