/* WebGL extensions that Emscripten's loader does not know. */
#include "gpu/gl/device.h"

#include <emscripten.h>

/* Sets the convention unless it is 0. Returns whether the current context has the extension. */
/* clang-format off */
EM_JS(int, tg_webgl_provoking_vertex, (uint32_t convention), {
    var extension = typeof GLctx == "object" && GLctx && GLctx.getExtension("WEBGL_provoking_vertex");
    if (extension && convention) {
        extension["provokingVertexWEBGL"](convention);
    }
    return extension ? 1 : 0;
})
/* clang-format on */

static void set_provoking_vertex(uint32_t convention) {
    tg_webgl_provoking_vertex(convention);
}

void tg_gl_load_web_extensions(tg_gl_api *api) {
    api->ProvokingVertex = tg_webgl_provoking_vertex(0) ? set_provoking_vertex : NULL;
}
