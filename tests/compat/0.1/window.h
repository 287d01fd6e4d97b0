/* A GL context, and a small target to draw into and look at. */
#ifndef WINDOW_H
#define WINDOW_H

#include "check.h"

#include <SDL.h>

enum { SIDE = 32 };

typedef struct canvas {
    throng_context *throng;
    throng_list *list;
    throng_view view;
    throng_color pixels[SIDE][SIDE];
} canvas;

static inline void open_window(void) {
    CHECK(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, SIDE, SIDE, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
    CHECK(window && SDL_GL_CreateContext(window));
}

static inline void open_canvas(canvas *c, throng_desc desc) {
    c->throng = throng_create(&desc);
    CHECK(c->throng != NULL);
    c->list = throng_create_list(c->throng);
    c->view = (throng_view){.target = throng_create_target(c->throng, SIDE, SIDE), .clear = true};
    throng_begin(c->list, &c->view);
}

/* Ends the frame, reads the pixels, and begins the next. */
static inline void show(canvas *c) {
    SUCCEEDS(throng_flush(c->list));
    throng_end_frame(c->throng);
    SUCCEEDS(throng_read_target(c->throng, c->view.target, c->pixels));
    throng_begin(c->list, &c->view);
}

static inline void show_sprite(canvas *c, const throng_sprite *sprite) {
    throng_begin(c->list, &c->view);
    throng_draw(c->list, sprite);
    show(c);
}

/* Whether the pixels that are not clear have just this box around them. */
static inline bool covers(const canvas *c, int x, int y, int width, int height) {
    SDL_Rect box = {0, 0, 0, 0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (c->pixels[i / SIDE][i % SIDE].a) {
            SDL_UnionRect(&box, &(SDL_Rect){i % SIDE, i / SIDE, 1, 1}, &box);
        }
    }
    return box.x == x && box.y == y && box.w == width && box.h == height;
}

#endif
