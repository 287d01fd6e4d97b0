add_subdirectory(${PROJECT_SOURCE_DIR}/src/bake/packing packing)

add_library(throng_replayer STATIC EXCLUDE_FROM_ALL replayer.c)
throng_configure(throng_replayer)
target_include_directories(throng_replayer PUBLIC ..)
target_link_libraries(throng_replayer PUBLIC throng_internal)

throng_add_command(pack SUMMARY "Put files and folders into one pack, ready to ship"
    SOURCES depfile.c pack.c LIBRARIES throng_packing throng_assimp)
# A pack's shaders must serve a library with any of the features.
set(packs_shaders 1)
foreach(feature IN ITEMS SHADER_COMPILER COMPANIONS HOST_TEXTURES MAPS MOVEMENT PARTICLES)
    if(NOT THRONG_WITH_${feature})
        set(packs_shaders 0)
    endif()
endforeach()
target_compile_definitions(throng_command PRIVATE PACKS_SHADERS=${packs_shaders})
if(packs_shaders)
    target_sources(throng_command PRIVATE shaders.c)
    target_link_libraries(throng_command PRIVATE throng_precompile)
endif()

throng_add_command(replay SUMMARY "Run a usage log against loose files or a pack, and measure it"
    SOURCES replay.c LIBRARIES throng_replayer)

# Each file that an export copies becomes `const char tg_NAME_text[]`, comments and all.
set(players ${CMAKE_CURRENT_BINARY_DIR}/players.c)
set(definitions "")
foreach(name frames.import godot.gdshader pose.glsl three.js)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS players/${name})
    file(READ players/${name} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(MAKE_C_IDENTIFIER "tg_${name}_text" symbol)
    string(APPEND definitions "const char ${symbol}[] = {${bytes}0};\n")
endforeach()
file(CONFIGURE OUTPUT ${players} CONTENT "${definitions}")
throng_add_command(export SUMMARY "Write atlases and baked models for other engines"
    SOURCES export.c export_files.c export_mesh.c export_model.c export_player.c export_sheet.c ${players}
    LIBRARIES throng_packing throng_png)
