// Runs edits and loads on the editing thread, one at a time, and takes their results.
#include "studio.hpp"

#include <SDL.h>

#include <utility>

// How long a frame waits for an edit before it is drawn without the result.
constexpr uint64_t QUICK_EDIT_MILLISECONDS = 12;

static void run_edit(void *argument) {
    Edit &edit = *static_cast<Edit *>(argument);
    for (document &work : edit.works) {
        *work.notice = 0;
        edit.succeeded = edit.change(&work);
    }
    tg_error ignored; // drawing it tries again, and says why
    (void)(edit.works[0].borrows_now || preview_sheet_write(&edit.preview, &edit.works[0].now.sheet, &ignored));
}

bool finish_edit(Studio &studio, bool wait) {
    Edit &edit = studio.editing;
    if (!task_finish(&edit.thread, wait)) {
        return !edit.thread.running;
    }
    Edit ended = std::exchange(edit, {});
    for (size_t i = 0; i < ended.targets.size(); i++) {
        document_rejoin(ended.targets[i], &ended.works[i]);
    }
    if (ended.preview.pack.data) {
        install_preview(studio, ended.targets[0], studio.drawn[ended.targets[0]], ended.preview);
    }
    ended.then(ended.succeeded);
    return true;
}

void start_edit(Studio &studio, const std::vector<document *> &targets, const std::function<bool(document *)> &change,
                const std::function<void(bool)> &then) {
    Edit &edit = studio.editing;
    edit = {change, then, targets, std::vector<document>(targets.size())};
    for (size_t i = 0; i < targets.size(); i++) {
        if (!document_detach(targets[i], &edit.works[i])) {
            throw std::bad_alloc();
        }
    }
    task_start(&edit.thread, targets[0]->reader->allocator, run_edit, &edit);
    // Most are over so soon that the next frame can show the result.
    uint64_t end = tg_milliseconds() + QUICK_EDIT_MILLISECONDS;
    while (!finish_edit(studio, false) && tg_milliseconds() < end) {
        SDL_Delay(1);
    }
}

static uint64_t counts_of(const document *doc) {
    return doc ? tg_pair(doc->now.sheet.clips.count, doc->now.sheet.images.count) : 0;
}

bool catch_up(Studio &studio) {
    std::vector<document *> stale;
    for (uint32_t i = 0; !studio.editing.thread.running && i < studio.space->documents.count; i++) {
        document *doc = studio.space->documents.items[i];
        if (doc->needs_load) {
            stale.insert(doc == studio.doc ? stale.begin() : stale.end(), doc);
        }
    }
    if (!stale.empty()) {
        start_edit(
            studio, stale, [](document *doc) { return document_reload(doc), true; },
            [&studio, before = counts_of(studio.doc)](bool) {
                studio.renumberings += counts_of(studio.doc) != before;
            });
    }
    return !studio.editing.thread.running;
}

template <typename Array> static std::vector<std::string> names_in(const Array &array) {
    std::vector<std::string> names;
    names.reserve(array.count);
    for (uint32_t i = 0; i < array.count; i++) {
        names.emplace_back(array.items[i].name);
    }
    return names;
}

// Renaming one in its place, or adding one at the end, moves none.
static bool have_moved(const std::vector<std::string> &before, const tg_sheet &after, uint32_t count,
                       uint32_t (*find)(const tg_sheet *, const char *)) {
    bool moved = count < before.size();
    for (size_t i = 0; !moved && i < before.size(); i++) {
        uint32_t now = find(&after, before[i].c_str());
        moved = now != TG_NONE && now != i;
    }
    return moved;
}

void Studio::edit(const std::function<bool(document *)> &change, const std::function<void(bool)> &then) {
    actions.emplace_back([this, change, then, target = doc, asked_at = renumberings] {
        // An edit knows clips and sprites by their places in the sheet that was shown.
        if (asked_at != renumberings) {
            say("Not changed: the sheet was still loading. Try that again.", true);
            return;
        }
        say("Working...");
        const tg_sheet &before = target->now.sheet;
        start_edit(
            *this, {target}, change,
            [this, then, target, clips = names_in(before.clips), images = names_in(before.images)](bool succeeded) {
                const tg_sheet &after = target->now.sheet;
                renumberings += have_moved(clips, after, after.clips.count, tg_sheet_find_clip) ||
                                have_moved(images, after, after.images.count, tg_sheet_find_image);
                say(succeeded ? target->notice : std::string("Not changed: ") + target->failure.message, !succeeded);
                if (then) {
                    then(succeeded);
                }
            });
    });
}

void Studio::edit_frames(const std::function<bool(document *, frame_set)> &change,
                         const std::function<void(bool)> &then) {
    shows_image = player.playing = false;
    auto on_set = [change, index = clip_index(), set = selected_frames()](document *edited) {
        return change(edited, {index, set.data(), static_cast<uint32_t>(set.size())});
    };
    edit(on_set, then);
}

void Studio::undo(bool again) {
    actions.emplace_back([this, again, target = doc] {
        if (!target) {
            tg_error error;
            bool undone = settings.path && undo_bake_setting(&settings, again, &error);
            say(undone ? format("Saved %s.", settings.path) : settings.path ? error.message : "", !undone);
            return;
        }
        const char *label = again ? document_redo_label(target) : document_undo_label(target);
        if (label && again && workspace_redo(space, target)) {
            say(format("Redone: %s.%s%s", label, *target->notice ? " " : "", target->notice), *target->notice);
        } else if (label && !again) {
            bool undone = workspace_undo(space, target);
            say(undone ? format("Undone: %s.", label) : format("Not undone: %s", target->failure.message), !undone);
        }
    });
}
