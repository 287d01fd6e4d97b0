/* Deciding what a pack holds of a font, and gathering what the logs and the user want baked. */
#include "bake/font/pack_font.h"

#include "bake/font/baker.h"
#include "formats/bmfont/bmfont.h"
#include "formats/font/font_usage.h"
#include "formats/font/stored_file.h"

typedef struct font_packer {
    const tg_reader *reader;
    const char *path;
    const tg_font_baking *baking;
    tg_packed_font *packed;
    tg_error *error;
    tg_output output;
    TG_ARRAY(throng_font_desc) descs; /* to bake */
} font_packer;

static void put_font(font_packer *packer, const throng_font_desc *desc, const tg_stored_font *font) {
    if (!packer->output.bytes.count) {
        tg_put_stored_header(&packer->output);
    }
    tg_put_stored_font(&packer->output, desc, font);
    packer->packed->glyphs += font->glyphs.count;
    packer->packed->pictures += font->pictures.count;
}

/* As it is, a mod can replace one of its pages. But a packed picture has lost the colours of its clear pixels. */
static bool pack_bmfont(font_packer *packer, tg_bytes file) {
    bool uses_clear_pixels = false;
    tg_face *face = tg_read_bmfont(packer->reader, packer->path, file, &uses_clear_pixels, packer->error);
    const bool read = face != NULL;
    if (read && uses_clear_pixels) {
        put_font(packer, &(throng_font_desc){0}, (const tg_stored_font *)face);
    }
    tg_face_destroy(face);
    return read;
}

static bool check_font(const font_packer *packer) {
    tg_face *face = tg_read_font(packer->reader, packer->path, &packer->baking->desc, packer->error);
    const bool read = face != NULL;
    tg_face_destroy(face);
    return read;
}

#if THRONG_WITH_OUTLINE_FONTS

static bool is_logged_as(const char *path, const char *name) {
    while (path && strcmp(path, name) != 0) {
        path = tg_shorter_path(path);
    }
    return path != NULL;
}

/* The index of a description among those to bake, which it joins if need be. TG_NONE when out of memory. */
static uint32_t index_of_desc(font_packer *packer, const throng_font_desc *desc) {
    uint32_t index = 0;
    while (index < packer->descs.count && !tg_is_same_font_desc(&packer->descs.items[index], desc)) {
        index++;
    }
    return index < packer->descs.count || TG_PUSH(packer->reader->allocator, &packer->descs, *desc) ? index : TG_NONE;
}

/* Finds the descriptions that the log saw. With a baker, gives it what was done with the one of that index. */
static bool replay(font_packer *packer, const tg_usage *log, tg_font_baker *baker, uint32_t index) {
    const throng_allocator *allocator = packer->reader->allocator;
    tg_map fonts = {0}; /* from their numbers in the log to descriptions */
    tg_indices text = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < log->font_records.count; i++) {
        tg_font_use use;
        ok = tg_take_font_use(allocator, log->font_records.items[i], &text, &use) || TG_FAIL_MEMORY(packer->error);
        if (ok && use.kind == TG_FONT_OPENED && is_logged_as(use.path, packer->baking->name)) {
            const uint32_t desc = index_of_desc(packer, &use.desc);
            ok = (desc != TG_NONE && tg_map_put(allocator, &fonts, use.font, desc)) || TG_FAIL_MEMORY(packer->error);
        } else if (ok && use.kind > TG_FONT_OPENED && baker && tg_map_get(&fonts, use.font) == index) {
            ok = use.kind == TG_FONT_SHAPED ? tg_bake_run(baker, &use.run)
                                            : tg_bake_glyph(baker, use.key.glyph, use.key.size, use.key.distance);
        }
    }
    tg_map_release(allocator, &fonts);
    TG_RELEASE(allocator, &text);
    return ok;
}

static bool replay_logs(font_packer *packer, tg_font_baker *baker, uint32_t index) {
    bool ok = true;
    for (uint32_t i = 0; ok && i < packer->baking->log_count; i++) {
        ok = replay(packer, &packer->baking->logs[i], baker, index);
    }
    return ok;
}

static bool bake_given_text(const font_packer *packer, tg_font_baker *baker) {
    const tg_font_baking *baking = packer->baking;
    const bool as_logged = !baking->size_count && !baking->distance;
    const uint32_t sizes = as_logged ? baker->sizes.count : baking->size_count + baking->distance;
    if (!sizes && baker->outline->metrics.size == 0) {
        return TG_FAIL(packer->error, THRONG_ERROR_ARGUMENT, "no size is given to bake it at, and no log has drawn it");
    }
    tg_indices glyphs = {0};
    bool baked = tg_bake_text(baker, baking->text, &glyphs);
    for (uint32_t i = 0; baked && i < sizes; i++) {
        const tg_glyph_key key = as_logged                ? baker->sizes.items[i]
                                 : i < baking->size_count ? (tg_glyph_key){.size = baking->sizes[i]}
                                                          : (tg_glyph_key){.size = TG_DISTANCE_SIZE, .distance = true};
        baked = (key.size >= 1 && key.size <= TG_MAX_GLYPH_SIZE) ||
                TG_FAIL(packer->error, THRONG_ERROR_ARGUMENT, "a size to bake may be from 1 to %d pixels, and not %g",
                        TG_MAX_GLYPH_SIZE, (double)key.size);
        for (uint32_t j = 0; baked && j < glyphs.count; j++) {
            baked = tg_bake_glyph(baker, glyphs.items[j], key.size, key.distance);
        }
    }
    TG_RELEASE(packer->reader->allocator, &glyphs);
    return baked;
}

static bool bake_desc(font_packer *packer, uint32_t index) {
    const tg_reader *reader = packer->reader;
    const throng_font_desc desc = packer->descs.items[index];
    tg_font_baker baker = {.outline = tg_read_font(reader, packer->path, &desc, packer->error), .error = packer->error};
    if (!baker.outline) {
        return false;
    }
    bool baked = baker.outline->source == THRONG_FONT_OUTLINE ||
                 TG_FAIL(packer->error, THRONG_ERROR_IO, "it changed while it was being packed");
    baker.font = baked ? tg_stored_create(reader->allocator, &reader->limits, packer->error) : NULL;
    if (baker.font) {
        baker.font->face.colored = baker.outline->colored;
    }
    baked = baker.font && replay_logs(packer, &baker, index) &&
            (!packer->baking->text || bake_given_text(packer, &baker)) && tg_finish_baking(&baker);
    if (baked) {
        put_font(packer, &desc, baker.font);
    }
    tg_font_baker_release(&baker);
    tg_face_destroy(baker.font ? &baker.font->face : NULL);
    tg_face_destroy(baker.outline);
    return baked;
}

static bool pack_outline(font_packer *packer) {
    bool baked = replay_logs(packer, NULL, 0);
    if (baked && !packer->descs.count && packer->baking->text) {
        baked = index_of_desc(packer, &packer->baking->desc) != TG_NONE || TG_FAIL_MEMORY(packer->error);
    }
    for (uint32_t i = 0; baked && i < packer->descs.count; i++) {
        baked = bake_desc(packer, i);
    }
    return baked && (packer->descs.count || check_font(packer));
}

#else

/* It can still be copied, for a game that has FreeType. */
static bool pack_outline(font_packer *packer) {
    return (!packer->baking->text && !packer->baking->log_count) || check_font(packer);
}

#endif

bool tg_pack_font(const tg_reader *reader, const char *path, const tg_font_baking *baking, tg_packed_font *packed,
                  tg_error *error) {
    *packed = (tg_packed_font){0};
    font_packer packer = {reader, path, baking, packed, error, .output.allocator = reader->allocator};
    tg_bytes file;
    if (!tg_files_read(reader->files, path, reader->deps, &file, error)) {
        return false;
    }
    const tg_font_format format = tg_font_format_of(file.data, file.size);
    bool made = format != TG_FONT_FILE_BMFONT || pack_bmfont(&packer, file);
    tg_free(reader->allocator, file.data);
    made = made &&
           (format == TG_FONT_FILE_OUTLINE ? pack_outline(&packer) : format != TG_NOT_A_FONT || check_font(&packer)) &&
           (!packer.output.failed || TG_FAIL_MEMORY(error));
    TG_RELEASE(reader->allocator, &packer.descs);
    if (!made) {
        TG_RELEASE(reader->allocator, &packer.output.bytes);
        *packed = (tg_packed_font){0};
        return TG_FAIL_IN_FILE(error, path);
    }
    packed->stored = (tg_bytes){packer.output.bytes.items, packer.output.bytes.count};
    return true;
}
