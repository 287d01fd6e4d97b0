/* The last step of a flush on a backend that runs shaders: the uploads, and a draw for each batch. */
#include "frame/pipeline.h"
#include "resident/companions.h"
#include "visible/emitters.h"

/* What all the draws of a pass share. */
typedef struct sprite_pass {
    tg_flush *flush;
    tg_frame_pipeline *pipeline;
    bool on_mask; /* where the backend's pass draws, if one is open */
    uint32_t any_flags, draw_flags;
    tg_sprite_uniforms uniforms;
    tg_draw draw;
} sprite_pass;

static const tg_texture *tiles_of(const tg_visible_set *visible) {
    return THRONG_WITH_MAPS && visible->retained ? visible->retained->tiles : NULL;
}

static tg_sprite_uniforms shared_uniforms(const tg_flush *flush, const tg_camera *camera, const tg_visible_set *visible,
                                          const tg_command_list *commands) {
    const tg_table_upload *uploads = commands->uploads;
    const tg_draw_order *order = commands->order;
    const float half_height = (float)camera->viewport.height / (camera->bottom_up ? -2.0F : 2.0F);
    const float points = 1 / camera->display_scale;
    tg_sprite_uniforms uniforms = {
        .view = {{camera->origin.x, camera->origin.y, camera->pixels_per_unit},
                 {camera->right.x, camera->right.y, camera->right.z, (float)camera->viewport.width / 2},
                 {camera->down.x, camera->down.y, camera->down.z, half_height}},
        .screen = {points, camera->bottom_up ? -points : points, (float)-camera->viewport.x * points,
                   (float)((camera->bottom_up ? camera->height : 0) - camera->viewport.y) * points},
        .sections = {uploads[TG_SECTION_EXTRAS].first, uploads[TG_SECTION_EXTRAS_OFFSETS].first,
                     uploads[TG_SECTION_IDS].first, uploads[TG_SECTION_PLACES].first},
        .more = {uploads[TG_SECTION_MESHES].first, tiles_of(visible) ? visible->retained->tile_runs : 0,
                 flush->resident->companion_links.offset, flush->resident->companion_links.size},
        .merge = {uploads[TG_SECTION_PLACE_INDEX].first, order->index_shift, order->count, order->total},
        .listing = {order->quads_per_id, flush->atlas->old_pages, flush->atlas->first_page},
        .clock = {(uint32_t)flush->now, (uint32_t)((uint64_t)flush->now >> 32), order->part_shift,
                  visible->retained ? visible->retained->part_shift : 0}};
    if (THRONG_WITH_MOVEMENT && visible->moving) {
        const tg_view_tweens *tweens = &visible->moving->tweens;
        const tg_depth_order *depth = &visible->moving->depth;
        memcpy(uniforms.moving, (uint32_t[]){tweens->first_cell, tweens->first_depth, uploads[TG_SECTION_DEPTHS].first},
               3 * sizeof(uint32_t));
        memcpy(uniforms.depth_steps, (float[]){depth->scale, depth->origin, depth->steps}, 3 * sizeof(float));
    }
    memcpy(uniforms.matrix, camera->matrix, sizeof uniforms.matrix);
    return uniforms;
}

static uint32_t variant_for(const sprite_pass *pass, const tg_batch *batch) {
    const tg_visible_set *visible = &pass->pipeline->visible;
    /* The basic program folds a part's colour into the tint, where a material would see it. */
    bool full = pass->any_flags & (TG_RECORD_SHAPE | TG_RECORD_STYLE | TG_RECORD_MESH | THRONG_SOFT_EDGES) ||
                visible->coloured || (visible->has_parts && batch->state.material.id) || batch->slot ||
                batch->state.blend == THRONG_BLEND_OPAQUE || tg_reads_backdrop(batch) || batch->state.mask ||
                pass->flush->atlas->old_pages;
    const uint32_t retained = THRONG_WITH_MOVEMENT && visible->moving ? TG_WITH_MOVERS
                              : tiles_of(visible)                     ? TG_WITH_TILES
                              : visible->retained                     ? TG_WITH_ACTORS
                                                                      : 0;
    return (tg_emitters_of(pass->flush) ? tg_widest_sprite_variant(pass->flush->materials)
                                        : tg_basic_sprite_variant(pass->flush->atlas, retained)) |
           (full ? TG_SPRITE_FULL : 0U);
}

static void bind_pixels(const sprite_pass *pass, const tg_batch *batch, tg_draw *draw, tg_sprite_uniforms *uniforms) {
    const tg_flush *flush = pass->flush;
    const tg_texture *pixels = tg_batch_converts(flush, batch)
                                   ? tg_material_texture(flush->resident, batch->slot, false)
                               : batch->slot ? tg_own_texture(flush->resident, batch->slot, batch->piece)
                                             : &flush->atlas->array;
    const tg_piece piece = batch->slot ? tg_piece_of(flush->resident, batch->slot, batch->piece) : (tg_piece){0};
    const float source[] = {(float)piece.area.x, (float)piece.area.y, 1 / (float)TG_OR(pixels->width, 1),
                            1 / (float)TG_OR(pixels->height, 1)};
    memcpy(uniforms->source, source, sizeof source);
    if (pixels->bottom_up) {
        uniforms->source[1] = (float)pixels->height;
        uniforms->source[3] = -source[3];
    }
    uniforms->draw[1] |= pixels->straight ? TG_DRAW_STRAIGHT : 0U;
    memcpy(uniforms->window, &piece.window, sizeof piece.window);
    uniforms->draw[2] = pixels->mips;
    draw->textures[batch->slot ? TG_SPRITE_UNIT_OWN : TG_SPRITE_UNIT_ATLAS] =
        (tg_binding){pixels, pixels->mips                      ? TG_SAMPLE_LINEAR | TG_SAMPLE_MIPS
                             : pass->any_flags & THRONG_LINEAR ? TG_SAMPLE_LINEAR
                                                               : 0};
    if (THRONG_WITH_COMPANIONS && batch->slot) {
        uniforms->draw[1] |= TG_DRAW_OWN_COMPANION * tg_bind_companions(flush->resident, batch->slot, batch->piece,
                                                                        tg_batch_companions(flush, batch),
                                                                        draw->textures[TG_SPRITE_UNIT_OWN].sampling,
                                                                        draw->textures + TG_SPRITE_UNIT_COMPANIONS);
    }
    if (flush->atlas->old_pages) {
        draw->textures[TG_SPRITE_UNIT_OLD] =
            (tg_binding){&flush->atlas->old_array, draw->textures[TG_SPRITE_UNIT_ATLAS].sampling};
    }
}

static void draw_batch(const sprite_pass *pass, const tg_batch *batch) {
    static const tg_blending blendings[] = {TG_BLEND_OVER,     [THRONG_BLEND_MULTIPLY] = TG_BLEND_MULTIPLY,
                                            TG_BLEND_SCREEN,   TG_BLEND_OFF,
                                            TG_BLEND_SUBTRACT, TG_BLEND_EXCLUSION};
    tg_flush *flush = pass->flush;
    tg_material *material = tg_material_at(flush->materials, batch->state.material);
    const tg_shader *shader =
        tg_material_compile(flush->materials, material, &tg_sprite_family, variant_for(pass, batch), &flush->error);
    if (!shader) {
        /* A shader that failed before was reported then. */
        if (flush->error.code != THRONG_OK) {
            tg_flush_fail(flush);
        }
        flush->result = TG_OR(flush->result, THRONG_ERROR_GPU);
        return;
    }
    const tg_area scissor =
        batch->state.has_scissor ? tg_camera_scissor(&pass->pipeline->camera, batch->state.scissor) : (tg_area){0};
    tg_sprite_uniforms uniforms = pass->uniforms;
    uniforms.view[0][3] = material->text.margin;
    uniforms.listing[3] = batch->state.blend;
    const bool masked = batch->state.mask && !batch->state.makes_mask;
    uniforms.draw[1] = pass->draw_flags | (batch->slot ? TG_DRAW_OWN_TEXTURE : 0U) | (masked ? TG_DRAW_MASKED : 0U);
    tg_draw draw = pass->draw;
    draw.textures[TG_SPRITE_UNIT_MASK].texture = masked ? &pass->pipeline->mask.texture : NULL;
    if (THRONG_WITH_MOVEMENT && batch->depth_layer) {
        uniforms.draw[1] |= TG_DRAW_DEPTH_SORTS;
        draw.pipeline.depth_test = true;
    }
    draw.pipeline.depth_test &= !batch->state.makes_mask;
    draw.pipeline.blending = tg_reads_backdrop(batch) ? TG_BLEND_OVER : blendings[batch->state.blend];
    draw.pipeline.depth_write = batch->state.blend == THRONG_BLEND_OPAQUE;
    draw.backdrop = draw.textures[TG_SPRITE_UNIT_BACKDROP].texture =
        tg_reads_backdrop(batch) ? &pass->pipeline->backdrop.texture : NULL;
    draw.uniforms = &uniforms;
    draw.scissor = batch->state.has_scissor ? &scissor : NULL;
    bind_pixels(pass, batch, &draw, &uniforms);
    tg_material_apply(flush->materials, material, shader, &draw);
    /* A quad that reads the backdrop must find those before it there. */
    const uint32_t quads = draw.backdrop ? 1 : batch->quads;
    draw.count = TG_MIN(quads, TG_QUADS_PER_INSTANCE) * TG_INDICES_PER_QUAD;
    draw.instances = (quads - 1) / TG_QUADS_PER_INSTANCE + 1;
    for (uint32_t first = batch->first; first < batch->first + batch->quads; first += quads) {
        uniforms.draw[0] = first;
        uniforms.draw[3] = first + quads - 1;
        tg_gpu_draw(flush->gpu, &draw);
        flush->counts->draws++;
    }
    flush->counts->quads += batch->quads;
}

static void end_open_pass(tg_gpu *gpu) {
    if (gpu->in_pass) {
        tg_gpu_end_pass(gpu);
    }
}

/* Each depth layer has all of the buffer's steps to itself. */
static void clear_depth(tg_gpu *gpu, const tg_camera *camera) {
    tg_pass pass = tg_camera_pass(camera);
    pass.viewport = tg_camera_clip(camera, NULL);
    pass.clear_depth = true;
    end_open_pass(gpu);
    tg_gpu_begin_pass(gpu, &pass);
    tg_gpu_end_pass(gpu);
}

/* Opens a pass on what the batch draws into. False where none of it would show. */
static bool open_pass_for(sprite_pass *pass, const tg_batch *batch) {
    static const float transparent[4] = {0};
    tg_gpu *gpu = pass->flush->gpu;
    tg_frame_pipeline *pipeline = pass->pipeline;
    const tg_camera *camera = &pipeline->camera;
    const bool on_mask = batch->state.makes_mask;
    const bool new_mask = batch->state.mask && batch->state.mask != pipeline->mask_held;
    if (THRONG_WITH_MOVEMENT && batch->depth_layer && batch->depth_layer != pipeline->depth_held) {
        pipeline->depth_held = batch->depth_layer;
        clear_depth(gpu, camera);
    }
    if (new_mask) {
        /* A mask that has drawn nothing hides everything. */
        pipeline->mask_held = on_mask && tg_gpu_has(gpu, &pipeline->mask.texture.object) ? batch->state.mask : 0;
        if (!pipeline->mask_held) {
            return false;
        }
    }
    if (!gpu->in_pass || new_mask || on_mask != pass->on_mask) {
        end_open_pass(gpu);
        pass->on_mask = on_mask;
        if (on_mask) {
            tg_gpu_begin_pass(gpu, &(tg_pass){.target = &pipeline->mask.texture,
                                              .viewport = tg_camera_rows(camera, camera->viewport),
                                              .clear = new_mask ? transparent : NULL});
        } else {
            tg_camera_begin_pass(gpu, camera, NULL);
        }
    }
    return !batch->late && (!tg_reads_backdrop(batch) || tg_gpu_has(gpu, &pipeline->backdrop.texture.object));
}

static throng_batch_end why_batch_ends(const tg_batch *batch, const tg_batch *next) {
    return next->state.mask != batch->state.mask || next->state.makes_mask != batch->state.makes_mask
               ? THRONG_BATCH_MASK
           : THRONG_WITH_MOVEMENT && next->depth_layer != batch->depth_layer ? THRONG_BATCH_DEPTH
           : next->state.material.id != batch->state.material.id             ? THRONG_BATCH_MATERIAL
           : next->state.blend != batch->state.blend                         ? THRONG_BATCH_BLEND
           : !tg_same_state(&next->state, &batch->state)                     ? THRONG_BATCH_SCISSOR
                                                                             : THRONG_BATCH_TEXTURE;
}

/* `previous` is the batch that this pass logged last, or NULL. */
static void log_batch(tg_flush *flush, const tg_batch *previous, const tg_batch *batch, throng_batch_end end,
                      tg_draw_log *log) {
    if (previous && log->count) {
        log->items[log->count - 1].end = why_batch_ends(previous, batch);
    }
    const throng_image texture = {batch->slot ? tg_handle_at(&flush->registry->images.handles, batch->slot) : 0};
    const throng_batch entry = {batch->quads, batch->state.material, (throng_blend)batch->state.blend, texture, end};
    if (!TG_PUSH(flush->allocator, log, entry)) {
        tg_flush_out_of_memory(flush);
    }
}

void tg_submit(tg_flush *flush, tg_frame_pipeline *pipeline, const tg_command_list *commands) {
    const tg_camera *camera = &pipeline->camera;
    const tg_visible_set *visible = &pipeline->visible;
    const tg_retained_items *retained = visible->retained;
    const tg_draw_order *order = commands->order;
    if (order->total == 0) {
        return;
    }
    for (size_t i = 0; i < TG_SECTIONS; i++) {
        const tg_table_upload *upload = &commands->uploads[i];
        tg_table_fill(flush->gpu, &pipeline->streamed, upload->first, upload->texels, (uint32_t)upload->count);
    }

    sprite_pass pass = {
        flush,
        pipeline,
        .any_flags = visible->any_flags | (retained ? retained->any_flags : 0),
        .draw_flags = (camera->snap ? TG_DRAW_SNAPS : 0U) | (order->ids ? TG_DRAW_LISTS_IDS : 0U),
        .uniforms = shared_uniforms(flush, camera, visible, commands),
        .draw = {.pipeline = {.primitive = TG_TRIANGLES, .depth_test = camera->depth_test},
                 .indices = &pipeline->quad_indices,
                 .textures = {[TG_SPRITE_UNIT_ART].texture = &flush->resident->art_table.table,
                              [TG_SPRITE_UNIT_STREAMED].texture = &pipeline->streamed,
                              [TG_SPRITE_UNIT_TILES].texture = tiles_of(visible),
                              [TG_SPRITE_UNIT_ORDER].texture = retained ? &retained->order : NULL,
                              [TG_SPRITE_UNIT_ROWS].texture = retained ? &retained->rows : NULL,
                              [TG_SPRITE_UNIT_POSITIONS].texture = retained ? &retained->positions : NULL}}};
    if (tg_emitters_of(flush)) {
        flush->emitters->widen(flush, commands->uploads[TG_SECTION_RECORDS].texels, order != &pipeline->order, order,
                               pass.uniforms.emitters);
    }
    tg_heap_send(flush->gpu, &flush->resident->art_table);
    const tg_batch *previous = NULL;
    for (uint32_t i = 0; i < order->batches.count; i++) {
        const tg_batch *batch = &order->batches.items[i];
        if (batch->state.callback) {
            if (previous && pipeline->log->count) {
                pipeline->log->items[pipeline->log->count - 1].end = THRONG_BATCH_CALLBACK;
            }
            previous = NULL;
            end_open_pass(flush->gpu);
            tg_call_back(flush->gpu, pipeline, &batch->state);
            continue;
        }
        if (!open_pass_for(&pass, batch)) {
            continue;
        }
        /* With no page at all, every image of the batch is empty or late. */
        if (batch->slot || flush->atlas->pages.count) {
            draw_batch(&pass, batch);
        }
        log_batch(flush, previous, batch, commands->end, pipeline->log);
        previous = batch;
    }
    end_open_pass(flush->gpu);
}
