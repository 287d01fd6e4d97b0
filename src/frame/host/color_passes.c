#include "frame/host/color_passes.h"

/* Where a copy must hold the added colour, it and the tint are rounded to so many steps. */
enum { BAKED_STEPS = 16 };

static tg_recoloring silhouette_of(const tg_recoloring *colors) {
    return (tg_recoloring){{0, 0, 0, colors->multiply[3]}, {1, 1, 1, colors->add[3]}, .solid_from = colors->solid_from};
}

/* Passes cannot be summed under the other blend modes, so those get one, from a copy that includes the added colour. */
static void bake_added(tg_color_passes *plan) {
    for (int i = 0; i < 3; i++) {
        const float tint = roundf(plan->tint[i] / plan->tint[3] * BAKED_STEPS) / BAKED_STEPS;
        plan->colors.multiply[i] *= tint;
        plan->colors.add[i] = plan->colors.add[i] * tint + roundf(plan->added[i] * BAKED_STEPS) / BAKED_STEPS;
        plan->tint[i] = plan->tint[3];
        plan->added[i] = 0;
    }
    plan->needs_copy = true;
}

/* While the silhouette cannot be made resident, the image is drawn without the added colour. */
static void plan_silhouette(tg_tessellator *tess, tg_color_passes *plan, uint32_t slot, uint32_t flags) {
    const tg_resident *resident = tess->flush->resident;
    const tg_copy_request copy = {slot, tg_piece_of(resident, slot, 0).area, .colors = silhouette_of(&plan->colors)};
    uint32_t tile = 0;
    plan->is_multipass = tg_piece_count(resident, slot) > 1 || tg_tess_make_resident(tess, slot, 0, &copy, &tile);
    /* Seven more copies of a large image would cost too much. */
    plan->may_clamp = tile && !tg_has_own_texture(resident, slot);
    plan->must_clamp = plan->may_clamp && (plan->is_additive || flags & THRONG_SOFT_EDGES || plan->tint[3] < 1 ||
                                           tg_copy_is_translucent(resident, tile));
}

tg_color_passes tg_plan_color_passes(tg_tessellator *tess, const tg_quad_source *source, tg_recoloring colors) {
    tg_flush *flush = tess->flush;
    const throng_color tint = source->record->tint;
    const uint32_t slot = tg_image_slot_in_rows(tg_art_rows(flush), source->row);
    tg_color_passes plan = {{(float)tint.r / 255, (float)tint.g / 255, (float)tint.b / 255, (float)tint.a / 255},
                            .needs_copy = tess->opaque,
                            .is_additive = source->record->flags & TG_RECORD_ADDITIVE,
                            .is_opaque = tess->opaque};
    colors.solid_from = tess->opaque ? 0.5F / plan.tint[3] : 0;
    /* All that a vertex can do is moved out of the copy, so that fading a part makes no new ones. */
    for (int i = 0; i < 4; i++) {
        if (colors.add[i] != 0 || colors.multiply[i] < 0 || colors.multiply[i] > 1) {
            plan.needs_copy = true;
        } else if (i < 3 || !tess->opaque) {
            plan.tint[i] *= colors.multiply[i];
            colors.multiply[i] = 1;
        }
    }
    plan.tint[3] = tess->opaque ? 1 : plan.tint[3];
    plan.colors = colors;
    for (int i = 0; i < 3; i++) {
        plan.tint[i] *= plan.tint[3];
        plan.added[i] = (float)(tess->added >> 8 * i & 255) / 255;
    }
    plan.is_white = slot == TG_SLOT_SOLID;
    if (!tess->added || plan.is_white || plan.tint[3] == 0 || tg_slot_image(flush->registry, slot)->stored.width == 0) {
        return plan;
    }
    if (tg_is_gpu_only(&flush->resident->images.items[slot])) {
        tg_flush_fail_with(flush, THRONG_ERROR_UNSUPPORTED,
                           "the game's renderer cannot draw a render target with an added colour");
    } else if (tess->call.blend == THRONG_BLEND_NORMAL) {
        plan_silhouette(tess, &plan, slot, source->record->flags);
    } else {
        bake_added(&plan);
    }
    return plan;
}

/* How much of one channel of the image comes from a pass after the silhouette. */
static float share_of(const tg_color_passes *plan, uint32_t pass, const float color[4], int channel) {
    const float room = (1 - plan->added[channel]) * color[3];
    if (room >= color[channel] || !(plan->must_clamp || (plan->may_clamp && color[3] < 1))) {
        return pass == TG_IMAGE_PASS && room > 0 ? 1 : 0;
    }
    return TG_MAX(1 - fabsf(room / color[channel] * TG_IMAGE_PASS - (float)pass), 0);
}

uint32_t tg_color_passes_needed(const tg_color_passes *plan, const float color[4]) {
    uint32_t passes = 1U << (plan->is_multipass ? TG_SILHOUETTE_PASS : TG_IMAGE_PASS);
    for (uint32_t pass = 1; plan->is_multipass && pass <= TG_IMAGE_PASS; pass++) {
        const throng_color drawn = tg_color_pass_tint(plan, pass, color);
        passes |= (uint32_t)(drawn.r || drawn.g || drawn.b) << pass;
    }
    return passes;
}

const tg_recoloring *tg_color_pass_copy(const tg_color_passes *plan, uint32_t pass, tg_recoloring *colors) {
    *colors = pass == TG_SILHOUETTE_PASS ? silhouette_of(&plan->colors) : plan->colors;
    colors->ceiling = (float)(pass % TG_IMAGE_PASS) / TG_IMAGE_PASS;
    return plan->needs_copy || pass != TG_IMAGE_PASS ? colors : NULL;
}

throng_color tg_color_pass_tint(const tg_color_passes *plan, uint32_t pass, const float color[4]) {
    uint8_t bytes[3];
    for (int i = 0; i < 3; i++) {
        const float added = plan->added[i] * color[3];
        bytes[i] = tg_nearest_byte(255 * (plan->is_white               ? TG_MIN(color[i] + added, color[3])
                                          : !plan->is_multipass        ? color[i]
                                          : pass == TG_SILHOUETTE_PASS ? added
                                                                       : color[i] * share_of(plan, pass, color, i)));
    }
    const bool adds = plan->is_additive || (plan->is_multipass && pass != TG_SILHOUETTE_PASS);
    return (throng_color){bytes[0], bytes[1], bytes[2], adds ? 0 : tg_nearest_byte(255 * color[3])};
}
