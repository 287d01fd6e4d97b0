#include "studio.hpp"

bool dialog_button(const char *label) {
    bool pressed = reported_button(label, std::max(ImGui::CalcTextSize(label).x + 24, 96.0F));
    ImGui::SameLine();
    return pressed;
}

void offer_cancel(Studio &studio, const char *label) {
    if (dialog_button(label) || key_pressed(ImGuiKey_Escape)) {
        studio.dialog = Dialog::none;
    }
}

// True once the text is accepted.
static bool ask_for_text(Studio &studio, const std::string &question, const char *accept) {
    wrapped(ink::text, question);
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) {
        focus_next_field();
    }
    ImGui::SetNextItemWidth(-1);
    bool entered = ImGui::InputText("##typed", studio.typed, sizeof studio.typed,
                                    ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (!studio.dialog_message.empty()) {
        wrapped(ink::error, studio.dialog_message);
    }
    entered = dialog_button(accept) || entered;
    offer_cancel(studio);
    return entered;
}

// The dialog stays, with the reason, where the edit is refused.
static void try_edit(Studio &studio, const std::function<bool(document *, const char *)> &change, bool names_clip) {
    if (studio.editing.thread.running) {
        return;
    }
    std::string name = studio.typed;
    studio.edit([change, name](document *doc) { return change(doc, name.c_str()); },
                [&studio, name, names_clip](bool succeeded) {
                    if (!succeeded) {
                        studio.dialog_message = without_folder(studio, studio.doc->failure.message);
                        return;
                    }
                    studio.dialog = Dialog::none;
                    if (names_clip) {
                        studio.select_clip(name);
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

static void ask_sprite_name(Studio &studio) {
    std::vector<uint32_t> images = studio.selection;
    std::string question = images.size() == 1 ? "A new name for the sprite:"
                                              : format("A name for these %zu sprites. With 'run', they become run_0, "
                                                       "run_1 and so on, in the order that you selected them:",
                                                       images.size());
    if (ask_for_text(studio, question, "Rename")) {
        auto rename = [images](document *doc, const char *name) {
            return edit_rename_images(doc, images.data(), static_cast<uint32_t>(images.size()), name);
        };
        try_edit(studio, rename, false);
    }
}

static void ask_key_name(Studio &studio) {
    SheetView &view = studio.sheet_view;
    if (view.swatch && ask_for_text(studio, "Name the marker that this colour stands for, such as 'hand':", "Add")) {
        auto add = [color = color_of(view.swatch)](document *doc, const char *name) {
            return edit_take_key_color(doc, {name, true, color});
        };
        try_edit(studio, add, false);
    } else if (!view.swatch &&
               ask_for_text(studio,
                            "Name the marker, such as 'hand', and then click its colour in the picture:", "Pick") &&
               *studio.typed) {
        view.picking = view.key_is_marker = true;
        view.key_name = studio.typed;
        studio.dialog = Dialog::none;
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
    bool saves = dialog_button("Save") || key_pressed(ImGuiKey_Enter);
    if (dialog_button("Discard") || saves) {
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

static void restore(Studio &studio) {
    uint32_t count = studio.copies.found.count;
    const document *first = recovery_restore(&studio.copies);
    if (first && (!studio.doc || !document_is_dirty(studio.doc))) {
        open_asset(studio, document_entry(first));
    }
    studio.say("Restored the edits of " + counted(count, "sheet") + ". Ctrl+Shift+S saves them.");
}

static void offer_recovery(Studio &studio) {
    const recovery &copies = studio.copies;
    wrapped(ink::text, "The studio did not close properly, or is open twice. These have edits that were not saved:");
    for (uint32_t i = 0; i < std::min(copies.found.count, 8U); i++) {
        wrapped(ink::accent, i == 7 && copies.found.count > 8 ? format("and %u more", copies.found.count - 7)
                                                              : without_folder(studio, copies.found.items[i].path));
    }
    std::function<void()> answer;
    if (dialog_button("Restore") || key_pressed(ImGuiKey_Enter)) {
        answer = [&studio] { restore(studio); };
    }
    if (dialog_button("Discard")) {
        answer = [&studio] { recovery_discard(&studio.copies); };
    }
    if (dialog_button("Ask next time") || key_pressed(ImGuiKey_Escape)) {
        answer = [&studio] { recovery_postpone(&studio.copies); };
    }
    if (answer) {
        studio.dialog = Dialog::none;
        studio.actions.push_back(answer);
    }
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
    bool keeps = dialog_button("Keep my edits");
    if (dialog_button("Take the file") || keeps) {
        studio.actions.emplace_back([doc, keeps] { document_resolve(doc, keeps); });
    }
}

void show_dialogs(Studio &studio) {
    struct Kind {
        const char *title;
        void (*show)(Studio &);
        float width;
    };
    // In the order of Dialog.
    static const Kind kinds[] = {{"Changed on disk", ask_about_conflict, 440},
                                 {"New clip", ask_clip_name, 440},
                                 {"Rename clip", ask_new_name, 440},
                                 {"Rename sprites", ask_sprite_name, 440},
                                 {"New marker", ask_marker_name, 440},
                                 {"New key colour", ask_key_name, 440},
                                 {"Files", show_file_dialog, 720},
                                 {"Save first?", ask_about_unsaved, 440},
                                 {"Not saved", tell_of_failed_save, 440},
                                 {"Recover edits?", offer_recovery, 440},
                                 {"throng", show_tool, 720}};
    const Kind *wanted = studio.dialog != Dialog::none || first_conflict(studio.space)
                             ? &kinds[static_cast<int>(studio.dialog)]
                             : nullptr;
    layout_report += format("dialog = %s\n", wanted ? wanted->title : "");
    if (wanted && !ImGui::IsPopupOpen(wanted->title)) {
        ImGui::OpenPopup(wanted->title);
    }
    for (const Kind &kind : kinds) {
        ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * ImVec2(0.5F, 0.45F), ImGuiCond_Always, {0.5F, 0.5F});
        ImGui::SetNextWindowSize({kind.width, 0});
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(14, 14));
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(8, 10));
        if (ImGui::BeginPopupModal(kind.title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
            &kind == wanted ? kind.show(studio) : ImGui::CloseCurrentPopup();
            ImGui::EndPopup();
        }
        ImGui::PopStyleVar(2);
    }
}
