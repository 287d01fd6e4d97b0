/* What only a POSIX system's files can do. */
#include "watching.h"

#include "files/save.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

TEST(pipes_and_loops_of_links_are_refused) {
    fixture f;
    open_fixture(&f, 0);
    write_text("art/file", "");
    require(mkfifo("art/pipe", 0600) == 0 && symlink("loop", "art/loop") == 0);
    expect_unreadable(&f, "art/pipe", THRONG_ERROR_IO, "pipe, socket or device");
    expect_unreadable(&f, "art/loop", THRONG_ERROR_IO, "loop");
    expect_listing(&f, "art", "file ");
    close_fixture(&f);
}

TEST(saving_keeps_permissions_and_links) {
    fixture f;
    open_fixture(&f, 0);
    write_text("real/old", "old");
    require(chmod("real/old", 0640) == 0 && symlink("old", "real/link") == 0 && symlink("real/link", "link") == 0);
    require(symlink("real/new", "dangling") == 0);
    tg_error error;
    require(tg_save_file("link", "saved", 5, &error) && tg_save_file("dangling", "made", 4, &error));
    expect_text(&f, "real/old", "saved");
    expect_text(&f, "real/new", "made");
    struct stat status;
    require(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    require(stat("real/old", &status) == 0 && (status.st_mode & 0777) == 0640);
    expect_listing(&f, "real", "link new old ");
    close_fixture(&f);
}

TEST(a_save_that_is_cut_short_leaves_the_old_file_and_nothing_else) {
    fixture f;
    open_fixture(&f, 0);
    write_text("out/file", "old");
    struct rlimit usual;
    require(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    require(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}) == 0);
    tg_error error;
    bool saved = tg_save_file("out/file", "too long", 8, &error);
    require(setrlimit(RLIMIT_FSIZE, &usual) == 0 && !saved);
    assert_string_equal(error.message, "out/file: cannot be written: the file is too large");
    expect_text(&f, "out/file", "old");
    expect_listing(&f, "out", "file ");
    close_fixture(&f);
}

static void check_polling(int workers) {
    watching w;
    start_watching(&w, workers, true);
    follow(&w, 0, "missing");
    struct rlimit usual;
    require(getrlimit(RLIMIT_NOFILE, &usual) == 0 &&
            setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max}) == 0);
    expect_quiet(&w); /* notices need a file descriptor */
    require(setrlimit(RLIMIT_NOFILE, &usual) == 0);
    write_text("walk/0.png", "old");
    follow(&w, 1, "walk");
    follow(&w, 2, "walk/0.png");
    expect_quiet(&w);
    write_text("missing", "");
    write_text("walk/0.png", "new");
    write_text("walk/1.png", "");
    expect_changes(&w, OWNER(0) | OWNER(1) | OWNER(2));
    stop_watching(&w);
}

TEST(the_disk_is_polled_where_the_system_gives_no_notices) {
    check_polling(2);
    check_polling(THRONG_NO_THREADS);
}

TEST(a_save_removes_what_a_killed_one_has_left) {
    fixture f;
    open_fixture(&f, 0);
    write_text("out/file", "old");
    tg_error error;
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4});
        _exit(tg_save_file("out/file", "too long", 8, &error));
    }
    int status;
    require(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    assert_int_equal(count_entries("out"), 2);
    require(tg_save_file("out/file", "new", 3, &error));
    expect_text(&f, "out/file", "new");
    expect_listing(&f, "out", "file ");
    close_fixture(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pipes_and_loops_of_links_are_refused),
        cmocka_unit_test(saving_keeps_permissions_and_links),
        cmocka_unit_test(a_save_that_is_cut_short_leaves_the_old_file_and_nothing_else),
        cmocka_unit_test(the_disk_is_polled_where_the_system_gives_no_notices),
        cmocka_unit_test(a_save_removes_what_a_killed_one_has_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
