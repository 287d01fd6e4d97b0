#include "fixture.h"

#include <string.h>
#include <unistd.h>

void open_fixture(fixture *f, size_t file_bytes) {
    *f = (fixture){0};
    f->allocator = counting_allocator(&f->counts);
    f->files = tg_files_create(&f->allocator, &(throng_limits){.file_bytes = file_bytes});
    require(f->files && chdir(scratch_folder().text) == 0);
}

void close_fixture(fixture *f) {
    tg_files_destroy(f->files);
    assert_int_equal(f->counts.live_bytes, 0);
}

throng_mount mount_this(fixture *f, throng_mount_desc desc) {
    throng_mount mount;
    tg_error error;
    require_that(tg_files_mount(f->files, &desc, &mount, &error), "%s", error.message);
    return mount;
}

void unmount_this(fixture *f, throng_mount mount) {
    tg_error error;
    require_that(tg_files_unmount(f->files, mount, &error), "%s", error.message);
}

void expect_no_mount(fixture *f, throng_mount_desc desc, throng_result code, const char *message) {
    throng_mount mount;
    tg_error error;
    require(!tg_files_mount(f->files, &desc, &mount, &error) && mount.id == 0);
    assert_contains(error.message, message);
    assert_int_equal(error.code, code);
}

void expect_text(fixture *f, const char *path, const char *text) {
    tg_bytes bytes;
    tg_error error;
    require_that(tg_files_read(f->files, path, NULL, &bytes, &error), "%s", error.message);
    assert_string_equal((char *)bytes.data, text);
    assert_int_equal(bytes.size, strlen(text));
    tg_free(&f->allocator, bytes.data);
}

void expect_unreadable(fixture *f, const char *path, throng_result code, const char *message) {
    tg_bytes bytes;
    tg_error error;
    require_that(!tg_files_read(f->files, path, NULL, &bytes, &error), "%s was read", path);
    assert_contains(error.message, path);
    assert_contains(error.message, message);
    assert_int_equal(error.code, code);
}

void expect_listing(fixture *f, const char *folder, const char *names) {
    tg_listing listing;
    tg_error error;
    require_that(tg_files_list(f->files, folder, NULL, &listing, &error), "%s", error.message);
    test_path found = {""};
    for (uint32_t i = 0; i < listing.count; i++) {
        found = path_of("%s%s%s ", found.text, listing.items[i].name,
                        listing.items[i].kind == THRONG_FILE_FOLDER ? "/" : "");
    }
    tg_listing_release(&f->allocator, &listing);
    assert_string_equal(found.text, names);
}
