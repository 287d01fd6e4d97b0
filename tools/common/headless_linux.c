/* EGL needs neither a window nor a display server. */
#define _GNU_SOURCE
#include "common/gl_call.h"
#include "common/headless_driver.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <dlfcn.h>
#include <link.h>
#include <string.h>

enum { MOST_DEVICES = 32 };

gl_function *headless_function(const char *name) {
    return eglGetProcAddress(name);
}

/* What the driver keeps in its own globals looks like a leak to LeakSanitizer once the driver has been unloaded. */
static int keep_driver_loaded(struct dl_phdr_info *library, size_t size, void *user) {
    (void)size;
    (void)user;
    if (strstr(library->dlpi_name, "_dri.so") || strstr(library->dlpi_name, "libgallium")) {
        dlopen(library->dlpi_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    }
    return 0;
}

bool driver_make_current(const driver_context *opened, bool gles, tg_error *error) {
    return (eglBindAPI(gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API) &&
            eglMakeCurrent(opened->display, EGL_NO_SURFACE, EGL_NO_SURFACE, opened->context)) ||
           TG_FAIL(error, THRONG_ERROR_GPU, "cannot make the GL context current (EGL error 0x%x)", eglGetError());
}

void driver_let_go(const driver_context *opened) {
    if (eglGetCurrentContext() == opened->context) {
        eglMakeCurrent(opened->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
}

/* The display is never terminated: it is one for the whole process, and other contexts may be on it. */
void driver_close(driver_context *opened) {
    if (opened->context != EGL_NO_CONTEXT) {
        driver_let_go(opened);
        eglDestroyContext(opened->display, opened->context);
    }
    opened->context = EGL_NO_CONTEXT;
}

static bool open_context(driver_context *opened, bool gles, tg_error *error) {
    const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    /* Forward-compatible, as on macOS, so that what works here uses nothing that is missing there. */
    const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION,
                           3,
                           EGL_CONTEXT_MINOR_VERSION,
                           3,
                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                           EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE,
                           EGL_TRUE,
                           EGL_NONE};
    if (eglBindAPI(gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) {
        opened->context = eglCreateContext(opened->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, gles ? es : core);
    }
    if (opened->context == EGL_NO_CONTEXT) {
        return TG_FAIL(error, THRONG_ERROR_GPU, "the driver has no %s (EGL error 0x%x)",
                       gles ? "OpenGL ES 3.0" : "OpenGL 3.3 core", eglGetError());
    }
    if (!driver_make_current(opened, gles, error)) {
        driver_close(opened);
        return false;
    }
    return true;
}

static bool open_display(driver_context *opened, bool gles, EGLenum platform, void *native, tg_error *error) {
    opened->display = eglGetPlatformDisplay(platform, native, NULL);
    if (opened->display == EGL_NO_DISPLAY || !eglInitialize(opened->display, NULL, NULL)) {
        return TG_FAIL(error, THRONG_ERROR_GPU,
                       "no headless GL driver was found (on Debian and Ubuntu, install libegl-mesa0 and "
                       "libgl1-mesa-dri)");
    }
    dl_iterate_phdr(keep_driver_loaded, NULL);
    return open_context(opened, gles, error);
}

/* Tries each of the machine's GPUs, or each of its software renderers. */
static bool open_device(driver_context *opened, bool gles, bool software, tg_error *error) {
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC ask = (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!list || !ask || !list(MOST_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = ask(devices[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == software && open_display(opened, gles, EGL_PLATFORM_DEVICE_EXT, devices[i], error)) {
            return true;
        }
    }
    return false;
}

bool driver_open(driver_context *opened, bool gles, bool software, tg_error *error) {
    return open_device(opened, gles, software, error) ||
           open_display(opened, gles, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, error);
}
