/* Brings a crowd up to date on the CPU, for drawing or picking: its members' clips and bounds, and its chunks. */
#include "crowd/movers.h"

typedef struct update_job {
    throng_context *context;
    tg_crowd *crowd;
    tg_crowd *carriers; /* or NULL */
    const tg_model_slot *slot, *carrier_slot;
    throng_result problem;
    throng_time now;
} update_job;

static void reshape_all(tg_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->states.count; i++) {
        tg_mark_member_dirty(crowd, i, TG_MEMBER_DIRTY_MOTION);
    }
}

/* After a reload, or a change of fallback clip, any clip handle may mean another clip. */
static void follow_model(const update_job *job, tg_loaded_model *loaded) {
    tg_crowd *crowd = job->crowd;
    if (crowd->resolved_model != loaded || crowd->resolved_revision != job->slot->sheet->revision) {
        crowd->resolved_model = loaded;
        crowd->resolved_revision = job->slot->sheet->revision;
        crowd->resolutions++;
        crowd->marker_reaches.count = 0;
        reshape_all(crowd);
    }
    if (job->carriers && crowd->carrier_resolutions != job->carriers->resolutions) {
        crowd->carrier_resolutions = job->carriers->resolutions;
        reshape_all(crowd);
    }
}

static void reshape(update_job *job, uint32_t slot) {
    tg_crowd *crowd = job->crowd;
    const tg_model *model = &crowd->resolved_model->model;
    const tg_member *member = &crowd->members.items[slot];
    uint32_t *clips = crowd->states.items[slot].clips;
    throng_result problem = THRONG_OK;
    tg_find_clips(job->context, job->slot, &member->motion, clips, &problem);
    if (member->overlay) {
        tg_resolve_overlay(job->context, job->slot, member->overlay, &problem);
    }
    if (job->carriers && crowd->attachments.items[slot].carrier != TG_NONE) {
        tg_attachment *attachment = &crowd->attachments.items[slot];
        attachment->marker = tg_find_marker(job->context, job->carrier_slot, attachment->name, &problem);
    }
    if (job->slot->loaded && member->outfit.skin >= model->skins.count) {
        problem = tg_report_error(&job->context->core, THRONG_ERROR_NOT_FOUND, "%s: it has no skin %u",
                                  job->slot->asset.path, member->outfit.skin);
    }
    /* A mover's scale is applied with its tweens. */
    crowd->shapes.items[slot] = tg_shape_of_box(tg_motion_box(model, &member->motion, clips, member->overlay),
                                                TG_MEMBER_MOVES(crowd, slot) ? (throng_vec3){1, 1, 1} : member->scale);
    job->problem = TG_OR(job->problem, problem);
}

/* Returns how many members are shown and have no chunk. */
static uint32_t update_members(update_job *job) {
    tg_crowd *crowd = job->crowd;
    uint32_t joining = 0;
    for (uint32_t i = 0; i < crowd->dirty_slots.count; i++) {
        uint32_t slot = crowd->dirty_slots.items[i];
        tg_member_state *state = &crowd->states.items[slot];
        if (state->dirty & TG_MEMBER_DIRTY_SHAPE) {
            reshape(job, slot);
        }
        if (state->dirty & TG_MEMBER_DIRTY_BOUNDS) {
            if (TG_MEMBER_MOVES(crowd, slot)) {
                tg_bound_mover(crowd, slot);
            } else {
                crowd->bounds.items[slot] = tg_place_shape(&crowd->shapes.items[slot], &crowd->places.items[slot]);
            }
            if (state->chunk != TG_NONE) {
                crowd->chunks.items[state->chunk].needs_refit = true;
            }
        }
        joining += state->chunk == TG_NONE && !state->hidden;
        state->dirty &= (uint8_t) ~(TG_MEMBER_DIRTY_SHAPE | TG_MEMBER_DIRTY_BOUNDS);
    }
    return joining;
}

/* False where the model is streaming or its handle is stale, and when out of memory. */
static bool update(update_job *job, const char *function) {
    throng_context *context = job->context;
    tg_crowd *crowd = job->crowd;
    throng_result result = tg_require_model(&context->resident, crowd->model, function, &job->slot);
    job->problem = TG_OR(job->problem, result == THRONG_ERROR_PENDING ? THRONG_OK : result);
    if (!job->slot || result == THRONG_ERROR_PENDING) {
        return false;
    }
    tg_loaded_model *loaded = TG_OR(job->slot->loaded, tg_placeholder_model(&context->resident));
    bool updated = loaded != NULL;
    if (updated) {
        crowd->now = job->now;
        follow_model(job, loaded);
        uint32_t joining = crowd->changed ? update_members(job) : 0;
        updated = job->carriers ? tg_update_prop_chunks(&context->core.allocator, crowd, job->carriers, joining)
                                : !crowd->changed || tg_update_crowd_chunks(&context->core.allocator, crowd, joining);
        crowd->changed = !updated;
    }
    if (!updated) {
        job->problem = tg_report_memory(&context->core, job->slot->asset.path);
    }
    return updated;
}

tg_loaded_model *tg_update_crowd(throng_context *context, tg_crowd *crowd, throng_time now, const char *function,
                                 throng_result *result) {
    update_job carriers = {.context = context, .crowd = tg_crowd_at(context, crowd->carriers), .now = now};
    if (crowd->carriers && (!carriers.crowd || !update(&carriers, function))) {
        *result = carriers.problem;
        return NULL;
    }
    update_job job = {context, crowd, carriers.crowd, NULL, carriers.slot, carriers.problem, now};
    bool updated = update(&job, function);
    *result = job.problem;
    return updated ? crowd->resolved_model : NULL;
}
