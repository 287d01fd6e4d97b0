/* One frame of nested symbols, as a flat run of parts. */
#include "formats/animate/document.h"

/* Symbols can multiply into endless work without ever making a part, so visits are limited too. */
enum { STEPS_FOR_EACH_PART = 8, LEAST_STEPS = 1 << 20 };

/* Where a timeline stands. */
typedef struct playhead {
    uint32_t frame;
    uint32_t held; /* frames for which it has been stopped there */
    uint32_t age;  /* frames since its instance appeared */
} playhead;

tg_part tg_animate_compose(const tg_part *outer, const tg_part *inner) {
    tg_part part = {.image = inner->image, .matrix = tg_affine_multiply(outer->matrix, inner->matrix)};
    for (int channel = 0; channel < 4; channel++) {
        part.multiply[channel] = inner->multiply[channel] * outer->multiply[channel];
        part.add[channel] = inner->add[channel] * outer->multiply[channel] + outer->add[channel];
    }
    return part;
}

static const tg_animate_key *key_at(const tg_animate *document, tg_span layer, uint32_t frame) {
    const tg_animate_key *key = &document->keys.items[layer.first];
    for (uint32_t count = layer.count; count > 1; count -= count / 2) {
        key += key[count / 2].start <= frame ? count / 2 : 0;
    }
    return key->start <= frame && frame < key->end ? key : NULL;
}

/* `length` is not 0. */
static playhead playhead_of(const tg_animate_element *element, uint32_t length, uint32_t elapsed, playhead outer) {
    uint64_t present = (uint64_t)outer.frame - element->since + outer.held;
    uint32_t age = element->constant ? outer.age : (uint32_t)TG_MIN(outer.age, present);
    uint32_t end = length - 1, first = (uint32_t)element->first_frame;
    if (element->play == TG_ANIMATE_MOVIE) {
        return (playhead){age % length, 0, age};
    }
    if (element->play == TG_ANIMATE_STILL) {
        return (playhead){TG_MIN(first, end), age, age};
    }
    first = element->play == TG_ANIMATE_LOOP ? first % length : TG_MIN(first, end);
    /* How many frames it plays. A last frame before the first is reached by going round. */
    uint64_t count = element->last_frame >= 0
                         ? ((uint64_t)TG_MIN((uint32_t)element->last_frame, end) + length - first) % length + 1
                     : element->play == TG_ANIMATE_LOOP ? length
                                                        : length - first;
    uint64_t step = element->play == TG_ANIMATE_LOOP ? elapsed % count : TG_MIN(elapsed, count - 1);
    uint64_t held = outer.held + (element->play == TG_ANIMATE_ONCE ? elapsed - step : 0);
    return (playhead){(uint32_t)((first + step) % length), (uint32_t)TG_MIN(held, age), age};
}

static bool take_steps(tg_animate_flattening *work, uint32_t steps, tg_error *error) {
    uint64_t most = TG_MAX((uint64_t)work->document->reader->limits.parts * STEPS_FOR_EACH_PART, LEAST_STEPS);
    work->steps += steps;
    return work->steps <= most || TG_FAIL(error, THRONG_ERROR_LIMIT,
                                          "its symbols multiply into more than %llu layers and instances (the limit is "
                                          "%d times throng_limits.parts)",
                                          (unsigned long long)most, STEPS_FOR_EACH_PART);
}

static bool add_part(tg_animate_flattening *work, const tg_part *part, tg_error *error) {
    const tg_reader *reader = work->document->reader;
    if (work->parts.count >= reader->limits.parts_per_frame) {
        return TG_FAIL(
            error, THRONG_ERROR_LIMIT,
            "its symbols multiply into more than %u parts in a frame (the limit is throng_limits.parts_per_frame)",
            reader->limits.parts_per_frame);
    }
    return TG_PUSH(reader->allocator, &work->parts, *part) || TG_FAIL_MEMORY(error);
}

static bool draw_symbol(tg_animate_flattening *work, const tg_animate_symbol *symbol, playhead at, const tg_part *look,
                        tg_error *error) {
    const tg_animate *document = work->document;
    for (uint32_t layer = symbol->layers.count; layer-- > 0;) {
        const tg_animate_key *key = key_at(document, document->layers.items[symbol->layers.first + layer], at.frame);
        if (!take_steps(work, 1 + (key ? key->elements.count : 0), error)) {
            return false;
        }
        for (uint32_t i = 0; key && i < key->elements.count; i++) {
            const tg_animate_element *element = &document->elements.items[key->elements.first + i];
            const tg_animate_symbol *inner =
                element->symbol == TG_NONE ? NULL : &document->symbols.items[element->symbol];
            if (inner && inner->length == 0) {
                continue;
            }
            tg_part part = tg_animate_compose(look, &element->look);
            if (inner ? !draw_symbol(work, inner, playhead_of(element, inner->length, at.frame - key->start, at), &part,
                                     error)
                      : !add_part(work, &part, error)) {
                return false;
            }
        }
    }
    return true;
}

bool tg_animate_flatten(tg_animate_flattening *work, uint32_t symbol, uint32_t frame, uint32_t age, tg_error *error) {
    tg_part look = tg_animate_plain_look();
    work->parts.count = 0;
    return draw_symbol(work, &work->document->symbols.items[symbol], (playhead){frame, 0, age}, &look, error);
}
