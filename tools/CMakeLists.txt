throng_add_subdirectories()
