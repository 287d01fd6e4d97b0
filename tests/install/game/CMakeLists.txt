# Someone else's game, which scripts/check_install.sh copies out of the checkout and builds in each way.
cmake_minimum_required(VERSION 3.21)
project(game C)

if(THRONG_URL)
    include(FetchContent)
    FetchContent_Declare(throng GIT_REPOSITORY ${THRONG_URL} GIT_TAG main)
    FetchContent_MakeAvailable(throng)
else()
    find_package(throng 0.1 REQUIRED ${THRONG_KIND})
endif()
find_package(OpenGL REQUIRED COMPONENTS EGL)

add_executable(game game.c)
target_link_libraries(game PRIVATE throng::throng OpenGL::EGL)
install(TARGETS game)

throng_add_pack(game_art OUTPUT game.throng PATHS art)
