add_library(example_host STATIC camera.c desktop.c helpers.c host.c hud.c user_art.c window.c)
throng_configure(example_host)
target_include_directories(example_host PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(example_host PRIVATE
    HOST_ART_DIR="${THRONG_ART_DIR}"
    HOST_MATERIALS_DIR="${PROJECT_SOURCE_DIR}/examples/materials"
    HOST_OUTPUT_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(example_host PRIVATE
    throng_headless throng_options throng_png throng_source PkgConfig::EXAMPLES_SDL2)
add_dependencies(example_host example_art)
