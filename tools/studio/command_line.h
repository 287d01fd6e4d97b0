/* The studio's command line, which `throng` reads too, for its help and its manual page. */
#ifndef STUDIO_COMMAND_LINE_H
#define STUDIO_COMMAND_LINE_H

#include "common/options.h"

/* What was not given is zero. */
typedef struct studio_request {
    const char *path, *layout_path;
    double scale;
} studio_request;

/* As cli_parse. Where it returns false, exit with `*status`. */
bool parse_studio_request(int argc, char **argv, studio_request *request, int *status);

#endif
