/* A Throng context on real GL, and the measuring of one frame through it. */
#ifndef BENCH_RIG_H
#define BENCH_RIG_H

#include "common/gl_probe.h"

#include <throng/throng.h>

enum { SCREEN_WIDTH = 1280, SCREEN_HEIGHT = 720, SCREEN_BYTES = SCREEN_WIDTH * SCREEN_HEIGHT * 4 };

#define SCREEN_COLOR throng_rgba(24, 28, 40, 255)

/* It must stay where it was opened. */
typedef struct rig {
    headless *gl;
    bench_memory memory;
    throng_context *context;
    throng_list *list;
    throng_view view;
    bool has_stale_tables; /* a draw that patches a table on the GPU was dropped */
} rig;

typedef struct frame_cost {
    double cpu_seconds;  /* of this thread, from the first submit to the end of the frame */
    double wall_seconds; /* from the first submit until GL has finished */
    uint64_t draws;      /* as seen at the GL boundary */
    uint64_t allocations;
    throng_stats stats;
} frame_cost;

/* The last drops all but the draws that patch Throng's tables, for frames whose uploads a later picture is to check. */
typedef enum draw_calls { DRAWS_DROPPED, DRAWS_KEPT, DRAWS_PATCHES_ONLY } draw_calls;

typedef void frame_work(void *user);

/* The defaults, but with this many workers, and a GPU budget that grows with the scale. */
throng_desc rig_desc(const bench *run, int workers);

/* Sets the loader, the allocator and a log that ends the benchmark at the first error. */
void rig_open(rig *ours, const bench *run, throng_desc desc, bool software);

/* The same on a device that has its framebuffer already, and which the rig takes over. */
void rig_open_on(rig *ours, headless *host, throng_desc desc);
void rig_close(rig *ours);

/* Takes the thread back from a peer. The functions that measure do that themselves. */
void rig_make_current(const rig *ours);

/* Begins `ours->list` with `ours->view`, calls `submit`, flushes and ends the frame. The rig must be current. */
void rig_play(rig *ours, frame_work *submit, void *user);

/* The same, measured. */
frame_cost rig_frame(rig *ours, frame_work *submit, void *user, draw_calls draws);

/* Really draws a frame, untimed, and reads it back. Tables that dropped draws have left stale are uploaded first. */
void rig_picture(rig *ours, frame_work *submit, void *user, uint8_t *pixels);

/* Really draws a frame, and returns the fraction of the pixels painted in a peer's picture that differ in ours. Ends
 * the benchmark unless the two show the same thing. */
double rig_compare(rig *ours, frame_work *submit, void *user, const uint8_t *theirs, const char *peer_name,
                   const char *scene);

/* Gives the figure `gpu_ms` for such a frame, on a real GPU only. */
void rig_report_gpu_time(rig *ours, bench *run, frame_work *submit, void *user);

/* Whether a rig that is not held to software would report it. Call it with no rig open. */
bool rig_could_time_gpu(void);

#endif
