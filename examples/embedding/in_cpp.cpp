// example-cpp FILE: Throng from C++. A smart pointer owns the context, lambdas are its hooks, and one call draws the
// game's own structs where they lie.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <throng/throng.h>

#include <cstdio>
#include <memory>
#include <vector>

namespace {

using Context = std::unique_ptr<throng_context, decltype(&throng_destroy)>;
using Window = std::unique_ptr<GLFWwindow, decltype(&glfwDestroyWindow)>;

struct Soldier {
    int health;
    throng_vec2 position;
    throng_playback playback;
};

// One member of every element.
template <typename Item, typename Member> throng_column column(const std::vector<Item> &items, Member Item::*member) {
    return {items.empty() ? nullptr : &(items.front().*member), sizeof(Item)};
}

Window open_window() {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    return {glfwCreateWindow(640, 480, "Throng in C++", nullptr, nullptr), glfwDestroyWindow};
}

// A hook must not let an exception out.
Context open_throng() {
    throng_desc desc{};
    desc.gl_loader = [](const char *name) noexcept { return reinterpret_cast<void *>(glfwGetProcAddress(name)); };
    desc.logger.write = [](void *, throng_severity, const char *message) noexcept {
        std::fprintf(stderr, "art: %s\n", message);
    };
    return {throng_create(&desc), throng_destroy};
}

std::vector<Soldier> muster(throng_clip march) {
    std::vector<Soldier> army;
    for (int row = 0; row < 4; row++) {
        for (int file = 0; file < 8; file++) {
            throng_vec2 position{static_cast<float>(20 + 40 * file), static_cast<float>(50 + 60 * row)};
            army.push_back({100, position, throng_play(march, -100 * THRONG_MILLISECOND * file)});
        }
    }
    return army;
}

bool play(const char *path) {
    Window window = open_window();
    if (!window) {
        std::fputs("cannot open a window with OpenGL 3.3\n", stderr);
        return false;
    }
    glfwMakeContextCurrent(window.get());
    glfwSwapInterval(1);
    glfwSetInputMode(window.get(), GLFW_STICKY_KEYS, GLFW_TRUE);

    // Made after the window, so that it is destroyed while its GL context still exists.
    Context throng = open_throng();
    if (!throng) {
        return false;
    }
    throng_list *list = throng_create_list(throng.get());
    std::vector<Soldier> army = muster(throng_find_clip(throng.get(), throng_load_sheet(throng.get(), path), "walk"));

    while (!glfwWindowShouldClose(window.get()) && glfwGetKey(window.get(), GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        throng_view view{};
        view.now = throng_seconds(glfwGetTime());
        glfwGetFramebufferSize(window.get(), &view.width, &view.height);
        view.camera.zoom = static_cast<float>(view.height) / 240;
        view.clear = true;
        view.clear_color = {46, 51, 80, 255};

        throng_sprites sprites{};
        sprites.count = army.size();
        sprites.positions = column(army, &Soldier::position);
        sprites.playbacks = column(army, &Soldier::playback);

        throng_begin(list, &view);
        throng_draw_many(list, &sprites);
        throng_flush(list);
        throng_end_frame(throng.get());
        glfwSwapBuffers(window.get());
        glfwPollEvents();
    }
    return true;
}

} // namespace

int main(int argc, char **argv) {
    glfwInit();
    bool played = play(argc > 1 ? argv[1] : "knight.aseprite");
    glfwTerminate();
    return played ? 0 : 1;
}
