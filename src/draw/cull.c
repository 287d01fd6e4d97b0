#include "draw/cull.h"

enum { PIECE_SPRITES = 1 << 17, MOST_PIECES = 16 };

/* A stretch of the recording. What is kept is packed from `out` on, which is never past `at`. */
typedef struct stretch {
    uint32_t at, end, out;
    uint32_t any_flags, all_flags;
    uint8_t *seen;
} stretch;

/* The image that an animated sprite shows, 0 where it is out of view, or TG_NONE where it must go the thorough way. */
static uint32_t image_shown(const tg_art *art, const tg_camera *camera, const tg_record *record,
                            const tg_moment *moment) {
    uint32_t slot = tg_handle_index(record->what);
    if (slot >= art->clip_briefs.count || art->clip_briefs.items[slot].id != record->what) {
        return TG_NONE;
    }
    const tg_clip_brief *clip = &art->clip_briefs.items[slot];
    float reach = clip->reach * tg_record_scale(record);
    if (fabsf(record->x - camera->centre.x) > camera->half.x + reach ||
        fabsf(record->y - camera->centre.y) > camera->half.y + reach) {
        return 0;
    }
    uint32_t image = clip->timing ? clip->frame_images[tg_lone_clip_frame(clip->timing, moment)] : 0;
    return TG_OR(image, TG_NONE);
}

/* Stops at the first sprite that it cannot settle. Reads the context and writes only its own stretch, so that several
 * can run at once. Whether a sprite is in view is a coin toss, so nothing branches on it. */
static void cull_plain(const tg_flush *flush, stretch *work) {
    const tg_art *art = &flush->context->art;
    const tg_image_brief *briefs = art->image_briefs.items;
    const uint32_t brief_count = art->image_briefs.count;
    const throng_vec2 centre = flush->camera.centre;
    const throng_vec2 half = flush->camera.half;
    tg_record *records = flush->recording->records;
    tg_key *keys = flush->recording->keys;
    stretch local = *work;
    for (; local.at < local.end; local.at++) {
        tg_record record = records[local.at];
        tg_key key = keys[local.at];
        if ((key.tag & TG_TAG_STATE) | (record.extra & TG_RECORD_SIDE) || !tg_rank_is_finite(key.depth) ||
            isnan(tg_record_poison(&record))) {
            break;
        }
        uint32_t image = record.what;
        if (key.tag && (image = image_shown(art, &flush->camera, &record, &flush->recording->moments[local.at])) == 0) {
            continue;
        }
        uint32_t slot = tg_handle_index(image);
        if (slot >= brief_count || briefs[slot].id != image || image == 0) {
            break;
        }
        tg_image_brief brief = briefs[slot];
        float reach = brief.reach * tg_record_scale(&record);
        uint32_t visible =
            (fabsf(record.x - centre.x) <= half.x + reach) & (fabsf(record.y - centre.y) <= half.y + reach);
        if (visible > brief.row) {
            break;
        }
        local.seen[brief.slot & (0 - visible)] = 1;
        local.any_flags |= record.extra;
        local.all_flags &= record.extra;
        record.what = brief.row;
        records[local.out] = record;
        keys[local.out] = key;
        local.out += visible;
    }
    *work = local;
}

static void take_over(tg_flush *flush, const stretch *done, uint32_t start, uint32_t first_out) {
    uint32_t kept = done->out - first_out;
    if (kept && first_out != flush->kept) {
        tg_recording *recording = flush->recording;
        memmove(recording->records + flush->kept, recording->records + first_out, kept * sizeof(tg_record));
        memmove(recording->keys + flush->kept, recording->keys + first_out, kept * sizeof(tg_key));
    }
    if (kept) {
        flush->any_flags |= done->any_flags;
        flush->all_flags &= done->all_flags;
        flush->most_quads = TG_MAX(flush->most_quads, 1);
        tg_flush_use_style(flush, &(tg_style){0});
    }
    flush->kept += kept;
    flush->quads += kept;
    flush->context->counts.culled += done->at - start - kept;
}

static bool cull_in_turn(tg_flush *flush, uint32_t at, uint32_t end) {
    const tg_recording *recording = flush->recording;
    while (at < end) {
        bool plain = !(recording->keys[at].tag & TG_TAG_STATE) && !(recording->records[at].extra & TG_RECORD_SIDE);
        if (plain && !flush->camera.scene) {
            stretch work = {at, end, flush->kept, 0, UINT32_MAX, flush->renderer->seen.items};
            cull_plain(flush, &work);
            take_over(flush, &work, at, flush->kept);
            at = work.at;
        }
        if (at < end && !tg_admit(flush, at++)) {
            return false;
        }
    }
    return true;
}

typedef struct shared_cull {
    const tg_flush *flush;
    stretch pieces[MOST_PIECES];
} shared_cull;

static void cull_piece(void *argument, uint32_t piece) {
    shared_cull *shared = argument;
    cull_plain(shared->flush, &shared->pieces[piece]);
}

static bool cull_in_pieces(tg_flush *flush, uint32_t first, uint32_t count, uint32_t pieces) {
    tg_renderer *renderer = flush->renderer;
    size_t slots = renderer->seen.count;
    if (!TG_RESERVE(&flush->context->allocator, &renderer->piece_seen, slots * pieces)) {
        return cull_in_turn(flush, first, first + count);
    }
    memset(renderer->piece_seen.items, 0, slots * pieces);
    shared_cull shared = {.flush = flush};
    for (uint32_t i = 0; i < pieces; i++) {
        uint32_t start = first + (uint32_t)((uint64_t)count * i / pieces);
        uint32_t end = first + (uint32_t)((uint64_t)count * (i + 1) / pieces);
        shared.pieces[i] = (stretch){start, end, start, 0, UINT32_MAX, renderer->piece_seen.items + slots * i};
    }
    tg_jobs_share(flush->context->jobs, pieces, cull_piece, &shared);
    for (uint32_t i = 0, start = first; i < pieces; start = shared.pieces[i++].end) {
        const stretch *done = &shared.pieces[i];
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

bool tg_cull(tg_flush *flush) {
    uint32_t first = flush->kept;
    uint32_t count = flush->recording->count - first;
    uint32_t pieces = TG_MIN(count / PIECE_SPRITES, TG_MIN(tg_jobs_workers(flush->context->jobs) + 1, MOST_PIECES));
    if (!tg_flush_track_slots(flush)) {
        return false;
    }
    return pieces > 1 && !flush->camera.scene ? cull_in_pieces(flush, first, count, pieces)
                                              : cull_in_turn(flush, first, first + count);
}
