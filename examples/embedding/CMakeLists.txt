# Throng inside programs that have their own ways. These use nothing of the shared host.
function(throng_add_embedding name source)
    add_executable(${name} ${source})
    throng_configure(${name})
    target_link_libraries(${name} PRIVATE throng::throng ${ARGN})
    add_dependencies(${name} example_art)
endfunction()

throng_add_embedding(example-server server.c)

find_package(glfw3 3.3 QUIET)
if(NOT TARGET glfw)
    message(STATUS "The GLFW and C++ examples are left out, since GLFW 3.3 was not found")
    return()
endif()

enable_language(CXX)
throng_add_embedding(example-cpp in_cpp.cpp glfw)
set_target_properties(example-cpp PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)

# This one calls GL with no loader, which Windows does not allow.
set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL QUIET)
if(TARGET OpenGL::GL AND NOT WIN32)
    throng_add_embedding(example-glfw in_glfw.c glfw OpenGL::GL)
endif()
