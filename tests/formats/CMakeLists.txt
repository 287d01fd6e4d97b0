# The tests write their own PNG files.
if(NOT THRONG_WITH_PNG)
    return()
endif()

add_library(test_reading STATIC reading.c sweeps.c writing.c)
throng_configure(test_reading)
target_link_libraries(test_reading PUBLIC test_support)

# add_reader_test(FILE_STEM [OPTION...]) adds a test where all the options that it needs are on.
function(add_reader_test stem)
    foreach(option IN LISTS ARGN)
        if(NOT THRONG_WITH_${option})
            return()
        endif()
    endforeach()
    string(REPLACE "_" "-" name "formats-${stem}")
    throng_add_test(${name} SOURCES ${stem}.c LIBRARIES test_reading)
endfunction()

add_reader_test(aseprite ASEPRITE)
add_reader_test(aseprite_corpus ASEPRITE GIF)
add_reader_test(atlas_corpus ASEPRITE ASEPRITE_JSON LIBGDX SPARROW TEXTUREPACKER)
add_reader_test(atlases ASEPRITE_JSON LIBGDX SPARROW TEXTUREPACKER)
add_reader_test(folders FOLDERS GIF TEXTUREPACKER)
add_reader_test(pictures FOLDERS GIF JPEG NINEPATCH)
add_reader_test(regions ANIMATE ASEPRITE_JSON LIBGDX SPARROW TEXTUREPACKER)
add_reader_test(text LIBGDX SPARROW TEXTUREPACKER)
