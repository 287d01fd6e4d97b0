throng_add_command(check SUMMARY "List what is wrong or suspicious in files, folders and zips"
    SOURCES check.c check_fellows.c check_file.c check_model.c check_pack.c check_walk.c LIBRARIES throng_assimp)

if(THRONG_WITH_SHEET_FILE)
    throng_add_command(slice SUMMARY "Slice a picture into sprites, and write or update a sheet file"
        SOURCES slice.c slice_edit.c tidy_json.c)
endif()
