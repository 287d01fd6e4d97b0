/* Glyphs as images of the registry: each is a sheet of one image, made on first use and removed once it is idle. */
#include "assets/pixels.h"
#include "font/backing.h"
#include "font/state.h"

enum {
    KEPT_GLYPHS = 3072, /* beyond this many, idle glyphs go as soon as they may, the longest idle first */
    SWEEP_STEP = 1024,  /* new glyphs between sweeps */
    SWEEP_FRAMES = 64,
    SAFE_FRAMES = 2
};

/* Pixels are kept a while, in case the atlas wants them again soon. */
#define KEPT_PIXEL_BYTES (2 * TG_MIB)

typedef struct tg_glyph {
    tg_fonts *fonts;
    tg_live_face *live;
    tg_glyph_key key;
    tg_backing backing;
    uint32_t shown;       /* the key's glyph, or the box where that is damaged */
    tg_sheet_slot *sheet; /* NULL where it shows nothing */
    tg_glyph_image image;
    uint32_t last_asked, holds;
    bool is_placeholder; /* its pixels could not be made again, so the GPU has the placeholder's */
} tg_glyph;

tg_live_face *tg_live_face_create(const throng_allocator *allocator, tg_face *face, const char *path, tg_error *error) {
    const size_t size = strlen(path) + 1;
    tg_live_face *live = face ? tg_alloc_zeroed(allocator, 1, sizeof *live + size) : NULL;
    if (!live) {
        tg_face_destroy(face);
        tg_set_error(error, THRONG_ERROR_MEMORY, "%s: out of memory", path);
        return NULL;
    }
    live->face = face;
    live->users = 1;
    memcpy(live->path, path, size);
    return live;
}

void tg_live_face_drop(const throng_allocator *allocator, tg_live_face *live) {
    if (live && --live->users == 0) {
        tg_face_destroy(live->face);
        tg_map_release(allocator, &live->glyphs);
        tg_map_release(allocator, &live->reported);
        tg_free(allocator, live);
    }
}

/* ---- Making ---- */

/* As RGBA. */
static bool render(tg_glyph *glyph, tg_glyph_picture *picture, tg_error *error) {
    tg_face *face = glyph->live->face;
    tg_glyph_key key = glyph->key;
    key.glyph = glyph->shown;
    if (!tg_face_render(face, key, picture, error) ||
        !tg_make_backing(face->allocator, key, face->metrics.crisp, glyph->backing, picture, error)) {
        return false;
    }
    glyph->image.colored = face->colored && picture->channels == 4;
    if (picture->channels == 4) {
        return true;
    }
    uint8_t *alphas = picture->pixels;
    picture->channels = 4;
    const bool made = tg_glyph_picture_allocate(face->allocator, picture, error);
    for (size_t i = 0; made && i < tg_glyph_picture_bytes(picture) / 4; i++) {
        memset(picture->pixels + i * 4, alphas[i] ? 255 : 0, 3);
        picture->pixels[i * 4 + 3] = alphas[i];
    }
    tg_free(face->allocator, alphas);
    return made;
}

/* An image has a clear pixel all round its picture, for filtering to fade into. */
static tg_pixel_view view_of(const tg_glyph_picture *picture) {
    return (tg_pixel_view){picture->pixels, 4, (ptrdiff_t)picture->width * 4, {1, 1, picture->width, picture->height}};
}

static tg_image *image_of(const tg_glyph *glyph) {
    return glyph->sheet->content->sheet.images.items;
}

static bool fetch_pixels(void *user, void *pixels) {
    tg_glyph *glyph = user;
    tg_glyph_cache *cache = &glyph->fonts->cache;
    tg_glyph_picture picture;
    tg_error error;
    if (!render(glyph, &picture, &error)) {
        glyph->is_placeholder = cache->any_placeholder = true;
        return false;
    }
    const tg_area opaque = image_of(glyph)->opaque;
    const tg_area stored = image_of(glyph)->stored;
    const int32_t width = TG_MIN(opaque.width, picture.width + 1 - opaque.x);
    for (int32_t y = opaque.y; width > 0 && y < TG_MIN(opaque.y + opaque.height, picture.height + 1); y++) {
        memcpy((uint8_t *)pixels + (size_t)((y - stored.y) * stored.width + opaque.x - stored.x) * 4,
               picture.pixels + (size_t)((y - 1) * picture.width + opaque.x - 1) * 4, (size_t)width * 4);
    }
    cache->new_pixel_bytes += tg_image_bytes(image_of(glyph));
    tg_free(glyph->fonts->allocator, picture.pixels);
    return true;
}

/* Takes the sheet over. */
static bool install(tg_glyph *glyph, tg_sheet *sheet, tg_error *error) {
    tg_fonts *fonts = glyph->fonts;
    tg_sheet_registry *registry = fonts->registry;
    const size_t bytes = tg_image_bytes(sheet->images.items);
    tg_fetcher *fetcher = tg_alloc(fonts->allocator, 1, sizeof *fetcher);
    tg_sheet_slot *slot = fetcher ? tg_sheet_add(registry, TG_SHEET_ADOPTED, glyph->live->path, error) : NULL;
    if (!slot) {
        tg_sheet_release(sheet);
    } else if (tg_sheet_install(registry, slot, sheet, error)) {
        *fetcher = (tg_fetcher){fetch_pixels, glyph};
        slot->content->fetchers = fetcher;
        tg_pixels_make_room(registry, bytes);
        tg_pixels_set_bytes(registry, slot, bytes);
        fonts->cache.new_pixel_bytes += bytes;
        glyph->sheet = slot;
        glyph->image.image.id = tg_handle_at(&registry->images.handles, slot->content->image_slots[0]);
        return true;
    } else {
        tg_sheet_remove(registry, slot);
    }
    tg_free(fonts->allocator, fetcher);
    return TG_FAIL_MEMORY(error);
}

static bool make_image(tg_glyph *glyph, tg_error *error) {
    tg_fonts *fonts = glyph->fonts;
    tg_glyph_picture picture;
    if (!render(glyph, &picture, error)) {
        return false;
    }
    tg_sheet sheet;
    tg_sheet_init(&sheet, fonts->allocator, &fonts->core->desc.limits);
    tg_image *image =
        tg_sheet_add_image(&sheet, "glyph", picture.width + 2, picture.height + 2, view_of(&picture), error);
    tg_free(fonts->allocator, picture.pixels);
    const bool blank = image && !image->pixels;
    if (image) {
        image->has_pivot = true;
        image->pivot = (throng_vec2){(float)(1 - picture.left), (float)(1 - picture.top)};
        image->distance_spread = glyph->image.distance_spread;
    }
    if (!image || blank || !tg_sheet_finish(&sheet, error)) {
        tg_sheet_release(&sheet);
        return blank;
    }
    return install(glyph, &sheet, error);
}

static bool make_image_or_box(tg_glyph *glyph, tg_error *error) {
    if (make_image(glyph, error)) {
        return true;
    }
    if (error->code == THRONG_ERROR_MEMORY) {
        return false;
    }
    tg_prefix_error(error, "%s: glyph %u", glyph->live->path, glyph->key.glyph);
    tg_report(glyph->fonts->core, error);
    glyph->shown = TG_GLYPH_MISSING;
    /* Where the limits refuse even the box, the glyph shows nothing. */
    return make_image(glyph, error) || error->code != THRONG_ERROR_MEMORY;
}

static uint64_t bits_of(tg_glyph_key key, tg_backing backing) {
    return tg_glyph_key_bits(key) | tg_backing_bits(backing);
}

static void remove_glyph(tg_fonts *fonts, uint32_t entry) {
    tg_glyph_cache *cache = &fonts->cache;
    tg_glyph *glyph = cache->entries.items[entry - 1];
    if (glyph->sheet) {
        tg_sheet_remove(fonts->registry, glyph->sheet);
    }
    tg_map_remove(&glyph->live->glyphs, bits_of(glyph->key, glyph->backing));
    tg_live_face_drop(fonts->allocator, glyph->live);
    tg_free(fonts->allocator, glyph);
    cache->entries.items[entry - 1] = NULL;
    cache->vacant.items[cache->vacant.count++] = entry;
}

/* TG_NONE when out of memory. */
static uint32_t add_glyph(tg_fonts *fonts, tg_live_face *live, tg_glyph_key key, tg_backing backing) {
    tg_glyph_cache *cache = &fonts->cache;
    const size_t count = (size_t)cache->entries.count + 1;
    tg_glyph *glyph =
        TG_RESERVE(fonts->allocator, &cache->entries, count) && TG_RESERVE(fonts->allocator, &cache->vacant, count)
            ? tg_alloc(fonts->allocator, 1, sizeof *glyph)
            : NULL;
    if (!glyph) {
        return TG_NONE;
    }
    const uint32_t entry = cache->vacant.count ? cache->vacant.items[--cache->vacant.count] : ++cache->entries.count;
    *glyph = (tg_glyph){.fonts = fonts,
                        .live = live,
                        .key = key,
                        .backing = backing,
                        .shown = key.glyph,
                        .image = {.size = key.size * (float)(backing.finer + 1),
                                  .distance_spread = key.distance && backing.quarters ? (float)backing.quarters / 4
                                                                                      : tg_distance_spread(key),
                                  .nearest = live->face->metrics.crisp && !key.distance}};
    live->users++;
    cache->entries.items[entry - 1] = glyph;
    tg_error error;
    if (!tg_map_put(fonts->allocator, &live->glyphs, bits_of(key, backing), entry) ||
        !make_image_or_box(glyph, &error)) {
        remove_glyph(fonts, entry);
        return TG_NONE;
    }
    glyph->image.entry = glyph->sheet ? entry : 0;
    return entry;
}

float tg_font_image_size(const tg_font *font, float pixels, bool distance) {
    return tg_face_key(font->live->face, TG_GLYPH_MISSING, pixels, distance, 0).size;
}

bool tg_font_glyph(tg_fonts *fonts, tg_font *font, const tg_glyph_request *request, tg_glyph_image *image) {
    tg_live_face *live = font->live;
    /* A very thick outline is made smaller, and stretched. */
    const bool is_thick = request->growth * request->pixels > TG_MAX_GROWTH;
    const float pixels = is_thick ? TG_MAX_GROWTH / request->growth - 16 : request->pixels;
    const tg_glyph_key key = tg_face_key(live->face, request->glyph, pixels, request->distance, request->phase);
    const tg_backing backing = tg_choose_backing(key, live->face->metrics.crisp, request->growth, request->hollow);
    tg_log_glyph(fonts, font, key);
    uint32_t entry = tg_map_get(&live->glyphs, bits_of(key, backing));
    if (entry == TG_NONE && (entry = add_glyph(fonts, live, key, backing)) == TG_NONE) {
        *image = (tg_glyph_image){.size = key.size};
        tg_report_memory(fonts->core, live->path);
        return false;
    }
    tg_glyph *glyph = fonts->cache.entries.items[entry - 1];
    glyph->last_asked = fonts->core->frame;
    *image = glyph->image;
    image->phased = key.phased;
    return true;
}

/* ---- Holding and giving back ---- */

void tg_glyph_hold(tg_fonts *fonts, uint32_t entry) {
    if (entry) {
        fonts->cache.entries.items[entry - 1]->holds++;
    }
}

void tg_glyph_release(tg_fonts *fonts, uint32_t entry) {
    if (entry) {
        tg_glyph *glyph = fonts->cache.entries.items[entry - 1];
        glyph->holds--;
        glyph->last_asked = fonts->core->frame;
    }
}

static uint32_t idle_frames(const tg_glyph *glyph) {
    const uint32_t frame = glyph->fonts->core->frame;
    const uint32_t unasked = frame - glyph->last_asked;
    return glyph->holds ? 0 : glyph->sheet ? TG_MIN(unasked, frame - glyph->sheet->last_used) : unasked;
}

/* The idleness from which glyphs must go for the rest to be few enough. */
static uint32_t find_cutoff(const tg_fonts *fonts) {
    const tg_glyph_cache *cache = &fonts->cache;
    uint32_t counts[32] = {0}; /* by the highest bit of their idleness */
    for (uint32_t i = 0; i < cache->entries.count; i++) {
        if (cache->entries.items[i]) {
            uint32_t bit = 0;
            for (uint32_t idle = idle_frames(cache->entries.items[i]); idle > 1; idle >>= 1) {
                bit++;
            }
            counts[bit]++;
        }
    }
    uint32_t cutoff = fonts->core->desc.budgets.decay_frames;
    for (uint32_t bit = 0, kept = 0; bit < TG_COUNT(counts); bit++) {
        kept += counts[bit];
        cutoff = kept > KEPT_GLYPHS ? TG_MIN(cutoff, 1U << bit) : cutoff;
    }
    return TG_MAX(cutoff, SAFE_FRAMES);
}

static void sweep(tg_fonts *fonts) {
    tg_glyph_cache *cache = &fonts->cache;
    const uint32_t cutoff = find_cutoff(fonts);
    for (uint32_t i = 0; i < cache->entries.count; i++) {
        const tg_glyph *glyph = cache->entries.items[i];
        if (glyph && idle_frames(glyph) >= (glyph->live->orphaned ? SAFE_FRAMES : cutoff)) {
            remove_glyph(fonts, i + 1);
        }
    }
    cache->sweep_count = cache->entries.count - cache->vacant.count + SWEEP_STEP;
}

static void release_pixels(tg_fonts *fonts, tg_glyph *glyph) {
    tg_sheet_slot *slot = glyph->sheet;
    if (glyph->is_placeholder) {
        glyph->is_placeholder = false;
        tg_sheet_begin_edit(fonts->registry, slot);
        tg_sheet_end_edit(fonts->registry, slot);
    }
    if (slot->retained_until - fonts->core->frame == 1) {
        fonts->cache.new_pixel_bytes += slot->ram_bytes;
    } else if (slot->ram_bytes) {
        tg_free(fonts->allocator, image_of(glyph)->pixels);
        image_of(glyph)->pixels = NULL;
        tg_pixels_set_bytes(fonts->registry, slot, 0);
    }
}

void tg_glyphs_end_frame(tg_fonts *fonts) {
    tg_glyph_cache *cache = &fonts->cache;
    if (fonts->core->frame % SWEEP_FRAMES == 0 || cache->entries.count - cache->vacant.count > cache->sweep_count) {
        sweep(fonts);
    }
    if (cache->new_pixel_bytes > KEPT_PIXEL_BYTES || cache->any_placeholder) {
        cache->new_pixel_bytes = 0;
        cache->any_placeholder = false;
        for (uint32_t i = 0; i < cache->entries.count; i++) {
            if (cache->entries.items[i] && cache->entries.items[i]->sheet) {
                release_pixels(fonts, cache->entries.items[i]);
            }
        }
    }
}

void tg_glyphs_release(tg_fonts *fonts) {
    tg_glyph_cache *cache = &fonts->cache;
    for (uint32_t i = 0; i < cache->entries.count; i++) {
        if (cache->entries.items[i]) {
            remove_glyph(fonts, i + 1);
        }
    }
    TG_FREE_ALL(fonts->allocator, (void *)cache->entries.items, cache->vacant.items);
}
