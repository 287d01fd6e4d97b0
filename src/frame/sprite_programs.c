#include "frame/sprite_programs.h"

#include "stage/view.h"
#include "visible/particle_rows.h"
#include "visible/tile_rows.h"

extern const char tg_sprite_varyings_glsl[], tg_sprite_items_glsl[], tg_sprite_shape_glsl[], tg_sprite_mesh_glsl[],
    tg_sprite_vert_glsl[], tg_sprite_frag_glsl[];
extern const char tg_sprite_companions_vert_glsl[], tg_sprite_companions_frag_glsl[], tg_tiles_glsl[];
extern const char tg_sprite_movement_glsl[], tg_particles_glsl[];

#define S TG_SHADER_CONSTANT
/* A compiled program is found by its constants, so where there are such programs every build has them all. */
/* clang-format off */
static const tg_shader_constant constants[] = {
    S(THRONG_FLIP_X), S(THRONG_FLIP_Y), S(THRONG_LINEAR), S(THRONG_SOFT_EDGES),
    S(THRONG_FILL_NONE), S(THRONG_FILL_ART), S(THRONG_FILL_TILE),
    S(TG_RECORD_ADDITIVE), S(TG_RECORD_PLACEMENT), S(TG_RECORD_CUSTOM), S(TG_RECORD_MATRIX), S(TG_RECORD_SHAPE),
    S(TG_RECORD_EXTRAS), S(TG_RECORD_STYLE), S(TG_RECORD_MESH), S(TG_RECORD_PIVOT), S(TG_RECORD_PIVOT_SHIFT),
    S(TG_RECORD_STATE_SHIFT), S(TG_RECORD_TEXELS),
    S(TG_MESH_VERTICES), S(TG_MESH_QUADS), S(TG_VERTEX_WORDS), S(TG_QUAD_WORDS),
    S(TG_PARTS_NUMBERED), S(TG_PARTS_REVEALED), S(TG_PART_SMOOTH), S(TG_PART_DISTANCE),
    S(TG_ART_PARTS), S(TG_ART_FRAME), S(TG_ART_RUN), S(TG_ART_KIND), S(TG_ART_OFFSET),
    S(TG_IMAGE_QUAD), S(TG_IMAGE_TILE), S(TG_IMAGE_IDENTITY), S(TG_IMAGE_BOX), S(TG_IMAGE_ROWS),
    S(TG_NORMAL), S(TG_EMISSIVE), S(TG_MASK), S(TG_DRAW_OWN_COMPANION),
    S(TG_PART_MATRIX), S(TG_PART_LINK), S(TG_PART_BLEND_SHIFT), S(TG_PART_COLORS), S(TG_PART_ROWS),
    S(THRONG_BLEND_NORMAL), S(THRONG_BLEND_ADD), S(THRONG_BLEND_OPAQUE), S(THRONG_BLEND_LIGHTEN),
    S(THRONG_BLEND_DARKEN), S(THRONG_BLEND_OVERLAY),
    S(TG_CLIP_LENGTH), S(TG_CLIP_BOUNCE), S(TG_CLIP_LAP), S(TG_CLIP_BOX), S(TG_CLIP_RUN), S(TG_CLIP_LINK),
    S(TG_CLIP_ROWS),
    S(TG_RUN_BOUNCES), S(TG_RUN_REVERSE), S(TG_RUN_ENDS), S(TG_RUN_MANUAL), S(TG_RUN_LAST_FRAME_SHIFT),
    S(TG_ACTOR_TRANSFORM), S(TG_ACTOR_ART), S(TG_ACTOR_PLAYBACK), S(TG_ACTOR_ROWS),
    S(TG_QUAD_RETAINED), S(TG_QUADS_PER_INSTANCE),
    S(TG_DRAW_SNAPS), S(TG_DRAW_OWN_TEXTURE), S(TG_DRAW_LISTS_IDS), S(TG_DRAW_MASKED), S(TG_DRAW_STRAIGHT),
#if THRONG_WITH_MOVEMENT || THRONG_WITH_SDL_GPU
    S(THRONG_SORT_BY_Y), S(TG_ACTOR_CHANNELS_SHIFT), S(TG_DRAW_DEPTH_SORTS),
#endif
#if THRONG_WITH_MAPS || THRONG_WITH_SDL_GPU
    TG_TILE_CONSTANTS(S)
#endif
#if THRONG_WITH_PARTICLES || THRONG_WITH_SDL_GPU
    TG_PARTICLE_CONSTANTS(S)
#endif
    {0}};
/* clang-format on */

const tg_shader_family tg_sprite_family = {
    .audience = TG_FOR_SPRITES,
    .features = {"TG_FULL", "TG_RETAINED", "TG_TILES", "TG_MIPS", "TG_LINEAR_LIGHT", "TG_PARTICLES", "TG_MOVING"},
    .vertex = {"#define TG_VARYING out\n", tg_sprite_varyings_glsl, tg_clock_glsl, tg_sprite_items_glsl,
               THRONG_WITH_MAPS ? tg_tiles_glsl : "",
#if THRONG_WITH_MOVEMENT
               "#if defined(TG_MOVING) || defined(TG_PARTICLES)\n", tg_curves_glsl, "#endif\n#ifdef TG_MOVING\n",
               tg_tween_glsl, tg_sprite_movement_glsl, "#endif\n",
#endif
               THRONG_WITH_PARTICLES ? tg_particles_glsl : "", tg_sprite_shape_glsl,
               THRONG_WITH_MESHES ? tg_sprite_mesh_glsl : "",
               THRONG_WITH_COMPANIONS ? tg_sprite_companions_vert_glsl : "", tg_sprite_vert_glsl},
    .fragment = {"#define TG_VARYING in\n", tg_sprite_varyings_glsl, tg_sprite_frag_glsl,
                 THRONG_WITH_COMPANIONS ? tg_sprite_companions_frag_glsl : ""},
    .samplers = {"tg_atlas", "tg_art_table", "tg_streamed", "tg_own_texture", "tg_actor_order", "tg_actor_rows",
                 "tg_actor_positions", "tg_old_atlas", "tg_backdrop", "tg_mask", "tg_tiles", "tg_own_normal",
                 "tg_own_emissive", "tg_own_mask"},
    .constants = constants,
    .uniforms = TG_UNIFORM_BLOCK(TG_SPRITE_UNIFORMS)};

uint32_t tg_basic_sprite_variant(const tg_atlas *atlas, uint32_t retained) {
    return retained | (atlas->mips ? TG_SPRITE_MIPS : 0U) | (atlas->gpu->linear_blending ? TG_SPRITE_LINEAR_LIGHT : 0U);
}

bool tg_is_sprite_variant(uint32_t features, bool is_plain) {
    const uint32_t retained = features & ~(uint32_t)(TG_SPRITE_FULL | TG_SPRITE_MIPS | TG_SPRITE_LINEAR_LIGHT);
    const uint32_t others = retained & ~(uint32_t)(THRONG_WITH_PARTICLES ? TG_SPRITE_PARTICLES : 0);
    /* A material may be packed for a library that has movement and no maps. */
    const bool without_maps = !is_plain && others == (TG_WITH_MOVERS & ~TG_SPRITE_TILES);
    return retained == 0 || others == TG_WITH_ACTORS || (THRONG_WITH_MAPS && others == TG_WITH_TILES) ||
           (THRONG_WITH_MOVEMENT && (others == TG_WITH_MOVERS || without_maps));
}

uint32_t tg_widest_sprite_variant(const tg_materials *materials) {
    uint32_t features = 0;
    for (uint32_t i = 0; i < materials->variant_count; i++) {
        features |= materials->variants[i].family == &tg_sprite_family ? materials->variants[i].features : 0;
    }
    return features & ~(uint32_t)TG_SPRITE_FULL;
}

bool tg_require_sprite_programs(throng_context *context, uint32_t retained, tg_error *error) {
    const uint32_t basic = tg_basic_sprite_variant(&context->atlas, retained);
    const uint32_t widest = THRONG_WITH_PARTICLES ? tg_widest_sprite_variant(&context->materials) | basic : 0;
    const uint32_t own = basic & TG_SPRITE_PARTICLES ? widest : basic;
    const uint32_t variants[] = {own, own | TG_SPRITE_FULL, widest, widest | TG_SPRITE_FULL};
    return tg_require_variants(&context->materials, &tg_sprite_family, variants, widest & TG_SPRITE_PARTICLES ? 4 : 2,
                               error);
}

bool tg_require_quad_indices(tg_gpu *gpu, tg_buffer *buffer, tg_error *error) {
    static const uint32_t corners[TG_INDICES_PER_QUAD] = {0, 1, 2, 2, 1, 3};
    uint32_t indices[TG_QUADS_PER_INSTANCE * TG_INDICES_PER_QUAD];
    if (tg_gpu_has(gpu, &buffer->object)) {
        return true;
    }
    for (uint32_t i = 0; i < TG_COUNT(indices); i++) {
        indices[i] = i / TG_INDICES_PER_QUAD * 4 + corners[i % TG_INDICES_PER_QUAD];
    }
    buffer->indices = true;
    return tg_gpu_upload_buffer(gpu, buffer, indices, sizeof indices, error);
}
