add_library(test_reference STATIC bleeding.c reference.c)
throng_configure(test_reference)
target_link_libraries(test_reference PUBLIC test_scene)

foreach(topic IN ITEMS added blending callbacks fast_path masks materials meshes no_restore order queries sampling
        second_pass shapes submission subpixel views)
    throng_add_test(drawing-${topic} SOURCES ${topic}_test.c LIBRARIES test_reference GL)
endforeach()
throng_add_test(drawing-host SOURCES host_test.c LIBRARIES test_reference GL LONG_ON_VULKAN)
throng_add_test(drawing-blocks SOURCES blocks_test.c LIBRARIES test_reference LABELS threads GL)

if(THRONG_WITH_PNG)
    throng_add_test(drawing-groups SOURCES groups_test.c LIBRARIES test_reference GL)
    throng_add_test(drawing-culling SOURCES culling_test.c LIBRARIES test_troupe GL LONG_ON_VULKAN)
endif()

if(THRONG_WITH_PNG AND THRONG_WITH_ASEPRITE AND THRONG_WITH_TEXTUREPACKER AND THRONG_WITH_NINEPATCH)
    throng_add_test(drawing-imports SOURCES imports_test.c LIBRARIES test_reference test_reading GL)
endif()
