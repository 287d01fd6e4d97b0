/* Picking a member by a ray. props_test.c checks it against a whole army's pixels. */
#include "soldiers/doll.h"

#include "common/png.h"

#include <stdlib.h>

static test_path doll;

TEST(a_ray_passes_through_holes_and_backs_that_are_not_drawn) {
    static const uint8_t pixels[] = {255, 255, 255, 255, 0, 0, 0, 0};
    glb file = {0};
    tg_bytes png;
    tg_error error;
    require(png_encode(pixels, 2, 1, &png, &error));
    glb_add(&file, "images", "{'bufferView':%d,'mimeType':'image/png'}", glb_view(&file, png.data, png.size));
    glb_add(&file, "textures", "{'source':0}");
    glb_add(&file, "materials", "{'alphaMode':'MASK','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}");
    glb_add(&file, "nodes", "{'mesh':%d}", add_square_mesh(&file, 1, ",'material':0"));
    free(png.data);
    subject *s = subject_open(save_model(&file).text, NULL);
    for (int ways = 0; ways < 8; ways++) {
        float x = ways & 1 ? 0.5F : -0.5F;
        throng_member_hit hit;
        s->one.transform.scale = (throng_vec3){ways & 2 ? -1.0F : 1.0F, 1, ways & 4 ? -1.0F : 1.0F};
        bool shown = seen_at(subject_draw(s, 0), x, 0).a > 0;
        throng_pick_member(s->context, s->crowd, (throng_ray){{x, 0, 1}, {0, 0, -1}}, 0, &hit);
        assert_int_equal(shown, ways == 0 || ways == 3);
        assert_int_equal(hit.member.id != 0, shown);
    }
    subject_close(s);
}

TEST(an_upright_member_is_bounded_as_it_turns) {
    subject *s = subject_open(doll.text, &exact_bones);
    for (int step = 0; step < 12; step++) {
        float angle = 0.55F * (float)step;
        throng_member_hit hit;
        throng_quat q = throng_turn((throng_vec3){0, 1, 0}, angle);
        throng_move_member(s->context, s->member, (throng_vec3){7, 0, 0}, (throng_quat){0, 3 * q.y, 0, 3 * q.w});
        throng_ray ray = {{7 + 0.59F * cosf(angle), 5, -0.59F * sinf(angle)}, {0, -1, 0}};
        throng_pick_member(s->context, s->crowd, ray, 0, &hit);
        assert_near(hit.distance, 5 - 1.46, 0.002);
    }
    subject_close(s);
}

int main(void) {
    doll = save_doll();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_passes_through_holes_and_backs_that_are_not_drawn),
        cmocka_unit_test(an_upright_member_is_bounded_as_it_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
