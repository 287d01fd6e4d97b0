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

/* Each digit of `layout` writes the next number in that many bytes, little-endian, and each full stop a zero byte. */
void put_numbers(FILE *file, const char *layout, const uint32_t *numbers);

/* Of a file, or of a folder with all that is in it. */
uint64_t size_of_whole(const char *path);
void remove_whole(const char *path);

enum { TIMELINE_LIMBS = 20 };

#define TIMELINE_FOLDER "timeline"

/* An export from Animate in TIMELINE_FOLDER, whose Animation.json has about this many bytes. */
void write_timeline(long bytes);

#endif
