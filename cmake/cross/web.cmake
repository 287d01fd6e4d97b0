# WebAssembly, by the Emscripten whose em-config is on the path. Programs run under Node.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE THRONG_EMSCRIPTEN_ROOT
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include(${THRONG_EMSCRIPTEN_ROOT}/cmake/Modules/Platform/Emscripten.cmake)

set(THRONG_CROSS_TARGET web)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
