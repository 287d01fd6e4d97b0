#include "common/xvfb.h"

#include "common/bench.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Xvfb picks a free display, and writes its number down the pipe once it is ready. */
pid_t xvfb_start(void) {
    int ends[2];
    bench_require(pipe(ends) == 0, "cannot make a pipe");
    char text[32];
    snprintf(text, sizeof text, "%d", ends[1]);
    pid_t server = fork();
    if (server == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(STDERR_FILENO, STDOUT_FILENO);
        execlp("Xvfb", "Xvfb", "-displayfd", text, "-screen", "0", "64x64x24", "-nolisten", "tcp", "-noreset",
               (char *)NULL);
        _exit(1);
    }
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    text[0] = ':';
    bench_require(server > 0 && answer && fgets(text + 1, sizeof text - 1, answer), "cannot start Xvfb");
    fclose(answer);
    text[strcspn(text, "\n")] = 0;
    setenv("DISPLAY", text, 1);
    return server;
}

void xvfb_stop(pid_t server) {
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
}
