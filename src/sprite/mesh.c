/* Recording a sprite that has a mesh. It is culled by its vertices, so it needs no radius of its art. */
#include "visible/mesh.h"
#include "sprite/queue.h"

/* A larger mesh is several records in a row, so that it takes few of the bits of a quad's id. */
enum { RECORD_QUADS = 1024 };

/* Vertices may be in the world's own coordinates, far from the pivot, so a 2D view goes by their box. */
static bool is_in_view(tg_sprite_queue *queue, const tg_record *record, const tg_texel *extras, tg_box box) {
    const tg_frustum *frustum = &queue->frustum;
    /* A material may move the vertices as far as its margin, which only the context knows for sure. */
    const bool has_margin = record->flags >> TG_RECORD_STATE_SHIFT;
    if (!queue->has_frustum || (has_margin && !tg_queue_can_cull(queue))) {
        return true;
    }
    if (frustum->has_planes) {
        return tg_sprite_is_in_view(frustum, record, extras, &(tg_radii){0}, queue->radii.margin);
    }
    const throng_affine to_world = tg_record_matrix(record, extras, box);
    box = tg_affine_box(to_world, tg_box_grown(box, has_margin ? queue->radii.margin : 0));
    return !(tg_frustum_distance(frustum, box, 0, 0) > 0) || !tg_affine_is_finite(to_world);
}

void throng_private_add_mesh(throng_private_queue *queue, const throng_sprite *sprite) {
    tg_sprite_queue *whole = tg_queue_of(queue);
    const throng_mesh *mesh = sprite->mesh;
    tg_box box;
    const char *fault = tg_measure_mesh(mesh, &box);
    if (!THRONG_WITH_MESHES || fault) {
        tg_queue_reject(whole, fault);
        return;
    }
    uint32_t state;
    if (!tg_queue_sprite_state(whole, sprite, &state)) {
        return;
    }
    tg_texel extras[TG_MAX_EXTRAS];
    tg_record record = tg_record_around(sprite, box, extras);
    record.flags |= state;
    const uint32_t triangles = tg_mesh_index_count(mesh) / 3;
    if (!triangles || !is_in_view(whole, &record, extras, box)) {
        whole->culled++;
        return;
    }
    const size_t records = triangles / RECORD_QUADS + 1;
    const uint32_t vertex_words = (uint32_t)mesh->vertex_count * TG_VERTEX_WORDS;
    if (!tg_queue_reserve(whole, records, records * TG_MAX_EXTRAS) ||
        !tg_queue_reserve_mesh(whole, vertex_words + (size_t)triangles * TG_QUAD_WORDS + 3)) {
        return;
    }
    tg_indices *words = &whole->mesh_words;
    uint32_t *placed = extras[tg_extras_length(record.flags) - 1].words;
    placed[TG_MESH_VERTICES] = words->count;
    placed[TG_MESH_QUADS] = words->count + vertex_words;
    memcpy(words->items + words->count, mesh->vertices, vertex_words * sizeof *words->items);
    for (uint32_t left = tg_pair_triangles(mesh, words->items + placed[TG_MESH_QUADS]); left;) {
        placed[TG_MESH_QUAD_COUNT] = TG_MIN(left, RECORD_QUADS);
        tg_queue_push(whole, sprite, record, extras);
        left -= placed[TG_MESH_QUAD_COUNT];
        placed[TG_MESH_QUADS] += placed[TG_MESH_QUAD_COUNT] * TG_QUAD_WORDS;
    }
    words->count = (placed[TG_MESH_QUADS] + 3) / 4 * 4;
}
