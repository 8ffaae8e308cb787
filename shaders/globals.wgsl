// What every scene shader is given. The structs mirror src/render/uniforms.rs.

struct Camera {
    // Takes a place less the eye, so that precision does not fall off away from the origin.
    projection: mat4x4f,
    eye: vec3f,
    seconds: f32,
    // `right` and `up` reach the edge of the picture from the tip of `forward`.
    right: vec3f,
    pixel_angle: f32,
    up: vec3f,
    width: f32,
    forward: vec3f,
    height: f32,
    ball: vec3f,
    ball_radius: f32,
}

struct Setting {
    shadow_projection: mat4x4f,
    diffuse: array<vec4f, 9>,
    haze: array<vec4f, 9>,
    sun_direction: vec3f,
    haze_top: f32,
    sun_irradiance: vec3f,
    lights: f32,
    // A street lamp: along from the middle of its block, up, and across from the centre line.
    lamp: vec3f,
    shadow_texel: f32,
    first_street: f32,
    pitch: f32,
    half_road: f32,
    half_street: f32,
    shore: f32,
    far_shore: f32,
    map_origin: f32,
    map_cell: f32,
    map_ceiling: f32,
    grime: f32,
    water: u32,
    stains: u32,
    // The cosine and sine of the sky's turn.
    sky_turn: vec2f,
    // Factors of its density and its height.
    fog: vec2f,
    lit_windows: f32,
}

struct Material {
    size: vec2f,
    cell: vec2f,
    opening_min: vec2f,
    opening_max: vec2f,
    mean_color: vec3f,
    depth: f32,
    mirror: f32,
    sill: f32,
    is_shop: f32,
    has_metal: f32,
}

@group(0) @binding(0) var<uniform> setting: Setting;
@group(0) @binding(1) var<uniform> camera: Camera;
@group(0) @binding(2) var<uniform> materials: array<Material, 96>;
@group(0) @binding(3) var backdrop: texture_2d<f32>;
@group(0) @binding(4) var reflections: texture_cube<f32>;
@group(0) @binding(5) var colors: texture_2d_array<f32>;
@group(0) @binding(6) var details: texture_2d_array<f32>;
@group(0) @binding(7) var shadow_map: texture_depth_2d;
@group(0) @binding(8) var visibility_map: texture_3d<f32>;
@group(0) @binding(9) var skyline_map: texture_2d<f32>;
@group(0) @binding(10) var facade_map: texture_2d<f32>;
@group(0) @binding(11) var metals: texture_2d_array<f32>;
@group(0) @binding(12) var clamped: sampler;
@group(0) @binding(13) var panoramic: sampler;
@group(0) @binding(14) var tiled: sampler;
@group(0) @binding(15) var comparing: sampler_comparison;

const UP = vec3f(0.0, 1.0, 0.0);

fn project(position: vec3f) -> vec4f {
    return camera.projection * vec4f(position - camera.eye, 1.0);
}

// How far `place` is from the nearest centre line of a street, along x and z.
fn from_streets(place: vec2f) -> vec2f {
    return (fract((place - setting.first_street) / setting.pitch + 0.5) - 0.5) * setting.pitch;
}

// The cell of the skyline's maps that `place` is in, or the nearest one.
fn map_texel(place: vec2f) -> vec2i {
    return vec2i(clamp((place - setting.map_origin) / setting.map_cell, vec2f(0.0), vec2f(textureDimensions(skyline_map)) - 1.0));
}

// The layer of the building that stands in a cell, or else of its road.
fn layer_at(texel: vec2i) -> u32 {
    return u32(textureLoad(facade_map, texel, 0).r * 255.0 + 0.5);
}

// How far `position` is from the origin, along x or z.
fn outwardness(position: vec3f) -> f32 {
    return max(abs(position.x), abs(position.z));
}
