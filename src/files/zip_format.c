#include "files/zip_format.h"

#include "base/maths.h"
#include "files/zip_name.h"
#include "files/zlib_stream.h"

enum { LOCAL_SIZE = 30, CENTRAL_SIZE = 46, END_SIZE = 22, LOCATOR_SIZE = 20, END64_SIZE = 56, MAX_FIELD_SIZE = 65535 };
enum { MAX_DEFLATE_RATIO = 1032, ZIP64_FIELD = 1 };

static bool read_at(const tg_zip_file *zip, uint64_t offset, void *into, size_t size) {
    if (offset > zip->size || size > zip->size - offset) {
        return false;
    }
    if (zip->bytes) {
        memcpy(into, zip->bytes + offset, size);
        return true;
    }
    size_t got;
    return tg_os_read(zip->file, offset, into, size, &got, zip->failed_read) && got == size;
}

/* A read that fails looks like damage to the code below, or like a record that is absent. */
static bool all_was_read(const tg_zip_file *zip, tg_error *error) {
    if (zip->failed_read->code) {
        *error = *zip->failed_read;
    }
    return !zip->failed_read->code;
}

static bool read_record(const tg_zip_file *zip, uint64_t offset, const char signature[4], uint8_t *into, size_t size) {
    return read_at(zip, offset, into, size) && memcmp(into, signature, 4) == 0;
}

/* ---- The directory ---- */

typedef struct directory {
    uint64_t at, end;
    uint64_t prefix; /* bytes before the zip proper, as in a self-extracting one */
    uint64_t count;
} directory;

/* Accepts the end record at `offset`, if the directory that it describes fits before it. */
static bool take_end_record(const tg_zip_file *zip, uint64_t offset, const uint8_t *end, directory *found) {
    uint64_t count = tg_zip_number(end + 10, 2), size = tg_zip_number(end + 12, 4), start = tg_zip_number(end + 16, 4);
    uint8_t record[END64_SIZE];
    if (read_record(zip, offset - LOCATOR_SIZE, "PK\6\7", record, LOCATOR_SIZE)) {
        uint64_t claimed = tg_zip_number(record + 8, 8);
        offset -= LOCATOR_SIZE + END64_SIZE;
        if (!read_record(zip, offset, "PK\6\6", record, END64_SIZE) &&
            !read_record(zip, offset = claimed, "PK\6\6", record, END64_SIZE)) {
            return false;
        }
        count = tg_zip_number(record + 32, 8);
        size = tg_zip_number(record + 40, 8);
        start = tg_zip_number(record + 48, 8);
    }
    *found = (directory){offset - size, offset, offset - size - start, count};
    return size <= offset && start <= offset - size;
}

static bool find_directory(const tg_zip_file *zip, uint8_t *scratch, directory *found, tg_error *error) {
    size_t tail = (size_t)TG_MIN(zip->size, END_SIZE + MAX_FIELD_SIZE);
    bool readable = read_at(zip, zip->size - tail, scratch, tail);
    for (size_t back = END_SIZE; readable && back <= tail; back++) {
        const uint8_t *end = scratch + tail - back;
        if (memcmp(end, "PK\5\6", 4) != 0) {
            continue;
        }
        uint64_t disk = tg_zip_number(end + 4, 2);
        if (disk != 0 && disk != UINT16_MAX && back == END_SIZE) {
            return TG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "is a part of a split zip file, which is not supported");
        }
        if (take_end_record(zip, zip->size - back, end, found)) {
            return true;
        }
    }
    bool starts_well = read_at(zip, 0, scratch, 2) && memcmp(scratch, "PK", 2) == 0;
    return TG_FAIL(error, THRONG_ERROR_FORMAT, "%s",
                   starts_well ? "the zip file is damaged or cut short: its directory is missing"
                   : zip->size ? "is not a zip file"
                               : "is empty, not a zip file");
}

static const char *method_error(uint64_t method) {
    switch (method) {
    case 0:
    case Z_DEFLATED:
        return NULL;
    case 9:
        return "is packed with Deflate64; only stored and deflated entries are supported";
    case 12:
        return "is packed with bzip2; only stored and deflated entries are supported";
    case 14:
    case 95:
        return "is packed with LZMA; only stored and deflated entries are supported";
    case 93:
        return "is packed with Zstandard; only stored and deflated entries are supported";
    default:
        return "is packed by an unusual method; only stored and deflated entries are supported";
    }
}

static void check_entry(const tg_zip_file *zip, const uint8_t *record, tg_zip_entry *entry) {
    enum { ENCRYPTED = 1, MADE_ON_UNIX = 3, UNIX_LINK = 0xA };
    tg_status *status = &entry->status;
    status->stat_error = method_error(tg_zip_number(record + 10, 2));
    status->stat_error_code = THRONG_ERROR_UNSUPPORTED;
    bool size_is_possible =
        entry->deflated ? status->size / MAX_DEFLATE_RATIO <= entry->packed_size : status->size == entry->packed_size;
    if (record[8] & ENCRYPTED) {
        status->stat_error = "is encrypted, which is not supported";
    } else if (record[5] == MADE_ON_UNIX && record[41] >> 4 == UNIX_LINK) {
        status->stat_error = "is a symbolic link, which is not supported in a zip file";
    } else if (!status->stat_error && (!size_is_possible || entry->packed_size > zip->size)) {
        status->stat_error = "the entry is damaged: its data cannot have the size that it claims";
        status->stat_error_code = THRONG_ERROR_FORMAT;
    }
}

static tg_zip_entry entry_of(const tg_zip_file *zip, const uint8_t *record, tg_zip_span extra) {
    tg_zip_entry entry = {.status = {THRONG_FILE_REGULAR, .size = tg_zip_number(record + 24, 4),
                                     .version = tg_zip_number(record + 16, 4)},
                          .header = tg_zip_number(record + 42, 4),
                          .packed_size = tg_zip_number(record + 20, 4),
                          .deflated = tg_zip_number(record + 10, 2) == Z_DEFLATED};
    /* The zip64 field holds, in this order, only those numbers whose 32-bit fields are 0xFFFFFFFF. */
    uint64_t *numbers[] = {&entry.status.size, &entry.packed_size, &entry.header};
    tg_zip_span wide = tg_zip_find_field(extra, ZIP64_FIELD);
    for (size_t i = 0, used = 0; i < TG_COUNT(numbers) && used + 8 <= wide.size; i++) {
        if (*numbers[i] == UINT32_MAX) {
            *numbers[i] = tg_zip_number(wide.bytes + used, 8);
            used += 8;
        }
    }
    check_entry(zip, record, &entry);
    return entry;
}

static bool read_entries(const tg_zip_file *zip, uint8_t *scratch, tg_zip_visitor *visit, void *user, tg_error *error) {
    directory rest;
    if (!find_directory(zip, scratch, &rest, error)) {
        return false;
    }
    /* Old tools let the count wrap round, so it is only a lower bound. */
    for (uint64_t done = 0; done < rest.count || rest.end - TG_MIN(rest.at, rest.end) >= CENTRAL_SIZE; done++) {
        uint8_t record[CENTRAL_SIZE] = {0};
        bool ok = rest.at < rest.end && read_record(zip, rest.at, "PK\1\2", record, CENTRAL_SIZE);
        tg_zip_span stored_name = {scratch, (size_t)tg_zip_number(record + 28, 2)};
        tg_zip_span extra = {scratch + stored_name.size, (size_t)tg_zip_number(record + 30, 2)};
        if (!ok || !read_at(zip, rest.at + CENTRAL_SIZE, scratch, stored_name.size + extra.size)) {
            return TG_FAIL(error, THRONG_ERROR_FORMAT, "the zip file is damaged, at entry %llu of its directory",
                           (unsigned long long)done + 1);
        }
        rest.at += CENTRAL_SIZE + stored_name.size + extra.size + tg_zip_number(record + 32, 2);
        tg_zip_entry entry = entry_of(zip, record, extra);
        entry.header += rest.prefix;
        char name[TG_PATH_SIZE];
        if (!visit(user, name, tg_zip_decode_name(stored_name, extra, name), &entry)) {
            return TG_FAIL_MEMORY(error);
        }
    }
    return true;
}

bool tg_zip_read_directory(const tg_zip_file *zip, tg_zip_visitor *visit, void *user, tg_error *error) {
    uint8_t *scratch = tg_alloc(zip->allocator, 2, MAX_FIELD_SIZE);
    tg_zip_file own = *zip;
    own.failed_read = &(tg_error){0};
    bool ok = scratch ? read_entries(&own, scratch, visit, user, error) : TG_FAIL_MEMORY(error);
    tg_free(zip->allocator, scratch);
    return all_was_read(&own, error) && ok;
}

/* ---- An entry's data ---- */

/* Returns zlib's final status, which is Z_STREAM_END only where the data filled `bytes` exactly. */
static int inflate_entry(const tg_zip_file *zip, uint64_t at, const tg_zip_entry *entry, uint8_t *bytes) {
    throng_allocator allocator = *zip->allocator;
    z_stream stream = tg_zlib_stream(&allocator);
    stream.next_out = bytes;
    int result = inflateInit2(&stream, -MAX_WBITS);
    uint8_t block[16384];
    const uint8_t *end = bytes + entry->status.size;
    for (uint64_t left = entry->packed_size; result == Z_OK;) {
        if (stream.avail_in == 0) {
            uInt size = (uInt)TG_MIN(left, sizeof block);
            stream.next_in = block;
            stream.avail_in = read_at(zip, at, block, size) ? size : 0;
            at += stream.avail_in;
            left -= stream.avail_in;
        }
        stream.avail_out = (uInt)TG_MIN((size_t)(end - stream.next_out), 1024 * TG_MIB);
        result = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    return result == Z_STREAM_END && stream.next_out != end ? Z_DATA_ERROR : result;
}

static bool unpack(const tg_zip_file *zip, const tg_zip_entry *entry, uint8_t *bytes, tg_error *error) {
    uint8_t header[LOCAL_SIZE];
    if (!read_record(zip, entry->header, "PK\3\4", header, LOCAL_SIZE)) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "the entry is damaged: its header is missing");
    }
    uint64_t at = entry->header + LOCAL_SIZE + tg_zip_number(header + 26, 2) + tg_zip_number(header + 28, 2);
    size_t size = (size_t)entry->status.size;
    int result = entry->deflated && size         ? inflate_entry(zip, at, entry, bytes)
                 : read_at(zip, at, bytes, size) ? Z_STREAM_END
                                                 : Z_DATA_ERROR;
    if (result != Z_STREAM_END) {
        return result == Z_MEM_ERROR
                   ? TG_FAIL_MEMORY(error)
                   : TG_FAIL(error, THRONG_ERROR_FORMAT, "the entry is damaged: its data does not unpack");
    }
    return crc32_z(0, bytes, size) == entry->status.version ||
           TG_FAIL(error, THRONG_ERROR_FORMAT, "the entry is damaged: its CRC does not match");
}

bool tg_zip_unpack(const tg_zip_file *zip, const tg_zip_entry *entry, uint8_t *bytes, tg_error *error) {
    tg_zip_file own = *zip;
    own.failed_read = &(tg_error){0};
    bool ok = unpack(&own, entry, bytes, error);
    return all_was_read(&own, error) && ok;
}
