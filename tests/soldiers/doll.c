#include "soldiers/doll.h"

enum { HIPS, LEG, SPINE, ARM };

typedef struct track {
    int node;
    const char *path;
    float values[8];
} track;

static float radians(float degrees) {
    return degrees * (float)M_PI / 180;
}

static track turn(int node, int axis, float degrees) {
    track made = {node, "rotation", {0, 0, 0, 1, 0, 0, 0, cosf(radians(degrees) / 2)}};
    made.values[4 + axis] = sinf(radians(degrees) / 2);
    return made;
}

static void add_tracks(glb *file, const char *name, const track *tracks, int count) {
    int times = glb_floats(file, (float[]){0, 1}, 2, 1);
    glb_add(file, "animations", "{'name':'%s','samplers':[", name);
    for (int i = 0; i < count; i++) {
        int values = glb_floats(file, tracks[i].values, 2, tracks[i].path[0] == 'r' ? 4 : 3);
        glb_append(file, "animations", "%s{'input':%d,'output':%d}", i ? "," : "", times, values);
    }
    glb_append(file, "animations", "],'channels':[");
    for (int i = 0; i < count; i++) {
        glb_append(file, "animations", "%s{'sampler':%d,'target':{'node':%d,'path':'%s'}}", i ? "," : "", i,
                   tracks[i].node, tracks[i].path);
    }
    glb_append(file, "animations", "]}");
}

test_path save_doll(void) {
    glb file = {0};
    glb_add(&file, "nodes", "{'name':'hips','translation':[0,0.8,0],'children':[1,2],'mesh':%d}",
            add_box_mesh(&file, (throng_box){{-0.2F, -0.1F, -0.15F}, {0.2F, 0.1F, 0.15F}}, ""));
    glb_add(&file, "nodes", "{'name':'leg','mesh':%d}",
            add_box_mesh(&file, (throng_box){{-0.1F, -0.8F, -0.1F}, {0.1F, -0.1F, 0.1F}}, ""));
    glb_add(&file, "nodes", "{'name':'spine','translation':[0,0.2,0],'children':[3],'mesh':%d}",
            add_box_mesh(&file, (throng_box){{-0.15F, 0, -0.12F}, {0.15F, 0.5F, 0.12F}}, ""));
    glb_add(&file, "nodes", "{'name':'arm','translation':[0,0.4,0],'children':[4],'mesh':%d}",
            add_box_mesh(&file, (throng_box){{0.15F, -0.06F, -0.06F}, {0.6F, 0.06F, 0.06F}}, ""));
    glb_add(&file, "nodes", "{'name':'hand','translation':[0.6,0,0]}");
    const track slide = {HIPS, "translation", {0, 0.8F, 0, 0.3F, 0.8F, 0}};
    const track grow = {HIPS, "scale", {1, 1, 1, 1.2F, 1.2F, 1.2F}};
    const track sink = {HIPS, "translation", {0, 0.8F, 0, 0, 0.3F, 0}};
    add_tracks(&file, "walk", (track[]){slide, grow, turn(HIPS, 2, 40), turn(LEG, 2, -50), turn(ARM, 2, -30)}, 5);
    add_tracks(&file, "wave",
               (track[]){sink, turn(HIPS, 1, 80), turn(SPINE, 2, -25), turn(ARM, 2, 80), turn(LEG, 2, 70)}, 5);
    add_tracks(&file, "both",
               (track[]){slide, grow, turn(HIPS, 2, 40), turn(LEG, 2, -50), turn(SPINE, 2, -25), turn(ARM, 2, 80)}, 6);
    return save_model(&file);
}

throng_vec3 doll_hand(float lower, float upper) {
    float hips = radians(40 * lower);
    float spine = hips + radians(-25 * upper);
    float arm = spine + radians(80 * upper);
    float scale = 1 + 0.2F * lower;
    return (throng_vec3){0.3F * lower + scale * (-0.2F * sinf(hips) - 0.4F * sinf(spine) + 0.6F * cosf(arm)),
                         0.8F + scale * (0.2F * cosf(hips) + 0.4F * cosf(spine) + 0.6F * sinf(arm)), 0};
}

test_path save_stick(void) {
    glb file = {0};
    glb_add(&file, "nodes", "{'name':'stick','mesh':%d}",
            add_box_mesh(&file, (throng_box){{0, 0, 0}, {0.1F, 0.7F, 0.1F}}, ""));
    add_clip(&file, "thrust", 0, "translation", "LINEAR", (float[]){0, 1}, 2, (float[]){0, 0, 0, 0, 1, 0}, 3);
    return save_model(&file);
}

const throng_bake_desc exact_bones = {.encoding = THRONG_ENCODING_BONE, .max_error = 0.0005F, .detail_levels = 1};

void wave_over_walk(subject *s, const char *bone) {
    subject_play(s, "walk", THRONG_MODE_ONCE);
    s->one.overlay = (throng_overlay){{name_of(s, bone)}, {.playbacks = {subject_clip(s, "wave", 0)}}};
}

throng_name name_of(const subject *s, const char *text) {
    return throng_intern(s->context, text);
}

picture draw_crowds(subject *s, throng_time now, const throng_crowd *crowds) {
    headless_clear(scene_gl(), CLEAR);
    s->scene->view.now = now;
    for (s->drawn = THRONG_OK; crowds->id; crowds++) {
        throng_result result = throng_draw_crowd(s->context, *crowds, &s->scene->view, &s->pass);
        s->drawn = TG_OR(s->drawn, result);
    }
    assert_no_gl_error();
    throng_end_frame(s->context);
    return scene_read(s->scene);
}

int count_covered(picture drawn) {
    return drawn.width * drawn.height - count_color(drawn, CLEAR);
}

int count_differences(picture a, picture b) {
    int count = 0;
    for (int y = 0; y < a.height; y++) {
        for (int x = 0; x < a.width; x++) {
            count += !colors_near(*pixel_at(a, x, y), *pixel_at(b, x, y), 2);
        }
    }
    return count;
}

uint32_t count_drawn(const subject *s, throng_crowd crowd) {
    throng_crowd_stats stats = throng_get_crowd_stats(s->context, crowd);
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT(stats.drawn); i++) {
        count += stats.drawn[i];
    }
    return count;
}

static throng_vec3 random_vec3(uint64_t *seed, float low, float high) {
    float x = random_float(seed, low, high);
    float y = random_float(seed, low, high);
    return (throng_vec3){x, y, random_float(seed, low, high)};
}

throng_individual random_individual(uint64_t *seed, float spread) {
    throng_individual one = throng_individual_at(0, 0, 0);
    one.transform.position = random_vec3(seed, -spread, spread);
    throng_vec3 axis = random_vec3(seed, -1, 1);
    one.transform.rotation = throng_turn(axis, random_float(seed, 0, 6));
    one.transform.scale = random_vec3(seed, 0.6F, 1.5F);
    one.transform.scale.x *= random_between(seed, 0, 3) ? 1.0F : -1.0F;
    throng_vec3 tint = random_vec3(seed, 60, 255);
    one.tint = throng_rgba((uint8_t)tint.x, (uint8_t)tint.y, (uint8_t)tint.z, 255);
    return one;
}
