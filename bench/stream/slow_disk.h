/* Generated sheets, N.json with N.png, behind file hooks that add 5 ms to every read and note who read. */
#ifndef BENCH_STREAM_SLOW_DISK_H
#define BENCH_STREAM_SLOW_DISK_H

#include "common/bench.h"

#include <pthread.h>
#include <throng/files.h>

/* Each sheet has one clip, "idle", over all its images. */
enum { SHEET_COLUMNS = 4, SHEET_ROWS = 3, SHEET_IMAGES = SHEET_COLUMNS * SHEET_ROWS, IMAGE_SIDE = 96 };

typedef struct disk_sheet {
    tg_bytes atlas, picture;
    atomic_bool was_read;
} disk_sheet;

typedef struct slow_disk {
    disk_sheet *sheets;
    uint32_t sheet_count;
    pthread_t game_thread;
    atomic_uint reads, game_thread_reads;
} slow_disk;

/* Call it on the game's thread. */
throng_file_hooks slow_disk_open(slow_disk *disk, uint32_t sheet_count);
void slow_disk_close(slow_disk *disk);

#endif
