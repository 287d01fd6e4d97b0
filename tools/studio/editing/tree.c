#include "tree.h"

#include <stdio.h>
#include <stdlib.h>

json_t *float_json(float value) {
    if (value == floorf(value) && fabsf(value) < 1e9F) {
        return json_integer((json_int_t)value);
    }
    char text[32];
    int digits = 1;
    do {
        snprintf(text, sizeof text, "%.*g", digits++, (double)value);
    } while (digits <= 9 && strtof(text, NULL) != value);
    return json_real(strtod(text, NULL));
}

json_t *floats_json(const float *values, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(list, float_json(values[i])) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

json_t *milliseconds_json(throng_time hold) {
    return hold % THRONG_MILLISECOND ? json_real((double)hold / (double)THRONG_MILLISECOND)
                                     : json_integer(hold / THRONG_MILLISECOND);
}

json_t *need_clip_entry(json_t *root, const char *name) {
    return need_member(need_member(root, "clips", json_object), name, json_object);
}

/* A renamed image may have an entry under either name, and that under its new name has the last word. */
json_t *index_renamed_images(json_t *root) {
    json_t *images = json_object_get(root, "images");
    json_t *renamed = json_object();
    for (void *at = json_object_iter(images); at; at = json_object_iter_next(images, at)) {
        json_t *entry = json_object_iter_value(at);
        const char *given = json_string_value(json_object_get(entry, "name"));
        if (given && !json_object_get(renamed, given) && json_object_set(renamed, given, entry) != 0) {
            json_decref(renamed);
            return NULL;
        }
    }
    return renamed;
}

json_t *need_indexed_image_entry(json_t *root, const json_t *renamed, const char *name) {
    json_t *images = renamed ? need_member(root, "images", json_object) : NULL;
    json_t *direct = json_object_get(images, name);
    if (direct && !json_object_get(direct, "name")) {
        return direct;
    }
    json_t *entry = json_object_get(renamed, name);
    return entry ? entry : need_member(images, name, json_object);
}

json_t *need_image_entry(json_t *root, const char *name) {
    json_t *renamed = index_renamed_images(root);
    json_t *entry = need_indexed_image_entry(root, renamed, name);
    json_decref(renamed);
    return entry;
}

void drop_if_empty(json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (json_is_object(value) && !json_object_size(value)) {
        json_object_del(object, key);
    }
}

bool add_place(json_t *markers, const char *name, throng_rect box) {
    json_t *place =
        floats_json((float[]){box.x, box.y, box.width, box.height}, box.width > 0 || box.height > 0 ? 4 : 2);
    json_t *held = json_object_get(markers, name);
    if (!json_is_array(held) || !place) {
        return set_member(markers, name, place);
    }
    return json_is_array(json_array_get(held, 0)) ? json_array_append_new(held, place) == 0
                                                  : set_member(markers, name, json_pack("[Oo]", held, place));
}

static const throng_rect *take_marker(const tg_sheet *sheet, tg_span *markers, const char *name) {
    while (markers->count) {
        const tg_marker *marker = &sheet->markers.items[markers->first++];
        markers->count--;
        if (strcmp(marker->name, name) == 0) {
            return &marker->box;
        }
    }
    return NULL;
}

bool have_same_markers(const tg_sheet *sheet, tg_span a, tg_span b, const char *name) {
    for (;;) {
        const throng_rect *p = take_marker(sheet, &a, name);
        const throng_rect *q = take_marker(sheet, &b, name);
        if (!p || !q) {
            return p == q;
        }
        if (p->x != q->x || p->y != q->y || p->width != q->width || p->height != q->height) {
            return false;
        }
    }
}

const char *image_name_of(const json_t *value, char numeral[NUMERAL_SIZE]) {
    snprintf(numeral, NUMERAL_SIZE, "%.0f", json_number_value(value));
    return json_is_number(value) ? numeral : json_string_value(value);
}

bool is_automatic_name(const char *name) {
    return !name[strspn(name, "0123456789")];
}

json_t *need_first_source(json_t *root) {
    json_t *sources = need_member(root, "sources", json_array);
    return json_array_size(sources) || json_array_append_new(sources, json_object()) == 0 ? json_array_get(sources, 0)
                                                                                          : NULL;
}

/* ---- References to images ---- */

typedef struct reference_walk {
    json_t *(*visit)(void *user, const char *name);
    void *user;
} reference_walk;

static json_t *visit_name(const reference_walk *walk, const json_t *value) {
    char numeral[NUMERAL_SIZE];
    const char *name = image_name_of(value, numeral);
    return name ? walk->visit(walk->user, name) : NULL;
}

/* The keys of a table are the user's names, such as those of clips. With `holds_names`, its values are images' names.
 */
static bool visit_value(const reference_walk *walk, json_t *value, bool is_table, bool holds_names) {
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(value); i++) {
        json_t *other = holds_names ? visit_name(walk, json_array_get(value, i)) : NULL;
        ok = other ? json_array_set_new(value, i, other) == 0
                   : visit_value(walk, json_array_get(value, i), false, false);
    }
    for (void *at = json_object_iter(value); ok && at; at = json_object_iter_next(value, at)) {
        const char *key = is_table ? "" : json_object_iter_key(at);
        json_t *member = json_object_iter_value(at);
        bool is_name = holds_names || strcmp(key, "image") == 0 || strcmp(key, "from") == 0 || strcmp(key, "to") == 0;
        bool is_glyphs = strcmp(key, "glyphs") == 0;
        json_t *other = is_name ? visit_name(walk, member) : NULL;
        if (other) {
            ok = json_object_iter_set_new(value, at, other) == 0;
        } else if (strcmp(key, "notes") != 0 && strncmp(key, "x-", 2) != 0 && strcmp(key, "markers") != 0) {
            ok = visit_value(walk, member, is_glyphs, is_glyphs || strcmp(key, "frames") == 0);
        }
    }
    return ok;
}

bool visit_image_references(json_t *tree, json_t *(*visit)(void *user, const char *name), void *user) {
    const reference_walk walk = {visit, user};
    return visit_value(&walk, json_object_get(tree, "clips"), true, false) &&
           visit_value(&walk, json_object_get(tree, "poses"), true, false) &&
           visit_value(&walk, json_object_get(tree, "effects"), true, false) &&
           visit_value(&walk, json_object_get(tree, "font"), false, false);
}
