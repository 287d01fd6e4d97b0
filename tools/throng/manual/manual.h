/* The manual page and the shells' completions, written to stdout from the commands' option tables. */
#ifndef MANUAL_MANUAL_H
#define MANUAL_MANUAL_H

#include "command.h"

/* A list of commands ends with one that has no name. */
typedef struct manual_format {
    const char *name;
    void (*begin)(const command *commands);
    void (*describe)(const command *which, const cli *line);
    void (*end)(void);
} manual_format;

extern const manual_format man_format, bash_format, zsh_format, fish_format;

/* Returns the status to exit with. */
int write_manual(const char *format, const command *commands);

/* ---- For the formats ---- */

/* What a shell can offer for an option's value. */
typedef enum completion { COMPLETE_FLAG, COMPLETE_CHOICE, COMPLETE_FOLDER, COMPLETE_FILE, COMPLETE_NOTHING } completion;

completion completion_of(const cli_option *option);

/* Prints the text, with each of `special` replaced by the string of the same position. */
void print_escaped(const char *text, const char *special, const char *const *replacements);

/* The words of a choice, with spaces between. */
void print_choices(const cli_option *option);

#endif
