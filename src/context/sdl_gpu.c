/* The public function that hands SDL's backend the game's command buffer. */
#include "context/context.h"
#include "gpu/sdl/frame.h"

throng_result throng_set_sdl_gpu_frame(throng_context *context, const throng_sdl_gpu_frame *frame) {
    tg_error error;
    return tg_sdl_set_frame(&context->gpu, frame, &error) ? THRONG_OK : tg_report_in(&context->core, __func__, &error);
}
