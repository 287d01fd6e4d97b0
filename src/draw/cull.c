/* Steering sprites down the fast way or the thorough one, on one thread or several. */
#include "draw/cull.h"

enum { PIECE_SPRITES = 1 << 17, MOST_PIECES = 16 };

/* Sets up the fast way from a sprite on, in that sprite's state. False where it is not one for the fast way. */
static bool begin_sifting(tg_flush *flush, tg_place place, const tg_bunch *end, tg_sifting *work) {
    const tg_recording *recording = flush->recording;
    uint32_t number = recording->claims.items[tg_claim_index(place.bunch, place.at)].tag & TG_TAG_STATE;
    if (flush->camera.scene ||
        recording->dresses.items[tg_dress_index(place.bunch, place.at)].extra & TG_NOT_FOR_SIFTING) {
        return false;
    }
    const tg_checked_state *checked = tg_checked_state_at(flush, number);
    if (!checked || !checked->valid) {
        return false;
    }
    *work = (tg_sifting){.place = place,
                         .end = end,
                         .state = number,
                         .margin = checked->margin,
                         .kept = flush->kept,
                         .seen = flush->renderer->seen.items,
                         .all_flags = UINT32_MAX,
                         .most_quads = 1};
    return true;
}

static void count_sifted(tg_flush *flush, const tg_sifting *done, uint32_t kept) {
    if (kept) {
        flush->any_flags |= done->any_flags;
        flush->all_flags &= done->all_flags;
        flush->most_quads = TG_MAX(flush->most_quads, done->most_quads);
        tg_flush_use_style(flush, &flush->renderer->states.items[done->state].style);
    }
    flush->quads += kept + done->more_quads;
    flush->context->counts.culled += done->culled;
}

static bool cull_in_turn(tg_flush *flush, tg_place place, const tg_bunch *end) {
    while (place.bunch < end) {
        tg_sifting work;
        if (begin_sifting(flush, place, end, &work)) {
            tg_sift(flush, &work);
            count_sifted(flush, &work, work.kept.count - flush->kept.count);
            flush->kept = work.kept;
            if (work.place.bunch != place.bunch || work.place.at != place.at) {
                place = work.place;
                continue;
            }
        }
        if (!tg_admit(flush, place)) {
            return false;
        }
        place = tg_place_after(place, 1);
    }
    return true;
}

/* Actors that the CPU draws are the first of the recording. Their serial numbers are packed as they are. */
static bool cull_actors(tg_flush *flush, tg_place *place) {
    uint64_t *serials = flush->renderer->serials.items;
    for (uint32_t i = 0; i < flush->renderer->serials.count; i++, *place = tg_place_after(*place, 1)) {
        serials[flush->kept.count] = serials[i];
        if (!tg_admit(flush, *place)) {
            return false;
        }
    }
    flush->renderer->serials.count = flush->kept.count;
    return true;
}

typedef struct shared_cull {
    const tg_flush *flush;
    tg_sifting pieces[MOST_PIECES];
} shared_cull;

static void cull_piece(void *argument, uint32_t piece) {
    shared_cull *shared = argument;
    /* On a copy, as neighbouring pieces share cache lines. */
    tg_sifting work = shared->pieces[piece];
    tg_sift(shared->flush, &work);
    shared->pieces[piece] = work;
}

static bool cull_in_pieces(tg_flush *flush, const tg_bunch *first, const tg_bunch *end, uint32_t pieces) {
    tg_renderer *renderer = flush->renderer;
    size_t slots = renderer->seen.count;
    tg_sifting model;
    if (pieces < 2 || !begin_sifting(flush, (tg_place){first, 0}, end, &model) ||
        !TG_RESERVE(&flush->context->allocator, &renderer->piece_seen, slots * pieces)) {
        return cull_in_turn(flush, (tg_place){first, 0}, end);
    }
    memset(renderer->piece_seen.items, 0, slots * pieces);
    shared_cull shared = {.flush = flush};
    for (uint32_t i = 0; i < pieces; i++) {
        tg_sifting *piece = &shared.pieces[i];
        *piece = model;
        piece->place.bunch = first + (size_t)(end - first) * i / pieces;
        piece->end = first + (size_t)(end - first) * (i + 1) / pieces;
        piece->kept = tg_kept_apart(&flush->kept, piece->place.bunch);
        piece->seen = renderer->piece_seen.items + slots * i;
    }
    tg_jobs_share(flush->context->jobs, pieces, cull_piece, &shared);
    for (const tg_sifting *done = shared.pieces; done < shared.pieces + pieces; done++) {
        for (size_t slot = 0; slot < slots; slot++) {
            renderer->seen.items[slot] |= done->seen[slot];
        }
        count_sifted(flush, done, done->kept.count);
        tg_kept_join(&flush->kept, &done->kept);
        if (!cull_in_turn(flush, done->place, done->end)) {
            return false;
        }
    }
    return true;
}

/* Packs the sides of what is kept, where enough was culled for that to cost less than sending them all. */
static void trim_sides(tg_flush *flush) {
    const tg_recording *recording = flush->recording;
    flush->side_kept = recording->open.side_count;
    if (flush->side_kept == 0 || flush->kept.count > recording->spots.count / 2) {
        return;
    }
    flush->side_kept = 0;
    for (uint32_t i = 0; i < flush->kept.dress_count; i++) {
        tg_dress *dress = &flush->kept.dresses[i];
        uint32_t length = tg_side_length(dress->extra);
        if (length) {
            tg_texel *side = recording->open.side;
            memmove(side + flush->side_kept, side + (dress->extra & TG_RECORD_OFFSET), length * sizeof *side);
            dress->extra = (dress->extra & ~(uint32_t)TG_RECORD_OFFSET) | flush->side_kept;
            flush->side_kept += length;
        }
    }
}

bool tg_cull(tg_flush *flush) {
    tg_recording *recording = flush->recording;
    tg_kept_storage *storage = &flush->renderer->kept_storage;
    tg_close_bunch(recording, false, false);
    if (recording->spots.count == 0) {
        return true;
    }
    if (!tg_kept_begin(&flush->kept, storage, recording)) {
        return tg_flush_out_of_memory(flush);
    }
    tg_place place = {recording->bunches.items, 0};
    const tg_bunch *end = place.bunch + recording->bunches.count;
    uint32_t pieces = (recording->spots.count - flush->renderer->serials.count) / PIECE_SPRITES;
    pieces = TG_MIN(pieces, TG_MIN(tg_jobs_workers(flush->context->jobs) + 1, MOST_PIECES));
    if (!tg_flush_track_slots(flush) || !cull_actors(flush, &place) ||
        !cull_in_pieces(flush, place.bunch, end, pieces)) {
        return false;
    }
    trim_sides(flush);
    return tg_kept_finish(&flush->kept, storage, recording->allocator) || tg_flush_out_of_memory(flush);
}
