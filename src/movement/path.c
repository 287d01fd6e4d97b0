/* The life of a path, which lasts until it is destroyed and nothing follows it. */
#include "movement/path.h"

enum { MAX_POINTS = 65536, MAX_ROWS = 1 << 20 };

typedef struct path_slot {
    tg_block rows;
    uint32_t followers;
    bool destroyed;
} path_slot;

typedef struct path_pool {
    tg_handles handles;
    TG_ARRAY(path_slot) slots;
} path_pool;

static path_pool *pool_of(const throng_context *context) {
    return context->extensions[TG_EXTENSION_PATHS].state;
}

static void release_pool(throng_context *context) {
    path_pool *pool = pool_of(context);
    tg_handles_release(&context->core.allocator, &pool->handles);
    TG_FREE_ALL(&context->core.allocator, pool->slots.items, pool);
    context->extensions[TG_EXTENSION_PATHS] = (tg_extension){0};
}

uint32_t tg_find_path(const throng_context *context, throng_path path) {
    const path_pool *pool = pool_of(context);
    const path_slot *slot =
        pool && tg_handle_is_live(&pool->handles, path.id) ? &pool->slots.items[tg_handle_index(path.id)] : NULL;
    return slot && !slot->destroyed ? slot->rows.offset : 0;
}

static bool check_desc(const throng_path_desc *desc, tg_error *error) {
    if (desc->count == 0 || !desc->points) {
        return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "the path has no points");
    }
    if (desc->count > MAX_POINTS) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "a path has at most 65,536 points");
    }
    if ((unsigned)desc->kind > THRONG_PATH_BEZIER) {
        return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "the path's kind does not exist");
    }
    if (desc->kind == THRONG_PATH_BEZIER && desc->count % 3 != !desc->closed) {
        return TG_FAIL(error, THRONG_ERROR_ARGUMENT,
                       "a Bezier path has 3 points for each curve, and 1 more unless it is closed, but this has %u",
                       (unsigned)desc->count);
    }
    for (size_t i = 0; i < desc->count; i++) {
        if (!tg_is_moderate_vec3(desc->points[i])) {
            return TG_FAIL(error, THRONG_ERROR_ARGUMENT, "point %u is not finite (NaN or infinity), or is beyond 1e15",
                           (unsigned)i);
        }
    }
    return true;
}

static bool add_path(throng_context *context, const throng_path_desc *desc, throng_path *path, tg_error *error) {
    const throng_allocator *allocator = &context->core.allocator;
    tg_heap *table = &context->resident.art_table;
    const size_t size = tg_flatten_path(desc, NULL);
    if (size > MAX_ROWS) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "the path's curves come to more than 16 MiB of points");
    }
    path_pool *pool = pool_of(context) ? pool_of(context) : tg_alloc_zeroed(allocator, 1, sizeof *pool);
    if (!pool) {
        return TG_FAIL_MEMORY(error);
    }
    context->extensions[TG_EXTENSION_PATHS] = (tg_extension){.state = pool, .release = release_pool};
    tg_block rows;
    if (!tg_heap_take(allocator, table, (uint32_t)size, &rows, error)) {
        return false;
    }
    if (!TG_RESERVE(allocator, &pool->slots, pool->handles.slots.count + 1) ||
        (path->id = tg_handle_take(allocator, &pool->handles)) == 0) {
        tg_heap_give_back(table, &rows);
        return TG_FAIL_MEMORY(error);
    }
    pool->slots.count = pool->handles.slots.count;
    pool->slots.items[tg_handle_index(path->id)] = (path_slot){.rows = rows};
    tg_flatten_path(desc, tg_heap_edit(table, rows));
    return true;
}

throng_path throng_create_path(throng_context *context, const throng_path_desc *desc) {
    tg_error error;
    throng_path path = {0};
    if (!check_desc(desc, &error) || !add_path(context, desc, &path, &error)) {
        tg_report_in(&context->core, __func__, &error);
    }
    return path;
}

static void free_if_unused(throng_context *context, uint32_t id) {
    path_pool *pool = pool_of(context);
    path_slot *slot = &pool->slots.items[tg_handle_index(id)];
    if (slot->destroyed && slot->followers == 0) {
        tg_heap_give_back(&context->resident.art_table, &slot->rows);
        tg_handle_give_back(&pool->handles, id);
    }
}

throng_result throng_destroy_path(throng_context *context, throng_path path) {
    if (!tg_find_path(context, path)) {
        return tg_report_bad_handle(&context->core, __func__, "path", path.id);
    }
    pool_of(context)->slots.items[tg_handle_index(path.id)].destroyed = true;
    free_if_unused(context, path.id);
    return THRONG_OK;
}

float throng_path_length(throng_context *context, throng_path path) {
    const uint32_t rows = tg_find_path(context, path);
    if (!rows) {
        tg_report_bad_handle(&context->core, __func__, "path", path.id);
        return 0;
    }
    return tg_path_rows(&context->resident)[rows].floats[TG_PATH_LENGTH];
}

void tg_tween_retain(const throng_context *context, const tg_tween *tween) {
    if (tween->bits & TG_TWEEN_PATH) {
        pool_of(context)->slots.items[tg_handle_index(tween->by.path.id)].followers++;
    }
}

void tg_tween_release(throng_context *context, const tg_tween *tween) {
    if (tween->bits & TG_TWEEN_PATH && pool_of(context)) {
        pool_of(context)->slots.items[tg_handle_index(tween->by.path.id)].followers--;
        free_if_unused(context, tween->by.path.id);
    }
}
