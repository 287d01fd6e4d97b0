/* A model in words, for `throng bake` and `throng info`. */
#ifndef MODELS_DESCRIBE_H
#define MODELS_DESCRIBE_H

#include "content/model/model.h"
#include "info/describe.h"

const char *encoding_name(throng_encoding encoding);

/* What a clip takes on the GPU. */
size_t clip_bytes(const tg_model *model, uint32_t clip);

/* `reason` is why the encoding was chosen, or "". */
void describe_model(const tg_model *model, const char *reason);

#endif
