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

/* What a caller may need to know beyond the public code. Code decides by these, never by a message's words. */
typedef enum tg_cause {
    TG_CAUSE_OTHER,
    TG_CAUSE_UNKNOWN_FORMAT, /* no reader claims the file, so it may be another program's */
    TG_CAUSE_STAT_FAILED     /* a path could not be looked at, and the message says why */
} tg_cause;

typedef struct tg_error {
    throng_result code;
    tg_cause cause;
    uint16_t path_length; /* the message starts with a file's path of this many bytes, or 0 */
    uint16_t detail;      /* offset of the message as it was first set, past every prefix */
    char message[TG_MESSAGE_SIZE];
} tg_error;

/* Messages read "file: place: cause", in lower case with no full stop. This clears the typed cause and the path. */
void tg_set_error(tg_error *error, throng_result code, const char *format, ...) TG_PRINTF(3);

/* Puts "<text>: " before the message, and keeps the typed cause. Give a file's path to the next two instead. */
void tg_prefix_error(tg_error *error, const char *format, ...) TG_PRINTF(2);

/* Puts the path before the message, unless the error is already about that path or one inside it. */
void tg_name_file(tg_error *error, const char *path);

/* Puts "path:line:column: " before the message. A column of 0 is left out. */
void tg_name_place(tg_error *error, const char *path, uint32_t line, uint32_t column);

/* Whether two errors are one failure, whatever files and places were put before each. */
bool tg_is_same_failure(const tg_error *a, const tg_error *b);

/* For `return TG_FAIL(...)`. They are macros so that the compiler and the analyser see the false. */
#define TG_FAIL(error, ...) (tg_set_error(error, __VA_ARGS__), false)
#define TG_FAIL_IN(error, ...) (tg_prefix_error(error, __VA_ARGS__), false)
#define TG_FAIL_IN_FILE(error, path) (tg_name_file(error, path), false)
#define TG_FAIL_FILE(error, code, path, ...) (tg_set_error(error, code, __VA_ARGS__), TG_FAIL_IN_FILE(error, path))
#define TG_FAIL_MEMORY(error) TG_FAIL(error, THRONG_ERROR_MEMORY, "out of memory")

#endif
