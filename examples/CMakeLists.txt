set(THRONG_ART_DIR ${PROJECT_BINARY_DIR}/art)
throng_add_subdirectories()
