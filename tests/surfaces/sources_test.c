/* Files as they come: compressed, with broken weights, from assimp, and baked by release 0.1. */
#include "models/subject.h"

#include "cli/run.h"

#include <meshoptimizer.h>
#include <stdlib.h>

static subject *s;

static throng_result load(const char *path, const throng_bake_desc *bake) {
    s = s ? s : subject_open(save_figure().text, NULL);
    scene_take_log(s->scene);
    subject_load(s, path, bake);
    return throng_get_model_info(s->context, s->model, &s->info);
}

#define show(path, bake) require_that(load(path, bake) == THRONG_OK, "%s", s->scene->log.text)

static test_path fox_case(const char *name) {
    return case_path(path_of("compressed-gltf/fox-%s.glb", name).text);
}

static picture draw_fox(void) {
    s->one.transform = (throng_transform){{0, -1, 0}, throng_turn((throng_vec3){0, 1, 0}, 1.5F), {0.02F, 0.02F, 0.02F}};
    s->pass.detail = 0.01F;
    subject_play(s, "Walk", THRONG_MODE_LOOP);
    return subject_draw(s, throng_seconds(0.3));
}

static const char *const fox_clips[] = {"Survey", "Walk", "Run"};

static posed pose_fox(uint32_t clip, double seconds) {
    s->one = throng_individual_at(0, 0, 0);
    subject_play(s, fox_clips[clip], THRONG_MODE_ONCE);
    return subject_pose(s, throng_seconds(seconds));
}

TEST(each_compressed_fox_poses_and_looks_as_the_plain_one) {
    const char *const names[] = {"meshopt", "transform", WITH_DRACO ? "draco" : NULL, WITH_WEBP ? "webp" : NULL};
    show(corpus_path("models/gltf/Fox.glb").text, NULL);
    picture plain = draw_fox();
    int covered = SUBJECT_SIDE * SUBJECT_SIDE - count_color(plain, CLEAR);
    throng_vec3 *expected[COUNT(fox_clips)];
    size_t count = s->info.vertex_count;
    for (uint32_t clip = 0; clip < COUNT(fox_clips); clip++) {
        posed pose = pose_fox(clip, 0.5);
        expected[clip] = malloc(count * sizeof(throng_vec3));
        for (size_t i = 0; i < count; i++) {
            expected[clip][i] = pose.points[i].position;
        }
    }
    /* Each of the two is baked to within half of this. */
    float reach = 0.01F * tg_volume_diagonal(s->info.bounds);
    for (size_t n = 0; n < COUNT(names); n++) {
        if (!names[n]) {
            continue;
        }
        show(fox_case(names[n]).text, NULL);
        assert_string_equal(s->scene->log.text, "");
        assert_int_equal(s->info.triangles[0], 576);
        picture drawn = draw_fox();
        int differing = 0;
        for (int i = 0; i < SUBJECT_SIDE * SUBJECT_SIDE; i++) {
            differing += !colors_near(drawn.pixels[i], plain.pixels[i], 12);
        }
        require_that(covered > 400 && differing * 20 < covered, "%s: %d of %d pixels differ", names[n], differing,
                     covered);
        for (uint32_t clip = 0; clip < COUNT(fox_clips); clip++) {
            posed pose = pose_fox(clip, 0.5);
            for (size_t i = 0; i < count; i += 7) {
                float least = INFINITY;
                for (size_t j = 0; j < pose.count; j++) {
                    least = fminf(least, tg_distance_squared(pose.points[j].position, expected[clip][i]));
                }
                assert_near(sqrtf(least), 0, reach);
            }
        }
    }
    for (size_t clip = 0; clip < COUNT(fox_clips); clip++) {
        free(expected[clip]);
    }
}

/* A square whose positions are compressed, with `cut` bytes missing. */
static test_path save_meshopt_square(const char *members, size_t cut) {
    static const float corners[4][3] = {{-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}};
    uint32_t filtered[4][3];
    unsigned char bytes[2048];
    for (size_t i = 0; i < 12; i++) {
        filtered[i / 3][i % 3] =
            0xFE000000 | ((uint32_t)(int32_t)(corners[i / 3][i % 3] * 4) & 0xFFFFFF); /* times 2 to the -2 */
    }
    size_t size = meshopt_encodeVertexBuffer(bytes, sizeof bytes, filtered, 4, sizeof *filtered);
    glb file = {0};
    glb_view(&file, bytes, size);
    glb_add(&file, "bufferViews",
            "{'buffer':1,'byteLength':48,'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':%zu,%s}}}",
            size - cut, members);
    glb_add(&file, "accessors", "{'bufferView':1,'componentType':5126,'count':4,'type':'VEC3'}");
    glb_add(&file, "meshes", "{'primitives':[{'attributes':{'POSITION':0},'mode':5}]}");
    glb_add(&file, "nodes", "{'mesh':0}");
    return save_model(&file);
}

TEST(meshopts_filter_is_applied_and_bad_data_is_named) {
    static const struct {
        const char *members;
        size_t cut;
        const char *cause;
    } cases[] = {{"'mode':'ATTRIBUTES','count':4,'byteStride':12", 5, "damaged"},
                 {"'mode':'ATTRIBUTES','count':4,'byteStride':10", 0, "do not suit"},
                 {"'mode':'ATTRIBUTES','count':4,'byteStride':12,'filter':'QUATERNION'", 0, "do not suit"},
                 {"'mode':'TRIANGLES','count':4,'byteStride':4", 0, "do not suit"},
                 {"'mode':'INDICES','count':12,'byteStride':4", 0, "damaged"},
                 {"'mode':'ATTRIBUTES','count':2000000000,'byteStride':256", 0, "decoded_bytes"}};
    show(save_meshopt_square("'mode':'ATTRIBUTES','count':4,'byteStride':12,'filter':'EXPONENTIAL'", 0).text, NULL);
    assert_int_equal(count_color(subject_draw(s, 0), WHITE), 32 * 32);
    for (size_t i = 0; i < COUNT(cases); i++) {
        require(load(save_meshopt_square(cases[i].members, cases[i].cut).text, NULL) != THRONG_OK);
        assert_contains(s->scene->log.text, cases[i].cause);
    }
}

static void refuse_as_draco(int vertices, const char *cause) {
    glb file = {0};
    glb_view(&file, "DRACO, but no more than that", 28);
    glb_add(&file, "accessors", "{'componentType':5126,'count':%d,'type':'VEC3'}", vertices);
    glb_add(&file, "meshes",
            "{'primitives':[{'attributes':{'POSITION':0},'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'"
            "attributes':{'POSITION':0}}}}]}");
    glb_add(&file, "nodes", "{'mesh':0}");
    require(load(save_model(&file).text, NULL) != THRONG_OK);
    assert_contains(s->scene->log.text, WITH_DRACO ? cause : "THRONG_WITH_DRACO");
}

TEST(data_that_is_not_dracos_is_refused) {
    refuse_as_draco(3, "Draco cannot decode it");
}

TEST(a_draco_mesh_past_the_limit_is_refused_before_decoding) {
    refuse_as_draco(2000000000, "limits.decoded_bytes");
}

/* A strip whose upper bone is lifted by 1. Vertex 3 has one weight left, and vertex 4 none and a joint out of range. */
static void add_broken_strip(glb *file, const char *more) {
    static const float positions[] = {0, 0, 0, 0.1F, 0, 0, 0, 1, 0, 0.2F, 1, 0, 0, 1.1F, 0};
    static const float weights[][4] = {{1}, {1}, {1}, {NAN, 0.5F}, {NAN, NAN, INFINITY, NAN}};
    static const uint8_t joints[][4] = {{0}, {0}, {1}, {0, 1}, {0, 0, 0, 9}};
    int position = glb_floats(file, positions, 5, 3), weight = glb_floats(file, weights, 5, 4);
    int mesh = glb_add(file, "meshes",
                       "{'primitives':[{'mode':5,'attributes':{'POSITION':%d,'WEIGHTS_0':%d,'JOINTS_0':%d}%s}]}",
                       position, weight, glb_accessor(file, joints, 5, 4, GLB_UNSIGNED_BYTE), more);
    glb_add(file, "nodes", "{}");
    glb_add(file, "nodes", "{'translation':[0,1,0]}");
    glb_add(file, "skins", "{'joints':[0,1]}");
    glb_add(file, "nodes", "{'name':'cape','mesh':%d,'skin':0}", mesh);
}

TEST(nan_weights_are_repaired_with_a_warning) {
    glb file = {0};
    add_broken_strip(&file, "");
    show(save_model(&file).text, NULL);
    assert_int_equal(s->scene->log.warnings, 1);
    assert_contains(s->scene->log.text, "on 2 of its vertices, first in mesh \"cape\"");
    posed pose = subject_pose(s, 0);
    assert_near(box_of(pose).max.y, 2.1, 0.001);
    for (size_t i = 0; i < pose.count; i++) {
        require(pose.points[i].position.y < 0.01F || pose.points[i].position.y > 1.99F);
    }
}

TEST(running_out_of_memory_anywhere_fails_cleanly) {
    test_path png = path_of("%s/map.png", scratch_folder().text);
    write_png(png.text, solid_picture(2, 2, RED));
    glb file = {.extensions = "\"KHR_materials_variants\":{\"variants\":[{\"name\":\"a\"}]}"};
    glb_add(&file, "materials", "{'name':'cloth'}");
    glb_add(&file, "materials", "{'emissiveFactor':[1,0,0]}");
    add_broken_strip(
        &file, ",'material':0,'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}");
    glb_add(&file, "nodes", "{'name':'cape_LOD1','mesh':%d}", add_square_mesh(&file, 1, ""));
    test_path path = save_model(&file);
    throng_bake_desc bake = {.pictures = (throng_picture_rule[]){{png.text, THRONG_SURFACE_NORMAL, "cloth", "b"}, {0}}};
    scene *null = scene_open_null(&(throng_desc){.no_hot_reload = true}, 8, 8);
    throng_result result = THRONG_ERROR_MEMORY;
    size_t failures = 0;
    for (bool reached = true; reached; failures++) {
        size_t fail_at = null->allocations.fail_at = null->allocations.calls + 1 + failures;
        throng_model model = throng_load_model(null->context, path.text, &bake);
        throng_model_info info;
        result = model.id ? throng_get_model_info(null->context, model, &info) : THRONG_ERROR_MEMORY;
        require_that(result == THRONG_OK ? info.level_count == 2 : result == THRONG_ERROR_MEMORY, "%s", null->log.text);
        reached = null->allocations.calls >= fail_at;
        null->allocations.fail_at = 0;
        if (model.id) {
            throng_destroy_model(null->context, model);
        }
        scene_take_log(null);
    }
    require(result == THRONG_OK && failures > 100);
    scene_close(null);
}

#if THRONG_WITH_ASSIMP
TEST(a_collada_models_emissive_and_normal_maps_are_kept) {
    test_path folder = scratch_folder();
    test_path source = path_of("%s/fan.dae", folder.text), baked = path_of("%s/fan.throng", folder.text);
    /* The second uv set is all on the blue, and the first is not. */
    picture glow = solid_picture(4, 1, GREEN);
    *pixel_at(glow, 1, 0) = BLUE;
    write_png(path_of("%s/glow.png", folder.text).text, glow);
    write_png(path_of("%s/bump.png", folder.text).text, solid_picture(2, 2, throng_rgba(255, 128, 128, 255)));
    write_text(
        source.text,
        "<?xml version='1.0'?><COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' version='1.4.1'>"
        "<library_images><image id='g'><init_from>glow.png</init_from></image><image "
        "id='b'><init_from>bump.png</init_from></image></library_images>"
        "<library_effects><effect id='e'><profile_COMMON><technique sid='t'><lambert><emission><texture texture='g' "
        "texcoord='uv1'/></emission>"
        "<diffuse><color>1 0 0 1</color></diffuse></lambert><extra><technique profile='FCOLLADA'><bump><texture "
        "texture='b' texcoord='uv'/></bump></technique></extra></technique></profile_COMMON></effect>"
        "</library_effects><library_materials><material id='m'><instance_effect url='#e'/></material>"
        "</library_materials><library_geometries><geometry id='h'><mesh><source id='p'>"
        "<float_array id='pa' count='9'>-1 -1 0 1 -1 0 0 1 0</float_array><technique_common>"
        "<accessor source='#pa' count='3' stride='3'><param name='X' type='float'/><param name='Y' type='float'/>"
        "<param name='Z' type='float'/></accessor></technique_common></source>"
        "<source id='u'><technique_common><accessor source='#pa' count='3' stride='3'><param name='S' "
        "type='float'/><param name='T' type='float'/></accessor></technique_common></source>"
        "<source id='t'><float_array id='ta' count='6'>.375 0 .375 0 .375 0</float_array><technique_common>"
        "<accessor source='#ta' count='3' stride='2'><param name='S' type='float'/><param name='T' type='float'/>"
        "</accessor></technique_common></source>"
        "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles count='1' material='s'>"
        "<input semantic='VERTEX' source='#v' offset='0'/><input semantic='TEXCOORD' source='#u' offset='0'/>"
        "<input semantic='TEXCOORD' source='#t' offset='0' set='1'/><p>0 1 2</p></triangles></mesh></geometry>"
        "</library_geometries><library_visual_scenes><visual_scene id='w'><node id='n'><instance_geometry url='#h'>"
        "<bind_material><technique_common><instance_material symbol='s' target='#m'/></technique_common>"
        "</bind_material></instance_geometry></node></visual_scene></library_visual_scenes>"
        "<scene><instance_visual_scene url='#w'/></scene></COLLADA>");
    throng_succeeds("bake", source.text, "-o", baked.text);
    show(baked.text, NULL);
    const throng_light *before = s->pass.light;
    s->pass.light = &(throng_light){.to_sun = {1, 0, 0}, .sun = {1, 1, 1}};
    picture drawn = subject_draw(s, 0);
    s->pass.light = before;
    assert_pixel_near(drawn, 32, 32, MAGENTA, 1);
}
#endif

/* Release 0.1 baked it from an unlit ball whose texture is red on the left and green on the right. */
TEST(a_textured_model_of_release_0_1_draws_at_every_level) {
    show(THRONG_SOURCE_DIR "/tests/surfaces/ball-0.1.throng", NULL);
    uint32_t skin = 1;
    require(throng_find_skin(s->context, s->model, "default", &skin) == THRONG_OK && skin == 0);
    uint32_t seen = 0;
    for (int step = 0; step < 24; step++) {
        s->pass.detail = 0.01F * powf(1.4F, (float)step);
        picture drawn = subject_draw(s, 0);
        assert_pixel_near(drawn, 32 - 10, 32, RED, 0);
        assert_pixel_near(drawn, 32 + 10, 32, GREEN, 0);
        for (uint32_t level = 0; level < s->info.level_count; level++) {
            seen |= throng_get_crowd_stats(s->context, s->crowd).drawn[level] << level;
        }
    }
    require(s->info.level_count > 1 && seen == (1U << s->info.level_count) - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_compressed_fox_poses_and_looks_as_the_plain_one),
        cmocka_unit_test(meshopts_filter_is_applied_and_bad_data_is_named),
        cmocka_unit_test(data_that_is_not_dracos_is_refused),
        cmocka_unit_test(a_draco_mesh_past_the_limit_is_refused_before_decoding),
        cmocka_unit_test(nan_weights_are_repaired_with_a_warning),
        cmocka_unit_test(running_out_of_memory_anywhere_fails_cleanly),
#if THRONG_WITH_ASSIMP
        cmocka_unit_test(a_collada_models_emissive_and_normal_maps_are_kept),
#endif
        cmocka_unit_test(a_textured_model_of_release_0_1_draws_at_every_level),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    if (s) {
        subject_close(s);
    }
    return failed;
}
