/* Keeps count of the members in each outfit and clip, so that only those get pictures. */
#include "crowd/impostor/impostor.h"

enum { LAYERS = THRONG_MOTION_LAYERS, MOST_OUTFITS = 1 << (32 - TG_HANDLE_INDEX_BITS) };

static void follow_model(tg_gpu *gpu, tg_crowd *crowd) {
    tg_impostors *impostors = crowd->impostors;
    const tg_model *model = &crowd->resolved_model->model;
    tg_forget_strips(gpu, impostors);
    float side = tg_largest(tg_subtract(model->rest.bounds.max, model->rest.bounds.min));
    impostors->resolutions = crowd->resolutions;
    impostors->members.count = 0;
    impostors->least_scale = INFINITY;
    impostors->clip_count = model->clips.count + 1;
    impostors->pixel_size = (side > 0 ? side : model->diagonal) / (float)impostors->desc.size;
    impostors->mapped = model->stacks.any_mapped;
    /* The last level crosses the seams of its textures. */
    impostors->level = 0;
    while (impostors->level + 2 < model->level_count &&
           model->level_errors[impostors->level + 1] < impostors->pixel_size / 4) {
        impostors->level++;
    }
    impostors->origin_gap = 0;
    for (uint32_t clip = 0; clip < impostors->clip_count; clip++) {
        impostors->origin_gap = fmaxf(impostors->origin_gap,
                                      tg_distance_outside(tg_baked_clip_at(model, clip - 1)->bounds, (throng_vec3){0}));
    }
}

/* Its own while its skin has room for another, and otherwise the one that differs in the fewest meshes. TG_NONE when
 * out of memory. */
static uint32_t choose_outfit(const throng_allocator *allocator, tg_impostors *impostors, throng_outfit outfit) {
    uint32_t nearest = 0;
    uint32_t least = UINT32_MAX;
    uint32_t in_skin = 0;
    for (uint32_t i = 0; i < impostors->outfits.count && least > 0; i++) {
        const tg_impostor_outfit *other = &impostors->outfits.items[i];
        uint32_t apart = tg_bit_count(other->outfit.hidden_meshes ^ outfit.hidden_meshes) +
                         (other->outfit.skin == outfit.skin ? 0 : 65);
        in_skin += other->outfit.skin == outfit.skin && other->members > 0;
        nearest = apart < least ? i : nearest;
        least = TG_MIN(least, apart);
    }
    if (least == 0 || in_skin >= impostors->desc.outfits || impostors->outfits.count == MOST_OUTFITS) {
        return nearest;
    }
    size_t sequence_count = (size_t)impostors->sequences.count + impostors->clip_count;
    if (!TG_RESERVE(allocator, &impostors->sequences, sequence_count) ||
        !TG_PUSH(allocator, &impostors->outfits, ((tg_impostor_outfit){outfit, 0}))) {
        return TG_NONE;
    }
    while (impostors->sequences.count < sequence_count) {
        impostors->sequences.items[impostors->sequences.count++] = (tg_impostor_sequence){0};
    }
    return impostors->outfits.count - 1;
}

/* `step` is 1 or its negative. */
static void count(tg_impostors *impostors, const tg_impostor_member *member, uint32_t step) {
    bool shown = false;
    for (int i = 0; i < LAYERS; i++) {
        if (member->sequences[i] != TG_NONE) {
            impostors->sequences.items[member->sequences[i]].members += step;
            impostors->outfits.items[member->sequences[i] / impostors->clip_count].members += shown ? 0 : step;
            shown = true;
        }
    }
}

static bool recount(const throng_allocator *allocator, tg_crowd *crowd, uint32_t slot) {
    tg_impostors *impostors = crowd->impostors;
    const tg_member *member = &crowd->members.items[slot];
    const tg_member_state *state = &crowd->states.items[slot];
    tg_impostor_member *counted = &impostors->members.items[slot];
    const uint32_t before = counted->sequences[0];
    count(impostors, counted, UINT32_MAX);
    memset(counted, 0xFF, sizeof *counted);
    uint32_t outfit = state->hidden ? TG_NONE : choose_outfit(allocator, impostors, member->outfit);
    if (outfit == TG_NONE) {
        return state->hidden;
    }
    uint32_t used = tg_layers_in_use(&member->motion);
    for (uint32_t layer = 0, taken = 0; layer < LAYERS; layer++) {
        if (used >> layer & 1) {
            counted->sequences[taken++] = outfit * impostors->clip_count + (state->clips[layer] + 1);
        }
    }
    count(impostors, counted, 1);
    impostors->outfits_changed |= before == TG_NONE || before / impostors->clip_count != outfit;
    impostors->least_scale = TG_MIN(impostors->least_scale, tg_largest(member->scale));
    return true;
}

bool tg_count_impostors(tg_gpu *gpu, tg_crowd *crowd, tg_error *error) {
    tg_impostors *impostors = crowd->impostors;
    if (!impostors) {
        return true;
    }
    bool everyone = !impostors->follows_model || impostors->resolutions != crowd->resolutions;
    if (everyone) {
        follow_model(gpu, crowd);
    }
    bool counted = TG_RESERVE(gpu->allocator, &impostors->members, crowd->states.count);
    for (; counted && impostors->members.count < crowd->states.count; impostors->members.count++) {
        memset(&impostors->members.items[impostors->members.count], 0xFF, sizeof(tg_impostor_member));
    }
    for (uint32_t i = 0; counted && i < (everyone ? crowd->states.count : crowd->dirty_slots.count); i++) {
        uint32_t slot = everyone ? i : crowd->dirty_slots.items[i];
        const tg_member_state *state = &crowd->states.items[slot];
        if (state->dirty & 1 << TG_MOTION_TABLE ||
            state->hidden != (impostors->members.items[slot].sequences[0] == TG_NONE)) {
            counted = recount(gpu->allocator, crowd, slot);
        }
    }
    impostors->follows_model = counted;
    return counted || TG_FAIL_MEMORY(error);
}

void tg_keep_played_sequences(tg_impostors *impostors, uint32_t rings) {
    for (uint32_t i = 0; i < impostors->sequences.count; i++) {
        impostors->sequences.items[i].kept_rings |= impostors->sequences.items[i].members > 0 ? rings : 0;
    }
}

bool tg_keep_clip_sequences(const throng_allocator *allocator, tg_impostors *impostors, uint32_t clip, uint32_t rings) {
    bool any_worn = false;
    for (uint32_t i = 0; i < impostors->outfits.count; i++) {
        if (impostors->outfits.items[i].members > 0) {
            impostors->sequences.items[i * impostors->clip_count + (clip + 1)].kept_rings |= rings;
            any_worn = true;
        }
    }
    uint32_t plain = any_worn ? TG_NONE : choose_outfit(allocator, impostors, (throng_outfit){0});
    if (plain != TG_NONE) {
        impostors->sequences.items[plain * impostors->clip_count + (clip + 1)].kept_rings |= rings;
    }
    return any_worn || plain != TG_NONE;
}

bool tg_chunk_has_pictures(const tg_crowd *crowd, const tg_crowd_chunk *chunk) {
    const tg_impostors *impostors = crowd->impostors;
    for (uint32_t i = 0; i < chunk->members.count; i++) {
        const uint32_t *sequences = impostors->members.items[crowd->order.items[chunk->members.first + i]].sequences;
        for (int layer = 0; layer < LAYERS && sequences[layer] != TG_NONE; layer++) {
            if (!impostors->sequences.items[sequences[layer]].shown) {
                return false;
            }
        }
    }
    return true;
}
