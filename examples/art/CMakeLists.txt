pkg_check_modules(ART_JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(ART_ZLIB REQUIRED IMPORTED_TARGET zlib)

set(sources
    animals.c armies.c aseprite.c buildings.c canvas.c clearing.c cutout.c fair.c landscape.c lettering.c level.c main.c
    monsters.c output.c people.c plants.c props.c relief.c solids.c town.c train.c)
add_executable(paint-art ${sources} $<IF:$<BOOL:${WIN32}>,folder_windows.c,folder_posix.c>)
throng_configure(paint-art)
target_link_libraries(paint-art PRIVATE throng::throng PkgConfig::ART_JANSSON PkgConfig::ART_ZLIB PkgConfig::EXAMPLES_SPNG)
set_target_properties(paint-art PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# It depends on the painter's sources, not on the program, which is linked again whenever the library changes.
add_custom_command(OUTPUT painted.stamp
    COMMAND ${CMAKE_COMMAND} -E make_directory ${THRONG_ART_DIR}
    COMMAND paint-art ${THRONG_ART_DIR}
    COMMAND ${CMAKE_COMMAND} -E touch painted.stamp
    DEPENDS ${sources} art.h aseprite.h canvas.h cutout.h output.h relief.h solids.h
    COMMENT "Painting the art of the examples")
add_custom_target(example_art DEPENDS painted.stamp)
