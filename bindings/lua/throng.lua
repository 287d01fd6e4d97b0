-- scripts/api.sh makes this file from the headers, so change those.
-- Throng for LuaJIT. docs/api.md describes each name, and docs/languages.md how to use this module.
local ffi = require("ffi")

ffi.cdef([[
typedef struct throng_context throng_context;
typedef struct throng_vec2 throng_vec2;
typedef struct throng_vec3 throng_vec3;
typedef struct throng_rect throng_rect;
typedef struct throng_affine throng_affine;
typedef struct throng_color throng_color;
typedef struct throng_sheet throng_sheet;
typedef struct throng_image throng_image;
typedef struct throng_clip throng_clip;
typedef struct throng_name throng_name;
typedef struct throng_sheet_info throng_sheet_info;
typedef struct throng_insets throng_insets;
typedef struct throng_image_info throng_image_info;
typedef struct throng_clip_info throng_clip_info;
typedef struct throng_frame_info throng_frame_info;
typedef struct throng_material throng_material;
typedef struct throng_host_sampler throng_host_sampler;
typedef struct throng_playback throng_playback;
typedef struct throng_playback_state throng_playback_state;
typedef struct throng_event throng_event;
typedef struct throng_events throng_events;
typedef struct throng_shape throng_shape;
typedef struct throng_vertex throng_vertex;
typedef struct throng_mesh throng_mesh;
typedef struct throng_custom throng_custom;
typedef struct throng_sprite throng_sprite;
typedef struct throng_column throng_column;
typedef struct throng_sprites throng_sprites;
typedef struct throng_pixel_rect throng_pixel_rect;
typedef struct throng_draw_call throng_draw_call;
typedef struct throng_pass throng_pass;
typedef struct throng_renderer throng_renderer;
typedef struct throng_allocator throng_allocator;
typedef struct throng_logger throng_logger;
typedef struct throng_jobs throng_jobs;
typedef struct throng_limits throng_limits;
typedef struct throng_budgets throng_budgets;
typedef struct throng_gpu throng_gpu;
typedef struct throng_desc throng_desc;
typedef struct throng_error throng_error;
typedef struct throng_host_texture throng_host_texture;
typedef struct throng_image_desc throng_image_desc;
typedef struct throng_part_desc throng_part_desc;
typedef struct throng_marker_desc throng_marker_desc;
typedef struct throng_frame_desc throng_frame_desc;
typedef struct throng_clip_desc throng_clip_desc;
typedef struct throng_sheet_desc throng_sheet_desc;
typedef struct throng_quat throng_quat;
typedef struct throng_box throng_box;
typedef struct throng_model throng_model;
typedef struct throng_clip_rule throng_clip_rule;
typedef struct throng_clip_event throng_clip_event;
typedef struct throng_bone_pair throng_bone_pair;
typedef struct throng_picture_rule throng_picture_rule;
typedef struct throng_bake_desc throng_bake_desc;
typedef struct throng_model_info throng_model_info;
typedef struct throng_motion throng_motion;
typedef struct throng_path throng_path;
typedef struct throng_path_desc throng_path_desc;
typedef struct throng_tween throng_tween;
typedef struct throng_tween_state throng_tween_state;
typedef struct throng_camera throng_camera;
typedef struct throng_scene throng_scene;
typedef struct throng_view throng_view;
typedef struct throng_ray throng_ray;
typedef struct throng_crowd throng_crowd;
typedef struct throng_member throng_member;
typedef struct throng_transform throng_transform;
typedef struct throng_outfit throng_outfit;
typedef struct throng_overlay throng_overlay;
typedef struct throng_individual throng_individual;
typedef struct throng_individuals throng_individuals;
typedef struct throng_mesh_choice throng_mesh_choice;
typedef struct throng_variation throng_variation;
typedef struct throng_member_hit throng_member_hit;
typedef struct throng_light throng_light;
typedef struct throng_crowd_pass throng_crowd_pass;
typedef struct throng_crowd_stats throng_crowd_stats;
typedef struct throng_list throng_list;
typedef struct throng_callback_info throng_callback_info;
typedef struct throng_stats throng_stats;
typedef struct throng_batch throng_batch;
typedef struct throng_marker throng_marker;
typedef struct throng_stage throng_stage;
typedef struct throng_actor throng_actor;
typedef struct throng_stage_desc throng_stage_desc;
typedef struct throng_directed_clip throng_directed_clip;
typedef struct throng_facings throng_facings;
typedef struct throng_mount throng_mount;
typedef struct throng_file_status throng_file_status;
typedef struct throng_file_hooks throng_file_hooks;
typedef struct throng_mount_desc throng_mount_desc;
typedef struct throng_file throng_file;
typedef struct throng_font throng_font;
typedef struct throng_font_desc throng_font_desc;
typedef struct throng_font_info throng_font_info;
typedef struct throng_impostor_desc throng_impostor_desc;
typedef struct throng_progress throng_progress;
typedef struct throng_map throng_map;
typedef struct throng_layer throng_layer;
typedef struct throng_cell throng_cell;
typedef struct throng_cell_rect throng_cell_rect;
typedef struct throng_grid throng_grid;
typedef struct throng_properties throng_properties;
typedef struct throng_property throng_property;
typedef struct throng_map_info throng_map_info;
typedef struct throng_level_info throng_level_info;
typedef struct throng_layer_info throng_layer_info;
typedef struct throng_tile_desc throng_tile_desc;
typedef struct throng_tile_info throng_tile_info;
typedef struct throng_object throng_object;
typedef struct throng_layer_style throng_layer_style;
typedef struct throng_map_style throng_map_style;
typedef struct throng_effect throng_effect;
typedef struct throng_range throng_range;
typedef struct throng_size_key throng_size_key;
typedef struct throng_color_key throng_color_key;
typedef struct throng_effect_layer throng_effect_layer;
typedef struct throng_effect_desc throng_effect_desc;
typedef struct throng_effect_info throng_effect_info;
typedef struct throng_trail_point throng_trail_point;
typedef struct throng_trail throng_trail;
typedef struct throng_emitter throng_emitter;
typedef struct throng_sdl_gpu_attachment throng_sdl_gpu_attachment;
typedef struct throng_sdl_gpu_frame throng_sdl_gpu_frame;
typedef struct throng_stroke throng_stroke;
typedef struct throng_text_span throng_text_span;
typedef struct throng_text_style throng_text_style;
typedef struct throng_text_metrics throng_text_metrics;
typedef struct throng_caret throng_caret;
typedef struct throng_glyph throng_glyph;
typedef struct throng_text throng_text;
typedef struct throng_text_stats throng_text_stats;
typedef int throng_result;
enum {
    THRONG_OK = 0,
    THRONG_ERROR_ARGUMENT = 1,
    THRONG_ERROR_HANDLE = 2,
    THRONG_ERROR_MEMORY = 3,
    THRONG_ERROR_NOT_FOUND = 4,
    THRONG_ERROR_IO = 5,
    THRONG_ERROR_FORMAT = 6,
    THRONG_ERROR_UNSUPPORTED = 7,
    THRONG_ERROR_LIMIT = 8,
    THRONG_ERROR_GPU = 9,
    THRONG_ERROR_PENDING = 10,
};
struct throng_vec2 {
    float x;
    float y;
};
struct throng_vec3 {
    float x;
    float y;
    float z;
};
struct throng_rect {
    float x;
    float y;
    float width;
    float height;
};
struct throng_affine {
    float a;
    float b;
    float c;
    float d;
    float tx;
    float ty;
};
struct throng_color {
    uint8_t r;
    uint8_t g;
    uint8_t b;
    uint8_t a;
};
typedef int64_t throng_time;
struct throng_sheet {
    uint32_t id;
};
struct throng_image {
    uint32_t id;
};
struct throng_clip {
    uint32_t id;
};
struct throng_name {
    uint32_t id;
};
typedef int throng_mode;
enum {
    THRONG_MODE_DEFAULT = 0,
    THRONG_MODE_LOOP = 1,
    THRONG_MODE_ONCE = 2,
    THRONG_MODE_PINGPONG = 3,
    THRONG_MODE_MANUAL = 4,
};
struct throng_sheet_info {
    const char *path;
    uint32_t image_count;
    uint32_t clip_count;
};
struct throng_insets {
    float left;
    float top;
    float right;
    float bottom;
};
struct throng_image_info {
    throng_sheet sheet;
    const char *name;
    int width;
    int height;
    float density;
    throng_vec2 pivot;
    bool nine_slice;
    throng_insets borders;
    throng_insets padding;
};
struct throng_clip_info {
    throng_sheet sheet;
    const char *name;
    uint32_t frame_count;
    throng_time length;
    throng_mode mode;
    bool reverse;
    uint32_t repeat;
    throng_clip next;
    throng_rect bounds;
};
struct throng_frame_info {
    throng_time start;
    throng_time hold;
    uint32_t part_count;
    throng_image image;
};
struct throng_material {
    uint32_t id;
};
typedef int throng_uniform_type;
enum {
    THRONG_UNIFORM_FLOAT = 0,
    THRONG_UNIFORM_VEC2 = 1,
    THRONG_UNIFORM_VEC3 = 2,
    THRONG_UNIFORM_VEC4 = 3,
    THRONG_UNIFORM_INT = 4,
    THRONG_UNIFORM_MAT4 = 5,
    THRONG_UNIFORM_BOOL = 6,
};
typedef int throng_sampler_type;
enum {
    THRONG_SAMPLER_2D = 0,
    THRONG_SAMPLER_2D_SHADOW = 1,
    THRONG_SAMPLER_2D_ARRAY = 2,
    THRONG_SAMPLER_2D_ARRAY_SHADOW = 3,
    THRONG_SAMPLER_CUBE = 4,
    THRONG_SAMPLER_CUBE_SHADOW = 5,
    THRONG_SAMPLER_3D = 6,
};
struct throng_host_sampler {
    throng_sampler_type type;
    uint64_t texture;
    uint64_t sampler;
};
struct throng_playback {
    throng_time anchor;
    throng_time position;
    throng_clip clip;
    int32_t speed;
    uint16_t repeat;
    uint8_t mode;
    bool reverse;
    bool paused;
    bool fresh;
    uint8_t reserved[2];
};
struct throng_playback_state {
    throng_clip clip;
    uint32_t frame;
    double progress;
    int64_t loops;
    bool finished;
};
typedef int throng_event_kind;
enum {
    THRONG_EVENT_FRAME = 0,
    THRONG_EVENT_NAMED = 1,
    THRONG_EVENT_LOOP = 2,
    THRONG_EVENT_FINISH = 3,
};
struct throng_event {
    throng_event_kind kind;
    throng_clip clip;
    uint32_t frame;
    throng_name name;
    throng_time time;
};
struct throng_events {
    throng_playback playback;
    throng_time from;
    throng_time to;
    int64_t cursor[8];
};
typedef int throng_blend;
enum {
    THRONG_BLEND_NORMAL = 0,
    THRONG_BLEND_ADD = 1,
    THRONG_BLEND_MULTIPLY = 2,
    THRONG_BLEND_SCREEN = 3,
    THRONG_BLEND_OPAQUE = 4,
    THRONG_BLEND_SUBTRACT = 5,
    THRONG_BLEND_EXCLUSION = 6,
    THRONG_BLEND_LIGHTEN = 7,
    THRONG_BLEND_DARKEN = 8,
    THRONG_BLEND_OVERLAY = 9,
    THRONG_BLEND_DIFFERENCE = 10,
};
typedef int throng_pivot;
enum {
    THRONG_PIVOT_ART = 0,
    THRONG_PIVOT_TOP_LEFT = 1,
    THRONG_PIVOT_TOP = 2,
    THRONG_PIVOT_TOP_RIGHT = 3,
    THRONG_PIVOT_LEFT = 4,
    THRONG_PIVOT_CENTER = 5,
    THRONG_PIVOT_RIGHT = 6,
    THRONG_PIVOT_BOTTOM_LEFT = 7,
    THRONG_PIVOT_BOTTOM = 8,
    THRONG_PIVOT_BOTTOM_RIGHT = 9,
};
typedef int throng_fill;
enum {
    THRONG_FILL_NONE = 0,
    THRONG_FILL_ART = 1,
    THRONG_FILL_STRETCH = 2,
    THRONG_FILL_TILE = 3,
};
struct throng_shape {
    throng_fill fill;
    throng_vec2 size;
    throng_vec2 scroll;
    throng_rect region;
};
struct throng_vertex {
    float x;
    float y;
    float u;
    float v;
    throng_color color;
};
struct throng_mesh {
    const throng_vertex *vertices;
    const uint16_t *indices;
    int vertex_count;
    int index_count;
};
struct throng_custom {
    float values[4];
    uint32_t bits;
};
struct throng_sprite {
    float x;
    float y;
    float scale_x;
    float scale_y;
    float rotation;
    throng_color tint;
    throng_image image;
    uint32_t flags;
    float depth;
    int16_t layer;
    uint8_t blend;
    uint8_t pivot;
    throng_vec2 pivot_offset;
    float z;
    throng_material material;
    throng_playback playback;
    const throng_shape *shape;
    const throng_custom *custom;
    const throng_affine *transform;
    const throng_mesh *mesh;
    throng_color added;
};
struct throng_column {
    const void *data;
    size_t stride;
};
struct throng_sprites {
    size_t count;
    const throng_sprite *base;
    throng_column positions;
    throng_column scales;
    throng_column rotations;
    throng_column tints;
    throng_column images;
    throng_column playbacks;
    throng_column flags;
    throng_column depths;
    throng_column layers;
    throng_column customs;
    throng_column added;
};
struct throng_pixel_rect {
    int x;
    int y;
    int width;
    int height;
};
struct throng_draw_call {
    void *texture;
    const throng_vertex *vertices;
    const uint16_t *indices;
    int vertex_count;
    int index_count;
    throng_pixel_rect clip;
    bool linear;
    throng_blend blend;
};
struct throng_pass {
    void *target;
    throng_pixel_rect clear;
    throng_color clear_color;
    const throng_draw_call *calls;
    int call_count;
};
struct throng_renderer {
    const char *(*create_texture)(void *user, int width, int height, bool is_target, void **texture);
    void (*destroy_texture)(void *user, void *texture);
    const char *(*update_texture)(void *user, void *texture, throng_pixel_rect rect, const void *pixels);
    const char *(*draw)(void *user, const throng_pass *pass);
    const char *(*read_target)(void *user, void *target, throng_pixel_rect rect, void *pixels);
    void *user;
    uint32_t max_texture_size;
};
struct throng_allocator {
    void *(*reallocate)(void *user, void *block, size_t size);
    void *user;
};
typedef int throng_severity;
enum {
    THRONG_LOG_WARNING = 0,
    THRONG_LOG_ERROR = 1,
};
struct throng_logger {
    void (*write)(void *user, throng_severity severity, const char *message);
    void *user;
};
struct throng_jobs {
    void (*submit)(void *user, void (*run)(void *argument), void *argument);
    void *user;
    int workers;
};
struct throng_limits {
    size_t file_bytes;
    size_t decoded_bytes;
    uint32_t image_side;
    uint32_t images;
    uint32_t frames;
    uint32_t parts;
    uint32_t parts_per_frame;
    uint32_t nesting;
};
struct throng_budgets {
    size_t gpu_bytes;
    size_t ram_bytes;
    size_t upload_bytes;
    uint32_t decay_frames;
    uint32_t unload_frames;
};
struct throng_gpu {
    const void *backend;
    void *device;
    void (*(*loader)(const char *name))(void);
};
struct throng_desc {
    void *(*gl_loader)(const char *name);
    throng_renderer renderer;
    bool streaming;
    bool no_hot_reload;
    bool linear_blending;
    bool no_state_restore;
    uint32_t page_size;
    uint32_t mip_levels;
    uint32_t max_texture_size;
    float max_reach;
    throng_budgets budgets;
    throng_limits limits;
    throng_allocator allocator;
    throng_logger logger;
    throng_jobs jobs;
    throng_gpu gpu;
};
struct throng_error {
    throng_result code;
    const char *message;
};
struct throng_host_texture {
    uint64_t handle;
    int width;
    int height;
    bool bottom_up;
    bool premultiplied;
};
struct throng_image_desc {
    const char *name;
    int width;
    int height;
    const void *pixels;
    size_t stride;
    bool (*fetch)(void *user, void *pixels);
    void *user;
    const throng_vec2 *pivot;
    throng_insets borders;
    bool tiled;
    throng_image image;
    const void *normal;
    const void *emissive;
    const void *mask;
};
struct throng_part_desc {
    uint32_t image;
    throng_affine transform;
    float multiply[4];
    float add[4];
    throng_blend blend;
};
struct throng_marker_desc {
    const char *name;
    throng_rect box;
};
struct throng_frame_desc {
    throng_time hold;
    const throng_part_desc *parts;
    const throng_marker_desc *markers;
    const char *const *events;
    uint32_t part_count;
    uint32_t marker_count;
    uint32_t event_count;
    uint32_t image;
};
struct throng_clip_desc {
    const char *name;
    const throng_frame_desc *frames;
    uint32_t frame_count;
    throng_mode mode;
    bool reverse;
    uint32_t repeat;
    const char *next;
};
struct throng_sheet_desc {
    const char *name;
    const throng_image_desc *images;
    uint32_t image_count;
    const throng_clip_desc *clips;
    uint32_t clip_count;
};
struct throng_quat {
    float x;
    float y;
    float z;
    float w;
};
struct throng_box {
    throng_vec3 min;
    throng_vec3 max;
};
struct throng_model {
    uint32_t id;
};
typedef int throng_encoding;
enum {
    THRONG_ENCODING_AUTO = 0,
    THRONG_ENCODING_VERTEX = 1,
    THRONG_ENCODING_BONE = 2,
};
struct throng_clip_rule {
    const char *name;
    const char *rename;
    throng_mode mode;
};
struct throng_clip_event {
    const char *clip;
    const char *name;
    throng_time time;
};
struct throng_bone_pair {
    const char *from;
    const char *to;
};
typedef int throng_axis;
enum {
    THRONG_AXIS_DEFAULT = 0,
    THRONG_AXIS_X = 1,
    THRONG_AXIS_Y = 2,
    THRONG_AXIS_Z = 3,
    THRONG_AXIS_MINUS_X = 4,
    THRONG_AXIS_MINUS_Y = 5,
    THRONG_AXIS_MINUS_Z = 6,
};
typedef int throng_surface_map;
enum {
    THRONG_SURFACE_BASE_COLOR = 0,
    THRONG_SURFACE_NORMAL = 1,
    THRONG_SURFACE_EMISSIVE = 2,
    THRONG_SURFACE_OCCLUSION = 3,
    THRONG_SURFACE_METAL_ROUGHNESS = 4,
    THRONG_SURFACE_TINT_MASK = 5,
};
struct throng_picture_rule {
    const char *path;
    throng_surface_map map;
    const char *material;
    const char *skin;
};
struct throng_bake_desc {
    throng_encoding encoding;
    float max_error;
    uint32_t detail_levels;
    const char *const *clip_files;
    const char *const *clips;
    const throng_clip_rule *rules;
    const char *const *leave_out;
    const char *const *tinted;
    const char *const *markers;
    const char *root_motion;
    const throng_bone_pair *bone_map;
    const throng_clip_event *events;
    const throng_picture_rule *pictures;
    float scale;
    throng_axis up;
    throng_axis source_up;
    bool no_settings;
};
struct throng_model_info {
    throng_encoding encoding;
    throng_vec3 up;
    throng_box bounds;
    uint32_t vertex_count;
    uint32_t clip_count;
    uint32_t marker_count;
    uint32_t level_count;
    uint32_t triangles[4];
    uint32_t surface_count;
    bool root_motion;
    size_t animation_bytes;
};
struct throng_motion {
    throng_playback playbacks[3];
    float from[3];
    float to[3];
    throng_time fade_start;
    throng_time fade_length;
};
typedef int throng_ease;
enum {
    THRONG_EASE_LINEAR = 0,
    THRONG_EASE_IN_QUAD = 1,
    THRONG_EASE_OUT_QUAD = 2,
    THRONG_EASE_IN_OUT_QUAD = 3,
    THRONG_EASE_IN_CUBIC = 4,
    THRONG_EASE_OUT_CUBIC = 5,
    THRONG_EASE_IN_OUT_CUBIC = 6,
    THRONG_EASE_IN_QUART = 7,
    THRONG_EASE_OUT_QUART = 8,
    THRONG_EASE_IN_OUT_QUART = 9,
    THRONG_EASE_IN_QUINT = 10,
    THRONG_EASE_OUT_QUINT = 11,
    THRONG_EASE_IN_OUT_QUINT = 12,
    THRONG_EASE_IN_SINE = 13,
    THRONG_EASE_OUT_SINE = 14,
    THRONG_EASE_IN_OUT_SINE = 15,
    THRONG_EASE_IN_EXPO = 16,
    THRONG_EASE_OUT_EXPO = 17,
    THRONG_EASE_IN_OUT_EXPO = 18,
    THRONG_EASE_IN_CIRC = 19,
    THRONG_EASE_OUT_CIRC = 20,
    THRONG_EASE_IN_OUT_CIRC = 21,
    THRONG_EASE_IN_BACK = 22,
    THRONG_EASE_OUT_BACK = 23,
    THRONG_EASE_IN_OUT_BACK = 24,
    THRONG_EASE_IN_ELASTIC = 25,
    THRONG_EASE_OUT_ELASTIC = 26,
    THRONG_EASE_IN_OUT_ELASTIC = 27,
    THRONG_EASE_IN_BOUNCE = 28,
    THRONG_EASE_OUT_BOUNCE = 29,
    THRONG_EASE_IN_OUT_BOUNCE = 30,
    THRONG_EASE_STEP = 31,
};
struct throng_path {
    uint32_t id;
};
typedef int throng_path_kind;
enum {
    THRONG_PATH_LINES = 0,
    THRONG_PATH_SMOOTH = 1,
    THRONG_PATH_BEZIER = 2,
};
struct throng_path_desc {
    const throng_vec3 *points;
    size_t count;
    throng_path_kind kind;
    bool closed;
};
typedef int throng_channel;
enum {
    THRONG_CHANNEL_POSITION = 0,
    THRONG_CHANNEL_ROTATION = 1,
    THRONG_CHANNEL_SCALE = 2,
    THRONG_CHANNEL_TINT = 3,
};
typedef int throng_tween_kind;
enum {
    THRONG_TWEEN_EASED = 0,
    THRONG_TWEEN_BALLISTIC = 1,
    THRONG_TWEEN_PATH = 2,
};
struct throng_tween {
    throng_time start;
    throng_time duration;
    throng_vec3 from;
    throng_vec3 to;
    throng_vec3 velocity;
    throng_vec3 acceleration;
    float drag;
    throng_color from_tint;
    throng_color to_tint;
    throng_path path;
    float phase;
    uint8_t channel;
    uint8_t kind;
    uint8_t ease;
    uint8_t mode;
    bool has_from;
    bool faces;
};
struct throng_tween_state {
    throng_vec3 value;
    throng_color tint;
    throng_vec3 direction;
    float progress;
    bool finished;
};
struct throng_camera {
    float x;
    float y;
    throng_vec2 origin;
    float zoom;
    float rotation;
    bool snap;
};
struct throng_scene {
    float view_projection[16];
    throng_vec3 right;
    throng_vec3 down;
    bool depth_test;
    bool reversed_depth;
    bool zero_to_one;
    float depth_bias;
    float slope_bias;
};
struct throng_view {
    throng_time now;
    throng_image target;
    int width;
    int height;
    float display_scale;
    throng_rect viewport;
    throng_camera camera;
    const throng_scene *scene;
    bool clear;
    throng_color clear_color;
    bool no_culling;
    throng_material material;
    bool host_stencil;
    bool top_row_first;
    int depth_bits;
};
struct throng_ray {
    throng_vec3 origin;
    throng_vec3 direction;
};
struct throng_crowd {
    uint32_t id;
};
struct throng_member {
    uint64_t id;
};
struct throng_transform {
    throng_vec3 position;
    throng_quat rotation;
    throng_vec3 scale;
};
struct throng_outfit {
    uint64_t hidden_meshes;
    uint32_t skin;
};
struct throng_overlay {
    throng_name bones[4];
    throng_motion motion;
};
struct throng_individual {
    throng_transform transform;
    throng_color tint;
    throng_custom custom;
    throng_motion motion;
    throng_outfit outfit;
    throng_overlay overlay;
};
struct throng_individuals {
    size_t count;
    const throng_individual *base;
    throng_column positions;
    throng_column rotations;
    throng_column scales;
    throng_column tints;
    throng_column customs;
    throng_column playbacks;
    throng_column motions;
    throng_column outfits;
    throng_column overlays;
};
struct throng_mesh_choice {
    const uint64_t *options;
    uint32_t option_count;
};
struct throng_variation {
    uint64_t seed;
    throng_time start;
    const throng_clip *clips;
    uint32_t clip_count;
    bool in_step;
    float speed;
    const throng_color *tints;
    uint32_t tint_count;
    float shade;
    const throng_mesh_choice *mesh_choices;
    uint32_t mesh_choice_count;
    const uint32_t *skins;
    uint32_t skin_count;
};
struct throng_member_hit {
    throng_member member;
    float distance;
    throng_vec3 position;
    throng_vec3 normal;
    throng_name bone;
};
struct throng_light {
    throng_vec3 to_sun;
    throng_vec3 up;
    throng_vec3 sun;
    throng_vec3 sky;
    throng_vec3 ground;
};
struct throng_crowd_pass {
    throng_material material;
    float margin;
    const throng_light *light;
    bool depth_only;
    float detail;
    const throng_view *detail_view;
    float max_distance;
};
struct throng_crowd_stats {
    uint32_t members;
    uint32_t drawn[4];
    uint32_t draws;
    uint64_t triangles;
    uint32_t pose_passes;
    uint32_t impostors;
    uint32_t impostors_late;
};
struct throng_callback_info {
    float view_projection[16];
    int width;
    int height;
    int scissor[4];
    const void *frame;
};
struct throng_stats {
    uint64_t sprites;
    uint64_t culled;
    uint64_t skipped;
    uint64_t actors;
    uint64_t quads;
    uint64_t draws;
    uint64_t extra_passes;
    uint64_t bytes_uploaded;
    uint64_t pixel_bytes_uploaded;
    uint64_t images_uploaded;
    uint64_t images_evicted;
    uint64_t images_moved;
    uint64_t images_late;
    uint64_t files_read;
    uint64_t game_thread_reads;
    uint64_t frame;
    uint64_t gpu_bytes;
    uint64_t peak_gpu_bytes;
    uint64_t ram_bytes;
    uint64_t pages;
    uint64_t resident_images;
    uint64_t loaded_sheets;
    uint64_t pages_drawn;
    uint64_t general_sprites;
    uint64_t cpu_actors;
    uint64_t pixel_bytes_copied;
    uint64_t tiles;
    uint64_t cpu_tiles;
    uint64_t sorted_actors;
    uint64_t particles;
    uint64_t cpu_particles;
};
typedef int throng_batch_end;
enum {
    THRONG_BATCH_END_OF_LIST = 0,
    THRONG_BATCH_MATERIAL = 1,
    THRONG_BATCH_BLEND = 2,
    THRONG_BATCH_SCISSOR = 3,
    THRONG_BATCH_TEXTURE = 4,
    THRONG_BATCH_BUDGET = 5,
    THRONG_BATCH_MASK = 6,
    THRONG_BATCH_CALLBACK = 7,
    THRONG_BATCH_DEPTH = 8,
};
struct throng_batch {
    uint32_t quads;
    throng_material material;
    throng_blend blend;
    throng_image texture;
    throng_batch_end end;
};
struct throng_marker {
    throng_vec2 position;
    throng_vec2 corners[4];
    throng_rect bounds;
    float rotation;
    bool mirrored;
};
typedef int throng_hit_test;
enum {
    THRONG_HIT_BOUNDS = 0,
    THRONG_HIT_PIXELS = 1,
};
struct throng_stage {
    uint32_t id;
};
struct throng_actor {
    uint64_t id;
};
struct throng_stage_desc {
    float chunk_size;
    bool tweened;
    bool depth_sorted;
};
struct throng_directed_clip {
    throng_clip clip;
    bool mirrored;
    float heading;
};
struct throng_facings {
    size_t count;
    throng_column clips;
    throng_column headings;
    throng_column facings;
    const throng_scene *scene;
    throng_vec3 up;
};
struct throng_mount {
    uint32_t id;
};
typedef int throng_file_kind;
enum {
    THRONG_FILE_MISSING = 0,
    THRONG_FILE_REGULAR = 1,
    THRONG_FILE_FOLDER = 2,
};
struct throng_file_status {
    throng_file_kind kind;
    uint64_t size;
    uint64_t version;
};
struct throng_file_hooks {
    throng_file_status (*status)(void *user, const char *path);
    bool (*read)(void *user, const char *path, void *bytes, size_t size);
    bool (*list)(void *user, const char *path, void (*found)(void *listing, const char *name), void *listing);
    void *user;
};
struct throng_mount_desc {
    const char *path;
    const void *bytes;
    size_t size;
    throng_file_hooks hooks;
    const char *at;
    int priority;
};
typedef void throng_entry_callback(void *user, const char *name, throng_file_kind kind);
typedef void throng_path_callback(void *user, const char *path);
struct throng_file {
    void *bytes;
    size_t size;
};
struct throng_font {
    uint32_t id;
};
struct throng_font_desc {
    uint32_t face;
    uint32_t pixel_size;
    bool hinted;
};
typedef int throng_font_kind;
enum {
    THRONG_FONT_OUTLINE = 0,
    THRONG_FONT_BITMAP = 1,
    THRONG_FONT_BAKED = 2,
};
struct throng_font_info {
    throng_font_kind kind;
    const char *name;
    uint32_t face_count;
    uint32_t glyph_count;
    float size;
    float ascent;
    float descent;
    float line_height;
    bool crisp;
};
struct throng_impostor_desc {
    uint32_t size;
    uint32_t directions;
    uint32_t fps;
    uint32_t outfits;
    size_t gpu_bytes;
    bool gradual;
};
typedef int throng_load_state;
enum {
    THRONG_UNLOADED = 0,
    THRONG_LOADING = 1,
    THRONG_LOADED = 2,
    THRONG_FAILED = 3,
};
struct throng_progress {
    uint32_t sheets_waiting;
    uint32_t images_waiting;
    double fraction;
};
typedef void throng_reload_callback(void *user, const char *path, throng_sheet sheet);
struct throng_map {
    uint32_t id;
};
struct throng_layer {
    throng_map map;
    throng_name name;
};
typedef uint32_t throng_tile;
struct throng_cell {
    int x;
    int y;
};
struct throng_cell_rect {
    int x;
    int y;
    int width;
    int height;
};
typedef int throng_grid_kind;
enum {
    THRONG_GRID_ORTHOGONAL = 0,
    THRONG_GRID_ISOMETRIC = 1,
    THRONG_GRID_STAGGERED = 2,
    THRONG_GRID_HEXAGONAL = 3,
};
struct throng_grid {
    throng_grid_kind kind;
    float cell_width;
    float cell_height;
    float hex_side;
    throng_vec2 origin;
    bool stagger_columns;
    bool stagger_even;
    bool leftward;
    bool upward;
};
typedef int throng_property_type;
enum {
    THRONG_PROPERTY_NONE = 0,
    THRONG_PROPERTY_BOOL = 1,
    THRONG_PROPERTY_INT = 2,
    THRONG_PROPERTY_FLOAT = 3,
    THRONG_PROPERTY_STRING = 4,
    THRONG_PROPERTY_COLOR = 5,
    THRONG_PROPERTY_FILE = 6,
    THRONG_PROPERTY_OBJECT = 7,
    THRONG_PROPERTY_POINT = 8,
    THRONG_PROPERTY_TILE = 9,
    THRONG_PROPERTY_CLASS = 10,
    THRONG_PROPERTY_ARRAY = 11,
};
struct throng_properties {
    const throng_property *items;
    uint32_t count;
};
struct throng_property {
    const char *name;
    throng_property_type type;
    const char *class_name;
    const char *text;
    double number;
    throng_color color;
    throng_vec2 point;
    throng_tile tile;
    throng_properties members;
};
struct throng_map_info {
    const char *path;
    const char *class_name;
    throng_grid grid;
    throng_cell_rect cells;
    throng_rect bounds;
    throng_color background;
    uint32_t layer_count;
    uint32_t tile_count;
    uint32_t level;
    uint32_t level_count;
    uint32_t loads;
    throng_properties properties;
};
struct throng_level_info {
    const char *name;
    const char *iid;
    const char *world;
    throng_rect bounds;
    int depth;
};
typedef int throng_layer_kind;
enum {
    THRONG_LAYER_TILES = 0,
    THRONG_LAYER_OBJECTS = 1,
    THRONG_LAYER_ENTITIES = 2,
    THRONG_LAYER_PICTURE = 3,
    THRONG_LAYER_GROUP = 4,
};
struct throng_layer_info {
    const char *name;
    const char *class_name;
    throng_layer_kind kind;
    throng_layer group;
    throng_grid grid;
    throng_cell_rect cells;
    uint32_t object_count;
    throng_tile picture;
    throng_properties properties;
    bool visible;
    float opacity;
    throng_color tint;
    throng_vec2 offset;
    throng_vec2 parallax;
};
struct throng_tile_desc {
    throng_image image;
    throng_clip clip;
    throng_vec2 size;
    throng_vec2 offset;
};
struct throng_tile_info {
    const char *tileset;
    const char *class_name;
    uint32_t id;
    throng_image image;
    throng_clip clip;
    throng_rect region;
    uint32_t shape_count;
    throng_properties properties;
};
typedef int throng_object_kind;
enum {
    THRONG_OBJECT_RECTANGLE = 0,
    THRONG_OBJECT_ELLIPSE = 1,
    THRONG_OBJECT_CAPSULE = 2,
    THRONG_OBJECT_POINT = 3,
    THRONG_OBJECT_POLYGON = 4,
    THRONG_OBJECT_POLYLINE = 5,
    THRONG_OBJECT_TEXT = 6,
    THRONG_OBJECT_TILE = 7,
};
struct throng_object {
    const char *name;
    const char *class_name;
    const char *id;
    throng_object_kind kind;
    bool visible;
    throng_vec2 position;
    float rotation;
    throng_rect bounds;
    throng_vec2 size;
    const throng_vec2 *points;
    uint32_t point_count;
    throng_affine transform;
    throng_tile tile;
    const char *text;
    throng_properties properties;
    uint32_t index;
};
struct throng_layer_style {
    throng_layer layer;
    const throng_sprite *place;
    bool hidden;
    bool shown;
};
struct throng_map_style {
    const throng_sprite *place;
    const throng_layer_style *layers;
    size_t layer_count;
    bool no_parallax;
};
struct throng_effect {
    uint64_t id;
};
struct throng_range {
    float min;
    float max;
};
typedef int throng_spawn;
enum {
    THRONG_SPAWN_BOX = 0,
    THRONG_SPAWN_DISC = 1,
    THRONG_SPAWN_RING = 2,
};
typedef int throng_particle_play;
enum {
    THRONG_PLAY_FROM_BIRTH = 0,
    THRONG_PLAY_OVER_LIFE = 1,
    THRONG_PLAY_RANDOM_FRAME = 2,
};
struct throng_size_key {
    float at;
    float size;
};
struct throng_color_key {
    float at;
    throng_color color;
};
struct throng_effect_layer {
    throng_image image;
    throng_clip clip;
    throng_particle_play play;
    bool additive;
    bool smooth;
    float rate;
    uint32_t burst;
    throng_time every;
    throng_time delay;
    throng_time duration;
    bool prewarm;
    const char *event;
    const char *marker;
    bool attached;
    throng_spawn spawn;
    throng_vec2 offset;
    throng_vec2 area;
    throng_time min_life;
    throng_time max_life;
    throng_range speed;
    float direction;
    float spread;
    bool outward;
    throng_vec2 gravity;
    float drag;
    throng_range rotation;
    throng_range spin;
    bool face_motion;
    throng_range size;
    throng_color colors[2];
    uint32_t size_key_count;
    uint32_t color_key_count;
    throng_size_key size_keys[8];
    throng_color_key color_keys[8];
};
struct throng_effect_desc {
    const char *name;
    const throng_effect_layer *layers;
    uint32_t layer_count;
};
struct throng_effect_info {
    const char *name;
    uint32_t layer_count;
    uint32_t max_particles;
    throng_time length;
    throng_time max_life;
};
struct throng_trail_point {
    throng_time time;
    float x;
    float y;
    float rotation;
    uint32_t flags;
};
struct throng_trail {
    uint32_t count;
    throng_trail_point points[64];
};
struct throng_emitter {
    throng_effect effect;
    throng_time start;
    throng_time stop;
    uint32_t seed;
    throng_name marker;
    throng_name event;
    const throng_trail *trail;
    const throng_tween *tweens;
    uint32_t tween_count;
};
struct throng_sdl_gpu_attachment {
    void *texture;
    uint32_t format;
};
struct throng_sdl_gpu_frame {
    void *commands;
    throng_sdl_gpu_attachment colors[8];
    throng_sdl_gpu_attachment depth;
    uint32_t width;
    uint32_t height;
    uint32_t samples;
    void *resolve;
    bool can_sample;
    struct { struct { uint32_t fail_op; uint32_t pass_op; uint32_t depth_fail_op; uint32_t compare_op; } state; uint8_t reference; uint8_t compare_mask; uint8_t write_mask; } stencil;
};
typedef int throng_join;
enum {
    THRONG_JOIN_MITER = 0,
    THRONG_JOIN_ROUND = 1,
    THRONG_JOIN_BEVEL = 2,
};
typedef int throng_cap;
enum {
    THRONG_CAP_BUTT = 0,
    THRONG_CAP_ROUND = 1,
    THRONG_CAP_SQUARE = 2,
};
struct throng_stroke {
    float width;
    throng_join join;
    throng_cap cap;
    bool hairline;
};
typedef int throng_align;
enum {
    THRONG_ALIGN_START = 0,
    THRONG_ALIGN_CENTER = 1,
    THRONG_ALIGN_END = 2,
    THRONG_ALIGN_LEFT = 3,
    THRONG_ALIGN_RIGHT = 4,
    THRONG_ALIGN_JUSTIFY = 5,
};
typedef int throng_direction;
enum {
    THRONG_DIRECTION_AUTO = 0,
    THRONG_LEFT_TO_RIGHT = 1,
    THRONG_RIGHT_TO_LEFT = 2,
};
struct throng_text_span {
    uint32_t start;
    uint32_t length;
    throng_font font;
    float size;
    throng_color color;
    throng_image image;
    throng_playback playback;
};
struct throng_text_style {
    throng_font font;
    float size;
    throng_color color;
    float width;
    throng_align align;
    float line_spacing;
    float tab_width;
    int max_lines;
    bool ellipsis;
    throng_direction direction;
    const char *language;
    bool distance_field;
    float outline;
    throng_color outline_color;
    throng_vec2 shadow_offset;
    float shadow_blur;
    throng_color shadow_color;
    const throng_text_span *spans;
    int span_count;
    float reveal_rate;
    throng_time reveal_start;
};
struct throng_text_metrics {
    throng_rect box;
    float baseline;
    int lines;
    int characters;
    bool truncated;
};
struct throng_caret {
    size_t offset;
    size_t length;
    int index;
    int line;
    throng_vec2 position;
    float height;
    float advance;
};
struct throng_glyph {
    throng_font font;
    uint32_t id;
    int character;
    throng_vec2 position;
};
struct throng_text {
    uint32_t id;
};
struct throng_text_stats {
    uint64_t layouts;
    uint64_t cache_bytes;
};
int throng_version(void);
throng_color throng_rgba(uint8_t r, uint8_t g, uint8_t b, uint8_t a);
throng_time throng_seconds(double seconds);
double throng_to_seconds(throng_time time);
throng_name throng_intern(throng_context *context, const char *text);
const char *throng_name_text(const throng_context *context, throng_name name);
throng_sheet throng_load_sheet(throng_context *context, const char *path);
throng_image throng_load_image(throng_context *context, const char *path);
throng_sheet throng_decode_sheet(throng_context *context, const char *name, const void *bytes, size_t size);
throng_result throng_destroy_sheet(throng_context *context, throng_sheet sheet);
throng_image throng_find_image(throng_context *context, throng_sheet sheet, const char *name);
throng_clip throng_find_clip(throng_context *context, throng_sheet sheet, const char *name);
throng_clip throng_find_clip_interned(throng_context *context, throng_sheet sheet, throng_name name);
throng_result throng_set_fallback(throng_context *context, throng_name missing, throng_name instead);
throng_image throng_find_image_by_index(throng_context *context, throng_sheet sheet, uint32_t index);
throng_clip throng_find_clip_by_index(throng_context *context, throng_sheet sheet, uint32_t index);
throng_sheet throng_find_sheet(throng_context *context, const char *name);
throng_clip throng_find_clip_anywhere(throng_context *context, const char *name);
throng_result throng_get_sheet_info(throng_context *context, throng_sheet sheet, throng_sheet_info *info);
throng_result throng_get_image_info(throng_context *context, throng_image image, throng_image_info *info);
throng_result throng_get_clip_info(throng_context *context, throng_clip clip, throng_clip_info *info);
throng_result throng_get_frame_info(throng_context *context, throng_clip clip, uint32_t frame, throng_frame_info *info);
throng_material throng_load_material(throng_context *context, const char *path);
throng_material throng_create_material(throng_context *context, const char *name, const char *source);
throng_material throng_create_material_instance(throng_context *context, throng_material material);
throng_result throng_destroy_material(throng_context *context, throng_material material);
throng_result throng_group_materials(throng_context *context, const throng_material *materials, uint32_t count);
throng_result throng_ungroup_materials(throng_context *context, const throng_material *materials, uint32_t count);
throng_result throng_set_uniform(throng_context *context, throng_material material, const char *name, throng_uniform_type type, const void *values, uint32_t count);
throng_result throng_set_texture(throng_context *context, throng_material material, const char *name, throng_image image, uint32_t flags);
throng_result throng_set_shared_uniform(throng_context *context, const char *name, throng_uniform_type type, const void *values, uint32_t count);
throng_result throng_set_shared_texture(throng_context *context, const char *name, throng_image image, uint32_t flags);
throng_result throng_set_host_sampler(throng_context *context, throng_material material, const char *name, const throng_host_sampler *sampler);
throng_result throng_set_shared_host_sampler(throng_context *context, const char *name, const throng_host_sampler *sampler);
throng_result throng_reset_uniform(throng_context *context, throng_material material, const char *name);
throng_playback throng_play(throng_clip clip, throng_time start);
bool throng_switch_clip(throng_playback *playback, throng_clip clip, throng_time now);
void throng_restart(throng_playback *playback, throng_time now);
void throng_seek(throng_playback *playback, throng_time position, throng_time now);
void throng_set_speed(throng_context *context, throng_playback *playback, double speed, throng_time now);
void throng_set_paused(throng_context *context, throng_playback *playback, bool paused, throng_time now);
throng_result throng_set_progress(throng_context *context, throng_playback *playback, double progress, throng_time now);
throng_result throng_swap_sheet(throng_context *context, throng_playback *playback, throng_sheet sheet, throng_time now);
throng_playback_state throng_get_playback_state(throng_context *context, const throng_playback *playback, throng_time now);
throng_events throng_events_between(const throng_playback *playback, throng_time from, throng_time to);
bool throng_next_event(throng_context *context, throng_events *events, throng_event *event);
throng_sprite throng_sprite_at(float x, float y);
throng_sprite throng_rect_sprite(throng_rect rect, throng_color color);
throng_context *throng_create(const throng_desc *desc);
void throng_destroy(throng_context *context);
void throng_end_frame(throng_context *context);
throng_error throng_last_error(const throng_context *context);
throng_result throng_restore_gpu(throng_context *context);
throng_image throng_create_host_image(throng_context *context, const throng_host_texture *texture);
throng_result throng_update_host_image(throng_context *context, throng_image image, const throng_host_texture *texture);
throng_result throng_get_target_texture(throng_context *context, throng_image target, throng_host_texture *texture);
throng_part_desc throng_part_of(uint32_t image);
throng_sheet throng_create_sheet(throng_context *context, const throng_sheet_desc *desc);
throng_image throng_create_image(throng_context *context, const throng_image_desc *desc);
throng_result throng_update_sheet(throng_context *context, throng_sheet sheet, const throng_sheet_desc *desc);
throng_result throng_update_image(throng_context *context, throng_image image, const throng_image_desc *desc);
throng_result throng_update_image_rect(throng_context *context, throng_image image, throng_pixel_rect rect, const void *pixels, size_t stride);
throng_image throng_create_target(throng_context *context, int width, int height);
throng_image throng_create_target_with_depth(throng_context *context, int width, int height);
throng_result throng_read_target(throng_context *context, throng_image target, void *pixels);
throng_result throng_read_target_premultiplied(throng_context *context, throng_image target, void *pixels);
throng_result throng_destroy_image(throng_context *context, throng_image image);
throng_model throng_load_model(throng_context *context, const char *path, const throng_bake_desc *bake);
throng_result throng_destroy_model(throng_context *context, throng_model model);
throng_sheet throng_model_sheet(throng_model model);
throng_result throng_get_model_info(throng_context *context, throng_model model, throng_model_info *info);
void throng_fade_to(throng_motion *motion, throng_playback playback, throng_time length, throng_time now);
void throng_fade_to_mix(throng_motion *motion, throng_playback first, throng_playback second, float share, throng_time length, throng_time now);
void throng_get_weights(const throng_motion *motion, throng_time now, float *weights);
throng_result throng_get_root_motion(throng_context *context, throng_model model, const throng_motion *motion, throng_time from, throng_time to, throng_vec3 *travel);
float throng_ease_at(throng_ease ease, float progress);
throng_path throng_create_path(throng_context *context, const throng_path_desc *desc);
throng_result throng_destroy_path(throng_context *context, throng_path path);
float throng_path_length(throng_context *context, throng_path path);
throng_tween throng_move_to(float x, float y, throng_time start, throng_time duration);
throng_tween throng_rotate_to(float radians, throng_time start, throng_time duration);
throng_tween throng_scale_to(float x, float y, throng_time start, throng_time duration);
throng_tween throng_tint_to(throng_color tint, throng_time start, throng_time duration);
throng_tween throng_launch(float velocity_x, float velocity_y, throng_time start);
throng_tween throng_spin(float radians_a_second, throng_time start);
throng_tween throng_follow(throng_path path, throng_time start, throng_time duration);
throng_tween_state throng_get_tween_state(throng_context *context, const throng_tween *tween, throng_time now);
void throng_fit_pixels(throng_view *view, int width, int height);
throng_vec2 throng_screen_to_world(const throng_view *view, throng_vec2 screen);
throng_vec2 throng_world_to_screen(const throng_view *view, throng_vec2 world);
throng_ray throng_screen_to_ray(const throng_view *view, throng_vec2 screen);
throng_individual throng_individual_at(float x, float y, float z);
throng_quat throng_turn(throng_vec3 axis, float radians);
throng_result throng_find_meshes(throng_context *context, throng_model model, const char *pattern, uint64_t *meshes);
throng_result throng_find_skin(throng_context *context, throng_model model, const char *name, uint32_t *skin);
throng_result throng_find_surface(throng_context *context, throng_model model, const char *material, uint32_t *surface);
throng_crowd throng_create_crowd(throng_context *context, throng_model model);
throng_result throng_destroy_crowd(throng_context *context, throng_crowd crowd);
throng_member throng_add_member(throng_context *context, throng_crowd crowd, const throng_individual *individual);
throng_result throng_set_member(throng_context *context, throng_member member, const throng_individual *individual);
throng_result throng_get_member(throng_context *context, throng_member member, throng_individual *individual);
throng_result throng_get_member_at(throng_context *context, throng_member member, throng_time now, throng_individual *individual);
throng_result throng_move_member(throng_context *context, throng_member member, throng_vec3 position, throng_quat rotation);
throng_result throng_hide_member(throng_context *context, throng_member member, bool hidden);
throng_result throng_remove_member(throng_context *context, throng_member member);
throng_result throng_fade_member(throng_context *context, throng_member member, throng_playback playback, throng_time length, throng_time now);
throng_crowd throng_create_props(throng_context *context, throng_model model, throng_crowd carriers);
throng_member throng_add_prop(throng_context *context, throng_crowd props, throng_member carrier, throng_name marker, const throng_individual *individual);
throng_result throng_attach_prop(throng_context *context, throng_member prop, throng_member carrier, throng_name marker);
throng_result throng_tween_member(throng_context *context, throng_member member, const throng_tween *tween);
throng_result throng_tween_members(throng_context *context, throng_column members, throng_column tweens, size_t count);
throng_result throng_stop_member(throng_context *context, throng_member member, throng_time now);
bool throng_get_member_tween(throng_context *context, throng_member member, throng_channel channel, throng_tween *tween);
bool throng_member_has_arrived(throng_context *context, throng_member member, throng_time now);
throng_result throng_expire_member(throng_context *context, throng_member member, throng_time when);
bool throng_member_exists(throng_context *context, throng_member member, throng_time now);
throng_result throng_add_members(throng_context *context, throng_crowd crowd, const throng_individuals *individuals, throng_member *members, size_t stride);
throng_result throng_set_members(throng_context *context, throng_column members, const throng_individuals *individuals);
throng_result throng_hide_members(throng_context *context, throng_column members, size_t count, bool hidden);
throng_result throng_remove_members(throng_context *context, throng_column members, size_t count);
throng_result throng_vary_crowd(throng_context *context, throng_crowd crowd, const throng_variation *variation);
throng_result throng_get_individual_marker(throng_context *context, throng_model model, const throng_individual *individual, throng_time now, throng_name name, throng_transform *transform);
throng_result throng_get_individual_bounds(throng_context *context, throng_model model, const throng_individual *individual, throng_box *bounds);
throng_result throng_pick_member(throng_context *context, throng_crowd crowd, throng_ray ray, throng_time now, throng_member_hit *hit);
throng_light throng_daylight(void);
throng_result throng_draw_crowd(throng_context *context, throng_crowd crowd, const throng_view *view, const throng_crowd_pass *pass);
throng_crowd_stats throng_get_crowd_stats(const throng_context *context, throng_crowd crowd);
throng_list *throng_create_list(throng_context *context);
void throng_destroy_list(throng_list *list);
void throng_begin(throng_list *list, const throng_view *view);
void throng_draw(throng_list *list, const throng_sprite *sprite);
void throng_draw_many(throng_list *list, const throng_sprites *sprites);
void throng_set_scissor(throng_list *list, const throng_rect *rect);
void throng_set_mask(throng_list *list, const throng_sprite *mask);
void throng_draw_callback(throng_list *list, const throng_sprite *place, void (*draw)(void *user, const throng_callback_info *info), void *user);
void throng_draw_list(throng_list *list, const throng_list *other);
void throng_append(throng_list *list, throng_list *other);
throng_result throng_flush(throng_list *list);
throng_stats throng_get_stats(const throng_context *context);
const throng_batch *throng_get_batches(const throng_list *list, uint32_t *count);
const char *throng_batch_end_text(throng_batch_end end);
void throng_draw_debug_text(throng_list *list, const throng_sprite *style, const char *text);
void throng_draw_markers(throng_list *list, const throng_sprite *sprite);
void throng_draw_overlay(throng_list *list, throng_rect area);
uint32_t throng_get_markers(throng_context *context, const throng_sprite *sprite, throng_time now, throng_name name, throng_marker *markers, uint32_t capacity);
bool throng_get_bounds(throng_context *context, const throng_sprite *sprite, throng_time now, throng_rect *bounds);
bool throng_hit(throng_context *context, const throng_sprite *sprite, throng_time now, throng_vec2 point, throng_hit_test test);
throng_stage throng_create_stage(throng_context *context, const throng_stage_desc *desc);
throng_result throng_destroy_stage(throng_context *context, throng_stage stage);
void throng_draw_stage(throng_list *list, throng_stage stage);
throng_actor throng_add_actor(throng_context *context, throng_stage stage, const throng_sprite *sprite);
throng_result throng_set_actor(throng_context *context, throng_actor actor, const throng_sprite *sprite);
throng_result throng_move_actor(throng_context *context, throng_actor actor, float x, float y);
throng_result throng_hide_actor(throng_context *context, throng_actor actor, bool hidden);
throng_result throng_remove_actor(throng_context *context, throng_actor actor);
throng_result throng_get_actor(throng_context *context, throng_actor actor, throng_sprite *sprite);
throng_result throng_add_actors(throng_context *context, throng_stage stage, const throng_sprites *sprites, throng_actor *actors, size_t stride);
throng_result throng_set_actors(throng_context *context, throng_column actors, const throng_sprites *sprites);
throng_result throng_hide_actors(throng_context *context, throng_column actors, size_t count, bool hidden);
throng_result throng_remove_actors(throng_context *context, throng_column actors, size_t count);
throng_result throng_tween_actor(throng_context *context, throng_actor actor, const throng_tween *tween);
throng_result throng_tween_actors(throng_context *context, throng_column actors, throng_column tweens, size_t count);
throng_result throng_stop_actor(throng_context *context, throng_actor actor, throng_time now);
throng_result throng_get_actor_at(throng_context *context, throng_actor actor, throng_time now, throng_sprite *sprite);
bool throng_get_actor_tween(throng_context *context, throng_actor actor, throng_channel channel, throng_tween *tween);
bool throng_actor_has_arrived(throng_context *context, throng_actor actor, throng_time now);
throng_result throng_expire_actor(throng_context *context, throng_actor actor, throng_time when);
throng_result throng_expire_actors(throng_context *context, throng_column actors, throng_column times, size_t count);
bool throng_actor_exists(throng_context *context, throng_actor actor, throng_time now);
throng_actor throng_pick_actor(throng_context *context, throng_stage stage, throng_time now, throng_vec2 point, throng_hit_test test);
size_t throng_pick_actors(throng_context *context, throng_stage stage, throng_time now, throng_rect area, throng_actor *actors, size_t capacity);
throng_result throng_get_direction(throng_context *context, throng_clip clip, float heading, throng_directed_clip *direction);
throng_result throng_face(throng_context *context, throng_sprite *sprite, throng_clip clip, float heading, throng_time now);
float throng_heading_in_scene(const throng_scene *scene, throng_vec3 up, throng_vec3 position, throng_vec3 facing);
throng_result throng_face_actors(throng_context *context, throng_column actors, const throng_facings *facings, throng_time now);
throng_mount throng_add_mount(throng_context *context, const throng_mount_desc *desc);
throng_result throng_remove_mount(throng_context *context, throng_mount mount);
throng_mount throng_find_mount(throng_context *context, const char *path);
throng_result throng_list_folder(throng_context *context, const char *path, throng_entry_callback *found, void *user);
throng_result throng_list_sheets(throng_context *context, const char *path, throng_path_callback *found, void *user);
throng_result throng_read_file(throng_context *context, const char *path, throng_file *file);
void throng_free_file(throng_context *context, throng_file *file);
throng_font throng_load_font(throng_context *context, const char *path, const throng_font_desc *desc);
throng_result throng_destroy_font(throng_context *context, throng_font font);
throng_sheet throng_font_sheet(throng_font font);
throng_result throng_set_font_fallbacks(throng_context *context, throng_font font, const throng_font *fallbacks, int count);
throng_result throng_get_font_info(throng_context *context, throng_font font, throng_font_info *info);
bool throng_font_has_character(throng_context *context, throng_font font, uint32_t character);
throng_result throng_enable_impostors(throng_context *context, throng_crowd crowd, const throng_impostor_desc *desc);
throng_result throng_bake_impostors(throng_context *context, throng_crowd crowd, const throng_clip *clips, size_t clip_count, float lowest, float highest);
throng_result throng_disable_impostors(throng_context *context, throng_crowd crowd);
throng_load_state throng_get_load_state(const throng_context *context, throng_sheet sheet);
throng_result throng_prefetch_sheet(throng_context *context, throng_sheet sheet, int priority);
throng_result throng_prefetch_clip(throng_context *context, throng_clip clip, int priority);
throng_result throng_prefetch_image(throng_context *context, throng_image image, int priority);
throng_result throng_cancel_load(throng_context *context, throng_sheet sheet);
throng_result throng_wait_for_sheet(throng_context *context, throng_sheet sheet);
throng_result throng_unload_sheet(throng_context *context, throng_sheet sheet);
throng_result throng_pin_sheet(throng_context *context, throng_sheet sheet, bool pinned);
throng_result throng_pin_image(throng_context *context, throng_image image, bool pinned);
bool throng_is_resident(const throng_context *context, throng_image image);
throng_progress throng_get_progress(const throng_context *context);
void throng_on_reload(throng_context *context, throng_reload_callback *callback, void *user);
const throng_property *throng_get_property(throng_properties properties, const char *name);
const throng_property *throng_get_property_by_index(throng_properties properties, uint32_t index);
throng_map throng_load_map(throng_context *context, const char *path);
throng_map throng_load_level(throng_context *context, const char *path, const char *level);
throng_map throng_create_map(throng_context *context, const throng_grid *grid);
throng_result throng_destroy_map(throng_context *context, throng_map map);
throng_result throng_prefetch_map(throng_context *context, throng_map map, int priority);
throng_result throng_wait_for_map(throng_context *context, throng_map map);
throng_load_state throng_get_map_state(const throng_context *context, throng_map map);
throng_result throng_get_map_info(throng_context *context, throng_map map, throng_map_info *info);
throng_result throng_get_level_info(throng_context *context, throng_map map, uint32_t index, throng_level_info *info);
throng_layer throng_find_layer(throng_context *context, throng_map map, const char *name);
throng_layer throng_find_layer_by_index(throng_context *context, throng_map map, uint32_t index);
throng_layer throng_add_layer(throng_context *context, throng_map map, const char *name);
throng_result throng_get_layer_info(throng_context *context, throng_layer layer, throng_layer_info *info);
throng_tile throng_add_tile(throng_context *context, throng_map map, const throng_tile_desc *desc);
throng_tile throng_find_tile(throng_context *context, throng_map map, const char *tileset, uint32_t id);
throng_result throng_get_tile_info(throng_context *context, throng_map map, throng_tile tile, throng_tile_info *info);
throng_cell throng_get_cell_at(throng_context *context, throng_layer layer, throng_vec2 point);
throng_vec2 throng_get_cell_center(throng_context *context, throng_layer layer, throng_cell cell);
throng_tile throng_get_tile(throng_context *context, throng_layer layer, throng_cell cell);
throng_tile throng_get_tile_at(throng_context *context, throng_layer layer, throng_vec2 point);
uint32_t throng_get_tile_stack(throng_context *context, throng_layer layer, throng_cell cell, throng_tile *tiles, uint32_t capacity);
throng_result throng_set_tile(throng_context *context, throng_layer layer, throng_cell cell, throng_tile tile);
throng_result throng_fill_tiles(throng_context *context, throng_layer layer, throng_cell_rect cells, throng_tile tile);
throng_result throng_set_tiles(throng_context *context, throng_layer layer, throng_cell_rect cells, const throng_tile *tiles);
int32_t throng_get_cell_value(throng_context *context, throng_layer layer, throng_cell cell);
throng_result throng_set_cell_value(throng_context *context, throng_layer layer, throng_cell cell, int32_t value);
throng_result throng_get_object(throng_context *context, throng_layer layer, uint32_t index, throng_object *object);
throng_result throng_find_object(throng_context *context, throng_map map, const char *name, throng_object *object);
throng_result throng_get_object_sprite(throng_context *context, throng_map map, const throng_object *object, throng_sprite *sprite);
bool throng_get_cell_shape(throng_context *context, throng_layer layer, throng_cell cell, uint32_t index, throng_object *shape);
void throng_draw_map(throng_list *list, throng_map map, const throng_map_style *style);
void throng_draw_layer(throng_list *list, throng_layer layer, const throng_sprite *place);
throng_result throng_get_map_extent(throng_context *context, throng_map map, throng_rect *extent);
throng_result throng_start_usage_log(throng_context *context, const char *path);
throng_result throng_stop_usage_log(throng_context *context);
throng_result throng_begin_section(throng_context *context, const char *name);
throng_result throng_prefetch_section(throng_context *context, const char *name, int priority);
throng_effect throng_find_effect(throng_context *context, throng_sheet sheet, const char *name);
throng_effect throng_find_effect_by_index(throng_context *context, throng_sheet sheet, uint32_t index);
throng_effect throng_create_effect(throng_context *context, const throng_effect_desc *desc);
throng_result throng_update_effect(throng_context *context, throng_effect effect, const throng_effect_desc *desc);
throng_result throng_destroy_effect(throng_context *context, throng_effect effect);
throng_result throng_get_effect_info(throng_context *context, throng_effect effect, throng_effect_info *info);
throng_result throng_get_effect_layer(throng_context *context, throng_effect effect, uint32_t index, throng_effect_layer *layer);
void throng_extend_trail(throng_trail *trail, const throng_sprite *place, throng_time now, throng_time span);
throng_emitter throng_emit(throng_effect effect, throng_time start);
void throng_draw_emitter(throng_list *list, const throng_emitter *emitter, const throng_sprite *place);
size_t throng_get_particles(throng_context *context, const throng_emitter *emitter, const throng_sprite *place, throng_time now, throng_sprite *sprites, size_t capacity);
throng_gpu throng_sdl_gpu_with_loader(void *device, void (*(*loader)(const char *name))(void));
throng_result throng_set_sdl_gpu_frame(throng_context *context, const throng_sdl_gpu_frame *frame);
void throng_draw_line(throng_list *list, const throng_sprite *style, throng_vec2 from, throng_vec2 to, const throng_stroke *stroke);
void throng_draw_polyline(throng_list *list, const throng_sprite *style, const throng_vec2 *points, int count, const throng_stroke *stroke);
void throng_draw_polygon(throng_list *list, const throng_sprite *style, const throng_vec2 *points, int count, const throng_stroke *stroke);
void throng_draw_circle(throng_list *list, const throng_sprite *style, throng_vec2 center, float radius, const throng_stroke *stroke);
void throng_draw_arc(throng_list *list, const throng_sprite *style, throng_vec2 center, float radius, float start, float sweep, const throng_stroke *stroke);
void throng_draw_text(throng_list *list, const throng_sprite *sprite, const throng_text_style *style, const char *string);
throng_result throng_measure_text(throng_context *context, const throng_text_style *style, const char *string, throng_text_metrics *metrics);
throng_result throng_get_caret(throng_context *context, const throng_text_style *style, const char *string, size_t offset, throng_caret *caret);
throng_result throng_find_caret(throng_context *context, const throng_text_style *style, const char *string, throng_vec2 point, throng_caret *caret);
bool throng_find_character(throng_context *context, const throng_text_style *style, const char *string, throng_vec2 point, throng_caret *caret);
size_t throng_get_glyphs(throng_context *context, const throng_text_style *style, const char *string, throng_glyph *glyphs, size_t capacity);
throng_text throng_create_text(throng_context *context, const throng_text_style *style, const char *string);
throng_result throng_set_text(throng_context *context, throng_text text, const throng_text_style *style, const char *string);
throng_result throng_destroy_text(throng_context *context, throng_text text);
throng_clip throng_get_text_clip(throng_context *context, throng_text text);
throng_text_stats throng_get_text_stats(const throng_context *context);
]])

local constants = {
    VERSION_MAJOR = 0,
    VERSION_MINOR = 2,
    VERSION_PATCH = 0,
    VERSION = 2000,
    SECOND = 705600000,
    MILLISECOND = 705600,
    MAX_GROUPED_MATERIALS = 32,
    TEXTURE_REPEAT = 65536,
    TEXTURE_DATA = 131072,
    TEXTURE_MIPS = 262144,
    SPEED_ONE = 65536,
    SPEED_MAX = 1024,
    FLIP_X = 1,
    FLIP_Y = 2,
    SORT_BY_Y = 4,
    SORT_BY_DISTANCE = 8,
    LINEAR = 16,
    SOFT_EDGES = 32,
    NO_THREADS = -1,
    MAX_DETAIL_LEVELS = 4,
    MOTION_LAYERS = 3,
    NEVER = 9223372036854775807LL,
    OUTFIT_MESHES = 64,
    OVERLAY_BONES = 4,
    MAX_FONT_SIZE = 16384,
    MAX_FALLBACKS = 15,
    TILE_FLIP_X = 2147483648,
    TILE_FLIP_Y = 1073741824,
    TILE_TRANSPOSE = 536870912,
    TILE_TURN_60 = 536870912,
    TILE_TURN_120 = 268435456,
    TILE_NUMBER = 268435455,
    MAX_PARTICLE_RATE = 1000000,
    MAX_PARTICLES = 16777216,
    MAX_EFFECT_LAYERS = 64,
    MAX_CURVE_KEYS = 8,
    MAX_TRAIL_POINTS = 64,
    SDL_GPU_SHADER_FORMATS = 18,
    MAX_TEXT_BYTES = 65535,
    MAX_TEXT_SPANS = 1024,
}

local function release(version)
    return ("%d.%d"):format(math.floor(version / 1000000), math.floor(version / 1000) % 1000)
end

-- Opens the shared library, at `path` or else where the system looks. Returns the API, by its C names less the prefix.
local function load(path)
    local opened, library = pcall(ffi.load, path or "throng")
    if not opened then
        error(library .. "\nGive load the path of Throng's shared library, or put it where the system looks.", 2)
    end
    local theirs, ours = release(library.throng_version()), release(constants.VERSION)
    if theirs ~= ours then
        error(("%s is release %s, but this throng.lua is for %s"):format(path or "Throng's library", theirs, ours), 2)
    end

    -- A name is looked up when it is first used, since a build may leave out whole features.
    local function find(api, name)
        local value = constants[name]
        if value == nil then
            local c_name = (name == name:upper() and "THRONG_" or "throng_") .. name
            local is_type, c_type = pcall(ffi.typeof, c_name)
            value = is_type and c_type or library[c_name]
        end
        api[name] = value
        return value
    end
    return setmetatable({}, {__index = find})
end

return {load = load}
