/* throng studio is a program of its own, so that the other commands load neither SDL nor a display's libraries. */
#include "command.h"
#include "files/os.h"
#include "files/path.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

COMMAND(studio) {
    (void)argc;
    char name[] = "throng-studio";
    char self[TG_PATH_SIZE];
    char beside[TG_PATH_SIZE + sizeof name];
    argv[0] = name;
    if (tg_os_resolve("/proc/self/exe", self)) {
        snprintf(beside, sizeof beside, "%.*s%s", (int)(tg_path_name(self) - self), self, name);
        execv(beside, argv);
    }
    execvp(name, argv);
    tg_error error;
    tg_set_error(&error, THRONG_ERROR_NOT_FOUND, "cannot run %s, which belongs beside throng or on the PATH: %s", name,
                 strerror(errno));
    return cli_bad_input(&error);
}
