/* Steering sprites down the fast way or the thorough one, on one thread or several. */
#include "draw/cull.h"

enum { PIECE_SPRITES = 1 << 17, MOST_PIECES = 16 };

/* Sets up the fast way from a sprite on, in that sprite's state. False where it is not one for the fast way. */
static bool begin_sifting(tg_flush *flush, uint32_t at, tg_sifting *work) {
    const tg_recording *recording = flush->recording;
    uint32_t number = recording->keys[at].tag & TG_TAG_STATE;
    if (flush->camera.scene || !tg_can_sift(&recording->records[at])) {
        return false;
    }
    const tg_checked_state *checked = tg_checked_state_at(flush, number);
    if (!checked || !checked->valid) {
        return false;
    }
    *work =
        (tg_sifting){at, at, flush->kept, number, checked->margin, 0, UINT32_MAX, flush->renderer->seen.items, 0, 1};
    return true;
}

static void take_over(tg_flush *flush, const tg_sifting *done, uint32_t start, uint32_t first_out) {
    tg_recording *recording = flush->recording;
    uint32_t kept = done->out - first_out;
    if (kept && first_out != flush->kept) {
        memmove(recording->records + flush->kept, recording->records + first_out, kept * sizeof(tg_record));
        memmove(recording->keys + flush->kept, recording->keys + first_out, kept * sizeof(tg_key));
    }
    if (kept) {
        flush->any_flags |= done->any_flags;
        flush->all_flags &= done->all_flags;
        flush->most_quads = TG_MAX(flush->most_quads, done->most_quads);
        tg_flush_use_style(flush, &flush->renderer->states.items[done->state].style);
    }
    flush->kept += kept;
    flush->quads += kept + done->more_quads;
    flush->context->counts.culled += done->at - start - kept;
}

static bool cull_in_turn(tg_flush *flush, uint32_t at, uint32_t end) {
    while (at < end) {
        tg_sifting work;
        if (begin_sifting(flush, at, &work)) {
            work.end = end;
            tg_sift(flush, &work);
            take_over(flush, &work, at, flush->kept);
            if (work.at > at) {
                at = work.at;
                continue;
            }
        }
        if (!tg_admit(flush, at++)) {
            return false;
        }
    }
    return true;
}

typedef struct shared_cull {
    const tg_flush *flush;
    tg_sifting pieces[MOST_PIECES];
} shared_cull;

static void cull_piece(void *argument, uint32_t piece) {
    shared_cull *shared = argument;
    tg_sift(shared->flush, &shared->pieces[piece]);
}

static bool cull_in_pieces(tg_flush *flush, uint32_t first, uint32_t count, uint32_t pieces) {
    tg_renderer *renderer = flush->renderer;
    size_t slots = renderer->seen.count;
    tg_sifting model;
    if (!begin_sifting(flush, first, &model) ||
        !TG_RESERVE(&flush->context->allocator, &renderer->piece_seen, slots * pieces)) {
        return cull_in_turn(flush, first, first + count);
    }
    memset(renderer->piece_seen.items, 0, slots * pieces);
    shared_cull shared = {.flush = flush};
    for (uint32_t i = 0; i < pieces; i++) {
        uint32_t start = first + (uint32_t)((uint64_t)count * i / pieces);
        uint32_t end = first + (uint32_t)((uint64_t)count * (i + 1) / pieces);
        shared.pieces[i] = model;
        shared.pieces[i].at = shared.pieces[i].out = start;
        shared.pieces[i].end = end;
        shared.pieces[i].seen = renderer->piece_seen.items + slots * i;
    }
    tg_jobs_share(flush->context->jobs, pieces, cull_piece, &shared);
    for (uint32_t i = 0, start = first; i < pieces; start = shared.pieces[i++].end) {
        const tg_sifting *done = &shared.pieces[i];
        for (size_t slot = 0; slot < slots; slot++) {
            renderer->seen.items[slot] |= done->seen[slot];
        }
        take_over(flush, done, start, start);
        if (!cull_in_turn(flush, done->at, done->end)) {
            return false;
        }
    }
    return true;
}

/* Packs the sides of what is kept, where enough was culled for that to cost less than sending them all. */
static void trim_sides(tg_flush *flush) {
    tg_recording *recording = flush->recording;
    flush->side_kept = recording->side.count;
    if (recording->side.count == 0 || flush->kept > recording->count / 2) {
        return;
    }
    flush->side_kept = 0;
    for (uint32_t i = 0; i < flush->kept; i++) {
        tg_record *record = &recording->records[i];
        uint32_t length = tg_side_length(record->extra);
        if (length) {
            tg_texel *side = recording->side.items;
            memmove(side + flush->side_kept, side + (record->extra & TG_RECORD_OFFSET), length * sizeof *side);
            record->extra = (record->extra & ~(uint32_t)TG_RECORD_OFFSET) | flush->side_kept;
            flush->side_kept += length;
        }
    }
}

bool tg_cull(tg_flush *flush) {
    uint32_t first = flush->kept;
    uint32_t count = flush->recording->count - first;
    uint32_t pieces = TG_MIN(count / PIECE_SPRITES, TG_MIN(tg_jobs_workers(flush->context->jobs) + 1, MOST_PIECES));
    bool culled = tg_flush_track_slots(flush) && (pieces > 1 ? cull_in_pieces(flush, first, count, pieces)
                                                             : cull_in_turn(flush, first, first + count));
    if (culled) {
        trim_sides(flush);
    }
    return culled;
}
