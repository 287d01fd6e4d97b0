/* Sprites with triangles of their own. */
#include "drawing/reference.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 48, MOST_CELLS = 40 };

typedef struct grid {
    throng_vertex vertices[(MOST_CELLS + 1) * (MOST_CELLS + 1)];
    uint16_t indices[MOST_CELLS * MOST_CELLS * 6];
    throng_mesh mesh;
} grid;

/* Covers a box with the whole image. */
static void make_grid(grid *made, int cells, throng_rect box) {
    int count = 0;
    for (int y = 0; y <= cells; y++) {
        for (int x = 0; x <= cells; x++) {
            const float u = (float)x / (float)cells;
            const float v = (float)y / (float)cells;
            const int at = y * (cells + 1) + x;
            made->vertices[at] = (throng_vertex){box.x + u * box.width, box.y + v * box.height, u, v, WHITE};
            const int corners[6] = {at, at + 1, at + cells + 2, at, at + cells + 2, at + cells + 1};
            for (int i = 0; i < 6 && x < cells && y < cells; i++) {
                made->indices[count++] = (uint16_t)corners[i];
            }
        }
    }
    made->mesh = (throng_mesh){made->vertices, made->indices, (cells + 1) * (cells + 1), count};
}

static throng_sprite mesh_sprite(throng_image image, const throng_mesh *mesh, float x, float y) {
    throng_sprite sprite = image_sprite(image, x, y);
    sprite.mesh = mesh;
    return sprite;
}

/* Gives the weights of a triangle's corners at a point, and whether the point is inside. */
static bool weigh(const throng_sprite *sprite, const throng_vertex *corners[3], double x, double y, double weights[3]) {
    double dx[3];
    double dy[3];
    for (int i = 0; i < 3; i++) {
        const throng_vec2 at = art_to_world(sprite, (throng_vec2){corners[i]->x, corners[i]->y});
        dx[i] = (double)at.x - x;
        dy[i] = (double)at.y - y;
    }
    double area = 0;
    for (int i = 0; i < 3; i++) {
        area += weights[i] = dx[(i + 1) % 3] * dy[(i + 2) % 3] - dx[(i + 2) % 3] * dy[(i + 1) % 3];
    }
    for (int i = 0; i < 3; i++) {
        weights[i] /= area;
    }
    return area != 0 && weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0;
}

static void premultiply(throng_color color, double out[4]) {
    const double bytes[4] = {color.r, color.g, color.b, 255};
    for (int i = 0; i < 4; i++) {
        out[i] = bytes[i] / 255 * color.a / 255;
    }
}

/* Paints every triangle at one point, over transparency. */
static throng_color color_at(const throng_sprite *sprite, picture source, double x, double y) {
    const throng_mesh *mesh = sprite->mesh;
    double painted[4] = {0};
    for (int first = 0; first < (mesh->indices ? mesh->index_count : mesh->vertex_count); first += 3) {
        const throng_vertex *corners[3];
        double weights[3];
        for (int i = 0; i < 3; i++) {
            corners[i] = &mesh->vertices[mesh->indices ? mesh->indices[first + i] : first + i];
        }
        if (!weigh(sprite, corners, x, y, weights)) {
            continue;
        }
        double u = 0;
        double v = 0;
        double shade[4] = {0};
        double part[4];
        for (int i = 0; i < 3; i++) {
            u += weights[i] * (double)corners[i]->u * source.width;
            v += weights[i] * (double)corners[i]->v * source.height;
            premultiply(corners[i]->color, part);
            for (int c = 0; c < 4; c++) {
                shade[c] += weights[i] * part[c];
            }
        }
        double tint[4];
        premultiply(sprite->tint, tint);
        premultiply(
            *pixel_at(source, (int)fmin(fmax(u, 0), source.width - 1), (int)fmin(fmax(v, 0), source.height - 1)), part);
        const double alpha = part[3] * shade[3] * tint[3];
        for (int c = 0; c < 4; c++) {
            painted[c] = part[c] * shade[c] * tint[c] + painted[c] * (1 - alpha);
        }
    }
    return (throng_color){(uint8_t)lround(painted[0] * 255), (uint8_t)lround(painted[1] * 255),
                          (uint8_t)lround(painted[2] * 255), (uint8_t)lround(painted[3] * 255)};
}

/* A pixel may have the colour of any point very near its centre. Returns how many are not clear. */
static int check_mesh(picture drawn, const throng_sprite *sprite, picture source, int round) {
    for (int y = 0; y < drawn.height; y++) {
        for (int x = 0; x < drawn.width; x++) {
            bool matches = false;
            for (int i = 4; i < 4 + 9 && !matches; i++) {
                const int column = i % 3 - 1;
                const int row = i / 3 % 3 - 1;
                matches = colors_near(*pixel_at(drawn, x, y),
                                      color_at(sprite, source, x + 0.5 + column / 40.0, y + 0.5 + row / 40.0), 5);
            }
            require_that(matches, "round %d: pixel %d, %d is wrong", round, x, y);
        }
    }
    return drawn.width * drawn.height - count_color(drawn, CLEAR);
}

TEST(a_flat_grid_draws_as_its_sprite_does) {
    static grid flat;
    scene *s = scene_open(NULL, SIDE, SIDE);
    const picture figure = figure_picture(1);
    const throng_image image = scene_image(s, figure);
    static const int cells[] = {1, 3, MOST_CELLS};
    for (size_t i = 0; i < 2 * COUNT(cells); i++) {
        throng_sprite sprite = image_sprite(image, 40, 5);
        sprite.scale_x = sprite.scale_y = 2;
        sprite.flags = THRONG_FLIP_X | (i % 2 ? THRONG_LINEAR : 0);
        sprite.tint = throng_rgba(200, 255, 90, 220);
        const picture expected = scene_draw(s, &sprite, 1);
        make_grid(&flat, cells[i / 2], (throng_rect){0, 0, (float)figure.width, (float)figure.height});
        sprite.mesh = &flat.mesh;
        assert_picture_near(scene_draw(s, &sprite, 1), expected, 2, "case %zu", i);
        assert_int_equal(throng_get_stats(s->context).quads, cells[i / 2] * cells[i / 2]);
        assert_int_equal(throng_get_stats(s->context).draws, 1);
    }
    scene_close(s);
}

TEST(any_triangles_are_painted_in_order_with_their_colours) {
    enum { VERTICES = 6, INDICES = 21 };
    scene *s = scene_open(NULL, SIDE, SIDE);
    const picture pictures[] = {figure_picture(2), patterned_picture(7, 5, 3)};
    const throng_image images[] = {scene_image(s, pictures[0]), scene_image(s, pictures[1])};
    uint64_t seed = 19;
    int painted = 0;
    for (int round = 0; round < 24; round++) {
        throng_vertex vertices[VERTICES];
        uint16_t indices[INDICES];
        for (int i = 0; i < VERTICES; i++) {
            vertices[i] = (throng_vertex){random_float(&seed, -14, 14), random_float(&seed, -14, 14),
                                          random_float(&seed, -0.2F, 1.2F), random_float(&seed, -0.2F, 1.2F),
                                          throng_rgba((uint8_t)random_next(&seed), 255, (uint8_t)random_next(&seed),
                                                      (uint8_t)random_between(&seed, 100, 255))};
        }
        /* So few vertices give shared edges in every position, repeated triangles and some of no area. */
        for (int i = 0; i < INDICES; i++) {
            indices[i] = (uint16_t)random_between(&seed, 0, VERTICES - 1);
        }
        const throng_mesh mesh = {vertices, round % 6 ? indices : NULL, VERTICES, INDICES};
        throng_sprite sprite = mesh_sprite(images[round % 2], &mesh, 24, 24);
        pose_at_random(&sprite, &seed);
        sprite.tint = throng_rgba(255, 200, 255, 240);
        painted += check_mesh(scene_draw(s, &sprite, 1), &sprite, pictures[round % 2], round);
    }
    assert_true(painted > 2000);
    scene_close(s);
}

enum { MIXED = 60 };

/* Meshes and sprites in turn, sorted by y. */
static void make_mixed(scene *s, throng_sprite sprites[MIXED], grid *bent) {
    uint64_t seed = 7;
    make_grid(bent, 4, (throng_rect){-8, -14, 16, 14});
    for (int i = 0; i < bent->mesh.vertex_count; i++) {
        bent->vertices[i].x += 3 * sinf(bent->vertices[i].y / 3);
    }
    for (int i = 0; i < MIXED; i++) {
        sprites[i] = mesh_sprite(scene_image(s, patterned_picture(30, 30, (uint64_t)i)), i % 2 ? &bent->mesh : NULL,
                                 random_float(&seed, 0, SIDE), (float)(i * 37 % MIXED) * SIDE / MIXED);
        sprites[i].scale_x = sprites[i].scale_y = i % 2 ? 1 : 0.25F;
        sprites[i].flags = THRONG_SORT_BY_Y;
    }
}

static int by_y(const void *a, const void *b) {
    return ((const throng_sprite *)a)->y < ((const throng_sprite *)b)->y ? -1 : 1;
}

static picture draw_each_alone(scene *s, throng_sprite sprites[MIXED]) {
    picture drawn = {0};
    qsort(sprites, MIXED, sizeof *sprites, by_y);
    for (int i = 0; i < MIXED; i++) {
        s->view.clear = i == 0;
        drawn = scene_draw(s, &sprites[i], 1);
    }
    return drawn;
}

TEST(meshes_sort_among_sprites_and_actors_in_one_draw) {
    static grid bent;
    scene *s = scene_open(NULL, SIDE, SIDE);
    throng_sprite sprites[MIXED];
    make_mixed(s, sprites, &bent);
    const picture together = scene_draw(s, sprites, MIXED);
    assert_int_equal(throng_get_stats(s->context).draws, 1);

    const throng_stage stage = throng_create_stage(s->context, NULL);
    throng_list *other = throng_create_list(s->context);
    throng_list *list = scene_begin(s);
    throng_begin(other, &s->view);
    for (int i = 0; i < MIXED; i++) {
        if (i % 3) {
            throng_draw_many(i % 3 == 1 ? list : other, &(throng_sprites){.count = 1, .base = &sprites[i]});
        } else {
            assert_true(throng_add_actor(s->context, stage, &sprites[i]).id);
        }
    }
    throng_append(list, other);
    throng_draw_stage(list, stage);
    const picture staged = scene_finish(s);
    assert_int_equal(throng_get_stats(s->context).draws, 1);

    const picture alone = draw_each_alone(s, sprites);
    assert_picture(together, alone);
    assert_picture(staged, alone);
    scene_close(s);
}

TEST(meshes_draw_in_slices_and_from_images_in_pieces) {
    static grid bent;
    static grid fine;
    picture drawn[2];
    for (int tight = 0; tight < 2; tight++) {
        const throng_desc small = {.budgets.gpu_bytes = 160 << 10, .page_size = 64, .max_texture_size = 64};
        scene *s = scene_open(tight ? &small : NULL, SIDE, SIDE);
        throng_sprite sprites[MIXED + 1];
        make_mixed(s, sprites, &bent);
        make_grid(&fine, MOST_CELLS, (throng_rect){0, 0, 30, 9});
        sprites[MIXED] = mesh_sprite(scene_image(s, patterned_picture(90, 27, 9)), &fine.mesh, 3, 30);
        sprites[MIXED].layer = 1;
        drawn[tight] = scene_draw(s, sprites, MIXED + 1);
        assert_int_equal(s->flushed, THRONG_OK);
        assert_int_equal(throng_get_stats(s->context).extra_passes > 0, tight);
        scene_close(s);
    }
    assert_picture(drawn[1], drawn[0]);
}

TEST(a_mesh_is_culled_by_its_vertices_wherever_its_pivot_is) {
    static grid far;
    scene *s = scene_open(NULL, 8, 8);
    const throng_image image = scene_image(s, solid_picture(2, 2, RED));
    const throng_stage stage = throng_create_stage(s->context, NULL);
    make_grid(&far, 1, (throng_rect){5000, 0, 8, 8});
    const throng_sprite sprites[] = {mesh_sprite(image, &far.mesh, -5000, 0), mesh_sprite(image, &far.mesh, 4, 4)};
    for (int frame = 0; frame < 2; frame++) {
        assert_int_equal(count_color(scene_draw(s, sprites, 2), RED), 64);
        assert_int_equal(throng_get_stats(s->context).culled, 1);
    }
    const throng_actor actor = throng_add_actor(s->context, stage, &sprites[0]);
    far.vertices[0].x = NAN; /* the actor has a copy */
    throng_sprite kept;
    assert_int_equal(throng_get_actor(s->context, actor, &kept), THRONG_OK);
    kept.y = 4;
    assert_int_equal(throng_set_actor(s->context, actor, &kept), THRONG_OK);
    throng_draw_stage(scene_begin(s), stage);
    assert_int_equal(count_color(scene_finish(s), RED), 32);
    assert_true(throng_pick_actor(s->context, stage, 0, (throng_vec2){2, 6}, THRONG_HIT_PIXELS).id == actor.id);
    scene_close(s);
}

TEST(a_material_sees_a_mesh_as_it_would_the_sprite) {
    static grid turned;
    scene *s = scene_open(NULL, 16, 16);
    const throng_image image = scene_image(s, solid_picture(8, 8, WHITE));
    const throng_material material = make_material(s, "vec4 pixel(ThrongPixel p) { return vec4(p.tangent.xy * 0.25 + "
                                                      "0.5 + p.tangent.w * 0.125, p.uv.x * p.tint.r, 1.0); }");
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        throng_sprite sprite = image_sprite(image, 12, mirrored ? 12 : 4);
        sprite.material = material;
        sprite.rotation = QUARTER_TURN;
        sprite.flags = mirrored ? THRONG_FLIP_X : 0;
        sprite.tint.r = 128;
        const picture expected = scene_draw(s, &sprite, 1);
        make_grid(&turned, 2, (throng_rect){0, 0, 8, 8});
        for (throng_vertex *vertex = turned.vertices; vertex < turned.vertices + 9; vertex++) {
            const throng_vec2 at = art_to_world(&sprite, (throng_vec2){vertex->x, vertex->y});
            *vertex = (throng_vertex){at.x, at.y, vertex->u, vertex->v, sprite.tint};
        }
        sprite = mesh_sprite(image, &turned.mesh, 0, 0);
        sprite.material = material;
        assert_int_equal(count_color(expected, CLEAR), 256 - 64);
        assert_picture_near(scene_draw(s, &sprite, 1), expected, 1, "mirrored %d", mirrored);
    }
    scene_close(s);
}

TEST(a_material_sees_each_quads_number) {
    static grid flat;
    scene *s = scene_open(NULL, 2, 2);
    make_grid(&flat, 2, (throng_rect){0, 0, 2, 2});
    throng_sprite sprite = mesh_sprite(scene_image(s, solid_picture(1, 1, RED)), &flat.mesh, 0, 0);
    sprite.material =
        make_material(s, "vec4 pixel(ThrongPixel p) { return vec4(float(p.part) / 5.0, 0.0, 0.0, 1.0); }");
    const picture drawn = scene_draw(s, &sprite, 1);
    for (int i = 0; i < 4; i++) {
        assert_pixel(drawn, i % 2, i / 2, throng_rgba((uint8_t)(51 * i), 0, 0, 255));
    }
    scene_close(s);
}

TEST(queries_follow_the_triangles) {
    scene *s = scene_open_null(NULL, 16, 16);
    const picture half = solid_picture(4, 4, RED);
    picture_fill(half, 2, 0, 2, 4, CLEAR);
    const throng_marker_desc hand = {"hand", {1, 2, 0, 0}};
    const throng_frame_desc frame = {.hold = 1, .markers = &hand, .marker_count = 1};
    const throng_sheet sheet = make_sheet(s, &half, 1, &(throng_clip_desc){.frames = &frame, .frame_count = 1}, 1);
    /* The image's x axis runs down, ten times as long, and its y axis runs right, five times. */
    const throng_vertex corners[] = {{0, 0, 0, 0, WHITE}, {0, 40, 1, 0, WHITE}, {20, 0, 0, 1, WHITE}};
    throng_sprite sprite = clip_sprite(throng_find_clip(s->context, sheet, NULL), 100, 200);
    sprite.mesh = &(throng_mesh){.vertices = corners, .vertex_count = 3};
    throng_rect bounds;
    assert_true(throng_get_bounds(s->context, &sprite, 0, &bounds));
    assert_true(bounds.x == 100 && bounds.y == 200 && bounds.width == 20 && bounds.height == 40);
    assert_true(throng_hit(s->context, &sprite, 0, (throng_vec2){102, 215}, THRONG_HIT_PIXELS));
    assert_false(throng_hit(s->context, &sprite, 0, (throng_vec2){102, 225}, THRONG_HIT_PIXELS));
    assert_true(throng_hit(s->context, &sprite, 0, (throng_vec2){102, 225}, THRONG_HIT_BOUNDS));
    assert_false(throng_hit(s->context, &sprite, 0, (throng_vec2){115, 225}, THRONG_HIT_BOUNDS));
    throng_marker marker;
    assert_int_equal(throng_get_markers(s->context, &sprite, 0, throng_intern(s->context, "hand"), &marker, 1), 1);
    assert_float_equal(marker.position.x, 110, 0.001);
    assert_float_equal(marker.position.y, 210, 0.001);
    assert_float_equal(marker.rotation, QUARTER_TURN, 0.001);
    assert_true(marker.mirrored);
    scene_close(s);
}

TEST(a_faulty_mesh_names_its_cause_and_the_rest_draws) {
    static const uint16_t indices[] = {0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 3};
    const throng_vertex good[] = {{0, 0, 0, 0, WHITE}, {8, 0, 1, 0, WHITE}, {0, 8, 0, 1, WHITE}};
    const throng_vertex bad[] = {good[0], {8, 0, NAN, 0, WHITE}, good[2]};
    const struct {
        throng_mesh mesh;
        const char *cause;
    } faults[] = {{{good, indices, 3, 12}, "out of range"}, {{good, indices, 2, 9}, "out of range"},
                  {{good, indices, 3, 4}, "multiple of 3"}, {{bad, indices, 3, 3}, "not finite"},
                  {{NULL, indices, 3, 3}, "NULL vertices"}, {{good, indices, 3, -3}, "negative"},
                  {{good, NULL, 1 << 30, 0}, "65,536"},     {{good, indices, 3, 9}, "transformed parts"}};
    for (size_t i = 0; i < COUNT(faults); i++) {
        scene *s = scene_open(NULL, 8, 8);
        const picture red = solid_picture(2, 2, RED);
        const throng_part_desc parts[] = {throng_part_of(0), throng_part_of(0)};
        const throng_frame_desc frame = {.hold = 1, .parts = parts, .part_count = 2};
        const throng_sheet sheet = make_sheet(s, &red, 1, &(throng_clip_desc){.frames = &frame, .frame_count = 1}, 1);
        throng_sprite sprites[] = {clip_sprite(throng_find_clip(s->context, sheet, NULL), 0, 0),
                                   throng_rect_sprite((throng_rect){6, 6, 2, 2}, GREEN)};
        sprites[0].mesh = &faults[i].mesh;
        const picture drawn = scene_draw(s, sprites, 2);
        assert_int_equal(s->flushed, THRONG_ERROR_ARGUMENT);
        assert_logged_once(s, faults[i].cause);
        assert_int_equal(count_color(drawn, GREEN), 4);
        assert_int_equal(count_color(drawn, CLEAR), 60);
        assert_int_equal(throng_get_stats(s->context).skipped, 1);
        assert_false(throng_hit(s->context, &sprites[0], 0, (throng_vec2){1, 1}, THRONG_HIT_BOUNDS));
        if (i + 1 < COUNT(faults)) {
            assert_logged_once(s, faults[i].cause);
            assert_false(throng_add_actor(s->context, throng_create_stage(s->context, NULL), &sprites[0]).id);
            assert_logged_once(s, faults[i].cause);
        }
        scene_close(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_grid_draws_as_its_sprite_does),
        cmocka_unit_test(any_triangles_are_painted_in_order_with_their_colours),
        cmocka_unit_test(meshes_sort_among_sprites_and_actors_in_one_draw),
        cmocka_unit_test(meshes_draw_in_slices_and_from_images_in_pieces),
        cmocka_unit_test(a_mesh_is_culled_by_its_vertices_wherever_its_pivot_is),
        cmocka_unit_test(a_material_sees_a_mesh_as_it_would_the_sprite),
        cmocka_unit_test(a_material_sees_each_quads_number),
        cmocka_unit_test(queries_follow_the_triangles),
        cmocka_unit_test(a_faulty_mesh_names_its_cause_and_the_rest_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
