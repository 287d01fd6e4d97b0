#include "common/json_layout.h"

#include "common/system.h"

#include <stdlib.h>

enum { WIDTH = 120 };

/* A member of an object, or an item of an array. */
typedef struct child {
    json_t *parent, *value; /* `value` is NULL past the end */
    void *iterator;
    size_t index;
} child;

static child first_child(json_t *parent) {
    void *iterator = json_object_iter(parent);
    return (child){parent, iterator ? json_object_iter_value(iterator) : json_array_get(parent, 0), iterator, 0};
}

static child next_child(child at) {
    at.iterator = json_object_iter_next(at.parent, at.iterator);
    at.index++;
    at.value = at.iterator ? json_object_iter_value(at.iterator) : json_array_get(at.parent, at.index);
    return at;
}

static bool is_container(const json_t *value) {
    return json_is_object(value) || json_is_array(value);
}

static void put_scalar(json_writer *json, const char *key, const json_t *value) {
    if (json_is_integer(value)) {
        json_put_integer(json, key, json_integer_value(value));
    } else if (json_is_real(value)) {
        json_put_real(json, key, json_real_value(value));
    } else if (json_is_boolean(value)) {
        json_put_bool(json, key, json_is_true(value));
    } else {
        json_put_text(json, key, json_string_value(value));
    }
}

static void put_on_one_line(json_writer *json, const char *key, json_t *value) {
    if (!is_container(value)) {
        put_scalar(json, key, value);
        return;
    }
    (json_is_object(value) ? json_begin_object : json_begin_array)(json, key, JSON_ONE_LINE);
    /* Measuring can stop once the line is too long. */
    for (child item = first_child(value); item.value && (json->out || json->column < WIDTH); item = next_child(item)) {
        put_on_one_line(json, json_object_iter_key(item.iterator), item.value);
    }
    (json_is_object(value) ? json_end_object : json_end_array)(json);
}

/* Leaves room for a comma. */
static bool fits(json_writer json, const char *key, json_t *value) {
    json.out = NULL;
    put_on_one_line(&json, key, value);
    return json.column < WIDTH;
}

static bool holds_list_of_objects(json_t *value) {
    bool holds = json_is_object(json_array_get(value, 0)) && json_is_object(json_array_get(value, 1));
    for (child item = first_child(value); !holds && item.value; item = next_child(item)) {
        holds = holds_list_of_objects(item.value);
    }
    return holds;
}

static bool is_flat_list(json_t *value) {
    child item = first_child(value);
    while (item.value && !is_container(item.value)) {
        item = next_child(item);
    }
    return json_is_array(value) && !item.value;
}

static void put_value(json_writer *json, const char *key, json_t *value, int depth) {
    if (!first_child(value).value || (depth >= 2 && fits(*json, key, value) && !holds_list_of_objects(value))) {
        put_on_one_line(json, key, value);
        return;
    }
    bool fills_lines = is_flat_list(value);
    (json_is_object(value) ? json_begin_object : json_begin_array)(json, key, JSON_LINES);
    for (child item = first_child(value); item.value; item = next_child(item)) {
        json->same_line = fills_lines && item.index > 0;
        json->same_line = json->same_line && fits(*json, NULL, item.value);
        put_value(json, json_object_iter_key(item.iterator), item.value, depth + 1);
    }
    (json_is_object(value) ? json_end_object : json_end_array)(json);
}

static char *print(const throng_allocator *allocator, json_t *value, const json_style *style, int depth,
                   const char *ending) {
    memory_stream text;
    if (!memory_stream_open(&text)) {
        return NULL;
    }
    json_writer json = {.out = text.file, .style = style};
    put_value(&json, NULL, value, depth);
    fputs(ending, text.file);
    char *copy = memory_stream_close(&text) ? tg_copy_text(allocator, text.bytes) : NULL;
    free(text.bytes);
    return copy;
}

char *json_format(const throng_allocator *allocator, json_t *root, const char *line_end) {
    return print(allocator, root, &(json_style){line_end, "", "  "}, 0, line_end);
}

char *json_format_value(const throng_allocator *allocator, json_t *value, const json_style *style, int depth) {
    return print(allocator, value, style, depth, "");
}
