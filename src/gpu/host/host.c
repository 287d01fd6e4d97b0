#include "gpu/host/host.h"

#include "gpu/backend.h"

enum { USUAL_LARGEST_TEXTURE = 2048, MOST_PAGES = 2048 };

/* A texture's name is its index here, plus 1. Vacant slots are NULL. */
typedef TG_ARRAY(void *) host_textures;

static bool note_failure(tg_gpu *gpu, const char *attempt, const char *cause) {
    if (cause && !gpu->failure.code) {
        tg_set_error(&gpu->failure, THRONG_ERROR_GPU, "the game's renderer could not %s: %s", attempt, cause);
    }
    return cause != NULL;
}

void *tg_host_texture(const tg_gpu *gpu, const tg_texture *texture) {
    const host_textures *textures = gpu->state;
    return textures->items[texture->object.name - 1];
}

static uint32_t create_texture(tg_gpu *gpu, const tg_texture *texture) {
    host_textures *textures = gpu->state;
    uint32_t slot = 0;
    while (slot < textures->count && textures->items[slot]) {
        slot++;
    }
    if (slot == textures->count && !TG_PUSH(gpu->allocator, textures, NULL)) {
        return TG_FAIL_MEMORY(&gpu->failure);
    }
    void *made = NULL;
    const char *cause = gpu->host->create_texture(gpu->host->user, (int)texture->width, (int)texture->height,
                                                  texture->is_target, &made);
    if (note_failure(gpu, "make a texture", cause || made ? cause : "it gave NULL")) {
        return 0;
    }
    textures->items[slot] = made;
    return slot + 1;
}

static void destroy_texture(tg_gpu *gpu, uint32_t name) {
    void **slot = &((host_textures *)gpu->state)->items[name - 1];
    if (*slot) {
        gpu->host->destroy_texture(gpu->host->user, *slot);
    }
    *slot = NULL;
}

/* Lost textures too, as the game may hold memory for them. */
static void destroy_all(tg_gpu *gpu) {
    const host_textures *textures = gpu->state;
    for (uint32_t slot = 0; slot < textures->count; slot++) {
        destroy_texture(gpu, slot + 1);
    }
}

static void write_texture(tg_gpu *gpu, const tg_texture *texture, tg_texture_region region, const void *texels) {
    note_failure(
        gpu, "update a texture",
        gpu->host->update_texture(gpu->host->user, tg_host_texture(gpu, texture), tg_host_rect(region.area), texels));
}

static void read_texture(tg_gpu *gpu, const tg_texture *texture, void *texels) {
    const throng_renderer *host = gpu->host;
    throng_pixel_rect whole = {0, 0, (int)texture->width, (int)texture->height};
    if (!host->read_target) {
        tg_set_error(&gpu->failure, THRONG_ERROR_UNSUPPORTED, "the game's renderer has no read_target callback");
        return;
    }
    note_failure(gpu, "read a target", host->read_target(host->user, tg_host_texture(gpu, texture), whole, texels));
}

static void run_pass(tg_gpu *gpu, const tg_texture *target, throng_pass pass) {
    pass.target = target ? tg_host_texture(gpu, target) : NULL;
    note_failure(gpu, "draw", gpu->host->draw(gpu->host->user, &pass));
}

static void begin_pass(tg_gpu *gpu, const tg_pass *pass) {
    if (!pass->clear || pass->viewport.width == 0 || pass->viewport.height == 0) {
        return;
    }
    uint8_t color[4];
    for (int i = 0; i < 4; i++) {
        color[i] = (uint8_t)lroundf(pass->clear[i] * 255);
    }
    run_pass(
        gpu, pass->target,
        (throng_pass){.clear = tg_host_rect(pass->viewport), .clear_color = {color[0], color[1], color[2], color[3]}});
}

void tg_host_draw(tg_gpu *gpu, const tg_texture *target, const throng_draw_call *calls, uint32_t count) {
    run_pass(gpu, target, (throng_pass){.calls = calls, .call_count = (int)count});
}

static bool start(tg_gpu *gpu, tg_error *error) {
    gpu->state = gpu->state ? gpu->state : tg_alloc_zeroed(gpu->allocator, 1, sizeof(host_textures));
    if (!gpu->state) {
        return TG_FAIL_MEMORY(error);
    }
    destroy_all(gpu);
    gpu->caps = (tg_gpu_caps){.max_texture_size = TG_OR(gpu->host->max_texture_size, USUAL_LARGEST_TEXTURE),
                              .max_layers = MOST_PAGES};
    return true;
}

static void stop(tg_gpu *gpu) {
    host_textures *textures = gpu->state;
    if (textures) {
        destroy_all(gpu);
        TG_RELEASE(gpu->allocator, textures);
        tg_free(gpu->allocator, textures);
    }
}

static void do_nothing(tg_gpu *gpu) {
    (void)gpu;
}

const tg_backend tg_host_backend = {
    .start = start,
    .stop = stop,
    .leave = do_nothing,
    .create_texture = create_texture,
    .destroy_texture = destroy_texture,
    .fill_texture = write_texture,
    .update_texture = write_texture,
    .read_texture = read_texture,
    .begin_pass = begin_pass,
    .end_pass = do_nothing,
};
