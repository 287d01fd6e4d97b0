// The open sheet's clips.
#include "studio.hpp"

void show_clip_list(Studio &studio) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("Clips");
    if (!studio.doc || !studio.doc->revision) {
        return;
    }
    align_right(80);
    ImGui::BeginDisabled(studio.selection.empty() || studio.shows_cast());
    if (reported_button("New clip", 80)) {
        studio.ask(Dialog::name_clip);
    }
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
            if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0) && !studio.cast.reviews) {
                studio.ask(Dialog::rename_clip, studio.clip_name);
            }
        }
    }
    ImGui::EndChild();
}
