/* Files that artists often hand over, and that no reader takes. */
#ifndef TG_FORMATS_STRANGERS_H
#define TG_FORMATS_STRANGERS_H

#include "base/error.h"

/* Where the bytes are one of them, sets an error that says what they are and what to do. */
bool tg_explain_stranger(const uint8_t *bytes, size_t size, tg_error *error);

#endif
