/* The stored font is given a shaping only where its own tables would differ from HarfBuzz: first for words, and then
 * for whole runs. */
#include "bake/font/baker.h"

#include "base/maths.h"
#include "formats/outline/outline.h"

#include <stdlib.h>

/* Every pair of these is shaped to find its kerning. */
enum { MAX_KERNED_CHARACTERS = 512 };

/* For a font that was measured and never drawn. */
enum { USUAL_SIZE = 32 };

enum { FEW_SIZES = 8 };

void tg_font_baker_release(tg_font_baker *baker) {
    const throng_allocator *allocator = baker->outline->allocator;
    tg_map_release(allocator, &baker->glyphs);
    tg_map_release(allocator, &baker->pictures);
    TG_FREE_ALL(allocator, baker->originals.items, baker->characters.items, baker->sizes.items, baker->runs.items,
                baker->texts.items, baker->wanted.items, baker->got.items);
}

#define PUSH(baker, array, value) (TG_PUSH((baker)->outline->allocator, array, value) || TG_FAIL_MEMORY((baker)->error))

static bool put(const tg_font_baker *baker, tg_map *map, uint64_t key, uint32_t value) {
    return tg_map_put(baker->outline->allocator, map, key, value) || TG_FAIL_MEMORY(baker->error);
}

/* ---- Glyphs and their pictures ---- */

/* Changes one of the outline's glyphs into the font's, which it adds if need be. */
static bool take_glyph(tg_font_baker *baker, uint32_t *glyph) {
    const uint32_t original = *glyph;
    if (original >= baker->outline->glyph_count || (*glyph = tg_map_get(&baker->glyphs, original)) != TG_NONE) {
        return true;
    }
    *glyph = tg_stored_add_glyph(baker->font, TG_NONE, tg_outline_advance(baker->outline, original), baker->error);
    return *glyph != TG_NONE && PUSH(baker, &baker->originals, original) &&
           put(baker, &baker->glyphs, original, *glyph);
}

static bool take_character(tg_font_baker *baker, uint32_t character) {
    uint32_t glyph = baker->outline->kind->glyph_of(baker->outline, character);
    return glyph == TG_NONE || tg_stored_glyph_of(&baker->font->face, character) != TG_NONE ||
           (take_glyph(baker, &glyph) && put(baker, &baker->font->by_character, character, glyph) &&
            PUSH(baker, &baker->characters, character));
}

static bool add_picture(tg_font_baker *baker, tg_glyph_key key) {
    if (tg_map_get(&baker->pictures, tg_glyph_key_bits(key)) != TG_NONE) {
        return true;
    }
    tg_glyph_picture picture;
    if (!tg_face_render(baker->outline, key, &picture, baker->error)) {
        return TG_FAIL_IN(baker->error, "glyph %u", key.glyph);
    }
    const bool added = put(baker, &baker->pictures, tg_glyph_key_bits(key), 0) && take_glyph(baker, &key.glyph) &&
                       tg_stored_add_picture(baker->font, key, &picture, baker->error);
    tg_free(baker->outline->allocator, picture.pixels);
    return added;
}

static bool note_size(tg_font_baker *baker, tg_glyph_key key) {
    for (uint32_t i = 0; i < baker->sizes.count; i++) {
        if (baker->sizes.items[i].size == key.size && baker->sizes.items[i].distance == key.distance) {
            return true;
        }
    }
    return PUSH(baker, &baker->sizes, key);
}

bool tg_bake_glyph(tg_font_baker *baker, uint32_t glyph, float pixels, bool distance) {
    if (glyph >= baker->outline->glyph_count) {
        return true;
    }
    bool baked = note_size(baker, tg_face_key(baker->outline, glyph, pixels, distance, 0));
    for (uint32_t phase = 0; baked && phase < 4; phase++) {
        baked = add_picture(baker, tg_face_key(baker->outline, glyph, pixels, distance, phase));
    }
    return baked;
}

/* A log may have seen 120 and never 7. */
static bool complete_digits(tg_font_baker *baker) {
    tg_face *outline = baker->outline;
    bool baked = true;
    for (uint32_t i = 0; baked && i < baker->sizes.count; i++) {
        tg_glyph_key key = baker->sizes.items[i];
        bool seen = false;
        for (uint32_t digit = '0'; digit <= '9'; digit++) {
            key.glyph = outline->kind->glyph_of(outline, digit);
            seen = seen || tg_map_get(&baker->pictures, tg_glyph_key_bits(key)) != TG_NONE;
        }
        for (uint32_t digit = '0'; seen && baked && digit <= '9'; digit++) {
            baked = take_character(baker, digit) &&
                    tg_bake_glyph(baker, outline->kind->glyph_of(outline, digit), key.size, key.distance);
        }
    }
    return baked;
}

/* A glyph may have been shaped and never shown, as the letters of a ligature are. It gets each size that others have,
 * unless those are many. */
static bool complete_pictures(tg_font_baker *baker) {
    const uint32_t sizes = baker->sizes.count <= FEW_SIZES ? baker->sizes.count : 0;
    tg_glyph_key largest = {.size = baker->sizes.count ? 0 : USUAL_SIZE};
    for (uint32_t i = 0; i < baker->sizes.count; i++) {
        largest = baker->sizes.items[i].size > largest.size ? baker->sizes.items[i] : largest;
    }
    bool baked = true;
    for (uint32_t i = 0; baked && i < baker->originals.count; i++) {
        const uint32_t glyph = baker->originals.items[i];
        if (baker->font->glyphs.items[i].first_picture != TG_NONE) {
            continue;
        }
        baked = add_picture(baker, tg_face_key(baker->outline, glyph, largest.size, largest.distance, 0));
        for (uint32_t j = 0; baked && j < sizes; j++) {
            baked = tg_bake_glyph(baker, glyph, baker->sizes.items[j].size, baker->sizes.items[j].distance);
        }
    }
    return baked;
}

/* ---- Shaping ---- */

static bool shape(const tg_font_baker *baker, tg_face *face, const tg_text_run *run, tg_shaped_glyphs *glyphs) {
    glyphs->count = 0;
    return face->kind->shape(face, run, glyphs) || TG_FAIL_MEMORY(baker->error);
}

bool tg_bake_run(tg_font_baker *baker, const tg_text_run *run) {
    bool added = PUSH(baker, &baker->runs, ((tg_wanted_run){*run, baker->texts.count}));
    for (uint32_t i = 0; added && i < run->text_length; i++) {
        added = PUSH(baker, &baker->texts, run->text[i]) &&
                (i < run->start || i >= run->start + run->length || take_character(baker, run->text[i]));
    }
    return added;
}

static bool has_right_to_left(const uint32_t *text, uint32_t length) {
    for (uint32_t i = 0; i < length; i++) {
        if (tg_outline_is_right_to_left(tg_outline_script_of(text[i]))) {
            return true;
        }
    }
    return false;
}

static bool bake_piece(tg_font_baker *baker, const uint32_t *text, uint32_t length, tg_indices *glyphs) {
    const tg_text_run run = {text, length, 0, length, has_right_to_left(text, length), 0, NULL};
    bool baked = tg_bake_run(baker, &run) && shape(baker, baker->outline, &run, &baker->wanted);
    for (uint32_t i = 0; baked && i < baker->wanted.count; i++) {
        baked = PUSH(baker, glyphs, baker->wanted.items[i].glyph);
    }
    for (uint32_t i = 0; baked && i < length; i++) {
        baked = PUSH(baker, glyphs, baker->outline->kind->glyph_of(baker->outline, text[i]));
    }
    return baked;
}

/* A line is one run only if it has one script, from left to right. */
static bool bake_line(tg_font_baker *baker, const uint32_t *text, uint32_t length, tg_indices *glyphs) {
    uint32_t script = 0;
    bool plain = !has_right_to_left(text, length);
    for (uint32_t i = 0; plain && i < length; i++) {
        const uint32_t own = tg_outline_script_of(text[i]);
        plain = !own || !script || own == script;
        script = TG_OR(own, script);
    }
    bool baked = true;
    for (uint32_t at = 0; baked && at < length;) {
        const uint32_t piece = plain ? length : tg_word_length(text + at, length - at);
        baked = bake_piece(baker, text + at, piece, glyphs);
        at += piece;
    }
    return baked;
}

bool tg_bake_text(tg_font_baker *baker, const char *text, tg_indices *glyphs) {
    const size_t valid = tg_utf8_span(text);
    if (text[valid]) {
        return TG_FAIL(baker->error, THRONG_ERROR_ARGUMENT, "the text to bake stops being UTF-8 at byte %zu", valid);
    }
    tg_indices line = {0};
    bool baked = true;
    for (uint32_t character = ' '; baked && character;) {
        character = tg_take_character(&text);
        if (character >= ' ') {
            baked = PUSH(baker, &line, character);
        } else {
            baked = bake_line(baker, line.items, line.count, glyphs);
            line.count = 0;
        }
    }
    TG_RELEASE(baker->outline->allocator, &line);
    return baked;
}

static bool kern_pair(tg_font_baker *baker, const uint32_t pair[2]) {
    tg_face *outline = baker->outline;
    const tg_text_run run = {pair, 2, 0, 2, has_right_to_left(pair, 2), 0, NULL};
    if (!shape(baker, outline, &run, &baker->wanted)) {
        return false;
    }
    const uint32_t left = tg_stored_glyph_of(&baker->font->face, pair[run.right_to_left]);
    const uint32_t right = tg_stored_glyph_of(&baker->font->face, pair[!run.right_to_left]);
    const tg_shaped_glyph *shaped = baker->wanted.items;
    if (baker->wanted.count != 2 || shaped[0].glyph != baker->originals.items[left] ||
        shaped[1].glyph != baker->originals.items[right] || shaped[0].cluster == shaped[1].cluster) {
        return true;
    }
    const tg_stored_glyph *glyphs = baker->font->glyphs.items;
    const float amount = shaped[0].advance + shaped[1].advance - glyphs[left].advance - glyphs[right].advance;
    return amount == 0 || tg_stored_add_kerning(baker->font, left, right, amount, baker->error);
}

static int by_value(const void *left, const void *right) {
    return TG_COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

static bool add_kerning(tg_font_baker *baker) {
    uint32_t *characters = baker->characters.items;
    const uint32_t count = TG_MIN(baker->characters.count, MAX_KERNED_CHARACTERS);
    if (count) {
        qsort(characters, baker->characters.count, sizeof *characters, by_value);
    }
    bool added = true;
    for (uint32_t i = 0; added && i < count * count; i++) {
        added = kern_pair(baker, (const uint32_t[]){characters[i / count], characters[i % count]});
    }
    return added;
}

static bool is_same_glyph(const tg_shaped_glyph *a, const tg_shaped_glyph *b) {
    return a->glyph == b->glyph && a->cluster == b->cluster &&
           (a->glyph == TG_GLYPH_MISSING || (a->advance == b->advance && a->x == b->x && a->y == b->y));
}

static bool match_run(tg_font_baker *baker, const tg_text_run *run) {
    tg_shaped_glyphs *wanted = &baker->wanted;
    bool matched = shape(baker, baker->outline, run, wanted) && shape(baker, &baker->font->face, run, &baker->got);
    bool same = wanted->count == baker->got.count;
    for (uint32_t i = 0; matched && i < wanted->count; i++) {
        matched = take_glyph(baker, &wanted->items[i].glyph);
        same = same && is_same_glyph(&wanted->items[i], &baker->got.items[i]);
        wanted->items[i].cluster -= run->start;
    }
    return matched && (same || tg_stored_add_shaping(baker->font, tg_shaping_key(run), run->length, wanted->items,
                                                     wanted->count, baker->error));
}

static bool match_words(tg_font_baker *baker, const tg_text_run *run) {
    bool matched = true;
    for (uint32_t at = run->start, end = at + run->length; matched && at < end;) {
        const uint32_t length = tg_word_length(run->text + at, end - at);
        const tg_text_run word = {run->text + at, length, 0, length, run->right_to_left, run->script, run->language};
        matched = tg_map_get(&baker->font->by_text, tg_shaping_key(&word)) != TG_NONE || match_run(baker, &word);
        at += length;
    }
    return matched;
}

static bool each_run(tg_font_baker *baker, bool (*match)(tg_font_baker *baker, const tg_text_run *run)) {
    bool matched = true;
    for (uint32_t i = 0; matched && i < baker->runs.count; i++) {
        tg_text_run *run = &baker->runs.items[i].run;
        run->text = baker->texts.items + baker->runs.items[i].offset;
        matched = match(baker, run);
    }
    return matched;
}

bool tg_finish_baking(tg_font_baker *baker) {
    const tg_face *outline = baker->outline;
    tg_face *face = &baker->font->face;
    tg_face_set_name(face, outline->name);
    face->source = THRONG_FONT_BAKED;
    face->face_count = outline->face_count;
    face->units = outline->units;
    face->metrics = outline->metrics;
    /* Layout adds a hyphen and an ellipsis of its own. */
    return take_character(baker, ' ') && take_character(baker, '-') &&
           take_character(baker, outline->kind->glyph_of(outline, 0x2026) != TG_NONE ? 0x2026 : '.') &&
           complete_digits(baker) && add_kerning(baker) && each_run(baker, match_words) && each_run(baker, match_run) &&
           complete_pictures(baker);
}
