/* The insides of the host. */
#ifndef EXAMPLES_STATE_H
#define EXAMPLES_STATE_H

#include "host.h"

#include "common/headless.h"
#include "common/options.h"
#include "common/source.h"

#include <SDL.h>

typedef struct host_state {
    host_desc desc;
    const char *program;
    const char *art;     /* what goes before the path of a painted file */
    const char *own_art; /* from --art, or NULL */
    source user_art;
    bool has_user_art;

    /* From the command line. */
    const char *output;
    int frames;
    cli_size size;
    double scale, zoom;

    SDL_Window *window;
    SDL_GLContext window_gl;
    headless *headless_gl;
    void *(*gl_loader)(const char *name);

    int frame;
    uint64_t frame_start; /* by SDL's performance counter */
    float real_step;      /* in seconds, paused or not */
    float goal_zoom;      /* 0 once it is reached */
    int errors;
    bool paused, overlay, quit, failed;

    throng_list *hud;
    const char *keys;
    char headline[128];
    float frame_seconds; /* smoothed */
} host_state;

/* False where there is no display, or it has no GL that will do. */
bool open_window(host *app);
void close_window(host *app);
void read_window(host *app);

void draw_hud(host *app);

#endif
