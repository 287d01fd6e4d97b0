/* Recording a text, on any thread. */
#include "text/texts.h"

enum { BYTES_IN_A_SPRITE = 1024, MAX_WORDS = 1 << 27 };

/* The word at which an equal format lies, or TG_NONE after rejecting it. There is room for one more. */
static uint32_t intern_format(tg_list_texts *own, const throng_text_style *style, tg_text_fault *fault) {
    tg_recorded_format *next = (void *)(own->words.items + own->words.count);
    tg_make_format(style, &next->format);
    for (uint32_t i = 0; i < TG_MIN(own->format_count, TG_RECENT_FORMATS); i++) {
        const tg_recorded_format *known = (const void *)(own->words.items + own->recent[i]);
        if (memcmp((const void *)&known->format, (const void *)&next->format, sizeof next->format) == 0) {
            return own->recent[i];
        }
    }
    *fault = tg_check_format(&next->format);
    if (fault->code) {
        return TG_NONE;
    }
    next->hash = tg_hash_format(&next->format);
    const uint32_t word = own->recent[own->format_count++ % TG_RECENT_FORMATS] = own->words.count;
    own->words.count += (uint32_t)tg_words_for(sizeof *next);
    return word;
}

/* Before it is laid out, by the most room that so many bytes could take. No glyph is four ems wide for each byte. */
static bool may_be_in_view(const tg_sprite_queue *queue, const throng_sprite *sprite, const throng_text_style *style,
                           uint32_t length) {
    const tg_frustum *frustum = &queue->frustum;
    if (!queue->has_frustum || !(style->size > 0) || style->span_count || sprite->material.id || queue->material.id ||
        !(tg_frustum_distance(frustum, (tg_box){sprite->x, sprite->y, sprite->x, sprite->y}, sprite->z, sprite->z) >
          0)) {
        return true;
    }
    const float step = TG_MAX(4 * style->size * TG_MAX(style->line_spacing, 1), style->tab_width);
    const float reach =
        (float)(length + 2) * step + style->width + fabsf(style->shadow_offset.x) + fabsf(style->shadow_offset.y);
    tg_texel extras[TG_MAX_EXTRAS];
    const tg_record record = tg_record_of(sprite, extras);
    return tg_sprite_is_in_view(frustum, &record, extras, &(tg_radii){.of = {reach, reach}}, 0);
}

static uint32_t revealed_at(const throng_text_style *style, throng_time now) {
    if (style->reveal_rate == 0) {
        return UINT32_MAX;
    }
    const uint64_t elapsed = now > style->reveal_start ? (uint64_t)now - (uint64_t)style->reveal_start : 0;
    const uint64_t count = elapsed / (uint64_t)tg_reveal_step(style->reveal_rate);
    return (uint32_t)TG_MIN(count, UINT32_MAX);
}

static void write_text(tg_list_texts *own, tg_recorded_text text, const throng_text_style *style, const char *string) {
    uint64_t *at = own->words.items + own->words.count;
    for (int i = 0; i < style->span_count; i++) {
        text.has_playbacks |= style->spans[i].playback.clip.id != 0;
    }
    *(tg_recorded_text *)(void *)at = text;
    at += tg_words_for(sizeof text);
    if (text.span_count) {
        tg_make_spans(style, (void *)at);
        at += tg_words_for(text.span_count * sizeof(tg_text_span));
    }
    for (int i = 0; text.has_playbacks && i < style->span_count; i++, at += tg_words_for(sizeof(throng_playback))) {
        *(throng_playback *)(void *)at = style->spans[i].playback;
    }
    memcpy(at, string, (size_t)text.length + 1);
    own->words.count = (uint32_t)((size_t)(at - own->words.items) + tg_words_for((size_t)text.length + 1));
}

/* Recording could not join the context, which then takes part in every flush. */
static void collect(tg_flush *flush, throng_list *list) {
    if (!tg_texts_of(list->context)) {
        tg_flush_out_of_memory(flush);
    }
}

static void reject(tg_sprite_queue *queue, tg_text_fault fault) {
    tg_queue_reject(queue, fault.message);
    queue->fault_code = queue->fault == fault.message ? fault.code : queue->fault_code;
}

void throng_draw_text(throng_list *list, const throng_sprite *sprite, const throng_text_style *style,
                      const char *string) {
    static const throng_text_style plain = {0};
    tg_sprite_queue *queue = &list->sprites;
    style = style ? style : &plain;
    uint32_t length;
    tg_text_fault fault = tg_check_text(style, string, &length);
    if (fault.code) {
        reject(queue, fault);
        return;
    }
    throng_sprite bare = *sprite;
    bare.shape = NULL;
    bare.mesh = NULL;
    bare.flags &= ~THRONG_SOFT_EDGES;
    if (!may_be_in_view(queue, &bare, style, length)) {
        queue->culled++;
        return;
    }
    tg_list_texts *own = tg_texts_of_list(list);
    const size_t words = tg_words_for(sizeof(tg_recorded_format) + sizeof(tg_recorded_text) + length +
                                      (size_t)style->span_count * (sizeof(tg_text_span) + sizeof(throng_playback))) +
                         4;
    if (!own || own->words.count > MAX_WORDS || !TG_RESERVE(queue->allocator, &own->words, own->words.count + words)) {
        queue->failure = THRONG_ERROR_MEMORY;
        return;
    }
    own->header.collect = collect;
    const uint32_t format = intern_format(own, style, &fault);
    if (fault.code) {
        reject(queue, fault);
        return;
    }
    const uint32_t word = own->words.count;
    const tg_recorded_text text = {.format = word - format,
                                   .revealed = revealed_at(style, queue->front.now),
                                   .length = (uint16_t)length,
                                   .span_count = (uint16_t)style->span_count,
                                   .sprites = (uint16_t)(length / BYTES_IN_A_SPRITE + 1),
                                   .now = queue->front.now};
    write_text(own, text, style, string);
    for (uint32_t i = 0; i < text.sprites && tg_queue_add_deferred(queue, &bare, tg_pair(i, word)); i++) {
    }
}
