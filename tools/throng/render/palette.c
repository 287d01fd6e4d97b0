/* The colours start as one group, and the group that fits its mean worst is split until the palette is full. */
#include "palette.h"

#include "base/map.h"
#include "base/maths.h"

typedef struct shade {
    uint8_t channels[3];
    uint32_t pixels;
} shade;

typedef TG_ARRAY(shade) shades;

typedef struct group {
    uint32_t first, end;
    double mean[3];
    int widest;    /* the channel that varies most */
    double spread; /* the squared error on that channel */
} group;

static uint64_t key_of(const uint8_t *channels) {
    return (uint64_t)channels[0] << 16 | (uint64_t)channels[1] << 8 | channels[2];
}

static bool is_solid(const uint8_t *pixel) {
    return pixel[3] >= 128;
}

static bool count_shades(const throng_allocator *allocator, const uint8_t *pixels, size_t count, shades *found,
                         tg_map *numbers) {
    for (const uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        if (!is_solid(pixel)) {
            continue;
        }
        uint32_t number = tg_map_get(numbers, key_of(pixel));
        if (number < found->count) {
            found->items[number].pixels++;
        } else if (!tg_map_put(allocator, numbers, key_of(pixel), found->count) ||
                   !TG_PUSH(allocator, found, ((shade){{pixel[0], pixel[1], pixel[2]}, 1}))) {
            return false;
        }
    }
    return true;
}

static group group_of(const shade *all, uint32_t first, uint32_t end) {
    group made = {.first = first, .end = end};
    for (int channel = 0; channel < 3; channel++) {
        double weight = 0;
        double sum = 0;
        double spread = 0;
        for (uint32_t i = first; i < end; i++) {
            weight += all[i].pixels;
            sum += (double)all[i].pixels * all[i].channels[channel];
        }
        made.mean[channel] = sum / weight;
        for (uint32_t i = first; i < end; i++) {
            double error = all[i].channels[channel] - made.mean[channel];
            spread += all[i].pixels * error * error;
        }
        if (spread > made.spread) {
            made.spread = spread;
            made.widest = channel;
        }
    }
    return made;
}

/* Parts a group at its mean, and returns the upper half. */
static group split(shade *all, group *whole) {
    uint32_t middle = whole->first;
    for (uint32_t i = whole->first; i < whole->end; i++) {
        if (all[i].channels[whole->widest] <= whole->mean[whole->widest]) {
            shade lower = all[i];
            all[i] = all[middle];
            all[middle++] = lower;
        }
    }
    group upper = group_of(all, middle, whole->end);
    *whole = group_of(all, whole->first, middle);
    return upper;
}

static uint32_t make_groups(const shades *found, group *groups) {
    if (found->count == 0) {
        return 0;
    }
    groups[0] = group_of(found->items, 0, found->count);
    uint32_t count = 1;
    for (; count < TG_MIN(found->count, PALETTE_SIZE - 1); count++) {
        group *worst = groups;
        for (group *each = groups; each < groups + count; each++) {
            worst = each->spread > worst->spread ? each : worst;
        }
        groups[count] = split(found->items, worst);
    }
    return count;
}

bool palette_fit(const uint8_t *pixels, size_t pixel_count, palette *fitted, uint8_t *indices) {
    throng_allocator allocator = tg_system_allocator();
    shades found = {0};
    tg_map numbers = {0};
    group groups[PALETTE_SIZE - 1];
    bool ok = count_shades(&allocator, pixels, pixel_count, &found, &numbers);
    uint32_t group_count = ok ? make_groups(&found, groups) : 0;
    *fitted = (palette){.count = group_count + 1, .exact = group_count == found.count};

    for (uint32_t i = 0; i < group_count; i++) {
        const double *mean = groups[i].mean;
        fitted->colors[i + 1] =
            throng_rgba((uint8_t)lround(mean[0]), (uint8_t)lround(mean[1]), (uint8_t)lround(mean[2]), 255);
        for (uint32_t j = groups[i].first; ok && j < groups[i].end; j++) {
            ok = tg_map_put(&allocator, &numbers, key_of(found.items[j].channels), i + 1);
        }
    }
    for (size_t i = 0; ok && i < pixel_count; i++) {
        const uint8_t *pixel = pixels + i * 4;
        indices[i] = is_solid(pixel) ? (uint8_t)tg_map_get(&numbers, key_of(pixel)) : PALETTE_CLEAR;
    }
    TG_RELEASE(&allocator, &found);
    tg_map_release(&allocator, &numbers);
    return ok;
}
