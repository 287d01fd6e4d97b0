/* Looks: what actors that are drawn alike have in common, worked out from their art. */
#include "assets/image_rows.h"
#include "draw/renderer.h"

static tg_availability find_art(throng_context *context, const tg_look_key *key, int32_t priority, uint32_t *slot) {
    return key->clip.id ? tg_resolve_clip(context, key->clip, priority, slot)
                        : tg_resolve_image(context, key->image, priority, slot);
}

void tg_look_need(throng_context *context, const tg_look *look, int32_t priority) {
    uint32_t slot;
    find_art(context, &look->key, priority, &slot);
}

static void add_image(const throng_context *context, tg_look *look, uint32_t slot) {
    const tg_image *image = tg_slot_image(&context->art, slot);
    look->on_cpu |= tg_has_own_texture(context, slot);
    if (look->key.shape) {
        throng_vec2 place = {image->pivot.x / (float)TG_OR(image->width, 1),
                             image->pivot.y / (float)TG_OR(image->height, 1)};
        float reach = TG_MAX(fabsf(place.x - 0.5F), fabsf(place.y - 0.5F)) + 0.5F;
        look->box_reach = TG_MAX(look->box_reach, look->key.pivot ? 1 : reach);
        look->quads = TG_MAX(look->quads, look->key.shape == 2 ? tg_image_cells(image) : 1);
    }
}

static void measure_image(const throng_context *context, tg_look *look) {
    const tg_image *image = tg_slot_image(&context->art, look->slot);
    bool whole = look->key.pivot || look->key.shape;
    look->quads = 1;
    look->reach = tg_box_reach(whole ? tg_image_box(image)
                                     : tg_affine_box(tg_image_matrix(image), tg_box_of_area(image->stored)));
    add_image(context, look, look->slot);
}

static void measure_clips(const throng_context *context, tg_look *look) {
    const tg_named_slot *named = &context->art.clips.items[look->slot].named;
    const tg_bound_sheet *content = named->sheet->content;
    const tg_sheet *sheet = &content->sheet;
    look->chained = sheet->timings[named->index].next != TG_NONE;
    TG_EACH_LINK(index, sheet, named->index) {
        const tg_clip *clip = &sheet->clips.items[index];
        float reach = tg_box_reach(look->key.pivot || look->key.shape ? clip->bounds : clip->opaque);
        look->reach = TG_MAX(look->reach, reach);
        look->quads = TG_MAX(look->quads, clip->max_parts);
        for (uint32_t frame = clip->frames.first; frame < clip->frames.first + clip->frames.count; frame++) {
            tg_span parts = sheet->frames.items[frame].parts;
            /* A frame of parts ignores the shape, which an actor's rows cannot say frame by frame. */
            look->on_cpu |= look->key.shape && parts.count && !content->frame_images[frame];
            for (uint32_t part = parts.first; part < parts.first + parts.count; part++) {
                add_image(context, look, content->image_slots[sheet->parts.items[part].image]);
            }
        }
    }
}

/* Of a look whose handle is not stale. */
static uint32_t edition_of(const tg_sheet_registry *art, const tg_look_key *key) {
    const tg_named_slot *named = key->clip.id ? &art->clips.items[tg_handle_index(key->clip.id)].named
                                              : &art->images.items[tg_handle_index(key->image.id)].named;
    return named->sheet->edition;
}

/* Returns whether anything changed. */
static bool work_out(throng_context *context, tg_look *look) {
    const tg_sheet_registry *art = &context->art;
    uint32_t slot = 0;
    tg_availability availability = find_art(context, &look->key, TG_PRIORITY_NEVER, &slot);
    const tg_material *material = tg_material_at(context, look->key.material);
    bool animated = availability == TG_READY && look->key.clip.id;
    slot = availability == TG_READY ? slot : TG_SLOT_PLACEHOLDER;
    uint32_t edition = availability == TG_STALE ? 0 : edition_of(art, &look->key);
    const uint32_t basis[] = {availability, edition,
                              (animated ? art->clips.items[slot].named : art->images.items[slot].named).sheet->revision,
                              material ? tg_float_bits(material->text.margin) : TG_NONE};
    uint64_t hash = tg_hash(basis, sizeof basis, 0) | 1;
    if (hash == look->basis) {
        return false;
    }
    tg_look old = *look;
    *look = (tg_look){.key = old.key,
                      .actors = old.actors,
                      .revision = ++context->renderer->cast.revision,
                      .edition = edition,
                      .basis = hash,
                      .availability = availability,
                      .slot = slot,
                      .animated = animated,
                      .on_cpu = old.key.by_distance || availability == TG_STALE || !material,
                      .reach_known = availability != TG_PENDING || (old.reach_known && old.edition == edition)};
    if (availability == TG_PENDING && look->reach_known) {
        look->reach = old.reach;
        look->box_reach = old.box_reach;
        return true;
    }
    if (availability == TG_PENDING) {
        look->reach = context->desc.max_reach > 0 ? context->desc.max_reach : TG_GUESSED_REACH;
        look->box_reach = 1;
    } else {
        (animated ? measure_clips : measure_image)(context, look);
    }
    look->reach = look->reach * (look->key.pivot ? 2.0F : 1.0F) + (material ? 2 * material->text.margin : 0);
    return true;
}

void tg_looks_refresh(throng_context *context) {
    tg_cast *cast = &context->renderer->cast;
    if (cast->art_revision == context->art.revision) {
        return;
    }
    bool changed = false;
    cast->art_revision = context->art.revision;
    for (uint32_t i = 0; i < cast->looks.count; i++) {
        changed |= cast->looks.items[i].actors && work_out(context, &cast->looks.items[i]);
    }
    if (changed) {
        tg_chunks_remeasure(cast);
    }
}

void tg_looks_learn_sizes(throng_context *context, throng_stage stage) {
    const tg_cast *cast = &context->renderer->cast;
    for (uint32_t i = 0; context->desc.max_reach == 0 && i < cast->looks.count; i++) {
        const tg_look *look = &cast->looks.items[i];
        if (look->actors && !look->reach_known && look->key.stage.id == stage.id) {
            tg_look_need(context, look, TG_PRIORITY_FAR);
        }
    }
}

uint32_t tg_look_take(throng_context *context, const tg_look_key *key) {
    tg_cast *cast = &context->renderer->cast;
    uint64_t hash = tg_hash(key, sizeof *key, 0);
    uint32_t number = tg_map_get(&cast->looks_by_key, hash);
    if (number != TG_NONE && memcmp(&cast->looks.items[number].key, key, sizeof *key) == 0) {
        cast->looks.items[number].actors++;
        return number;
    }
    if (!cast->free_look) {
        if (!TG_PUSH(&context->allocator, &cast->looks, (tg_look){0})) {
            return TG_NONE;
        }
        cast->free_look = cast->looks.count;
    }
    number = cast->free_look - 1;
    if (!tg_map_put(&context->allocator, &cast->looks_by_key, hash, number)) {
        return TG_NONE;
    }
    cast->free_look = cast->looks.items[number].next_free;
    cast->looks.items[number] = (tg_look){.key = *key, .actors = 1};
    work_out(context, &cast->looks.items[number]);
    return number;
}

void tg_look_give_back(tg_cast *cast, uint32_t look) {
    tg_look *old = &cast->looks.items[look];
    if (--old->actors == 0) {
        tg_map_remove(&cast->looks_by_key, tg_hash(&old->key, sizeof old->key, 0));
        *old = (tg_look){.next_free = cast->free_look};
        cast->free_look = look + 1;
    }
}
