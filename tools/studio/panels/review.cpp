// What "Apply clips to the rest" would do to each character, to look over and correct before anything changes.
#include "studio.hpp"

#include <memory>

constexpr float CAPTION_HEIGHT = 46;

// For how long a frame goes on to the next character, where each is quick.
constexpr uint64_t BUDGET_MILLISECONDS = 10;

void start_review(Studio &studio) {
    end_review(studio);
    if (!studio.doc || !studio.sheet().clips.count) {
        return; // changed since the button was pressed
    }
    Cast &cast = studio.cast;
    for (const asset_entry *member : cast_members(studio)) {
        if (!is_open_sheet(studio, *member) && (member->kind == ASSET_SHEET || !studio.doc->now.slice)) {
            cast.candidates.emplace_back().path = member->path;
        }
    }
    cast.pending = cast.candidates.size();
    cast.reviews = studio.player.playing = true;
    cast.only.clear();
    if (!studio.clip()) {
        studio.select_clip(studio.sheet().clips.items[0].name);
    }
    studio.say("Nothing has changed yet. Click a clip on the left to see everyone play it.");
}

void end_review(Studio &studio) {
    Cast &cast = studio.cast;
    for (Candidate &each : cast.candidates) {
        release_drawn(studio, each.drawn);
        if (each.plan.target) {
            release_proposal(&each.plan);
        }
    }
    if (cast.reviews) {
        studio.say("");
    }
    cast.candidates.clear();
    cast.reviews = cast.picks = false;
    cast.chosen = SIZE_MAX;
    cast.pending = 0;
}

static bool is_current(const Studio &studio, const Candidate &each) {
    return each.plan.target && each.plan.text_revision == each.plan.target->text_revision &&
           each.made_from == tg_pair(studio.doc->revision, each.plan.target->revision);
}

// The candidate keeps its last plan, which the panels are reading, until the new one is whole.
static void start_proposal(Studio &studio, Candidate &each) {
    if (!each.plan.target && !(each.plan.target = workspace_document(studio.space, each.path.c_str()))) {
        throw std::bad_alloc();
    }
    if (!catch_up(studio)) {
        return;
    }
    Cast &cast = studio.cast;
    auto fresh = std::make_shared<proposal>();
    fresh->target = each.plan.target;
    fresh->picks = json_deep_copy(each.plan.picks);
    apply_options options = {tg_sheet_find_clip(&studio.sheet(), cast.only.c_str()), cast.replace};
    auto take = [&studio, &cast, &each, fresh, request = cast.requests](bool) {
        if (request == cast.requests) {
            release_drawn(studio, each.drawn);
            std::swap(each.plan, *fresh);
            each.made_from = tg_pair(studio.doc->revision, each.plan.target->revision);
            each.ticked = each.decided ? each.ticked : proposal_is_sure(&each.plan);
            cast.picks = cast.picks && &each != &cast.candidates[cast.chosen];
        }
        release_proposal(fresh.get());
    };
    start_edit(
        studio, {studio.doc}, [fresh, options](document *model) { return propose(fresh.get(), model, options), true; },
        take);
}

void update_review(Studio &studio) {
    Cast &cast = studio.cast;
    uint64_t end = tg_milliseconds() + BUDGET_MILLISECONDS;
    cast.pending = 0;
    for (Candidate &each : cast.candidates) {
        // The user's actions wait for the thread too, and go first.
        if (!is_current(studio, each) && !studio.editing.thread.running && studio.actions.empty() &&
            tg_milliseconds() < end) {
            start_proposal(studio, each);
        }
        cast.pending += !is_current(studio, each);
    }
}

static void propose_again(Cast &cast) {
    for (Candidate &each : cast.candidates) {
        each.made_from = 0;
    }
    cast.pending = cast.candidates.size();
    cast.requests++;
}

static std::vector<const proposal *> ticked_plans(const Studio &studio) {
    std::vector<const proposal *> plans;
    for (const Candidate &each : studio.cast.candidates) {
        if (each.ticked && is_current(studio, each) && each.plan.given) {
            plans.push_back(&each.plan);
        }
    }
    return plans;
}

static void apply(Studio &studio) {
    std::vector<const proposal *> plans = ticked_plans(studio);
    size_t clips = 0, left_out = 0;
    for (const proposal *plan : plans) {
        clips += plan->given;
        left_out += plan->unmatched;
    }
    uint32_t changed = apply_proposals(studio.space, studio.doc, plans.data(), static_cast<uint32_t>(plans.size()));
    end_review(studio);
    studio.say("Gave " + counted(clips, "clip") + " to " + counted(changed, "character") + "." +
               (left_out ? " Left out " + counted(left_out, "clip") + " whose frames were not found." : "") +
               " Ctrl+Z undoes it all, and Ctrl+Shift+S saves it all.");
}

// ---- What is said of each ----

struct Verdict {
    ImU32 color;
    std::string text;
};

static Verdict verdict_on(clip_match match) {
    switch (match) {
    case MATCH_NOT_ASKED:
        return {ink::dim, "not asked for"};
    case MATCH_KEPT:
        return {ink::dim, "keeps its own"};
    case MATCH_NONE:
        return {ink::warning, "not found"};
    case MATCH_NAMES:
        return {ink::marker, "by names"};
    case MATCH_ROWS:
        return {ink::marker, "by rows"};
    case MATCH_PICKED:
        return {ink::marker, "as picked"};
    default:
        return {ink::marker, "picked, even holds"};
    }
}

static Verdict verdict_on(const proposal &plan) {
    if (!plan.trial) {
        return {ink::error, "cannot be changed"};
    }
    if (!plan.given) {
        return plan.unmatched ? Verdict{ink::warning, "its sprites do not match"}
                              : Verdict{ink::dim, "has them already"};
    }
    if (plan.lacks_keys) {
        return {ink::warning, "has no key picture"};
    }
    return plan.unmatched
               ? Verdict{ink::warning, format("gets %u of %u clips", plan.given, plan.given + plan.unmatched)}
               : Verdict{ink::marker, "gets " + counted(plan.given, "clip")};
}

static void start_picking(Studio &studio, size_t index) {
    Cast &cast = studio.cast;
    const proposal &plan = cast.candidates[index].plan;
    cast.chosen = index;
    cast.picks = true;
    cast.picker = {};
    cast.picked.clear();
    cast.picked_for = studio.clip_name;
    const json_t *names = json_object_get(plan.picks, studio.clip_name.c_str());
    for (size_t i = 0; i < json_array_size(names); i++) {
        uint32_t image = tg_sheet_find_image(&plan.trial->now.sheet, json_string_value(json_array_get(names, i)));
        if (image != TG_NONE) {
            cast.picked.push_back(image);
        }
    }
}

// ---- The cells ----

static void draw_caption(const Box &cell, ImU32 fill, float indent, const std::string &path, const Verdict &verdict) {
    ImDrawList *shapes = ImGui::GetWindowDrawList();
    ImVec2 top(cell.min.x, cell.max.y - CAPTION_HEIGHT);
    shapes->AddRectFilled(top, cell.max, fill);
    shapes->AddText(top + ImVec2(indent, 6), ink::text, tg_path_name(path.c_str()));
    shapes->AddText(top + ImVec2(6, 27), verdict.color, verdict.text.c_str());
}

static void show_candidate(Studio &studio, throng_list *list, size_t index, const Box &cell) {
    Cast &cast = studio.cast;
    Candidate &each = cast.candidates[index];
    const proposal &plan = each.plan;
    const char *name = tg_path_name(each.path.c_str());
    bool is_ready = is_current(studio, each);
    Verdict verdict = is_ready ? verdict_on(plan) : Verdict{ink::dim, "..."};
    draw_caption(cell, index == cast.chosen ? ImGui::GetColorU32(ImGuiCol_Header) : ink::card, 32, each.path, verdict);
    if (!is_ready) {
        return;
    }
    Box stage = {cell.min, cell.max - ImVec2(0, CAPTION_HEIGHT)};
    if (plan.trial) {
        draw_member(studio, list, plan.trial, each.drawn, stage);
    }
    bool ticked = each.ticked && plan.given;
    ImGui::SetCursorScreenPos({cell.min.x + 4, stage.max.y + 3});
    ImGui::BeginDisabled(!plan.given);
    if (ImGui::Checkbox("##tick", &ticked)) {
        each.ticked = ticked;
        each.decided = true;
    }
    ImGui::EndDisabled();
    report_item(format("tick %s", name));
    layout_report += format("verdict %s = %s%s\n", name, verdict.text.c_str(), ticked ? ", ticked" : "");
    clip_match match =
        studio.clip_index() < plan.matches.count ? plan.matches.items[studio.clip_index()] : MATCH_NOT_ASKED;
    if (match == MATCH_NONE) {
        ImGui::SetCursorScreenPos(cell.min + ImVec2(6, 6));
        bool lit = true;
        if (toggle("Pick the frames...", &lit, "")) {
            start_picking(studio, index);
        }
        report_item(format("pick %s", name));
    } else if (plan.trial) {
        label_at(cell.min + ImVec2(8, 5), ink::dim, verdict_on(match).text);
    }
    ImGui::SetCursorScreenPos(cell.min);
    if (ImGui::InvisibleButton("candidate", cell.size())) {
        cast.chosen = index;
    }
    tooltip(without_folder(studio, plan.trial ? each.path : plan.problem.message));
}

static void show_controls(Studio &studio) {
    Cast &cast = studio.cast;
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("Give");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(130);
    if (ImGui::BeginCombo("##only", cast.only.empty() ? "all clips" : ("only " + cast.only).c_str())) {
        if (ImGui::Selectable("all clips", cast.only.empty())) {
            cast.only.clear();
            propose_again(cast);
        }
        for (uint32_t i = 0; i < studio.sheet().clips.count; i++) {
            std::string name = studio.sheet().clips.items[i].name;
            if (list_row("only " + name, name == cast.only, ink::text, "")) {
                studio.select_clip(cast.only = name);
                propose_again(cast);
            }
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    if (ImGui::Checkbox("Replace their own", &cast.replace)) {
        propose_again(cast);
    }
    tooltip("Otherwise one that has a clip of the same name keeps it");
    for (bool all : {true, false}) {
        ImGui::SameLine();
        if (reported_button(all ? "Tick all" : "None")) {
            for (Candidate &each : cast.candidates) {
                each.ticked = all;
                each.decided = true;
            }
        }
    }
}

// These go at the bottom, out of reach of a double click on the button that starts the review.
static void show_apply_and_cancel(Studio &studio) {
    const Cast &cast = studio.cast;
    size_t count = ticked_plans(studio).size();
    ImGui::Dummy({0, 0});
    align_right(196);
    ImGui::BeginDisabled(!count || cast.pending);
    bool lit = true;
    std::string label = cast.pending ? format("%zu to go...", cast.pending) : format("Apply to %zu", count);
    if (toggle((" " + label + " ###Apply").c_str(), &lit,
               "Changes those that are ticked. Nothing is written until you save.")) {
        studio.actions.emplace_back([&studio] { apply(studio); });
    }
    ImGui::EndDisabled();
    align_right(80);
    if (reported_button("Cancel", 80)) {
        studio.actions.emplace_back([&studio] { end_review(studio); });
    }
}

// ---- Picking frames ----

static void show_model_frames(Studio &studio) {
    constexpr float HEIGHT = 84;
    begin_canvas("model", {0, HEIGHT});
    throng_sheet sheet = studio.sheet_of(studio.doc);
    throng_list *list = studio.painter.layer();
    uint32_t count = studio.clip()->frames.count;
    float width = std::clamp(ImGui::GetWindowWidth() / static_cast<float>(std::max(count, 1U)), 24.0F, HEIGHT);
    Box bounds = box_of(studio.clip()->opaque);
    float zoom = zoom_to_fit(bounds.size(), {width - 6, HEIGHT - 6});
    for (uint32_t i = 0; sheet.id && i < count && static_cast<float>(i) * width < ImGui::GetWindowWidth(); i++) {
        ImVec2 at = ImGui::GetWindowPos() + ImVec2(static_cast<float>(i) * width, 0);
        Box card = {at, at + ImVec2(width - 2, HEIGHT)};
        studio.painter.background(list, card, studio.player.background);
        throng_sprite sprite = sprite_at(card.centre() - bounds.centre() * zoom, zoom);
        sprite.playback = playback_at_frame(studio, sheet, i);
        throng_draw(list, &sprite);
        label_at(at + ImVec2(5, 2), i == studio.cast.picked.size() ? ink::accent : ink::dim, std::to_string(i + 1));
    }
    ImGui::EndChild();
}

static void show_picker(Studio &studio, Candidate &each) {
    Cast &cast = studio.cast;
    size_t wanted = studio.clip()->frames.count, count = cast.picked.size();
    ImGui::AlignTextToFramePadding();
    ImGui::Text("Click the frames of '%s' in %s, in order, or drag a box.", studio.clip_name.c_str(),
                tg_path_name(each.path.c_str()));
    align_right(206);
    if (reported_button(format("Use %s###Use", counted(count, "frame").c_str()), 120)) {
        if (!proposal_pick(&each.plan, studio.clip_name.c_str(), cast.picked.data(), static_cast<uint32_t>(count))) {
            throw std::bad_alloc();
        }
        each.made_from = 0;
        each.ticked = each.decided = true;
        cast.picks = false;
        cast.pending++;
        cast.requests++;
    }
    ImGui::SameLine();
    cast.picks = !reported_button("Back", 80) && cast.picks;
    show_model_frames(studio);
    wrapped(count && count != wanted ? ink::warning : ink::dim,
            format("With %zu frames, as above, each takes its holds, events and markers. With another number, only the "
                   "rate and mode come along.",
                   wanted));
    layout_report += format("picked = %zu\n", count);
    show_sprite_picker(studio, each.plan.trial, each.drawn, cast.picker, cast.picked);
}

void show_review(Studio &studio) {
    Cast &cast = studio.cast;
    if (cast.picks && studio.clip()) {
        if (cast.picked_for != studio.clip_name) {
            start_picking(studio, cast.chosen);
        }
        show_picker(studio, cast.candidates[cast.chosen]);
        return;
    }
    show_controls(studio);
    ImGui::BeginChild("candidates", {0, -ImGui::GetFrameHeightWithSpacing()});
    show_cells(studio, cast.candidates.size() + 1, CAPTION_HEIGHT,
               [&](throng_list *list, size_t index, const Box &cell) {
                   if (index > 0) {
                       show_candidate(studio, list, index - 1, cell);
                       return;
                   }
                   draw_caption(cell, ink::card, 6, studio.asset, {ink::dim, "gives its clips"});
                   draw_member(studio, list, studio.doc, studio.drawn[studio.doc],
                               {cell.min, cell.max - ImVec2(0, CAPTION_HEIGHT)});
               });
    ImGui::EndChild();
    show_apply_and_cancel(studio);
}

void show_review_details(Studio &studio) {
    Cast &cast = studio.cast;
    if (cast.chosen >= cast.candidates.size() || !is_current(studio, cast.candidates[cast.chosen])) {
        wrapped(ink::text, "Each character plays the clip that it would get. Only those with a tick are changed.");
        wrapped(ink::dim, "Sprites are matched by their names, where those are more than numbers, or else by rows that "
                          "have the same length. A plain picture is sliced first, with its own key picture.");
        wrapped(ink::dim, "Click one to see each of its clips, or to pick the frames yourself.");
        return;
    }
    const Candidate &each = cast.candidates[cast.chosen];
    const proposal &plan = each.plan;
    if (!section(tg_path_name(each.path.c_str()), "candidate")) {
        return;
    }
    if (!plan.trial) {
        wrapped(ink::error, without_folder(studio, plan.problem.message));
        return;
    }
    fact("Sprites", format("%u, against %u", plan.trial->now.sheet.images.count, studio.sheet().images.count));
    if (plan.trial->now.keys) {
        fact("Keys in", tg_path_name(plan.trial->now.keys));
    } else if (plan.lacks_keys) {
        wrapped(ink::warning, format("There is no key picture of its size that is named as %s is, so it would have no "
                                     "pivots or markers of its own.",
                                     tg_path_name(studio.doc->now.keys)));
    }
    for (uint32_t i = 0; i < plan.matches.count; i++) {
        Verdict verdict = verdict_on(plan.matches.items[i]);
        const char *name = studio.sheet().clips.items[i].name;
        if (list_row(name, studio.clip_name == name, verdict.color, verdict.text)) {
            studio.select_clip(name);
        }
    }
    if (studio.clip() && !cast.picks &&
        reported_button("Pick the frames of '" + studio.clip_name + "'...###Pick frames")) {
        start_picking(studio, cast.chosen);
    }
    show_warnings(studio, plan.trial->now.warnings);
}
