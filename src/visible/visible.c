#include "visible/visible.h"

#include "base/groups.h"

enum { MARKS_AT_ONCE = 64 };

void tg_visible_clear(tg_visible_set *visible) {
    visible->marks.count = visible->images.count = 0;
    *visible = (tg_visible_set){.marks = visible->marks, .images = visible->images, .sorter = visible->sorter};
}

void tg_visible_release(const throng_allocator *allocator, tg_visible_set *visible) {
    TG_FREE_ALL(allocator, visible->marks.items, visible->images.items, visible->sorter.items);
}

bool tg_visible_track_art(tg_flush *flush, tg_visible_set *visible) {
    uint32_t rows = (flush->resident->art_table.texels.count / MARKS_AT_ONCE + 1) * MARKS_AT_ONCE;
    if (rows <= visible->marks.count) {
        return true;
    }
    if (!TG_RESERVE(flush->allocator, &visible->marks, rows)) {
        return tg_flush_out_of_memory(flush);
    }
    memset(visible->marks.items + visible->marks.count, 0, rows - visible->marks.count);
    visible->marks.count = rows;
    return true;
}

/* Of MARKS_AT_ONCE marks, a bit for each that is of this kind. The multiplication gathers a bit from each byte. */
static inline uint64_t marks_of_kind(const uint8_t *marks, uint32_t kind) {
    const uint64_t each_byte = UINT64_C(0x0101010101010101);
    uint64_t any = 0;
    uint64_t bits = 0;
    TG_UNROLLED for (size_t i = 0; i < MARKS_AT_ONCE; i += 8) {
        any |= tg_load_u64(marks + i);
    }
    if (any & each_byte * kind) {
        TG_UNROLLED for (size_t i = 0; i < MARKS_AT_ONCE; i += 8) {
            bits |= (tg_load_u64(marks + i) / kind & each_byte) * UINT64_C(0x0102040810204080) >> 56 << i;
        }
    }
    return bits;
}

static void mark_images_of_parts(const tg_texel *table, uint32_t shown, tg_visible_set *visible) {
    bool coloured = false;
    for (uint32_t part = 0, parts = tg_shown_image_count(table, shown); part < parts; part++) {
        tg_mark_art(visible->marks.items, tg_shown_image(table, shown, part));
        coloured |= tg_part_is_coloured(table, shown, part);
    }
    visible->coloured |= coloured;
    visible->has_parts = visible->streamed.irregular = true;
}

static void mark_images_of_frames(const tg_texel *table, tg_visible_set *visible) {
    uint8_t *marks = visible->marks.items;
    for (uint32_t first = 0, count = visible->marks.count; first < count; first += MARKS_AT_ONCE) {
        for (uint64_t bits = marks_of_kind(marks + first, TG_MARKED_FRAME); bits; bits &= bits - 1) {
            const uint32_t shown = tg_frame_shows(table, first + tg_lowest_bit(bits));
            if (shown & TG_ART_PARTS) {
                mark_images_of_parts(table, shown, visible);
            } else {
                marks[shown] = TG_MARKED_IMAGE;
            }
        }
    }
}

/* `images` has room for every slot. */
static void list_images(const tg_texel *table, tg_visible_set *visible) {
    uint8_t *marks = visible->marks.items;
    uint32_t *slots = visible->images.items;
    /* An empty frame marks row 0, as does an item that is not drawn. */
    visible->streamed.irregular |= marks[0];
    marks[0] = 0;
    for (uint32_t first = 0, count = visible->marks.count; first < count; first += MARKS_AT_ONCE) {
        for (uint64_t bits = marks_of_kind(marks + first, TG_MARKED_IMAGE); bits; bits &= bits - 1) {
            *slots++ = first + tg_lowest_bit(bits);
        }
    }
    visible->images.count = (uint32_t)(slots - visible->images.items);
    /* In a loop of its own, whose cache misses overlap. */
    for (uint32_t *image = visible->images.items; image < slots; image++) {
        *image = tg_image_slot_in_rows(table, *image);
    }
}

bool tg_visible_finish(tg_flush *flush, tg_visible_set *visible) {
    if (!tg_visible_track_art(flush, visible) ||
        !TG_RESERVE(flush->allocator, &visible->images, flush->registry->images.count)) {
        return tg_flush_out_of_memory(flush);
    }
    mark_images_of_frames(tg_art_rows(flush), visible);
    list_images(tg_art_rows(flush), visible);
    return tg_sort(flush->allocator, flush->core->jobs, &visible->sorter, visible->streamed.keys, &visible->order) ||
           tg_flush_out_of_memory(flush);
}

bool tg_choose_part_shift(tg_flush *flush, uint32_t items, uint32_t max_quads, uint32_t *shift) {
    uint32_t part_bits = tg_bit_width(TG_OR(max_quads, 1) - 1);
    *shift = 31 - TG_MIN(part_bits, 31);
    if (tg_bit_width(items) + part_bits <= 31) {
        return true;
    }
    tg_set_error(&flush->error, THRONG_ERROR_LIMIT,
                 "%u sprites or actors, times the %u quads of the largest, each rounded up to a power of two, is more "
                 "than 2^31",
                 items, max_quads);
    return tg_flush_fail_unnamed(flush);
}
