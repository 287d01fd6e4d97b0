/* A tile layer's data, in each encoding. It goes into chunks as it is decoded, so a size that a file only claims takes
 * no memory. */
#include "formats/tiled/tiled.h"

#include "files/zlib_stream.h"
#include "formats/text.h"

#include <zstd.h>

enum { RUN_CELLS = 1024, PIECE_BYTES = 16384 };

enum { PLAIN, CSV, BASE64 };
enum { STORED, GZIP, ZLIB, ZSTD };

/* Takes the gids of an area, row by row. */
typedef struct cell_sink {
    tg_tiled_reader *reader;
    tg_map_layer *layer;
    tg_area area;
    uint64_t taken;
    uint32_t last_gid;
    throng_tile last_tile;
    tg_area run; /* of the cells that wait to be written */
    throng_tile tiles[RUN_CELLS];
    bool any; /* of those is not 0 */
    uint32_t word, word_bytes;
} cell_sink;

static uint64_t cell_count(tg_area area) {
    return (uint64_t)area.width * (uint64_t)area.height;
}

static bool write_run(cell_sink *sink) {
    tg_tiled_reader *reader = sink->reader;
    tg_area *run = &sink->run;
    if (sink->any &&
        !tg_plane_write(reader->map, sink->layer, sink->layer->planes.items, *run, sink->tiles, 0, reader->error)) {
        return false;
    }
    bool ends_row = run->x + run->width == sink->area.x + sink->area.width;
    *run = (tg_area){ends_row ? sink->area.x : run->x + run->width, run->y + ends_row, 0, 1};
    sink->any = false;
    return true;
}

static bool take_gid(cell_sink *sink, uint32_t gid) {
    tg_tiled_reader *reader = sink->reader;
    tg_area *run = &sink->run;
    if (sink->taken++ == cell_count(sink->area)) {
        return TG_FAIL(reader->error, THRONG_ERROR_FORMAT, "the data is too long for %d by %d cells", sink->area.width,
                       sink->area.height);
    }
    if (gid != sink->last_gid) {
        sink->last_gid = gid;
        sink->last_tile = 0;
        if (gid & THRONG_TILE_NUMBER && !tg_tiled_tile(reader, gid, tg_tiled_range_of(reader, gid), &sink->last_tile)) {
            return TG_FAIL_IN(reader->error, "cell (%d, %d)", run->x + run->width, run->y);
        }
    }
    sink->tiles[run->width++] = sink->last_tile;
    sink->any = sink->any || sink->last_tile;
    return (run->width < RUN_CELLS && run->x + run->width < sink->area.x + sink->area.width) || write_run(sink);
}

static bool take_bytes(cell_sink *sink, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        sink->word = sink->word >> 8 | (uint32_t)bytes[i] << 24;
        if (++sink->word_bytes % 4 == 0 && !take_gid(sink, sink->word)) {
            return false;
        }
    }
    return true;
}

static bool take_csv(cell_sink *sink, const char *text) {
    for (text = tg_skip_space(text); *text; text = tg_skip_space(text + (*text == ','))) {
        const char *start = text;
        uint64_t gid = 0;
        for (; tg_is_digit(*text) && gid <= UINT32_MAX; text++) {
            gid = gid * 10 + (uint64_t)(*text - '0');
        }
        const bool is_number = text > start && gid <= UINT32_MAX;
        text = tg_skip_space(text);
        if (!is_number || (*text && *text != ',')) {
            return TG_FAIL(sink->reader->error, THRONG_ERROR_FORMAT,
                           "cell (%d, %d): '%.*s' is not a tile number followed by a comma",
                           sink->run.x + sink->run.width, sink->run.y, (int)TG_MIN(strcspn(start, ",\n"), 20), start);
        }
        if (!take_gid(sink, (uint32_t)gid)) {
            return false;
        }
    }
    return true;
}

static bool take_deflated(cell_sink *sink, tg_bytes bytes) {
    enum { EITHER_HEADER = 32 };
    tg_error *error = sink->reader->error;
    throng_allocator allocator = *sink->reader->map->allocator;
    z_stream stream = tg_zlib_stream(&allocator);
    stream.next_in = bytes.data;
    stream.avail_in = (uInt)bytes.size;
    int status = inflateInit2(&stream, MAX_WBITS + EITHER_HEADER);
    bool ok = true;
    while (ok && status == Z_OK) {
        uint8_t piece[PIECE_BYTES];
        stream.next_out = piece;
        stream.avail_out = sizeof piece;
        status = inflate(&stream, Z_NO_FLUSH);
        ok = (status != Z_OK && status != Z_STREAM_END) || take_bytes(sink, piece, sizeof piece - stream.avail_out);
    }
    if (ok && status != Z_STREAM_END) {
        ok = status == Z_MEM_ERROR ? TG_FAIL_MEMORY(error)
                                   : TG_FAIL(error, THRONG_ERROR_FORMAT, "the compressed data is damaged: %s",
                                             TG_OR(stream.msg, "it is cut short"));
    }
    inflateEnd(&stream);
    return ok;
}

static bool take_zstd(cell_sink *sink, tg_bytes bytes) {
    tg_error *error = sink->reader->error;
    ZSTD_DStream *stream = ZSTD_createDStream();
    ZSTD_inBuffer input = {bytes.data, bytes.size, 0};
    bool ok = stream || TG_FAIL_MEMORY(error);
    for (size_t status = 1; ok && (status || input.pos < input.size);) {
        uint8_t piece[PIECE_BYTES];
        ZSTD_outBuffer output = {piece, sizeof piece, 0};
        status = ZSTD_decompressStream(stream, &output, &input);
        bool starved = status && !output.pos && input.pos == input.size;
        ok = ZSTD_isError(status) || starved
                 ? TG_FAIL(error, THRONG_ERROR_FORMAT, "the compressed data is damaged: %s",
                           ZSTD_isError(status) ? ZSTD_getErrorName(status) : "it is cut short")
                 : take_bytes(sink, piece, output.pos);
    }
    ZSTD_freeDStream(stream);
    return ok;
}

static bool fail_in_layer(const cell_sink *sink, tg_tiled_node node) {
    tg_prefix_error(sink->reader->error, "layer '%s'", sink->layer->title);
    return TG_TILED_FAIL_AT(node);
}

static bool take_list(cell_sink *sink, tg_tiled_node data) {
    TG_TILED_EACH(item, data, "tile", "data") {
        double number = json_number_value(item.json.value);
        bool valid = json_is_number(item.json.value) && number >= 0 && number <= UINT32_MAX && number == floor(number);
        uint32_t gid = valid ? (uint32_t)number : 0;
        if (data.file->is_xml ? !tg_tiled_gid(item, "gid", &gid)
                              : !valid && !TG_TILED_FAIL(item, THRONG_ERROR_FORMAT, "expected a tile number")) {
            return false;
        }
        if (!take_gid(sink, gid)) {
            return fail_in_layer(sink, item);
        }
    }
    return true;
}

static bool take_data(cell_sink *sink, tg_tiled_node data, int encoding, int compression) {
    if (data.file->is_xml ? encoding == PLAIN : encoding != BASE64) {
        return tg_tiled_check_list(data, "data") && take_list(sink, data);
    }
    const char *text = data.file->is_xml ? tg_xml_text(&data.file->xml, data.element) : "";
    if (encoding == CSV) {
        return take_csv(sink, text) || fail_in_layer(sink, data);
    }
    tg_bytes bytes = {0};
    bool ok = tg_tiled_string(data, "data", &text) && tg_tiled_base64(data, text, &bytes) &&
              ((compression == STORED ? take_bytes(sink, bytes.data, bytes.size)
                : compression == ZSTD ? take_zstd(sink, bytes)
                                      : take_deflated(sink, bytes)) ||
               fail_in_layer(sink, data));
    tg_free(sink->reader->map->allocator, bytes.data);
    return ok;
}

/* Empty cells take no memory, but they take time. */
static bool charge_cells(tg_tiled_reader *reader, tg_area area) {
    reader->cells += cell_count(area);
    return reader->cells <= reader->map->limits.decoded_bytes / sizeof(throng_tile) ||
           TG_FAIL(reader->error, THRONG_ERROR_LIMIT,
                   "%d by %d cells would take the map past %zu bytes (the limit is throng_limits.decoded_bytes)",
                   area.width, area.height, reader->map->limits.decoded_bytes);
}

/* `sized` states the area, and `data` holds its cells. */
static bool read_area(tg_tiled_reader *reader, tg_tiled_node sized, tg_tiled_node data, int encoding, int compression) {
    tg_tilemap *map = reader->map;
    cell_sink sink = {reader, &map->layers.items[map->layers.count - 1], .area = map->cells};
    tg_area *area = &sink.area;
    if (!tg_tiled_int(sized, "x", INT32_MIN, INT32_MAX, &area->x) ||
        !tg_tiled_int(sized, "y", INT32_MIN, INT32_MAX, &area->y) ||
        !tg_tiled_int(sized, "width", 0, INT32_MAX, &area->width) ||
        !tg_tiled_int(sized, "height", 0, INT32_MAX, &area->height)) {
        return false;
    }
    if (!tg_check_cells(area->x, area->y, area->width, area->height, reader->error) || !charge_cells(reader, *area) ||
        !tg_layer_plane(map, sink.layer, 0, reader->error)) {
        return fail_in_layer(&sink, sized);
    }
    sink.run = (tg_area){area->x, area->y, 0, 1};
    if (!take_data(&sink, data, encoding, compression)) {
        return false;
    }
    if (sink.taken < cell_count(*area) || sink.word_bytes % 4) {
        tg_set_error(reader->error, THRONG_ERROR_FORMAT, "the data has %llu cells%s, but %d by %d are %llu",
                     (unsigned long long)sink.taken, sink.word_bytes % 4 ? " and part of another" : "", area->width,
                     area->height, (unsigned long long)cell_count(*area));
        return fail_in_layer(&sink, data);
    }
    return true;
}

bool tg_tiled_read_cells(tg_tiled_reader *reader, tg_tiled_node node) {
    static const char *const encodings[] = {"", "csv", "base64", NULL};
    static const char *const compressions[] = {"", "gzip", "zlib", "zstd", NULL};
    tg_tiled_node data = node.file->is_xml ? tg_tiled_child(node, "data") : node;
    int encoding = PLAIN, compression = STORED;
    if (!data.file) {
        return TG_TILED_FAIL(node, THRONG_ERROR_FORMAT, "the layer has no data");
    }
    if (!tg_tiled_choice(data, "encoding", encodings, &encoding) ||
        !tg_tiled_choice(data, "compression", compressions, &compression) || !tg_tiled_check_list(data, "chunks")) {
        return false;
    }
    TG_TILED_EACH(chunk, data, "chunk", "chunks") {
        if (!read_area(reader, chunk, chunk, encoding, compression)) {
            return false;
        }
    }
    const bool is_blank = node.file->is_xml ? !*tg_skip_space(tg_xml_text(&data.file->xml, data.element)) &&
                                                  !tg_tiled_child(data, "tile").file
                                            : !tg_tiled_has(data, "data");
    return (is_blank && (reader->map->endless || tg_tiled_first(data, "chunk", "chunks").file)) ||
           read_area(reader, node, data, encoding, compression);
}
