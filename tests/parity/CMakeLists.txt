add_library(parity_scenes STATIC
    art.c compare.c lasting_scenes.c run.c shader_scenes.c source_scenes.c sprite_scenes.c)
throng_configure(parity_scenes)
target_include_directories(parity_scenes PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(parity_scenes PUBLIC throng_internal)

if(EMSCRIPTEN)
    return()
endif()

add_library(parity_reference STATIC reference.c)
throng_configure(parity_reference)
target_link_libraries(parity_reference PUBLIC parity_scenes test_scene)

if(NOT THRONG_WITH_GLTF OR NOT TARGET throng_command)
    return()
endif()

include(${PROJECT_SOURCE_DIR}/examples/stadium/models.cmake)
set(models ${CMAKE_CURRENT_BINARY_DIR}/models)
foreach(mode bone vertex)
    add_custom_command(OUTPUT ${models}/fan-${mode}.throng
        COMMAND ${CMAKE_COMMAND} -E make_directory ${models}
        COMMAND throng_command bake ${STADIUM_MODELS_DIR}/fan.glb -o ${models}/fan-${mode}.throng --mode ${mode}
        DEPENDS throng_command stadium_models)
endforeach()
add_custom_target(parity_models DEPENDS ${models}/fan-bone.throng ${models}/fan-vertex.throng)

throng_add_test(parity SOURCES parity_test.c LIBRARIES parity_reference)
target_compile_definitions(test-parity PRIVATE PARITY_MODELS="${models}")
add_dependencies(test-parity parity_models)
set_property(TEST parity APPEND PROPERTY ENVIRONMENT
    MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330 MESA_GLES_VERSION_OVERRIDE=3.0)
throng_add_vulkan_test(parity CHECK_SYNC)
