/* What the parts of `throng check` share. */
#ifndef SHEETS_CHECK_H
#define SHEETS_CHECK_H

#include "common/models.h"

/* A sheet or model that has clips, for comparing with its fellows. */
typedef struct character {
    const char *path;
    uint64_t district; /* a hash of the folder two levels up */
    bool named;        /* it was on the command line */
    tg_indices clips;  /* numbers in `clip_names` */
    tg_indices waived; /* those that its sheet file removes on purpose */
} character;

typedef struct checker {
    throng_allocator allocator;
    tg_names said; /* so that a file that several sheets use is reported once */
    tg_names paths, clip_names;
    TG_ARRAY(character) characters;
    uint32_t checked, errors, warnings, notes;
} checker;

typedef enum verdict { UNREAD, SOUND, FAULTY, FOREIGN } verdict;

/* A file or folder. What is found in it waits until it is known whether another sheet uses it, and so may mend it. */
typedef struct candidate {
    char *path;
    bool is_folder;
    uint32_t end; /* of a folder: the first candidate that is not inside it */
    verdict result;
    char *fault;
    tg_names doubts;
    character cast;
} candidate;

/* A check with findings missing must not pass, so running out of memory ends the program. */
_Noreturn void run_out_of_memory(void);

#define need(allocated) ((allocated) ? (void)0 : run_out_of_memory())

void report_error(checker *check, const char *message);
void report_warning(checker *check, const char *message);
void report_note(checker *check, const char *message);

/* Reads it, and adds the paths that it uses to `used`. */
void examine(checker *check, const source *from, candidate *item, tg_names *used);

/* Counts a clip for the comparison with its fellows. */
void list_clip(checker *check, candidate *item, const char *name);

bool examine_model(checker *check, const tg_reader *reader, candidate *item, tg_error *error);

/* Does nothing unless the source is a pack. */
void check_blocks(checker *check, const source *from);

/* A path from the command line. */
void check_path(checker *check, const char *path);

void compare_fellows(checker *check);

#endif
