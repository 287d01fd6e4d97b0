/* Two stages, with a plain list of what should be on them. A second context, which has no stage, no culling and no
 * tight budget, draws that list one by one. */
#ifndef TEST_TROUPE_H
#define TEST_TROUPE_H

#include "repertoire.h"

enum { TROUPE_SIDE = 96, MOST_MEMBERS = 8192, MOST_WALK_ONS = 8 };

typedef struct member {
    costume worn;
    throng_actor actor; /* null once removed */
    int stage;
    bool hidden;
} member;

typedef struct troupe {
    scene *staged, *plain;
    repertoire art; /* whose handles are the same in both */
    throng_stage stages[2];
    uint64_t seed;
    unsigned with;
    float spread;

    member members[MOST_MEMBERS]; /* by creation */
    int count;

    /* How the next picture is drawn, beside the view of `staged`. */
    bool left_out[2];
    const throng_rect *scissors[2];
    costume walk_ons[MOST_WALK_ONS]; /* ordinary sprites */
    int walk_on_count;
} troupe;

/* `desc` is for the staged context. The camera starts centred on the origin. */
troupe *troupe_open(throng_desc desc, unsigned with, uint64_t seed);
void troupe_close(troupe *t);

/* A change that the library refuses is left out of the list too. */
void troupe_add(troupe *t, int count);
void troupe_edit(troupe *t, int count);

/* Picks new walk-ons. */
void troupe_cast_walk_ons(troupe *t, int count);

picture troupe_draw_stages(troupe *t);
picture troupe_draw_plainly(troupe *t);

/* Compares the two, and returns the staged context's counts for the frame. */
throng_stats troupe_check(troupe *t, const char *what, int step);

#endif
