/* The counts of what takes a slow path. */
#include "../0.1/window.h"

static canvas c;

static throng_sprite sprite_of(throng_image image) {
    throng_sprite sprite = throng_sprite_at(16, 16);
    sprite.image = image;
    return sprite;
}

static void check_general_sprites(throng_image image, throng_image target) {
    throng_sprite sprite = sprite_of(image);
    show_sprite(&c, &sprite);
    sprite.pivot_offset = (throng_vec2){1, 1};
    show_sprite(&c, &sprite);
    CHECK(throng_get_stats(c.throng).general_sprites == 0);

    sprite = sprite_of(target);
    show_sprite(&c, &sprite);
    CHECK(throng_get_stats(c.throng).general_sprites == 1);
}

static void check_cpu_actors(throng_image image, throng_image target) {
    const throng_sprite plain = sprite_of(image), rendered = sprite_of(target);
    throng_stage stage = throng_create_stage(c.throng, NULL);
    CHECK(throng_add_actor(c.throng, stage, &plain).id != 0);
    throng_draw_stage(c.list, stage);
    show(&c);
    CHECK(throng_get_stats(c.throng).actors == 1 && throng_get_stats(c.throng).cpu_actors == 0);

    CHECK(throng_add_actor(c.throng, stage, &rendered).id != 0);
    throng_draw_stage(c.list, stage);
    show(&c);
    CHECK(throng_get_stats(c.throng).actors == 2 && throng_get_stats(c.throng).cpu_actors == 1);
}

int main(void) {
    const throng_color red = {255, 0, 0, 255};
    open_window();
    open_canvas(&c, (throng_desc){.gl_loader = SDL_GL_GetProcAddress});
    throng_image image = throng_create_image(c.throng, &(throng_image_desc){.width = 1, .height = 1, .pixels = &red});
    throng_image target = throng_create_target(c.throng, 4, 4);
    check_general_sprites(image, target);
    check_cpu_actors(image, target);
    throng_destroy(c.throng);
    SDL_Quit();
    return 0;
}
