/* A slow software renderer that follows the public headers and shares no code with the library.
 *
 * A GPU may place an edge a little either way, so each pixel is sampled at its centre and just around it, and the
 * canvas keeps the range of colours that could rightly result. */
#ifndef TEST_DRAWING_REFERENCE_H
#define TEST_DRAWING_REFERENCE_H

#include "scene/scene.h"

#define QUARTER_TURN 1.57079632679F

/* Along one axis of a nine-slice, the pixel edges at which it changes between fixed and stretching. */
typedef struct cuts {
    int count;
    int at[4];
} cuts;

/* An image, and what the library should know of it. */
typedef struct art {
    picture pixels;
    throng_image image;
    throng_vec2 pivot;
    cuts cuts[2];
    bool tiled;
} art;

art make_art(scene *s, picture pixels, throng_vec2 pivot);
art make_nine_slice(scene *s, picture pixels, throng_insets borders, bool tiled);

/* Patterned, inside an uneven clear margin, with a clear hole and a half-clear pixel. */
picture figure_picture(uint64_t seed);

typedef struct color_range {
    double low[4], high[4]; /* premultiplied */
} color_range;

typedef struct canvas {
    throng_view view;
    throng_rect scissor; /* a width of 0 is none */
    color_range *pixels;
} canvas;

/* Transparent, with the viewport cleared as the view says. */
canvas start_canvas(const throng_view *view);

void paint(canvas *onto, const throng_sprite *sprite, const art *source);
void paint_part(canvas *onto, const throng_sprite *sprite, const art *source, const throng_part_desc *part);

/* Where a point of the art, measured from its pivot, lands in the world. For sprites with no preset pivot. */
throng_vec2 art_to_world(const throng_sprite *sprite, throng_vec2 at);

/* Frees the canvas and the picture. The rest is a printf format and its arguments. */
void check_painted(picture actual, canvas *expected, const char *what, const char *file, int line);
#define assert_painted(actual, expected, ...) \
    check_painted(actual, expected, path_of(__VA_ARGS__).text, __FILE__, __LINE__)

/* Draws one sprite both ways, and compares. */
void check_sprite(scene *s, const throng_sprite *sprite, const art *source, const char *what, const char *file,
                  int line);
#define assert_draws(s, sprite, source, ...) \
    check_sprite(s, sprite, source, path_of(__VA_ARGS__).text, __FILE__, __LINE__)

/* Gives the sprite a random rotation, scale, flip and pivot offset. */
void pose_at_random(throng_sprite *sprite, uint64_t *seed);

throng_material make_material(scene *s, const char *source);
throng_sprite clip_sprite(throng_clip clip, float x, float y);

/* One image for each picture, with its pivot at the top left, and the clips given. */
throng_sheet make_sheet(scene *s, const picture *pictures, uint32_t picture_count, const throng_clip_desc *clips,
                        uint32_t clip_count);

/* Requires that exactly one message was logged since the last call, and that it holds `wanted`. */
void check_logged_once(scene *s, const char *wanted, const char *file, int line);
#define assert_logged_once(s, wanted) check_logged_once(s, wanted, __FILE__, __LINE__)

#endif
