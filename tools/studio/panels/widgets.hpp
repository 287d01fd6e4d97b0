// What the panels are made from.
#ifndef STUDIO_WIDGETS_HPP
#define STUDIO_WIDGETS_HPP

#include "imgui_versions.hpp"
#include "library.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}
inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}
inline ImVec2 operator*(ImVec2 a, ImVec2 b) {
    return {a.x * b.x, a.y * b.y};
}
inline ImVec2 operator*(ImVec2 a, float factor) {
    return {a.x * factor, a.y * factor};
}

struct Box {
    ImVec2 min, max;

    ImVec2 size() const {
        return max - min;
    }
    ImVec2 centre() const {
        return (min + max) * 0.5F;
    }
    bool touches(const Box &other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
};

Box box_between(ImVec2 a, ImVec2 b);
Box box_of(tg_box box);

namespace ink {
constexpr ImU32 accent = IM_COL32(255, 184, 64, 255), outline = IM_COL32(130, 170, 220, 150),
                pivot = IM_COL32(255, 84, 84, 255), marker = IM_COL32(96, 230, 140, 255),
                cut = IM_COL32(90, 180, 255, 255), error = IM_COL32(255, 128, 116, 255),
                warning = IM_COL32(240, 208, 110, 255), text = IM_COL32(226, 229, 235, 255),
                dim = IM_COL32(146, 154, 168, 255), shade = IM_COL32(0, 0, 0, 170), well = IM_COL32(24, 26, 31, 255),
                card = IM_COL32(50, 55, 65, 255);
}

throng_color color_of(ImU32 color);
ImU32 ink_of(throng_color color);

void set_theme(float scale);

std::string format(const char *pattern, ...) TG_PRINTF(1);
double seconds_of(const tg_sheet &sheet, const tg_clip &clip);
std::string counted(size_t count, const char *noun);

void wrapped(ImU32 color, const std::string &text);
void tooltip(const std::string &text);
void focus_next_field();

// Puts the next item, of this width, at the end of the line before.
void align_right(float width);
void speed_slider(float *speed);
bool toggle(const char *label, bool *value, const char *help);

// A line of a list, whose name may hold anything, with a note at its right.
bool list_row(const std::string &name, bool selected, ImU32 color, const std::string &note);

// Starts a row of the inspector, and leaves the rest of its width for the next item.
void caption(const char *text);
void fact(const char *name, const std::string &value);
bool section(const std::string &title, const char *id);

// Fills the rest of the window with a headline and some advice.
void empty_state(const std::string &headline, const std::string &advice, ImU32 color = ink::text);

// A bar to drag, between two children. Returns how far it moved.
float splitter(const char *id, bool upright);

// Where things are on screen, and what the window is doing, for --layout.
extern std::string layout_report;
void report_spot(const std::string &name, ImVec2 at);
void report_item(const std::string &name);
bool reported_button(const std::string &label, float width = 0);

// Text fields that show a document's value, and hand back the new one when they are left.
class Fields {
  public:
    void text(const char *id, const std::string &shown, const std::function<void(const std::string &)> &apply,
              const char *hint = "");
    void numbers(const char *id, const std::vector<float> &shown,
                 const std::function<void(const std::vector<float> &)> &apply);
    void end_frame();
    void finish();

  private:
    ImGuiID editing = 0;
    bool seen = false;
    std::string before, after;
    std::function<void(const std::string &)> on_finish;
};

// Has the library draw between the window's own shapes, in the same coordinates.
class Painter {
  public:
    void start(throng_context *owner);
    void begin_frame();
    throng_view view_of(const Box &area) const;
    throng_list *layer(); // clipped to the current window
    void background(throng_list *list, const Box &area, int kind) const;

  private:
    throng_context *context = nullptr;
    throng_image checks{};
    std::vector<throng_list *> lists;
    size_t used = 0;
};

constexpr const char *BACKGROUNDS = "Checks\0Dark\0Light\0Sky\0Magenta\0";

throng_sprite sprite_at(ImVec2 at, float zoom);

// The largest zoom at which `size` fits, and a whole one from 1 up.
float zoom_to_fit(ImVec2 size, ImVec2 room);

// Zoom and pan over the rest of a window.
struct Camera {
    ImVec2 centre;
    float zoom = 1;
    bool fits = true; // follows the content, until it is moved
    Box area;

    void begin(const Box &content, float margin);
    ImVec2 to_screen(ImVec2 point) const;
    ImVec2 to_world(ImVec2 point) const;

    // Call after any handles, which come first. The canvas is then the last item.
    void end();
};

bool begin_canvas(const char *id, ImVec2 size);

// Dragging a spot of a canvas.
struct Drag {
    ImVec2 by;
    bool hot = false, dropped = false;
};

Drag drag_handle(const char *id, ImVec2 at, ImVec2 reach, ImGuiMouseCursor cursor);
void draw_cross(ImVec2 at, float reach, ImU32 color);
void label_at(ImVec2 at, ImU32 color, const std::string &text);

#endif
