/* Measuring and shaping in a font, and reporting what it lacks. */
#include "font/state.h"

#if THRONG_WITH_OUTLINE_FONTS
#include "formats/outline/outline.h"
#endif

/* A page in the wrong script would otherwise fill the log. */
enum { MAX_REPORTS = 64 };

tg_font_metrics tg_font_get_metrics(const tg_font *font) {
    return font->live->face->metrics;
}

bool tg_font_has(const tg_font *font, uint32_t character) {
    const tg_face *face = font->live->face;
    return face->kind->glyph_of(face, character) != TG_NONE;
}

bool tg_font_is_colored(const tg_font *font) {
    return font->live->face->colored;
}

uint32_t tg_script_of(uint32_t character) {
#if THRONG_WITH_OUTLINE_FONTS
    return tg_outline_script_of(character);
#else
    (void)character;
    return 0;
#endif
}

/* A font that failed to load has been reported, and may well have the character. */
static bool is_chain_loaded(const tg_fonts *fonts, const tg_font *font) {
    bool loaded = font->live != fonts->blank;
    for (uint32_t i = 0; i < font->fallback_count; i++) {
        loaded &= font->fallbacks[i]->live != fonts->blank;
    }
    return loaded;
}

static void report_missing(tg_fonts *fonts, const tg_font *font, uint32_t character) {
    tg_live_face *live = font->live;
    if (!is_chain_loaded(fonts, font) || live->reported.count >= MAX_REPORTS ||
        tg_map_get(&live->reported, character) != TG_NONE ||
        !tg_map_put(fonts->allocator, &live->reported, character, 0)) {
        return;
    }
    char text[5] = {0};
    tg_put_character(character, text);
    tg_report_error(fonts->core, THRONG_ERROR_NOT_FOUND, "%s: %s glyph for U+%04X '%s'%s%s", live->path,
                    live->face->source == THRONG_FONT_BAKED ? "it was baked with no" : "it has no", character, text,
                    font->fallback_count ? ", and nor has any fallback" : "",
                    live->reported.count == MAX_REPORTS ? "; more that it lacks will not be reported" : "");
}

bool tg_font_shape(tg_fonts *fonts, tg_font *font, const tg_text_run *run, tg_shaped_glyphs *glyphs) {
    const uint32_t first = glyphs->count;
    tg_log_shaping(fonts, font, run);
    if (!tg_face_shape(font->live->face, run, glyphs)) {
        tg_report_memory(fonts->core, font->live->path);
        return false;
    }
    for (uint32_t i = first; i < glyphs->count; i++) {
        if (glyphs->items[i].glyph != TG_GLYPH_MISSING) {
            continue;
        }
        /* A mark shares the cluster of its base, which the font may well have. */
        uint32_t at = glyphs->items[i].cluster;
        while (at + 1 < run->start + run->length &&
               (tg_font_has(font, run->text[at]) || tg_is_invisible(run->text[at]))) {
            at++;
        }
        report_missing(fonts, font, run->text[at]);
    }
    return true;
}
