/* Small exports, written in short keys with ' for ". */
#ifndef TEST_ANIMATE_EXPORTS_H
#define TEST_ANIMATE_EXPORTS_H

#include "formats/reading.h"

#define SPRITE(name) "{'ASI':{'N':'" name "'}}"
#define INSTANCE(name, rest) "{'SI':{'SN':'" name "'," rest "}}"
#define GRAPHIC(name) INSTANCE(name, "'ST':'G'")
#define MOVIE(name) INSTANCE(name, "'ST':'MC'")
#define KEY(index, duration, elements) "{'I':" #index ",'DU':" #duration ",'E':[" elements "]}"
#define LABEL(index, name) "{'I':" #index ",'DU':1,'N':'" name "','E':[]}"
#define LAYER(keys) "{'FR':[" keys "]}"
#define STILL(elements) LAYER(KEY(0, 1, elements))
#define SYMBOL(name, layers) "{'SN':'" name "','TL':{'L':[" layers "]}}"

/* A symbol whose four frames show the four sprites. */
#define ABCD \
    SYMBOL("abcd", LAYER(KEY(0, 1, SPRITE("a")) "," KEY(1, 1, SPRITE("b")) "," KEY(2, 1, SPRITE("c")) "," KEY( \
                       3, 1, SPRITE("d"))))

void write_json(test_path folder, const char *name, const char *text);

/* A new folder at 25 frames a second. Its main timeline is "main", and its sprites are the pixels "a" to "d". */
test_path write_export(const char *main_layers, const char *symbols);

/* `frames` has each frame's sprites from the bottom up, with a space between frames and "-" for an empty one. */
void check_frames(const tg_sheet *sheet, const char *clip, const char *frames);

/* Each name is followed by its count of frames and a space, as in "idle/20 ". */
void check_clips(const tg_sheet *sheet, const char *clips);

#endif
