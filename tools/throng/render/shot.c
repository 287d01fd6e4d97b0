#include "shot.h"

#include "common/name_list.h"

/* A sum of floats may land this far past the whole pixel that was meant. */
static const double slack = 1e-3;

shot shot_of_image(uint32_t image) {
    return (shot){image, TG_NONE, TG_NONE};
}

static const tg_frame *frames_of(const tg_sheet *sheet, uint32_t clip) {
    return sheet->frames.items + sheet->clips.items[clip].frames.first;
}

shot shot_of_frame(const tg_sheet *sheet, uint32_t clip, uint32_t frame) {
    return (shot){tg_frame_image(sheet, &frames_of(sheet, clip)[frame]), clip, frame};
}

/* The pixels for each world unit that show a flip-book at its own size, or 0 for a cut-out clip. */
static float flip_book_scale(const tg_sheet *sheet, uint32_t clip) {
    float scale = 0;
    for (uint32_t i = 0; i < sheet->clips.items[clip].frames.count; i++) {
        uint32_t image = shot_of_frame(sheet, clip, i).image;
        if (image != TG_NONE) {
            scale = fmaxf(scale, sheet->images.items[image].density);
        } else if (frames_of(sheet, clip)[i].parts.count > 0) {
            return 0;
        }
    }
    return scale != 0 ? scale : 1;
}

static bool is_cut_out(const tg_sheet *sheet) {
    return sheet->clips.count > 0 && flip_book_scale(sheet, 0) == 0;
}

framing frame_clip(const tg_sheet *sheet, uint32_t clip) {
    float scale = flip_book_scale(sheet, clip);
    throng_rect bounds = tg_rect_of_box(sheet->clips.items[clip].bounds);
    framing box = {.scale = scale != 0 ? scale : 1};
    double left = (double)(bounds.x * box.scale);
    double top = (double)(bounds.y * box.scale);
    /* A flip-book keeps its pixels whole by letting its pivot fall between them. */
    box.left = scale != 0 ? left : floor(left + slack);
    box.top = scale != 0 ? top : floor(top + slack);
    box.width = fmax(ceil(left + (double)(bounds.width * box.scale) - box.left - slack), 1);
    box.height = fmax(ceil(top + (double)(bounds.height * box.scale) - box.top - slack), 1);
    return box;
}

framing frame_shot(const tg_sheet *sheet, shot what) {
    if (what.image == TG_NONE || (what.clip != TG_NONE && flip_book_scale(sheet, what.clip) == 0)) {
        return frame_clip(sheet, what.clip);
    }
    const tg_image *image = &sheet->images.items[what.image];
    return (framing){(double)-image->pivot.x, (double)-image->pivot.y, TG_MAX(image->width, 1),
                     TG_MAX(image->height, 1), image->density};
}

static bool fail_unknown(const tg_sheet *sheet, const char *path, const render_request *request, tg_error *error) {
    tg_suggestion suggestion = {.wanted = TG_OR(request->clip, request->image)};
    name_list all = {0};
    for (uint32_t i = 0; i < (request->clip ? sheet->clips.count : sheet->images.count); i++) {
        const char *name = request->clip ? sheet->clips.items[i].name : sheet->images.items[i].name;
        tg_suggest(&suggestion, name);
        name_list_add(&all, name);
    }
    return fail_no_such(path, request->clip ? "clip" : "image", &suggestion, &all, error);
}

static bool choose_image(const tg_sheet *sheet, const char *path, const render_request *request, shot *chosen,
                         tg_error *error) {
    uint32_t image = request->image ? tg_sheet_find_image(sheet, request->image) : (uint32_t)request->frame;
    *chosen = shot_of_image(image);
    if (image < sheet->images.count) {
        return true;
    }
    return request->image
               ? fail_unknown(sheet, path, request, error)
               : TG_FAIL(error, THRONG_ERROR_NOT_FOUND, "%s: there is no frame %u; it has %u, counted from 0", path,
                         image, sheet->images.count);
}

static bool choose_frame(const tg_sheet *sheet, const char *path, const render_request *request, shot *chosen,
                         tg_error *error) {
    uint32_t clip = request->clip ? tg_sheet_find_clip(sheet, request->clip) : 0;
    if (clip >= sheet->clips.count) {
        return request->clip ? fail_unknown(sheet, path, request, error)
                             : TG_FAIL(error, THRONG_ERROR_NOT_FOUND, "%s: it has no clip for --time to play", path);
    }
    uint32_t frame = (uint32_t)request->frame;
    if (request->has_time) {
        tg_moment moment = {.position = tg_clamp_position(throng_seconds(request->seconds))};
        tg_run run = tg_run_at(sheet->timings, clip, &moment);
        clip = run.clip;
        frame = tg_run_frame(&run, &moment);
    }
    const tg_clip *found = &sheet->clips.items[clip];
    if (frame >= found->frames.count) {
        return TG_FAIL(error, THRONG_ERROR_NOT_FOUND, "%s: clip \"%s\" has no frame %u; it has %u, counted from 0",
                       path, found->name, frame, found->frames.count);
    }
    *chosen = shot_of_frame(sheet, clip, frame);
    return true;
}

bool shot_choose(const tg_sheet *sheet, const char *path, const render_request *request, shot *chosen,
                 tg_error *error) {
    bool unchosen = !request->image && !request->has_frame && !request->contact;
    bool first_clip = unchosen && sheet->clips.count > 0 && (request->gif || is_cut_out(sheet));
    return request->clip || request->has_time || first_clip ? choose_frame(sheet, path, request, chosen, error)
                                                            : choose_image(sheet, path, request, chosen, error);
}
