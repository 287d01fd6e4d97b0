/* What every test program uses: cmocka, the corpus, scratch files, seeded numbers and a counting allocator. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include <throng/context.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>

#include <cmocka.h>

#if defined(_WIN32)
#include "support/windows.h"
#define TEST_PRINTF(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#else
#define TEST_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#endif

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Declares a test, whose state argument is never needed. */
#define TEST(name) \
    static void name##_body(void); \
    static void name(void **state) { \
        (void)state; \
        name##_body(); \
    } \
    static void name##_body(void)

/* Ends the test with a message. Unlike cmocka's own, the compiler and the analyser know that it does not return. */
_Noreturn void fail_test(const char *file, int line, const char *format, ...) TEST_PRINTF(3);

#define require(condition) ((condition) ? (void)0 : fail_test(__FILE__, __LINE__, "%s", #condition))
#define require_that(condition, ...) ((condition) ? (void)0 : fail_test(__FILE__, __LINE__, __VA_ARGS__))

/* Ends the test as skipped, and prints the reason. */
void skip_unless(bool condition, const char *reason);

void check_contains(const char *text, const char *wanted, const char *file, int line);
#define assert_contains(text, wanted) check_contains(text, wanted, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *file, int line);
#define assert_near(actual, expected, tolerance) \
    check_near((double)(actual), (double)(expected), (double)(tolerance), __FILE__, __LINE__)

/* A path by value, so that nothing needs freeing. */
typedef struct test_path {
    char text[1024];
} test_path;

test_path path_of(const char *format, ...) TEST_PRINTF(1);

/* A file of the corpus, which is in THRONG_CORPUS or else ../shared/corpus. Skips the test where there is no corpus. */
test_path corpus_path(const char *relative);

/* A file of the folder `cases`, beside the corpus. Skips the test where there is none. */
test_path case_path(const char *relative);

/* A new, empty folder, removed when the program ends. */
test_path scratch_folder(void);

/* One that stays. */
test_path make_temporary_folder(void);

/* Visits nothing for a file or a link. */
void each_entry(const char *folder, void (*visit)(void *user, const char *name), void *user);
int count_entries(const char *folder);

/* Whether symbolic links can be made, which Wine cannot. */
bool has_links(void);

/* Makes the folders that lead to the file. */
void write_file(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);

/* With a zero byte after the end. Free the result. */
uint8_t *read_file(const char *path, size_t *size);

uint32_t random_next(uint64_t *seed);
int random_between(uint64_t *seed, int low, int high); /* both included */
float random_float(uint64_t *seed, float low, float high);

typedef struct allocation_counts {
    atomic_size_t calls, live_bytes, peak_bytes;
    size_t fail_at; /* the call with this number, counted from 1, is refused */
} allocation_counts;

throng_allocator counting_allocator(allocation_counts *counts);

/* Collects what a context logs. */
typedef struct test_log {
    int warnings, errors;
    char text[16384];
} test_log;

throng_logger collecting_logger(test_log *log);

#endif
