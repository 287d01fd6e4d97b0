/* Unpacks cels and blends them onto a surface. */
#ifndef TG_FORMATS_ASEPRITE_CELS_H
#define TG_FORMATS_ASEPRITE_CELS_H

#include "files/zlib_stream.h"
#include "formats/aseprite/blend.h"
#include "formats/aseprite/document.h"

/* Some of the canvas. */
typedef struct tg_ase_surface {
    throng_color *pixels;
    tg_area area;
} tg_ase_surface;

/* Zero it, and set `document`. It must not move once it has drawn. */
typedef struct tg_ase_compositor {
    tg_ase_document *document;
    throng_color palette[256];
    z_stream stream;
    throng_allocator stream_allocator;
    bool has_stream;
    size_t tileset_bytes;
    TG_ARRAY(uint8_t) rows;
    TG_ARRAY(throng_color) colors;
} tg_ase_compositor;

/* What the cel covers of the canvas. */
tg_area tg_ase_cel_area(const tg_ase_document *document, const tg_ase_cel *cel);

/* What lies outside the surface is left out. */
bool tg_ase_draw_cel(tg_ase_compositor *compositor, const tg_ase_cel *cel, tg_ase_mode mode, tg_ase_surface surface,
                     tg_error *error);

void tg_ase_compositor_release(tg_ase_compositor *compositor);

#endif
