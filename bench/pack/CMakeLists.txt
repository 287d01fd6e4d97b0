if(TARGET throng_packing AND THRONG_WITH_PNG AND THRONG_WITH_FOLDERS AND THRONG_WITH_ANIMATE)
    throng_add_bench(pack SOURCES art.c main.c LIBRARIES bench_workshop throng_packing throng_replayer)
endif()
