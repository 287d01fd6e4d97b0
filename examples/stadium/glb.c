#include "glb.h"

#include "files/save.h"

#include <stdarg.h>
#include <stdio.h>

static void put_text(tg_output *output, const char *text) {
    for (; *text; text++) {
        tg_put_bytes(output, *text == '\'' ? "\"" : text, 1);
    }
}

static void pad(tg_output *output, const char *filler) {
    while (!output->failed && output->bytes.count % 4 != 0) {
        tg_put_bytes(output, filler, 1);
    }
}

static glb_list *list_named(glb *file, const char *name) {
    file->allocator = tg_system_allocator();
    file->binary.allocator = &file->allocator;
    glb_list *list = file->lists;
    while (list < file->lists + GLB_MOST_LISTS - 1 && list->name && strcmp(list->name, name) != 0) {
        list++;
    }
    list->name = name;
    list->text.allocator = &file->allocator;
    return list;
}

static void put_formatted(glb_list *list, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));

static void put_formatted(glb_list *list, const char *format, va_list arguments) {
    char text[1024];
    list->text.failed |= vsnprintf(text, sizeof text, format, arguments) >= (int)sizeof text;
    put_text(&list->text, text);
}

int glb_add(glb *file, const char *list, const char *format, ...) {
    glb_list *to = list_named(file, list);
    put_text(&to->text, to->count ? "," : "");
    va_list arguments;
    va_start(arguments, format);
    put_formatted(to, format, arguments);
    va_end(arguments);
    return to->count++;
}

void glb_append(glb *file, const char *list, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_formatted(list_named(file, list), format, arguments);
    va_end(arguments);
}

int glb_view(glb *file, const void *bytes, size_t size) {
    int view =
        glb_add(file, "bufferViews", "{'buffer':0,'byteOffset':%u,'byteLength':%zu}", file->binary.bytes.count, size);
    tg_put_bytes(&file->binary, bytes, size);
    pad(&file->binary, "");
    return view;
}

/* glTF wants these for positions and times. */
static void append_bound(glb *file, const char *key, const float *numbers, size_t count, size_t width, float sign) {
    for (size_t i = 0; i < width; i++) {
        float bound = -3e38F;
        for (size_t element = 0; element < count; element++) {
            float value = sign * numbers[element * width + i];
            bound = isfinite(value) ? fmaxf(bound, value) : bound;
        }
        glb_append(file, "accessors", "%s%.9g%s", i ? "," : key, (double)(sign * bound), i + 1 == width ? "]" : "");
    }
}

int glb_accessor(glb *file, const void *numbers, size_t count, size_t width, int component) {
    static const char *const types[] = {[1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    int view = glb_view(file, numbers, count * width * (component == GLB_UNSIGNED_BYTE ? 1 : 4));
    int accessor = glb_add(file, "accessors", "{'bufferView':%d,'componentType':%d,'count':%zu,'type':'%s'", view,
                           component, count, types[width]);
    if (component == GLB_FLOAT && (width == 1 || width == 3)) {
        append_bound(file, ",'min':[", numbers, count, width, -1);
        append_bound(file, ",'max':[", numbers, count, width, 1);
    }
    glb_append(file, "accessors", "}");
    return accessor;
}

bool glb_save(glb *file, const char *path, tg_error *error) {
    glb_add(file, "buffers", "{'byteLength':%u}", file->binary.bytes.count);
    tg_output json = {.allocator = &file->allocator};
    tg_output whole = {.allocator = &file->allocator};
    put_text(&json, "{'asset':{'version':'2.0','generator':'Throng'}");
    for (glb_list *list = file->lists; list < file->lists + GLB_MOST_LISTS && list->name; list++) {
        put_text(&json, ",'");
        put_text(&json, list->name);
        put_text(&json, "':[");
        tg_put_bytes(&json, list->text.bytes.items, list->text.bytes.count);
        put_text(&json, "]");
        json.failed |= list->text.failed;
        TG_RELEASE(&file->allocator, &list->text.bytes);
    }
    put_text(&json, "}");
    pad(&json, " ");
    tg_put_bytes(&whole, "glTF\2\0\0\0", 8);
    tg_put_u32(&whole, 28 + json.bytes.count + file->binary.bytes.count);
    tg_put_u32(&whole, json.bytes.count);
    tg_put_bytes(&whole, "JSON", 4);
    tg_put_bytes(&whole, json.bytes.items, json.bytes.count);
    tg_put_u32(&whole, file->binary.bytes.count);
    tg_put_bytes(&whole, "BIN", 4);
    tg_put_bytes(&whole, file->binary.bytes.items, file->binary.bytes.count);
    bool saved = json.failed || whole.failed || file->binary.failed
                     ? TG_FAIL_MEMORY(error)
                     : tg_save_file(path, whole.bytes.items, whole.bytes.count, error);
    TG_RELEASE(&file->allocator, &json.bytes);
    TG_RELEASE(&file->allocator, &whole.bytes);
    TG_RELEASE(&file->allocator, &file->binary.bytes);
    *file = (glb){0};
    return saved;
}
