/* Allocation through the host's hook, and growable arrays. */
#ifndef TG_BASE_MEMORY_H
#define TG_BASE_MEMORY_H

#include <throng/context.h>

#define TG_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define TG_MIB ((size_t)1 << 20)

/* An index that leads nowhere. */
#define TG_NONE UINT32_MAX

/* The allocator over malloc. */
throng_allocator tg_system_allocator(void);

/* These return NULL only on failure, which includes a size that overflows. */
void *tg_alloc(const throng_allocator *allocator, size_t count, size_t size);
void *tg_alloc_zeroed(const throng_allocator *allocator, size_t count, size_t size);
char *tg_copy_text(const throng_allocator *allocator, const char *text);
void tg_free(const throng_allocator *allocator, void *block);

/* Frees each of the blocks that follow the allocator. */
#define TG_FREE_ALL(allocator, ...) \
    tg_free_all(allocator, (void *[]){__VA_ARGS__}, sizeof((void *[]){__VA_ARGS__}) / sizeof(void *))
void tg_free_all(const throng_allocator *allocator, void *const *blocks, size_t count);

/* A growable array, empty when zeroed. The macros evaluate their arguments more than once. */
#define TG_ARRAY(type) \
    struct { \
        type *items; \
        uint32_t count, capacity; \
    }

/* Returns the block, moved or not. On failure it and `capacity` are as they were. */
void *tg_grow(const throng_allocator *allocator, void *items, uint32_t *capacity, size_t wanted, size_t item_size);

#define TG_RESERVE(allocator, array, wanted) \
    ((size_t)(wanted) <= (array)->capacity || \
     ((array)->items = tg_grow(allocator, (array)->items, &(array)->capacity, wanted, sizeof *(array)->items), \
      (size_t)(wanted) <= (array)->capacity))

#define TG_PUSH(allocator, array, value) \
    (TG_RESERVE(allocator, array, (size_t)(array)->count + 1) && ((array)->items[(array)->count++] = (value), true))

#define TG_RELEASE(allocator, array) \
    (tg_free(allocator, (array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

typedef TG_ARRAY(uint32_t) tg_indices;

/* A range of an array's items. */
typedef struct tg_span {
    uint32_t first, count;
} tg_span;

/* Bytes that their holder frees. */
typedef struct tg_bytes {
    uint8_t *data;
    size_t size;
} tg_bytes;

#endif
