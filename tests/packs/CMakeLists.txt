foreach(option PNG FOLDERS SHEET_FILE TEXTUREPACKER GLTF)
    if(NOT THRONG_WITH_${option})
        return()
    endif()
endforeach()

pkg_check_modules(PACKS_JANSSON REQUIRED IMPORTED_TARGET jansson)

add_library(test_shop STATIC shop.c)
throng_configure(test_shop)
target_link_libraries(test_shop PUBLIC test_scene test_command)
target_compile_definitions(test_shop PUBLIC CMAKE="${CMAKE_COMMAND}")

throng_add_test(packs-command SOURCES command_test.c LIBRARIES test_shop)
throng_add_test(packs-mounting SOURCES mounting_test.c LIBRARIES test_shop GL)
throng_add_test(packs-pages SOURCES pages_test.c LIBRARIES test_shop LABELS threads GL)
throng_add_test(packs-export SOURCES export_test.c LIBRARIES test_shop PkgConfig::PACKS_JANSSON throng_dependency::spng)
throng_add_test(packs-outputs SOURCES outputs_test.c LIBRARIES test_shop)
throng_add_test(packs-corpus SOURCES corpus_test.c LIBRARIES test_shop)

if(TARGET test_shots)
    throng_add_test(packs-demos SOURCES demos_test.c LIBRARIES test_shots)
    add_dependencies(test-packs-demos demo-base demo-crowd demo-stadium demo-train)
endif()
