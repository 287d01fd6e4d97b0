/* Maps, skins and tint masks. The expected values are worked out from the glTF specification's formulas. */
#include "models/subject.h"

#include "cli/run.h"

#include <stdlib.h>
#include <unistd.h>

static subject *s; /* one for most tests, so that its programs are linked once */
static const throng_light flat = {.sky = {1, 1, 1}, .ground = {1, 1, 1}};

static double to_linear(double byte) {
    return byte / 255 <= 0.04045 ? byte / 255 / 12.92 : pow((byte / 255 + 0.055) / 1.055, 2.4);
}

static uint8_t to_byte(double light) {
    light = fmin(light, 1);
    return (uint8_t)lround(255 * (light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055));
}

static throng_color lit(double r, double g, double b) {
    return throng_rgba(to_byte(r), to_byte(g), to_byte(b), 255);
}

static throng_color grey(double light) {
    return lit(light, light, light);
}

#define expect(x, y, color) \
    assert_pixel_near(subject_draw(s, 0), (int)(((x) + 2) * 16), (int)((2 - (y)) * 16), color, 2)

static picture halves(throng_color left, throng_color right) {
    picture made = solid_picture(2, 1, left);
    *pixel_at(made, 1, 0) = right;
    return made;
}

/* Starts a model in a folder of its own. Texture n is the file n.png, with the nearest filter. */
static test_path add_pictures(glb *file, const picture *pictures, size_t count) {
    test_path folder = scratch_folder();
    glb_add(file, "samplers", "{'magFilter':9728}");
    for (size_t i = 0; i < count; i++) {
        write_png(path_of("%s/%zu.png", folder.text, i).text, pictures[i]);
        glb_add(file, "textures", "{'source':%d,'sampler':0}", glb_add(file, "images", "{'uri':'%zu.png'}", i));
    }
    return folder;
}

static test_path save_in(glb *file, test_path folder) {
    test_path path = path_of("%s/model.glb", folder.text);
    require(glb_save(file, path.text));
    return path;
}

static void show(const char *path, const throng_bake_desc *bake) {
    s = s ? s : subject_open(save_figure().text, NULL);
    s->pass = (throng_crowd_pass){.light = &flat};
    scene_take_log(s->scene);
    subject_load(s, path, bake);
}

static test_path save_square(const char *material, float uv_size, const picture *pictures, size_t count) {
    glb file = {0};
    test_path folder = add_pictures(&file, pictures, count);
    glb_add(&file, "materials", "{'name':'cloth',%s}", material);
    glb_add(&file, "nodes", "{'mesh':%d}", add_square_mesh(&file, uv_size, ",'material':0"));
    return save_in(&file, folder);
}

#define PICTURES(...) (picture[]){__VA_ARGS__}, sizeof((picture[]){__VA_ARGS__}) / sizeof(picture)
#define MATTE "'pbrMetallicRoughness':{'metallicFactor':0}"
#define TEXTURED "'pbrMetallicRoughness':{'metallicFactor':0,'baseColorTexture':{'index':0}}"

#define GLOWING \
    "'pbrMetallicRoughness':{'metallicFactor':0,'baseColorFactor':[0,0,0,1]},'emissiveFactor':[1,1,1],'" \
    "emissiveTexture':{'index':0}"

static double matte_sun(double cosine) {
    return fmax((cosine + 0.15) / 1.15, 0);
}

TEST(a_normal_map_is_data_with_x_right_and_y_up_however_it_is_turned) {
    picture bumps = halves(throng_rgba(218, 128, 218, 255), throng_rgba(128, 218, 218, 255));
    show(save_square(MATTE ",'doubleSided':true,'normalTexture':{'index':0,'scale':0.5}", 1, PICTURES(bumps)).text,
         NULL);
    double tilt = 0.5 / sqrt(1.25);
    throng_light sun = {.to_sun = {1, 0, 0}, .sun = {1, 1, 1}};
    s->pass.light = &sun;
    expect(-0.5, 0, grey(matte_sun(tilt)));
    expect(0.5, 0, grey(matte_sun(0)));
    sun.to_sun = (throng_vec3){0, 1, 0};
    expect(0.5, 0, grey(matte_sun(tilt)));
    s->one.transform.scale.x = -1;
    expect(-0.5, 0, grey(matte_sun(tilt)));
    sun.to_sun = (throng_vec3){-1, 0, 0};
    expect(0.5, 0, grey(matte_sun(tilt)));

    /* From behind, the whole normal is reversed. */
    s->one.transform.scale.x = 1;
    s->one.transform.rotation = throng_turn((throng_vec3){0, 1, 0}, (float)M_PI);
    sun.to_sun = (throng_vec3){1, 0, 0};
    expect(0.5, 0, grey(matte_sun(tilt)));
    assert_string_equal(s->scene->log.text, "");
}

TEST(emission_is_srgb_and_occlusion_dims_only_the_ambient_light) {
    show(save_square(MATTE ",'emissiveFactor':[0.5,0.25,0],'emissiveTexture':{'index':0},'occlusionTexture':{'index':0,"
                           "'strength':0.5},"
                           "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':2}}",
                     1, PICTURES(halves(throng_rgba(128, 200, 255, 0), BLACK)))
             .text,
         NULL);
    throng_light light = {.to_sun = {0, 0, 1}};
    s->pass.light = &light;
    expect(-0.5, 0, lit(to_linear(128), to_linear(200) / 2, 0));
    light.sun = (throng_vec3){0.2F, 0.2F, 0.2F};
    light.sky = light.ground = (throng_vec3){0.4F, 0.4F, 0.4F};
    double plain = 0.2 + 0.4 * (1 + 0.5 * (128.0 / 255 - 1));
    expect(-0.5, 0, lit(plain + to_linear(128), plain + to_linear(200) / 2, plain));
    expect(0.5, 0, grey(0.2 + 0.4 * 0.5));
}

/* Appendix B's specular BRDF, times pi and the cosine, for a normal along z. */
static double highlight(double roughness, throng_vec3 view, throng_vec3 sun) {
    double a2 = pow(roughness, 4), nv = (double)view.z, nl = (double)sun.z;
    double nh = (double)tg_direction(tg_add(view, sun), view).z;
    double distribution = a2 / (M_PI * pow(nh * nh * (a2 - 1) + 1, 2));
    return M_PI * nl * distribution * 0.5 / (nl * sqrt(a2 + (1 - a2) * nv * nv) + nv * sqrt(a2 + (1 - a2) * nl * nl));
}

TEST(metal_and_roughness_give_the_specifications_highlight) {
    show(save_square("'pbrMetallicRoughness':{'baseColorFactor':[1,0,1,1],'roughnessFactor':0.75,'"
                     "metallicRoughnessTexture':{'index':0}}",
                     1, PICTURES(halves(throng_rgba(0, 170, 255, 255), throng_rgba(0, 170, 0, 255))))
             .text,
         NULL);
    throng_light light = {.to_sun = {0, 0.6F, 0.8F}, .sun = {0.5F, 0.5F, 0.5F}};
    s->pass.light = &light;
    double shine = 0.5 * highlight(0.5, (throng_vec3){0, 0, 1}, light.to_sun);
    double plastic = 0.96 * 0.5 * matte_sun(0.8) + 0.04 * shine;
    expect(-0.5, 0, lit(shine, 0, shine));
    expect(0.5, 0, lit(plastic, 0.04 * shine, plastic));

    /* With perspective, from (0, 0, 2), each pixel has its own direction to the eye. */
    throng_scene before = s->camera;
    memcpy(s->camera.view_projection, (float[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.01F, -1, 0, 0, 0, 2},
           16 * sizeof(float));
    for (int row = 18; row < 48; row += 9) {
        throng_vec3 view = {2 - 24.5F / 16, ((float)row + 0.5F) / 16 - 2, 2};
        shine = 0.5 * highlight(0.5, tg_direction(view, view), light.to_sun);
        assert_pixel_near(subject_draw(s, 0), 24, row, lit(shine, 0, shine), 2);
    }
    s->camera = before;
}

TEST(the_factors_need_no_map_and_a_material_with_neither_is_matte) {
    throng_light light = {.to_sun = {0, 0.6F, 0.8F}, .sun = {0.5F, 0.5F, 0.5F}};
    double shine = 0.5 * highlight(0.5, (throng_vec3){0, 0, 1}, light.to_sun), matte = 0.5 * matte_sun(0.8);
    double plastic = 0.96 * matte + 0.04 * shine;
    const struct {
        const char *factors;
        throng_color color;
    } cases[] = {{",'roughnessFactor':0.5", lit(shine, 0, shine)},
                 {",'roughnessFactor':0.5,'metallicFactor':0", lit(plastic, 0.04 * shine, plastic)},
                 {"", lit(matte, 0, matte)}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        show(save_square(path_of("'pbrMetallicRoughness':{'baseColorFactor':[1,0,1,1]%s}", cases[i].factors).text, 1,
                         NULL, 0)
                 .text,
             NULL);
        s->pass.light = &light;
        expect(0, 0, cases[i].color);
    }
}

TEST(mips_average_colours_in_linear_light_and_data_as_it_is) {
    picture checks = solid_picture(16, 16, BLACK);
    for (int i = 0; i < 256; i++) {
        checks.pixels[i] = (i + i / 16) % 2 ? WHITE : BLACK;
    }
    const char *const materials[] = {TEXTURED, (MATTE ",'occlusionTexture':{'index':0}"), (GLOWING)};
    for (size_t i = 0; i < COUNT(materials); i++) {
        show(save_square(materials[i], 8, PICTURES(checks)).text, NULL);
        expect(0.3, 0.3, grey(0.5));
    }
}

TEST(each_map_has_its_own_transform_and_a_bad_one_is_left_out) {
    show(save_square(
             "'pbrMetallicRoughness':{'metallicFactor':0,'roughnessFactor':1,'metallicRoughnessTexture':{'index':1,'"
             "texCoord':1},'baseColorTexture':{'index':0,'extensions':{'KHR_texture_"
             "transform':{'scale':[2,1]}}}},"
             "'occlusionTexture':{'index':1,'extensions':{'KHR_texture_transform':{'offset':[0.5,0]}}},"
             "'normalTexture':{'index':7},'emissiveFactor':[0,0,0.25],'emissiveTexture':{'index':0,'texCoord':2}",
             1, PICTURES(halves(RED, GREEN), halves(WHITE, BLACK)))
             .text,
         NULL);
    expect(-0.75, 0, BLACK);
    expect(0.25, 0, RED);
    expect(0.75, 0, GREEN);
    assert_contains(s->scene->log.text, "normalTexture: it is left out");
    assert_contains(s->scene->log.text, "third set of texture coordinates");
    assert_int_equal(s->scene->log.errors, 0);
}

static uint32_t skin(const char *name) {
    uint32_t number;
    require_that(throng_find_skin(s->context, s->model, name, &number) == THRONG_OK, "%s", s->scene->log.text);
    return number;
}

/* A square of five vertices, whose first u runs to the right, and its second downwards. */
static int add_square_of_two_uvs(glb *file, const char *more) {
    int positions = glb_floats(file, (float[]){0, 0, 0, -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0}, 5, 3);
    int normals = glb_floats(file, (float[]){0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 5, 3);
    int first = glb_floats(file, (float[]){0.5F, 0.5F, 0, 1, 1, 1, 1, 0, 0, 0}, 5, 2);
    int second = glb_floats(file, (float[]){0.5F, 0.5F, 1, 1, 1, 0, 0, 0, 0, 1}, 5, 2);
    int fan = glb_accessor(file, (uint8_t[]){0, 1, 2, 3, 4, 1}, 6, 1, GLB_UNSIGNED_BYTE);
    return glb_add(file, "meshes",
                   "{'primitives':[{'attributes':{'POSITION':%d,'NORMAL':%d,'TEXCOORD_0':%d,'TEXCOORD_1':%d},"
                   "'indices':%d,'mode':6,'material':0%s}]}",
                   positions, normals, first, second, fan, more);
}

TEST(a_map_on_a_second_uv_set_is_drawn_stored_and_exported) {
    glb file = {.extensions = "\"KHR_materials_variants\":{\"variants\":[{\"name\":\"swapped\"}]}"};
    test_path folder = add_pictures(&file, PICTURES(halves(RED, GREEN), halves(WHITE, BLACK)));
    glb_add(&file, "materials",
            "{" TEXTURED ",'occlusionTexture':{'index':1,'texCoord':1,"
            "'extensions':{'KHR_texture_transform':{'offset':[0.5,0]}}}}");
    glb_add(&file, "materials",
            "{'pbrMetallicRoughness':{'metallicFactor':0,'baseColorTexture':{'index':0,'texCoord':1}},"
            "'occlusionTexture':{'index':1}}");
    glb_add(&file, "nodes", "{'mesh':%d}",
            add_square_of_two_uvs(
                &file, ",'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}"));
    test_path source = save_in(&file, folder), out = scratch_folder();
    const test_path ways[] = {source, path_of("%s.throng", source.text), path_of("%s/model.gltf", out.text)};
    throng_succeeds("bake", source.text, "-o", ways[1].text);
    throng_succeeds("export", source.text, "-o", out.text);
    for (size_t way = 0; way < COUNT(ways); way++) {
        show(ways[way].text, NULL);
        expect(-0.8, 0.2, BLACK);
        expect(0.8, 0.2, BLACK);
        expect(-0.8, -0.2, RED);
        expect(0.8, -0.2, GREEN);
        if (way < 2) {
            s->one.outfit.skin = skin("swapped");
            expect(-0.8, 0.2, RED);
            expect(-0.8, -0.2, GREEN);
            expect(0.8, 0.2, BLACK);
        }
        assert_string_equal(s->scene->log.text, "");
    }
}

TEST(a_models_sprites_take_the_second_uv_set) {
    glb file = {0};
    test_path folder = add_pictures(&file, PICTURES(solid_picture(1, 1, BLACK), halves(RED, GREEN)));
    glb_add(&file, "materials",
            "{" TEXTURED ",'emissiveFactor':[1,1,1],'emissiveTexture':{'index':1,'texCoord':1},'doubleSided':true}");
    glb_add(&file, "nodes", "{'mesh':%d}", add_square_of_two_uvs(&file, ""));
    test_path sheet = path_of("%s/out.sheet.json", folder.text);
    throng_succeeds("sprites", save_in(&file, folder).text, "-o", sheet.text, "--size", "32", "--pitch", "0",
                    "--directions", "1");
    scene *flat_scene = scene_open(NULL, 64, 64);
    throng_sprite sprite = image_sprite(throng_load_image(flat_scene->context, sheet.text), 32, 32); /* by its feet */
    picture drawn = scene_draw(flat_scene, &sprite, 1);
    throng_color top = *pixel_at(drawn, 26, 8), bottom = *pixel_at(drawn, 26, 26);
    require_that(top.r == 255 && top.g < 128 && bottom.g == 255 && bottom.r < 128, "%d %d above, and %d %d below",
                 top.r, top.g, bottom.r, bottom.g);
    scene_close(flat_scene);
}

TEST(an_export_stays_unlit_or_keeps_its_emissive_strength) {
    const char *const materials[] = {TEXTURED ",'extensions':{'KHR_materials_unlit':{}}", GLOWING
                                     ",'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':3}}"};
    for (size_t i = 0; i < COUNT(materials); i++) {
        test_path out = scratch_folder();
        throng_succeeds("export", save_square(materials[i], 1, PICTURES(solid_picture(1, 1, grey(0.2)))).text, "-o",
                        out.text);
        show(path_of("%s/model.gltf", out.text).text, NULL);
        s->pass.light = &(throng_light){0};
        expect(0, 0, grey(i ? 0.6 : 0.2));
    }
}

TEST(a_ray_passes_through_holes_on_the_second_uv_set) {
    glb file = {.extensions = "\"KHR_materials_variants\":{\"variants\":[{\"name\":\"torn\"}]}"};
    test_path folder = add_pictures(&file, PICTURES(halves(RED, CLEAR)));
    glb_add(&file, "materials", "{" TEXTURED "}");
    glb_add(&file, "materials",
            "{'alphaMode':'MASK','pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':1}}}");
    glb_add(&file, "nodes", "{'mesh':%d}",
            add_square_of_two_uvs(
                &file, ",'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]}]}}"));
    show(save_in(&file, folder).text, NULL);
    s->one.outfit.skin = skin("torn");
    picture drawn = subject_draw(s, 0);
    for (int corner = 0; corner < 4; corner++) {
        throng_ray ray = {{corner & 1 ? 0.6F : -0.6F, corner & 2 ? 0.4F : -0.4F, 1}, {0, 0, -1}};
        throng_member_hit hit;
        assert_int_equal(throng_pick_member(s->context, s->crowd, ray, 0, &hit), THRONG_OK);
        assert_int_equal(seen_at(drawn, ray.origin.x, ray.origin.y).a > 0, ray.origin.y > 0);
        assert_int_equal(hit.member.id != 0, ray.origin.y > 0);
    }
}

TEST(a_normal_map_on_the_second_uv_set_takes_its_tangents_from_that) {
    glb file = {0};
    test_path folder =
        add_pictures(&file, PICTURES(solid_picture(1, 1, WHITE), solid_picture(1, 1, throng_rgba(218, 128, 218, 255))));
    glb_add(&file, "materials", "{" TEXTURED ",'normalTexture':{'index':1,'texCoord':1}}");
    glb_add(&file, "nodes", "{'mesh':%d}", add_square_of_two_uvs(&file, ""));
    show(save_in(&file, folder).text, NULL);
    throng_light sun = {.to_sun = {0, -1, 0}, .sun = {1, 1, 1}};
    s->pass.light = &sun;
    expect(0.5, 0, grey(matte_sun(sqrt(0.5))));
}

/* Red and green, with the variants "night" (another picture, of another size), "gold" (a colour alone), "shifted" (the
 * first picture, moved by half) and "torn" (with a hole). */
static test_path save_wardrobe(void) {
    glb file = {.extensions = "\"KHR_materials_variants\":{\"variants\":[{\"name\":\"night\"},{\"name\":\"gold\"},{"
                              "\"name\":\"shifted\"},{\"name\":\"torn\"}]}"};
    test_path folder =
        add_pictures(&file, PICTURES(halves(RED, GREEN), solid_picture(8, 4, BLUE), halves(CLEAR, WHITE)));
    glb_add(&file, "materials", "{'name':'cloth'," TEXTURED "}");
    glb_add(&file, "materials", "{'pbrMetallicRoughness':{'baseColorTexture':{'index':1}}}");
    glb_add(&file, "materials", "{'pbrMetallicRoughness':{'baseColorFactor':[1,0.5,0,1]}}");
    glb_add(&file, "materials",
            "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{'offset':[0."
            "5,0]}}}}}");
    glb_add(&file, "materials", "{'alphaMode':'MASK','pbrMetallicRoughness':{'baseColorTexture':{'index':2}}}");
    glb_add(&file, "nodes", "{'mesh':%d}",
            add_square_mesh(
                &file, 1,
                ",'material':0,'extensions':{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[0]},"
                "{'material':2,'variants':[1]},{'material':3,'variants':[2]},{'material':4,'variants':[3]}]}}"));
    return save_in(&file, folder);
}

TEST(members_wear_different_variants_in_one_draw_loose_or_baked) {
    test_path source = save_wardrobe();
    test_path baked = path_of("%s.throng", source.text);
    throng_succeeds("bake", source.text, "-o", baked.text);
    const struct {
        const char *skin;
        throng_color left, right;
    } cases[] = {{"default", RED, GREEN},
                 {"night", BLUE, BLUE},
                 {"gold", lit(1, 0.5, 0), lit(1, 0.5, 0)},
                 {"shifted", GREEN, RED},
                 {"torn", CLEAR, WHITE}};
    for (int way = 0; way < 2; way++) {
        show(way ? baked.text : source.text, NULL);
        s->one.transform.position.x = 100;
        for (size_t i = 0; i < COUNT(cases); i++) {
            throng_individual one = throng_individual_at(0, 1 - (float)i / 2, 0);
            one.transform.scale.y = 0.2F;
            one.outfit.skin = skin(cases[i].skin);
            throng_add_member(s->context, s->crowd, &one);
        }
        for (size_t i = 0; i < COUNT(cases); i++) {
            expect(-0.5, 1 - (double)i / 2, cases[i].left);
            expect(0.5, 1 - (double)i / 2, cases[i].right);
        }
        assert_int_equal(throng_get_crowd_stats(s->context, s->crowd).draws, 1);
    }
}

static test_path save_picture(picture source) {
    test_path path = path_of("%s/picture.png", scratch_folder().text);
    write_png(path.text, source);
    return path;
}

TEST(pictures_make_skins_and_a_mask_limits_the_tint) {
    test_path model = save_square(TEXTURED, 1, PICTURES(solid_picture(1, 1, WHITE)));
    test_path yellow = save_picture(solid_picture(3, 3, YELLOW));
    test_path mask = save_picture(halves(BLACK, WHITE));
    test_path faint = save_picture(halves(throng_rgba(255, 255, 255, 0), throng_rgba(51, 51, 51, 255)));
    throng_picture_rule rules[] = {{faint.text, THRONG_SURFACE_TINT_MASK, "cl*", "desert"},
                                   {yellow.text, THRONG_SURFACE_BASE_COLOR, NULL, "desert"},
                                   {mask.text, THRONG_SURFACE_TINT_MASK, NULL, NULL},
                                   {0}};
    show(model.text, &(throng_bake_desc){.pictures = rules});
    s->one.tint = RED;
    expect(-0.5, 0, WHITE);
    expect(0.5, 0, RED);
    s->one.outfit.skin = skin("desert");
    expect(-0.5, 0, YELLOW);
    expect(0.5, 0, lit(1, 0.8, 0));

    rules[0].material = "clothe";
    show(model.text, &(throng_bake_desc){.pictures = rules});
    assert_int_equal(throng_get_model_info(s->context, s->model, &s->info), THRONG_ERROR_NOT_FOUND);
    assert_contains(s->scene->log.text, "did you mean \"cloth\"?");
}

TEST(a_material_knows_its_surface_and_samples_its_maps) {
    glb file = {0};
    test_path folder =
        add_pictures(&file, PICTURES(halves(throng_rgba(51, 102, 204, 255), throng_rgba(153, 153, 153, 255))));
    glb_add(&file, "materials", "{'name':'skin'}");
    glb_add(&file, "materials",
            "{'name':'mail','normalTexture':{'index':0},'occlusionTexture':{'index':0},'emissiveTexture':{'index':0},"
            "'emissiveFactor':[0.1,0.1,0.1],'pbrMetallicRoughness':{'metallicFactor':0.5,'metallicRoughnessTexture':{'"
            "index':0}}}");
    glb_add(&file, "nodes", "{'translation':[0,1,0],'mesh':%d}", add_square_mesh(&file, 1, ",'material':0"));
    glb_add(&file, "nodes", "{'translation':[0,-1,0],'mesh':%d}", add_square_mesh(&file, 1, ",'material':1"));
    show(save_in(&file, folder).text, NULL);
    picture plain = subject_draw(s, 0);
    s->pass.material = throng_create_material(
        s->context, "test",
        "uniform int mail;\n"
        "#ifdef THRONG_CROWD\n"
        "vec3 vertex(ThrongVertex v) { return v.world + vec3(v.custom.y * float(throng_surface().index), 0.0, 0.0); }\n"
        "vec4 pixel(ThrongPixel p) {\n"
        "    ThrongSurface s = throng_surface();\n"
        "    vec2 other = vec2(1.0 - p.uv.x, p.uv.y);\n"
        "    if (p.bits == 0u) return vec4(throng_shade(s, 1.0), 1.0);\n"
        "    if (s.index != uint(mail)) return vec4(s.metallic, s.roughness, s.normal.z, 1.0);\n"
        "    if (p.bits == 1u) return vec4(s.occlusion, s.roughness, s.metallic, 1.0);\n"
        "    if (p.bits == 2u) return vec4(throng_sample_emissive(other).rgb, 1.0);\n"
        "    return vec4(throng_sample_occlusion(other).r, throng_sample_metal_roughness(other).g, "
        "throng_sample_normal(other).b, 1.0);\n"
        "}\n"
        "#else\n"
        "vec4 pixel(ThrongPixel p) { return p.color; }\n"
        "#endif\n");
    require_that(s->pass.material.id, "%s", s->scene->log.text);
    uint32_t mail;
    require(throng_find_surface(s->context, s->model, "mail", &mail) == THRONG_OK);
    throng_set_uniform(s->context, s->pass.material, "mail", THRONG_UNIFORM_INT, &mail, 1);
    assert_picture_near(subject_draw(s, 0), plain, 1, "throng_shade");
    s->one.custom.bits = 1;
    expect(-0.5, 1, throng_rgba(0, 255, 255, 255));
    expect(-0.5, -1, throng_rgba(51, 102, 102, 255));
    for (s->one.custom.bits = 2; s->one.custom.bits <= 3; s->one.custom.bits++) {
        expect(0.5, -1, throng_rgba(51, 102, 204, 255));
    }
    s->one.custom.values[1] = 1;
    expect(-0.5, -1, CLEAR);
    expect(-0.5, 1, throng_rgba(0, 255, 255, 255));
    assert_int_equal(throng_find_surface(s->context, s->model, "male", &mail), THRONG_ERROR_NOT_FOUND);
    throng_destroy_material(s->context, s->pass.material);
}

static test_path folder_of(test_path file) {
    *strrchr(file.text, '/') = 0;
    return file;
}

TEST(a_mod_replaces_a_packed_map) {
    test_path art = folder_of(save_square(GLOWING, 1, PICTURES(solid_picture(2, 2, RED))));
    test_path pack = path_of("%s/art.throng", scratch_folder().text), mod = scratch_folder();
    throng_succeeds("pack", art.text, "-o", pack.text);
    write_png(path_of("%s/0.png", mod.text).text, solid_picture(5, 3, GREEN));
    show(save_figure().text, NULL);
    throng_add_mount(s->context, &(throng_mount_desc){.path = pack.text, .at = "dlc"});
    show("dlc/model.glb", NULL);
    expect(0, 0, RED);
    throng_add_mount(s->context, &(throng_mount_desc){.path = mod.text, .at = "dlc", .priority = 1});
    throng_wait_for_sheet(s->context, throng_model_sheet(s->model));
    expect(0, 0, GREEN);
}

TEST(a_saved_map_reloads_and_counts_against_the_budget) {
    if (s) {
        subject_close(s);
    }
    test_path model = save_square(GLOWING, 1, PICTURES(solid_picture(2, 2, RED)));
    test_path map = path_of("%s/0.png", folder_of(model).text);
    s = subject_open_in(&(throng_desc){.budgets.gpu_bytes = 4 << 20}, model.text, NULL);
    expect(0, 0, RED);
    uint64_t before = throng_get_stats(s->context).gpu_bytes;
    write_png(map.text, solid_picture(256, 256, GREEN));
    for (int frame = 0; !colors_near(seen_at(subject_draw(s, 0), 0, 0), GREEN, 1); frame++) {
        require(frame < 1500);
        usleep(10000);
    }
    assert_near(throng_get_stats(s->context).gpu_bytes - before, 256 * 256 * 4 * 4 / 3.0, 4096);
    subject_load(s, save_square(GLOWING, 1, PICTURES(solid_picture(1024, 1024, BLUE))).text, NULL);
    subject_draw(s, 0);
    assert_int_equal(s->drawn, THRONG_ERROR_LIMIT);
    assert_contains(scene_take_log(s->scene).text, "smaller textures");
    subject_close(s);
    s = NULL;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_normal_map_is_data_with_x_right_and_y_up_however_it_is_turned),
        cmocka_unit_test(emission_is_srgb_and_occlusion_dims_only_the_ambient_light),
        cmocka_unit_test(metal_and_roughness_give_the_specifications_highlight),
        cmocka_unit_test(the_factors_need_no_map_and_a_material_with_neither_is_matte),
        cmocka_unit_test(a_map_on_a_second_uv_set_is_drawn_stored_and_exported),
        cmocka_unit_test(a_ray_passes_through_holes_on_the_second_uv_set),
        cmocka_unit_test(a_normal_map_on_the_second_uv_set_takes_its_tangents_from_that),
        cmocka_unit_test(a_models_sprites_take_the_second_uv_set),
        cmocka_unit_test(an_export_stays_unlit_or_keeps_its_emissive_strength),
        cmocka_unit_test(mips_average_colours_in_linear_light_and_data_as_it_is),
        cmocka_unit_test(each_map_has_its_own_transform_and_a_bad_one_is_left_out),
        cmocka_unit_test(members_wear_different_variants_in_one_draw_loose_or_baked),
        cmocka_unit_test(pictures_make_skins_and_a_mask_limits_the_tint),
        cmocka_unit_test(a_material_knows_its_surface_and_samples_its_maps),
        cmocka_unit_test(a_mod_replaces_a_packed_map),
        cmocka_unit_test(a_saved_map_reloads_and_counts_against_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
