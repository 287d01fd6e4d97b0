/* The built-in font for debug text. */
#ifndef TG_BASE_FONT_H
#define TG_BASE_FONT_H

#include <stdint.h>

/* Characters 32 to 126 in cells of 6 by 10 pixels: a byte a row, with the leftmost pixel in bit 5. */
extern const uint8_t tg_font_rows[95][10];

#endif
