#include "shape/projection.h"

/* A GPU blends a fringe's alpha in the scene and not on the screen, so an edge is cut where its w has grown by this. */
#define W_RATIO 1.1

/* What is nearer the eye than this share of the shape's far end is cut off. */
#define NEAREST_SHARE 1e-5

/* For a scene on a target whose size the list has not learnt yet. */
enum { GUESSED_SIDE = 1024 };

static double row_times(const double row[3], tg_xy point) {
    return row[0] * point.x + row[1] * point.y + row[2];
}

static tg_xy scene_half_size(const throng_list *list, float scale) {
    const throng_view *view = &list->view;
    const bool known = view->target.id && view->target.id == list->known_target.id;
    const tg_area viewport =
        tg_viewport_pixels(view->viewport, scale, TG_OR(known ? list->target_width : view->width, GUESSED_SIDE),
                           TG_OR(known ? list->target_height : view->height, GUESSED_SIDE));
    return (tg_xy){viewport.width / 2.0, viewport.height / 2.0};
}

static void set_scene_projection(tg_projection *projection, const throng_scene *scene, tg_xy half,
                                 const throng_sprite *style, throng_affine m) {
    const float columns[3][2] = {{m.a, m.b}, {m.c, m.d}, {m.tx - style->x, m.ty - style->y}};
    const double scales[3] = {half.x, half.y, 1};
    for (size_t row = 0; row < 3; row++) {
        const float *v = scene->view_projection + (row == 2 ? 3 : row);
        const double right = (double)(v[0] * scene->right.x + v[4] * scene->right.y + v[8] * scene->right.z);
        const double down = (double)(v[0] * scene->down.x + v[4] * scene->down.y + v[8] * scene->down.z);
        const double origin = (double)(v[0] * style->x + v[4] * style->y + v[8] * style->z + v[12]);
        for (size_t i = 0; i < 3; i++) {
            projection->forward[row][i] =
                (right * (double)columns[i][0] + down * (double)columns[i][1] + (i == 2 ? origin : 0)) * scales[row];
        }
    }
}

static bool invert(tg_projection *projection) {
    double(*m)[3] = projection->forward;
    double determinant = 0;
    for (size_t i = 0; i < 9; i++) {
        const size_t row = i / 3;
        const size_t column = i % 3;
        projection->back[column][row] = m[(row + 1) % 3][(column + 1) % 3] * m[(row + 2) % 3][(column + 2) % 3] -
                                        m[(row + 1) % 3][(column + 2) % 3] * m[(row + 2) % 3][(column + 1) % 3];
        determinant += row == 0 ? m[0][column] * projection->back[column][0] : 0;
    }
    for (size_t i = 0; i < 9 && determinant != 0; i++) {
        projection->back[i / 3][i % 3] /= determinant;
    }
    return determinant != 0 && isfinite(determinant);
}

/* How a matrix moves its result as a point moves along each axis, given that result and its w. */
static void differentiate(const double (*m)[3], tg_xy result, double w, tg_xy axes[2]) {
    for (size_t i = 0; i < 2; i++) {
        axes[i] = (tg_xy){(m[0][i] - result.x * m[2][i]) / w, (m[1][i] - result.y * m[2][i]) / w};
    }
}

static tg_xy project(const tg_projection *projection, tg_xy point, double w) {
    return (tg_xy){row_times(projection->forward[0], point) / w, row_times(projection->forward[1], point) / w};
}

/* Widens the range of scales to the singular values of two axes. */
static void measure(tg_projection *projection, const tg_xy axes[2]) {
    const double squares = tg_xy_dot(axes[0], axes[0]) + tg_xy_dot(axes[1], axes[1]);
    const double area = 2 * fabs(tg_xy_cross(axes[0], axes[1]));
    const double mean = sqrt(squares + area) / 2;
    const double spread = sqrt(TG_MAX(squares - area, 0)) / 2;
    projection->scale = TG_MAX(projection->scale, mean + spread);
    projection->least_scale = TG_MIN(projection->least_scale, mean - spread);
}

static void measure_at(tg_projection *projection, tg_xy point) {
    const double w = TG_MAX(row_times(projection->forward[2], point), projection->nearest);
    tg_xy axes[2];
    differentiate(((const tg_projection *)projection)->forward, project(projection, point, w), w, axes);
    measure(projection, axes);
}

static bool init_in_2d(tg_projection *projection, throng_affine m, double zoom) {
    const tg_xy axes[2] = {{(double)m.a * zoom, (double)m.b * zoom}, {(double)m.c * zoom, (double)m.d * zoom}};
    const double area = tg_xy_cross(axes[0], axes[1]);
    const double by = area != 0 ? 1 / area : 0;
    const double forward[3][3] = {{axes[0].x, axes[1].x, 0}, {axes[0].y, axes[1].y, 0}, {0, 0, 1}};
    const double back[3][3] = {{axes[1].y * by, -axes[1].x * by, 0}, {-axes[0].y * by, axes[0].x * by, 0}, {0, 0, 1}};
    memcpy(projection->forward, forward, sizeof forward);
    memcpy(projection->back, back, sizeof back);
    projection->nearest = NEAREST_SHARE;
    projection->scale = 0;
    projection->least_scale = HUGE_VAL;
    projection->has_perspective = false;
    measure(projection, axes);
    return area != 0 && isfinite(area) && isfinite(projection->scale);
}

bool tg_projection_init(tg_projection *projection, const throng_list *list, const throng_sprite *style,
                        throng_affine to_world, tg_box box) {
    const throng_view *view = &list->view;
    const float display_scale = view->target.id || view->display_scale == 0 ? 1 : view->display_scale;
    if (!view->scene) {
        return init_in_2d(projection, to_world,
                          (double)((view->camera.zoom == 0 ? 1 : view->camera.zoom) * display_scale));
    }
    *projection = (tg_projection){.least_scale = HUGE_VAL};
    set_scene_projection(projection, view->scene, scene_half_size(list, display_scale), style, to_world);
    const double *depth = projection->forward[2];
    const tg_xy corners[4] = {{(double)box.left, (double)box.top},
                              {(double)box.right, (double)box.top},
                              {(double)box.left, (double)box.bottom},
                              {(double)box.right, (double)box.bottom}};
    projection->has_perspective = depth[0] != 0 || depth[1] != 0;
    const size_t count = projection->has_perspective ? 4 : 1;
    for (size_t i = 0; i < count; i++) {
        projection->nearest = TG_MAX(projection->nearest, row_times(depth, corners[i]) * NEAREST_SHARE);
    }
    for (size_t i = 0; i < count && projection->nearest > 0; i++) {
        measure_at(projection, corners[i]);
    }
    return projection->scale > 0 && isfinite(projection->scale) && invert(projection);
}

/* Adds what lies strictly between an edge's ends, and where it passes the nearest w. */
static void cut_edge(const tg_projection *projection, tg_xy from, tg_xy to, tg_contours *pixels) {
    const double ends[2] = {row_times(projection->forward[2], from), row_times(projection->forward[2], to)};
    const double first = TG_MAX(ends[0], projection->nearest);
    const double last = TG_MAX(ends[1], projection->nearest);
    if (TG_MAX(first, last) < TG_MIN(first, last) * W_RATIO && (ends[0] < first) == (ends[1] < last)) {
        return;
    }
    const int steps = (int)(fabs(log(last / first)) / log(W_RATIO)) + 1;
    for (int i = ends[0] < first ? 0 : 1; i < steps + (ends[1] < last); i++) {
        const double w = first * pow(last / first, (double)i / steps);
        const tg_xy point = tg_xy_moved(from, tg_xy_minus(to, from), (w - ends[0]) / (ends[1] - ends[0]));
        tg_contours_add(pixels, project(projection, point, w), 1);
    }
}

void tg_project_path(const tg_projection *projection, const tg_contour_point *points, uint32_t count, bool closed,
                     tg_contours *pixels) {
    for (uint32_t i = 0; i < count && pixels->count <= TG_MAX_PROJECTED_POINTS; i++) {
        const double w = row_times(projection->forward[2], points[i].at);
        if (w >= projection->nearest) {
            tg_contours_add(pixels, project(projection, points[i].at, w), 1);
        }
        if (projection->has_perspective && (closed || i + 1 < count)) {
            cut_edge(projection, points[i].at, points[(i + 1) % count].at, pixels);
        }
    }
}

/* The inverse of a pixel's w. A fringe may reach over the horizon, and is held short of it. */
static double inverse_w(const tg_projection *projection, tg_xy pixel) {
    return TG_MAX(row_times(projection->back[2], pixel), NEAREST_SHARE / projection->nearest / 4);
}

tg_xy tg_unproject(const tg_projection *projection, tg_xy pixel) {
    const double w = 1 / inverse_w(projection, pixel);
    return (tg_xy){row_times(projection->back[0], pixel) * w, row_times(projection->back[1], pixel) * w};
}

void tg_weigh_stroke(const tg_projection *projection, double width, tg_contours *loops) {
    for (uint32_t i = 0; i < loops->count; i++) {
        tg_contour_point *point = &loops->items[i];
        const tg_xy before = tg_xy_minus(point->at, loops->items[point->previous].at);
        const tg_xy after = tg_xy_minus(loops->items[point->next].at, point->at);
        /* The longer edge counts for more, since it is the stroke's side and not its cap. */
        const tg_xy side = tg_xy_moved(before, after, tg_xy_dot(before, after) < 0 ? -1 : 1);
        tg_xy axes[2];
        differentiate(projection->back, tg_unproject(projection, point->at), inverse_w(projection, point->at), axes);
        const tg_xy along = tg_xy_moved((tg_xy){axes[0].x * side.x, axes[0].y * side.x}, axes[1], side.y);
        const double pixels =
            width * sqrt(tg_xy_dot(along, along) / tg_xy_dot(side, side)) / fabs(tg_xy_cross(axes[0], axes[1]));
        point->weight = pixels < 1 ? (float)pixels : 1;
    }
}
