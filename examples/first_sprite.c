/* The first program: first-sprite FILE CLIP plays a clip of an Aseprite file. Save the file to see it change. */
#include <SDL.h>
#include <throng/throng.h>

int main(int argc, char **argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window *window = SDL_CreateWindow("First sprite", 100, 100, 640, 480, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);

    throng_context *throng = throng_create(&(throng_desc){.gl_loader = SDL_GL_GetProcAddress});
    if (!throng) {
        return 1;
    }
    throng_list *list = throng_create_list(throng);
    throng_sheet sheet = throng_load_sheet(throng, argc > 1 ? argv[1] : "knight.aseprite");
    throng_sprite knight = throng_sprite_at(80, 70);
    knight.playback = throng_play(throng_find_clip(throng, sheet, argc > 2 ? argv[2] : "walk"), 0);

    throng_view view = {.width = 640, .height = 480, .camera.zoom = 4, .clear = true, .clear_color = {46, 51, 80, 255}};
    for (bool running = true; running;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            running = running && event.type != SDL_QUIT;
        }
        view.now = (throng_time)SDL_GetTicks64() * THRONG_MILLISECOND;
        throng_begin(list, &view);
        throng_draw(list, &knight);
        throng_flush(list);
        throng_end_frame(throng);
        SDL_GL_SwapWindow(window);
    }
    throng_destroy(throng);
    SDL_Quit();
    return 0;
}
