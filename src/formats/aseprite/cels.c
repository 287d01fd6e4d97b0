#include "formats/aseprite/cels.h"

#include "content/areas.h"

#include <limits.h>

/* A cel is unpacked about this much at a time, so that its size costs no memory. */
enum { BAND_BYTES = 64 * 1024 };

static const throng_allocator *allocator_of(const tg_ase_compositor *compositor) {
    return compositor->document->input->reader->allocator;
}

/* ---- Unpacking ---- */

static bool start_unpacking(tg_ase_compositor *compositor, const tg_ase_grid *grid, tg_error *error) {
    z_stream *stream = &compositor->stream;
    if (!compositor->has_stream) {
        compositor->stream_allocator = *allocator_of(compositor);
        *stream = tg_zlib_stream(&compositor->stream_allocator);
        if (inflateInit(stream) != Z_OK) {
            return TG_FAIL_MEMORY(error);
        }
        compositor->has_stream = true;
    }
    inflateReset(stream);
    stream->next_in = grid->data.at;
    stream->avail_in = (unsigned)grid->data.left;
    return true;
}

static bool fail_to_unpack(const z_stream *stream, int status, const char *otherwise, tg_error *error) {
    return status == Z_MEM_ERROR ? TG_FAIL_MEMORY(error)
                                 : TG_FAIL(error, THRONG_ERROR_FORMAT, "its compressed pixels are damaged: %s",
                                           TG_OR(stream->msg, otherwise));
}

static bool unpack(tg_ase_compositor *compositor, uint8_t *bytes, size_t size, tg_error *error) {
    z_stream *stream = &compositor->stream;
    for (stream->next_out = bytes; stream->next_out < bytes + size;) {
        stream->avail_out = (unsigned)TG_MIN((size_t)(bytes + size - stream->next_out), UINT_MAX);
        int status = inflate(stream, Z_NO_FLUSH);
        if ((status != Z_OK && status != Z_STREAM_END) || stream->avail_out > 0) {
            return fail_to_unpack(stream, status, "there are too few", error);
        }
    }
    return true;
}

/* Reaching the end is what checks the checksum. */
static bool finish_unpacking(tg_ase_compositor *compositor, tg_error *error) {
    uint8_t extra;
    z_stream *stream = &compositor->stream;
    stream->next_out = &extra;
    stream->avail_out = 1;
    int status = inflate(stream, Z_FINISH);
    stream->next_out = NULL;
    return (status == Z_STREAM_END && stream->avail_out == 1) ||
           fail_to_unpack(stream, status, "they do not end where they should", error);
}

static bool unpack_tileset(tg_ase_compositor *compositor, tg_ase_tileset *tileset, tg_error *error) {
    if (tileset->unpacked) {
        return true;
    }
    uint64_t size = tileset->grid.height * tileset->grid.width * tileset->grid.cell_bytes;
    size_t limit = compositor->document->input->reader->limits.decoded_bytes;
    if (size > limit - compositor->tileset_bytes) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT,
                       "the tilesets need more than %zu bytes (the limit is throng_limits.decoded_bytes)", limit);
    }
    compositor->tileset_bytes += (size_t)size;
    tileset->unpacked = tg_alloc(allocator_of(compositor), (size_t)size, 1);
    if (!tileset->unpacked) {
        return TG_FAIL_MEMORY(error);
    }
    return size == 0 ||
           (start_unpacking(compositor, &tileset->grid, error) &&
            unpack(compositor, tileset->unpacked, (size_t)size, error) && finish_unpacking(compositor, error));
}

/* ---- Drawing ---- */

typedef struct cel_draw {
    tg_ase_compositor *compositor;
    const tg_ase_cel *cel;
    const tg_ase_tileset *tileset; /* NULL for a cel of pixels */
    tg_ase_surface surface;
    tg_ase_blend blend;
} cel_draw;

static throng_color color_at(const tg_ase_compositor *compositor, const uint8_t *cells, size_t index) {
    const uint8_t *cell = cells + index * compositor->document->pixel_bytes;
    switch (compositor->document->pixel_bytes) {
    case 1:
        return *cell == compositor->document->clear_index ? (throng_color){0} : compositor->palette[*cell];
    case 2:
        return (throng_color){cell[0], cell[0], cell[0], cell[1]};
    default:
        return (throng_color){cell[0], cell[1], cell[2], cell[3]};
    }
}

static void blend_colors(const cel_draw *job, tg_area area, int32_t y) {
    tg_ase_blend_row(job->blend, job->surface.pixels + tg_area_offset(job->surface.area, area.x, y),
                     job->compositor->colors.items, (size_t)area.width);
}

static void draw_pixel_row(const cel_draw *job, const uint8_t *cells, int32_t row) {
    const tg_ase_cel *cel = job->cel;
    tg_area area = tg_area_within(job->surface.area, cel->x, cel->y + row, cel->grid.width, 1);
    for (int32_t i = 0; i < area.width; i++) {
        job->compositor->colors.items[i] = color_at(job->compositor, cells, (size_t)area.x + (size_t)(i - cel->x));
    }
    if (area.width) {
        blend_colors(job, area, area.y);
    }
}

static throng_color tile_color(const cel_draw *job, uint32_t tile, int32_t x, int32_t y) {
    const tg_ase_tileset *tileset = job->tileset;
    int32_t across = tile & job->cel->x_flip_mask ? tileset->width - 1 - x : x;
    int32_t down = tile & job->cel->y_flip_mask ? tileset->height - 1 - y : y;
    int32_t column = tile & job->cel->diagonal_mask ? down : across;
    int32_t row = tile & job->cel->diagonal_mask ? across : down;
    if (column >= tileset->width || row >= tileset->height) {
        return (throng_color){0};
    }
    size_t stacked_row = (size_t)(tile & job->cel->id_mask) * (size_t)tileset->height + (size_t)row;
    return color_at(job->compositor, tileset->unpacked, stacked_row * (size_t)tileset->width + (size_t)column);
}

static void draw_tile(const cel_draw *job, uint32_t tile, int64_t left, int64_t top) {
    tg_area area = tg_area_within(job->surface.area, left, top, job->tileset->width, job->tileset->height);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t i = 0; i < area.width; i++) {
            job->compositor->colors.items[i] = tile_color(job, tile, (int32_t)(area.x + i - left), (int32_t)(y - top));
        }
        blend_colors(job, area, y);
    }
}

static void draw_tile_row(const cel_draw *job, const uint8_t *cells, int32_t row) {
    const tg_ase_cel *cel = job->cel;
    const tg_ase_tileset *tileset = job->tileset;
    tg_cursor tiles = tg_cursor_over(cells, (size_t)cel->grid.width * cel->grid.cell_bytes);
    for (int64_t column = 0; column < cel->grid.width; column++) {
        uint32_t tile = (uint32_t)tg_take_unsigned(&tiles, cel->grid.cell_bytes);
        uint32_t id = tile & cel->id_mask;
        if (id < tileset->count && !(id == 0 && tileset->first_is_empty)) {
            draw_tile(job, tile, cel->x + column * tileset->width, cel->y + (int64_t)row * tileset->height);
        }
    }
}

static bool draw_rows(const cel_draw *job, tg_error *error) {
    tg_ase_compositor *compositor = job->compositor;
    const tg_ase_grid *grid = &job->cel->grid;
    size_t row_bytes = (size_t)grid->width * grid->cell_bytes;
    size_t height = (size_t)grid->height;
    size_t band = TG_MIN(BAND_BYTES / row_bytes + 1, height);
    if (!TG_RESERVE(allocator_of(compositor), &compositor->rows, band * row_bytes) ||
        !TG_RESERVE(allocator_of(compositor), &compositor->colors, (size_t)job->surface.area.width)) {
        return TG_FAIL_MEMORY(error);
    }
    if (grid->compressed && !start_unpacking(compositor, grid, error)) {
        return false;
    }
    for (size_t first = 0; first < height; first += band) {
        size_t count = TG_MIN(band, height - first);
        if (grid->compressed && !unpack(compositor, compositor->rows.items, count * row_bytes, error)) {
            return false;
        }
        const uint8_t *rows = grid->compressed ? compositor->rows.items : grid->data.at + first * row_bytes;
        for (size_t i = 0; i < count; i++) {
            (job->tileset ? draw_tile_row : draw_pixel_row)(job, rows + i * row_bytes, (int32_t)(first + i));
        }
    }
    return !grid->compressed || finish_unpacking(compositor, error);
}

tg_area tg_ase_cel_area(const tg_ase_document *document, const tg_ase_cel *cel) {
    const tg_ase_tileset *tileset = cel->tileset == TG_NONE ? NULL : &document->tilesets.items[cel->tileset];
    return tg_area_within(document->canvas, cel->x, cel->y, (int64_t)cel->grid.width * (tileset ? tileset->width : 1),
                          (int64_t)cel->grid.height * (tileset ? tileset->height : 1));
}

bool tg_ase_draw_cel(tg_ase_compositor *compositor, const tg_ase_cel *cel, tg_ase_mode mode, tg_ase_surface surface,
                     tg_error *error) {
    const tg_ase_layer *layer = &compositor->document->layers.items[cel->layer];
    tg_ase_tileset *tileset = cel->tileset == TG_NONE ? NULL : &compositor->document->tilesets.items[cel->tileset];
    cel_draw job = {compositor, cel, tileset, surface, {mode, tg_ase_multiply(cel->opacity, layer->opacity)}};
    return ((!tileset || unpack_tileset(compositor, tileset, error)) && draw_rows(&job, error)) ||
           TG_FAIL_IN(error, "layer '%s'", layer->name);
}

void tg_ase_compositor_release(tg_ase_compositor *compositor) {
    if (compositor->has_stream) {
        inflateEnd(&compositor->stream);
    }
    TG_RELEASE(allocator_of(compositor), &compositor->rows);
    TG_RELEASE(allocator_of(compositor), &compositor->colors);
}
