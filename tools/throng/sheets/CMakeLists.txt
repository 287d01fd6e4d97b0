throng_add_command(check SUMMARY "List what is wrong or suspicious in files, folders and zips"
    SOURCES check.c check_material.c check_model.c check_pack.c check_path.c check_peers.c check_sheet.c
    LIBRARIES throng_assimp throng_headless)

if(THRONG_WITH_SHEET_FILE)
    throng_add_command(slice SUMMARY "Slice a picture into sprites, and write or update a sheet file"
        SOURCES slice.c LIBRARIES throng_json_edit throng_slice_edit)
endif()
