/* Throng in a game that draws with SDL's renderer: sdl-renderer FILE plays the clip "walk" between a sky and a field
 * of the game's own. It builds with SDL2, or with SDL3 where USE_SDL3 is defined. */
#ifdef USE_SDL3
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>
#else
#include <SDL.h>
#endif

#include <throng/sdl.h>
#include <throng/throng.h>

#ifndef USE_SDL3
#define SDL_EVENT_QUIT SDL_QUIT
#define SDL_EVENT_RENDER_DEVICE_RESET SDL_RENDER_DEVICE_RESET
#define SDL_RenderFillRect SDL_RenderFillRectF
#define SDL_GetTicks SDL_GetTicks64
#endif

enum { WIDTH = 640, HEIGHT = 480 };

static SDL_Renderer *open_window(void) {
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    SDL_Init(SDL_INIT_VIDEO);
#ifdef USE_SDL3
    return SDL_CreateRenderer(SDL_CreateWindow("SDL renderer", WIDTH, HEIGHT, 0), NULL);
#else
    return SDL_CreateRenderer(SDL_CreateWindow("SDL renderer", 100, 100, WIDTH, HEIGHT, 0), -1, 0);
#endif
}

static bool handle_events(throng_context *throng) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_EVENT_QUIT) {
            return false;
        }
        if (event.type == SDL_EVENT_RENDER_DEVICE_RESET) {
            throng_restore_gpu(throng);
        }
    }
    return true;
}

int main(int argc, char **argv) {
    SDL_Renderer *renderer = open_window();
    if (!renderer) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    throng_context *throng = throng_create(&(throng_desc){.renderer = throng_sdl_renderer(renderer)});
    if (!throng) {
        return 1;
    }
    throng_list *list = throng_create_list(throng);
    throng_sheet sheet = throng_load_sheet(throng, argc > 1 ? argv[1] : "knight.aseprite");
    throng_sprite knight = throng_sprite_at(80, 70);
    knight.playback = throng_play(throng_find_clip(throng, sheet, "walk"), 0);

    while (handle_events(throng)) {
        SDL_SetRenderDrawColor(renderer, 46, 51, 80, 255);
        SDL_RenderClear(renderer);

        throng_time now = (throng_time)SDL_GetTicks() * THRONG_MILLISECOND;
        throng_begin(list, &(throng_view){.now = now, .width = WIDTH, .height = HEIGHT, .camera.zoom = 4});
        throng_draw(list, &knight);
        throng_flush(list);
        throng_end_frame(throng);

        SDL_SetRenderDrawColor(renderer, 70, 140, 80, 255);
        SDL_RenderFillRect(renderer, &(SDL_FRect){0, 272, WIDTH, HEIGHT - 272});
        SDL_RenderPresent(renderer);
    }
    throng_destroy(throng);
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return 0;
}
