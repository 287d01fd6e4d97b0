# For any test of the throng command: link test_command and include "cli/run.h".
add_library(test_command STATIC run.c)
throng_configure(test_command)
target_link_libraries(test_command PUBLIC test_support)
target_compile_definitions(test_command PUBLIC THRONG_COMMAND="$<TARGET_FILE:throng_command>")
add_dependencies(test_command throng_command)

throng_add_test(headless SOURCES headless_test.c LIBRARIES throng_headless GL)
