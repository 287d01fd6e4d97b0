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
