add_library(files_fixture STATIC fixture.c)
throng_configure(files_fixture)
target_link_libraries(files_fixture PUBLIC test_support)

throng_add_test(files-disk SOURCES test_disk.c LIBRARIES files_fixture)
