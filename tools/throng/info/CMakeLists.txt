throng_add_command(info SUMMARY "Describe a file's images and clips" SOURCES info.c sheet_json.c sheet_text.c)
