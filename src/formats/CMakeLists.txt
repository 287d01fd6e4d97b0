target_sources(throng_objects PRIVATE
    catalog.c catalog_rules.c companion_files.c companion_names.c dispatch.c packed.c page.c picture.c picture_read.c
    reader.c sequences.c unsupported.c text.c timeline.c text_scan.c)

if(THRONG_WITH_MAPS OR THRONG_WITH_TEXT OR THRONG_BUILD_TOOLS OR THRONG_BUILD_TESTS OR THRONG_BUILD_BENCH)
    target_sources(throng_objects PRIVATE catalog_kinds.c)
endif()

if(WIN32)
    target_sources(throng_objects PRIVATE encoding_windows.c)
elseif(EMSCRIPTEN)
    target_sources(throng_objects PRIVATE encoding_web.c)
else()
    target_sources(throng_objects PRIVATE encoding_posix.c)
    # The C library's own header is in the compiler's last folder. GNU libiconv's, in a dependency's prefix or in
    # /usr/local, would hide it and rename its functions.
    set(folders ${CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES})
    list(REVERSE folders)
    find_file(THRONG_ICONV_HEADER iconv.h PATHS ${folders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    mark_as_advanced(THRONG_ICONV_HEADER)
    if(THRONG_ICONV_HEADER)
        set_property(SOURCE encoding_posix.c TARGET_DIRECTORY throng_objects APPEND PROPERTY
            COMPILE_DEFINITIONS TG_ICONV_HEADER="${THRONG_ICONV_HEADER}")
    endif()
    if(APPLE)
        target_link_libraries(throng_dependencies INTERFACE iconv)
    endif()
endif()

# throng_add_format(NAME RANK [OPTION])
#
# Lists `const tg_format tg_NAME_format` for the dispatch, which asks the lowest rank first: 10 for a binary format
# with a signature, 30 for text and JSON, 90 for what takes the rest. Call it whether OPTION is on or off, so that
# the message for an unknown file can say what this build leaves out.
function(throng_add_format name rank)
    if(ARGC GREATER 2 AND NOT ${ARGV2})
        set_property(GLOBAL APPEND PROPERTY THRONG_FORMATS_OFF ${ARGV2})
    else()
        set_property(GLOBAL APPEND PROPERTY THRONG_FORMATS "${rank}:${name}")
    endif()
endfunction()

# Brings in jansson and formats/json.h, for the options given.
function(throng_use_json)
    throng_depend_on(jansson ${ARGN})
    set_property(GLOBAL PROPERTY THRONG_USES_JSON ON)
endfunction()

# Brings in expat and formats/xml.h, for the options given.
function(throng_use_xml)
    throng_depend_on(expat ${ARGN})
    set_property(GLOBAL PROPERTY THRONG_USES_XML ON)
endfunction()

throng_add_subdirectories()

get_property(uses_xml GLOBAL PROPERTY THRONG_USES_XML)
if(uses_xml)
    target_sources(throng_objects PRIVATE xml.c xml_escape.c)
endif()

get_property(uses_json GLOBAL PROPERTY THRONG_USES_JSON)
target_compile_definitions(throng_objects PRIVATE TG_WITH_JSON=$<BOOL:${uses_json}>)
if(uses_json)
    target_sources(throng_objects PRIVATE json.c json_nodes.c json_place.c)
endif()

get_property(formats GLOBAL PROPERTY THRONG_FORMATS)
get_property(formats_off GLOBAL PROPERTY THRONG_FORMATS_OFF)
list(SORT formats COMPARE NATURAL)
list(TRANSFORM formats REPLACE "^[0-9]+:(.*)" "tg_\\1_format")
list(JOIN formats ", " declarations)
list(JOIN formats ", &" addresses)
list(REMOVE_DUPLICATES formats_off)
list(JOIN formats_off ", " formats_off)
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/format_list.c CONTENT [[
#include "formats/format.h"

extern const tg_format @declarations@;

const tg_format *const tg_formats[] = {&@addresses@, NULL};
const char tg_formats_off[] = "@formats_off@";
]] @ONLY)
target_sources(throng_objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/format_list.c)
