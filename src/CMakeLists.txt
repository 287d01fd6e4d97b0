find_package(Threads REQUIRED)

add_library(throng_dependencies INTERFACE)
target_link_libraries(throng_dependencies INTERFACE Threads::Threads $<$<NOT:$<C_COMPILER_ID:MSVC>>:m>)

add_library(throng_objects OBJECT context.c)
throng_configure(throng_objects)
target_include_directories(throng_objects PRIVATE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(throng_objects PRIVATE THRONG_BUILDING $<$<BOOL:${BUILD_SHARED_LIBS}>:THRONG_SHARED>)
target_link_libraries(throng_objects PRIVATE throng_dependencies)
set_target_properties(throng_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

throng_add_subdirectories()

# What a game links.
add_library(throng $<TARGET_OBJECTS:throng_objects>)
add_library(throng::throng ALIAS throng)
target_include_directories(throng PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(throng INTERFACE $<$<BOOL:${BUILD_SHARED_LIBS}>:THRONG_SHARED>)
target_link_libraries(throng PRIVATE throng_dependencies)
set_target_properties(throng PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

# The same code with its insides showing, for the tools.
add_library(throng_internal STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:throng_objects>)
target_include_directories(throng_internal PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(throng_internal PUBLIC throng_dependencies)
