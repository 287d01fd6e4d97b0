/* Reading one sample, as the library does when a game loads it. */
#ifndef BENCH_READERS_READING_H
#define BENCH_READERS_READING_H

#include "content/model/rig.h"
#include "formats/material/material_text.h"
#include "formats/pack/usage.h"

/* What was read, so that it can be held until the clock has stopped. */
typedef struct reading {
    throng_allocator allocator;
    tg_reader reader;
    tg_sheet sheet;
    tg_rig rig;
    tg_model model;
    tg_usage usage;
    tg_material_text material;
} reading;

/* Returns how many things it found: images, clips and props, spans or uniforms. Exits on failure. */
typedef uint32_t read_function(reading *held, const char *path);

read_function read_sheet, read_archive, read_rig, read_model, read_usage, read_material;

void begin_reading(reading *held);
void end_reading(reading *held);

#endif
