/* An Animate document between its JSON and its sheet: symbols whose timelines place sprites and other symbols. */
#ifndef TG_FORMATS_ANIMATE_DOCUMENT_H
#define TG_FORMATS_ANIMATE_DOCUMENT_H

#include "formats/animate/effects.h"
#include "formats/json.h"

/* The main timeline is the first symbol. */
enum { TG_ANIMATE_MAIN = 0 };

typedef enum tg_animate_play {
    TG_ANIMATE_SPRITE, /* no symbol at all */
    TG_ANIMATE_LOOP,
    TG_ANIMATE_ONCE,
    TG_ANIMATE_STILL,
    TG_ANIMATE_MOVIE /* on its own clock */
} tg_animate_play;

typedef struct tg_animate_element {
    tg_part look;    /* its matrix and colour; for a sprite, its image too */
    uint32_t symbol; /* TG_NONE for a sprite */
    tg_animate_effects effects;
    tg_animate_play play;
    int32_t first_frame, last_frame; /* the last is negative where there is none */
    uint32_t since;                  /* the frame from which it has been on its layer without a break */
    uint32_t before;                 /* itself in the keyframe before, or TG_NONE */
    bool constant;                   /* it is there in every frame of the timeline */
} tg_animate_element;

typedef struct tg_animate_key {
    uint32_t start, end;
    tg_span elements;
    tg_animate_effects effects; /* on all its elements together */
    float multiply[4], add[4];
} tg_animate_key;

typedef struct tg_animate_layer {
    tg_span keys;
    bool is_mask;
    uint32_t mask; /* the layer that masks it, or TG_NONE */
} tg_animate_layer;

typedef struct tg_animate_symbol {
    const char *name;
    tg_span layers; /* the top one first */
    uint32_t length;
    bool defined;
    uint32_t first_user; /* for the message, if it is never defined */

    /* Set by tg_animate_check_nesting. */
    bool in_main;           /* the main timeline holds it, at any depth */
    uint32_t height;        /* levels of symbols, itself included */
    uint32_t longest_movie; /* frames, of any movie clip inside it */
} tg_animate_symbol;

typedef struct tg_animate_label {
    const char *name;
    uint32_t frame, order;
    uint32_t layer;
    uint32_t span_end; /* where its layer next has a blank keyframe or a gap */
    uint32_t end;      /* of its clip; set while clips are planned */
} tg_animate_label;

/* What a file can hold and a sheet cannot show. */
typedef enum tg_animate_warning {
    TG_ANIMATE_MISSING_MASK,
    TG_ANIMATE_UNKNOWN_FILTER,
    TG_ANIMATE_UNKNOWN_BLEND,
    TG_ANIMATE_TWEEN,
    TG_ANIMATE_TEXT,
    TG_ANIMATE_SOUND,
    TG_ANIMATE_UNKNOWN_ELEMENT,
    TG_ANIMATE_UNKNOWN_LOOP
} tg_animate_warning;

typedef struct tg_animate {
    const tg_reader *reader;
    const char *path; /* of Animation.json */
    tg_sheet *sheet;  /* holds the sprites already */
    bool short_keys;
    double frame_rate;

    TG_ARRAY(tg_animate_symbol) symbols;
    TG_ARRAY(tg_animate_layer) layers;
    TG_ARRAY(tg_animate_key) keys; /* in the order of time */
    TG_ARRAY(tg_animate_element) elements;
    TG_ARRAY(tg_animate_filter) filters;
    TG_ARRAY(tg_animate_label) labels; /* of the main timeline */
    tg_names symbol_names;             /* numbered as `symbols`, from 1 */

    uint32_t reading; /* the symbol whose timeline is being read */
    uint32_t warned;  /* a bit for each kind of warning */
} tg_animate;

/* Frees what reading has added, whether or not that succeeded. The sheet stays. */
void tg_animate_release(tg_animate *document);

/* ---- Reading the JSON ---- */

/* A member by either of its keys. Where it is absent, getters fail on the first and pass over the second. */
tg_node tg_animate_get(const tg_animate *document, tg_node object, const char *long_key, const char *short_key);
tg_node tg_animate_optional(tg_node object, const char *long_key, const char *short_key);

/* Warns of the first of each kind. */
void tg_animate_warn_once(tg_animate *document, tg_animate_warning warning, tg_node where);

/* The symbol's number, whether or not it is defined yet. TG_NONE when out of memory. */
uint32_t tg_animate_name_symbol(tg_animate *document, const char *name);

/* The main timeline, the dictionary, and any symbols in the LIBRARY folder that those use. */
bool tg_animate_read_symbols(tg_animate *document, tg_node root, tg_error *error);
bool tg_animate_read_timeline(tg_animate *document, uint32_t symbol, tg_node timeline, tg_error *error);

/* Of an instance or a keyframe: its colour effect, and its filters and blend mode. */
bool tg_animate_read_color(const tg_animate *document, tg_node owner, tg_part *look, tg_error *error);
bool tg_animate_read_effects(tg_animate *document, tg_node owner, tg_animate_effects *effects, tg_error *error);

/* #RRGGBB or #RRGGBBAA. Black where it is optional and absent. */
bool tg_animate_read_rgba(tg_node node, float color[4], tg_error *error);

/* Adds the element, unless it is of a kind that cannot be drawn. */
bool tg_animate_read_element(tg_animate *document, tg_node node, tg_error *error);

bool tg_animate_check_nesting(tg_animate *document, tg_error *error);

/* ---- Making the sheet ---- */

static inline tg_part tg_animate_plain_look(void) {
    return (tg_part){.matrix = tg_translation(0, 0), .multiply = {1, 1, 1, 1}};
}

/* `inner` first, then `outer`. The image is the inner one's. */
tg_part tg_animate_compose(const tg_part *outer, const tg_part *inner);

bool tg_animate_add_clips(tg_animate *document, tg_error *error);

#endif
