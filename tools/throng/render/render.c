#include "command.h"

#include "common/catalog.h"
#include "common/overwrite.h"
#include "common/png.h"
#include "files/path.h"
#include "formats/assimp/assimp.h"
#include "gif.h"
#include "painter.h"

#include <stdlib.h>

bool save_still(const canvas *picture, const render_request *request, tg_error *error) {
    if (!request->gif) {
        return png_save_signed(request->output, RENDER_SIGNATURE, picture->pixels, picture->width, picture->height,
                               error);
    }
    gif_writer gif;
    bool saved = gif_begin(&gif, request->output, picture->width, picture->height, 1, error) &&
                 gif_add_frame(&gif, picture->pixels, THRONG_SECOND, error) && gif_save(&gif, error);
    gif_release(&gif);
    return saved;
}

static bool paint_and_save(painter *p, shot chosen, const render_request *request, tg_error *error) {
#if THRONG_WITH_PARTICLES
    if (request->effect) {
        return save_effect(p, request, error);
    }
#endif
    if (request->gif && chosen.clip != TG_NONE && !request->has_frame && !request->has_time && !request->contact) {
        return save_animation(p, chosen.clip, request->output, error);
    }
    canvas picture = {0};
    bool saved = (request->contact ? paint_contact_sheet(p, chosen.clip, &picture, error)
                                   : painter_paint_shot(p, chosen, frame_shot(p->data, chosen), &picture, error)) &&
                 save_still(&picture, request, error);
    free(picture.pixels);
    return saved;
}

static bool render_sheet(const source *from, const render_request *request, tg_error *error) {
    tg_dep_list deps = {0};
    tg_reader reader = from->reader;
    reader.deps = &deps;
    tg_sheet data;
    bool ok = tg_read_sheet(&reader, from->path, &data, error);
    if (ok) {
        tg_sheet_drop_pixels(&data);
        shot chosen = {0};
        painter p = {0};
        ok = check_not_input(from, &deps, request->output, error) &&
             (request->effect || shot_choose(&data, from->path, request, &chosen, error)) &&
             painter_open(&p, from, &data, request->linear, error) && paint_and_save(&p, chosen, request, error);
        painter_close(&p);
        tg_sheet_release(&data);
    }
    tg_dep_list_release(&from->allocator, &deps);
    return ok;
}

static int render_source(source *from, const render_request *request) {
    tg_error error;
    bool picked = source_pick_from_pack(from, request->sheet);
    const path_handler *handler = find_handler(from, &request->text);
    if (!handler && !picked) {
        if (!catalog_choose(from, request->sheet, &error)) {
            return cli_bad_input(&error);
        }
        picked = true;
        handler = find_handler(from, &request->text);
    }
    const int status = check_options_apply(request->line, from, handler, request->level || request->hidden_layers.count,
                                           &request->text);
    if (status != CLI_SUCCESS) {
        return status;
    }
    if (!handler) {
        return render_sheet(from, request, &error) ? CLI_SUCCESS : cli_bad_input(&error);
    }
    if (request->effect) {
        return cli_bad_usage(request->line, "effects belong to a sheet, and %s is none", from->path);
    }
    render_request narrowed = *request;
    narrowed.sheet = picked ? NULL : request->sheet;
    return handler->render(from, &narrowed);
}

static int render(const render_request *request) {
    source from;
    tg_error error;
    if (!source_open(&from, request->path, &error)) {
        return cli_bad_input(&error);
    }
    if (!check_not_art(&from, TG_ASSIMP_DECODER, request->output, &error)) {
        source_close(&from);
        return cli_bad_input(&error);
    }
    const int status = render_source(&from, request);
    source_close(&from);
    return status;
}

COMMAND(render) {
    render_request request = {0};
    const cli_option options[] = {
        {"output", "OUT.png", "the file to write; OUT.gif holds a whole clip", .letter = 'o', .text = &request.output,
         .required = true},
        {"sheet", "NAME", "pick one from a folder, zip or pack that holds several", .text = &request.sheet},
        {"image", "NAME", "draw this image", .text = &request.image, .excludes = "clip|frame|time"},
        {"clip", "NAME", "draw from this clip", .text = &request.clip},
#if THRONG_WITH_PARTICLES
        {"effect", "NAME", "draw this particle effect", .text = &request.effect,
         .excludes = "image|clip|frame|contact"},
#endif
        {"frame", "N", "the clip's stored frame or, with no clip, the file's image, from 0", .integer = &request.frame,
         .most = HUGE_VAL, .given = &request.has_frame, .excludes = "time"},
        {"time", "SECONDS", "the frame shown then, by the play mode; with no clip, in the first",
         .number = &request.seconds, .most = HUGE_VAL, .given = &request.has_time},
        {"contact", NULL, "every image, or the clip's frames, with names, pivots, markers and cuts",
         .flag = &request.contact, .excludes = "image|frame|time"},
        {"linear", NULL, "filter transformed parts smoothly, in place of taking the nearest pixel",
         .flag = &request.linear},
        {"level", "NAME", "which level of an LDtk project (the first)", .text = &request.level},
        {"hide-layer", "NAME", "leave out a map's layer or group", .list = &request.hidden_layers},
        TEXT_OPTIONS(&request.text, "image|clip|frame|time|contact|level|hide-layer"),
    };
    cli line = {.program = "throng render",
                .usage = "PATH -o OUT.png [--sheet NAME] [--image NAME | --clip NAME] [--frame N | --time SECONDS]",
                .about = "Draws through GL, with no window: at 1:1, on the untrimmed canvas, over transparency.\n"
                         "With nothing picked, that is the first image, or the start of a cut-out's first clip.\n"
                         "A map is drawn whole, and a font as the --text that you give, in white.",
                .options = options,
                .option_count = TG_COUNT(options),
                .argument = "PATH"};
    if (!cli_parse(&line, argc, argv)) {
        return line.status;
    }
    request.line = &line;
    request.path = line.arguments[0];
    request.gif = tg_path_ends_with(request.output, ".gif");
    if (!request.gif && !tg_path_ends_with(request.output, ".png")) {
        return cli_bad_usage(&line, "the output's name must end in .png or .gif, and \"%s\" does not", request.output);
    }
    return render(&request);
}
