if(NOT THRONG_WITH_HOST_TEXTURES)
    return()
endif()

add_library(test_host_texture STATIC host_texture.c ../embedding/gl_spy.c ../embedding/gl_state.c)
throng_configure(test_host_texture)
target_link_libraries(test_host_texture PUBLIC test_scene)

throng_add_test(host-textures SOURCES images_test.c LIBRARIES test_host_texture GL CHECK_SYNC)
throng_add_test(host-textures-materials SOURCES materials_test.c LIBRARIES test_host_texture GL CHECK_SYNC)
if(THRONG_WITH_RENDERER)
    throng_add_test(host-textures-renderer SOURCES renderer_test.c LIBRARIES test_stand_in)
endif()
