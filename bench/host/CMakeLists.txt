if(THRONG_BENCH_PEERS AND THRONG_WITH_RENDERER AND TARGET throng_packing AND THRONG_WITH_PNG)
    throng_add_bench(host SOURCES costs.c draws.c main.c ../pack/art.c
        LIBRARIES bench_batcher_sdl bench_workshop throng_packing)
endif()
