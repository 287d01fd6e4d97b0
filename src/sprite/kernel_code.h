/* The functions of tg_sprite_kernels, TG_LANES sprites at a time. Whether a sprite is in view is a coin toss, so
 * nothing branches on one sprite. */
#ifndef TG_SPRITE_KERNEL_CODE_H
#define TG_SPRITE_KERNEL_CODE_H

#include "sprite/kernels.h"
#include "visible/sort.h"

static inline void pick_out(tg_block_mask *mask, uint32_t first, tg_u32xn lanes) {
    uint8_t *byte = &mask->bits[first / 8];
    *byte = (uint8_t)((TG_LANES < 8 ? *byte : 0U) | tg_u32xn_sign_bits(lanes) << first % 8);
}

static inline bool any_has(tg_u32xn flags, uint32_t bits) {
    return tg_u32xn_sign_bits(tg_u32xn_lacks(flags, bits)) != TG_ALL_LANES;
}

static inline tg_f32xn larger_magnitude(tg_u32xn a, tg_u32xn b) {
    return tg_f32xn_max(tg_f32xn_abs(tg_f32xn_from_bits(a)), tg_f32xn_abs(tg_f32xn_from_bits(b)));
}

static inline tg_f32xn plane_distance(const float plane[4], tg_f32xn x, tg_f32xn y, tg_f32xn z) {
    return tg_f32xn_add(
        tg_f32xn_add(tg_f32xn_mul(x, tg_f32xn_splat(plane[0])), tg_f32xn_mul(y, tg_f32xn_splat(plane[1]))),
        tg_f32xn_add(tg_f32xn_mul(z, tg_f32xn_splat(plane[2])), tg_f32xn_splat(plane[3])));
}

static inline tg_f32xn load_floats(const float *from) {
    return tg_f32xn_from_bits(tg_u32xn_load(from));
}

static inline void store_floats(float *to, tg_f32xn a) {
    tg_u32xn_store(to, tg_f32xn_bits(a));
}

/* `words` are x, y and the two scales. */
static inline tg_u32xn any_not_finite(const tg_u32xn words[4]) {
    return tg_f32xn_not_finite(tg_f32xn_add(tg_f32xn_add(tg_f32xn_from_bits(words[0]), tg_f32xn_from_bits(words[1])),
                                            tg_f32xn_add(tg_f32xn_from_bits(words[2]), tg_f32xn_from_bits(words[3]))));
}

/* ---- Extras ---- */

/* Where one of its extras starts for each lane, in words: 0 in the lanes that lack it. */
typedef struct extra_lanes {
    const tg_texel *extras;
    tg_u32xn has;
    uint32_t words[TG_LANES];
} extra_lanes;

TG_ALWAYS_INLINE extra_lanes find_extra(const tg_texel *extras, tg_u32xn offsets, tg_u32xn flags, uint32_t extra) {
    extra_lanes found = {.extras = extras, .has = tg_u32xn_has(flags, extra)};
    for (uint32_t before = TG_RECORD_PLACEMENT; before < extra; before *= 2) {
        offsets =
            tg_u32xn_add(offsets, tg_u32xn_and(tg_u32xn_has(flags, before), tg_u32xn_splat(tg_extras_length(before))));
    }
    tg_u32xn_store(found.words, tg_u32xn_and(tg_u32xn_shift_left(offsets, 2), found.has));
    return found;
}

/* One word of it, or 0 in the lanes that lack it. */
TG_ALWAYS_INLINE tg_f32xn read_extra(const extra_lanes *extra, uint32_t word) {
    const char *first = (const char *)extra->extras + word * sizeof(uint32_t);
    return tg_f32xn_from_bits(tg_u32xn_and(tg_u32xn_gather(first, extra->words), extra->has));
}

TG_ALWAYS_INLINE tg_f32xn read_magnitude(const extra_lanes *extra, uint32_t word) {
    return tg_f32xn_abs(read_extra(extra, word));
}

/* ---- Culling ----
 * In short loops, so that each keeps its constants in registers, and the gather finds its indices in the cache. */

/* A block between the loops. A sprite is culled where `outside` is more than its art's radius and margin times `scale`,
 * plus its art's TG_RADIUS_FILL times `fill`. */
typedef struct cull_terms {
    float outside[TG_BLOCK_SPRITES]; /* its distance from the view, less its offset; 0 where that is not finite */
    float scale[TG_BLOCK_SPRITES], fill[TG_BLOCK_SPRITES];
    uint32_t handles[TG_BLOCK_SPRITES], flags[TG_BLOCK_SPRITES];
    uint32_t radii[TG_BLOCK_SPRITES]; /* indices */
} cull_terms;

/* As tg_sprite_extent. */
typedef struct extent_lanes {
    tg_f32xn scale, fill, offset, z;
} extent_lanes;

/* As tg_record_extent. */
TG_ALWAYS_INLINE void measure_extras(const tg_texel *extras, tg_u32xn offsets, tg_u32xn flags, bool needs_z,
                                     extent_lanes *extent) {
    if (any_has(flags, TG_RECORD_MATRIX)) {
        const extra_lanes matrix = find_extra(extras, offsets, flags, TG_RECORD_MATRIX);
        const tg_f32xn m[] = {read_magnitude(&matrix, 0), read_magnitude(&matrix, 1), read_magnitude(&matrix, 2),
                              read_magnitude(&matrix, 3), read_magnitude(&matrix, 4), read_magnitude(&matrix, 5)};
        tg_f32xn columns = tg_f32xn_max(tg_f32xn_add(m[0], m[1]), tg_f32xn_add(m[2], m[3]));
        tg_f32xn rows = tg_f32xn_max(tg_f32xn_add(m[0], m[2]), tg_f32xn_add(m[1], m[3]));
        tg_f32xn stretched = tg_f32xn_mul(extent->scale, tg_f32xn_sqrt(tg_f32xn_mul(columns, rows)));
        extent->offset = tg_f32xn_mul(extent->scale, tg_f32xn_add(m[4], m[5]));
        extent->scale = tg_f32xn_select(matrix.has, stretched, extent->scale);
    }
    if (any_has(flags, TG_RECORD_PLACEMENT)) {
        const extra_lanes placement = find_extra(extras, offsets, flags, TG_RECORD_PLACEMENT);
        tg_f32xn pivot = tg_f32xn_add(read_magnitude(&placement, 0), read_magnitude(&placement, 1));
        extent->offset = tg_f32xn_add(extent->offset, tg_f32xn_mul(extent->scale, pivot));
        extent->z = needs_z ? read_extra(&placement, 2) : extent->z;
    }
    if (any_has(flags, TG_RECORD_FILL)) {
        const extra_lanes shape = find_extra(extras, offsets, flags, TG_RECORD_SHAPE);
        tg_f32xn width = read_extra(&shape, 0);
        tg_f32xn height = read_extra(&shape, 1);
        tg_f32xn diagonal = tg_f32xn_sqrt(tg_f32xn_add(tg_f32xn_mul(width, width), tg_f32xn_mul(height, height)));
        extent->fill = tg_f32xn_mul(extent->scale, diagonal);
    }
}

/* How far each position lies outside the frustum, in sprite pixels. Negative inside. */
TG_ALWAYS_INLINE tg_f32xn distance_outside(const tg_frustum *frustum, bool has_planes, const tg_u32xn place[4],
                                           tg_f32xn z) {
    const tg_f32xn x = tg_f32xn_from_bits(place[0]);
    const tg_f32xn y = tg_f32xn_from_bits(place[1]);
    if (!has_planes) {
        tg_f32xn across = tg_f32xn_abs(tg_f32xn_sub(x, tg_f32xn_splat(frustum->centre.x)));
        tg_f32xn down = tg_f32xn_abs(tg_f32xn_sub(y, tg_f32xn_splat(frustum->centre.y)));
        return tg_f32xn_max(tg_f32xn_sub(across, tg_f32xn_splat(frustum->half.x)),
                            tg_f32xn_sub(down, tg_f32xn_splat(frustum->half.y)));
    }
    tg_f32xn outside = tg_f32xn_splat(-INFINITY);
    for (size_t i = 0; i < TG_COUNT(frustum->planes); i++) {
        outside = tg_f32xn_max(outside, tg_f32xn_sub(tg_f32xn_splat(0), plane_distance(frustum->planes[i], x, y, z)));
    }
    return tg_f32xn_mul(outside, tg_f32xn_splat(1 / frustum->unit));
}

static inline tg_u32xn is_positive(tg_f32xn a) {
    return tg_f32xn_greater(a, tg_f32xn_splat(0));
}

/* Returns the lanes that are outside. Those that are not finite are kept, for the flush to report. */
TG_ALWAYS_INLINE tg_u32xn store_terms(cull_terms *terms, uint32_t i, const tg_u32xn place[4], tg_f32xn outside,
                                      tg_f32xn scale) {
    outside = tg_f32xn_from_bits(tg_u32xn_andnot(tg_f32xn_bits(outside), any_not_finite(place)));
    store_floats(terms->outside + i, outside);
    store_floats(terms->scale + i, scale);
    return is_positive(outside);
}

/* Leaves each handle's generation in its place. One beyond the table gets the first word, and a generation that matches
 * none. */
static inline void find_radii(uint32_t slots, cull_terms *terms, uint32_t count) {
    _Static_assert(TG_RADII_PER_SLOT == 6, "two shifts multiply by this");
    for (uint32_t i = 0; i < count; i += TG_LANES) {
        tg_u32xn flags = tg_u32xn_load(terms->flags + i);
        tg_u32xn handles = tg_u32xn_load(terms->handles + i);
        tg_u32xn slot = tg_u32xn_and(handles, tg_u32xn_splat(TG_HANDLE_INDEX_MASK));
        tg_u32xn inside = tg_u32xn_sign_mask(tg_u32xn_sub(slot, tg_u32xn_splat(slots)));
        tg_u32xn index = tg_u32xn_add(tg_u32xn_shift_left(slot, 2), tg_u32xn_shift_left(slot, 1));
        tg_u32xn clip = tg_u32xn_andnot(tg_u32xn_splat(TG_RADII_PER_HANDLE), tg_u32xn_lacks(flags, TG_RECORD_ANIMATED));
        tg_u32xn whole =
            tg_u32xn_andnot(tg_u32xn_splat(TG_RADIUS_WHOLE), tg_u32xn_lacks(flags, TG_RECORD_PIVOT | TG_RECORD_SHAPE));
        tg_u32xn_store(terms->radii + i, tg_u32xn_and(tg_u32xn_add(tg_u32xn_add(index, clip), whole), inside));
        tg_u32xn_store(terms->handles + i, tg_u32xn_and(tg_u32xn_shift_right(handles, TG_HANDLE_INDEX_BITS), inside));
    }
}

TG_ALWAYS_INLINE void compare_radii(const tg_cull_params *params, const cull_terms *terms, uint32_t count, bool general,
                                    tg_block_mask *visible) {
    const uint32_t *radii = params->radii;
    const tg_u32xn margin = tg_u32xn_splat(tg_float_bits(params->margin));
    tg_u32xn unknown = tg_u32xn_splat(0);
    for (uint32_t i = 0; i < count; i += TG_LANES) {
        tg_u32xn words = tg_u32xn_gather(radii, terms->radii + i);
        tg_u32xn known = tg_u32xn_lacks(tg_u32xn_xor(words, tg_u32xn_load(terms->handles + i)), TG_RADIUS_GENERATION);
        tg_f32xn outside = load_floats(terms->outside + i);
        tg_f32xn radius = tg_f32xn_from_bits(words);
        tg_f32xn fill = tg_f32xn_splat(0);
        if (general) {
            tg_u32xn flags = tg_u32xn_load(terms->flags + i);
            tg_u32xn stateless = tg_u32xn_lacks(flags, UINT32_MAX << TG_RECORD_STATE_SHIFT);
            radius = tg_f32xn_add(radius, tg_f32xn_from_bits(tg_u32xn_andnot(margin, stateless)));
            if (any_has(flags, TG_RECORD_FILL)) {
                /* A sprite with a shape has the index of its TG_RADIUS_WHOLE. */
                tg_u32xn factors = tg_u32xn_gather(radii + TG_RADIUS_FILL - TG_RADIUS_WHOLE, terms->radii + i);
                fill = tg_f32xn_and(tg_f32xn_mul(tg_f32xn_from_bits(factors), load_floats(terms->fill + i)),
                                    tg_u32xn_has(flags, TG_RECORD_SHAPE));
            }
        }
        radius = tg_f32xn_mul(radius, load_floats(terms->scale + i));
        tg_u32xn culled = tg_u32xn_and(tg_f32xn_greater(outside, general ? tg_f32xn_add(radius, fill) : radius), known);
        unknown = tg_u32xn_or(unknown, tg_u32xn_andnot(is_positive(outside), known));
        pick_out(visible, i, tg_u32xn_xor(culled, tg_u32xn_splat(UINT32_MAX)));
    }
    visible->unknown = tg_u32xn_sign_bits(unknown) != 0;
}

/* `outside` has a lane set if any sprite's position is outside. Otherwise no radius matters. */
static void finish_culling(const tg_cull_params *params, cull_terms *terms, uint32_t count, tg_u32xn outside,
                           tg_block_mask *visible) {
    if (!tg_u32xn_sign_bits(outside)) {
        memset(visible->bits, UINT8_MAX, sizeof visible->bits);
        return;
    }
    find_radii(params->slots, terms, count);
    if (visible->any_flags & TG_RECORD_FILL || (params->margin > 0 && visible->any_flags >> TG_RECORD_STATE_SHIFT)) {
        compare_radii(params, terms, count, true, visible);
    } else {
        compare_radii(params, terms, count, false, visible);
    }
}

TG_ALWAYS_INLINE tg_u32xn measure_block(const tg_frustum *given, const tg_sprite_block *block, uint32_t count,
                                        bool general, cull_terms *terms, tg_block_mask *visible) {
    const tg_frustum frustum = *given;
    const tg_f32xn zero = tg_f32xn_splat(0);
    tg_u32xn any_flags = tg_u32xn_splat(0);
    tg_u32xn any_outside = any_flags;
    for (uint32_t i = 0; i < count; i += TG_LANES) {
        const throng_private_entry *entries = block->entries + i;
        tg_u32xn place[4];
        tg_u32xn rest[4];
        tg_u32xn_load_quads(&entries->record.x, sizeof *entries, place);
        tg_u32xn_load_quads(&entries->record.rotation, sizeof *entries, rest);
        tg_u32xn_store(terms->handles + i, rest[2]);
        tg_u32xn_store(terms->flags + i, rest[3]);
        any_flags = tg_u32xn_or(any_flags, rest[3]);
        extent_lanes extent = {larger_magnitude(place[2], place[3]), zero, zero, zero};
        if (general && any_has(rest[3], TG_RECORD_PLACEMENT | TG_RECORD_MATRIX | TG_RECORD_FILL)) {
            /* The offset is the high half of the word that starts with the layer. */
            tg_u32xn offsets = tg_u32xn_shift_right(tg_u32xn_load_strided(&entries->layer, sizeof *entries), 16);
            measure_extras(block->extras, offsets, rest[3], frustum.has_planes, &extent);
            store_floats(terms->fill + i, extent.fill);
        }
        tg_f32xn outside = distance_outside(&frustum, general && frustum.has_planes, place, extent.z);
        outside = general ? tg_f32xn_sub(outside, extent.offset) : outside;
        any_outside = tg_u32xn_or(any_outside, store_terms(terms, i, place, outside, extent.scale));
    }
    visible->any_flags = tg_u32xn_reduce_or(any_flags);
    return any_outside;
}

static void cull_block(const tg_cull_params *params, const tg_sprite_block *block, uint32_t count, bool has_extras,
                       tg_block_mask *visible) {
    cull_terms terms;
    *visible = (tg_block_mask){0};
    tg_u32xn outside = has_extras || params->frustum.has_planes
                           ? measure_block(&params->frustum, block, count, true, &terms, visible)
                           : measure_block(&params->frustum, block, count, false, &terms, visible);
    finish_culling(params, &terms, count, outside, visible);
}

static inline const void *cell_at(throng_column column, uint32_t index) {
    return (const char *)column.data + index * column.stride;
}

static void cull_columns(const tg_cull_params *params, const tg_cull_columns *given, uint32_t count,
                         tg_block_mask *visible) {
    const tg_frustum frustum = params->frustum;
    const tg_cull_columns columns = *given;
    cull_terms terms;
    tg_u32xn any_outside = tg_u32xn_splat(0);
    for (uint32_t i = 0; i < count; i += TG_LANES) {
        tg_u32xn place[4];
        tg_u32xn_load_pairs(cell_at(columns.positions, i), columns.positions.stride, place);
        tg_u32xn_load_pairs(cell_at(columns.scales, i), columns.scales.stride, place + 2);
        tg_f32xn outside = distance_outside(&frustum, frustum.has_planes, place, tg_f32xn_splat(0));
        any_outside =
            tg_u32xn_or(any_outside, store_terms(&terms, i, place, outside, larger_magnitude(place[2], place[3])));
    }
    for (uint32_t i = 0; tg_u32xn_sign_bits(any_outside) && i < count; i += TG_LANES) {
        tg_u32xn handles = tg_u32xn_load_strided(cell_at(columns.clips, i), columns.clips.stride);
        tg_u32xn still = tg_u32xn_equal(handles, tg_u32xn_splat(0));
        if (tg_u32xn_sign_bits(still)) {
            handles = tg_u32xn_select(still, tg_u32xn_load_strided(cell_at(columns.images, i), columns.images.stride),
                                      handles);
        }
        tg_u32xn_store(terms.handles + i, handles);
        tg_u32xn_store(terms.flags + i, tg_u32xn_or(tg_u32xn_splat(columns.flags),
                                                    tg_u32xn_andnot(tg_u32xn_splat(TG_RECORD_ANIMATED), still)));
    }
    *visible = (tg_block_mask){.any_flags = columns.flags};
    finish_culling(params, &terms, count, any_outside, visible);
}

/* ---- Sort keys ---- */

static TG_NO_INLINE tg_f32xn distance_into_screen(const tg_frustum *frustum, const tg_sprite_arrays *arrays,
                                                  uint32_t index) {
    tg_u32xn place[2];
    tg_u32xn_load_pairs(&arrays->records[index].x, sizeof(tg_record), place);
    tg_u32xn flags = tg_u32xn_load_strided(&arrays->records[index].flags, sizeof(tg_record));
    tg_f32xn z = tg_f32xn_splat(0);
    if (any_has(flags, TG_RECORD_PLACEMENT)) {
        const extra_lanes placement =
            find_extra(arrays->extras, tg_u32xn_load(arrays->extras_offsets + index), flags, TG_RECORD_PLACEMENT);
        z = read_extra(&placement, 2);
    }
    return tg_f32xn_and(
        plane_distance(frustum->distance, tg_f32xn_from_bits(place[0]), tg_f32xn_from_bits(place[1]), z),
        tg_u32xn_has(flags, THRONG_SORT_BY_DISTANCE));
}

TG_ALWAYS_INLINE void make_keys_for(const tg_frustum *frustum, const tg_sprite_arrays *arrays, uint32_t first,
                                    uint32_t count, bool has_distance, tg_block_mask *invalid) {
    const tg_record *records = arrays->records + first;
    uint32_t *depths = arrays->depths + first;
    const tg_u32xn highest_pivot = tg_u32xn_splat((uint32_t)THRONG_PIVOT_BOTTOM_RIGHT << TG_RECORD_PIVOT_SHIFT);
    tg_u32xn any_flags = tg_u32xn_splat(0);
    tg_u32xn all_flags = tg_u32xn_splat(UINT32_MAX);
    for (uint32_t i = 0; i < count; i += TG_LANES) {
        tg_u32xn place[4];
        tg_u32xn rest[4];
        tg_u32xn_load_quads(&records[i].x, sizeof *records, place);
        tg_u32xn_load_quads(&records[i].rotation, sizeof *records, rest);
        const tg_u32xn flags = rest[3];
        tg_f32xn depth = tg_f32xn_from_bits(tg_u32xn_load(depths + i));
        depth = tg_f32xn_add(depth, tg_f32xn_and(tg_f32xn_from_bits(place[1]), tg_u32xn_has(flags, THRONG_SORT_BY_Y)));
        depth = has_distance ? tg_f32xn_sub(depth, distance_into_screen(frustum, arrays, first + i)) : depth;
        tg_u32xn bad = tg_u32xn_sub(highest_pivot, tg_u32xn_and(flags, tg_u32xn_splat(TG_RECORD_PIVOT)));
        bad = tg_u32xn_or(tg_u32xn_or(bad, any_not_finite(place)),
                          tg_u32xn_or(tg_f32xn_not_finite(tg_f32xn_from_bits(rest[0])), tg_f32xn_not_finite(depth)));
        tg_u32xn_store(depths + i, tg_depth_ranks(depth));
        pick_out(invalid, i, bad);
        any_flags = tg_u32xn_or(any_flags, flags);
        all_flags = tg_u32xn_and(all_flags, flags);
    }
    invalid->any_flags = tg_u32xn_reduce_or(any_flags);
    invalid->any_clear = tg_u32xn_reduce_or(tg_u32xn_xor(all_flags, tg_u32xn_splat(UINT32_MAX)));
}

static void make_keys(const tg_frustum *frustum, const tg_sprite_arrays *arrays, uint32_t first, uint32_t count,
                      tg_block_mask *invalid) {
    *invalid = (tg_block_mask){0};
    if (frustum->distance[0] != 0 || frustum->distance[1] != 0 || frustum->distance[2] != 0) {
        make_keys_for(frustum, arrays, first, count, true, invalid);
    } else {
        make_keys_for(frustum, arrays, first, count, false, invalid);
    }
}

static bool all_finite(const tg_texel *texels, size_t count) {
    const size_t words = count * 4;
    const size_t whole = words / TG_LANES * TG_LANES;
    tg_u32xn bad = tg_u32xn_splat(0);
    for (size_t i = 0; i < whole; i += TG_LANES) {
        bad = tg_u32xn_or(bad, tg_f32xn_not_finite(tg_f32xn_from_bits(tg_u32xn_load((const char *)texels + i * 4))));
    }
    bool finite = tg_u32xn_sign_bits(bad) == 0;
    for (size_t i = whole; i < words; i++) {
        finite = finite && isfinite(texels[i / 4].floats[i % 4]);
    }
    return finite;
}

#endif
