// Which of a model's meshes are shown, and how it is baked.
#include "form.hpp"

// As throng_outfit has room for.
constexpr uint32_t MOST_TOGGLES = 64;

static void change(Studio &studio, const std::string &key, const std::string &value) {
    studio.actions.emplace_back([&studio, key, value, model = studio.asset] {
        tg_error error;
        if (studio.asset != model) {
            return;
        }
        bool saved = set_bake_setting(&studio.settings, key.c_str(),
                                      json_loads(value.c_str(), JSON_DECODE_ANY, nullptr), &error);
        studio.say(saved ? format("Saved %s. Ctrl+Z takes that back.", studio.settings.path) : error.message, !saved);
    });
}

static std::vector<std::string> texts_of(const json_t *list) {
    std::vector<std::string> texts;
    for (size_t i = 0; i < json_array_size(list); i++) {
        texts.emplace_back(TG_OR(json_string_value(json_array_get(list, i)), ""));
    }
    return texts;
}

static std::string list_of(const std::vector<std::string> &texts) {
    std::string items;
    for (const std::string &text : texts) {
        items += (items.empty() ? "" : ",") + json_text(json_string(text.c_str()));
    }
    return items.empty() ? "" : "[" + items + "]";
}

static bool has_settings(const Studio &studio) {
    return studio.settings.path && !studio.space->folder.archive && !tg_path_ends_with(studio.asset.c_str(), ".throng");
}

static void apply_outfit(ModelView &view) {
    throng_individual individual;
    if (throng_get_member(view.context, view.member, &individual) == THRONG_OK) {
        individual.outfit = view.outfit;
        throng_set_member(view.context, view.member, &individual);
    }
}

void show_meshes(Studio &studio, const tg_model &model) {
    ModelView &view = studio.model_view;
    std::vector<std::string> left_out = texts_of(json_object_get(studio.settings.tree, "leave_out")), hidden;
    if ((model.meshes.count < 2 && left_out.empty() && model.skins.count < 2) || !section("Meshes", "meshes")) {
        return;
    }
    if (model.skins.count > 1 && (caption("Skin"), ImGui::BeginCombo("##skin", model.skins.items[view.outfit.skin]))) {
        for (uint32_t i = 0; i < model.skins.count; i++) {
            if (list_row(model.skins.items[i], i == view.outfit.skin, ink::text, "")) {
                view.outfit.skin = i;
                apply_outfit(view);
            }
        }
        ImGui::EndCombo();
    }
    for (uint32_t i = 0; i < std::min(model.meshes.count, MOST_TOGGLES); i++) {
        bool shown = !(view.outfit.hidden_meshes >> i & 1);
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::Checkbox("##shown", &shown)) {
            view.outfit.hidden_meshes ^= uint64_t{1} << i;
            apply_outfit(view);
        }
        ImGui::PopID();
        report_item(format("mesh %s", model.meshes.items[i]));
        ImGui::SameLine();
        wrapped(shown ? ink::text : ink::dim, model.meshes.items[i]);
        if (!shown) {
            hidden.emplace_back(model.meshes.items[i]);
        }
    }
    layout_report += format("meshes = %u\n", model.meshes.count);
    if (!hidden.empty() && hidden.size() < model.meshes.count && has_settings(studio)) {
        if (reported_button(format("Leave these %zu out of the bake###Leave out", hidden.size()))) {
            hidden.insert(hidden.begin(), left_out.begin(), left_out.end());
            change(studio, "leave_out", list_of(hidden));
        }
        tooltip(
            "A tick only changes this view, as a game can for each member. What is left out costs the game nothing.");
    }
}

static void show_left_out(Studio &studio) {
    std::vector<std::string> left_out = texts_of(json_object_get(studio.settings.tree, "leave_out"));
    for (size_t i = 0; i < left_out.size(); i++) {
        ImGui::PushID(static_cast<int>(i));
        caption(i ? "" : "Left out");
        if (ImGui::Button("x")) {
            std::vector<std::string> rest = left_out;
            rest.erase(rest.begin() + static_cast<ptrdiff_t>(i));
            change(studio, "leave_out", list_of(rest));
        }
        tooltip("Bakes it again");
        ImGui::SameLine();
        wrapped(ink::text, left_out[i]);
        ImGui::PopID();
    }
}

static void show_names(const Form &form, const char *name, const char *key, const char *usual, const char *help) {
    std::string shown;
    for (const std::string &text : texts_of(json_object_get(form.object, key))) {
        shown += (shown.empty() ? "" : ", ") + text;
    }
    auto apply = [set = form.set, member = std::string(key)](const std::string &typed) {
        std::vector<std::string> names;
        for (size_t at = 0; (at = typed.find_first_not_of(", ", at)) != std::string::npos;) {
            size_t end = std::min(typed.find(',', at), typed.size());
            names.push_back(typed.substr(at, typed.find_last_not_of(' ', end - 1) + 1 - at));
            at = end;
        }
        set(member, list_of(names));
    };
    caption(name);
    form.studio.fields.text(format("##%s", key).c_str(), shown, apply, usual);
    report_item(format("field %s", key));
    tooltip(help);
}

void show_bake_settings(Studio &studio) {
    if (!has_settings(studio) || !section("Bake settings", "settings")) {
        return;
    }
    if (studio.settings.problem.code) {
        wrapped(ink::error, without_folder(studio, studio.settings.problem.message));
        return;
    }
    wrapped(ink::dim, format("Each change is saved at once in %s, which loading and packing use.",
                             tg_path_name(studio.settings.path)));
    Form form = {studio, studio.settings.tree,
                 [&studio](const std::string &key, const std::string &value) { change(studio, key, value); }};
    form.choice("Encoding", "encoding", {"auto", "vertex", "bone"}, "Whether frames hold vertices or bones");
    form.numbers("Max error", "max_error", "0.005", "How far a vertex may stray, as a share of the model's diagonal");
    form.numbers("Levels", "detail_levels", "as many as help", "At most this many levels of detail");
    form.numbers("Scale", "scale", "1", "Such as 0.01 for a model in centimetres");
    show_names(form, "Clips", "clips", "all", "Which to bake, with commas between. * stands for any text.");
    show_names(form, "Clip files", "clip_files", "none", "Other files to take clips from, with commas between");
    show_names(form, "Markers", "markers", "none", "The bones or nodes that a game can ask for, with commas between");
    show_names(form, "Tinted", "tinted", "all", "What a member's tint colours, with commas between");
    form.text("Root motion", "root_motion", "none", "The bone whose travel is taken out of the clips; * finds it");
    show_left_out(studio);
}
