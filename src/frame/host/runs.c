/* A quad may be drawn sooner than its turn, so long as it passes nothing that it overlaps. A grid over the viewport
 * remembers the last run to cover each square, and a quad joins the earliest run of its kind that is no earlier. */
#include "frame/host/calls.h"

enum { SMALLEST_SQUARE = 8, MAX_SQUARES_ALONG = 128, MAX_RUNS_PASSED = 16 };

/* Neighbours that only touch share no square. No pixel's centre is this near a square's edge. */
#define TOUCH (1.0F / 32)

typedef struct grid {
    uint16_t *squares;
    int32_t columns, rows;
    float left, top, scale;
} grid;

static bool open_grid(const throng_allocator *allocator, tg_calls *calls, tg_area viewport, grid *made) {
    int32_t side = SMALLEST_SQUARE;
    while (TG_MAX(viewport.width, viewport.height) / side > MAX_SQUARES_ALONG) {
        side *= 2;
    }
    *made = (grid){.columns = viewport.width / side + 1,
                   .rows = viewport.height / side + 1,
                   .left = (float)viewport.x,
                   .top = (float)viewport.y,
                   .scale = 1 / (float)side};
    size_t count = (size_t)made->columns * (size_t)made->rows;
    if (!TG_RESERVE(allocator, &calls->grid, count)) {
        return false;
    }
    made->squares = memset(calls->grid.items, 0, count * sizeof *made->squares);
    return true;
}

static int32_t square_at(float offset, float scale, int32_t count) {
    return (int32_t)TG_CLAMP(offset * scale, 0, (float)(count - 1));
}

static tg_area squares_under(const grid *g, const tg_host_quad *quad) {
    tg_box box = {quad->corners[0].x, quad->corners[0].y, quad->corners[0].x, quad->corners[0].y};
    for (int i = 1; i < 4; i++) {
        box = tg_box_with(box, (throng_vec2){quad->corners[i].x, quad->corners[i].y});
    }
    int32_t x = square_at(box.left + TOUCH - g->left, g->scale, g->columns);
    int32_t y = square_at(box.top + TOUCH - g->top, g->scale, g->rows);
    return (tg_area){x, y, square_at(box.right - TOUCH - g->left, g->scale, g->columns) + 1 - x,
                     square_at(box.bottom - TOUCH - g->top, g->scale, g->rows) + 1 - y};
}

static uint32_t last_run_in(const grid *g, tg_area area) {
    uint16_t last = 0;
    const uint16_t *row = g->squares + (ptrdiff_t)area.y * g->columns + area.x;
    for (int32_t y = 0; y < area.height; y++, row += g->columns) {
        for (int32_t x = 0; x < area.width; x++) {
            last = TG_MAX(last, row[x]);
        }
    }
    return last;
}

static void mark(const grid *g, tg_area area, uint16_t run) {
    uint16_t *row = g->squares + (ptrdiff_t)area.y * g->columns + area.x;
    for (int32_t y = 0; y < area.height; y++, row += g->columns) {
        for (int32_t x = 0; x < area.width; x++) {
            row[x] = run;
        }
    }
}

/* Adds a quad to the earliest run of its kind from `first` on, or to a new one. */
static uint16_t join_run(tg_calls *calls, uint32_t kind, uint32_t first) {
    tg_quad_run *runs = calls->runs.items;
    uint32_t *latest = &calls->kinds.items[kind].latest_run;
    if (*latest == TG_NONE || *latest < first) {
        runs[calls->runs.count] = (tg_quad_run){.kind = kind, .earlier = *latest};
        *latest = calls->runs.count++;
    }
    uint32_t run = *latest;
    for (int i = 0; i < MAX_RUNS_PASSED && runs[run].earlier != TG_NONE && runs[run].earlier >= first; i++) {
        run = runs[run].earlier;
    }
    runs[run].quads++;
    return (uint16_t)run;
}

static void group_by_run(tg_calls *calls) {
    tg_quad_run *runs = calls->runs.items;
    for (uint32_t i = 1; i < calls->runs.count; i++) {
        runs[i].next_place = runs[i - 1].next_place + runs[i - 1].quads;
    }
    for (uint32_t i = 0; i < calls->quads.count; i++) {
        calls->regrouped.items[runs[calls->labels.items[i]].next_place++] = calls->quads.items[i];
    }
}

const tg_host_quad *tg_group_quads(const throng_allocator *allocator, tg_calls *calls, tg_area viewport) {
    uint16_t *labels = calls->labels.items;
    calls->runs.count = 0;
    if (!TG_RESERVE(allocator, &calls->runs, calls->changes)) {
        return NULL;
    }
    if (calls->changes == calls->kinds.count) {
        for (uint32_t start = 0, end = 1; start < calls->quads.count; end++) {
            if (end == calls->quads.count || labels[end] != labels[start]) {
                calls->runs.items[calls->runs.count++] = (tg_quad_run){.kind = labels[start], .quads = end - start};
                start = end;
            }
        }
        return calls->quads.items;
    }
    grid g;
    if (!open_grid(allocator, calls, viewport, &g) || !TG_RESERVE(allocator, &calls->regrouped, calls->quads.count)) {
        return NULL;
    }
    for (uint32_t i = 0; i < calls->quads.count; i++) {
        tg_area area = squares_under(&g, &calls->quads.items[i]);
        labels[i] = join_run(calls, labels[i], last_run_in(&g, area));
        mark(&g, area, labels[i]);
    }
    group_by_run(calls);
    return calls->regrouped.items;
}
