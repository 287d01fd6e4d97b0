/* The host on a desktop: a command line, art on the disk, and a window or else a picture. */
#include "desktop.h"

#include "common/gl_call.h"
#include "common/png.h"

#include <stdlib.h>

enum { STILL_FRAMES = 20 };

static void read_command_line(host *app, int argc, char **argv) {
    host_state *state = app->state;
    const cli_option options[] = {
        {"headless", NULL, "open no window, and write a picture", .flag = &app->headless},
        {"output", "OUT.png", "where to write it; implies --headless", .letter = 'o', .text = &state->platform->output},
        {"time", "SECONDS", "the time of the picture", .number = &state->desc.still_time, .most = 1e6},
        {"frames", "N", "how many frames to draw before stopping", .integer = &state->frames, .least = 1, .most = 1e9},
        {"size", "WxH", "of the window or picture, in points", .size = &state->size},
        {"scale", "N", "pixels in a point of the picture", .number = &state->platform->scale, .least = 0.25, .most = 8},
        {"zoom", "N", "where a camera that can be steered starts", .number = &state->zoom, .least = 0.01, .most = 64},
        {"overlay", NULL, "start with the atlas overlay showing", .flag = &state->overlay},
        {"art", "PATH", "a folder or pack to mount in place of the painted art", .text = &state->platform->own_art},
        {"count", "N", TG_OR(state->desc.count.help, "how many characters to start with"), .integer = &app->count,
         .least = state->desc.count.least, .most = most_count(&state->desc)},
    };
    cli line = {.program = state->program,
                .usage = state->desc.argument ? "[PATH] [OPTION]..." : "[OPTION]...",
                .about = state->desc.title,
                .options = options,
                .option_count = TG_COUNT(options) - !state->desc.takes_count,
                .argument = state->desc.argument,
                .optional = true};
    bool parsed = cli_parse(&line, argc, argv);
    if (parsed && state->platform->own_art && line.argument_count) {
        line.status = cli_bad_usage(&line, "--art cannot go with a %s", line.argument);
        parsed = false;
    }
    if (!parsed) {
        free(state->platform);
        free(state);
        free(app);
        exit(line.status);
    }
    app->path = line.argument_count ? line.arguments[0] : NULL;
}

static void open_headless(host *app) {
    host_state *state = app->state;
    app->headless = true;
    app->view.width = (int)fmin(fmax(round(state->size.width * state->platform->scale), 1), 1e6);
    app->view.height = (int)fmin(fmax(round(state->size.height * state->platform->scale), 1), 1e6);
    app->view.display_scale = (float)state->platform->scale;
    state->frames = state->frames ? state->frames : STILL_FRAMES;
    state->gl_loader = headless_loader;

    tg_error error;
    state->platform->headless_gl = headless_create(&error);
    if (!state->platform->headless_gl ||
        !headless_bind_framebuffer(state->platform->headless_gl, app->view.width, app->view.height, &error)) {
        host_fail(app, "%s", error.message);
        exit(host_close(app));
    }
    app->gles = headless_is_gles(state->platform->headless_gl);
}

void open_platform(host *app, int argc, char **argv) {
    platform *desktop = app->state->platform = calloc(1, sizeof *desktop);
    if (!desktop) {
        host_fail(app, "out of memory");
        exit(1);
    }
    desktop->scale = 1;
    read_command_line(app, argc, argv);
    if (app->headless || desktop->output || !open_window(app)) {
        open_headless(app);
    }
    read_input(app);
    app->software = is_software_renderer((const char *)HOST_GL(app, glGetString)(GL_RENDERER));
}

static void add_mount(host *app, const throng_mount_desc *desc) {
    if (!throng_add_mount(app->throng, desc).id) {
        host_fail(app, "cannot open %s", desc->path);
    }
}

void mount_art(host *app) {
    platform *desktop = app->state->platform;
    tg_error error;
    throng_mount_desc archive;
    if (app->path && !(desktop->has_user_art = source_open(&desktop->user_art, app->path, &error))) {
        host_fail(app, "%s", error.message);
        return;
    }
    app->user_path = desktop->user_art.path;
    if (app->path && !source_mount(&desktop->user_art, &archive)) {
        /* The user's files may refer to others anywhere on the disk, which a mount would forbid. */
        app->state->art = HOST_ART_DIR "/";
        return;
    }
    if (app->path) {
        add_mount(app, &archive);
    }
    add_mount(app, &(throng_mount_desc){.path = TG_OR(desktop->own_art, HOST_ART_DIR)});
    add_mount(app, &(throng_mount_desc){.path = HOST_MATERIALS_DIR, .at = "materials"});
}

void read_input(host *app) {
    if (!app->headless) {
        read_window(app);
    }
}

void clear_frame(const host *app, throng_color color) {
    HOST_GL(app, glViewport)(0, 0, app->view.width, app->view.height);
    HOST_GL(app, glClearColor)((float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1);
    HOST_GL(app, glClear)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void show_frame(host *app) {
    if (app->headless) {
        headless_finish(app->state->platform->headless_gl);
    } else {
        SDL_GL_SwapWindow(app->state->platform->window);
    }
}

void show_headline(const host *app, const char *headline) {
    if (app->state->platform->window) {
        char title[256];
        snprintf(title, sizeof title, "%s: %s", app->state->desc.title, headline);
        SDL_SetWindowTitle(app->state->platform->window, title);
    }
}

double real_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static void save_picture(host *app) {
    const host_state *state = app->state;
    char default_path[1024];
    snprintf(default_path, sizeof default_path, "%s/%s.png", HOST_OUTPUT_DIR, state->program);
    const char *path = state->platform->output ? state->platform->output : default_path;
    uint8_t *pixels = malloc((size_t)app->view.width * (size_t)app->view.height * 4);
    if (!pixels) {
        host_fail(app, "out of memory");
        return;
    }
    headless_read(state->platform->headless_gl, pixels);
    tg_error error;
    if (png_save(path, pixels, app->view.width, app->view.height, &error)) {
        printf("%s%sWrote %s\n", state->headline, state->headline[0] ? "\n" : "", path);
    } else {
        host_fail(app, "%s", error.message);
    }
    free(pixels);
}

void close_platform(host *app) {
    platform *desktop = app->state->platform;
    if (app->headless && !app->state->failed) {
        save_picture(app);
    }
    if (desktop->has_user_art) {
        source_close(&desktop->user_art);
    }
    if (desktop->window) {
        close_window(app);
    }
    headless_destroy(desktop->headless_gl);
    free(desktop);
}
