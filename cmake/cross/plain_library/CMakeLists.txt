# Builds and installs a dependency that needs no configuring, for scripts/cross_deps.sh. SOURCES and HEADERS are
# patterns in FOLDER, NAME is the library's, and MODULE is its pkg-config file's. DEFINITIONS take the place of what
# its CONFIG_HEADER would hold.
cmake_minimum_required(VERSION 3.21)
project(plain_library LANGUAGES C)

foreach(kind SOURCES HEADERS)
    list(TRANSFORM ${kind} PREPEND ${FOLDER}/)
    file(GLOB ${kind}_FOUND ${${kind}})
endforeach()

add_library(${NAME} STATIC ${SOURCES_FOUND})
target_compile_definitions(${NAME} PRIVATE ${DEFINITIONS})
target_include_directories(${NAME} PRIVATE ${INCLUDE} ${PROJECT_BINARY_DIR} ${CMAKE_INSTALL_PREFIX}/include)
if(CONFIG_HEADER)
    file(TOUCH ${PROJECT_BINARY_DIR}/${CONFIG_HEADER})
endif()

file(STRINGS ${FOLDER}/debian/changelog newest LIMIT_COUNT 1)
string(REGEX REPLACE "^[^(]*\\(([0-9]+:)?([0-9.]*[0-9]).*" "\\2" version "${newest}")
list(FILTER DEFINITIONS INCLUDE REGEX "_STATIC$")
list(TRANSFORM DEFINITIONS PREPEND -D)
file(WRITE ${PROJECT_BINARY_DIR}/${MODULE}.pc "Name: ${MODULE}
Description: Built for a cross build of Throng
Version: ${version}
Requires: ${REQUIRES}
Cflags: -I${CMAKE_INSTALL_PREFIX}/include ${DEFINITIONS}
Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l${NAME}
")

install(TARGETS ${NAME})
install(FILES ${HEADERS_FOUND} TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/${MODULE}.pc DESTINATION lib/pkgconfig)
