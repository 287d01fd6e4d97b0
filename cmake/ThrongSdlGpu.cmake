# Decides THRONG_WITH_SDL_GPU and THRONG_WITH_SHADER_COMPILER. The backend's shaders are compiled by a tool that the
# build makes and runs, so it needs glslang and SPIRV-Cross even where the library links neither.
set(lacking "")
if(EMSCRIPTEN OR (CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR))
    set(lacking "a way to run the tool that compiles its shaders (CMAKE_CROSSCOMPILING_EMULATOR)")
elseif(THRONG_WITH_SDL_GPU OR (NOT THRONG_SHIPPING AND (NOT DEFINED THRONG_WITH_SDL_GPU OR THRONG_SHIPPING_SWITCHED)))
    foreach(name IN ITEMS sdl3 glslang spirv_cross)
        throng_find_dependency(${name})
        if(NOT TARGET throng_dependency::${name})
            list(APPEND lacking ${name})
        endif()
    endforeach()
    list(JOIN lacking ", " lacking)
endif()

if(lacking AND THRONG_WITH_SDL_GPU)
    message(FATAL_ERROR "THRONG_WITH_SDL_GPU needs ${lacking}: see docs/sdl-gpu.md")
elseif(lacking)
    # It is not cached, so that installing them is enough.
    if(NOT THRONG_SHIPPING AND NOT EMSCRIPTEN AND NOT DEFINED THRONG_WITH_SDL_GPU)
        message(STATUS "Throng leaves out Vulkan and Metal (THRONG_WITH_SDL_GPU), for lack of ${lacking}")
    endif()
else()
    throng_optional(THRONG_WITH_SDL_GPU "Draw with Vulkan or Metal, through SDL3's GPU API" ON)
endif()
throng_define_feature(THRONG_WITH_SDL_GPU)

throng_feature(THRONG_WITH_SHADER_COMPILER "Compile materials for that API while the game runs"
    NEEDS THRONG_WITH_SDL_GPU)
if(THRONG_WITH_SDL_GPU)
    set(THRONG_SHADER_OBJECTS $<TARGET_OBJECTS:throng_shader_objects>)
endif()
