#include "widgets.hpp"

#include <cstdarg>

std::string layout_report;

void report_spot(const std::string &name, ImVec2 at) {
    at = at * ImGui::GetIO().DisplayFramebufferScale;
    layout_report += format("%s = %ld %ld\n", name.c_str(), std::lround(at.x), std::lround(at.y));
}

void report_item(const std::string &name) {
    report_spot(name, (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) * 0.5F);
}

bool reported_button(const std::string &label, float width) {
    bool pressed = ImGui::Button(label.c_str(), {width, 0});
    size_t id = label.find("###");
    report_item("button " + (id == std::string::npos ? label : label.substr(id + 3)));
    return pressed;
}

void align_right(float width) {
    float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(end - width, ImGui::GetCursorPosX()));
}

std::string format(const char *pattern, ...) {
    char text[2 * TG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    return text;
}

std::string counted(size_t count, const char *noun) {
    return format("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

void wrapped(ImU32 color, const std::string &text) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text.c_str());
    ImGui::PopStyleColor();
}

void focus_next_field() {
#if IMGUI_VERSION_NUM >= 19010 && IMGUI_VERSION_NUM < 19020
    ImGui::SetWindowFocus(); // 1.90.1 moves the keyboard's focus only within the window that has it
#endif
    ImGui::SetKeyboardFocusHere();
}

void tooltip(const std::string &text) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(360);
        ImGui::TextUnformatted(text.c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

bool toggle(const char *label, bool *value, const char *help) {
    ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(*value ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    bool pressed = reported_button(label);
    ImGui::PopStyleColor();
    if (*help) {
        tooltip(help);
    }
    *value = *value != pressed;
    return pressed;
}

// Drops letters from the front, as the end of a path says most.
static std::string shortened(const std::string &text, float width) {
    if (ImGui::CalcTextSize(text.c_str()).x <= width) {
        return text;
    }
    const char *rest = text.c_str();
    while (*rest && ((*rest & 0xC0) == 0x80 || ImGui::CalcTextSize(rest).x > width - ImGui::CalcTextSize("...").x)) {
        rest++;
    }
    return std::string("...") + rest;
}

bool list_row(const std::string &name, bool selected, ImU32 color, const std::string &note) {
    ImVec2 at = ImGui::GetCursorScreenPos();
    float width = ImGui::GetContentRegionAvail().x;
    float note_width = note.empty() ? 0 : ImGui::CalcTextSize(note.c_str()).x + 6;
    ImGui::PushID(name.c_str());
    bool pressed = ImGui::Selectable("##row", selected);
    ImGui::PopID();
    report_item("row " + name);
    std::string shown = shortened(name, width - note_width);
    ImGui::GetWindowDrawList()->AddText(at, color, shown.c_str());
    ImGui::GetWindowDrawList()->AddText(at + ImVec2(width - note_width + 6, 0), selected ? ink::text : ink::dim,
                                        note.c_str());
    if (shown != name) {
        tooltip(name);
    }
    return pressed;
}

void caption(const char *text) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", text);
    ImGui::SameLine(94);
    ImGui::SetNextItemWidth(-1);
}

bool section(const std::string &title, const char *id) {
    ImGui::PushStyleColor(ImGuiCol_Header, ink::card);
    bool open = ImGui::CollapsingHeader((title + "###" + id).c_str(), ImGuiTreeNodeFlags_DefaultOpen);
    ImGui::PopStyleColor();
    report_item(format("section %s", id));
    return open;
}

void speed_slider(float *speed) {
    ImGui::SetNextItemWidth(110);
    ImGui::SliderFloat("##speed", speed, 0.1F, 4, "speed %.1f",
                       ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_Logarithmic);
    tooltip("The speed of the preview. It is not saved.");
}

double seconds_of(const tg_sheet &sheet, const tg_clip &clip) {
    return clip.frames.count ? throng_to_seconds(sheet.ends[clip.frames.first + clip.frames.count - 1]) : 0;
}

void fact(const char *name, const std::string &value) {
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(94);
    wrapped(ink::text, value);
}

void empty_state(const std::string &headline, const std::string &advice, ImU32 color) {
    ImVec2 room = ImGui::GetContentRegionAvail();
    float width = std::min(room.x - 24, 560.0F);
    ImVec2 top = ImGui::CalcTextSize(headline.c_str(), nullptr, false, width);
    ImVec2 bottom = ImGui::CalcTextSize(advice.c_str(), nullptr, false, width);
    ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2(room.x, std::max(room.y - top.y - bottom.y - 8, 0.0F)) * 0.5F;
    ImDrawList *shapes = ImGui::GetWindowDrawList();
    shapes->AddText(nullptr, 0, at - ImVec2(top.x / 2, 0), color, headline.c_str(), nullptr, width);
    shapes->AddText(nullptr, 0, at + ImVec2(-bottom.x / 2, top.y + 8), ink::dim, advice.c_str(), nullptr, width);
}

float splitter(const char *id, bool upright) {
    ImVec2 room = ImGui::GetContentRegionAvail();
    if (upright) {
        ImGui::SameLine(0, 0);
        room = ImGui::GetItemRectSize();
    }
    ImGui::InvisibleButton(id, upright ? ImVec2(6, std::max(room.y, 1.0F)) : ImVec2(std::max(room.x, 1.0F), 4));
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    }
    ImVec2 moved = ImGui::IsItemActive() ? ImGui::GetIO().MouseDelta : ImVec2();
    if (upright) {
        ImGui::SameLine(0, 0);
    }
    return upright ? moved.x : moved.y;
}

// ---- Fields ----

static int grow_buffer(ImGuiInputTextCallbackData *data) {
    auto &buffer = *static_cast<std::vector<char> *>(data->UserData);
    buffer.resize(static_cast<size_t>(data->BufSize));
    data->Buf = buffer.data();
    return 0;
}

void Fields::text(const char *id, const std::string &shown, const std::function<void(const std::string &)> &apply,
                  const char *hint) {
    std::vector<char> buffer(shown.c_str(), shown.c_str() + shown.size() + 1);
    bool changed = ImGui::InputTextWithHint(id, hint, buffer.data(), buffer.size(),
                                            ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CallbackResize,
                                            grow_buffer, &buffer);
    bool active = ImGui::IsItemActive();
    // What it applies to is fixed now, since the click that ends the typing may select something else.
    if (active && editing != ImGui::GetID(id)) {
        finish();
        editing = ImGui::GetID(id);
        before = after = shown;
        on_finish = apply;
    }
    if (editing == ImGui::GetID(id)) {
        after = key_pressed(ImGuiKey_Escape) ? before : changed || active ? buffer.data() : after;
        seen = active;
    }
}

void Fields::numbers(const char *id, const std::vector<float> &shown,
                     const std::function<void(const std::vector<float> &)> &apply) {
    float count = static_cast<float>(shown.size());
    float width = (ImGui::CalcItemWidth() - 4 * (count - 1)) / count;
    ImGui::PushID(id);
    for (size_t i = 0; i < shown.size(); i++) {
        if (i > 0) {
            ImGui::SameLine(0, 4);
        }
        ImGui::SetNextItemWidth(width);
        text(format("##%zu", i).c_str(), format("%g", std::round(static_cast<double>(shown[i]) * 100) / 100),
             [shown, apply, i](std::string typed) {
                 std::replace(typed.begin(), typed.end(), ',', '.');
                 double number = 0;
                 if (tg_parse_number(typed.c_str(), &number)) {
                     std::vector<float> values = shown;
                     values[i] = static_cast<float>(std::clamp(number, -1e8, 1e8));
                     apply(values);
                 }
             });
    }
    ImGui::PopID();
}

void Fields::finish() {
    if (editing && after != before) {
        on_finish(after);
    }
    editing = 0;
}

void Fields::end_frame() {
    if (!seen) {
        finish();
    }
    seen = false;
}
