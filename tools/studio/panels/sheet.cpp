// Every sprite of the sheet: where it lies in the picture if that is sliced, and otherwise in rows.
#include "studio.hpp"

// Below these sizes on screen, a sprite's marks would hide it.
constexpr float LEAST_MARKED = 14, LEAST_OUTLINED = 5;
constexpr size_t MOST_WITH_HANDLES = 64;

static ImVec2 size_of(const tg_image &image) {
    return {static_cast<float>(image.width), static_cast<float>(image.height)};
}

static void lay_out(SheetView &view, const loaded_sheet &loaded, ImVec2 picture) {
    const tg_sheet &sheet = loaded.sheet;
    float area = 0, widest = picture.x;
    for (uint32_t i = loaded.sliced_count; i < sheet.images.count; i++) {
        ImVec2 size = size_of(sheet.images.items[i]);
        area += size.x * size.y;
        widest = std::max(widest, size.x);
    }
    float loose = static_cast<float>(std::max(sheet.images.count - loaded.sliced_count, 1U));
    float gap = std::max(std::round(std::sqrt(area / loose) / 10), 2.0F);
    float width = std::max(widest, std::sqrt(area) * 1.15F);
    ImVec2 next(0, picture.y > 0 ? picture.y + gap : 0);
    view.extent = {{0, 0}, picture};
    view.places.clear();
    for (uint32_t i = 0; i < sheet.images.count; i++) {
        const tg_image &image = sheet.images.items[i];
        ImVec2 at(static_cast<float>(image.source.x), static_cast<float>(image.source.y));
        if (i >= loaded.sliced_count) {
            at = next.x > 0 && next.x + size_of(image).x > width ? ImVec2(0, view.extent.max.y + gap) : next;
            next = at + ImVec2(size_of(image).x + gap, 0);
        }
        Box place = {at, at + size_of(image)};
        view.places.push_back(place);
        view.extent.max = {std::max(view.extent.max.x, place.max.x), std::max(view.extent.max.y, place.max.y)};
    }
}

static Box on_screen(const SheetView &view, const Box &place) {
    return {view.camera.to_screen(place.min), view.camera.to_screen(place.max)};
}

static Placement placement_of(const Studio &studio, uint32_t index) {
    const SheetView &view = studio.sheet_view;
    const tg_image &image = studio.sheet().images.items[index];
    float scale = view.camera.zoom * image.density;
    return {view.camera.to_screen(view.places[index].min + ImVec2(image.pivot.x, image.pivot.y)), {scale, scale}};
}

static void draw_art(Studio &studio, const SourcePicture *picture) {
    const SheetView &view = studio.sheet_view;
    throng_sheet sheet = studio.sheet_of(studio.doc);
    throng_list *list = studio.painter.layer();
    studio.painter.background(list, view.camera.area, studio.player.background);
    bool as_saved = picture && picture->image.id;
    bool shows_keys = as_saved && view.shows_keys && studio.doc->now.keys;
    for (uint32_t i = as_saved && !shows_keys ? studio.doc->now.sliced_count : 0; sheet.id && i < view.places.size();
         i++) {
        Box place = on_screen(view, view.places[i]);
        if (place.touches(view.camera.area)) {
            throng_sprite sprite = sprite_at(place.min, placement_of(studio, i).scale.x);
            sprite.pivot = THRONG_PIVOT_TOP_LEFT;
            sprite.image = throng_find_image_by_index(studio.context, sheet, i);
            sprite.tint.a = shows_keys ? 90 : 255;
            throng_draw(list, &sprite);
        }
    }
    if (as_saved) {
        throng_sprite sprite = sprite_at(view.camera.to_screen({0, 0}), view.camera.zoom);
        sprite.image = picture->image;
        throng_draw(list, &sprite);
    }
}

// Four bars cost a software renderer far less than a smoothed line.
static void outline(const Box &box, ImU32 color, float width) {
    ImDrawList *shapes = ImGui::GetWindowDrawList();
    ImVec2 low(std::round(box.min.x), std::round(box.min.y)), high(std::round(box.max.x), std::round(box.max.y));
    shapes->AddRectFilled(low, {high.x, low.y + width}, color);
    shapes->AddRectFilled({low.x, high.y - width}, high, color);
    shapes->AddRectFilled({low.x, low.y + width}, {low.x + width, high.y - width}, color);
    shapes->AddRectFilled({high.x - width, low.y + width}, {high.x, high.y - width}, color);
}

static void mark_sprites(Studio &studio) {
    const SheetView &view = studio.sheet_view;
    std::vector<uint32_t> ranks(view.places.size());
    for (uint32_t i = 0; i < studio.selection.size(); i++) {
        ranks[studio.selection[i]] = i + 1;
    }
    uint32_t on_show = studio.subject().clip == TG_NONE ? TG_NONE : studio.subject().image;
    for (uint32_t i = 0; i < view.places.size(); i++) {
        Box place = on_screen(view, view.places[i]);
        float side = std::max(place.size().x, place.size().y);
        bool editable = ranks[i] && studio.selection.size() <= MOST_WITH_HANDLES && !view.picking;
        if (!editable && (!place.touches(view.camera.area) || (side < LEAST_OUTLINED && !ranks[i]))) {
            continue;
        }
        if (side < LEAST_OUTLINED) {
            ImGui::GetWindowDrawList()->AddRectFilled(place.min, place.max, ink::accent & IM_COL32(255, 255, 255, 140));
            continue;
        }
        if (side >= LEAST_MARKED && !view.picking) {
            show_gizmos(studio, {i, TG_NONE, 0}, placement_of(studio, i), editable, true);
        }
        outline(place,
                ranks[i]       ? ink::accent
                : i == on_show ? ink::text
                               : ink::outline,
                ranks[i] && side >= LEAST_MARKED ? 2 : 1);
        if (ranks[i] && studio.selection.size() > 1 && side >= 2 * LEAST_MARKED) {
            label_at(place.min + ImVec2(6, 3), ink::accent, std::to_string(ranks[i]));
        }
        if (i < MOST_WITH_HANDLES) {
            report_spot(format("sprite %u", i), place.min + place.size() * 0.3F);
            report_spot(format("pivot %u", i), placement_of(studio, i).origin);
        }
    }
}

// The smallest, as one may lie inside another's box.
static uint32_t sprite_under(const SheetView &view, ImVec2 point) {
    uint32_t found = TG_NONE;
    auto area = [&view](uint32_t i) { return view.places[i].size().x * view.places[i].size().y; };
    for (uint32_t i = 0; i < view.places.size(); i++) {
        if (view.places[i].touches({point, point}) && (found == TG_NONE || area(i) < area(found))) {
            found = i;
        }
    }
    return found;
}

static void select(Studio &studio, const std::vector<uint32_t> &picked, bool toggles) {
    const ImGuiIO &io = ImGui::GetIO();
    std::vector<uint32_t> &selection = studio.selection;
    if (!io.KeyCtrl && !io.KeyShift) {
        selection.clear();
    }
    for (uint32_t image : picked) {
        auto at = std::find(selection.begin(), selection.end(), image);
        if (at == selection.end()) {
            selection.push_back(image);
        } else if (toggles) {
            selection.erase(at);
        }
    }
    studio.shows_image = !selection.empty();
    studio.player.camera.fits = true;
    studio.player.nine_size = {};
}

static void select_with_mouse(Studio &studio) {
    const SheetView &view = studio.sheet_view;
    const ImGuiIO &io = ImGui::GetIO();
    Box band = box_between(io.MouseClickedPos[0], io.MousePos);
    bool dragged = band.size().x + band.size().y > 6;
    uint32_t under = sprite_under(view, view.camera.to_world(io.MousePos));
    bool over_handle = ImGui::GetMouseCursor() != ImGuiMouseCursor_Arrow;
    if (under != TG_NONE && !over_handle) {
        const tg_image &image = studio.sheet().images.items[under];
        tooltip(format("%s\n%d x %d", image.name, image.width, image.height));
    }
    if (ImGui::IsItemActive() && io.MouseDown[0] && dragged && !io.KeyAlt) {
        ImGui::GetWindowDrawList()->AddRectFilled(band.min, band.max, ink::accent & IM_COL32(255, 255, 255, 40));
        outline(band, ink::accent, 1);
    }
    if (!ImGui::IsItemDeactivated() || !ImGui::IsMouseReleased(0) || io.KeyAlt) {
        return;
    }
    std::vector<uint32_t> picked;
    for (uint32_t i = 0; dragged && i < view.places.size(); i++) {
        if (on_screen(view, view.places[i]).touches(band)) {
            picked.push_back(i);
        }
    }
    if (!dragged && under != TG_NONE) {
        for (uint32_t i = io.KeyShift && !studio.selection.empty() ? studio.selection.back() : under; i != under;
             i = i < under ? i + 1 : i - 1) {
            picked.push_back(i);
        }
        picked.push_back(under);
    }
    select(studio, picked, io.KeyCtrl && !dragged);
}

static void pick_color(Studio &studio, const tg_picture &picture) {
    SheetView &view = studio.sheet_view;
    ImVec2 at = view.camera.to_world(ImGui::GetIO().MousePos);
    label_at(view.camera.area.min + ImVec2(10, 8), ink::accent,
             "Click the colour of '" + view.key_name + "'. Esc cancels.");
    if (!ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) || at.x < 0 || at.y < 0 ||
        at.x >= static_cast<float>(picture.width) || at.y >= static_cast<float>(picture.height)) {
        return;
    }
    const uint8_t *pixel = tg_picture_at(&picture, static_cast<int32_t>(at.x), static_cast<int32_t>(at.y));
    throng_color color = throng_rgba(pixel[0], pixel[1], pixel[2], 255);
    ImVec2 corner(std::floor(at.x), std::floor(at.y));
    outline(on_screen(view, {corner, corner + ImVec2(1, 1)}), ink::text, 1);
    ImGui::BeginTooltip();
    ImGui::ColorButton("##picked", ImColor(pixel[0], pixel[1], pixel[2], pixel[3]), ImGuiColorEditFlags_AlphaPreview);
    ImGui::SameLine();
    ImGui::TextUnformatted(pixel[3] ? format("#%02x%02x%02x", color.r, color.g, color.b).c_str() : "transparent");
    ImGui::EndTooltip();
    if (pixel[3] && ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(0)) {
        view.picking = false;
        studio.edit([name = view.key_name, is_marker = view.key_is_marker, color](document *doc) {
            return edit_set_key_color(doc, {name.c_str(), is_marker, color});
        });
    }
}

static void show_heading(Studio &studio) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(counted(studio.sheet().images.count, "sprite").c_str());
    ImGui::SameLine();
    if (studio.selection.empty()) {
        ImGui::TextDisabled("Click, or drag a box, to select");
    } else {
        ImGui::TextDisabled("%zu selected", studio.selection.size());
    }
    ImGui::SameLine(ImGui::GetContentRegionMax().x - (studio.doc->now.keys ? 90.0F : 36.0F));
    if (studio.doc->now.keys) {
        toggle("Keys", &studio.sheet_view.shows_keys, "Shows the key picture over the art");
        ImGui::SameLine();
    }
    if (ImGui::Button("Fit", {36, 0})) {
        studio.sheet_view.camera.fits = true;
    }
    tooltip("Shows the whole sheet (F). The wheel zooms, and the right button pans.");
}

void show_sheet(Studio &studio) {
    SheetView &view = studio.sheet_view;
    show_heading(studio);
    const SourcePicture *picture = studio.doc->now.slice ? &studio.source_picture() : nullptr;
    view.picking = view.picking && picture;
    if (view.revision != studio.doc->revision) {
        view.revision = studio.doc->revision;
        lay_out(view, studio.doc->now,
                picture ? ImVec2(static_cast<float>(picture->pixels.width), static_cast<float>(picture->pixels.height))
                        : ImVec2());
    }
    if (begin_canvas("canvas", {0, 0})) {
        view.camera.begin(view.extent, 12);
        draw_art(studio, picture);
        mark_sprites(studio);
        view.camera.end();
        report_spot("sheet origin", view.camera.to_screen({0, 0}));
        layout_report += format("sheet zoom = %g\n", static_cast<double>(view.camera.zoom));
        picture &&view.picking ? pick_color(studio, picture->pixels) : select_with_mouse(studio);
    }
    ImGui::EndChild();
}
