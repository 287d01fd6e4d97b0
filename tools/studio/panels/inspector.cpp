// The values of what is selected, to read and to type.
#include "studio.hpp"

using Numbers = const std::vector<float> &;

static void show_playing(Studio &studio, uint32_t index, const tg_clip &clip) {
    // The name is copied, as the sheet's own text goes with the sheet.
    auto change = [&studio, index](clip_playing playing) {
        studio.edit([index, playing, next = std::string(playing.next ? playing.next : "")](document *doc) {
            return edit_set_playing(
                doc, index, {playing.mode, playing.reverse, playing.repeat, next.empty() ? nullptr : next.c_str()});
        });
    };
    clip_playing now = playing_of(&clip);
    int mode = now.mode - THRONG_MODE_LOOP;
    caption("Mode");
    if (ImGui::Combo("##mode", &mode, "Loop\0Once\0Ping-pong\0Manual\0")) {
        change({static_cast<throng_mode>(mode + THRONG_MODE_LOOP), now.reverse, 0, now.next});
    }
    caption("");
    if (ImGui::Checkbox("Reverse", &now.reverse)) {
        change(now);
    }
    if (now.mode == THRONG_MODE_LOOP || now.mode == THRONG_MODE_PINGPONG) {
        caption("Repeat");
        studio.fields.numbers("repeat", {static_cast<float>(now.repeat)}, [&studio, index](Numbers v) {
            studio.edit([index, passes = static_cast<uint32_t>(std::max(v[0], 0.0F))](document *doc) {
                clip_playing playing = index < doc->now.sheet.clips.count
                                           ? playing_of(&doc->now.sheet.clips.items[index])
                                           : clip_playing{};
                playing.repeat = passes;
                return edit_set_playing(doc, index, playing);
            });
        });
        tooltip("How many passes it plays. 0 is endless.");
    }
    if (now.mode != THRONG_MODE_ONCE && !now.repeat && !now.next) {
        return;
    }
    caption("Then");
    if (ImGui::BeginCombo("##next", now.next ? now.next : "stop")) {
        if (ImGui::Selectable("stop", !now.next)) {
            change({now.mode, now.reverse, now.repeat, nullptr});
        }
        for (uint32_t i = 0; i < studio.sheet().clips.count; i++) {
            const char *name = studio.sheet().clips.items[i].name;
            if (list_row(name, now.next && strcmp(name, now.next) == 0, ink::text, "")) {
                change({now.mode, now.reverse, now.repeat, name});
            }
        }
        ImGui::EndCombo();
    }
}

void rename_clip(Studio &studio, uint32_t clip, const std::string &name) {
    studio.edit(
        [clip, name](document *doc) { return edit_rename_clip(doc, clip, name.c_str()); },
        [&studio, name](bool renamed) { studio.clip_name = renamed && !studio.clip() ? name : studio.clip_name; });
}

static void show_clip(Studio &studio, uint32_t index, const tg_clip &clip) {
    caption("Name");
    studio.fields.text("##name", clip.name,
                       [&studio, index](const std::string &name) { rename_clip(studio, index, name); });
    caption("Frames/s");
    studio.fields.numbers("rate", {static_cast<float>(1 / throng_to_seconds(tick_of(studio.doc, index)))},
                          [&studio, index](Numbers v) {
                              studio.edit([index, rate = v[0]](document *doc) {
                                  return edit_set_rate(doc, index, static_cast<double>(rate));
                              });
                          });
    report_item("field rate");
    tooltip("Each frame keeps its count of holds, so the rhythm stays.");
    show_playing(studio, index, clip);
    show_facing(studio);
}

static void show_marker(Studio &studio, marker_owner owner, uint32_t index, const tg_marker &marker) {
    if (ImGui::SmallButton("x")) {
        studio.edit([=](document *doc) { return edit_remove_marker(doc, owner, index); });
    }
    tooltip("Deletes this marker");
    ImGui::SameLine();
    wrapped(ink::marker, marker.name);
    const throng_rect &box = marker.box;
    bool is_box = box.width > 0 || box.height > 0;
    caption(is_box ? "x, y, w, h" : "x, y");
    tooltip("From the pivot, with y down");
    ImGui::BeginGroup();
    ImGui::SetNextItemWidth(-1);
    studio.fields.numbers("place",
                          is_box ? std::vector{box.x, box.y, box.width, box.height} : std::vector{box.x, box.y},
                          [&studio, owner, index, is_box](Numbers v) {
                              throng_rect typed = {v[0], v[1], is_box ? v[2] : 0, is_box ? v[3] : 0};
                              studio.edit([=](document *doc) { return edit_move_marker(doc, owner, index, typed); });
                          });
    report_item(format("field %s", marker.name));
    ImGui::EndGroup();
    if (ImGui::IsItemActive() && owner.clip != TG_NONE) {
        studio.player.playing = false;
    }
}

static void show_markers(Studio &studio, marker_owner owner) {
    tg_span span = markers_of(&studio.sheet(), owner);
    ImGui::PushID(owner.clip == TG_NONE ? "image" : "frame");
    caption("Markers");
    for (bool box : {false, true}) {
        if (reported_button(box ? "Add box" : "Add point")) {
            studio.shows_image = owner.clip == TG_NONE;
            studio.player.playing = false;
            studio.adds_box = box;
            studio.ask(Dialog::add_marker);
        }
        tooltip(owner.clip == TG_NONE ? "On this sprite, in every frame that shows it" : "On this frame alone");
        box ? void() : ImGui::SameLine();
    }
    for (uint32_t i = 0; i < span.count; i++) {
        ImGui::PushID(static_cast<int>(i));
        show_marker(studio, owner, i, studio.sheet().markers.items[span.first + i]);
        ImGui::PopID();
    }
    ImGui::PopID();
}

// Of all the selected frames.
static void show_holds(Studio &studio, uint32_t clip, const tg_frame &frame) {
    auto field = [&](const char *name, const char *id, double shown, bool (*change)(document *, frame_set, double)) {
        caption(name);
        studio.fields.numbers(id, {static_cast<float>(shown)},
                              [&studio, clip, change, frames = studio.selected_frames()](Numbers v) {
                                  studio.edit([=](document *doc) {
                                      frame_set set = {clip, frames.data(), static_cast<uint32_t>(frames.size())};
                                      return change(doc, set, static_cast<double>(v[0]));
                                  });
                              });
        report_item(format("field %s", id));
        studio.player.playing = studio.player.playing && !ImGui::IsItemActive();
    };
    field("Holds", "holds", static_cast<double>(frame.hold) / static_cast<double>(tick_of(studio.doc, clip)),
          edit_set_hold_count);
    tooltip("How long it lasts, in frames at the clip's rate");
    field("In ms", "hold", throng_to_seconds(frame.hold) * 1000, edit_set_hold);
}

static void show_frame(Studio &studio, uint32_t clip, uint32_t index, const tg_frame &frame) {
    show_holds(studio, clip, frame);
    if (!studio.frames.empty()) {
        return;
    }
    std::string events;
    for (uint32_t i = 0; i < frame.events.count; i++) {
        events += (i ? ", " : "") + std::string(studio.sheet().events.items[frame.events.first + i]);
    }
    caption("Events");
    auto set_events = [&studio, clip, index](const std::string &names) {
        studio.edit([=](document *doc) { return edit_set_events(doc, clip, index, names.c_str()); });
    };
    studio.fields.text("##events", events, set_events, "none");
    report_item("field events");
    tooltip("Names that the game hears when this frame is shown, with commas between");
    if (ImGui::IsItemActive()) {
        studio.show_frame(index);
    }
    show_markers(studio, {TG_NONE, clip, index});
}

static void describe_part(const tg_sheet &sheet, const tg_part &part) {
    const tg_image &image = sheet.images.items[part.image];
    throng_affine m = part.matrix;
    throng_vec2 at = tg_affine_apply(m, image.pivot);
    auto row = [](const char *name, std::initializer_list<float> values) {
        std::string text;
        for (float value : values) {
            text += format("%s%g", text.empty() ? "" : ", ", std::round(static_cast<double>(value) * 100) / 100 + 0.0);
        }
        fact(name, text);
    };
    float scale = std::hypot(m.a, m.b);
    row("Position", {at.x, at.y});
    row("Degrees", {std::atan2(m.b, m.a) * 57.29578F});
    row("Scale", {scale, scale > 0 ? (m.a * m.d - m.b * m.c) / scale : 0});
    row("Multiply", {part.multiply[0], part.multiply[1], part.multiply[2], part.multiply[3]});
    row("Add", {part.add[0], part.add[1], part.add[2], part.add[3]});
    fact("Blend", tg_blend_names[part.blend]);
}

static void show_parts(Studio &studio, const tg_frame &frame) {
    const tg_sheet &sheet = studio.sheet();
    ImGui::BeginChild("parts", {0, 6 * ImGui::GetTextLineHeightWithSpacing()});
    for (uint32_t i = 0; i < frame.parts.count; i++) {
        const tg_part &part = sheet.parts.items[frame.parts.first + i];
        if (list_row(format("%u  %s", i, studio.image_title(part.image).c_str()), studio.part == i, ink::text, "")) {
            studio.part = studio.part == i ? TG_NONE : i;
            studio.show_frame(studio.frame);
        }
    }
    ImGui::EndChild();
    if (studio.part < frame.parts.count) {
        describe_part(sheet, sheet.parts.items[frame.parts.first + studio.part]);
    } else {
        wrapped(ink::dim, "In painting order. Click one to see where it is.");
    }
}

static void show_pivot_presets(Studio &studio) {
    static const char *const names[] = {"top left", "top",         "top right", "left",        "centre",
                                        "right",    "bottom left", "bottom",    "bottom right"};
    caption("Preset");
    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(2, 2));
    for (int preset = 0; preset < 9; preset++) {
        if (ImGui::Button(format("##%s", names[preset]).c_str(), {24, 16})) {
            studio.edit([images = studio.selection, preset](document *doc) {
                return edit_apply_pivot_preset(doc, images.data(), static_cast<uint32_t>(images.size()), preset);
            });
        }
        ImGui::GetWindowDrawList()->AddCircleFilled((ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) * 0.5F, 2,
                                                    ink::pivot, 8);
        report_item(format("preset %s", names[preset]));
        tooltip(format("Puts the pivot of each selected sprite at its %s", names[preset]));
        preset % 3 < 2 ? ImGui::SameLine() : void();
    }
    ImGui::PopStyleVar();
    ImGui::EndGroup();
}

static void show_borders(Studio &studio, uint32_t index, const tg_image &image) {
    bool nine = image.nine_slice, tiled = image.tiled;
    caption("Stretch");
    if (ImGui::Checkbox("Nine-slice", &nine)) {
        float x = std::floor(static_cast<float>(image.width) / 3), y = std::floor(static_cast<float>(image.height) / 3);
        throng_insets thirds = {x, y, x, y};
        studio.edit([=](document *doc) { return edit_set_borders(doc, index, nine ? &thirds : nullptr); });
    }
    if (!image.nine_slice) {
        return;
    }
    ImGui::SameLine();
    if (ImGui::Checkbox("Tiled", &tiled)) {
        studio.edit([=](document *doc) { return edit_set_tiled(doc, index, tiled); });
    }
    throng_insets now = tg_image_borders(&studio.sheet(), &image);
    caption("Borders");
    tooltip("Left, top, right and bottom");
    studio.fields.numbers("borders", {now.left, now.top, now.right, now.bottom}, [&studio, index](Numbers v) {
        throng_insets typed = {v[0], v[1], v[2], v[3]};
        studio.edit([=](document *doc) { return edit_set_borders(doc, index, &typed); });
    });
}

static void show_sprites(Studio &studio) {
    uint32_t index = studio.selection.back();
    const tg_image &image = studio.sheet().images.items[index];
    bool alone = studio.selection.size() == 1;
    if (!section(alone ? "Sprite " + studio.image_title(index) : counted(studio.selection.size(), "sprite"),
                 "sprite")) {
        return;
    }
    caption("Name");
    auto rename = [&studio, images = studio.selection](const std::string &name) {
        studio.edit([=](document *doc) {
            return edit_rename_images(doc, images.data(), static_cast<uint32_t>(images.size()), name.c_str());
        });
    };
    studio.fields.text("##sprite name", alone ? image.name : "", rename, "run gives run_0, run_1");
    report_item("field sprite name");
    if (alone) {
        caption("Pivot");
        studio.fields.numbers("pivot", {image.pivot.x, image.pivot.y}, [&studio, index](Numbers v) {
            studio.edit([=](document *doc) { return edit_set_pivot(doc, index, {v[0], v[1]}); });
        });
    }
    show_pivot_presets(studio);
    if (alone) {
        show_borders(studio, index, image);
        show_markers(studio, {index, TG_NONE, 0});
    }
}

void show_warnings(const Studio &studio, const tg_names &warnings) {
    if (warnings.texts.count && section(counted(warnings.texts.count, "warning"), "warnings")) {
        for (uint32_t i = 0; i < std::min(warnings.texts.count, 50U); i++) {
            wrapped(ink::warning, without_folder(studio, warnings.texts.items[i]));
        }
        if (warnings.texts.count > 50) {
            wrapped(ink::dim, "'throng check' lists the rest.");
        }
    }
}

void show_inspector(Studio &studio) {
    if (!studio.doc || !studio.doc->revision) {
        return;
    }
    if (studio.cast.reviews) {
        show_review_details(studio);
        return;
    }
    if (studio.view == View::font || studio.view == View::effects) {
        studio.view == View::font ? show_font_settings(studio) : show_effect_settings(studio);
        if (studio.doc->now.art && section("Slicing", "slicing")) {
            show_slicing(studio);
        }
        show_warnings(studio, studio.doc->now.warnings);
        return;
    }
    const tg_frame *frame = studio.shows_cast() ? nullptr : studio.current_frame();
    bool about_clip = studio.shows_cast() || !studio.shows_image || studio.selection.empty();
    if (about_clip && studio.clip() && section("Clip", "clip")) {
        show_clip(studio, studio.clip_index(), *studio.clip());
    }
    if (about_clip && frame &&
        section(studio.frames.empty() ? format("Frame %u", studio.frame) : counted(studio.frames.size(), "frame"),
                "frame")) {
        show_frame(studio, studio.clip_index(), studio.frame, *frame);
    }
    if (about_clip && frame && studio.clip()->max_parts > 1 && section(counted(frame->parts.count, "part"), "parts")) {
        show_parts(studio, *frame);
    }
    if (!studio.selection.empty() && !studio.shows_cast()) {
        show_sprites(studio);
    }
    if (studio.doc->now.art && !studio.shows_cast() && section("Slicing", "slicing")) {
        show_slicing(studio);
    }
    if (!studio.shows_cast()) {
        show_source(studio);
    }
    show_warnings(studio, studio.doc->now.warnings);
}
