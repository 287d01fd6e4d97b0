// Every character of a folder, playing one clip. Only those in view are read.
#include "studio.hpp"

constexpr float CELL_GAP = 6, CAPTION_HEIGHT = 24;

// How long a frame may spend on reading or editing other characters.
constexpr uint64_t BUDGET_MILLISECONDS = 25;

static std::string folder_of(const char *path) {
    return {path, tg_path_name(path)};
}

static std::vector<const asset_entry *> members_of(const Studio &studio) {
    std::vector<const asset_entry *> members;
    std::string folder = folder_of(studio.asset.c_str());
    for (uint32_t index : studio.browser.matches) {
        const asset_entry &entry = studio.space->assets.entries.items[index];
        size_t length = static_cast<size_t>(tg_path_name(entry.path) - entry.path);
        bool is_beside = folder.compare(0, std::string::npos, entry.path, length) == 0;
        if (entry.kind != ASSET_MODEL && (is_beside || studio.cast.whole_tree)) {
            members.push_back(&entry);
        }
    }
    return members;
}

void start_applying_clips(Studio &studio) {
    Cast &cast = studio.cast;
    cast.done = {};
    cast.changed = cast.refused = 0;
    for (const asset_entry *member : members_of(studio)) {
        if (member->kind == ASSET_SHEET || !studio.doc->now.slice) {
            cast.waiting.emplace_back(member->path);
        }
    }
    cast.model = studio.asset;
    cast.clip_name = studio.clip_name;
}

void continue_applying_clips(Studio &studio) {
    Cast &cast = studio.cast;
    const document *model = cast.waiting.empty() ? nullptr : workspace_document(studio.space, cast.model.c_str());
    if (!model) {
        return;
    }
    uint32_t clip = tg_sheet_find_clip(&model->now.sheet, cast.clip_name.c_str());
    uint64_t end = tg_milliseconds() + BUDGET_MILLISECONDS;
    while (!cast.waiting.empty() && tg_milliseconds() < end) {
        bool is_keys = model->now.keys && cast.waiting.back() == model->now.keys;
        document *doc = is_keys ? nullptr : workspace_document(studio.space, cast.waiting.back().c_str());
        cast.waiting.pop_back();
        if (!doc || doc == model || (!cast.all_clips && clip == TG_NONE)) {
            continue;
        }
        copy_report report;
        studio.drawn[doc].last_frame = ImGui::GetFrameCount();
        if (!edit_copy_clips(doc, model, cast.all_clips ? TG_NONE : clip, cast.replace, &report)) {
            cast.refusal = doc->failure.message;
            cast.refused++;
            continue;
        }
        cast.done = {cast.done.copied + report.copied, cast.done.unfit + report.unfit};
        cast.changed += report.copied > 0;
    }
    std::string text = "Gave " + counted(cast.done.copied, "clip") + " to " + counted(cast.changed, "character") + ".";
    text += cast.done.unfit ? " Left out " + counted(cast.done.unfit, "clip") + " for lack of matching sprites." : "";
    text += cast.changed ? " Ctrl+Shift+S saves them all." : "";
    text += cast.refused ? " " + counted(cast.refused, "file") + " could not be changed: " + cast.refusal : "";
    studio.say(cast.waiting.empty() ? text : "Applying clips...", cast.waiting.empty() && cast.refused);
}

static bool is_open(const workspace *space, const char *path) {
    return std::any_of(space->documents.items, space->documents.items + space->documents.count,
                       [path](const document *doc) { return strcmp(doc->asset ? doc->asset : doc->path, path) == 0; });
}

// One that lacks the clip is shown faintly, by its first sprite.
static void draw_member(Studio &studio, throng_list *list, document *doc, uint32_t clip, const Box &stage) {
    const tg_sheet &data = doc->now.sheet;
    throng_sheet sheet = studio.sheet_of(doc);
    if (!sheet.id || !data.images.count) {
        return;
    }
    const tg_image &first = data.images.items[0];
    Box bounds = box_of(clip == TG_NONE ? tg_affine_box(tg_image_matrix(&first), tg_box_of_area(first.opaque))
                                        : data.clips.items[clip].opaque);
    float zoom = std::min(zoom_to_fit(bounds.size(), stage.size() - ImVec2(12, 12)), studio.cast.zoom);
    float way = studio.player.flip ? -1 : 1;
    throng_sprite sprite = sprite_at(stage.centre() - bounds.centre() * ImVec2(zoom * way, zoom), zoom);
    sprite.scale_x *= way;
    if (clip == TG_NONE) {
        sprite.image = throng_find_image_by_index(studio.context, sheet, 0);
        sprite.tint.a = 60;
    } else {
        sprite.playback = playback_at_time(throng_find_clip_by_index(studio.context, sheet, clip),
                                           data.clips.items[clip], studio.cast.position);
    }
    throng_draw(list, &sprite);
}

static void show_member(Studio &studio, throng_list *list, const asset_entry &entry, const Box &cell, bool may_read) {
    document *doc =
        may_read || is_open(studio.space, entry.path) ? workspace_document(studio.space, entry.path) : nullptr;
    uint32_t clip = doc ? tg_sheet_find_clip(&doc->now.sheet, studio.clip_name.c_str()) : TG_NONE;
    Box stage = {cell.min, cell.max - ImVec2(0, CAPTION_HEIGHT)};
    ImDrawList *shapes = ImGui::GetWindowDrawList();
    studio.painter.background(list, stage, studio.player.background);
    shapes->AddRectFilled({cell.min.x, stage.max.y}, cell.max,
                          doc && doc == studio.doc ? ImGui::GetColorU32(ImGuiCol_Header) : ink::card);
    ImGui::SetCursorScreenPos(cell.min);
    if (ImGui::InvisibleButton(entry.path, cell.size())) {
        studio.actions.emplace_back([&studio, path = std::string(entry.path)] { open_asset(studio, path); });
    }
    tooltip(doc && doc->problem.code ? without_folder(studio, doc->problem.message) : entry.name);
    ImGui::PushClipRect(cell.min, cell.max, true);
    bool dirty = doc && document_is_dirty(doc);
    shapes->AddText({cell.min.x + 6, stage.max.y + 4}, dirty ? ink::accent : ink::text,
                    format("%s%s", tg_path_name(entry.name), dirty ? " *" : "").c_str());
    if (doc) {
        draw_member(studio, list, doc, clip, stage);
    }
    if (doc && clip == TG_NONE && (doc->problem.code || !studio.clip_name.empty())) {
        shapes->AddRect(cell.min, cell.max, ink::error, 0, 0, 2);
        label_at(cell.min + ImVec2(10, 8), ink::error,
                 doc->problem.code ? "does not load" : "no '" + studio.clip_name + "'");
        layout_report += format("missing %s = 1\n", entry.name);
    }
    ImGui::PopClipRect();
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
        const document *doc =
            is_open(studio.space, member->path) ? workspace_document(studio.space, member->path) : nullptr;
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

static void show_controls(Studio &studio, const std::vector<const asset_entry *> &members) {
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
    ImGui::SameLine(std::max(ImGui::GetContentRegionMax().x - 190, 470.0F));
    ImGui::BeginDisabled(members.size() < 2 || !studio.sheet().clips.count || !studio.cast.waiting.empty());
    if (ImGui::Button("Apply clips to the rest...", {190, 0})) {
        studio.ask(Dialog::apply_clips);
    }
    report_item("button Apply clips");
    ImGui::EndDisabled();
}

void show_cast(Studio &studio) {
    std::vector<const asset_entry *> members = members_of(studio);
    show_controls(studio, members);
    if (studio.player.playing) {
        studio.cast.position += throng_seconds(static_cast<double>(ImGui::GetIO().DeltaTime * studio.player.speed));
    }
    if (members.size() < 2) {
        empty_state("There is no other character beside this one", "Tick All folders, or clear the search.");
        return;
    }
    ImGui::BeginChild("cells", {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    float room = ImGui::GetContentRegionAvail().x;
    size_t columns = static_cast<size_t>(std::max(room / (80 + 24 * studio.cast.zoom), 1.0F));
    float side = std::max(std::floor(room / static_cast<float>(columns)), 2 * CELL_GAP);
    throng_list *list = studio.painter.layer();
    uint64_t end = tg_milliseconds() + BUDGET_MILLISECONDS;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>((members.size() + columns - 1) / columns), side + CAPTION_HEIGHT);
    while (clipper.Step()) {
        ImVec2 start = ImGui::GetCursorScreenPos();
        size_t first = static_cast<size_t>(clipper.DisplayStart) * columns;
        for (size_t i = first; i < std::min(static_cast<size_t>(clipper.DisplayEnd) * columns, members.size()); i++) {
            size_t row = (i - first) / columns;
            ImVec2 at = start + ImVec2(static_cast<float>(i % columns) * side,
                                       static_cast<float>(row) * (side + CAPTION_HEIGHT));
            Box cell = {at, at + ImVec2(side - CELL_GAP, side + CAPTION_HEIGHT - CELL_GAP)};
            show_member(studio, list, *members[i], cell, tg_milliseconds() < end);
        }
    }
    ImGui::EndChild();
}
