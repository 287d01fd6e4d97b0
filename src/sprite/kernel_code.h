/* The functions of tg_sprite_kernels, TG_LANES sprites at a time. Whether a sprite is in view is a coin toss, so
 * nothing branches on one sprite. */
#ifndef TG_SPRITE_KERNEL_CODE_H
#define TG_SPRITE_KERNEL_CODE_H

#include "base/groups.h"
#include "sprite/kernels.h"
#include "visible/sort.h"

static inline uint64_t mask_at(size_t first, tg_u32xn lanes) {
    return (uint64_t)tg_u32xn_sign_bits(lanes) << first;
}

static inline tg_f32xn magnitude(tg_u32xn bits) {
    return tg_f32xn_abs(tg_f32xn_from_bits(bits));
}

static inline tg_f32xn magnitudes(tg_u32xn a, tg_u32xn b) {
    return tg_f32xn_add(magnitude(a), magnitude(b));
}

/* Otherwise NaN, which no comparison holds for. */
static inline tg_f32xn zero_if_finite(tg_f32xn a) {
    return tg_f32xn_mul(a, tg_f32xn_splat(0));
}

static inline void store_floats(float *to, tg_f32xn a) {
    tg_u32xn_store(to, tg_f32xn_bits(a));
}

/* `place` is x, y and the two scales. The sum is not finite where any of them is not. */
static inline tg_f32xn sum_of(const tg_u32xn place[4]) {
    return tg_f32xn_add(tg_f32xn_add(tg_f32xn_from_bits(place[0]), tg_f32xn_from_bits(place[1])),
                        tg_f32xn_add(tg_f32xn_from_bits(place[2]), tg_f32xn_from_bits(place[3])));
}

/* ---- Culling ----
 * In short loops, so that each keeps its constants in registers, and the gather finds its indices in the cache. */

/* A block between the loops. A sprite is culled where `distance` is more than its art's radius times `scale`,
 * and its art's TG_RADIUS_FILL times `fill`. */
typedef struct cull_terms {
    float distance[TG_BLOCK_SPRITES], scale[TG_BLOCK_SPRITES], fill[TG_BLOCK_SPRITES];
    uint32_t handles[TG_BLOCK_SPRITES], flags[TG_BLOCK_SPRITES];
    uint32_t entries[TG_BLOCK_SPRITES]; /* the byte at which its radii start */
} cull_terms;

/* How far each position lies outside the frustum, in sprite pixels. Negative inside. A NULL `z` is 0. */
TG_ALWAYS_INLINE tg_f32xn distance_outside(const tg_frustum *frustum, tg_f32xn x, tg_f32xn y, const tg_f32xn *z) {
    if (!frustum->has_planes) {
        tg_f32xn across = tg_f32xn_abs(tg_f32xn_sub(x, tg_f32xn_splat(frustum->centre.x)));
        tg_f32xn down = tg_f32xn_abs(tg_f32xn_sub(y, tg_f32xn_splat(frustum->centre.y)));
        return tg_f32xn_max(tg_f32xn_sub(across, tg_f32xn_splat(frustum->half.x)),
                            tg_f32xn_sub(down, tg_f32xn_splat(frustum->half.y)));
    }
    tg_f32xn outside = tg_f32xn_splat(-INFINITY);
    for (size_t i = 0; i < 6; i++) {
        tg_f32xn along = tg_f32xn_add(tg_f32xn_mul(x, tg_f32xn_splat(frustum->planes[0][i])),
                                      tg_f32xn_mul(y, tg_f32xn_splat(frustum->planes[1][i])));
        along = z ? tg_f32xn_add(along, tg_f32xn_mul(*z, tg_f32xn_splat(frustum->planes[2][i]))) : along;
        outside = tg_f32xn_max(outside, tg_f32xn_sub(tg_f32xn_splat(-frustum->planes[3][i]), along));
    }
    return outside;
}

/* Returns the sprites that are outside, and finite. */
TG_ALWAYS_INLINE uint64_t measure(const tg_frustum *frustum, const tg_u32xn place[4], const tg_f32xn *z, size_t i,
                                  cull_terms *terms) {
    const tg_f32xn distance = distance_outside(frustum, tg_f32xn_from_bits(place[0]), tg_f32xn_from_bits(place[1]), z);
    store_floats(terms->distance + i, distance);
    store_floats(terms->scale + i, tg_f32xn_max(magnitude(place[2]), magnitude(place[3])));
    return mask_at(i, tg_f32xn_greater(distance, zero_if_finite(sum_of(place))));
}

/* As tg_radii_index. A handle beyond the table gets the first entry, whose handle will not match. */
TG_ALWAYS_INLINE void find_radii(uint32_t entries, tg_u32xn handles, tg_u32xn flags, size_t i, cull_terms *terms) {
    const tg_u32xn slot = tg_u32xn_and(handles, tg_u32xn_splat(TG_HANDLE_INDEX_MASK));
    const tg_u32xn index = tg_u32xn_sub(tg_u32xn_add(slot, slot), tg_u32xn_has(flags, TG_RECORD_ANIMATED));
    const tg_u32xn inside = tg_u32xn_sign_mask(tg_u32xn_sub(index, tg_u32xn_splat(entries)));
    tg_u32xn_store(terms->entries + i, tg_u32xn_and(tg_u32xn_shift_left(index, 4), inside));
    tg_u32xn_store(terms->handles + i, handles);
    tg_u32xn_store(terms->flags + i, flags);
}

_Static_assert(sizeof(tg_radii) == 16, "the radii of a handle are read as one quad");

static tg_culled_block compare_radii(const tg_cull_radii *radii, const cull_terms *terms, size_t count,
                                     uint64_t outside, uint32_t any_flags) {
    const tg_radii *table = radii->entries.items;
    const tg_u32xn margin = tg_f32xn_bits(tg_f32xn_splat(radii->margin));
    uint64_t beyond = 0;
    uint64_t decided = 0;
    for (size_t i = 0; i < count; i += TG_LANES) {
        tg_u32xn entry[4];
        tg_u32xn_gather_quads(table, terms->entries + i, entry);
        const tg_u32xn flags = tg_u32xn_load(terms->flags + i);
        const tg_u32xn art = tg_u32xn_select(tg_u32xn_lacks(flags, TG_RECORD_PIVOT | TG_RECORD_SHAPE),
                                             entry[1 + TG_RADIUS_STORED], entry[1 + TG_RADIUS_WHOLE]);
        const tg_u32xn growth = tg_u32xn_andnot(margin, tg_u32xn_lacks(flags, UINT32_MAX << TG_RECORD_STATE_SHIFT));
        tg_f32xn radius = tg_f32xn_mul(tg_f32xn_add(tg_f32xn_from_bits(art), tg_f32xn_from_bits(growth)),
                                       tg_f32xn_load(terms->scale + i));
        if (any_flags & TG_RECORD_SHAPE) {
            radius = tg_f32xn_add(
                radius, tg_f32xn_mul(tg_f32xn_from_bits(entry[1 + TG_RADIUS_FILL]), tg_f32xn_load(terms->fill + i)));
        }
        beyond |= mask_at(i, tg_f32xn_greater(tg_f32xn_load(terms->distance + i), radius));
        decided |= mask_at(i, tg_u32xn_and(tg_u32xn_equal(entry[0], tg_u32xn_load(terms->handles + i)),
                                           tg_u32xn_lacks(flags, TG_RECORD_MESH)));
    }
    return (tg_culled_block){outside & decided & beyond, outside & ~decided, any_flags};
}

static inline const void *cell_at(throng_column column, size_t index) {
    return (const char *)column.data + index * column.stride;
}

static tg_culled_block cull_columns(const tg_frustum *frustum, const tg_cull_radii *radii,
                                    const tg_cull_columns *columns, size_t count) {
    cull_terms terms;
    uint64_t outside = 0;
    for (size_t i = 0; i < count; i += TG_LANES) {
        tg_u32xn place[4];
        tg_u32xn_load_pairs(cell_at(columns->positions, i), columns->positions.stride, place);
        tg_u32xn_load_pairs(cell_at(columns->scales, i), columns->scales.stride, place + 2);
        outside |= measure(frustum, place, NULL, i, &terms);
    }
    for (size_t i = 0; outside && i < count; i += TG_LANES) {
        tg_u32xn handles = tg_u32xn_load_strided(cell_at(columns->clips, i), columns->clips.stride);
        const tg_u32xn still = tg_u32xn_equal(handles, tg_u32xn_splat(0));
        if (tg_u32xn_sign_bits(still)) {
            handles = tg_u32xn_select(still, tg_u32xn_load_strided(cell_at(columns->images, i), columns->images.stride),
                                      handles);
        }
        const tg_u32xn animated = tg_u32xn_andnot(tg_u32xn_splat(TG_RECORD_ANIMATED), still);
        find_radii(radii->entries.count, handles, tg_u32xn_or(animated, tg_u32xn_splat(columns->flags)), i, &terms);
    }
    return outside ? compare_radii(radii, &terms, count, outside, columns->flags) : (tg_culled_block){0};
}

/* Reads a texel in the lanes that have an extra, as zeros in the others. `at` is in bytes. */
TG_ALWAYS_INLINE void read_extra(const float *extras, tg_u32xn at, tg_u32xn has, tg_u32xn words[4]) {
    uint32_t offsets[TG_LANES];
    tg_u32xn_store(offsets, tg_u32xn_and(at, has));
    tg_u32xn_gather_quads(extras, offsets, words);
    TG_EACH_AT_ONCE(i, 4, words[i] = tg_u32xn_and(words[i], has))
}

static inline tg_u32xn skip_extra(tg_u32xn at, tg_u32xn flags, uint32_t extra) {
    const uint32_t bytes = tg_extras_length(extra) * (uint32_t)sizeof(tg_texel);
    return tg_u32xn_add(at, tg_u32xn_and(tg_u32xn_splat(bytes), tg_u32xn_has(flags, extra)));
}

/* As tg_record_extent. A height can bring a sprite into a 3D view or take it out, so this measures again. */
static uint64_t measure_extras(const tg_frustum *frustum, const throng_private_queue *queue, size_t first, size_t count,
                               uint32_t any_flags, uint64_t outside, cull_terms *terms) {
    for (size_t i = 0; i < count; i += TG_LANES) {
        const tg_u32xn flags = tg_u32xn_load(terms->flags + i);
        tg_u32xn at = tg_u32xn_shift_left(tg_u32xn_load(queue->extras_offsets + first + i), 4);
        tg_u32xn texel[4];
        tg_f32xn shift = tg_f32xn_splat(0);
        if (any_flags & TG_RECORD_PLACEMENT) {
            read_extra(queue->extras, at, tg_u32xn_has(flags, TG_RECORD_PLACEMENT), texel);
            const tg_f32xn z = tg_f32xn_from_bits(texel[2]);
            shift = tg_f32xn_add(magnitudes(texel[0], texel[1]), zero_if_finite(z));
            if (frustum->has_planes) {
                tg_u32xn_load_quads(&queue->records[first + i].x, sizeof(tg_record), texel);
                outside = (outside & ~(tg_mask_of_first(TG_LANES) << i)) | measure(frustum, texel, &z, i, terms);
            }
        }
        tg_f32xn scale = tg_f32xn_load(terms->scale + i);
        tg_f32xn distance = tg_f32xn_load(terms->distance + i);
        at = skip_extra(skip_extra(at, flags, TG_RECORD_PLACEMENT), flags, TG_RECORD_CUSTOM);
        if (any_flags & TG_RECORD_MATRIX) {
            const tg_u32xn has = tg_u32xn_has(flags, TG_RECORD_MATRIX);
            read_extra(queue->extras, tg_u32xn_add(at, tg_u32xn_splat(sizeof(tg_texel))), has, texel);
            distance = tg_f32xn_sub(distance, tg_f32xn_mul(scale, magnitudes(texel[0], texel[1])));
            read_extra(queue->extras, at, has, texel);
            const tg_f32xn columns = tg_f32xn_max(magnitudes(texel[0], texel[1]), magnitudes(texel[2], texel[3]));
            const tg_f32xn rows = tg_f32xn_max(magnitudes(texel[0], texel[2]), magnitudes(texel[1], texel[3]));
            const tg_f32xn stretch =
                tg_f32xn_add(tg_f32xn_sqrt(tg_f32xn_mul(columns, rows)), zero_if_finite(sum_of(texel)));
            scale = tg_f32xn_from_bits(
                tg_u32xn_select(has, tg_f32xn_bits(tg_f32xn_mul(scale, stretch)), tg_f32xn_bits(scale)));
        }
        if (any_flags & TG_RECORD_SHAPE) {
            at = skip_extra(skip_extra(at, flags, TG_RECORD_MATRIX), flags, TG_RECORD_STYLE);
            read_extra(queue->extras, at, tg_u32xn_has(flags, TG_RECORD_STYLE | TG_RECORD_SHAPE), texel);
            const tg_f32xn width = tg_f32xn_from_bits(texel[0]);
            const tg_f32xn height = tg_f32xn_from_bits(texel[1]);
            const tg_f32xn diagonal =
                tg_f32xn_sqrt(tg_f32xn_add(tg_f32xn_mul(width, width), tg_f32xn_mul(height, height)));
            store_floats(terms->fill + i, tg_f32xn_mul(scale, diagonal));
        }
        store_floats(terms->scale + i, scale);
        store_floats(terms->distance + i, tg_f32xn_sub(distance, tg_f32xn_mul(scale, shift)));
    }
    return outside;
}

static tg_culled_block cull_records(const tg_frustum *frustum, const tg_cull_radii *radii,
                                    const throng_private_queue *queue, size_t first, size_t count) {
    const tg_record *records = queue->records + first;
    cull_terms terms;
    uint64_t outside = 0;
    for (size_t i = 0; i < count; i += TG_LANES) {
        tg_u32xn place[4];
        tg_u32xn_load_quads(&records[i].x, sizeof *records, place);
        outside |= measure(frustum, place, NULL, i, &terms);
    }
    if (!outside && !frustum->has_planes) {
        return (tg_culled_block){0};
    }
    tg_u32xn flags = tg_u32xn_splat(0);
    for (size_t i = 0; i < count; i += TG_LANES) {
        tg_u32xn rest[4];
        tg_u32xn_load_quads(&records[i].rotation, sizeof *records, rest);
        find_radii(radii->entries.count, rest[2], rest[3], i, &terms);
        flags = tg_u32xn_or(flags, rest[3]);
    }
    const uint32_t any_flags = tg_u32xn_reduce_or(flags);
    if (any_flags & TG_RECORD_GEOMETRY) {
        outside = measure_extras(frustum, queue, first, count, any_flags, outside, &terms);
    }
    return compare_radii(radii, &terms, count, outside, any_flags);
}

static void keep(throng_private_queue *queue, size_t first, uint64_t kept) {
    const throng_private_queue arrays = *queue;
    const tg_record *records = arrays.records + first;
    const float *depths = arrays.depths + first;
    const uint16_t *layers = arrays.layers + first;
    const throng_time *positions = arrays.positions + first;
    size_t to = arrays.count;
    TG_EACH_PICKED(i, kept, {
        for (size_t byte = 0; byte < sizeof *records; byte += sizeof(tg_u32xn)) {
            tg_u32xn_store((char *)(arrays.records + to) + byte, tg_u32xn_load((const char *)(records + i) + byte));
        }
        arrays.depths[to] = depths[i];
        arrays.layers[to] = layers[i];
        arrays.positions[to++] = positions[i];
    })
    queue->count = to;
}

/* ---- Sort keys ---- */

static uint64_t make_keys(const tg_record *records, void *depths, size_t count, tg_flags_seen *seen) {
    const tg_u32xn highest_pivot = tg_u32xn_splat((uint32_t)THRONG_PIVOT_BOTTOM_RIGHT << TG_RECORD_PIVOT_SHIFT);
    tg_u32xn any_flags = tg_u32xn_splat(0);
    tg_u32xn all_flags = tg_u32xn_splat(UINT32_MAX);
    uint64_t invalid = 0;
    for (size_t i = 0; i < count; i += TG_LANES) {
        tg_u32xn place[4];
        tg_u32xn rest[4];
        tg_u32xn_load_quads(&records[i].x, sizeof *records, place);
        tg_u32xn_load_quads(&records[i].rotation, sizeof *records, rest);
        const tg_u32xn flags = rest[3];
        tg_f32xn depth = tg_f32xn_load((float *)depths + i);
        depth = tg_f32xn_add(depth, tg_f32xn_and(tg_f32xn_from_bits(place[1]), tg_u32xn_has(flags, THRONG_SORT_BY_Y)));
        tg_u32xn bad = tg_u32xn_sub(highest_pivot, tg_u32xn_and(flags, tg_u32xn_splat(TG_RECORD_PIVOT)));
        bad = tg_u32xn_or(tg_u32xn_or(bad, tg_f32xn_not_finite(sum_of(place))),
                          tg_u32xn_or(tg_f32xn_not_finite(tg_f32xn_from_bits(rest[0])), tg_f32xn_not_finite(depth)));
        tg_u32xn_store((float *)depths + i, tg_depth_ranks(depth));
        invalid |= mask_at(i, bad);
        any_flags = tg_u32xn_or(any_flags, flags);
        all_flags = tg_u32xn_and(all_flags, flags);
    }
    seen->any_set |= tg_u32xn_reduce_or(any_flags);
    seen->any_clear |= tg_u32xn_reduce_or(tg_u32xn_xor(all_flags, tg_u32xn_splat(UINT32_MAX)));
    return invalid;
}

#endif
