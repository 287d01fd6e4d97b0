/* The list of frames that TexturePacker's JSON and Aseprite's have in common: an array, or an object keyed by name. */
#ifndef TG_FORMATS_ATLAS_JSON_FRAMES_H
#define TG_FORMATS_ATLAS_JSON_FRAMES_H

#include "formats/json.h"
#include "formats/packed.h"

/* The first has no value where the list is empty or no list at all, and neither has the one after the last. */
tg_node tg_json_first_frame(tg_node frames);
tg_node tg_json_next_frame(tg_node frame);

/* Whether the root has a list of frames, and which of the two programs' it is. */
bool tg_json_has_frames(const tg_json *json);
bool tg_json_is_from_aseprite(const tg_json *json);

/* Checks the list, and opens the picture that `page` describes with its "image" and "size". */
bool tg_json_open_page(tg_unpacker *unpacker, tg_node page, tg_node frames, bool one_of_several, tg_error *error);

/* Empty where it has none. */
const char *tg_json_frame_name(tg_node frame);

bool tg_json_region(tg_node frame, tg_packed_region *region, tg_error *error);

/* A number, rounded; an object of "x", "y", "w" and "h"; and one of "x" and "y". */
bool tg_json_pixel(tg_node node, int32_t *pixel, tg_error *error);
bool tg_json_area(tg_node node, tg_area *area, tg_error *error);
bool tg_json_point(tg_node node, throng_vec2 *point, tg_error *error);

#endif
