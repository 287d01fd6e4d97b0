// scripts/api.sh makes this file from the headers, so change those.
//! Throng's C API, under its C names. docs/api.md describes each, and docs/languages.md how to use this crate.
#![allow(non_camel_case_types)]

use std::os::raw::{c_char, c_int, c_void};

macro_rules! zero_is_default {
    ($name:ident) => {
        impl Default for $name {
            fn default() -> Self {
                // SAFETY: each field is a number, a bool, a raw pointer or an optional function.
                unsafe { std::mem::zeroed() }
            }
        }
    };
}

pub const THRONG_VERSION_MAJOR: i32 = 0;
pub const THRONG_VERSION_MINOR: i32 = 2;
pub const THRONG_VERSION_PATCH: i32 = 0;
pub const THRONG_VERSION: i32 = 2000;
pub const THRONG_SECOND: i64 = 705600000;
pub const THRONG_MILLISECOND: i64 = 705600;
pub const THRONG_MAX_GROUPED_MATERIALS: i32 = 32;
pub const THRONG_TEXTURE_REPEAT: u32 = 65536;
pub const THRONG_TEXTURE_DATA: u32 = 131072;
pub const THRONG_TEXTURE_MIPS: u32 = 262144;
pub const THRONG_SPEED_ONE: i32 = 65536;
pub const THRONG_SPEED_MAX: i32 = 1024;
pub const THRONG_FLIP_X: u32 = 1;
pub const THRONG_FLIP_Y: u32 = 2;
pub const THRONG_SORT_BY_Y: u32 = 4;
pub const THRONG_SORT_BY_DISTANCE: u32 = 8;
pub const THRONG_LINEAR: u32 = 16;
pub const THRONG_SOFT_EDGES: u32 = 32;
pub const THRONG_NO_THREADS: i32 = -1;
pub const THRONG_MAX_DETAIL_LEVELS: i32 = 4;
pub const THRONG_MOTION_LAYERS: i32 = 3;
pub const THRONG_NEVER: i64 = 9223372036854775807;
pub const THRONG_OUTFIT_MESHES: i32 = 64;
pub const THRONG_OVERLAY_BONES: i32 = 4;
pub const THRONG_MAX_FONT_SIZE: i32 = 16384;
pub const THRONG_MAX_FALLBACKS: i32 = 15;
pub const THRONG_TILE_FLIP_X: u32 = 2147483648;
pub const THRONG_TILE_FLIP_Y: u32 = 1073741824;
pub const THRONG_TILE_TRANSPOSE: u32 = 536870912;
pub const THRONG_TILE_TURN_60: u32 = 536870912;
pub const THRONG_TILE_TURN_120: u32 = 268435456;
pub const THRONG_TILE_NUMBER: u32 = 268435455;
pub const THRONG_MAX_PARTICLE_RATE: i32 = 1000000;
pub const THRONG_MAX_PARTICLES: i32 = 16777216;
pub const THRONG_MAX_EFFECT_LAYERS: i32 = 64;
pub const THRONG_MAX_CURVE_KEYS: i32 = 8;
pub const THRONG_MAX_TRAIL_POINTS: i32 = 64;
pub const THRONG_SDL_GPU_SHADER_FORMATS: u32 = 18;
pub const THRONG_MAX_TEXT_BYTES: i32 = 65535;
pub const THRONG_MAX_TEXT_SPANS: i32 = 1024;

#[repr(C)]
pub struct throng_context {
    _opaque: [*mut u8; 0],
}

pub type throng_result = c_int;
pub const THRONG_OK: throng_result = 0;
pub const THRONG_ERROR_ARGUMENT: throng_result = 1;
pub const THRONG_ERROR_HANDLE: throng_result = 2;
pub const THRONG_ERROR_MEMORY: throng_result = 3;
pub const THRONG_ERROR_NOT_FOUND: throng_result = 4;
pub const THRONG_ERROR_IO: throng_result = 5;
pub const THRONG_ERROR_FORMAT: throng_result = 6;
pub const THRONG_ERROR_UNSUPPORTED: throng_result = 7;
pub const THRONG_ERROR_LIMIT: throng_result = 8;
pub const THRONG_ERROR_GPU: throng_result = 9;
pub const THRONG_ERROR_PENDING: throng_result = 10;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_vec2 {
    pub x: f32,
    pub y: f32,
}
zero_is_default!(throng_vec2);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}
zero_is_default!(throng_vec3);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}
zero_is_default!(throng_rect);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_affine {
    pub a: f32,
    pub b: f32,
    pub c: f32,
    pub d: f32,
    pub tx: f32,
    pub ty: f32,
}
zero_is_default!(throng_affine);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}
zero_is_default!(throng_color);

pub type throng_time = i64;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_sheet {
    pub id: u32,
}
zero_is_default!(throng_sheet);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_image {
    pub id: u32,
}
zero_is_default!(throng_image);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_clip {
    pub id: u32,
}
zero_is_default!(throng_clip);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_name {
    pub id: u32,
}
zero_is_default!(throng_name);

pub type throng_mode = c_int;
pub const THRONG_MODE_DEFAULT: throng_mode = 0;
pub const THRONG_MODE_LOOP: throng_mode = 1;
pub const THRONG_MODE_ONCE: throng_mode = 2;
pub const THRONG_MODE_PINGPONG: throng_mode = 3;
pub const THRONG_MODE_MANUAL: throng_mode = 4;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_sheet_info {
    pub path: *const c_char,
    pub image_count: u32,
    pub clip_count: u32,
}
zero_is_default!(throng_sheet_info);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_insets {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}
zero_is_default!(throng_insets);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_image_info {
    pub sheet: throng_sheet,
    pub name: *const c_char,
    pub width: c_int,
    pub height: c_int,
    pub density: f32,
    pub pivot: throng_vec2,
    pub nine_slice: bool,
    pub borders: throng_insets,
    pub padding: throng_insets,
}
zero_is_default!(throng_image_info);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_clip_info {
    pub sheet: throng_sheet,
    pub name: *const c_char,
    pub frame_count: u32,
    pub length: throng_time,
    pub mode: throng_mode,
    pub reverse: bool,
    pub repeat: u32,
    pub next: throng_clip,
    pub bounds: throng_rect,
}
zero_is_default!(throng_clip_info);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_frame_info {
    pub start: throng_time,
    pub hold: throng_time,
    pub part_count: u32,
    pub image: throng_image,
}
zero_is_default!(throng_frame_info);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_material {
    pub id: u32,
}
zero_is_default!(throng_material);

pub type throng_uniform_type = c_int;
pub const THRONG_UNIFORM_FLOAT: throng_uniform_type = 0;
pub const THRONG_UNIFORM_VEC2: throng_uniform_type = 1;
pub const THRONG_UNIFORM_VEC3: throng_uniform_type = 2;
pub const THRONG_UNIFORM_VEC4: throng_uniform_type = 3;
pub const THRONG_UNIFORM_INT: throng_uniform_type = 4;
pub const THRONG_UNIFORM_MAT4: throng_uniform_type = 5;
pub const THRONG_UNIFORM_BOOL: throng_uniform_type = 6;

pub type throng_sampler_type = c_int;
pub const THRONG_SAMPLER_2D: throng_sampler_type = 0;
pub const THRONG_SAMPLER_2D_SHADOW: throng_sampler_type = 1;
pub const THRONG_SAMPLER_2D_ARRAY: throng_sampler_type = 2;
pub const THRONG_SAMPLER_2D_ARRAY_SHADOW: throng_sampler_type = 3;
pub const THRONG_SAMPLER_CUBE: throng_sampler_type = 4;
pub const THRONG_SAMPLER_CUBE_SHADOW: throng_sampler_type = 5;
pub const THRONG_SAMPLER_3D: throng_sampler_type = 6;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_host_sampler {
    pub r#type: throng_sampler_type,
    pub texture: u64,
    pub sampler: u64,
}
zero_is_default!(throng_host_sampler);

/// Start from [`throng_play`].
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_playback {
    pub anchor: throng_time,
    pub position: throng_time,
    pub clip: throng_clip,
    pub speed: i32,
    pub repeat: u16,
    pub mode: u8,
    pub reverse: bool,
    pub paused: bool,
    #[doc(hidden)] pub fresh: bool,
    #[doc(hidden)] pub reserved: [u8; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_playback_state {
    pub clip: throng_clip,
    pub frame: u32,
    pub progress: f64,
    pub loops: i64,
    pub finished: bool,
}
zero_is_default!(throng_playback_state);

pub type throng_event_kind = c_int;
pub const THRONG_EVENT_FRAME: throng_event_kind = 0;
pub const THRONG_EVENT_NAMED: throng_event_kind = 1;
pub const THRONG_EVENT_LOOP: throng_event_kind = 2;
pub const THRONG_EVENT_FINISH: throng_event_kind = 3;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_event {
    pub kind: throng_event_kind,
    pub clip: throng_clip,
    pub frame: u32,
    pub name: throng_name,
    pub time: throng_time,
}
zero_is_default!(throng_event);

/// Start from [`throng_events_between`].
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_events {
    #[doc(hidden)] pub playback: throng_playback,
    #[doc(hidden)] pub from: throng_time,
    #[doc(hidden)] pub to: throng_time,
    #[doc(hidden)] pub cursor: [i64; 8],
}

pub type throng_blend = c_int;
pub const THRONG_BLEND_NORMAL: throng_blend = 0;
pub const THRONG_BLEND_ADD: throng_blend = 1;
pub const THRONG_BLEND_MULTIPLY: throng_blend = 2;
pub const THRONG_BLEND_SCREEN: throng_blend = 3;
pub const THRONG_BLEND_OPAQUE: throng_blend = 4;
pub const THRONG_BLEND_SUBTRACT: throng_blend = 5;
pub const THRONG_BLEND_EXCLUSION: throng_blend = 6;
pub const THRONG_BLEND_LIGHTEN: throng_blend = 7;
pub const THRONG_BLEND_DARKEN: throng_blend = 8;
pub const THRONG_BLEND_OVERLAY: throng_blend = 9;
pub const THRONG_BLEND_DIFFERENCE: throng_blend = 10;

pub type throng_pivot = c_int;
pub const THRONG_PIVOT_ART: throng_pivot = 0;
pub const THRONG_PIVOT_TOP_LEFT: throng_pivot = 1;
pub const THRONG_PIVOT_TOP: throng_pivot = 2;
pub const THRONG_PIVOT_TOP_RIGHT: throng_pivot = 3;
pub const THRONG_PIVOT_LEFT: throng_pivot = 4;
pub const THRONG_PIVOT_CENTER: throng_pivot = 5;
pub const THRONG_PIVOT_RIGHT: throng_pivot = 6;
pub const THRONG_PIVOT_BOTTOM_LEFT: throng_pivot = 7;
pub const THRONG_PIVOT_BOTTOM: throng_pivot = 8;
pub const THRONG_PIVOT_BOTTOM_RIGHT: throng_pivot = 9;

pub type throng_fill = c_int;
pub const THRONG_FILL_NONE: throng_fill = 0;
pub const THRONG_FILL_ART: throng_fill = 1;
pub const THRONG_FILL_STRETCH: throng_fill = 2;
pub const THRONG_FILL_TILE: throng_fill = 3;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_shape {
    pub fill: throng_fill,
    pub size: throng_vec2,
    pub scroll: throng_vec2,
    pub region: throng_rect,
}
zero_is_default!(throng_shape);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_vertex {
    pub x: f32,
    pub y: f32,
    pub u: f32,
    pub v: f32,
    pub color: throng_color,
}
zero_is_default!(throng_vertex);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_mesh {
    pub vertices: *const throng_vertex,
    pub indices: *const u16,
    pub vertex_count: c_int,
    pub index_count: c_int,
}
zero_is_default!(throng_mesh);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_custom {
    pub values: [f32; 4],
    pub bits: u32,
}
zero_is_default!(throng_custom);

/// Start from [`throng_sprite_at`].
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_sprite {
    pub x: f32,
    pub y: f32,
    pub scale_x: f32,
    pub scale_y: f32,
    pub rotation: f32,
    pub tint: throng_color,
    pub image: throng_image,
    pub flags: u32,
    pub depth: f32,
    pub layer: i16,
    pub blend: u8,
    pub pivot: u8,
    pub pivot_offset: throng_vec2,
    pub z: f32,
    pub material: throng_material,
    pub playback: throng_playback,
    pub shape: *const throng_shape,
    pub custom: *const throng_custom,
    pub transform: *const throng_affine,
    pub mesh: *const throng_mesh,
    pub added: throng_color,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_column {
    pub data: *const c_void,
    pub stride: usize,
}
zero_is_default!(throng_column);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_sprites {
    pub count: usize,
    pub base: *const throng_sprite,
    pub positions: throng_column,
    pub scales: throng_column,
    pub rotations: throng_column,
    pub tints: throng_column,
    pub images: throng_column,
    pub playbacks: throng_column,
    pub flags: throng_column,
    pub depths: throng_column,
    pub layers: throng_column,
    pub customs: throng_column,
    pub added: throng_column,
}
zero_is_default!(throng_sprites);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_pixel_rect {
    pub x: c_int,
    pub y: c_int,
    pub width: c_int,
    pub height: c_int,
}
zero_is_default!(throng_pixel_rect);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_draw_call {
    pub texture: *mut c_void,
    pub vertices: *const throng_vertex,
    pub indices: *const u16,
    pub vertex_count: c_int,
    pub index_count: c_int,
    pub clip: throng_pixel_rect,
    pub linear: bool,
    pub blend: throng_blend,
}
zero_is_default!(throng_draw_call);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_pass {
    pub target: *mut c_void,
    pub clear: throng_pixel_rect,
    pub clear_color: throng_color,
    pub calls: *const throng_draw_call,
    pub call_count: c_int,
}
zero_is_default!(throng_pass);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_renderer {
    pub create_texture: Option<unsafe extern "C" fn(user: *mut c_void, width: c_int, height: c_int, is_target: bool, texture: *mut *mut c_void) -> *const c_char>,
    pub destroy_texture: Option<unsafe extern "C" fn(user: *mut c_void, texture: *mut c_void)>,
    pub update_texture: Option<unsafe extern "C" fn(user: *mut c_void, texture: *mut c_void, rect: throng_pixel_rect, pixels: *const c_void) -> *const c_char>,
    pub draw: Option<unsafe extern "C" fn(user: *mut c_void, pass: *const throng_pass) -> *const c_char>,
    pub read_target: Option<unsafe extern "C" fn(user: *mut c_void, target: *mut c_void, rect: throng_pixel_rect, pixels: *mut c_void) -> *const c_char>,
    pub user: *mut c_void,
    pub max_texture_size: u32,
}
zero_is_default!(throng_renderer);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_allocator {
    pub reallocate: Option<unsafe extern "C" fn(user: *mut c_void, block: *mut c_void, size: usize) -> *mut c_void>,
    pub user: *mut c_void,
}
zero_is_default!(throng_allocator);

pub type throng_severity = c_int;
pub const THRONG_LOG_WARNING: throng_severity = 0;
pub const THRONG_LOG_ERROR: throng_severity = 1;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_logger {
    pub write: Option<unsafe extern "C" fn(user: *mut c_void, severity: throng_severity, message: *const c_char)>,
    pub user: *mut c_void,
}
zero_is_default!(throng_logger);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_jobs {
    pub submit: Option<unsafe extern "C" fn(user: *mut c_void, run: Option<unsafe extern "C" fn(argument: *mut c_void)>, argument: *mut c_void)>,
    pub user: *mut c_void,
    pub workers: c_int,
}
zero_is_default!(throng_jobs);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_limits {
    pub file_bytes: usize,
    pub decoded_bytes: usize,
    pub image_side: u32,
    pub images: u32,
    pub frames: u32,
    pub parts: u32,
    pub parts_per_frame: u32,
    pub nesting: u32,
}
zero_is_default!(throng_limits);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_budgets {
    pub gpu_bytes: usize,
    pub ram_bytes: usize,
    pub upload_bytes: usize,
    pub decay_frames: u32,
    pub unload_frames: u32,
}
zero_is_default!(throng_budgets);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_gpu {
    #[doc(hidden)] pub backend: *const c_void,
    #[doc(hidden)] pub device: *mut c_void,
    #[doc(hidden)] pub loader: Option<unsafe extern "C" fn(name: *const c_char) -> Option<unsafe extern "C" fn()>>,
}
zero_is_default!(throng_gpu);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_desc {
    pub gl_loader: Option<unsafe extern "C" fn(name: *const c_char) -> *mut c_void>,
    pub renderer: throng_renderer,
    pub streaming: bool,
    pub no_hot_reload: bool,
    pub linear_blending: bool,
    pub no_state_restore: bool,
    pub page_size: u32,
    pub mip_levels: u32,
    pub max_texture_size: u32,
    pub max_reach: f32,
    pub budgets: throng_budgets,
    pub limits: throng_limits,
    pub allocator: throng_allocator,
    pub logger: throng_logger,
    pub jobs: throng_jobs,
    pub gpu: throng_gpu,
}
zero_is_default!(throng_desc);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_error {
    pub code: throng_result,
    pub message: *const c_char,
}
zero_is_default!(throng_error);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_host_texture {
    pub handle: u64,
    pub width: c_int,
    pub height: c_int,
    pub bottom_up: bool,
    pub premultiplied: bool,
}
zero_is_default!(throng_host_texture);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_image_desc {
    pub name: *const c_char,
    pub width: c_int,
    pub height: c_int,
    pub pixels: *const c_void,
    pub stride: usize,
    pub fetch: Option<unsafe extern "C" fn(user: *mut c_void, pixels: *mut c_void) -> bool>,
    pub user: *mut c_void,
    pub pivot: *const throng_vec2,
    pub borders: throng_insets,
    pub tiled: bool,
    pub image: throng_image,
    pub normal: *const c_void,
    pub emissive: *const c_void,
    pub mask: *const c_void,
}
zero_is_default!(throng_image_desc);

/// Start from [`throng_part_of`].
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_part_desc {
    pub image: u32,
    pub transform: throng_affine,
    pub multiply: [f32; 4],
    pub add: [f32; 4],
    pub blend: throng_blend,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_marker_desc {
    pub name: *const c_char,
    pub r#box: throng_rect,
}
zero_is_default!(throng_marker_desc);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_frame_desc {
    pub hold: throng_time,
    pub parts: *const throng_part_desc,
    pub markers: *const throng_marker_desc,
    pub events: *const *const c_char,
    pub part_count: u32,
    pub marker_count: u32,
    pub event_count: u32,
    pub image: u32,
}
zero_is_default!(throng_frame_desc);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_clip_desc {
    pub name: *const c_char,
    pub frames: *const throng_frame_desc,
    pub frame_count: u32,
    pub mode: throng_mode,
    pub reverse: bool,
    pub repeat: u32,
    pub next: *const c_char,
}
zero_is_default!(throng_clip_desc);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_sheet_desc {
    pub name: *const c_char,
    pub images: *const throng_image_desc,
    pub image_count: u32,
    pub clips: *const throng_clip_desc,
    pub clip_count: u32,
}
zero_is_default!(throng_sheet_desc);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_quat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}
zero_is_default!(throng_quat);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_box {
    pub min: throng_vec3,
    pub max: throng_vec3,
}
zero_is_default!(throng_box);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_model {
    pub id: u32,
}
zero_is_default!(throng_model);

pub type throng_encoding = c_int;
pub const THRONG_ENCODING_AUTO: throng_encoding = 0;
pub const THRONG_ENCODING_VERTEX: throng_encoding = 1;
pub const THRONG_ENCODING_BONE: throng_encoding = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_clip_rule {
    pub name: *const c_char,
    pub rename: *const c_char,
    pub mode: throng_mode,
}
zero_is_default!(throng_clip_rule);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_clip_event {
    pub clip: *const c_char,
    pub name: *const c_char,
    pub time: throng_time,
}
zero_is_default!(throng_clip_event);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_bone_pair {
    pub from: *const c_char,
    pub to: *const c_char,
}
zero_is_default!(throng_bone_pair);

pub type throng_axis = c_int;
pub const THRONG_AXIS_DEFAULT: throng_axis = 0;
pub const THRONG_AXIS_X: throng_axis = 1;
pub const THRONG_AXIS_Y: throng_axis = 2;
pub const THRONG_AXIS_Z: throng_axis = 3;
pub const THRONG_AXIS_MINUS_X: throng_axis = 4;
pub const THRONG_AXIS_MINUS_Y: throng_axis = 5;
pub const THRONG_AXIS_MINUS_Z: throng_axis = 6;

pub type throng_surface_map = c_int;
pub const THRONG_SURFACE_BASE_COLOR: throng_surface_map = 0;
pub const THRONG_SURFACE_NORMAL: throng_surface_map = 1;
pub const THRONG_SURFACE_EMISSIVE: throng_surface_map = 2;
pub const THRONG_SURFACE_OCCLUSION: throng_surface_map = 3;
pub const THRONG_SURFACE_METAL_ROUGHNESS: throng_surface_map = 4;
pub const THRONG_SURFACE_TINT_MASK: throng_surface_map = 5;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_picture_rule {
    pub path: *const c_char,
    pub map: throng_surface_map,
    pub material: *const c_char,
    pub skin: *const c_char,
}
zero_is_default!(throng_picture_rule);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_bake_desc {
    pub encoding: throng_encoding,
    pub max_error: f32,
    pub detail_levels: u32,
    pub clip_files: *const *const c_char,
    pub clips: *const *const c_char,
    pub rules: *const throng_clip_rule,
    pub leave_out: *const *const c_char,
    pub tinted: *const *const c_char,
    pub markers: *const *const c_char,
    pub root_motion: *const c_char,
    pub bone_map: *const throng_bone_pair,
    pub events: *const throng_clip_event,
    pub pictures: *const throng_picture_rule,
    pub scale: f32,
    pub up: throng_axis,
    pub source_up: throng_axis,
    pub no_settings: bool,
}
zero_is_default!(throng_bake_desc);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_model_info {
    pub encoding: throng_encoding,
    pub up: throng_vec3,
    pub bounds: throng_box,
    pub vertex_count: u32,
    pub clip_count: u32,
    pub marker_count: u32,
    pub level_count: u32,
    pub triangles: [u32; 4],
    pub surface_count: u32,
    pub root_motion: bool,
    pub animation_bytes: usize,
}
zero_is_default!(throng_model_info);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_motion {
    pub playbacks: [throng_playback; 3],
    pub from: [f32; 3],
    pub to: [f32; 3],
    pub fade_start: throng_time,
    pub fade_length: throng_time,
}
zero_is_default!(throng_motion);

pub type throng_ease = c_int;
pub const THRONG_EASE_LINEAR: throng_ease = 0;
pub const THRONG_EASE_IN_QUAD: throng_ease = 1;
pub const THRONG_EASE_OUT_QUAD: throng_ease = 2;
pub const THRONG_EASE_IN_OUT_QUAD: throng_ease = 3;
pub const THRONG_EASE_IN_CUBIC: throng_ease = 4;
pub const THRONG_EASE_OUT_CUBIC: throng_ease = 5;
pub const THRONG_EASE_IN_OUT_CUBIC: throng_ease = 6;
pub const THRONG_EASE_IN_QUART: throng_ease = 7;
pub const THRONG_EASE_OUT_QUART: throng_ease = 8;
pub const THRONG_EASE_IN_OUT_QUART: throng_ease = 9;
pub const THRONG_EASE_IN_QUINT: throng_ease = 10;
pub const THRONG_EASE_OUT_QUINT: throng_ease = 11;
pub const THRONG_EASE_IN_OUT_QUINT: throng_ease = 12;
pub const THRONG_EASE_IN_SINE: throng_ease = 13;
pub const THRONG_EASE_OUT_SINE: throng_ease = 14;
pub const THRONG_EASE_IN_OUT_SINE: throng_ease = 15;
pub const THRONG_EASE_IN_EXPO: throng_ease = 16;
pub const THRONG_EASE_OUT_EXPO: throng_ease = 17;
pub const THRONG_EASE_IN_OUT_EXPO: throng_ease = 18;
pub const THRONG_EASE_IN_CIRC: throng_ease = 19;
pub const THRONG_EASE_OUT_CIRC: throng_ease = 20;
pub const THRONG_EASE_IN_OUT_CIRC: throng_ease = 21;
pub const THRONG_EASE_IN_BACK: throng_ease = 22;
pub const THRONG_EASE_OUT_BACK: throng_ease = 23;
pub const THRONG_EASE_IN_OUT_BACK: throng_ease = 24;
pub const THRONG_EASE_IN_ELASTIC: throng_ease = 25;
pub const THRONG_EASE_OUT_ELASTIC: throng_ease = 26;
pub const THRONG_EASE_IN_OUT_ELASTIC: throng_ease = 27;
pub const THRONG_EASE_IN_BOUNCE: throng_ease = 28;
pub const THRONG_EASE_OUT_BOUNCE: throng_ease = 29;
pub const THRONG_EASE_IN_OUT_BOUNCE: throng_ease = 30;
pub const THRONG_EASE_STEP: throng_ease = 31;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_path {
    pub id: u32,
}
zero_is_default!(throng_path);

pub type throng_path_kind = c_int;
pub const THRONG_PATH_LINES: throng_path_kind = 0;
pub const THRONG_PATH_SMOOTH: throng_path_kind = 1;
pub const THRONG_PATH_BEZIER: throng_path_kind = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_path_desc {
    pub points: *const throng_vec3,
    pub count: usize,
    pub kind: throng_path_kind,
    pub closed: bool,
}
zero_is_default!(throng_path_desc);

pub type throng_channel = c_int;
pub const THRONG_CHANNEL_POSITION: throng_channel = 0;
pub const THRONG_CHANNEL_ROTATION: throng_channel = 1;
pub const THRONG_CHANNEL_SCALE: throng_channel = 2;
pub const THRONG_CHANNEL_TINT: throng_channel = 3;

pub type throng_tween_kind = c_int;
pub const THRONG_TWEEN_EASED: throng_tween_kind = 0;
pub const THRONG_TWEEN_BALLISTIC: throng_tween_kind = 1;
pub const THRONG_TWEEN_PATH: throng_tween_kind = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_tween {
    pub start: throng_time,
    pub duration: throng_time,
    pub from: throng_vec3,
    pub to: throng_vec3,
    pub velocity: throng_vec3,
    pub acceleration: throng_vec3,
    pub drag: f32,
    pub from_tint: throng_color,
    pub to_tint: throng_color,
    pub path: throng_path,
    pub phase: f32,
    pub channel: u8,
    pub kind: u8,
    pub ease: u8,
    pub mode: u8,
    pub has_from: bool,
    pub faces: bool,
}
zero_is_default!(throng_tween);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_tween_state {
    pub value: throng_vec3,
    pub tint: throng_color,
    pub direction: throng_vec3,
    pub progress: f32,
    pub finished: bool,
}
zero_is_default!(throng_tween_state);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_camera {
    pub x: f32,
    pub y: f32,
    pub origin: throng_vec2,
    pub zoom: f32,
    pub rotation: f32,
    pub snap: bool,
}
zero_is_default!(throng_camera);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_scene {
    pub view_projection: [f32; 16],
    pub right: throng_vec3,
    pub down: throng_vec3,
    pub depth_test: bool,
    pub reversed_depth: bool,
    pub zero_to_one: bool,
    pub depth_bias: f32,
    pub slope_bias: f32,
}
zero_is_default!(throng_scene);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_view {
    pub now: throng_time,
    pub target: throng_image,
    pub width: c_int,
    pub height: c_int,
    pub display_scale: f32,
    pub viewport: throng_rect,
    pub camera: throng_camera,
    pub scene: *const throng_scene,
    pub clear: bool,
    pub clear_color: throng_color,
    pub no_culling: bool,
    pub material: throng_material,
    pub host_stencil: bool,
    pub top_row_first: bool,
    pub depth_bits: c_int,
}
zero_is_default!(throng_view);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_ray {
    pub origin: throng_vec3,
    pub direction: throng_vec3,
}
zero_is_default!(throng_ray);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_crowd {
    pub id: u32,
}
zero_is_default!(throng_crowd);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_member {
    pub id: u64,
}
zero_is_default!(throng_member);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_transform {
    pub position: throng_vec3,
    pub rotation: throng_quat,
    pub scale: throng_vec3,
}
zero_is_default!(throng_transform);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_outfit {
    pub hidden_meshes: u64,
    pub skin: u32,
}
zero_is_default!(throng_outfit);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_overlay {
    pub bones: [throng_name; 4],
    pub motion: throng_motion,
}
zero_is_default!(throng_overlay);

/// Start from [`throng_individual_at`].
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_individual {
    pub transform: throng_transform,
    pub tint: throng_color,
    pub custom: throng_custom,
    pub motion: throng_motion,
    pub outfit: throng_outfit,
    pub overlay: throng_overlay,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_individuals {
    pub count: usize,
    pub base: *const throng_individual,
    pub positions: throng_column,
    pub rotations: throng_column,
    pub scales: throng_column,
    pub tints: throng_column,
    pub customs: throng_column,
    pub playbacks: throng_column,
    pub motions: throng_column,
    pub outfits: throng_column,
    pub overlays: throng_column,
}
zero_is_default!(throng_individuals);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_mesh_choice {
    pub options: *const u64,
    pub option_count: u32,
}
zero_is_default!(throng_mesh_choice);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_variation {
    pub seed: u64,
    pub start: throng_time,
    pub clips: *const throng_clip,
    pub clip_count: u32,
    pub in_step: bool,
    pub speed: f32,
    pub tints: *const throng_color,
    pub tint_count: u32,
    pub shade: f32,
    pub mesh_choices: *const throng_mesh_choice,
    pub mesh_choice_count: u32,
    pub skins: *const u32,
    pub skin_count: u32,
}
zero_is_default!(throng_variation);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_member_hit {
    pub member: throng_member,
    pub distance: f32,
    pub position: throng_vec3,
    pub normal: throng_vec3,
    pub bone: throng_name,
}
zero_is_default!(throng_member_hit);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_light {
    pub to_sun: throng_vec3,
    pub up: throng_vec3,
    pub sun: throng_vec3,
    pub sky: throng_vec3,
    pub ground: throng_vec3,
}
zero_is_default!(throng_light);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_crowd_pass {
    pub material: throng_material,
    pub margin: f32,
    pub light: *const throng_light,
    pub depth_only: bool,
    pub detail: f32,
    pub detail_view: *const throng_view,
    pub max_distance: f32,
}
zero_is_default!(throng_crowd_pass);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_crowd_stats {
    pub members: u32,
    pub drawn: [u32; 4],
    pub draws: u32,
    pub triangles: u64,
    pub pose_passes: u32,
    pub impostors: u32,
    pub impostors_late: u32,
}
zero_is_default!(throng_crowd_stats);

#[repr(C)]
pub struct throng_list {
    _opaque: [*mut u8; 0],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_callback_info {
    pub view_projection: [f32; 16],
    pub width: c_int,
    pub height: c_int,
    pub scissor: [c_int; 4],
    pub frame: *const c_void,
}
zero_is_default!(throng_callback_info);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_stats {
    pub sprites: u64,
    pub culled: u64,
    pub skipped: u64,
    pub actors: u64,
    pub quads: u64,
    pub draws: u64,
    pub extra_passes: u64,
    pub bytes_uploaded: u64,
    pub pixel_bytes_uploaded: u64,
    pub images_uploaded: u64,
    pub images_evicted: u64,
    pub images_moved: u64,
    pub images_late: u64,
    pub files_read: u64,
    pub game_thread_reads: u64,
    pub frame: u64,
    pub gpu_bytes: u64,
    pub peak_gpu_bytes: u64,
    pub ram_bytes: u64,
    pub pages: u64,
    pub resident_images: u64,
    pub loaded_sheets: u64,
    pub pages_drawn: u64,
    pub general_sprites: u64,
    pub cpu_actors: u64,
    pub pixel_bytes_copied: u64,
    pub tiles: u64,
    pub cpu_tiles: u64,
    pub sorted_actors: u64,
    pub particles: u64,
    pub cpu_particles: u64,
}
zero_is_default!(throng_stats);

pub type throng_batch_end = c_int;
pub const THRONG_BATCH_END_OF_LIST: throng_batch_end = 0;
pub const THRONG_BATCH_MATERIAL: throng_batch_end = 1;
pub const THRONG_BATCH_BLEND: throng_batch_end = 2;
pub const THRONG_BATCH_SCISSOR: throng_batch_end = 3;
pub const THRONG_BATCH_TEXTURE: throng_batch_end = 4;
pub const THRONG_BATCH_BUDGET: throng_batch_end = 5;
pub const THRONG_BATCH_MASK: throng_batch_end = 6;
pub const THRONG_BATCH_CALLBACK: throng_batch_end = 7;
pub const THRONG_BATCH_DEPTH: throng_batch_end = 8;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_batch {
    pub quads: u32,
    pub material: throng_material,
    pub blend: throng_blend,
    pub texture: throng_image,
    pub end: throng_batch_end,
}
zero_is_default!(throng_batch);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_marker {
    pub position: throng_vec2,
    pub corners: [throng_vec2; 4],
    pub bounds: throng_rect,
    pub rotation: f32,
    pub mirrored: bool,
}
zero_is_default!(throng_marker);

pub type throng_hit_test = c_int;
pub const THRONG_HIT_BOUNDS: throng_hit_test = 0;
pub const THRONG_HIT_PIXELS: throng_hit_test = 1;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_stage {
    pub id: u32,
}
zero_is_default!(throng_stage);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_actor {
    pub id: u64,
}
zero_is_default!(throng_actor);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_stage_desc {
    pub chunk_size: f32,
    pub tweened: bool,
    pub depth_sorted: bool,
}
zero_is_default!(throng_stage_desc);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_directed_clip {
    pub clip: throng_clip,
    pub mirrored: bool,
    pub heading: f32,
}
zero_is_default!(throng_directed_clip);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_facings {
    pub count: usize,
    pub clips: throng_column,
    pub headings: throng_column,
    pub facings: throng_column,
    pub scene: *const throng_scene,
    pub up: throng_vec3,
}
zero_is_default!(throng_facings);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_mount {
    pub id: u32,
}
zero_is_default!(throng_mount);

pub type throng_file_kind = c_int;
pub const THRONG_FILE_MISSING: throng_file_kind = 0;
pub const THRONG_FILE_REGULAR: throng_file_kind = 1;
pub const THRONG_FILE_FOLDER: throng_file_kind = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_file_status {
    pub kind: throng_file_kind,
    pub size: u64,
    pub version: u64,
}
zero_is_default!(throng_file_status);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_file_hooks {
    pub status: Option<unsafe extern "C" fn(user: *mut c_void, path: *const c_char) -> throng_file_status>,
    pub read: Option<unsafe extern "C" fn(user: *mut c_void, path: *const c_char, bytes: *mut c_void, size: usize) -> bool>,
    pub list: Option<unsafe extern "C" fn(user: *mut c_void, path: *const c_char, found: Option<unsafe extern "C" fn(listing: *mut c_void, name: *const c_char)>, listing: *mut c_void) -> bool>,
    pub user: *mut c_void,
}
zero_is_default!(throng_file_hooks);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_mount_desc {
    pub path: *const c_char,
    pub bytes: *const c_void,
    pub size: usize,
    pub hooks: throng_file_hooks,
    pub at: *const c_char,
    pub priority: c_int,
}
zero_is_default!(throng_mount_desc);

pub type throng_entry_callback = unsafe extern "C" fn(user: *mut c_void, name: *const c_char, kind: throng_file_kind);

pub type throng_path_callback = unsafe extern "C" fn(user: *mut c_void, path: *const c_char);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_file {
    pub bytes: *mut c_void,
    pub size: usize,
}
zero_is_default!(throng_file);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_font {
    pub id: u32,
}
zero_is_default!(throng_font);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_font_desc {
    pub face: u32,
    pub pixel_size: u32,
    pub hinted: bool,
}
zero_is_default!(throng_font_desc);

pub type throng_font_kind = c_int;
pub const THRONG_FONT_OUTLINE: throng_font_kind = 0;
pub const THRONG_FONT_BITMAP: throng_font_kind = 1;
pub const THRONG_FONT_BAKED: throng_font_kind = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_font_info {
    pub kind: throng_font_kind,
    pub name: *const c_char,
    pub face_count: u32,
    pub glyph_count: u32,
    pub size: f32,
    pub ascent: f32,
    pub descent: f32,
    pub line_height: f32,
    pub crisp: bool,
}
zero_is_default!(throng_font_info);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_impostor_desc {
    pub size: u32,
    pub directions: u32,
    pub fps: u32,
    pub outfits: u32,
    pub gpu_bytes: usize,
    pub gradual: bool,
}
zero_is_default!(throng_impostor_desc);

pub type throng_load_state = c_int;
pub const THRONG_UNLOADED: throng_load_state = 0;
pub const THRONG_LOADING: throng_load_state = 1;
pub const THRONG_LOADED: throng_load_state = 2;
pub const THRONG_FAILED: throng_load_state = 3;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_progress {
    pub sheets_waiting: u32,
    pub images_waiting: u32,
    pub fraction: f64,
}
zero_is_default!(throng_progress);

pub type throng_reload_callback = unsafe extern "C" fn(user: *mut c_void, path: *const c_char, sheet: throng_sheet);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_map {
    pub id: u32,
}
zero_is_default!(throng_map);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_layer {
    pub map: throng_map,
    pub name: throng_name,
}
zero_is_default!(throng_layer);

pub type throng_tile = u32;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_cell {
    pub x: c_int,
    pub y: c_int,
}
zero_is_default!(throng_cell);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_cell_rect {
    pub x: c_int,
    pub y: c_int,
    pub width: c_int,
    pub height: c_int,
}
zero_is_default!(throng_cell_rect);

pub type throng_grid_kind = c_int;
pub const THRONG_GRID_ORTHOGONAL: throng_grid_kind = 0;
pub const THRONG_GRID_ISOMETRIC: throng_grid_kind = 1;
pub const THRONG_GRID_STAGGERED: throng_grid_kind = 2;
pub const THRONG_GRID_HEXAGONAL: throng_grid_kind = 3;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_grid {
    pub kind: throng_grid_kind,
    pub cell_width: f32,
    pub cell_height: f32,
    pub hex_side: f32,
    pub origin: throng_vec2,
    pub stagger_columns: bool,
    pub stagger_even: bool,
    pub leftward: bool,
    pub upward: bool,
}
zero_is_default!(throng_grid);

pub type throng_property_type = c_int;
pub const THRONG_PROPERTY_NONE: throng_property_type = 0;
pub const THRONG_PROPERTY_BOOL: throng_property_type = 1;
pub const THRONG_PROPERTY_INT: throng_property_type = 2;
pub const THRONG_PROPERTY_FLOAT: throng_property_type = 3;
pub const THRONG_PROPERTY_STRING: throng_property_type = 4;
pub const THRONG_PROPERTY_COLOR: throng_property_type = 5;
pub const THRONG_PROPERTY_FILE: throng_property_type = 6;
pub const THRONG_PROPERTY_OBJECT: throng_property_type = 7;
pub const THRONG_PROPERTY_POINT: throng_property_type = 8;
pub const THRONG_PROPERTY_TILE: throng_property_type = 9;
pub const THRONG_PROPERTY_CLASS: throng_property_type = 10;
pub const THRONG_PROPERTY_ARRAY: throng_property_type = 11;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_properties {
    pub items: *const throng_property,
    pub count: u32,
}
zero_is_default!(throng_properties);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_property {
    pub name: *const c_char,
    pub r#type: throng_property_type,
    pub class_name: *const c_char,
    pub text: *const c_char,
    pub number: f64,
    pub color: throng_color,
    pub point: throng_vec2,
    pub tile: throng_tile,
    pub members: throng_properties,
}
zero_is_default!(throng_property);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_map_info {
    pub path: *const c_char,
    pub class_name: *const c_char,
    pub grid: throng_grid,
    pub cells: throng_cell_rect,
    pub bounds: throng_rect,
    pub background: throng_color,
    pub layer_count: u32,
    pub tile_count: u32,
    pub level: u32,
    pub level_count: u32,
    pub loads: u32,
    pub properties: throng_properties,
}
zero_is_default!(throng_map_info);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_level_info {
    pub name: *const c_char,
    pub iid: *const c_char,
    pub world: *const c_char,
    pub bounds: throng_rect,
    pub depth: c_int,
}
zero_is_default!(throng_level_info);

pub type throng_layer_kind = c_int;
pub const THRONG_LAYER_TILES: throng_layer_kind = 0;
pub const THRONG_LAYER_OBJECTS: throng_layer_kind = 1;
pub const THRONG_LAYER_ENTITIES: throng_layer_kind = 2;
pub const THRONG_LAYER_PICTURE: throng_layer_kind = 3;
pub const THRONG_LAYER_GROUP: throng_layer_kind = 4;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_layer_info {
    pub name: *const c_char,
    pub class_name: *const c_char,
    pub kind: throng_layer_kind,
    pub group: throng_layer,
    pub grid: throng_grid,
    pub cells: throng_cell_rect,
    pub object_count: u32,
    pub picture: throng_tile,
    pub properties: throng_properties,
    pub visible: bool,
    pub opacity: f32,
    pub tint: throng_color,
    pub offset: throng_vec2,
    pub parallax: throng_vec2,
}
zero_is_default!(throng_layer_info);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_tile_desc {
    pub image: throng_image,
    pub clip: throng_clip,
    pub size: throng_vec2,
    pub offset: throng_vec2,
}
zero_is_default!(throng_tile_desc);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_tile_info {
    pub tileset: *const c_char,
    pub class_name: *const c_char,
    pub id: u32,
    pub image: throng_image,
    pub clip: throng_clip,
    pub region: throng_rect,
    pub shape_count: u32,
    pub properties: throng_properties,
}
zero_is_default!(throng_tile_info);

pub type throng_object_kind = c_int;
pub const THRONG_OBJECT_RECTANGLE: throng_object_kind = 0;
pub const THRONG_OBJECT_ELLIPSE: throng_object_kind = 1;
pub const THRONG_OBJECT_CAPSULE: throng_object_kind = 2;
pub const THRONG_OBJECT_POINT: throng_object_kind = 3;
pub const THRONG_OBJECT_POLYGON: throng_object_kind = 4;
pub const THRONG_OBJECT_POLYLINE: throng_object_kind = 5;
pub const THRONG_OBJECT_TEXT: throng_object_kind = 6;
pub const THRONG_OBJECT_TILE: throng_object_kind = 7;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_object {
    pub name: *const c_char,
    pub class_name: *const c_char,
    pub id: *const c_char,
    pub kind: throng_object_kind,
    pub visible: bool,
    pub position: throng_vec2,
    pub rotation: f32,
    pub bounds: throng_rect,
    pub size: throng_vec2,
    pub points: *const throng_vec2,
    pub point_count: u32,
    pub transform: throng_affine,
    pub tile: throng_tile,
    pub text: *const c_char,
    pub properties: throng_properties,
    pub index: u32,
}
zero_is_default!(throng_object);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_layer_style {
    pub layer: throng_layer,
    pub place: *const throng_sprite,
    pub hidden: bool,
    pub shown: bool,
}
zero_is_default!(throng_layer_style);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_map_style {
    pub place: *const throng_sprite,
    pub layers: *const throng_layer_style,
    pub layer_count: usize,
    pub no_parallax: bool,
}
zero_is_default!(throng_map_style);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_effect {
    pub id: u64,
}
zero_is_default!(throng_effect);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_range {
    pub min: f32,
    pub max: f32,
}
zero_is_default!(throng_range);

pub type throng_spawn = c_int;
pub const THRONG_SPAWN_BOX: throng_spawn = 0;
pub const THRONG_SPAWN_DISC: throng_spawn = 1;
pub const THRONG_SPAWN_RING: throng_spawn = 2;

pub type throng_particle_play = c_int;
pub const THRONG_PLAY_FROM_BIRTH: throng_particle_play = 0;
pub const THRONG_PLAY_OVER_LIFE: throng_particle_play = 1;
pub const THRONG_PLAY_RANDOM_FRAME: throng_particle_play = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_size_key {
    pub at: f32,
    pub size: f32,
}
zero_is_default!(throng_size_key);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_color_key {
    pub at: f32,
    pub color: throng_color,
}
zero_is_default!(throng_color_key);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_effect_layer {
    pub image: throng_image,
    pub clip: throng_clip,
    pub play: throng_particle_play,
    pub additive: bool,
    pub smooth: bool,
    pub rate: f32,
    pub burst: u32,
    pub every: throng_time,
    pub delay: throng_time,
    pub duration: throng_time,
    pub prewarm: bool,
    pub event: *const c_char,
    pub marker: *const c_char,
    pub attached: bool,
    pub spawn: throng_spawn,
    pub offset: throng_vec2,
    pub area: throng_vec2,
    pub min_life: throng_time,
    pub max_life: throng_time,
    pub speed: throng_range,
    pub direction: f32,
    pub spread: f32,
    pub outward: bool,
    pub gravity: throng_vec2,
    pub drag: f32,
    pub rotation: throng_range,
    pub spin: throng_range,
    pub face_motion: bool,
    pub size: throng_range,
    pub colors: [throng_color; 2],
    pub size_key_count: u32,
    pub color_key_count: u32,
    pub size_keys: [throng_size_key; 8],
    pub color_keys: [throng_color_key; 8],
}
zero_is_default!(throng_effect_layer);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_effect_desc {
    pub name: *const c_char,
    pub layers: *const throng_effect_layer,
    pub layer_count: u32,
}
zero_is_default!(throng_effect_desc);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_effect_info {
    pub name: *const c_char,
    pub layer_count: u32,
    pub max_particles: u32,
    pub length: throng_time,
    pub max_life: throng_time,
}
zero_is_default!(throng_effect_info);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_trail_point {
    pub time: throng_time,
    pub x: f32,
    pub y: f32,
    pub rotation: f32,
    pub flags: u32,
}
zero_is_default!(throng_trail_point);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_trail {
    pub count: u32,
    pub points: [throng_trail_point; 64],
}
zero_is_default!(throng_trail);

/// Start from [`throng_emit`].
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_emitter {
    pub effect: throng_effect,
    pub start: throng_time,
    pub stop: throng_time,
    pub seed: u32,
    pub marker: throng_name,
    pub event: throng_name,
    pub trail: *const throng_trail,
    pub tweens: *const throng_tween,
    pub tween_count: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_sdl_gpu_attachment {
    pub texture: *mut c_void,
    pub format: u32,
}
zero_is_default!(throng_sdl_gpu_attachment);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_sdl_gpu_frame_stencil_state {
    pub fail_op: u32,
    pub pass_op: u32,
    pub depth_fail_op: u32,
    pub compare_op: u32,
}
zero_is_default!(throng_sdl_gpu_frame_stencil_state);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_sdl_gpu_frame_stencil {
    pub state: throng_sdl_gpu_frame_stencil_state,
    pub reference: u8,
    pub compare_mask: u8,
    pub write_mask: u8,
}
zero_is_default!(throng_sdl_gpu_frame_stencil);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_sdl_gpu_frame {
    pub commands: *mut c_void,
    pub colors: [throng_sdl_gpu_attachment; 8],
    pub depth: throng_sdl_gpu_attachment,
    pub width: u32,
    pub height: u32,
    pub samples: u32,
    pub resolve: *mut c_void,
    pub can_sample: bool,
    pub stencil: throng_sdl_gpu_frame_stencil,
}
zero_is_default!(throng_sdl_gpu_frame);

pub type throng_join = c_int;
pub const THRONG_JOIN_MITER: throng_join = 0;
pub const THRONG_JOIN_ROUND: throng_join = 1;
pub const THRONG_JOIN_BEVEL: throng_join = 2;

pub type throng_cap = c_int;
pub const THRONG_CAP_BUTT: throng_cap = 0;
pub const THRONG_CAP_ROUND: throng_cap = 1;
pub const THRONG_CAP_SQUARE: throng_cap = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_stroke {
    pub width: f32,
    pub join: throng_join,
    pub cap: throng_cap,
    pub hairline: bool,
}
zero_is_default!(throng_stroke);

pub type throng_align = c_int;
pub const THRONG_ALIGN_START: throng_align = 0;
pub const THRONG_ALIGN_CENTER: throng_align = 1;
pub const THRONG_ALIGN_END: throng_align = 2;
pub const THRONG_ALIGN_LEFT: throng_align = 3;
pub const THRONG_ALIGN_RIGHT: throng_align = 4;
pub const THRONG_ALIGN_JUSTIFY: throng_align = 5;

pub type throng_direction = c_int;
pub const THRONG_DIRECTION_AUTO: throng_direction = 0;
pub const THRONG_LEFT_TO_RIGHT: throng_direction = 1;
pub const THRONG_RIGHT_TO_LEFT: throng_direction = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_text_span {
    pub start: u32,
    pub length: u32,
    pub font: throng_font,
    pub size: f32,
    pub color: throng_color,
    pub image: throng_image,
    pub playback: throng_playback,
}
zero_is_default!(throng_text_span);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_text_style {
    pub font: throng_font,
    pub size: f32,
    pub color: throng_color,
    pub width: f32,
    pub align: throng_align,
    pub line_spacing: f32,
    pub tab_width: f32,
    pub max_lines: c_int,
    pub ellipsis: bool,
    pub direction: throng_direction,
    pub language: *const c_char,
    pub distance_field: bool,
    pub outline: f32,
    pub outline_color: throng_color,
    pub shadow_offset: throng_vec2,
    pub shadow_blur: f32,
    pub shadow_color: throng_color,
    pub spans: *const throng_text_span,
    pub span_count: c_int,
    pub reveal_rate: f32,
    pub reveal_start: throng_time,
}
zero_is_default!(throng_text_style);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_text_metrics {
    pub r#box: throng_rect,
    pub baseline: f32,
    pub lines: c_int,
    pub characters: c_int,
    pub truncated: bool,
}
zero_is_default!(throng_text_metrics);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_caret {
    pub offset: usize,
    pub length: usize,
    pub index: c_int,
    pub line: c_int,
    pub position: throng_vec2,
    pub height: f32,
    pub advance: f32,
}
zero_is_default!(throng_caret);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_glyph {
    pub font: throng_font,
    pub id: u32,
    pub character: c_int,
    pub position: throng_vec2,
}
zero_is_default!(throng_glyph);

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct throng_text {
    pub id: u32,
}
zero_is_default!(throng_text);

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct throng_text_stats {
    pub layouts: u64,
    pub cache_bytes: u64,
}
zero_is_default!(throng_text_stats);

extern "C" {
    pub fn throng_version() -> c_int;
    pub fn throng_rgba(r: u8, g: u8, b: u8, a: u8) -> throng_color;
    pub fn throng_seconds(seconds: f64) -> throng_time;
    pub fn throng_to_seconds(time: throng_time) -> f64;
    pub fn throng_intern(context: *mut throng_context, text: *const c_char) -> throng_name;
    pub fn throng_name_text(context: *const throng_context, name: throng_name) -> *const c_char;
    pub fn throng_load_sheet(context: *mut throng_context, path: *const c_char) -> throng_sheet;
    pub fn throng_load_image(context: *mut throng_context, path: *const c_char) -> throng_image;
    pub fn throng_decode_sheet(context: *mut throng_context, name: *const c_char, bytes: *const c_void, size: usize) -> throng_sheet;
    pub fn throng_destroy_sheet(context: *mut throng_context, sheet: throng_sheet) -> throng_result;
    pub fn throng_find_image(context: *mut throng_context, sheet: throng_sheet, name: *const c_char) -> throng_image;
    pub fn throng_find_clip(context: *mut throng_context, sheet: throng_sheet, name: *const c_char) -> throng_clip;
    pub fn throng_find_clip_interned(context: *mut throng_context, sheet: throng_sheet, name: throng_name) -> throng_clip;
    pub fn throng_set_fallback(context: *mut throng_context, missing: throng_name, instead: throng_name) -> throng_result;
    pub fn throng_find_image_by_index(context: *mut throng_context, sheet: throng_sheet, index: u32) -> throng_image;
    pub fn throng_find_clip_by_index(context: *mut throng_context, sheet: throng_sheet, index: u32) -> throng_clip;
    pub fn throng_find_sheet(context: *mut throng_context, name: *const c_char) -> throng_sheet;
    pub fn throng_find_clip_anywhere(context: *mut throng_context, name: *const c_char) -> throng_clip;
    pub fn throng_get_sheet_info(context: *mut throng_context, sheet: throng_sheet, info: *mut throng_sheet_info) -> throng_result;
    pub fn throng_get_image_info(context: *mut throng_context, image: throng_image, info: *mut throng_image_info) -> throng_result;
    pub fn throng_get_clip_info(context: *mut throng_context, clip: throng_clip, info: *mut throng_clip_info) -> throng_result;
    pub fn throng_get_frame_info(context: *mut throng_context, clip: throng_clip, frame: u32, info: *mut throng_frame_info) -> throng_result;
    pub fn throng_load_material(context: *mut throng_context, path: *const c_char) -> throng_material;
    pub fn throng_create_material(context: *mut throng_context, name: *const c_char, source: *const c_char) -> throng_material;
    pub fn throng_create_material_instance(context: *mut throng_context, material: throng_material) -> throng_material;
    pub fn throng_destroy_material(context: *mut throng_context, material: throng_material) -> throng_result;
    pub fn throng_group_materials(context: *mut throng_context, materials: *const throng_material, count: u32) -> throng_result;
    pub fn throng_ungroup_materials(context: *mut throng_context, materials: *const throng_material, count: u32) -> throng_result;
    pub fn throng_set_uniform(context: *mut throng_context, material: throng_material, name: *const c_char, r#type: throng_uniform_type, values: *const c_void, count: u32) -> throng_result;
    pub fn throng_set_texture(context: *mut throng_context, material: throng_material, name: *const c_char, image: throng_image, flags: u32) -> throng_result;
    pub fn throng_set_shared_uniform(context: *mut throng_context, name: *const c_char, r#type: throng_uniform_type, values: *const c_void, count: u32) -> throng_result;
    pub fn throng_set_shared_texture(context: *mut throng_context, name: *const c_char, image: throng_image, flags: u32) -> throng_result;
    pub fn throng_set_host_sampler(context: *mut throng_context, material: throng_material, name: *const c_char, sampler: *const throng_host_sampler) -> throng_result;
    pub fn throng_set_shared_host_sampler(context: *mut throng_context, name: *const c_char, sampler: *const throng_host_sampler) -> throng_result;
    pub fn throng_reset_uniform(context: *mut throng_context, material: throng_material, name: *const c_char) -> throng_result;
    pub fn throng_play(clip: throng_clip, start: throng_time) -> throng_playback;
    pub fn throng_switch_clip(playback: *mut throng_playback, clip: throng_clip, now: throng_time) -> bool;
    pub fn throng_restart(playback: *mut throng_playback, now: throng_time);
    pub fn throng_seek(playback: *mut throng_playback, position: throng_time, now: throng_time);
    pub fn throng_set_speed(context: *mut throng_context, playback: *mut throng_playback, speed: f64, now: throng_time);
    pub fn throng_set_paused(context: *mut throng_context, playback: *mut throng_playback, paused: bool, now: throng_time);
    pub fn throng_set_progress(context: *mut throng_context, playback: *mut throng_playback, progress: f64, now: throng_time) -> throng_result;
    pub fn throng_swap_sheet(context: *mut throng_context, playback: *mut throng_playback, sheet: throng_sheet, now: throng_time) -> throng_result;
    pub fn throng_get_playback_state(context: *mut throng_context, playback: *const throng_playback, now: throng_time) -> throng_playback_state;
    pub fn throng_events_between(playback: *const throng_playback, from: throng_time, to: throng_time) -> throng_events;
    pub fn throng_next_event(context: *mut throng_context, events: *mut throng_events, event: *mut throng_event) -> bool;
    pub fn throng_sprite_at(x: f32, y: f32) -> throng_sprite;
    pub fn throng_rect_sprite(rect: throng_rect, color: throng_color) -> throng_sprite;
    pub fn throng_create(desc: *const throng_desc) -> *mut throng_context;
    pub fn throng_destroy(context: *mut throng_context);
    pub fn throng_end_frame(context: *mut throng_context);
    pub fn throng_last_error(context: *const throng_context) -> throng_error;
    pub fn throng_restore_gpu(context: *mut throng_context) -> throng_result;
    pub fn throng_create_host_image(context: *mut throng_context, texture: *const throng_host_texture) -> throng_image;
    pub fn throng_update_host_image(context: *mut throng_context, image: throng_image, texture: *const throng_host_texture) -> throng_result;
    pub fn throng_get_target_texture(context: *mut throng_context, target: throng_image, texture: *mut throng_host_texture) -> throng_result;
    pub fn throng_part_of(image: u32) -> throng_part_desc;
    pub fn throng_create_sheet(context: *mut throng_context, desc: *const throng_sheet_desc) -> throng_sheet;
    pub fn throng_create_image(context: *mut throng_context, desc: *const throng_image_desc) -> throng_image;
    pub fn throng_update_sheet(context: *mut throng_context, sheet: throng_sheet, desc: *const throng_sheet_desc) -> throng_result;
    pub fn throng_update_image(context: *mut throng_context, image: throng_image, desc: *const throng_image_desc) -> throng_result;
    pub fn throng_update_image_rect(context: *mut throng_context, image: throng_image, rect: throng_pixel_rect, pixels: *const c_void, stride: usize) -> throng_result;
    pub fn throng_create_target(context: *mut throng_context, width: c_int, height: c_int) -> throng_image;
    pub fn throng_create_target_with_depth(context: *mut throng_context, width: c_int, height: c_int) -> throng_image;
    pub fn throng_read_target(context: *mut throng_context, target: throng_image, pixels: *mut c_void) -> throng_result;
    pub fn throng_read_target_premultiplied(context: *mut throng_context, target: throng_image, pixels: *mut c_void) -> throng_result;
    pub fn throng_destroy_image(context: *mut throng_context, image: throng_image) -> throng_result;
    pub fn throng_load_model(context: *mut throng_context, path: *const c_char, bake: *const throng_bake_desc) -> throng_model;
    pub fn throng_destroy_model(context: *mut throng_context, model: throng_model) -> throng_result;
    pub fn throng_model_sheet(model: throng_model) -> throng_sheet;
    pub fn throng_get_model_info(context: *mut throng_context, model: throng_model, info: *mut throng_model_info) -> throng_result;
    pub fn throng_fade_to(motion: *mut throng_motion, playback: throng_playback, length: throng_time, now: throng_time);
    pub fn throng_fade_to_mix(motion: *mut throng_motion, first: throng_playback, second: throng_playback, share: f32, length: throng_time, now: throng_time);
    pub fn throng_get_weights(motion: *const throng_motion, now: throng_time, weights: *mut f32);
    pub fn throng_get_root_motion(context: *mut throng_context, model: throng_model, motion: *const throng_motion, from: throng_time, to: throng_time, travel: *mut throng_vec3) -> throng_result;
    pub fn throng_ease_at(ease: throng_ease, progress: f32) -> f32;
    pub fn throng_create_path(context: *mut throng_context, desc: *const throng_path_desc) -> throng_path;
    pub fn throng_destroy_path(context: *mut throng_context, path: throng_path) -> throng_result;
    pub fn throng_path_length(context: *mut throng_context, path: throng_path) -> f32;
    pub fn throng_move_to(x: f32, y: f32, start: throng_time, duration: throng_time) -> throng_tween;
    pub fn throng_rotate_to(radians: f32, start: throng_time, duration: throng_time) -> throng_tween;
    pub fn throng_scale_to(x: f32, y: f32, start: throng_time, duration: throng_time) -> throng_tween;
    pub fn throng_tint_to(tint: throng_color, start: throng_time, duration: throng_time) -> throng_tween;
    pub fn throng_launch(velocity_x: f32, velocity_y: f32, start: throng_time) -> throng_tween;
    pub fn throng_spin(radians_a_second: f32, start: throng_time) -> throng_tween;
    pub fn throng_follow(path: throng_path, start: throng_time, duration: throng_time) -> throng_tween;
    pub fn throng_get_tween_state(context: *mut throng_context, tween: *const throng_tween, now: throng_time) -> throng_tween_state;
    pub fn throng_fit_pixels(view: *mut throng_view, width: c_int, height: c_int);
    pub fn throng_screen_to_world(view: *const throng_view, screen: throng_vec2) -> throng_vec2;
    pub fn throng_world_to_screen(view: *const throng_view, world: throng_vec2) -> throng_vec2;
    pub fn throng_screen_to_ray(view: *const throng_view, screen: throng_vec2) -> throng_ray;
    pub fn throng_individual_at(x: f32, y: f32, z: f32) -> throng_individual;
    pub fn throng_turn(axis: throng_vec3, radians: f32) -> throng_quat;
    pub fn throng_find_meshes(context: *mut throng_context, model: throng_model, pattern: *const c_char, meshes: *mut u64) -> throng_result;
    pub fn throng_find_skin(context: *mut throng_context, model: throng_model, name: *const c_char, skin: *mut u32) -> throng_result;
    pub fn throng_find_surface(context: *mut throng_context, model: throng_model, material: *const c_char, surface: *mut u32) -> throng_result;
    pub fn throng_create_crowd(context: *mut throng_context, model: throng_model) -> throng_crowd;
    pub fn throng_destroy_crowd(context: *mut throng_context, crowd: throng_crowd) -> throng_result;
    pub fn throng_add_member(context: *mut throng_context, crowd: throng_crowd, individual: *const throng_individual) -> throng_member;
    pub fn throng_set_member(context: *mut throng_context, member: throng_member, individual: *const throng_individual) -> throng_result;
    pub fn throng_get_member(context: *mut throng_context, member: throng_member, individual: *mut throng_individual) -> throng_result;
    pub fn throng_get_member_at(context: *mut throng_context, member: throng_member, now: throng_time, individual: *mut throng_individual) -> throng_result;
    pub fn throng_move_member(context: *mut throng_context, member: throng_member, position: throng_vec3, rotation: throng_quat) -> throng_result;
    pub fn throng_hide_member(context: *mut throng_context, member: throng_member, hidden: bool) -> throng_result;
    pub fn throng_remove_member(context: *mut throng_context, member: throng_member) -> throng_result;
    pub fn throng_fade_member(context: *mut throng_context, member: throng_member, playback: throng_playback, length: throng_time, now: throng_time) -> throng_result;
    pub fn throng_create_props(context: *mut throng_context, model: throng_model, carriers: throng_crowd) -> throng_crowd;
    pub fn throng_add_prop(context: *mut throng_context, props: throng_crowd, carrier: throng_member, marker: throng_name, individual: *const throng_individual) -> throng_member;
    pub fn throng_attach_prop(context: *mut throng_context, prop: throng_member, carrier: throng_member, marker: throng_name) -> throng_result;
    pub fn throng_tween_member(context: *mut throng_context, member: throng_member, tween: *const throng_tween) -> throng_result;
    pub fn throng_tween_members(context: *mut throng_context, members: throng_column, tweens: throng_column, count: usize) -> throng_result;
    pub fn throng_stop_member(context: *mut throng_context, member: throng_member, now: throng_time) -> throng_result;
    pub fn throng_get_member_tween(context: *mut throng_context, member: throng_member, channel: throng_channel, tween: *mut throng_tween) -> bool;
    pub fn throng_member_has_arrived(context: *mut throng_context, member: throng_member, now: throng_time) -> bool;
    pub fn throng_expire_member(context: *mut throng_context, member: throng_member, when: throng_time) -> throng_result;
    pub fn throng_member_exists(context: *mut throng_context, member: throng_member, now: throng_time) -> bool;
    pub fn throng_add_members(context: *mut throng_context, crowd: throng_crowd, individuals: *const throng_individuals, members: *mut throng_member, stride: usize) -> throng_result;
    pub fn throng_set_members(context: *mut throng_context, members: throng_column, individuals: *const throng_individuals) -> throng_result;
    pub fn throng_hide_members(context: *mut throng_context, members: throng_column, count: usize, hidden: bool) -> throng_result;
    pub fn throng_remove_members(context: *mut throng_context, members: throng_column, count: usize) -> throng_result;
    pub fn throng_vary_crowd(context: *mut throng_context, crowd: throng_crowd, variation: *const throng_variation) -> throng_result;
    pub fn throng_get_individual_marker(context: *mut throng_context, model: throng_model, individual: *const throng_individual, now: throng_time, name: throng_name, transform: *mut throng_transform) -> throng_result;
    pub fn throng_get_individual_bounds(context: *mut throng_context, model: throng_model, individual: *const throng_individual, bounds: *mut throng_box) -> throng_result;
    pub fn throng_pick_member(context: *mut throng_context, crowd: throng_crowd, ray: throng_ray, now: throng_time, hit: *mut throng_member_hit) -> throng_result;
    pub fn throng_daylight() -> throng_light;
    pub fn throng_draw_crowd(context: *mut throng_context, crowd: throng_crowd, view: *const throng_view, pass: *const throng_crowd_pass) -> throng_result;
    pub fn throng_get_crowd_stats(context: *const throng_context, crowd: throng_crowd) -> throng_crowd_stats;
    pub fn throng_create_list(context: *mut throng_context) -> *mut throng_list;
    pub fn throng_destroy_list(list: *mut throng_list);
    pub fn throng_begin(list: *mut throng_list, view: *const throng_view);
    pub fn throng_draw(list: *mut throng_list, sprite: *const throng_sprite);
    pub fn throng_draw_many(list: *mut throng_list, sprites: *const throng_sprites);
    pub fn throng_set_scissor(list: *mut throng_list, rect: *const throng_rect);
    pub fn throng_set_mask(list: *mut throng_list, mask: *const throng_sprite);
    pub fn throng_draw_callback(list: *mut throng_list, place: *const throng_sprite, draw: Option<unsafe extern "C" fn(user: *mut c_void, info: *const throng_callback_info)>, user: *mut c_void);
    pub fn throng_draw_list(list: *mut throng_list, other: *const throng_list);
    pub fn throng_append(list: *mut throng_list, other: *mut throng_list);
    pub fn throng_flush(list: *mut throng_list) -> throng_result;
    pub fn throng_get_stats(context: *const throng_context) -> throng_stats;
    pub fn throng_get_batches(list: *const throng_list, count: *mut u32) -> *const throng_batch;
    pub fn throng_batch_end_text(end: throng_batch_end) -> *const c_char;
    pub fn throng_draw_debug_text(list: *mut throng_list, style: *const throng_sprite, text: *const c_char);
    pub fn throng_draw_markers(list: *mut throng_list, sprite: *const throng_sprite);
    pub fn throng_draw_overlay(list: *mut throng_list, area: throng_rect);
    pub fn throng_get_markers(context: *mut throng_context, sprite: *const throng_sprite, now: throng_time, name: throng_name, markers: *mut throng_marker, capacity: u32) -> u32;
    pub fn throng_get_bounds(context: *mut throng_context, sprite: *const throng_sprite, now: throng_time, bounds: *mut throng_rect) -> bool;
    pub fn throng_hit(context: *mut throng_context, sprite: *const throng_sprite, now: throng_time, point: throng_vec2, test: throng_hit_test) -> bool;
    pub fn throng_create_stage(context: *mut throng_context, desc: *const throng_stage_desc) -> throng_stage;
    pub fn throng_destroy_stage(context: *mut throng_context, stage: throng_stage) -> throng_result;
    pub fn throng_draw_stage(list: *mut throng_list, stage: throng_stage);
    pub fn throng_add_actor(context: *mut throng_context, stage: throng_stage, sprite: *const throng_sprite) -> throng_actor;
    pub fn throng_set_actor(context: *mut throng_context, actor: throng_actor, sprite: *const throng_sprite) -> throng_result;
    pub fn throng_move_actor(context: *mut throng_context, actor: throng_actor, x: f32, y: f32) -> throng_result;
    pub fn throng_hide_actor(context: *mut throng_context, actor: throng_actor, hidden: bool) -> throng_result;
    pub fn throng_remove_actor(context: *mut throng_context, actor: throng_actor) -> throng_result;
    pub fn throng_get_actor(context: *mut throng_context, actor: throng_actor, sprite: *mut throng_sprite) -> throng_result;
    pub fn throng_add_actors(context: *mut throng_context, stage: throng_stage, sprites: *const throng_sprites, actors: *mut throng_actor, stride: usize) -> throng_result;
    pub fn throng_set_actors(context: *mut throng_context, actors: throng_column, sprites: *const throng_sprites) -> throng_result;
    pub fn throng_hide_actors(context: *mut throng_context, actors: throng_column, count: usize, hidden: bool) -> throng_result;
    pub fn throng_remove_actors(context: *mut throng_context, actors: throng_column, count: usize) -> throng_result;
    pub fn throng_tween_actor(context: *mut throng_context, actor: throng_actor, tween: *const throng_tween) -> throng_result;
    pub fn throng_tween_actors(context: *mut throng_context, actors: throng_column, tweens: throng_column, count: usize) -> throng_result;
    pub fn throng_stop_actor(context: *mut throng_context, actor: throng_actor, now: throng_time) -> throng_result;
    pub fn throng_get_actor_at(context: *mut throng_context, actor: throng_actor, now: throng_time, sprite: *mut throng_sprite) -> throng_result;
    pub fn throng_get_actor_tween(context: *mut throng_context, actor: throng_actor, channel: throng_channel, tween: *mut throng_tween) -> bool;
    pub fn throng_actor_has_arrived(context: *mut throng_context, actor: throng_actor, now: throng_time) -> bool;
    pub fn throng_expire_actor(context: *mut throng_context, actor: throng_actor, when: throng_time) -> throng_result;
    pub fn throng_expire_actors(context: *mut throng_context, actors: throng_column, times: throng_column, count: usize) -> throng_result;
    pub fn throng_actor_exists(context: *mut throng_context, actor: throng_actor, now: throng_time) -> bool;
    pub fn throng_pick_actor(context: *mut throng_context, stage: throng_stage, now: throng_time, point: throng_vec2, test: throng_hit_test) -> throng_actor;
    pub fn throng_pick_actors(context: *mut throng_context, stage: throng_stage, now: throng_time, area: throng_rect, actors: *mut throng_actor, capacity: usize) -> usize;
    pub fn throng_get_direction(context: *mut throng_context, clip: throng_clip, heading: f32, direction: *mut throng_directed_clip) -> throng_result;
    pub fn throng_face(context: *mut throng_context, sprite: *mut throng_sprite, clip: throng_clip, heading: f32, now: throng_time) -> throng_result;
    pub fn throng_heading_in_scene(scene: *const throng_scene, up: throng_vec3, position: throng_vec3, facing: throng_vec3) -> f32;
    pub fn throng_face_actors(context: *mut throng_context, actors: throng_column, facings: *const throng_facings, now: throng_time) -> throng_result;
    pub fn throng_add_mount(context: *mut throng_context, desc: *const throng_mount_desc) -> throng_mount;
    pub fn throng_remove_mount(context: *mut throng_context, mount: throng_mount) -> throng_result;
    pub fn throng_find_mount(context: *mut throng_context, path: *const c_char) -> throng_mount;
    pub fn throng_list_folder(context: *mut throng_context, path: *const c_char, found: Option<throng_entry_callback>, user: *mut c_void) -> throng_result;
    pub fn throng_list_sheets(context: *mut throng_context, path: *const c_char, found: Option<throng_path_callback>, user: *mut c_void) -> throng_result;
    pub fn throng_read_file(context: *mut throng_context, path: *const c_char, file: *mut throng_file) -> throng_result;
    pub fn throng_free_file(context: *mut throng_context, file: *mut throng_file);
    pub fn throng_load_font(context: *mut throng_context, path: *const c_char, desc: *const throng_font_desc) -> throng_font;
    pub fn throng_destroy_font(context: *mut throng_context, font: throng_font) -> throng_result;
    pub fn throng_font_sheet(font: throng_font) -> throng_sheet;
    pub fn throng_set_font_fallbacks(context: *mut throng_context, font: throng_font, fallbacks: *const throng_font, count: c_int) -> throng_result;
    pub fn throng_get_font_info(context: *mut throng_context, font: throng_font, info: *mut throng_font_info) -> throng_result;
    pub fn throng_font_has_character(context: *mut throng_context, font: throng_font, character: u32) -> bool;
    pub fn throng_enable_impostors(context: *mut throng_context, crowd: throng_crowd, desc: *const throng_impostor_desc) -> throng_result;
    pub fn throng_bake_impostors(context: *mut throng_context, crowd: throng_crowd, clips: *const throng_clip, clip_count: usize, lowest: f32, highest: f32) -> throng_result;
    pub fn throng_disable_impostors(context: *mut throng_context, crowd: throng_crowd) -> throng_result;
    pub fn throng_get_load_state(context: *const throng_context, sheet: throng_sheet) -> throng_load_state;
    pub fn throng_prefetch_sheet(context: *mut throng_context, sheet: throng_sheet, priority: c_int) -> throng_result;
    pub fn throng_prefetch_clip(context: *mut throng_context, clip: throng_clip, priority: c_int) -> throng_result;
    pub fn throng_prefetch_image(context: *mut throng_context, image: throng_image, priority: c_int) -> throng_result;
    pub fn throng_cancel_load(context: *mut throng_context, sheet: throng_sheet) -> throng_result;
    pub fn throng_wait_for_sheet(context: *mut throng_context, sheet: throng_sheet) -> throng_result;
    pub fn throng_unload_sheet(context: *mut throng_context, sheet: throng_sheet) -> throng_result;
    pub fn throng_pin_sheet(context: *mut throng_context, sheet: throng_sheet, pinned: bool) -> throng_result;
    pub fn throng_pin_image(context: *mut throng_context, image: throng_image, pinned: bool) -> throng_result;
    pub fn throng_is_resident(context: *const throng_context, image: throng_image) -> bool;
    pub fn throng_get_progress(context: *const throng_context) -> throng_progress;
    pub fn throng_on_reload(context: *mut throng_context, callback: Option<throng_reload_callback>, user: *mut c_void);
    pub fn throng_get_property(properties: throng_properties, name: *const c_char) -> *const throng_property;
    pub fn throng_get_property_by_index(properties: throng_properties, index: u32) -> *const throng_property;
    pub fn throng_load_map(context: *mut throng_context, path: *const c_char) -> throng_map;
    pub fn throng_load_level(context: *mut throng_context, path: *const c_char, level: *const c_char) -> throng_map;
    pub fn throng_create_map(context: *mut throng_context, grid: *const throng_grid) -> throng_map;
    pub fn throng_destroy_map(context: *mut throng_context, map: throng_map) -> throng_result;
    pub fn throng_prefetch_map(context: *mut throng_context, map: throng_map, priority: c_int) -> throng_result;
    pub fn throng_wait_for_map(context: *mut throng_context, map: throng_map) -> throng_result;
    pub fn throng_get_map_state(context: *const throng_context, map: throng_map) -> throng_load_state;
    pub fn throng_get_map_info(context: *mut throng_context, map: throng_map, info: *mut throng_map_info) -> throng_result;
    pub fn throng_get_level_info(context: *mut throng_context, map: throng_map, index: u32, info: *mut throng_level_info) -> throng_result;
    pub fn throng_find_layer(context: *mut throng_context, map: throng_map, name: *const c_char) -> throng_layer;
    pub fn throng_find_layer_by_index(context: *mut throng_context, map: throng_map, index: u32) -> throng_layer;
    pub fn throng_add_layer(context: *mut throng_context, map: throng_map, name: *const c_char) -> throng_layer;
    pub fn throng_get_layer_info(context: *mut throng_context, layer: throng_layer, info: *mut throng_layer_info) -> throng_result;
    pub fn throng_add_tile(context: *mut throng_context, map: throng_map, desc: *const throng_tile_desc) -> throng_tile;
    pub fn throng_find_tile(context: *mut throng_context, map: throng_map, tileset: *const c_char, id: u32) -> throng_tile;
    pub fn throng_get_tile_info(context: *mut throng_context, map: throng_map, tile: throng_tile, info: *mut throng_tile_info) -> throng_result;
    pub fn throng_get_cell_at(context: *mut throng_context, layer: throng_layer, point: throng_vec2) -> throng_cell;
    pub fn throng_get_cell_center(context: *mut throng_context, layer: throng_layer, cell: throng_cell) -> throng_vec2;
    pub fn throng_get_tile(context: *mut throng_context, layer: throng_layer, cell: throng_cell) -> throng_tile;
    pub fn throng_get_tile_at(context: *mut throng_context, layer: throng_layer, point: throng_vec2) -> throng_tile;
    pub fn throng_get_tile_stack(context: *mut throng_context, layer: throng_layer, cell: throng_cell, tiles: *mut throng_tile, capacity: u32) -> u32;
    pub fn throng_set_tile(context: *mut throng_context, layer: throng_layer, cell: throng_cell, tile: throng_tile) -> throng_result;
    pub fn throng_fill_tiles(context: *mut throng_context, layer: throng_layer, cells: throng_cell_rect, tile: throng_tile) -> throng_result;
    pub fn throng_set_tiles(context: *mut throng_context, layer: throng_layer, cells: throng_cell_rect, tiles: *const throng_tile) -> throng_result;
    pub fn throng_get_cell_value(context: *mut throng_context, layer: throng_layer, cell: throng_cell) -> i32;
    pub fn throng_set_cell_value(context: *mut throng_context, layer: throng_layer, cell: throng_cell, value: i32) -> throng_result;
    pub fn throng_get_object(context: *mut throng_context, layer: throng_layer, index: u32, object: *mut throng_object) -> throng_result;
    pub fn throng_find_object(context: *mut throng_context, map: throng_map, name: *const c_char, object: *mut throng_object) -> throng_result;
    pub fn throng_get_object_sprite(context: *mut throng_context, map: throng_map, object: *const throng_object, sprite: *mut throng_sprite) -> throng_result;
    pub fn throng_get_cell_shape(context: *mut throng_context, layer: throng_layer, cell: throng_cell, index: u32, shape: *mut throng_object) -> bool;
    pub fn throng_draw_map(list: *mut throng_list, map: throng_map, style: *const throng_map_style);
    pub fn throng_draw_layer(list: *mut throng_list, layer: throng_layer, place: *const throng_sprite);
    pub fn throng_get_map_extent(context: *mut throng_context, map: throng_map, extent: *mut throng_rect) -> throng_result;
    pub fn throng_start_usage_log(context: *mut throng_context, path: *const c_char) -> throng_result;
    pub fn throng_stop_usage_log(context: *mut throng_context) -> throng_result;
    pub fn throng_begin_section(context: *mut throng_context, name: *const c_char) -> throng_result;
    pub fn throng_prefetch_section(context: *mut throng_context, name: *const c_char, priority: c_int) -> throng_result;
    pub fn throng_find_effect(context: *mut throng_context, sheet: throng_sheet, name: *const c_char) -> throng_effect;
    pub fn throng_find_effect_by_index(context: *mut throng_context, sheet: throng_sheet, index: u32) -> throng_effect;
    pub fn throng_create_effect(context: *mut throng_context, desc: *const throng_effect_desc) -> throng_effect;
    pub fn throng_update_effect(context: *mut throng_context, effect: throng_effect, desc: *const throng_effect_desc) -> throng_result;
    pub fn throng_destroy_effect(context: *mut throng_context, effect: throng_effect) -> throng_result;
    pub fn throng_get_effect_info(context: *mut throng_context, effect: throng_effect, info: *mut throng_effect_info) -> throng_result;
    pub fn throng_get_effect_layer(context: *mut throng_context, effect: throng_effect, index: u32, layer: *mut throng_effect_layer) -> throng_result;
    pub fn throng_extend_trail(trail: *mut throng_trail, place: *const throng_sprite, now: throng_time, span: throng_time);
    pub fn throng_emit(effect: throng_effect, start: throng_time) -> throng_emitter;
    pub fn throng_draw_emitter(list: *mut throng_list, emitter: *const throng_emitter, place: *const throng_sprite);
    pub fn throng_get_particles(context: *mut throng_context, emitter: *const throng_emitter, place: *const throng_sprite, now: throng_time, sprites: *mut throng_sprite, capacity: usize) -> usize;
    pub fn throng_sdl_gpu_with_loader(device: *mut c_void, loader: Option<unsafe extern "C" fn(name: *const c_char) -> Option<unsafe extern "C" fn()>>) -> throng_gpu;
    pub fn throng_set_sdl_gpu_frame(context: *mut throng_context, frame: *const throng_sdl_gpu_frame) -> throng_result;
    pub fn throng_draw_line(list: *mut throng_list, style: *const throng_sprite, from: throng_vec2, to: throng_vec2, stroke: *const throng_stroke);
    pub fn throng_draw_polyline(list: *mut throng_list, style: *const throng_sprite, points: *const throng_vec2, count: c_int, stroke: *const throng_stroke);
    pub fn throng_draw_polygon(list: *mut throng_list, style: *const throng_sprite, points: *const throng_vec2, count: c_int, stroke: *const throng_stroke);
    pub fn throng_draw_circle(list: *mut throng_list, style: *const throng_sprite, center: throng_vec2, radius: f32, stroke: *const throng_stroke);
    pub fn throng_draw_arc(list: *mut throng_list, style: *const throng_sprite, center: throng_vec2, radius: f32, start: f32, sweep: f32, stroke: *const throng_stroke);
    pub fn throng_draw_text(list: *mut throng_list, sprite: *const throng_sprite, style: *const throng_text_style, string: *const c_char);
    pub fn throng_measure_text(context: *mut throng_context, style: *const throng_text_style, string: *const c_char, metrics: *mut throng_text_metrics) -> throng_result;
    pub fn throng_get_caret(context: *mut throng_context, style: *const throng_text_style, string: *const c_char, offset: usize, caret: *mut throng_caret) -> throng_result;
    pub fn throng_find_caret(context: *mut throng_context, style: *const throng_text_style, string: *const c_char, point: throng_vec2, caret: *mut throng_caret) -> throng_result;
    pub fn throng_find_character(context: *mut throng_context, style: *const throng_text_style, string: *const c_char, point: throng_vec2, caret: *mut throng_caret) -> bool;
    pub fn throng_get_glyphs(context: *mut throng_context, style: *const throng_text_style, string: *const c_char, glyphs: *mut throng_glyph, capacity: usize) -> usize;
    pub fn throng_create_text(context: *mut throng_context, style: *const throng_text_style, string: *const c_char) -> throng_text;
    pub fn throng_set_text(context: *mut throng_context, text: throng_text, style: *const throng_text_style, string: *const c_char) -> throng_result;
    pub fn throng_destroy_text(context: *mut throng_context, text: throng_text) -> throng_result;
    pub fn throng_get_text_clip(context: *mut throng_context, text: throng_text) -> throng_clip;
    pub fn throng_get_text_stats(context: *const throng_context) -> throng_text_stats;
}
