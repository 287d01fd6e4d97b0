# Gives one of our targets the language level, warnings and sanitizers. None of it reaches a game that links us.
function(throng_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(WIN32)
        target_compile_definitions(${target} PRIVATE _USE_MATH_DEFINES)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${THRONG_WARNINGS_AS_ERRORS}>:/WX>)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
        return()
    endif()
    target_compile_definitions(${target} PRIVATE _DEFAULT_SOURCE)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wformat=2 -Wundef -Wvla -Wcast-qual
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings>
        $<$<BOOL:${THRONG_WARNINGS_AS_ERRORS}>:-Werror>)
    if(APPLE OR CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm)")
        # Clang would fuse multiplies with adds, and round unlike the SIMD paths and other machines.
        target_compile_options(${target} PRIVATE -ffp-contract=off)
    endif()
    if(MINGW)
        # Its own isfinite and isnan set this off.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
    if(THRONG_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${THRONG_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PRIVATE -fsanitize=${THRONG_SANITIZE})
    endif()
endfunction()

# Adds every folder here that has a CMakeLists.txt.
function(throng_add_subdirectories)
    file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt)
    foreach(list IN LISTS lists)
        get_filename_component(folder ${list} DIRECTORY)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# throng_depend_on(NAME [OPTION...])
#
# Links the library against a dependency. The options are those that ask for it here.
function(throng_depend_on name)
    throng_require(${name} ${ARGN})
    target_link_libraries(throng_dependencies INTERFACE throng_dependency::${name})
endfunction()

# Names C++'s runtime library, which CMake adds only to a program that has C++ of its own.
function(throng_cxx_runtime result)
    if("c++" IN_LIST CMAKE_CXX_IMPLICIT_LINK_LIBRARIES)
        set(${result} c++ PARENT_SCOPE)
    elseif(MSVC)
        set(${result} "" PARENT_SCOPE)
    else()
        set(${result} stdc++ PARENT_SCOPE)
    endif()
endfunction()

# An option that THRONG_SHIPPING turns off by default. Switching that in an existing build puts it back to its default.
function(throng_optional name description default)
    if(THRONG_SHIPPING_SWITCHED)
        unset(${name} CACHE)
    endif()
    if(THRONG_SHIPPING)
        set(default OFF)
    endif()
    option(${name} ${description} ${default})
endfunction()

# Lets the library's code see an option as a macro that is 0 or 1.
function(throng_define_feature name)
    target_compile_definitions(throng_dependencies INTERFACE $<BUILD_INTERFACE:${name}=$<BOOL:${${name}}>>)
endfunction()

# throng_feature(NAME DESCRIPTION [NEEDS OPTION])
#
# Declares an optional part of the library. Without what it needs it leaves the cache, where other folders would see it.
function(throng_feature name description)
    cmake_parse_arguments(PARSE_ARGV 2 FEATURE "" NEEDS "")
    if(FEATURE_NEEDS AND NOT ${FEATURE_NEEDS})
        unset(${name} CACHE)
        set(${name} OFF)
        set(${name} OFF PARENT_SCOPE)
    else()
        throng_optional(${name} ${description} ON)
    endif()
    throng_define_feature(${name})
endfunction()
