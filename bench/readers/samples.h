/* A file of each format, at any size. */
#ifndef BENCH_READERS_SAMPLES_H
#define BENCH_READERS_SAMPLES_H

#include "common/workshop.h"

enum { FRAMES_IN_A_CLIP = 8 };

/* The one folder in a zip or pack. */
#define ARCHIVED_FOLDER "frames"

/* Writes `path`, and whatever it refers to, in the current folder. Its size is in proportion to `amount`. Returns how
 * many things its read_function must find. */
typedef uint32_t write_function(const char *path, uint32_t amount);

/* `amount` is in thousands of pixels. */
write_function write_png, write_jpeg, write_ninepatch;

/* In frames. */
write_function write_gif, write_folder, write_zip, write_aseprite, write_pack;
write_function write_aseprite_json, write_texturepacker, write_sparrow, write_libgdx, write_sheet_file, write_sliced;

/* In thousands of bytes. */
write_function write_animate;

/* In sets of the fan's clips, each with more props. */
write_function write_gltf, write_fbx, write_collada, write_model_pack;

/* In spans, and in uniforms that each have a function. */
write_function write_usage, write_material;

/* Where a frame lies in the square page.png. */
enum { CELL_SIDE = 16 };

typedef struct page {
    int columns, side;
} page;

/* With a gap between its pictures, so that it can be sliced too. */
page write_page(uint32_t frames);

static inline int cell_x(page where, uint32_t frame) {
    return (int)frame % where.columns * CELL_SIDE;
}

static inline int cell_y(page where, uint32_t frame) {
    return (int)frame / where.columns * CELL_SIDE;
}

/* The path that write_folder gives a frame. */
typedef struct frame_path {
    char text[48];
} frame_path;

frame_path path_of_frame(const char *folder, uint32_t frame);

#endif
