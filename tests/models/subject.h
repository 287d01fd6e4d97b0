/* A crowd of one on the real backend, to pose and to draw. */
#ifndef TEST_MODELS_SUBJECT_H
#define TEST_MODELS_SUBJECT_H

#include "models/figure.h"
#include "models/poses.h"
#include "scene/scene.h"

/* The picture is this many pixels each way. It shows x and y from -2 to 2, from along z, with no perspective. */
enum { SUBJECT_SIDE = 64 };

typedef struct subject {
    scene *scene;
    throng_context *context;
    throng_model model;
    throng_model_info info;
    throng_crowd crowd;
    throng_member member;
    throng_individual one; /* change at will: it is set before each pose or picture */
    throng_scene camera;
    throng_crowd_pass pass; /* starts with a light that leaves every colour as it is, on faces towards the camera */
    throng_result drawn;    /* what the last draw returned */
    tg_point *points;
} subject;

/* Either description may be NULL. The first fails unless the model loads. */
subject *subject_open(const char *path, const throng_bake_desc *bake);
subject *subject_open_in(const throng_desc *desc, const char *path, const throng_bake_desc *bake);
void subject_close(subject *s);

/* Puts another model in its place, keeping the context and so its compiled shaders. */
void subject_load(subject *s, const char *path, const throng_bake_desc *bake);

throng_playback subject_clip(subject *s, const char *name, throng_time start);

/* Makes that clip, from time 0, the whole of its motion, and returns the playback for changing. */
throng_playback *subject_play(subject *s, const char *name, throng_mode mode);

/* From the vertex shader. */
posed subject_pose(subject *s, throng_time now);

/* The middle of the face at the tip of the figure's arm, from the vertex shader. */
throng_vec3 subject_tip(subject *s, throng_time now);

/* Draws over what is there; and on transparency, as a whole frame. */
void subject_draw_over(subject *s, throng_time now);
picture subject_draw(subject *s, throng_time now);

/* The pixel that shows a point of the world. */
throng_color seen_at(picture drawn, float x, float y);

#define EACH_ENCODING(bake) \
    for (throng_bake_desc bake = {.encoding = THRONG_ENCODING_VERTEX}; bake.encoding <= THRONG_ENCODING_BONE; \
         bake.encoding++)

#endif
