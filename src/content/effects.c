#include "content/effects.h"

#include "content/sheet_names.h"

tg_births tg_births_of(const throng_effect_layer *layer, uint32_t kind) {
    return kind == TG_BURSTS ? (tg_births){layer->burst, layer->every}
           : layer->rate > 0 ? (tg_births){1, llround((double)THRONG_SECOND / (double)layer->rate)}
                             : (tg_births){0};
}

throng_time tg_layer_length(const throng_effect_layer *layer) {
    throng_time last_birth = 0;
    for (uint32_t kind = 0; kind < TG_BIRTH_KINDS; kind++) {
        const tg_births births = tg_births_of(layer, kind);
        if (births.count && births.interval) {
            if (!layer->duration) {
                return TG_ENDLESS;
            }
            last_birth = TG_MAX(last_birth, (layer->duration - 1) / births.interval * births.interval);
        }
    }
    return layer->delay + last_birth + layer->max_life;
}

/* A double, since an absurd layer's would overflow. */
static double most_alive(const throng_effect_layer *layer) {
    const throng_time span = tg_span_of_births(layer);
    double most = 0;
    for (uint32_t kind = 0; kind < TG_BIRTH_KINDS; kind++) {
        const tg_births births = tg_births_of(layer, kind);
        const throng_time times = births.interval ? (span - 1) / births.interval + 1 : 1;
        most += (double)births.count * (double)times;
    }
    return most;
}

throng_effect_info tg_measure_effect(const tg_sheet *sheet, const tg_effect *effect) {
    throng_effect_info info = {.layer_count = effect->layers.count};
    for (uint32_t i = 0; i < effect->layers.count; i++) {
        const throng_effect_layer *layer = &sheet->effect_layers.items[effect->layers.first + i].desc;
        const throng_time length = tg_layer_length(layer);
        info.max_particles += (uint32_t)most_alive(layer);
        info.max_life = TG_MAX(info.max_life, layer->max_life);
        info.length = TG_MAX(info.length, length);
    }
    info.length = info.length == TG_ENDLESS ? 0 : info.length;
    return info;
}

/* ---- Building ---- */

bool tg_sheet_add_effect(tg_sheet *sheet, const char *name, tg_error *error) {
    const tg_effect effect = {.layers = {sheet->effect_layers.count, 0}};
    if (!TG_PUSH(sheet->allocator, &sheet->effects, effect)) {
        return TG_FAIL_MEMORY(error);
    }
    const uint32_t index = sheet->effects.count - 1;
    sheet->effects.items[index].name = tg_sheet_claim_name(sheet, &sheet->effects_by_name, name, index);
    return sheet->effects.items[index].name || TG_FAIL_MEMORY(error);
}

static bool is_sane(float value) {
    return fabsf(value) <= 1e9F;
}

static bool check_numbers(const throng_effect_layer *layer, tg_error *error) {
    const struct {
        const char *name;
        float first, second;
        bool is_signed;
    } numbers[] = {{"rate", layer->rate, 0, false},
                   {"offset", layer->offset.x, layer->offset.y, true},
                   {"area", layer->area.x, layer->area.y, false},
                   {"speed", layer->speed.min, layer->speed.max, true},
                   {"direction", layer->direction, 0, true},
                   {"spread", layer->spread, 0, false},
                   {"gravity", layer->gravity.x, layer->gravity.y, true},
                   {"drag", layer->drag, 0, false},
                   {"rotation", layer->rotation.min, layer->rotation.max, true},
                   {"spin", layer->spin.min, layer->spin.max, true},
                   {"size", layer->size.min, layer->size.max, false}};
    for (size_t i = 0; i < TG_COUNT(numbers); i++) {
        if (!is_sane(numbers[i].first) || !is_sane(numbers[i].second)) {
            return TG_FAIL(error, THRONG_ERROR_FORMAT, "its %s is not finite (NaN or infinity), or is beyond a billion",
                           numbers[i].name);
        }
        if (!numbers[i].is_signed && (numbers[i].first < 0 || numbers[i].second < 0)) {
            return TG_FAIL(error, THRONG_ERROR_FORMAT, "its %s is negative", numbers[i].name);
        }
    }
    return true;
}

static bool check_times(const throng_effect_layer *layer, tg_error *error) {
    static const char *const names[] = {"time between bursts", "delay", "duration", "life", "life"};
    const throng_time times[] = {layer->every, layer->delay, layer->duration, layer->min_life, layer->max_life};
    for (size_t i = 0; i < TG_COUNT(times); i++) {
        if (times[i] < 0 || times[i] > TG_LONGEST_EFFECT_TIME) {
            return TG_FAIL(error, THRONG_ERROR_FORMAT, "its %s is %s", names[i],
                           times[i] < 0 ? "negative" : "more than 13 hours");
        }
    }
    return layer->min_life <= layer->max_life ||
           TG_FAIL(error, THRONG_ERROR_FORMAT, "its shortest life is more than its longest");
}

static bool check_births(const throng_effect_layer *layer, tg_error *error) {
    if (layer->rate > THRONG_MAX_PARTICLE_RATE) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "its rate is %ld a second, and the most is %d", lroundf(layer->rate),
                       THRONG_MAX_PARTICLE_RATE);
    }
    if (layer->every && (throng_time)layer->burst * THRONG_SECOND / layer->every > THRONG_MAX_PARTICLE_RATE) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "its bursts come to more than %d particles a second",
                       THRONG_MAX_PARTICLE_RATE);
    }
    if (layer->rate < 1.0F / 3600 && (layer->rate > 0 || !layer->burst)) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "it needs a burst, or a rate of at least one an hour");
    }
    if (most_alive(layer) > THRONG_MAX_PARTICLES) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "it would have more than %d particles alive at once",
                       THRONG_MAX_PARTICLES);
    }
    return !layer->event || tg_layer_length(layer) != TG_ENDLESS ||
           TG_FAIL(error, THRONG_ERROR_FORMAT, "it starts at an event, so it needs a duration");
}

static bool check_curves(const throng_effect_layer *layer, tg_error *error) {
    if (layer->size_key_count > THRONG_MAX_CURVE_KEYS || layer->color_key_count > THRONG_MAX_CURVE_KEYS) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "a curve has more than %d keys", THRONG_MAX_CURVE_KEYS);
    }
    bool in_order = true;
    for (uint32_t i = 0; i < layer->size_key_count; i++) {
        const throng_size_key *key = &layer->size_keys[i];
        in_order = in_order && key->at >= (i ? key[-1].at : 0) && key->at <= 1;
        if (!is_sane(key->size) || key->size < 0) {
            return TG_FAIL(error, THRONG_ERROR_FORMAT, "a size over life is negative or not finite");
        }
    }
    for (uint32_t i = 0; i < layer->color_key_count; i++) {
        const throng_color_key *key = &layer->color_keys[i];
        in_order = in_order && key->at >= (i ? key[-1].at : 0) && key->at <= 1;
    }
    return in_order || TG_FAIL(error, THRONG_ERROR_FORMAT, "a curve's keys must be in order, from 0 to 1");
}

static bool check_layer(const tg_sheet *sheet, const tg_effect_layer *layer, tg_error *error) {
    const throng_effect_layer *desc = &layer->desc;
    if (layer->clip != TG_NONE    ? layer->clip >= sheet->clips.count
        : layer->image != TG_NONE ? layer->image >= sheet->images.count
                                  : !desc->image.id && !desc->clip.id) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "it needs an image or a clip");
    }
    if ((unsigned)desc->spawn > THRONG_SPAWN_RING || (unsigned)desc->play > THRONG_PLAY_RANDOM_FRAME) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "its spawn shape or its way of playing does not exist");
    }
    return check_numbers(desc, error) && check_times(desc, error) && check_births(desc, error) &&
           check_curves(desc, error);
}

static void fill_defaults(throng_effect_layer *desc) {
    static const throng_color none[2] = {{0}};
    desc->min_life = desc->min_life || desc->max_life ? desc->min_life : THRONG_SECOND;
    desc->max_life = TG_OR(desc->max_life, desc->min_life);
    if (desc->size.min == 0 && desc->size.max == 0) {
        desc->size = (throng_range){1, 1};
    }
    if (memcmp(desc->colors, none, sizeof none) == 0) {
        memset(desc->colors, UINT8_MAX, sizeof desc->colors);
    }
}

static bool own_text(tg_sheet *sheet, const char **text) {
    return !*text || (*text = tg_sheet_text(sheet, *text)) != NULL;
}

bool tg_sheet_add_effect_layer(tg_sheet *sheet, tg_effect_layer layer, tg_error *error) {
    tg_effect *effect = &sheet->effects.items[sheet->effects.count - 1];
    if (effect->layers.count == THRONG_MAX_EFFECT_LAYERS) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "an effect has more than %d layers", THRONG_MAX_EFFECT_LAYERS);
    }
    if (sheet->effect_layers.count >= sheet->limits.frames) {
        return TG_FAIL(error, THRONG_ERROR_LIMIT, "more than %u layers of effects (the limit is throng_limits.frames)",
                       sheet->limits.frames);
    }
    fill_defaults(&layer.desc);
    if (!check_layer(sheet, &layer, error)) {
        return false;
    }
    if (!own_text(sheet, &layer.desc.marker) || !own_text(sheet, &layer.desc.event) ||
        !TG_PUSH(sheet->allocator, &sheet->effect_layers, layer)) {
        return TG_FAIL_MEMORY(error);
    }
    effect->layers.count++;
    return true;
}
