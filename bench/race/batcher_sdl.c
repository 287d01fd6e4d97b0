#include "batcher_sdl.h"

#include <math.h>

void draw_batch_with_sdl(const peer *sdl, batch sprites) {
    throng_color tint = throng_rgba(255, 255, 255, 255);
    SDL_SetTextureColorMod(sdl->atlas, tint.r, tint.g, tint.b);
    for (const instance *each = sprites.instances, *end = each + sprites.count; each < end; each++) {
        float side = CAST_SIDE * each->scale_y;
        SDL_Rect cell = {cast_x(each->image), cast_y(each->image), CAST_SIDE, CAST_SIDE};
        SDL_FRect place = {each->x - side / 2, each->y - side / 2, side, side};
        if (memcmp(&tint, &each->tint, sizeof tint) != 0) {
            tint = each->tint;
            SDL_SetTextureColorMod(sdl->atlas, tint.r, tint.g, tint.b);
        }
        SDL_RenderCopyExF(sdl->renderer, sdl->atlas, &cell, &place, (double)each->rotation * (180 / M_PI), NULL,
                          each->scale_x < 0 ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
    }
}
