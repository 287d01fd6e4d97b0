/* Files that a benchmark makes for itself, in a temporary folder. Link bench_workshop. */
#ifndef BENCH_WORKSHOP_H
#define BENCH_WORKSHOP_H

#include "common/bench.h"

/* Makes it the current folder. It is removed when the program ends. */
void enter_workshop(void);

/* Makes the folders that lead to the file. These exit on failure. */
FILE *begin_file(const char *path);
void end_file(FILE *file);
void save_bytes(const char *path, const void *bytes, size_t size);
void save_png(const char *path, const uint8_t *pixels, int width, int height);

/* An export from Animate in timeline/, whose Animation.json has about this many bytes. */
void write_timeline(long bytes);

#endif
