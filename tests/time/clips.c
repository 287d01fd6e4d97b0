#include "time/clips.h"

throng_context *context;
test_log logged;

int open_context(void **state) {
    (void)state;
    context = throng_create(&(throng_desc){.logger = collecting_logger(&logged)});
    return context ? 0 : 1;
}

int close_context(void **state) {
    (void)state;
    throng_destroy(context);
    return 0;
}

throng_sheet make_clips(const clip_plan *plans, uint32_t count) {
    static const char *const events[] = {"a", "b"};
    throng_frame_desc frames[MOST_CLIPS][MOST_FRAMES];
    throng_clip_desc clips[MOST_CLIPS];
    for (uint32_t c = 0; c < count; c++) {
        const clip_plan *plan = &plans[c];
        for (uint32_t f = 0; f < plan->frame_count; f++) {
            frames[c][f] = (throng_frame_desc){.hold = plan->holds[f], .events = events, .event_count = plan->named[f]};
        }
        clips[c] =
            (throng_clip_desc){NULL, frames[c], plan->frame_count, plan->mode, plan->reverse, plan->repeat, plan->next};
    }
    throng_image_desc dot = {.width = 1, .height = 1, .pixels = &(throng_color){1, 2, 3, 255}};
    throng_sheet sheet = throng_create_sheet(context, &(throng_sheet_desc){"clips", &dot, 1, clips, count});
    require_that(sheet.id, "%s", logged.text);
    return sheet;
}

throng_playback play_clips(const clip_plan *plans, uint32_t count) {
    return throng_play(throng_find_clip_by_index(context, make_clips(plans, count), 0), 0);
}
