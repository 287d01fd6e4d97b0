/* The changes that `throng slice` and the studio make to a sheet file's JSON when they slice a picture. All else is
 * left alone. Link throng_slice_edit. */
#ifndef COMMON_SLICE_EDIT_H
#define COMMON_SLICE_EDIT_H

#include "common/options.h"
#include "formats/sheetfile/sheet_file.h"

/* What was not given is NULL, zero, a colour with no alpha, or -1. */
typedef struct slice_request {
    const char *art, *output, *keys, *template_path, *preset;
    cli_size grid;
    int margin, spacing, min_pixels;
    bool keep_empty, add;
    throng_color pivot, connect, nine;
    cli_list markers; /* each a valid NAME=RRGGBB */
} slice_request;

typedef struct slice_edit {
    const throng_allocator *allocator;
    const slice_request *request;
    json_t *root;
    tg_error *error;

    /* Set by point_at_art. */
    json_t *source;
    size_t source_index;
    bool wants_rows; /* the source starts afresh, and so gets a clip for each row */
    bool repointed;  /* it named another picture before */

    /* Filled by record_sprite. */
    json_t *sprites, *rows;
    uint32_t last_row, found, added, gone;
} slice_edit;

/* Finds or adds the picture's source, and gives it the settings that were asked for. */
bool point_at_art(slice_edit *edit);

/* Whether any of the source's sprites has been given a name or a note. */
bool has_edited_sprites(const slice_edit *edit);

/* "#rrggbb" */
json_t *color_text(throng_color color);

/* Loads a sheet file just as a game would, and drops the result. `listener` may be NULL. */
bool try_sheet_file(const tg_json *json, const tg_sprite_listener *listener, tg_error *error);

/* A tg_sprite_listener over a slice_edit. */
bool record_sprite(void *user, const tg_sprite_report *sprite);

/* Puts what was recorded into the JSON. */
bool store_sprites(slice_edit *edit);

#endif
