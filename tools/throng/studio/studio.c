/* throng studio is a program of its own, so that the other commands load neither SDL nor a display's libraries. */
#include "command.h"

#include "studio/command_line.h"

#include <errno.h>

COMMAND(studio) {
    studio_request request;
    int status;
    if (argc == 2 && strcmp(argv[1], "--help") == 0 && !parse_studio_request(argc, argv, &request, &status)) {
        return status;
    }
    tg_error error;
#if defined(THRONG_NO_STUDIO)
    tg_set_error(&error, THRONG_ERROR_UNSUPPORTED, "this throng was built without the studio: %s", THRONG_NO_STUDIO);
#else
    const char *name = "throng-studio";
    system_exec(name, argv);
    tg_set_error(&error, THRONG_ERROR_NOT_FOUND, "cannot run %s, which belongs beside throng or on the PATH: %s", name,
                 strerror(errno));
#endif
    return cli_bad_input(&error);
}
