throng_feature(THRONG_WITH_RENDERER "Draw through the game's own renderer, such as SDL's")
if(THRONG_WITH_RENDERER)
    set(sources
        gpu/host/host.c atlas/host/separate_pages.c atlas/host/gather.c resident/host/copies.c
        frame/host/calls.c frame/host/cells.c frame/host/color_passes.c frame/host/meshes.c frame/host/runs.c
        frame/host/strips.c frame/host/subpixels.c frame/host/tessellate.c frame/host/tessellator.c)
    list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/)
    target_sources(throng_objects PRIVATE ${sources})
endif()
