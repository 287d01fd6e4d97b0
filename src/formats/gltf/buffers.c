/* URIs, buffers and buffer views. */
#include "formats/gltf/document.h"

#include "files/path.h"
#include "formats/base64.h"
#include "formats/text.h"

void tg_gltf_warn(tg_gltf *gltf, tg_node where, const char *message) {
    enum { MAX_WARNINGS = 12 };
    if (++gltf->warnings <= MAX_WARNINGS) {
        tg_json_warn(where, "%s", message);
    } else if (gltf->warnings == MAX_WARNINGS + 1) {
        tg_warn(gltf->reader, "%s: it has more warnings than these %d", gltf->path, MAX_WARNINGS);
    }
}

bool tg_gltf_resolve(const tg_gltf *gltf, tg_node reference, const char *list, tg_node *item, tg_error *error) {
    int32_t index = -1;
    size_t count = 0;
    tg_node items = tg_json_optional(gltf->root, list);
    *item = reference;
    if (!tg_json_int(reference, 0, INT32_MAX, &index, error)) {
        return false;
    }
    if (index < 0) {
        return true;
    }
    if (!tg_json_array(items, &count, error)) {
        return false;
    }
    if ((size_t)index >= count) {
        return TG_JSON_FAIL(reference, error, THRONG_ERROR_FORMAT, "index %d is out of range: there are %zu %s", index,
                            count, list);
    }
    *item = tg_json_item(items, (size_t)index);
    return tg_json_object(*item, error);
}

/* A % that starts no escape stands for itself, as some exporters leave it. */
static size_t decode_percents(const char *text, uint8_t *out) {
    size_t size = 0;
    while (*text) {
        const int escaped = tg_percent_escape(text);
        out[size++] = (uint8_t)(escaped >= 0 ? escaped : *text);
        text += escaped >= 0 ? 3 : 1;
    }
    out[size] = 0;
    return size;
}

bool tg_gltf_locate(const tg_gltf *gltf, tg_node uri, char **path, tg_bytes *bytes, tg_error *error) {
    const char *text = "";
    if (!tg_json_string(uri, &text, error)) {
        return false;
    }
    const char *comma = strncmp(text, "data:", 5) == 0 ? strchr(text, ',') : NULL;
    tg_bytes decoded = {tg_alloc(gltf->reader->allocator, strlen(text) + 1, 1), 0};
    if (!decoded.data) {
        return TG_FAIL_MEMORY(error);
    }
    decoded.size = decode_percents(comma ? comma + 1 : text, decoded.data);
    bool base64 = comma && comma - text >= 12 && strncmp(comma - 7, ";base64", 7) == 0;
    if (comma && (!base64 || tg_decode_base64((const char *)decoded.data, decoded.size, true, &decoded))) {
        *bytes = decoded;
        return true;
    }
    const char *name = (const char *)decoded.data;
    bool found =
        comma ? TG_FAIL(error, THRONG_ERROR_FORMAT, "the embedded data is not valid base64")
        : strstr(name, "://")
            ? TG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "\"%s\" is not a file beside the model", name)
            : (*path = tg_path_beside(gltf->reader->allocator, gltf->path, name)) != NULL || TG_FAIL_MEMORY(error);
    tg_free(gltf->reader->allocator, decoded.data);
    return found || TG_JSON_FAIL_AT(uri, error);
}

static bool fetch(const tg_gltf *gltf, tg_node uri, tg_bytes *bytes, tg_error *error) {
    const tg_reader *reader = gltf->reader;
    char *path = NULL;
    bool read =
        tg_gltf_locate(gltf, uri, &path, bytes, error) &&
        (!path || tg_files_read(reader->files, path, reader->deps, bytes, error) || TG_JSON_FAIL_AT(uri, error));
    tg_free(reader->allocator, path);
    return read;
}

static bool fetch_once(tg_gltf *gltf, tg_node buffer, tg_cursor *bytes, tg_error *error) {
    const throng_allocator *allocator = gltf->reader->allocator;
    uint32_t slot = tg_map_get(&gltf->buffer_slots, buffer.index);
    if (slot == TG_NONE) {
        slot = gltf->buffers.count;
        if (!TG_RESERVE(allocator, &gltf->buffers, slot + 1) ||
            !tg_map_put(allocator, &gltf->buffer_slots, buffer.index, slot)) {
            return TG_FAIL_MEMORY(error);
        }
        if (!fetch(gltf, tg_json_get(buffer, "uri"), &gltf->buffers.items[slot], error) ||
            !tg_rig_charge(gltf->rig, gltf->buffers.items[gltf->buffers.count++].size, 1, error)) {
            return false;
        }
    }
    *bytes = tg_cursor_over(gltf->buffers.items[slot].data, gltf->buffers.items[slot].size);
    return true;
}

static bool open_buffer(tg_gltf *gltf, tg_node reference, tg_cursor *bytes, tg_error *error) {
    tg_node buffer;
    int32_t length = 0;
    if (!tg_gltf_resolve(gltf, reference, "buffers", &buffer, error) ||
        !tg_json_int(tg_json_get(buffer, "byteLength"), 0, INT32_MAX, &length, error)) {
        return false;
    }
    if (buffer.index == 0 && gltf->binary.at && !tg_json_optional(buffer, "uri").value) {
        *bytes = gltf->binary;
    } else if (!fetch_once(gltf, buffer, bytes, error)) {
        return false;
    }
    if (bytes->left < (size_t)length) {
        return TG_JSON_FAIL(buffer, error, THRONG_ERROR_FORMAT,
                            "the buffer is too short: it should have %d bytes, but has %zu", length, bytes->left);
    }
    bytes->left = (size_t)length;
    return true;
}

/* The bytes that a view, or its compression, names. */
static bool open_range(tg_gltf *gltf, tg_node owner, tg_cursor *bytes, tg_error *error) {
    tg_cursor buffer;
    int32_t offset = 0;
    int32_t length = 0;
    if (!tg_json_int(tg_json_optional(owner, "byteOffset"), 0, INT32_MAX, &offset, error) ||
        !tg_json_int(tg_json_get(owner, "byteLength"), 0, INT32_MAX, &length, error) ||
        !open_buffer(gltf, tg_json_get(owner, "buffer"), &buffer, error)) {
        return false;
    }
    if ((size_t)offset + (size_t)length > buffer.left) {
        return TG_JSON_FAIL(owner, error, THRONG_ERROR_FORMAT,
                            "its buffer is too short: %d bytes from offset %d do not fit in %zu", length, offset,
                            buffer.left);
    }
    *bytes = tg_cursor_over(buffer.at + offset, (size_t)length);
    return true;
}

static bool decompress_once(tg_gltf *gltf, tg_node view, tg_node extension, tg_cursor *bytes, tg_error *error) {
    const throng_allocator *allocator = gltf->reader->allocator;
    uint64_t key = (uint64_t)1 << 32 | view.index;
    uint32_t slot = tg_map_get(&gltf->buffer_slots, key);
    if (slot == TG_NONE) {
        tg_bytes decoded;
        if (!open_range(gltf, extension, bytes, error) ||
            !tg_gltf_decode_meshopt(gltf, extension, *bytes, &decoded, error)) {
            return false;
        }
        slot = gltf->buffers.count;
        if (!tg_map_put(allocator, &gltf->buffer_slots, key, slot) || !TG_PUSH(allocator, &gltf->buffers, decoded)) {
            tg_free(allocator, decoded.data);
            return TG_FAIL_MEMORY(error);
        }
    }
    *bytes = tg_cursor_over(gltf->buffers.items[slot].data, gltf->buffers.items[slot].size);
    return true;
}

bool tg_gltf_view(tg_gltf *gltf, tg_node reference, tg_cursor *bytes, size_t *stride, tg_error *error) {
    tg_node view;
    int32_t step = 0;
    if (!tg_gltf_resolve(gltf, reference, "bufferViews", &view, error) ||
        !tg_json_int(tg_json_optional(view, "byteStride"), 0, 65535, &step, error)) {
        return false;
    }
    *stride = (size_t)step;
    tg_node meshopt = tg_gltf_extension(view, "EXT_meshopt_compression");
    meshopt = meshopt.value ? meshopt : tg_gltf_extension(view, "KHR_meshopt_compression");
    return meshopt.value ? decompress_once(gltf, view, meshopt, bytes, error) : open_range(gltf, view, bytes, error);
}
