/* How a platform makes a GL context with no window. It also defines headless_function. */
#ifndef COMMON_HEADLESS_DRIVER_H
#define COMMON_HEADLESS_DRIVER_H

#include "base/error.h"

#include <string.h>

typedef struct driver_context {
    void *display, *context, *surface; /* the platform's own handles */
} driver_context;

/* `name` is GL_RENDERER, or NULL. */
static inline bool is_software_renderer(const char *name) {
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "SwiftShader"));
}

/* OpenGL 3.3 core or OpenGL ES 3.0, and current on this thread. `software` is a wish. */
bool driver_open(driver_context *opened, bool gles, bool software, tg_error *error);

/* Does nothing the second time. */
void driver_close(driver_context *opened);

bool driver_make_current(const driver_context *opened, bool gles, tg_error *error);
void driver_let_go(const driver_context *opened);

#endif
