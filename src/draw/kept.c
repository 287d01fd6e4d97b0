#include "draw/kept.h"

/* The bits in which any claims differ, and those that any has. */
typedef struct survey {
    tg_claim differ, any;
} survey;

static survey survey_claims(const tg_recording *recording) {
    uint64_t any = 0;
    uint64_t all = UINT64_MAX;
    for (uint32_t i = 0; i < recording->claims.count; i++) {
        uint64_t bits;
        memcpy(&bits, &recording->claims.items[i], sizeof bits);
        any |= bits;
        all &= bits;
    }
    const uint64_t words[] = {any & ~all, any};
    survey found;
    memcpy(&found, words, sizeof found);
    return found;
}

bool tg_kept_begin(tg_kept *kept, tg_kept_storage *storage, const tg_recording *recording) {
    const throng_allocator *allocator = recording->allocator;
    uint32_t count = recording->spots.count;
    survey found = survey_claims(recording);
    bool states = found.differ.tag & TG_TAG_STATE;
    bool layers = found.differ.layer;
    bool depths = layers || tg_float_bits(found.differ.depth) || found.any.tag & (TG_TAG_BY_Y | TG_TAG_BY_DISTANCE);
    if ((depths && !TG_RESERVE(allocator, &storage->depths, (size_t)count + TG_LOOK_AHEAD)) ||
        (layers && !TG_RESERVE(allocator, &storage->layers, count)) ||
        (states && !TG_RESERVE(allocator, &storage->states, count))) {
        return false;
    }
    *kept = (tg_kept){.spots = recording->spots.items,
                      .dresses = recording->dresses.items,
                      .depths = depths ? storage->depths.items : NULL,
                      .layers = layers ? storage->layers.items : NULL,
                      .states = states ? storage->states.items : NULL,
                      .common = {tg_depth_rank(found.any.depth), found.any.layer, found.any.tag & TG_TAG_STATE}};
    return true;
}

bool tg_kept_finish(tg_kept *kept, tg_kept_storage *storage, const throng_allocator *allocator) {
    /* They go to the GPU as whole texels. */
    enum { TEXEL_WORDS = 4 };
    uint32_t groups = tg_dress_groups(kept);
    if (groups == 0) {
        return true;
    }
    if (!TG_RESERVE(allocator, &storage->dress_bases, groups + TEXEL_WORDS)) {
        return false;
    }
    uint32_t *bases = storage->dress_bases.items;
    for (uint32_t group = 0, base = 0; group < groups; group++) {
        base = bases[group] = tg_dress_number(&kept->spots[(size_t)group * TG_DRESS_GROUP], base);
    }
    memset(bases + groups, 0, TEXEL_WORDS * sizeof *bases);
    kept->dress_bases = bases;
    return true;
}

void tg_kept_storage_release(const throng_allocator *allocator, tg_kept_storage *storage) {
    TG_RELEASE(allocator, &storage->depths);
    TG_RELEASE(allocator, &storage->dress_bases);
    TG_RELEASE(allocator, &storage->layers);
    TG_RELEASE(allocator, &storage->states);
}

void tg_keep(tg_kept *kept, const tg_record *record, tg_key key) {
    uint32_t dress = tg_keep_dress(kept, &(tg_dress){record->scale_x, record->scale_y, record->tint, record->extra});
    uint32_t at = kept->count++;
    kept->spots[at] = (tg_spot){record->x, record->y, record->rotation, record->what | dress};
    if (kept->depths) {
        kept->depths[at] = key.depth;
    }
    if (kept->layers) {
        kept->layers[at] = key.layer;
    }
    if (kept->states) {
        kept->states[at] = key.tag;
    }
}

tg_kept tg_kept_apart(const tg_kept *kept, const tg_bunch *bunch) {
    return (tg_kept){.spots = kept->spots + bunch->first_spot,
                     .dresses = kept->dresses + bunch->first_dress,
                     .depths = kept->depths ? kept->depths + bunch->first_spot : NULL,
                     .layers = kept->layers ? kept->layers + bunch->first_spot : NULL,
                     .states = kept->states ? kept->states + bunch->first_spot : NULL};
}

/* `to` is NULL for a column that is left out. */
static void close_up(void *to, size_t at, const void *from, size_t count, size_t size) {
    if (to && (char *)to + at * size != from) {
        memmove((char *)to + at * size, from, count * size);
    }
}

void tg_kept_join(tg_kept *kept, const tg_kept *apart) {
    if (apart->count == 0) {
        return;
    }
    uint32_t renumbering = tg_keep_dress(kept, apart->dresses);
    close_up(kept->dresses, kept->dress_count, apart->dresses + 1, apart->dress_count - 1, sizeof(tg_dress));
    close_up(kept->spots, kept->count, apart->spots, apart->count, sizeof(tg_spot));
    close_up(kept->depths, kept->count, apart->depths, apart->count, sizeof *kept->depths);
    close_up(kept->layers, kept->count, apart->layers, apart->count, sizeof *kept->layers);
    close_up(kept->states, kept->count, apart->states, apart->count, sizeof *kept->states);
    for (uint32_t i = 0; renumbering && i < apart->count; i++) {
        kept->spots[kept->count + i].what += renumbering;
    }
    kept->count += apart->count;
    kept->dress_count += apart->dress_count - 1;
}
