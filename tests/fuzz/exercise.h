/* Loads an asset and uses it as a game would, since a reader that lets bad data through fails only then. */
#ifndef TEST_FUZZ_EXERCISE_H
#define TEST_FUZZ_EXERCISE_H

#include <throng/throng.h>

void exercise_sheet(throng_context *context, const char *path);
void exercise_model(throng_context *context, const char *path, const throng_bake_desc *bake);
void exercise_material(throng_context *context, const char *path);

#endif
