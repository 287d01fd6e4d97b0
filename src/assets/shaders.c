/* Compiling a material into a family's shaders, and setting its values for a draw. */
#include "assets/context.h"
#include "formats/material/embedded.h"
#include "formats/text.h"

#include <stdio.h>

extern const char tg_material_glsl[];
extern const char tg_vertex_stand_ins_glsl[];

static void write_defines(char *text, size_t size, const tg_material *material, const tg_shader *shader) {
    const tg_material_text *own = &material->text;
    size_t used = (size_t)snprintf(text, size, "%s%s%s", own->glsl ? "#define TG_MATERIAL\n" : "",
                                   own->vertex_for & shader->family->audience ? "#define TG_HAS_VERTEX\n" : "",
                                   own->pixel_for & shader->family->audience ? "#define TG_HAS_PIXEL\n" : "");
    for (uint32_t bit = 0; shader->family->features[bit] && used < size; bit++) {
        if (shader->features >> bit & 1) {
            used += (size_t)snprintf(text + used, size - used, "#define %s\n", shader->family->features[bit]);
        }
    }
}

typedef struct gathering {
    const throng_allocator *allocator;
    char defines[1024];
    tg_unpacked_texts unpacked;
} gathering;

/* False when out of memory. */
static bool gather(gathering *from, const char **pieces, const char *const *own, const char *stand_ins,
                   const char *glsl) {
    size_t count = 0;
    pieces[count++] = from->defines;
    pieces[count++] = tg_table_glsl;
    pieces[count++] = tg_material_glsl;
    while (*own) {
        pieces[count] = tg_embedded_text(from->allocator, *own++, &from->unpacked);
        if (!pieces[count++]) {
            return false;
        }
    }
    if (glsl) {
        pieces[count++] = stand_ins;
        pieces[count++] = "\n#line 1\n";
        pieces[count++] = glsl;
        pieces[count] = "\n";
    }
    return true;
}

/* Drivers write "0:12(3): error…", "0(12) : error…" or "ERROR: 0:12: …". Returns what follows the place, or NULL. */
static const char *find_line_number(const char *entry, uint32_t *line) {
    const char *at = entry + strspn(entry, "ERROWANIG: ");
    if (at[0] != '0' || (at[1] != ':' && at[1] != '(') || !tg_is_digit(at[2])) {
        return NULL;
    }
    for (at += 2, *line = 0; tg_is_digit(*at); at++) {
        *line = *line % 100000000 * 10 + (uint32_t)(*at - '0');
    }
    at += strspn(at, "(0123456789)");
    return at + strspn(at, ": ");
}

/* Rewrites the driver's log so that each entry starts "file:line: ". */
static void name_the_file(tg_error *error, const char *name) {
    char log[TG_MESSAGE_SIZE];
    memcpy(log, error->message, sizeof log);
    error->message[0] = 0;
    for (const char *entry = tg_skip_space(log); *entry;) {
        const char *end = entry + strcspn(entry, "\n");
        uint32_t line = 0;
        const char *cause = find_line_number(entry, &line);
        const char *before = error->message[0] ? "\n" : "";
        if (cause) {
            tg_set_error(error, error->code, "%s%s%s:%u: %.*s", error->message, before, name, line, (int)(end - cause),
                         cause);
        } else {
            tg_set_error(error, error->code, "%s%s%s: %.*s", error->message, before, name, (int)(end - entry), entry);
        }
        entry = tg_skip_space(end);
    }
}

static void assign_unit(tg_gpu *gpu, const tg_program *program, int32_t location, int32_t *unit) {
    gpu->backend->set_uniform(gpu, program, location, THRONG_UNIFORM_INT, unit, 1);
    ++*unit;
}

static void find_uniforms(tg_gpu *gpu, const tg_material *material, tg_shader *shader) {
    const tg_shader_family *family = shader->family;
    const tg_program *program = &shader->program;
    int32_t unit = 0;
    for (size_t i = 0; family->samplers[i]; i++) {
        assign_unit(gpu, program, gpu->backend->find_uniform(gpu, program, family->samplers[i]), &unit);
    }
    for (size_t i = 0; family->uniforms[i]; i++) {
        shader->locations[i] = gpu->backend->find_uniform(gpu, program, family->uniforms[i]);
    }
    for (uint32_t i = 0; i < material->text.uniforms.count; i++) {
        const tg_uniform *uniform = &material->text.uniforms.items[i];
        shader->own_locations[i] = gpu->backend->find_uniform(gpu, program, uniform->name);
        if (uniform->type == TG_UNIFORM_SAMPLER) {
            assign_unit(gpu, program, shader->own_locations[i], &unit);
        }
    }
}

static const char *name_of(const tg_material *material) {
    return TG_OR(material->name, "Throng's own shader");
}

static bool compile(throng_context *context, const tg_material *material, tg_shader *shader, tg_error *error) {
    const tg_material_text *text = &material->text;
    gathering from = {.allocator = &context->allocator};
    tg_program_source source = {0};
    write_defines(from.defines, sizeof from.defines, material, shader);
    bool gathered = gather(&from, source.vertex, shader->family->vertex, tg_vertex_stand_ins_glsl,
                           text->vertex_for & shader->family->audience ? text->glsl : NULL) &&
                    gather(&from, source.fragment, shader->family->fragment, "", text->glsl);
    shader->failed = gathered && !tg_gpu_create_program(&context->gpu, &shader->program, &source, error);
    tg_free_unpacked_texts(from.allocator, &from.unpacked);
    if (!gathered) {
        return TG_FAIL_MEMORY(error);
    }
    if (shader->failed) {
        name_the_file(error, name_of(material));
        return false;
    }
    find_uniforms(&context->gpu, material, shader);
    return true;
}

static tg_shader *find_or_add(throng_context *context, tg_material *material, const tg_shader_family *family,
                              uint32_t features) {
    for (uint32_t i = 0; i < material->shaders.count; i++) {
        if (material->shaders.items[i].family == family && material->shaders.items[i].features == features) {
            return &material->shaders.items[i];
        }
    }
    tg_shader shader = {.family = family, .features = features};
    shader.own_locations = tg_alloc(&context->allocator, material->text.uniforms.count, sizeof(int32_t));
    if (!shader.own_locations || !TG_PUSH(&context->allocator, &material->shaders, shader)) {
        tg_free(&context->allocator, shader.own_locations);
        return NULL;
    }
    return &material->shaders.items[material->shaders.count - 1];
}

const tg_shader *tg_material_compile(throng_context *context, tg_material *material, const tg_shader_family *family,
                                     uint32_t features, tg_error *error) {
    tg_shader *shader = find_or_add(context, material, family, features);
    if (!shader) {
        tg_set_error(error, THRONG_ERROR_MEMORY, "%s: out of memory", name_of(material));
        return NULL;
    }
    if (shader->failed && shader->program.object.epoch == context->gpu.epoch) {
        error->code = THRONG_OK;
        return NULL;
    }
    return tg_gpu_has(&context->gpu, &shader->program.object) || compile(context, material, shader, error) ? shader
                                                                                                           : NULL;
}

const tg_shader *tg_material_shader(throng_context *context, tg_material *material, const tg_shader_family *family,
                                    uint32_t features) {
    tg_error error;
    const tg_shader *shader = tg_material_compile(context, material, family, features, &error);
    if (!shader && error.code != THRONG_OK) {
        tg_report(context, &error);
    } else if (!shader && context->error.code != THRONG_ERROR_GPU) {
        /* It was logged when it first failed. */
        tg_set_error(&context->error, THRONG_ERROR_GPU, "%s: it does not compile", name_of(material));
    }
    return shader;
}

void tg_material_drop_shaders(throng_context *context, tg_material *material) {
    for (uint32_t i = 0; i < material->shaders.count; i++) {
        tg_gpu_destroy_program(&context->gpu, &material->shaders.items[i].program);
        tg_free(&context->allocator, material->shaders.items[i].own_locations);
    }
    TG_RELEASE(&context->allocator, &material->shaders);
}

static bool has_image(const tg_material *material, uint32_t index) {
    const tg_uniform *uniform = &material->text.uniforms.items[index];
    return uniform->type == TG_UNIFORM_SAMPLER && material->values[uniform->offset];
}

/* The image slot that a uniform samples, or TG_NONE. */
static uint32_t sampled_slot(throng_context *context, const tg_material *material, uint32_t index, int32_t priority) {
    const tg_uniform *uniform = &material->text.uniforms.items[index];
    throng_image image = {has_image(material, index) ? material->values[uniform->offset] : 0};
    uint32_t slot = TG_NONE;
    tg_availability availability = image.id ? tg_resolve_image(context, image, priority, &slot) : TG_PENDING;
    if (availability == TG_STALE && priority != TG_PRIORITY_NEVER) {
        context->upload_failure = tg_report_error(context, THRONG_ERROR_HANDLE, "%s: the image of '%s' is stale",
                                                  material->name, uniform->name);
    } else if (availability == TG_MISSING && priority != TG_PRIORITY_NEVER) {
        context->upload_failure = tg_require_image(context, image, material->name, &slot);
    }
    return availability == TG_READY ? slot : availability == TG_PENDING ? TG_NONE : TG_SLOT_PLACEHOLDER;
}

tg_presence tg_material_prepare(throng_context *context, const tg_material *material, tg_urgency urgency) {
    tg_presence worst = TG_PRESENT;
    for (uint32_t i = 0; i < material->text.uniforms.count && worst != TG_NO_ROOM; i++) {
        if (has_image(material, i)) {
            uint32_t slot = sampled_slot(context, material, i, TG_PRIORITY_DRAWN);
            tg_presence presence = slot == TG_NONE ? TG_LATE : tg_make_canvas(context, slot, urgency);
            worst = presence == TG_PRESENT ? worst : presence;
        }
    }
    return worst;
}

bool tg_material_samples(throng_context *context, const tg_material *material, uint32_t slot) {
    for (uint32_t i = 0; i < material->text.uniforms.count; i++) {
        if (sampled_slot(context, material, i, TG_PRIORITY_NEVER) == slot) {
            return true;
        }
    }
    return false;
}

void tg_material_apply(throng_context *context, const tg_material *material, const tg_shader *shader,
                       tg_binding bindings[TG_MOST_TEXTURES], uint32_t *count) {
    tg_gpu *gpu = &context->gpu;
    for (uint32_t i = 0; i < material->text.uniforms.count; i++) {
        const tg_uniform *uniform = &material->text.uniforms.items[i];
        const uint32_t *values = material->values + uniform->offset;
        if (uniform->type == TG_UNIFORM_SAMPLER) {
            uint32_t slot = sampled_slot(context, material, i, TG_PRIORITY_NEVER);
            bindings[(*count)++] = (tg_binding){slot == TG_NONE ? NULL : tg_canvas_texture(context, slot), values[1]};
        } else {
            gpu->backend->set_uniform(gpu, &shader->program, shader->own_locations[i],
                                      (throng_uniform_type)uniform->type, values, uniform->count);
        }
    }
}
