/* Clips from numbered names, for formats that have no other: walk_01.png, "walk (2).png" and walk/10.png are frames of
 * "walk". */
#ifndef TG_FORMATS_SEQUENCES_H
#define TG_FORMATS_SEQUENCES_H

#include "formats/format.h"

typedef struct tg_numbered_image {
    const char *clip;   /* from tg_sheet_text */
    const char *digits; /* likewise; empty where the name has no number */
    uint32_t image;
    bool bracketed;
} tg_numbered_image;

/* Empty when zeroed. */
typedef struct tg_sequences {
    TG_ARRAY(tg_numbered_image) images;
    size_t max_digits;   /* any before these belong to the clip's name; 0 for no limit */
    bool carries_pivots; /* a frame with no pivot takes that of the one before */
} tg_sequences;

/* Notes the name that the file gives the sheet's latest image. */
bool tg_sequences_note(tg_sequences *sequences, tg_sheet *sheet, const char *name, tg_error *error);

/* Frames that are nothing but numbers make a clip named after the input. */
bool tg_sequences_add_clips(const tg_input *input, tg_sequences *sequences, tg_sheet *sheet, tg_error *error);

/* Whether the name ends as that of a PNG, JPEG or GIF does. */
bool tg_has_picture_extension(const char *name);

#endif
