/* CGL needs no window. Its core profiles are all forward-compatible, and it has no OpenGL ES. */
#include "common/gl_call.h"
#include "common/headless_driver.h"

#include <OpenGL/OpenGL.h>
#include <dlfcn.h>
#include <string.h>

gl_function *headless_function(const char *name) {
    void *address = dlsym(RTLD_DEFAULT, name);
    gl_function *function;
    memcpy(&function, &address, sizeof function);
    return function;
}

bool driver_make_current(const driver_context *opened, bool gles, tg_error *error) {
    (void)gles;
    CGLError code = CGLSetCurrentContext(opened->context);
    return code == kCGLNoError ||
           TG_FAIL(error, THRONG_ERROR_GPU, "cannot make the GL context current (%s)", CGLErrorString(code));
}

void driver_let_go(const driver_context *opened) {
    if (CGLGetCurrentContext() == opened->context) {
        CGLSetCurrentContext(NULL);
    }
}

void driver_close(driver_context *opened) {
    if (opened->context) {
        driver_let_go(opened);
        CGLReleaseContext(opened->context);
    }
    opened->context = NULL;
}

bool driver_open(driver_context *opened, bool gles, bool software, tg_error *error) {
    (void)software;
    if (gles) {
        return TG_FAIL(error, THRONG_ERROR_GPU, "the driver has no OpenGL ES 3.0");
    }
    /* This gives the latest version that the GPU has. */
    const CGLPixelFormatAttribute wanted[] = {kCGLPFAOpenGLProfile, (CGLPixelFormatAttribute)kCGLOGLPVersion_3_2_Core,
                                              kCGLPFAAllowOfflineRenderers, (CGLPixelFormatAttribute)0};
    CGLPixelFormatObj format = NULL;
    CGLContextObj context = NULL;
    GLint screens;
    CGLError code = CGLChoosePixelFormat(wanted, &format, &screens);
    if (format) {
        code = CGLCreateContext(format, NULL, &context);
        CGLReleasePixelFormat(format);
    }
    opened->context = context;
    if (!context) {
        return TG_FAIL(error, THRONG_ERROR_GPU, "the driver has no OpenGL 3.3 core (%s)", CGLErrorString(code));
    }
    if (!driver_make_current(opened, gles, error)) {
        driver_close(opened);
        return false;
    }
    return true;
}
