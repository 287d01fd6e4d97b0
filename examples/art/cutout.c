#include "cutout.h"

#include "common/json_writer.h"
#include "output.h"

#include <assert.h>
#include <stdlib.h>

enum { MAX_PIECES = 6 };

struct cutout {
    const char *folder, *name;
    canvas page; /* a row of cells */
    int cell_width, piece_count;
    json_writer json;
    bool has_clips;
};

cutout *new_cutout(const char *folder, const char *name, int cell_width, int cell_height) {
    cutout *c = must_allocate(1, sizeof *c);
    *c = (cutout){folder, name, new_canvas(MAX_PIECES * cell_width, cell_height), cell_width,
                  .json.out = begin_file(folder, name, "sheet.json")};
    char picture[64];
    snprintf(picture, sizeof picture, "%s.png", name);
    json_begin_object(&c->json, NULL, JSON_LINES);
    json_put_number(&c->json, "throng_sheet", 1);
    json_begin_array(&c->json, "sources", JSON_ONE_LINE);
    json_begin_object(&c->json, NULL, JSON_ONE_LINE);
    json_put_text(&c->json, "path", picture);
    json_begin_object(&c->json, "slice", JSON_ONE_LINE);
    JSON_PUT_FLOATS(&c->json, "grid", (float)cell_width, (float)cell_height);
    json_end_object(&c->json);
    json_end_object(&c->json);
    json_end_array(&c->json);
    json_begin_object(&c->json, "images", JSON_LINES);
    return c;
}

void add_piece(cutout *c, const char *name, canvas picture, int pivot_x, int pivot_y) {
    assert(!c->has_clips && c->piece_count < MAX_PIECES);
    paste(&c->page, &picture, c->piece_count * c->cell_width, 0);
    free_canvas(&picture);

    char cell[16];
    snprintf(cell, sizeof cell, "%d", c->piece_count++);
    json_begin_object(&c->json, cell, JSON_ONE_LINE);
    json_put_text(&c->json, "name", name);
    JSON_PUT_FLOATS(&c->json, "pivot", (float)pivot_x, (float)pivot_y);
    json_end_object(&c->json);
}

part place(const char *piece, double x, double y, double rotation, double scale) {
    double cosine = cos(rotation) * scale;
    double sine = sin(rotation) * scale;
    return (part){piece, {cosine, sine, -sine, cosine, x, y}, 1, 0};
}

static float rounded(double value) {
    return (float)(round(value * 1000) / 1000 + 0.0);
}

void add_part(cutout *c, part p) {
    float matrix[6];
    for (int i = 0; i < 6; i++) {
        matrix[i] = rounded(p.matrix[i]);
    }
    json_begin_object(&c->json, NULL, JSON_ONE_LINE);
    json_put_text(&c->json, "image", p.piece);
    json_put_floats(&c->json, "matrix", matrix, 6);
    if (p.opacity < 1) {
        JSON_PUT_FLOATS(&c->json, "multiply", 1, 1, 1, rounded(p.opacity));
    }
    if (p.glow > 0) {
        JSON_PUT_FLOATS(&c->json, "add", rounded(p.glow), rounded(p.glow), rounded(p.glow), 0);
    }
    json_end_object(&c->json);
}

void add_timeline(cutout *c, const char *name, int frames, int milliseconds, cutout_pose *pose, const void *user) {
    if (!c->has_clips) {
        json_end_object(&c->json);
        json_begin_object(&c->json, "clips", JSON_LINES);
        c->has_clips = true;
    }
    json_begin_object(&c->json, name, JSON_LINES);
    json_put_number(&c->json, "ms", milliseconds);
    json_begin_array(&c->json, "frames", JSON_LINES);
    for (int frame = 0; frame < frames; frame++) {
        json_begin_object(&c->json, NULL, JSON_LINES);
        json_begin_array(&c->json, "parts", JSON_LINES);
        pose(c, (double)frame / frames, user);
        json_end_array(&c->json);
        json_end_object(&c->json);
    }
    json_end_array(&c->json);
    json_end_object(&c->json);
}

void save_cutout(cutout *c) {
    json_end_object(&c->json);
    json_end_object(&c->json);
    end_file(c->json.out, c->name);

    canvas used = new_canvas(c->piece_count * c->cell_width, c->page.height);
    paste(&used, &c->page, 0, 0);
    save_png(&used, c->folder, c->name);
    free_canvas(&c->page);
    free(c);
}
