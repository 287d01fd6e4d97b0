/* A mesh, triangle by triangle. A page has other images beside the stored pixels, so a triangle that reaches beyond
 * them is cut there: the shader's clamping, done with geometry. */
#include "frame/host/color_passes.h"

/* A corner's place on the target, its place in the image, and its premultiplied colour. */
enum { X, Y, U, V, RED, ALPHA = RED + 3, VALUES };

/* A triangle gains at most a corner from each of five cuts. */
enum { MAX_CORNERS = 8 };

typedef struct mesh_polygon {
    float corners[MAX_CORNERS][VALUES];
    int count;
} mesh_polygon;

typedef struct mesh_tessellator {
    tg_tessellator *tess;
    uint32_t row, slot, pieces;
    tg_color_passes plan;

    /* Of the current pass. */
    uint32_t pass;
    const tg_recoloring *recoloring;
    tg_recoloring colors;
    float whole[2], trim[2], stored[2];

    uint32_t piece; /* which `from` has, or TG_NONE */
    tg_texel_source from;
    bool is_present;
} mesh_tessellator;

/* Keeps the part in which a value, times `sign`, is at least `limit`. An edge is cut from its lower end, so the
 * triangle on its other side gets the same corner. */
static void cut(mesh_polygon *polygon, int value, float sign, float limit) {
    bool is_whole = true;
    for (int i = 0; i < polygon->count; i++) {
        is_whole &= polygon->corners[i][value] * sign >= limit;
    }
    if (is_whole) {
        return;
    }
    const mesh_polygon given = *polygon;
    polygon->count = 0;
    for (int i = 0; i < given.count; i++) {
        const float *here = given.corners[i];
        const float *next = given.corners[(i + 1) % given.count];
        if (here[value] * sign >= limit && polygon->count < MAX_CORNERS) {
            memcpy(polygon->corners[polygon->count++], here, sizeof given.corners[i]);
        }
        const float *low = here[value] < next[value] ? here : next;
        const float *high = here[value] < next[value] ? next : here;
        if (low[value] < limit * sign && limit * sign < high[value] && polygon->count < MAX_CORNERS) {
            const float share = (limit * sign - low[value]) / (high[value] - low[value]);
            for (int j = 0; j < VALUES; j++) {
                polygon->corners[polygon->count][j] = low[j] + (high[j] - low[j]) * share;
            }
            polygon->corners[polygon->count++][value] = limit * sign;
        }
    }
}

static bool find_piece(mesh_tessellator *p, uint32_t piece, tg_area area) {
    if (piece != p->piece) {
        const tg_copy_request copy = {p->slot, area, .colors = p->colors};
        p->piece = piece;
        p->is_present = p->recoloring ? tg_tess_find_copy(p->tess, &copy, &p->from)
                                      : tg_tess_find_image(p->tess, p->row, piece, area, &p->from);
    }
    return p->is_present;
}

/* `sides` is -1, 0 or 1 for each axis: before the stored pixels, among them, or after. */
static void write_triangles(mesh_tessellator *p, const mesh_polygon *polygon, const int sides[2]) {
    const double size[2] = {p->from.texture->width, p->from.texture->height};
    throng_vertex vertices[MAX_CORNERS];
    for (int i = 0; i < polygon->count; i++) {
        const float *corner = polygon->corners[i];
        float at[2];
        for (int axis = 0; axis < 2; axis++) {
            const float pixel = sides[axis] < 0 ? 0.5F : sides[axis] > 0 ? p->stored[axis] - 0.5F : corner[U + axis];
            at[axis] = (float)TG_CLAMP((p->from.origin[axis] + (double)pixel) / size[axis], 0, 1);
        }
        vertices[i] =
            (throng_vertex){corner[X], corner[Y], at[0], at[1], tg_color_pass_tint(&p->plan, p->pass, corner + RED)};
    }
    for (int i = 2; i < polygon->count; i++) {
        throng_vertex *quad = tg_tess_next_quad(p->tess, p->from.texture, p->from.slot);
        if (quad) {
            quad[0] = vertices[0];
            quad[1] = vertices[i - 1];
            quad[2] = quad[3] = vertices[i];
        }
    }
}

/* Cuts a polygon down to a range of one axis. One that has no width there belongs to the range that it starts. */
static bool cut_to_range(mesh_polygon *polygon, int axis, float low, float high) {
    float least = INFINITY;
    float most = -INFINITY;
    for (int i = 0; i < polygon->count; i++) {
        least = TG_MIN(least, polygon->corners[i][U + axis]);
        most = TG_MAX(most, polygon->corners[i][U + axis]);
    }
    if (least >= high || most < low || (most == low && least < most)) {
        return false;
    }
    cut(polygon, U + axis, 1, low);
    cut(polygon, U + axis, -1, -high);
    return polygon->count >= 3;
}

/* Beyond a trimmed side there is nothing. Beyond the image's own edge, the read is clamped. */
static bool cut_to_side(const mesh_tessellator *p, mesh_polygon *polygon, int axis, int side, tg_box window) {
    const float low = axis ? window.top : window.left;
    const float high = axis ? window.bottom : window.right;
    const float stored = p->stored[axis];
    if (side == 0) {
        return cut_to_range(polygon, axis, TG_MAX(low, 0), TG_MIN(high, stored));
    }
    return side < 0 ? low < 0 && p->trim[axis] == 0 && cut_to_range(polygon, axis, -INFINITY, 0)
                    : high > stored && p->trim[axis] + stored == p->whole[axis] &&
                          cut_to_range(polygon, axis, stored, INFINITY);
}

static void emit_cells(mesh_tessellator *p, const mesh_polygon *polygon, uint32_t number, bool is_within) {
    const tg_piece piece = tg_piece_of(p->tess->flush->resident, p->slot, number);
    for (int cell = is_within ? 4 : 0; cell < (is_within ? 5 : 9); cell++) {
        const int sides[2] = {cell % 3 - 1, cell / 3 - 1};
        mesh_polygon part = *polygon;
        if ((is_within ||
             (cut_to_side(p, &part, 0, sides[0], piece.window) && cut_to_side(p, &part, 1, sides[1], piece.window))) &&
            find_piece(p, number, piece.area)) {
            write_triangles(p, &part, sides);
        }
    }
}

/* While an old version stands in for a reloaded image, only its rows know its outline. */
static void begin_color_pass(mesh_tessellator *p, uint32_t pass) {
    const tg_flush *flush = p->tess->flush;
    const tg_image *image = tg_slot_image(flush->registry, p->slot);
    const tg_texel *rows = tg_art_rows(flush) + p->row;
    p->pass = pass;
    p->piece = TG_NONE;
    p->recoloring = tg_color_pass_copy(&p->plan, pass, &p->colors);
    const bool is_old = flush->resident->images.items[p->slot].old_tile && !p->recoloring;
    const tg_area stored = is_old ? tg_stored_in_rows(rows) : image->stored;
    const tg_area whole =
        is_old ? tg_area_of_halves(0, rows[TG_IMAGE_IDENTITY].words[1]) : (tg_area){0, 0, image->width, image->height};
    for (int axis = 0; axis < 2; axis++) {
        p->whole[axis] = (float)(axis ? whole.height : whole.width);
        p->trim[axis] = (float)(axis ? stored.y : stored.x);
        p->stored[axis] = (float)(axis ? stored.height : stored.width);
    }
}

static void emit_color_pass(mesh_tessellator *p, mesh_polygon polygon) {
    bool is_within = p->pieces == 1;
    for (int i = 0; i < 2 * polygon.count; i++) {
        const int axis = i % 2;
        float *pixel = &polygon.corners[i / 2][U + axis];
        *pixel = p->whole[axis] == 1 ? 0.5F : TG_CLAMP(*pixel * p->whole[axis] - p->trim[axis], -1e30F, 1e30F);
        is_within &= *pixel >= 0 && *pixel <= p->stored[axis];
    }
    for (uint32_t piece = 0; piece < p->pieces; piece++) {
        emit_cells(p, &polygon, piece, is_within);
    }
}

/* Each triangle gets all its passes before the next, which may lie over it. */
static void emit_triangle(mesh_tessellator *p, float corners[3][VALUES]) {
    mesh_polygon polygon = {.count = 3};
    memcpy(polygon.corners, corners, 3 * sizeof *corners);
    if (p->plan.is_opaque) {
        cut(&polygon, ALPHA, 1, p->plan.colors.solid_from);
    }
    uint32_t passes = 0;
    float sum = 0;
    for (int i = 0; i < polygon.count; i++) {
        float *corner = polygon.corners[i];
        const float alpha = corner[ALPHA];
        for (int channel = 0; channel < 4; channel++) {
            corner[RED + channel] *= p->plan.tint[channel];
            corner[RED + channel] =
                p->plan.is_opaque ? TG_MIN(corner[RED + channel] / alpha, 1) : corner[RED + channel];
        }
        passes |= tg_color_passes_needed(&p->plan, corner + RED);
        sum += fabsf(corner[X]) + fabsf(corner[Y]);
    }
    for (; passes && isfinite(sum) && !p->tess->failed; passes &= passes - 1) {
        if (tg_lowest_bit(passes) != p->pass) {
            begin_color_pass(p, tg_lowest_bit(passes));
        }
        emit_color_pass(p, polygon);
    }
}

void tg_tessellate_mesh(tg_tessellator *tess, const tg_quad_source *source, const uint32_t *mesh) {
    const uint32_t slot = tg_image_slot_in_rows(tg_art_rows(tess->flush), source->row);
    mesh_tessellator p = {tess,
                          source->row,
                          slot,
                          tg_piece_count(tess->flush->resident, slot),
                          tg_plan_color_passes(tess, source, tg_plain_colors()),
                          .pass = TG_NONE};
    if (!tg_tess_can_draw(tess, slot, p.plan.needs_copy)) {
        return;
    }
    const throng_affine camera = tess->cameras[tess->call.linear];
    for (uint32_t quad = 0; quad < mesh[TG_MESH_QUAD_COUNT] && !tess->failed; quad++) {
        throng_vertex given[4];
        float corners[4][VALUES];
        tg_mesh_quad(tess->items->mesh_words, mesh, quad, given);
        for (int i = 0; i < 4; i++) {
            const throng_vec2 at =
                tg_affine_apply(camera, tg_affine_apply(source->to_world, (throng_vec2){given[i].x, given[i].y}));
            const throng_color color = given[i].color;
            const float alpha = (float)color.a / 255;
            const float values[VALUES] = {at.x,
                                          at.y,
                                          given[i].u,
                                          given[i].v,
                                          (float)color.r / 255 * alpha,
                                          (float)color.g / 255 * alpha,
                                          (float)color.b / 255 * alpha,
                                          alpha};
            memcpy(corners[i], values, sizeof values);
        }
        emit_triangle(&p, corners);
        if (given[2].x != given[3].x || given[2].y != given[3].y) {
            emit_triangle(&p, corners + 1);
        }
    }
}
