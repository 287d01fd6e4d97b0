# Makes the shipping library small: all but the code that runs for every sprite is compiled for size.
if(NOT THRONG_SHIPPING OR MSVC)
    return()
endif()

set(optimised $<NOT:$<CONFIG:Debug,>>)
get_target_property(cold throng_objects SOURCES)
list(FILTER cold EXCLUDE REGEX "^\\$<|/draw/[a-z0-9_]+\\.c$|/content/clock\\.c$|/draw/stage/(order|view)\\.c$")
foreach(name IN ITEMS batch camera flush inspect list plan query)
    list(APPEND cold draw/${name}.c)
endforeach()
set_property(SOURCE ${cold} APPEND PROPERTY COMPILE_OPTIONS $<${optimised}:-Os>)

# Nothing is ever thrown through the library, and with -g a debugger still has its own tables.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    target_compile_options(throng_objects PRIVATE "$<${optimised}:-fno-asynchronous-unwind-tables;-fno-unwind-tables>")
endif()
