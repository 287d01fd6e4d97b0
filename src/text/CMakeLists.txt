if(NOT THRONG_WITH_TEXT)
    return()
endif()

target_sources(throng_objects PRIVATE
    cache.c characters.c digits.c draw.c draw_kept.c entries.c format.c kept.c layout.c lines.c list.c parts.c
    query.c record.c rows.c shaping.c simple_rules.c texts.c)

set(unicode_default ${THRONG_WITH_OUTLINE_FONTS})
if(EMSCRIPTEN)
    set(unicode_default OFF)
endif()
throng_optional(THRONG_WITH_UNICODE_RULES "Order and break text by the Unicode rules, with FriBidi and libunibreak"
    ${unicode_default})
if(THRONG_WITH_UNICODE_RULES)
    throng_depend_on(fribidi THRONG_WITH_UNICODE_RULES)
    throng_depend_on(unibreak THRONG_WITH_UNICODE_RULES)
    target_sources(throng_objects PRIVATE unicode_rules.c)
endif()
throng_define_feature(THRONG_WITH_UNICODE_RULES)
