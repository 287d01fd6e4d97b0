if(shared IN_LIST THRONG_KINDS AND THRONG_WITH_PNG AND NOT THRONG_SANITIZE)
    throng_add_test(shared SOURCES shared_test.c LIBRARIES test_scene)
    # First, so that every public function comes from it. Windows looks for a DLL beside the program.
    get_target_property(libraries test-shared LINK_LIBRARIES)
    set_target_properties(test-shared PROPERTIES
        LINK_LIBRARIES "throng::shared;${libraries}" RUNTIME_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()
