/* The backend for OpenGL 3.3 core, OpenGL ES 3.0 and WebGL 2: starting up, programs, passes and draws. */
#include "gpu/gl/storage.h"

static bool load_function(const tg_gpu *gpu, const char *name, void *function, tg_error *error) {
    void *address = gpu->loader(name);
    memcpy(function, (const void *)&address, sizeof address);
    return address || TG_FAIL(error, THRONG_ERROR_GPU, "the GL loader does not know %s", name);
}

static bool check_version(tg_gl *gl, tg_error *error) {
    const char *version = gl->api.GetString(GL_VERSION);
    if (!version) {
        return TG_FAIL(error, THRONG_ERROR_GPU, "no GL context is current on this thread");
    }
    gl->embedded = strstr(version, "OpenGL ES") != NULL;
    gl->web = gl->embedded && strstr(version, "WebGL") != NULL;
    const char *number = version + strcspn(version, "0123456789");
    if (strncmp(number, gl->embedded ? "3.0" : "3.3", 3) < 0) {
        return TG_FAIL(error, THRONG_ERROR_UNSUPPORTED,
                       "OpenGL 3.3 or OpenGL ES 3.0 is needed, but the current context is \"%s\"", version);
    }
    return true;
}

/* `names` follow one another, as the pointers do from `first` on, and end with an empty one. */
static bool load_run(const tg_gpu *gpu, const char *names, char *first, tg_error *error) {
    for (; *names; names += strlen(names) + 1, first += sizeof(void (*)(void))) {
        if (!load_function(gpu, names, first, error)) {
            return false;
        }
    }
    return true;
}

static bool load_functions(const tg_gpu *gpu, tg_gl *gl, tg_error *error) {
#define X(result, name, parameters) "gl" #name "\0"
    static const char common[] = TG_GL_FUNCTIONS(X);
    static const char desktop[] = TG_GL_DESKTOP_FUNCTIONS(X);
#undef X
    char *api = (char *)&gl->api;
    if (!load_function(gpu, "glGetString", (void *)&gl->api.GetString, error) || !check_version(gl, error) ||
        !load_run(gpu, common, api, error)) {
        return false;
    }
    if (gl->embedded) {
        return true;
    }
    int32_t profile = 0;
    gl->api.GetIntegerv(GL_CONTEXT_PROFILE_MASK, &profile);
    gl->compatibility = profile & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
    return load_run(gpu, desktop, api + offsetof(tg_gl_api, ColorMaski), error);
}

static void create_samplers(tg_gl *gl) {
    gl->api.GenSamplers(TG_COUNT(gl->samplers), gl->samplers);
    for (uint32_t sampling = 0; sampling < TG_COUNT(gl->samplers); sampling++) {
        uint32_t sampler = gl->samplers[sampling];
        int32_t filter = sampling & TG_SAMPLE_LINEAR ? GL_LINEAR : GL_NEAREST;
        int32_t wrap = sampling & TG_SAMPLE_REPEAT ? GL_REPEAT : GL_CLAMP_TO_EDGE;
        gl->api.SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                                  sampling & TG_SAMPLE_MIPS ? GL_LINEAR_MIPMAP_LINEAR : filter);
        gl->api.SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filter);
        gl->api.SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap);
        gl->api.SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap);
    }
}

static bool start(tg_gpu *gpu, tg_error *error) {
    tg_gl started = {.restores = !gpu->no_state_restore};
    if (!load_functions(gpu, &started, error)) {
        return false;
    }
    gpu->state = TG_OR(gpu->state, tg_alloc(gpu->allocator, 1, sizeof(tg_gl)));
    tg_gl *gl = gpu->state;
    if (!gl) {
        return TG_FAIL_MEMORY(error);
    }
    *gl = started;
    /* The least that the specifications allow stands where a lost context gives no answer. */
    int32_t size = 2048;
    int32_t layers = 256;
    gl->api.GetIntegerv(GL_MAX_TEXTURE_SIZE, &size);
    gl->api.GetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &layers);
    gpu->max_texture_size = (uint32_t)size;
    gpu->max_layers = (uint32_t)layers;
    gl->api.GenVertexArrays(1, &gl->vertex_array);
    gl->api.GenFramebuffers(1, &gl->draw_framebuffer);
    gl->api.GenFramebuffers(1, &gl->read_framebuffer);
    create_samplers(gl);
    return true;
}

static void stop(tg_gpu *gpu) {
    tg_gl *gl = gpu->state;
    if (!gl) {
        return;
    }
    tg_gl_leave(gpu);
    gl->api.DeleteVertexArrays(1, &gl->vertex_array);
    gl->api.DeleteFramebuffers(1, &gl->draw_framebuffer);
    gl->api.DeleteFramebuffers(1, &gl->read_framebuffer);
    gl->api.DeleteSamplers(TG_COUNT(gl->samplers), gl->samplers);
    tg_free(gpu->allocator, gl);
    gpu->state = NULL;
}

static bool attach_shader(const tg_gl *gl, uint32_t program, uint32_t stage, const char *const *pieces,
                          tg_error *error) {
    const char *texts[TG_MOST_PIECES + 1] = {
        gl->embedded ? "#version 300 es\nprecision highp float; precision highp int; precision highp sampler2D; "
                       "precision highp sampler2DArray; precision highp usampler2D;\n"
                     : "#version 330 core\n"};
    int32_t count = 1;
    for (; count <= TG_MOST_PIECES && pieces[count - 1]; count++) {
        texts[count] = pieces[count - 1];
    }
    uint32_t shader = gl->api.CreateShader(stage);
    int32_t compiled = 0;
    gl->api.ShaderSource(shader, count, texts, NULL);
    gl->api.CompileShader(shader);
    gl->api.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gl->api.AttachShader(program, shader);
    } else {
        gl->api.GetShaderInfoLog(shader, sizeof error->message, NULL, error->message);
    }
    gl->api.DeleteShader(shader);
    return compiled;
}

static uint32_t create_program(tg_gpu *gpu, const tg_program_source *source, tg_error *error) {
    const tg_gl *gl = gpu->state;
    uint32_t dead = tg_gl_name_if_lost(gl);
    if (dead) {
        return dead;
    }
    uint32_t program = gl->api.CreateProgram();
    int32_t linked = 0;
    tg_set_error(error, THRONG_ERROR_GPU, "the driver refused a shader");
    if (attach_shader(gl, program, GL_FRAGMENT_SHADER, source->fragment, error) &&
        attach_shader(gl, program, GL_VERTEX_SHADER, source->vertex, error)) {
        gl->api.LinkProgram(program);
        gl->api.GetProgramiv(program, GL_LINK_STATUS, &linked);
        if (!linked) {
            gl->api.GetProgramInfoLog(program, sizeof error->message, NULL, error->message);
        }
    }
    if (!linked) {
        gl->api.DeleteProgram(program);
    }
    return linked ? program : tg_gl_name_if_lost(gl);
}

static void destroy_program(tg_gpu *gpu, uint32_t name) {
    tg_gl *gl = gpu->state;
    gl->program = 0;
    gl->api.DeleteProgram(name);
}

static int32_t find_uniform(tg_gpu *gpu, const tg_program *program, const char *name) {
    return ((const tg_gl *)gpu->state)->api.GetUniformLocation(program->object.name, name);
}

static tg_gl *use_program(tg_gpu *gpu, const tg_program *program) {
    tg_gl *gl = tg_gl_enter(gpu);
    if (gl->program != program->object.name) {
        gl->program = program->object.name;
        gl->api.UseProgram(gl->program);
    }
    return gl;
}

static void set_uniform(tg_gpu *gpu, const tg_program *program, int32_t location, throng_uniform_type type,
                        const void *values, uint32_t count) {
    if (location < 0) {
        return;
    }
    const tg_gl_api *api = &use_program(gpu, program)->api;
    if (type == THRONG_UNIFORM_INT) {
        api->Uniform1iv(location, (int32_t)count, values);
    } else if (type == THRONG_UNIFORM_MAT4) {
        api->UniformMatrix4fv(location, (int32_t)count, false, values);
    } else {
        (type == THRONG_UNIFORM_FLOAT  ? api->Uniform1fv
         : type == THRONG_UNIFORM_VEC2 ? api->Uniform2fv
         : type == THRONG_UNIFORM_VEC3 ? api->Uniform3fv
                                       : api->Uniform4fv)(location, (int32_t)count, values);
    }
}

static void set_scissor(const tg_gl *gl, const tg_area *area) {
    tg_gl_switch(gl, GL_SCISSOR_TEST, area != NULL);
    if (area) {
        gl->api.Scissor(area->x, area->y, area->width, area->height);
    }
}

static void begin_pass(tg_gpu *gpu, const tg_pass *pass) {
    const tg_gl *gl = tg_gl_enter(gpu);
    const tg_gl_api *api = &gl->api;
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER,
                         pass->target ? gl->draw_framebuffer : (uint32_t)gl->host.draw_framebuffer);
    if (pass->target) {
        api->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, pass->target->object.name,
                                  0);
    }
    if (!gl->embedded) {
        tg_gl_switch(gl, GL_FRAMEBUFFER_SRGB, gpu->linear_blending);
    }
    api->Viewport(pass->viewport.x, pass->viewport.y, pass->viewport.width, pass->viewport.height);
    if (pass->clear) {
        set_scissor(gl, &pass->viewport);
        tg_gl_write_color(gl, true);
        api->ClearColor(pass->clear[0], pass->clear[1], pass->clear[2], pass->clear[3]);
        api->Clear(GL_COLOR_BUFFER_BIT);
    }
}

static void set_attributes(tg_gl *gl, const tg_draw *draw) {
    static const uint32_t types[] = {[TG_ATTRIBUTE_FLOAT] = GL_FLOAT,
                                     [TG_ATTRIBUTE_UINT32] = GL_UNSIGNED_INT,
                                     [TG_ATTRIBUTE_UINT16] = GL_UNSIGNED_SHORT,
                                     [TG_ATTRIBUTE_UINT8] = GL_UNSIGNED_BYTE,
                                     [TG_ATTRIBUTE_UNORM16] = GL_UNSIGNED_SHORT,
                                     [TG_ATTRIBUTE_SNORM16] = GL_SHORT,
                                     [TG_ATTRIBUTE_UNORM8] = GL_UNSIGNED_BYTE};
    for (uint32_t i = 0; i < draw->attribute_count; i++) {
        const tg_attribute *attribute = &draw->attributes[i];
        int32_t components = (int32_t)attribute->components;
        int32_t stride = (int32_t)attribute->stride;
        gl->api.BindBuffer(GL_ARRAY_BUFFER, attribute->buffer->object.name);
        if (attribute->type >= TG_ATTRIBUTE_UINT32 && attribute->type <= TG_ATTRIBUTE_UINT8) {
            gl->api.VertexAttribIPointer(i, components, types[attribute->type], stride, attribute->offset);
        } else {
            gl->api.VertexAttribPointer(i, components, types[attribute->type], attribute->type != TG_ATTRIBUTE_FLOAT,
                                        stride, attribute->offset);
        }
        gl->api.VertexAttribDivisor(i, attribute->per_instance);
        gl->api.EnableVertexAttribArray(i);
    }
    for (uint32_t i = draw->attribute_count; i < gl->enabled_attributes; i++) {
        gl->api.DisableVertexAttribArray(i);
    }
    gl->enabled_attributes = draw->attribute_count;
}

static void set_textures(tg_gpu *gpu, tg_gl *gl, const tg_draw *draw) {
    for (uint32_t unit = 0; unit < draw->texture_count; unit++) {
        const tg_binding *binding = &draw->textures[unit];
        tg_gl_use_unit(gl, unit);
        if (binding->texture && tg_gpu_has(gpu, &binding->texture->object)) {
            gl->api.BindTexture(tg_gl_texture_target(binding->texture), binding->texture->object.name);
        } else {
            gl->api.BindTexture(GL_TEXTURE_2D, 0);
        }
        gl->api.BindSampler(unit, gl->samplers[binding->sampling]);
    }
}

static void set_blending(const tg_gl *gl, tg_blending blending) {
    tg_gl_blend(gl, blending != TG_BLEND_OFF);
    if (blending == TG_BLEND_MULTIPLY) {
        gl->api.BlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    } else {
        gl->api.BlendFuncSeparate(GL_ONE, blending == TG_BLEND_SCREEN ? GL_ONE_MINUS_SRC_COLOR : GL_ONE_MINUS_SRC_ALPHA,
                                  GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
}

static void submit_draw(tg_gpu *gpu, const tg_draw *draw) {
    static const uint32_t primitives[] = {
        [TG_TRIANGLES] = GL_TRIANGLES, [TG_TRIANGLE_STRIP] = GL_TRIANGLE_STRIP, [TG_POINTS] = GL_POINTS};
    tg_gl *gl = use_program(gpu, draw->program);
    const tg_gl_api *api = &gl->api;
    set_attributes(gl, draw);
    set_textures(gpu, gl, draw);
    set_blending(gl, draw->blending);
    set_scissor(gl, draw->scissor);
    tg_gl_switch(gl, GL_DEPTH_TEST, draw->depth_test);
    tg_gl_switch(gl, GL_CULL_FACE, draw->faces != TG_KEEP_BOTH);
    api->FrontFace(draw->faces == TG_KEEP_CLOCKWISE ? GL_CW : GL_CCW);
    api->DepthMask(draw->depth_write);
    tg_gl_write_color(gl, !draw->no_color);
    if (draw->indices) {
        api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, draw->indices->object.name);
        api->DrawElementsInstanced(primitives[draw->primitive], (int32_t)draw->count, GL_UNSIGNED_INT,
                                   draw->first * sizeof(uint32_t), (int32_t)draw->instances);
    } else {
        api->DrawArraysInstanced(primitives[draw->primitive], (int32_t)draw->first, (int32_t)draw->count,
                                 (int32_t)draw->instances);
    }
}

const tg_backend tg_gl_backend = {
    .start = start,
    .stop = stop,
    .leave = tg_gl_leave,
    .create_texture = tg_gl_create_texture,
    .destroy_texture = tg_gl_destroy_texture,
    .write_texture = tg_gl_write_texture,
    .read_texture = tg_gl_read_texture,
    .copy_texture = tg_gl_copy_texture,
    .create_buffer = tg_gl_create_buffer,
    .destroy_buffer = tg_gl_destroy_buffer,
    .write_buffer = tg_gl_write_buffer,
    .create_program = create_program,
    .destroy_program = destroy_program,
    .find_uniform = find_uniform,
    .set_uniform = set_uniform,
    .begin_pass = begin_pass,
    .draw = submit_draw,
};
