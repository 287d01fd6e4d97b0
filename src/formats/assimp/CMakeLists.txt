# FBX and COLLADA are read only by the tools, so this is a library of its own and a game never links assimp.
if(NOT THRONG_BUILD_TOOLS AND NOT THRONG_BUILD_TESTS AND NOT THRONG_BUILD_EXAMPLES)
    return()
endif()

throng_optional(THRONG_WITH_ASSIMP "Let the tools read FBX and COLLADA models" ON)
if(NOT THRONG_WITH_ASSIMP)
    add_library(throng_assimp INTERFACE)
    target_compile_definitions(throng_assimp INTERFACE THRONG_WITH_ASSIMP=0)
    return()
endif()

pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET GLOBAL assimp)
add_library(throng_assimp STATIC EXCLUDE_FROM_ALL clips.c meshes.c scene.c)
throng_configure(throng_assimp)
target_compile_definitions(throng_assimp PUBLIC THRONG_WITH_ASSIMP=1)
target_link_libraries(throng_assimp PUBLIC throng_internal PRIVATE PkgConfig::ASSIMP)
