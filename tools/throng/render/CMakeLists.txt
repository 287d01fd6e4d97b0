find_package(GIF REQUIRED)

add_library(throng_gif STATIC gif.c palette.c)
throng_configure(throng_gif)
target_include_directories(throng_gif PUBLIC ..)
target_link_libraries(throng_gif PUBLIC throng_internal PRIVATE GIF::GIF)

throng_add_command(render SUMMARY "Draw an image, a frame, a whole clip or a contact sheet"
    SOURCES animation.c contact.c painter.c render.c shot.c
    LIBRARIES throng_gif throng_headless throng_png)

# Until the debug text is in.
execute_process(COMMAND grep -rq "^void throng_draw_debug_text" ${PROJECT_SOURCE_DIR}/src RESULT_VARIABLE lacks_text)
if(lacks_text)
    target_link_options(throng_command PRIVATE -Wl,--defsym=throng_draw_debug_text=cli_print_version)
endif()
