/* What writes a flush's instances and batches.
 *
 * An instance is one word: whether it is an actor, in the top bit; which of its thing's quads it is, from `part_shift`
 * up; and the thing's index. When all is on the GPU, emit.c takes things whole. Otherwise they go carefully: each
 * quad's image is looked at in turn, and when there is no room for it, what has gathered is drawn to make some. */
#ifndef TG_DRAW_EMITTER_H
#define TG_DRAW_EMITTER_H

#include "draw/stage/view.h"

typedef struct tg_emitter {
    tg_flush *flush;
    tg_emit_plan plan;
    tg_addressing addressing;
    bool careful;         /* with every thing, and not only those that have textures of their own */
    bool mixed;           /* there may be more than one batch */
    uint64_t spare_words; /* for pieces beyond an image's first */
    tg_upload_rules rules;

    uint32_t *indices;
    uint32_t count;
    tg_batch batch;                   /* the open one, whose quads run up to `count` */
    uint32_t first_batch;             /* the first that has yet to be drawn */
    uint32_t gathered, gathered_from; /* texels in this slice, and the record that was last put there */
    uint32_t gathered_at;
    bool failed;
} tg_emitter;

/* One sprite or actor. */
typedef struct tg_thing {
    uint32_t word; /* of its first instance */
    uint32_t what, quads;
    const tg_style *style;
} tg_thing;

/* emitter.c. Starts a new batch, unless the open one will do. */
void tg_choose_batch(tg_emitter *emit, const tg_style *style, uint32_t slot, uint32_t piece);

/* emitter.c. Sends and draws what has gathered. */
void tg_draw_slice(tg_emitter *emit, throng_batch_end end, const uint32_t *indices);

/* careful.c */
void tg_emit_carefully(tg_emitter *emit, const tg_thing *one);

static inline uint32_t tg_slot_of_quad(const tg_flush *flush, uint32_t what, uint32_t quad) {
    const tg_texel *library = flush->context->art_table.texels.items;
    uint32_t offset = what & TG_WHAT_OFFSET;
    return tg_row_slot(library, what & TG_WHAT_PARTS ? tg_part_image_row(library, offset, quad) : offset);
}

#endif
