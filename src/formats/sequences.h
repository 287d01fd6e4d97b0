/* Clips from numbered names, for formats that have no other: walk_01.png, "walk (2).png" and walk/10.png are frames of
 * "walk". */
#ifndef TG_FORMATS_SEQUENCES_H
#define TG_FORMATS_SEQUENCES_H

#include "formats/format.h"

typedef struct tg_numbered_image {
    const char *prefix; /* all that comes before the number; from tg_sheet_text */
    const char *clip;   /* likewise, less the separators at its end */
    const char *digits; /* likewise; empty where the name has no number */
    uint32_t image;
    tg_area canvas; /* where the untrimmed canvas that the file states lies in the image */
    bool bracketed;
    bool is_symbol; /* the prefix is the name of a symbol in Adobe Animate */
} tg_numbered_image;

/* Empty when zeroed. */
typedef struct tg_sequences {
    TG_ARRAY(tg_numbered_image) images;

    /* A name with no picture's extension is as Adobe Animate writes it: a symbol's name, which may end in a digit or
     * be punctuation, and then four digits. */
    bool names_symbols;
    bool carries_pivots; /* a frame with no pivot takes that of the one before */
} tg_sequences;

/* Notes the name that the file gives the sheet's latest image. */
bool tg_sequences_note(tg_sequences *sequences, tg_sheet *sheet, const char *name, tg_error *error);

/* Frames that are nothing but numbers make a clip named after the input. */
bool tg_sequences_add_clips(const tg_input *input, tg_sequences *sequences, tg_sheet *sheet, tg_error *error);

/* Whether the name ends as that of a PNG, JPEG, GIF or WebP does. */
bool tg_has_picture_extension(const char *name);

#endif
