/* A set of files over a scratch folder, with its memory counted. */
#ifndef TEST_FILES_FIXTURE_H
#define TEST_FILES_FIXTURE_H

#include "files/files.h"
#include "support/support.h"

typedef struct fixture {
    allocation_counts counts;
    throng_allocator allocator;
    tg_files *files;
} fixture;

/* Also makes a new scratch folder the current one. `file_bytes` may be 0 for the default. */
void open_fixture(fixture *f, size_t file_bytes);

/* Checks that nothing has leaked. */
void close_fixture(fixture *f);

throng_mount mount_this(fixture *f, throng_mount_desc desc);
void unmount_this(fixture *f, throng_mount mount);
void expect_no_mount(fixture *f, throng_mount_desc desc, throng_result code, const char *message);

void expect_text(fixture *f, const char *path, const char *text);
void expect_unreadable(fixture *f, const char *path, throng_result code, const char *message);

/* Each name is followed by a space, and a folder's by a slash first. */
void expect_listing(fixture *f, const char *folder, const char *names);

#endif
