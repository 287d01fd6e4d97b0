/* What SDL_OPENGL_LIBRARY names, so that SDL's draw calls go through the same filter as ours. SDL finds the rest of
 * GLX in libGL, which this links. */
#include "common/draw_filter.h"

draw_filter_function *glXGetProcAddress(const unsigned char *name);
draw_filter_function *glXGetProcAddressARB(const unsigned char *name);

draw_filter_function *glXGetProcAddressARB(const unsigned char *name) {
    return draw_filter_wrap((const char *)name, glXGetProcAddress(name));
}
