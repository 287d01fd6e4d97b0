#include "zip_writer.h"

#include <string.h>
#include <zlib.h>

static void put_bytes(zip_bytes *zip, const void *bytes, size_t size) {
    require(zip->size + size <= sizeof zip->data);
    memcpy(zip->data + zip->size, bytes, size);
    zip->size += size;
}

static void put(zip_bytes *zip, uint64_t value, int size) {
    for (int i = 0; i < size; i++) {
        put_bytes(zip, &(uint8_t){(uint8_t)(value >> 8 * i)}, 1);
    }
}

static size_t size_of(const zip_entry *entry) {
    return entry->size ? entry->size : strlen(entry->text);
}

static uLong crc_of(const char *bytes, size_t size) {
    return crc32(0, (const Bytef *)bytes, (uInt)size);
}

static zip_bytes packed(const zip_entry *entry) {
    zip_bytes result = {.size = 0};
    if (entry->method != Z_DEFLATED) {
        put_bytes(&result, entry->text, size_of(entry));
        return result;
    }
    /* A zlib stream is a deflate stream between two bytes of header and four of checksum. */
    uint8_t stream[sizeof result.data];
    uLongf size = sizeof stream;
    require(compress(stream, &size, (const Bytef *)entry->text, (uInt)size_of(entry)) == Z_OK);
    put_bytes(&result, stream + 2, size - 6);
    return result;
}

/* From "version needed" to "extra field length", which both kinds of header have. */
static void put_shared_fields(zip_bytes *zip, const zip_entry *entry, const uint64_t sizes[2], size_t extra_size) {
    put(zip, 45, 2);
    put(zip, entry->flags, 2);
    put(zip, entry->method, 2);
    put(zip, 0x00210000, 4);
    put(zip, crc_of(entry->text, size_of(entry)), 4);
    put(zip, sizes[0], 4);
    put(zip, sizes[1], 4);
    put(zip, strlen(entry->name), 2);
    put(zip, extra_size, 2);
}

static void put_entry(zip_bytes *zip, zip_bytes *directory, const zip_entry *entry, bool zip64) {
    zip_bytes data = packed(entry), extra = {.size = 0};
    uint64_t offset = zip->size;
    uint64_t sizes[2] = {data.size, entry->claimed_size ? entry->claimed_size : size_of(entry)};
    if (zip64) {
        put(&extra, 0x00180001, 4);
        put(&extra, sizes[1], 8);
        put(&extra, sizes[0], 8);
        put(&extra, offset, 8);
        sizes[0] = sizes[1] = offset = UINT32_MAX;
    }
    if (entry->unicode_name) {
        put(&extra, 0x7075, 2);
        put(&extra, 5 + strlen(entry->unicode_name), 2);
        put(&extra, 1, 1);
        put(&extra, crc_of(entry->name, strlen(entry->name)), 4);
        put_bytes(&extra, entry->unicode_name, strlen(entry->unicode_name));
    }
    put_bytes(zip, "PK\3\4", 4);
    put_shared_fields(zip, entry, sizes, extra.size);
    put_bytes(zip, entry->name, strlen(entry->name));
    put_bytes(zip, extra.data, extra.size);
    put_bytes(zip, data.data, data.size);

    put_bytes(directory, "PK\1\2\55\3", 6);
    put_shared_fields(directory, entry, sizes, extra.size);
    put(directory, 0, 6);
    put(directory, entry->is_link ? 0xA1FF0000 : 0, 4);
    put(directory, offset, 4);
    put_bytes(directory, entry->name, strlen(entry->name));
    put_bytes(directory, extra.data, extra.size);
}

zip_bytes make_zip(const zip_entry *entries, bool zip64) {
    zip_bytes zip = {.size = 0}, directory = {.size = 0};
    size_t count = 0;
    for (; entries[count].name; count++) {
        put_entry(&zip, &directory, &entries[count], zip64);
    }
    size_t start = zip.size;
    put_bytes(&zip, directory.data, directory.size);
    if (zip64) {
        const uint64_t fields[] = {0, count, count, directory.size, start};
        put_bytes(&zip, "PK\6\6\54\0\0\0\0\0\0\0\55\0\55\0", 16);
        for (size_t i = 0; i < COUNT(fields); i++) {
            put(&zip, fields[i], 8);
        }
        put_bytes(&zip, "PK\6\7\0\0\0\0", 8);
        put(&zip, start + directory.size, 8);
        put(&zip, 1, 4);
    }
    put_bytes(&zip, "PK\5\6\0\0\0\0", 8);
    put(&zip, zip64 ? UINT32_MAX : count << 16 | count, 4);
    put(&zip, zip64 ? UINT64_MAX : (uint64_t)start << 32 | directory.size, 8);
    put(&zip, 0, 2);
    return zip;
}

void write_zip(const char *path, const zip_entry *entries) {
    zip_bytes zip = make_zip(entries, false);
    write_file(path, zip.data, zip.size);
}
