if(NOT TARGET test_shots OR NOT TARGET last-light)
    return()
endif()

throng_add_test(game SOURCES game_test.c LIBRARIES test_shots)
target_compile_definitions(test-game PRIVATE SHIPPED_DIR="$<TARGET_FILE_DIR:last-light>")
add_dependencies(test-game demo-game last-light)
