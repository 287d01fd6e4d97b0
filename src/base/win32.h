/* The Win32 API, for the files of the Windows port alone. */
#ifndef TG_BASE_WIN32_H
#define TG_BASE_WIN32_H

#ifndef _WIN32_WINNT
#define _WIN32_WINNT 0x0601
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#endif
