/* throng info for a font, and for a text in it. */
#include "render.h"

#include "common/maps_and_fonts.h"
#include "common/terminal.h"
#include "formats/font/font_file.h"
#include "measure.h"

static const char *const kind_names[] = {"outline", "bitmap", "baked"};

static bool measure(const source *from, const text_request *text, throng_text_metrics *metrics, tg_error *error) {
    painter p;
    throng_text_style style;
    const bool measured = painter_open_without_gl(&p, from, error) && measure_text(&p, text, &style, metrics, error);
    painter_close(&p);
    return measured;
}

static void describe_font_as_json(const char *path, const throng_font_info *font, const throng_text_metrics *text) {
    json_writer json = {.out = stdout};
    json_begin_object(&json, NULL, JSON_LINES);
    json_put_text(&json, "path", path);
    json_put_text(&json, "name", font->name);
    json_put_text(&json, "kind", kind_names[font->kind]);
    json_put_number(&json, "face_count", font->face_count);
    json_put_number(&json, "glyph_count", font->glyph_count);
    json_put_float(&json, "size", font->size);
    json_put_float(&json, "ascent", font->ascent);
    json_put_float(&json, "descent", font->descent);
    json_put_float(&json, "line_height", font->line_height);
    json_put_bool(&json, "crisp", font->crisp);
    if (text) {
        json_begin_object(&json, "text", JSON_ONE_LINE);
        json_put_float(&json, "width", text->box.width);
        json_put_float(&json, "height", text->box.height);
        json_put_float(&json, "baseline", text->baseline);
        json_put_number(&json, "lines", text->lines);
        json_end_object(&json);
    }
    json_end_object(&json);
}

static void describe_font(const char *path, const throng_font_info *font, const throng_text_metrics *text) {
    print_sanitized(stdout, "%s: %s font%s%s, with %u glyph%s\n", path, kind_names[font->kind], *font->name ? " " : "",
                    font->name, font->glyph_count, plural(font->glyph_count));
    if (font->face_count > 1) {
        printf("faces    %u, of which this is the first\n", font->face_count);
    }
    if (font->size > 0) {
        print_sanitized(stdout, "size     %g pixels%s\n", (double)font->size, font->crisp ? ", crisp" : "");
    }
    printf("in ems   ascent %.4g, descent %.4g, line height %.4g\n", (double)font->ascent, (double)font->descent,
           (double)font->line_height);
    if (text) {
        print_sanitized(stdout, "text     %g by %g pixels, in %d line%s\n", (double)text->box.width,
                        (double)text->box.height, text->lines, plural((size_t)text->lines));
    }
}

static bool is_font(const source *from) {
    return role_of(&from->reader, from->path) == TG_ROLE_FONT;
}

static int font_info(const source *from, const info_request *request) {
    tg_error error;
    tg_reader reader = from->reader;
    reader.warn = request->text.string ? NULL : reader.warn; /* measuring reads it again */
    tg_face *face = tg_read_font(&reader, from->path, NULL, &error);
    if (!face) {
        return cli_bad_input(&error);
    }
    const throng_font_info font = tg_face_info(face);
    throng_text_metrics metrics;
    const bool ok = !request->text.string || measure(from, &request->text, &metrics, &error);
    if (ok) {
        (request->json ? describe_font_as_json : describe_font)(from->path, &font,
                                                                request->text.string ? &metrics : NULL);
    }
    tg_face_destroy(face);
    return ok ? CLI_SUCCESS : cli_bad_input(&error);
}

extern const path_handler font_handler;
const path_handler font_handler = {.claims = is_font, .info = font_info, .render = render_text, .takes_text = true};
