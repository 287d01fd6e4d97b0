/* What each kind of chunk adds to a document. parse.c finds the chunks. */
#ifndef TG_FORMATS_ASEPRITE_CHUNKS_H
#define TG_FORMATS_ASEPRITE_CHUNKS_H

#include "formats/aseprite/document.h"

typedef struct tg_ase_parser {
    tg_ase_document *document;
    const throng_allocator *allocator;
    tg_error *error;
    uint32_t flags, frame, top_layers;
    uint16_t fallback_milliseconds;
    bool has_new_palette;
    uint32_t latest_cel; /* to which user data would belong, or TG_NONE */
    tg_map cels;         /* by frame and layer */
    tg_map tilesets;     /* by id */
    TG_ARRAY(char) text;
} tg_ase_parser;

#define PUSH(state, array, value) (TG_PUSH((state)->allocator, array, value) || TG_FAIL_MEMORY((state)->error))
#define DAMAGED(state, ...) TG_FAIL((state)->error, THRONG_ERROR_FORMAT, __VA_ARGS__)

bool tg_ase_parse_chunk(tg_ase_parser *state, uint16_t type, tg_cursor chunk);

#endif
