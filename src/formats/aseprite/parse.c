/* An Aseprite file's header, its frames, and the chunks in them. */
#include "formats/aseprite/chunks.h"
#include "formats/codecs.h"

enum { HEADER_SIZE = 128, FRAME_MAGIC = 0xF1FA, CHUNK_HEADER_SIZE = 6 };

static bool parse_chunks(tg_ase_parser *state, tg_cursor *frame, uint32_t count) {
    for (; count > 0; count--) {
        size_t offset = (size_t)(frame->at - state->document->input->bytes);
        uint32_t size = tg_take_u32(frame);
        uint16_t type = tg_take_u16(frame);
        tg_cursor chunk = tg_take_cursor(frame, size < CHUNK_HEADER_SIZE ? SIZE_MAX : size - CHUNK_HEADER_SIZE);
        if (frame->overrun) {
            return DAMAGED(state, "byte %zu: a chunk does not fit in its frame", offset);
        }
        if (!tg_ase_parse_chunk(state, type, chunk)) {
            return TG_FAIL_IN(state->error, "byte %zu", offset);
        }
    }
    return true;
}

static bool parse_frame(tg_ase_parser *state, tg_cursor *file) {
    tg_ase_document *document = state->document;
    uint32_t size = tg_take_u32(file);
    tg_cursor frame = tg_take_cursor(file, TG_MAX(size, 4) - 4);
    if (file->overrun) {
        return DAMAGED(state, "the file is cut short");
    }
    uint16_t magic = tg_take_u16(&frame);
    uint32_t short_count = tg_take_u16(&frame);
    uint16_t milliseconds = tg_take_u16(&frame);
    tg_take(&frame, 2);
    uint32_t long_count = tg_take_u32(&frame);
    if (frame.overrun || magic != FRAME_MAGIC) {
        return DAMAGED(state, "its header is damaged");
    }
    tg_span cels = {document->cels.count, 0};
    state->latest_cel = TG_NONE;
    if (!parse_chunks(state, &frame, TG_OR(long_count, short_count))) {
        return false;
    }
    cels.count = document->cels.count - cels.first;
    tg_timeline_frame timing = {.hold = TG_OR(milliseconds, state->fallback_milliseconds) * THRONG_MILLISECOND};
    return PUSH(state, &document->frames, cels) && PUSH(state, &document->timeline.frames, timing);
}

static bool parse_header(tg_ase_parser *state, tg_cursor header, uint32_t *frame_count) {
    tg_ase_document *document = state->document;
    tg_take(&header, 6);
    *frame_count = tg_take_u16(&header);
    document->canvas.width = tg_take_u16(&header);
    document->canvas.height = tg_take_u16(&header);
    uint16_t depth = tg_take_u16(&header);
    state->flags = tg_take_u32(&header);
    state->fallback_milliseconds = tg_take_u16(&header);
    tg_take(&header, 8);
    document->clear_index = tg_take_u8(&header);
    tg_take(&header, 5);
    uint8_t pixel_width = tg_take_u8(&header);
    uint8_t pixel_height = tg_take_u8(&header);
    if (header.overrun) {
        return DAMAGED(state, "the file is cut short in its header");
    }
    if (depth != 8 && depth != 16 && depth != 32) {
        return DAMAGED(state, "the header gives %u bits a pixel, and not 8, 16 or 32", depth);
    }
    if (*frame_count == 0 || document->canvas.width == 0 || document->canvas.height == 0) {
        return DAMAGED(state, "the header gives no frames, or a canvas of no size");
    }
    if (pixel_width && pixel_height && pixel_width != pixel_height) {
        tg_warn(document->input->reader, "%s: its pixels are %u:%u, but are drawn square unless the sprite is scaled",
                document->input->path, pixel_width, pixel_height);
    }
    document->pixel_bytes = depth / 8;
    return tg_check_picture_size(&document->input->reader->limits, document->canvas.width, document->canvas.height,
                                 state->error);
}

bool tg_ase_parse(const tg_input *input, tg_ase_document *document, tg_error *error) {
    *document = (tg_ase_document){.input = input};
    tg_ase_parser state = {.document = document, .allocator = input->reader->allocator, .error = error};
    tg_cursor file = tg_cursor_over(input->bytes, input->size);
    uint32_t frame_count;
    bool parsed = parse_header(&state, tg_take_cursor(&file, HEADER_SIZE), &frame_count);
    for (; parsed && state.frame < frame_count; state.frame++) {
        parsed = parse_frame(&state, &file) || TG_FAIL_IN(error, "frame %u", state.frame);
    }
    tg_map_release(state.allocator, &state.cels);
    tg_map_release(state.allocator, &state.tilesets);
    TG_RELEASE(state.allocator, &state.text);
    return parsed;
}

void tg_ase_release(tg_ase_document *document) {
    const throng_allocator *allocator = document->input->reader->allocator;
    for (uint32_t i = 0; i < document->tilesets.count; i++) {
        tg_free(allocator, document->tilesets.items[i].unpacked);
    }
    TG_RELEASE(allocator, &document->layers);
    TG_RELEASE(allocator, &document->cels);
    TG_RELEASE(allocator, &document->frames);
    TG_RELEASE(allocator, &document->tilesets);
    TG_RELEASE(allocator, &document->palette);
    tg_timeline_release(allocator, &document->timeline);
    tg_names_release(allocator, &document->texts);
}
