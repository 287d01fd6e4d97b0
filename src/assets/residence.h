/* Getting an image's pixels onto the GPU, and taking them off. */
#ifndef TG_ASSETS_RESIDENCE_H
#define TG_ASSETS_RESIDENCE_H

#include "assets/pieces.h"
#include "atlas/atlas.h"

typedef enum tg_presence {
    TG_PRESENT, /* and safe until the atlas's pass ends */
    TG_LATE,    /* on its way, or failed and reported */
    TG_NO_ROOM
} tg_presence;

typedef struct tg_upload_rules {
    tg_urgency urgency;
    size_t allowance;   /* the frame's pixel bytes may come to this; SIZE_MAX is no limit */
    bool in_background; /* never wait for a file */
    int32_t priority;
} tg_upload_rules;

/* Those for what is being drawn. */
tg_upload_rules tg_rules_for_drawing(const throng_context *context);

tg_atlas_listener tg_residence_listener(throng_context *context);

/* Of a bound slot that owns its art. */
bool tg_is_resident(const throng_context *context, uint32_t slot);

bool tg_is_pinned(const tg_image_slot *image);

/* The common case, quickly: marks an image that is whole on a page as used, and returns its cells; otherwise 0. */
uint32_t tg_use_if_on_page(throng_context *context, uint32_t slot);

/* Reports it under the image's name, and gives TG_LATE. */
tg_presence tg_upload_failed(throng_context *context, uint32_t slot, tg_error *error);

/* The slot must have its rows. */
tg_presence tg_make_resident(throng_context *context, uint32_t slot, uint32_t piece, const tg_upload_rules *rules);

/* Of an image with its own texture, once the piece is present. It moves when a tile is next placed. */
const tg_texture *tg_own_texture(const throng_context *context, uint32_t slot, uint32_t piece);

/* The whole untrimmed image in a plain texture, for a material. The texture is NULL until it is present. */
tg_presence tg_make_material_texture(throng_context *context, uint32_t slot, tg_urgency urgency);
const tg_texture *tg_material_texture(const throng_context *context, uint32_t slot);

/* After the pin of the image or of its sheet has changed. */
void tg_residence_repin(throng_context *context, uint32_t slot);

/* Around a change of content: retire while the old is bound, and rebind once the new is. With `keep_old`, what is on
 * show stays until its replacement has arrived. Retiring alone takes the image off the GPU. */
void tg_residence_retire(throng_context *context, uint32_t slot, bool keep_old);
void tg_residence_rebind(throng_context *context, uint32_t slot);

#endif
