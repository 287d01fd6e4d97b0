#include "bake/fields.h"

#include "content/sheet.h"

#include <stddef.h>
#include <string.h>

#define MEMBER(record, name, kind) .key = #name, .type = TG_FIELD_##kind, .offset = offsetof(record, name)
#define FIELD(name, kind) MEMBER(throng_bake_desc, name, kind)
#define LIST(name, item, table) FIELD(name, LIST), .size = sizeof(item), .members = (table)

static const char *const encodings[] = {"auto", "vertex", "bone", NULL};
static const char *const axes[] = {"x", "y", "z", "-x", "-y", "-z", NULL};
const char *const tg_surface_map_names[] = {"base_color",      "normal",    "emissive", "occlusion",
                                            "metal_roughness", "tint_mask", NULL};

static const tg_bake_field names[] = {{.key = "", .type = TG_FIELD_TEXT}, {0}};
static const tg_bake_field paths[] = {{.key = "", .type = TG_FIELD_PATH}, {0}};

static const tg_bake_field rule[] = {
    {MEMBER(throng_clip_rule, name, TEXT), .required = true},
    {MEMBER(throng_clip_rule, rename, TEXT)},
    {MEMBER(throng_clip_rule, mode, CHOICE), .words = tg_mode_names, .least = THRONG_MODE_LOOP},
    {0},
};

static const tg_bake_field bone_pair[] = {
    {MEMBER(throng_bone_pair, from, TEXT)},
    {MEMBER(throng_bone_pair, to, TEXT)},
    {0},
};

static const tg_bake_field event[] = {
    {MEMBER(throng_clip_event, clip, TEXT), .required = true},
    {MEMBER(throng_clip_event, name, TEXT), .required = true},
    {MEMBER(throng_clip_event, time, TIME), .required = true, .most = 46800},
    {0},
};

static const tg_bake_field picture[] = {
    {MEMBER(throng_picture_rule, path, PATH), .required = true},
    {MEMBER(throng_picture_rule, map, CHOICE), .words = tg_surface_map_names},
    {MEMBER(throng_picture_rule, material, TEXT)},
    {MEMBER(throng_picture_rule, skin, TEXT)},
    {0},
};

const tg_bake_field tg_bake_fields[] = {
    {FIELD(encoding, CHOICE), .words = encodings},
    {FIELD(max_error, FLOAT), .least = 1e-9F, .most = 1},
    {FIELD(detail_levels, INTEGER), .least = 1, .most = THRONG_MAX_DETAIL_LEVELS},
    {LIST(clip_files, char *, paths), .adds = true},
    {LIST(clips, char *, names)},
    {LIST(rules, throng_clip_rule, rule), .adds = true},
    {LIST(leave_out, char *, names), .adds = true},
    {LIST(tinted, char *, names)},
    {LIST(markers, char *, names)},
    {FIELD(root_motion, TEXT)},
    {LIST(bone_map, throng_bone_pair, bone_pair), .adds = true, .pairs = true},
    {LIST(events, throng_clip_event, event), .adds = true},
    {LIST(pictures, throng_picture_rule, picture), .adds = true},
    {FIELD(scale, FLOAT), .least = TG_MIN_SCALE, .most = TG_MAX_SCALE},
    {FIELD(up, CHOICE), .words = axes, .least = THRONG_AXIS_X},
    {FIELD(source_up, CHOICE), .words = axes, .least = THRONG_AXIS_X},
    {0},
};

_Static_assert(sizeof(throng_axis) == sizeof(int32_t), "an enum is read as an integer");

static size_t size_of(const tg_bake_field *field) {
    return field->type == TG_FIELD_BOOL   ? sizeof(bool)
           : field->type < TG_FIELD_TIME  ? sizeof(int32_t)
           : field->type == TG_FIELD_TIME ? sizeof(throng_time)
                                          : sizeof(void *);
}

tg_field_value tg_get_field(const tg_bake_field *field, const void *record) {
    tg_field_value value = {0};
    memcpy(&value, (const uint8_t *)record + field->offset, size_of(field));
    return value;
}

void tg_set_field(const tg_bake_field *field, void *record, tg_field_value value) {
    memcpy((uint8_t *)record + field->offset, &value, size_of(field));
}

size_t tg_list_length(const tg_bake_field *field, const void *list) {
    size_t length = 0;
    while (list && tg_get_field(field->members, (const uint8_t *)list + length * field->size).text) {
        length++;
    }
    return length;
}
