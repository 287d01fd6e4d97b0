/* Throng on SDL's renderer, and through it on Direct3D, Metal and Vulkan. Include SDL first: SDL3, or SDL2 from 2.0.18.
 * All of this is compiled into the game, so the library itself needs no SDL.
 *
 *     throng_context *throng = throng_create(&(throng_desc){.renderer = throng_sdl_renderer(renderer)});
 *
 * A flush draws into SDL's current target, through its viewport, scale and logical size, and leaves SDL's state as it
 * was. Call throng_restore_gpu on SDL's event for a device reset.
 *
 * SDL's software renderer keeps corners on whole pixels, always takes the nearest pixel, and refuses
 * every blend mode but normal, add and opaque. */
#ifndef THRONG_SDL_H
#define THRONG_SDL_H

#include "context.h"

#ifndef SDL_MAJOR_VERSION
#error "Include <SDL3/SDL.h>, or SDL2's <SDL.h>, before <throng/sdl.h>"
#elif !SDL_VERSION_ATLEAST(2, 0, 18)
#error "<throng/sdl.h> needs SDL_RenderGeometryRaw, which came with SDL 2.0.18"
#endif

/* For throng_desc.renderer. Make the context on the thread that uses `renderer`, and destroy it first. SDL's failures
 * are reported, in SDL's words, by the function of Throng's that meets them. */
static inline throng_renderer throng_sdl_renderer(SDL_Renderer *renderer);

/* For throng_desc.gl_loader, in a game that draws with GL and has no SDL renderer. SDL3's own SDL_GL_GetProcAddress has
 * another type, and SDL2's may be given as it is. */
static inline void *throng_sdl_gl_loader(const char *name);

/* ---- The rest is private. First, where SDL2 and SDL3 differ ---- */

typedef struct throng_private_sdl_state {
    SDL_Texture *target;
    SDL_Rect clip, viewport;
    bool clips;
    float scale_x, scale_y;
} throng_private_sdl_state;

#if SDL_MAJOR_VERSION >= 3

#define THRONG_PRIVATE_SDL_OK(result) (result)

static inline bool throng_private_sdl_is_software(SDL_Renderer *sdl) {
    const char *name = SDL_GetRendererName(sdl);
    return name && SDL_strcmp(name, SDL_SOFTWARE_RENDERER) == 0;
}

static inline int throng_private_sdl_largest(SDL_Renderer *sdl) {
    return (int)SDL_GetNumberProperty(SDL_GetRendererProperties(sdl), SDL_PROP_RENDERER_MAX_TEXTURE_SIZE_NUMBER, 0);
}

static inline SDL_Texture *throng_private_sdl_texture(SDL_Renderer *sdl, SDL_TextureAccess access, int width,
                                                      int height) {
    return SDL_CreateTexture(sdl, SDL_PIXELFORMAT_RGBA32, access, width, height);
}

static inline throng_color throng_private_sdl_soft_pixel(throng_color color) {
    return color;
}

static inline void throng_private_sdl_clip(SDL_Renderer *sdl, const SDL_Rect *rect) {
    SDL_SetRenderClipRect(sdl, rect);
}

/* Each target keeps its own viewport and scale. */
static inline void throng_private_sdl_save(SDL_Renderer *sdl, throng_private_sdl_state *state) {
    state->target = SDL_GetRenderTarget(sdl);
    state->clips = SDL_RenderClipEnabled(sdl);
    SDL_GetRenderClipRect(sdl, &state->clip);
}

static inline void throng_private_sdl_return(SDL_Renderer *sdl, const throng_private_sdl_state *state) {
    SDL_SetRenderTarget(sdl, state->target);
}

/* In early releases, a new filter also reaches the draws that are waiting. */
static inline void throng_private_sdl_filter(SDL_Renderer *sdl, SDL_Texture *texture, bool linear) {
    SDL_ScaleMode wanted = linear ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST;
    SDL_ScaleMode mode = wanted;
    if (SDL_GetTextureScaleMode(texture, &mode) && mode != wanted && SDL_GetVersion() < SDL_VERSIONNUM(3, 4, 0)) {
        SDL_FlushRenderer(sdl);
    }
    SDL_SetTextureScaleMode(texture, wanted);
}

static inline bool throng_private_sdl_fill(SDL_Renderer *sdl, const SDL_Rect *rect, throng_color color) {
    SDL_FColor old;
    SDL_FRect area;
    SDL_RectToFRect(rect, &area);
    SDL_GetRenderDrawColorFloat(sdl, &old.r, &old.g, &old.b, &old.a);
    SDL_SetRenderDrawColor(sdl, color.r, color.g, color.b, color.a);
    bool filled = SDL_RenderFillRect(sdl, &area);
    SDL_SetRenderDrawColorFloat(sdl, old.r, old.g, old.b, old.a);
    return filled;
}

static inline bool throng_private_sdl_read_pixels(SDL_Renderer *sdl, const SDL_Rect *rect, void *pixels) {
    SDL_Surface *read = SDL_RenderReadPixels(sdl, rect);
    bool converted = read && SDL_ConvertPixels(read->w, read->h, read->format, read->pixels, read->pitch,
                                               SDL_PIXELFORMAT_RGBA32, pixels, rect->w * 4);
    SDL_DestroySurface(read);
    return converted;
}

/* SDL3 takes colours as floats, so the quads go in stretches. */
static inline bool throng_private_sdl_quads(SDL_Renderer *sdl, const throng_draw_call *call) {
    enum { STRETCH = 2048 };
    SDL_FColor colors[STRETCH];
    const int stride = (int)sizeof(throng_vertex);
    for (int first = 0; first < call->vertex_count; first += STRETCH) {
        const throng_vertex *vertices = call->vertices + first;
        int count = SDL_min(call->vertex_count - first, (int)STRETCH);
        for (int i = 0; i < count; i++) {
            colors[i].r = (float)vertices[i].color.r * (1.0F / 255);
            colors[i].g = (float)vertices[i].color.g * (1.0F / 255);
            colors[i].b = (float)vertices[i].color.b * (1.0F / 255);
            colors[i].a = (float)vertices[i].color.a * (1.0F / 255);
        }
        if (!SDL_RenderGeometryRaw(sdl, (SDL_Texture *)call->texture, &vertices->x, stride, colors, (int)sizeof *colors,
                                   &vertices->u, stride, count, call->indices, count / 4 * 6, 2)) {
            return false;
        }
    }
    return true;
}

static inline bool throng_private_sdl_copy(SDL_Renderer *sdl, SDL_Texture *texture, SDL_Rect from, SDL_Rect to,
                                           int flip) {
    SDL_FRect source;
    SDL_FRect place;
    SDL_RectToFRect(&from, &source);
    SDL_RectToFRect(&to, &place);
    return SDL_RenderTextureRotated(sdl, texture, &source, &place, 0, NULL, (SDL_FlipMode)flip);
}

static inline throng_pixel_rect throng_private_sdl_whole(SDL_Texture *texture, bool *is_target) {
    throng_pixel_rect whole = {0, 0, texture->w, texture->h};
    *is_target = SDL_GetNumberProperty(SDL_GetTextureProperties(texture), SDL_PROP_TEXTURE_ACCESS_NUMBER, 0) ==
                 SDL_TEXTUREACCESS_TARGET;
    return whole;
}

#else

#define THRONG_PRIVATE_SDL_OK(result) ((result) == 0)

static inline bool throng_private_sdl_is_software(SDL_Renderer *sdl) {
    SDL_RendererInfo info;
    return SDL_GetRendererInfo(sdl, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

static inline int throng_private_sdl_largest(SDL_Renderer *sdl) {
    SDL_RendererInfo info;
    return SDL_GetRendererInfo(sdl, &info) == 0 ? SDL_min(info.max_texture_width, info.max_texture_height) : 0;
}

/* Between the usual formats, the software renderer blends by 256ths, which darkens and makes the opaque translucent.
 * So its textures, which are the streaming ones, have their alpha first. */
static inline SDL_Texture *throng_private_sdl_texture(SDL_Renderer *sdl, SDL_TextureAccess access, int width,
                                                      int height) {
    Uint32 format = access == SDL_TEXTUREACCESS_STREAMING ? SDL_PIXELFORMAT_ARGB32 : SDL_PIXELFORMAT_RGBA32;
    return SDL_CreateTexture(sdl, format, (int)access, width, height);
}

static inline throng_color throng_private_sdl_soft_pixel(throng_color color) {
    return throng_rgba(color.a, color.r, color.g, color.b);
}

static inline void throng_private_sdl_clip(SDL_Renderer *sdl, const SDL_Rect *rect) {
    SDL_RenderSetClipRect(sdl, rect);
}

static inline void throng_private_sdl_save(SDL_Renderer *sdl, throng_private_sdl_state *state) {
    state->target = SDL_GetRenderTarget(sdl);
    state->clips = SDL_RenderIsClipEnabled(sdl) == SDL_TRUE;
    SDL_RenderGetClipRect(sdl, &state->clip);
    SDL_RenderGetViewport(sdl, &state->viewport);
    SDL_RenderGetScale(sdl, &state->scale_x, &state->scale_y);
}

/* Only the window keeps its viewport and scale while another target is drawn into. */
static inline void throng_private_sdl_return(SDL_Renderer *sdl, const throng_private_sdl_state *state) {
    SDL_SetRenderTarget(sdl, state->target);
    if (state->target) {
        SDL_RenderSetScale(sdl, state->scale_x, state->scale_y);
        SDL_RenderSetViewport(sdl, &state->viewport);
    }
}

/* A new filter also reaches the draws that are waiting. */
static inline void throng_private_sdl_filter(SDL_Renderer *sdl, SDL_Texture *texture, bool linear) {
    SDL_ScaleMode wanted = linear ? SDL_ScaleModeLinear : SDL_ScaleModeNearest;
    SDL_ScaleMode mode = wanted;
    if (SDL_GetTextureScaleMode(texture, &mode) == 0 && mode != wanted) {
        SDL_RenderFlush(sdl);
        SDL_SetTextureScaleMode(texture, wanted);
    }
}

static inline bool throng_private_sdl_fill(SDL_Renderer *sdl, const SDL_Rect *rect, throng_color color) {
    SDL_Color old;
    SDL_GetRenderDrawColor(sdl, &old.r, &old.g, &old.b, &old.a);
    SDL_SetRenderDrawColor(sdl, color.r, color.g, color.b, color.a);
    bool filled = SDL_RenderFillRect(sdl, rect) == 0;
    SDL_SetRenderDrawColor(sdl, old.r, old.g, old.b, old.a);
    return filled;
}

static inline bool throng_private_sdl_read_pixels(SDL_Renderer *sdl, const SDL_Rect *rect, void *pixels) {
    return SDL_RenderReadPixels(sdl, rect, SDL_PIXELFORMAT_RGBA32, pixels, rect->w * 4) == 0;
}

static inline bool throng_private_sdl_quads(SDL_Renderer *sdl, const throng_draw_call *call) {
    const throng_vertex *vertices = call->vertices;
    const int stride = (int)sizeof *vertices;
    return SDL_RenderGeometryRaw(sdl, (SDL_Texture *)call->texture, &vertices->x, stride,
                                 (const SDL_Color *)(const void *)&vertices->color, stride, &vertices->u, stride,
                                 call->vertex_count, call->indices, call->index_count, 2) == 0;
}

static inline bool throng_private_sdl_copy(SDL_Renderer *sdl, SDL_Texture *texture, SDL_Rect from, SDL_Rect to,
                                           int flip) {
    return SDL_RenderCopyEx(sdl, texture, &from, &to, 0, NULL, (SDL_RendererFlip)flip) == 0;
}

static inline throng_pixel_rect throng_private_sdl_whole(SDL_Texture *texture, bool *is_target) {
    throng_pixel_rect whole = {0, 0, 0, 0};
    int access = 0;
    SDL_QueryTexture(texture, NULL, &access, &whole.width, &whole.height);
    *is_target = access == SDL_TEXTUREACCESS_TARGET;
    return whole;
}

#endif

/* ---- Textures ---- */

static inline const char *throng_private_sdl_outcome(bool succeeded) {
    return succeeded ? NULL : SDL_GetError();
}

static inline SDL_Rect throng_private_sdl_rect(throng_pixel_rect rect) {
    SDL_Rect same = {rect.x, rect.y, rect.width, rect.height};
    return same;
}

/* The software renderer blends straight alpha alone. */
static inline throng_color throng_private_sdl_straight(throng_color color) {
    int alpha = color.a ? color.a : 255;
    return throng_rgba((uint8_t)SDL_min((color.r * 255 + alpha / 2) / alpha, 255),
                       (uint8_t)SDL_min((color.g * 255 + alpha / 2) / alpha, 255),
                       (uint8_t)SDL_min((color.b * 255 + alpha / 2) / alpha, 255), color.a);
}

/* The software renderer run-length encodes a static texture, and then writes a wrong alpha under it. */
static inline const char *throng_private_sdl_create(void *user, int width, int height, bool is_target, void **texture) {
    SDL_Renderer *sdl = (SDL_Renderer *)user;
    SDL_TextureAccess access = is_target                             ? SDL_TEXTUREACCESS_TARGET
                               : throng_private_sdl_is_software(sdl) ? SDL_TEXTUREACCESS_STREAMING
                                                                     : SDL_TEXTUREACCESS_STATIC;
    *texture = throng_private_sdl_texture(sdl, access, width, height);
    return throng_private_sdl_outcome(*texture != NULL);
}

static inline void throng_private_sdl_destroy(void *user, void *texture) {
    (void)user;
    SDL_DestroyTexture((SDL_Texture *)texture);
}

static inline const char *throng_private_sdl_update(void *user, void *texture, throng_pixel_rect rect,
                                                    const void *pixels) {
    SDL_Rect area = throng_private_sdl_rect(rect);
    throng_color *straight = NULL;
    if (throng_private_sdl_is_software((SDL_Renderer *)user)) {
        size_t count = (size_t)rect.width * (size_t)rect.height;
        straight = (throng_color *)SDL_malloc(count * sizeof *straight);
        if (!straight) {
            return "out of memory";
        }
        for (size_t i = 0; i < count; i++) {
            straight[i] = throng_private_sdl_soft_pixel(throng_private_sdl_straight(((const throng_color *)pixels)[i]));
        }
        pixels = straight;
    }
    bool updated = THRONG_PRIVATE_SDL_OK(SDL_UpdateTexture((SDL_Texture *)texture, &area, pixels, rect.width * 4));
    SDL_free(straight);
    return throng_private_sdl_outcome(updated);
}

/* `target` may be NULL. */
static inline bool throng_private_sdl_enter(SDL_Renderer *sdl, void *target, throng_private_sdl_state *state) {
    throng_private_sdl_save(sdl, state);
    return !target || THRONG_PRIVATE_SDL_OK(SDL_SetRenderTarget(sdl, (SDL_Texture *)target));
}

static inline void throng_private_sdl_leave(SDL_Renderer *sdl, void *target, const throng_private_sdl_state *state) {
    if (target) {
        throng_private_sdl_return(sdl, state);
    }
    throng_private_sdl_clip(sdl, state->clips ? &state->clip : NULL);
}

static inline const char *throng_private_sdl_read(void *user, void *target, throng_pixel_rect rect, void *pixels) {
    SDL_Renderer *sdl = (SDL_Renderer *)user;
    SDL_Rect area = throng_private_sdl_rect(rect);
    throng_private_sdl_state state;
    bool read = throng_private_sdl_enter(sdl, target, &state) && throng_private_sdl_read_pixels(sdl, &area, pixels);
    throng_private_sdl_leave(sdl, target, &state);
    return throng_private_sdl_outcome(read);
}

/* ---- The software renderer, which cuts the fraction off every coordinate ---- */

/* To the edge before the next pixel's centre. */
static inline int throng_private_sdl_round(float value) {
    return (int)SDL_ceilf(SDL_clamp(value, -1e6F, 1e6F) - 0.5F);
}

/* The whole texels between two coordinates, which are at least one. */
static inline void throng_private_sdl_texels(float from, float to, int size, int *first, int *count) {
    *first = throng_private_sdl_round(from * (float)size);
    *count = throng_private_sdl_round(to * (float)size) - *first;
    if (*count < 1) {
        *first = SDL_min((int)((from + to) / 2 * (float)size), size - 1);
        *count = 1;
    }
}

static inline bool throng_private_sdl_soft_quad(SDL_Renderer *sdl, throng_draw_call call, throng_pixel_rect whole) {
    SDL_Texture *texture = (SDL_Texture *)call.texture;
    const throng_vertex *given = call.vertices;
    bool adds = (given[0].color.a | given[1].color.a | given[2].color.a | given[3].color.a) == 0;
    SDL_SetTextureBlendMode(texture, adds ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
    SDL_Rect from;
    throng_private_sdl_texels(given[0].u, given[2].u, whole.width, &from.x, &from.w);
    throng_private_sdl_texels(given[0].v, given[2].v, whole.height, &from.y, &from.h);
    SDL_Point at[4];
    throng_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        at[i].x = throng_private_sdl_round(given[i].x);
        at[i].y = throng_private_sdl_round(given[i].y);
        corners[i].x = (float)at[i].x;
        corners[i].y = (float)at[i].y;
        corners[i].u = (float)(i == 1 || i == 2 ? from.x + from.w : from.x) / (float)whole.width;
        corners[i].v = (float)(i >= 2 ? from.y + from.h : from.y) / (float)whole.height;
        corners[i].color = throng_private_sdl_straight(given[i].color);
        corners[i].color.a = adds ? 255 : corners[i].color.a;
    }
    throng_color color = corners[0].color;
    bool upright = at[0].y == at[1].y && at[1].x == at[2].x && at[2].y == at[3].y && at[3].x == at[0].x;
    if (!upright || color.a != corners[2].color.a) {
        call.vertices = corners;
        call.vertex_count = 4;
        call.index_count = 6;
        return throng_private_sdl_quads(sdl, &call);
    }
    SDL_Rect to = {SDL_min(at[0].x, at[2].x), SDL_min(at[0].y, at[2].y), SDL_abs(at[2].x - at[0].x),
                   SDL_abs(at[2].y - at[0].y)};
    int flip = (at[2].x < at[0].x ? (int)SDL_FLIP_HORIZONTAL : 0) | (at[2].y < at[0].y ? (int)SDL_FLIP_VERTICAL : 0);
    SDL_SetTextureColorMod(texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(texture, color.a);
    return to.w == 0 || to.h == 0 || throng_private_sdl_copy(sdl, texture, from, to, flip);
}

/* A clear corner has lost its colour, so it takes that of the most solid. */
static inline bool throng_private_sdl_soft_triangle(SDL_Renderer *sdl, throng_draw_call call, throng_pixel_rect whole) {
    throng_vertex corners[4];
    throng_color solid = call.vertices[0].color;
    for (int i = 1; i < 3; i++) {
        solid = call.vertices[i].color.a > solid.a ? call.vertices[i].color : solid;
    }
    SDL_SetTextureBlendMode((SDL_Texture *)call.texture, solid.a ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_ADD);
    for (int i = 0; i < 4; i++) {
        const throng_vertex given = call.vertices[i];
        const float width = (float)whole.width;
        const float height = (float)whole.height;
        corners[i].x = (float)throng_private_sdl_round(given.x);
        corners[i].y = (float)throng_private_sdl_round(given.y);
        corners[i].u = SDL_min(((float)throng_private_sdl_round(given.u * width - 0.01F) + 0.25F) / width, 1.0F);
        corners[i].v = SDL_min(((float)throng_private_sdl_round(given.v * height - 0.01F) + 0.25F) / height, 1.0F);
        corners[i].color = throng_private_sdl_straight(given.color.a || !solid.a ? given.color : solid);
        corners[i].color.a = solid.a ? given.color.a : 255;
    }
    call.vertices = corners;
    call.vertex_count = 4;
    call.index_count = 6;
    return throng_private_sdl_quads(sdl, &call);
}

/* What was drawn into a target is multiplied by its alpha, so a straight copy is drawn in its place. */
static inline const char *throng_private_sdl_soft_copy(SDL_Renderer *sdl, void *target, throng_pixel_rect whole,
                                                       void **copy) {
    void *pixels = SDL_malloc((size_t)whole.width * (size_t)whole.height * 4);
    const char *failure = pixels ? throng_private_sdl_read(sdl, target, whole, pixels) : "out of memory";
    failure = failure ? failure : throng_private_sdl_create(sdl, whole.width, whole.height, false, copy);
    failure = failure ? failure : throng_private_sdl_update(sdl, *copy, whole, pixels);
    SDL_free(pixels);
    return failure;
}

static inline const char *throng_private_sdl_soft_call(SDL_Renderer *sdl, throng_draw_call call) {
    if (call.blend != THRONG_BLEND_NORMAL) {
        return "SDL's software renderer has no blend mode but normal, add and opaque";
    }
    bool is_target = false;
    void *copy = NULL;
    throng_pixel_rect whole = throng_private_sdl_whole((SDL_Texture *)call.texture, &is_target);
    const char *failure = is_target ? throng_private_sdl_soft_copy(sdl, call.texture, whole, &copy) : NULL;
    call.texture = copy ? copy : call.texture;
    throng_private_sdl_filter(sdl, (SDL_Texture *)call.texture, false);
    for (int first = 0; !failure && first < call.vertex_count; first += 4, call.vertices += 4) {
        bool is_triangle = call.vertices[2].x == call.vertices[3].x && call.vertices[2].y == call.vertices[3].y;
        failure = throng_private_sdl_outcome(is_triangle ? throng_private_sdl_soft_triangle(sdl, call, whole)
                                                         : throng_private_sdl_soft_quad(sdl, call, whole));
    }
    if (copy) {
        throng_private_sdl_destroy(sdl, copy);
    }
    return failure;
}

/* ---- Drawing ---- */

static inline SDL_BlendMode throng_private_sdl_blend(throng_blend blend) {
    bool keeps_alpha = blend == THRONG_BLEND_MULTIPLY || blend == THRONG_BLEND_SUBTRACT;
    SDL_BlendFactor source = blend == THRONG_BLEND_MULTIPLY    ? SDL_BLENDFACTOR_DST_COLOR
                             : blend == THRONG_BLEND_EXCLUSION ? SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR
                                                               : SDL_BLENDFACTOR_ONE;
    SDL_BlendOperation operation = blend == THRONG_BLEND_SUBTRACT  ? SDL_BLENDOPERATION_REV_SUBTRACT
                                   : blend == THRONG_BLEND_LIGHTEN ? SDL_BLENDOPERATION_MAXIMUM
                                                                   : SDL_BLENDOPERATION_ADD;
    SDL_BlendFactor behind = operation != SDL_BLENDOPERATION_ADD ? SDL_BLENDFACTOR_ONE
                             : blend == THRONG_BLEND_SCREEN || blend == THRONG_BLEND_EXCLUSION
                                 ? SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR
                                 : SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    return SDL_ComposeCustomBlendMode(
        source, behind, operation, keeps_alpha ? SDL_BLENDFACTOR_ZERO : SDL_BLENDFACTOR_ONE,
        keeps_alpha ? SDL_BLENDFACTOR_ONE : SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, operation);
}

static inline const char *throng_private_sdl_call(SDL_Renderer *sdl, const throng_draw_call *call) {
    SDL_Texture *texture = (SDL_Texture *)call->texture;
    /* Not every renderer can take a maximum, and screen is the nearest to it. */
    throng_blend spare = call->blend == THRONG_BLEND_LIGHTEN ? THRONG_BLEND_SCREEN : call->blend;
    if (!THRONG_PRIVATE_SDL_OK(SDL_SetTextureBlendMode(texture, throng_private_sdl_blend(call->blend))) &&
        !THRONG_PRIVATE_SDL_OK(SDL_SetTextureBlendMode(texture, throng_private_sdl_blend(spare)))) {
        return "this renderer of SDL's lacks a custom blend mode";
    }
    throng_private_sdl_filter(sdl, texture, call->linear);
    return throng_private_sdl_outcome(throng_private_sdl_quads(sdl, call));
}

static inline const char *throng_private_sdl_clear(SDL_Renderer *sdl, const throng_pass *pass) {
    SDL_Rect area = throng_private_sdl_rect(pass->clear);
    SDL_BlendMode old = SDL_BLENDMODE_NONE;
    SDL_GetRenderDrawBlendMode(sdl, &old);
    SDL_SetRenderDrawBlendMode(sdl, SDL_BLENDMODE_NONE);
    throng_private_sdl_clip(sdl, NULL);
    bool filled = throng_private_sdl_fill(sdl, &area, pass->clear_color);
    SDL_SetRenderDrawBlendMode(sdl, old);
    return throng_private_sdl_outcome(filled);
}

/* A call that fails does not stop the rest. */
static inline const char *throng_private_sdl_draw(void *user, const throng_pass *pass) {
    SDL_Renderer *sdl = (SDL_Renderer *)user;
    throng_private_sdl_state state;
    if (!throng_private_sdl_enter(sdl, pass->target, &state)) {
        return SDL_GetError();
    }
    bool software = throng_private_sdl_is_software(sdl);
    const char *failure = pass->clear.width > 0 ? throng_private_sdl_clear(sdl, pass) : NULL;
    for (int i = 0; i < pass->call_count; i++) {
        const throng_draw_call *call = &pass->calls[i];
        SDL_Rect clip = throng_private_sdl_rect(call->clip);
        throng_private_sdl_clip(sdl, &clip);
        const char *outcome = software ? throng_private_sdl_soft_call(sdl, *call) : throng_private_sdl_call(sdl, call);
        failure = outcome ? outcome : failure;
    }
    throng_private_sdl_leave(sdl, pass->target, &state);
    return failure;
}

static inline throng_renderer throng_sdl_renderer(SDL_Renderer *renderer) {
    int largest = throng_private_sdl_largest(renderer);
    throng_renderer adapter = {throng_private_sdl_create,
                               throng_private_sdl_destroy,
                               throng_private_sdl_update,
                               throng_private_sdl_draw,
                               throng_private_sdl_read,
                               renderer,
                               largest > 0 ? (uint32_t)largest : 8192};
    return adapter;
}

static inline void *throng_sdl_gl_loader(const char *name) {
#if SDL_MAJOR_VERSION >= 3
    /* ISO C has no cast from a function's address to `void *`. */
    SDL_FunctionPointer function = SDL_GL_GetProcAddress(name);
    void *address;
    SDL_memcpy(&address, &function, sizeof address);
    return address;
#else
    return SDL_GL_GetProcAddress(name);
#endif
}

#endif
