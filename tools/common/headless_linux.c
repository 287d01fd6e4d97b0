/* EGL needs neither a window nor a display server. Version 1.4 is enough, so nothing of 1.5 is linked. */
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
            eglMakeCurrent(opened->display, opened->surface, opened->surface, opened->context)) ||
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
    if (opened->surface != EGL_NO_SURFACE) {
        eglDestroySurface(opened->display, opened->surface);
    }
    opened->context = EGL_NO_CONTEXT;
    opened->surface = EGL_NO_SURFACE;
}

/* `list` may be NULL. */
static bool lists_extension(const char *list, const char *name) {
    size_t length = strlen(name);
    for (const char *at = list; at && (at = strstr(at, name)); at += length) {
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == 0)) {
            return true;
        }
    }
    return false;
}

/* With EGL_NO_DISPLAY, among the client extensions. */
static bool has_extension(EGLDisplay display, const char *name) {
    return lists_extension(eglQueryString(display, EGL_EXTENSIONS), name);
}

/* Where the driver cannot do without a config, or without a surface, it gets a pbuffer's. */
static bool choose_config(driver_context *opened, bool gles, EGLConfig *config) {
    bool surfaceless = has_extension(opened->display, "EGL_KHR_surfaceless_context");
    if (surfaceless && has_extension(opened->display, "EGL_KHR_no_config_context")) {
        *config = EGL_NO_CONFIG_KHR;
        return true;
    }
    const EGLint wanted[] = {EGL_RENDERABLE_TYPE, gles ? EGL_OPENGL_ES3_BIT_KHR : EGL_OPENGL_BIT, EGL_SURFACE_TYPE,
                             surfaceless ? 0 : EGL_PBUFFER_BIT, EGL_NONE};
    EGLint count = 0;
    if (!eglChooseConfig(opened->display, wanted, config, 1, &count) || count == 0) {
        return false;
    }
    if (!surfaceless) {
        const EGLint size[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
        opened->surface = eglCreatePbufferSurface(opened->display, *config, size);
    }
    return surfaceless || opened->surface != EGL_NO_SURFACE;
}

static bool open_context(driver_context *opened, bool gles, tg_error *error) {
    /* Forward-compatible, as on macOS, so that what works here uses nothing that is missing there. That is the one
     * attribute which EGL 1.5 spells differently from EGL_KHR_create_context. */
    bool by_flag = has_extension(opened->display, "EGL_KHR_create_context");
    const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION_KHR,
                           3,
                           EGL_CONTEXT_MINOR_VERSION_KHR,
                           3,
                           EGL_CONTEXT_OPENGL_PROFILE_MASK_KHR,
                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT_KHR,
                           by_flag ? EGL_CONTEXT_FLAGS_KHR : EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE,
                           by_flag ? EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR : EGL_TRUE,
                           EGL_NONE};
    const EGLint es[] = {EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE};
    EGLConfig config;
    if (eglBindAPI(gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API) && choose_config(opened, gles, &config)) {
        opened->context = eglCreateContext(opened->display, config, EGL_NO_CONTEXT, gles ? es : core);
    }
    if (opened->context == EGL_NO_CONTEXT) {
        return TG_FAIL(error, THRONG_ERROR_GPU, "the driver has no %s (EGL error 0x%x)",
                       gles ? "OpenGL ES 3.0" : "OpenGL 3.3 core", eglGetError());
    }
    return driver_make_current(opened, gles, error);
}

/* The client extension that defines a platform implies one of these two ways to reach it. */
static EGLDisplay platform_display(EGLenum platform, void *native) {
    if (has_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_base")) {
        return ((PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT"))(platform, native, NULL);
    }
    PFNEGLGETPLATFORMDISPLAYPROC get = (PFNEGLGETPLATFORMDISPLAYPROC)eglGetProcAddress("eglGetPlatformDisplay");
    return get ? get(platform, native, NULL) : EGL_NO_DISPLAY;
}

typedef struct request {
    bool gles, software;
    bool strict; /* refuse a renderer of the other kind */
    tg_error *error;
} request;

/* A GPU that Mesa has no driver for is still listed, and gives its software renderer, so this asks GL what it got. */
static bool open_display(driver_context *opened, EGLDisplay display, const request *wanted) {
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
        return false;
    }
    dl_iterate_phdr(keep_driver_loaded, NULL);
    opened->display = display;
    if (open_context(opened, wanted->gles, wanted->error) &&
        (!wanted->strict ||
         is_software_renderer((const char *)GL_CALL(glGetString)(GL_RENDERER)) == wanted->software)) {
        return true;
    }
    driver_close(opened);
    return false;
}

/* Tries each of the machine's GPUs, or each of its software renderers. This is the only way to NVIDIA's driver. */
static bool open_device(driver_context *opened, const request *wanted) {
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC ask = (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!has_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") || !list || !ask ||
        !list(MOST_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        bool is_software = lists_extension(ask(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software");
        if ((!wanted->strict || is_software == wanted->software) &&
            open_display(opened, platform_display(EGL_PLATFORM_DEVICE_EXT, devices[i]), wanted)) {
            return true;
        }
    }
    return false;
}

static bool open_surfaceless(driver_context *opened, const request *wanted) {
    return has_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless") &&
           open_display(opened, platform_display(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY), wanted);
}

/* The default display comes last, since it may connect to a display server. */
bool driver_open(driver_context *opened, bool gles, bool software, tg_error *error) {
    tg_set_error(error, THRONG_ERROR_GPU,
                 "no headless GL driver was found (on Debian and Ubuntu, install libegl-mesa0 and libgl1-mesa-dri)");
    request exact = {gles, software, true, error};
    request any = {gles, software, false, error};
    return open_device(opened, &exact) || open_surfaceless(opened, &any) || open_device(opened, &any) ||
           open_display(opened, eglGetDisplay(EGL_DEFAULT_DISPLAY), &any);
}
