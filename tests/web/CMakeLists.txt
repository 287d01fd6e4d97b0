# scripts/web_test.sh builds this folder twice: by Emscripten to draw the scenes, and for this machine to judge them.
if(NOT EMSCRIPTEN)
    if(TARGET parity_models)
        add_executable(judge-webgl EXCLUDE_FROM_ALL judge.c)
        throng_configure(judge-webgl)
        target_link_libraries(judge-webgl PRIVATE parity_reference)
        add_dependencies(judge-webgl parity_models)
    endif()
    return()
endif()

# Node 18 and later have a `fetch`, which Emscripten 3.1.6 would try on the path of a separate .wasm file.
target_link_options(test-simd PRIVATE -O0 -sSINGLE_FILE -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH)

add_executable(scenes scenes.c)
throng_configure(scenes)
target_link_libraries(scenes PRIVATE parity_scenes)
target_link_options(scenes PRIVATE
    -O0 -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString)
set_target_properties(scenes PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/page)
file(CONFIGURE OUTPUT page/index.html CONTENT "<!DOCTYPE html><link rel=icon href=data:,><canvas></canvas>\n")
configure_file(film.js page/film.js COPYONLY)
