if(NOT THRONG_BENCH_PEERS)
    return()
endif()

throng_add_bench(timelines SOURCES main.c scene.c LIBRARIES bench_peer)
