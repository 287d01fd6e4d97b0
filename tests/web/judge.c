/* judge-webgl FOLDER MODELS: holds the frames that WebGL drew, each in FOLDER/SCENE-TAKE-FRAME.rgba, to OpenGL's. */
#include "parity/reference.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Chromium's software renderer rounds corners to a 16th of a pixel, which moves a filtered edge by up to 255 / 32. */
static const parity_tolerance tolerance = {.levels = 8, .strays = PARITY_PIXELS / 100};

static const char *folder, *models;

/* In take 0 the context is lost during frame 0, before anything has been made; in take 1, during frame 2. */
static int check_take(const parity_scene *scene, const parity_film *expected, int take) {
    parity_film actual = *expected;
    for (int frame = 0; frame < PARITY_FRAMES; frame++) {
        if (frame != 2 * take) {
            size_t size;
            uint8_t *bytes = read_file(path_of("%s/%s-%d-%d.rgba", folder, scene->name, take, frame).text, &size);
            require(size == PARITY_PIXELS * sizeof(throng_color));
            actual.frames[frame] = solid_picture(PARITY_WIDTH, PARITY_HEIGHT, CLEAR);
            memcpy(actual.frames[frame].pixels, bytes, size);
            free(bytes);
        }
    }
    return check_film(&actual, expected, tolerance, path_of("%s, take %d", scene->name, take).text);
}

TEST(webgl_draws_what_gl_draws) {
    for (const parity_scene *scene = parity_scenes; scene->name; scene++) {
        parity_film expected = film_on_gl(scene, models, false);
        int early = check_take(scene, &expected, 0);
        int late = check_take(scene, &expected, 1);
        printf("%-14s at most %d strays\n", scene->name, early > late ? early : late);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: judge-webgl FOLDER MODELS\n", stderr);
        return 2;
    }
    folder = argv[1];
    models = argv[2];
    const struct CMUnitTest tests[] = {cmocka_unit_test(webgl_draws_what_gl_draws)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
