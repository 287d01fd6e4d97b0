/* Runs every input that is kept for the fuzzer: its seeds, and any with which it finds a fault. */
#include "base/limits.h"
#include "files/files.h"
#include "fuzz/targets.h"
#include "support/support.h"

#include <stdlib.h>

#define INPUTS THRONG_SOURCE_DIR "/tests/fuzz/inputs"

static tg_listing list_folder(const throng_allocator *allocator, const char *path) {
    throng_limits limits = tg_resolve_limits(NULL);
    tg_files *files = tg_files_create(allocator, &limits);
    tg_listing listing;
    tg_error error;
    require_that(files && tg_files_list(files, path, NULL, &listing, &error) && listing.count, "%s is empty", path);
    tg_files_destroy(files);
    return listing;
}

static void replay(const fuzz_target *target, const char *path) {
    size_t size;
    uint8_t *bytes = read_file(path, &size);
    allocation_counts memory = {0};
    print_message("%s\n", path + sizeof INPUTS);
    run_fuzz_target(target, bytes, size, counting_allocator(&memory));
    free(bytes);
    assert_int_equal(memory.live_bytes, 0);
    assert_in_range(memory.peak_bytes, 1, 64 * TG_MIB);
}

TEST(every_kept_input_is_used_or_refused_cleanly) {
    throng_allocator allocator = tg_system_allocator();
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        tg_listing inputs = list_folder(&allocator, path_of(INPUTS "/%s", target->name).text);
        for (uint32_t i = 0; i < inputs.count; i++) {
            replay(target, path_of(INPUTS "/%s/%s", target->name, inputs.items[i].name).text);
        }
        tg_listing_release(&allocator, &inputs);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kept_input_is_used_or_refused_cleanly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
