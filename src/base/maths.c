#include "base/maths.h"

bool tg_affine_is_finite(throng_affine m) {
    return isfinite(m.a) && isfinite(m.b) && isfinite(m.c) && isfinite(m.d) && isfinite(m.tx) && isfinite(m.ty);
}

bool tg_affine_invert(throng_affine m, throng_affine *inverse) {
    double determinant = (double)m.a * (double)m.d - (double)m.b * (double)m.c;
    if (!(fabs(determinant) > 1e-30)) {
        return false;
    }
    throng_affine linear = {(float)((double)m.d / determinant),
                            (float)((double)-m.b / determinant),
                            (float)((double)-m.c / determinant),
                            (float)((double)m.a / determinant),
                            0,
                            0};
    *inverse = tg_affine_multiply(linear, tg_translation(-m.tx, -m.ty));
    return tg_affine_is_finite(*inverse);
}

tg_box tg_affine_box(throng_affine m, tg_box box) {
    tg_box result = tg_empty_box();
    for (int corner = 0; corner < 4 && !tg_box_is_empty(box); corner++) {
        throng_vec2 point = {corner & 1 ? box.right : box.left, corner & 2 ? box.bottom : box.top};
        result = tg_box_with(result, tg_affine_apply(m, point));
    }
    return result;
}

static int32_t first_pixel_from(double edge) {
    return (int32_t)ceil(fmin(fmax(edge, -1e8), 1e8) - 0.5);
}

tg_area tg_pixels_within(throng_rect rect, float scale) {
    double left = (double)rect.x * (double)scale;
    double top = (double)rect.y * (double)scale;
    int32_t x = first_pixel_from(left);
    int32_t y = first_pixel_from(top);
    int32_t right = first_pixel_from(left + (double)rect.width * (double)scale);
    int32_t bottom = first_pixel_from(top + (double)rect.height * (double)scale);
    return (tg_area){x, y, TG_MAX(right - x, 0), TG_MAX(bottom - y, 0)};
}

tg_area tg_viewport_pixels(throng_rect viewport, float scale, int32_t width, int32_t height) {
    return tg_means_whole(viewport) ? (tg_area){0, 0, TG_MAX(width, 0), TG_MAX(height, 0)}
                                    : tg_pixels_within(viewport, scale);
}
