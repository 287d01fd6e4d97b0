/* Calls GL as a host would, with no library to link but throng_headless: GL_CALL(glClear)(GL_COLOR_BUFFER_BIT).
 * Each call looks its function up, so keep it out of timed loops. */
#ifndef COMMON_GL_CALL_H
#define COMMON_GL_CALL_H

#include "common/gl_types.h"

typedef void gl_function(void);

gl_function *headless_function(const char *name);

#define GL_CALL(name) ((__typeof__(&name))headless_function(#name))

#endif
