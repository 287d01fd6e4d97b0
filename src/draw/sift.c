/* The fast way through culling. A block of sprites is first judged and only then moved: a store whose address waits on
 * a verdict would hold up every load behind it. Whether a sprite is in view is a coin toss, so nothing branches on it.
 */
#include "draw/cull.h"

#include "base/simd.h"

/* Blocks start short, so that little is wasted where the fast way is often left. */
enum { SHORTEST_BLOCK = 4, BLOCK = TG_LOOK_AHEAD };

/* In place of an image's handle, none of which has a generation of 0: the sprite's verdict is in already. */
enum { JUDGED = 1 };

typedef struct sieve {
    const tg_flush *flush;
    const tg_art *art;
    throng_vec2 centre, half;
    float margin;
    uint32_t state;
    uint32_t any_flags, all_flags;

    const tg_record *records;
    const tg_key *keys;
    const tg_moment *moments; /* NULL where nothing is animated */
    uint32_t images[BLOCK];   /* handles; 0 sends a sprite the thorough way */
    uint32_t rows[BLOCK];     /* 0 for what is out of view */
    uint32_t slots[BLOCK];
    uint32_t quads[BLOCK]; /* of frames of parts only */
    bool has_parts;
} sieve;

static inline uint32_t is_in_view(const sieve *sift, const tg_record *record, float reach) {
    reach = (reach + sift->margin) * tg_record_scale(record);
    return (fabsf(record->x - sift->centre.x) <= sift->half.x + reach) &
           (fabsf(record->y - sift->centre.y) <= sift->half.y + reach);
}

/* A frame of parts can go the fast way once the thorough one has marked its images in this flush. */
static uint32_t judge_parts(sieve *sift, size_t i, uint32_t clip_slot, uint32_t frame) {
    const tg_flush *flush = sift->flush;
    const tg_texel *library = flush->context->library.texels.items;
    const tg_clip_slot *clip = &sift->art->clips.items[sift->art->clips.items[clip_slot].named.real];
    if (!clip->rows.offset || !flush->recent_frames_cleared) {
        return 0;
    }
    uint32_t what = tg_frame_what(library, clip->rows.offset, frame);
    uint32_t parts = tg_frame_part_count(library, clip->rows.offset, frame);
    uint32_t mark = tg_parts_mark(clip, what, parts);
    if (!what || flush->renderer->recent_frames[tg_recent_place(mark)] != mark) {
        return 0;
    }
    sift->has_parts = true;
    sift->rows[i] = what;
    sift->slots[i] = TG_SLOT_UNUSED;
    sift->quads[i] = parts;
    return JUDGED;
}

static inline uint32_t image_shown(sieve *sift, size_t i, const tg_moment *moment) {
    const tg_record *record = &sift->records[i];
    uint32_t slot = tg_handle_index(record->what);
    if (slot >= sift->art->clip_briefs.count || sift->art->clip_briefs.items[slot].id != record->what) {
        return 0;
    }
    const tg_clip_brief *clip = &sift->art->clip_briefs.items[slot];
    uint32_t frame = clip->timing ? tg_lone_clip_frame(clip->timing, moment) : 0;
    if (clip->timing && clip->frame_images[frame]) {
        return clip->frame_images[frame];
    }
    if (!is_in_view(sift, record, clip->reach)) {
        sift->rows[i] = sift->slots[i] = 0;
        return JUDGED;
    }
    return clip->timing ? judge_parts(sift, i, slot, frame) : 0;
}

/* False where the sprite must go the thorough way. */
static bool judge_one(sieve *sift, size_t i) {
    const tg_record *record = &sift->records[i];
    uint32_t image = sift->images[i];
    uint32_t slot = tg_handle_index(image);
    if ((sift->keys[i].tag & TG_TAG_STATE) != sift->state || !tg_can_sift(record) ||
        !tg_rank_is_finite(sift->keys[i].depth) || isnan(tg_record_poison(record))) {
        return false;
    }
    sift->any_flags |= record->extra;
    sift->all_flags &= record->extra;
    if (image == JUDGED && sift->moments && sift->keys[i].tag & TG_TAG_ANIMATED) {
        return true;
    }
    if (image == 0 || slot >= sift->art->image_briefs.count || sift->art->image_briefs.items[slot].id != image) {
        return false;
    }
    const tg_image_brief *brief = &sift->art->image_briefs.items[slot];
    uint32_t visible = is_in_view(sift, record, brief->reach);
    sift->rows[i] = brief->row & (0 - visible);
    sift->slots[i] = brief->slot;
    return visible <= brief->row;
}

#if TG_SSE2
typedef struct columns {
    __m128 of[4];
} columns;

/* Four runs of four words, turned so that each vector holds one field of all. */
static inline columns transposed(const void *a, const void *b, const void *c, const void *d) {
    columns turned = {{_mm_loadu_ps(a), _mm_loadu_ps(b), _mm_loadu_ps(c), _mm_loadu_ps(d)}};
    _MM_TRANSPOSE4_PS(turned.of[0], turned.of[1], turned.of[2], turned.of[3]);
    return turned;
}

static inline __m128 magnitude(__m128 values) {
    return _mm_andnot_ps(_mm_set1_ps(-0.0F), values);
}

static inline __m128i masked_equals(__m128 words, uint32_t mask, uint32_t wanted) {
    return _mm_cmpeq_epi32(_mm_and_si128(_mm_castps_si128(words), _mm_set1_epi32((int)mask)),
                           _mm_set1_epi32((int)wanted));
}

/* judge_one, four at a time. Stops short of any four that have a doubtful one among them. */
static size_t judge_by_fours(sieve *sift, size_t i, size_t count) {
    const tg_image_brief *briefs = sift->art->image_briefs.items;
    const uint32_t last = sift->art->image_briefs.count - 1;
    __m128 any = _mm_setzero_ps();
    __m128 all = _mm_castsi128_ps(_mm_set1_epi32(-1));
    for (; i + 4 <= count; i += 4) {
        const tg_record *r = sift->records + i;
        const uint32_t *images = sift->images + i;
        THRONG_PRIVATE_PREFETCH(r + TG_LOOK_AHEAD);
        THRONG_PRIVATE_PREFETCH(r + TG_LOOK_AHEAD + 2);
        THRONG_PRIVATE_PREFETCH(sift->keys + i + TG_LOOK_AHEAD);
        columns place = transposed(r, r + 1, r + 2, r + 3);
        columns rest = transposed(&r[0].rotation, &r[1].rotation, &r[2].rotation, &r[3].rotation);
        columns brief = transposed(
            briefs + TG_MIN(tg_handle_index(images[0]), last), briefs + TG_MIN(tg_handle_index(images[1]), last),
            briefs + TG_MIN(tg_handle_index(images[2]), last), briefs + TG_MIN(tg_handle_index(images[3]), last));
        __m128i depths;
        __m128i tags;
        tg_load_keys(sift->keys + i, &depths, &tags);

        __m128 reach = _mm_mul_ps(_mm_add_ps(brief.of[1], _mm_set1_ps(sift->margin)),
                                  _mm_max_ps(magnitude(place.of[2]), magnitude(place.of[3])));
        __m128 visible = _mm_and_ps(_mm_cmple_ps(magnitude(_mm_sub_ps(place.of[0], _mm_set1_ps(sift->centre.x))),
                                                 _mm_add_ps(_mm_set1_ps(sift->half.x), reach)),
                                    _mm_cmple_ps(magnitude(_mm_sub_ps(place.of[1], _mm_set1_ps(sift->centre.y))),
                                                 _mm_add_ps(_mm_set1_ps(sift->half.y), reach)));

        __m128 sum = _mm_add_ps(_mm_add_ps(_mm_add_ps(place.of[0], place.of[1]), _mm_add_ps(place.of[2], place.of[3])),
                                rest.of[0]);
        __m128i ids = _mm_loadu_si128((const void *)images);
        __m128i sound =
            _mm_and_si128(masked_equals(_mm_castsi128_ps(tags), (uint32_t)TG_TAG_STATE << 16, sift->state << 16),
                          masked_equals(rest.of[3], TG_RECORD_MOVED | TG_RECORD_MATRIX | TG_RECORD_SHAPE, 0));
        sound = _mm_and_si128(sound, _mm_cmpeq_epi32(_mm_castps_si128(brief.of[0]), ids));
        /* tg_rank_is_finite, shifted for a signed comparison. */
        sound = _mm_and_si128(
            sound, _mm_cmplt_epi32(_mm_add_epi32(depths, _mm_set1_epi32(0x7F7FFFFF)), _mm_set1_epi32(0x7EFFFFFF)));
        __m128i rowless = _mm_and_si128(_mm_castps_si128(visible), masked_equals(brief.of[2], UINT32_MAX, 0));
        __m128i doubtful = _mm_or_si128(_mm_or_si128(rowless, _mm_cmpeq_epi32(ids, _mm_setzero_si128())),
                                        masked_equals(sum, 0x7F800000, 0x7F800000));
        if (_mm_movemask_epi8(_mm_andnot_si128(doubtful, sound)) != 0xFFFF) {
            break;
        }
        __m128 rows = _mm_and_ps(brief.of[2], visible);
        memcpy(sift->rows + i, &rows, sizeof rows);
        memcpy(sift->slots + i, &brief.of[3], sizeof rows);
        any = _mm_or_ps(any, rest.of[3]);
        all = _mm_and_ps(all, rest.of[3]);
    }
    uint32_t flags[2][4];
    _mm_storeu_ps((void *)flags[0], any);
    _mm_storeu_ps((void *)flags[1], all);
    sift->any_flags |= flags[0][0] | flags[0][1] | flags[0][2] | flags[0][3];
    sift->all_flags &= flags[1][0] & flags[1][1] & flags[1][2] & flags[1][3];
    return i;
}
#endif

/* Returns how many it settled. */
static size_t judge(sieve *sift, size_t count) {
    const tg_moment *moments = sift->moments;
    for (size_t i = 0; i < count; i++) {
        sift->images[i] = sift->records[i].what;
    }
    for (size_t i = 0; moments && i < count; i++) {
        if (sift->keys[i].tag & TG_TAG_ANIMATED) {
            THRONG_PRIVATE_PREFETCH(moments + i + TG_LOOK_AHEAD);
            sift->images[i] = image_shown(sift, i, &moments[i]);
        }
    }
    size_t settled = 0;
    do {
#if TG_SSE2
        settled = sift->has_parts ? settled : judge_by_fours(sift, settled, count);
#endif
    } while (settled < count && judge_one(sift, settled) && ++settled < count);
    return settled;
}

static void count_parts(const sieve *sift, tg_sifting *work, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (sift->rows[i] & TG_WHAT_PARTS) {
            work->more_quads += sift->quads[i] - 1;
            work->most_quads = TG_MAX(work->most_quads, sift->quads[i]);
        }
    }
}

static void pack(const sieve *sift, const tg_recording *recording, tg_sifting *work, size_t count) {
    tg_record *records = recording->records + work->out;
    tg_key *keys = recording->keys + work->out;
    uint8_t *seen = work->seen;
    size_t total = 0;
    /* Until something is culled, nothing has to move. */
    for (size_t end = work->out == work->at ? count : 0; total < end; total++) {
        uint32_t row = sift->rows[total];
        uint32_t slot = sift->slots[total];
        if (!row) {
            break;
        }
        records[total].what = row;
        seen[slot] = 1;
    }
    uint8_t kept[BLOCK];
    size_t first = total;
    for (size_t i = first; i < count; i++) {
        kept[total] = (uint8_t)i;
        total += sift->rows[i] != 0;
    }
    for (size_t i = first; i < total; i++) {
        records[i] = sift->records[kept[i]];
        records[i].what = sift->rows[kept[i]];
        keys[i] = sift->keys[kept[i]];
        seen[sift->slots[kept[i]]] = 1;
    }
    work->at += (uint32_t)count;
    work->out += (uint32_t)total;
}

void tg_sift(const tg_flush *flush, tg_sifting *work) {
    const tg_recording *recording = flush->recording;
    sieve sift;
    sift.flush = flush;
    sift.art = &flush->context->art;
    sift.centre = flush->camera.centre;
    sift.half = flush->camera.half;
    sift.margin = 2 * work->margin;
    sift.state = work->state;
    sift.any_flags = work->any_flags;
    sift.all_flags = work->all_flags;
    for (size_t block = SHORTEST_BLOCK; work->at < work->end; block = TG_MIN(2 * block, BLOCK)) {
        size_t count = TG_MIN(block, work->end - work->at);
        sift.records = recording->records + work->at;
        sift.keys = recording->keys + work->at;
        sift.has_parts = false;
        sift.moments = recording->moments ? recording->moments + work->at : NULL;
        size_t settled = judge(&sift, count);
        if (sift.has_parts) {
            count_parts(&sift, work, settled);
        }
        pack(&sift, recording, work, settled);
        if (settled < count) {
            break;
        }
    }
    work->any_flags = sift.any_flags;
    work->all_flags = sift.all_flags;
}
