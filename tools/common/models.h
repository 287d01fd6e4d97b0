/* Telling the models among other files. Link throng_source. */
#ifndef COMMON_MODELS_H
#define COMMON_MODELS_H

#include "bake/bake.h"
#include "base/names.h"
#include "common/source.h"
#include "formats/catalog.h"

tg_model_file model_file_at(const tg_reader *reader, const char *path);

/* By its content or, so that a damaged one is named as such, by its extension. */
bool is_model(const tg_reader *reader, const char *path);

/* The same for a file found in a folder, where a pack of a whole game is no model. */
bool is_model_within(const source *from, const char *path);

/* Adds the path of each model in the folder that the catalog was made from. */
bool list_models(const source *from, const tg_catalog *sheets, tg_names *paths, tg_error *error);

#endif
