/* Living inside someone else's program: their GL state, their mistakes, and other contexts. */
#include "common/gl_call.h"
#include "drawing/reference.h"

#include <math.h>

static const GLenum switches[] = {GL_BLEND,
                                  GL_CULL_FACE,
                                  GL_DEPTH_TEST,
                                  GL_DITHER,
                                  GL_SCISSOR_TEST,
                                  GL_STENCIL_TEST,
                                  GL_SAMPLE_COVERAGE,
                                  GL_RASTERIZER_DISCARD,
                                  GL_POLYGON_OFFSET_FILL,
                                  GL_SAMPLE_ALPHA_TO_COVERAGE};
static const GLenum pixel_stores[] = {
    GL_UNPACK_ALIGNMENT,   GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_IMAGE_HEIGHT,
    GL_UNPACK_SKIP_IMAGES, GL_PACK_ALIGNMENT,    GL_PACK_ROW_LENGTH,  GL_PACK_SKIP_ROWS,     GL_PACK_SKIP_PIXELS};
static const GLenum buffer_targets[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER,
                                        GL_PIXEL_UNPACK_BUFFER, GL_COPY_WRITE_BUFFER};
static const GLenum settings[] = {GL_ACTIVE_TEXTURE,
                                  GL_ARRAY_BUFFER_BINDING,
                                  GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                  GL_PIXEL_PACK_BUFFER_BINDING,
                                  GL_PIXEL_UNPACK_BUFFER_BINDING,
                                  GL_COPY_WRITE_BUFFER_BINDING,
                                  GL_VERTEX_ARRAY_BINDING,
                                  GL_CURRENT_PROGRAM,
                                  GL_DRAW_FRAMEBUFFER_BINDING,
                                  GL_READ_FRAMEBUFFER_BINDING,
                                  GL_RENDERBUFFER_BINDING,
                                  GL_VIEWPORT,
                                  GL_SCISSOR_BOX,
                                  GL_COLOR_WRITEMASK,
                                  GL_COLOR_CLEAR_VALUE,
                                  GL_DEPTH_WRITEMASK,
                                  GL_DEPTH_FUNC,
                                  GL_BLEND_SRC_RGB,
                                  GL_BLEND_DST_RGB,
                                  GL_BLEND_SRC_ALPHA,
                                  GL_BLEND_DST_ALPHA,
                                  GL_BLEND_EQUATION_RGB,
                                  GL_BLEND_EQUATION_ALPHA,
                                  GL_CULL_FACE_MODE};
static const GLenum unit_settings[] = {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING};

enum { UNITS = 16 };

typedef struct gl_state {
    GLenum names[128];
    GLint values[128][4];
    size_t count;
} gl_state;

static void note(gl_state *state, const GLenum *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        state->names[state->count] = names[i];
        GL_CALL(glGetIntegerv)(names[i], state->values[state->count++]);
    }
}

static gl_state read_gl_state(void) {
    gl_state state = {0};
    note(&state, settings, COUNT(settings));
    note(&state, switches, COUNT(switches));
    note(&state, pixel_stores, COUNT(pixel_stores));
    if (!headless_is_gles(scene_gl())) {
        note(&state, (GLenum[]){GL_POLYGON_MODE, GL_COLOR_LOGIC_OP, GL_FRAMEBUFFER_SRGB, GL_UNPACK_SWAP_BYTES}, 4);
    }
    for (GLenum unit = 0; unit < UNITS; unit++) {
        GL_CALL(glActiveTexture)(GL_TEXTURE0 + unit);
        note(&state, unit_settings, COUNT(unit_settings));
    }
    GL_CALL(glActiveTexture)((GLenum)state.values[0][0]);
    return state;
}

static void check_gl_state(const gl_state *before, const char *after_what) {
    gl_state after = read_gl_state();
    for (size_t i = 0; i < before->count; i++) {
        require_that(memcmp(before->values[i], after.values[i], sizeof after.values[i]) == 0,
                     "%s changed 0x%04X from %d to %d", after_what, after.names[i], before->values[i][0],
                     after.values[i][0]);
    }
    assert_no_gl_error();
}

static void make_gl_hostile(void) {
    GLuint names[2];
    GL_CALL(glGenVertexArrays)(1, names);
    GL_CALL(glBindVertexArray)(names[0]);
    GL_CALL(glGenSamplers)(1, names);
    GL_CALL(glSamplerParameteri)(names[0], GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    for (GLuint unit = UNITS; unit-- > 0;) {
        GL_CALL(glBindSampler)(unit, names[0]);
        GL_CALL(glActiveTexture)(GL_TEXTURE0 + (unit + 5) % UNITS);
        for (int array = 0; array < 2; array++) {
            GL_CALL(glGenTextures)(1, &names[1]);
            GL_CALL(glBindTexture)(array ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, names[1]);
        }
    }
    for (size_t i = 0; i < COUNT(buffer_targets); i++) {
        GL_CALL(glGenBuffers)(1, names);
        GL_CALL(glBindBuffer)(buffer_targets[i], names[0]);
    }
    for (size_t i = 0; i < COUNT(switches); i++) {
        GL_CALL(glEnable)(switches[i]);
        GL_CALL(glPixelStorei)(pixel_stores[i], 8);
    }
    GL_CALL(glBlendFuncSeparate)(GL_ZERO, GL_DST_COLOR, GL_DST_ALPHA, GL_ZERO);
    GL_CALL(glBlendEquationSeparate)(GL_MIN, GL_FUNC_SUBTRACT);
    GL_CALL(glCullFace)(GL_FRONT_AND_BACK);
    GL_CALL(glDepthFunc)(GL_NEVER);
    GL_CALL(glStencilFunc)(GL_NEVER, 0, 0);
    GL_CALL(glScissor)(1, 1, 2, 2);
    GL_CALL(glViewport)(3, 3, 5, 5);
    GL_CALL(glColorMask)(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    GL_CALL(glClearColor)(1, 0, 1, 1);
    if (!headless_is_gles(scene_gl())) {
        GL_CALL(glPolygonMode)(GL_FRONT_AND_BACK, GL_LINE);
        GL_CALL(glEnable)(GL_COLOR_LOGIC_OP);
        GL_CALL(glLogicOp)(GL_INVERT);
        GL_CALL(glPixelStorei)(GL_UNPACK_SWAP_BYTES, 1);
    }
}

static void calm_reading(void) {
    GL_CALL(glBindBuffer)(GL_PIXEL_PACK_BUFFER, 0);
    for (size_t i = 0; i < COUNT(pixel_stores); i++) {
        GL_CALL(glPixelStorei)(pixel_stores[i], i % 6 == 0 ? 4 : 0);
    }
}

/* Uploads, grows the atlas, compiles, and draws into a target and from it, checking the host's state after each call.
 */
static picture draw_a_bit_of_everything(bool hostile) {
    tg_error error;
    require(headless_lose_context(scene_gl(), &error));
    scene *s = scene_open(&(throng_desc){.page_size = 64, .mip_levels = 1}, 32, 32);
    if (hostile) {
        make_gl_hostile();
    }
    gl_state before = read_gl_state();
    throng_image target = throng_create_target(s->context, 13, 9);
    check_gl_state(&before, "making a target");
    throng_material material =
        make_material(s, "uniform sampler2D t; vec4 pixel(ThrongPixel p) { return texture(t, p.uv); }");
    check_gl_state(&before, "compiling");
    for (uint64_t frame = 0; frame < 4; frame++) {
        throng_image fresh = scene_image(s, patterned_picture(41, 43, frame));
        throng_set_texture(s->context, material, "t", fresh, 0);
        throng_sprite sprites[] = {image_sprite(fresh, (float)frame * 5, 7), image_sprite(fresh, -30, 20),
                                   image_sprite(target, 2, 1)};
        sprites[0].tint.a = 150;
        sprites[0].flags = THRONG_FLIP_Y | THRONG_LINEAR;
        sprites[1].material = material;
        sprites[1].depth = -1;
        s->view = (throng_view){
            .target = frame ? (throng_image){0} : target, 32, 32, .clear = frame < 2, .clear_color = BLUE};
        scene_begin(s);
        for (size_t i = 0; i < (frame ? 3U : 2U); i++) {
            throng_draw(s->list, &sprites[i]);
        }
        assert_int_equal(throng_flush(s->list), THRONG_OK);
        check_gl_state(&before, "flushing");
        throng_prefetch_image(s->context, scene_image(s, patterned_picture(50, 50, frame)), 0);
        throng_end_frame(s->context);
        check_gl_state(&before, "ending a frame");
    }
    picture read_back = scene_read_target(s, target);
    check_gl_state(&before, "reading a target");
    calm_reading();
    picture drawn = scene_read(s);
    picture_paste(drawn, 19, 23, read_back);
    before = read_gl_state();
    scene_close(s);
    check_gl_state(&before, "destroying");
    require(headless_lose_context(scene_gl(), &error));
    return drawn;
}

static void check_skipped(scene *s, const throng_sprite *bad, throng_result code, int number) {
    throng_sprite sprites[] = {throng_rect_sprite((throng_rect){0, 0, 4, 2}, BLUE), *bad,
                               throng_rect_sprite((throng_rect){0, 2, 4, 2}, BLUE)};
    assert_picture_near(scene_draw(s, sprites, 3), solid_picture(4, 4, BLUE), 0, "case %d", number);
    require_that(s->flushed == code && throng_get_stats(s->context).skipped == 1, "case %d gives %d", number,
                 s->flushed);
}

TEST(numbers_that_are_not_finite_are_reported_once_and_skipped) {
    scene *s = scene_open(NULL, 4, 4);
    throng_sprite good = image_sprite(scene_image(s, solid_picture(4, 4, RED)), 0, 0);
    scene_draw(s, &good, 1);
    throng_sprite bad;
    throng_shape shape;
    throng_affine transform;
    float *const fields[] = {&bad.x,          &bad.y,       &bad.scale_x,        &bad.scale_y,  &bad.rotation,
                             &bad.depth,      &bad.z,       &bad.pivot_offset.y, &shape.size.x, &shape.scroll.y,
                             &shape.region.x, &transform.b, &transform.ty};
    for (int i = 0; i < 3 * (int)COUNT(fields); i++) {
        bad = good;
        shape = (throng_shape){.fill = THRONG_FILL_TILE, .size = {4, 4}};
        transform = (throng_affine){1, 0, 0, 1, 0, 0};
        bad.shape = i / 3 >= 8 ? &shape : NULL;
        bad.transform = i / 3 >= 8 ? &transform : NULL;
        *fields[i / 3] = (float[]){NAN, INFINITY, -INFINITY}[i % 3];
        check_skipped(s, &bad, THRONG_ERROR_ARGUMENT, i);
    }
    bad = good;
    bad.blend = 9;
    check_skipped(s, &bad, THRONG_ERROR_ARGUMENT, -1);
    assert_logged_once(s, "NaN");
    scene_close(s);
}

TEST(stale_and_null_handles_are_reported_once_and_skipped) {
    scene *s = scene_open(NULL, 4, 4);
    picture red = solid_picture(4, 4, RED);
    throng_frame_desc frame = {.hold = 1};
    throng_clip_desc clip = {.frames = &frame, .frame_count = 1};
    throng_sheet sheet = make_sheet(s, &red, 1, &clip, 1);
    throng_sprite sprites[] = {image_sprite(throng_find_image_by_index(s->context, sheet, 0), 0, 0),
                               clip_sprite(throng_find_clip_by_index(s->context, sheet, 0), 0, 0),
                               image_sprite((throng_image){0xFFFFFFF0}, 0, 0), image_sprite(scene_image(s, red), 0, 0),
                               throng_sprite_at(0, 0)};
    sprites[3].material = make_material(s, "vec4 pixel(ThrongPixel p) { return p.color; }");
    scene_draw(s, sprites, 2);
    throng_destroy_sheet(s->context, sheet);
    throng_destroy_material(s->context, sprites[3].material);
    /* What takes their slots must not be drawn for them. */
    throng_sprite heir = clip_sprite(throng_find_clip_by_index(s->context, make_sheet(s, &red, 1, &clip, 1), 0), 0, 0);
    heir.material = make_material(s, "vec4 pixel(ThrongPixel p) { return p.color; }");
    assert_picture(scene_draw(s, &heir, 1), red);
    for (int i = 0; i < 10; i++) {
        check_skipped(s, &sprites[i / 2], THRONG_ERROR_HANDLE, i);
        if (i >= 5 && i % 2) {
            assert_logged_once(s, i == 9 ? "null" : i == 7 ? "material" : "stale");
        }
    }
    scene_close(s);
}

TEST(a_bad_view_is_an_error_and_an_empty_viewport_is_not) {
    scene *s = scene_open(NULL, 4, 4);
    throng_sprite sprite = throng_rect_sprite((throng_rect){0, 0, 4, 4}, RED);
    const struct {
        throng_view view;
        const char *wanted;
    } cases[] = {
        {{.width = 4, .height = 4, .camera.zoom = NAN}, "not finite"},
        {{.width = 0, .height = 4}, "0 x 4"},
        {{.target = scene_image(s, solid_picture(4, 4, RED))}, "target"},
        {{.width = 4, .height = 4, .viewport = {1, 1, 2, 0}}, NULL},
        {{.width = 4, .height = 4, .viewport = {9, -9, 2, 2}, .clear = true, .clear_color = {1, 1, 1, 255}}, NULL}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        throng_begin(s->list, &cases[i].view);
        throng_draw(s->list, &sprite);
        assert_int_equal(throng_flush(s->list) != THRONG_OK, cases[i].wanted != NULL);
        assert_picture(scene_read(s), solid_picture(4, 4, CLEAR));
        if (cases[i].wanted) {
            assert_logged_once(s, cases[i].wanted);
        }
    }
    scene_close(s);
}

TEST(contexts_are_independent_and_the_null_one_counts_the_same) {
    scene *scenes[] = {scene_open_null(NULL, 4, 4), scene_open(NULL, 4, 4), scene_open(NULL, 4, 4)};
    picture pictures[3];
    throng_sprite sprites[3][2];
    for (int i = 0; i < 3; i++) {
        pictures[i] = patterned_picture(4, 4, (uint64_t)i);
        sprites[i][0] = sprites[i][1] = image_sprite(scene_image(scenes[i], pictures[i]), 0, 0);
        sprites[i][1].x = 99;
    }
    for (int turn = 0; turn < 6; turn++) {
        scene *s = scenes[turn % 3];
        picture drawn = scene_draw(s, sprites[turn % 3], 2);
        assert_picture(drawn, turn % 3 ? pictures[turn % 3] : turn ? pictures[2] : solid_picture(4, 4, CLEAR));
        throng_stats stats = throng_get_stats(s->context);
        require(stats.sprites == 2 && stats.culled == 1 && stats.quads == 1 && stats.draws == 1);
    }
    scene_close(scenes[0]);
    scene_close(scenes[2]);
    assert_picture(scene_draw(scenes[1], sprites[1], 2), pictures[1]);
    scene_close(scenes[1]);
}

/* Last, because a failure leaves GL unfit for other tests. */
TEST(the_hosts_state_neither_matters_nor_changes) {
    picture calm = draw_a_bit_of_everything(false);
    assert_pixel(calm, 31, 15, BLUE);
    assert_picture(draw_a_bit_of_everything(true), calm);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_that_are_not_finite_are_reported_once_and_skipped),
        cmocka_unit_test(stale_and_null_handles_are_reported_once_and_skipped),
        cmocka_unit_test(a_bad_view_is_an_error_and_an_empty_viewport_is_not),
        cmocka_unit_test(contexts_are_independent_and_the_null_one_counts_the_same),
        cmocka_unit_test(the_hosts_state_neither_matters_nor_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
