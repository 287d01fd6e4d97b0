/* Telling the models among other files. Link throng_source. */
#ifndef COMMON_MODELS_H
#define COMMON_MODELS_H

#include "bake/bake.h"
#include "base/names.h"
#include "common/source.h"

bool is_named_as_model(const char *path);
tg_model_file model_file_at(const tg_reader *reader, const char *path);

/* By its content or, so that a damaged one is named as such, by its extension. */
bool is_model(const tg_reader *reader, const char *path);

/* Adds the path of each model in the source, which may be one itself. */
bool list_models(const source *from, tg_names *paths, tg_error *error);

#endif
