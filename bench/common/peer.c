#include "common/peer.h"

#include "base/maths.h"
#include "common/xvfb.h"

#define require_sdl(condition) bench_require(condition, "SDL: %s", SDL_GetError())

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
    *sdl = (peer){.rival = rival, .server = xvfb_start()};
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
    xvfb_stop(sdl->server);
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

double peer_compare(peer *sdl, frame_work *ours, frame_work *theirs, void *user, const char *scene) {
    uint8_t *pixels = bench_alloc(SCREEN_BYTES, 1);
    peer_frame(sdl, theirs, user, DRAWS_KEPT);
    require_sdl(SDL_RenderReadPixels(sdl->renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, SCREEN_WIDTH * 4) == 0);
    let_go(sdl);
    double mismatch = rig_compare(sdl->rival, ours, user, pixels, "SDL", scene);
    free(pixels);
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
