/* A sheet as plain data. Every 2D reader builds one of these, through the functions here, which check the limits.
 *
 * Add images, then for each clip: tg_sheet_add_clip, and for each of its frames tg_sheet_add_frame followed by the
 * frame's parts, markers and events. End with tg_sheet_finish. Until then a reader may edit any field in place. */
#ifndef TG_CONTENT_SHEET_H
#define TG_CONTENT_SHEET_H

#include "base/error.h"
#include "base/maths.h"
#include "base/names.h"
#include "content/clock.h"

#include <throng/sprite.h>

/* Columns or rows of a nine-slice that stretch, in untrimmed pixels. An axis has its runs in order, without overlap;
 * one of no length is a centre of no width. An axis with none stretches whole. */
typedef struct tg_stretch {
    int32_t start, length;
} tg_stretch;

typedef struct tg_marker {
    const char *name;
    throng_rect box; /* around the pivot; a point has no size */
} tg_marker;

typedef struct tg_image {
    const char *name;
    int32_t width, height; /* untrimmed; either may be 0 */
    tg_area opaque;        /* around the pixels that are not wholly transparent; of no size where there are none */
    tg_area stored;        /* what `pixels` holds: `opaque`, and a clear rim on each side that was trimmed */
    uint8_t *pixels;       /* upright RGBA with straight alpha, zero where clear; NULL if empty or dropped */
    tg_area reserved; /* of no size until tg_image_write; then it holds `opaque`, and `stored` is made for it instead */
    tg_area source;   /* as it lies in the source picture, where `has_source` */
    bool has_source;
    bool has_pivot;        /* the art gave one; otherwise `pivot` is the centre, rounded down */
    throng_vec2 pivot;     /* pixels from the untrimmed top left */
    float density;         /* pixels for each world unit */
    float distance_spread; /* not 0 in a distance field: how many pixels from an edge its alpha reaches 0 and 1 */
    bool nine_slice, tiled;
    tg_span stretch_x, stretch_y; /* in `stretches` */
    bool has_padding;             /* otherwise the content goes inside the borders */
    throng_insets padding;
    tg_span markers; /* those of the image drawn by itself; a frame has its own */
} tg_image;

/* See companions.h. In a set of kinds, each has the bit of its number. */
enum { TG_NORMAL, TG_EMISSIVE, TG_MASK, TG_COMPANION_KINDS, TG_ALL_COMPANIONS = (1 << TG_COMPANION_KINDS) - 1 };

typedef struct tg_companion {
    uint8_t *pixels; /* RGBA, of the image's stored area; NULL if dropped */
    size_t bytes;
    uint64_t key; /* of those pixels in a pack, or 0 */
} tg_companion;

typedef struct tg_part {
    uint32_t image;
    throng_affine matrix; /* from the untrimmed image's pixels to the frame, whose origin is the pivot */
    float multiply[4];    /* colour = colour * multiply + add, on straight RGBA from 0 to 1 */
    float add[4];
    uint32_t blend; /* a throng_blend, used where the sprite's own is normal */
} tg_part;

enum { TG_LAST_BLEND = THRONG_BLEND_DIFFERENCE };

/* As files spell them, in order, and ending in NULL. */
extern const char *const tg_blend_names[];
extern const char *const tg_mode_names[]; /* from THRONG_MODE_LOOP */

/* Whether the span lies within an array of this many items. */
static inline bool tg_span_fits(tg_span span, uint32_t count) {
    return span.first <= count && span.count <= count - span.first;
}

typedef struct tg_frame {
    throng_time hold;
    tg_span parts, markers, events;
} tg_frame;

typedef struct tg_clip {
    const char *name;
    tg_span frames;
    throng_mode mode; /* never THRONG_MODE_DEFAULT */
    bool reverse;
    uint32_t repeat;       /* passes, up to 65,535; 0 is endless */
    const char *next_name; /* the clip that follows, or NULL; from tg_sheet_text */

    /* Set by tg_sheet_finish. */
    tg_box bounds;      /* of every frame, untrimmed */
    tg_box opaque;      /* of every frame's stored pixels */
    uint32_t max_parts; /* in any one frame */
} tg_clip;

/* Its `repeat` as it is played: two of the modes leave no choice. */
static inline uint32_t tg_clip_passes(const tg_clip *clip) {
    return clip->mode == THRONG_MODE_ONCE ? 1 : clip->mode == THRONG_MODE_MANUAL ? 0 : clip->repeat;
}

/* A row of a sheet's font. Lengths are in pixels. */
typedef struct tg_font_row {
    uint32_t kind;
    uint32_t first, second;
    float values[3];
} tg_font_row;

enum {
    TG_FONT_METRICS,   /* the first row; the values are the size, the ascent and the line's height */
    TG_FONT_CHARACTER, /* `first` shows the image `second`, or TG_NONE; its advance, and its origin in that image */
    TG_FONT_KERNING    /* between two characters; the amount */
};

/* See effects.h. */
typedef struct tg_effect_layer tg_effect_layer;

typedef struct tg_effect {
    const char *name;
    tg_span layers;
} tg_effect;

typedef struct tg_sheet {
    const throng_allocator *allocator;
    throng_limits limits;

    TG_ARRAY(tg_image) images;
    TG_ARRAY(tg_clip) clips;
    TG_ARRAY(tg_frame) frames;
    TG_ARRAY(tg_part) parts;
    TG_ARRAY(tg_marker) markers;
    TG_ARRAY(const char *) events;
    TG_ARRAY(tg_stretch) stretches;
    TG_ARRAY(tg_companion) companions; /* of each kind for each image, as far as any has one */
    const char *companion_fault;       /* why a file that seemed to be one is not used, or NULL */
    TG_ARRAY(tg_font_row) font;        /* empty unless it is one; checked only when it is loaded as one */
    TG_ARRAY(tg_effect) effects;
    TG_ARRAY(tg_effect_layer) effect_layers;
    size_t pixel_bytes;

    tg_names texts;
    tg_map images_by_name, clips_by_name, effects_by_name; /* keyed by number in `texts` */
    tg_map repeats;                                        /* the last suffix given to each repeated name */

    /* Set by tg_sheet_finish. */
    throng_time *ends;  /* for each frame, when it ends within its clip */
    tg_timing *timings; /* for each clip */
} tg_sheet;

/* `allocator` must outlive the sheet, and `limits` have no zeros. Allocates nothing. */
void tg_sheet_init(tg_sheet *sheet, const throng_allocator *allocator, const throng_limits *limits);
void tg_sheet_release(tg_sheet *sheet);

/* A copy that lasts as long as the sheet, with any invalid UTF-8 replaced. NULL when out of memory. */
const char *tg_sheet_text(tg_sheet *sheet, const char *text);

/* TG_NONE where there is none. */
uint32_t tg_sheet_find_image(const tg_sheet *sheet, const char *name);
uint32_t tg_sheet_find_clip(const tg_sheet *sheet, const char *name);

/* ---- Building ----
 * Messages give the cause but not the file. A NULL or empty name becomes the index, and a repeated one gets the suffix
 * "_2", "_3" and so on. A returned pointer lasts until the next of its kind is added; NULL is failure. */

/* Pixels for an image, read in place from a larger picture. Signed steps let a turned region be read upright. */
typedef struct tg_pixel_view {
    const uint8_t *first;     /* RGBA of the upright top left pixel; NULL for none */
    ptrdiff_t x_step, y_step; /* bytes to the pixel on its right, and to the one below */
    tg_area area;             /* where these pixels go on the untrimmed canvas; what hangs over is cut off */
} tg_pixel_view;

/* The view of a whole, tightly packed picture. */
tg_pixel_view tg_view_of_pixels(const uint8_t *pixels, int32_t width, int32_t height);

/* Whether a picture of this size is within the limits. Ask before allocating for one. */
bool tg_check_picture_size(const throng_limits *limits, int64_t width, int64_t height, tg_error *error);

/* Whether the limits allow `bytes` of pixels beside `others`. */
bool tg_sheet_has_room(const tg_sheet *sheet, size_t others, size_t bytes, tg_error *error);

/* Copies and trims the pixels, so that an image is the same however it was packed. */
tg_image *tg_sheet_add_image(tg_sheet *sheet, const char *name, int32_t width, int32_t height, tg_pixel_view view,
                             tg_error *error);

/* Makes an image a nine-slice with one stretching run on each axis. Borders that overlap are an error. */
bool tg_sheet_set_borders(tg_sheet *sheet, tg_image *image, int32_t left, int32_t top, int32_t right, int32_t bottom,
                          tg_error *error);
bool tg_sheet_set_stretches(tg_sheet *sheet, tg_image *image, const tg_stretch *x, uint32_t x_count,
                            const tg_stretch *y, uint32_t y_count, tg_error *error);

/* Starts as an endless loop. */
tg_clip *tg_sheet_add_clip(tg_sheet *sheet, const char *name, tg_error *error);

/* To the latest clip. */
tg_frame *tg_sheet_add_frame(tg_sheet *sheet, throng_time hold, tg_error *error);

/* A flip-book frame: one image on its pivot, with the image's markers. Set those and the pivot first. */
tg_frame *tg_sheet_add_image_frame(tg_sheet *sheet, uint32_t image, throng_time hold, tg_error *error);

/* Each lengthens a span, such as &frame->parts or &image->markers, and leaves alone any that shared its run. */
bool tg_sheet_add_part(tg_sheet *sheet, tg_span *parts, const tg_part *part, tg_error *error);
bool tg_sheet_add_marker(tg_sheet *sheet, tg_span *markers, const char *name, throng_rect box, tg_error *error);
bool tg_sheet_add_event(tg_sheet *sheet, tg_span *events, const char *name, tg_error *error);

/* Validates the whole, and works out timings and bounds. */
bool tg_sheet_finish(tg_sheet *sheet, tg_error *error);

/* Works out the clips' bounds again, after a finished sheet's images have changed. */
void tg_sheet_measure_clips(tg_sheet *sheet);

/* Sets *wider to the image with new, larger storage, if that is needed to hold the view's visible pixels. Otherwise its
 * `pixels` are NULL. The room to spare doubles each time. */
bool tg_image_widen(const tg_sheet *sheet, const tg_image *image, tg_pixel_view view, tg_image *wider, tg_error *error);

/* Replaces pixels of an image that needs no widening for them. Returns the area of `pixels` that was written. */
tg_area tg_image_write(tg_image *image, tg_pixel_view view);

/* Works out `opaque` again, after writing this area of the untrimmed image. */
void tg_image_find_opaque(tg_image *image, tg_area written);

/* ---- Reading ---- */

/* From the image's untrimmed pixels to world units around its pivot. */
throng_affine tg_image_matrix(const tg_image *image);

/* The untrimmed image in world units around its pivot. */
static inline tg_box tg_image_box(const tg_image *image) {
    return tg_affine_box(tg_image_matrix(image), (tg_box){0, 0, (float)image->width, (float)image->height});
}

/* The image on its pivot, with no colour change. */
tg_part tg_plain_part(const tg_sheet *sheet, uint32_t image);

/* The image that a flip-book frame shows, or TG_NONE for any other frame. */
uint32_t tg_frame_image(const tg_sheet *sheet, const tg_frame *frame);

/* What lies outside the first and last stretching runs. */
throng_insets tg_image_borders(const tg_sheet *sheet, const tg_image *image);

static inline size_t tg_image_bytes(const tg_image *image) {
    return (size_t)image->stored.width * (size_t)image->stored.height * 4;
}

/* What the GPU holds of the untrimmed image: `stored`, with a rim as wide as a texel of the smallest mip. */
tg_area tg_image_gpu_area(const tg_image *image, uint32_t mips);

/* The view of an image's pixels, for adding it to another sheet. */
tg_pixel_view tg_view_of_image(const tg_image *image);

/* Writes the untrimmed image as width * height * 4 bytes. */
void tg_image_untrim(const tg_image *image, uint8_t *canvas);

/* Frees the pixels of every image and companion, and keeps the rest. */
void tg_sheet_drop_pixels(tg_sheet *sheet);

#endif
