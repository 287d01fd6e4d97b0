// A baked model, as one member of a crowd.
#include "studio.hpp"

#include <SDL.h>

constexpr float FIELD_OF_VIEW = 0.6F;

// NULL until the model that is open has been baked.
static const model_bake *bake_of(const Studio &studio) {
    const model_bake &bake = studio.space->model;
    return studio.is_model && bake.path && studio.asset == bake.path ? &bake : nullptr;
}

void close_model(Studio &studio) {
    throng_destroy(studio.model_view.context);
    studio.model_view = {};
}

// Whatever its mode, a clip loops here.
static void play(ModelView &view, uint32_t clip, float fade, throng_time position = 0) {
    view.clip = clip;
    view.started = view.now - position;
    throng_clip handle =
        clip == TG_NONE ? throng_clip{} : throng_find_clip_by_index(view.context, throng_model_sheet(view.model), clip);
    throng_playback playback = throng_play(handle, view.started);
    playback.mode = THRONG_MODE_LOOP;
    throng_fade_member(view.context, view.member, playback, throng_seconds(static_cast<double>(fade)), view.now);
}

// Each bake gets a context of its own, whose only file is the pack.
void update_model(Studio &studio) {
    ModelView &view = studio.model_view;
    model_bake &bake = studio.space->model;
    if (view.revision == studio.space->model_revision) {
        return;
    }
    throng_destroy(view.context);
    view = view.path == bake.path ? view : ModelView{};
    view.context = nullptr;
    view.outfit = {};
    if (studio.settings.path) {
        refresh_bake_settings(&studio.settings);
    }
    view.revision = studio.space->model_revision;
    view.path = bake.path;
    view.problem = bake.pack.data ? "" : bake.problem.message;
    throng_desc desc{};
    desc.gl_loader = SDL_GL_GetProcAddress;
    desc.no_hot_reload = true;
    desc.logger.user = &view;
    desc.logger.write = [](void *user, throng_severity severity, const char *message) {
        if (severity == THRONG_LOG_ERROR) {
            static_cast<ModelView *>(user)->problem = message;
        }
    };
    if (!bake.pack.data || !(view.context = throng_create(&desc))) {
        return;
    }
    throng_mount_desc mount{};
    mount.hooks = hooks_of_bake(&bake);
    throng_add_mount(view.context, &mount);
    view.model = throng_load_model(view.context, "model.throng", nullptr);
    throng_wait_for_sheet(view.context, throng_model_sheet(view.model));
    view.crowd = throng_create_crowd(view.context, view.model);
    throng_individual individual = throng_individual_at(0, 0, 0);
    view.member = throng_add_member(view.context, view.crowd, &individual);
    play(view, view.clip < bake.model.clips.count ? view.clip : bake.model.clips.count ? 0 : TG_NONE, 0);
}

// ---- The view ----

static void aim(ModelView &view, const tg_model &model, float aspect) {
    throng_vec3 up = tg_direction(model.up, {0, 1, 0});
    throng_vec3 front = tg_direction(tg_cross({1, 0, 0}, up), {0, 0, 1}), side = tg_cross(up, front);
    throng_vec3 level = tg_add_times(tg_times(front, std::cos(view.yaw)), side, std::sin(view.yaw));
    throng_vec3 back = tg_add_times(tg_times(level, std::cos(view.pitch)), up, std::sin(view.pitch));
    throng_vec3 right = tg_cross(up, level), above = tg_cross(back, right);
    float distance = std::max(model.diagonal, 1e-6F) * view.distance;
    throng_vec3 eye = tg_add_times(tg_lerp(model.rest.bounds.min, model.rest.bounds.max, 0.5F), back, distance);
    float near = distance / 100, far = distance * 100, focal = 1 / std::tan(FIELD_OF_VIEW / 2);
    const throng_vec3 rows[] = {tg_times(right, focal / aspect), tg_times(above, focal),
                                tg_times(back, (far + near) / (near - far)), tg_times(back, -1)};
    float *m = view.scene.view_projection;
    for (int row = 0; row < 4; row++) {
        m[row] = rows[row].x;
        m[4 + row] = rows[row].y;
        m[8 + row] = rows[row].z;
        m[12 + row] = -tg_dot(rows[row], eye) + (row == 2 ? 2 * far * near / (near - far) : 0);
    }
    view.scene.right = right;
    view.scene.down = tg_times(above, -1);
    view.light = throng_daylight();
    view.light.up = up;
    view.light.to_sun = tg_direction(tg_add_times(tg_add(level, up), right, -0.6F), up);
}

// A level is held by judging detail through a view with no perspective, in which its error is just allowed.
static void choose_level(ModelView &view, const tg_model &model) {
    view.pass = {};
    view.pass.light = &view.light;
    if (view.level < 0 || static_cast<uint32_t>(view.level) >= model.level_count) {
        return;
    }
    view.detail_scene = view.scene;
    for (int i = 0; i < 16; i++) {
        view.detail_scene.view_projection[i] = i % 5 == 0;
    }
    view.detail_view = view.view;
    view.detail_view.scene = &view.detail_scene;
    view.pass.detail_view = &view.detail_view;
    float pixels = view.view.viewport.height * view.view.display_scale;
    view.pass.detail = std::max(model.level_errors[view.level] * 1.01F, model.diagonal * 1e-9F) * pixels / 2;
}

static void draw_line(const ModelView &view, const Box &area, throng_vec3 from, throng_vec3 to, ImU32 color) {
    const float *m = view.scene.view_projection;
    ImVec2 ends[2];
    for (int end = 0; end < 2; end++) {
        throng_vec3 p = end ? to : from;
        auto row = [&](int r) { return m[r] * p.x + m[4 + r] * p.y + m[8 + r] * p.z + m[12 + r]; };
        if (row(2) < -row(3)) {
            return;
        }
        ends[end] = area.centre() + area.size() * ImVec2(row(0), -row(1)) * (0.5F / row(3));
    }
    ImGui::GetWindowDrawList()->AddLine(ends[0], ends[1], color);
}

static void draw_floor(const ModelView &view, const Box &area, const tg_model &model) {
    throng_vec3 up = view.light.up, front = tg_direction(tg_cross({1, 0, 0}, up), {0, 0, 1}),
                side = tg_cross(up, front);
    const throng_box &rest = model.rest.bounds;
    throng_vec3 centre = tg_lerp(rest.min, rest.max, 0.5F);
    centre = tg_add_times(centre, up, std::min(tg_dot(rest.min, up), tg_dot(rest.max, up)) - tg_dot(centre, up));
    auto at = [&](int a, int b) {
        float step = model.diagonal / 8;
        return tg_add_times(tg_add_times(centre, front, step * static_cast<float>(a)), side,
                            step * static_cast<float>(b));
    };
    for (int i = -5; i <= 5; i++) {
        draw_line(view, area, at(i, -5), at(i, 5), IM_COL32(130, 140, 160, 70));
        draw_line(view, area, at(-5, i), at(5, i), IM_COL32(130, 140, 160, 70));
    }
}

static void draw_bounds(const ModelView &view, const Box &area, const throng_box &box) {
    for (uint32_t bits = 0; bits < 8; bits++) {
        for (uint32_t axis : {1U, 2U, 4U}) {
            if (!(bits & axis)) {
                draw_line(view, area, tg_volume_corner(box, bits), tg_volume_corner(box, bits | axis), ink::accent);
            }
        }
    }
}

static void orbit(ModelView &view, const Box &area) {
    const ImGuiIO &io = ImGui::GetIO();
    ImGui::InvisibleButton("orbit", {std::max(area.size().x, 1.0F), std::max(area.size().y, 1.0F)},
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        view.yaw -= io.MouseDelta.x / 120;
        view.pitch = std::clamp(view.pitch + io.MouseDelta.y / 120, -1.5F, 1.5F);
    }
    if (ImGui::IsItemHovered()) {
        view.distance = std::clamp(view.distance * std::pow(0.85F, io.MouseWheel), 0.2F, 200.0F);
    }
}

static void show_stage(Studio &studio, const tg_model &model) {
    ModelView &view = studio.model_view;
    Box area = {ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize()};
    orbit(view, area);
    aim(view, model, area.size().x / std::max(area.size().y, 1.0F));
    view.view = studio.painter.view_of(area);
    view.view.scene = &view.scene;
    view.view.now = view.now;
    choose_level(view, model);
    ImDrawList *shapes = ImGui::GetWindowDrawList();
    const ImU32 sky = IM_COL32(66, 74, 90, 255), ground = IM_COL32(36, 39, 46, 255);
    shapes->AddRectFilledMultiColor(area.min, area.max, sky, sky, ground, ground);
    draw_floor(view, area, model);
    shapes->AddCallback(
        [](const ImDrawList *, const ImDrawCmd *command) {
            const auto *shown = static_cast<const ModelView *>(command->UserCallbackData);
            throng_draw_crowd(shown->context, shown->crowd, &shown->view, &shown->pass);
        },
        &view);
    if (view.shows_bounds) {
        draw_bounds(view, area, tg_baked_clip_at(&model, view.clip)->bounds);
    }
    label_at({area.min.x + 8, area.max.y - 24}, ink::dim, "Drag to orbit. The wheel moves closer.");
}

static void show_scrubber(Studio &studio, const tg_model &model) {
    ModelView &view = studio.model_view;
    double length = view.clip == TG_NONE ? 0 : seconds_of(model.timeline, model.timeline.clips.items[view.clip]);
    float seconds = length > 0 ? static_cast<float>(std::fmod(throng_to_seconds(view.now - view.started), length)) : 0;
    ImGui::BeginDisabled(length <= 0);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderFloat("##time", &seconds, 0, static_cast<float>(length * 0.9999),
                           format("%%.2f of %.2f s", length).c_str(),
                           ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat)) {
        studio.player.playing = false;
        play(view, view.clip, 0, throng_seconds(static_cast<double>(seconds)));
    }
    ImGui::EndDisabled();
    report_item("scrubber");
    tooltip("Drag to scrub");
    layout_report += format("clip share = %.1f\n", length > 0 ? static_cast<double>(seconds) / length : 0);
}

void show_model(Studio &studio) {
    ModelView &view = studio.model_view;
    const model_bake *bake = bake_of(studio);
    if (!bake) {
        empty_state(format("Baking %s...", tg_path_name(studio.asset.c_str())),
                    "The rest of the studio goes on working.");
        return;
    }
    if (!view.problem.empty() || !view.context) {
        empty_state(without_folder(studio, view.problem), "Mend it and save it, and it will appear here.", ink::error);
        return;
    }
    Player &player = studio.player;
    view.now += player.playing ? throng_seconds(static_cast<double>(ImGui::GetIO().DeltaTime * player.speed)) : 0;
    player.playing = player.playing != ImGui::Button(player.playing ? "Pause###play" : "Play###play", {60, 0});
    ImGui::SameLine();
    speed_slider(&player.speed);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(170);
    ImGui::SliderFloat("##fade", &view.fade, 0, 2, "cross-fade %.2f s", ImGuiSliderFlags_AlwaysClamp);
    tooltip("How long it takes to change to the next clip that you click");
    ImGui::SameLine();
    toggle("Bounds", &view.shows_bounds, "The box around every pose of this clip");
    if (studio.space->bake.running) {
        ImGui::SameLine();
        wrapped(ink::warning, "Baking again...");
    }
    if (begin_canvas("stage", {0, -ImGui::GetFrameHeightWithSpacing()})) {
        show_stage(studio, bake->model);
    }
    ImGui::EndChild();
    show_scrubber(studio, bake->model);
}

// ---- Its lists ----

void show_model_clips(Studio &studio) {
    ModelView &view = studio.model_view;
    const model_bake *bake = bake_of(studio);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted("Clips");
    if (!bake || !view.context) {
        return;
    }
    const tg_sheet &timeline = bake->model.timeline;
    layout_report += format("model clips = %u\n", timeline.clips.count);
    ImGui::BeginChild("list");
    if (list_row("(rest pose)", view.clip == TG_NONE, ink::dim, "")) {
        play(view, TG_NONE, view.fade);
        studio.player.playing = true;
    }
    for (uint32_t i = 0; i < timeline.clips.count; i++) {
        const tg_clip &clip = timeline.clips.items[i];
        if (list_row(clip.name, view.clip == i, ink::text, format("%.1f s", seconds_of(timeline, clip)))) {
            play(view, i, view.fade);
            studio.player.playing = true;
        }
    }
    ImGui::EndChild();
}

static std::string size_text(size_t bytes) {
    return bytes < TG_MIB ? format("%.1f KiB", static_cast<double>(bytes) / 1024)
                          : format("%.2f MiB", static_cast<double>(bytes) / TG_MIB);
}

static void show_levels(ModelView &view, const tg_model &model) {
    throng_crowd_stats stats = throng_get_crowd_stats(view.context, view.crowd);
    ImGui::RadioButton("By distance", &view.level, -1);
    for (uint32_t level = 0; level < model.level_count; level++) {
        ImGui::PushStyleColor(ImGuiCol_Text, stats.drawn[level] ? ink::accent : ink::text);
        ImGui::RadioButton(
            format("%u: %s", level, counted(tg_model_triangles(&model, level), "triangle").c_str()).c_str(),
            &view.level, static_cast<int>(level));
        ImGui::PopStyleColor();
        report_item(format("level %u", level));
        layout_report += stats.drawn[level] ? format("level drawn = %u\n", level) : "";
    }
}

void show_model_facts(Studio &studio) {
    ModelView &view = studio.model_view;
    const model_bake *bake = bake_of(studio);
    if (!bake || !view.context) {
        show_bake_settings(studio); // which may be what is wrong
        return;
    }
    const tg_model &model = bake->model;
    float worst = 0;
    for (uint32_t i = 0; i < model.clips.count; i++) {
        worst = std::max(worst, model.clips.items[i].error);
    }
    if (section("Bake", "bake")) {
        fact("Encoding", model.encoding == THRONG_ENCODING_BONE ? "bones" : "vertices");
        tooltip(*bake->reason ? format("Because %s", bake->reason) : "As the pack has it");
        fact("Mesh", format("%u vertices, %s", model.vertices.count, counted(model.bones.count, "bone").c_str()));
        fact("Clips", size_text(tg_model_animation_bytes(&model)) + " on the GPU");
        fact("Pack", size_text(bake->pack.size));
        fact("Error", format("%.3f%% at most", static_cast<double>(worst) * 100));
        tooltip("How far a vertex was seen to stray from the source, as a share of the model's diagonal");
    }
    const tg_baked_clip *clip = tg_baked_clip_at(&model, view.clip);
    if (section(view.clip == TG_NONE ? "Rest pose" : model.timeline.clips.items[view.clip].name, "clip")) {
        throng_vec3 size = tg_subtract(clip->bounds.max, clip->bounds.min);
        fact("Frames", format("%u baked", clip->frames.count));
        fact("Error", format("%.3f%%", static_cast<double>(clip->error) * 100));
        fact("Bounds", format("%.3g x %.3g x %.3g", static_cast<double>(size.x), static_cast<double>(size.y),
                              static_cast<double>(size.z)));
    }
    if (section("Levels of detail", "levels")) {
        show_levels(view, model);
    }
    show_meshes(studio, model);
    show_bake_settings(studio);
    show_warnings(studio, bake->warnings);
}
