/* throng sprites: from a rigged model to a sprite sheet. */
#include "sprites.h"

#include "common/models.h"
#include "files/path.h"
#include "formats/assimp/assimp.h"

#include <stdlib.h>

static void show_baking(void *job, const char *clip, double fraction) {
    show_progress(&((sprite_job *)job)->bar, "baking", clip, fraction);
}

/* Only the full mesh is drawn, so no other level is made. */
static bool load(sprite_job *job, sprite_request *asked, bool baked_already, tg_dep_list *deps, tg_error *error) {
    tg_reader reader = job->from->reader;
    reader.deps = deps;
    tg_bake_job bake = {.reader = &reader, .foreign = TG_ASSIMP_DECODER, .progress = show_baking, .user = job};
    asked->clips.items[asked->clips.count] = NULL;
    if (!baked_already) {
        bake.desc = (throng_bake_desc){.detail_levels = 1, .clips = asked->clips.count ? asked->clips.items : NULL};
    }
    bake.desc.root_motion = asked->root_motion;
    return tg_load_model(&bake, job->from->path, &job->model, error);
}

static void summarize(const sprite_job *job) {
    printf("%s\n  clips: %u\n  directions: %u\n  frames: %u, stored as %u\n  cell: %d x %d\n  pixels to a unit: %.4g\n",
           job->asked->output, job->clips.count, job->direction_count, job->frame_count * job->direction_count,
           job->cells.count, job->cell_area.width, job->cell_area.height,
           (double)job->directions[0].camera.pixels_per_unit);
}

static bool make_sprites(sprite_job *job, sprite_request *asked, tg_error *error) {
    tg_dep_list deps = {0};
    bool baked_already = model_file_at(&job->from->reader, job->from->path) == TG_MODEL_PACK;
    bool loaded = check_outputs(job, &deps, 0, error) && load(job, asked, baked_already, &deps, error);
    bool made =
        loaded && check_outputs(job, &deps, 1, error) && plan_sprites(job, baked_already, error) &&
        draw_cells(job, error) &&
        (job->cells.count > 0 || TG_FAIL_FILE(error, THRONG_ERROR_ARGUMENT, job->from->path,
                                              "every frame is blank; raise --size or --scale, or change --pitch")) &&
        save_outputs(job, &deps, error);
    clear_progress(&job->bar);
    if (made) {
        summarize(job);
    }
    for (uint32_t i = 0; i < job->cells.count; i++) {
        tg_free(job->allocator, job->cells.items[i].pixels);
    }
    TG_FREE_ALL(job->allocator, job->cells.items, job->frame_cells, job->clips.items, job->markers.items);
    if (loaded) {
        tg_model_release(&job->model);
    }
    tg_dep_list_release(job->allocator, &deps);
    return made;
}

static int run(const cli *line, sprite_request *asked) {
    if (!tg_path_ends_with(asked->output, SHEET_ENDING) || strlen(asked->output) > TG_PATH_SIZE - 32) {
        return cli_bad_usage(line, "the output's name must end in " SHEET_ENDING);
    }
    if (asked->depfile && (strcmp(asked->depfile, asked->output) == 0 || tg_path_ends_with(asked->depfile, ".png"))) {
        return cli_bad_usage(line, "--depfile needs a name other than the outputs'");
    }
    if (asked->clips.count == CLI_LONGEST_LIST) {
        return cli_bad_usage(line, "--clip is given too often; * in a name matches many");
    }
    source from;
    tg_error error;
    if (!source_open(&from, line->arguments[0], &error)) {
        return cli_bad_input(&error);
    }
    sprite_job job = {asked, &from, &from.allocator, .bar = start_progress()};
    bool made = make_sprites(&job, asked, &error);
    source_close(&from);
    return made ? CLI_SUCCESS : cli_bad_input(&error);
}

COMMAND(sprites) {
    sprite_request asked = {.directions = 8,
                            .size = 96,
                            .fps = 12,
                            .pitch = 30,
                            .light_azimuth = -40,
                            .light_elevation = 50,
                            .sun = 1,
                            .ambient = 1};
    const cli_option options[] = {
        {"output", "NAME.sheet.json", "where to write; the pictures go beside it", .letter = 'o', .text = &asked.output,
         .required = true},
        {"directions", "N", "how many ways the model faces (8)", .integer = &asked.directions, .least = 1,
         .most = MAX_DIRECTIONS},
        {"mirror", NULL, "leave out those that face left, for the game to mirror", .flag = &asked.mirror},
        {"size", "PIXELS", "the side of the square that every frame fits in (96)", .integer = &asked.size, .least = 8,
         .most = LARGEST_CELL},
        {"scale", "PIXELS", "in place of that, pixels for each unit of the model", .number = &asked.scale,
         .least = 1e-6, .most = 1e6, .excludes = "size"},
        {"fps", "N", "frames a second (12)", .integer = &asked.fps, .least = 1, .most = 240},
        {"pitch", "DEGREES", "how far the camera looks down, from 0 for a side view to 90 (30)", .number = &asked.pitch,
         .least = -90, .most = 90},
        {"perspective", "DEGREES", "the angle that the model fills; 0 is orthographic (0)",
         .number = &asked.field_of_view, .least = 0, .most = 60},
        {"turn", "DEGREES", "turn the model clockwise, for one that does not face +z", .number = &asked.turn,
         .least = -360, .most = 360},
        {"clip", "NAME", "draw this clip; with none named, all are drawn", .list = &asked.clips},
        {"once", "CLIP", "play this clip once, and end on its last pose", .list = &asked.once},
        {"hide", "MESH", "leave out a mesh", .list = &asked.hidden},
        {"skin", "NAME", "draw the model in this skin", .text = &asked.skin},
        {"root-motion", "BONE", "take out this bone's travel; '*' finds the bone", .text = &asked.root_motion},
        {"light-azimuth", "DEGREES", "where the sun is, from behind the camera towards its right (-40)",
         .number = &asked.light_azimuth, .least = -360, .most = 360},
        {"light-elevation", "DEGREES", "how high the sun is (50)", .number = &asked.light_elevation, .least = 10,
         .most = 90},
        {"sun", "STRENGTH", "of the sun (1)", .number = &asked.sun, .least = 0, .most = 16},
        {"ambient", "STRENGTH", "of the light from all round (1)", .number = &asked.ambient, .least = 0, .most = 16},
        {"unlit", NULL, "keep the plain colours, for the game to light by the normals", .flag = &asked.unlit,
         .excludes = "sun|ambient"},
        {"shadow", "OPACITY", "of the sun's shadow on the ground (0)", .number = &asked.shadow, .least = 0, .most = 1},
        {"pixel-art", NULL, "hard edges, and light in three bands", .flag = &asked.pixel_art},
        {"outline", "RRGGBB", "draw a line one pixel wide around the model", .color = &asked.outline,
         .given = &asked.outlined},
        {"marker", "BONE", "keep this marker; with none named, all are kept", .list = &asked.markers},
        {"no-markers", NULL, "keep none", .flag = &asked.no_markers, .excludes = "marker"},
        {"no-normals", NULL, "write no normal maps", .flag = &asked.no_normals},
        {"no-mask", NULL, "write no tint masks", .flag = &asked.no_mask},
        {"depfile", "FILE", "write what the sheet was made from, for Make or Ninja", .text = &asked.depfile},
    };
    cli line = {.program = "throng sprites",
                .usage = "MODEL -o NAME.sheet.json [OPTION]...",
                .about = "Draws each clip of a model from every direction, and writes a sheet file and its pictures. "
                         "It needs no GPU.\nAn option that takes a clip, mesh or bone may be repeated, and * in a name "
                         "matches any text.",
                .options = options,
                .option_count = TG_COUNT(options),
                .argument = "MODEL"};
    return cli_parse(&line, argc, argv) ? run(&line, &asked) : line.status;
}
