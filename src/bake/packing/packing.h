/* What the steps of packing share. */
#ifndef TG_BAKE_PACKING_PACKING_H
#define TG_BAKE_PACKING_PACKING_H

#include "bake/packing/packer.h"
#include "base/thread.h"
#include "files/os.h"
#include "formats/catalog_kinds.h"
#include "formats/pack/entries.h"

typedef struct tg_keyed_pixels {
    uint64_t key;
    tg_packed_bytes block;
} tg_keyed_pixels;

/* A path that a unit was built from, and the hash of its contents then. A unit's inputs make up its build key. */
typedef struct tg_build_input {
    char *name;
    bool listed, guessed, exact; /* see tg_dep */
    uint64_t digest;             /* 0 where it is missing */
} tg_build_input;

/* A file or folder, and what is made of it. */
typedef struct tg_unit {
    char *path;
    const char *name; /* the end of `path` */
    bool is_folder;
    uint32_t end; /* the first unit that is not inside it */
    tg_pack_action action;
    tg_file_role role;

    uint32_t kind, version; /* of its entry; a kind of 0 has none */
    TG_ARRAY(tg_packed_bytes) blocks;
    TG_ARRAY(tg_packed_bytes) map_blocks; /* of a map's stored form, which goes beside the sheet of its tiles */
    uint32_t glyphs;                      /* that were baked */
    TG_ARRAY(tg_keyed_pixels) pixels;
    tg_packed_bytes source; /* the bytes that the sheet was made from, where tg_keeps_source */
    tg_flat_sheet flat;
    TG_ARRAY(tg_build_input) inputs;
    bool cacheable; /* `inputs` is complete, so the next run may reuse the unit */
    bool reused;
    bool borrows_blocks; /* its blocks, pixels and source point into `earlier_bytes` */
    char *error_message;
    bool transient_error; /* it failed for lack of memory or by a failed read */

    bool is_part;        /* of another file */
    bool is_sheet_input; /* a sheet in another file refers to it */
    bool is_exact_input; /* its own bytes are needed to make such a sheet again: see tg_dep.exact */
    bool is_choice;      /* of the layers of another unit; no file has its path */
    bool is_listed;      /* it is one of the sheets that the art consists of */
    bool is_needed;      /* a map or a font is made from it, or loads it */
    bool is_unasked;     /* and that alone has brought it into the pack */
} tg_unit;

/* An image that a usage log recorded as drawn. */
typedef struct tg_logged_image {
    tg_pixel_ref ref;
    tg_area padded; /* its area on a page, with padding, relative to the top left of its stored pixels */
    int32_t width, height;
    uint64_t sections; /* a hash of those that drew it */
    uint32_t group;
} tg_logged_image;

typedef struct tg_section_image {
    uint32_t section, unit, image;
} tg_section_image;

typedef struct tg_packing {
    tg_pack_job *job;
    const throng_allocator *allocator;
    tg_error *error;
    TG_ARRAY(tg_unit) units; /* a folder comes before what it holds */
    uint32_t first_unbuilt;
    bool gathered;
    tg_names names;      /* numbered as the units are */
    tg_map seen_entries; /* a set, of all that the listed folders hold: see tg_is_known_missing */

    tg_pack earlier; /* the job's earlier pack, reading from `earlier_bytes` */
    uint8_t *earlier_bytes;
    tg_bytes build_keys; /* of the earlier pack */
    tg_map build_keys_by_unit;

    TG_ARRAY(tg_logged_image) logged; /* in order of first use */
    tg_map logged_by_key;             /* by tg_placement_key */
    tg_map drawn;                     /* the keys of their pixels */
    tg_names sections;
    TG_ARRAY(tg_section_image) section_images;

    tg_monitor *monitor; /* guards the job's callbacks, its report and all below */
    uint32_t done;
    bool out_of_memory;
} tg_packing;

/* ---- gather.c ---- */

bool tg_gather_units(tg_packing *packing);
bool tg_add_unit(tg_packing *packing, const char *path, bool is_folder);
bool tg_gather_needed(tg_packing *packing, const char *path); /* unless it is excluded, or there already */
void tg_unit_clear(const tg_packing *packing, tg_unit *unit);

/* A path's name in the pack, or NULL for one outside the root. */
const char *tg_name_in_pack(const tg_packing *packing, const char *path);
tg_pack_action tg_pack_action_for(const tg_packing *packing, const char *path);

/* NULL where there is none. Takes NULL. */
tg_unit *tg_unit_named(const tg_packing *packing, const char *name);

/* Whether the listing of its folder has shown that there is no such file. False where it would take a stat to tell. */
bool tg_is_known_missing(const tg_packing *packing, const char *path);

/* Sets `is_part` and `is_listed`, once every unit is built. */
bool tg_classify_units(tg_packing *packing);

/* ---- needs.c ---- */

/* Adds the units that the maps and fonts among these built ones need, and sets `is_needed`. */
bool tg_gather_needs(tg_packing *packing, uint32_t first, uint32_t end);

/* ---- units.c, on any thread; files before folders ---- */

void tg_build_unit(tg_packing *packing, tg_unit *unit);

/* ---- choices.c ---- */

/* Adds and builds a unit for each choice of layers that the job or a log names. Call it once the others are classified.
 */
bool tg_add_choices(tg_packing *packing);

/* ---- build_keys.c ---- */

/* Neither can fail: at worst nothing is reused. The second needs the units. */
void tg_read_earlier_pack(tg_packing *packing);
void tg_index_build_keys(tg_packing *packing);

void tg_put_build_keys(const tg_packing *packing, tg_output *output);

/* Takes the unit from the earlier pack, if its inputs are as they were. After a failure, call tg_unit_clear. */
bool tg_reuse_unit(tg_packing *packing, tg_unit *unit);

/* `own` is the unit's own file, where that has been read. */
bool tg_record_inputs(tg_packing *packing, tg_unit *unit, const tg_dep_list *deps, tg_bytes own, tg_error *error);

/* ---- pages.c ---- */

/* Equal pixels share a placement where their padding is equal too. */
uint64_t tg_placement_key(const tg_packing *packing, const tg_flat_sheet *flat, uint32_t image);

/* Replays the usage logs, and places the images that they drew on pages. */
bool tg_plan_pages(tg_packing *packing);

/* ---- assemble.c ---- */

enum { TG_ENTRY_NAME_SIZE = TG_PATH_SIZE + sizeof "/" TG_FOLDER_SHEET };

/* The name of the unit's entry. For a folder it is written to `buffer`. */
const char *tg_entry_name(const tg_unit *unit, char buffer[TG_ENTRY_NAME_SIZE]);

/* Whether the pack holds the unit's own file beside its sheet. Needs its inputs. */
bool tg_keeps_source(const tg_packing *packing, const tg_unit *unit);

bool tg_assemble_pack(tg_packing *packing, tg_bytes *file);

#endif
