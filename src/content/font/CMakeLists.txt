throng_feature(THRONG_WITH_TEXT "Draw text, in bitmap fonts and in fonts that a pack has baked")
throng_feature(THRONG_WITH_OUTLINE_FONTS "Read TrueType and OpenType fonts, with FreeType and HarfBuzz"
    NEEDS THRONG_WITH_TEXT)
if(THRONG_WITH_TEXT)
    target_sources(throng_objects PRIVATE distance.c face.c from_sheet.c glyph_picture.c stored.c stored_shaping.c)
endif()
