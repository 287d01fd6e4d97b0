/* A set of strings, each stored once and numbered from 0. */
#ifndef TG_BASE_NAMES_H
#define TG_BASE_NAMES_H

#include "base/map.h"

/* Empty when zeroed. The strings never move. */
typedef struct tg_names {
    TG_ARRAY(char *) texts;
    tg_map by_hash;
} tg_names;

/* TG_NONE where it is absent. */
uint32_t tg_names_find(const tg_names *names, const char *text);

/* The string's number, old or new; TG_NONE when out of memory. */
uint32_t tg_names_add(const throng_allocator *allocator, tg_names *names, const char *text);

void tg_names_release(const throng_allocator *allocator, tg_names *names);

/* Finds the candidate that a misspelt name most likely meant. Offer each in turn, then read `best`, which stays NULL
 * unless one is close. Letter case counts for almost nothing. */
typedef struct tg_suggestion {
    const char *wanted;
    const char *best;
    uint32_t distance;
} tg_suggestion;

void tg_suggest(tg_suggestion *suggestion, const char *candidate);

/* To end a message with " (did you mean 'name'?)" where there is a best candidate. */
#define TG_SUGGESTION_FORMAT "%s%s%s"
#define TG_SUGGESTION_ARGUMENTS(suggestion) \
    (suggestion).best ? " (did you mean '" : "", TG_OR((suggestion).best, ""), (suggestion).best ? "'?)" : ""

#endif
