// Opening, selecting and saving: what the panels ask of the studio.
#include "studio.hpp"

#include <SDL.h>

#include <numeric>
#include <utility>

// A document that was only looked at is closed once it has gone undrawn for this many frames.
constexpr int IDLE_FRAMES = 120;
constexpr size_t KEPT_DOCUMENTS = 32;

uint32_t Studio::clip_index() const {
    return doc ? tg_sheet_find_clip(&sheet(), clip_name.c_str()) : TG_NONE;
}

const tg_clip *Studio::clip() const {
    return clip_index() == TG_NONE ? nullptr : &sheet().clips.items[clip_index()];
}

const tg_frame *Studio::current_frame() const {
    return clip() && frame < clip()->frames.count ? &sheet().frames.items[clip()->frames.first + frame] : nullptr;
}

marker_owner Studio::subject() const {
    if (current_frame() && (!shows_image || selection.empty())) {
        return {tg_frame_image(&sheet(), current_frame()), clip_index(), frame};
    }
    return {selection.empty() ? TG_NONE : selection.back(), TG_NONE, 0};
}

std::string without_folder(const Studio &studio, std::string message) {
    std::string folder = std::string(studio.space->folder.path) + "/";
    for (size_t at; folder.size() > 2 && (at = message.find(folder)) != std::string::npos;) {
        message.erase(at, folder.size());
    }
    return message;
}

void Studio::say(const std::string &message, bool is_error) {
    status = space ? without_folder(*this, message) : message;
    status_is_error = is_error;
}

bool Studio::is_busy() const {
    return editing.thread.running || !actions.empty() || cast.pending || cast.is_behind;
}

// ---- What is selected ----

std::vector<uint32_t> Studio::selected_frames() const {
    return frames.empty() ? std::vector<uint32_t>{frame} : frames;
}

void Studio::select_frames(uint32_t first, uint32_t count) {
    show_frame(first);
    frames.resize(count > 1 ? count : 0);
    std::iota(frames.begin(), frames.end(), first);
}

void Studio::select_clip(const std::string &name) {
    clip_name = name;
    shows_image = false;
    frame = 0;
    frames.clear();
    part = TG_NONE;
    player.position = cast.position = 0;
    player.camera.fits = true;
}

void Studio::show_frame(uint32_t index) {
    frame = index;
    frames.clear();
    shows_image = player.playing = false;
}

void Studio::ask(Dialog which, const std::string &text) {
    dialog = which;
    dialog_message.clear();
    snprintf(typed, sizeof typed, "%s", text.c_str());
}

void Studio::unless_unsaved(const std::function<void()> &action) {
    fields.finish();
    actions.emplace_back([this, action] {
        if (workspace_count_unsaved(space) == 0) {
            action();
            return;
        }
        after_unsaved = action;
        ask(Dialog::unsaved);
    });
}

bool Studio::save(bool all) {
    uint32_t count = all ? workspace_count_unsaved(space) : doc && document_is_dirty(doc);
    bool is_new = doc && doc->asset && document_is_dirty(doc);
    document *failed = all ? workspace_save_all(space) : doc && !document_save(doc) ? doc : nullptr;
    if (failed) {
        ask(failed->conflict ? Dialog::none : Dialog::failed_save);
        dialog_message = without_folder(*this, failed->failure.message);
        say("Not saved: " + dialog_message, true);
    } else if (count == 0) {
        say("There is nothing to save.");
    } else if (all) {
        say("Saved " + counted(count, "sheet file") + ".");
    } else {
        say(format("Saved %s.%s", doc->path, is_new ? " Load that file in the game, in place of the art." : ""));
    }
    return !failed;
}

// ---- Opening ----

void open_asset(Studio &studio, const std::string &path) {
    drop_picture(studio);
    end_review(studio);
    studio.details_of = {};
    studio.asset = path;
    studio.is_model = is_model_file(&studio.space->folder.reader, path.c_str());
    studio.doc = studio.is_model ? nullptr : workspace_document(studio.space, path.c_str());
    if (studio.doc && studio.doc->needs_load) {
        document_reload(studio.doc); // what is selected at first depends on it
    }
    close_bake_settings(&studio.settings);
    studio.effects = {};
    if (studio.is_model) {
        workspace_want_model(studio.space, path.c_str());
        (void)open_bake_settings(&studio.settings, &studio.space->folder.reader, path.c_str());
    }
    studio.selection.clear();
    studio.sheet_view = {};
    studio.player.nine_size = {};
    studio.player.playing = true;
    studio.player.shading = 0;
    studio.select_clip(studio.clip_name);
    studio.say("");
    if (studio.doc && !studio.sheet().clips.count && studio.sheet().images.count) {
        studio.selection = {0};
    }
}

void close_workspace(Studio &studio) {
    if (studio.space) {
        finish_edit(studio, true);
        studio.actions.clear();
        subprocess_stop(&studio.tool.process);
        end_review(studio);
        update_thumbnails(studio, true);
        recovery_close(&studio.copies);
        release_source_details(&studio.space->folder.allocator, &studio.details);
        close_bake_settings(&studio.settings);
        close_model(studio);
        drop_picture(studio);
        for (auto &entry : studio.drawn) {
            release_drawn(studio, entry.second);
        }
        throng_destroy(studio.context);
        workspace_close(studio.space);
    }
    studio.drawn.clear();
    studio.space = nullptr;
    studio.doc = nullptr;
}

static throng_context *create_context(Studio &studio, tg_error *error) {
    throng_desc desc{};
    desc.gl_loader = SDL_GL_GetProcAddress;
    desc.no_hot_reload = true; // the workspace watches, and a change makes a new sheet
    desc.logger.user = &studio;
    desc.logger.write = [](void *user, throng_severity severity, const char *message) {
        if (severity == THRONG_LOG_ERROR) {
            static_cast<Studio *>(user)->say(message, true);
        }
    };
    throng_context *context = throng_create(&desc);
    if (!context) {
        tg_set_error(error, THRONG_ERROR_GPU, "%s", studio.status.c_str());
    }
    return context;
}

std::string settings_folder() {
    char *found = SDL_GetPrefPath("throng", "studio");
    std::string folder = found ? found : "";
    SDL_free(found);
    return folder;
}

static void start_keeping_copies(Studio &studio) {
    std::string folder = settings_folder();
    if (folder.empty()) {
        studio.say(format("No recovery copies can be kept: %s", SDL_GetError()), true);
        return;
    }
    recovery_open(&studio.copies, studio.space, folder.c_str());
    if (studio.copies.found.count) {
        studio.ask(Dialog::recover);
    }
}

bool open_path(Studio &studio, const std::string &path, tg_error *error) {
    workspace *space = workspace_open(path.c_str(), error);
    throng_context *context = space ? create_context(studio, error) : nullptr;
    if (!context) {
        if (space) {
            workspace_close(space);
        }
        return false;
    }
    close_workspace(studio);
    studio.space = space;
    space->defers_loads = true;
    studio.context = context;
    studio.painter.start(context);
    studio.browser = {};
    studio.cast = {};
    studio.asset.clear();
    studio.is_model = false;
    if (space->first) {
        open_asset(studio, space->first);
    }
    studio.player.material = {};
    note_recent_folder(studio);
    start_keeping_copies(studio);
    return true;
}

void open_dropped(Studio &studio, const std::string &path) {
    const source &folder = studio.space->folder;
    char *found = workspace_path_of(studio.space, path.c_str());
    std::string inside = found ? found : "";
    tg_free(&folder.allocator, found);
    if (!inside.empty() && !tg_path_ends_with(inside.c_str(), ".zip") &&
        tg_files_kind(folder.reader.files, inside.c_str(), nullptr) == THRONG_FILE_REGULAR) {
        studio.actions.emplace_back([&studio, inside] { open_asset(studio, inside); });
        studio.browser.wants_reveal = true;
        return;
    }
    studio.unless_unsaved([&studio, path] {
        tg_error error;
        if (!open_path(studio, path, &error)) {
            studio.say(error.message, true);
        }
    });
}

// ---- A frame ----

static void close_idle_documents(Studio &studio) {
    for (auto at = studio.drawn.begin(); at != studio.drawn.end() && studio.drawn.size() > KEPT_DOCUMENTS;) {
        document *doc = at->first;
        if (doc == studio.doc || doc->steps.count > 1 || document_is_dirty(doc) || doc->backed_up ||
            at->second.last_frame + IDLE_FRAMES > ImGui::GetFrameCount()) {
            ++at;
            continue;
        }
        release_drawn(studio, at->second);
        workspace_close_document(studio.space, doc);
        at = studio.drawn.erase(at);
    }
}

static void keep_selection_valid(Studio &studio) {
    const tg_sheet &sheet = studio.sheet();
    auto gone = [&sheet](uint32_t image) { return image >= sheet.images.count; };
    studio.selection.erase(std::remove_if(studio.selection.begin(), studio.selection.end(), gone),
                           studio.selection.end());
    if (!studio.clip() && sheet.clips.count && !studio.shows_cast()) {
        bool shows_image = studio.shows_image;
        studio.select_clip(sheet.clips.items[0].name);
        studio.shows_image = shows_image;
    }
    if (studio.clip() && !studio.current_frame()) {
        studio.frame = std::max(studio.clip()->frames.count, 1U) - 1;
    }
    if (!studio.frames.empty() &&
        (studio.player.playing || !studio.clip() || studio.frames.back() >= studio.clip()->frames.count)) {
        studio.frames.clear();
    }
}

void begin_frame(Studio &studio) {
    // Nothing may change a document while another thread is editing it.
    if (finish_edit(studio, false)) {
        workspace_update(studio.space);
    }
    (void)catch_up(studio);
    update_review(studio);
    update_thumbnails(studio, false);
    const asset_list &assets = studio.space->assets;
    if (studio.asset.empty() && assets.entries.count) {
        // Pictures that have key pictures are sheets to slice, and not the frames of one.
        const asset_entry *first = assets.entries.items, *end = first + assets.entries.count;
        auto is_sheet = [](const asset_entry &entry) { return entry.kind == ASSET_SHEET; };
        const asset_entry *sheet = assets.has_key_pictures ? std::find_if(first, end, is_sheet) : end;
        open_asset(studio, (sheet == end ? first : sheet)->path);
    }
    update_model(studio);
    studio.painter.begin_frame();
    studio.cast.is_behind = false;
    if (studio.doc) {
        keep_selection_valid(studio);
        advance_player(studio);
    }
}

void end_frame(Studio &studio) {
    throng_end_frame(studio.context);
    if (studio.model_view.context) {
        throng_end_frame(studio.model_view.context);
    }
    while (catch_up(studio) && !studio.actions.empty()) {
        std::function<void()> action = std::move(studio.actions.front());
        studio.actions.erase(studio.actions.begin());
        action();
    }
    if (studio.editing.thread.running) {
        return;
    }
    recovery_update(&studio.copies, false);
    if (studio.copies.problem.code) {
        studio.say(studio.copies.problem.message, true);
        studio.copies.problem.code = THRONG_OK;
    }
    if (!studio.cast.reviews) {
        close_idle_documents(studio);
    }
}

std::string title_of(const Studio &studio) {
    const char *path = studio.asset.empty() ? studio.space->folder.path : studio.asset.c_str();
    return format("%s%s - Throng Studio", tg_path_name(path), workspace_count_unsaved(studio.space) ? " *" : "");
}
