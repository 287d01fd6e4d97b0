// The file dialog, the recent folders, and the commands of `throng` that run from the menu.
#include "studio.hpp"

#include <SDL.h>

constexpr size_t MOST_RECENT = 10, MOST_OUTPUT = 1 << 18;

// ---- Recent folders ----

static std::vector<std::string> read_recent(const std::string &file) {
    size_t size = 0;
    char *text = static_cast<char *>(SDL_LoadFile(file.c_str(), &size));
    std::string lines = text ? text : "";
    SDL_free(text);
    std::vector<std::string> folders;
    for (size_t at = 0; at < lines.size() && folders.size() < MOST_RECENT;) {
        std::string line = lines.substr(at, lines.find('\n', at) - at);
        at += line.size() + 1;
        if (tg_os_status(line.c_str()).kind != THRONG_FILE_MISSING) {
            folders.push_back(line);
        }
    }
    return folders;
}

static std::string folder_on_disk(const Studio &studio) {
    return TG_OR(studio.space->folder.archive, studio.space->folder.path);
}

void note_recent_folder(Studio &studio) {
    std::string settings = settings_folder(), text;
    std::vector<std::string> &recent = studio.files.recent;
    recent = settings.empty() ? recent : read_recent(settings + "recent.txt");
    recent.erase(std::remove(recent.begin(), recent.end(), folder_on_disk(studio)), recent.end());
    recent.insert(recent.begin(), folder_on_disk(studio));
    for (const std::string &folder : recent) {
        text += folder + "\n";
    }
    tg_error ignored; // the list is only a convenience
    (void)(settings.empty() || tg_save_file((settings + "recent.txt").c_str(), text.data(), text.size(), &ignored));
}

// ---- Commands ----

void run_tool(Studio &studio, const std::string &title, const std::vector<std::string> &arguments) {
    Tool &tool = studio.tool;
    subprocess_stop(&tool.process);
    char *base = SDL_GetBasePath();
    std::string beside = format("%sthrong", base ? base : "");
    SDL_free(base);
    std::vector<const char *> words = {tg_os_status(beside.c_str()).kind == THRONG_FILE_REGULAR ? beside.c_str()
                                                                                                : "throng"};
    for (const std::string &word : arguments) {
        words.push_back(word.c_str());
    }
    words.push_back(nullptr);
    tool.title = title;
    tg_error error;
    tool.output = subprocess_start(&tool.process, words.data(), &error) ? "" : error.message;
    studio.ask(Dialog::tool);
}

static void warn_of_unsaved(const Studio &studio) {
    if (uint32_t count = workspace_count_unsaved(studio.space)) {
        wrapped(ink::warning,
                "This goes by what is saved, and leaves out your edits to " + counted(count, "sheet") + ".");
    }
}

void show_tool(Studio &studio) {
    Tool &tool = studio.tool;
    char text[4096];
    for (size_t size; (size = subprocess_read(&tool.process, text, sizeof text)) > 0;) {
        tool.output.append(text, tool.output.size() < MOST_OUTPUT ? size : 0);
    }
    bool running = tool.process.running, failed = !running && tool.process.status != 0;
    const char *state = running ? "running..." : !failed ? "done" : tool.title == "Check" ? "found problems" : "failed";
    wrapped(failed ? ink::error : ink::text, tool.title + ": " + state);
    layout_report += format("tool = %s\n", state);
    warn_of_unsaved(studio);
    ImGui::BeginChild("output", {0, 300});
    wrapped(ink::text,
            tool.output.empty() && !running ? "It had nothing to report." : without_folder(studio, tool.output));
    ImGui::EndChild();
    if (dialog_button("Copy")) {
        SDL_SetClipboardText(tool.output.c_str());
    }
    offer_cancel(studio, running ? "Stop" : "Close");
    if (studio.dialog == Dialog::none) {
        subprocess_stop(&tool.process);
    }
}

// ---- The dialog ----

static std::string joined(const Studio &studio, const std::string &folder, const std::string &name) {
    char *path = tg_path_join(&studio.space->folder.allocator, folder.c_str(), name.c_str());
    std::string result = path ? path : folder;
    tg_free(&studio.space->folder.allocator, path);
    return result;
}

static void go_to(Studio &studio, const std::string &folder) {
    FileDialog &files = studio.files;
    files.folder = folder;
    files.items.clear();
    auto add = [](void *items, const char *name, throng_file_kind kind) {
        if (*name != '.' && kind != THRONG_FILE_MISSING) {
            static_cast<decltype(files.items) *>(items)->emplace_back(name, kind == THRONG_FILE_FOLDER);
        }
    };
    tg_error error;
    files.problem = tg_os_list(folder.c_str(), add, &files.items, &error) ? "" : error.message;
    std::sort(files.items.begin(), files.items.end(), [](const auto &a, const auto &b) {
        return a.second != b.second ? a.second : tg_compare_naturally(a.first.c_str(), b.first.c_str()) < 0;
    });
}

void ask_for_file(Studio &studio, FileDialog::Purpose purpose) {
    std::string folder = folder_on_disk(studio), name = tg_path_name(folder.c_str());
    studio.files.purpose = purpose;
    // What is made from a folder goes beside it.
    go_to(studio, purpose == FileDialog::open && !studio.space->folder.archive ? folder : joined(studio, folder, ".."));
    studio.ask(Dialog::files, purpose == FileDialog::pack   ? name + ".throng"
                              : purpose == FileDialog::open ? ""
                                                            : name + "-export");
}

static void accept(Studio &studio, const std::string &path) {
    if (studio.files.purpose == FileDialog::pack) {
        run_tool(studio, "Pack to " + path, {"pack", folder_on_disk(studio), "-o", path});
    } else if (studio.files.purpose == FileDialog::export_to) {
        run_tool(studio, "Export to " + path, {"export", folder_on_disk(studio), "-o", path});
    } else if (tg_os_status(path.c_str()).kind == THRONG_FILE_MISSING && path.find(".zip/") == std::string::npos) {
        studio.files.problem = "There is no " + path;
    } else {
        studio.dialog = Dialog::none;
        open_dropped(studio, path);
    }
}

static void show_recent(Studio &studio) {
    ImGui::TextDisabled("Recent folders");
    for (const std::string &folder : studio.files.recent) {
        if (list_row(folder, false, ink::text, "")) {
            studio.files.purpose == FileDialog::open ? accept(studio, folder) : go_to(studio, folder);
        }
    }
}

static void show_items(Studio &studio) {
    FileDialog &files = studio.files;
    std::string next;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(files.items.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            const auto &[name, is_folder] = files.items[static_cast<size_t>(i)];
            bool pressed =
                list_row(is_folder ? name + "/" : name, name == studio.typed, is_folder ? ink::cut : ink::text, "");
            if (pressed && is_folder) {
                next = joined(studio, files.folder, name);
            } else if (pressed) {
                files.purpose == FileDialog::open
                    ? accept(studio, joined(studio, files.folder, name))
                    : void(snprintf(studio.typed, sizeof studio.typed, "%s", name.c_str()));
            }
        }
    }
    if (!next.empty()) {
        go_to(studio, next);
        ImGui::SetScrollY(0);
    }
}

void show_file_dialog(Studio &studio) {
    FileDialog &files = studio.files;
    static const char *const questions[] = {
        "Click a file to open it with its folder. You can also drop one on the window.",
        "Where should the pack go? It is the one file that a game ships.",
        "Which folder should the atlases and models for other engines go in?"};
    wrapped(ink::text, questions[files.purpose]);
    if (reported_button("Up")) {
        go_to(studio, joined(studio, files.folder, ".."));
    }
    ImGui::SameLine();
    wrapped(ink::accent, files.folder);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(8, 5));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ink::well);
    begin_padded_child("recent", {230, 240});
    show_recent(studio);
    ImGui::EndChild();
    ImGui::SameLine();
    begin_padded_child("items", {0, 240});
    show_items(studio);
    ImGui::EndChild();
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    if (ImGui::IsWindowAppearing() || (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !*studio.typed)) {
        focus_next_field();
    }
    ImGui::SetNextItemWidth(-1);
    bool entered = ImGui::InputTextWithHint("##path", "A name, or a whole path", studio.typed, sizeof studio.typed,
                                            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    std::string path = joined(studio, files.folder, *studio.typed ? studio.typed : ".");
    if (!files.problem.empty()) {
        wrapped(ink::error, files.problem);
    }
    if (files.purpose == FileDialog::pack && tg_os_status(path.c_str()).kind == THRONG_FILE_REGULAR) {
        wrapped(ink::warning, "This replaces the file of that name.");
    }
    if (files.purpose != FileDialog::open) {
        warn_of_unsaved(studio);
    }
    static const char *const verbs[] = {"Open", "Pack", "Export"};
    if (dialog_button(files.purpose == FileDialog::open && !*studio.typed ? "Open this folder"
                                                                          : verbs[files.purpose]) ||
        entered) {
        accept(studio, path);
    }
    offer_cancel(studio);
}
