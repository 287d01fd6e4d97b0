// One corner of one quad. assets/rows.h, draw/record.h and draw/kept.h describe the tables, and
// draw/stage/view.h an actor's rows.
uniform usampler2D tg_art_table;
uniform usampler2D tg_records;

#ifdef TG_INDEXED
layout(location = 0) in uint tg_instance;
#endif

// Neighbouring tiles meet only if their shared corners are worked out in exactly the same way.
invariant gl_Position;

const uint TG_OFFSET = 0xFFFFFFu;
const uint TG_WHAT_PARTS = 1u << 24;
const uint TG_WHAT_CLIP = 2u << 24;
const uint TG_IS_LINEAR = 1u << 24;
const uint TG_IS_SOFT = 1u << 25;
const uint TG_IS_ADDITIVE = 1u << 26;
const uint TG_HAS_PLACE = 1u << 27;
const uint TG_HAS_CUSTOM = 1u << 28;
const uint TG_HAS_MATRIX = 1u << 29;
const uint TG_HAS_SHAPE = 1u << 30;

vec4 tg_floats(uint index) {
    return uintBitsToFloat(tg_row(tg_art_table, index));
}

// Gives a list's sprite as the two rows of a whole record.
void tg_read_sprite(uint index, out uvec4 placement, out uvec4 record) {
#ifdef TG_WHOLE_RECORDS
    placement = tg_row(tg_records, index * 2u);
    record = tg_row(tg_records, index * 2u + 1u);
#else
    uvec4 spot = tg_row(tg_records, index);
    uint number = spot.w >> 25;
#ifdef TG_DRESS_BASES
    uvec4 bases = tg_row(tg_records, uint(tg_numbers[1].y) + (index >> 8));
    uvec2 pair = (index & 128u) == 0u ? bases.xy : bases.zw;
    uint base = (index & 64u) == 0u ? pair.x : pair.y;
    number = base + ((number - base) & 127u);
#endif
    uvec4 dress = tg_row(tg_records, uint(tg_numbers[1].x) + number);
    placement = uvec4(spot.xy, dress.xy);
    record = uvec4(spot.z, dress.z, spot.w & 0x1FFFFFFu, dress.w);
#endif
}

#ifdef TG_ACTORS
uniform usampler2D tg_actors;
bool tg_is_actor;

uvec4 tg_actor_row(uint index, uint row) {
    return tg_row(tg_actors, index * 4u + row);
}

uvec4 tg_side_row(uint index) {
    return tg_is_actor ? tg_row(tg_art_table, index) : tg_row(tg_records, uint(tg_numbers[0].w) + index);
}

uvec2 tg_frame_end(uint clip, uint frame) {
    return tg_row(tg_art_table, clip + 3u + frame).xy;
}

uint tg_pick_frame(uint clip, uvec4 clock, uvec4 run) {
    uvec2 position = tg_position(clock.xy, clock.zw, int(run.x), uvec2(tg_numbers[0].x, tg_numbers[0].y));
    bool bounces = (run.y & 1u) != 0u;
    bool reverse = (run.y & 2u) != 0u;
    if ((run.y & 4u) == 0u) {
        position = tg_subtract(position, run.zw);
    } else if (tg_negative(position)) {
        position = uvec2(0u);
    } else if (!tg_less(position, run.zw)) {
        return run.y >> 3;
    }
    uvec4 span = tg_row(tg_art_table, clip);
    uint count = tg_row(tg_art_table, clip + 2u).x;
    if (span.xy == uvec2(0u)) {
        return reverse ? count - 1u : 0u;
    }
    uvec2 turn = uvec2(0u);
    uvec4 period = span;
    if (bounces) {
        period = tg_row(tg_art_table, clip + 1u);
        turn = reverse ? tg_frame_end(clip, 0u) : tg_subtract(span.xy, tg_frame_end(clip, count - 2u));
    }
    uvec2 time = tg_stored_time(tg_within(position, period), span.xy, turn, reverse);
    uint low = 0u;
    while (count > 1u) {
        uint middle = count >> 1;
        low += tg_less(time, tg_frame_end(clip, low + middle - 1u)) ? 0u : middle;
        count -= middle;
    }
    return low;
}
#else
uvec4 tg_side_row(uint index) {
    return tg_row(tg_records, uint(tg_numbers[0].w) + index);
}
#endif

// Cosine and sine. A GPU's own may be out by a thousandth, and need not be exact at right angles.
vec2 tg_direction(float angle) {
    float quarters = floor(angle * 0.63661977 + 0.5);
    float x = clamp(angle - quarters * 1.5707964, -0.8, 0.8);
    float square = x * x;
    vec2 near = vec2(1.0 + square * (-0.5 + square * (0.041666667 + square * (-0.0013888889 + square * 0.0000248))),
                     x * (1.0 + square * (-0.16666667 + square * (0.0083333333 + square * -0.000197))));
    float quarter = mod(quarters, 4.0);
    near = quarter == 1.0 || quarter == 3.0 ? vec2(-near.y, near.x) : near;
    return quarter >= 2.0 ? -near : near;
}

// A rectangle of the image, and where it goes. Each vec4 is left, top, right, bottom.
struct TgQuad {
    vec4 to;
    vec4 from;
    vec4 whole; // of which it may be one cell
};

#ifdef TG_SHAPE
// Along one axis: where a nine-slice's cell starts and ends, then its first and last pixel edges.
vec4 tg_nine_slice_cell(uint edges, uint cell, uint cells, float size) {
    vec3 start = tg_floats(edges + cell).xyz;
    vec3 end = tg_floats(edges + cell + 1u).xyz;
    float fixed_size = tg_floats(edges + cells).y;
    float squeeze = size < fixed_size ? size / fixed_size : 1.0;
    vec2 to = min(vec2(start.y, end.y) * squeeze + vec2(start.z, end.z) * max(size - fixed_size, 0.0), size);
    return vec4(to.x, cell + 1u == cells ? size : to.y, start.x, end.x);
}

// False where the shape has no such part.
bool tg_apply_shape(inout TgQuad quad, uint side, uint row, uint part, bool tiled_art, float density) {
    vec4 box = uintBitsToFloat(tg_side_row(side));
    vec4 region = uintBitsToFloat(tg_side_row(side + 1u));
    uvec4 how = tg_side_row(side + 2u);
    uvec4 identity = tg_row(tg_art_table, row + 2u);
    vec2 trim = tg_halves(identity.x);
    vec2 canvas = tg_halves(identity.y);
    uvec2 cells = region.zw == vec2(0.0) ? uvec2(identity.w & 65535u, identity.w >> 16) : uvec2(1u);

    vec4 from = vec4(0.0, 0.0, canvas);
    if (region.zw != vec2(0.0)) {
        from.xy = clamp(region.xy, vec2(0.0), canvas);
        from.zw = clamp(region.xy + region.zw, from.xy, canvas);
    }
    vec2 size = how.x == 0u ? (from.zw - from.xy) / density : box.xy;
    vec2 pivot = how.y != 0u ? uintBitsToFloat(how.zw) * size : (trim - quad.to.xy * density) * size / canvas;
    vec4 to = vec4(0.0, 0.0, size);
    vec2 stretches = vec2(1.0);
    bool has_pixels = from.z > from.x && from.w > from.y;
    if (cells.x > 1u) {
        uvec2 cell = uvec2(part % cells.x, part / cells.x);
        vec4 across = tg_nine_slice_cell(row + 3u, cell.x, cells.x, size.x);
        vec4 down = tg_nine_slice_cell(row + 4u + cells.x, cell.y, cells.y, size.y);
        to = vec4(across.x, down.x, across.y, down.y);
        from = vec4(across.z, down.z, across.w, down.w);
        stretches = vec2(cell & 1u);
    }
    from -= trim.xyxy;
    tg_cell = vec4(from.xy, mix(from.zw, from.xy + 1.0, equal(from.xy, from.zw)));
    tg_tiles = how.x == 3u || (how.x == 1u && tiled_art) ? stretches : vec2(0.0);

    vec2 tiled_start = tg_cell.xy + mod(box.zw * density, tg_cell.zw - tg_cell.xy);
    quad.from = mix(from, vec4(tiled_start, tiled_start + (to.zw - to.xy) * density), equal(tg_tiles.xyxy, vec4(1.0)));
    quad.to = to - pivot.xyxy;
    quad.whole = vec4(0.0, 0.0, size) - pivot.xyxy;
    return has_pixels && part < cells.x * cells.y && to.z > to.x && to.w > to.y;
}
#endif

vec3 tg_in_scene(vec2 offset) {
    return tg_view[1].xyz * offset.x + tg_view[2].xyz * offset.y;
}

#ifdef TG_SOFT
// How far outwards each pair of the quad's edges must go, in its own units, to move by a pixel of the target.
vec2 tg_pixel_in_units(mat2 basis, vec3 position) {
    vec4 clip = tg_matrix * vec4(position, 1.0);
    vec4 across = tg_matrix * vec4(tg_in_scene(basis[0]), 0.0);
    vec4 down = tg_matrix * vec4(tg_in_scene(basis[1]), 0.0);
    vec2 scale = vec2(tg_view[1].w, tg_view[2].w) / clip.w;
    vec2 x = (across.xy - clip.xy / clip.w * across.w) * scale;
    vec2 y = (down.xy - clip.xy / clip.w * down.w) * scale;
    vec2 lengths = vec2(length(x), length(y));
    return lengths.yx / max(abs(x.x * y.y - x.y * y.x), 0.5 * lengths.x * lengths.y + 1e-20);
}
#endif

#ifdef TG_PARTS
vec4 tg_signed_fractions(uvec2 words) {
    return vec4(ivec4(words.x << 16, words.x, words.y << 16, words.y) >> 16) / 4096.0;
}
#endif

void main() {
    uint part = 0u;
#ifdef TG_INDEXED
    uint index = tg_instance & ((1u << tg_numbers[0].z) - 1u);
    part = (tg_instance & 0x7FFFFFFFu) >> tg_numbers[0].z;
#else
    uint index = uint(gl_InstanceID);
#endif
    uvec4 placement_bits, record;
#ifdef TG_ACTORS
    tg_is_actor = tg_instance >= 0x80000000u;
    if (tg_is_actor) {
        placement_bits = tg_actor_row(index, 0u);
        record = tg_actor_row(index, 1u);
    } else {
        tg_read_sprite(index, placement_bits, record);
    }
#else
    tg_read_sprite(index, placement_bits, record);
#endif
    vec4 placement = uintBitsToFloat(placement_bits);
    uint what = record.z;
    uint flags = record.w;
    vec4 tint = tg_bytes(record.y);
    bool shown = tint.a > 0.0;

#ifdef TG_ACTORS
    if ((what & TG_WHAT_CLIP) != 0u) {
        uint clip = what & TG_OFFSET;
        what = tg_row(tg_art_table, clip + 3u + tg_pick_frame(clip, tg_actor_row(index, 2u), tg_actor_row(index, 3u))).z;
    }
    shown = shown && what != 0u;
#endif

    // From the image to the sprite, before the sprite's scale and rotation.
    mat2 inner = mat2(1.0);
    vec2 shift = vec2(0.0);
    uint row = what & TG_OFFSET;
#ifdef TG_COLOURED
    tg_multiply_by = vec4(1.0);
    tg_add_on = vec4(0.0);
#endif
#ifdef TG_PARTS
    if ((what & TG_WHAT_PARTS) != 0u) {
        uint count = tg_row(tg_art_table, row + 1u).w;
        uint first = row + min(part, count - 1u) * 3u;
        uvec4 link = tg_row(tg_art_table, first + 1u);
        uvec4 colors = tg_row(tg_art_table, first + 2u);
        shown = shown && part < count;
        inner = mat2(tg_floats(first));
        shift = uintBitsToFloat(link.xy);
        row = link.z;
        part = 0u;
#ifdef TG_COLOURED
        tg_multiply_by = tg_signed_fractions(colors.xy);
        tg_add_on = tg_signed_fractions(colors.zw);
#else
        tint *= tg_signed_fractions(colors.xy);
#endif
    }
#endif
    uvec4 home = tg_row(tg_art_table, row + 1u);
    vec2 stored = tg_halves(home.y);
    TgQuad quad;
    quad.to = quad.whole = tg_floats(row);
    quad.from = vec4(0.0, 0.0, stored);
    shown = shown && home.y != 0u;

    float z = 0.0;
    uint bits = 0u;
    vec4 custom = vec4(0.0);
    vec2 margin = tg_view[0].w / max(vec2(length(inner[0]), length(inner[1])), 1e-6);
#ifdef TG_SIDE
    uint side = flags & TG_OFFSET;
    if ((flags & TG_HAS_PLACE) != 0u) {
        uvec4 placed = tg_side_row(side++);
        shift -= uintBitsToFloat(placed.xy);
        z = uintBitsToFloat(placed.z);
        bits = placed.w;
    }
    if ((flags & TG_HAS_CUSTOM) != 0u) {
        custom = uintBitsToFloat(tg_side_row(side++));
    }
    if ((flags & TG_HAS_MATRIX) != 0u) {
        mat2 transform = mat2(uintBitsToFloat(tg_side_row(side)));
        inner = transform * inner;
        shift = transform * shift + uintBitsToFloat(tg_side_row(side + 1u).xy);
        side += 2u;
    }
#endif
#ifdef TG_SHAPE
    tg_cell = quad.from;
    tg_tiles = vec2(0.0);
    if ((flags & TG_HAS_SHAPE) != 0u) {
        shown = tg_apply_shape(quad, side, row, part, home.z > 65535u, uintBitsToFloat(home.w)) && shown;
        part = 0u;
    }
    tg_span = quad.from;
#endif
    shown = shown && part == 0u;

    vec2 direction = tg_direction(uintBitsToFloat(record.x));
    mat2 outer = mat2(direction * placement.z, vec2(-direction.y, direction.x) * placement.w);
#ifdef TG_SNAP
    vec3 position = vec3((floor(placement.xy * tg_view[0].z + 0.5) - tg_view[0].xy) / tg_view[0].z, z);
#else
    vec3 position = vec3(placement.xy - tg_view[0].xy, z);
#endif

    bvec2 far = bvec2((gl_VertexID & 1) != 0, (gl_VertexID & 2) != 0);
    vec2 corner = mix(quad.to.xy, quad.to.zw, far);
    tg_at = mix(quad.from.xy, quad.from.zw, far);
    bool soft = (flags & TG_IS_SOFT) != 0u;
#if defined(TG_MATERIAL) || defined(TG_SOFT) || defined(TG_SNAP)
    mat2 basis = outer * inner;
    vec2 size = quad.whole.zw - quad.whole.xy;
    vec2 growth = margin;
    vec2 spill = vec2(0.0); // positive past the far edge, and negative past the near one
#ifdef TG_SOFT
    growth += soft ? tg_pixel_in_units(basis, position) : vec2(0.0);
#endif
#ifdef TG_SNAP
    // Snapped tiles lie a whole number of pixels apart, so each must span its size rounded up, to the right and down.
    vec2 along = vec2(basis[0].x + basis[0].y, basis[1].x + basis[1].y);
    if (all(lessThan(abs(vec2(basis[0].x * basis[0].y, basis[1].x * basis[1].y)), 1e-5 * along * along))) {
        vec2 span = size * abs(along) * tg_view[0].z;
        vec2 lacking = ceil(span - 0.001) - span;
        spill = mix(vec2(0.0), lacking / (along * tg_view[0].z), greaterThan(lacking, vec2(0.001)));
    }
#endif
    vec4 outline = quad.whole + vec4(min(spill, 0.0), max(spill, 0.0));
    vec2 outward = mix(min(spill, 0.0) - growth, max(spill, 0.0) + growth, far) *
                   vec2(equal(corner, mix(quad.whole.xy, quad.whole.zw, far)));
    tg_at += outward * (quad.from.zw - quad.from.xy) / max(quad.to.zw - quad.to.xy, 1e-20);
    corner += outward;
#if defined(TG_SOFT) || defined(TG_MATERIAL)
    tg_edges = vec4(corner - outline.xy, outline.zw - corner);
#endif
#endif
    vec2 local = inner * corner + shift;
    vec3 offset = tg_in_scene(outer * local);
    position += offset;

#ifdef TG_MATERIAL
    uvec4 identity = tg_row(tg_art_table, row + 2u);
    tg_canvas = vec4(tg_halves(identity.x), tg_halves(identity.y));
    tg_world = vec3(placement.xy, z) + offset;
    tg_local = local;
    tg_custom = custom;
    tg_bits = bits;
    vec3 across = tg_in_scene(basis[0]);
    tg_tangent = vec4(across / max(length(across), 1e-20), determinant(basis) < 0.0 ? -1.0 : 1.0);
#endif
#ifdef TG_LINEAR_LIGHT
    tint.rgb = tg_to_linear(tint.rgb);
#endif
#ifdef TG_HAS_VERTEX
    vec3 moved = vertex(ThrongVertex(tg_world, local, (tg_at + tg_canvas.xy) / tg_canvas.zw, tint, custom, bits,
                                     tg_normal(), tg_tangent));
    position += moved - tg_world;
    tg_world = moved;
#endif

    bool linear = (flags & TG_IS_LINEAR) != 0u;
    tg_tint = tint;
    tg_place = vec4(tg_halves(home.x), stored);
    tg_ways = vec4(home.z & 65535u, (flags & TG_IS_ADDITIVE) == 0u, linear, soft);
    gl_Position = tg_matrix * vec4(position, 1.0);
    // At half-pixel positions every pixel's centre lies on an edge between texels. A nudge up and left settles them all
    // the same way, whichever way the sprite is flipped and the GPU fills.
    gl_Position.xy -= linear ? vec2(0.0) : gl_Position.w / (128.0 * vec2(tg_view[1].w, tg_view[2].w));
    gl_Position = shown ? gl_Position : vec4(2.0, 2.0, 2.0, 1.0);
}
