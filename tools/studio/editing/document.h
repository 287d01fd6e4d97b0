/* One sheet being edited: the text of its sheet file, every earlier text, and the sheet that the text loads as.
 *
 * Any other file is edited through a sheet file beside it, which exists only in memory until it is saved. */
#ifndef STUDIO_DOCUMENT_H
#define STUDIO_DOCUMENT_H

#include "picture_cache.h"

#include <jansson.h>

/* A frame that is left out, because its sprite is no longer in the picture. */
typedef struct frame_gap {
    const char *clip, *image;
    uint32_t frame; /* as the file counts */
} frame_gap;

/* A sprite of the sliced picture. Both count from 0, and leave out what is blank. */
typedef struct sliced_sprite {
    const char *name; /* in the source's list, before any prefix or new name */
    uint32_t row, column;
} sliced_sprite;

/* Of a sheet file's tree, which may be NULL. */
static inline json_t *first_source(const json_t *tree) {
    return json_array_get(json_object_get(tree, "sources"), 0);
}

/* What loading a text gave. */
typedef struct loaded_sheet {
    tg_sheet sheet;
    json_t *tree; /* of the text, to read only; NULL where the asset was read by itself */
    tg_names warnings;
    TG_ARRAY(frame_gap) gaps;

    /* Of the first source, where that is a picture. */
    char *art, *keys;
    json_t *slice;                   /* NULL where it is not sliced */
    TG_ARRAY(sliced_sprite) sprites; /* they are the sheet's first images */
} loaded_sheet;

typedef struct document_step {
    char *text;
    const char *label; /* of the edit that led here */
    uint32_t action;   /* the same in each document that one action changed; otherwise 0 */
} document_step;

typedef struct document {
    const tg_reader *reader;
    char *path;  /* of the sheet file */
    char *asset; /* what it overrides, until it has been saved; otherwise NULL */
    bool read_only;
    bool reads_companions; /* from the next load on */

    TG_ARRAY(document_step) steps;
    uint32_t step, text_revision; /* the second counts the changes of step */
    uint32_t undone_action;       /* the last that was taken back here, until it is done again */
    char *saved;                  /* the text that needs no saving */
    bool conflict;                /* the file changed under unsaved edits */
    bool vanished;                /* the file was removed, so that only saving keeps it */
    tg_dep_list deps;             /* of the latest load, for a watcher to take */
    picture_cache pictures;

    loaded_sheet now;                 /* the last that loaded, and empty before any has */
    uint32_t revision, disk_revision; /* count the changes to `now`, and to the files that it came from */
    tg_error problem;                 /* why the text does not load as things stand, or THRONG_OK */
    tg_error failure;                 /* why the last edit or save was refused */
    char notice[256];                 /* what else the last edit had to change, or "" */

    /* A load replaces the files that are watched, so it must notice what has changed since the last. */
    uint64_t file_stamp, source_stamps; /* the first is from just before the sheet file was read */
    bool needs_refresh;

    /* With the first set, opening, an undo, a refresh or a text that is taken leaves `now` as it was, and sets the
     * second. Call document_reload, on any thread, before the next edit. */
    bool defers_loads, needs_load;

    bool borrows_now;   /* see document_detach */
    uint64_t backed_up; /* the revisions that its recovery copy has, or 0 for none */
} document;

/* The sheet file through which `path` is edited, for the caller to free. NULL when out of memory. */
char *document_path_for(const tg_reader *reader, const char *path);

/* A file that does not load still opens, with a `problem`. NULL when out of memory. */
document *document_open(const tg_reader *reader, const char *path, bool defers_loads);
void document_close(document *doc);

/* A second document with the same text and no history, to try edits on. NULL when out of memory. */
document *document_fork(const document *doc);

/* Lets another thread edit or reload `work` while this one goes on reading `doc`, which must not change
 * until it takes the result. */
bool document_detach(const document *doc, document *work);
void document_rejoin(document *doc, const document *work);

/* What the folder's list calls it. */
static inline const char *document_entry(const document *doc) {
    return doc->asset ? doc->asset : doc->path;
}

const char *document_text(const document *doc);
bool document_is_dirty(const document *doc);

/* Whether the sheet is just what `asset` gives. */
bool document_is_untouched_asset(const document *doc);

/* The label of what each would take back or do again, or NULL. */
const char *document_undo_label(const document *doc);
const char *document_redo_label(const document *doc);
bool document_undo(document *doc);
bool document_redo(document *doc);

/* Writes the sheet file alone, whole or not at all. Refuses, and sets `conflict`, where someone else has changed it. */
bool document_save(document *doc);

/* Call when any of its files has changed. New text on disk is taken up, unless there are unsaved edits. */
void document_refresh(document *doc);

/* Loads the text again, as `needs_load` or a change to `reads_companions` calls for. */
void document_reload(document *doc);

/* Ends a conflict. Taking the disk's text can be undone. */
void document_resolve(document *doc, bool keep_edits);

/* Makes a copy of the text one step, whether or not it loads or differs. */
bool document_take_text(document *doc, const char *text, const char *label, uint32_t action);

/* ---- For edits ---- */

/* The text as a tree to change, or NULL with a `failure`. */
json_t *document_begin(document *doc);

/* Takes `root` over. Where `ok`, and the result loads, it becomes one step to undo. `label` is not copied. */
bool document_commit(document *doc, json_t *root, bool ok, const char *label);

#endif
