#include "state.h"

#include "common/gl_call.h"
#include "common/png.h"
#include "files/path.h"

#include <stdarg.h>
#include <stdlib.h>

enum { STILL_FRAMES = 20, MOST_FRAMES_TO_SETTLE = 2000 };

static void read_command_line(host *app, int argc, char **argv) {
    host_state *state = app->state;
    const cli_option options[] = {
        {"headless", NULL, "open no window, and write a picture", .flag = &app->headless},
        {"output", "OUT.png", "where to write it; implies --headless", .letter = 'o', .text = &state->output},
        {"time", "SECONDS", "the time of the picture", .number = &state->desc.still_time, .most = 1e6},
        {"frames", "N", "how many frames to draw before stopping", .integer = &state->frames, .least = 1, .most = 1e9},
        {"size", "WxH", "of the window or picture, in points", .size = &state->size},
        {"scale", "N", "pixels in a point of the picture", .number = &state->scale, .least = 0.25, .most = 8},
        {"zoom", "N", "where a camera that can be steered starts", .number = &state->zoom, .least = 0.01, .most = 64},
        {"overlay", NULL, "start with the atlas overlay showing", .flag = &state->overlay},
        {"art", "PATH", "a folder or pack to mount in place of the painted art", .text = &state->own_art},
        {"count", "N", TG_OR(state->desc.count.help, "how many characters to start with"), .integer = &app->count,
         .least = state->desc.count.least, .most = TG_OR(state->desc.count.most, 2000000)},
    };
    cli line = {.program = state->program,
                .usage = state->desc.argument ? "[PATH] [OPTION]..." : "[OPTION]...",
                .about = state->desc.title,
                .options = options,
                .option_count = TG_COUNT(options) - !state->desc.takes_count,
                .argument = state->desc.argument,
                .optional = true};
    bool parsed = cli_parse(&line, argc, argv);
    if (parsed && state->own_art && line.argument_count) {
        line.status = cli_bad_usage(&line, "--art cannot go with a %s", line.argument);
        parsed = false;
    }
    if (!parsed) {
        free(app->state);
        free(app);
        exit(line.status);
    }
    app->path = line.argument_count ? line.arguments[0] : NULL;
}

static void open_headless(host *app) {
    host_state *state = app->state;
    app->headless = true;
    app->view.width = (int)fmin(fmax(round(state->size.width * state->scale), 1), 1e6);
    app->view.height = (int)fmin(fmax(round(state->size.height * state->scale), 1), 1e6);
    app->view.display_scale = (float)state->scale;
    state->frames = state->frames ? state->frames : STILL_FRAMES;
    state->gl_loader = headless_loader;

    tg_error error;
    state->headless_gl = headless_create(&error);
    if (!state->headless_gl ||
        !headless_bind_framebuffer(state->headless_gl, app->view.width, app->view.height, &error)) {
        host_fail(app, "%s", error.message);
        exit(host_close(app));
    }
    app->gles = headless_is_gles(state->headless_gl);
}

static void log_message(void *user, throng_severity severity, const char *message) {
    host_state *state = user;
    state->errors += severity == THRONG_LOG_ERROR;
    fprintf(stderr, "%s: %s\n", severity == THRONG_LOG_ERROR ? "error" : "warning", message);
}

static void add_mount(host *app, const throng_mount_desc *desc) {
    if (!throng_add_mount(app->throng, desc).id) {
        host_fail(app, "cannot open %s", desc->path);
    }
}

static void mount_art(host *app) {
    host_state *state = app->state;
    tg_error error;
    throng_mount_desc archive;
    if (app->path && !(state->has_user_art = source_open(&state->user_art, app->path, &error))) {
        host_fail(app, "%s", error.message);
    } else if (app->path && !source_mount(&state->user_art, &archive)) {
        /* The user's files may refer to others anywhere on the disk, which a mount would forbid. */
        state->art = HOST_ART_DIR "/";
    } else {
        if (app->path) {
            add_mount(app, &archive);
        }
        add_mount(app, &(throng_mount_desc){.path = TG_OR(state->own_art, HOST_ART_DIR)});
        add_mount(app, &(throng_mount_desc){.path = HOST_MATERIALS_DIR, .at = "materials"});
    }
}

static void start_throng(host *app) {
    host_state *state = app->state;
    const char *renderer = (const char *)HOST_GL(app, glGetString)(GL_RENDERER);
    app->software = strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") || strstr(renderer, "SwiftShader");

    state->desc.throng.gl_loader = state->gl_loader;
    state->desc.throng.logger = (throng_logger){log_message, state};
    app->throng = throng_create(&state->desc.throng);
    app->list = app->throng ? throng_create_list(app->throng) : NULL;
    state->hud = app->list ? throng_create_list(app->throng) : NULL;
    if (state->hud) {
        mount_art(app);
    }
    if (!state->hud || state->failed) {
        state->failed = true;
        exit(host_close(app));
    }
}

static void measure_view(host *app) {
    const host_state *state = app->state;
    app->width = (float)state->size.width;
    app->height = (float)state->size.height;
    if (state->desc.game_width) {
        throng_fit_pixels(&app->view, state->desc.game_width, state->desc.game_height);
    }
}

host *host_open(int argc, char **argv, const host_desc *desc) {
    host *app = calloc(1, sizeof *app);
    host_state *state = calloc(1, sizeof *state);
    if (!app || !state) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    *app = (host){.count = -1, .state = state};
    *state = (host_state){.desc = *desc, .program = tg_path_name(argv[0]), .art = "", .scale = 1};
    state->size = desc->width ? (cli_size){desc->width, desc->height} : (cli_size){1280, 720};
    read_command_line(app, argc, argv);
    if (app->headless || state->output || !open_window(app)) {
        open_headless(app);
    } else {
        read_window(app);
    }
    start_throng(app);
    measure_view(app);
    app->pointer = (throng_vec2){app->width / 2, app->height / 2};
    return app;
}

host *host_open_example(int argc, char **argv, const char *title) {
    return host_open(argc, argv,
                     &(host_desc){title, 4 * EXAMPLE_WIDTH, 4 * EXAMPLE_HEIGHT, EXAMPLE_WIDTH, EXAMPLE_HEIGHT,
                                  .backdrop = {46, 51, 80, 255}, .still_time = 1});
}

host_function *host_gl_function(const host *app, const char *name) {
    void *address = app->state->gl_loader(name);
    host_function *function;
    memcpy(&function, &address, sizeof function);
    return function;
}

static void finish_frame(host *app) {
    draw_hud(app);
    throng_end_frame(app->throng);
    if (app->headless) {
        headless_finish(app->state->headless_gl);
    } else {
        SDL_GL_SwapWindow(app->state->window);
    }
}

static bool wants_another_frame(const host *app) {
    const host_state *state = app->state;
    if (state->quit || state->failed) {
        return false;
    }
    if (!state->frames || state->frame < state->frames) {
        return true;
    }
    /* A picture waits, with its clock stopped, for all that is streaming. */
    throng_progress progress = throng_get_progress(app->throng);
    bool late = throng_get_stats(app->throng).images_late || progress.sheets_waiting;
    return app->headless && late && state->frame < state->frames + MOST_FRAMES_TO_SETTLE;
}

static void advance_clock(host *app) {
    host_state *state = app->state;
    uint64_t counter = SDL_GetPerformanceCounter();
    double elapsed = state->frame ? (double)(counter - state->frame_start) / (double)SDL_GetPerformanceFrequency() : 0;
    state->frame_start = counter;
    state->real_step = (float)fmin(elapsed, 0.25);
    state->frame_seconds += ((float)elapsed - state->frame_seconds) * (state->frame < 8 ? 1 : 0.1F);
    state->frame++;

    app->previous = app->view.now;
    if (app->headless) {
        app->view.now = throng_seconds(state->desc.still_time * fmin((double)state->frame / state->frames, 1));
    } else if (!state->paused) {
        app->view.now += throng_seconds((double)state->real_step);
    }
    app->seconds = (float)throng_to_seconds(app->view.now);
    app->step = (float)throng_to_seconds(app->view.now - app->previous);
}

bool host_frame(host *app) {
    if (app->state->frame) {
        finish_frame(app);
    }
    if (!app->headless) {
        read_window(app);
    }
    if (!wants_another_frame(app)) {
        return false;
    }
    advance_clock(app);
    measure_view(app);
    throng_color color = app->state->desc.backdrop;
    HOST_GL(app, glViewport)(0, 0, app->view.width, app->view.height);
    HOST_GL(app, glClearColor)((float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1);
    HOST_GL(app, glClear)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return true;
}

void host_fail(host *app, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", app->state->program);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    app->state->failed = true;
}

static void save_picture(host *app) {
    const host_state *state = app->state;
    char default_path[1024];
    snprintf(default_path, sizeof default_path, "%s/%s.png", HOST_OUTPUT_DIR, state->program);
    const char *path = state->output ? state->output : default_path;
    uint8_t *pixels = malloc((size_t)app->view.width * (size_t)app->view.height * 4);
    if (!pixels) {
        host_fail(app, "out of memory");
        return;
    }
    headless_read(state->headless_gl, pixels);
    tg_error error;
    if (png_save(path, pixels, app->view.width, app->view.height, &error)) {
        printf("%s%sWrote %s\n", state->headline, state->headline[0] ? "\n" : "", path);
    } else {
        host_fail(app, "%s", error.message);
    }
    free(pixels);
}

int host_close(host *app) {
    host_state *state = app->state;
    if (app->headless && !state->failed) {
        save_picture(app);
    }
    int status = state->failed || (app->headless && state->errors);
    throng_destroy(app->throng);
    if (state->has_user_art) {
        source_close(&state->user_art);
    }
    if (state->window) {
        close_window(app);
    }
    headless_destroy(state->headless_gl);
    free(state);
    free(app);
    return status;
}
