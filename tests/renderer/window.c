#include "renderer/window.h"

#include <stdlib.h>

#ifdef TEST_SDL3
static void open_renderer(window *w, const char *driver) {
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    require_that(SDL_Init(SDL_INIT_VIDEO), "%s", SDL_GetError());
    w->sdl_window = SDL_CreateWindow("test", w->width, w->height, 0);
    w->renderer = SDL_CreateRenderer(w->sdl_window, driver);
}
#else
static void open_renderer(window *w, const char *driver) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver);
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    require_that(SDL_Init(SDL_INIT_VIDEO) == 0, "%s", SDL_GetError());
    w->sdl_window = SDL_CreateWindow("test", 0, 0, w->width, w->height, 0);
    w->renderer = SDL_CreateRenderer(w->sdl_window, -1, 0);
    SDL_RendererInfo info;
    require_that(SDL_GetRendererInfo(w->renderer, &info) == 0, "%s", SDL_GetError());
    require_that(SDL_strcmp(info.name, driver) == 0, "SDL gave %s in place of %s", info.name, driver);
}
#endif

window window_open(const char *driver, int width, int height) {
    const char *usual = getenv("THRONG_SDL_DRIVER");
    window w = {.width = width, .height = height};
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    open_renderer(&w, driver ? driver : usual ? usual : "opengl");
    require_that(w.renderer, "%s", SDL_GetError());
    w.screen = SDL_CreateTexture(w.renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET, width, height);
    require_that(w.screen, "%s", SDL_GetError());
    SDL_SetRenderTarget(w.renderer, w.screen);
    return w;
}

void window_close(window *w) {
    SDL_DestroyRenderer(w->renderer);
    SDL_DestroyWindow(w->sdl_window);
}

picture window_read(const window *w) {
    picture shown = solid_picture(w->width, w->height, CLEAR);
#ifdef TEST_SDL3
    SDL_Surface *read = SDL_RenderReadPixels(w->renderer, NULL);
    require_that(read && read->w == w->width && read->h == w->height, "%s", SDL_GetError());
    SDL_ConvertPixels(read->w, read->h, read->format, read->pixels, read->pitch, SDL_PIXELFORMAT_RGBA32, shown.pixels,
                      w->width * 4);
    SDL_DestroySurface(read);
#else
    require_that(SDL_RenderReadPixels(w->renderer, NULL, SDL_PIXELFORMAT_RGBA32, shown.pixels, w->width * 4) == 0, "%s",
                 SDL_GetError());
#endif
    return shown;
}

scene *window_scene(const window *w, const throng_desc *desc) {
    throng_desc hosted = desc ? *desc : (throng_desc){0};
    hosted.renderer = throng_sdl_renderer(w->renderer);
    return scene_open_null(&hosted, w->width, w->height);
}

picture window_finish(const window *w, scene *s) {
    s->flushed = throng_flush(s->list);
    picture drawn = s->view.target.id ? scene_read_target(s, s->view.target) : window_read(w);
    throng_end_frame(s->context);
    return drawn;
}
