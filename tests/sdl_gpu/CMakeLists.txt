if(NOT HEADLESS_SDL_GPU OR APPLE)
    return()
endif()

add_library(test_device STATIC device.c)
throng_configure(test_device)
target_link_libraries(test_device PUBLIC test_support throng_headless_sdl_gpu)

foreach(name IN ITEMS commands frames)
    throng_add_program(sdl-gpu-${name} SOURCES ${name}_test.c LIBRARIES test_device)
    throng_add_vulkan_test(sdl-gpu-${name} CHECK_SYNC)
endforeach()

# The other programs that are kept from a release link SDL2.
add_executable(test-sdl-gpu-compat ../compat/0.2/sdl3/gpu.c)
throng_configure(test-sdl-gpu-compat)
target_link_libraries(test-sdl-gpu-compat PRIVATE throng::throng throng_dependency::sdl3)
set_target_properties(test-sdl-gpu-compat PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_test(NAME sdl-gpu-compat COMMAND test-sdl-gpu-compat)
set_tests_properties(sdl-gpu-compat PROPERTIES LABELS "sdl3;vulkan" TIMEOUT 600
    ENVIRONMENT "SDL_VIDEO_DRIVER=offscreen;LSAN_OPTIONS=detect_leaks=0")
