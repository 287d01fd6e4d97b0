/* Baking one outline face into a stored font. */
#ifndef TG_BAKE_FONT_BAKER_H
#define TG_BAKE_FONT_BAKER_H

#include "content/font/stored.h"

typedef struct tg_wanted_run {
    tg_text_run run; /* whose text is at `offset` in `texts`, which may move */
    uint32_t offset;
} tg_wanted_run;

/* Start from the first three. Each function's message gives the cause but not the file. */
typedef struct tg_font_baker {
    tg_face *outline;
    tg_stored_font *font;
    tg_error *error;

    tg_indices originals;         /* for each of the font's glyphs, the outline's */
    tg_map glyphs;                /* the other way */
    tg_indices characters;        /* in order of first use */
    tg_map pictures;              /* the bits of their keys, with the outline's glyphs */
    TG_ARRAY(tg_glyph_key) sizes; /* each size and mode of a picture, once */
    TG_ARRAY(tg_wanted_run) runs;
    tg_indices texts;
    tg_shaped_glyphs wanted, got;
} tg_font_baker;

void tg_font_baker_release(tg_font_baker *baker);

/* Has the font shape the run as the outline does. Its language must last until the end. */
bool tg_bake_run(tg_font_baker *baker, const tg_text_run *run);

/* The same for text of any direction, by lines and words. *glyphs gets the outline's glyphs that it needs. */
bool tg_bake_text(tg_font_baker *baker, const char *text, tg_indices *glyphs);

/* One of the outline's glyphs, at every phase. */
bool tg_bake_glyph(tg_font_baker *baker, uint32_t glyph, float pixels, bool distance);

/* Works out the kerning and shapings, and gives a picture to each glyph that has none. */
bool tg_finish_baking(tg_font_baker *baker);

#endif
