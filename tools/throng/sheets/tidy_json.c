#include "tidy_json.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 120 };

typedef struct printer {
    const throng_allocator *allocator;
    tidy_layout layout;
    TG_ARRAY(char) text;
    uint32_t line_start;
    bool failed;
} printer;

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

static void put(printer *out, const char *text) {
    size_t size = text ? strlen(text) + 1 : 0;
    out->failed = out->failed || !text || !TG_RESERVE(out->allocator, &out->text, out->text.count + size);
    if (!out->failed) {
        memcpy(out->text.items + out->text.count, text, size);
        out->text.count += (uint32_t)size - 1;
    }
}

static void break_line(printer *out, int depth) {
    put(out, out->layout.line_end);
    out->line_start = out->text.count;
    put(out, out->layout.margin);
    for (int i = out->layout.depth; i < depth; i++) {
        put(out, out->layout.indent);
    }
}

/* Leaves room for a comma. */
static bool fits(const printer *out) {
    return out->text.count - out->line_start < WIDTH;
}

/* A fraction gets the fewest digits that read back the same, which are those that its author typed. */
static void put_scalar(printer *out, const json_t *value) {
    char *text = NULL;
    for (size_t digits = 15; digits <= 17; digits++) {
        free(text);
        text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
        if (!text || !json_is_real(value) || strtod(text, NULL) == json_real_value(value)) {
            break;
        }
    }
    put(out, text);
    free(text);
}

static void put_key(printer *out, child member) {
    if (member.iterator) {
        json_t *key = json_string(json_object_iter_key(member.iterator));
        put_scalar(out, key);
        put(out, ": ");
        json_decref(key);
    }
}

static bool is_container(const json_t *value) {
    return json_is_object(value) || json_is_array(value);
}

/* False where it does not fit, or holds a list of several objects. */
static bool put_on_one_line(printer *out, json_t *value) {
    if (!is_container(value)) {
        put_scalar(out, value);
        return fits(out);
    }
    if (json_is_object(json_array_get(value, 0)) && json_is_object(json_array_get(value, 1))) {
        return false;
    }
    put(out, json_is_object(value) ? "{" : "[");
    for (child item = first_child(value); item.value; item = next_child(item)) {
        put(out, item.index ? ", " : "");
        put_key(out, item);
        if (!put_on_one_line(out, item.value)) {
            return false;
        }
    }
    put(out, json_is_object(value) ? "}" : "]");
    return fits(out);
}

static bool is_flat_list(json_t *value) {
    child item = first_child(value);
    while (item.value && !is_container(item.value)) {
        item = next_child(item);
    }
    return json_is_array(value) && !item.value;
}

static void put_value(printer *out, json_t *value, int depth) {
    uint32_t start = out->text.count;
    bool is_section = depth < 2 && first_child(value).value;
    if (!is_section && (put_on_one_line(out, value) || !first_child(value).value)) {
        return;
    }
    out->text.count = start;
    bool flat = is_flat_list(value);
    put(out, json_is_object(value) ? "{" : "[");
    for (child item = first_child(value); item.value; item = next_child(item)) {
        put(out, item.index ? "," : "");
        start = out->text.count;
        put(out, " ");
        if (!flat || !item.index || !put_on_one_line(out, item.value)) {
            out->text.count = start;
            break_line(out, depth + 1);
            put_key(out, item);
            put_value(out, item.value, depth + 1);
        }
    }
    break_line(out, depth);
    put(out, json_is_object(value) ? "}" : "]");
}

static char *print(const throng_allocator *allocator, json_t *value, tidy_layout layout, const char *ending) {
    printer out = {.allocator = allocator, .layout = layout};
    put_value(&out, value, layout.depth);
    put(&out, ending);
    if (out.failed) {
        TG_RELEASE(allocator, &out.text);
    }
    return out.text.items;
}

char *tidy_json(const throng_allocator *allocator, json_t *root, const char *line_end) {
    return print(allocator, root, (tidy_layout){line_end, "", "  ", 0}, line_end);
}

char *tidy_json_value(const throng_allocator *allocator, json_t *value, const tidy_layout *layout) {
    return print(allocator, value, *layout, "");
}
