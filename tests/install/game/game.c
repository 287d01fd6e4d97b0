/* game ART: draws a flag from a folder or pack, and succeeds only if every pixel is right. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdio.h>
#include <throng/throng.h>

enum { WIDTH = 6, HEIGHT = 4 };

/* Both frames of art/flag.png on magenta, and the second again, mirrored. A letter is the initial of a colour. */
static const char *const expected[HEIGHT] = {"rgmmmm", "brmmmm", "mmyccy", "mmwkkw"};

static char initial(const uint8_t *pixel) {
    int color = 0;
    for (int i = 0; i < 4; i++) {
        if (pixel[i] != 255 && (pixel[i] != 0 || i == 3)) {
            return '?';
        }
        color |= (pixel[i] & 1) << i;
    }
    return "krgybmcw"[color & 7];
}

static void *find_gl_function(const char *name) {
    return (void *)eglGetProcAddress(name);
}

static bool open_gl(void) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    return eglInitialize(display, NULL, NULL) &&
           eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                          eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version));
}

static void draw(throng_context *throng, throng_image screen) {
    throng_clip wave = throng_find_clip(throng, throng_load_sheet(throng, "flag.sheet.json"), "wave");
    throng_list *list = throng_create_list(throng);
    throng_begin(list, &(throng_view){.target = screen, .clear = true, .clear_color = {255, 0, 255, 255}});

    throng_sprite flag = throng_sprite_at(0, 0);
    flag.playback = throng_play(wave, 0);
    throng_draw(list, &flag);
    flag.x = flag.y = 2;
    flag.playback = throng_play(wave, -THRONG_SECOND);
    throng_draw(list, &flag);
    flag.x = 6;
    flag.flags = THRONG_FLIP_X;
    throng_draw(list, &flag);

    throng_flush(list);
}

int main(int argc, char **argv) {
    if (argc != 2 || !open_gl()) {
        fputs("game needs a folder or pack, and EGL\n", stderr);
        return 2;
    }
    throng_context *throng = throng_create(&(throng_desc){.gl_loader = find_gl_function});
    if (!throng) {
        return 1;
    }
    throng_add_mount(throng, &(throng_mount_desc){.path = argv[1]});
    throng_image screen = throng_create_target(throng, WIDTH, HEIGHT);
    draw(throng, screen);
    uint8_t pixels[HEIGHT][WIDTH][4] = {0};
    throng_read_target(throng, screen, pixels);
    throng_destroy(throng);

    int wrong = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (initial(pixels[y][x]) != expected[y][x]) {
                fprintf(stderr, "pixel %d, %d is %c, not %c\n", x, y, initial(pixels[y][x]), expected[y][x]);
                wrong++;
            }
        }
    }
    return wrong != 0;
}
