/* A kept text is a sheet with one clip, whose frames all show one part: the text's box, which is what culling and
 * queries go by. A flush draws the glyphs in its place. */
#include "resident/pieces.h"
#include "text/texts.h"

enum { SWEEP_FRAMES = 16 };

tg_kept_text *tg_kept_of_sheet(const tg_texts *texts, uint32_t sheet) {
    const uint32_t index = tg_map_get(&texts->kept_by_sheet, sheet);
    return index == TG_NONE ? NULL : texts->kept.items[index];
}

tg_parts_request tg_kept_request(const tg_kept_text *kept, throng_time now) {
    return (tg_parts_request){.source = &kept->entry->source,
                              .layout = &kept->entry->layout,
                              .scale = {.pixels = 1},
                              .revealed = UINT32_MAX,
                              .playbacks = kept->playbacks,
                              .now = now};
}

/* ---- Its sheet ---- */

/* What an actor must be ready for. */
typedef struct text_needs {
    uint32_t parts;
    bool own_textures;
} text_needs;

static void add_art_needs(tg_texts *texts, const tg_text_span *span, text_needs *needs) {
    const tg_resident *resident = &texts->context->resident;
    uint32_t slot;
    if (tg_find_inline_art(resident->registry, span, TG_PRIORITY_NEVER, &slot, &(tg_box){0}) != TG_READY ||
        !span->clip.id) {
        needs->parts++;
        needs->own_textures |= tg_has_own_texture(resident, slot);
        return;
    }
    const tg_named_slot *named = &resident->registry->clips.items[slot];
    const tg_bound_sheet *content = named->sheet->content;
    const tg_sheet *sheet = &content->sheet;
    uint32_t most = 0;
    for (uint32_t left = tg_chain_length(sheet->timings, named->index), index = named->index; left; left--) {
        const tg_clip *clip = &sheet->clips.items[index];
        most = TG_MAX(most, clip->max_parts);
        for (uint32_t frame = 0; frame < clip->frames.count; frame++) {
            const tg_span parts = sheet->frames.items[clip->frames.first + frame].parts;
            for (const tg_part *part = sheet->parts.items + parts.first;
                 parts.count && part < sheet->parts.items + parts.first + parts.count; part++) {
                needs->own_textures |=
                    part->blend > THRONG_BLEND_ADD || tg_has_own_texture(resident, content->image_slots[part->image]);
            }
        }
        index = sheet->timings[index].next;
    }
    needs->parts += most;
}

static text_needs find_needs(tg_texts *texts, const tg_kept_text *kept) {
    const tg_text_source *source = &kept->entry->source;
    const tg_layout *layout = &kept->entry->layout;
    text_needs needs = {0};
    for (const tg_placed_glyph *glyph = layout->glyphs; glyph < layout->glyphs + layout->glyph_count; glyph++) {
        const tg_glyph_run *run = &layout->runs[glyph->run];
        if (!run->font) {
            add_art_needs(texts, &source->spans[run->span], &needs);
        } else if (!(glyph->glyph & TG_GLYPH_INKLESS)) {
            needs.parts += 1U + (source->format->shadow_color.a > 0) + (source->format->outline > 0);
        }
    }
    return needs;
}

static bool build_sheet(const tg_kept_text *kept, text_needs needs, tg_sheet *sheet, tg_error *error) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    const tg_layout *layout = &kept->entry->layout;
    const tg_box box = layout->box;
    /* It is never drawn. A blend mode of its own has the CPU draw its actors. */
    const tg_part part = {.matrix = {box.right - box.left, 0, 0, box.bottom - box.top, box.left, box.top},
                          .multiply = {0, 0, 0, 1},
                          .blend = needs.own_textures ? THRONG_BLEND_MULTIPLY : THRONG_BLEND_NORMAL};
    const uint32_t steps = kept->reveal_rate > 0 ? layout->character_count : 0;
    tg_span parts = {0};
    if (!tg_sheet_add_image(sheet, "box", 1, 1, tg_view_of_pixels(white, 1, 1), error) ||
        !tg_sheet_add_clip(sheet, "text", error) || !tg_sheet_add_part(sheet, &parts, &part, error)) {
        return false;
    }
    for (uint32_t i = 0; i <= steps; i++) {
        tg_frame *frame = tg_sheet_add_frame(sheet, i < steps ? tg_reveal_step(kept->reveal_rate) : 0, error);
        if (!frame) {
            return false;
        }
        frame->parts = parts;
    }
    tg_clip *clip = sheet->clips.items;
    clip->mode = THRONG_MODE_ONCE;
    if (!tg_sheet_finish(sheet, error)) {
        return false;
    }
    clip->max_parts = needs.parts;
    clip->opaque = tg_box_grown(box, layout->overhang);
    return true;
}

static void drop_content(tg_texts *texts, tg_kept_text *kept) {
    tg_release_rows(texts, &kept->rows);
    texts->kept_bytes -= kept->entry ? tg_entry_bytes(kept->entry) : 0;
    tg_entry_destroy(texts, kept->entry);
    tg_free(texts->allocator, kept->playbacks);
}

/* Gives the text a new layout. `playbacks` are `stride` bytes apart. On failure it stays as it was. */
static bool replace(tg_texts *texts, tg_kept_text *kept, const tg_text_source *source, const tg_layout *layout,
                    throng_column playbacks, float reveal_rate, tg_error *error) {
    throng_context *context = texts->context;
    tg_kept_text next = {kept->sheet, kept->clip, layout ? tg_entry_create(texts, source, layout, 0) : NULL,
                         .reveal_rate = reveal_rate};
    texts->kept_bytes += next.entry ? tg_entry_bytes(next.entry) : 0;
    next.playbacks = next.entry ? tg_alloc(texts->allocator,
                                           source->span_count * sizeof *next.playbacks +
                                               (tg_most_images(source->format, layout) + 1) * sizeof(uint32_t),
                                           1)
                                : NULL;
    if (!next.playbacks) {
        drop_content(texts, &next);
        return TG_FAIL_MEMORY(error);
    }
    next.rows.held = (void *)(next.playbacks + source->span_count);
    for (uint32_t i = 0; playbacks.data && i < source->span_count; i++) {
        memcpy(&next.playbacks[i], (const char *)playbacks.data + i * playbacks.stride, sizeof *next.playbacks);
    }
    tg_sheet sheet;
    tg_sheet_init(&sheet, texts->allocator, &context->core.desc.limits);
    const bool built = build_sheet(&next, find_needs(texts, &next), &sheet, error);
    if (!built) {
        tg_sheet_release(&sheet);
    }
    if (!built || !tg_sheet_install(&context->registry, kept->sheet, &sheet, error)) {
        drop_content(texts, &next);
        return false;
    }
    /* As a borrowed image is, so that no text's box takes a tile. */
    kept->sheet->content->image_slots[0] = TG_SLOT_SOLID;
    next.clip.id = tg_slot_expose(&context->registry, TG_CLIP, kept->sheet->content->clip_slots[0]);
    drop_content(texts, kept);
    *kept = next;
    texts->kept_behind |= kept->entry->layout.pending;
    return true;
}

void tg_kept_refresh(tg_texts *texts) {
    const tg_sheet_registry *registry = &texts->context->registry;
    if (!texts->kept_behind && texts->kept_font_revision == tg_fonts_revision(texts->fonts) &&
        texts->kept_art_revision == registry->revision) {
        return;
    }
    texts->kept_behind = false;
    texts->kept_font_revision = tg_fonts_revision(texts->fonts);
    for (uint32_t i = 0; i < texts->kept.count; i++) {
        tg_kept_text *kept = texts->kept.items[i];
        const tg_text_source *source = &kept->entry->source;
        if (tg_layout_is_current(&texts->setter, source, &kept->entry->layout)) {
            continue;
        }
        tg_error error;
        const tg_layout *layout = tg_lay_out(&texts->setter, source);
        const throng_column playbacks = {kept->playbacks, sizeof *kept->playbacks};
        if (layout && layout->pending && kept->entry->layout.pending) {
            texts->kept_behind = true;
        } else if (!replace(texts, kept, source, layout, playbacks, kept->reveal_rate, &error)) {
            tg_report_error(&texts->context->core, error.code, "a kept text: %s", error.message);
            kept->outdated = texts->kept_behind = true;
            texts->actor_revision++;
        }
    }
    texts->kept_art_revision = registry->revision;
}

/* ---- The public functions ---- */

static throng_result set(tg_texts *texts, tg_kept_text *kept, const char *function, const throng_text_style *style,
                         const char *string) {
    tg_core *core = &texts->context->core;
    tg_text_source source;
    const throng_result result = tg_take_source(texts, function, style, string, &source);
    if (result != THRONG_OK) {
        return result;
    }
    const float reveal_rate = style ? style->reveal_rate : 0;
    if (kept->entry && kept->reveal_rate == reveal_rate && tg_same_source(&kept->entry->source, &source)) {
        for (uint32_t i = 0; style && i < source.span_count; i++) {
            kept->playbacks[i] = style->spans[i].playback;
        }
        return THRONG_OK;
    }
    const throng_column playbacks = {style && source.span_count ? &style->spans->playback : NULL, sizeof *style->spans};
    tg_error error;
    const bool replaced =
        replace(texts, kept, &source, tg_find_uncached_layout(texts, &source), playbacks, reveal_rate, &error);
    tg_gpu_leave(&texts->context->gpu);
    return replaced ? THRONG_OK : tg_report_in(core, function, &error);
}

static void destroy(tg_texts *texts, tg_kept_text *kept) {
    const uint32_t index = tg_map_get(&texts->kept_by_sheet, kept->sheet->id);
    tg_kept_text *last = texts->kept.items[--texts->kept.count];
    tg_map_put(texts->allocator, &texts->kept_by_sheet, last->sheet->id, index);
    tg_map_remove(&texts->kept_by_sheet, kept->sheet->id);
    texts->kept.items[index] = last;
    drop_content(texts, kept);
    tg_sheet_remove(&texts->context->registry, kept->sheet);
    tg_free(texts->allocator, kept);
}

/* With no content yet. NULL when out of memory. */
static tg_kept_text *add(tg_texts *texts) {
    tg_sheet_registry *registry = &texts->context->registry;
    tg_kept_text *kept = tg_alloc_zeroed(texts->allocator, 1, sizeof *kept);
    tg_sheet_slot *sheet = kept ? tg_sheet_add(registry, TG_SHEET_ADOPTED, "a text", &(tg_error){0}) : NULL;
    if (sheet && TG_RESERVE(texts->allocator, &texts->kept, texts->kept.count + 1) &&
        tg_map_put(texts->allocator, &texts->kept_by_sheet, sheet->id, texts->kept.count)) {
        kept->sheet = sheet;
        return texts->kept.items[texts->kept.count++] = kept;
    }
    if (sheet) {
        tg_sheet_remove(registry, sheet);
    }
    tg_free(texts->allocator, kept);
    return NULL;
}

throng_text tg_kept_create(tg_texts *texts, const char *function, const throng_text_style *style, const char *string) {
    tg_kept_text *kept = add(texts);
    if (!kept) {
        tg_report_memory(&texts->context->core, function);
        return (throng_text){0};
    }
    if (set(texts, kept, function, style, string) != THRONG_OK) {
        destroy(texts, kept);
        return (throng_text){0};
    }
    return (throng_text){kept->sheet->id};
}

static tg_kept_text *kept_for(throng_context *context, throng_text text, const char *function) {
    const tg_texts *texts = context->extensions[TG_EXTENSION_TEXT].state;
    tg_kept_text *kept = texts ? tg_kept_of_sheet(texts, text.id) : NULL;
    if (!kept) {
        tg_report_bad_handle(&context->core, function, "text", text.id);
    }
    return kept;
}

throng_result throng_set_text(throng_context *context, throng_text text, const throng_text_style *style,
                              const char *string) {
    tg_kept_text *kept = kept_for(context, text, __func__);
    return kept ? set(context->extensions[TG_EXTENSION_TEXT].state, kept, __func__, style, string)
                : THRONG_ERROR_HANDLE;
}

throng_result throng_destroy_text(throng_context *context, throng_text text) {
    tg_kept_text *kept = kept_for(context, text, __func__);
    if (kept) {
        destroy(context->extensions[TG_EXTENSION_TEXT].state, kept);
        tg_gpu_leave(&context->gpu);
    }
    return kept ? THRONG_OK : THRONG_ERROR_HANDLE;
}

throng_clip throng_get_text_clip(throng_context *context, throng_text text) {
    const tg_kept_text *kept = kept_for(context, text, __func__);
    return kept ? kept->clip : (throng_clip){0};
}

void tg_kept_end_frame(tg_texts *texts) {
    for (uint32_t i = texts->context->core.frame % SWEEP_FRAMES; i < texts->kept.count; i += SWEEP_FRAMES) {
        tg_kept_text *kept = texts->kept.items[i];
        const uint32_t offset = kept->rows.block.offset;
        tg_age_rows(texts, &kept->rows);
        tg_age_rows(texts, &kept->entry->rows);
        texts->actor_revision += offset != kept->rows.block.offset;
    }
}

void tg_kept_release(tg_texts *texts) {
    while (texts->kept.count) {
        destroy(texts, texts->kept.items[texts->kept.count - 1]);
    }
    tg_map_release(texts->allocator, &texts->kept_by_sheet);
    TG_RELEASE(texts->allocator, &texts->kept);
}
