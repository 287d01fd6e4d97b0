/* Which strips are kept, within the budget, and where they lie in the table. */
#include "crowd/impostor/impostor.h"

enum { LEAST_FRAMES = 4, LEAST_DIRECTIONS = 8 };

#define EACH_STRIP(strip, impostors) \
    for (uint32_t sequence_ = 0; sequence_ < (impostors)->sequences.count; sequence_++) \
        for (tg_strip *first_ = (impostors)->sequences.items[sequence_].strips, *(strip) = first_; \
             first_ && (strip) < first_ + TG_RINGS; (strip)++)

/* Its size is remembered, so that one which does not fit is not baked again to find that out. */
static void drop_strip(const throng_allocator *allocator, tg_impostors *impostors, tg_strip *strip) {
    impostors->strip_bytes -= strip->whole ? strip->least_bytes : 0;
    impostors->directory_changed |= strip->whole;
    TG_RELEASE(allocator, &strip->rows);
    *strip = (tg_strip){.frames = strip->frames,
                        .directions = strip->directions,
                        .last_needed = strip->last_needed,
                        .least_bytes = strip->least_bytes};
}

void tg_forget_strips(tg_gpu *gpu, tg_impostors *impostors) {
    EACH_STRIP(strip, impostors) {
        drop_strip(gpu->allocator, impostors, strip);
    }
    for (uint32_t i = 0; i < impostors->sequences.count; i++) {
        tg_free(gpu->allocator, impostors->sequences.items[i].strips);
    }
    TG_RELEASE(gpu->allocator, &impostors->sequences);
    TG_RELEASE(gpu->allocator, &impostors->outfits);
    tg_gpu_destroy_texture(gpu, &impostors->table);
}

static void drop_idle(throng_context *context, tg_impostors *impostors, uint32_t frames, bool kept_too) {
    for (uint32_t i = 0; i < impostors->sequences.count; i++) {
        const tg_impostor_sequence *sequence = &impostors->sequences.items[i];
        for (uint32_t ring = 0; sequence->strips && ring < TG_RINGS; ring++) {
            tg_strip *strip = &sequence->strips[ring];
            if (strip->frames > 0 && context->core.frame - strip->last_needed > frames &&
                (kept_too || !(sequence->kept_rings >> ring & 1))) {
                drop_strip(&context->core.allocator, impostors, strip);
                *strip = (tg_strip){0};
            }
        }
    }
}

static void free_idle(throng_context *context, tg_impostors *impostors, uint32_t frames, bool kept_too) {
    if (!impostors || impostors->visit == context->gpu.visit + 1) {
        return;
    }
    size_t held = impostors->strip_bytes;
    drop_idle(context, impostors, frames, kept_too);
    if (impostors->strip_bytes < held &&
        impostors->strip_bytes < tg_gpu_bytes_of(&context->gpu, &impostors->table.object) / 3 * 2) {
        tg_gpu_destroy_texture(&context->gpu, &impostors->table);
    }
}

void tg_drop_idle_strips(throng_context *context, tg_crowd *crowd, uint32_t frames) {
    free_idle(context, crowd->impostors, frames, true);
}

void tg_decay_strips(throng_context *context, tg_crowd *crowd) {
    free_idle(context, crowd->impostors, context->core.desc.budgets.decay_frames, false);
}

/* ---- Baking ---- */

static uint32_t directory_rows(const tg_impostors *impostors) {
    return impostors->sequences.count * TG_RING_ROWS;
}

/* The most rows that the table may have now. An eighth of what is free is left for the meshes' poses. */
static size_t most_rows(const tg_gpu *gpu, const tg_impostors *impostors) {
    size_t free_bytes = tg_gpu_bytes_of(gpu, &impostors->table.object) + tg_gpu_room(gpu) / 8 * 7;
    size_t rows = TG_MIN(free_bytes, impostors->desc.gpu_bytes) / sizeof(tg_texel);
    return TG_MIN(rows - (rows > TG_TABLE_WIDTH ? rows % TG_TABLE_WIDTH : 0), tg_table_limit(gpu));
}

static bool fits(const tg_gpu *gpu, const tg_impostors *impostors, size_t bytes) {
    return (impostors->strip_bytes + bytes) / sizeof(tg_texel) + directory_rows(impostors) <= most_rows(gpu, impostors);
}

static bool make_room(throng_context *context, tg_impostors *impostors, size_t bytes) {
    if (!fits(&context->gpu, impostors, bytes) && bytes <= impostors->desc.gpu_bytes) {
        drop_idle(context, impostors, 1, true);
    }
    if (!fits(&context->gpu, impostors, bytes) && impostors->strip_bytes + bytes <= impostors->desc.gpu_bytes) {
        tg_atlas_make_room(&context->atlas, bytes + bytes / 4, TG_IF_SPARE);
    }
    return fits(&context->gpu, impostors, bytes);
}

static void warn_of_budget(throng_context *context, tg_crowd *crowd) {
    if (!crowd->impostors->warned) {
        tg_log(&context->core, THRONG_LOG_WARNING,
               "%s: its impostors are short of room, so some have a lower rate or fewer directions, or stay meshes; "
               "raise gpu_bytes in throng_impostor_desc or throng_budgets, or lower their size, directions, fps or "
               "outfits",
               tg_model_for(&context->resident, crowd->model, "throng_draw_crowd")->asset.path);
    }
    crowd->impostors->warned = true;
}

static bool can_be_smaller(const tg_strip *strip) {
    return strip->frames > LEAST_FRAMES || strip->directions > LEAST_DIRECTIONS;
}

/* Drops the largest strip, which may be the one that is wanted, and halves its rate or else its directions for when it
 * is baked again. False where none can be smaller. */
static bool shrink_largest(const throng_allocator *allocator, tg_impostors *impostors, tg_strip *wanted) {
    tg_strip *largest = can_be_smaller(wanted) ? wanted : NULL;
    double most =
        largest ? (double)wanted->least_bytes * wanted->frames / TG_OR(wanted->frames_baked, wanted->frames) : 0;
    EACH_STRIP(strip, impostors) {
        if (strip->whole && can_be_smaller(strip) && (double)strip->least_bytes > most) {
            largest = strip;
            most = (double)strip->least_bytes;
        }
    }
    if (!largest) {
        return false;
    }
    impostors->any_shrunk |= largest->whole;
    drop_strip(allocator, impostors, largest);
    largest->least_bytes = 0;
    if (largest->frames > LEAST_FRAMES) {
        largest->frames = TG_MAX(largest->frames / 2, LEAST_FRAMES);
    } else {
        largest->directions = TG_MAX(largest->directions / 2, LEAST_DIRECTIONS);
    }
    return true;
}

typedef struct strip_request {
    uint32_t halvings; /* of the rate that a new strip starts with */
    bool gradual;      /* a frame bakes only one batch */
    bool may_shrink;   /* others are made smaller for it, as coarser pictures for all beat meshes for some */
} strip_request;

/* Stops once it outgrows the room. False when out of memory. */
static bool require_strip(throng_context *context, tg_crowd *crowd, uint32_t sequence, uint32_t ring,
                          strip_request asked) {
    tg_impostors *impostors = crowd->impostors;
    tg_core *core = &context->core;
    tg_strip *strip = &impostors->sequences.items[sequence].strips[ring];
    if (strip->frames == 0) {
        uint32_t full = tg_strip_frames(crowd, sequence);
        strip->frames = TG_MIN(full, TG_MAX(full >> asked.halvings, LEAST_FRAMES));
        strip->directions = impostors->desc.directions;
        if (strip->frames < full) {
            warn_of_budget(context, crowd);
        }
    }
    while (!strip->whole) {
        if (!make_room(context, impostors, strip->least_bytes)) {
            warn_of_budget(context, crowd);
            if (asked.may_shrink && shrink_largest(&core->allocator, impostors, strip)) {
                continue;
            }
            drop_strip(&core->allocator, impostors, strip);
            break;
        }
        if (strip->frames_baked == strip->frames) {
            strip->whole = impostors->directory_changed = true;
            impostors->strip_bytes += strip->least_bytes;
            break;
        }
        if (asked.gradual && impostors->last_baked == core->frame + 1) {
            break;
        }
        impostors->last_baked = core->frame + 1;
        if (!tg_bake_strip(core, crowd, sequence, ring)) {
            return false;
        }
    }
    return true;
}

/* A guess at how many times to halve the rate, so that one ring of every sequence fits, and all that are kept. It saves
 * baking pictures that would only be made smaller. */
static uint32_t count_halvings(const tg_crowd *crowd) {
    const tg_impostors *impostors = crowd->impostors;
    double frames = 0;
    for (uint32_t i = 0; i < impostors->sequences.count; i++) {
        const tg_impostor_sequence *sequence = &impostors->sequences.items[i];
        uint32_t rings = sequence->kept_rings ? tg_bit_count(sequence->kept_rings) : sequence->members > 0;
        frames += rings > 0 ? (double)rings * tg_strip_frames(crowd, i) : 0;
    }
    double excess = frames * tg_frame_bytes(crowd) / (double)impostors->desc.gpu_bytes;
    return tg_bit_width((uint64_t)fmin(excess, 1 << 20));
}

static bool mark_rings(tg_core *core, tg_impostor_sequence *sequence, uint32_t rings) {
    if (rings && !sequence->strips) {
        sequence->strips = tg_alloc_zeroed(&core->allocator, TG_RINGS, sizeof *sequence->strips);
    }
    for (uint32_t ring = 0; sequence->strips && ring < TG_RINGS; ring++) {
        if (rings >> ring & 1) {
            sequence->strips[ring].last_needed = core->frame;
        }
    }
    return !rings || sequence->strips;
}

/* Marks all first, so that making room for one strip spares the others. A sequence's strips from other heights are kept
 * until it has the best. */
static bool mark_needed(tg_core *core, tg_impostors *impostors, uint32_t rings, uint32_t best) {
    for (uint32_t i = 0; i < impostors->sequences.count; i++) {
        tg_impostor_sequence *sequence = &impostors->sequences.items[i];
        bool waiting = impostors->desc.gradual && sequence->strips && !sequence->strips[best].whole;
        if (sequence->members > 0 && !mark_rings(core, sequence, waiting ? UINT32_MAX : rings)) {
            return false;
        }
    }
    return true;
}

/* ---- The table ---- */

/* Starts afresh, and with room to grow if it has grown before. */
static bool remake_table(tg_gpu *gpu, tg_impostors *impostors, tg_error *error) {
    size_t needed = impostors->strip_bytes / sizeof(tg_texel) + directory_rows(impostors);
    size_t most = most_rows(gpu, impostors);
    size_t roomy = TG_MIN(needed + (tg_gpu_has(gpu, &impostors->table.object) ? needed / 4 : 0), most);
    EACH_STRIP(strip, impostors) {
        strip->first_row = 0;
    }
    impostors->table_rows = impostors->directory_rows = directory_rows(impostors);
    return tg_table_create(gpu, &impostors->table, (uint32_t)TG_MAX(needed, roomy), error);
}

static uint32_t nearest_strip(const tg_impostor_sequence *sequence, uint32_t ring) {
    for (uint32_t i = 0; sequence->strips && i < 2 * TG_RINGS; i++) {
        uint32_t other = i % 2 ? ring + (i + 1) / 2 : ring - i / 2;
        if (other < TG_RINGS && sequence->strips[other].whole) {
            return sequence->strips[other].first_row;
        }
    }
    return 0;
}

static bool upload_strips(tg_gpu *gpu, tg_impostors *impostors, tg_error *error) {
    size_t waiting = 0;
    EACH_STRIP(strip, impostors) {
        waiting += strip->whole && !strip->first_row ? strip->rows.count : 0;
    }
    bool fresh = impostors->directory_rows < directory_rows(impostors) ||
                 impostors->table_rows + waiting > tg_table_capacity(gpu, &impostors->table);
    impostors->directory_changed = true;
    if (fresh && !remake_table(gpu, impostors, error)) {
        return false;
    }
    tg_texel *directory = tg_alloc_zeroed(gpu->allocator, directory_rows(impostors), sizeof *directory);
    if (!directory) {
        return TG_FAIL_MEMORY(error);
    }
    EACH_STRIP(strip, impostors) {
        if (strip->whole && !strip->first_row) {
            strip->first_row = impostors->table_rows;
            impostors->table_rows += strip->rows.count;
            (fresh ? tg_table_fill : tg_table_update)(gpu, &impostors->table, strip->first_row, strip->rows.items,
                                                      strip->rows.count);
        }
    }
    for (uint32_t i = 0; i < impostors->sequences.count; i++) {
        for (uint32_t ring = 0; ring < TG_RINGS; ring++) {
            directory[i * TG_RING_ROWS + ring / 4].words[ring % 4] =
                nearest_strip(&impostors->sequences.items[i], ring);
        }
    }
    tg_table_update(gpu, &impostors->table, 0, directory, directory_rows(impostors));
    tg_free(gpu->allocator, directory);
    impostors->directory_changed = false;
    return true;
}

/* After an eviction or a lost context, others may have taken the room that the strips had. */
static void drop_excess(const tg_gpu *gpu, tg_impostors *impostors) {
    EACH_STRIP(strip, impostors) {
        if (strip->whole && !fits(gpu, impostors, 0)) {
            drop_strip(gpu->allocator, impostors, strip);
        }
    }
}

static bool upload_changes(tg_gpu *gpu, tg_impostors *impostors, tg_error *error) {
    return impostors->strip_bytes == 0 ||
           (!impostors->directory_changed && tg_gpu_has(gpu, &impostors->table.object)) ||
           upload_strips(gpu, impostors, error);
}

bool tg_bake_kept_strips(throng_context *context, tg_crowd *crowd, tg_error *error) {
    tg_impostors *impostors = crowd->impostors;
    tg_impostor_sequence *sequences = impostors->sequences.items;
    const strip_request asked = {count_halvings(crowd), .may_shrink = true};
    bool baked = true;
    bool all_fit = true;
    impostors->visit = context->gpu.visit + 1;
    for (uint32_t i = 0; baked && i < impostors->sequences.count; i++) {
        baked = mark_rings(&context->core, &sequences[i], sequences[i].kept_rings);
    }
    if (impostors->strip_bytes > 0 && !make_room(context, impostors, 0)) {
        drop_excess(&context->gpu, impostors);
    }
    do {
        impostors->any_shrunk = false;
        all_fit = true;
        for (uint32_t ring = 0; ring < TG_RINGS; ring++) {
            for (uint32_t i = 0; baked && i < impostors->sequences.count; i++) {
                if (sequences[i].kept_rings >> ring & 1) {
                    baked = require_strip(context, crowd, i, ring, asked);
                    all_fit &= sequences[i].strips[ring].whole;
                }
            }
        }
    } while (baked && impostors->any_shrunk);
    return (baked || TG_FAIL_MEMORY(error)) && upload_changes(&context->gpu, impostors, error) &&
           (all_fit || TG_FAIL(error, THRONG_ERROR_LIMIT,
                               "the pictures do not all fit; raise gpu_bytes, or ask for fewer clips or heights"));
}

static bool require_ring(throng_context *context, tg_crowd *crowd, uint32_t ring, strip_request asked) {
    tg_impostors *impostors = crowd->impostors;
    bool baked = true;
    do {
        impostors->any_shrunk = false;
        for (uint32_t sequence = 0; baked && sequence < impostors->sequences.count; sequence++) {
            baked = impostors->sequences.items[sequence].members == 0 ||
                    require_strip(context, crowd, sequence, ring, asked);
        }
    } while (baked && impostors->any_shrunk);
    return baked;
}

bool tg_require_strips(throng_context *context, tg_crowd *crowd, uint32_t rings, uint32_t best, bool *complete,
                       tg_error *error) {
    tg_impostors *impostors = crowd->impostors;
    tg_gpu *gpu = &context->gpu;
    uint32_t halvings = count_halvings(crowd);
    impostors->visit = gpu->visit + 1;
    bool baked = mark_needed(&context->core, impostors, rings, best);
    if (impostors->strip_bytes > 0 && !make_room(context, impostors, 0)) {
        drop_excess(gpu, impostors);
    }
    for (uint32_t turn = 0; baked && turn < TG_RINGS; turn++) {
        uint32_t ring = (best + turn) % TG_RINGS;
        baked = !(rings >> ring & 1) ||
                require_ring(context, crowd, ring, (strip_request){halvings, impostors->desc.gradual, ring == best});
    }
    if (!baked) {
        return TG_FAIL_MEMORY(error);
    }
    if (!upload_changes(gpu, impostors, error)) {
        return false;
    }
    *complete = true;
    for (tg_impostor_sequence *sequence = impostors->sequences.items;
         sequence < impostors->sequences.items + impostors->sequences.count; sequence++) {
        sequence->shown = nearest_strip(sequence, best) != 0;
        *complete &= sequence->shown || sequence->members == 0;
    }
    return true;
}
