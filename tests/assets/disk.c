#include "assets/disk.h"

#include "assets/game.h"
#include "common/png.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

disk *disk_open(void) {
    disk *d = calloc(1, sizeof *d);
    require(d);
    require(pthread_mutex_init(&d->lock, NULL) == 0);
    d->game_thread = pthread_self();
    return d;
}

void disk_close(disk *d) {
    for (size_t i = 0; i < d->count; i++) {
        free(d->files[i].bytes);
    }
    pthread_mutex_destroy(&d->lock);
    free(d);
}

static disk_file *find(disk *d, const char *name) {
    for (size_t i = 0; i < d->count; i++) {
        if (strcmp(d->files[i].name, name) == 0) {
            return &d->files[i];
        }
    }
    return NULL;
}

static throng_file_status status_hook(void *user, const char *path) {
    disk *d = user;
    throng_file_status status = {0};
    d->game_thread_looks += pthread_equal(pthread_self(), d->game_thread) != 0;
    pthread_mutex_lock(&d->lock);
    const disk_file *file = find(d, path);
    if (file && file->bytes) {
        status = (throng_file_status){THRONG_FILE_REGULAR, file->size, file->version};
    }
    pthread_mutex_unlock(&d->lock);
    return status;
}

static bool read_hook(void *user, const char *path, void *bytes, size_t size) {
    disk *d = user;
    bool on_game_thread = pthread_equal(pthread_self(), d->game_thread);
    d->game_thread_reads += on_game_thread;
    d->stalled_reads += d->stalled;
    if (d->microseconds) {
        usleep(d->microseconds);
    }
    while (d->stalled && !on_game_thread) {
        usleep(500);
    }
    pthread_mutex_lock(&d->lock);
    disk_file *file = find(d, path);
    if (file && file->vanishes) {
        free(file->bytes);
        file->bytes = NULL;
        file->vanishes = false;
    }
    bool whole = file && file->bytes && file->size == size;
    if (whole) {
        memcpy(bytes, file->bytes, size);
        file->reads++;
        file->read_as = ++d->reads;
    }
    pthread_mutex_unlock(&d->lock);
    return whole;
}

throng_mount disk_mount(disk *d, throng_context *context) {
    return throng_add_mount(
        context, &(throng_mount_desc){.path = "disk", .hooks = {.status = status_hook, .read = read_hook, .user = d}});
}

disk_file *disk_file_named(disk *d, const char *name) {
    require(d->count < COUNT(d->files));
    pthread_mutex_lock(&d->lock);
    disk_file *file = find(d, name);
    if (!file) {
        file = &d->files[d->count++];
        snprintf(file->name, sizeof file->name, "%s", name);
    }
    pthread_mutex_unlock(&d->lock);
    return file;
}

void disk_write(disk *d, const char *name, const void *bytes, size_t size) {
    disk_file *file = disk_file_named(d, name);
    uint8_t *copy = malloc(size + 1);
    require(copy);
    memcpy(copy, bytes, size);
    pthread_mutex_lock(&d->lock);
    free(file->bytes);
    file->bytes = copy;
    file->size = size;
    file->version++;
    pthread_mutex_unlock(&d->lock);
}

void disk_write_png(disk *d, const char *name, picture art) {
    tg_bytes png = encode_png(art);
    disk_write(d, name, png.data, png.size);
    free(png.data);
}

void disk_write_text(disk *d, const char *name, const char *text) {
    disk_write(d, name, with_double_quotes(text).text, strlen(text));
}
