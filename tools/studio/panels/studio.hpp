// The window's state, and its panels. They only show documents and ask for edits: see editing/edits.h.
#ifndef STUDIO_STUDIO_HPP
#define STUDIO_STUDIO_HPP

#include "widgets.hpp"

#include <map>

// A document as the library draws it.
struct Drawn {
    preview_sheet preview{};
    preview_sheet art{}; // an earlier one with the same pixels, which the GPU holds already
    throng_font font{};
    uint32_t revision = 0;
    int last_frame = 0;
};

// An edit, a proposal, or the loads that an undo or a change on disk calls for. It runs on a thread of its own, so that
// a slow one does not stop the window.
struct Edit {
    std::function<bool(document *)> change;
    std::function<void(bool)> then;
    std::vector<document *> targets;
    std::vector<document> works; // one for each
    bool succeeded = false;
    preview_sheet preview{}; // of the first
    task thread{};
};

// The picture that is being sliced, key pixels and all.
struct SourcePicture {
    std::string path;
    uint32_t disk_revision = 0;
    tg_picture pixels{};
    throng_image image{};
    std::map<ImU32, std::vector<ImVec2>> rare; // where each colour is that few enough pixels have to be a key
};

// A line of the folder's tree.
struct TreeRow {
    std::string name, folder; // the second is the path inside the workspace, where it has rows under it
    uint32_t entry = TG_NONE;
    int level = 0;
    float top = 0, height = 0;
};

struct Thumbnails {
    struct Made {
        throng_image image{};
        uint64_t version = 0;
    };
    std::map<std::string, Made> made;
    tg_reader reader{};
    std::vector<std::pair<std::string, uint64_t>> wanted, batch; // paths, with their versions
    std::vector<thumbnail> pictures;                             // of the batch
    task thread{};
};

struct Browser {
    char search[128] = "";
    std::string searched;
    uint32_t revision = TG_NONE;
    std::vector<uint32_t> matches;
    std::vector<TreeRow> rows;
    float rows_width = 0;
    bool is_stale = false;
    std::map<std::string, bool> opened; // the folders that the user has opened or closed
    bool wants_focus = false, wants_reveal = false;
};

struct SheetView {
    Camera camera;
    uint32_t revision = TG_NONE;
    std::vector<Box> places; // of each image
    Box extent;
    bool shows_keys = false;
    bool picking = false; // the eyedropper is out, for this key
    std::string key_name;
    bool key_is_marker = false;
    ImU32 swatch = 0, hovered_swatch = 0; // the first is for the marker that is being named
};

struct Player {
    Camera camera;
    throng_time position = 0;
    float speed = 1, rested = 0;
    bool playing = true, flip = false, onion = false;
    int background = 0;
    ImVec2 nine_size;
    int shading = 0; // plain, lit, or from 2 one of the companions alone
    throng_material material{};
    ImVec2 lamp{-0.6F, -0.6F}; // in shares of the art's size, from its centre
    bool turns = false;
    float heading = 0;
};

// One who may be given the clips.
struct Candidate {
    std::string path;
    proposal plan{};
    Drawn drawn;
    uint64_t made_from = 0;               // the revisions of the two documents; 0 where it is due
    bool ticked = false, decided = false; // the second, where the user has set the first
};

struct Cast {
    bool whole_tree = false;
    float zoom = 4;
    throng_time position = 0;
    uint64_t deadline = 0;  // after which this frame prepares no more members for drawing
    bool is_behind = false; // it left some for the next

    // While the user looks over what Apply would do.
    bool reviews = false, replace = false;
    std::string only; // one clip, or empty for all
    std::vector<Candidate> candidates;
    size_t chosen = SIZE_MAX, pending = 0;
    uint32_t requests = 0; // counts the changes of what is asked for
    bool picks = false;    // the chosen one's frames, for the clip that is shown
    SheetView picker;
    std::vector<uint32_t> picked;
    std::string picked_for;
};

struct EffectView {
    std::string name;
    uint32_t layer = 0, revision = TG_NONE;
    float seconds = 0;
    Box bounds;
};

struct ModelView {
    throng_context *context = nullptr;
    uint32_t revision = 0;
    std::string path, problem;
    throng_model model{};
    throng_crowd crowd{};
    throng_member member{};
    throng_scene scene{}, detail_scene{};
    throng_view view{}, detail_view{};
    throng_light light{};
    throng_crowd_pass pass{};
    uint32_t clip = TG_NONE;
    throng_outfit outfit{};
    throng_time now = 0, started = 0; // the second, when the clip began
    float yaw = 0.5F, pitch = 0.25F, distance = 1.7F, fade = 0.3F;
    int level = -1;
    bool shows_bounds = false;
};

struct FileDialog {
    enum Purpose { open, pack, export_to } purpose = open;
    std::string folder, problem;
    std::vector<std::pair<std::string, bool>> items; // and whether each is a folder
    std::vector<std::string> recent;
};

// A command of `throng` that runs from a menu.
struct Tool {
    subprocess process{};
    std::string title, output;
};

enum class View { sheet, cast, font, effects };

enum class Dialog {
    none,
    name_clip,
    rename_clip,
    rename_sprites,
    add_marker,
    add_key,
    files,
    unsaved,
    failed_save,
    recover,
    tool
};

struct Studio {
    workspace *space = nullptr;
    throng_context *context = nullptr;
    Painter painter;
    std::map<document *, Drawn> drawn;
    SourcePicture picture;
    source_details details{};
    std::pair<const document *, uint32_t> details_of;
    recovery copies{};
    Edit editing;
    uint32_t renumberings = 0; // how often a load or an edit has changed which clip or sprite an index means

    std::string asset; // the path of what is open
    document *doc = nullptr;
    bool is_model = false;
    View view = View::sheet;

    std::vector<uint32_t> selection; // of images, in the order picked
    std::string clip_name;
    uint32_t frame = 0, part = TG_NONE;
    std::vector<uint32_t> frames; // those selected, in order, where that is more than `frame`
    bool shows_image = false;     // the preview has the last selected image, not the clip

    Browser browser;
    SheetView sheet_view;
    Player player;
    Cast cast;
    Thumbnails thumbnails;
    char sample[512] = ""; // for the font
    EffectView effects;
    ModelView model_view;
    bake_settings settings{}; // of the model that is open
    float left_width = 230, right_width = 280, sheet_share = 0.56F, other_share = 0.42F, list_share = 0.5F;

    Dialog dialog = Dialog::none;
    char typed[1024] = "";
    std::string dialog_message;
    bool adds_box = false;
    std::function<void()> after_unsaved;
    FileDialog files;
    Tool tool;

    struct {
        int32_t code;
        bool repeats;
    } key{}; // pressed since the last frame, as SDL has it

    std::string status;
    bool status_is_error = false, quit = false;

    // Run once the frame is drawn, as an edit replaces the sheet that the panels are reading.
    std::vector<std::function<void()>> actions;
    Fields fields;

    const tg_sheet &sheet() const {
        return doc->now.sheet;
    }
    bool shows_cast() const {
        return view == View::cast;
    }
    bool is_whole_picture() const {
        return doc->now.art && !doc->now.slice && sheet().images.count == 1;
    }
    bool is_busy() const;
    std::vector<uint32_t> selected_frames() const;
    uint32_t clip_index() const;
    const tg_clip *clip() const;
    const tg_frame *current_frame() const;
    marker_owner subject() const; // of the preview; with neither image nor clip where there is none

    void say(const std::string &message, bool is_error = false);

    // `change` runs on another thread, and may touch only the document. `then` hears on this one how it went.
    void edit(const std::function<bool(document *)> &change, const std::function<void(bool)> &then = {});
    void edit_frames(const std::function<bool(document *, frame_set)> &change,
                     const std::function<void(bool)> &then = {});
    void undo(bool again);
    void select_frames(uint32_t first, uint32_t count);
    void select_clip(const std::string &name);
    void show_frame(uint32_t index);
    void ask(Dialog which, const std::string &text = "");
    void unless_unsaved(const std::function<void()> &action);
    bool save(bool all);

    throng_sheet sheet_of(document *shown);
    throng_sheet sheet_of(const document *shown, Drawn &entry);
    throng_sheet art_of(const document *shown, Drawn &entry); // good for its images' pixels alone
    const SourcePicture &source_picture();
    const source_details &source_facts();
    std::string image_title(uint32_t image); // its symbol's name where it has one
};

// edit_queue.cpp
// Has the documents that are behind their text or their files loaded. False while any is being loaded or edited.
bool catch_up(Studio &studio);

// Runs `change` on the editing thread, which must be idle, with a stand-in for each of the targets.
void start_edit(Studio &studio, const std::vector<document *> &targets, const std::function<bool(document *)> &change,
                const std::function<void(bool)> &then);
bool finish_edit(Studio &studio, bool wait); // false while it is still running

// drawn.cpp
void install_preview(Studio &studio, const document *doc, Drawn &entry, preview_sheet fresh);
void release_drawn(Studio &studio, Drawn &entry);
void drop_picture(Studio &studio);

// session.cpp
bool open_path(Studio &studio, const std::string &path, tg_error *error);
void open_dropped(Studio &studio, const std::string &path);
void open_asset(Studio &studio, const std::string &path);
void close_workspace(Studio &studio);
std::string settings_folder(); // the user's own, ending in a slash; empty where there is none
void begin_frame(Studio &studio);
void end_frame(Studio &studio);
std::string title_of(const Studio &studio);
std::string without_folder(const Studio &studio, std::string message);

// A playback that stands still at a stored frame, or at a time, in a view whose own time is 0.
throng_playback playback_at_frame(const Studio &studio, throng_sheet sheet, uint32_t frame);
throng_playback playback_at_time(throng_clip clip, const tg_clip &data, throng_time position);

void show_studio(Studio &studio);
void show_menus(Studio &studio);
void run_shortcuts(Studio &studio);
void show_dialogs(Studio &studio);
void show_browser(Studio &studio);
void show_clip_list(Studio &studio);
void show_sheet(Studio &studio);
void show_preview(Studio &studio);
void advance_player(Studio &studio);
void step_player(Studio &studio, int by);
void show_timeline(Studio &studio);
void show_inspector(Studio &studio);
void rename_clip(Studio &studio, uint32_t clip, const std::string &name);
void show_warnings(const Studio &studio, const tg_names &warnings);
void show_slicing(Studio &studio);
void show_cast(Studio &studio);
std::vector<std::string> pictures_beside(const document *doc); // the names of its folder's PNGs, but for the art
void show_source(Studio &studio);
void show_effect_list(Studio &studio);
void show_effect(Studio &studio);
void show_effect_settings(Studio &studio);
void show_font(Studio &studio);
void show_font_settings(Studio &studio);
void update_thumbnails(Studio &studio, bool closing);

// The sprites of any document, to select with the mouse.
void show_sprite_picker(Studio &studio, const document *doc, Drawn &drawn, SheetView &view,
                        std::vector<uint32_t> &selection);

// source.cpp
void shade(Studio &studio, throng_sprite &sprite, const Box &art);

// directions.cpp
bool has_directions(Studio &studio);
void turn(Studio &studio, throng_sprite &sprite);
void show_facing(Studio &studio);

// cast.cpp
std::vector<const asset_entry *> cast_members(const Studio &studio);
bool is_open_sheet(const Studio &studio, const asset_entry &entry);
void draw_member(Studio &studio, throng_list *list, const document *doc, Drawn &drawn, const Box &stage);
void show_cells(Studio &studio, size_t count, float caption_height,
                const std::function<void(throng_list *, size_t, const Box &)> &show);

// review.cpp
void start_review(Studio &studio);
void update_review(Studio &studio);
void end_review(Studio &studio);
void show_review(Studio &studio);
void show_review_details(Studio &studio);

// files.cpp
void note_recent_folder(Studio &studio);
void ask_for_file(Studio &studio, FileDialog::Purpose purpose);
void show_file_dialog(Studio &studio);
void run_tool(Studio &studio, const std::string &title, const std::vector<std::string> &arguments);
void show_tool(Studio &studio);

// dialogs.cpp
bool dialog_button(const char *label);
void offer_cancel(Studio &studio, const char *label = "Cancel");

void update_model(Studio &studio);
void show_model(Studio &studio);
void show_model_clips(Studio &studio);
void show_model_facts(Studio &studio);
void show_meshes(Studio &studio, const tg_model &model);
void show_bake_settings(Studio &studio);
void close_model(Studio &studio);

// From world units around a pivot to the screen.
struct Placement {
    ImVec2 origin, scale;

    ImVec2 operator()(float x, float y) const {
        return origin + ImVec2(x, y) * scale;
    }
};

// Draws the pivot, markers and cuts of an image or frame, with handles to drag them by where `editable`.
void show_gizmos(Studio &studio, marker_owner owner, Placement place, bool editable, bool with_cuts);

#endif
