#include "models/poses.h"

#include <jansson.h>

static throng_vec3 vector_of(const json_t *numbers) {
    return (throng_vec3){(float)json_number_value(json_array_get(numbers, 0)),
                         (float)json_number_value(json_array_get(numbers, 1)),
                         (float)json_number_value(json_array_get(numbers, 2))};
}

static double number_of(const json_t *object, const char *key) {
    require(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}

throng_box box_of(posed pose) {
    throng_box box = tg_no_volume();
    for (size_t i = 0; i < pose.count; i++) {
        box = tg_volume_with(box, pose.points[i].position);
    }
    return box;
}

static void check_sample(const char *where, const json_t *sample, posed pose, float reach, float normal_reach) {
    throng_box box = box_of(pose);
    float off = fmaxf(tg_largest(tg_subtract(box.min, vector_of(json_object_get(sample, "min")))),
                      tg_largest(tg_subtract(box.max, vector_of(json_object_get(sample, "max")))));
    require_that(off <= reach, "%s: the box is off by %g, and %g is allowed", where, (double)off, (double)reach);

    const json_t *points = json_object_get(sample, "points");
    for (size_t p = 0; p < json_array_size(points); p++) {
        throng_vec3 point = vector_of(json_array_get(points, p));
        const json_t *normal = json_array_get(json_object_get(sample, "normals"), p);
        float nearest = INFINITY;
        float best_normal = json_is_array(normal) && tg_length(vector_of(normal)) > 0.5F ? INFINITY : 0;
        for (size_t i = 0; i < pose.count; i++) {
            float squared = tg_distance_squared(pose.points[i].position, point);
            nearest = TG_MIN(nearest, squared);
            if (squared <= reach * reach && best_normal > 0) {
                throng_vec3 ours = tg_direction(pose.points[i].normal, (throng_vec3){0});
                best_normal = fminf(best_normal, tg_length(tg_subtract(ours, vector_of(normal))));
            }
        }
        require_that(sqrtf(nearest) <= reach, "%s: point %zu is off by %g, and %g is allowed", where, p,
                     sqrt((double)nearest), (double)reach);
        require_that(best_normal <= normal_reach, "%s: normal %zu is off by %g, and %g is allowed", where, p,
                     (double)best_normal, (double)normal_reach);
    }
}

void check_poses(const char *model_path, const poser *how) {
    test_path path = path_of("%.*s.poses.json", (int)(strrchr(model_path, '.') - model_path), model_path);
    json_t *root = json_load_file(path.text, 0, NULL);
    require_that(root, "cannot read %s", path.text);
    double tolerance = number_of(root, "tolerance");
    float reach = (float)((tolerance + how->error) * number_of(root, "diagonal"));
    /* The normals are given to three decimals. */
    float normal_reach = (float)(0.001 + 4 * tolerance + how->normal_error);
    const json_t *rest = json_object_get(root, "rest");
    if (rest) {
        check_sample(path_of("%s at rest", model_path).text, rest, how->pose(how->user, TG_NONE, 0), reach,
                     normal_reach);
    }
    const json_t *clips = json_object_get(root, "clips");
    for (uint32_t c = 0, index = 0; c < json_array_size(clips); c++) {
        const json_t *clip = json_array_get(clips, c);
        const json_t *samples = json_object_get(clip, "samples");
        const char *name = json_string_value(json_object_get(clip, "name"));
        if (how->only && !strchr(how->only, name[0])) {
            continue;
        }
        assert_near(how->duration(how->user, index), number_of(clip, "duration"), 1e-6);
        for (size_t s = 0; s < json_array_size(samples); s++) {
            double seconds = number_of(json_array_get(samples, s), "time");
            check_sample(path_of("%s, clip %u at %g s", model_path, index, seconds).text, json_array_get(samples, s),
                         how->pose(how->user, index, seconds), reach, normal_reach);
        }
        index++;
    }
    json_decref(root);
}

typedef struct gltf_walk {
    void (*visit)(const char *path);
    test_path folder;
    int count;
} gltf_walk;

static void visit_file(void *user, const char *name) {
    gltf_walk *walk = user;
    if (strstr(name, ".glb") || strstr(name, ".gltf")) {
        walk->count++;
        walk->visit(path_of("%s/%s", walk->folder.text, name).text);
    }
}

static void visit_folder(void *user, const char *name) {
    gltf_walk *walk = user;
    walk->folder = path_of("%s/%s", corpus_path("models").text, name);
    each_entry(walk->folder.text, visit_file, walk);
}

void each_corpus_gltf(void (*visit)(const char *path)) {
    gltf_walk walk = {.visit = visit};
    each_entry(corpus_path("models").text, visit_folder, &walk);
    require(walk.count >= 54);
}

void check_point(throng_vec3 actual, throng_vec3 expected, float tolerance, const char *file, int line) {
    if (!(tg_length(tg_subtract(actual, expected)) <= tolerance)) {
        fail_test(file, line, "(%g, %g, %g) is not within %g of (%g, %g, %g)", (double)actual.x, (double)actual.y,
                  (double)actual.z, (double)tolerance, (double)expected.x, (double)expected.y, (double)expected.z);
    }
}
