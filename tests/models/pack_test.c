/* The pack container, whatever it holds. */
#include "support/support.h"

#include "formats/pack/pack.h"
#include "formats/pack/writer.h"

#include <stdlib.h>
#include <zstd.h>

#define TEXT TG_PACK_KIND('T', 'E', 'X', 'T')
#define DATA TG_PACK_KIND('D', 'A', 'T', 'A')

enum { RUN_SIZE = 3000, NOISE_SIZE = 200 };

static throng_allocator allocator;
static uint8_t run[RUN_SIZE], noise[NOISE_SIZE];

/* Three entries, out of order, of which two have a block in common. */
static bool write_sample(const throng_allocator *with, tg_bytes *file, tg_error *error) {
    tg_pack_writer writer = {.allocator = with};
    bool written =
        tg_pack_add_entry(&writer, "zebra", DATA, 7, error) && tg_pack_add_block(&writer, noise, sizeof noise, error) &&
        tg_pack_add_block(&writer, NULL, 0, error) && tg_pack_add_entry(&writer, "ant", TEXT, 1, error) &&
        tg_pack_add_block(&writer, run, sizeof run, error) && tg_pack_add_entry(&writer, "ant", DATA, 1, error) &&
        tg_pack_add_block(&writer, noise, sizeof noise, error) && tg_pack_finish(&writer, file, error);
    tg_pack_writer_release(&writer);
    return written;
}

static tg_bytes sample(void) {
    tg_bytes file;
    tg_error error;
    require(write_sample(&allocator, &file, &error));
    return file;
}

static bool open_bytes(tg_pack *pack, tg_bytes file, tg_error *error) {
    return tg_pack_open(pack, &allocator, &(tg_pack_input){.user = file.data, .size = file.size}, error);
}

/* False where it cannot be read. Wrong bytes fail the test. */
static bool reads_as(const tg_pack *pack, const char *name, uint32_t kind, const uint8_t *wanted, size_t size) {
    tg_error error;
    tg_bytes bytes;
    size_t allowance = size;
    const tg_pack_entry *entry = tg_pack_find(pack, name, kind);
    require(entry);
    if (!tg_pack_read(pack, entry, 0, &allowance, &bytes, &error)) {
        return false;
    }
    require(bytes.size == size && memcmp(bytes.data, wanted, size) == 0);
    tg_free(pack->allocator, bytes.data);
    return true;
}

static void put_number(uint8_t *at, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        at[i] = (uint8_t)(value >> 8 * i);
    }
}

/* A zstd frame ends with the low half of its content's XXH64. */
TEST(the_checksum_is_xxh64) {
    assert_int_equal(tg_pack_checksum((const uint8_t *)"", 0), UINT64_C(0xEF46DB3751D8E999));
    ZSTD_CCtx *zstd = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
    for (size_t size = 0; size <= NOISE_SIZE; size++) {
        uint8_t frame[2 * NOISE_SIZE];
        size_t end = ZSTD_compress2(zstd, frame, sizeof frame, noise, size);
        tg_cursor tail = tg_cursor_over(frame + end - 4, 4);
        assert_int_equal((uint32_t)tg_pack_checksum(noise, size), tg_take_u32(&tail));
    }
    ZSTD_freeCCtx(zstd);
}

TEST(entries_come_back_compressed_shared_and_the_same_each_time) {
    tg_bytes file = sample();
    tg_bytes again = sample();
    tg_pack pack;
    tg_error error;
    require(file.size == again.size && memcmp(file.data, again.data, file.size) == 0);
    require(file.size < TG_PACK_HEADER_SIZE + 3 * TG_PACK_ENTRY_SIZE + 4 * TG_PACK_BLOCK_SIZE + NOISE_SIZE + 100);
    require(open_bytes(&pack, file, &error));
    require(reads_as(&pack, "ant", TEXT, run, sizeof run) && reads_as(&pack, "ant", DATA, noise, sizeof noise));
    require(reads_as(&pack, "zebra", DATA, noise, sizeof noise));
    assert_int_equal(tg_pack_find(&pack, "zebra", DATA)->version, 7);
    assert_null(tg_pack_find(&pack, "zebra", TEXT));
    assert_string_equal(tg_pack_find(&pack, NULL, DATA)->name, "ant");
    require(!reads_as(&pack, "ant", TEXT, run, sizeof run - 1));
    tg_pack_close(&pack);
    free(file.data);
    free(again.data);
}

static uint64_t furthest_read;

static bool read_and_note(const void *user, uint64_t offset, uint8_t *bytes, size_t size, tg_error *error) {
    (void)error;
    memcpy(bytes, (const uint8_t *)user + offset, size);
    furthest_read = TG_MAX(furthest_read, offset + size);
    return true;
}

TEST(opening_reads_only_the_index) {
    tg_bytes file = sample();
    tg_pack pack;
    tg_error error;
    require(tg_pack_open(&pack, &allocator, &(tg_pack_input){read_and_note, file.data, file.size}, &error));
    assert_int_equal(furthest_read, 80 + 3 * 24 + 4 * 40 + sizeof "ant" * 2 + sizeof "zebra");
    require(reads_as(&pack, "ant", TEXT, run, sizeof run));
    tg_pack_close(&pack);
    free(file.data);
}

/* How many of the two distinct blocks can still be had. */
static int survivors(tg_bytes file) {
    tg_pack pack;
    tg_error error;
    if (!open_bytes(&pack, file, &error)) {
        return 0;
    }
    int count = reads_as(&pack, "ant", TEXT, run, sizeof run) + reads_as(&pack, "zebra", DATA, noise, sizeof noise);
    tg_pack_close(&pack);
    return count;
}

TEST(damage_is_always_caught_and_spoils_only_its_own_block) {
    tg_bytes file = sample();
    size_t data_start = 80 + 3 * 24 + 4 * 40 + sizeof "ant" * 2 + sizeof "zebra";
    for (size_t bit = 0; bit < file.size * 8; bit++) {
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_int_equal(survivors(file), bit / 8 >= data_start);
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    for (size_t size = 0; size < file.size; size++) {
        assert_int_equal(survivors((tg_bytes){file.data, size}), size >= data_start + NOISE_SIZE);
    }
    free(file.data);
}

TEST(a_newer_pack_is_read_unless_it_needs_a_newer_reader) {
    tg_bytes file = sample();
    tg_pack pack;
    tg_error error;
    put_number(file.data + 8, 3, 4);
    put_number(file.data + 72, tg_pack_checksum(file.data, 72), 8);
    assert_int_equal(survivors(file), 2);
    put_number(file.data + 12, 2, 4);
    put_number(file.data + 72, tg_pack_checksum(file.data, 72), 8);
    require(!open_bytes(&pack, file, &error));
    assert_int_equal(error.code, THRONG_ERROR_UNSUPPORTED);
    assert_contains(error.message, "is from a newer Throng: it is version 3");
    free(file.data);
}

TEST(a_name_cannot_be_used_twice_for_one_kind) {
    tg_pack_writer writer = {.allocator = &allocator};
    tg_error error;
    tg_bytes file;
    require(tg_pack_add_entry(&writer, "a", DATA, 1, &error) && tg_pack_add_entry(&writer, "a", DATA, 1, &error));
    require(!tg_pack_finish(&writer, &file, &error));
    assert_contains(error.message, "two entries are called \"a\"");
    tg_pack_writer_release(&writer);
}

TEST(any_allocation_may_fail) {
    bool whole = false;
    for (size_t fail_at = 1; !whole; fail_at++) {
        allocation_counts counts = {.fail_at = fail_at};
        throng_allocator failing = counting_allocator(&counts);
        tg_bytes file = {0};
        tg_pack pack;
        tg_error error = {.code = THRONG_ERROR_MEMORY, .message = ""};
        if (write_sample(&failing, &file, &error) &&
            tg_pack_open(&pack, &failing, &(tg_pack_input){.user = file.data, .size = file.size}, &error)) {
            whole = reads_as(&pack, "ant", TEXT, run, sizeof run);
            tg_pack_close(&pack);
        }
        tg_free(&failing, file.data);
        assert_int_equal(error.code, THRONG_ERROR_MEMORY);
        assert_int_equal(counts.live_bytes, 0);
        assert_int_equal(whole, counts.calls < fail_at);
    }
}

int main(void) {
    uint64_t seed = 7;
    allocator = tg_system_allocator();
    memset(run, 'r', sizeof run);
    for (size_t i = 0; i < sizeof noise; i++) {
        noise[i] = (uint8_t)random_next(&seed);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_xxh64),
        cmocka_unit_test(entries_come_back_compressed_shared_and_the_same_each_time),
        cmocka_unit_test(opening_reads_only_the_index),
        cmocka_unit_test(damage_is_always_caught_and_spoils_only_its_own_block),
        cmocka_unit_test(a_newer_pack_is_read_unless_it_needs_a_newer_reader),
        cmocka_unit_test(a_name_cannot_be_used_twice_for_one_kind),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
