/* WGL needs a window, so each context has a hidden one. */
#include "base/win32.h"
#include "common/gl_call.h"
#include "common/headless_driver.h"

/* From WGL_ARB_create_context, WGL_ARB_create_context_profile and WGL_EXT_create_context_es_profile. */
typedef HGLRC WINAPI context_maker(HDC device, HGLRC shared, const int *attributes);
enum { MAJOR_VERSION = 0x2091, MINOR_VERSION = 0x2092, PROFILE = 0x9126, CORE_PROFILE = 1, ES_PROFILE = 4 };

/* The driver gives only the functions that came after OpenGL 1.1, and some give a small number in place of NULL. */
gl_function *headless_function(const char *name) {
    gl_function *function = (gl_function *)wglGetProcAddress(name);
    bool found = (intptr_t)function < -1 || (intptr_t)function > 3;
    return found ? function : (gl_function *)GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
}

bool driver_make_current(const driver_context *opened, bool gles, tg_error *error) {
    (void)gles;
    return wglMakeCurrent(opened->display, opened->context) ||
           TG_FAIL(error, THRONG_ERROR_GPU, "cannot make the GL context current (Windows error %lu)", GetLastError());
}

void driver_let_go(const driver_context *opened) {
    if (wglGetCurrentContext() == opened->context) {
        wglMakeCurrent(NULL, NULL);
    }
}

void driver_close(driver_context *opened) {
    if (opened->context) {
        driver_let_go(opened);
        wglDeleteContext(opened->context);
    }
    if (opened->display) {
        DestroyWindow(WindowFromDC(opened->display));
    }
    *opened = (driver_context){0};
}

static bool open_hidden_window(driver_context *opened) {
    const WNDCLASSW kind = {.style = CS_OWNDC,
                            .lpfnWndProc = DefWindowProcW,
                            .hInstance = GetModuleHandleW(NULL),
                            .lpszClassName = L"throng headless"};
    const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                          .nVersion = 1,
                                          .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                          .iPixelType = PFD_TYPE_RGBA,
                                          .cColorBits = 24};
    RegisterClassW(&kind); /* fails harmlessly the second time */
    HWND window = CreateWindowW(kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, NULL, NULL, kind.hInstance, NULL);
    opened->display = window ? GetDC(window) : NULL;
    return opened->display && SetPixelFormat(opened->display, ChoosePixelFormat(opened->display, &format), &format);
}

/* Only a context of the old kind can give the function that makes the new kind. */
static bool open_context(driver_context *opened, bool gles) {
    HGLRC old_kind = wglCreateContext(opened->display);
    if (!old_kind) {
        return false;
    }
    context_maker *make = wglMakeCurrent(opened->display, old_kind)
                              ? (context_maker *)headless_function("wglCreateContextAttribsARB")
                              : NULL;
    const int wanted[] = {MAJOR_VERSION, 3, MINOR_VERSION, gles ? 0 : 3, PROFILE, gles ? ES_PROFILE : CORE_PROFILE, 0};
    opened->context = make ? make(opened->display, NULL, wanted) : NULL;
    wglMakeCurrent(NULL, NULL);
    wglDeleteContext(old_kind);
    return opened->context != NULL;
}

bool driver_open(driver_context *opened, bool gles, bool software, tg_error *error) {
    (void)software;
    bool ok = (open_hidden_window(opened) || TG_FAIL(error, THRONG_ERROR_GPU, "no GL driver was found")) &&
              (open_context(opened, gles) ||
               TG_FAIL(error, THRONG_ERROR_GPU, "the driver has no %s", gles ? "OpenGL ES 3.0" : "OpenGL 3.3 core")) &&
              driver_make_current(opened, gles, error);
    if (!ok) {
        driver_close(opened);
    }
    return ok;
}
