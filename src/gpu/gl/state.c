#include "gpu/gl/state.h"

typedef enum profile { ANY, DESKTOP, COMPATIBILITY } profile;

typedef struct capability {
    uint16_t name;
    uint8_t needs;
} capability;

/* All are off while we draw, until a pass or a draw asks for one. Multisampling, the depth range and depth
 * clamping stay as they are: they are how the host's own scene is drawn. */
static const capability capabilities[] = {
    {GL_CULL_FACE, ANY},
    {GL_DEPTH_TEST, ANY},
    {GL_DITHER, ANY},
    {GL_POLYGON_OFFSET_FILL, ANY},
    {GL_RASTERIZER_DISCARD, ANY},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, ANY},
    {GL_SAMPLE_COVERAGE, ANY},
    {GL_SCISSOR_TEST, ANY},
    {GL_STENCIL_TEST, ANY},
    {GL_COLOR_LOGIC_OP, DESKTOP},
    {GL_FRAMEBUFFER_SRGB, DESKTOP},
    {GL_POLYGON_OFFSET_LINE, DESKTOP}, /* Mesa applies these two to filled polygons too */
    {GL_POLYGON_OFFSET_POINT, DESKTOP},
    {GL_POLYGON_SMOOTH, DESKTOP},
    {GL_PRIMITIVE_RESTART, DESKTOP},
    {GL_SAMPLE_ALPHA_TO_ONE, DESKTOP},
    {GL_SAMPLE_MASK, DESKTOP},
    {GL_CLIP_DISTANCE0, DESKTOP},
    {GL_CLIP_DISTANCE0 + 1, DESKTOP},
    {GL_CLIP_DISTANCE0 + 2, DESKTOP},
    {GL_CLIP_DISTANCE0 + 3, DESKTOP},
    {GL_CLIP_DISTANCE0 + 4, DESKTOP},
    {GL_CLIP_DISTANCE0 + 5, DESKTOP},
    {GL_CLIP_DISTANCE0 + 6, DESKTOP},
    {GL_CLIP_DISTANCE0 + 7, DESKTOP},
    {GL_PROGRAM_POINT_SIZE, DESKTOP},
    {GL_ALPHA_TEST, COMPATIBILITY},
    {GL_POINT_SMOOTH, COMPATIBILITY},
    {GL_POLYGON_STIPPLE, COMPATIBILITY},
};

/* We need the defaults: 4 in the two alignments and 0 in the rest. The last four are the desktop's, then WebGL's. */
static const uint32_t pixel_store[] = {GL_UNPACK_ALIGNMENT,    GL_PACK_ALIGNMENT,
                                       GL_UNPACK_ROW_LENGTH,   GL_UNPACK_IMAGE_HEIGHT,
                                       GL_UNPACK_SKIP_ROWS,    GL_UNPACK_SKIP_PIXELS,
                                       GL_UNPACK_SKIP_IMAGES,  GL_PACK_ROW_LENGTH,
                                       GL_PACK_SKIP_ROWS,      GL_PACK_SKIP_PIXELS,
                                       GL_UNPACK_SWAP_BYTES,   GL_PACK_SWAP_BYTES,
                                       GL_UNPACK_FLIP_Y_WEBGL, GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL};

static const tg_gl_host_state defaults = {.pixel_store = {4, 4},
                                          .active_texture = GL_TEXTURE0,
                                          .color_mask = {1, 1, 1, 1},
                                          .blend = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO, GL_FUNC_ADD, GL_FUNC_ADD},
                                          .depth_mask = 1,
                                          .depth_function = GL_LESS,
                                          .cull_face = GL_BACK,
                                          .front_face = GL_CCW,
                                          .polygon_mode = {GL_FILL, GL_FILL},
                                          .provoking_vertex = GL_LAST_VERTEX_CONVENTION};

static const uint32_t blend_state[] = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                       GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static bool has_pixel_store(const tg_gl *gl, size_t index) {
    size_t from_end = TG_COUNT(pixel_store) - index;
    return from_end > 4 || (from_end > 2 ? !gl->embedded : gl->web);
}

static bool has_capability(const tg_gl *gl, size_t index) {
    return capabilities[index].needs <= (gl->embedded ? ANY : gl->compatibility ? COMPATIBILITY : DESKTOP);
}

void tg_gl_blend(const tg_gl *gl, bool on) {
    if (gl->embedded) {
        tg_gl_switch(gl, GL_BLEND, on);
    } else {
        (on ? gl->api.Enablei : gl->api.Disablei)(GL_BLEND, 0);
    }
}

static void mask_color(const tg_gl *gl, bool red, bool green, bool blue, bool alpha) {
    if (gl->embedded) {
        gl->api.ColorMask(red, green, blue, alpha);
    } else {
        gl->api.ColorMaski(0, red, green, blue, alpha);
    }
}

void tg_gl_write_color(const tg_gl *gl, bool on) {
    mask_color(gl, on, on, on, on);
}

static void save_values(const tg_gl *gl, tg_gl_host_state *host) {
    const tg_gl_api *api = &gl->api;
    api->GetIntegerv(GL_CURRENT_PROGRAM, &host->program);
    api->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &host->vertex_array);
    api->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &host->array_buffer);
    api->GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &host->pack_buffer);
    api->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &host->unpack_buffer);
    api->GetIntegerv(GL_ACTIVE_TEXTURE, &host->active_texture);
    api->GetIntegerv(GL_SCISSOR_BOX, host->scissor);
    api->GetIntegerv(GL_COLOR_WRITEMASK, host->color_mask);
    api->GetIntegerv(GL_DEPTH_WRITEMASK, &host->depth_mask);
    api->GetIntegerv(GL_DEPTH_FUNC, &host->depth_function);
    api->GetIntegerv(GL_CULL_FACE_MODE, &host->cull_face);
    api->GetIntegerv(GL_FRONT_FACE, &host->front_face);
    api->GetFloatv(GL_COLOR_CLEAR_VALUE, host->clear_color);
    host->blending = api->IsEnabled(GL_BLEND);
    for (size_t i = 0; i < TG_COUNT(blend_state); i++) {
        api->GetIntegerv(blend_state[i], &host->blend[i]);
    }
    for (size_t i = 0; i < TG_COUNT(capabilities); i++) {
        host->switches |= has_capability(gl, i) && api->IsEnabled(capabilities[i].name) ? 1U << i : 0;
    }
    for (size_t i = 0; i < TG_COUNT(pixel_store); i++) {
        if (has_pixel_store(gl, i)) {
            api->GetIntegerv(pixel_store[i], &host->pixel_store[i]);
        }
    }
    if (!gl->embedded) {
        api->GetIntegerv(GL_POLYGON_MODE, host->polygon_mode);
        api->GetIntegerv(GL_PROVOKING_VERTEX, &host->provoking_vertex);
    }
}

static void set_modes(const tg_gl *gl, const tg_gl_host_state *state) {
    for (size_t i = 0; i < TG_COUNT(capabilities); i++) {
        if (has_capability(gl, i)) {
            tg_gl_switch(gl, capabilities[i].name, state->switches >> i & 1);
        }
    }
    for (size_t i = 0; i < TG_COUNT(pixel_store); i++) {
        if (has_pixel_store(gl, i)) {
            gl->api.PixelStorei(pixel_store[i], state->pixel_store[i]);
        }
    }
    if (!gl->embedded) {
        gl->api.PolygonMode(GL_FRONT_AND_BACK, (uint32_t)state->polygon_mode[0]);
        gl->api.ProvokingVertex((uint32_t)state->provoking_vertex);
    }
    if (gl->compatibility) {
        gl->api.PolygonMode(GL_BACK, (uint32_t)state->polygon_mode[1]);
    }
}

tg_gl *tg_gl_enter(tg_gpu *gpu) {
    tg_gl *gl = gpu->state;
    if (gl->entered) {
        return gl;
    }
    const tg_gl_api *api = &gl->api;
    tg_gl_host_state *host = &gl->host;
    gl->entered = true;
    gl->program = 0;
    *host = defaults;
    api->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &host->draw_framebuffer);
    api->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &host->read_framebuffer);
    api->GetIntegerv(GL_VIEWPORT, host->viewport);
    memcpy(host->scissor, host->viewport, sizeof host->scissor);
    if (gl->restores) {
        save_values(gl, host);
    }
    set_modes(gl, &defaults);
    if (!gl->embedded) {
        api->Enable(GL_PROGRAM_POINT_SIZE);
    }
    api->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    api->BindVertexArray(gl->vertex_array);
    api->BlendEquationSeparate(GL_FUNC_ADD, GL_FUNC_ADD);
    api->DepthFunc(GL_LEQUAL);
    api->CullFace(GL_BACK);
    return gl;
}

void tg_gl_use_unit(tg_gl *gl, uint32_t unit) {
    gl->api.ActiveTexture(GL_TEXTURE0 + unit);
    bool saved = gl->host.saved_units >> unit & 1;
    gl->host.saved_units |= 1U << unit;
    if (!saved && gl->restores) {
        gl->api.GetIntegerv(GL_TEXTURE_BINDING_2D, &gl->host.units[unit].texture);
        gl->api.GetIntegerv(GL_TEXTURE_BINDING_2D_ARRAY, &gl->host.units[unit].array_texture);
        gl->api.GetIntegerv(GL_SAMPLER_BINDING, &gl->host.units[unit].sampler);
    }
}

static void restore_bindings(const tg_gl_api *api, const tg_gl_host_state *host) {
    for (uint32_t unit = 0; unit < TG_MOST_TEXTURES; unit++) {
        if (host->saved_units >> unit & 1) {
            api->ActiveTexture(GL_TEXTURE0 + unit);
            api->BindTexture(GL_TEXTURE_2D, (uint32_t)host->units[unit].texture);
            api->BindTexture(GL_TEXTURE_2D_ARRAY, (uint32_t)host->units[unit].array_texture);
            api->BindSampler(unit, (uint32_t)host->units[unit].sampler);
        }
    }
    api->ActiveTexture((uint32_t)host->active_texture);
    api->UseProgram((uint32_t)host->program);
    api->BindVertexArray((uint32_t)host->vertex_array);
    api->BindBuffer(GL_ARRAY_BUFFER, (uint32_t)host->array_buffer);
    api->BindBuffer(GL_PIXEL_PACK_BUFFER, (uint32_t)host->pack_buffer);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (uint32_t)host->unpack_buffer);
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (uint32_t)host->draw_framebuffer);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, (uint32_t)host->read_framebuffer);
}

static void restore_values(const tg_gl *gl) {
    const tg_gl_api *api = &gl->api;
    const tg_gl_host_state *host = &gl->host;
    const int32_t *blend = host->blend;
    const int32_t *mask = host->color_mask;
    api->Viewport(host->viewport[0], host->viewport[1], host->viewport[2], host->viewport[3]);
    api->Scissor(host->scissor[0], host->scissor[1], host->scissor[2], host->scissor[3]);
    mask_color(gl, mask[0], mask[1], mask[2], mask[3]);
    tg_gl_blend(gl, host->blending);
    api->BlendFuncSeparate((uint32_t)blend[0], (uint32_t)blend[1], (uint32_t)blend[2], (uint32_t)blend[3]);
    api->BlendEquationSeparate((uint32_t)blend[4], (uint32_t)blend[5]);
    api->DepthMask(host->depth_mask != 0);
    api->DepthFunc((uint32_t)host->depth_function);
    api->CullFace((uint32_t)host->cull_face);
    api->FrontFace((uint32_t)host->front_face);
    api->ClearColor(host->clear_color[0], host->clear_color[1], host->clear_color[2], host->clear_color[3]);
}

/* A texture that is deleted while attached to an unbound framebuffer would keep its memory. */
static void detach_textures(const tg_gl *gl) {
    const uint32_t framebuffers[] = {gl->draw_framebuffer, gl->read_framebuffer};
    for (size_t i = 0; i < TG_COUNT(framebuffers); i++) {
        gl->api.BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers[i]);
        gl->api.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    }
}

void tg_gl_leave(tg_gpu *gpu) {
    tg_gl *gl = gpu->state;
    if (!gl || !gl->entered) {
        return;
    }
    gl->entered = false;
    detach_textures(gl);
    restore_bindings(&gl->api, &gl->host);
    restore_values(gl);
    set_modes(gl, &gl->host);
}

uint32_t tg_gl_name_if_lost(const tg_gl *gl) {
    int32_t answer = 0;
    if (gl->web) {
        gl->api.GetIntegerv(GL_MAX_TEXTURE_SIZE, &answer);
    }
    return gl->web && answer == 0 ? UINT32_MAX : 0;
}
