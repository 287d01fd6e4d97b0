#include "support/support.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool has_links(void) {
    return true;
}

test_path make_temporary_folder(void) {
    const char *temporary = getenv("TMPDIR");
    test_path folder = path_of("%s/throng-test-XXXXXX", temporary ? temporary : "/tmp");
    require(mkdtemp(folder.text));
    return folder;
}

void each_entry(const char *folder, void (*visit)(void *user, const char *name), void *user) {
    struct stat status;
    DIR *opened = lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) ? opendir(folder) : NULL;
    if (opened) {
        for (const struct dirent *entry = readdir(opened); entry; entry = readdir(opened)) {
            if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
                visit(user, entry->d_name);
            }
        }
        closedir(opened);
    }
}
