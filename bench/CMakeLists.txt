if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    message(STATUS "The benchmarks are left out: they measure through Linux's own interfaces")
    return()
endif()

option(THRONG_BENCH_PEERS "Build the benchmarks, and the cases, that need SDL2 and an X server" ON)

add_custom_target(benchmarks)

# throng_add_bench(NAME SOURCES ... [LIBRARIES ...])
#
# Makes build/bin/bench-NAME from the folder bench/NAME. See common/bench.h.
function(throng_add_bench name)
    cmake_parse_arguments(BENCH "" "" "SOURCES;LIBRARIES" ${ARGN})
    add_executable(bench-${name} ${BENCH_SOURCES})
    throng_configure(bench-${name})
    target_link_libraries(bench-${name} PRIVATE bench_support ${BENCH_LIBRARIES})
    add_dependencies(benchmarks bench-${name})
    set_property(GLOBAL APPEND PROPERTY THRONG_BENCHMARKS ${name})
endfunction()

throng_add_subdirectories()
