#include "with_sdl_gpu.h"

#include "common/draw_filter.h"
#include "common/sdl_call.h"
#include "with_throng.h"

#include <stdlib.h>
#include <string.h>

/* SDL's own default, to which a swapchain would hold a game. */
enum { FRAMES_IN_FLIGHT = 2 };

enum { SETTLING_FRAMES = 8 };

/* ---- Between Throng and SDL, as draw_filter is between Throng and GL. Its calls carry no user pointer. ---- */

static bool dropping;
static uint64_t draws, objects_made;

#define DEFINE_DRAW(name, parameters, arguments) \
    static __typeof__(&name) real_##name; \
    static void counted_##name parameters { \
        draws++; \
        if (!dropping) { \
            real_##name arguments; \
        } \
    }

#define DEFINE_CREATE(kind) \
    static __typeof__(&SDL_CreateGPU##kind) real_SDL_CreateGPU##kind; \
    static SDL_GPU##kind *counted_SDL_CreateGPU##kind(SDL_GPUDevice *device, const SDL_GPU##kind##CreateInfo *info) { \
        objects_made++; \
        return real_SDL_CreateGPU##kind(device, info); \
    }

DEFINE_DRAW(SDL_DrawGPUPrimitives, (SDL_GPURenderPass * pass, Uint32 count, Uint32 copies, Uint32 first, Uint32 copy),
            (pass, count, copies, first, copy))
DEFINE_DRAW(SDL_DrawGPUIndexedPrimitives,
            (SDL_GPURenderPass * pass, Uint32 count, Uint32 copies, Uint32 first, Sint32 base, Uint32 copy),
            (pass, count, copies, first, base, copy))
DEFINE_CREATE(Buffer)
DEFINE_CREATE(TransferBuffer)
DEFINE_CREATE(Texture)
DEFINE_CREATE(GraphicsPipeline)

#define STAND_IN(function) \
    if (strcmp(name, #function) == 0) { \
        real_##function = (__typeof__(&function))real; \
        return (headless_sdl_function *)counted_##function; \
    }

static headless_sdl_function *stand_between(const char *name, headless_sdl_function *real) {
    STAND_IN(SDL_DrawGPUPrimitives)
    STAND_IN(SDL_DrawGPUIndexedPrimitives)
    STAND_IN(SDL_CreateGPUBuffer)
    STAND_IN(SDL_CreateGPUTransferBuffer)
    STAND_IN(SDL_CreateGPUTexture)
    STAND_IN(SDL_CreateGPUGraphicsPipeline)
    return real;
}

/* ---- The two sides ---- */

typedef struct sdl_side {
    rig ours;
    scene world;
    SDL_GPUFence *fences[FRAMES_IN_FLIGHT];
    unsigned frame;

    /* Looked up before the clock starts. */
    __typeof__(&SDL_AcquireGPUCommandBuffer) acquire;
    __typeof__(&SDL_SubmitGPUCommandBufferAndAcquireFence) submit;
    __typeof__(&SDL_WaitForGPUFences) wait;
    __typeof__(&SDL_ReleaseGPUFence) release;
} sdl_side;

/* Returns its fence's place, now free. */
static SDL_GPUFence **wait_for_oldest_frame(sdl_side *side) {
    SDL_GPUFence **fence = &side->fences[side->frame++ % FRAMES_IN_FLIGHT];
    if (*fence) {
        side->wait(headless_device(side->ours.gl), true, fence, 1);
        side->release(headless_device(side->ours.gl), *fence);
        *fence = NULL;
    }
    return fence;
}

/* All that a game does for a frame, with the command buffer and its submission. */
static void play_on_sdl(sdl_side *side, scene *world) {
    SDL_GPUFence **fence = wait_for_oldest_frame(side);
    throng_sdl_gpu_frame frame = headless_frame(side->ours.gl);
    frame.commands = side->acquire(headless_device(side->ours.gl));
    throng_set_sdl_gpu_frame(side->ours.context, &frame);
    rig_play(&side->ours, record_scene, world);
    *fence = side->submit(frame.commands);
    bench_require(*fence, "SDL refused a command buffer: %s", SDL_CALL(SDL_GetError)());
}

static double take_turn_on_sdl(void *user) {
    sdl_side *side = user;
    step_scene(&side->world);
    double start = bench_cpu_seconds();
    play_on_sdl(side, &side->world);
    return bench_cpu_seconds() - start;
}

static double take_turn_on_gl(void *user) {
    scene *world = user;
    step_scene(world);
    double start = bench_cpu_seconds();
    rig_play(world->ours, record_scene, world);
    return bench_cpu_seconds() - start;
}

/* On a device with no window, making a texture may spoil the game's command buffer. So Throng makes them under its own.
 */
static void upload_art(sdl_side *side) {
    throng_sdl_gpu_frame frame = headless_frame(side->ours.gl);
    scene few = thinned_out(&side->world);
    frame.commands = NULL;
    dropping = true;
    throng_set_sdl_gpu_frame(side->ours.context, &frame);
    rig_play(&side->ours, record_scene, &few);
}

static void compare_pictures(sdl_side *side, const scene *on_gl) {
    scene few[] = {thinned_out(&side->world), thinned_out(on_gl)};
    uint8_t *pixels = bench_alloc(SCREEN_BYTES, 1);
    dropping = false;
    headless_clear(side->ours.gl, SCREEN_COLOR);
    play_on_sdl(side, &few[0]);
    headless_read(side->ours.gl, pixels);
    rig_compare(on_gl->ours, record_scene, &few[1], pixels, "SDL's GPU API", "game");
    free(pixels);
}

static void race(bench *run, sdl_side *side, scene *on_gl) {
    bench_side sides[] = {{.run = take_turn_on_sdl, .user = side}, {.run = take_turn_on_gl, .user = on_gl}};
    dropping = true;
    draw_filter_drop(true);
    bench_alternate(sides, 2, SETTLING_FRAMES);

    const int rounds = bench_rounds(run, game_scene.rounds);
    const double frames = rounds + BENCH_WARM_UP_ROUNDS;
    const size_t allocations = side->ours.memory.allocations;
    draws = objects_made = 0;
    draw_filter_take_count();
    bench_alternate(sides, 2, rounds);
    const uint64_t gl_draws = draw_filter_take_count();
    const throng_stats stats = throng_get_stats(side->ours.context);
    bench_require(stats.sprites == side->world.count && stats.quads == throng_get_stats(on_gl->ours->context).quads,
                  "the two backends were not given the same sprites");
    bench_require(draws == gl_draws, "the two backends made different numbers of draw calls");

    bench_figure(run, "game_sdl_gpu_ms", sides[0].median * 1e3, "the game's frame on SDL3's GPU API");
    bench_figure(run, "game_beside_sdl_gpu_ms", sides[1].median * 1e3, "  on GL, in turns with it");
    bench_figure(run, "game_sdl_gpu_ratio", sides[0].median / sides[1].median, "  the first over the second");
    bench_figure(run, "game_sdl_gpu_draws", (double)draws / frames, "  draw calls in a frame");
    bench_figure(run, "game_beside_sdl_gpu_draws", (double)gl_draws / frames, "  on GL");
    bench_figure(run, "game_sdl_gpu_allocations", (double)(side->ours.memory.allocations - allocations + objects_made),
                 "  of memory or of SDL's objects, by Throng in all those frames");
}

void race_sdl_gpu(bench *run, rig *on_gl, const cast *art) {
    tg_error error;
    headless *host = headless_create_sdl_gpu(NULL, false, &error);
    if (!host) {
        bench_note(run, "SDL3's GPU API is left out: %s", error.message);
        return;
    }
    bench_note(run, "and on %s", headless_renderer(host));
    bench_require(headless_bind_framebuffer(host, SCREEN_WIDTH, SCREEN_HEIGHT, &error), "%s", error.message);
    sdl_side side = {.acquire = SDL_CALL(SDL_AcquireGPUCommandBuffer),
                     .submit = SDL_CALL(SDL_SubmitGPUCommandBufferAndAcquireFence),
                     .wait = SDL_CALL(SDL_WaitForGPUFences),
                     .release = SDL_CALL(SDL_ReleaseGPUFence)};
    headless_replace_sdl(stand_between);
    rig_open_on(&side.ours, host, rig_desc(run, THRONG_NO_THREADS));
    cast *own_art = make_styled_cast(side.ours.context, paint_tile, CAST_LOOPS);
    side.world = make_scene(run, &side.ours, own_art, &game_scene);
    scene gl_world = make_scene(run, on_gl, art, &game_scene);

    upload_art(&side);
    compare_pictures(&side, &gl_world);
    race(run, &side, &gl_world);

    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        wait_for_oldest_frame(&side);
    }
    release_scene(&gl_world);
    release_scene(&side.world);
    rig_close(&side.ours);
    free(own_art);
}
