/* What the files of this folder share. */
#ifndef TG_FONT_STATE_H
#define TG_FONT_STATE_H

#include "font/font.h"

/* A face as one load gave it. Its glyphs keep it after its font has moved on, to make their pixels again. */
typedef struct tg_live_face {
    tg_face *face;
    uint32_t users;  /* its font, and its glyphs */
    tg_map glyphs;   /* from a key's bits to an entry */
    tg_map reported; /* the characters that it was found to lack */
    bool orphaned;   /* its font has reloaded or been destroyed */
    char path[];
} tg_live_face;

struct tg_font {
    tg_asset asset;
    tg_sheet_slot *sheet; /* NULL for the built-in font */
    tg_live_face *live;   /* the blank face until it has loaded */
    uint32_t fallback_count;
    tg_font *fallbacks[THRONG_MAX_FALLBACKS];
};

typedef struct tg_glyph_cache {
    TG_ARRAY(struct tg_glyph *) entries; /* the entry numbered n is at n - 1; NULL where it is vacant */
    tg_indices vacant;                   /* always has room for every entry */
    uint32_t sweep_count;                /* the next sweep comes at this many glyphs, if no sooner */
    size_t new_pixel_bytes;              /* since pixels were last dropped */
    bool any_placeholder;
} tg_glyph_cache;

struct tg_fonts {
    tg_core *core;
    const throng_allocator *allocator;
    tg_sheet_registry *registry;
    TG_ARRAY(tg_font *) all;
    TG_ARRAY(throng_font_desc *) descs; /* each once, as the assets' options */
    tg_font *built_in;
    tg_live_face *blank;
    uint32_t revision;
    tg_glyph_cache cache;
    tg_map logged; /* hashes of what the usage log has been told */
};

/* ---- glyphs.c ---- */

/* Takes the face over, whether or not it succeeds, and takes NULL. The result has one user. */
tg_live_face *tg_live_face_create(const throng_allocator *allocator, tg_face *face, const char *path, tg_error *error);
void tg_live_face_drop(const throng_allocator *allocator, tg_live_face *live);

void tg_glyphs_end_frame(tg_fonts *fonts);
void tg_glyphs_release(tg_fonts *fonts);

/* ---- usage.c ---- */

/* Each does nothing unless a log is on and the font is an outline font. */
void tg_log_shaping(tg_fonts *fonts, const tg_font *font, const tg_text_run *run);
void tg_log_glyph(tg_fonts *fonts, const tg_font *font, tg_glyph_key key);

#endif
