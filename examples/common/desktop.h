/* The part of the host that a browser has no use for. */
#ifndef EXAMPLES_DESKTOP_H
#define EXAMPLES_DESKTOP_H

#include "state.h"

#include "common/headless.h"
#include "common/source.h"

#include <SDL.h>

struct platform {
    /* From the command line. */
    const char *output;
    const char *own_art; /* from --art, or NULL */
    double scale;
    source user_art;
    bool has_user_art;

    SDL_Window *window;
    SDL_GLContext window_gl;
    headless *headless_gl;
};

/* False where there is no display, or it has no GL that will do. */
bool open_window(host *app);
void close_window(host *app);
void read_window(host *app);

#endif
