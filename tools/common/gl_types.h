/* The platform's declarations of core GL. Look the functions up, since not every platform can link them. */
#ifndef COMMON_GL_TYPES_H
#define COMMON_GL_TYPES_H

#if defined(__APPLE__)
#define GL_SILENCE_DEPRECATION
#include <OpenGL/gl3.h>
#else
#if defined(_WIN32) && !defined(APIENTRY)
#define APIENTRY __stdcall /* or it brings in all of windows.h, which makes macros of `near` and `far` */
#endif
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#endif

#endif
