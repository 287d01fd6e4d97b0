# Living inside someone else's program.
throng_add_test(embedding-contexts SOURCES contexts_test.c LIBRARIES test_scene LABELS threads GL)
throng_add_test(embedding-backend SOURCES backend_test.c gl_spy.c LIBRARIES test_scene GL)
throng_add_test(embedding-frames SOURCES frames_test.c gl_spy.c LIBRARIES test_troupe GL LONG_ON_VULKAN)

if(TARGET example-server AND THRONG_WITH_ASEPRITE)
    throng_add_test(embedding-server SOURCES server_test.c LIBRARIES test_command)
    target_compile_definitions(test-embedding-server PRIVATE
        SERVER="$<TARGET_FILE:example-server>" ART_DIR="${PROJECT_BINARY_DIR}/art")
    add_dependencies(test-embedding-server example-server)
endif()

if(TARGET example-glfw AND TARGET example_host AND THRONG_WITH_ASEPRITE AND NOT CMAKE_CROSSCOMPILING)
    throng_add_test(embedding-windows SOURCES windows_test.c LIBRARIES test_shots)
    add_dependencies(test-embedding-windows example-glfw example-cpp)
endif()

if(THRONG_WITH_GLTF AND THRONG_WITH_PNG AND THRONG_WITH_JPEG)
    throng_add_test(embedding-state SOURCES state_test.c gl_state.c hostile.c LIBRARIES test_models GL NO_VULKAN)
    throng_add_test(embedding-driver SOURCES driver_test.c gl_spy.c LIBRARIES test_models GL)
endif()

# Mesa then gives the compatibility profile, which older games use, whatever is asked for.
foreach(name IN ITEMS embedding-backend embedding-state)
    if(TARGET test-${name} AND NOT WIN32)
        add_test(NAME ${name}-compatibility COMMAND test-${name})
        set_tests_properties(${name}-compatibility PROPERTIES
            ENVIRONMENT "THRONG_GL=gl;MESA_GL_VERSION_OVERRIDE=3.3COMPAT" LABELS gles)
    endif()
endforeach()
