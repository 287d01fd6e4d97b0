# Shared, so that the wrapper that SDL loads counts into the same place.
add_library(bench_draw_filter SHARED draw_filter.c)
throng_configure(bench_draw_filter)
target_include_directories(bench_draw_filter PUBLIC ${PROJECT_SOURCE_DIR}/bench)

add_library(bench_support STATIC bench.c measure.c gl_probe.c)
throng_configure(bench_support)
target_link_libraries(bench_support PUBLIC bench_draw_filter throng_headless throng_options throng_json_writer)
