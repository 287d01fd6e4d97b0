/* Culling has a fast way for plain sprites whose art is known, in sift.c, and a thorough way for any, in admit.c. */
#ifndef TG_DRAW_CULL_H
#define TG_DRAW_CULL_H

#include "draw/renderer.h"

/* A sprite of the recording. */
typedef struct tg_place {
    const tg_bunch *bunch;
    uint32_t at;
} tg_place;

static inline tg_place tg_place_after(tg_place place, uint32_t sprites) {
    place.at += sprites;
    return place.at == place.bunch->count ? (tg_place){place.bunch + 1, 0} : place;
}

/* Resolves one sprite, loading what it needs, and moves it to `kept` if it is to be drawn. Teaches the fast way what it
 * learns. False only where the flush cannot go on. */
bool tg_admit(tg_flush *flush, tg_place place);

/* NULL when out of memory. */
const tg_checked_state *tg_checked_state_at(tg_flush *flush, uint32_t number);

static inline uint32_t tg_frame_part_count(const tg_texel *library, uint32_t clip_row, uint32_t frame) {
    return library[clip_row + TG_CLIP_HEADER_ROWS + frame].words[3];
}

/* What is entered in `recent_frames` once a frame's images are in `seen`. A rig shows much the same images in every
 * frame, so there the whole clip is marked at once. */
static inline uint32_t tg_parts_mark(const tg_clip_slot *clip, uint32_t what, uint32_t parts) {
    return clip->images.count <= 2 * parts ? TG_WHAT_CLIP | clip->rows.offset : what;
}

static inline uint32_t tg_recent_place(uint32_t what) {
    return what * 0x9E3779B1U / (UINT32_MAX / TG_RECENT_FRAMES + 1);
}

/* A stretch of the recording, of sprites in one state. */
typedef struct tg_sifting {
    tg_place place;
    const tg_bunch *end;
    uint32_t state;
    float margin;

    tg_kept kept;
    uint8_t *seen;
    uint32_t culled;
    uint32_t any_flags, all_flags;
    uint64_t more_quads; /* beyond one for each that is kept */
    uint32_t most_quads;
} tg_sifting;

#define TG_NOT_FOR_SIFTING (TG_RECORD_MOVED | TG_RECORD_MATRIX | TG_RECORD_SHAPE)

/* Stops at the first sprite that it cannot settle. Reads the context and writes only its own stretch, so that several
 * can run at once. */
void tg_sift(const tg_flush *flush, tg_sifting *work);

#endif
