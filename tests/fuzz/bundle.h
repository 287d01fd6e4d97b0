/* Several files in one input, served from memory. Each follows a line "==> NAME <==", as `tail -n +1 FILE...` prints
 * them, and the first is the one to load. A name that ends in a slash is a folder. */
#ifndef TEST_FUZZ_BUNDLE_H
#define TEST_FUZZ_BUNDLE_H

#include <throng/files.h>

enum { BUNDLE_FILES = 16, BUNDLE_NAME_SIZE = 64 };

typedef struct bundle_file {
    char name[BUNDLE_NAME_SIZE];
    uint8_t *bytes;
    size_t size;
} bundle_file;

typedef struct bundle {
    bundle_file files[BUNDLE_FILES];
    size_t count;
} bundle;

/* The files point into `bytes`. What comes before any such line is a file called `first_name`. */
bundle split_bundle(uint8_t *bytes, size_t size, const char *first_name);

/* A PNG that the bundle lacks is a stock picture, so that an atlas need not carry one; unless its name says "missing".
 */
throng_file_hooks bundle_hooks(bundle *files);

#endif
