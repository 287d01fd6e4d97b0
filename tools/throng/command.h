/* What a command of `throng` is made from. Each folder here adds its own with throng_add_command. */
#ifndef COMMAND_H
#define COMMAND_H

#include "common/json_writer.h"
#include "common/options.h"
#include "common/source.h"
#include "common/system.h"

/* Starts a command's definition. argv[0] is its name, and it returns CLI_SUCCESS, CLI_BAD_INPUT or CLI_BAD_USAGE. */
#define COMMAND(name) \
    int command_##name(int argc, char **argv); \
    int command_##name(int argc, char **argv)

typedef struct command {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} command;

typedef struct info_request {
    const char *path;
    const char *sheet;
    bool json;
} info_request;

/* What was not given is NULL, false or zero. */
typedef struct render_request {
    const cli *line; /* for cli_bad_usage */
    const char *path, *output;
    const char *sheet, *image, *clip;
    bool has_frame, has_time;
    int frame;
    double seconds;
    bool contact, linear;
    bool gif; /* the output is to be one; otherwise it is a PNG */
} render_request;

/* Takes over `info` and `render` for files that are not sheets. Add one with throng_add_handler. */
typedef struct path_handler {
    bool (*claims)(const source *from);
    int (*info)(const source *from, const info_request *request);
    int (*render)(const source *from, const render_request *request);
} path_handler;

/* NULL where none claims it. */
const path_handler *find_handler(const source *from);

#endif
