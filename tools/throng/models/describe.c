#include "describe.h"

#include "common/terminal.h"

#include <stdio.h>

const char *encoding_name(throng_encoding encoding) {
    return encoding == THRONG_ENCODING_BONE ? "bone" : "vertex";
}

size_t clip_bytes(const tg_model *model, uint32_t clip) {
    return (size_t)model->clips.items[clip].frames.count * (tg_pose_stride(model) + 1) * sizeof(tg_pose_texel);
}

static void describe_events(const tg_sheet *timeline, const tg_clip *clip) {
    throng_time time = 0;
    for (uint32_t i = 0; i < clip->frames.count; i++) {
        const tg_frame *frame = &timeline->frames.items[clip->frames.first + i];
        for (uint32_t j = 0; j < frame->events.count; j++) {
            print_sanitized(stdout, "  %s@%g", timeline->events.items[frame->events.first + j],
                            throng_to_seconds(time));
        }
        time += frame->hold;
    }
    printf("\n");
}

static void describe_clips(const tg_model *model) {
    size_t width = strlen("clip");
    for (uint32_t i = 0; i < model->clips.count; i++) {
        width = TG_MAX(width, strlen(model->timeline.clips.items[i].name));
    }
    int column = (int)TG_MIN(width, 48);
    print_sanitized(stdout, "\n%-*s  %-8s  %8s  %6s  %8s  %9s\n", column, "clip", "mode", "seconds", "frames", "error",
                    "KiB");
    for (uint32_t i = 0; i < model->clips.count; i++) {
        const tg_clip *clip = &model->timeline.clips.items[i];
        print_sanitized(stdout, "%-*s  %-8s  %8.3f  %6u  %8.6f  %9.1f", column, clip->name, mode_name(clip->mode),
                        clip_seconds(&model->timeline, clip), model->clips.items[i].frames.count,
                        (double)model->clips.items[i].error, (double)clip_bytes(model, i) / 1024);
        describe_events(&model->timeline, clip);
    }
}

void describe_model(const tg_model *model, const char *reason) {
    printf("encoding   %s%s%s\n", encoding_name(model->encoding), *reason ? ", because " : "", reason);
    printf("mesh       vertices %u, bones %u, textures %u, draws at each LOD %u\n", model->vertices.count,
           model->bones.count, model->textures.count, model->surfaces.count);
    printf("triangles ");
    for (uint32_t level = 0; level < model->level_count; level++) {
        printf("%s %u", level ? "," : "", tg_model_triangles(model, level));
    }
    printf("\nerror      at most %g of the diagonal, which is %g\n", (double)model->max_error, (double)model->diagonal);
    printf("animation  %zu bytes on the GPU, with root motion %s\n", tg_model_animation_bytes(model),
           model->root_motion ? "taken out" : "kept");
    if (model->clips.count > 0) {
        describe_clips(model);
    } else {
        printf("clips      none: it is a still model\n");
    }
}
