# Makes the battle's models, for the demo and for the crowd benchmark.
set(BATTLE_MODELS_DIR ${PROJECT_BINARY_DIR}/art/battle)
if(TARGET battle_models)
    return()
endif()

pkg_check_modules(BATTLE_SPNG REQUIRED IMPORTED_TARGET spng)
set(sources make_soldiers.c soldier.c soldier.h soldier_clips.c swatches.c
    ../stadium/fan.c ../stadium/fan.h ../stadium/fan_clips.c ../stadium/glb.c ../stadium/glb.h ../stadium/lathe.c
    ../stadium/lathe.h ../stadium/vectors.h)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
add_executable(make-soldiers ${sources})
throng_configure(make-soldiers)
target_include_directories(make-soldiers PRIVATE ${CMAKE_CURRENT_LIST_DIR}/../stadium)
target_link_libraries(make-soldiers PRIVATE throng::throng PkgConfig::BATTLE_SPNG)
set_target_properties(make-soldiers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_custom_command(OUTPUT ${BATTLE_MODELS_DIR}/soldier.glb
    COMMAND ${CMAKE_COMMAND} -E make_directory ${BATTLE_MODELS_DIR}
    COMMAND make-soldiers ${BATTLE_MODELS_DIR}
    DEPENDS ${sources}
    COMMENT "Making the models of the battle")
add_custom_target(battle_models DEPENDS ${BATTLE_MODELS_DIR}/soldier.glb)
