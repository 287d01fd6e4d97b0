#include "gpu/table.h"

extern const char tg_scatter_glsl[];

enum {
    /* A driver call costs as much as copying kilobytes, so beyond this many the GPU scatters the texels itself. */
    MOST_DIRECT_RUNS = 256,
    MOST_GATHERED = 1 << 16
};

uint32_t tg_table_capacity(const tg_gpu *gpu, const tg_texture *table) {
    return tg_gpu_has(gpu, &table->object) ? table->width * table->height : 0;
}

uint32_t tg_table_limit(const tg_gpu *gpu) {
    return TG_TABLE_WIDTH * TG_MIN(gpu->max_texture_size, 1U << 15);
}

static tg_texture shape_for(uint32_t count) {
    return (tg_texture){.format = TG_RGBA32UI,
                        .width = TG_CLAMP(count, 1, TG_TABLE_WIDTH),
                        .height = TG_OR(count / TG_TABLE_WIDTH + (count % TG_TABLE_WIDTH != 0), 1)};
}

size_t tg_table_bytes(uint32_t count) {
    tg_texture table = shape_for(count);
    return tg_texture_bytes(&table);
}

bool tg_table_create(tg_gpu *gpu, tg_texture *table, uint32_t count, tg_error *error) {
    tg_gpu_destroy_texture(gpu, table);
    *table = shape_for(count);
    return tg_gpu_create_texture(gpu, table, error);
}

void tg_table_write(tg_gpu *gpu, const tg_texture *table, uint32_t first, const void *texels, uint32_t count) {
    const uint8_t *bytes = texels;
    while (count > 0) {
        uint32_t x = first % TG_TABLE_WIDTH;
        uint32_t width = TG_MIN(count, TG_TABLE_WIDTH - x);
        uint32_t height = width == TG_TABLE_WIDTH ? count / TG_TABLE_WIDTH : 1;
        tg_area area = {(int32_t)x, (int32_t)(first / TG_TABLE_WIDTH), (int32_t)width, (int32_t)height};
        tg_gpu_write_texture(gpu, table, (tg_region){.area = area}, bytes);
        first += width * height;
        count -= width * height;
        bytes += (size_t)width * height * sizeof(tg_texel);
    }
}

void tg_patches_add(tg_gpu *gpu, tg_patches *patches, const tg_texture *table, uint32_t first, const tg_texel *texels,
                    uint32_t count) {
    if (patches->texels.count + count > MOST_GATHERED) {
        tg_patches_send(gpu, patches, table);
    }
    uint32_t used = patches->texels.count;
    /* The places are later copied behind the texels, to go up in one buffer. */
    size_t with_places = (size_t)used + count + (used + count + 3) / 4;
    if (count > MOST_GATHERED || !TG_RESERVE(gpu->allocator, &patches->texels, with_places) ||
        !TG_RESERVE(gpu->allocator, &patches->places, used + count)) {
        tg_patches_send(gpu, patches, table);
        tg_table_write(gpu, table, first, texels, count);
        return;
    }
    patches->runs += used == 0 || patches->places.items[used - 1] + 1 != first;
    for (uint32_t i = 0; i < count; i++) {
        patches->texels.items[used + i] = texels[i];
        patches->places.items[used + i] = first + i;
    }
    patches->texels.count = patches->places.count = used + count;
}

static bool prepare_scatter(tg_gpu *gpu, size_t bytes) {
    tg_error ignored;
    if (tg_gpu_bytes_of(gpu, &gpu->scatter_buffer.object) < bytes) {
        tg_gpu_destroy_buffer(gpu, &gpu->scatter_buffer);
        if (2 * bytes > tg_gpu_room(gpu) / 4 || !tg_gpu_create_buffer(gpu, &gpu->scatter_buffer, 2 * bytes, &ignored)) {
            return false;
        }
    }
    tg_program_source source = {{"#define VERTEX\n", tg_scatter_glsl}, {tg_scatter_glsl}};
    return tg_gpu_has(gpu, &gpu->scatter_program.object) ||
           tg_gpu_create_program(gpu, &gpu->scatter_program, &source, &ignored);
}

/* Draws a point for each texel. */
static bool scatter(tg_gpu *gpu, tg_patches *patches, const tg_texture *table) {
    uint32_t count = patches->texels.count;
    size_t texel_bytes = count * sizeof(tg_texel);
    size_t bytes = texel_bytes + count * sizeof(uint32_t);
    if (!prepare_scatter(gpu, bytes)) {
        return false;
    }
    memcpy(patches->texels.items + count, patches->places.items, count * sizeof(uint32_t));
    tg_gpu_write_buffer(gpu, &gpu->scatter_buffer, patches->texels.items, bytes);

    const tg_backend *backend = gpu->backend;
    const tg_program *program = &gpu->scatter_program;
    float size[2] = {(float)table->width, (float)table->height};
    tg_attribute attributes[] = {{&gpu->scatter_buffer, 0, sizeof(tg_texel), 4, TG_ATTRIBUTE_UINT32, false},
                                 {&gpu->scatter_buffer, texel_bytes, sizeof(uint32_t), 1, TG_ATTRIBUTE_UINT32, false}};
    backend->begin_pass(gpu, &(tg_pass){table, {0, 0, (int32_t)table->width, (int32_t)table->height}, NULL});
    backend->set_uniform(gpu, program, backend->find_uniform(gpu, program, "size"), THRONG_UNIFORM_VEC2, size, 1);
    backend->draw(gpu, &(tg_draw){.program = program,
                                  .attributes = attributes,
                                  .attribute_count = TG_COUNT(attributes),
                                  .primitive = TG_POINTS,
                                  .count = count,
                                  .instances = 1});
    return true;
}

void tg_patches_send(tg_gpu *gpu, tg_patches *patches, const tg_texture *table) {
    if (patches->runs <= MOST_DIRECT_RUNS || !scatter(gpu, patches, table)) {
        const uint32_t *places = patches->places.items;
        for (uint32_t start = 0, end = 1; start < patches->places.count; end++) {
            if (end == patches->places.count || places[end] != places[end - 1] + 1) {
                tg_table_write(gpu, table, places[start], patches->texels.items + start, end - start);
                start = end;
            }
        }
    }
    patches->texels.count = patches->places.count = patches->runs = 0;
}

void tg_patches_release(const throng_allocator *allocator, tg_patches *patches) {
    TG_RELEASE(allocator, &patches->texels);
    TG_RELEASE(allocator, &patches->places);
    patches->runs = 0;
}
