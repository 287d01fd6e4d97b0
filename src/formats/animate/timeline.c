/* A timeline's layers and keyframes. */
#include "formats/animate/document.h"

#include <stdlib.h>

/* How many elements may vanish from under one, between two keyframes, for it still to be known as the same. */
enum { MATCH_REACH = 32 };

static bool read_label(tg_animate *document, tg_node keyframe, tg_animate_key key, bool is_blank, tg_error *error) {
    const char *name = "";
    if (!tg_json_string(tg_animate_optional(keyframe, "name", "N"), &name, error)) {
        return false;
    }
    if (document->reading != TG_ANIMATE_MAIN) {
        return true;
    }
    tg_animate_label label = {name, key.start, document->labels.count, document->layers.count, .span_end = key.end};
    if (document->labels.count > 0) {
        tg_animate_label *last = &document->labels.items[document->labels.count - 1];
        if (last->layer == label.layer && last->span_end == key.start &&
            (*name ? strcmp(name, last->name) == 0 : !is_blank)) {
            last->span_end = key.end;
            return true;
        }
    }
    return !*name || TG_PUSH(document->reader->allocator, &document->labels, label) || TG_FAIL_MEMORY(error);
}

static bool read_key(tg_animate *document, tg_node keyframe, bool is_drawn, tg_error *error) {
    int32_t index, duration = 1;
    tg_node elements = tg_animate_optional(keyframe, "elements", "E");
    size_t count = 0;
    tg_part look = tg_animate_plain_look();
    if (!tg_json_int(tg_animate_get(document, keyframe, "index", "I"), 0, INT32_MAX, &index, error) ||
        !tg_json_int(tg_animate_optional(keyframe, "duration", "DU"), 0, INT32_MAX, &duration, error) ||
        !tg_json_array(elements, &count, error) || !tg_animate_read_effects(document, keyframe, &look, error)) {
        return false;
    }
    tg_node tween = tg_animate_optional(keyframe, "tween", "TWN"),
            sound = tg_animate_optional(keyframe, "Sound", "SND");
    if (tween.value && duration > 1 && count > 0) {
        tg_animate_lose(document, TG_ANIMATE_TWEEN, tween);
    }
    if (sound.value) {
        tg_animate_lose(document, TG_ANIMATE_SOUND, sound);
    }
    tg_animate_key key = {(uint32_t)index, (uint32_t)index + (uint32_t)duration, {document->elements.count, 0}};
    if (!read_label(document, keyframe, key, count == 0, error)) {
        return false;
    }
    for (size_t i = 0; is_drawn && i < count; i++) {
        if (!tg_animate_read_element(document, tg_json_item(elements, i), &look, error)) {
            return false;
        }
    }
    key.elements.count = document->elements.count - key.elements.first;
    tg_animate_symbol *symbol = &document->symbols.items[document->reading];
    symbol->length = TG_MAX(symbol->length, key.end);
    return duration == 0 || TG_PUSH(document->reader->allocator, &document->keys, key) || TG_FAIL_MEMORY(error);
}

static int compare_keys(const void *first, const void *second) {
    const tg_animate_key *a = first, *b = second;
    return a->start != b->start ? TG_COMPARE(a->start, b->start) : TG_COMPARE(a->elements.first, b->elements.first);
}

static bool read_layer(tg_animate *document, tg_node layer, tg_error *error) {
    tg_node type = tg_animate_optional(layer, "Layer_type", "LT"),
            keyframes = tg_animate_optional(layer, "Frames", "FR");
    const char *type_name = "";
    size_t count = 0;
    if (!tg_json_object(layer, error) || !tg_json_string(type, &type_name, error) ||
        !tg_json_array(keyframes, &count, error)) {
        return false;
    }
    bool is_mask = strcmp(type_name, "Clipper") == 0 || strcmp(type_name, "Clp") == 0;
    if (is_mask) {
        tg_animate_lose(document, TG_ANIMATE_MASK, type);
    }
    tg_span keys = {document->keys.count, 0};
    for (size_t i = 0; i < count; i++) {
        if (!read_key(document, tg_json_item(keyframes, i), !is_mask, error)) {
            return false;
        }
    }
    keys.count = document->keys.count - keys.first;
    if (keys.count == 0) {
        return true;
    }
    qsort(document->keys.items + keys.first, keys.count, sizeof *document->keys.items, compare_keys);
    return TG_PUSH(document->reader->allocator, &document->layers, keys) || TG_FAIL_MEMORY(error);
}

/* A baked tween repeats an instance in every keyframe, and a movie clip must not start again each time. */
static void carry_over(tg_animate_element *elements, tg_span before, const tg_animate_key *key) {
    uint32_t next = before.first, end = before.first + before.count;
    for (uint32_t i = 0; i < key->elements.count; i++) {
        tg_animate_element *element = &elements[key->elements.first + i];
        element->since = key->start;
        element->before = TG_NONE;
        for (uint32_t old = next; element->symbol != TG_NONE && old < end && old - next <= MATCH_REACH; old++) {
            if (elements[old].symbol == element->symbol &&
                (elements[old].play == TG_ANIMATE_MOVIE) == (element->play == TG_ANIMATE_MOVIE)) {
                element->since = elements[old].since;
                element->before = old;
                next = old + 1;
                break;
            }
        }
    }
}

static void trace_lifetimes(tg_animate *document, tg_span layer, uint32_t length) {
    const tg_animate_key *keys = document->keys.items + layer.first, *last = &keys[layer.count - 1];
    tg_animate_element *elements = document->elements.items;
    for (uint32_t i = 0; i < layer.count; i++) {
        carry_over(elements, i > 0 && keys[i - 1].end >= keys[i].start ? keys[i - 1].elements : (tg_span){0}, &keys[i]);
    }
    for (uint32_t i = 0; last->end == length && i < last->elements.count; i++) {
        for (uint32_t at = last->elements.first + i; at != TG_NONE && elements[at].since == 0;
             at = elements[at].before) {
            elements[at].constant = true;
        }
    }
}

bool tg_animate_read_timeline(tg_animate *document, uint32_t symbol, tg_node timeline, tg_error *error) {
    tg_node layers = tg_animate_get(document, timeline, "LAYERS", "L");
    size_t count;
    if (!tg_json_array(layers, &count, error)) {
        return false;
    }
    document->reading = symbol;
    document->symbols.items[symbol].length = 0;
    uint32_t first = document->layers.count;
    for (size_t i = 0; i < count; i++) {
        if (!read_layer(document, tg_json_item(layers, i), error)) {
            return false;
        }
    }
    tg_animate_symbol *read = &document->symbols.items[symbol];
    read->layers = (tg_span){first, document->layers.count - first};
    read->defined = true;
    for (uint32_t layer = first; layer < document->layers.count; layer++) {
        trace_lifetimes(document, document->layers.items[layer], read->length);
    }
    return true;
}
