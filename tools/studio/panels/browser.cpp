// The folder's tree. Only the rows in view are drawn, and their thumbnails are made in the background.
#include "studio.hpp"

constexpr float THUMBNAIL = 32, INDENT = 12, ROW_GAP = 4;

// A folder with more in it starts closed.
constexpr size_t MOST_SHOWN_AT_FIRST = 200;
constexpr size_t MOST_THUMBNAILS = 512;

// ---- Thumbnails ----

static void make_batch(void *argument) {
    Thumbnails &thumbnails = *static_cast<Thumbnails *>(argument);
    for (size_t i = 0; i < thumbnails.batch.size(); i++) {
        make_thumbnail(&thumbnails.reader, thumbnails.batch[i].first.c_str(), &thumbnails.pictures[i]);
    }
}

static void drop_thumbnails(Studio &studio) {
    for (const auto &entry : studio.thumbnails.made) {
        throng_destroy_image(studio.context, entry.second.image);
    }
    studio.thumbnails.made.clear();
}

void update_thumbnails(Studio &studio, bool closing) {
    Thumbnails &thumbnails = studio.thumbnails;
    if (task_finish(&thumbnails.thread, closing)) {
        if (thumbnails.made.size() > MOST_THUMBNAILS) {
            drop_thumbnails(studio);
        }
        for (size_t i = 0; i < thumbnails.batch.size(); i++) {
            Thumbnails::Made &made = thumbnails.made[thumbnails.batch[i].first];
            if (made.image.id) {
                throng_destroy_image(studio.context, made.image);
            }
            throng_image_desc desc{};
            desc.width = desc.height = THUMBNAIL_SIDE;
            desc.pixels = thumbnails.pictures[i].pixels;
            made = {throng_create_image(studio.context, &desc), thumbnails.batch[i].second};
        }
    }
    if (closing) {
        drop_thumbnails(studio);
    } else if (!thumbnails.thread.running && !thumbnails.wanted.empty()) {
        thumbnails.batch = thumbnails.wanted;
        thumbnails.pictures.resize(thumbnails.batch.size());
        thumbnails.reader = studio.space->folder.reader;
        task_start(&thumbnails.thread, thumbnails.reader.allocator, make_batch, &thumbnails);
    }
    thumbnails.wanted.clear();
}

static void draw_thumbnail(Studio &studio, throng_list *list, const asset_entry &entry, const document *doc,
                           ImVec2 centre) {
    uint64_t version = tg_pair(studio.space->assets_revision, doc ? doc->disk_revision : 0);
    auto made = studio.thumbnails.made.find(entry.path);
    if (made == studio.thumbnails.made.end() || made->second.version != version) {
        studio.thumbnails.wanted.emplace_back(entry.path, version);
    }
    ImVec2 reach(THUMBNAIL / 2, THUMBNAIL / 2);
    studio.painter.background(list, {centre - reach, centre + reach}, studio.player.background);
    if (made != studio.thumbnails.made.end() && made->second.image.id) {
        throng_sprite sprite = sprite_at(centre, (THUMBNAIL - 2) / float{THUMBNAIL_SIDE});
        sprite.image = made->second.image;
        throng_draw(list, &sprite);
        layout_report += format("thumbnail %s = 1\n", entry.name);
    }
}

// ---- Rows ----

static bool stands_for(const document *doc, const asset_entry &entry) {
    return doc && strcmp(document_entry(doc), entry.path) == 0;
}

static bool has_thumbnail(const asset_entry *entry) {
    return entry && (entry->kind == ASSET_SHEET || entry->kind == ASSET_MODEL);
}

static const asset_entry *entry_of(const Studio &studio, const TreeRow &row) {
    return row.entry == TG_NONE ? nullptr : &studio.space->assets.entries.items[row.entry];
}

static float text_left(const Studio &studio, const TreeRow &row) {
    const asset_entry *entry = entry_of(studio, row);
    return static_cast<float>(row.level) * INDENT + (entry && entry->kind != ASSET_PICTURES ? THUMBNAIL + 6 : 16);
}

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
    browser.rows_width = 0;
    for (uint32_t i = 0; i < assets.entries.count; i++) {
        if (matches_search(assets.entries.items[i].name, browser.search)) {
            browser.matches.push_back(i);
        }
    }
}

struct Branch {
    std::map<std::string, size_t> numbers; // of its folders, by name
    std::vector<std::pair<std::string, Branch>> folders;
    std::vector<uint32_t> files;
    uint32_t as_sheet = TG_NONE;
    size_t size = 0;

    Branch &folder(const std::string &name) {
        auto [at, is_new] = numbers.emplace(name, folders.size());
        if (is_new) {
            folders.emplace_back(name, Branch());
        }
        return folders[at->second].second;
    }
};

static void add_rows(Studio &studio, const Branch &branch, const std::string &path, int level) {
    Browser &browser = studio.browser;
    for (const auto &[name, inner] : branch.folders) {
        std::string inside = path + name + "/";
        browser.rows.push_back({name, inside, inner.as_sheet, level});
        bool holds_open = browser.wants_reveal && (without_folder(studio, studio.asset)).rfind(inside, 0) == 0;
        bool &is_open = browser.opened.emplace(inside, inner.size <= MOST_SHOWN_AT_FIRST).first->second;
        is_open = is_open || holds_open;
        if (is_open || *browser.search) {
            add_rows(studio, inner, inside, level + 1);
        }
    }
    for (uint32_t file : branch.files) {
        browser.rows.push_back({tg_path_name(studio.space->assets.entries.items[file].name), "", file, level});
    }
}

static void lay_out(Studio &studio, float width) {
    Browser &browser = studio.browser;
    Branch root;
    browser.rows.clear();
    for (uint32_t index : browser.matches) {
        const asset_entry &entry = studio.space->assets.entries.items[index];
        if (strcmp(entry.path, studio.space->folder.path) == 0) {
            browser.rows.push_back({"The folder as one sheet", "", index, 0});
            continue;
        }
        Branch *branch = &root;
        const char *name = entry.name;
        for (const char *slash; (slash = strchr(name, '/')); name = slash + 1) {
            branch = &branch->folder({name, slash});
            branch->size++;
        }
        entry.kind == ASSET_PICTURES ? void(branch->folder(name).as_sheet = index) : branch->files.push_back(index);
    }
    add_rows(studio, root, "", 0);
    float top = 0;
    for (TreeRow &row : browser.rows) {
        float room = std::max(width - text_left(studio, row), 40.0F);
        float text = ImGui::CalcTextSize((row.name + " *").c_str(), nullptr, false, room).y;
        row.top = top;
        row.height = std::max(text, has_thumbnail(entry_of(studio, row)) ? THUMBNAIL : 0) + ROW_GAP;
        top += row.height;
    }
    browser.rows_width = width;
}

static void draw_arrow(ImVec2 at, bool is_open) {
    ImDrawList *shapes = ImGui::GetWindowDrawList();
    is_open ? shapes->AddTriangleFilled(at + ImVec2(-4, -3), at + ImVec2(4, -3), at + ImVec2(0, 4), ink::dim)
            : shapes->AddTriangleFilled(at + ImVec2(-3, -4), at + ImVec2(4, 0), at + ImVec2(-3, 4), ink::dim);
}

// The arrow of a folder that is one sheet opens the folder, and its name opens the sheet.
static void show_row(Studio &studio, const TreeRow &row, ImVec2 at) {
    Browser &browser = studio.browser;
    const asset_entry *entry = entry_of(studio, row);
    const document *doc = entry ? workspace_find(studio.space, entry->path) : nullptr;
    const char *problem = !entry ? nullptr : !doc ? entry->problem : doc->problem.code ? doc->problem.message : nullptr;
    bool dirty = doc && document_is_dirty(doc);
    float left = text_left(studio, row), room = std::max(browser.rows_width - left, 40.0F);
    ImGui::SetCursorScreenPos(at + ImVec2(0, ROW_GAP / 2));
    bool pressed = ImGui::Selectable("##row", entry && (studio.asset == entry->path || stands_for(studio.doc, *entry)),
                                     0, {browser.rows_width, row.height - ROW_GAP});
    report_item(entry ? format("asset %s", entry->name) : "folder " + row.folder);
    if (pressed && !row.folder.empty() && (!entry || ImGui::GetIO().MousePos.x < at.x + left)) {
        browser.opened[row.folder] = !browser.opened[row.folder];
        browser.is_stale = true;
    } else if (pressed && entry) {
        studio.actions.emplace_back([&studio, path = std::string(entry->path)] { open_asset(studio, path); });
    }
    bool is_side = entry && entry->kind == ASSET_SIDE_PICTURE;
    if (problem || is_side) {
        tooltip(problem ? without_folder(studio, problem) : "The key picture or a companion of another picture");
    }
    if (!row.folder.empty()) {
        draw_arrow(at + ImVec2(left - 9, row.height / 2), browser.opened[row.folder] || *browser.search);
    }
    std::string name = row.name + (dirty ? " *" : "");
    float height = ImGui::CalcTextSize(name.c_str(), nullptr, false, room).y;
    ImU32 color = problem ? ink::error : dirty ? ink::accent : !entry || is_side ? ink::dim : ink::text;
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, at + ImVec2(left, std::round((row.height - height) / 2)), color,
                                        name.c_str(), nullptr, room);
}

static void show_tree(Studio &studio) {
    Browser &browser = studio.browser;
    float width = ImGui::GetContentRegionAvail().x;
    if (width != browser.rows_width || browser.wants_reveal || browser.is_stale) {
        lay_out(studio, width);
    }
    for (size_t i = 0; browser.wants_reveal && i < browser.rows.size(); i++) {
        const asset_entry *entry = entry_of(studio, browser.rows[i]);
        if (entry && (studio.asset == entry->path || stands_for(studio.doc, *entry))) {
            ImGui::SetScrollY(browser.rows[i].top - ImGui::GetWindowHeight() / 2);
        }
    }
    browser.wants_reveal = browser.is_stale = false;
    ImVec2 start = ImGui::GetCursorScreenPos();
    auto starts_above = [&browser](float y) {
        return std::partition_point(browser.rows.begin(), browser.rows.end(),
                                    [y](const TreeRow &row) { return row.top + row.height < y; });
    };
    auto first = starts_above(ImGui::GetScrollY()), end = starts_above(ImGui::GetScrollY() + ImGui::GetWindowHeight());
    end += end != browser.rows.end();
    for (auto row = first; row != end; ++row) {
        ImGui::PushID(static_cast<int>(row - browser.rows.begin()));
        show_row(studio, *row, start + ImVec2(0, row->top));
        ImGui::PopID();
    }
    throng_list *list = studio.painter.layer();
    for (auto row = first; row != end; ++row) {
        const asset_entry *entry = entry_of(studio, *row);
        ImVec2 centre = start + ImVec2(text_left(studio, *row) - 6 - THUMBNAIL / 2, row->top + row->height / 2);
        if (entry && entry->kind == ASSET_MODEL) {
            label_at(centre - ImGui::CalcTextSize("3D") * 0.5F, ink::dim, "3D");
        } else if (has_thumbnail(entry)) {
            draw_thumbnail(studio, list, *entry, workspace_find(studio.space, entry->path), centre);
        }
    }
    ImGui::SetCursorScreenPos(start);
    ImGui::Dummy({1, browser.rows.empty() ? 0 : browser.rows.back().top + browser.rows.back().height});
}

void show_browser(Studio &studio) {
    Browser &browser = studio.browser;
    const asset_list &assets = studio.space->assets;
    if (browser.wants_focus) {
        focus_next_field();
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
    show_tree(studio);
    ImGui::EndChild();
}
