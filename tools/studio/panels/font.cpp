// A sheet's sprites as the characters of a font.
#include "form.hpp"

#include <sstream>

static std::string utf8_of(uint32_t character) {
    char bytes[4];
    return {bytes, tg_put_character(character, bytes)};
}

#if THRONG_WITH_TEXT

// Those that the font has, for a first sample.
static std::string characters_of(const tg_sheet &sheet) {
    std::string text;
    for (uint32_t i = 0; i < sheet.font.count && text.size() < 200; i++) {
        if (sheet.font.items[i].kind == TG_FONT_CHARACTER) {
            text += utf8_of(sheet.font.items[i].first);
        }
    }
    return text;
}

static void draw_sample(Studio &studio, throng_font font) {
    std::string text = *studio.sample ? studio.sample : characters_of(studio.sheet());
    throng_font_info info{};
    throng_get_font_info(studio.context, font, &info);
    throng_text_style style{};
    style.font = font;
    style.width = std::max(info.size, 1.0F) * 12;
    throng_text_metrics metrics{};
    throng_measure_text(studio.context, &style, text.c_str(), &metrics);
    Camera &camera = studio.player.camera;
    camera.begin({{0, 0}, {std::max(metrics.box.width, style.width / 3), metrics.box.height}}, 12);
    throng_list *list = studio.painter.layer();
    studio.painter.background(list, camera.area, studio.player.background);
    throng_sprite line =
        throng_rect_sprite({camera.area.min.x, camera.to_screen({0, metrics.baseline}).y, camera.area.size().x, 1},
                           color_of(ink::outline));
    throng_draw(list, &line);
    throng_sprite sprite = sprite_at(camera.to_screen({0, 0}), camera.zoom);
    sprite.pivot = THRONG_PIVOT_TOP_LEFT;
    throng_draw_text(list, &sprite, &style, text.c_str());
    layout_report += format("text width = %g\n", static_cast<double>(metrics.box.width));
    camera.end();
}

void show_font(Studio &studio) {
    if (!studio.sheet().font.count) {
        empty_state("This sheet is not a font yet",
                    "Slice it so that each sprite is a character, and type the characters in order on the right.");
        return;
    }
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##sample", "Type something to try it", studio.sample, sizeof studio.sample);
    report_item("field sample");
    Drawn &drawn = studio.drawn[studio.doc];
    if (studio.sheet_of(studio.doc).id && !drawn.font.id) {
        drawn.font = throng_load_font(studio.context, drawn.preview.path, nullptr);
        throng_wait_for_sheet(studio.context, throng_font_sheet(drawn.font));
    }
    if (begin_canvas("canvas", {0, 0}) && drawn.font.id) {
        draw_sample(studio, drawn.font);
    }
    ImGui::EndChild();
}

#else

void show_font(Studio &) {
    empty_state("This build cannot draw text", "It was made with THRONG_WITH_TEXT off.");
}

#endif

static std::string shown_characters(const json_t *value) {
    std::string text = json_is_string(value) ? json_string_value(value) : "";
    for (size_t i = 0; i < json_array_size(value); i++) {
        text += TG_OR(json_string_value(json_array_get(value, i)), "");
    }
    return text;
}

// "AV -1, LT -2"
static void show_kerning(const Form &form) {
    std::string shown;
    json_t *pairs = json_object_get(form.object, "kerning");
    for (void *at = json_object_iter(pairs); at; at = json_object_iter_next(pairs, at)) {
        shown += format("%s%s %g", shown.empty() ? "" : "  ", json_object_iter_key(at),
                        json_number_value(json_object_iter_value(at)));
    }
    caption("Kerning");
    auto apply = [set = form.set, &studio = form.studio](const std::string &typed) {
        std::istringstream words(typed);
        std::string members;
        for (std::string pair, amount; words >> pair;) {
            double number = 0;
            if (!(words >> amount) || !tg_parse_number(amount.c_str(), &number)) {
                studio.say("Not changed: type each pair and then its number, as in AV -1  LT -2", true);
                return;
            }
            members += (members.empty() ? "" : ",") + json_text(json_string(pair.c_str())) + format(":%.9g", number);
        }
        set("kerning", members.empty() ? "" : "{" + members + "}");
    };
    form.studio.fields.text("##kerning", shown, apply, "AV -1  LT -2");
    tooltip("Pairs of characters, each with what to add between them");
}

// Of the selected sprite's character.
static void show_glyph(Studio &studio) {
    const tg_sheet &sheet = studio.sheet();
    for (uint32_t i = 0; studio.selection.size() == 1 && i < sheet.font.count; i++) {
        const tg_font_row &row = sheet.font.items[i];
        if (row.kind != TG_FONT_CHARACTER || row.second != studio.selection[0]) {
            continue;
        }
        std::string character = utf8_of(row.first);
        Form form = Form::at(studio, {"font", "glyphs", character}, "Change glyph");
        if ((!form.object || json_is_object(form.object)) && section("Character " + character, "glyph")) {
            ImGui::PushID("glyph");
            form.numbers("Advance", "advance", format("%g", static_cast<double>(row.values[0])).c_str(),
                         "How far it moves the pen");
            form.numbers("Offset", "offset", "0, 0", "Moves its image: x, y");
            ImGui::PopID();
        }
        return;
    }
}

void show_font_settings(Studio &studio) {
    if (!section("Font", "font")) {
        return;
    }
    Form form = Form::at(studio, {"font"}, "Change font");
    if (!form.object && studio.is_whole_picture()) {
        wrapped(ink::dim, "First cut the picture into its characters, with Find sprites or Grid.");
        return;
    }
    caption("Characters");
    studio.fields.text(
        "##characters", shown_characters(json_object_get(form.object, "characters")),
        [set = form.set](const std::string &typed) {
            set("characters", typed.empty() ? "" : json_text(json_string(typed.c_str())));
        },
        "ABCDEFG...");
    report_item("field characters");
    tooltip("One for each sprite, in order. A space stands for a blank cell.");
    if (!form.object) {
        return;
    }
    form.numbers("Baseline", "baseline", "the bottom", "In pixels from the top of a sprite");
    form.numbers("Advance", "advance", "each one's width", "How far each character moves the pen");
    form.numbers("Spacing", "spacing", "0", "Added to every advance");
    form.numbers("Line height", "line_height", "the tallest", "From one baseline to the next");
    form.flag("Proportional", "trim", false, "Leaves out the clear columns on each side of a character");
    show_kerning(form);
    caption("");
    if (ImGui::Button("Not a font")) {
        Form::at(studio, {}, "Remove font").set("font", "");
    }
    show_glyph(studio);
}
