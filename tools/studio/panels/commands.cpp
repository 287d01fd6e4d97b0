// The menus, and their shortcuts.
#include "studio.hpp"

#include <SDL.h>

#include <numeric>

enum { PLAIN = 0, CTRL = 1, SHIFT = 2, REPEATS = 4 };

struct Command {
    const char *menu; // NULL for a shortcut alone
    std::string label;
    SDL_Keycode key;
    int with;
    bool enabled;
    std::function<void()> run;
};

static std::string with_label(const char *verb, const char *label) {
    return label ? format("%s: %s", verb, label) : verb;
}

static void add_file_commands(Studio &s, std::vector<Command> &all) {
    auto save = [&s](bool every) {
        s.fields.finish();
        s.actions.emplace_back([&s, every] { s.save(every); });
    };
    all.insert(all.end(), {{"File", "Open...", SDLK_o, CTRL, true, [&s] { s.ask(Dialog::open, s.space->folder.path); }},
                           {"File", "Search the folder", SDLK_f, CTRL, true, [&s] { s.browser.wants_focus = true; }},
                           {"File", "Save", SDLK_s, CTRL, s.doc != nullptr, [save] { save(false); }},
                           {"File", "Save all", SDLK_s, CTRL | SHIFT, true, [save] { save(true); }},
                           {"File", "Quit", SDLK_q, CTRL, true, [&s] { s.unless_unsaved([&s] { s.quit = true; }); }}});
}

static void add_edit_commands(Studio &s, std::vector<Command> &all) {
    const char *undone = s.doc ? document_undo_label(s.doc) : nullptr;
    const char *redone = s.doc ? document_redo_label(s.doc) : nullptr;
    uint32_t clip = s.clip_index(), frame = s.frame;
    bool has_clip = clip != TG_NONE, has_frame = has_clip && s.current_frame() && !s.shows_cast;
    auto redo = [&s] { s.edit(document_redo); };
    auto select_all = [&s] {
        s.selection.resize(s.sheet().images.count);
        std::iota(s.selection.begin(), s.selection.end(), 0U);
    };
    auto on_frame = [&s, clip, frame](bool (*change)(document *, uint32_t, uint32_t)) {
        return [&s, clip, frame, change] {
            s.show_frame(frame);
            s.edit([=](document *doc) { return change(doc, clip, frame); });
        };
    };
    all.insert(all.end(),
               {{"Edit", with_label("Undo", undone), SDLK_z, CTRL, undone != nullptr, [&s] { s.edit(document_undo); }},
                {"Edit", with_label("Redo", redone), SDLK_z, CTRL | SHIFT, redone != nullptr, redo},
                {nullptr, "", SDLK_y, CTRL, redone != nullptr, redo},
                {"Edit", "Select all sprites", SDLK_a, CTRL, s.doc != nullptr, select_all},
                {"Edit", "Select none", SDLK_ESCAPE, PLAIN, true,
                 [&s] { s.sheet_view.picking ? void(s.sheet_view.picking = false) : s.selection.clear(); }},
                {"Clip", "New from selected sprites...", SDLK_n, CTRL, !s.selection.empty(),
                 [&s] { s.ask(Dialog::name_clip); }},
                {"Clip", "Rename...", SDLK_F2, PLAIN, has_clip, [&s] { s.ask(Dialog::rename_clip, s.clip_name); }},
                {"Clip", "Delete clip", SDLK_DELETE, SHIFT, has_clip,
                 [&s, clip] { s.edit([=](document *doc) { return edit_remove_clip(doc, clip); }); }},
                {"Clip", "Duplicate frame", SDLK_d, CTRL, has_frame, on_frame(edit_repeat_frame)},
                {"Clip", "Delete frame", SDLK_DELETE, PLAIN, has_frame && s.subject().clip != TG_NONE,
                 on_frame(edit_remove_frame)}});
}

static void add_view_commands(Studio &s, std::vector<Command> &all) {
    Player &player = s.player;
    bool has_clip = s.clip() != nullptr;
    auto play = [&s] {
        s.player.playing = !s.player.playing || s.shows_image;
        s.shows_image = false;
    };
    all.insert(all.end(), {{"View", "Sheet", SDLK_1, PLAIN, true, [&s] { s.shows_cast = false; }},
                           {"View", "Cast", SDLK_2, PLAIN, true, [&s] { s.shows_cast = true; }},
                           {"View", "Play or pause", SDLK_SPACE, PLAIN, true, play},
                           {"View", "Previous frame", SDLK_LEFT, REPEATS, has_clip, [&s] { step_player(s, -1); }},
                           {"View", "Next frame", SDLK_RIGHT, REPEATS, has_clip, [&s] { step_player(s, 1); }},
                           {"View", "Flip", SDLK_h, PLAIN, true, [&player] { player.flip = !player.flip; }},
                           {"View", "Onion skin", SDLK_o, PLAIN, true, [&player] { player.onion = !player.onion; }},
                           {"View", "Zoom to fit", SDLK_f, PLAIN, true,
                            [&s] { s.player.camera.fits = s.sheet_view.camera.fits = true; }}});
}

static std::vector<Command> commands_of(Studio &studio) {
    std::vector<Command> all;
    add_file_commands(studio, all);
    add_edit_commands(studio, all);
    add_view_commands(studio, all);
    return all;
}

static void show_help() {
    static const char *const rows[][2] = {{"Click, or drag a box", "select sprites"},
                                          {"Ctrl+click", "add a sprite; a clip plays them in that order"},
                                          {"Shift+click", "add a run of sprites"},
                                          {"Wheel", "zoom"},
                                          {"Right, middle or Alt drag", "pan"},
                                          {"Drag a cross, marker or cut", "move it; with Shift, by half pixels"},
                                          {"Drag a frame", "reorder the clip"},
                                          {"Drag a frame's right edge", "change its hold"}};
    for (const auto &row : rows) {
        ImGui::TextUnformatted(row[0]);
        ImGui::SameLine(210);
        ImGui::TextDisabled("%s", row[1]);
    }
}

static void show_view_switch(Studio &studio) {
    ImGui::SameLine(studio.left_width + 12);
    for (bool cast : {false, true}) {
        bool chosen = studio.shows_cast == cast;
        if (toggle(cast ? "  Cast  " : "  Sheet  ", &chosen,
                   cast ? "Every character side by side (2)" : "The sprites and clips of one sheet (1)")) {
            studio.shows_cast = cast;
        }
    }
}

void show_menus(Studio &studio) {
    if (!ImGui::BeginMenuBar()) {
        return;
    }
    for (const char *menu : {"File", "Edit", "Clip", "View"}) {
        if (!ImGui::BeginMenu(menu)) {
            continue;
        }
        for (const Command &command : commands_of(studio)) {
            std::string keys = format("%s%s%s", command.with & CTRL ? "Ctrl+" : "",
                                      command.with & SHIFT ? "Shift+" : "", SDL_GetKeyName(command.key));
            if (command.menu && strcmp(command.menu, menu) == 0 &&
                ImGui::MenuItem(command.label.c_str(), keys.c_str(), false, command.enabled)) {
                command.run();
            }
        }
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Help")) {
        show_help();
        ImGui::EndMenu();
    }
    if (studio.doc) {
        show_view_switch(studio);
    }
    ImGui::EndMenuBar();
}

void run_shortcuts(Studio &studio) {
    const ImGuiIO &io = ImGui::GetIO();
    if (studio.dialog != Dialog::none || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) || io.MouseDown[0]) {
        return;
    }
    int held = (io.KeyCtrl || io.KeySuper ? CTRL : 0) | (io.KeyShift ? SHIFT : 0);
    for (const Command &command : commands_of(studio)) {
        bool heard = !io.WantTextInput || (command.menu && strcmp(command.menu, "File") == 0);
        if (heard && command.enabled && (command.with & ~REPEATS) == held &&
            ImGui::IsKeyPressed(SDL_GetScancodeFromKey(command.key), (command.with & REPEATS) != 0)) {
            command.run();
        }
    }
}
