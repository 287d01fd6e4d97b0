#include "common/json_patch.h"

#include "common/json_layout.h"
#include "formats/text.h"

#include <stdio.h>
#include <string.h>

/* How far an item of an array is looked for from where it is expected. */
enum { SEARCH_REACH = 64 };

typedef struct patcher {
    const throng_allocator *allocator;
    const char *line_end;
    char indent[16];
    TG_ARRAY(char) out;
    bool failed;
} patcher;

/* A member or item. One of the old text has its places, and one of the new tree has only a key and a value. */
typedef struct child {
    const char *key;
    json_t *value;
    const char *gap, *start, *value_start, *end; /* the gap runs from the previous child, or the bracket */
    uint32_t partner;
} child;

typedef TG_ARRAY(child) children;

const char *skip_byte_order_mark(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

static void put_span(patcher *p, const char *start, const char *end) {
    size_t size = (size_t)(end - start);
    p->failed = p->failed || !TG_RESERVE(p->allocator, &p->out, p->out.count + size + 1) || !p->out.items;
    if (!p->failed) {
        memcpy(p->out.items + p->out.count, start, size);
        p->out.count += (uint32_t)size;
        p->out.items[p->out.count] = 0;
    }
}

static void put(patcher *p, const char *text) {
    put_span(p, text, text + strlen(text));
}

static const char *skip_value(const char *at) {
    if (!strchr("\"{[", *at)) {
        return at + strcspn(at, ",]} \t\r\n");
    }
    int depth = 0;
    do {
        if (*at == '"') {
            for (at++; *at != '"'; at++) {
                at += *at == '\\';
            }
        }
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        at++;
    } while (depth > 0);
    return at;
}

/* Writes a value that the old text has no form for, at the margin of the line being written. */
static void put_new(patcher *p, json_t *value, int depth) {
    char margin[128] = "";
    uint32_t line = p->out.count;
    while (line > 0 && p->out.items[line - 1] != '\n') {
        line--;
    }
    if (line > 0) {
        snprintf(margin, sizeof margin, "%.*s", (int)strspn(p->out.items + line, " \t"), p->out.items + line);
    }
    char *text =
        json_format_value(p->allocator, value, &(json_style){p->line_end, margin, p->indent}, line ? depth : 2);
    p->failed = p->failed || !text;
    put(p, text ? text : "");
    tg_free(p->allocator, text);
}

static bool list_children(const patcher *p, json_t *parent, children *list) {
    void *member = json_object_iter(parent);
    for (size_t i = 0; member || i < json_array_size(parent); i++) {
        child each = {.key = json_object_iter_key(member), .partner = TG_NONE};
        each.value = member ? json_object_iter_value(member) : json_array_get(parent, i);
        if (!TG_PUSH(p->allocator, list, each)) {
            return false;
        }
        member = json_object_iter_next(parent, member);
    }
    return true;
}

/* jansson keeps members in the order of the text. */
static void place_children(const char *bracket, children *list) {
    const char *at = bracket + 1;
    for (child *each = list->items; each < list->items + list->count; each++) {
        each->gap = at;
        each->start = tg_skip_space(each == list->items ? at : tg_skip_space(at) + 1);
        each->value_start = each->key ? tg_skip_space(tg_skip_space(skip_value(each->start)) + 1) : each->start;
        at = each->end = skip_value(each->value_start);
    }
}

static bool pair_if_same(children *old, uint32_t from, children *now, uint32_t to) {
    if (from >= old->count || old->items[from].partner != TG_NONE) {
        return false;
    }
    child *a = &old->items[from];
    child *b = &now->items[to];
    if (a->key && b->key ? strcmp(a->key, b->key) != 0 : !json_equal(a->value, b->value)) {
        return false;
    }
    a->partner = to;
    b->partner = from;
    return true;
}

/* Pairs what is the same. Then one that is left takes the place of an old one that is left, as a change to it. */
static void pair_children(children *old, children *now) {
    uint32_t expected = 0;
    for (uint32_t i = 0; i < now->count; i++) {
        uint32_t reach = now->items[i].key ? old->count : SEARCH_REACH;
        for (uint32_t step = 0; step <= reach; step++) {
            if (pair_if_same(old, expected + step, now, i) || pair_if_same(old, expected - step - 1, now, i)) {
                expected = now->items[i].partner;
                break;
            }
        }
        expected++;
    }
    expected = 0;
    for (uint32_t i = 0; i < now->count; i++) {
        if (now->items[i].partner == TG_NONE && expected < old->count && old->items[expected].partner == TG_NONE) {
            now->items[i].partner = expected;
            old->items[expected].partner = i;
        }
        expected = now->items[i].partner == TG_NONE ? expected : now->items[i].partner + 1;
    }
}

/* A child keeps the gap that was before it, so that lines break where they did. */
static void put_gap(patcher *p, const children *old, const children *now, uint32_t index) {
    uint32_t model = index == 0 || old->count == now->count ? index : now->items[index].partner;
    if (index > 0 && (model == 0 || model == TG_NONE)) {
        model = old->count > 1;
    }
    const child *like = &old->items[model];
    if (index > 0 && model == 0) {
        put(p, like->gap == like->start ? ", " : ",");
    }
    put_span(p, like->gap, like->start);
}

static void put_key(patcher *p, const child *old, const child *now) {
    if (!now->key) {
        return;
    }
    if (old && old->key && strcmp(old->key, now->key) == 0) {
        put_span(p, old->start, old->value_start);
        return;
    }
    json_t *key = json_string(now->key);
    p->failed = p->failed || !key;
    if (key) {
        put_new(p, key, 2);
    }
    json_decref(key);
    if (old) {
        put_span(p, skip_value(old->start), old->value_start);
    } else {
        put(p, ": ");
    }
}

static void patch_value(patcher *p, const child *before, json_t *after, int depth) {
    if (json_equal(before->value, after)) {
        put_span(p, before->value_start, before->end);
        return;
    }
    children old = {0};
    children now = {0};
    p->failed = p->failed || !list_children(p, before->value, &old) || !list_children(p, after, &now);
    if (p->failed || !old.count || !now.count || json_typeof(before->value) != json_typeof(after)) {
        put_new(p, after, depth);
    } else {
        place_children(before->value_start, &old);
        pair_children(&old, &now);
        put_span(p, before->value_start, before->value_start + 1);
        for (uint32_t i = 0; i < now.count; i++) {
            const child *partner = now.items[i].partner == TG_NONE ? NULL : &old.items[now.items[i].partner];
            put_gap(p, &old, &now, i);
            put_key(p, partner, &now.items[i]);
            if (partner) {
                patch_value(p, partner, now.items[i].value, depth + 1);
            } else {
                put_new(p, now.items[i].value, depth + 1);
            }
        }
        put_span(p, old.items[old.count - 1].end, before->end);
    }
    TG_RELEASE(p->allocator, &old);
    TG_RELEASE(p->allocator, &now);
}

char *json_patch(const throng_allocator *allocator, const char *text, json_t *before, json_t *after) {
    patcher p = {allocator, strstr(text, "\r\n") ? "\r\n" : "\n", .indent = "  "};
    child root = {.value = before, .value_start = tg_skip_space(skip_byte_order_mark(text))};
    root.end = skip_value(root.value_start);
    const char *line = strchr(root.value_start, '\n');
    if (line && strspn(line + 1, " \t")) {
        snprintf(p.indent, sizeof p.indent, "%.*s", (int)strspn(line + 1, " \t"), line + 1);
    }
    put_span(&p, text, root.value_start);
    patch_value(&p, &root, after, 0);
    put(&p, root.end);
    if (p.failed) {
        TG_RELEASE(allocator, &p.out);
    }
    return p.out.items;
}
