#include "gpu/gl/storage.h"

typedef struct gl_format {
    int32_t internal;
    uint32_t layout, type;
} gl_format;

static const gl_format formats[] = {
    [TG_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [TG_SRGB8_ALPHA8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
    [TG_RGBA16UI] = {GL_RGBA16UI, GL_RGBA_INTEGER, GL_UNSIGNED_SHORT},
    [TG_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
};

static const tg_gl_api *bind_texture(tg_gpu *gpu, const tg_texture *texture, uint32_t name) {
    tg_gl *gl = tg_gl_enter(gpu);
    tg_gl_use_unit(gl, 0);
    gl->api.BindTexture(tg_gl_texture_target(texture), name);
    return &gl->api;
}

/* Errors queue up, and earlier ones may be the host's. */
static bool ran_out_of_memory(const tg_gl_api *api) {
    bool ran_out = false;
    for (int tries = 0; tries < 8; tries++) {
        uint32_t error = api->GetError();
        if (error == 0) {
            break;
        }
        ran_out = ran_out || error == GL_OUT_OF_MEMORY;
    }
    return ran_out;
}

uint32_t tg_gl_create_texture(tg_gpu *gpu, const tg_texture *texture) {
    uint32_t name = 0;
    tg_gl_enter(gpu)->api.GenTextures(1, &name);
    const tg_gl_api *api = bind_texture(gpu, texture, name);
    uint32_t target = tg_gl_texture_target(texture);
    gl_format format = formats[texture->format];
    /* Mesa lays out mip levels by the filter that it finds when the first one is made. */
    api->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, (int32_t)texture->mips);
    api->TexParameteri(target, GL_TEXTURE_MIN_FILTER, texture->mips ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST);
    api->TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (int32_t level = 0; level <= (int32_t)texture->mips; level++) {
        int32_t width = (int32_t)TG_OR(texture->width >> level, 1);
        int32_t height = (int32_t)TG_OR(texture->height >> level, 1);
        if (texture->layers) {
            api->TexImage3D(target, level, format.internal, width, height, (int32_t)texture->layers, 0, format.layout,
                            format.type, NULL);
        } else {
            api->TexImage2D(target, level, format.internal, width, height, 0, format.layout, format.type, NULL);
        }
    }
    if (ran_out_of_memory(api)) {
        api->DeleteTextures(1, &name);
        return 0;
    }
    return TG_OR(name, tg_gl_name_if_lost(gpu->state));
}

/* Deleting disturbs none of the host's state, so whatever frees an object need not leave afterwards. */
void tg_gl_destroy_texture(tg_gpu *gpu, uint32_t name) {
    ((const tg_gl *)gpu->state)->api.DeleteTextures(1, &name);
}

void tg_gl_write_texture(tg_gpu *gpu, const tg_texture *texture, tg_region region, const void *texels) {
    const tg_gl_api *api = bind_texture(gpu, texture, texture->object.name);
    gl_format format = formats[texture->format];
    tg_area area = region.area;
    if (texture->layers) {
        api->TexSubImage3D(GL_TEXTURE_2D_ARRAY, (int32_t)region.level, area.x, area.y, (int32_t)region.layer,
                           area.width, area.height, 1, format.layout, format.type, texels);
    } else {
        api->TexSubImage2D(GL_TEXTURE_2D, (int32_t)region.level, area.x, area.y, area.width, area.height, format.layout,
                           format.type, texels);
    }
}

static const tg_gl *read_from(tg_gpu *gpu, const tg_texture *texture, tg_region region) {
    const tg_gl *gl = tg_gl_enter(gpu);
    uint32_t name = texture->object.name;
    gl->api.BindFramebuffer(GL_READ_FRAMEBUFFER, gl->read_framebuffer);
    if (texture->layers) {
        gl->api.FramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name, (int32_t)region.level,
                                        (int32_t)region.layer);
    } else {
        gl->api.FramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, name,
                                     (int32_t)region.level);
    }
    if (!gl->embedded) {
        gl->api.Disable(GL_FRAMEBUFFER_SRGB);
    }
    return gl;
}

void tg_gl_read_texture(tg_gpu *gpu, const tg_texture *texture, void *texels) {
    gl_format format = formats[texture->format];
    read_from(gpu, texture, (tg_region){0})
        ->api.ReadPixels(0, 0, (int32_t)texture->width, (int32_t)texture->height, format.layout, format.type, texels);
}

void tg_gl_copy_texture(tg_gpu *gpu, const tg_texture *from, tg_region source, const tg_texture *to, tg_region place) {
    read_from(gpu, from, source);
    bind_texture(gpu, to, to->object.name)
        ->CopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, (int32_t)place.level, place.area.x, place.area.y, (int32_t)place.layer,
                            source.area.x, source.area.y, source.area.width, source.area.height);
}

/* Gives the buffer fresh storage, so that writing never waits for a draw that still reads the old. */
static uint32_t renew_buffer(const tg_gl_api *api, const tg_buffer *buffer, uint32_t name) {
    uint32_t target = buffer->indices ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER;
    api->BindBuffer(target, name);
    api->BufferData(target, (ptrdiff_t)buffer->object.bytes, NULL, GL_DYNAMIC_DRAW);
    return target;
}

uint32_t tg_gl_create_buffer(tg_gpu *gpu, const tg_buffer *buffer) {
    const tg_gl_api *api = &tg_gl_enter(gpu)->api;
    uint32_t name = 0;
    api->GenBuffers(1, &name);
    renew_buffer(api, buffer, name);
    if (ran_out_of_memory(api)) {
        api->DeleteBuffers(1, &name);
        return 0;
    }
    return TG_OR(name, tg_gl_name_if_lost(gpu->state));
}

void tg_gl_destroy_buffer(tg_gpu *gpu, uint32_t name) {
    ((const tg_gl *)gpu->state)->api.DeleteBuffers(1, &name);
}

void tg_gl_write_buffer(tg_gpu *gpu, const tg_buffer *buffer, const void *bytes, size_t size) {
    const tg_gl_api *api = &tg_gl_enter(gpu)->api;
    api->BufferSubData(renew_buffer(api, buffer, buffer->object.name), 0, (ptrdiff_t)size, bytes);
}
