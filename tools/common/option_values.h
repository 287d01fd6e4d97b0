#ifndef COMMON_OPTION_VALUES_H
#define COMMON_OPTION_VALUES_H

#include "common/options.h"

/* Stores an option's value. The message says what it takes instead: "takes a number". */
bool cli_store(const cli_option *option, const char *text, tg_error *error);

/* The word's position in "a|b|c", or -1. */
int cli_find_word(const char *words, const char *word);

#endif
