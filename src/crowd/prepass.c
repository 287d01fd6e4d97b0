/* The pre-pass: poses each member that is drawn, once, so that its vertices need only read the result.
 *
 * A record is a rectangle of a table, at least four texels high since GPUs shade in blocks. Each instance draws one.
 * Its vertex shader finds the member's place and frames, and its fragment shader blends a bone for each texel. */
#include "crowd/movers.h"

extern const char tg_records_glsl[];
extern const char tg_joints_glsl[];
extern const char tg_prepass_glsl[];

enum { MOST_COLUMNS = 256, MANY_BATCHES = 16 };

/* A track is the row of the pose whose time is in row 0, and the rows to the next pose. */
#define PREPASS_UNIFORMS(X) \
    X(uvec4, time) \
    X(uvec4, records) \
    X(vec4, size)             /* of the part of the table that is written */ \
    X(uvec4, skin)            /* the bones' first row; their count; the texels for each; whether they stretch */ \
    X(uvec4, poses)           /* the model's track */ \
    X(uvec4, markers)         /* the skeleton's track; the rows of its first bone and first node */ \
    X(uvec4, carrier_markers) /* the same for a prop's carriers */

typedef TG_UNIFORM_STRUCT(PREPASS_UNIFORMS) prepass_uniforms;

enum { TABLES_PER_CROWD = 5, PATHS = 2 * TABLES_PER_CROWD };

static bool link_program(tg_gpu *gpu, tg_program *program, const char *defines, tg_error *error) {
    static const tg_shader_constant constants[] = {TG_MEMBER_CONSTANTS,
                                                   TG_POSED_CONSTANTS,
                                                   TG_SHADER_CONSTANT(TG_OVERLAY_NODES),
                                                   TG_SHADER_CONSTANT(TG_OVERLAY_ANCHORS),
                                                   TG_SHADER_CONSTANT(TG_OVERLAY_LAYER),
                                                   TG_SHADER_CONSTANT(TG_OVERLAY_FADE),
                                                   {0}};
    const tg_program_source source = {.vertex = {defines, "#define TG_VERTEX_STAGE\n", tg_clock_glsl, tg_records_glsl,
                                                 tg_member_glsl, TG_MOVER_GLSL, tg_joints_glsl, tg_prepass_glsl},
                                      .fragment = {defines, tg_records_glsl, tg_joints_glsl, tg_prepass_glsl},
                                      .constants = constants,
                                      .uniforms = TG_UNIFORM_BLOCK(PREPASS_UNIFORMS),
                                      .samplers = {"tg_model", "tg_member_table", "tg_motion_table", "tg_extras",
                                                   "tg_skeleton", "tg_carrier_model", "tg_carrier_members",
                                                   "tg_carrier_motions", "tg_carrier_extras", "tg_carrier_skeleton",
                                                   "tg_paths"}};
    return tg_gpu_has(gpu, &program->object) || tg_gpu_create_program(gpu, program, &source, error);
}

bool tg_link_prepass(tg_gpu *gpu, tg_prepass *prepass, bool props, tg_error *error) {
    static const char *const defines[] = {[TG_PLAIN_PREPASS] = "",
                                          [TG_FULL_PREPASS] = "#define TG_FULL\n",
                                          [TG_PROP_PREPASS] = "#define TG_FULL\n#define TG_PROPS\n"};
    bool linked = true;
    for (uint32_t i = 0; linked && gpu->caps.shaders && i < (props ? TG_PREPASS_PROGRAMS : TG_PROP_PREPASS); i++) {
        linked = link_program(gpu, &prepass->programs[i], defines[i], error);
    }
    return linked;
}

static uint32_t texels_per_bone(const tg_model *model) {
    return model->encoding != THRONG_ENCODING_BONE ? 0 : tg_has_complex_skin(model) ? 3 : 2;
}

typedef struct record_size {
    uint32_t columns, shift; /* it is 1 << shift texels high */
} record_size;

static record_size size_of_record(const tg_crowd *crowd) {
    const tg_model *model = &crowd->resolved_model->model;
    uint32_t pose = model->bones.count * texels_per_bone(model);
    uint32_t last = TG_POSED_BONES + TG_OR(pose, THRONG_MOTION_LAYERS) - 1;
    uint32_t shift = TG_MAX(tg_bit_width(last / MOST_COLUMNS), 2);
    return (record_size){(last >> shift) + 1, shift};
}

static uint32_t records_in(const tg_texture *table, record_size size) {
    return table->width / size.columns * (table->height >> size.shift);
}

void tg_describe_records(const tg_crowd *crowd, uint32_t records[4]) {
    record_size size = size_of_record(crowd);
    uint32_t in_row = crowd->prepass->records.width / size.columns;
    memcpy(records, (uint32_t[]){size.columns, size.shift, in_row, tg_float_bits(1 / (float)in_row)},
           4 * sizeof *records);
}

/* The table takes at most a quarter of the budget, and half of what is free. It never becomes narrower or shorter, as
 * the crowds that share it have records of many sizes. */
static tg_texture describe_table(const tg_gpu *gpu, const tg_texture *held, record_size size, uint32_t count) {
    size_t room = TG_MIN(gpu->budget / 4, (tg_gpu_room(gpu) + tg_texture_bytes(held)) / 2) / sizeof(tg_texel);
    uint32_t side = TG_MIN(gpu->caps.max_texture_size, 1U << 13);
    size_t wanted = TG_CLAMP((room >> size.shift) / size.columns, 1, (size_t)count + count / 8);
    uint32_t width = (uint32_t)TG_MAX(held->width, TG_MIN(wanted * size.columns, TG_MIN(side, TG_TABLE_WIDTH)));
    size_t rows = (wanted - 1) / TG_OR(width / size.columns, 1) + 1;
    rows = TG_OR(TG_MIN(rows, TG_MIN(room / width, side) >> size.shift), 1);
    return (tg_texture){
        .format = TG_RGBA32UI, .width = width, .height = TG_MAX(held->height, (uint32_t)rows << size.shift)};
}

bool tg_reserve_records(throng_context *context, tg_crowd *crowd, uint32_t count, tg_error *error) {
    tg_gpu *gpu = &context->gpu;
    tg_texture *table = &crowd->prepass->records;
    record_size size = size_of_record(crowd);
    if (count == 0) {
        return true;
    }
    crowd->prepass->last_drawn = context->core.frame;
    crowd->prepass->visit = gpu->visit;
    if (!tg_gpu_has(gpu, &table->object)) {
        *table = (tg_texture){.format = TG_RGBA32UI};
    }
    uint32_t held = records_in(table, size);
    if (held < count) {
        /* What is merely cached does not force small batches. */
        uint64_t whole = ((uint64_t)count * size.columns << size.shift) * sizeof(tg_texel);
        size_t twice = 2 * (size_t)TG_MIN(whole, gpu->budget / 8);
        tg_atlas_make_room(&context->atlas, twice - TG_MIN(twice, tg_gpu_bytes_of(gpu, &table->object)), TG_IF_SPARE);
        tg_texture larger = describe_table(gpu, table, size, count);
        if (records_in(&larger, size) >= TG_MIN(count, held + held / 8 + 1)) {
            tg_gpu_destroy_texture(gpu, table);
            *table = larger;
            if (!tg_gpu_create_texture(gpu, table, error)) {
                return false;
            }
        }
    }
    held = records_in(table, size);
    if (count / MANY_BATCHES > held && !crowd->prepass->warned) {
        crowd->prepass->warned = true;
        tg_log(&context->core, THRONG_LOG_WARNING,
               "throng_draw_crowd: %u members are posed and drawn %u at a time, as throng_budgets.gpu_bytes has no "
               "room for more",
               count, held);
    }
    return tg_link_prepass(gpu, crowd->prepass, crowd->carriers != 0, error);
}

static void describe_skeleton(const tg_model *model, uint32_t markers[4]) {
    uint32_t first_node = model->markers.count + model->bones.count;
    markers[0] = first_node + model->nodes.count - tg_first_time_row(model) * tg_marker_stride(model);
    markers[1] = tg_marker_stride(model);
    markers[2] = model->markers.count;
    markers[3] = first_node;
}

static void bind_tables(const tg_crowd *crowd, tg_binding *bindings) {
    const tg_texture *tables[TABLES_PER_CROWD] = {&crowd->resolved_model->table, &crowd->tables[TG_MEMBER_TABLE],
                                                  &crowd->tables[TG_MOTION_TABLE], &crowd->extras.table,
                                                  &crowd->skeleton};
    for (size_t i = 0; i < TABLES_PER_CROWD; i++) {
        bindings[i] = (tg_binding){tables[i], 0};
    }
}

bool tg_pose_next_batch(throng_context *context, tg_crowd *crowd, const tg_buffer *instances, uint32_t count,
                        throng_time now, tg_span *batch) {
    static const tg_vertex_layout slots = {
        .buffers = {{sizeof(uint32_t), true}}, .attributes = {{0, 0, 1}}, .attribute_count = 1};
    const tg_texture *table = &crowd->prepass->records;
    const record_size size = size_of_record(crowd);
    batch->first += batch->count;
    batch->count = TG_MIN(count - batch->first, records_in(table, size));
    if (batch->count == 0) {
        return false;
    }
    /* A tiling GPU may load and store all of the viewport, and the table is as large as the largest crowd needs. */
    const uint32_t in_row = table->width / size.columns;
    const tg_area written = {0, 0, (int32_t)(TG_MIN(batch->count, in_row) * size.columns),
                             (int32_t)(((batch->count - 1) / in_row + 1) << size.shift)};
    const tg_crowd *carriers = tg_crowd_at(context, crowd->carriers);
    const tg_model *model = &crowd->resolved_model->model;
    tg_model_layout layout = crowd->resolved_model->layout;
    uint32_t first_pose = layout.influences + model->influences.count;
    prepass_uniforms uniforms = {
        .time = {(uint32_t)(uint64_t)now, (uint32_t)((uint64_t)now >> 32)},
        .size = {(float)written.width, (float)written.height},
        .skin = {layout.bones, model->bones.count, texels_per_bone(model), model->stretchy},
        .poses = {first_pose - tg_first_time_row(model) * layout.pose_stride, layout.pose_stride}};
    bool full = crowd->overlay_count > 0 || crowd->mover_count > 0 || tg_has_complex_skin(model);
    uint32_t program = carriers ? TG_PROP_PREPASS : full ? TG_FULL_PREPASS : TG_PLAIN_PREPASS;
    tg_draw draw = {
        .pipeline = {.program = &crowd->prepass->programs[program], .layout = &slots, .primitive = TG_TRIANGLE_STRIP},
        .vertices = {{instances, batch->first * sizeof(uint32_t)}},
        .uniforms = &uniforms,
        .count = 4,
        .instances = batch->count};
    tg_describe_records(crowd, uniforms.records);
    describe_skeleton(model, uniforms.markers);
    bind_tables(crowd, draw.textures);
    draw.textures[PATHS].texture = &context->resident.art_table.table;
    if (carriers) {
        describe_skeleton(&carriers->resolved_model->model, uniforms.carrier_markers);
        bind_tables(carriers, draw.textures + TABLES_PER_CROWD);
    }
    tg_gpu_begin_pass(&context->gpu, &(tg_pass){.target = table, .viewport = written});
    tg_gpu_draw(&context->gpu, &draw);
    tg_gpu_end_pass(&context->gpu);
    crowd->stats.pose_passes++;
    return true;
}
