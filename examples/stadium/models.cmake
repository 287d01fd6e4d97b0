# Makes the stadium's models, for the demo and for the crowd benchmark.
set(STADIUM_MODELS_DIR ${PROJECT_BINARY_DIR}/art/stadium)
if(TARGET stadium_models)
    return()
endif()

set(sources fan.c fan.h fan_clips.c glb.c glb.h lathe.c lathe.h make_models.c vectors.h)
list(TRANSFORM sources PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
add_executable(make-models ${sources})
throng_configure(make-models)
target_link_libraries(make-models PRIVATE throng::throng)
set_target_properties(make-models PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_custom_command(OUTPUT ${STADIUM_MODELS_DIR}/fan.glb ${STADIUM_MODELS_DIR}/block.glb
    COMMAND ${CMAKE_COMMAND} -E make_directory ${STADIUM_MODELS_DIR}
    COMMAND make-models ${STADIUM_MODELS_DIR}
    DEPENDS ${sources}
    COMMENT "Making the models of the stadium")
add_custom_target(stadium_models DEPENDS ${STADIUM_MODELS_DIR}/fan.glb)
