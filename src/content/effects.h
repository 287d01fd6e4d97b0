/* A sheet's particle effects as plain data. */
#ifndef TG_CONTENT_EFFECTS_H
#define TG_CONTENT_EFFECTS_H

#include "content/sheet.h"

#include <throng/particles.h>

#define TG_LONGEST_EFFECT_TIME (THRONG_SECOND * 13 * 3600)

struct tg_effect_layer {
    uint32_t image, clip;     /* in the sheet, or TG_NONE; with neither, the description's handles stand */
    throng_effect_layer desc; /* with its defaults filled in, and the sheet's own strings */
};

/* TG_NONE where there is none. */
static inline uint32_t tg_sheet_find_effect(const tg_sheet *sheet, const char *name) {
    return tg_map_get(&sheet->effects_by_name, tg_names_find(&sheet->texts, name));
}

/* Add the images and clips first. The layer goes to the latest effect, and is checked. */
bool tg_sheet_add_effect(tg_sheet *sheet, const char *name, tg_error *error);
bool tg_sheet_add_effect_layer(tg_sheet *sheet, tg_effect_layer layer, tg_error *error);

/* A layer's steady flow, or its bursts: so many particles at a time. */
typedef struct tg_births {
    uint32_t count;       /* 0 where the layer has none of this kind */
    throng_time interval; /* 0 for just once */
} tg_births;

enum { TG_BURSTS, TG_FLOW, TG_BIRTH_KINDS };

tg_births tg_births_of(const throng_effect_layer *layer, uint32_t kind);

/* The most time between the births of two particles that are alive together. */
static inline throng_time tg_span_of_births(const throng_effect_layer *layer) {
    return layer->duration && !layer->prewarm ? TG_MIN(layer->duration, layer->max_life) : layer->max_life;
}

/* From the start until the last particle has gone, or TG_ENDLESS. */
throng_time tg_layer_length(const throng_effect_layer *layer);

/* All but the name. */
throng_effect_info tg_measure_effect(const tg_sheet *sheet, const tg_effect *effect);

#endif
