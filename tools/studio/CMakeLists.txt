throng_optional(THRONG_WITH_STUDIO "Build the studio, which needs SDL2, Dear ImGui and a C++ compiler" ON)
if(NOT THRONG_BUILD_TOOLS AND NOT THRONG_BUILD_TESTS)
    return()
endif()

# `throng studio` gives the same reason.
macro(leave_studio_out reason)
    message(NOTICE "The studio is left out: ${reason}")
    set_property(GLOBAL PROPERTY THRONG_NO_STUDIO "${reason}")
    return()
endmacro()

if(NOT THRONG_WITH_STUDIO)
    leave_studio_out("THRONG_WITH_STUDIO is off")
elseif(NOT THRONG_WITH_SHEET_FILE)
    leave_studio_out("THRONG_WITH_SHEET_FILE is off")
endif()

add_library(throng_editing STATIC
    editing/bake_settings.c editing/browser.c editing/clip_entries.c editing/document.c editing/edit_checks.c
    editing/edit_clips.c editing/edit_effects.c editing/edit_frames.c editing/edit_images.c editing/edit_slicing.c
    editing/edit_sprites.c editing/edit_value.c editing/loading.c editing/picture_cache.c editing/preview_sheet.c
    editing/proposal.c editing/recovery.c editing/serialize.c editing/side_pictures.c editing/source_details.c
    editing/task.c editing/thumbnail.c editing/tree.c editing/workspace.c)
throng_configure(throng_editing)
target_link_libraries(throng_editing PUBLIC
    throng_json_edit throng_model_bake throng_options throng_slice_edit throng_source)

# Debian describes Dear ImGui to pkg-config. Elsewhere it has a CMake package that asks for GLFW and Vulkan too, so the
# files are looked for instead. Setting THRONG_IMGUI_PREFIX chooses one.
set(THRONG_IMGUI_PREFIX "" CACHE PATH "Where the studio's Dear ImGui is installed, if not with the system's libraries")
if(NOT THRONG_IMGUI_PREFIX)
    pkg_check_modules(STUDIO_IMGUI QUIET imgui)
endif()
set(hints ${THRONG_IMGUI_PREFIX} ${STUDIO_IMGUI_PREFIX})
if(THRONG_IMGUI_PREFIX)
    set(hints ${THRONG_IMGUI_PREFIX} NO_DEFAULT_PATH)
endif()
find_path(imgui_headers imgui.h NO_CACHE PATH_SUFFIXES include include/imgui imgui HINTS ${hints})
find_library(imgui_library imgui NO_CACHE PATH_SUFFIXES lib lib64 HINTS ${hints})
if(imgui_headers)
    find_path(imgui_backends NAMES imgui_impl_sdl2.h imgui_impl_sdl.h NO_CACHE NO_DEFAULT_PATH
        PATHS ${imgui_headers} ${imgui_headers}/backends)
    file(STRINGS ${imgui_headers}/imgui.h imgui_version REGEX "^#define IMGUI_VERSION +\"")
    string(REGEX MATCH "[0-9.]+" imgui_version "${imgui_version}")
endif()
pkg_check_modules(STUDIO_SDL QUIET IMPORTED_TARGET sdl2)
find_package(OpenGL QUIET)
include(CheckLanguage)
check_language(CXX)

if(NOT imgui_headers OR NOT imgui_library)
    leave_studio_out("Dear ImGui was not found; install libimgui-dev, or set THRONG_IMGUI_PREFIX")
elseif(imgui_version VERSION_LESS 1.86)
    leave_studio_out("it needs Dear ImGui 1.86 or later, and found ${imgui_version}")
elseif(NOT imgui_backends)
    leave_studio_out("the Dear ImGui that was found lacks its SDL2 backend")
elseif(NOT STUDIO_SDL_FOUND)
    leave_studio_out("SDL2 was not found; install libsdl2-dev")
elseif(NOT TARGET OpenGL::GL)
    leave_studio_out("OpenGL was not found; install libgl-dev")
elseif(NOT CMAKE_CXX_COMPILER)
    leave_studio_out("there is no C++ compiler")
endif()
message(STATUS "The studio uses Dear ImGui ${imgui_version}")
enable_language(CXX)

set(platform $<IF:$<PLATFORM_ID:Windows>,windows,posix>)
add_executable(throng_studio command_line.c subprocess_${platform}.c thread_time_${platform}.c
    panels/browser.cpp panels/canvas.cpp panels/cast.cpp panels/clip_list.cpp panels/commands.cpp panels/dialogs.cpp
    panels/directions.cpp panels/drawn.cpp panels/edit_queue.cpp panels/effects.cpp panels/files.cpp panels/font.cpp
    panels/form.cpp panels/gizmos.cpp panels/inspector.cpp panels/layout.cpp panels/main.cpp panels/model.cpp
    panels/model_settings.cpp panels/preview.cpp panels/review.cpp panels/session.cpp panels/sheet.cpp
    panels/slicing.cpp panels/source.cpp panels/theme.cpp panels/timeline.cpp panels/widgets.cpp)
throng_configure(throng_studio)
set_target_properties(throng_studio PROPERTIES
    OUTPUT_NAME throng-studio CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
# The panels are not where the time goes, so they are built quickly.
target_compile_options(throng_studio PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(throng_studio SYSTEM PRIVATE ${imgui_headers} ${imgui_backends})
target_link_libraries(throng_studio PRIVATE throng_editing ${imgui_library} ${STUDIO_IMGUI_LINK_LIBRARIES}
    PkgConfig::STUDIO_SDL OpenGL::GL ${CMAKE_DL_LIBS})
