#include "command_line.h"

bool parse_studio_request(int argc, char **argv, studio_request *request, int *status) {
    *request = (studio_request){0};
    const cli_option options[] = {
        {"scale", "FACTOR", "how large to draw everything, such as 2 for a dense display", .number = &request->scale,
         .least = 0.5, .most = 4},
        {"layout", "FILE", "keep writing where the controls are, for a script that drives the window",
         .text = &request->layout_path},
    };
    cli line = {.program = "throng studio",
                .usage = "PATH [options]",
                .about = "Opens a sheet, a picture, a model or a folder of them in a window, to look at and to set up.",
                .options = options,
                .option_count = TG_COUNT(options),
                .argument = "PATH"};
    bool parsed = cli_parse(&line, argc, argv);
    request->path = parsed ? line.arguments[0] : NULL;
    *status = line.status;
    return parsed;
}
