if(THRONG_WITH_SHEET_FILE)
    throng_add_bench(slice SOURCES main.c pictures.c LIBRARIES throng_png)
endif()
