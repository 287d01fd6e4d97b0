add_library(test_troupe STATIC repertoire.c troupe.c)
throng_configure(test_troupe)
target_link_libraries(test_troupe PUBLIC test_scene)

foreach(name clock order edits costs assets queries timelines)
    throng_add_test(stage-${name} SOURCES test_${name}.c LIBRARIES test_troupe GL)
endforeach()
throng_add_test(stage-threads SOURCES test_threads.c LIBRARIES test_troupe LABELS threads GL)
