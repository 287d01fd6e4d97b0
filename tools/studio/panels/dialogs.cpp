#include "studio.hpp"

static bool key_pressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
}

static bool button(const char *label) {
    bool pressed = ImGui::Button(label, {std::max(ImGui::CalcTextSize(label).x + 24, 96.0F), 0});
    report_item(format("button %s", label));
    ImGui::SameLine();
    return pressed;
}

static void offer_cancel(Studio &studio, const char *label = "Cancel") {
    if (button(label) || key_pressed(ImGuiKey_Escape)) {
        studio.dialog = Dialog::none;
    }
}

// True once the text is accepted.
static bool ask_for_text(Studio &studio, const std::string &question, const char *accept) {
    wrapped(ink::text, question);
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    bool entered = ImGui::InputText("##typed", studio.typed, sizeof studio.typed,
                                    ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (!studio.dialog_message.empty()) {
        wrapped(ink::error, studio.dialog_message);
    }
    entered = button(accept) || entered;
    offer_cancel(studio);
    return entered;
}

// The dialog stays, with the reason, where the edit is refused.
static void try_edit(Studio &studio, const std::function<bool(document *, const char *)> &change, bool names_clip) {
    studio.actions.emplace_back([&studio, change, names_clip] {
        if (!change(studio.doc, studio.typed)) {
            studio.dialog_message = without_folder(studio, studio.doc->failure.message);
            return;
        }
        studio.dialog = Dialog::none;
        studio.say("");
        if (names_clip) {
            studio.select_clip(studio.typed);
            studio.player.playing = true;
        }
    });
}

static void ask_clip_name(Studio &studio) {
    if (ImGui::IsWindowAppearing()) {
        suggest_clip_name(studio.doc, studio.typed, sizeof studio.typed);
    }
    std::vector<uint32_t> images = studio.selection;
    if (ask_for_text(studio, "Name the clip of " + counted(images.size(), "sprite") + ":", "Make clip")) {
        auto add = [images](document *doc, const char *name) {
            return edit_add_clip(doc, name, images.data(), static_cast<uint32_t>(images.size()));
        };
        try_edit(studio, add, true);
    }
}

static void ask_new_name(Studio &studio) {
    uint32_t clip = studio.clip_index();
    if (ask_for_text(studio, "A new name for '" + studio.clip_name + "':", "Rename")) {
        try_edit(
            studio, [clip](document *doc, const char *name) { return edit_rename_clip(doc, clip, name); }, true);
    }
}

static void ask_marker_name(Studio &studio) {
    marker_owner owner = studio.subject();
    throng_rect box = studio.adds_box ? throng_rect{2, -10, 8, 8} : throng_rect{4, -4, 0, 0};
    if (ask_for_text(studio,
                     studio.adds_box ? "Name the box, such as 'hit':" : "Name the point, such as 'hand':", "Add")) {
        try_edit(
            studio, [=](document *doc, const char *name) { return edit_add_marker(doc, owner, name, box); }, false);
    }
}

static void ask_key_name(Studio &studio) {
    if (ask_for_text(studio, "Name the marker, such as 'hand', and then click its colour in the picture:", "Pick") &&
        *studio.typed) {
        studio.sheet_view.picking = studio.sheet_view.key_is_marker = studio.sheet_view.shows_keys = true;
        studio.sheet_view.key_name = studio.typed;
        studio.dialog = Dialog::none;
    }
}

static void ask_path(Studio &studio) {
    if (ask_for_text(studio, "Type the path of a file or folder. You can also drop one on the window.", "Open")) {
        studio.dialog = Dialog::none;
        open_dropped(studio, studio.typed);
    }
}

static void ask_about_unsaved(Studio &studio) {
    uint32_t count = workspace_count_unsaved(studio.space);
    wrapped(ink::text, count == 1 ? "This sheet has unsaved edits:" : "These sheets have unsaved edits:");
    for (uint32_t i = 0, listed = 0; i < studio.space->documents.count && listed < 8; i++) {
        const document *doc = studio.space->documents.items[i];
        if (document_is_dirty(doc)) {
            wrapped(ink::accent,
                    ++listed == 8 && count > 8 ? format("and %u more", count - 7) : without_folder(studio, doc->path));
        }
    }
    bool saves = button("Save") || key_pressed(ImGuiKey_Enter);
    if (button("Discard") || saves) {
        studio.dialog = Dialog::none;
        studio.actions.emplace_back([&studio, saves] {
            if (!saves || studio.save(true)) {
                studio.after_unsaved();
            }
        });
    }
    offer_cancel(studio);
}

static void tell_of_failed_save(Studio &studio) {
    wrapped(ink::error, studio.dialog_message);
    wrapped(ink::text, "Your edits are still here. Save again once that is mended.");
    offer_cancel(studio, "OK");
}

static void ask_about_applying(Studio &studio) {
    Cast &cast = studio.cast;
    wrapped(ink::text, format("Give the clips of %s to the rest of the cast. Sprites are matched by name or position, "
                              "and a plain picture is sliced in the same way first. Nothing is written until you save.",
                              tg_path_name(studio.asset.c_str())));
    if (ImGui::RadioButton("All its clips", cast.all_clips) || !studio.clip()) {
        cast.all_clips = true;
    }
    if (studio.clip() && ImGui::RadioButton(("Only '" + studio.clip_name + "'").c_str(), !cast.all_clips)) {
        cast.all_clips = false;
    }
    ImGui::Checkbox("Replace clips that they already have", &cast.replace);
    if (button("Apply")) {
        studio.dialog = Dialog::none;
        start_applying_clips(studio);
    }
    offer_cancel(studio);
}

static document *first_conflict(const workspace *space) {
    document **end = space->documents.items + space->documents.count;
    document **found = std::find_if(space->documents.items, end, [](const document *doc) { return doc->conflict; });
    return found == end ? nullptr : *found;
}

static void ask_about_conflict(Studio &studio) {
    document *doc = first_conflict(studio.space);
    wrapped(ink::text, without_folder(studio, doc->path) +
                           " has changed on disk, and you have unsaved edits to it. Which do you want to keep? "
                           "If you take the file, Undo brings your edits back.");
    bool keeps = button("Keep my edits");
    if (button("Take the file") || keeps) {
        studio.actions.emplace_back([doc, keeps] { document_resolve(doc, keeps); });
    }
}

void show_dialogs(Studio &studio) {
    struct Kind {
        const char *title;
        void (*show)(Studio &);
    };
    // In the order of Dialog.
    static const Kind kinds[] = {{"Changed on disk", ask_about_conflict}, {"New clip", ask_clip_name},
                                 {"Rename clip", ask_new_name},           {"New marker", ask_marker_name},
                                 {"New key colour", ask_key_name},        {"Open", ask_path},
                                 {"Save first?", ask_about_unsaved},      {"Not saved", tell_of_failed_save},
                                 {"Apply clips", ask_about_applying}};
    const Kind *wanted = studio.dialog != Dialog::none || first_conflict(studio.space)
                             ? &kinds[static_cast<int>(studio.dialog)]
                             : nullptr;
    layout_report += format("dialog = %s\n", wanted ? wanted->title : "");
    if (wanted && !ImGui::IsPopupOpen(wanted->title)) {
        ImGui::OpenPopup(wanted->title);
    }
    for (const Kind &kind : kinds) {
        ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * ImVec2(0.5F, 0.4F), ImGuiCond_Always, {0.5F, 0.5F});
        ImGui::SetNextWindowSize({440, 0});
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(14, 14));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(8, 10));
        if (ImGui::BeginPopupModal(kind.title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
            &kind == wanted ? kind.show(studio) : ImGui::CloseCurrentPopup();
            ImGui::EndPopup();
        }
        ImGui::PopStyleVar(2);
    }
}
