/* throng bake: from a rigged model to a pack. */
#include "describe.h"
#include "viewer.h"

#include "bake/bake.h"
#include "bake/fields.h"
#include "common/overwrite.h"
#include "common/progress.h"
#include "files/save.h"
#include "formats/assimp/assimp.h"
#include "formats/format.h"
#include "formats/pack/model_entry.h"

#include <stdlib.h>

typedef struct request {
    const char *output, *root_motion;
    int encoding, levels, max_texture_size;
    int up, source_up; /* -1 where it is not given */
    double max_error, scale;
    bool no_settings;
    cli_list clips, clip_files, renames, modes, leave_out, tinted, markers, bone_texts, event_texts, picture_texts;
    throng_clip_rule rules[2 * CLI_LONGEST_LIST + 1];
    throng_bone_pair bone_map[CLI_LONGEST_LIST];
    throng_clip_event events[CLI_LONGEST_LIST];
    throng_picture_rule pictures[CLI_LONGEST_LIST];
    const throng_allocator *allocator;
    tg_names texts; /* the names in those */
} request;

static void show_baking(void *bar, const char *clip, double fraction) {
    show_progress(bar, "baking", clip, fraction);
}

/* Ends the list with NULL. An empty one is the default. */
static const char *const *list_of(cli_list *list) {
    list->items[list->count] = NULL;
    return list->count ? list->items : NULL;
}

/* A copy of the text up to `end`, which lasts as long as the request. NULL where that is NULL, or leaves nothing. */
static const char *part_of(request *asked, const char *text, const char *end) {
    char *part = end && end > text ? tg_copy_text(asked->allocator, text) : NULL;
    if (!part) {
        return NULL;
    }
    part[end - text] = 0;
    uint32_t number = tg_names_add(asked->allocator, &asked->texts, part);
    tg_free(asked->allocator, part);
    return number == TG_NONE ? NULL : asked->texts.texts.items[number];
}

static bool add_rename(request *asked, const char *text, int index) {
    const char *equals = strrchr(text, '=');
    throng_clip_rule *rule = &asked->rules[index];
    rule->name = part_of(asked, text, equals);
    return rule->name && *(rule->rename = equals + 1);
}

static bool add_mode(request *asked, const char *text, int index) {
    const char *equals = strrchr(text, '=');
    throng_clip_rule *rule = &asked->rules[asked->renames.count + index];
    rule->name = part_of(asked, text, equals);
    for (throng_mode mode = THRONG_MODE_LOOP; rule->name && mode <= THRONG_MODE_MANUAL; mode++) {
        rule->mode = strcmp(equals + 1, mode_name(mode)) == 0 ? mode : rule->mode;
    }
    return rule->mode != THRONG_MODE_DEFAULT;
}

static bool add_bone_pair(request *asked, const char *text, int index) {
    const char *equals = strrchr(text, '=');
    asked->bone_map[index] = (throng_bone_pair){part_of(asked, text, equals), equals ? equals + 1 : NULL};
    return asked->bone_map[index].from != NULL;
}

static bool add_event(request *asked, const char *text, int index) {
    const char *equals = strrchr(text, '=');
    const char *at = equals ? strrchr(equals, '@') : NULL;
    char *end = NULL;
    double seconds = at ? strtod(at + 1, &end) : -1;
    if (!at || end == at + 1 || *end || !(seconds >= 0 && seconds < 1e6)) {
        return false;
    }
    throng_clip_event *event = &asked->events[index];
    *event = (throng_clip_event){part_of(asked, text, equals), part_of(asked, equals + 1, at), throng_seconds(seconds)};
    return event->clip && event->name;
}

/* The value after ",KEY=", which runs to the other key or to the end. */
static const char *picture_detail(request *asked, const char *key, const char *other) {
    const char *value = key ? strchr(key, '=') + 1 : NULL;
    return value ? part_of(asked, value, other && other > key ? other : strchr(key, 0)) : NULL;
}

static bool add_picture(request *asked, const char *text, int index) {
    const char *equals = strchr(text, '=');
    const char *map = part_of(asked, text, equals);
    throng_picture_rule *rule = &asked->pictures[index];
    while (map && tg_surface_map_names[rule->map] && strcmp(map, tg_surface_map_names[rule->map]) != 0) {
        rule->map++;
    }
    if (!map || !tg_surface_map_names[rule->map]) {
        return false;
    }
    const char *material = strstr(equals, ",material=");
    const char *skin = strstr(equals, ",skin=");
    const char *end = material ? material : strchr(text, 0);
    rule->path = part_of(asked, equals + 1, skin && skin < end ? skin : end);
    rule->material = picture_detail(asked, material, skin);
    rule->skin = picture_detail(asked, skin, material);
    return rule->path && !material == !rule->material && !skin == !rule->skin;
}

static int check_request(const cli *line, request *asked) {
    const struct {
        const cli_list *list;
        bool (*add)(request *asked, const char *text, int index);
        const char *form;
    } compounds[] = {
        {&asked->renames, add_rename, "--rename takes OLD=NEW"},
        {&asked->modes, add_mode, "--play takes CLIP=loop, once, pingpong or manual"},
        {&asked->bone_texts, add_bone_pair, "--map-bone takes FROM=TO"},
        {&asked->event_texts, add_event, "--event takes CLIP=NAME@SECONDS"},
        {&asked->picture_texts, add_picture,
         "--picture takes MAP=PATH, where MAP is base_color, normal, emissive, occlusion, metal_roughness or "
         "tint_mask"},
    };
    for (size_t i = 0; i < line->option_count; i++) {
        if (line->options[i].list && line->options[i].list->count == CLI_LONGEST_LIST) {
            return cli_bad_usage(line, "--%s is given too often; * in a name matches many", line->options[i].name);
        }
    }
    for (size_t kind = 0; kind < TG_COUNT(compounds); kind++) {
        for (int i = 0; i < compounds[kind].list->count; i++) {
            const char *text = compounds[kind].list->items[i];
            if (!compounds[kind].add(asked, text, i)) {
                return cli_bad_usage(line, "%s, not \"%s\"", compounds[kind].form, text);
            }
        }
    }
    return CLI_SUCCESS;
}

static bool save_pack(const source *from, const tg_model *model, const char *output, tg_error *error) {
    tg_pack_writer writer = {.allocator = &from->allocator};
    tg_bytes file = {0};
    char *name = tg_copy_stem(&from->allocator, from->path);
    bool saved = (name || TG_FAIL_MEMORY(error)) && tg_pack_add_model(&writer, name, model, error) &&
                 tg_pack_finish(&writer, &file, error) && tg_save_file(output, file.data, file.size, error);
    tg_free(&from->allocator, name);
    tg_free(&from->allocator, file.data);
    tg_pack_writer_release(&writer);
    return saved;
}

static bool bake(const source *from, request *asked, tg_error *error) {
    progress_bar bar = start_progress();
    tg_bake_job job = {.reader = &from->reader, .foreign = TG_ASSIMP_DECODER, .progress = show_baking, .user = &bar};
    job.desc = (throng_bake_desc){.encoding = (throng_encoding)asked->encoding,
                                  .max_error = (float)asked->max_error,
                                  .detail_levels = (uint32_t)asked->levels,
                                  .clip_files = list_of(&asked->clip_files),
                                  .clips = list_of(&asked->clips),
                                  .rules = asked->rules,
                                  .leave_out = list_of(&asked->leave_out),
                                  .tinted = list_of(&asked->tinted),
                                  .markers = list_of(&asked->markers),
                                  .root_motion = asked->root_motion,
                                  .bone_map = asked->bone_map,
                                  .events = asked->events,
                                  .pictures = asked->pictures,
                                  .scale = (float)asked->scale,
                                  .up = (throng_axis)(asked->up + 1),
                                  .source_up = (throng_axis)(asked->source_up + 1),
                                  .no_settings = asked->no_settings};
    tg_rig rig;
    tg_model model;
    if (!tg_read_rig(&job, from->path, &rig, error)) {
        return false;
    }
    bool baked = tg_bake(&job, from->path, &rig, &model, error);
    tg_rig_release(&rig);
    clear_progress(&bar);
    if (!baked) {
        return false;
    }
    bool saved =
        (tg_model_fits(&model, (uint32_t)asked->max_texture_size, error) || TG_FAIL_IN(error, "%s", from->path)) &&
        save_pack(from, &model, asked->output, error);
    if (saved) {
        describe_model(&model, job.reason);
    }
    tg_model_release(&model);
    return saved;
}

static int run(const cli *line, request *asked) {
    source from;
    tg_error error;
    if (!source_open(&from, line->arguments[0], &error)) {
        return cli_bad_input(&error);
    }
    asked->allocator = &from.allocator;
    int status = check_request(line, asked);
    if (status == CLI_SUCCESS &&
        !(check_not_model_input(&from, asked->output, &error) &&
          check_output_kind(asked->output, tg_is_pack_file, "a pack", &error) && bake(&from, asked, &error))) {
        status = cli_bad_input(&error);
    }
    tg_names_release(&from.allocator, &asked->texts);
    source_close(&from);
    return status;
}

COMMAND(bake) {
    static request asked;
    asked.max_texture_size = 16384;
    asked.up = asked.source_up = -1;
    const cli_option options[] = {
        {"output", "OUT.throng", "where to write", .letter = 'o', .text = &asked.output, .required = true},
        {"mode", "auto|vertex|bone", "the encoding; auto picks, and says why", .choice = &asked.encoding},
        {"max-error", "FRACTION", "how far a vertex may stray, over the rest pose's diagonal (0.005)",
         .number = &asked.max_error, .least = 1e-9, .most = 1},
        {"clip", "NAME", "keep this clip; with none named, all are kept", .list = &asked.clips},
        {"clips-from", "FILE", "add a file's clips, retargeted to this skeleton", .list = &asked.clip_files},
        {"map-bone", "FROM=TO", "let the model's bone TO follow a clip file's FROM", .list = &asked.bone_texts},
        {"rename", "OLD=NEW", "rename a clip", .list = &asked.renames},
        {"play", "CLIP=MODE", "loop (the default), once, pingpong or manual", .list = &asked.modes},
        {"event", "CLIP=NAME@SECONDS", "put a named event on a clip", .list = &asked.event_texts},
        {"leave-out", "NAME", "leave out a mesh, or all that hangs from a node", .list = &asked.leave_out},
        {"tint", "MATERIAL", "let only this material take a member's tint", .list = &asked.tinted},
        {"picture", "MAP=PATH", "give materials a map; ,material=NAME and ,skin=NAME may follow",
         .list = &asked.picture_texts},
        {"marker", "BONE", "keep this node as a marker; with none named, all bones are", .list = &asked.markers},
        {"root-motion", "BONE", "take out this bone's travel for the game to apply; '*' finds the bone",
         .text = &asked.root_motion},
        {"scale", "FACTOR", "multiply every length", .number = &asked.scale, .least = 1e-6, .most = 1e6},
        {"up", "x|y|z|-x|-y|-z", "turn the model so that this axis is up", .choice = &asked.up},
        {"source-up", "x|y|z|-x|-y|-z", "what is up in MODEL, where it says otherwise", .choice = &asked.source_up},
        {"no-settings", NULL, "pass over the settings file beside the model", .flag = &asked.no_settings},
        {"levels", "N", "make at most this many levels of detail (4)", .integer = &asked.levels, .least = 1,
         .most = THRONG_MAX_DETAIL_LEVELS},
        {"max-texture-size", "N", "refuse what a GPU with this limit could not hold (16384)",
         .integer = &asked.max_texture_size, .least = 1, .most = 65536},
    };
    cli line = {.program = "throng bake",
                .usage = "MODEL -o OUT.throng [OPTION]...",
                .about = "Bakes a glTF, GLB, FBX or COLLADA model into a pack for crowds. An option that takes a name "
                         "may be repeated,\nand * in a name matches any text. Settings may also be kept in "
                         "NAME.bake.json, beside the model.",
                .options = options,
                .option_count = TG_COUNT(options),
                .argument = "MODEL"};
    return cli_parse(&line, argc, argv) ? run(&line, &asked) : line.status;
}
