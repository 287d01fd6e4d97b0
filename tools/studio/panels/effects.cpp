// A sheet's particle effects: their list, a preview to scrub, and each layer's values.
#include "form.hpp"

static uint32_t effect_index(const Studio &studio) {
    return tg_sheet_find_effect(&studio.sheet(), studio.effects.name.c_str());
}

static void select_effect(Studio &studio, const std::string &name) {
    studio.effects = {};
    studio.effects.name = name;
    studio.player.playing = studio.player.camera.fits = true;
}

// The last sprite that was selected, or else the first.
static particle_art selected_art(const Studio &studio) {
    return {studio.selection.empty() ? 0 : studio.selection.back(), TG_NONE};
}

static void add_effect(Studio &studio) {
    std::string name = "effect_1";
    for (int number = 2; tg_sheet_find_effect(&studio.sheet(), name.c_str()) != TG_NONE; number++) {
        name = format("effect_%d", number);
    }
    studio.edit([name, art = selected_art(studio)](document *doc) { return edit_add_effect(doc, name.c_str(), art); },
                [&studio, name](bool added) { added ? select_effect(studio, name) : void(); });
}

void show_effect_list(Studio &studio) {
    const tg_sheet &sheet = studio.sheet();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("Effects");
    align_right(90);
    if (reported_button("New effect", 90)) {
        add_effect(studio);
    }
    tooltip("Makes a fountain of the selected sprite, to start from");
    if (effect_index(studio) == TG_NONE && sheet.effects.count) {
        select_effect(studio, sheet.effects.items[0].name);
    }
    ImGui::BeginChild("list");
    for (uint32_t i = 0; i < sheet.effects.count; i++) {
        const tg_effect &effect = sheet.effects.items[i];
        if (list_row(effect.name, studio.effects.name == effect.name, ink::text,
                     counted(effect.layers.count, "layer"))) {
            select_effect(studio, effect.name);
        }
    }
    ImGui::EndChild();
}

// ---- The preview ----

#if THRONG_WITH_PARTICLES

// Around some of the particles at several moments.
static Box measure(Studio &studio, const throng_emitter &emitter, double seconds) {
    constexpr size_t SAMPLES = 12, MOST = 512;
    std::vector<throng_sprite> sprites(MOST);
    throng_sprite place = throng_sprite_at(0, 0);
    Box bounds = {{-8, -8}, {8, 8}};
    for (size_t i = 1; i <= SAMPLES; i++) {
        throng_time now = throng_seconds(seconds * static_cast<double>(i) / (SAMPLES + 1));
        size_t count =
            std::min(throng_get_particles(studio.context, &emitter, &place, now, sprites.data(), MOST), MOST);
        for (size_t j = 0; j < count; j++) {
            throng_rect box{};
            throng_get_bounds(studio.context, &sprites[j], now, &box);
            bounds = {{std::min(bounds.min.x, box.x), std::min(bounds.min.y, box.y)},
                      {std::max(bounds.max.x, box.x + box.width), std::max(bounds.max.y, box.y + box.height)}};
        }
    }
    return bounds;
}

static void show_scrubber(Studio &studio, float length) {
    Player &player = studio.player;
    float &seconds = studio.effects.seconds;
    seconds += player.playing ? ImGui::GetIO().DeltaTime * player.speed : 0;
    seconds = seconds > length ? 0 : seconds;
    player.playing = player.playing != reported_button(player.playing ? "Pause###Play" : "Play###Play", 56);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-100);
    if (ImGui::SliderFloat("##time", &seconds, 0, length, "%.2f s", ImGuiSliderFlags_AlwaysClamp)) {
        player.playing = false;
    }
    report_item("scrubber");
    tooltip("Drag to scrub, forwards or back");
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::Combo("##background", &player.background, BACKGROUNDS);
}

void show_effect(Studio &studio) {
    throng_sheet sheet = studio.sheet_of(studio.doc);
    if (effect_index(studio) == TG_NONE || !sheet.id) {
        empty_state("No effect yet", "Select a sprite for the particles, and press New effect on the left.");
        return;
    }
    EffectView &view = studio.effects;
    throng_emitter emitter = throng_emit(throng_find_effect_by_index(studio.context, sheet, effect_index(studio)), 0);
    throng_effect_info info{};
    throng_get_effect_info(studio.context, emitter.effect, &info);
    double length = info.length ? throng_to_seconds(info.length) : std::max(4 * throng_to_seconds(info.max_life), 10.0);
    if (view.revision != studio.doc->revision) {
        view.revision = studio.doc->revision;
        view.bounds = measure(studio, emitter, length);
    }
    show_scrubber(studio, static_cast<float>(length) + (info.length ? 0.3F : 0));
    if (begin_canvas("canvas", {0, 0})) {
        Camera &camera = studio.player.camera;
        camera.begin(view.bounds, 16);
        throng_time now = throng_seconds(static_cast<double>(view.seconds));
        throng_list *list = studio.painter.layer();
        studio.painter.background(list, camera.area, studio.player.background);
        throng_sprite place = sprite_at(camera.to_screen({0, 0}), camera.zoom);
        emitter.start = -now; // the view's own time is 0
        throng_draw_emitter(list, &emitter, &place);
        draw_cross({place.x, place.y}, 5, ink::pivot);
        size_t alive = throng_get_particles(studio.context, &emitter, &place, 0, nullptr, 0);
        label_at(camera.area.min + ImVec2(10, 8), ink::text,
                 format("%zu alive, of %u at most", alive, info.max_particles));
        layout_report += format("particles = %zu\n", alive);
        camera.end();
    }
    ImGui::EndChild();
}

#else

void show_effect(Studio &) {
    empty_state("This build cannot draw effects", "It was made with THRONG_WITH_PARTICLES off.");
}

#endif

// ---- A layer's values ----

static void choose_art(Studio &studio, const Form &form) {
    const json_t *clip = json_object_get(form.object, "clip"), *image = json_object_get(form.object, "image");
    std::string now = clip                    ? format("clip %s", json_string_value(clip))
                      : json_is_string(image) ? format("sprite %s", json_string_value(image))
                                              : format("sprite %.0f", json_number_value(image));
    caption("Shows");
    if (!ImGui::BeginCombo("##art", now.c_str(), ImGuiComboFlags_HeightLarge)) {
        return;
    }
    auto offer = [&](const std::string &name, particle_art art) {
        if (list_row(name, name == now, ink::text, "")) {
            studio.edit([view = studio.effects, art](document *doc) {
                return edit_set_particle_art(doc, view.name.c_str(), view.layer, art);
            });
        }
    };
    if (!studio.selection.empty()) {
        offer("the selected sprite", selected_art(studio));
    }
    for (uint32_t i = 0; i < studio.sheet().clips.count; i++) {
        offer(format("clip %s", studio.sheet().clips.items[i].name), {TG_NONE, i});
    }
    for (uint32_t i = 0; i < std::min(studio.sheet().images.count, 200U); i++) {
        offer(format("sprite %s", studio.sheet().images.items[i].name), {i, TG_NONE});
    }
    ImGui::EndCombo();
}

static void show_layer(Studio &studio, const Form &form) {
    choose_art(studio, form);
    if (json_object_get(form.object, "clip")) {
        form.choice("Plays", "play", {"from-birth", "over-life", "random-frame"}, "How each particle plays the clip");
    }
    if (section("Birth", "birth")) {
        form.numbers("Rate", "rate", "none", "Particles a second");
        form.numbers("Burst", "burst", "none", "Particles at once");
        form.numbers("Every, ms", "every_ms", "once", "From one burst to the next");
        form.numbers("Life, ms", "life_ms", "1000", "One number, or the least and the most");
        form.choice("Shape", "spawn", {"box", "disc", "ring"}, "Where in its area a particle is born");
        form.numbers("Area", "area", "0, 0", "The shape's width and height");
    }
    if (section("Motion", "motion")) {
        form.numbers("Speed", "speed", "0", "Units a second: one number, or the least and the most");
        form.numbers("Direction", "direction", "0", "Degrees clockwise from the right, so -90 is up");
        form.numbers("Spread", "spread", "0", "In degrees; 360 is every way");
        form.numbers("Gravity", "gravity", "0, 0", "x and y, in units a second squared");
        form.numbers("Drag", "drag", "0", "How quickly they slow down");
        form.numbers("Rotation", "rotation", "0", "Degrees at birth: one number, or the least and the most");
        form.numbers("Spin", "spin", "0", "Degrees a second: one number, or the least and the most");
        form.flag("Outward", "outward", false, "Measures the direction from the way out of the shape's centre");
        form.flag("Face the motion", "face_motion", false, "Measures the rotation from the way that it is moving");
    }
    if (section("Look", "look")) {
        form.numbers("Size", "size", "1", "A scale: one number, or the least and the most");
        form.numbers("over life", "size_over_life", "1, 1", "Up to 8 scales, from birth to death");
        form.colors("Colour", "color", "A tint, or two to mix at random");
        form.colors("over life", "color_over_life", "Up to 8 colours, from birth to death");
        form.flag("Additive", "additive", false, "Adds its light to what is behind");
        form.flag("Smooth", "smooth", false, "Filters its pixels");
    }
    if (section("In the game", "game")) {
        form.numbers("Delay, ms", "delay_ms", "0", "Before the first birth");
        form.numbers("For, ms", "duration_ms", "ever", "How long births go on");
        form.numbers("Offset", "offset", "0, 0", "Of the shape's centre");
        form.text("Marker", "marker", "none", "The marker of a sprite that it hangs on");
        form.text("Event", "event", "none", "The event of a clip that starts it");
        form.flag("Already running", "prewarm", false, "Starts as though it had always been running");
        form.flag("Attached", "attached", false, "Particles move with the emitter, in place of being left behind");
    }
}

static void show_layer_choice(Studio &studio, size_t count) {
    EffectView &view = studio.effects;
    view.layer = std::min(view.layer, static_cast<uint32_t>(count - 1));
    caption("Layer");
    ImGui::SetNextItemWidth(-66);
    if (ImGui::BeginCombo("##layer", format("%u of %zu", view.layer + 1, count).c_str())) {
        for (uint32_t i = 0; i < count; i++) {
            view.layer = ImGui::Selectable(std::to_string(i + 1).c_str(), i == view.layer) ? i : view.layer;
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    if (reported_button("+###Add layer", 27)) {
        studio.edit([name = view.name, art = selected_art(studio)](
                        document *doc) { return edit_add_effect_layer(doc, name.c_str(), art); },
                    [&view](bool added) { view.layer = added ? TG_NONE : view.layer; });
    }
    tooltip("Adds a layer of the selected sprite, in front");
    ImGui::SameLine();
    if (ImGui::Button("x", {27, 0})) {
        studio.edit([name = view.name, layer = view.layer, count](document *doc) {
            return count > 1 ? edit_remove_effect_layer(doc, name.c_str(), layer)
                             : edit_remove_effect(doc, name.c_str());
        });
    }
    tooltip(count > 1 ? "Deletes this layer" : "Deletes this effect");
}

void show_effect_settings(Studio &studio) {
    std::string name = studio.effects.name;
    if (effect_index(studio) == TG_NONE || !section("Effect", "effect")) {
        return;
    }
    const json_t *effect = json_object_get(json_object_get(studio.doc->now.tree, "effects"), name.c_str());
    if (!json_is_object(effect) && !json_array_size(effect)) {
        wrapped(ink::dim, "It comes from another sheet file. Open that to change it.");
        return;
    }
    caption("Name");
    studio.fields.text("##name", name, [&studio, name](const std::string &typed) {
        studio.edit([=](document *doc) { return edit_rename_effect(doc, name.c_str(), typed.c_str()); },
                    [&studio, typed](bool renamed) { studio.effects.name = renamed ? typed : studio.effects.name; });
    });
    show_layer_choice(studio, std::max(json_array_size(effect), size_t{1}));
    std::vector<std::string> keys = {"effects", name};
    if (json_is_array(effect)) {
        keys.push_back(std::to_string(studio.effects.layer));
    }
    show_layer(studio, Form::at(studio, keys, "Change effect"));
}
