#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void fail_test(const char *file, int line, const char *format, ...) {
    char message[20000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s:%d: %s\n", file, line, message);
    _fail(file, line);
    abort();
}

void check_contains(const char *text, const char *wanted, const char *file, int line) {
    if (!text || !strstr(text, wanted)) {
        fail_test(file, line, "\"%s\" is not in \"%s\"", wanted, text ? text : "(null)");
    }
}

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        fail_test(file, line, "%.9g is not within %g of %.9g", actual, tolerance, expected);
    }
}

void skip_unless(bool condition, const char *reason) {
    if (!condition) {
        print_message("skipped: %s\n", reason);
        skip();
    }
}

test_path path_of(const char *format, ...) {
    test_path path;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    require(length >= 0 && (size_t)length < sizeof path.text);
    return path;
}

test_path corpus_path(const char *relative) {
    const char *root = getenv("THRONG_CORPUS");
    root = root ? root : THRONG_SOURCE_DIR "/../shared/corpus";
    skip_unless(access(root, R_OK) == 0, path_of("there is no corpus at %s", root).text);
    return path_of("%s/%s", root, relative);
}

test_path case_path(const char *relative) {
    test_path root = corpus_path("../cases");
    skip_unless(access(root.text, R_OK) == 0, path_of("there are no cases at %s", root.text).text);
    return path_of("%s/%s", root.text, relative);
}

static test_path scratch_root;

static void remove_tree(void *folder, const char *name) {
    test_path path = path_of("%s/%s", (const char *)folder, name);
    each_entry(path.text, remove_tree, path.text);
    remove(path.text);
}

/* Windows removes no folder that a program is in. */
static void remove_scratch(void) {
    each_entry(scratch_root.text, remove_tree, scratch_root.text);
    if (remove(scratch_root.text) != 0 && chdir("/") == 0) {
        each_entry(scratch_root.text, remove_tree, scratch_root.text);
        remove(scratch_root.text);
    }
}

static void count_entry(void *count, const char *name) {
    (void)name;
    ++*(int *)count;
}

int count_entries(const char *folder) {
    int count = 0;
    each_entry(folder, count_entry, &count);
    return count;
}

test_path scratch_folder(void) {
    static int made;
    if (made++ == 0) {
        scratch_root = make_temporary_folder();
        atexit(remove_scratch);
    }
    test_path folder = path_of("%s/%d", scratch_root.text, made);
    require(mkdir(folder.text, 0700) == 0);
    return folder;
}

void write_file(const char *path, const void *bytes, size_t size) {
    test_path folder = path_of("%s", path);
    for (char *slash = strchr(folder.text + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        mkdir(folder.text, 0700);
        *slash = '/';
    }
    FILE *file = fopen(path, "wb");
    require_that(file, "cannot write %s", path);
    require(size == 0 || fwrite(bytes, 1, size, file) == size);
    require(fclose(file) == 0);
}

void write_text(const char *path, const char *text) {
    write_file(path, text, strlen(text));
}

uint8_t *read_file(const char *path, size_t *size) {
    struct stat status;
    FILE *file = fopen(path, "rb");
    require_that(file && fstat(fileno(file), &status) == 0, "cannot read %s", path);
    uint8_t *bytes = calloc((size_t)status.st_size + 1, 1);
    require(bytes);
    *size = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    return bytes;
}

uint32_t random_next(uint64_t *seed) {
    *seed += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t mixed = (*seed ^ *seed >> 31) * UINT64_C(0xD6E8FEB86659FD93);
    mixed = (mixed ^ mixed >> 29) * UINT64_C(0xD6E8FEB86659FD93);
    return (uint32_t)(mixed >> 32);
}

int random_between(uint64_t *seed, int low, int high) {
    return low + (int)(random_next(seed) % (uint32_t)(high - low + 1));
}

float random_float(uint64_t *seed, float low, float high) {
    return low + (high - low) * (float)(random_next(seed) >> 8) / (float)(1 << 24);
}

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *count_and_reallocate(void *user, void *block, size_t size) {
    allocation_counts *counts = user;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    size_t old_size = header ? header->size : 0;
    if (size == 0) {
        counts->live_bytes -= old_size;
        free(header);
        return NULL;
    }
    header = ++counts->calls == counts->fail_at ? NULL : realloc(header, sizeof *header + size);
    if (!header) {
        return NULL;
    }
    header->size = size;
    size_t live = atomic_fetch_add(&counts->live_bytes, size - old_size) + size - old_size;
    if (live > counts->peak_bytes) {
        counts->peak_bytes = live;
    }
    return header + 1;
}

throng_allocator counting_allocator(allocation_counts *counts) {
    return (throng_allocator){count_and_reallocate, counts};
}

static void collect(void *user, throng_severity severity, const char *message) {
    test_log *log = user;
    ++*(severity == THRONG_LOG_ERROR ? &log->errors : &log->warnings);
    size_t used = strlen(log->text);
    snprintf(log->text + used, sizeof log->text - used, "%s\n", message);
}

throng_logger collecting_logger(test_log *log) {
    return (throng_logger){collect, log};
}
