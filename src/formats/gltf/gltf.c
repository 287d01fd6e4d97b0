/* The file as a whole: the GLB wrapper, extensions, nodes and the scene. */
#include "formats/gltf/document.h"

#include "formats/gltf/vrm.h"
#include "formats/text.h"

enum { JSON_CHUNK = 0x4E4F534A, BINARY_CHUNK = 0x004E4942 };

static bool split_glb(tg_cursor file, tg_cursor *text, tg_cursor *binary, tg_error *error) {
    size_t size = file.left;
    tg_take(&file, 4);
    uint32_t version = tg_take_u32(&file);
    uint32_t length = tg_take_u32(&file);
    if (file.overrun || length > size) {
        return TG_FAIL(error, THRONG_ERROR_FORMAT, "the file is cut short, at %zu bytes", size);
    }
    if (version != 2) {
        return TG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "it is GLB version %u, and only version 2 is read", version);
    }
    *text = (tg_cursor){0};
    for (file.left = length > 12 ? length - 12 : 0; file.left >= 8;) {
        uint32_t chunk_size = tg_take_u32(&file);
        uint32_t type = tg_take_u32(&file);
        tg_cursor chunk = tg_take_cursor(&file, chunk_size);
        if (chunk.overrun) {
            return TG_FAIL(error, THRONG_ERROR_FORMAT, "a chunk of %u bytes runs past the end of the file", chunk_size);
        }
        *text = type == JSON_CHUNK && !text->at ? chunk : *text;
        *binary = type == BINARY_CHUNK && !binary->at ? chunk : *binary;
    }
    /* Some exporters pad the text with zeros rather than spaces. */
    while (text->left > 0 && text->at[text->left - 1] == 0) {
        text->left--;
    }
    return text->left > 0 || TG_FAIL(error, THRONG_ERROR_FORMAT, "it has no JSON chunk");
}

static bool check_min_version(tg_node asset, tg_error *error) {
    tg_node node = tg_json_optional(asset, "minVersion");
    const char *version = "2.0";
    return tg_json_string(node, &version, error) &&
           (tg_compare_naturally(version, "2.1") < 0 ||
            TG_JSON_FAIL(node, error, THRONG_ERROR_UNSUPPORTED,
                         "it needs a reader of glTF %.20s, and this one reads 2.0", version));
}

static bool check_version(tg_node root, tg_error *error) {
    tg_node node = tg_json_get(tg_json_get(root, "asset"), "version");
    tg_node required = tg_json_optional(root, "extensionsRequired");
    const char *version = "";
    size_t count = 0;
    if (!tg_json_string(node, &version, error) || !tg_json_array(required, &count, error)) {
        return false;
    }
    bool known = (version[0] == '2' && !tg_is_digit(version[1])) ||
                 TG_JSON_FAIL(node, error, THRONG_ERROR_UNSUPPORTED, "it is glTF %s, and only 2 is read", version);
    known = known && check_min_version(tg_json_get(root, "asset"), error);
    for (size_t i = 0; known && i < count; i++) {
        known = tg_gltf_check_extension(tg_json_item(required, i), error);
    }
    return known;
}

static bool read_node(tg_rig *rig, tg_node source, tg_error *error) {
    const char *name = NULL;
    float translation[3] = {0, 0, 0};
    float turn[4] = {0, 0, 0, 1};
    float scale[3] = {1, 1, 1};
    float columns[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    tg_node matrix = tg_json_optional(source, "matrix");
    if (!tg_json_object(source, error) || !tg_json_string(tg_json_optional(source, "name"), &name, error) ||
        !tg_json_floats(tg_json_optional(source, "translation"), translation, 3, error) ||
        !tg_json_floats(tg_json_optional(source, "rotation"), turn, 4, error) ||
        !tg_json_floats(tg_json_optional(source, "scale"), scale, 3, error) ||
        !tg_json_floats(matrix, columns, 16, error)) {
        return false;
    }
    tg_rig_node *node = tg_rig_add_node(rig, name, error);
    tg_matrix whole = tg_matrix_of_columns(columns);
    if (node && matrix.value) {
        tg_node_set_matrix(node, &whole);
    } else if (node) {
        tg_node_set_parts(node, tg_vec3(translation), (throng_quat){turn[0], turn[1], turn[2], turn[3]},
                          tg_vec3(scale));
    }
    return node != NULL;
}

static bool link_children(tg_gltf *gltf, tg_node parent, tg_error *error) {
    tg_node children = tg_json_optional(parent, "children");
    size_t count = 0;
    if (!tg_json_array(children, &count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        tg_node child;
        if (!tg_gltf_resolve(gltf, tg_json_item(children, i), "nodes", &child, error)) {
            return false;
        }
        tg_rig_node *node = &gltf->rig->nodes.items[child.index];
        if (node->parent != TG_NONE) {
            return TG_JSON_FAIL(tg_json_item(children, i), error, THRONG_ERROR_FORMAT,
                                "node %zu is already a child of node %u, so the nodes form a cycle or share a child",
                                child.index, node->parent);
        }
        node->parent = (uint32_t)parent.index;
    }
    return true;
}

/* Marks the nodes of the default scene. With no scene, all are shown. */
static bool mark_scene(tg_gltf *gltf, bool *shown, tg_error *error) {
    const tg_rig *rig = gltf->rig;
    tg_node scene;
    if (!tg_gltf_resolve(gltf, tg_json_optional(gltf->root, "scene"), "scenes", &scene, error)) {
        return false;
    }
    scene = scene.value ? scene : tg_json_item(tg_json_optional(gltf->root, "scenes"), 0);
    tg_node roots = tg_json_optional(scene, "nodes");
    size_t count = 0;
    if (scene.value && !tg_json_array(roots, &count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        tg_node root;
        if (!tg_gltf_resolve(gltf, tg_json_item(roots, i), "nodes", &root, error)) {
            return false;
        }
        shown[root.index] = true;
    }
    for (uint32_t i = 0; i < rig->nodes.count; i++) {
        uint32_t parent = rig->nodes.items[rig->order[i]].parent;
        shown[rig->order[i]] |= !scene.value || (parent != TG_NONE && shown[parent]);
    }
    return true;
}

static bool read_document(tg_gltf *gltf, tg_error *error) {
    tg_node nodes = tg_json_optional(gltf->root, "nodes");
    size_t count = 0;
    bool read = check_version(gltf->root, error) && tg_json_array(nodes, &count, error);
    for (size_t i = 0; read && i < count; i++) {
        read = read_node(gltf->rig, tg_json_item(nodes, i), error);
    }
    for (size_t i = 0; read && i < count; i++) {
        read = link_children(gltf, tg_json_item(nodes, i), error);
    }
    read = read && tg_gltf_link_levels(gltf, error) && tg_gltf_read_variants(gltf, error);
    bool *shown = read && tg_rig_order_nodes(gltf->rig, error) ? tg_rig_alloc(gltf->rig, count, 1, error) : NULL;
    read = shown && mark_scene(gltf, shown, error);
    if (read) {
        tg_gltf_show_levels(gltf, shown);
    }
    for (size_t i = 0; read && i < count; i++) {
        read = tg_gltf_read_mesh(gltf, tg_json_item(nodes, i), shown[i], error);
    }
    return read && tg_gltf_read_humanoid(gltf, error) && tg_gltf_read_animations(gltf, error);
}

bool tg_decode_gltf(const tg_reader *reader, const char *path, const uint8_t *bytes, size_t size, tg_rig *rig,
                    tg_error *error) {
    tg_gltf gltf = {.reader = reader, .path = path, .rig = rig};
    tg_cursor text = tg_cursor_over(bytes, size);
    tg_json json;
    if ((tg_has_signature(bytes, size, TG_GLB_SIGNATURE) && !split_glb(text, &text, &gltf.binary, error)) ||
        !tg_json_decode(reader, path, text.at, text.left, &json, error)) {
        return false;
    }
    gltf.root = tg_json_root(&json);
    bool read = read_document(&gltf, error);
    for (uint32_t i = 0; i < gltf.buffers.count; i++) {
        tg_free(reader->allocator, gltf.buffers.items[i].data);
    }
    TG_RELEASE(reader->allocator, &gltf.buffers);
    TG_RELEASE(reader->allocator, &gltf.mappings);
    tg_map_release(reader->allocator, &gltf.buffer_slots);
    tg_map_release(reader->allocator, &gltf.material_slots);
    tg_map_release(reader->allocator, &gltf.texture_slots);
    tg_json_release(&json);
    return read;
}
