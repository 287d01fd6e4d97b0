/* A sheet in each format, which shows one pixel. Link test_samples. */
#ifndef TEST_ASSETS_SAMPLES_H
#define TEST_ASSETS_SAMPLES_H

#include "files/zip_writer.h"

enum { SAMPLES = 11 };

extern const char *const sample_paths[SAMPLES];

/* Their files, up to one with no name, which last until the next call. Only the pictures depend on the letter, which is
 * a colour, so an atlas reloads because of a file that it refers to. */
const zip_entry *make_samples(char letter);

#endif
