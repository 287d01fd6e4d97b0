/* Offers the parity scenes to film.js. */
#include "parity/parity.h"

#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

EMSCRIPTEN_KEEPALIVE const char *scene_name(int index);
EMSCRIPTEN_KEEPALIVE int frame_count(void);
EMSCRIPTEN_KEEPALIVE parity_run *open_scene(int index);
EMSCRIPTEN_KEEPALIVE bool draw_frame(parity_run *run, int frame);
EMSCRIPTEN_KEEPALIVE bool restore_gpu(const parity_run *run);
EMSCRIPTEN_KEEPALIVE void close_scene(parity_run *run);

const char *scene_name(int index) {
    return parity_scenes[index].name;
}

int frame_count(void) {
    return PARITY_FRAMES;
}

parity_run *open_scene(int index) {
    return parity_open(&parity_scenes[index], (throng_desc){.gl_loader = emscripten_webgl_get_proc_address}, "/");
}

bool draw_frame(parity_run *run, int frame) {
    return parity_draw(run, frame);
}

bool restore_gpu(const parity_run *run) {
    return throng_restore_gpu(parity_context(run)) == THRONG_OK;
}

void close_scene(parity_run *run) {
    parity_close(run);
}

int main(void) {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.antialias = attributes.enableExtensionsByDefault = false;
    emscripten_set_canvas_element_size("canvas", PARITY_WIDTH, PARITY_HEIGHT);
    return emscripten_webgl_make_context_current(emscripten_webgl_create_context("canvas", &attributes));
}
