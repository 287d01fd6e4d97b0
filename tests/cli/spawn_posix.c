#include "cli/run.h"

#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

int spawn_and_wait(const char *const *words, const char *out_path, const char *err_path) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out_path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err_path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    char *const *unqualified; /* posix_spawn changes nothing, though its signature does not say so */
    memcpy(&unqualified, &words, sizeof unqualified);
    pid_t child;
    int code = posix_spawnp(&child, words[0], &actions, NULL, unqualified, environ);
    posix_spawn_file_actions_destroy(&actions);
    require_that(code == 0, "cannot run %s: %s", words[0], strerror(code));

    int status;
    require(waitpid(child, &status, 0) == child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}
