/* Puts a changed file's checksums right, so that the change reaches the parser behind them. */
#ifndef TEST_FUZZ_SEAL_H
#define TEST_FUZZ_SEAL_H

#include <stddef.h>
#include <stdint.h>

/* Knows PNG, zip, packs, usage logs, and in any file a zlib stream of one stored block, which is how the seeds hold
 * their pixels. A checksum of zero is left wrong, so that refusing one is tried too. */
void seal(uint8_t *bytes, size_t size);

#endif
