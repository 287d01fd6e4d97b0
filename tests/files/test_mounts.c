/* Folders and hooks behind one set of paths. */
#include "fixture.h"

#include <string.h>
#include <unistd.h>

TEST(the_highest_and_then_the_latest_mount_serves) {
    fixture f;
    open_fixture(&f, 0);
    const char *files[] = {"base/a", "base/b", "base/c", "patch/a", "patch/b", "mod/a", "mod/d/e"};
    for (size_t i = 0; i < COUNT(files); i++) {
        write_text(files[i], files[i]);
    }
    throng_mount mod = mount_this(&f, (throng_mount_desc){.path = "mod/", .priority = 1});
    throng_mount base = mount_this(&f, (throng_mount_desc){.path = "base"});
    throng_mount patch = mount_this(&f, (throng_mount_desc){.path = "patch"});
    expect_text(&f, "a", "mod/a");
    expect_text(&f, "b", "patch/b");
    expect_text(&f, ".\\d\\..\\c", "base/c");
    expect_listing(&f, "", "a b c d/ ");
    expect_unreadable(&f, "base/a", THRONG_ERROR_NOT_FOUND, "in any mount");
    require(tg_files_find_mount(f.files, "c").id == base.id && tg_files_find_mount(f.files, "z").id == 0);
    unmount_this(&f, mod);
    expect_text(&f, "a", "patch/a");
    tg_error error;
    require(!tg_files_unmount(f.files, mod, &error) && error.code == THRONG_ERROR_HANDLE);
    unmount_this(&f, base);
    unmount_this(&f, patch);
    expect_text(&f, "base/a", "base/a");
    close_fixture(&f);
}

TEST(a_mount_point_implies_its_folders) {
    fixture f;
    open_fixture(&f, 0);
    write_text("orcs/Grunt", "grunt");
    mount_this(&f, (throng_mount_desc){.path = "orcs", .at = "/mods\\orcs/"});
    expect_text(&f, "mods/orcs/Grunt", "grunt");
    expect_listing(&f, ".", "mods/ ");
    expect_listing(&f, "mods", "orcs/ ");
    expect_unreadable(&f, "mods/orcsGrunt", THRONG_ERROR_NOT_FOUND, "no such file");
    expect_unreadable(&f, "Mods/orcs/Grunt", THRONG_ERROR_NOT_FOUND, "\"mods/orcs/Grunt\" differs only in letter case");
    close_fixture(&f);
}

static void expect_no_way_out(fixture *f, const char *path) {
    expect_unreadable(f, path, THRONG_ERROR_NOT_FOUND, "leads outside");
    assert_int_equal(tg_files_kind(f->files, path, NULL), THRONG_FILE_MISSING);
}

TEST(no_path_leads_out_of_a_mount) {
    fixture f;
    open_fixture(&f, 0);
    test_path elsewhere = path_of("%s/file", scratch_folder().text);
    write_text(elsewhere.text, "outside");
    write_text("art-private/file", "outside");
    write_text("art/real", "inside");
    mount_this(&f, (throng_mount_desc){.path = "art"});
    const char *ways_out[] = {"../art-private/file", "x\\..\\..\\art-private\\file", elsewhere.text, "C:\\file",
                              "\\\\?\\C:\\file"};
    for (size_t i = 0; i < COUNT(ways_out); i++) {
        expect_no_way_out(&f, ways_out[i]);
    }
    close_fixture(&f);
}

TEST(no_link_leads_out_of_a_mount) {
    skip_unless(has_links(), "symbolic links cannot be made");
    fixture f;
    open_fixture(&f, 0);
    test_path elsewhere = path_of("%s/file", scratch_folder().text);
    write_text(elsewhere.text, "outside");
    write_text("art-private/file", "outside");
    write_text("art/real", "inside");
    require(symlink("real", "art/alias") == 0 && symlink(elsewhere.text, "art/absolute") == 0);
    require(symlink("../art-private", "art/sibling") == 0);
    mount_this(&f, (throng_mount_desc){.path = "art"});
    expect_no_way_out(&f, "absolute");
    expect_no_way_out(&f, "sibling/file");
    expect_text(&f, "alias", "inside");
    expect_listing(&f, ".", "alias real ");
    close_fixture(&f);
}

/* A file system whose files, in the folder "d", hold their own paths. */
static throng_file_status echo_status(void *user, const char *path) {
    (void)user;
    throng_file_kind kind = strcmp(path, "d") == 0 ? THRONG_FILE_FOLDER : THRONG_FILE_MISSING;
    return (throng_file_status){strncmp(path, "d/", 2) == 0 ? THRONG_FILE_REGULAR : kind, strlen(path), 0};
}

static bool echo_read(void *user, const char *path, void *bytes, size_t size) {
    (void)user;
    memcpy(bytes, path, size);
    return strcmp(path, "d/broken") != 0;
}

static bool echo_list(void *user, const char *path, void (*found)(void *listing, const char *name), void *listing) {
    (void)user;
    found(listing, "..");
    found(listing, path[0] ? "file" : "d");
    return true;
}

TEST(hooks_see_clean_relative_paths) {
    fixture f;
    open_fixture(&f, 0);
    mount_this(&f, (throng_mount_desc){.path = "apk", .hooks = {echo_status, echo_read, echo_list, NULL}, .at = "a"});
    mount_this(&f, (throng_mount_desc){.hooks = {echo_status, echo_read, NULL, NULL}, .at = "b"});
    expect_text(&f, "a\\d//x/../file", "d/file");
    expect_listing(&f, "a", "d/ ");
    expect_listing(&f, "a/d", "file ");
    expect_unreadable(&f, "a/d/broken", THRONG_ERROR_IO, "(in apk): the read hook failed");
    tg_listing listing;
    tg_error error;
    require(!tg_files_list(f.files, "b/d", NULL, &listing, &error));
    assert_string_equal(error.message, "b/d: cannot be listed: its mount has no list hook");
    close_fixture(&f);
}

TEST(a_bad_mount_says_why) {
    fixture f;
    open_fixture(&f, 0);
    write_text("Assets/file", "");
    expect_no_mount(&f, (throng_mount_desc){0}, THRONG_ERROR_ARGUMENT, "needs one of");
    expect_no_mount(&f, (throng_mount_desc){.path = "Asets"}, THRONG_ERROR_NOT_FOUND, "did you mean \"Assets\"");
    expect_no_mount(&f, (throng_mount_desc){.path = "Assets", .at = "../x"}, THRONG_ERROR_ARGUMENT, "outside the root");
    expect_no_mount(&f, (throng_mount_desc){.hooks.read = echo_read}, THRONG_ERROR_ARGUMENT, "need both");
    close_fixture(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_highest_and_then_the_latest_mount_serves),
        cmocka_unit_test(a_mount_point_implies_its_folders),
        cmocka_unit_test(no_path_leads_out_of_a_mount),
        cmocka_unit_test(no_link_leads_out_of_a_mount),
        cmocka_unit_test(hooks_see_clean_relative_paths),
        cmocka_unit_test(a_bad_mount_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
