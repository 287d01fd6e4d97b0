/* A scene in a target with depth, with reversed Z, and a material that reads the host's texture. */
#include "../0.1/window.h"

static canvas c;

static throng_sprite square_at(float z, throng_color color) {
    throng_sprite sprite = throng_rect_sprite((throng_rect){-1, 1, 2, 2}, color);
    sprite.z = z;
    sprite.blend = THRONG_BLEND_OPAQUE;
    return sprite;
}

static void nearer_is_greater(throng_scene *scene) {
    const throng_sprite red = square_at(0.5F, throng_rgba(255, 0, 0, 255));
    const throng_sprite green = square_at(0.25F, throng_rgba(0, 255, 0, 255));
    throng_begin(c.list, &c.view);
    throng_draw(c.list, &red);
    throng_draw(c.list, &green);
    show(&c);
    CHECK(c.pixels[5][5].r == 255);

    c.view.clear = false;
    scene->depth_bias = scene->slope_bias = 100;
    const throng_sprite level = square_at(0.5F, green.tint);
    show_sprite(&c, &level);
    CHECK(c.pixels[5][5].r == 255);
    c.view.clear = true;

    const throng_ray ray = throng_screen_to_ray(&c.view, (throng_vec2){SIDE, 0});
    CHECK(ray.origin.x == 1 && ray.origin.y == 1 && ray.origin.z == 1 && ray.direction.z == -1);
}

static void the_hosts_texture_is_sampled(void) {
    static const throng_sampler_type others[] = {THRONG_SAMPLER_2D_SHADOW,       THRONG_SAMPLER_2D_ARRAY,
                                                 THRONG_SAMPLER_2D_ARRAY_SHADOW, THRONG_SAMPLER_CUBE,
                                                 THRONG_SAMPLER_CUBE_SHADOW,     THRONG_SAMPLER_3D};
    const throng_image blue = throng_create_target(c.throng, 2, 2);
    throng_begin(c.list, &(throng_view){.target = blue, .clear = true, .clear_color = {0, 0, 255, 255}});
    SUCCEEDS(throng_flush(c.list));
    throng_host_texture texture;
    SUCCEEDS(throng_get_target_texture(c.throng, blue, &texture));
    throng_host_sampler sampler = {.type = THRONG_SAMPLER_2D, .texture = texture.handle, .sampler = 0};
    SUCCEEDS(throng_set_shared_host_sampler(c.throng, "own", &sampler));
    throng_sprite sprite = square_at(0.5F, throng_rgba(255, 0, 0, 255));
    sprite.material = throng_create_material(
        c.throng, "own", "uniform sampler2D own; vec4 pixel(ThrongPixel p) { return texture(own, p.uv); }");
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        sampler.type = others[i];
        CHECK(throng_set_host_sampler(c.throng, sprite.material, "own", &sampler) == THRONG_ERROR_ARGUMENT);
    }
    show_sprite(&c, &sprite);
    CHECK(c.pixels[5][5].b == 255 && c.pixels[5][5].r == 0);
}

int main(void) {
    open_window();
    open_canvas(&c, (throng_desc){.gl_loader = SDL_GL_GetProcAddress});
    throng_scene scene = {.view_projection = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                          .right = {1, 0, 0},
                          .down = {0, -1, 0},
                          .depth_test = true,
                          .reversed_depth = true,
                          .zero_to_one = true};
    c.view = (throng_view){.target = throng_create_target_with_depth(c.throng, SIDE, SIDE),
                           .width = SIDE,
                           .height = SIDE,
                           .scene = &scene,
                           .clear = true,
                           .host_stencil = true,
                           .top_row_first = true}; /* which a target ignores */
    nearer_is_greater(&scene);
    the_hosts_texture_is_sampled();
    throng_destroy(c.throng);
    SDL_Quit();
    return 0;
}
