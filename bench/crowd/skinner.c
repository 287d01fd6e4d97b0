#include "skinner.h"

#include "common/gl_call.h"
#include "common/gl_probe.h"

#include <stdlib.h>

typedef float wide __attribute__((vector_size(16), aligned(4)));

typedef struct wide_matrix {
    wide x, y, z, origin;
} wide_matrix;

typedef struct source_vertex {
    throng_vec3 position, normal;
    uint32_t influence_count;
    tg_influence influences[4];
} source_vertex;

typedef struct skinned_vertex {
    wide position, normal;
} skinned_vertex;

enum { MOST_NODES = 64 };

struct skinner {
    const tg_rig *rig;
    const walker *walkers;
    uint32_t count, vertex_count, index_count;
    source_vertex *sources;
    skinned_vertex *skinned;
    GLuint program, array, buffers[2];
    PFNGLDRAWELEMENTSPROC draw_elements;
};

static const char vertex_shader[] = "layout(location = 0) in vec3 position;\n"
                                    "layout(location = 1) in vec3 normal;\n"
                                    "uniform mat4 view_projection;\n"
                                    "out vec3 facing;\n"
                                    "void main() {\n"
                                    "    facing = normal;\n"
                                    "    gl_Position = view_projection * vec4(position, 1.0);\n"
                                    "}\n";

static const char fragment_shader[] = "in vec3 facing;\n"
                                      "out vec4 color;\n"
                                      "void main() {\n"
                                      "    float sun = max(dot(normalize(facing), vec3(0.45, 0.75, 0.5)), 0.0);\n"
                                      "    color = vec4(vec3(sqrt(0.3 + 0.7 * sun)), 1.0);\n"
                                      "}\n";

static void attach(GLuint program, GLenum stage, const char *text) {
    bool embedded = strstr((const char *)GL_CALL(glGetString)(GL_VERSION), "OpenGL ES") != NULL;
    const char *pieces[] = {embedded ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n", text};
    GLuint shader = GL_CALL(glCreateShader)(stage);
    GL_CALL(glShaderSource)(shader, 2, pieces, NULL);
    GL_CALL(glCompileShader)(shader);
    GL_CALL(glAttachShader)(program, shader);
    GL_CALL(glDeleteShader)(shader);
}

static void set_up_gl(skinner *s, const uint32_t *indices) {
    GLint linked = 0;
    s->program = GL_CALL(glCreateProgram)();
    attach(s->program, GL_VERTEX_SHADER, vertex_shader);
    attach(s->program, GL_FRAGMENT_SHADER, fragment_shader);
    GL_CALL(glLinkProgram)(s->program);
    GL_CALL(glGetProgramiv)(s->program, GL_LINK_STATUS, &linked);
    bench_require(linked, "the baseline's shader does not compile");
    GL_CALL(glGenVertexArrays)(1, &s->array);
    GL_CALL(glGenBuffers)(2, s->buffers);
    GL_CALL(glBindVertexArray)(s->array);
    GL_CALL(glBindBuffer)(GL_ARRAY_BUFFER, s->buffers[0]);
    GL_CALL(glBindBuffer)(GL_ELEMENT_ARRAY_BUFFER, s->buffers[1]);
    GLsizeiptr size = (GLsizeiptr)((size_t)s->count * s->index_count * sizeof *indices);
    GL_CALL(glBufferData)(GL_ELEMENT_ARRAY_BUFFER, size, indices, GL_STATIC_DRAW);
    GL_CALL(glBufferData)
    (GL_ARRAY_BUFFER, (GLsizeiptr)((size_t)s->count * s->vertex_count * sizeof *s->skinned), NULL, GL_DYNAMIC_DRAW);
    GL_CALL(glVertexAttribPointer)(0, 3, GL_FLOAT, GL_FALSE, sizeof(skinned_vertex), NULL);
    GL_CALL(glVertexAttribPointer)(1, 3, GL_FLOAT, GL_FALSE, sizeof(skinned_vertex), (const void *)16);
    GL_CALL(glEnableVertexAttribArray)(0);
    GL_CALL(glEnableVertexAttribArray)(1);
    void *address = bench_gl_loader("glDrawElements");
    memcpy((void *)&s->draw_elements, (const void *)&address, sizeof address);
}

static void gather_meshes(skinner *s, uint32_t *indices) {
    const tg_rig *rig = s->rig;
    uint32_t base = 0;
    for (const tg_rig_mesh *mesh = rig->meshes.items; mesh < rig->meshes.items + rig->meshes.count; mesh++) {
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            source_vertex *vertex = &s->sources[base + i];
            *vertex =
                (source_vertex){.position = mesh->vertices[i].point.position, .normal = mesh->vertices[i].point.normal};
            memcpy(vertex->influences, &mesh->influences[i * mesh->influence_count], sizeof vertex->influences);
            while (vertex->influence_count < 4 && vertex->influences[vertex->influence_count].weight > 0) {
                vertex->influence_count++;
            }
        }
        for (uint32_t i = 0; i < mesh->index_count; i++) {
            *indices++ = base + mesh->indices[i];
        }
        base += mesh->vertex_count;
    }
}

skinner *skinner_create(const tg_rig *rig, const walker *walkers, uint32_t count) {
    bench_require(rig->nodes.count <= MOST_NODES && rig->bones.count <= MOST_NODES, "the model has too many bones");
    skinner *s = bench_alloc(1, sizeof *s);
    *s = (skinner){.rig = rig, .walkers = walkers, .count = count};
    for (uint32_t i = 0; i < rig->meshes.count; i++) {
        s->vertex_count += rig->meshes.items[i].vertex_count;
        s->index_count += rig->meshes.items[i].index_count;
    }
    s->sources = bench_alloc(s->vertex_count, sizeof *s->sources);
    s->skinned = bench_alloc((size_t)count * s->vertex_count, sizeof *s->skinned);
    uint32_t *indices = bench_alloc((size_t)count * s->index_count, sizeof *indices);
    gather_meshes(s, indices);
    for (size_t i = s->index_count; i < (size_t)count * s->index_count; i++) {
        indices[i] = indices[i - s->index_count] + s->vertex_count;
    }
    set_up_gl(s, indices);
    free(indices);
    return s;
}

void skinner_destroy(skinner *s) {
    GL_CALL(glDeleteProgram)(s->program);
    GL_CALL(glDeleteVertexArrays)(1, &s->array);
    GL_CALL(glDeleteBuffers)(2, s->buffers);
    free(s->sources);
    free(s->skinned);
    free(s);
}

static wide widen(throng_vec3 v) {
    return (wide){v.x, v.y, v.z, 0};
}

static void pose_bones(const tg_rig *rig, const walker *who, double now, wide_matrix *palette) {
    const tg_rig_clip *clip = &rig->clips.items[who->clip];
    double cycles = (who->seconds + now * who->speed) / throng_to_seconds(clip->length);
    float phase = (float)(cycles - floor(cycles));
    throng_vec3 translations[MOST_NODES] = {0};
    throng_quat rotations[MOST_NODES] = {0};
    tg_matrix world[MOST_NODES] = {0};
    for (uint32_t i = 0; i < rig->nodes.count; i++) {
        translations[i] = rig->nodes.items[i].translation;
        rotations[i] = rig->nodes.items[i].rotation;
    }
    for (uint32_t i = 0; i < clip->channels.count; i++) {
        const tg_channel *channel = &rig->channels.items[clip->channels.first + i];
        float place = phase * (float)(channel->key_count - 1);
        size_t key = TG_MIN((uint32_t)place, channel->key_count - 2);
        float t = place - (float)key;
        const float *v = channel->values + key * (channel->property == TG_ROTATION ? 4 : 3);
        if (channel->property == TG_ROTATION) {
            throng_quat sum = {v[0] * (1 - t), v[1] * (1 - t), v[2] * (1 - t), v[3] * (1 - t)};
            rotations[channel->node] =
                tg_quat_normalize(tg_quat_add_times(sum, (throng_quat){v[4], v[5], v[6], v[7]}, t));
        } else {
            translations[channel->node] = tg_lerp(tg_vec3(v), tg_vec3(v + 3), t);
        }
    }
    tg_matrix root = tg_identity();
    root.origin = who->position;
    for (uint32_t i = 0; i < rig->nodes.count; i++) {
        uint32_t node = rig->order[i];
        uint32_t parent = rig->nodes.items[node].parent;
        tg_matrix local = tg_matrix_of(translations[node], rotations[node], rig->nodes.items[node].scale);
        world[node] = tg_matrix_multiply(parent == TG_NONE ? &root : &world[parent], &local);
    }
    for (uint32_t i = 0; i < rig->bones.count; i++) {
        tg_matrix m = tg_matrix_multiply(&world[rig->bones.items[i].node], &rig->bones.items[i].bind);
        palette[i] = (wide_matrix){widen(m.x), widen(m.y), widen(m.z), widen(m.origin)};
    }
}

static void skin(const skinner *s, const wide_matrix *palette, skinned_vertex *out) {
    for (const source_vertex *v = s->sources; v < s->sources + s->vertex_count; v++, out++) {
        wide_matrix m = palette[v->influences[0].bone];
        for (uint32_t i = 1; i < v->influence_count; i++) {
            const wide_matrix *first = &palette[v->influences[0].bone];
            const wide_matrix *other = &palette[v->influences[i].bone];
            float weight = v->influences[i].weight;
            m = (wide_matrix){m.x + (other->x - first->x) * weight, m.y + (other->y - first->y) * weight,
                              m.z + (other->z - first->z) * weight,
                              m.origin + (other->origin - first->origin) * weight};
        }
        out->position = m.x * v->position.x + m.y * v->position.y + m.z * v->position.z + m.origin;
        out->normal = m.x * v->normal.x + m.y * v->normal.y + m.z * v->normal.z;
    }
}

void skinner_draw(skinner *s, const throng_view *view) {
    wide_matrix palette[MOST_NODES] = {0};
    for (size_t i = 0; i < s->count; i++) {
        pose_bones(s->rig, &s->walkers[i], throng_to_seconds(view->now), palette);
        skin(s, palette, s->skinned + i * s->vertex_count);
    }
    GL_CALL(glUseProgram)(s->program);
    GL_CALL(glUniformMatrix4fv)
    (GL_CALL(glGetUniformLocation)(s->program, "view_projection"), 1, GL_FALSE, view->scene->view_projection);
    GL_CALL(glBindVertexArray)(s->array);
    GL_CALL(glBindBuffer)(GL_ARRAY_BUFFER, s->buffers[0]);
    GL_CALL(glBufferSubData)
    (GL_ARRAY_BUFFER, 0, (GLsizeiptr)((size_t)s->count * s->vertex_count * sizeof *s->skinned), s->skinned);
    GL_CALL(glEnable)(GL_DEPTH_TEST);
    GL_CALL(glEnable)(GL_CULL_FACE);
    s->draw_elements(GL_TRIANGLES, (GLsizei)(s->count * s->index_count), GL_UNSIGNED_INT, NULL);
}
