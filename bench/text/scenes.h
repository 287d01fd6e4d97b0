/* The two scenes: units under labels, and a long scroll of Chinese. */
#ifndef BENCH_TEXT_SCENES_H
#define BENCH_TEXT_SCENES_H

#include "common/art.h"
#include "common/rig.h"

/* From Debian's fonts-dejavu-core and fonts-noto-cjk. */
#define LABEL_FONT "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define SCROLL_FONT "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"

/* ---- labels.c ---- */

enum { LABEL_SIZE = 12, NAME_BYTES = 12 };

/* game.lua declares this too. */
typedef struct unit {
    throng_vec2 position;
    uint32_t cell; /* which of the cast it looks like */
    uint32_t number;
    char name[NAME_BYTES]; /* no two have the same */
} unit;

typedef struct army {
    throng_list *list;
    const cast *art;
    throng_font font;
    unit *units;
    uint32_t count;
    uint64_t seed;
} army;

/* All are on screen. Give `units` to free. */
army make_army(throng_context *context, throng_list *list, const cast *art, uint32_t count);

/* The game's own update: every unit moves, and its number changes. */
void step_army(army *all);

/* Takes an army. Each unit's sprite, name and number sort together, by y. */
frame_work draw_army;

/* ---- scroll.c ---- */

enum { SCROLL_COLUMNS = 50, SCROLL_ROWS_SHOWN = 24, SCROLL_ROWS_A_FRAME = 2 };

#define SCROLL_BUDGET (8 * TG_MIB)

typedef struct scroll {
    throng_list *list;
    throng_font font;
    uint32_t rows, top_row;
} scroll;

/* Takes a scroll, and draws white on what should be a clear screen. No character comes twice. */
frame_work draw_scroll;

/* The most by which any pixel's alpha differs from FreeType's own rendering of what is shown. */
int check_scroll(const scroll *page, const uint8_t *pixels);

#endif
