pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)

if(WIN32)
    set(TEST_PLATFORM windows)
else()
    set(TEST_PLATFORM posix)
endif()

add_library(test_support STATIC support/sheet_lookup.c support/support.c support/${TEST_PLATFORM}.c)
if(WIN32 AND TARGET throng_dependency::jansson)
    target_sources(test_support PRIVATE support/windows_json.c)
endif()
throng_configure(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC
    THRONG_SOURCE_DIR="$<IF:$<BOOL:${THRONG_BUNDLE}>,.,${PROJECT_SOURCE_DIR}>")
target_link_libraries(test_support PUBLIC throng_internal PkgConfig::CMOCKA)
if(MINGW)
    target_link_libraries(test_support PUBLIC pthread)
    target_link_options(test_support INTERFACE LINKER:--wrap=main)
endif()

# What Vulkan's layers print, and SDL when it finds a fault or no layers.
set(VALIDATION_MESSAGE "Validation (Error|Warning|Performance|by SDL|layers not found)")

function(throng_add_program name)
    cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES" ${ARGN})
    add_executable(test-${name} ${TEST_SOURCES})
    throng_configure(test-${name})
    target_link_libraries(test-${name} PRIVATE test_support ${TEST_LIBRARIES})
    set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endfunction()

# throng_add_vulkan_test(NAME [LONG_ON_VULKAN] [CHECK_SYNC])
#
# Runs the program of the test NAME again as NAME-vulkan, where any validation message fails it.
# LONG_ON_VULKAN is for one that draws thousands of frames or makes many contexts, for each of which lavapipe compiles
# shaders again. It then runs only with `ctest -C long`, as scripts/sdl3.sh has it.
# CHECK_SYNC adds synchronisation validation, whose time grows with the square of a command buffer's length.
function(throng_add_vulkan_test name)
    cmake_parse_arguments(VULKAN "LONG_ON_VULKAN;CHECK_SYNC" "" "" ${ARGN})
    if(NOT HEADLESS_SDL_GPU OR APPLE)
        return()
    endif()
    if(VULKAN_LONG_ON_VULKAN)
        set(when CONFIGURATIONS long)
    endif()
    add_test(NAME ${name}-vulkan COMMAND test-${name} ${when})
    set(checks VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation)
    if(VULKAN_CHECK_SYNC)
        list(APPEND checks VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT)
    endif()
    set_tests_properties(${name}-vulkan PROPERTIES ENVIRONMENT "GALLIVM_PERF=nopt;THRONG_GPU=vulkan;${checks}"
        FAIL_REGULAR_EXPRESSION "${VALIDATION_MESSAGE}" LABELS "sdl3;vulkan" TIMEOUT 600)
    set_property(GLOBAL APPEND PROPERTY THRONG_VULKAN_TESTS ${name})
endfunction()

# throng_add_test(NAME SOURCES ... [LIBRARIES ...] [LABELS ...] [NATIVE]
#                 [GL [ONCE] [NO_VULKAN] [LONG_ON_VULKAN] [CHECK_SYNC]])
#
# With GL, the program runs twice: on OpenGL 3.3 and on OpenGL ES 3.0, with Mesa held to each. macOS has no ES.
# ONCE leaves ES out, for a slow program that sends GL nothing that a quicker one does not. In a build with SDL3 it also
# runs on Vulkan, unless NO_VULKAN says that all of it is about GL itself, or that only the throng command draws.
# LONG_ON_VULKAN and CHECK_SYNC are passed on to throng_add_vulkan_test.
# With NATIVE, it needs the build machine's own programs, and is left out of cross builds and on Windows.
# The label "threads" puts it in the ThreadSanitizer run.
function(throng_add_test name)
    cmake_parse_arguments(TEST "GL;ONCE;NO_VULKAN;LONG_ON_VULKAN;CHECK_SYNC;NATIVE" "" "SOURCES;LIBRARIES;LABELS" ${ARGN})
    if(TEST_NATIVE AND (CMAKE_CROSSCOMPILING OR WIN32))
        return()
    endif()
    throng_add_program(${name} SOURCES ${TEST_SOURCES} LIBRARIES ${TEST_LIBRARIES})
    add_test(NAME ${name} COMMAND test-${name})
    set_tests_properties(${name} PROPERTIES LABELS "${TEST_LABELS}" TIMEOUT 600)
    if(TEST_GL)
        set_property(GLOBAL APPEND PROPERTY THRONG_PIXEL_TESTS ${name})
    endif()
    if("threads" IN_LIST TEST_LABELS)
        add_dependencies(threaded_tests test-${name})
    endif()
    # Most of a pixel test's time goes on compiling shaders, which Mesa does a third sooner without optimising them.
    set_property(TEST ${name} PROPERTY ENVIRONMENT GALLIVM_PERF=nopt)
    if(TEST_GL AND NOT APPLE)
        set_property(TEST ${name} APPEND PROPERTY
            ENVIRONMENT THRONG_GL=gl MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330)
    endif()
    if(TEST_GL AND NOT APPLE AND NOT TEST_ONCE)
        add_test(NAME ${name}-gles COMMAND test-${name})
        set_tests_properties(${name}-gles PROPERTIES
            ENVIRONMENT "GALLIVM_PERF=nopt;THRONG_GL=gles;MESA_GLES_VERSION_OVERRIDE=3.0" LABELS gles TIMEOUT 600)
    endif()
    if(TEST_GL AND NOT TEST_NO_VULKAN)
        throng_add_vulkan_test(${name} ${ARGN})
    endif()
    if(THRONG_SANITIZE STREQUAL "thread")
        # ThreadSanitizer cannot follow Mesa's own threads.
        set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT LP_NUM_THREADS=0 MESA_SHADER_CACHE_DISABLE=true)
    endif()
endfunction()

add_custom_target(threaded_tests)
if(EMSCRIPTEN)
    # Or cmocka.h declares uintptr_t again, as another type.
    target_compile_definitions(test_support PUBLIC _UINTPTR_T_DEFINED)
    foreach(folder IN ITEMS parity simd web)
        add_subdirectory(${folder})
    endforeach()
else()
    throng_add_subdirectories()
endif()
