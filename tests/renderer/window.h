/* One of SDL's renderers, with no display, drawing into a texture that stands in for the game's window. */
#ifndef TEST_RENDERER_WINDOW_H
#define TEST_RENDERER_WINDOW_H

#include "drawing/reference.h"

#ifdef TEST_SDL3
#include <SDL3/SDL.h>
#else
#include <SDL.h>
#endif

#include <throng/sdl.h>

typedef struct window {
    SDL_Window *sdl_window;
    SDL_Renderer *renderer;
    SDL_Texture *screen; /* the current target */
    int width, height;
} window;

/* `driver` is SDL's name for it. NULL is THRONG_SDL_DRIVER, or else "opengl". */
window window_open(const char *driver, int width, int height);
void window_close(window *w);

/* As it is stored, so premultiplied. */
picture window_read(const window *w);

/* As scene_open and scene_finish. Close the scene before the window. */
scene *window_scene(const window *w, const throng_desc *desc);
picture window_finish(const window *w, scene *s);

#endif
