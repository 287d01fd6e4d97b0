#include "support/support.h"

#include <jansson.h>

json_t *windows_json_load_file(const char *path, size_t flags, json_error_t *error) {
    FILE *file = fopen(path, "rb");
    json_t *value = json_loadf(file, flags, error); /* which reports a null file */
    if (file) {
        fclose(file);
    }
    return value;
}
