// The folder's assets, and the open sheet's clips.
#include "studio.hpp"

static void search(Studio &studio) {
    Browser &browser = studio.browser;
    const asset_list &assets = studio.space->assets;
    if (browser.revision == studio.space->assets_revision && browser.searched == browser.search) {
        return;
    }
    browser.wants_reveal = browser.wants_reveal || browser.matches.empty();
    browser.revision = studio.space->assets_revision;
    browser.searched = browser.search;
    browser.matches.clear();
    for (uint32_t i = 0; i < assets.entries.count; i++) {
        if (matches_search(assets.entries.items[i].name, browser.search)) {
            browser.matches.push_back(i);
        }
    }
}

static bool stands_for(const document *doc, const asset_entry &entry) {
    return doc && strcmp(doc->asset ? doc->asset : doc->path, entry.path) == 0;
}

static void show_asset(Studio &studio, const asset_entry &entry) {
    const document *doc = nullptr;
    for (uint32_t i = 0; i < studio.space->documents.count; i++) {
        doc = stands_for(studio.space->documents.items[i], entry) ? studio.space->documents.items[i] : doc;
    }
    const char *problem = doc ? (doc->problem.code ? doc->problem.message : nullptr) : entry.problem;
    bool dirty = doc && document_is_dirty(doc);
    std::string name = entry.name + std::string(entry.kind == ASSET_PICTURES ? "/" : "") + (dirty ? " *" : "");
    bool selected = studio.asset == entry.path || stands_for(studio.doc, entry);
    if (list_row(name, selected,
                 problem ? ink::error
                 : dirty ? ink::accent
                         : ink::text,
                 entry.kind == ASSET_MODEL ? "3D" : "")) {
        studio.actions.emplace_back([&studio, path = std::string(entry.path)] { open_asset(studio, path); });
    }
    report_item(format("asset %s", entry.name));
    if (problem) {
        tooltip(without_folder(studio, problem));
    }
}

static void show_assets(Studio &studio) {
    Browser &browser = studio.browser;
    const asset_entry *entries = studio.space->assets.entries.items;
    for (size_t i = 0; browser.wants_reveal && i < browser.matches.size(); i++) {
        if (studio.asset == entries[browser.matches[i]].path) {
            ImGui::SetScrollY((static_cast<float>(i) - 3) * ImGui::GetTextLineHeightWithSpacing());
        }
    }
    browser.wants_reveal = false;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(browser.matches.size()), ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            show_asset(studio, entries[browser.matches[static_cast<size_t>(i)]]);
        }
    }
}

void show_browser(Studio &studio) {
    Browser &browser = studio.browser;
    const asset_list &assets = studio.space->assets;
    if (browser.wants_focus) {
        ImGui::SetKeyboardFocusHere();
        browser.wants_focus = false;
    }
    ImGui::SetNextItemWidth(-1);
    std::string hint = "Search " + counted(assets.entries.count, "file");
    bool entered = ImGui::InputTextWithHint("##search", hint.c_str(), browser.search, sizeof browser.search,
                                            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    search(studio);
    if (entered && !browser.matches.empty()) {
        std::string path = assets.entries.items[browser.matches[0]].path;
        studio.actions.emplace_back([&studio, path] { open_asset(studio, path); });
    }
    if (assets.problem.code) {
        wrapped(ink::error, without_folder(studio, assets.problem.message));
    }
    ImGui::BeginChild("assets");
    if (browser.matches.empty()) {
        wrapped(ink::dim, studio.space->scan.running ? "Looking..."
                          : assets.entries.count     ? "Nothing has that name."
                                                     : "No sheets or models.");
    }
    show_assets(studio);
    ImGui::EndChild();
}

void show_clip_list(Studio &studio) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("Clips");
    if (!studio.doc || !studio.doc->revision) {
        return;
    }
    ImGui::SameLine(ImGui::GetContentRegionMax().x - 80);
    ImGui::BeginDisabled(studio.selection.empty());
    if (ImGui::Button("New clip", {80, 0})) {
        studio.ask(Dialog::name_clip);
    }
    report_item("button New clip");
    ImGui::EndDisabled();
    tooltip("Makes a clip of the selected sprites (Ctrl+N)");
    const tg_sheet &sheet = studio.sheet();
    ImGui::BeginChild("list");
    if (!sheet.clips.count) {
        wrapped(ink::dim, "None yet. Select some sprites in the sheet, and press New clip.");
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(sheet.clips.count));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            const tg_clip &clip = sheet.clips.items[i];
            if (list_row(clip.name, studio.clip_name == clip.name, ink::text, std::to_string(clip.frames.count))) {
                studio.select_clip(clip.name);
                studio.player.playing = true;
            }
            if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) {
                studio.ask(Dialog::rename_clip, studio.clip_name);
            }
        }
    }
    ImGui::EndChild();
}
