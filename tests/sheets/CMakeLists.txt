if(NOT THRONG_WITH_SHEET_FILE)
    return()
endif()

add_library(test_workshop STATIC workshop.c)
throng_configure(test_workshop)
target_link_libraries(test_workshop PUBLIC test_support throng_png)

throng_add_test(slicing SOURCES slicing_test.c LIBRARIES test_workshop)
throng_add_test(sheet-file SOURCES sheet_file_test.c LIBRARIES test_workshop)
throng_add_test(sheet-file-errors SOURCES errors_test.c LIBRARIES test_workshop)
throng_add_test(sheet-schema SOURCES schema_test.c)
throng_add_test(slice-command SOURCES slice_command_test.c LIBRARIES test_workshop test_command)
throng_add_test(check-command SOURCES check_command_test.c ../files/zip_writer.c LIBRARIES test_workshop test_command)
