/* A fuzz target for each parser. Each is named after its folder of inputs. */
#ifndef TEST_FUZZ_TARGETS_H
#define TEST_FUZZ_TARGETS_H

#include "fuzz/bundle.h"

#include <throng/context.h>

typedef struct fuzz_target {
    const char *name;
    const char *file_name; /* of an input that gives none */
    void (*run)(throng_context *context, const bundle *input);
    bool is_text;
} fuzz_target;

/* Ends with a NULL name. */
extern const fuzz_target fuzz_targets[];

/* Runs one input in a context of its own, with small limits. Fails the test where the library breaks a promise. */
void run_fuzz_target(const fuzz_target *target, const uint8_t *bytes, size_t size, throng_allocator allocator);

#endif
