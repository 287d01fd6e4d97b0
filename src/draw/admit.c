/* The thorough way through culling, for one sprite at a time. */
#include "assets/clip_rows.h"
#include "assets/image_rows.h"
#include "draw/cull.h"

typedef struct candidate {
    tg_record record;
    tg_key key;
    tg_moment moment;
    tg_texel *side; /* NULL where it has none */
    float z, margin;
    uint8_t pivot;

    uint32_t image_slot; /* TG_NONE for a frame of parts */
    tg_shown shown;      /* `content` is NULL unless it is animated */
} candidate;

static bool skip(tg_flush *flush, throng_result code, const char *message) {
    flush->context->counts.skipped++;
    if (message && message != flush->latest_complaint) {
        tg_error error;
        tg_set_error(&error, code, "throng_flush: %s", message);
        tg_flush_fail(flush, &error);
        flush->latest_complaint = message;
    }
    return true;
}

static bool cull(tg_flush *flush) {
    flush->context->counts.culled++;
    return true;
}

static bool in_view(const tg_flush *flush, const candidate *sprite, float reach) {
    const tg_record *record = &sprite->record;
    reach += 2 * sprite->margin;
    if (record->extra & (TG_RECORD_PLACED | TG_RECORD_MATRIX)) {
        throng_affine m = tg_side_matrix(record->extra, sprite->side);
        reach = reach * (record->extra & TG_RECORD_MATRIX ? tg_affine_stretch(m) : 1) + fabsf(m.tx) + fabsf(m.ty);
    }
    return tg_camera_sees(&flush->camera, record->x, record->y, sprite->z,
                          reach * TG_MAX(fabsf(record->scale_x), fabsf(record->scale_y)));
}

/* How soon the art should be loaded if it is not, by what is known of its size. */
static int32_t urgency_of(const tg_flush *flush, const candidate *sprite) {
    const tg_sheet_registry *art = &flush->context->art;
    uint32_t id = sprite->record.what;
    uint32_t slot = tg_handle_index(id);
    bool animated = sprite->key.tag & TG_TAG_ANIMATED;
    float reach = flush->context->desc.max_reach * (sprite->pivot ? 2.0F : 1.0F);
    if (sprite->side && sprite->record.extra & TG_RECORD_SHAPE) {
        const float *size = tg_side_shape(sprite->record.extra, sprite->side)->floats;
        reach += reach > 0 ? size[0] + size[1] : 0;
    } else if (!sprite->pivot && animated && art->clip_briefs.items[slot].id == id) {
        reach = art->clip_briefs.items[slot].reach + 1;
    } else if (!sprite->pivot && !animated && art->image_briefs.items[slot].id == id) {
        reach = art->image_briefs.items[slot].reach + 1;
    }
    if (in_view(flush, sprite, reach > 0 ? reach : TG_GUESSED_REACH)) {
        return TG_PRIORITY_DRAWN;
    }
    return reach > 0 ? TG_PRIORITY_NEVER : TG_PRIORITY_FAR;
}

/* Gives TG_READY for the placeholder too. */
static tg_availability find_art(tg_flush *flush, candidate *sprite, int32_t *priority) {
    throng_context *context = flush->context;
    tg_sheet_registry *art = &context->art;
    uint32_t id = sprite->record.what;
    uint32_t slot = tg_handle_index(id);
    bool animated = sprite->key.tag & TG_TAG_ANIMATED;
    if (!tg_handle_is_live(animated ? &art->clip_handles : &art->image_handles, id)) {
        return TG_STALE;
    }
    const tg_named_slot *named = animated ? &art->clips.items[slot].named : &art->images.items[slot].named;
    *priority = named->sheet->content ? TG_PRIORITY_DRAWN : urgency_of(flush, sprite);
    uint32_t real = 0;
    tg_availability availability = animated ? tg_resolve_clip(context, (throng_clip){id}, *priority, &real)
                                            : tg_resolve_image(context, (throng_image){id}, *priority, &real);
    sprite->image_slot = availability == TG_MISSING ? TG_SLOT_PLACEHOLDER : real;
    if (availability == TG_MISSING && flush->result == THRONG_OK) {
        flush->result = animated ? tg_require_clip(context, (throng_clip){id}, "", &real)
                                 : tg_require_image(context, (throng_image){id}, "", &real);
    }
    if (availability != TG_READY || !animated) {
        return availability == TG_MISSING ? TG_READY : availability;
    }
    sprite->shown = tg_frame_shown(art, real, &sprite->moment);
    uint32_t image = sprite->shown.stored == TG_NONE ? 0 : sprite->shown.content->frame_images[sprite->shown.stored];
    sprite->image_slot = image ? tg_handle_index(image) : TG_NONE;
    tg_brief_clip(art, slot);
    return TG_READY;
}

/* Settles the pivot, and returns how far the art reaches from it. */
static float measure(const tg_sheet_registry *art, candidate *sprite) {
    const tg_clip *clip = sprite->shown.content ? tg_slot_clip(art, sprite->shown.clip_slot) : NULL;
    if (clip && sprite->image_slot == TG_NONE) {
        sprite->record.extra &= ~(uint32_t)TG_RECORD_SHAPE;
        tg_apply_preset(sprite->side, sprite->pivot, clip->bounds);
        return tg_box_reach(clip->opaque);
    }
    const tg_image *image = tg_slot_image(art, sprite->image_slot);
    if (sprite->record.extra & TG_RECORD_SHAPE) {
        return tg_box_reach(tg_shape_box(tg_side_shape(sprite->record.extra, sprite->side), image));
    }
    if (sprite->pivot) {
        tg_apply_preset(sprite->side, sprite->pivot, clip ? clip->bounds : tg_image_box(image));
    }
    return art->image_briefs.items[sprite->image_slot].reach;
}

/* Sets the record's `what`, and returns how many quads it makes; 0 after a failure. */
static uint32_t use_image(tg_flush *flush, candidate *sprite) {
    tg_sheet_registry *art = &flush->context->art;
    tg_error error;
    uint32_t slot = sprite->image_slot;
    uint32_t row = art->images.items[slot].row.offset;
    if (!row && (row = tg_image_rows_prepare(flush->context, slot, &error)) == 0) {
        return tg_flush_fail(flush, &error);
    }
    flush->renderer->seen.items[slot] = 1;
    sprite->record.what = TG_WHAT_IMAGE | row;
    return tg_image_quads(sprite->record.extra, sprite->side, tg_slot_image(art, slot));
}

static uint32_t use_parts(tg_flush *flush, candidate *sprite) {
    throng_context *context = flush->context;
    tg_error error;
    uint32_t rows = tg_clip_rows_prepare(context, sprite->shown.clip_slot, &error);
    if (!rows) {
        return tg_flush_fail(flush, &error);
    }
    const tg_clip_slot *clip = &context->art.clips.items[sprite->shown.clip_slot];
    const tg_texel *library = context->art_table.texels.items;
    uint32_t what = tg_frame_what(library, rows, sprite->shown.frame);
    uint32_t count = tg_frame_part_count(library, rows, sprite->shown.frame);
    uint32_t mark = tg_parts_mark(clip, what, count);
    uint32_t *recent = &flush->renderer->recent_frames[tg_recent_place(mark)];
    uint8_t *seen = flush->renderer->seen.items;
    if (!flush->recent_frames_cleared) {
        memset(flush->renderer->recent_frames, 0, sizeof flush->renderer->recent_frames);
        flush->recent_frames_cleared = true;
    }
    for (uint32_t i = 0; *recent != mark && i < (mark == what ? count : clip->images.count); i++) {
        seen[mark == what ? tg_row_slot(library, tg_part_image_row(library, what & TG_WHAT_OFFSET, i))
                          : clip->images.items[i]] = 1;
    }
    *recent = mark;
    flush->parts = true;
    flush->coloured |= clip->coloured;
    sprite->record.what = what;
    return count;
}

static void keep(tg_flush *flush, candidate *sprite, uint32_t quads) {
    sprite->key.tag &= TG_TAG_STATE;
    tg_keep(&flush->kept, &sprite->record, sprite->key);
    flush->quads += quads;
    flush->most_quads = TG_MAX(flush->most_quads, quads);
    flush->any_flags |= sprite->record.extra;
    flush->all_flags &= sprite->record.extra;
}

const tg_checked_state *tg_checked_state_at(tg_flush *flush, uint32_t number) {
    tg_renderer *renderer = flush->renderer;
    if (!TG_RESERVE(&flush->context->allocator, &renderer->states, number + 1)) {
        tg_flush_out_of_memory(flush);
        return NULL;
    }
    while (renderer->states.count <= number) {
        renderer->states.items[renderer->states.count++].checked = false;
    }
    if (!renderer->states.items[number].checked) {
        tg_state state = tg_state_at(flush->recording, number);
        renderer->states.items[number] = tg_flush_check_state(flush, &state);
    }
    return &renderer->states.items[number];
}

static bool settle(tg_flush *flush, candidate *sprite, const tg_checked_state *checked) {
    tg_sheet_registry *art = &flush->context->art;
    uint32_t handle = sprite->record.what;
    bool single = sprite->image_slot != TG_NONE;
    if (single && sprite->image_slot == flush->target_slot) {
        return skip(flush, THRONG_ERROR_ARGUMENT, "a render target cannot be drawn into itself");
    }
    if (single) {
        tg_brief_image(art, sprite->image_slot);
    }
    bool visible = (single || sprite->shown.stored != TG_NONE) && in_view(flush, sprite, measure(art, sprite));
    uint32_t quads = !visible ? 0 : single ? use_image(flush, sprite) : use_parts(flush, sprite);
    if (single) {
        tg_brief_image(art, sprite->key.tag & TG_TAG_ANIMATED ? sprite->image_slot : tg_handle_index(handle));
    }
    if (!visible) {
        return cull(flush);
    }
    if (sprite->key.tag & TG_TAG_BY_DISTANCE) {
        float distance = tg_camera_distance(&flush->camera, sprite->record.x, sprite->record.y, sprite->z);
        sprite->key.depth = tg_depth_rank(tg_rank_depth(sprite->key.depth) - distance);
    }
    if (quads) {
        tg_flush_use_style(flush, &checked->style);
        keep(flush, sprite, quads);
    }
    return true;
}

static candidate candidate_at(const tg_recording *recording, tg_place place) {
    uint32_t index = place.bunch->first_spot + place.at;
    uint32_t claim_index = tg_claim_index(place.bunch, place.at);
    tg_spot spot = recording->spots.items[index];
    tg_claim claim = recording->claims.items[claim_index];
    candidate sprite = {.record = tg_join(spot, recording->dresses.items[tg_dress_index(place.bunch, place.at)]),
                        .key = {tg_claim_rank(claim, spot.y), claim.layer, claim.tag}};
    if (claim.tag & TG_TAG_ANIMATED) {
        sprite.moment = tg_moment_from(recording->positions.items[index], recording->manners.items[claim_index]);
    }
    sprite.side = tg_side_at(recording, sprite.record.extra);
    sprite.z = sprite.side && sprite.record.extra & TG_RECORD_PLACED ? sprite.side->floats[2] : 0;
    return sprite;
}

bool tg_admit(tg_flush *flush, tg_place place) {
    const tg_recording *recording = flush->recording;
    candidate sprite = candidate_at(recording, place);
    const tg_record *record = &sprite.record;
    if (!isfinite((record->x + record->y) + (record->scale_x + record->scale_y) + record->rotation) ||
        !tg_rank_is_finite(sprite.key.depth)) {
        return skip(flush, THRONG_ERROR_ARGUMENT,
                    "a sprite has a number that is not finite (NaN or infinity), or a blend, pivot or fill that does "
                    "not exist");
    }
    uint32_t number = sprite.key.tag & TG_TAG_STATE;
    const tg_checked_state *checked = tg_checked_state_at(flush, number);
    if (!checked || !checked->valid) {
        return checked && skip(flush, THRONG_OK, NULL);
    }
    tg_state state = tg_state_at(recording, number);
    sprite.margin = checked->margin;
    sprite.pivot = state.pivot;
    int32_t priority = TG_PRIORITY_NEVER;
    tg_availability availability = find_art(flush, &sprite, &priority);
    if (availability == TG_STALE) {
        return skip(flush, THRONG_ERROR_HANDLE,
                    sprite.record.what ? "a sprite's image or clip handle is stale"
                                       : "a sprite has no image and no clip: its handle is null");
    }
    if (availability == TG_PENDING) {
        flush->context->counts.images_late += priority == TG_PRIORITY_DRAWN;
        return priority == TG_PRIORITY_DRAWN || cull(flush);
    }
    return tg_flush_track_slots(flush) && settle(flush, &sprite, checked);
}
