#include "common/peer.h"

#include "base/maths.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SCREEN_PIXELS = SCREEN_WIDTH * SCREEN_HEIGHT, VISIBLE_DIFFERENCE = 12 };

/* The two sides round positions and angles differently, which moves a few edges by a texel. */
static const double most_mismatch = 0.02;

#define require_sdl(condition) bench_require(condition, "SDL: %s", SDL_GetError())

/* Xvfb picks a free display, and writes its number down the pipe once it is ready. */
static pid_t start_server(void) {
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

static void let_go(const peer *sdl) {
    require_sdl(SDL_GL_MakeCurrent(sdl->window, NULL) == 0);
}

static void finish(void) {
    union {
        void *address;
        void (*call)(void);
    } gl_finish = {SDL_GL_GetProcAddress("glFinish")};
    gl_finish.call();
}

void peer_open(peer *sdl, const bench *run, rig *rival, const uint8_t *atlas, int side) {
    headless_let_go(rival->gl);
    *sdl = (peer){.rival = rival, .server = start_server()};
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_OPENGL_LIBRARY", GLX_WRAPPER, 1);
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "opengl", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_RENDER_BATCHING, "1", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_RENDER_SCALE_QUALITY, "nearest", SDL_HINT_OVERRIDE);
    require_sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
    sdl->window = SDL_CreateWindow("peer", 0, 0, 64, 64, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    require_sdl(sdl->window);
    sdl->renderer = SDL_CreateRenderer(sdl->window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_TARGETTEXTURE);
    require_sdl(sdl->renderer);

    sdl->target =
        SDL_CreateTexture(sdl->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, SCREEN_WIDTH, SCREEN_HEIGHT);
    sdl->atlas = SDL_CreateTexture(sdl->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, side, side);
    require_sdl(sdl->target && sdl->atlas && SDL_UpdateTexture(sdl->atlas, NULL, atlas, side * 4) == 0 &&
                SDL_SetTextureBlendMode(sdl->atlas, SDL_BLENDMODE_BLEND) == 0 &&
                SDL_SetRenderTarget(sdl->renderer, sdl->target) == 0);
    let_go(sdl);

    SDL_version version;
    SDL_GetVersion(&version);
    bench_note(run, "beside SDL %d.%d.%d", version.major, version.minor, version.patch);
}

void peer_close(peer *sdl) {
    headless_let_go(sdl->rival->gl);
    SDL_DestroyRenderer(sdl->renderer);
    SDL_DestroyWindow(sdl->window);
    SDL_Quit();
    kill(sdl->server, SIGTERM);
    waitpid(sdl->server, NULL, 0);
}

frame_cost peer_frame(peer *sdl, frame_work *submit, void *user, draw_calls draws) {
    /* Clearing also has SDL take its context back, before the clock starts. */
    headless_let_go(sdl->rival->gl);
    SDL_SetRenderDrawColor(sdl->renderer, SCREEN_COLOR.r, SCREEN_COLOR.g, SCREEN_COLOR.b, SCREEN_COLOR.a);
    require_sdl(SDL_RenderClear(sdl->renderer) == 0 && SDL_RenderFlush(sdl->renderer) == 0);
    finish();
    draw_filter_drop(draws == DRAWS_DROPPED);
    draw_filter_take_count();

    frame_cost cost = {0};
    double wall_start = bench_wall_seconds();
    double cpu_start = bench_cpu_seconds();
    submit(user);
    require_sdl(SDL_RenderFlush(sdl->renderer) == 0);
    cost.cpu_seconds = bench_cpu_seconds() - cpu_start;
    finish();
    cost.wall_seconds = bench_wall_seconds() - wall_start;

    cost.draws = draw_filter_take_count();
    bench_require(cost.draws > 0, "SDL's draw calls did not go through the wrapper");
    let_go(sdl);
    return cost;
}

static bool differ(const uint8_t *a, const uint8_t *b) {
    return abs(a[0] - b[0]) > VISIBLE_DIFFERENCE || abs(a[1] - b[1]) > VISIBLE_DIFFERENCE ||
           abs(a[2] - b[2]) > VISIBLE_DIFFERENCE;
}

double peer_compare(peer *sdl, frame_work *ours, frame_work *theirs, void *user, const char *scene) {
    uint8_t *our_pixels = bench_alloc(SCREEN_PIXELS, 4);
    uint8_t *their_pixels = bench_alloc(SCREEN_PIXELS, 4);
    rig_frame(sdl->rival, ours, user, DRAWS_KEPT);
    headless_read(sdl->rival->gl, our_pixels);
    peer_frame(sdl, theirs, user, DRAWS_KEPT);
    require_sdl(SDL_RenderReadPixels(sdl->renderer, NULL, SDL_PIXELFORMAT_RGBA32, their_pixels, SCREEN_WIDTH * 4) == 0);
    let_go(sdl);

    const uint8_t background[] = {SCREEN_COLOR.r, SCREEN_COLOR.g, SCREEN_COLOR.b};
    size_t painted = 0;
    size_t different = 0;
    for (size_t i = 0; i < (size_t)SCREEN_PIXELS * 4; i += 4) {
        painted += differ(their_pixels + i, background);
        different += differ(their_pixels + i, our_pixels + i);
    }
    free(our_pixels);
    free(their_pixels);
    bench_require(painted > 0, "%s: SDL drew nothing", scene);
    double mismatch = (double)different / (double)painted;
    bench_require(mismatch <= most_mismatch, "%s: the two pictures differ in %.1f%% of the painted pixels", scene,
                  mismatch * 100);
    return mismatch;
}

static int compare_keys(const void *a, const void *b) {
    const peer_key *first = a;
    const peer_key *second = b;
    return first->y != second->y ? TG_COMPARE(first->y, second->y) : TG_COMPARE(first->index, second->index);
}

void peer_sort(peer_key *keys, size_t count) {
    qsort(keys, count, sizeof *keys, compare_keys);
}
