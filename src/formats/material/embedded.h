/* The shaders that throng_embed compiles in. A shipping build keeps the large ones compressed. */
#ifndef TG_FORMATS_MATERIAL_EMBEDDED_H
#define TG_FORMATS_MATERIAL_EMBEDDED_H

#include "base/memory.h"

typedef TG_ARRAY(char *) tg_unpacked_texts;

/* `embedded` is from throng_embed, or any literal. The result lasts until `held` is freed. NULL when out of memory. */
const char *tg_embedded_text(const throng_allocator *allocator, const char *embedded, tg_unpacked_texts *held);
void tg_free_unpacked_texts(const throng_allocator *allocator, tg_unpacked_texts *held);

#endif
