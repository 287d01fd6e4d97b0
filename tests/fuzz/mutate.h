/* Changes that leave a file well formed. Random bytes seldom do, and so seldom get past its syntax or its offsets. */
#ifndef TEST_FUZZ_MUTATE_H
#define TEST_FUZZ_MUTATE_H

#include <stddef.h>
#include <stdint.h>

/* Changes a number, a string, or a member with all that it holds. Gives the new size, or 0 where it found nothing to
 * change. `words` may become strings or keys. */
size_t mutate_text(uint8_t *bytes, size_t size, size_t capacity, uint64_t seed, const char *const *words,
                   size_t word_count);

/* Overwrites a few bytes with an integer or a float that is often mishandled, or moves one by a little. */
void mutate_field(uint8_t *bytes, size_t size, uint64_t seed);

#endif
