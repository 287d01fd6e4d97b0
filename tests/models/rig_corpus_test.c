/* The readers and the exact posing, against the poses that other programs computed. */
#include "models/poses.h"

#include "bake/bake.h"
#include "common/source.h"
#include "formats/assimp/assimp.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct loaded {
    tg_rig rig;
    tg_rig_pose pose;
    tg_point *points;
    char warnings[4096];
} loaded;

static posed pose_exactly(void *user, uint32_t clip, double seconds) {
    loaded *model = user;
    const tg_rig *rig = &model->rig;
    tg_pose_rig(rig, clip == TG_NONE ? NULL : &rig->clips.items[clip], throng_seconds(seconds), &model->pose);
    size_t count = 0;
    for (uint32_t i = 0; i < rig->meshes.count; i++) {
        tg_pose_mesh(rig, &rig->meshes.items[i], &model->pose, model->points + count);
        count += rig->meshes.items[i].vertex_count;
    }
    return (posed){model->points, count};
}

static double duration_of(void *user, uint32_t clip) {
    const loaded *model = user;
    require(clip < model->rig.clips.count);
    return throng_to_seconds(model->rig.clips.items[clip].length);
}

static void keep_warning(void *user, tg_severity severity, const char *message) {
    (void)severity;
    loaded *model = user;
    size_t used = strlen(model->warnings);
    snprintf(model->warnings + used, sizeof model->warnings - used, "%s\n", message);
}

static void check_model(const char *path, const char *only, loaded *model) {
    source from;
    tg_error error;
    require(source_open(&from, path, &error));
    from.reader.warn = keep_warning;
    from.reader.user = model;
    tg_bake_job job = {.reader = &from.reader, .foreign = TG_ASSIMP_DECODER};
    require_that(tg_read_rig(&job, path, &model->rig, &error) && tg_rig_pose_init(&model->rig, &model->pose, &error),
                 "%s", error.message);
    model->points = calloc(model->rig.bytes / sizeof(tg_rig_vertex) + 1, sizeof(tg_point));
    check_poses(path, &(poser){pose_exactly, duration_of, model, .only = only});
    free(model->points);
    tg_rig_pose_release(&model->rig, &model->pose);
    tg_rig_release(&model->rig);
    source_close(&from);
}

static void check_gltf(const char *path) {
    check_model(path, NULL, &(loaded){0});
}

TEST(every_gltf_poses_exactly) {
    each_corpus_gltf(check_gltf);
}

#if THRONG_WITH_ASSIMP
TEST(the_blender_fbx_poses_exactly) {
    loaded model = {0};
    check_model(corpus_path("models/fbx/blender_279_sausage_7400_binary.fbx").text, NULL, &model);
    assert_string_equal(model.warnings, "");
}

TEST(the_maya_fbx_warns_of_the_take_that_assimp_gets_wrong) {
    loaded model = {0};
    check_model(corpus_path("models/fbx/maya_game_sausage_7500_binary_combined.fbx").text, "ws", &model);
    assert_contains(model.warnings, "InheritType 2");
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_gltf_poses_exactly),
#if THRONG_WITH_ASSIMP
        cmocka_unit_test(the_blender_fbx_poses_exactly),
        cmocka_unit_test(the_maya_fbx_warns_of_the_take_that_assimp_gets_wrong),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
