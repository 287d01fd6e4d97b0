/* throng export. Models are decoded here as docs/export.md says, with none of the library's code. */
#include "shop.h"

#include <jansson.h>
#include <math.h>
#include <spng.h>

static void expect_atlas(const char *folder) {
    scene *s = scene_open(NULL, TILE_ROOM, TILE_ROOM);
    mount_path(s, folder);
    for (int i = 0; i < TILES + 3; i++) {
        throng_sheet sheet = throng_load_sheet(s->context, i < TILES ? "tiles.json" : "people/hero.json");
        test_path name = i < TILES ? path_of("t%d", i) : path_of("%c", 'a' + i - TILES);
        picture art = i < TILES ? tile_art(i) : hero_art(i - TILES);
        picture canvas = solid_picture(TILE_ROOM, TILE_ROOM, CLEAR);
        picture_paste(canvas, 8 - art.width / 2, 8 - art.height / 2, art);
        throng_sprite sprite = image_sprite(throng_find_image(s->context, sheet, name.text), 8, 8);
        assert_picture(scene_draw(s, &sprite, 1), canvas);
    }
    throng_clip_info walk;
    throng_get_clip_info(
        s->context, throng_find_clip(s->context, throng_load_sheet(s->context, "people/hero.json"), "walk"), &walk);
    assert_int_equal(walk.frame_count, 3);
    scene_close(s);
}

TEST(atlases_read_back_to_the_same_pixels) {
    shop made = open_shop();
    test_path one = path_of("%s/one/page", made.folder.text);
    test_path many = path_of("%s/many", made.folder.text);
    throng_succeeds("export", made.art.text, "-o", one.text);
    expect_atlas(one.text);
    throng_succeeds("pack", made.art.text, "-o", made.pack.text);
    assert_contains(throng_succeeds("export", made.pack.text, "-o", many.text, "--page-size", "32").out, "tiles.3.png");
    expect_atlas(many.text);
    throng_fails(1, "the art itself is here", "export", made.art.text, "-o", made.art.text);
}

static test_path folder;

static double number_at(const json_t *array, size_t index) {
    return json_number_value(json_array_get(array, index));
}

static size_t count_at(const json_t *object, const char *key) {
    return (size_t)json_number_value(json_object_get(object, key));
}

static test_path file_at(const json_t *object, const char *key) {
    return path_of("%s/%s", folder.text, json_string_value(json_object_get(object, key)));
}

typedef struct quad {
    double v[4];
} quad;

/* Zero where there is no such picture. */
static quad texel(const json_t *description, const char *name, size_t frame, size_t item) {
    const json_t *texture = json_object_get(json_object_get(description, "textures"), name);
    quad value = {{0}};
    if (!texture) {
        return value;
    }
    size_t size;
    uint8_t *file = read_file(file_at(texture, "file").text, &size);
    size_t bytes = count_at(texture, "width") * count_at(texture, "height") * 8;
    uint16_t *texels = malloc(bytes);
    spng_ctx *decoder = spng_ctx_new(0);
    require(texels && file[24] == 16 && !spng_set_png_buffer(decoder, file, size) &&
            !spng_decode_image(decoder, texels, bytes, SPNG_FMT_RGBA16, 0));
    for (size_t c = 0; c < 4; c++) {
        double low = number_at(json_object_get(texture, "min"), c);
        double stored = texels[(frame * count_at(description, "texels_per_frame") + item) * 4 + c] / 65535.0;
        value.v[c] = low + stored * (number_at(json_object_get(texture, "max"), c) - low);
    }
    spng_ctx_free(decoder);
    free(texels);
    free(file);
    return value;
}

static quad attribute(const json_t *gltf, const char *name, size_t floats, size_t vertex) {
    const json_t *mesh = json_array_get(json_object_get(gltf, "meshes"), 0);
    const json_t *names = json_object_get(json_array_get(json_object_get(mesh, "primitives"), 0), "attributes");
    require(json_object_get(names, name));
    const json_t *accessor = json_array_get(json_object_get(gltf, "accessors"), count_at(names, name));
    const json_t *view = json_array_get(json_object_get(gltf, "bufferViews"), count_at(accessor, "bufferView"));
    size_t size;
    uint8_t *buffer = read_file(file_at(json_array_get(json_object_get(gltf, "buffers"), 0), "uri").text, &size);
    float values[4] = {0};
    require(vertex < count_at(accessor, "count"));
    memcpy(values, buffer + count_at(view, "byteOffset") + vertex * floats * 4, floats * 4);
    free(buffer);
    return (quad){{(double)values[0], (double)values[1], (double)values[2], (double)values[3]}};
}

static quad cross(quad a, quad b) {
    return (quad){
        {a.v[1] * b.v[2] - a.v[2] * b.v[1], a.v[2] * b.v[0] - a.v[0] * b.v[2], a.v[0] * b.v[1] - a.v[1] * b.v[0]}};
}

static quad move_by_bone(const json_t *description, size_t frame, size_t bone, quad p) {
    const json_t *facts = json_array_get(json_object_get(description, "bones"), bone);
    for (size_t c = 0; c < 3; c++) {
        p.v[c] = (p.v[c] - number_at(json_object_get(facts, "pivot"), c)) *
                 json_number_value(json_object_get(facts, "unit"));
    }
    quad s = texel(description, "scale", frame, bone);
    quad h = texel(description, "shear", frame, bone);
    quad q = texel(description, "rotation", frame, bone);
    quad moved = texel(description, "position", frame, bone);
    p = (quad){
        {s.v[0] * p.v[0] + h.v[0] * p.v[1] + h.v[1] * p.v[2], s.v[1] * p.v[1] + h.v[2] * p.v[2], s.v[2] * p.v[2]}};
    quad once = cross(q, p);
    quad twice = cross(q, once);
    for (size_t c = 0; c < 3; c++) {
        moved.v[c] += p.v[c] + 2 * (q.v[3] * once.v[c] + twice.v[c]);
    }
    return moved;
}

static quad pose_vertex(const json_t *description, const json_t *gltf, size_t frame, size_t vertex) {
    if (strcmp(json_string_value(json_object_get(description, "encoding")), "vertex") == 0) {
        return texel(description, "position", frame, (size_t)attribute(gltf, "_VERTEX", 1, vertex).v[0]);
    }
    quad bones = attribute(gltf, "_BONES_0", 4, vertex);
    quad weights = attribute(gltf, "_WEIGHTS_0", 4, vertex);
    quad sum = {{0}};
    for (size_t i = 0; i < 4 && weights.v[i] > 0; i++) {
        quad moved = move_by_bone(description, frame, (size_t)bones.v[i], attribute(gltf, "POSITION", 3, vertex));
        for (size_t c = 0; c < 3; c++) {
            sum.v[c] += weights.v[i] * moved.v[c];
        }
    }
    return sum;
}

static void expect_model(const char *mode) {
    folder = scratch_folder();
    test_path baked = path_of("%s/rig.throng", folder.text);
    test_path pose = path_of("%s/pose.obj", folder.text);
    throng_succeeds("bake", corpus_path("models/generator/Animation_Skin_01.gltf").text, "--mode", mode, "-o",
                    baked.text);
    throng_succeeds("export", baked.text, "-o", folder.text);
    json_t *description = json_load_file(path_of("%s/rig.json", folder.text).text, 0, NULL);
    json_t *gltf = json_load_file(file_at(description, "mesh").text, 0, NULL);
    require(description && gltf);
    throng_succeeds("check", file_at(description, "mesh").text);

    const json_t *clip = json_array_get(json_object_get(description, "clips"), 0);
    size_t middle = json_array_size(json_object_get(clip, "times")) / 2;
    throng_succeeds("pose", baked.text, "--clip-index", "0", "-o", pose.text, "--time",
                    path_of("%.9f", number_at(json_object_get(clip, "times"), middle)).text);
    size_t size;
    char *text = (char *)read_file(pose.text, &size);
    size_t vertex = 0;
    for (char *at = text; at; at = strchr(at, '\n') ? strchr(at, '\n') + 1 : NULL) {
        if (strncmp(at, "v ", 2) == 0) {
            quad decoded = pose_vertex(description, gltf, count_at(clip, "first_frame") + middle, vertex++);
            at++;
            for (size_t c = 0; c < 3; c++) {
                assert_near(decoded.v[c], strtod(at, &at), 0.001);
            }
        }
    }
    assert_true(middle > 0 && vertex > 3);
    free(text);
    json_decref(description);
    json_decref(gltf);
}

TEST(a_model_decodes_to_what_the_shader_poses) {
    expect_model("bone");
    expect_model("vertex");
}

TEST(clips_read_back_with_their_timing_modes_and_parts) {
    test_path art = scratch_folder();
    test_path sheet = path_of("%s/art/a.sheet.json", art.text);
    write_text(sheet.text,
               "{\"throng_sheet\": 1, \"sources\": [{\"path\": \"strip.png\", \"slice\": {\"grid\": [3, 3]}}],"
               "\"images\": {\"0\": {\"pivot\": [1, 0.7], \"markers\": {\"hand\": [1, 2]}}},"
               "\"poses\": {\"both\": [{\"image\": \"0\"}, {\"image\": \"1\", \"rotation\": 30}]},"
               "\"clips\": {\"hit\": {\"mode\": \"once\", \"ms\": 30, \"frames\": [0, 1, 0], \"next\": \"sway\"},"
               "\"sway\": {\"mode\": \"pingpong\", \"repeat\": 3, \"reverse\": true, \"fps\": 24,"
               "\"frames\": [1, {\"pose\": \"both\", \"events\": [\"step\"]}]}}}");
    size_t size;
    uint8_t *strip = read_file(THRONG_SOURCE_DIR "/tests/compat/0.1/files/art/strip.png", &size);
    write_file(path_of("%s/art/strip.png", art.text).text, strip, size);
    free(strip);
    throng_succeeds("export", sheet.text, "-o", path_of("%s/out", art.text).text);
    json_t *before = json_loads(throng_succeeds("info", sheet.text, "--json").out, 0, NULL);
    json_t *after = json_loads(throng_succeeds("info", path_of("%s/out/a.json", art.text).text, "--json").out, 0, NULL);
    const json_t *hit = json_array_get(json_object_get(after, "clips"), 0);
    assert_string_equal(json_string_value(json_object_get(hit, "mode")), "once");
    require(json_number_value(json_object_get(hit, "seconds")) == 0.09);
    require(json_equal(json_object_get(before, "clips"), json_object_get(after, "clips")));
    json_decref(before);
    json_decref(after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(atlases_read_back_to_the_same_pixels),
        cmocka_unit_test(a_model_decodes_to_what_the_shader_poses),
        cmocka_unit_test(clips_read_back_with_their_timing_modes_and_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
