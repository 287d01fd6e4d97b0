/* glibc lets a program define these functions, and keeps its own under other names. */
#include "heap.h"

#include <malloc.h>
#include <stdbool.h>

void *glibc_malloc(size_t size) __asm__("__libc_malloc");
void *glibc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *glibc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void glibc_free(void *block) __asm__("__libc_free");

static bool counting;
static heap_use use;

static int64_t size_of(void *block) {
    return counting ? (int64_t)malloc_usable_size(block) : 0;
}

static void *counted(void *block) {
    if (counting) {
        use.live += size_of(block);
        use.peak = use.live > use.peak ? use.live : use.peak;
    }
    return block;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved ones */
void *malloc(size_t size) {
    return counted(glibc_malloc(size));
}

void *calloc(size_t count, size_t size) {
    return counted(glibc_calloc(count, size));
}

void *realloc(void *block, size_t size) {
    int64_t before = size_of(block);
    void *moved = glibc_realloc(block, size);
    if (counting && (moved || size == 0)) {
        use.live -= before;
    }
    return counted(moved);
}

void free(void *block) {
    if (counting) {
        use.live -= size_of(block);
    }
    glibc_free(block);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

void heap_start_counting(void) {
    use = (heap_use){0};
    counting = true;
}

heap_use heap_stop_counting(void) {
    counting = false;
    return use;
}
