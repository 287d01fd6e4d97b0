# What the library links. Add a package with throng_depend_on, and a library of the system by its plain name.
add_library(throng_dependencies INTERFACE)
if(NOT WIN32 AND NOT EMSCRIPTEN)
    find_package(Threads REQUIRED)
    target_link_libraries(throng_dependencies INTERFACE Threads::Threads m)
endif()

add_library(throng_objects OBJECT context.c)
throng_configure(throng_objects)
target_include_directories(throng_objects PRIVATE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(throng_objects PRIVATE THRONG_BUILDING)
target_link_libraries(throng_objects PRIVATE throng_dependencies)
set_target_properties(throng_objects PROPERTIES C_VISIBILITY_PRESET hidden)
if(NOT EMSCRIPTEN)
    set_target_properties(throng_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
if(NOT MSVC)
    # So that a linker can drop what a game never calls.
    target_compile_options(throng_objects PRIVATE -ffunction-sections -fdata-sections)
endif()

throng_feature(THRONG_WITH_GLTF "Read glTF and GLB models, and bake them while the game runs")
throng_optional(THRONG_WITH_CROWDS "Draw 3D models: always on with THRONG_WITH_GLTF or any of our programs" ON)
if(THRONG_WITH_GLTF OR THRONG_BUILD_TOOLS OR THRONG_BUILD_EXAMPLES OR THRONG_BUILD_BENCH OR THRONG_BUILD_TESTS)
    set(THRONG_WITH_CROWDS ON)
endif()
throng_optional(THRONG_WITH_DIRECTIONS "Directional clips: always on with any of our programs" ON)
throng_optional(THRONG_WITH_SHAPES "Draw lines, polygons and circles: always on with any of our programs" ON)
if(THRONG_BUILD_TOOLS OR THRONG_BUILD_EXAMPLES OR THRONG_BUILD_BENCH OR THRONG_BUILD_TESTS)
    set(THRONG_WITH_DIRECTIONS ON)
    set(THRONG_WITH_SHAPES ON)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/ThrongSdlGpu.cmake)

# The shaders in a pack are compiled with meshes, which change the constants that they share with the library.
throng_optional(THRONG_WITH_MESHES
    "Sprites with their own triangles: always on with THRONG_WITH_SHAPES or THRONG_WITH_SDL_GPU" ON)
if(THRONG_WITH_SHAPES OR THRONG_WITH_SDL_GPU)
    set(THRONG_WITH_MESHES ON)
endif()
foreach(name IN ITEMS THRONG_WITH_CROWDS THRONG_WITH_MESHES)
    throng_define_feature(${name})
endforeach()

throng_feature(THRONG_WITH_HOST_TEXTURES "Share textures with the host, and give materials several colour outputs")
throng_feature(THRONG_WITH_COMPANIONS "Let materials sample normal, emissive and mask pictures")
throng_feature(THRONG_WITH_MATERIAL_GROUPS "Draw several materials in one batch")
throng_feature(THRONG_WITH_MAPS "Tile maps, from packs and from code")
throng_feature(THRONG_WITH_MOVEMENT "Tweens, paths and lifetimes, and sorting by the depth buffer")
throng_feature(THRONG_WITH_PARTICLES "Particle effects, from sheets and from code" NEEDS THRONG_WITH_MOVEMENT)

throng_add_subdirectories()
include(${PROJECT_SOURCE_DIR}/cmake/ThrongShipping.cmake)

# What a game links: throng::static, throng::shared, and throng::throng for the one that BUILD_SHARED_LIBS picks.
include(${PROJECT_SOURCE_DIR}/cmake/ThrongLibraries.cmake)

# The same code with its insides showing, for the tools.
add_library(throng_internal STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:throng_objects> ${THRONG_SHADER_OBJECTS})
target_include_directories(throng_internal PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(throng_internal PUBLIC throng_dependencies)
