/* Drawing through a renderer of the program's own, and through SDL's. */
#include "window.h"

#include <throng/sdl.h>

static const throng_color ORANGE = {200, 100, 0, 255};

/* It paints upright quads in the colour of their middle texel. */
typedef struct texture {
    int width;
    throng_color pixels[];
} texture;

static const char *create_texture(void *user, int width, int height, bool is_target, void **result) {
    CHECK(is_target ? width == SIDE : width <= 64);
    texture *made = calloc(1, sizeof *made + sizeof(throng_color) * (size_t)width * (size_t)height);
    if (!made) {
        return "out of memory";
    }
    made->width = width;
    *result = made;
    ++*(int *)user;
    return NULL;
}

static void destroy_texture(void *user, void *unwanted) {
    --*(int *)user;
    free(unwanted);
}

static throng_color *texel(texture *from, throng_pixel_rect rect, int index) {
    return &from->pixels[(rect.y + index / rect.width) * from->width + rect.x + index % rect.width];
}

static const char *update_texture(void *user, void *to, throng_pixel_rect rect, const void *pixels) {
    (void)user;
    for (int i = 0; i < rect.width * rect.height; i++) {
        *texel(to, rect, i) = ((const throng_color *)pixels)[i];
    }
    return NULL;
}

static const char *read_target(void *user, void *from, throng_pixel_rect rect, void *pixels) {
    (void)user;
    for (int i = 0; i < rect.width * rect.height; i++) {
        ((throng_color *)pixels)[i] = *texel(from, rect, i);
    }
    return NULL;
}

static void fill(texture *to, throng_pixel_rect rect, throng_color color) {
    for (int i = 0; i < rect.width * rect.height; i++) {
        *texel(to, rect, i) = color;
    }
}

static const char *draw(void *user, const throng_pass *pass) {
    (void)user;
    fill(pass->target, pass->clear, pass->clear_color);
    for (int i = 0; i < pass->call_count; i++) {
        const throng_draw_call *call = &pass->calls[i];
        CHECK(call->vertex_count == 4 && call->index_count == 6 && call->indices[5] == 3);
        CHECK(call->blend == THRONG_BLEND_NORMAL && !call->linear && call->clip.width == SIDE);
        const throng_vertex *first = &call->vertices[0];
        const throng_vertex *opposite = &call->vertices[2];
        const texture *from = call->texture;
        int column = (int)((first->u + opposite->u) / 2 * (float)from->width);
        int row = (int)((first->v + opposite->v) / 2 * (float)from->width);
        CHECK(is_color(first->color, 255, 255, 255, 255));
        int x = (int)lroundf(first->x);
        int y = (int)lroundf(first->y);
        throng_pixel_rect covered = {x, y, (int)lroundf(opposite->x) - x, (int)lroundf(opposite->y) - y};
        fill(pass->target, covered, from->pixels[row * from->width + column]);
    }
    return NULL;
}

static void check_renderer(throng_renderer renderer) {
    static canvas c;
    open_canvas(&c, (throng_desc){.renderer = renderer});
    throng_sprite sprite = throng_sprite_at(3, 5);
    sprite.image = throng_create_image(c.throng, &(throng_image_desc){.width = 1, .height = 1, .pixels = &ORANGE});
    sprite.scale_x = 4;
    sprite.scale_y = 2;
    show_sprite(&c, &sprite);
    CHECK(covers(&c, 3, 5, 4, 2) && is_color(c.pixels[6][6], 200, 100, 0, 255));
    throng_destroy(c.throng);
}

int main(void) {
    int textures = 0;
    check_renderer((throng_renderer){.create_texture = create_texture,
                                     .destroy_texture = destroy_texture,
                                     .update_texture = update_texture,
                                     .draw = draw,
                                     .read_target = read_target,
                                     .user = &textures,
                                     .max_texture_size = 64});
    CHECK(textures == 0);

    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_RGBA32);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(surface);
    CHECK(renderer != NULL);
    check_renderer(throng_sdl_renderer(renderer));
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    return 0;
}
