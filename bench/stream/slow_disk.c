#include "slow_disk.h"

#include "common/art.h"
#include "common/png.h"

#include <stdlib.h>
#include <unistd.h>

enum { READ_DELAY_MICROSECONDS = 5000, WIDTH = SHEET_COLUMNS * IMAGE_SIDE, HEIGHT = SHEET_ROWS * IMAGE_SIDE };

/* Encoding thousands would take longer than the tour. Throng cannot tell that two files hold the same. */
enum { DIFFERENT_PICTURES = 512 };

static tg_bytes make_picture(uint32_t sheet) {
    size_t stride = (size_t)WIDTH * 4;
    uint8_t *pixels = bench_alloc(HEIGHT, stride);
    for (size_t i = 0; i < SHEET_IMAGES; i++) {
        uint8_t *corner = pixels + (i / SHEET_COLUMNS * stride + i % SHEET_COLUMNS * 4) * IMAGE_SIDE;
        paint_blob(corner, stride, IMAGE_SIDE, IMAGE_SIDE, sheet * SHEET_IMAGES + (uint32_t)i);
    }
    tg_bytes png;
    tg_error error;
    bench_require(png_encode(pixels, WIDTH, HEIGHT, &png, &error), "%s", error.message);
    free(pixels);
    return png;
}

/* As TexturePacker writes it. */
static tg_bytes make_atlas(uint32_t sheet) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    bench_require(out, "out of memory");
    fputs("{\"frames\": {", out);
    for (int i = 0; i < SHEET_IMAGES; i++) {
        fprintf(out, "%s\"idle_%d\": {\"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}}", i ? ", " : "", i,
                i % SHEET_COLUMNS * IMAGE_SIDE, i / SHEET_COLUMNS * IMAGE_SIDE, IMAGE_SIDE, IMAGE_SIDE);
    }
    fputs("}, \"animations\": {\"idle\": [", out);
    for (int i = 0; i < SHEET_IMAGES; i++) {
        fprintf(out, "%s\"idle_%d\"", i ? ", " : "", i);
    }
    fprintf(out, "]}, \"meta\": {\"image\": \"%u.png\"}}\n", sheet);
    bench_require(fclose(out) == 0, "out of memory");
    return (tg_bytes){(uint8_t *)text, size};
}

static const tg_bytes *find_file(const slow_disk *disk, const char *path, disk_sheet **sheet) {
    char *extension;
    unsigned long index = strtoul(path, &extension, 10);
    if (extension == path || index >= disk->sheet_count) {
        return NULL;
    }
    *sheet = &disk->sheets[index];
    return strcmp(extension, ".json") == 0  ? &(*sheet)->atlas
           : strcmp(extension, ".png") == 0 ? &(*sheet)->picture
                                            : NULL;
}

static throng_file_status file_status(void *user, const char *path) {
    disk_sheet *sheet;
    const tg_bytes *file = find_file(user, path, &sheet);
    return file ? (throng_file_status){THRONG_FILE_REGULAR, file->size, 1} : (throng_file_status){0};
}

static bool read_slowly(void *user, const char *path, void *bytes, size_t size) {
    slow_disk *disk = user;
    disk_sheet *sheet;
    const tg_bytes *file = find_file(disk, path, &sheet);
    if (!file || file->size != size) {
        return false;
    }
    disk->reads++;
    if (pthread_equal(pthread_self(), disk->game_thread)) {
        disk->game_thread_reads++;
    }
    sheet->was_read = true;
    usleep(READ_DELAY_MICROSECONDS);
    memcpy(bytes, file->data, size);
    return true;
}

throng_file_hooks slow_disk_open(slow_disk *disk, uint32_t sheet_count) {
    *disk = (slow_disk){.sheet_count = sheet_count, .game_thread = pthread_self()};
    disk->sheets = bench_alloc(sheet_count, sizeof *disk->sheets);
    for (uint32_t i = 0; i < sheet_count; i++) {
        disk->sheets[i].atlas = make_atlas(i);
        disk->sheets[i].picture =
            i < DIFFERENT_PICTURES ? make_picture(i) : disk->sheets[i % DIFFERENT_PICTURES].picture;
    }
    return (throng_file_hooks){.status = file_status, .read = read_slowly, .user = disk};
}

void slow_disk_close(slow_disk *disk) {
    for (uint32_t i = 0; i < disk->sheet_count; i++) {
        free(disk->sheets[i].atlas.data);
        free(i < DIFFERENT_PICTURES ? disk->sheets[i].picture.data : NULL);
    }
    free(disk->sheets);
}
