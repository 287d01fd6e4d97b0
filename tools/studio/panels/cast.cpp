// Every character of a folder, playing one clip. Only those in view are read.
#include "studio.hpp"

constexpr float CELL_GAP = 6, CAPTION_HEIGHT = 24;

// For how long a frame goes on opening characters and making them ready to draw.
constexpr uint64_t BUDGET_MILLISECONDS = 10;

static std::string folder_of(const char *path) {
    return {path, tg_path_name(path)};
}

std::vector<const asset_entry *> cast_members(const Studio &studio) {
    std::vector<const asset_entry *> members;
    std::string folder = folder_of(studio.asset.c_str());
    for (uint32_t index : studio.browser.matches) {
        const asset_entry &entry = studio.space->assets.entries.items[index];
        size_t length = static_cast<size_t>(tg_path_name(entry.path) - entry.path);
        bool is_beside = folder.compare(0, std::string::npos, entry.path, length) == 0;
        if ((entry.kind == ASSET_SHEET || entry.kind == ASSET_PICTURES) && (is_beside || studio.cast.whole_tree) &&
            strcmp(entry.path, studio.space->folder.path) != 0 && !is_named_like_keys_of(studio.doc, entry.path)) {
            members.push_back(&entry);
        }
    }
    return members;
}

bool is_open_sheet(const Studio &studio, const asset_entry &entry) {
    return strcmp(entry.path, document_entry(studio.doc)) == 0 || studio.asset == entry.path;
}

static bool has_time(Cast &cast) {
    bool is_late = tg_milliseconds() >= cast.deadline;
    cast.is_behind = cast.is_behind || is_late;
    return !is_late;
}

// One that lacks the clip is shown faintly, by its first sprite.
void draw_member(Studio &studio, throng_list *list, const document *doc, Drawn &drawn, const Box &stage) {
    if (drawn.revision != doc->revision && !has_time(studio.cast)) {
        return;
    }
    const tg_sheet &data = doc->now.sheet;
    throng_sheet sheet = studio.sheet_of(doc, drawn);
    if (!sheet.id || !data.images.count) {
        return;
    }
    uint32_t clip = tg_sheet_find_clip(&data, studio.clip_name.c_str());
    const tg_image &first = data.images.items[0];
    Box bounds = box_of(clip == TG_NONE ? tg_affine_box(tg_image_matrix(&first), tg_box_of_area(first.opaque))
                                        : data.clips.items[clip].opaque);
    float zoom = std::min(zoom_to_fit(bounds.size(), stage.size() - ImVec2(12, 12)), studio.cast.zoom);
    float way = studio.player.flip ? -1 : 1;
    throng_sprite sprite = sprite_at(stage.centre() - bounds.centre() * ImVec2(zoom * way, zoom), zoom);
    sprite.scale_x *= way;
    if (clip == TG_NONE) {
        sprite.image = throng_find_image_by_index(studio.context, sheet, 0);
        sprite.tint.a = 90;
    } else {
        sprite.playback = playback_at_time(throng_find_clip_by_index(studio.context, sheet, clip),
                                           data.clips.items[clip], studio.cast.position);
        draw_cross({sprite.x, sprite.y}, 4, ink::pivot);
    }
    throng_draw(list, &sprite);
}

void show_cells(Studio &studio, size_t count, float caption_height,
                const std::function<void(throng_list *, size_t, const Box &)> &show) {
    if (studio.player.playing) {
        studio.cast.position += throng_seconds(static_cast<double>(ImGui::GetIO().DeltaTime * studio.player.speed));
    }
    begin_child("cells", {0, 0}, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    float room = ImGui::GetContentRegionAvail().x;
    size_t columns = static_cast<size_t>(std::max(room / (80 + 24 * studio.cast.zoom), 1.0F));
    float side = std::max(std::floor(room / static_cast<float>(columns)), 2 * CELL_GAP);
    float height = std::round(side * 0.8F) + caption_height;
    size_t rows = (count + columns - 1) / columns, first = static_cast<size_t>(ImGui::GetScrollY() / height);
    size_t end = first + static_cast<size_t>(ImGui::GetWindowHeight() / height) + 2;
    ImVec2 start = ImGui::GetCursorScreenPos();
    throng_list *list = studio.painter.layer();
    studio.cast.deadline = tg_milliseconds() + BUDGET_MILLISECONDS;
    for (size_t i = first * columns; i < std::min(end * columns, count); i++) {
        size_t row = i / columns;
        ImVec2 at = start + ImVec2(static_cast<float>(i % columns) * side, static_cast<float>(row) * height);
        Box cell = {at, at + ImVec2(side - CELL_GAP, height - CELL_GAP)};
        ImGui::PushID(static_cast<int>(i));
        ImGui::PushClipRect(cell.min, cell.max, true);
        studio.painter.background(list, {cell.min, cell.max - ImVec2(0, caption_height)}, studio.player.background);
        show(list, i, cell);
        ImGui::PopClipRect();
        ImGui::PopID();
    }
    ImGui::SetCursorScreenPos(start);
    ImGui::Dummy({1, static_cast<float>(rows) * height});
    ImGui::EndChild();
}

static void show_member(Studio &studio, throng_list *list, const asset_entry &entry, const Box &cell) {
    document *doc = workspace_find(studio.space, entry.path);
    // While the thread is busy, scrolling would pile up loads of those that have left the view.
    if (!doc && !studio.editing.thread.running && has_time(studio.cast)) {
        doc = workspace_document(studio.space, entry.path);
    }
    Box stage = {cell.min, cell.max - ImVec2(0, CAPTION_HEIGHT)};
    ImDrawList *shapes = ImGui::GetWindowDrawList();
    shapes->AddRectFilled({cell.min.x, stage.max.y}, cell.max,
                          doc && doc == studio.doc ? ImGui::GetColorU32(ImGuiCol_Header) : ink::card);
    ImGui::SetCursorScreenPos(cell.min);
    if (ImGui::InvisibleButton("member", cell.size())) {
        studio.actions.emplace_back([&studio, path = std::string(entry.path)] { open_asset(studio, path); });
    }
    report_item(format("member %s", entry.name));
    tooltip(doc && doc->problem.code ? without_folder(studio, doc->problem.message) : entry.name);
    bool dirty = doc && document_is_dirty(doc);
    shapes->AddText({cell.min.x + 6, stage.max.y + 4}, dirty ? ink::accent : ink::text,
                    format("%s%s", tg_path_name(entry.name), dirty ? " *" : "").c_str());
    if (!doc) {
        return;
    }
    draw_member(studio, list, doc, studio.drawn[doc], stage);
    if (doc->needs_load) {
        studio.cast.is_behind = true;
    } else if (tg_sheet_find_clip(&doc->now.sheet, studio.clip_name.c_str()) == TG_NONE &&
               (doc->problem.code || !studio.clip_name.empty())) {
        draw_frame(cell.min, cell.max, ink::error, 0, 2);
        label_at(cell.min + ImVec2(10, 8), ink::error,
                 doc->problem.code ? "does not load" : "no '" + studio.clip_name + "'");
        layout_report += format("missing %s = 1\n", entry.name);
    }
}

// Of every member that has been read, so that a clip which this character lacks can be chosen too.
static void choose_clip(Studio &studio, const std::vector<const asset_entry *> &members) {
    ImGui::SetNextItemWidth(170);
    if (!ImGui::BeginCombo("##clip", studio.clip_name.c_str(), ImGuiComboFlags_HeightLarge)) {
        return;
    }
    std::map<std::string, size_t> counts;
    size_t read = 0;
    for (const asset_entry *member : members) {
        const document *doc = workspace_find(studio.space, member->path);
        read += doc != nullptr;
        for (uint32_t i = 0; doc && i < doc->now.sheet.clips.count; i++) {
            counts[doc->now.sheet.clips.items[i].name]++;
        }
    }
    for (const auto &[name, count] : counts) {
        if (list_row(name, name == studio.clip_name, count < read ? ink::warning : ink::text,
                     format("%zu of %zu", count, read))) {
            studio.select_clip(name);
        }
    }
    ImGui::EndCombo();
}

static void show_controls(Studio &studio, const std::vector<const asset_entry *> &members, bool is_alone) {
    choose_clip(studio, members);
    ImGui::SameLine();
    if (ImGui::Button("Restart")) {
        studio.cast.position = 0;
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(100);
    ImGui::SliderFloat("##zoom", &studio.cast.zoom, 1, 8, "zoom %.0f", ImGuiSliderFlags_AlwaysClamp);
    ImGui::SameLine();
    ImGui::Checkbox("All folders", &studio.cast.whole_tree);
    tooltip("The cast is what the search finds beside this sheet, or with this in every folder");
    align_right(190);
    ImGui::BeginDisabled(is_alone || !studio.sheet().clips.count);
    if (reported_button("Apply clips to the rest...###Apply clips", 190)) {
        studio.actions.emplace_back([&studio] { start_review(studio); });
    }
    ImGui::EndDisabled();
    tooltip("Shows what each would get from this character, before anything changes");
}

void show_cast(Studio &studio) {
    std::vector<const asset_entry *> members = cast_members(studio);
    // The search may leave the open sheet out.
    bool is_alone = std::all_of(members.begin(), members.end(),
                                [&studio](const asset_entry *member) { return is_open_sheet(studio, *member); });
    show_controls(studio, members, is_alone);
    layout_report += format("cast = %zu\n", members.size());
    if (is_alone) {
        empty_state("There is no other character beside this one", "Tick All folders, or clear the search.");
        return;
    }
    show_cells(studio, members.size(), CAPTION_HEIGHT, [&](throng_list *list, size_t index, const Box &cell) {
        show_member(studio, list, *members[index], cell);
    });
}
