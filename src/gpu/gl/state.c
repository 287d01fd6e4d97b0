#include "gpu/gl/state.h"

typedef struct capability {
    uint32_t name;
    bool desktop_only;
} capability;

/* All are off while we draw, until a pass or a draw asks for one. */
static const capability capabilities[] = {
    {GL_BLEND, false},
    {GL_CULL_FACE, false},
    {GL_DEPTH_TEST, false},
    {GL_DITHER, false},
    {GL_POLYGON_OFFSET_FILL, false},
    {GL_RASTERIZER_DISCARD, false},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, false},
    {GL_SAMPLE_COVERAGE, false},
    {GL_SCISSOR_TEST, false},
    {GL_STENCIL_TEST, false},
    {GL_COLOR_LOGIC_OP, true},
    {GL_FRAMEBUFFER_SRGB, true},
    {GL_POLYGON_SMOOTH, true},
    {GL_PRIMITIVE_RESTART, true},
    {GL_CLIP_DISTANCE0, true},
    {GL_CLIP_DISTANCE0 + 1, true},
    {GL_CLIP_DISTANCE0 + 2, true},
    {GL_CLIP_DISTANCE0 + 3, true},
    {GL_CLIP_DISTANCE0 + 4, true},
    {GL_CLIP_DISTANCE0 + 5, true},
    {GL_CLIP_DISTANCE0 + 6, true},
    {GL_CLIP_DISTANCE0 + 7, true},
    {GL_PROGRAM_POINT_SIZE, true},
};

/* We need 4 in the two alignments and 0 in the rest. The last two exist only on the desktop. */
static const uint32_t pixel_store[] = {GL_UNPACK_ALIGNMENT,    GL_PACK_ALIGNMENT,    GL_UNPACK_ROW_LENGTH,
                                       GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_ROWS,  GL_UNPACK_SKIP_PIXELS,
                                       GL_UNPACK_SKIP_IMAGES,  GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_ROWS,
                                       GL_PACK_SKIP_PIXELS,    GL_UNPACK_SWAP_BYTES, GL_PACK_SWAP_BYTES};

static const uint32_t blend_state[] = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                       GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static size_t pixel_store_count(const tg_gl *gl) {
    return TG_COUNT(pixel_store) - (gl->embedded ? 2 : 0);
}

static void save_values(const tg_gl_api *api, tg_gl_host_state *host) {
    api->GetIntegerv(GL_CURRENT_PROGRAM, &host->program);
    api->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &host->vertex_array);
    api->GetIntegerv(GL_ARRAY_BUFFER_BINDING, &host->array_buffer);
    api->GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &host->pack_buffer);
    api->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &host->unpack_buffer);
    api->GetIntegerv(GL_ACTIVE_TEXTURE, &host->active_texture);
    api->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &host->draw_framebuffer);
    api->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &host->read_framebuffer);
    api->GetIntegerv(GL_VIEWPORT, host->viewport);
    api->GetIntegerv(GL_SCISSOR_BOX, host->scissor);
    api->GetIntegerv(GL_COLOR_WRITEMASK, host->color_mask);
    api->GetIntegerv(GL_DEPTH_WRITEMASK, &host->depth_mask);
    api->GetIntegerv(GL_DEPTH_FUNC, &host->depth_function);
    api->GetIntegerv(GL_CULL_FACE_MODE, &host->cull_face);
    api->GetIntegerv(GL_FRONT_FACE, &host->front_face);
    api->GetFloatv(GL_COLOR_CLEAR_VALUE, host->clear_color);
    for (size_t i = 0; i < TG_COUNT(blend_state); i++) {
        api->GetIntegerv(blend_state[i], &host->blend[i]);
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
    host->switches = host->saved_units = 0;
    save_values(api, host);
    for (size_t i = 0; i < TG_COUNT(capabilities); i++) {
        if (!(gl->embedded && capabilities[i].desktop_only) && api->IsEnabled(capabilities[i].name)) {
            host->switches |= 1U << i;
            api->Disable(capabilities[i].name);
        }
    }
    for (size_t i = 0; i < pixel_store_count(gl); i++) {
        api->GetIntegerv(pixel_store[i], &host->pixel_store[i]);
        api->PixelStorei(pixel_store[i], i < 2 ? 4 : 0);
    }
    if (!gl->embedded) {
        api->GetIntegerv(GL_POLYGON_MODE, host->polygon_mode);
        api->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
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
    if (!(gl->host.saved_units >> unit & 1)) {
        gl->host.saved_units |= 1U << unit;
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

static void restore_values(const tg_gl_api *api, const tg_gl_host_state *host) {
    const int32_t *blend = host->blend;
    const int32_t *mask = host->color_mask;
    api->Viewport(host->viewport[0], host->viewport[1], host->viewport[2], host->viewport[3]);
    api->Scissor(host->scissor[0], host->scissor[1], host->scissor[2], host->scissor[3]);
    api->ColorMask(mask[0] != 0, mask[1] != 0, mask[2] != 0, mask[3] != 0);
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
    restore_values(&gl->api, &gl->host);
    for (size_t i = 0; i < TG_COUNT(capabilities); i++) {
        if (!(gl->embedded && capabilities[i].desktop_only)) {
            tg_gl_switch(gl, capabilities[i].name, gl->host.switches >> i & 1);
        }
    }
    for (size_t i = 0; i < pixel_store_count(gl); i++) {
        gl->api.PixelStorei(pixel_store[i], gl->host.pixel_store[i]);
    }
    if (!gl->embedded) {
        gl->api.PolygonMode(GL_FRONT_AND_BACK, (uint32_t)gl->host.polygon_mode[0]);
    }
}
