if(TARGET throng_studio)
    throng_add_command(studio SUMMARY "Open sheets and models in a window, and set up their animation"
        SOURCES studio.c ../../studio/command_line.c)
    add_dependencies(throng_command throng_studio)
endif()
