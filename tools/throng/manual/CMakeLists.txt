# `throng --manual FORMAT` writes the manual page and the shells' completions from the commands' option tables.
target_sources(throng_command PRIVATE bash.c fish.c man.c manual.c zsh.c)

if(NOT THRONG_INSTALL OR NOT THRONG_BUILD_TOOLS OR NOT UNIX OR CMAKE_CROSSCOMPILING)
    return()
endif()

function(throng_add_manual writer name destination)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${writer}/${name})
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${writer})
    add_custom_command(OUTPUT ${output}
        COMMAND throng_command --manual ${writer} > ${output}
        DEPENDS throng_command
        VERBATIM)
    set(outputs ${outputs} ${output} PARENT_SCOPE)
    install(FILES ${output} DESTINATION ${destination})
endfunction()

set(outputs "")
throng_add_manual(man throng.1 ${CMAKE_INSTALL_MANDIR}/man1)
throng_add_manual(bash throng ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
throng_add_manual(zsh _throng ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
throng_add_manual(fish throng.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
add_custom_target(throng_manual ALL DEPENDS ${outputs})

if(TARGET throng_studio)
    file(CONFIGURE OUTPUT throng-studio.1 CONTENT ".so man1/throng.1\n")
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/throng-studio.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
