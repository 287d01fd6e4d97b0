/* Text. A string is drawn as parts in painting order, which sort as one, in the same batch as sprites. The build needs
 * THRONG_WITH_TEXT.
 *
 * Strings are UTF-8, and are never parsed for markup. A character here is a grapheme cluster: a letter with
 * its marks, or a whole emoji sequence. Places are in world units from the text's origin, which is the top left of its
 * first line, or of its wrapping width. */
#ifndef THRONG_TEXT_H
#define THRONG_TEXT_H

#include "draw.h"
#include "font.h"

/* The longest string, and the most spans that one may have. */
#define THRONG_MAX_TEXT_BYTES 65535
#define THRONG_MAX_TEXT_SPANS 1024

typedef enum throng_align {
    THRONG_ALIGN_START, /* left, or right in a paragraph that runs from right to left */
    THRONG_ALIGN_CENTER,
    THRONG_ALIGN_END,
    THRONG_ALIGN_LEFT,
    THRONG_ALIGN_RIGHT,
    THRONG_ALIGN_JUSTIFY /* widens the spaces of each line that wraps */
} throng_align;

typedef enum throng_direction {
    THRONG_DIRECTION_AUTO, /* each paragraph takes its first letter's */
    THRONG_LEFT_TO_RIGHT,
    THRONG_RIGHT_TO_LEFT
} throng_direction;

/* Changes how some bytes of a string look. A field that is all zero changes nothing, and later spans lie over earlier
 * ones. */
typedef struct throng_text_span {
    uint32_t start, length; /* in bytes; a character goes by its first */
    throng_font font;
    float size;
    throng_color color;

    /* Either shows art, as one character, in place of those bytes, of which there may be none. It is `size` high, or
     * its own size where that is 0, and is centred on the line. A clip plays by the view's time. */
    throng_image image;
    throng_playback playback;
} throng_text_span;

/* All zero is white text in the built-in font, whose lines end only at newlines. Lengths are in world units. */
typedef struct throng_text_style {
    throng_font font;
    float size;         /* of the em; 0 is a bitmap or pixel font's own, and otherwise 16 */
    throng_color color; /* all zero is white; emoji and inline art take only its alpha */

    float width; /* at which lines wrap; 0 is none */
    throng_align align;
    float line_spacing; /* times the font's own; 0 is 1 */
    float tab_width;    /* between tab stops; 0 is four spaces */
    int max_lines;      /* any more are left out; 0 is no limit */
    bool ellipsis;      /* ends the last line, where some are left out */
    throng_direction direction;
    const char *language; /* a BCP 47 tag of up to 23 bytes, for the forms of letters and for breaking; may be NULL */

    /* One image of each glyph then serves every size, which suits text that zooms. An outline or a blur implies it,
     * except in a bitmap or pixel font. */
    bool distance_field;
    float outline;              /* its thickness, which is at most half an em */
    throng_color outline_color; /* all zero is black */
    throng_vec2 shadow_offset;
    float shadow_blur;         /* the width of its soft edge */
    throng_color shadow_color; /* with an alpha of 0 there is no shadow */

    const throng_text_span *spans;
    int span_count;

    /* A typewriter. Character n, counted from 1, appears n / reveal_rate seconds after the start, and nothing moves. */
    float reveal_rate;        /* 0 shows all at once */
    throng_time reveal_start; /* a kept text uses its playback instead */
} throng_text_style;

/* Records a string that is placed, tinted, sorted and shaded as the sprite would be. The sprite's art, shape and mesh
 * play no part. THRONG_PIVOT_ART is the text's origin, and the other pivots lie on throng_text_metrics.box. A NULL
 * `style` is all zero. */
THRONG_API void throng_draw_text(throng_list *list, const throng_sprite *sprite, const throng_text_style *style,
                                 const char *string);

/* ---- Queries ----
 * Each takes a NULL `style`, loads what it needs, and needs no GPU. When streaming, it fails with THRONG_ERROR_PENDING
 * until that has arrived. The answers are those of the whole text, whatever has been revealed. */

typedef struct throng_text_metrics {
    throng_rect box; /* around the lines, by their advances and heights; ink may overhang it */
    float baseline;  /* of the first line */
    int lines;
    int characters; /* with spaces, newlines and any ellipsis */
    bool truncated; /* by `max_lines` */
} throng_text_metrics;

/* The size of a string as it would be laid out. */
THRONG_API throng_result throng_measure_text(throng_context *context, const throng_text_style *style,
                                             const char *string, throng_text_metrics *metrics);

/* A place before a character, or at the end of a line. */
typedef struct throng_caret {
    size_t offset; /* in the string's bytes */
    size_t length; /* the bytes of the character that follows; 0 at the end of the text */
    int index;     /* how many characters come before */
    int line;
    throng_vec2 position; /* of its top */
    float height;
    float advance; /* to the character's far side: negative where it runs from right to left */
} throng_caret;

/* The caret before the character that holds a byte. An offset past what is shown gives the end. */
THRONG_API throng_result throng_get_caret(throng_context *context, const throng_text_style *style, const char *string,
                                          size_t offset, throng_caret *caret);

/* The caret that is nearest to a point: where a click puts it. */
THRONG_API throng_result throng_find_caret(throng_context *context, const throng_text_style *style, const char *string,
                                           throng_vec2 point, throng_caret *caret);

/* Gives the caret before the character that lies under a point. False, where there is none, is no failure. */
THRONG_API bool throng_find_character(throng_context *context, const throng_text_style *style, const char *string,
                                      throng_vec2 point, throng_caret *caret);

typedef struct throng_glyph {
    throng_font font;     /* which may be a fallback */
    uint32_t id;          /* its number in that font; 0 for inline art and for a character that no font has */
    int character;        /* the index of the first that it shows, which a material sees as `part` */
    throng_vec2 position; /* of its origin, on the baseline */
} throng_glyph;

/* The shaped glyphs, line by line from left to right. Fills up to `capacity`, and returns how many there are, which may
 * be more. */
THRONG_API size_t throng_get_glyphs(throng_context *context, const throng_text_style *style, const char *string,
                                    throng_glyph *glyphs, size_t capacity);

/* ---- Keeping ---- */

typedef struct throng_text {
    uint32_t id;
} throng_text;

/* Lays a string out, and keeps it as a clip. Its fonts need not have loaded, and it follows their reloading. */
THRONG_API throng_text throng_create_text(throng_context *context, const throng_text_style *style, const char *string);

/* Replaces the style and the string, for every sprite and actor that shows the text. On failure they stay. */
THRONG_API throng_result throng_set_text(throng_context *context, throng_text text, const throng_text_style *style,
                                         const char *string);

/* Frees the text, and makes its clip stale. */
THRONG_API throng_result throng_destroy_text(throng_context *context, throng_text text);

/* The clip that shows the text, for any sprite, actor or mask. With a `reveal_rate` it plays once, and frame n shows n
 * characters. Its bounds, and what is hit or picked, are throng_text_metrics.box. */
THRONG_API throng_clip throng_get_text_clip(throng_context *context, throng_text text);

/* ---- Statistics ---- */

typedef struct throng_text_stats {
    uint64_t layouts;     /* how many times a string has been shaped, since the context was made */
    uint64_t cache_bytes; /* of RAM, for the strings that were used lately */
} throng_text_stats;

/* Cheap enough for every frame. */
THRONG_API throng_text_stats throng_get_text_stats(const throng_context *context);

#endif
