/* The corpus's models, and the poses that are expected of them. */
#ifndef TEST_MODELS_POSES_H
#define TEST_MODELS_POSES_H

#include "support/support.h"

#include "content/model/model.h"

/* The vertices of a pose. They need last only until the next is asked for. */
typedef struct posed {
    const tg_point *points;
    size_t count;
} posed;

throng_box box_of(posed pose);

void check_point(throng_vec3 actual, throng_vec3 expected, float tolerance, const char *file, int line);
#define assert_point(actual, x, y, z, tolerance) \
    check_point(actual, (throng_vec3){x, y, z}, tolerance, __FILE__, __LINE__)

/* How a test poses one model. `clip` counts among those that are checked, and is TG_NONE for the rest pose. */
typedef struct poser {
    posed (*pose)(void *user, uint32_t clip, double seconds);
    double (*duration)(void *user, uint32_t clip);
    void *user;
    double error;        /* allowed beyond the file's own tolerance, as a fraction of the diagonal */
    double normal_error; /* between the tips of two normals */
    const char *only;    /* the clips to check are those whose names start with one of these letters; NULL is all */
} poser;

/* Fails unless every sample in the .poses.json beside the model matches. */
void check_poses(const char *model_path, const poser *how);

/* Calls `visit` with the path of each glTF model of the corpus. */
void each_corpus_gltf(void (*visit)(const char *path));

#endif
