#include "visible/frustum.h"

bool tg_frustum_sees_box(const tg_frustum *frustum, tg_box box, float low_z, float high_z, float radius) {
    if (!frustum->has_planes) {
        throng_vec2 centre = frustum->centre;
        throng_vec2 half = frustum->half;
        return tg_boxes_overlap(tg_box_grown(box, radius),
                                (tg_box){centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y});
    }
    for (size_t i = 0; i < TG_COUNT(frustum->planes); i++) {
        const float *plane = frustum->planes[i];
        float furthest_in = plane[0] * (plane[0] > 0 ? box.right : box.left) +
                            plane[1] * (plane[1] > 0 ? box.bottom : box.top) +
                            plane[2] * (plane[2] > 0 ? high_z : low_z) + plane[3];
        if (furthest_in < -radius * frustum->unit) {
            return false;
        }
    }
    return true;
}
