/* The folder of frames in a zip, deflated as archivers do it. */
#include "reading.h"
#include "samples.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct zip_entry {
    uint32_t offset, checksum, packed_size, size;
} zip_entry;

/* From "version needed" to "extra field length", which both kinds of header have. */
static void put_shared_fields(FILE *file, const zip_entry *entry, const char *name) {
    put_numbers(file, "2..2....4442..",
                (uint32_t[]){20, Z_DEFLATED, entry->checksum, entry->packed_size, entry->size, (uint32_t)strlen(name)});
}

static zip_entry put_entry(FILE *file, const reading *disk, const char *name) {
    tg_bytes bytes;
    tg_error error;
    bench_require(tg_files_read(disk->reader.files, name, NULL, &bytes, &error), "%s", error.message);
    uLongf size = compressBound(bytes.size);
    uint8_t *stream = bench_alloc(size, 1);
    bench_require(compress(stream, &size, bytes.data, bytes.size) == Z_OK, "cannot compress %s", name);

    /* A zlib stream is a deflate stream between two bytes of header and four of checksum. */
    zip_entry entry = {(uint32_t)ftell(file), (uint32_t)crc32_z(0, bytes.data, bytes.size), (uint32_t)size - 6,
                       (uint32_t)bytes.size};
    fputs("PK\3\4", file);
    put_shared_fields(file, &entry, name);
    fputs(name, file);
    fwrite(stream + 2, 1, entry.packed_size, file);
    free(stream);
    tg_free(&disk->allocator, bytes.data);
    return entry;
}

uint32_t write_zip(const char *path, uint32_t amount) {
    write_folder(ARCHIVED_FOLDER, amount);
    reading disk;
    begin_reading(&disk);
    zip_entry *entries = bench_alloc(amount, sizeof *entries);
    FILE *file = begin_file(path);
    for (uint32_t i = 0; i < amount; i++) {
        entries[i] = put_entry(file, &disk, path_of_frame(ARCHIVED_FOLDER, i).text);
    }
    uint32_t start = (uint32_t)ftell(file);
    for (uint32_t i = 0; i < amount; i++) {
        frame_path name = path_of_frame(ARCHIVED_FOLDER, i);
        fputs("PK\1\2\24\3", file);
        put_shared_fields(file, &entries[i], name.text);
        put_numbers(file, "..........4", &entries[i].offset);
        fputs(name.text, file);
    }
    uint32_t directory_size = (uint32_t)ftell(file) - start;
    fputs("PK\5\6", file);
    put_numbers(file, "....2244..", (uint32_t[]){amount, amount, directory_size, start});
    end_file(file);
    free(entries);
    end_reading(&disk);
    remove_whole(ARCHIVED_FOLDER);
    return amount;
}
