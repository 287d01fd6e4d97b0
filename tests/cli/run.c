#include "cli/run.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static const char *keep_text(uint8_t **kept, const char *path) {
    size_t size;
    free(*kept);
    *kept = NULL;
    *kept = read_file(path, &size);
    return (const char *)*kept;
}

run_result run_words(const char *const *words) {
    static test_path folder;
    static uint8_t *out, *err;
    if (!folder.text[0]) {
        folder = scratch_folder();
    }
    test_path out_path = path_of("%s/out", folder.text);
    test_path err_path = path_of("%s/err", folder.text);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out_path.text, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err_path.text, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    char *const *unqualified; /* posix_spawn changes nothing, though its signature does not say so */
    memcpy(&unqualified, &words, sizeof unqualified);
    pid_t child;
    int code = posix_spawnp(&child, words[0], &actions, NULL, unqualified, environ);
    posix_spawn_file_actions_destroy(&actions);
    require_that(code == 0, "cannot run %s: %s", words[0], strerror(code));

    int status;
    require(waitpid(child, &status, 0) == child);
    run_result result = {WEXITSTATUS(status), keep_text(&out, out_path.text), keep_text(&err, err_path.text)};
    require_that(WIFEXITED(status), "%s died of signal %d:\n%s", words[0], WTERMSIG(status), result.err);
    require_that(!strstr(result.err, "Sanitizer") && !strstr(result.err, "runtime error:"), "%s", result.err);
    return result;
}

run_result check_run(run_result result, int status, const char *cause, const char *file, int line) {
    if (result.status != status) {
        fail_test(file, line, "the exit status is %d, not %d:\n%s", result.status, status, result.err);
    }
    check_contains(result.err, cause, file, line);
    return result;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}
