// What is derived from a document in order to show it: its preview sheet, its source's details and its picture.
#include "studio.hpp"

#include <utility>

void install_preview(Studio &studio, const document *doc, Drawn &entry, preview_sheet fresh) {
    if (entry.font.id) {
        throng_destroy_font(studio.context, std::exchange(entry.font, {}));
    }
    if (entry.art.pixels != fresh.pixels) {
        preview_sheet_release(&entry.art, studio.context);
    }
    if (!entry.art.sheet.id && entry.preview.pixels == fresh.pixels) {
        std::swap(entry.art, entry.preview);
    }
    preview_sheet_release(&entry.preview, studio.context);
    entry.preview = fresh;
    entry.revision = doc->revision;
    tg_error error;
    if (fresh.pack.data && !preview_sheet_load(&entry.preview, studio.context, doc->path, &error)) {
        studio.say(error.message, true);
    }
}

throng_sheet Studio::sheet_of(const document *shown, Drawn &entry) {
    entry.last_frame = ImGui::GetFrameCount();
    if (entry.revision != shown->revision) {
        preview_sheet fresh{};
        tg_error error;
        if (!preview_sheet_write(&fresh, &shown->now.sheet, &error)) {
            say(error.message, true);
        }
        install_preview(*this, shown, entry, fresh);
    }
    return entry.preview.sheet;
}

throng_sheet Studio::sheet_of(document *shown) {
    return sheet_of(shown, drawn[shown]);
}

throng_sheet Studio::art_of(const document *shown, Drawn &entry) {
    throng_sheet latest = sheet_of(shown, entry);
    return entry.art.sheet.id ? entry.art.sheet : latest;
}

void release_drawn(Studio &studio, Drawn &entry) {
    if (entry.font.id) {
        throng_destroy_font(studio.context, entry.font);
    }
    preview_sheet_release(&entry.preview, studio.context);
    preview_sheet_release(&entry.art, studio.context);
    entry = {};
}

const source_details &Studio::source_facts() {
    // An edit can change which layers are drawn, but not the symbols.
    uint32_t revision = details.layers.count ? doc->revision : doc->disk_revision;
    if (details_of != std::pair<const document *, uint32_t>(doc, revision)) {
        release_source_details(doc->reader->allocator, &details);
        read_source_details(doc, &details);
        details_of = {doc, details.layers.count ? doc->revision : doc->disk_revision};
    }
    return details;
}

std::string Studio::image_title(uint32_t image) {
    const char *symbol = image < source_facts().symbols.count ? source_facts().symbols.items[image] : nullptr;
    const char *name = sheet().images.items[image].name;
    return symbol ? format("%s (%s)", symbol, name) : name;
}

static std::map<ImU32, std::vector<ImVec2>> find_rare_colors(const tg_picture &picture) {
    constexpr size_t MOST_COLORS = 4096, MOST_PIXELS = 2048;
    std::map<ImU32, std::vector<ImVec2>> places;
    for (int32_t y = 0; y < picture.height && places.size() <= MOST_COLORS; y++) {
        for (int32_t x = 0; x < picture.width; x++) {
            const uint8_t *pixel = tg_picture_at(&picture, x, y);
            auto *found = pixel[3] ? &places[IM_COL32(pixel[0], pixel[1], pixel[2], 255)] : nullptr;
            if (found && found->size() <= MOST_PIXELS) {
                found->emplace_back(static_cast<float>(x), static_cast<float>(y));
            }
        }
    }
    bool is_photograph = places.size() > MOST_COLORS;
    for (auto at = places.begin(); at != places.end();) {
        at = is_photograph || at->second.size() > MOST_PIXELS ? places.erase(at) : std::next(at);
    }
    return places;
}

void drop_picture(Studio &studio) {
    if (studio.picture.image.id) {
        throng_destroy_image(studio.context, studio.picture.image);
    }
    tg_picture_release(&studio.space->folder.allocator, &studio.picture.pixels);
    studio.picture = {};
}

const SourcePicture &Studio::source_picture() {
    const char *path = doc->now.keys ? doc->now.keys : doc->now.art;
    if (picture.path == path && picture.disk_revision == doc->disk_revision) {
        return picture;
    }
    tg_picture pixels{};
    tg_error ignored;
    // While the file is broken, the last good picture goes with the last good sheet.
    if (tg_read_picture(doc->reader, path, &pixels, &ignored) || picture.path != path) {
        drop_picture(*this);
        const throng_vec2 corner = {0, 0};
        throng_image_desc desc{};
        desc.width = pixels.width;
        desc.height = pixels.height;
        desc.pixels = pixels.pixels;
        desc.pivot = &corner;
        picture = {path, 0, pixels, pixels.pixels ? throng_create_image(context, &desc) : throng_image{},
                   find_rare_colors(pixels)};
    }
    picture.disk_revision = doc->disk_revision;
    return picture;
}
