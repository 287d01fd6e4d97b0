/* Files in memory, behind the host's hooks: their reads are counted, and can be held up or made to fail. */
#ifndef TEST_ASSETS_DISK_H
#define TEST_ASSETS_DISK_H

#include "scene/scene.h"

#include <pthread.h>

typedef struct disk_file {
    char name[32];
    uint8_t *bytes; /* NULL once deleted */
    size_t size;
    uint64_t version;
    int reads;
    int read_as;   /* its last read was this one of the disk's, from 1 */
    bool vanishes; /* is deleted between the next look at it and the read */
} disk_file;

typedef struct disk {
    pthread_mutex_t lock;
    pthread_t game_thread;
    disk_file files[64];
    size_t count;
    atomic_int reads, game_thread_reads, game_thread_looks;
    atomic_bool stalled; /* a read on a worker waits while this is set */
    atomic_int stalled_reads;
    atomic_uint microseconds; /* that each read takes */
} disk;

disk *disk_open(void);

/* After every context that has it mounted. */
void disk_close(disk *d);

throng_mount disk_mount(disk *d, throng_context *context);

/* The entry, which is made if need be. */
disk_file *disk_file_named(disk *d, const char *name);

void disk_write(disk *d, const char *name, const void *bytes, size_t size);
void disk_write_png(disk *d, const char *name, picture art);

/* With ' for ". */
void disk_write_text(disk *d, const char *name, const char *text);

#endif
