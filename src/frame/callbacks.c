/* The game's own drawing, at its place in the order. */
#include "frame/pipeline.h"

/* The camera's matrix is relative to its origin, and spans only its viewport. */
static void write_view_projection(const tg_camera *camera, const tg_gpu_caps *caps, float out[16]) {
    const tg_area rows = tg_camera_rows(camera, camera->viewport);
    const double units = camera->snap ? 1 / (double)camera->pixels_per_unit : 1;
    const double scale[4] = {(double)rows.width / camera->width, (double)rows.height / camera->height, 1, 1};
    const double shift[4] = {(2.0 * rows.x + rows.width) / camera->width - 1,
                             (2.0 * rows.y + rows.height) / camera->height - 1};
    double matrix[16];
    for (int i = 0; i < 16; i++) {
        matrix[i] = (double)camera->matrix[i];
        matrix[i] -=
            i < 12 ? 0 : (matrix[i - 12] * (double)camera->origin.x + matrix[i - 8] * (double)camera->origin.y) * units;
    }
    for (int i = 2; caps->host_zero_to_one && !camera->rules.zero_to_one && i < 16; i += 4) {
        matrix[i] = (matrix[i] + matrix[i + 1]) / 2;
    }
    for (int i = 0; i < 16; i++) {
        out[i] = (float)(matrix[i] * scale[i % 4] + matrix[i | 3] * shift[i % 4]) *
                 (caps->host_turns_y && i % 4 == 1 ? -1.0F : 1.0F);
    }
}

void tg_call_back(tg_gpu *gpu, tg_frame_pipeline *pipeline, const tg_draw_state *state) {
    const tg_camera *camera = &pipeline->camera;
    const tg_callback *callback = &pipeline->visible.streamed.callbacks[state->callback - 1];
    const tg_area clip = tg_camera_clip(camera, state);
    throng_callback_info info = {
        .width = camera->width, .height = camera->height, .scissor = {clip.x, clip.y, clip.width, clip.height}};
    write_view_projection(camera, &gpu->caps, info.view_projection);
    tg_gpu_leave(gpu);
    tg_pass whole = tg_camera_pass(camera);
    info.frame = tg_gpu_lend_target(gpu, &whole);
    pipeline->in_callback = true;
    callback->draw(callback->user, &info);
    pipeline->in_callback = false;
    tg_gpu_leave(gpu);
}
